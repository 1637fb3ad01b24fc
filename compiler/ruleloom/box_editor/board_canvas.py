"""The grid on which a board is painted."""

from collections.abc import Mapping
from typing import NamedTuple

from ruleloom import limits
from ruleloom.box_editor.forms import BoardForm
from ruleloom.drawing import Icons, load_theme
from ruleloom.drawing.grid import Grid
from ruleloom.drawing.svg import Bounds
from ruleloom.game.game import Game
from ruleloom.runtime.board import cell_name


class Canvas(NamedTuple):
    side: int  # in cells
    centres: dict[str, tuple[float, float]]  # by cell name
    outline: str  # of one cell, as an SVG path
    bounds: Bounds
    colours: Mapping[str, str]  # by kind of cell
    signs: dict[str, str]  # each kind's icon, as SVG


def board_canvas(game: Game, board: BoardForm, side: int) -> Canvas:
    """Lay out a grid of `side` by `side` cells, enlarged if need be to leave a free row and column."""
    grid, theme = Grid(board.shape), load_theme(game)
    icons = Icons(game, theme)
    painted = max((max(ord(name[0]) - ord("A") + 1, int(name[1:])) for name in board.cells), default=0)
    side = min(max(side, painted + 1), limits.BOARD_SIDE)
    numbers = range(1, side + 1)
    centres = {cell_name(column, row): grid.centre(column, row) for row in numbers for column in numbers}
    signs = {kind.id: icons.placed(kind.id, (0, 10), 56) for kind in board.kinds if icons.has(kind.id)}
    return Canvas(side, centres, grid.outline((0, 0)), Bounds.around(centres.values(), 64), theme.cells, signs)
