"""Every position that the log so far allows, the one that counts first."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product

from ruleloom.logs import Check, Event
from ruleloom.referee.search.score_checks import compare
from ruleloom.referee.search.walker import Key, Move, Walker, key
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.state import DIFFERS, STEP, State

# A MissingBoxValue keeps the place of a filling that cannot be followed without an empty cell.
Frontier = list[State | MissingBoxValue]


def meanings(event: Event) -> list[Move]:
    return [Move(one.verb, one.who, one.details) for one in (event, *event.others)]


def guesses(walker: Walker, event: Event) -> Iterator[list[Move]]:
    """The event's meanings, for each value of what the scorer missed."""
    if not event.missed:
        yield meanings(event)
        return
    for move in meanings(event):
        domains = walker.machine.domains[move.verb]
        options = [domain if value is None else (value,) for value, domain in zip(move.details, domains, strict=True)]
        for details in product(*options):
            walker.spend()
            yield [move._replace(details=details)]


def advance(
    walker: Walker, reached: Frontier, moves: Sequence[Move], entry: int, checks: Sequence[tuple[int, Check]] = ()
) -> Frontier:
    """Take an event wherever it fits. `reached` already has the positions after unwritten steps."""
    found: Frontier = []
    for s in reached:
        if isinstance(s, MissingBoxValue):
            found.append(s)
            continue
        for move in moves:
            try:
                if s[STEP].takes[move.verb]:
                    after = walker.take(s, move, entry)
                    if not isinstance(after, int):
                        after[DIFFERS] = compare(walker, s, checks)[DIFFERS]
                        found.append(after)
            except MissingBoxValue as unknown:
                found.append(unknown)
    return merged(found)


def merged(frontier: Frontier) -> Frontier:
    """Nothing after a MissingBoxValue can come to count, so the frontier ends there."""
    if len(frontier) < 2:
        return frontier
    found: dict[Key, State | MissingBoxValue] = {}
    for s in frontier:
        found.setdefault(() if isinstance(s, MissingBoxValue) else key(s), s)
        if isinstance(s, MissingBoxValue):
            break
    return list(found.values())


def known(frontier: Frontier) -> list[State]:
    return [s for s in frontier if not isinstance(s, MissingBoxValue)]
