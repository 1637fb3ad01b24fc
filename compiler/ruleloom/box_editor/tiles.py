"""The tiles from which boards are laid. Only laying reads them, so a change to a tile never changes a verdict."""

import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from ruleloom.box_editor.csv_patch import Changes
from ruleloom.box_editor.storage import add_sheet, opened, save
from ruleloom.box_editor.tile_shape import TileShape
from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.game.boxes.cells import CellReader, is_empty, worded
from ruleloom.game.boxes.sheets import TILE_FACES, Sheets, is_note
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.strings import fold

FORMAT = 1  # of the sheet of tiles, and of the note in which a board remembers how it was laid


def has_tiles(game: Game) -> bool:
    board = game.rules["board"]
    return bool(board and board["tiling"])


def require_format(written: str, file: str, line: int | None) -> None:
    if not re.fullmatch(rf"{FORMAT}([.,]0+)?", fold(written)):
        raise RuleloomError(Message("boxes.tile-format", found=written or "?", known=FORMAT), file, line)


class TileSet:
    """A box's tiles. A *face* is one side of one, named such as 3B, and has a kind or None for each of its cells."""

    def __init__(self, game: Game, sheets: Sheets) -> None:
        board = game.rules["board"]
        if not (board and board["tiling"] and board["ground"]):
            raise RuleloomError(Message("boxes.no-tiles"))
        self._game, self._ground, self._reader = game, board["ground"], CellReader(game)
        self.tiling = board["tiling"]
        self.shape = TileShape(board["shape"], self.tiling["cells"])
        sides = ("A", "B") if self.tiling["sides"] == 2 else ("",)
        names = (f"{tile}{side}" for tile in range(1, self.tiling["tiles"] + 1) for side in sides)
        self.faces: dict[str, dict[str, str | None]] = {name: dict.fromkeys(self.shape.names) for name in names}
        self.errors: list[RuleloomError] = []
        self.stored = sheets.tables.get(TILE_FACES)
        self.lines: dict[str, int] = {}  # by face
        self.columns: dict[str, int] = {}  # by heading, from 1; empty unless the sheet can be read
        try:
            if self.stored:
                self._read(self.stored.file, [row for row in self.stored.sheet.rows if not is_note(row[1])])
        except RuleloomError as error:
            self.errors.append(error)

    @cached_property
    def entered(self) -> dict[str, list[str]]:
        """The faces that have all their cells, with each cell's kind."""
        kinds = {face: list(filter(None, cells.values())) for face, cells in self.faces.items()}
        return {face: cells for face, cells in kinds.items() if len(cells) == len(self.shape.spots)}

    def face_named(self, written: str) -> str:
        name = re.sub(r"\s|[.,]0+$", "", fold(written)).upper()
        if name not in self.faces:
            names = list(self.faces)
            raise RuleloomError(Message("boxes.no-face", face=written, first=names[0], last=names[-1]))
        return name

    def kind_for(self, cell: str, written: str | None) -> str | None:
        if cell not in self.shape.names:
            raise RuleloomError(Message("boxes.no-tile-cell", cell=cell, cells=self.shape.names))
        if written is None or is_empty(written):
            return None
        kind = self._reader.member(self._ground, written)
        if kind in self.tiling["middle"] and cell != self.shape.middle:
            name = worded(self._game.settings(), Message(f"{self._ground}.{kind}"))
            raise RuleloomError(Message("boxes.only-middle", kind=name))
        return kind

    def _read(self, file: str, rows: list[tuple[int, list[str]]]) -> None:
        words = {line: [word for cell in cells for word in fold(cell).split()] for line, cells in rows}
        stated = next((line for line in words if words[line][:1] == ["format"]), None)
        require_format("".join(words[stated][1:2]) if stated else "", file, stated)
        wanted = ["TILE", *self.shape.names]
        folded = {line: [fold(cell).upper() for cell in cells] for line, cells in rows}
        start = next((line for line in folded if all(folded[line].count(name) == 1 for name in wanted)), None)
        if start is None:
            raise RuleloomError(Message("boxes.tile-headings", columns=["tile", *self.shape.names]), file)
        self.columns = {name: folded[start].index(name) + 1 for name in wanted}
        for line, cells in rows:
            if line > start and line != stated and folded[line] != folded[start]:
                self._read_face(file, line, {name: "".join(cells[at - 1 : at]) for name, at in self.columns.items()})

    def _read_face(self, file: str, line: int, row: dict[str, str]) -> None:
        try:
            face = self.face_named(row.pop("TILE"))
            if self.lines.setdefault(face, line) != line:
                raise RuleloomError(Message("box.row-twice", row=face, first=self.lines[face]))
        except RuleloomError as error:
            self.errors.append(RuleloomError(error.message, file, line))
            return
        for cell, text in row.items():
            try:
                self.faces[face][cell] = self.kind_for(cell, text)
            except RuleloomError as error:
                self.errors.append(RuleloomError(Message("box.board-cell", cell=cell, cause=error.message), file, line))


def paint_tiles(game: Game, path: Path | str, faces: Mapping[str, Mapping[str, str | None]]) -> None:
    """Set cells by face and cell, all or none, as in `{"3B": {"B2": "gate"}}`. None clears a cell."""
    with opened(game, path) as sheets:
        tiles = TileSet(game, sheets)
        kinds = {
            (tiles.face_named(face), cell.upper()): tiles.kind_for(cell.upper(), kind)
            for face, cells in faces.items()
            for cell, kind in cells.items()
        }
        if tiles.stored is None:
            rows = [[face, *(kinds.get((face, cell)) for cell in tiles.shape.names)] for face in tiles.faces]
            add_sheet(path, f"{TILE_FACES}.csv", TILE_FACES, [["format", FORMAT], ["tile", *tiles.shape.names], *rows])
            return
        if not tiles.columns:
            raise ManyErrors(tiles.errors)
        changes: Changes = {}
        for (face, cell), kind in kinds.items():
            if face not in tiles.lines:
                tiles.lines[face] = max([tiles.stored.sheet.rows[-1][0], *tiles.lines.values()]) + 1
                changes[tiles.lines[face], tiles.columns["TILE"]] = face
            changes[tiles.lines[face], tiles.columns[cell]] = kind or ""
        save(game, tiles.stored, changes)
