"""The exact search: all that a log allows up to some entry, and the step to the next entry."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ruleloom import limits
from ruleloom.logs import Check, Event
from ruleloom.referee.search.score_checks import Checks, compare
from ruleloom.referee.search.walker import Frontier, Key, Move, Walker, key
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.list_details import ListDomain, every_filling
from ruleloom.runtime.state import ASSUMED_CELL, DIFFERS, STEP, Details, FormSearch, SearchLimit, State


class Cursor:
    """The state of the search between two entries.

    `feed` returns a new cursor and leaves this one as it is, so to undo an entry or try another, keep the old cursor.
    `worlds` has one frontier for each set of values of the `?`s so far, and is empty after an illegal event.
    `checks` are those written since the last event, which cannot be compared until the next one is placed.
    """

    __slots__ = ("_reached", "checks", "walker", "worlds")

    def __init__(self, walker: Walker, worlds: Sequence[Frontier], checks: Checks = ()) -> None:
        self.walker = walker
        self.worlds = _distinct([world for world in worlds if world])
        self.checks = checks
        self._reached: list[Frontier] = []

    @classmethod
    def at(cls, walker: Walker, *positions: State) -> Cursor:
        """Begin at these positions, of which the first counts."""
        return cls(walker, [positions])

    @property
    def positions(self) -> list[State]:
        """The positions just after the last event, in all worlds."""
        return [s for world in self.worlds for s in known(world)]

    def reached(self) -> list[Frontier]:
        """For each world, the positions at which the next event may be tried. They are worked out once."""
        if not self._reached:
            self._reached += [list(self.walker.reach(world)) for world in self.worlds]
        return self._reached

    def with_checks(self, checks: Checks) -> Cursor:
        cursor = Cursor(self.walker, (), checks)
        cursor.worlds, cursor._reached = self.worlds, self._reached
        return cursor

    def feed(self, index: int, entry: Event | Check) -> Cursor:
        """The cursor after the log's entry number `index`."""
        if isinstance(entry, Check):
            return self.with_checks([*self.checks, (index, entry)])
        worlds: list[Frontier] = []
        size = 0
        for reached in self.reached():
            for moves in guesses(self.walker, entry, known(reached)):
                if world := advance(self.walker, reached, moves, index, self.checks):
                    worlds.append(world)
                    size += len(world)
                    if size > limits.POSITIONS:
                        raise SearchLimit
        return Cursor(self.walker, worlds)

    def settled(self) -> list[State]:
        """For each world, the position that counts if the log ends here, with the last checks compared."""
        return [compare(self.walker, self.walker.settle(known(world)[0]), self.checks) for world in self.worlds]

    def require_values(self) -> None:
        """Raise MissingBoxValue if a world cannot be judged without an empty cell of the box."""
        for world in self.worlds:
            best = world[0]
            if isinstance(best, MissingBoxValue):
                raise best
            if best[ASSUMED_CELL] and all(s[ASSUMED_CELL] for s in known(world)):
                raise MissingBoxValue(best[ASSUMED_CELL])


def meanings(event: Event) -> list[Move]:
    """The moves that an event may stand for: several if verbs share its word."""
    return [Move(meaning.verb, meaning.who, meaning.details) for meaning in (event, *event.others)]


def guesses(walker: Walker, event: Event, positions: Sequence[State] = ()) -> Iterator[list[Move]]:
    """The event's meanings, once for each value of its `?`s.

    A list has too many values to try each, so it gets only those that are legal at one of the `positions`, if given.
    """
    if not event.missed:
        yield meanings(event)
        return
    for move in meanings(event):
        domains = walker.machine.domains[move.verb]
        searched = positions and any(isinstance(domain, ListDomain) for domain in domains)
        for details in _legal_fillings(walker, move, positions) if searched else every_filling(domains, move.details):
            walker.spend()
            yield [move._replace(details=details)]


def _legal_fillings(walker: Walker, move: Move, positions: Sequence[State]) -> Iterator[Details]:
    domains = walker.machine.domains[move.verb]
    how = FormSearch(excused=(MissingBoxValue,), on_try=walker.count_list, leave_unseen=True)
    seen: set[Details] = set()
    for s in positions:
        for offer in (offer for offer in s[STEP].offers if offer.verb == move.verb):
            for details in offer.forms(s, move.who, domains, move.details, how):
                if details not in seen:
                    seen.add(details)
                    yield details


def advance(walker: Walker, reached: Frontier, moves: Sequence[Move], index: int, checks: Checks) -> Frontier:
    """Take an event at each position where it fits. `reached` already includes those after unwritten steps."""
    frontier: list[State | MissingBoxValue] = []
    for s in reached:
        if isinstance(s, MissingBoxValue):
            frontier.append(s)
            continue
        for move in moves:
            try:
                if s[STEP].takes[move.verb] and (after := walker.take(s, move, index)):
                    after[DIFFERS] = compare(walker, s, checks)[DIFFERS]
                    frontier.append(after)
            except MissingBoxValue as missing:
                frontier.append(missing)
    return merged(frontier)


def merged(frontier: Frontier) -> Frontier:
    """Drop repeated positions, and all after a MissingBoxValue: no event can rule that out, so they never count."""
    if len(frontier) < 2:
        return frontier
    first: dict[Key, State | MissingBoxValue] = {}
    for s in frontier:
        first.setdefault(_key(s), s)
        if isinstance(s, MissingBoxValue):
            break
    return list(first.values())


def known(frontier: Frontier) -> list[State]:
    return [s for s in frontier if not isinstance(s, MissingBoxValue)]


def _key(s: State | MissingBoxValue) -> Key:
    return () if isinstance(s, MissingBoxValue) else key(s)


def _distinct(worlds: list[Frontier]) -> list[Frontier]:
    """Of worlds with the same positions, keep the one that agrees best with the scorer's checks."""
    if len(worlds) < 2:
        return worlds

    def mismatches(world: Frontier) -> int:
        positions = known(world)
        return len(positions[0][DIFFERS]) if positions else 0

    best: dict[tuple[Key, ...], Frontier] = {}
    for world in sorted(worlds, key=mismatches):
        best.setdefault(tuple(map(_key, world)), world)
    return list(best.values())
