"""Where the lines and labels of a score chart go. The template draws them."""

from collections.abc import Sequence
from itertools import count
from math import ceil
from typing import NamedTuple

from ruleloom.drawing import Seat
from ruleloom.drawing.colours import WHITE, contrast

_WIDTH, _HEIGHT = 480, 250
_LEFT, _RIGHT, _TOP, _BOTTOM = 38, 420, 12, 222
_LABEL_HEIGHT = 15
_DASHES = ("", "7 3", "2 3", "10 3 2 3")  # for grey print, and for those who cannot tell the colours apart


class Line(NamedTuple):
    seat: Seat
    path: str
    dashes: str
    pale: bool  # so it needs an outline to show on white
    last: int  # the final score
    label_y: float


class Chart:
    width, height, left, right, top, bottom = _WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM

    def __init__(self, scores: Sequence[Sequence[int]], seats: Sequence[Seat]) -> None:
        self._steps = max(len(scores) - 1, 1)
        low, high = min(0, *map(min, scores)), max(1, *map(max, scores))
        unit = _round_unit(high - low)
        self._low, self._high = low // unit * unit, ceil(high / unit) * unit
        self.levels = [(level, self.y(level)) for level in range(self._low, self._high + 1, unit)]
        self.marks = [(step, self.x(step)) for step in range(0, self._steps + 1, _round_unit(self._steps))]
        labels = _spread([self.y(points) for points in scores[-1]])
        self.lines = [
            Line(
                seat,
                self._path([row[at] for row in scores]),
                _DASHES[at % len(_DASHES)],
                contrast(seat.colour, WHITE) < 1.5,
                scores[-1][at],
                labels[at],
            )
            for at, seat in enumerate(seats)
        ]

    def x(self, step: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * step / self._steps, 1)

    def y(self, points: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (points - self._low) / (self._high - self._low), 1)

    def _path(self, series: Sequence[int]) -> str:
        changes = [step for step in range(1, len(series)) if series[step] != series[step - 1]]
        moves = "".join(f"H{self.x(step - 1):g}L{self.x(step):g} {self.y(series[step]):g}" for step in changes)
        return f"M{_LEFT} {self.y(series[0]):g}{moves}H{_RIGHT}"


def _round_unit(span: int) -> int:
    """The smallest of 1, 2, 5, 10, 20... that covers `span` in six steps."""
    return next(unit for power in count() for base in (1, 2, 5) if (unit := base * int(10**power)) * 6 >= span)


def _spread(wanted: Sequence[float]) -> list[float]:
    """Move labels apart until none overlap: push them down from the top, then back up from the bottom."""
    placed = list(wanted)
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    floor = float(_TOP)
    for at in order:
        placed[at] = max(placed[at], floor)
        floor = placed[at] + _LABEL_HEIGHT
    ceiling = float(_BOTTOM)
    for at in reversed(order):
        placed[at] = round(min(placed[at], ceiling), 1)
        ceiling = placed[at] - _LABEL_HEIGHT
    return placed
