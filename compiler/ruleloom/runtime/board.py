"""Hex and square boards. Cells are numbered row by row, and directions clockwise from north."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache

from ruleloom.runtime.values import as_set, members

DIRECTIONS = {"hex": ("N", "NE", "SE", "S", "SW", "NW"), "square": ("N", "NE", "E", "SE", "S", "SW", "W", "NW")}
_SQUARE = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
# Hexes are flat-topped, and columns B, D, F... sit half a hex lower.
_HEX_HIGH = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 0), (-1, -1))
_HEX_LOW = ((0, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0))
_REMEMBERED = 1024

Line = tuple[int, int]  # a set of cells, and the cell beyond them


def cell_name(column: int, row: int) -> str:
    return f"{chr(ord('A') + column - 1)}{row}"


class _Axis(dict[int, tuple[Line, ...]]):
    """Two opposite rays from a cell, with their lines for each way that the rays have been found filled."""

    def __init__(self, rays: Sequence[Sequence[int]]) -> None:
        self.rays = [ray for ray in rays if len(ray) > 1]
        self.mask = as_set(cell for ray in self.rays for cell in ray)

    def __missing__(self, filled: int) -> tuple[Line, ...]:
        lines = []
        for ray in self.rays:
            run = 0
            for cell in ray:
                if not filled >> cell & 1:
                    if run:
                        lines.append((run, cell))
                    break
                run |= 1 << cell
        if len(self) >= _REMEMBERED:
            self.clear()
        found = self[filled] = tuple(lines)
        return found


class Board:
    def __init__(self, shape: str, places: Sequence[tuple[int, int]]) -> None:
        """`places` holds each cell's column and row, counted from 1."""
        self.shape = shape
        self.places = places
        self.names = [cell_name(*place) for place in places]
        self.cells = (1 << len(places)) - 1
        index = {place: cell for cell, place in enumerate(places)}
        self.neighbours = tuple(
            tuple(index.get((column + across, row + down)) for across, down in self._offsets(column))
            for column, row in places
        )
        self._distances = lru_cache(maxsize=_REMEMBERED)(self._spread)

    def _offsets(self, column: int) -> Sequence[tuple[int, int]]:
        if self.shape == "square":
            return _SQUARE
        return _HEX_HIGH if column % 2 else _HEX_LOW

    @cached_property
    def rays(self) -> tuple[tuple[tuple[int, ...], ...], ...]:
        directions = range(len(DIRECTIONS[self.shape]))
        return tuple(tuple(self._ray(cell, way) for way in directions) for cell in range(len(self.places)))

    def _ray(self, start: int, direction: int) -> tuple[int, ...]:
        found = []
        cell = self.neighbours[start][direction]
        while cell is not None:
            found.append(cell)
            cell = self.neighbours[cell][direction]
        return tuple(found)

    @cached_property
    def axes(self) -> tuple[tuple[object, ...], ...]:
        """For each cell, four masks, each followed by its axis. A hex has three, and one that is empty."""
        half = len(DIRECTIONS[self.shape]) // 2
        axes = [[_Axis(rays[way::half] if way < half else ()) for way in range(4)] for rays in self.rays]
        return tuple(tuple(part for axis in four for part in (axis.mask, axis)) for four in axes)

    def distance(self, start: int, goal: int, through: int) -> int | None:
        return self._distances(start, through).get(goal)

    def _spread(self, start: int, through: int) -> dict[int, int]:
        open_cells = set(members(through))
        found = {start: 0}
        queue = [start]
        for cell in queue:
            for beside in self.neighbours[cell]:
                if beside is not None and beside not in found:
                    found[beside] = found[cell] + 1
                    if beside in open_cells:
                        queue.append(beside)
        return found
