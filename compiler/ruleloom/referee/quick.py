"""The quick way through a log with nothing wrong in it.

Each event is taken at the first step where it fits, which is the filling that counts so long as it can go on. Where
it cannot, every filling of the last few events is tried. Anything else is left to the follower.

Unlike everywhere else, positions are changed in place here, by offers whose refusals leave no mark.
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

_WINDOWS = (3, 12, 48)
_FURTHEST = 200

Waiting = list[tuple[int, Check]]
Marks = list[tuple[int, State]]  # an entry, and the position before it


def follow_quickly(walker: Walker, start: State, entries: Sequence[Entry]) -> State | None:
    """The position after the last entry, settled, or None."""
    s = start[:]
    marks: Marks = [(0, start)]
    waiting: Waiting = []
    entry: Any
    for at, entry in enumerate(entries):
        take = s[STEP].in_place[entry.verb]
        if tried := take is not None and not (entry.missed or waiting):
            last = s[ENTRY]
            s[ENTRY] = at
            outcome = take(s, entry.who, entry.details)
            if outcome is None or run_on(s, outcome) is None:
                continue
            s[ENTRY] = last
        elif entry.__class__ is Check:
            waiting.append((at, entry))
            continue
        elif entry.verb < 0 or entry.missed:
            return None
        marks.append((waiting[0][0] if waiting else at, s))
        found = _first_fit(walker, s, entry, at, waiting, tried) or _look_back(walker, entries, marks, at + 1)
        if found is None:
            return None
        s = found
        if waiting:
            waiting = []
    return compare(walker, walker.settle(s), waiting)


def _first_fit(walker: Walker, start: State, event: Event, at: int, checks: Waiting, tried: bool) -> State | None:
    """Depth first through the unwritten steps. `start` is left as it is."""
    untried: list[tuple[State, Take, int | None, Details]] = []
    s, last = start, start[ENTRY]
    ways = event.others if tried else (event, *event.others)
    for _ in range(limits.UNWRITTEN_RUN):
        step = s[STEP]
        for way in ways:
            if (take := step.takes[way.verb]) is not None:
                after = compare(walker, s, checks) if checks else s
                if after is start or not step.in_place[way.verb]:
                    after = after[:]
                after[ENTRY] = at
                outcome = take(after, way.who, way.details)
                if outcome is None or (outcome.__class__ is not int and run_on(after, outcome) is None):
                    return after
                after[ENTRY] = last
        if s is start:
            ways = (event, *event.others)
        # Where an `otherwise` holds, nothing else fits, so it can wait until last.
        if step.otherwise:
            untried.append((s, step.otherwise, None, ()))
        if step.fills:
            for offer, who, details in step.fills(s)[::-1]:
                untried.append((s, offer.take, who, details))
        while untried:
            s, take, who, details = untried.pop()
            if s is start or (untried and untried[-1][0] is s):
                s = s[:]
            outcome = take(s, who, details, False)
            if outcome is None or (outcome.__class__ is not int and run_on(s, outcome) is None):
                break
        else:
            return None
    return None


def _look_back(walker: Walker, entries: Sequence[Entry], marks: Marks, end: int) -> State | None:
    for window in _WINDOWS:
        while marks[-1][0] > max(end - window, 0):
            marks.pop()
        start, s = marks[-1]
        if end - start > _FURTHEST:
            break
        frontier: Frontier = [s]
        waiting: Waiting = []
        for at in range(start, end):
            entry = entries[at]
            if isinstance(entry, Check):
                waiting.append((at, entry))
            elif isinstance(entry, Event):
                frontier = advance(walker, list(walker.reach(frontier)), meanings(entry), at, waiting)
                waiting = []
        if frontier:
            return frontier[0] if isinstance(frontier[0], list) else None
        if not start:
            break
    return None
