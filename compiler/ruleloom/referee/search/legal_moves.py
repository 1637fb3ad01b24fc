"""What may be written next, given only what the table has seen."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ruleloom.game.setup import Setup
from ruleloom.referee.search.frontier import known
from ruleloom.referee.search.walker import Move, Walker
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.machine import FAULTS
from ruleloom.runtime.state import Details, Offer, State


class LegalMoves:
    """`frontier` holds the positions after the last written event. The unwritten steps are passed here."""

    def __init__(self, setup: Setup, frontier: Sequence[State]) -> None:
        self._setup = setup
        self._walker = Walker(setup.machine)
        self._offers: dict[tuple[int, int | None], list[tuple[State, Offer]]] = {}
        by_player = [verb["by_player"] for verb in setup.rules["verbs"]]
        setup.machine.refuel()
        for s in setup.machine.guarded(lambda: known(list(self._walker.reach(frontier)))):
            try:
                for offer, who in setup.machine.guarded(list, self._walker.offers(s, by_player)):
                    self._offers.setdefault((offer.verb, who), []).append((s, offer))
            except MissingBoxValue:
                continue

    def verbs(self) -> list[Move]:
        """Each verb and player with at least one legal form, the earliest first. They have no details yet."""
        moves = [Move(verb, who, ()) for verb, who in self._offers]
        return [move for move in moves if next(self.forms(move), None) is not None]

    def forms(self, start: Move, any_order: bool = False) -> Iterator[Move]:
        """Each legal event that begins so. Details that may stand in any order are given in just one."""
        seen: set[Details] = set()
        unordered = self._setup.rules["verbs"][start.verb]["unordered"] and not any_order
        for s, offer in self._offers.get((start.verb, start.who), ()):
            try:
                for details in self._walker.forms(s, offer, start.who, unordered, start.details):
                    self._setup.machine.refuel()
                    if details not in seen:
                        seen.add(details)
                        yield start._replace(details=details)
            except FAULTS as error:
                raise self._setup.machine.blame(error) from None

    def next_details(self, start: Move) -> list[int]:
        """The values that the next detail can have."""
        domains = self._setup.machine.domains[start.verb]
        values = domains[len(start.details)] if len(start.details) < len(domains) else ()
        longer = {value: start._replace(details=(*start.details, value)) for value in values}
        return [value for value, move in longer.items() if next(self.forms(move, any_order=True), None) is not None]
