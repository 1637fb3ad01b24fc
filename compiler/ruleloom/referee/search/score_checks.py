"""Comparing the scorer's own numbers with a position. A check never steers the search."""

from collections.abc import Sequence
from typing import NamedTuple

from ruleloom.logs import Check
from ruleloom.referee.search.walker import Walker
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.state import DIFFERS, OVER, STEP, State

Checks = Sequence[tuple[int, Check]]  # each with its index in the log


class Difference(NamedTuple):
    entry: int
    check: Check
    actual: dict[int, int] | None  # None if the game had not ended


def compare(walker: Walker, s: State, checks: Checks) -> State:
    """Return `s` itself if all checks agree, or else a copy with a Difference for each that does not."""
    for entry, check in checks:
        actual = _actual_values(walker, s, check)
        if actual != check.values:
            s = s[:]
            s[DIFFERS] += (Difference(entry, check, actual),)
    return s


def _actual_values(walker: Walker, s: State, check: Check) -> dict[int, int] | None:
    machine = walker.machine
    if check.kind == "counter":
        ((counter, count),) = check.values.items()
        slot = machine.counters[counter]
        # The next event may fit before the unwritten steps that end the round, so accept a count that they lead to.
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
        _, scores, winners = walker.outcome(s)
        if check.kind == "winner":
            return dict.fromkeys(winners, 1)
    return {seat: scores[seat] for seat in check.values}
