"""Checks the language that a user asks for."""

from ruleloom.errors import RuleloomError
from ruleloom.i18n.locales import language_name, language_tag, runs_right_to_left
from ruleloom.i18n.message import Message


def chosen_language(written: str) -> str:
    """The language's tag. Right-to-left languages are refused, because they would print in the wrong order."""
    tag = language_tag(written)
    if runs_right_to_left(tag):
        raise RuleloomError(Message("catalogue.right-to-left", name=language_name(tag), language=tag))
    return tag
