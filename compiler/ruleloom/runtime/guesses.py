"""Trying every value of what a late start leaves unknown."""

from collections.abc import Iterator, Sequence
from typing import Any

from ruleloom import limits
from ruleloom.i18n.message import Message
from ruleloom.runtime.state import SearchLimit, SpecFault


class Guesses:
    """Makes a routine's `guess` statements take each combination of values in turn, as an odometer does."""

    def __init__(self) -> None:
        self._picks: list[int] = []  # the index that each guess takes in this run
        self._sizes: list[int] = []  # how many values each guess of this run has had

    def runs(self) -> Iterator[None]:
        """Run the routine once for each item."""
        self._picks = []
        for _ in range(limits.POSITIONS):
            self._sizes = []
            yield
            while self._picks and self._picks[-1] + 1 == self._sizes[len(self._picks) - 1]:
                self._picks.pop()
            if not self._picks:
                return
            self._picks[-1] += 1
        raise SearchLimit

    def pick(self, values: Sequence[Any]) -> Any:
        if not values:
            raise SpecFault(Message("spec.no-item", number=1, length=0))
        if len(self._sizes) == len(self._picks):
            self._picks.append(0)
        self._sizes.append(len(values))
        return values[self._picks[len(self._sizes) - 1]]
