"""Where cells lie on the page. Neighbours are 100 units apart."""

from math import cos, radians, sin, sqrt
from typing import NamedTuple

from ruleloom.drawing.svg import Point, polyline
from ruleloom.runtime.board import DIRECTIONS

PITCH = 100.0


def towards(start: Point, degrees: float, distance: float) -> Point:
    """Degrees run clockwise from north."""
    return start[0] + distance * sin(radians(degrees)), start[1] - distance * cos(radians(degrees))


class Grid(NamedTuple):
    shape: str

    def centre(self, column: int, row: int) -> Point:
        if self.shape == "square":
            return column * PITCH, row * PITCH
        return column * PITCH * sqrt(3) / 2, (row + (0 if column % 2 else 0.5)) * PITCH

    def corners(self, centre: Point) -> list[Point]:
        if self.shape == "square":
            return [towards(centre, 45 + 90 * corner, PITCH / sqrt(2)) for corner in range(4)]
        return [towards(centre, 30 + 60 * corner, PITCH / sqrt(3)) for corner in range(6)]

    def outline(self, centre: Point) -> str:
        return polyline(self.corners(centre)) + "Z"

    @property
    def directions(self) -> int:
        return len(DIRECTIONS[self.shape])

    def degrees(self, direction: int) -> float:
        return direction % self.directions * 360 / self.directions

    def step(self, centre: Point, direction: int) -> Point:
        diagonal = self.shape == "square" and direction % 2
        return towards(centre, self.degrees(direction), PITCH * sqrt(2) if diagonal else PITCH)
