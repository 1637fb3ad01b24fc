"""The quick way through a log with nothing wrong in it.

Each event is taken at the first step where it fits, which is the filling that counts so long as it can go on. Where
it cannot, every filling of the last few events is tried. Anything else is left to the follower.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ruleloom import limits
from ruleloom.notation import Check, Entry, Event
from ruleloom.referee.checks import compare
from ruleloom.referee.frontier import Frontier, advance, meanings
from ruleloom.referee.steps import Walker
from ruleloom.runtime.state import ENTRY, STEP, Details, State, Take, run_on

_WINDOWS = (4, 16, 64)


def follow_quickly(walker: Walker, s: State, entries: Sequence[Entry]) -> State | None:
    """The position after the last entry, settled, or None."""
    before: list[State | None] = []
    remember = before.append
    waiting: list[tuple[int, Check]] = []
    entry: Any
    for at, entry in enumerate(entries):
        take = s[STEP].takes[entry.verb]
        if take is not None and not (entry.missed or waiting):
            remember(s)
            after = s[:]
            after[ENTRY] = at
            outcome = take(after, entry.who, entry.details)
            if outcome is None or run_on(after, outcome) is None:
                s = after
                continue
        elif entry.verb >= 0 and not entry.missed:
            remember(None if waiting else s)
        elif entry.__class__ is Check:
            remember(None if waiting else s)
            waiting.append((at, entry))
            continue
        else:
            return None
        found = _first_fit(walker, s, entry, at, waiting) or _look_back(walker, entries, before)
        if found is None:
            return None
        s = found
        waiting = []
    return compare(walker, walker.settle(s), waiting)


def _first_fit(walker: Walker, s: State, event: Event, at: int, checks: list[tuple[int, Check]]) -> State | None:
    """Depth first through the unwritten steps. With no checks, the event's first meaning was tried at `s` itself."""
    untried: list[tuple[State, Take, int | None, Details]] = []
    ways = (event, *event.others) if checks or event.others else ()
    for _ in range(limits.UNWRITTEN_RUN):
        step = s[STEP]
        for way in ways:
            if (take := step.takes[way.verb]) is not None:
                after = compare(walker, s, checks)[:] if checks else s[:]
                after[ENTRY] = at
                outcome = take(after, way.who, way.details)
                if outcome is None or (outcome.__class__ is not int and run_on(after, outcome) is None):
                    return after
        ways = ways or (event,)
        # Where an `otherwise` holds, nothing else fits, so it can wait until last.
        if step.otherwise:
            untried.append((s, step.otherwise, None, ()))
        if step.fills:
            for offer, who, details in reversed(step.fills(s)):
                untried.append((s, offer.take, who, details))
        while untried:
            s, take, who, details = untried.pop()
            s = s[:]
            outcome = take(s, who, details, False)
            if outcome is None or (outcome.__class__ is not int and run_on(s, outcome) is None):
                break
        else:
            return None
    return None


def _look_back(walker: Walker, entries: Sequence[Entry], before: list[State | None]) -> State | None:
    end = len(before)
    for window in _WINDOWS:
        start = next(at for at in range(max(end - window, 0), -1, -1) if before[at] is not None)
        frontier: Frontier = [before[start] or []]
        waiting: list[tuple[int, Check]] = []
        for at in range(start, end):
            entry = entries[at]
            if isinstance(entry, Check):
                waiting.append((at, entry))
            elif isinstance(entry, Event):
                frontier = advance(walker, list(walker.reach(frontier)), meanings(entry), at, waiting)
                waiting = []
        if frontier:
            before[start + 1 :] = [None] * (end - start - 1)
            return frontier[0] if isinstance(frontier[0], list) else None
        if not start:
            break
    return None
