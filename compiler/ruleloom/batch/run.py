"""Refereeing many files and folders, one game at a time, so that memory does not grow with their number."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from ruleloom.batch.checker import Checker, CheckOptions
from ruleloom.batch.inputs import Input, Rendered, RenderFactory, judge_input, weight_of
from ruleloom.errors import RuleloomError
from ruleloom.files import Source, write_file
from ruleloom.i18n.message import Message
from ruleloom.referee.findings import Verdict, exit_status

Logs = str | Path | Source | Iterable[str | Path | Source]
Progress = Callable[[int, int, int], None]  # the file's number, the count of files, the games so far
_WORTH_A_JOB = 2**18  # bytes of logs. Fewer are checked in about the time that a worker takes to start


class Batch:
    """The logs to check. Folders are searched at once.

    `ask` says whether to look for the causes of a faulty game. `out` is the path or descriptor that the report will be
    written to, so that the search does not take it for a log.
    """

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
        from ruleloom.batch.discovery import LogFinder

        finder = LogFinder(self.checker)
        try:
            self.inputs += map(Source, finder.logs_in(folder, lambda path: _is_new_output(path, out)))
        except RuleloomError as error:
            self.inputs.append(error)
        self.passed_over += finder.passed_over
        self.searched = True

    @property
    def status(self) -> int:
        """The exit status, once the report has been read to its end."""
        return exit_status(self.verdicts)

    @property
    def useful_jobs(self) -> int:
        """The most processes that these logs would keep busy."""
        return max(1, sum(map(weight_of, self.inputs)) // _WORTH_A_JOB)

    def save(self, report: Iterable[str | bytes], path: str | Path, *, force: bool = False) -> None:
        """Write a report to a file, but never over one of the logs."""
        if any(isinstance(log, Source) and _same_file(log.path or log.name, path) for log in self.inputs):
            raise RuleloomError(Message("report.out-is-log"), str(path))
        parts = (part.encode("utf-8", "backslashreplace") if isinstance(part, str) else part for part in report)
        write_file(path, parts, force=force)

    def pieces(self, factory: RenderFactory, jobs: int = 1, progress: Progress | None = None) -> Iterator[Any]:
        """Referee and render each game. The pieces come in the inputs' order, whatever the number of jobs."""
        if jobs > 1:
            from ruleloom.batch.parallel import render_in_parallel

            rendered = render_in_parallel(self.inputs, self.checker, factory, jobs)
        else:
            rendered = self._render_here(factory)
        for games, (number, verdict, piece) in enumerate(rendered, 1):
            self.verdicts.add(verdict)
            if progress:
                progress(number, len(self.inputs), games)
            yield piece

    def _render_here(self, factory: RenderFactory) -> Iterator[Rendered]:
        render = factory(self.checker)
        for number, log in enumerate(self.inputs, 1):
            for source, report in judge_input(self.checker, log):
                yield number, *render(source, report)


def _is_new_output(path: str, out: int | str | Path | None) -> bool:
    """Whether this is the empty file that a shell made for `> out` before the search began."""
    return out is not None and _same_file(path, out) and not os.path.getsize(path)


def _same_file(path: str | Path, other: int | str | Path) -> bool:
    with suppress(OSError, ValueError):
        return os.path.samestat(os.stat(path), os.stat(other))
    return False
