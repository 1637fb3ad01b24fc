"""One document in each of its languages, as one PDF, and the paper that it takes."""

from collections.abc import Iterator, Sequence
from math import ceil

from ruleloom.i18n.message import Message
from ruleloom.printing.documents import KINDS
from ruleloom.printing.event_pack import collate
from ruleloom.printing.layout.imposition import cards_per_sheet
from ruleloom.printing.layout.paper import Size
from ruleloom.printing.render import print_document
from ruleloom.printing.request import Request


class PrintRun:
    def __init__(self, requests: Sequence[Request]) -> None:
        """The requests differ only in their languages."""
        self._request = request = requests[0]
        self._is_cards = KINDS[request.doc].cards
        # Copies of a card share a sheet. Other documents are typeset once, and repeated.
        self._repeats = 1 if self._is_cards else request.copies or 1
        self._printed = [print_document(one if self._is_cards else one._replace(copies=None)) for one in requests]
        self._sides = 2 if request.layout == "duplex" else 1

    def pdf(self) -> bytes:
        return self._collated(self._repeats)

    def sample(self) -> bytes:
        """The PDF without its repeats."""
        return self._collated(1)

    def _collated(self, repeats: int) -> bytes:
        pdfs = [printed.pdf for printed in self._printed]
        return pdfs[0] if len(pdfs) == repeats == 1 else collate(pdfs, repeats, two_sided=self._sides == 2)

    @property
    def sheets(self) -> int:
        return self._repeats * sum(ceil(printed.pages / self._sides) for printed in self._printed)

    def notes(self) -> list[Message]:
        """How much paper to load, and the size that each set of aids came out at."""
        return [self._paper(), *dict.fromkeys(self._cards() if self._request.doc == "aid" else ())]

    def _paper(self) -> Message:
        if self._is_cards and self._request.layout == "single":
            return Message("run.for-shop", pages=self.sheets)
        has_backs = self._sides == 2 and any(printed.pages > 1 for printed in self._printed)
        id = "run.two-sided" if has_backs else "run.one-sided"
        return Message(id, sheets=self.sheets, paper=self._request.paper.capitalize())

    def _cards(self) -> Iterator[Message]:
        for printed in self._printed:
            size = Size(printed.size, *printed.millimetres)
            yield Message(
                "run.cards" if self._request.layout == "single" else "run.cards-on-sheet",
                size=size_name(size.name),
                width=f"{size.width:g}",
                height=f"{size.height:g}",
                points=f"{printed.points:g}",
                count=cards_per_sheet(size, self._request),
            )


def size_name(id: str) -> object:
    return Message(f"web.size-{id}") if id in ("poker", "tarot") else id.upper()
