"""What a page needs to draw a board that is painted, a set of tiles, or a board that is laid from them."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ruleloom import limits
from ruleloom.box_editor.column_help import Choice
from ruleloom.box_editor.forms import BoardForm
from ruleloom.box_editor.tile_shape import TileShape
from ruleloom.drawing import Icons, load_theme
from ruleloom.drawing.grid import Grid
from ruleloom.drawing.svg import Bounds
from ruleloom.game.game import Game
from ruleloom.runtime.board import cell_name


class Palette(NamedTuple):
    kinds: Sequence[Choice]
    outline: str  # of one cell, as an SVG path
    colours: Mapping[str, str]  # by kind of cell
    signs: dict[str, str]  # each kind's icon, as SVG


class Canvas(NamedTuple):
    side: int  # in cells
    centres: dict[str, tuple[float, float]]  # by cell name

    @property
    def bounds(self) -> Bounds:
        return self.around(self.centres)

    def around(self, cells: Collection[str]) -> Bounds:
        return Bounds.around([self.centres[cell] for cell in cells or self.centres], 62)


def palette_of(game: Game, shape: str, kinds: Sequence[Choice]) -> Palette:
    theme = load_theme(game)
    icons = Icons(game, theme)
    signs = {kind.id: icons.placed(kind.id, (0, 0), 58) for kind in kinds if icons.has(kind.id)}
    return Palette(kinds, Grid(shape).outline((0, 0)), theme.cells, signs)


def board_canvas(board: BoardForm, side: int) -> Canvas:
    """Lay out a grid of `side` by `side` cells, enlarged if need be to leave a free row and column."""
    painted = max((max(ord(name[0]) - ord("A") + 1, int(name[1:])) for name in board.cells), default=0)
    side = min(max(side, painted + 1), limits.BOARD_SIDE)
    numbers = range(1, side + 1)
    return _canvas(board.shape, side, [(column, row) for row in numbers for column in numbers])


def tile_canvas(shape: TileShape) -> Canvas:
    places = shape.places(shape.spots)
    return _canvas("hex" if shape.hexes else "square", max(places)[0], places)


def _canvas(shape: str, side: int, places: Sequence[tuple[int, int]]) -> Canvas:
    centres = {cell_name(*place): Grid(shape).centre(*place) for place in places}
    return Canvas(side, centres)
