"""Lets the search of a log that grows go on from where it stood, instead of from the first line.

The follower saves its state just before each event. What it has done up to there depends only on the earlier entries
and on there being an event next, because rulings look back no further than one event. So after `A B C` was followed,
`A B C D` starts before C, and `A B`, left by an undo, starts before B.
"""

from itertools import compress, count
from operator import is_not, ne
from typing import NamedTuple

from ruleloom.game.setup import Setup
from ruleloom.logs import Body, Entry, Event
from ruleloom.referee.findings import Finding
from ruleloom.referee.search.cursor import Cursor, meanings
from ruleloom.runtime.state import State

_KEPT = 24  # for each stretch between `From:` lines; a change further back is followed from the stretch's start


class Checkpoint(NamedTuple):
    cursor: Cursor
    findings: tuple[Finding, ...]
    first_error: int | None
    position: State
    allowance: int


class Checkpoints:
    """The checkpoints of one log. Not for two threads at once."""

    def __init__(self) -> None:
        self._table: object = None
        self._entries: list[Entry] = []
        self._lines: list[int] = []
        self._stretches: dict[int, dict[int, Checkpoint]] = {}  # by the first entry, then by the entry that is next

    def turn_to(self, setup: Setup, body: Body, table: object) -> None:
        """Forget what does not hold for this version of the log. `table` is all else that findings depend on."""
        entries, lines = list(body.entries), list(body.lines)
        same = min(len(entries), len(self._entries)) if self._table == (setup, table) else 0
        # A reader mostly gives the very same objects again, so only the others are compared.
        replaced = compress(count(), map(is_not, entries, self._entries))
        changed = (at for at in replaced if _as_read(entries[at]) != _as_read(self._entries[at]))
        moved = compress(count(), map(ne, lines, self._lines))
        same = min(same, next(changed, same), next(moved, same))
        self._table, self._entries, self._lines = (setup, table), entries, lines
        self._stretches = {
            first: {at: saved for at, saved in stretch.items() if at <= same}
            for first, stretch in self._stretches.items()
            if first < same
        }

    def latest(self, stretch: range) -> tuple[int, Checkpoint] | None:
        """The last checkpoint that can be used, after the index of the event to go on with."""
        saved = self._stretches.get(stretch.start, {})
        usable = [at for at in saved if at in stretch and isinstance(self._entries[at], Event)]
        return (max(usable), saved[max(usable)]) if usable else None

    def save(self, stretch: range, index: int, checkpoint: Checkpoint) -> None:
        saved = self._stretches.setdefault(stretch.start, {})
        saved[index] = checkpoint
        if len(saved) > _KEPT:
            del saved[min(saved)]


def _as_read(entry: Entry) -> object:
    """Equal for the same line read twice, which two `Event` objects are not."""
    return (entry.text, meanings(entry)) if isinstance(entry, Event) else entry
