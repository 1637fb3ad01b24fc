"""Where a tile's cells lie, and how they move when it is turned.

A *spot* is a pair of steps from the origin: to the east and to the south on squares, and to the south-east and to the
south on hexes. Unlike a column and a row, a spot can be added to another, so a tile has one shape wherever it lies.
The hex north-east of the origin is (1, -1).
"""

from collections.abc import Sequence
from math import isqrt

from ruleloom.runtime.board import TILE_SIZES, cell_name

Spot = tuple[int, int]


class TileShape:
    """`spots` are a tile's cells in reading order. Its middle, or the cell just north-west of that, is (0, 0)."""

    def __init__(self, shape: str, cells: int) -> None:
        self.hexes = shape == "hex"
        self.turns = 6 if self.hexes else 4
        if self.hexes:
            reach = TILE_SIZES["hex"].index(cells)
            span = range(-reach, reach + 1)
            spots = [(east, south) for east in span for south in span if abs(east + south) <= reach]
            turned = {(east, south): (-south, east + south) for east, south in spots}
        else:
            side = isqrt(cells)
            span = range(-((side - 1) // 2), side // 2 + 1)
            spots = [(east, south) for east in span for south in span]
            turned = {(east, south): (span[0] + span[-1] - south, east) for east, south in spots}
        places = dict(zip(spots, self.places(spots), strict=True))
        self.spots = sorted(spots, key=lambda spot: places[spot][::-1])
        self.names = [cell_name(*places[spot]) for spot in self.spots]  # as on a board of this one tile
        self.middle = self.names[self.spots.index((0, 0))]
        self.next_cell = [self.spots.index(turned[spot]) for spot in self.spots]  # after one turn clockwise

    def covered(self, at: Spot, turn: int) -> list[Spot]:
        """Where each cell lies when the tile is at `at`, turned clockwise `turn` times."""
        cells = list(range(len(self.spots)))
        for _ in range(turn % self.turns):
            cells = [self.next_cell[cell] for cell in cells]
        return [(at[0] + self.spots[cell][0], at[1] + self.spots[cell][1]) for cell in cells]

    def places(self, spots: Sequence[Spot]) -> list[tuple[int, int]]:
        """The spots' columns and rows, counted so that the westmost is in column A and the northmost in row 1."""
        west = min((east for east, _ in spots), default=0)
        rows = [south + ((east - west) // 2 if self.hexes else 0) for east, south in spots]
        north = min(rows, default=0)
        return [(east - west + 1, row - north + 1) for (east, _), row in zip(spots, rows, strict=True)]

    def spot(self, column: int, row: int) -> Spot:
        return column - 1, row - 1 - ((column - 1) // 2 if self.hexes else 0)
