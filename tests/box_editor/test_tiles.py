import pytest

from ruleloom import box_editor
from ruleloom.box_editor.tile_shape import TileShape
from ruleloom.cli import main
from ruleloom.errors import RuleloomError
from ruleloom.game.boxes.reader import read_box
from ruleloom.loading import load_game
from ruleloom.runtime.board import TILE_SIZES, Board

WATER = dict.fromkeys(["B1", "A2", "B2", "C2", "A3", "B3", "C3"], "water")


@pytest.fixture(params=["club", "club.xlsx"])
def box(tmp_path, request):
    game = load_game("duck-duck-go")
    box_editor.new_box(game, path := tmp_path / request.param)
    box_editor.paint_tiles(game, path, {"1A": WATER | {"B2": "drain"}, "1B": WATER})
    box_editor.paint_tiles(game, path, {"2b": WATER | {"B1": "救生圈"}})
    return game, path


@pytest.mark.parametrize(("shape", "cells"), [(shape, cells) for shape in TILE_SIZES for cells in TILE_SIZES[shape]])
def test_a_turned_tile_keeps_its_neighbours_and_turns_them_clockwise(shape, cells):
    tile = TileShape(shape, cells)
    before, after = (Board(shape, tile.places(tile.covered((3, -5), turn))).neighbours for turn in (0, 1))
    ways = 1 if shape == "hex" else 2
    assert [(*near[-ways:], *near[:-ways]) for near in before] == list(after)


def test_a_board_is_laid_and_laid_again(box):
    game, path = box
    assert main(["box", "lay", str(path), "final", "1A B2", "2B E3 3"]) == 0
    cells = read_box(game, path).boards["final"].cells
    assert {place: kind for place, kind in cells.items() if kind != "water"} == {(2, 2): "drain", (5, 4): "ring"}
    box_editor.lay_board(game, path, "final", ["2B M9"])
    assert read_box(game, path).boards["final"].cells == {
        **dict.fromkeys([(1, 2), (2, 2), (3, 2), (1, 3), (2, 3), (3, 3)], "water"),
        (2, 1): "ring",
    }


def test_what_cannot_lie_on_a_table_is_refused(box):
    game, path = box
    refusals = {"1B H8": "laid twice", "2B C3": "would cover", "3A H8": "empty cells", "11A H8": "1A to 10B"}
    for tile, cause in refusals.items():
        with pytest.raises(RuleloomError, match=cause):
            box_editor.lay_board(game, path, "final", ["1A B2", tile])
    with pytest.raises(RuleloomError, match="only in the middle of a tile: blue buoy"):
        box_editor.paint_tiles(game, path, {"3A": {"B1": "blue"}})
    assert list(read_box(game, path).boards) == ["my-board"]


def test_a_later_format_of_tiles_is_refused_and_games_are_still_judged(tmp_path):
    game = load_game("duck-duck-go")
    box_editor.copy_box(game, game.folder / "boxes/practice", path := tmp_path / "club")
    (path / "tile-faces.csv").write_text(later := "format,2\nanything\n")
    with pytest.raises(RuleloomError, match="format is “2”"):
        box_editor.paint_tiles(game, path, {"1A": WATER})
    assert (path / "tile-faces.csv").read_text() == later
    assert not box_editor.audit_box(game, path, 2).sound
    assert list(read_box(game, path).boards) == ["pond", "tub"]
