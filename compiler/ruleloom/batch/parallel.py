"""Checking in several processes. A small file is read by its worker; the parent cuts a large one into its games."""

import marshal
import warnings
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from functools import partial
from operator import attrgetter

from ruleloom.batch.checker import Checker, CheckOptions
from ruleloom.batch.inputs import Input, Render, Rendered, RenderFactory, judge_input, weight_of
from ruleloom.batch.report import Report
from ruleloom.errors import RuleloomWarning
from ruleloom.files import Source
from ruleloom.logs import HeaderField, Record
from ruleloom.workers import MOST_WORKERS, worker_pool

_BATCH = 2**15  # about this many bytes of logs go to a worker at a time
_LINE_SIZE = 20  # the bytes that a line is taken to have
_AHEAD = 6  # batches for each worker that may be under way or waiting to be written
_PLAIN = [name for name in Record.__slots__ if name not in ("header", "tags")]
_plain_values = attrgetter(*_PLAIN)
_field = partial(tuple.__new__, HeaderField)  # several times faster than HeaderField._make

_Packed = bytes | Record | Report
_Part = tuple[int, Input, list[_Packed] | None]  # the file's number, the file, and its games (None: all of them)
_Checked = tuple[list[Rendered], list[Warning | str]]
_worker: tuple[Checker, Render]


def render_in_parallel(
    inputs: Sequence[Input], checker: Checker, factory: RenderFactory, jobs: int
) -> Iterator[Rendered]:
    sizes = list(map(weight_of, inputs))
    jobs = min(jobs, MOST_WORKERS, sum(sizes) // _BATCH + 1)
    waiting: deque[Future[_Checked]] = deque()
    with worker_pool(jobs, partial(_prepare, checker.options, factory)) as pool:
        for batch in _batches(checker, inputs, sizes):
            waiting.append(pool.submit(_check, batch))
            while waiting and (len(waiting) >= _AHEAD * jobs or waiting[0].done()):
                yield from _received(waiting.popleft())
        while waiting:
            yield from _received(waiting.popleft())


def _received(future: Future[_Checked]) -> list[Rendered]:
    """A worker's warnings are issued here, so that each is shown once, and as the caller has asked."""
    rendered, issued = future.result()
    for warning in issued:
        warnings.warn(warning, stacklevel=1)
    return rendered


def _prepare(options: CheckOptions, factory: RenderFactory) -> None:
    global _worker
    checker = Checker(options)
    _worker = checker, factory(checker)


def _check(batch: list[_Part]) -> _Checked:
    checker, render = _worker
    rendered: list[Rendered] = []
    with warnings.catch_warnings(record=True) as issued:
        warnings.simplefilter("always", RuleloomWarning)
        for number, log, packed in batch:
            games = None if packed is None else map(_unpacked, packed)
            rendered += [(number, *render(source, report)) for source, report in judge_input(checker, log, games)]
    return rendered, [warning.message for warning in issued]


def _batches(checker: Checker, inputs: Sequence[Input], sizes: Sequence[int]) -> Iterator[list[_Part]]:
    batch: list[_Part] = []
    filled = 0
    for number, (log, size) in enumerate(zip(inputs, sizes, strict=True), 1):
        parts: Iterable[tuple[list[_Packed] | None, int]] = [(None, size)]
        if isinstance(log, Source) and size > 2 * _BATCH:
            parts = _cut(checker.games_in(log), min(max(size // 100, _BATCH), 8 * _BATCH))
            log = Source(log.name, log.path)  # do not send the file's bytes with every part
        for games, weight in parts:
            batch.append((number, log, games))
            filled += weight
            if filled >= _BATCH:
                yield batch
                batch, filled = [], 0
    yield batch


def _cut(games: Iterable[Record | Report], part_size: int) -> Iterator[tuple[list[_Packed], int]]:
    part: list[_Packed] = []
    weight = 0
    for game in games:
        part.append(_packed(game))
        if isinstance(game, Record):
            weight += len(game.transcript) + _LINE_SIZE * len(game.typed)
        if weight >= part_size:
            yield part, weight
            part, weight = [], 0
    yield part, weight


def _packed(game: Record | Report) -> _Packed:
    """Marshal a record for a worker. Pickling is several times slower: a quarter of the time to judge a game."""
    if not isinstance(game, Record):
        return game
    header, tags = game.header, game.tags
    try:
        return marshal.dumps(
            (_plain_values(game), [*header], [*map(tuple, header.values())], [*tags], [*map(tuple, tags.values())])
        )
    except ValueError:  # its problems hold Messages, which only pickle can send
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
