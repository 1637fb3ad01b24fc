"""The limits on a game's entries, and their line numbers."""

from collections.abc import Callable, Iterator, Sequence
from typing import overload

from ruleloom import limits
from ruleloom.i18n.message import Message
from ruleloom.logs.model import Body, Event, ReadProblem

MAX_PROBLEMS = 500  # in one game: beyond this it is not a log of this game


class LazyLines(Sequence[int]):
    """The line number of each entry, worked out on first use: only a finding needs one."""

    __slots__ = ("_find", "_length", "_lines")

    def __init__(self, length: int, find: Callable[[], list[int]]) -> None:
        self._length = length
        self._find = find
        self._lines: list[int] | None = None

    def _all(self) -> list[int]:
        if self._lines is None:
            self._lines = self._find()
        return self._lines

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[int]:
        return iter(self._all())

    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> list[int]: ...
    def __getitem__(self, index: int | slice) -> int | list[int]:
        return self._all()[index]

    def __reduce__(self) -> tuple[type[list[int]], tuple[list[int]]]:
        return list, (self._all(),)


def within_limits(body: Body, misses: bool) -> Body:
    """The body, with a problem if it is over a limit. `misses` is False if it cannot hold a `?`."""
    if len(body.entries) > limits.EVENTS:
        message = Message("notation.many-events", limit=limits.EVENTS)
        return Body([], [], [*body.problems, ReadProblem(body.lines[limits.EVENTS], message)])
    if misses:
        count = 0
        for index, entry in enumerate(body.entries):
            if isinstance(entry, Event) and entry.missed:
                count += entry.count_missed()
                if count > limits.MISSED_DETAILS:
                    message = Message("notation.many-missed", limit=limits.MISSED_DETAILS)
                    body.problems.append(ReadProblem(body.lines[index], message))
                    body.problems.sort(key=lambda problem: problem.line)
                    break
    return body
