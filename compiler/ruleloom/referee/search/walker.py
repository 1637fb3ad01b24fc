"""From one position: taking an event, passing the steps that need not be written, and what is on offer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ruleloom import limits
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.machine import Machine
from ruleloom.runtime.state import (
    ASSUMED_CELL,
    ENTRY,
    NOT_ON_OFFER,
    STEP,
    TRAIL,
    Details,
    Fill,
    Offer,
    SearchLimit,
    State,
    fits,
    run_on,
)

Key = tuple[object, ...]


class Move(NamedTuple):
    """An event by its numbers."""

    verb: int
    who: int | None
    details: Details


def key(s: State) -> Key:
    return tuple(s[STEP:])


class Walker:
    """With `trace`, each event that is taken leaves a note: ("event", entry, move, written, the position after it)."""

    def __init__(self, machine: Machine, trace: bool = False) -> None:
        self.machine = machine
        self.trace = trace
        self.allowance = limits.SEARCH_STEPS

    def spend(self) -> None:
        self.allowance -= 1
        if self.allowance < 0:
            raise SearchLimit

    def take(self, s: State, move: Move, entry: int) -> State | int:
        """The next position, or the code of the refusal."""
        take = s[STEP].takes[move.verb]
        if take is None:
            return NOT_ON_OFFER
        self.spend()
        after = s[:]
        after[ENTRY] = entry
        refusal = run_on(after, take(after, move.who, move.details))
        if refusal is not None:
            return refusal
        if self.trace:
            who = s[STEP].chooser(s) if move.who is None and s[STEP].chooser else move.who
            after[TRAIL] = (("event", entry, move._replace(who=who), True, after[:]), after[TRAIL])
        return after

    def fill(self, s: State, fill: Fill) -> State | None:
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
        while s[STEP].otherwise:
            self.spend()
            after = s[:]
            if run_on(after, s[STEP].otherwise(after, None, ())) is not None:
                break
            s = after
        return s

    def reach(self, frontier: Sequence[State | MissingBoxValue]) -> Iterator[State | MissingBoxValue]:
        """Each position that unwritten steps lead to, best first. An error stands for those that need an empty cell."""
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
                    s = self.resolve(s)
                    if (known := key(s)) not in seen:
                        seen.add(known)
                        yield s
                        stack += self._next(s)[::-1]
                except MissingBoxValue as unknown:
                    yield unknown
            else:
                raise SearchLimit

    def _next(self, s: State) -> list[State | MissingBoxValue]:
        found: list[State | MissingBoxValue] = []
        try:
            fills = s[STEP].implicit_moves(s) if s[STEP].implicit_moves else ()
        except MissingBoxValue as unknown:
            s, fills = self._in_doubt(s, unknown)
        for fill in fills:
            try:
                if (after := self.fill(s, fill)) is not None:
                    found.append(after)
            except MissingBoxValue as unknown:
                found.append(unknown)
        return found

    def _in_doubt(self, s: State, unknown: MissingBoxValue) -> tuple[State, list[Fill]]:
        """Suppose that a step is forced, so that an empty cell is blamed only if the log then relies on it."""
        offers = [offer for offer in s[STEP].offers if offer.forced or offer.inferred]
        if s[STEP].declines or any(self.machine.domains[offer.verb] for offer in offers):
            raise unknown
        s = s[:]
        s[ASSUMED_CELL] = s[ASSUMED_CELL] or unknown.blank
        return s, [(offer, s[STEP].chooser and s[STEP].chooser(s), ()) for offer in offers]

    def settle(self, s: State) -> State:
        """Take declined and forced steps as far as they go. An inferred step with one legal form is forced."""
        if s[ASSUMED_CELL]:
            raise MissingBoxValue(s[ASSUMED_CELL])
        for _ in range(limits.UNWRITTEN_RUN):
            s = self.resolve(s)
            fills = s[STEP].implicit_moves(s) if s[STEP].implicit_moves else ()
            found = [(fill[0], after) for fill in fills if (after := self.fill(s, fill)) is not None]
            if not found or (found[-1][0].inferred and len(found) > 1):
                return s
            s = found[-1][1]
        raise SearchLimit

    def offers(self, s: State, by_player: Sequence[bool]) -> Iterator[tuple[Offer, int | None]]:
        """Each offer of this step, with each player to whom it is open."""
        for offer in s[STEP].offers:
            for who in range(self.machine.players) if by_player[offer.verb] else (None,):
                if offer.check_guards(s[:], who, ()) is None:
                    yield offer, who

    def forms(self, s: State, offer: Offer, who: int | None, unordered: bool, known: Details = ()) -> Iterator[Details]:
        """Each legal set of details, found one detail at a time. One that needs an empty cell may be legal."""
        assert offer.verb is not None and offer.check_guards
        domains = self.machine.domains[offer.verb]
        try:
            if len(known) == len(domains):
                if fits(s, offer, who, known):
                    yield known
                return
            if known and offer.check_guards(s[:], who, known) is not None:
                return
        except MissingBoxValue:
            if len(known) == len(domains):
                yield known
                return
        for value in domains[len(known)]:
            if not (unordered and known and value < known[-1]):
                yield from self.forms(s, offer, who, unordered, (*known, value))
