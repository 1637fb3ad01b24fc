"""Lets the search of a log that grows go on from where it stood, instead of from the first line.

The follower saves its state just before each event. What it has done up to there depends only on the earlier entries
and on there being an event next, because rulings look back no further than one event. So after `A B C` was followed,
`A B C D` starts before C, and `A B`, left by an undo, starts before B.
"""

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
        self._events: set[int] = set()  # the indexes of the entries that are events
        self._entries: list[object] = []
        self._stretches: dict[int, dict[int, Checkpoint]] = {}  # by the first entry, then by the entry that is next

    def turn_to(self, setup: Setup, body: Body, table: object) -> None:
        """Forget what does not hold for this version of the log. `table` is all else that findings depend on."""
        entries = list(map(_as_read, body.entries, body.lines))
        same = min(len(entries), len(self._entries)) if self._table == (setup, table) else 0
        if entries[:same] != self._entries[:same]:
            same = next(at for at in range(same) if entries[at] != self._entries[at])
        self._table, self._entries = (setup, table), entries
        self._events = {at for at, entry in enumerate(body.entries) if isinstance(entry, Event)}
        self._stretches = {
            first: {at: saved for at, saved in stretch.items() if at <= same}
            for first, stretch in self._stretches.items()
            if first < same
        }

    def latest(self, stretch: range) -> tuple[int, Checkpoint] | None:
        """The last checkpoint that can be used, after the index of the event to go on with."""
        saved = self._stretches.get(stretch.start, {})
        usable = [at for at in saved if at in stretch and at in self._events]
        return (max(usable), saved[max(usable)]) if usable else None

    def save(self, stretch: range, index: int, checkpoint: Checkpoint) -> None:
        saved = self._stretches.setdefault(stretch.start, {})
        saved[index] = checkpoint
        if len(saved) > _KEPT:
            del saved[min(saved)]


def _as_read(entry: Entry, line: int) -> object:
    """Equal for the same line read twice, which two `Event` objects are not."""
    return line, (entry.text, meanings(entry)) if isinstance(entry, Event) else entry
