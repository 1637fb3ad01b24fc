"""Laying a board from tiles.

The board is saved cell by cell, like any other. A note in its sheet remembers the tiles, so that they can be moved.
"""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ruleloom import limits
from ruleloom.box_editor.boards import Place, add_board, painted, place_of, stored_board
from ruleloom.box_editor.storage import opened, save
from ruleloom.box_editor.tile_shape import Spot
from ruleloom.box_editor.tiles import FORMAT, TileSet, require_format
from ruleloom.errors import RuleloomError
from ruleloom.game.boxes.reader import survey_box
from ruleloom.game.boxes.sheets import SheetFile
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.runtime.board import cell_name
from ruleloom.strings import fold

_NOTE = re.compile(r"# *tiles, format ([^:]*):(.*)")


class LaidTile(NamedTuple):
    face: str
    at: Spot
    turn: int  # clockwise, by one side of a cell at a time


def lay_board(game: Game, path: Path | str, board: str, layout: Iterable[str]) -> None:
    """Lay a board from tiles, each written as its face, the cell of its middle and its turns: `3B D4 2`.

    The board is then moved as far north-west as it goes. It replaces any board of this name.
    """
    with opened(game, path) as sheets:
        tiles = TileSet(game, sheets)
        laid = [_parsed(tiles, text) for text in layout]
        if fold(board) not in map(fold, sheets.boards):
            _laid_out(tiles, laid)  # so that a refused layout adds no board
            add_board(game, path, board)
        lay_tiles(game, path, board, laid)


def lay_tiles(game: Game, path: Path | str, board: str, layout: Sequence[LaidTile]) -> None:
    with opened(game, path) as sheets:
        tiles, stored = TileSet(game, sheets), stored_board(game, sheets, board)
        places, cells = _laid_out(tiles, layout)
        before = survey_box(game, Path(path), sheets).box.boards.get(stored.sheet.name)
        changes = painted(stored, {**dict.fromkeys(before.cells if before else (), ""), **cells})
        last = max(line for line, _ in [*changes, *stored.sheet.rows])
        line, column = note[:2] if (note := _note_of(stored)) else (last + 1, 1)
        written = (f"{tile.face} {cell_name(*places[tile.at])} {tile.turn % tiles.shape.turns}" for tile in layout)
        save(game, stored, {**changes, (line, column): f"# tiles, format {FORMAT}: {' / '.join(written)}"})


def layout_of(tiles: TileSet, stored: SheetFile) -> list[LaidTile]:
    """The tiles that a board was last laid from, but for any that the box has not entered."""
    note = _note_of(stored)
    layout = [_parsed(tiles, text) for text in note[2].split("/") if text.strip()] if note else []
    return [tile for tile in layout if tile.face in tiles.entered]


def cells_of(tiles: TileSet, layout: Sequence[LaidTile]) -> dict[str, str]:
    return {cell_name(*place): kind for place, kind in _laid_out(tiles, layout)[1].items()}


def _note_of(stored: SheetFile) -> tuple[int, int, str] | None:
    """The note's line, column and tiles."""
    for line, cells in stored.sheet.rows:
        for column, cell in enumerate(cells, 1):
            if note := _NOTE.fullmatch(fold(cell)):
                require_format(note[1], stored.file, line)
                return line, column, note[2]
    return None


def _parsed(tiles: TileSet, text: str) -> LaidTile:
    parts = re.fullmatch(r"(\S+) (\S+)(?: (-?[0-9]{1,2}))?", fold(text))
    if not parts:
        raise RuleloomError(Message("boxes.bad-tile", text=text))
    return LaidTile(tiles.face_named(parts[1]), tiles.shape.spot(*place_of(parts[2])), int(parts[3] or 0))


def _laid_out(tiles: TileSet, layout: Sequence[LaidTile]) -> tuple[dict[Spot, Place], dict[Place, str]]:
    """The place of each covered spot, and the kind of cell at each place."""
    covered: dict[Spot, tuple[str, str]] = {}  # the face, and the kind
    used: set[str] = set()
    for tile in layout:
        face = tiles.face_named(tile.face)
        if face not in tiles.entered:
            raise RuleloomError(Message("boxes.face-unfinished", face=face))
        if (number := face.rstrip("AB")) in used:
            raise RuleloomError(Message("boxes.tile-twice", tile=number))
        used.add(number)
        for spot, kind in zip(tiles.shape.covered(tile.at, tile.turn), tiles.entered[face], strict=True):
            if spot in covered:
                raise RuleloomError(Message("boxes.overlap", face=face, other=covered[spot][0]))
            covered[spot] = face, kind
    places = dict(zip(covered, tiles.shape.places(list(covered)), strict=True))
    if any(max(place) > limits.BOARD_SIDE for place in places.values()):
        raise RuleloomError(Message("boxes.too-wide", limit=limits.BOARD_SIDE))
    return places, {places[spot]: kind for spot, (_, kind) in covered.items()}
