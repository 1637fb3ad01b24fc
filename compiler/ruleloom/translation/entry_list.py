"""The list that the editor shows: which entries, under which headings, and a page at a time."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from ruleloom.game.catalogues.entries import Original
from ruleloom.i18n.message import Message
from ruleloom.i18n.voice import LABEL
from ruleloom.model import AidItem
from ruleloom.strings import fold
from ruleloom.translation.document_texts import aid_texts, summary_texts
from ruleloom.translation.items import Item
from ruleloom.translation.session import Translation

FILTERS = ("card", "summary", "words", "game", "to-do", "unreviewed", "all")
PAGE_SIZE = 100
_GAME_PLACES = ("terms", "aid", "summary", "sheet", "rules", "names", "log", "findings", "hints")
_PLACES = (*_GAME_PLACES, "headings", "reports", "tools")
_PLACE_OF_KIND = {"word": "log", "name": "names", "refusal": "findings", "help": "hints"}
_PLACE_OF_AREA = {"referee": "findings", "notation": "findings", "report": "reports", "words": "reports"}


class EntryHeading(NamedTuple):
    """Where a run of entries prints. `part` is the id of the title of a card's face, part or section, if any."""

    place: str
    part: str = ""

    @property
    def title(self) -> Message:
        return Message(f"editor.place-{self.place}")


class EntryPage(NamedTuple):
    """`previous` and `next` are the positions in the list at which the neighbouring pages start."""

    items: list[Item]
    number: int
    last: int
    previous: int | None
    next: int | None


def _texts_in(item: AidItem) -> Iterator[str]:
    yield from item["texts"]
    for inner in item["items"]:
        yield from _texts_in(inner)


class EntryList:
    """A language's entries in the editor's order: the stale ones first, and otherwise by where they print."""

    def __init__(self, translation: Translation) -> None:
        self._game = translation.game
        self.on_aid = aid_texts(self._game)
        self._in_summary = summary_texts(self._game)
        reading_order = {id: rank for rank, (id, part) in enumerate(self._in_summary.items()) if part}
        self.items = sorted(translation.items(), key=lambda item: reading_order.get(item.id, -1))
        self._cards: dict[str, EntryHeading] = {}
        for card in self._game.rules["aid"]:
            heading = EntryHeading("sheet") if card["kind"] == "form" else EntryHeading("aid", *card["texts"][:1])
            self._cards |= dict.fromkeys(_texts_in(card), heading)
        self.headings = {item.id: self._heading(item.original) for item in self.items}
        groups = sorted(dict.fromkeys(self.headings.values()), key=lambda of: (_PLACES.index(of.place), not of.part))
        ordered = sorted(self.items, key=lambda item: groups.index(self.headings[item.id]))
        self._ranks = {item.id: rank for rank, item in enumerate(ordered)}

    def _heading(self, text: Original) -> EntryHeading:
        area = text.id.partition(".")[0]
        if text.is_term or area == "term" or text.id == "game.title":
            return EntryHeading("terms")
        if text.id in self._cards:
            return self._cards[text.id]
        if text.id in self.on_aid:
            return EntryHeading("aid")
        if part := self._in_summary.get(text.id):
            return EntryHeading("summary", part)
        if text.kind == "message":
            printed = area == "print" or text.id in self._in_summary
            return EntryHeading("headings" if printed else _PLACE_OF_AREA.get(area, "tools"))
        if area == "summary":
            return EntryHeading("summary")
        if text.id.startswith(LABEL):
            return EntryHeading("names")
        if area == "section":
            return EntryHeading("rules", text.id)
        if area != "rule" and text.kind in _PLACE_OF_KIND:
            return EntryHeading(_PLACE_OF_KIND[text.kind])
        rule = self._game.rule.get(text.id.split(".")[1] if area == "rule" else next(iter(text.logic), ""))
        return EntryHeading("rules", f"section.{rule['section']}" if rule and rule["section"] else "")

    def _position(self, item: Item) -> int:
        return self._ranks[item.id] + (0 if item.state == "stale" else len(self._ranks))

    def of(self, shown: str) -> list[Item]:
        """The entries that pass one of `FILTERS`."""

        def passes(item: Item) -> bool:
            return {
                "card": item.id in self.on_aid,
                "summary": item.id in self._in_summary,
                "words": self.headings[item.id].place == "terms" or item.original.kind in ("word", "name"),
                "game": not item.original.of_engine,
                "to-do": item.state != "done",
                "unreviewed": item.state == "done" and not item.reviewed,
            }.get(shown, True)

        return sorted(filter(passes, self.items), key=self._position)

    def first_filter(self) -> str:
        """The filter to open on: the player aid until it is finished, then the summary, then any other work."""
        card, to_do = self.of("card"), self.of("to-do")
        if any(item.id in self.on_aid for item in to_do):
            return "card"
        if any(item.id in self._in_summary and item.state == "missing" for item in to_do):
            return "summary"
        return "to-do" if to_do else "card" if card else "game"

    def page(self, items: Sequence[Item], start: int | None, number: int = 1) -> EntryPage:
        """The page that begins at the position `start`, or else the page with this number.

        A saved entry may leave the list, so a number would skip entries. The others keep their positions.
        """
        positions = list(map(self._position, items))
        first = (number - 1) * PAGE_SIZE if start is None else bisect_left(positions, start)
        if first >= len(items):
            first = max(len(items) - 1, 0) // PAGE_SIZE * PAGE_SIZE
        end, number = first + PAGE_SIZE, ceil(first / PAGE_SIZE) + 1
        return EntryPage(
            list(items[first:end]),
            number,
            last=number + ceil(len(items[end:]) / PAGE_SIZE),
            previous=positions[max(first - PAGE_SIZE, 0)] if first else None,
            next=positions[end] if end < len(items) else None,
        )


def matching(items: Sequence[Item], search: str, beside: Mapping[str, str]) -> list[Item]:
    """The entries that have `search` in their id, English, translation, comment or the text shown beside them."""
    wanted = fold(search)
    return [
        item
        for item in items
        if wanted in fold(f"{item.id} {item.source} {item.text} {item.comment} {beside.get(item.id, '')}")
    ]
