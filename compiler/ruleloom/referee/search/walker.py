"""Single moves of the search: starting a game, taking an event, passing unwritten steps, listing offers."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ruleloom import limits
from ruleloom.game.setup import Setup
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.state import (
    ASSUMED_CELL,
    ENTRY,
    OVER,
    STEP,
    TRAIL,
    Details,
    Fill,
    FormSearch,
    Offer,
    SearchLimit,
    State,
    can,
    run_on,
)

Key = tuple[object, ...]
# Positions, best first. A MissingBoxValue holds the place of a filling that needs an empty cell of the box.
Frontier = Sequence[State | MissingBoxValue]
PlacedOffers = Sequence[tuple[State, Offer]]
QUICK_TRIES = 5_000  # in search of one legal list, where the answer need not be complete


class Move(NamedTuple):
    """An event, with its verb, player and details as indexes."""

    verb: int
    who: int | None
    details: Details


def key(s: State) -> Key:
    """Equal for positions that have the same future, however they came about."""
    return tuple(s[STEP:])


def mover(s: State, move: Move) -> int | None:
    """The move's player. If the log names nobody, it is whoever has the choice at this step."""
    return s[STEP].chooser(s) if move.who is None and s[STEP].chooser else move.who


def unwritten(s: State) -> Sequence[Fill]:
    """The ways to pass this step without writing anything, best first."""
    return s[STEP].implicit_moves(s) if s[STEP].implicit_moves else ()


def first_moves(moves: Iterator[Move], most: int) -> tuple[list[Move], bool]:
    """Up to `most` moves, and whether that is all. The search for a list that is hard to find is given up."""
    first: list[Move] = []
    with suppress(SearchLimit):
        for move in moves:
            if len(first) == most:
                return first, False
            first.append(move)
        return first, True
    return first, False


