"""What a table's link opens: that table's record in each round, and which of them it may still change."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.events.folder import EventFolder
from ruleloom.events.headers import save_result
from ruleloom.events.links import table_of_key
from ruleloom.events.shelf import event_names
from ruleloom.events.tables import EventTable, TableReader, table_file
from ruleloom.files.folder import Folder, Refused
from ruleloom.i18n.message import Message


class LinkedTable:
    """One table of an event, through all its rounds. It referees no other table's record, so a tap stays quick."""

    def __init__(self, event: EventFolder, number: int) -> None:
        self.event = event
        self.number = number
        self.rounds = [round for round, drawn in enumerate(event.state.rounds, 1) if number <= len(drawn.tables)]

    def record(self, round: int) -> EventTable:
        event = self.event
        return TableReader(event.path, event.checker, event.roster).read_table(
            round, self.number, event.state.rounds[round - 1]
        )

    def open_records(self) -> list[EventTable]:
        """Those that may be changed. The game that is being played comes first."""
        records = [self.record(round) for round in self.rounds if self.is_open(round)]
        return sorted(records, key=lambda table: (1, -table.round) if table.game else (0, table.round))

    def is_open(self, round: int) -> bool:
        """A record closes when it counts, a later round is drawn, and nobody has written to it for a while.

        The wait is needed because a pad counts from the first tap on its last line, while the scorer is still tapping.
        """
        if round not in self.rounds:
            return False
        if round == len(self.event.state.rounds) or not self.record(round).game:
            return True
        return time.time() - os.path.getmtime(self.event.path / table_file(round, self.number)) < limits.LINK_GRACE

    def open_file(self, round: int) -> str:
        """The path of the round's record within the event's folder. Raises Refused if it may not be changed."""
        if not self.is_open(round):
            raise Refused(Message("phones.closed" if round in self.rounds else "phones.no-game"))
        return table_file(round, self.number)

    def save_result(self, round: int, lines: Sequence[str], seen: str) -> None:
        if not takes_result(self.record(round)):
            raise Refused(Message("phones.result-refused"))
        save_result(self.event, round, self.number, lines, seen)


def takes_result(table: EventTable) -> bool:
    """Only the organiser may put a bare result in place of a game that was checked, or that waits for a ruling."""
    return table.status in ("playing", "reported")


class LinkFinder:
    """Finds a key among the events of a folder. The key is checked against its file every time."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._events: dict[str, str] = {}  # where each key was last found, to spare a search of the folder

    def find(self, key: str) -> LinkedTable:
        found = self._search(key, [self._events[key]] if key in self._events else [])
        found = found or self._search(key, event_names(self._folder))
        if len(found) != 1:
            raise Refused(Message("phones.no-link"))
        ((name, number),) = found
        self._events[key] = name
        return LinkedTable(EventFolder(self._folder.path(name), self._folder.root), number)

    def _search(self, key: str, events: Sequence[str]) -> list[tuple[str, int]]:
        found = []
        for name in events:
            with suppress(RuleloomError):  # one event's damaged file must not stop another's phones
                if number := table_of_key(self._folder.root / name, key):
                    found.append((name, number))
        return found
