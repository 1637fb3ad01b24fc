"""Hex and square boards. Cells are numbered row by row, and directions clockwise from north."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from ruleloom.runtime.graph import Exit, Graph
from ruleloom.runtime.values import as_set

DIRECTIONS = {"hex": ("N", "NE", "SE", "S", "SW", "NW"), "square": ("N", "NE", "E", "SE", "S", "SW", "W", "NW")}
# The cells in a tile of each width: hexagons that are 1, 3, 5 or 7 across, and squares of 1 to 6.
TILE_SIZES = {"hex": (1, 7, 19, 37), "square": (1, 4, 9, 16, 25, 36)}
_SQUARE = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
# Hexes are flat-topped, and columns B, D, F... sit half a hex lower.
_HEX_HIGH = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 0), (-1, -1))
_HEX_LOW = ((0, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0))

Line = tuple[int, int]  # a set of cells, and the cell beyond them
Ray = tuple[tuple[int, Line], ...]  # from its second cell on: the cell as a set, and the line that ends before it


def cell_name(column: int, row: int) -> str:
    return f"{chr(ord('A') + column - 1)}{row}"


class _RaysByStart(dict[int, tuple[Ray, ...]]):
    """Maps a set of one cell's neighbours to the rays that start at them. Each entry is made when first needed."""

    def __init__(self, rays: Sequence[Sequence[int]]) -> None:
        self.rays = {
            1 << ray[0]: tuple((1 << cell, (as_set(ray[:length]), cell)) for length, cell in enumerate(ray[1:], 1))
            for ray in rays
            if len(ray) > 1
        }

    def __missing__(self, filled: int) -> tuple[Ray, ...]:
        rays = self[filled] = tuple(ray for start, ray in self.rays.items() if start & filled)
        return rays


@lru_cache(maxsize=8)  # the recorder lays out the same board for every tap
def _lines(rays: tuple[tuple[tuple[int, ...], ...], ...]) -> tuple[tuple[int, _RaysByStart], ...]:
    return tuple((sum(starts.rays), starts) for starts in map(_RaysByStart, rays))


class Board(Graph):
    def __init__(self, shape: str, places: Sequence[tuple[int, int]]) -> None:
        """`places` holds each cell's column and row, counted from 1."""
        super().__init__()
        self.shape = shape
        self.places = places
        self.names = [cell_name(*place) for place in places]
        self.cells = (1 << len(places)) - 1
        self._index = index = {place: cell for cell, place in enumerate(places)}
        self.neighbours = tuple(
            tuple(index.get((column + across, row + down)) for across, down in self._offsets(column))
            for column, row in places
        )

    def cell_at(self, column: int, row: int) -> int | None:
        return self._index.get((column + 0, row + 0))  # as in any arithmetic, `none` is a fault

    @cached_property
    def exits(self) -> Sequence[Sequence[Exit]]:
        links: dict[frozenset[int], int] = {}
        return [
            [
                Exit(other, direction, links.setdefault(frozenset((cell, other)), len(links)))
                for direction, other in enumerate(around)
                if other is not None
            ]
            for cell, around in enumerate(self.neighbours)
        ]

    def _offsets(self, column: int) -> Sequence[tuple[int, int]]:
        if self.shape == "square":
            return _SQUARE
        return _HEX_HIGH if column % 2 else _HEX_LOW

    @cached_property
    def rays(self) -> tuple[tuple[tuple[int, ...], ...], ...]:
        directions = range(len(DIRECTIONS[self.shape]))
        return tuple(tuple(self._ray(cell, way) for way in directions) for cell in range(len(self.places)))

    def _ray(self, start: int, direction: int) -> tuple[int, ...]:
        cells = []
        cell = self.neighbours[start][direction]
        while cell is not None:
            cells.append(cell)
            cell = self.neighbours[cell][direction]
        return tuple(cells)

    @cached_property
    def lines(self) -> tuple[tuple[int, _RaysByStart], ...]:
        """For each cell, the neighbours at which a line can start, and its rays by which of those are filled."""
        return _lines(self.rays)

    def lines_through(self, cell: int, filled: int) -> tuple[Line, ...]:
        """In each direction, the unbroken run of filled cells beside `cell`, unless it runs off the board."""
        near, starts = self.lines[cell]
        ends = (next((line for bit, line in ray if not filled & bit), None) for ray in starts[filled & near])
        return tuple(filter(None, ends))
