"""From paths to a report, a piece at a time."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from ruleloom.batch.checker import Checker, CheckOptions, broken_file
from ruleloom.batch.report import Report
from ruleloom.errors import RuleloomError
from ruleloom.files import Source
from ruleloom.logs import Record
from ruleloom.referee.findings import Verdict, exit_status
from ruleloom.reports.formats import Format, Style, format_for, piece_of
from ruleloom.reports.review import Review, games_in, reviews_of

Logs = str | Path | Source | Iterable[str | Path | Source]
Progress = Callable[[int, int, int], None]  # the file's number, the count of files, the games so far
Done = tuple[int, Any, Any]  # the file's number, the verdict, the piece
Input = Source | RuleloomError  # a folder with no logs is an error in its place


class Run:
    """The logs to check. A folder is searched at once, and the file `out`, while it is still empty, is no log."""

    def __init__(
        self, logs: Logs, options: CheckOptions, ask: bool = True, out: int | str | Path | None = None
    ) -> None:
        self.checker = Checker(options)
        self.ask = ask
        self.inputs: list[Input] = []
        self.passed_over: list[str] = []
        self.searched = False
        self.verdicts: set[Verdict] = set()
        for log in [logs] if isinstance(logs, str | Path | Source) else logs:
            if isinstance(log, Source) or not os.path.isdir(log):
                self.inputs.append(log if isinstance(log, Source) else Source(str(log)))
            else:
                self._search(str(log), out)

    def _search(self, folder: str, out: int | str | Path | None) -> None:
        from ruleloom.batch.discovery import Search

        search = Search(self.checker)
        try:
            self.inputs += map(Source, search.logs_in(folder, lambda path: out is not None and _awaits(path, out)))
        except RuleloomError as error:
            self.inputs.append(error)
        self.passed_over += search.passed_over
        self.searched = True

    @property
    def status(self) -> int:
        """The exit status, once the report has been read to its end."""
        return exit_status(self.verdicts)

    def reads(self, path: str | Path) -> bool:
        return any(isinstance(one, Source) and _same_file(one.path or one.name, path) for one in self.inputs)

    def reviews(self) -> Iterator[Review]:
        for one in self.inputs:
            yield from reviews_of(self.checker, *opened(self.checker, one), self.ask)

    def report(self, style: Style, jobs: int = 1, progress: Progress | None = None) -> Iterator[str]:
        """The same text, whatever the number of jobs."""
        style = style._replace(table=style.table or self.searched, passed_over=self.passed_over)
        format = format_for(style)
        if jobs > 1:
            from ruleloom.batch.parallel import in_parallel

            done = in_parallel(self.inputs, self.checker, self.ask, style, jobs)
        else:
            done = self._in_turn(format)
        return format.report(self._noted(done, progress))

    def _in_turn(self, format: Format) -> Iterator[Done]:
        for number, one in enumerate(self.inputs, 1):
            for review in reviews_of(self.checker, *opened(self.checker, one), self.ask):
                yield number, *piece_of(format, review)

    def _noted(self, done: Iterator[Done], progress: Progress | None) -> Iterator[Any]:
        for games, (number, verdict, piece) in enumerate(done, 1):
            self.verdicts.add(verdict)
            if progress:
                progress(number, len(self.inputs), games)
            yield piece


def opened(checker: Checker, one: Input) -> tuple[Source, Iterator[Record | Report]]:
    if isinstance(one, Source):
        return one, games_in(checker, one)
    source = Source(one.file or "")
    return source, iter([broken_file(source, one)])


def _awaits(path: str, out: int | str | Path) -> bool:
    """A shell makes the file that it redirects to before the search begins."""
    return _same_file(path, out) and not os.path.getsize(path)


def _same_file(path: str | Path, other: int | str | Path) -> bool:
    with suppress(OSError, ValueError):
        return os.path.samestat(os.stat(path), os.stat(other))
    return False
