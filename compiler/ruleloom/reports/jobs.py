"""Checking in several processes.

Every worker cuts the input into the same batches, and claims the next that nobody has. So only results cross
between processes: passing over a game costs less than pickling it, and the parent does next to nothing.
"""

from __future__ import annotations

import multiprocessing
import os
import queue
import signal
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ruleloom.checking.checker import Checker, Options
from ruleloom.checking.report import Report
from ruleloom.errors import Message, RuleloomError
from ruleloom.files import Source
from ruleloom.notation import Record
from ruleloom.reports.formats import Style, format_for, piece_of
from ruleloom.reports.review import reviews_of
from ruleloom.reports.running import Done, Input, opened

_BATCH = 2**16  # about this many bytes of logs
_LEAST = _BATCH // 8  # what a file counts for, however small
_LINE = 20  # what a line counts for
_AHEAD = 8  # batches that each worker may finish before the report has caught up
_MOST_JOBS = 60

_Part = tuple[int, Source, Iterable[Record | Report]]


class _Shared(NamedTuple):
    claimed: Any  # how many batches have been taken
    room: Any  # a semaphore
    results: Any  # a queue of (batch, its games), with None for the games of the batch after the last


def in_parallel(inputs: Sequence[Input], options: Options, ask: bool, style: Style, jobs: int) -> Iterator[Done]:
    sizes = list(map(_size, inputs))
    jobs = min(jobs, _MOST_JOBS, sum(sizes) // _BATCH + 1)
    shared = _Shared(multiprocessing.Value("q", 0), multiprocessing.Semaphore(_AHEAD * jobs), multiprocessing.Queue())
    work = (list(zip(inputs, sizes, strict=True)), options, ask, style, shared)
    workers = [multiprocessing.Process(target=_work, args=work, daemon=True) for _ in range(jobs)]
    try:
        for worker in workers:
            worker.start()
        yield from _in_order(shared, workers)
    finally:
        for worker in workers:
            if worker.pid:
                worker.terminate()
                worker.join()


def _in_order(shared: _Shared, workers: Sequence[multiprocessing.Process]) -> Iterator[Done]:
    early: dict[int, list[Done] | None] = {}
    wanted = 0
    while True:
        while wanted not in early:
            try:
                early.update([shared.results.get(timeout=0.5)])
            except queue.Empty:
                if any(worker.exitcode for worker in workers):
                    raise RuleloomError(Message("report.worker-lost")) from None
        if (batch := early.pop(wanted)) is None:
            return
        shared.room.release()
        wanted += 1
        yield from batch


def _work(inputs: Sequence[tuple[Input, int]], options: Options, ask: bool, style: Style, shared: _Shared) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    checker, format = Checker(options), format_for(style)
    batches = enumerate(_batches(checker, inputs))
    while True:
        claimed = _claim(shared)
        batch = next((batch for number, batch in batches if number == claimed), None)
        if batch is None:
            shared.results.put((claimed, None))
            return
        done = [
            (number, *piece_of(format, review))
            for number, source, games in batch
            for review in reviews_of(checker, source, games, ask)
        ]
        shared.results.put((claimed, done))


def _claim(shared: _Shared) -> int:
    parent = multiprocessing.parent_process()
    while not shared.room.acquire(timeout=1):
        if parent and not parent.is_alive():
            os._exit(1)
    with shared.claimed.get_lock():
        shared.claimed.value += 1
        return int(shared.claimed.value) - 1


def _batches(checker: Checker, inputs: Sequence[tuple[Input, int]]) -> Iterator[list[_Part]]:
    """Small files go whole, and only their own worker opens them. A large one is cut between its games."""
    batch: list[_Part] = []
    filled = 0
    for number, (one, size) in enumerate(inputs, 1):
        source, games = opened(checker, one)
        for part, weight in _cut(games) if size > 2 * _BATCH else [(games, size)]:
            batch.append((number, source, part))
            filled += weight
            if filled >= _BATCH:
                yield batch
                batch, filled = [], 0
    yield batch


def _cut(games: Iterable[Record | Report]) -> Iterator[tuple[Iterable[Record | Report], int]]:
    part: list[Record | Report] = []
    weight = 0
    for game in games:
        part.append(game)
        if isinstance(game, Record):
            weight += len(game.transcript) + _LINE * len(game.typed)
        if weight >= _BATCH:
            yield part, weight
            part, weight = [], 0
    yield part, weight


def _size(one: Input) -> int:
    if not isinstance(one, Source):
        return _LEAST
    try:
        return max(_LEAST, os.stat(one.path or one.name).st_size if one.data is None else len(one.data))
    except (OSError, ValueError):
        return _LEAST