class Walker:
    """Moves through one game within a budget of `steps`, and raises SearchLimit beyond it.

    It never changes a position that it is given. With `trace`, each event adds a note to the position's trail:
    ("event", index of the entry, move, whether it was written, the position after it).
    """

    def __init__(self, setup: Setup, trace: bool = False, steps: int | None = None) -> None:
        self.setup = setup
        self.machine = setup.machine
        self.trace = trace
        self.allowance = self._steps = limits.SEARCH_STEPS if steps is None else steps
        self._ending: tuple[State, tuple[bool, list[int], list[int]]] | None = None

    def outcome(self, s: State) -> tuple[bool, list[int], list[int]]:
        """`Machine.outcome`. That of the game's end is kept, since a `Result:` line and the verdict both ask."""
        if s[STEP] is not OVER:
            return self.machine.outcome(s)
        if not self._ending or self._ending[0] is not s:
            self._ending = s, self.machine.outcome(s)
        return self._ending[1]

    def start(self, chance: int | None = None, example: str | None = None) -> State:
        """The first position of every search, simulation and match. See `Machine.start` for the arguments."""
        self.allowance = self._steps
        return self.machine.start(chance, example)

    def renew(self) -> None:
        """Restore the budget of steps, and that of the spec's own loops."""
        self.allowance = self._steps
        self.machine.reset_budget()

    def spend(self, steps: int = 1) -> None:
        self.allowance -= steps
        if self.allowance < 0:
            raise SearchLimit

    def take(self, s: State, move: Move, entry: int) -> State | None:
        """The position after a written event, or None if it is refused."""
        take = s[STEP].takes[move.verb]
        if take is None:
            return None
        self.spend()
        after = s[:]
        after[ENTRY] = entry
        if run_on(after, take(after, move.who, move.details)) is not None:
            return None
        if self.trace:
            after[TRAIL] = (("event", entry, move._replace(who=mover(s, move)), True, after[:]), after[TRAIL])
        return after

    def fill(self, s: State, fill: Fill) -> State | None:
        """The position after an unwritten step, or None if it is refused."""
        offer, who, details = fill
        self.spend()
        after = s[:]
        if run_on(after, offer.take(after, who, details, False)) is not None:
            return None
        if self.trace and offer.verb is not None:
            after[TRAIL] = (("event", s[ENTRY], Move(offer.verb, who, details), False, after[:]), after[TRAIL])
        return after

    def resolve(self, s: State) -> State:
        """Go past each step whose `otherwise` holds: such a step was never on offer."""
        while after := self.skipped(s):
            s = after
        return s

    def skipped(self, s: State) -> State | None:
        """The position after this step's `otherwise`, if it has one that holds."""
        if not s[STEP].otherwise:
            return None
        self.spend()
        after = s[:]
        return after if run_on(after, s[STEP].otherwise(after, None, ())) is None else None

    def has_own_move(self, s: State) -> bool:
        """Whether the step allows anything but what is open at any time. Its `otherwise` should then not hold."""
        with suppress(MissingBoxValue):
            own = [(offer, start) for offer, start in self.offers(s) if offer not in self.machine.any_time]
            legal = (can(s, offer, start.who, self.machine.domains[start.verb]) for offer, start in own)
            return any(legal) or bool(self.declined(s))
        return False

    def reach(self, frontier: Frontier) -> Iterator[State | MissingBoxValue]:
        """Yield each position that zero or more unwritten steps lead to, depth first and so best first."""
        seen: set[Key] = set()
        for start in frontier:
            stack = [start]
            for _ in range(limits.UNWRITTEN_RUN):
                if not stack:
                    break
                s = stack.pop()
                if isinstance(s, MissingBoxValue):
                    yield s
                    continue
                try:
                    # The fast path tries the offers before `otherwise`. To agree with it, keep a step that has both.
                    while (after := self.skipped(s)) and not self.has_own_move(s):
                        s = after
                    if (identity := key(s)) not in seen:
                        seen.add(identity)
                        yield s
                        if after:
                            stack.append(after)
                        stack += self._successors(s)[::-1]
                except MissingBoxValue as missing:
                    yield missing
            else:
                raise SearchLimit

    def _successors(self, s: State) -> list[State | MissingBoxValue]:
        successors: list[State | MissingBoxValue] = []
        try:
            fills = unwritten(s)
        except MissingBoxValue as missing:
            s, fills = self._assume_forced(s, missing)
        for fill in fills:
            try:
                if (after := self.fill(s, fill)) is not None:
                    successors.append(after)
            except MissingBoxValue as missing:
                successors.append(missing)
        return successors

    def _assume_forced(self, s: State, missing: MissingBoxValue) -> tuple[State, list[Fill]]:
        """Assume that the step is forced, so that an empty cell is reported only if the log then relies on it."""
        offers = [offer for offer in s[STEP].offers if offer.forced or offer.inferred]
        if s[STEP].declines or any(self.machine.domains[offer.verb] for offer in offers):
            raise missing
        s = s[:]
        s[ASSUMED_CELL] = s[ASSUMED_CELL] or missing.blank
        return s, [(offer, s[STEP].chooser and s[STEP].chooser(s), ()) for offer in offers]

    def settle(self, s: State) -> State:
        """Take declined and forced steps as far as they go. An inferred step with one legal form is forced."""
        if s[ASSUMED_CELL]:
            raise MissingBoxValue(s[ASSUMED_CELL])
        for _ in range(limits.UNWRITTEN_RUN):
            s = self.resolve(s)
            legal = [(fill[0], after) for fill in unwritten(s) if (after := self.fill(s, fill))]
            if not legal:
                return s
            offer, after = legal[-1]
            if offer.inferred and len(legal) > 1:
                return s
            s = after
        raise SearchLimit

    def declined(self, s: State) -> list[State]:
        """The positions after passing this step by, with no event at all."""
        return [after for fill in unwritten(s) if fill[0].verb is None and (after := self.fill(s, fill))]

    def offers(self, s: State) -> Iterator[tuple[Offer, Move]]:
        """Each offer of this step, with a move without details for each player to whom it is open."""
        for offer in s[STEP].offers:
            by_player = self.setup.rules["verbs"][offer.verb]["by_player"]
            for who in range(self.machine.players) if by_player else (None,):
                if offer.check_guards(s[:], who, ()) is None:
                    yield offer, Move(offer.verb, who, ())

    def group_offers(self, positions: Sequence[State]) -> tuple[dict[Move, list[tuple[State, Offer]]], bool]:
        """The positions' offers by verb and player, and whether all could be listed without an empty cell."""
        groups: dict[Move, list[tuple[State, Offer]]] = {}
        complete = True
        for s in positions:
            try:
                for offer, start in self.offers(s):
                    groups.setdefault(start, []).append((s, offer))
            except MissingBoxValue:
                complete = False
        return groups, complete

    def moves(
        self, start: Move, offers: PlacedOffers, any_order: bool = False, tries: int = limits.LIST_TRIES
    ) -> Iterator[Move]:
        """Yield once each move that begins as `start` does and that an offer accepts, or might but for an empty cell.

        Details that may be written in any order come only in ascending order, unless `any_order` is set.
        If the verb has lists, SearchLimit is raised after so many `tries` find no further move.
        """
        ascending = self.setup.rules["verbs"][start.verb]["unordered"] and not any_order

        def candidates(domain: Sequence[int], chosen: Details) -> Iterable[int]:
            for value in domain[:]:  # of a table that is not entered yet, only the spec's own rows
                if not (ascending and chosen and value < chosen[-1]):
                    self._count_form()
                    yield value

        seen: set[Details] = set()
        domains = self.machine.domains[start.verb]
        how = FormSearch(candidates, (MissingBoxValue,), tries=tries, on_try=self.count_list)
        for s, offer in offers:
            for details in offer.forms(s, start.who, domains, start.details, how):
                if details not in seen:
                    seen.add(details)
                    yield Move(start.verb, start.who, details)

    def count_list(self) -> None:
        """Called for each list that a search tries. It is free here, and a subclass may charge for it."""

    def _count_form(self) -> None:
        """Called for each detail that `moves` tries. It is free here, and a subclass may charge for it."""
