"""What may be written next, given only what the table has seen."""

from collections.abc import Iterator, Sequence

from ruleloom import limits
from ruleloom.game.setup import Setup
from ruleloom.referee.search.cursor import known
from ruleloom.referee.search.walker import QUICK_TRIES, Move, Walker, first_moves
from ruleloom.runtime.list_details import ListDomain
from ruleloom.runtime.machine import FAULTS
from ruleloom.runtime.state import SearchLimit, State


class LegalMoves:
    """The moves after `frontier`, the positions at the last written event, including those past unwritten steps."""

    def __init__(self, setup: Setup, frontier: Sequence[State]) -> None:
        self._machine = setup.machine
        self._walker = walker = Walker(setup)
        walker.renew()
        self._offers, _ = self._machine.guarded(lambda: walker.group_offers(known(list(walker.reach(frontier)))))

    def verbs(self) -> list[Move]:
        """A move without details for each verb and player that has a legal form, the earliest first."""
        return [move for move in self._offers if self._may_go_on(move)]

    def _may_go_on(self, start: Move, any_order: bool = False) -> bool:
        try:
            return any(self.forms(start, any_order, QUICK_TRIES))
        except SearchLimit:
            return True

    def some_forms(self, start: Move, most: int, any_order: bool = False) -> tuple[list[Move], bool]:
        """Up to `most` legal moves, and whether that is all. Lists that are hard to find are left out."""
        return first_moves(self.forms(start, any_order, 4 * QUICK_TRIES), most)

    def forms(self, start: Move, any_order: bool = False, tries: int = limits.LIST_TRIES) -> Iterator[Move]:
        """Each legal move that begins as `start` does. Unless `any_order`, unordered details come sorted."""
        try:
            for move in self._walker.moves(start, self._offers.get(start._replace(details=()), ()), any_order, tries):
                self._machine.reset_budget()
                yield move
        except FAULTS as error:
            raise self._machine.blame(error) from None

    def next_details(self, start: Move) -> list[int]:
        """The values that the next detail can have."""
        domains = self._machine.domains[start.verb]
        values = domains[len(start.details)] if len(start.details) < len(domains) else ()
        longer = {value: start._replace(details=(*start.details, value)) for value in values}
        return [value for value, move in longer.items() if self._may_go_on(move, any_order=True)]

    def next_members(self, start: Move, chosen: tuple[int, ...]) -> tuple[list[int], bool]:
        """The next detail is a list that has these members. Give those that may be added, and whether it may end."""
        domain = self._machine.domains[start.verb][len(start.details)]
        assert isinstance(domain, ListDomain)

        def fits(members: tuple[int | None, ...]) -> bool:
            return self._may_go_on(start._replace(details=(*start.details, members)))

        missing = [(None,) * (length - len(chosen) - 1) for length in domain.lengths if length > len(chosen)]
        values = [value for value in domain[:] if domain.repeats or value not in chosen]
        further = [value for value in values if any(fits((*chosen, value, *rest)) for rest in missing)]
        return further, len(chosen) in domain.lengths and fits(domain.tidied(chosen))
