"""The quick way through a log with nothing wrong in it.

Each event is taken at the first step where it fits, which is the filling that counts so long as it can go on. Where
it cannot, every filling of the last few events is tried. Anything else is left to the follower.

Unlike everywhere else, positions are changed in place here, by offers whose refusals leave no mark.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ruleloom import limits
from ruleloom.logs import Check, Entry, Event
from ruleloom.referee.search.frontier import Frontier, advance, meanings
from ruleloom.referee.search.score_checks import compare
from ruleloom.referee.search.walker import Walker
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.state import DIFFERS, ENTRY, STEP, Details, State, Take, run_on

_WINDOWS = (3, 12, 48)
_FURTHEST = 200
_RUN = range(limits.UNWRITTEN_RUN)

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
        if take is not None and not (entry.missed or waiting):
            s[ENTRY] = at
            outcome = take(s, entry.who, entry.details)
            if outcome is None or (outcome.__class__ is not int and run_on(s, outcome) is None):
                continue
            s[ENTRY] = _event_before(entries, at)
        elif entry.__class__ is Check:
            waiting.append((at, entry))
            continue
        elif entry.verb < 0 or entry.missed:
            return None
        marks.append((waiting[0][0] if waiting else at, s))
        if len(marks) > 2 * _WINDOWS[-1]:  # old positions would only crowd the processor's cache
            del marks[1 : _WINDOWS[-1]]
        if entry.others:
            found = _first_of_all(walker, s, entry, at, waiting)
        else:
            found = _first_fit(walker, s, entry, at, waiting, take is not None and not waiting)
        found = found or _look_back(walker, entries, marks, at + 1)
        if found is None:
            return None
        s = found
        if waiting:
            waiting = []
    return compare(walker, walker.settle(s), waiting)


def _event_before(entries: Sequence[Entry], at: int) -> int:
    at -= 1
    while at >= 0 and entries[at].verb < 0:
        at -= 1
    return at


def _first_of_all(walker: Walker, start: State, event: Event, at: int, checks: Waiting) -> State | None:
    """For an event with several meanings."""
    for s in walker.reach([start]):
        if found := advance(walker, [s], meanings(event), at, checks):
            if isinstance(found[0], MissingBoxValue):
                raise found[0]
            return found[0]
    return None


def _first_fit(walker: Walker, start: State, event: Event, at: int, checks: Waiting, tried: bool) -> State | None:
    """Depth first through the unwritten steps. `start` is left as it is."""
    untried: list[tuple[State, Take, int | None, Details]] = []
    s, last, verb = start, start[ENTRY], event.verb
    for _ in _RUN:
        step = s[STEP]
        if tried:
            tried = False
        elif take := step.takes[verb]:
            after = s if s is not start and step.in_place[verb] and not checks else s[:]
            after[ENTRY] = at
            outcome = take(after, event.who, event.details)
            if outcome is None or (outcome.__class__ is not int and run_on(after, outcome) is None):
                if checks:
                    after[DIFFERS] = compare(walker, s, checks)[DIFFERS]
                return after
            after[ENTRY] = last
        if step.otherwise:  # where it holds nothing else fits, so it can wait until last
            untried.append((s, step.otherwise, None, ()))
        if step.implicit_moves and (fills := step.implicit_moves(s)):
            offer, who, details = fills[0]
            if len(fills) > 1:
                for other, chooser, more in fills[:0:-1]:
                    untried.append((s, other.take, chooser, more))
            take = offer.take
        elif untried:
            s, take, who, details = untried.pop()
        else:
            return None
        while True:
            if s is start or (untried and untried[-1][0] is s):
                s = s[:]
            outcome = take(s, who, details, False)
            if outcome is None or (outcome.__class__ is not int and run_on(s, outcome) is None):
                break
            if not untried:
                return None
            s, take, who, details = untried.pop()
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
