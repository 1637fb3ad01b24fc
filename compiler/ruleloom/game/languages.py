"""Checks the language that a user asks for."""

from ruleloom.errors import RuleloomError
from ruleloom.i18n.locales import is_tag, language_name, language_tag, runs_right_to_left, tag_of_name
from ruleloom.i18n.message import Message


def chosen_language(written: str) -> str:
    """The tag for a language's code or name. Right-to-left languages are refused, as they print in the wrong order."""
    tag = language_tag(written)
    if not is_tag(tag) or (len(tag) == 3 and written.istitle()):  # a name such as Lao looks like a code
        tag = tag_of_name(written) or tag
    if runs_right_to_left(tag):
        raise RuleloomError(Message("catalogue.right-to-left", name=language_name(tag), language=tag))
    return tag
