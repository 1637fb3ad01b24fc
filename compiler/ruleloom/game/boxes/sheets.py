"""Finding a box's sheets, in a folder or a workbook, and the headings in each."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ruleloom.errors import RuleloomError
from ruleloom.files import Sheet, Source, is_workbook, legacy_source, read_sheets
from ruleloom.game.boxes.cells import engine_words
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.model import ComponentTable
from ruleloom.strings import fold, tidy

ABOUT = "box"
TILE_FACES = "tile-faces"
TITLE_LENGTH = 31  # of a workbook's sheet
WORKBOOKS = (".xlsx", ".xlsm")
_SUFFIXES = (".csv", ".tsv", *WORKBOOKS)
_TITLE_ROWS = 20


class SheetFile(NamedTuple):
    """A sheet, and where it is stored."""

    file: str  # as messages name it
    sheet: Sheet
    path: Path
    title: str  # in its workbook


class Sheets:
    """The sheets of a box. With no game, only the `box` sheet is read, which says what game the box is for."""

    def __init__(self, game: Game | None, path: Path, encoding: str | None = None) -> None:
        self.game = game
        self.encoding = game.encoding if game else encoding
        self.tables: dict[str, SheetFile] = {}  # by folded name
        self.boards: dict[str, SheetFile] = {}
        self.errors: list[RuleloomError] = []
        self.unread: set[str] = set()  # tables that are there, but could not be read
        board = game.rules["board"] if game else None
        self._folder = board["folder"] if board else None
        names = [ABOUT, *(fold(table["sheet"]) for table in (game.rules["tables"] if game else ()))]
        optional = [TILE_FACES] if board and board["tiling"] else []
        self._wanted = {written: name for name in names + optional for written in (name[:TITLE_LENGTH], name)}
        if path.is_dir():
            self._read_folder(path)
        elif path.suffix.lower() in (*WORKBOOKS, ".xls", ".ods"):
            self._read_workbook(path)
        if game and not (self.tables or self.boards or self.errors):
            raise RuleloomError(Message("box.not-a-box", game=game.id, sheets=sorted(names)), str(path))

    def _read_folder(self, path: Path) -> None:
        for entry in _entries(path):
            if self._folder and fold(entry.name) == fold(self._folder) and entry.is_dir():
                for file in _entries(entry):
                    self._read_file(file, self.boards, tidy(file.stem))
            elif fold(entry.stem) in self._wanted:
                self._read_file(entry, self.tables, self._wanted[fold(entry.stem)])

    def _read_file(self, file: Path, into: dict[str, SheetFile], name: str) -> None:
        if file.suffix.lower() not in _SUFFIXES:
            return
        try:
            sheets = read_sheets(legacy_source(file, self.encoding))
        except RuleloomError as error:
            self._give_up(error, name)
            return
        filled = [sheet for sheet in sheets if sheet.rows]
        sheet = next(
            (sheet for sheet in filled if fold(sheet.name) == fold(name)), filled[0] if filled else Sheet(name, [])
        )
        self._keep(into, name, SheetFile(str(file), sheet._replace(name=name), file, sheet.name))

    def _read_workbook(self, path: Path) -> None:
        from ruleloom.files.xlsx_reader import read_workbook

        for sheet, fault in (
            read_workbook(Source(str(path)), merged_across=True) if is_workbook(Source(str(path))) else ()
        ):
            table = self._wanted.get(fold(sheet.name))
            name = table or self._board_name(sheet)
            if name and fault:
                self._give_up(fault, name)
            elif name:
                stored = SheetFile(f"{path}[{sheet.name}]", sheet._replace(name=name), path, sheet.name)
                self._keep(self.tables if table else self.boards, name, stored)

    def _board_name(self, sheet: Sheet) -> str | None:
        """A board's sheet is named after the folder that it would be in, or else known by its headings."""
        if not self._folder:
            return None
        name, named = re.subn(rf"(?i)^{re.escape(self._folder.removesuffix('s'))}s?[\W_]+(?=.)", "", tidy(sheet.name))
        return name if (named and sheet.rows) or board_heading(sheet) else None

    def _give_up(self, error: RuleloomError, name: str) -> None:
        self.errors.append(error)
        self.unread.add(name)

    def _keep(self, into: dict[str, SheetFile], name: str, stored: SheetFile) -> None:
        if twin := next((stored_before for other, stored_before in into.items() if fold(other) == fold(name)), None):
            self.errors.append(RuleloomError(Message("box.sheet-twice", sheet=name, other=twin.file), stored.file))
        else:
            into[name] = stored


def _entries(folder: Path) -> list[Path]:
    """A folder's entries, without the hidden and lock files that editors leave."""
    try:
        return sorted(entry for entry in folder.iterdir() if entry.name[0] not in ".~")
    except OSError as error:
        raise Source(str(folder)).unreadable(error) from None


def is_note(cells: Sequence[str]) -> bool:
    """Whether a row is a comment. `#12` and a spreadsheet's `#N/A` are not: skipping them would hide a mistake."""
    first = next((cell for cell in map(fold, cells) if cell), "#")
    return first.startswith(("#", "```")) and not re.fullmatch(r"#(?:\d+|n/a|[a-z/0]+[!?])", first)


def as_headings(table: ComponentTable, cells: Sequence[str]) -> list[str]:
    """Fold a row of headings, reading `Hit points` as `hit_points` and `Name (en)` as `name.en`."""
    columns = {re.sub("[ _-]", "", fold(column["name"])): fold(column["name"]) for column in table["columns"]}

    def heading(cell: str) -> str:
        name = re.fullmatch(r"name[ ._(-]+([a-z]{2,3}(?:[ _-][a-z]{4})?(?:[ _-][a-z]{2})?)\)?", cell)
        plain = "name." + name[1].replace(" ", "-") if name else cell
        return cell if cell in columns.values() else columns.get(re.sub("[ _-]", "", cell), plain)

    return [heading(fold(cell)) for cell in cells]


def table_heading(table: ComponentTable, sheet: Sheet) -> tuple[int, list[str]] | None:
    """The line that names the most columns, and its cells, folded. What stands above it is a title."""
    names = {fold(column["name"]) for column in table["columns"]}
    rows = [(line, as_headings(table, cells)) for line, cells in sheet.rows[:_TITLE_ROWS]]
    return max(rows, key=lambda row: len(names.intersection(row[1])), default=None)


def board_heading(sheet: Sheet) -> tuple[int, int, list[str]] | None:
    """The line of letters, the index of the column of row numbers, and the line's cells, folded."""
    for line, written in sheet.rows[:_TITLE_ROWS]:
        cells = [fold(cell) for cell in written]
        at = cells.index("a", 1) if "a" in cells[1:] else 0
        if at and cells[at : at + 2] in (["a"], ["a", "b"]) and not any(cells[: at - 1]):
            return line, at - 1, cells
    return None


def about(sheet: Sheet) -> dict[str, tuple[int, str]]:
    """The `box` sheet, as each key's line and value."""
    aliases = dict.fromkeys(engine_words("log.game"), "game")
    facts = {}
    backwards = any([fold(cell) for cell in cells if cell] == ["value", "key"] for _, cells in sheet.rows)
    for line, written in sheet.rows:
        cells = written[::-1] if backwards else written
        start = next((at for at, cell in enumerate(cells) if fold(cell)), 0)
        key, value, *_ = [*map(tidy, cells[start:]), ""]
        key = fold(key).rstrip(": ")
        if value:
            facts[aliases.get(key, key)] = (line, value)
    return facts
