"""The fast way through a log that has no errors. It gives up on anything else, and the follower then starts afresh.

It keeps one position and takes each event at the first step where it fits, which is the filling that counts for as
long as it can go on. When an event fits nowhere, an earlier guess may have been wrong, so the exact search is run over
the last few entries, from a saved position.

To save copying, the position is changed in place, but only by offers that change nothing before they refuse.
"""

from collections.abc import Sequence
from typing import Any

from ruleloom import limits
from ruleloom.logs import Check, Entry, Event
from ruleloom.referee.search.cursor import Cursor, advance, meanings
from ruleloom.referee.search.score_checks import Checks, compare
from ruleloom.referee.search.walker import Walker
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.state import DIFFERS, ENTRY, STEP, Details, State, Take, run_on

_WINDOWS = (3, 12, 48)  # how many entries to look back, tried in turn
_LONGEST_LOOK_BACK = 200
_RUN = range(limits.UNWRITTEN_RUN)

Checkpoints = list[tuple[int, State]]  # saved positions, each with the index of the entry that comes next


def follow_quickly(walker: Walker, start: State, entries: Sequence[Entry]) -> State | None:
    """The settled position after the last entry, or None if the exact search is needed."""
    s = start[:]
    saved: Checkpoints = [(0, start)]
    waiting: list[tuple[int, Check]] = []  # the checks since the last event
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
        saved.append((waiting[0][0] if waiting else at, s))
        if len(saved) > 2 * _WINDOWS[-1]:  # keeping every position slows long games
            del saved[1 : _WINDOWS[-1]]
        if entry.others:
            after = _first_of_meanings(walker, s, entry, at, waiting)
        else:
            after = _first_fit(walker, s, entry, at, waiting, take is not None and not waiting)
        after = after or _look_back(walker, entries, saved, at + 1)
        if after is None:
            return None
        s = after
        if waiting:
            waiting = []
    return compare(walker, walker.settle(s), waiting)


def _event_before(entries: Sequence[Entry], at: int) -> int:
    at -= 1
    while at >= 0 and entries[at].verb < 0:
        at -= 1
    return at


def _first_of_meanings(walker: Walker, start: State, event: Event, at: int, checks: Checks) -> State | None:
    """The first position after an event that has several meanings."""
    for s in walker.reach([start]):
        if frontier := advance(walker, [s], meanings(event), at, checks):
            if isinstance(frontier[0], MissingBoxValue):
                raise frontier[0]
            return frontier[0]
    return None


def _first_fit(walker: Walker, start: State, event: Event, at: int, checks: Checks, tried: bool) -> State | None:
    """The first position after the event, searching the unwritten steps depth first. `start` is not changed.

    `tried` says that the event was already refused at `start`. Calls to the walker are inlined here for speed.
    """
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
        if step.otherwise:  # it holds only where nothing else fits, so try it last
            untried.append((s, step.otherwise, None, ()))
        if step.implicit_moves and (fills := step.implicit_moves(s)):
            offer, who, details = fills[0]
            if len(fills) > 1:
                for other, chooser, other_details in fills[:0:-1]:
                    untried.append((s, other.take, chooser, other_details))
            take = offer.take
        elif untried:
            s, take, who, details = untried.pop()
        else:
            return None
        while True:
            # Copy the position only if it will be needed again.
            if s is start or (untried and untried[-1][0] is s):
                s = s[:]
            outcome = take(s, who, details, False)
            if outcome is None or (outcome.__class__ is not int and run_on(s, outcome) is None):
                break
            if not untried:
                return None
            s, take, who, details = untried.pop()
    return None


def _look_back(walker: Walker, entries: Sequence[Entry], saved: Checkpoints, end: int) -> State | None:
    """The position that counts after the entries up to `end`, by an exact search of the last few."""
    for window in _WINDOWS:
        while saved[-1][0] > max(end - window, 0):
            saved.pop()
        start, s = saved[-1]
        if end - start > _LONGEST_LOOK_BACK:
            break
        cursor = Cursor.at(walker, s)
        for at in range(start, end):
            entry = entries[at]
            assert isinstance(entry, Event | Check)
            cursor = cursor.feed(at, entry)
        if cursor.worlds:
            best = cursor.worlds[0][0]
            return None if isinstance(best, MissingBoxValue) else best
        if not start:
            break
    return None
