"""Checking in several processes. A small file is read by its worker; the parent cuts a large one into its games."""

from __future__ import annotations

import marshal
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from functools import partial
from operator import attrgetter

from ruleloom.batch.checker import Checker, CheckOptions
from ruleloom.batch.report import Report
from ruleloom.batch.run import Done, Input, opened
from ruleloom.errors import RuleloomError
from ruleloom.files import Source
from ruleloom.i18n.message import Message
from ruleloom.logs import HeaderField, Record
from ruleloom.reports.formats import Format, Style, format_for, piece_of
from ruleloom.reports.review import reviews_of

_BATCH = 2**16  # about this many bytes of logs
_LEAST = _BATCH // 8  # what a file counts for, however small
_LINE = 20  # what a line counts for
_AHEAD = 6  # batches for each worker that may be under way or waiting to be written
_MOST_JOBS = 60  # Windows allows no more
_PLAIN = [name for name in Record.__slots__ if name not in ("header", "tags")]
_plain_values = attrgetter(*_PLAIN)
_field = partial(tuple.__new__, HeaderField)  # several times faster than Field._make

_Packed = bytes | Record | Report
_Part = tuple[int, Input, list[_Packed] | None]  # the file's number, the file, and some games or else all
_worker: tuple[Checker, Format, bool]


def in_parallel(inputs: Sequence[Input], checker: Checker, ask: bool, style: Style, jobs: int) -> Iterator[Done]:
    sizes = list(map(_size, inputs))
    jobs = min(jobs, _MOST_JOBS, sum(sizes) // _BATCH + 1)
    pool = ProcessPoolExecutor(jobs, initializer=_start, initargs=(checker.options, ask, style))
    waiting: deque[Future[list[Done]]] = deque()
    try:
        for batch in _batches(checker, inputs, sizes):
            waiting.append(pool.submit(_check, batch))
            while waiting and (len(waiting) >= _AHEAD * jobs or waiting[0].done()):
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()
    except BrokenExecutor:
        raise RuleloomError(Message("report.worker-lost")) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start(options: CheckOptions, ask: bool, style: Style) -> None:
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a worker at once, and without a traceback
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _worker = Checker(options), format_for(style), ask


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _check(batch: list[_Part]) -> list[Done]:
    checker, format, ask = _worker
    done: list[Done] = []
    for number, one, some in batch:
        source, games = opened(checker, one)
        reviews = reviews_of(checker, source, games if some is None else map(_unpacked, some), ask)
        done += [(number, *piece_of(format, review)) for review in reviews]
    return done


def _batches(checker: Checker, inputs: Sequence[Input], sizes: Sequence[int]) -> Iterator[list[_Part]]:
    batch: list[_Part] = []
    filled = 0
    for number, (one, size) in enumerate(zip(inputs, sizes, strict=True), 1):
        parts: Iterable[tuple[list[_Packed] | None, int]] = [(None, size)]
        if isinstance(one, Source) and size > 2 * _BATCH:
            parts = _cut(opened(checker, one)[1], min(max(size // 100, _BATCH), 4 * _BATCH))
            one = Source(one.name, one.path)  # without any data of its own
        for games, weight in parts:
            batch.append((number, one, games))
            filled += weight
            if filled >= _BATCH:
                yield batch
                batch, filled = [], 0
    yield batch


def _cut(games: Iterable[Record | Report], most: int) -> Iterator[tuple[list[_Packed], int]]:
    part: list[_Packed] = []
    weight = 0
    for game in games:
        part.append(_packed(game))
        if isinstance(game, Record):
            weight += len(game.transcript) + _LINE * len(game.typed)
        if weight >= most:
            yield part, weight
            part, weight = [], 0
    yield part, weight


def _packed(game: Record | Report) -> _Packed:
    """Pickling a short game costs a quarter as much as judging it. Plain values go several times faster."""
    if not isinstance(game, Record):
        return game
    header, tags = game.header, game.tags
    try:
        return marshal.dumps(
            (_plain_values(game), [*header], [*map(tuple, header.values())], [*tags], [*map(tuple, tags.values())])
        )
    except ValueError:  # it has problems
        return game


def _unpacked(game: _Packed) -> Record | Report:
    if not isinstance(game, bytes):
        return game
    values, keys, header, names, tags = marshal.loads(game)
    record = Record.__new__(Record)
    for name, value in zip(_PLAIN, values, strict=True):
        setattr(record, name, value)
    record.header = dict(zip(keys, map(_field, header), strict=True))
    record.tags = dict(zip(names, map(_field, tags), strict=True))
    return record


def _size(one: Input) -> int:
    if not isinstance(one, Source):
        return _LEAST
    try:
        return max(_LEAST, os.stat(one.path or one.name).st_size if one.data is None else len(one.data))
    except (OSError, ValueError):
        return _LEAST
