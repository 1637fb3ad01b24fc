"""What may be written next, given only what the table has seen."""

from collections.abc import Iterator, Sequence

from ruleloom.game.setup import Setup
from ruleloom.referee.search.cursor import known
from ruleloom.referee.search.walker import Move, Walker
from ruleloom.runtime.machine import FAULTS
from ruleloom.runtime.state import State


class LegalMoves:
    """The moves after `frontier`, the positions at the last written event, including those past unwritten steps."""

    def __init__(self, setup: Setup, frontier: Sequence[State]) -> None:
        self._machine = setup.machine
        self._walker = walker = Walker(setup)
        walker.renew()
        self._offers, _ = self._machine.guarded(lambda: walker.group_offers(known(list(walker.reach(frontier)))))

    def verbs(self) -> list[Move]:
        """A move without details for each verb and player that has a legal form, the earliest first."""
        return [move for move in self._offers if any(self.forms(move))]

    def forms(self, start: Move, any_order: bool = False) -> Iterator[Move]:
        """Each legal move that begins as `start` does. Unless `any_order`, unordered details come sorted."""
        try:
            for move in self._walker.moves(start, self._offers.get(start._replace(details=()), ()), any_order):
                self._machine.refuel()
                yield move
        except FAULTS as error:
            raise self._machine.blame(error) from None

    def next_details(self, start: Move) -> list[int]:
        """The values that the next detail can have."""
        domains = self._machine.domains[start.verb]
        values = domains[len(start.details)] if len(start.details) < len(domains) else ()
        longer = {value: start._replace(details=(*start.details, value)) for value in values}
        return [value for value, move in longer.items() if any(self.forms(move, any_order=True))]
