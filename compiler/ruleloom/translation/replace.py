"""Search and replace in a language's translations."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ruleloom.errors import RuleloomError
from ruleloom.game.catalogues.entries import faults
from ruleloom.i18n.markup import split_marks
from ruleloom.i18n.message import Message
from ruleloom.translation.items import Item
from ruleloom.translation.session import Translation
from ruleloom.translation.side_by_side import Pair


class Replacement(NamedTuple):
    """One entry's text in stretches, of which the matches are `changed`. With `faults` it would not print."""

    item: Item
    stretches: list[Pair]
    text: str
    faults: list[Message]


def find_replacements(translation: Translation, old: str, new: str) -> list[Replacement]:
    """What replacing would do. Case matters, and the names of placeholders, terms and icons are left alone."""
    if not old:
        raise RuleloomError(Message("editor.replace-what"))
    replacements = []
    for item in translation.items():
        stretches = list(_stretches(item.text, old, new)) if old in item.text else []
        text = "".join(stretch.new for stretch in stretches)
        if stretches and text != item.text:
            mistakes = faults(text, item.original, translation.game.rules)
            replacements.append(Replacement(item, stretches, text, mistakes))
    return replacements


def apply_replacements(translation: Translation, replacements: Iterable[Replacement]) -> None:
    """Store the new texts. An entry whose English or logic has changed stays stale. Call `save` to keep them."""
    for item, _, text, _ in replacements:
        entry = translation.entry(item.id)
        translation.put(item.id, entry._replace(text=translation.as_stored(item.id, text), reviewed=False))


def _stretches(text: str, old: str, new: str) -> Iterator[Pair]:
    # A search that has a whole mark in it, such as `der [heap]`, is meant to match the mark.
    pieces = [text] if len(split_marks(old)) > 1 else split_marks(text)
    for index, piece in enumerate(pieces):
        name, bar, forms = piece.partition("|") if index % 2 else ("", "", piece)
        first, *others = forms.split(old)
        yield Pair(name + bar + first, name + bar + first, False)
        for other in others:
            yield from (Pair(old, new, True), Pair(other, other, False))
