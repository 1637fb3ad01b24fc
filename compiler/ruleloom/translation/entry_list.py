"""The list that the editor shows: which entries, under which headings, and a page at a time."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from math import ceil
from typing import NamedTuple

from ruleloom.cache import cached
from ruleloom.errors import RuleloomError
from ruleloom.files.folder import stamp
from ruleloom.game.catalogues.entries import Original
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.i18n.voice import LABEL
from ruleloom.model import AidItem
from ruleloom.printing import Request, printed_texts
from ruleloom.strings import fold
from ruleloom.translation.items import Item
from ruleloom.translation.print_fit import every_wording
from ruleloom.translation.session import Translation

FILTERS = ("card", "words", "game", "to-do", "unreviewed", "all")
PAGE_SIZE = 100
_PLACES = ("terms", "aid", "sheet", "rules", "names", "log", "findings", "hints", "headings", "reports", "tools")
_PLACE_OF_KIND = {"word": "log", "name": "names", "refusal": "findings", "help": "hints"}
_PLACE_OF_AREA = {"referee": "findings", "notation": "findings", "report": "reports", "words": "reports"}


class EntryHeading(NamedTuple):
    """Where a run of entries prints. `part` is the id of the title of a card's face or of a section, if any."""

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


def aid_texts(game: Game) -> dict[str, Request]:
    """Map the id of each text on any player aid to the first request that prints it."""
    requests = every_wording(game)

    def first_uses() -> dict[str, int]:
        uses: dict[str, int] = {}
        for number, request in enumerate(requests):
            with suppress(RuleloomError):  # the preview says why there is no aid
                uses = dict.fromkeys(printed_texts(request), number) | uses
        return uses

    # The catalogues do not decide which texts are printed, and change with every save.
    parts = [stamp(path) for path in sorted(game.folder.glob("*.rules"))]
    uses = cached(["aid texts", *parts], first_uses)
    return {id: requests[number] for id, number in uses.items()}


def _texts_in(item: AidItem) -> Iterator[str]:
    yield from item["texts"]
    for inner in item["items"]:
        yield from _texts_in(inner)


class EntryList:
    """A language's entries in the editor's order: the stale ones first, and otherwise by where they print."""

    def __init__(self, translation: Translation) -> None:
        self._game = translation.game
        self.items = translation.items()
        self.on_aid = aid_texts(self._game)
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
        if text.kind == "message":
            return EntryHeading("headings" if area == "print" else _PLACE_OF_AREA.get(area, "tools"))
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
                "words": self.headings[item.id].place == "terms" or item.original.kind in ("word", "name"),
                "game": not item.original.of_engine,
                "to-do": item.state != "done",
                "unreviewed": item.state == "done" and not item.reviewed,
            }.get(shown, True)

        return sorted(filter(passes, self.items), key=self._position)

    def first_filter(self) -> str:
        """The filter to open on: the player aid, unless that is finished and other work is waiting."""
        card, to_do = self.of("card"), self.of("to-do")
        if any(item.id in self.on_aid for item in to_do):
            return "card"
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
