"""Comparing the scorer's own numbers with a position. A check never steers the search."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ruleloom.logs import Check
from ruleloom.referee.search.walker import Walker
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.state import DIFFERS, OVER, STEP, State


class Difference(NamedTuple):
    entry: int
    check: Check
    found: dict[int, int] | None  # None if the game had not ended


def compare(walker: Walker, s: State, checks: Sequence[tuple[int, Check]]) -> State:
    """The same position, with a note of each check that disagrees with it."""
    for entry, check in checks:
        found = _found(walker, s, check)
        if found != check.values:
            s = s[:]
            s[DIFFERS] += (Difference(entry, check, found),)
    return s


def _found(walker: Walker, s: State, check: Check) -> dict[int, int] | None:
    machine = walker.machine
    if check.kind == "counter":
        ((counter, count),) = check.values.items()
        slot = machine.counters[counter]
        # An event that is open at any time fits before the unwritten steps that end the last round.
        if s[slot] != count and any(
            not isinstance(later, MissingBoxValue) and later[slot] == count for later in walker.reach([s])
        ):
            return {counter: count}
        return {counter: s[slot]}
    if check.kind == "score":
        scores = machine.scores(s)
    elif s[STEP] is not OVER:
        return None
    else:
        _, scores, winners = machine.outcome(s)
        if check.kind == "winner":
            return dict.fromkeys(winners, 1)
    return {seat: scores[seat] for seat in check.values}
