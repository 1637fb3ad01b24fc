"""What is worth keeping between two looks at a log that is being recorded. Losing it costs only time."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from threading import RLock

from ruleloom.batch.checker import Checker, CheckOptions
from ruleloom.batch.library import Library
from ruleloom.batch.report import Report
from ruleloom.errors import RuleloomError
from ruleloom.files import Source
from ruleloom.files.folder import Folder, stamp
from ruleloom.logs import Record
from ruleloom.referee.search.checkpoints import Checkpoints

_LOGS = 64  # that are remembered at one time


class LogMemory:
    """A checker with the log's game and box loaded, and the search's checkpoints. Hold `lock` while it is in use."""

    def __init__(self, folder: Folder) -> None:
        self.lock = RLock()
        self._options = CheckOptions(within=folder.root)
        self._checker = Checker(self._options)
        self._checkpoints = Checkpoints()
        self._loaded_from: object = None
        self._box: Path | None = None

    def check(self, source: Source, record: Record) -> Report:
        """Referee a game with its trail. The game and the box are loaded again if they have changed."""
        inputs = self._inputs(source, record)
        if inputs is None or inputs != self._loaded_from:
            self._checker = Checker(self._options)
        report = self._checker.check_record(source, record, trace=True, checkpoints=self._checkpoints)
        self._loaded_from = inputs if report.setup else None
        self._box = Path(report.setup.box.path) if report.setup and report.setup.box else None
        return report

    def _inputs(self, source: Source, record: Record) -> object:
        """Taken before anything is loaded, so that a box which is saved meanwhile counts as changed."""
        with suppress(RuleloomError):
            game = Library(self._options).game_of(record, (source.path or Path()).parent)
            header = {key: field.text for key, field in record.header.items()}
            return game, header, self._box and stamp(self._box)
        return None


@lru_cache(maxsize=_LOGS)
def _memory_of(folder: Folder, name: str, index: int | None) -> LogMemory:
    return LogMemory(folder)


@contextmanager
def remembered(folder: Folder, name: str, index: int | None) -> Iterator[LogMemory]:
    """Lend a log's memory to one thread at a time, since a loaded game cannot serve two."""
    memory = _memory_of(folder, name, index)
    with memory.lock:
        yield memory
