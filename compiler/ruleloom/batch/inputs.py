"""The steps from an input to its games' reports. They are the same in one process or in several."""

import os
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ruleloom.batch.checker import Checker
from ruleloom.batch.report import Report, failed_file, failed_game
from ruleloom.errors import RuleloomError
from ruleloom.files import Source
from ruleloom.logs import Record
from ruleloom.referee.findings import Verdict

Input = Source | RuleloomError  # the error takes the place of a folder that has no logs
Render = Callable[[Source, Report], tuple[Verdict, Any]]  # gives the verdict and the game's piece of the output
RenderFactory = Callable[[Checker], Render]  # is pickled and sent to each worker process
Rendered = tuple[int, Verdict, Any]  # the input's number, then what Render gave
_LEAST_WEIGHT = 2**13


def weight_of(log: Input) -> int:
    """A guess at the work of checking an input, in bytes of logs. Even a small file takes some time to open."""
    if not isinstance(log, Source):
        return _LEAST_WEIGHT
    try:
        return max(_LEAST_WEIGHT, os.stat(log.path or log.name).st_size if log.data is None else len(log.data))
    except (OSError, ValueError):
        return _LEAST_WEIGHT


def judge_input(
    checker: Checker, source: Input, games: Iterable[Record | Report] | None = None
) -> Iterator[tuple[Source, Report]]:
    """Referee the input's games, or only `games` if they are already read. A crash costs just one game."""
    if isinstance(source, RuleloomError):
        yield Source(source.file or ""), failed_file(source.file or "", source)
        return
    for game in checker.games_in(source) if games is None else games:
        if isinstance(game, Report):
            yield source, game
            continue
        try:
            report = checker.check_record(source, game)
        except Exception as error:
            report = failed_game(source.name, game, error)
        yield source, report
