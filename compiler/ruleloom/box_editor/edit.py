"""Changing a box in place. Each call writes one file, whole or not at all."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ruleloom import limits
from ruleloom.box_editor.column_help import NAME
from ruleloom.box_editor.create import board_draft
from ruleloom.box_editor.csv_patch import Changes, patched_csv
from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.files import Source, csv_bytes, is_workbook, legacy_source, locked, rewrite_file, write_file
from ruleloom.game.boxes.cells import CellReader, is_empty, letters
from ruleloom.game.boxes.model import Value, WrongCell
from ruleloom.game.boxes.reader import row_number, survey_box
from ruleloom.game.boxes.sheets import TITLE_LENGTH, SheetFile, Sheets, board_heading, is_note, table_heading
from ruleloom.game.game import Game, choose
from ruleloom.i18n import language_tag
from ruleloom.i18n.message import Message
from ruleloom.model import ComponentTable
from ruleloom.resources import SPECS
from ruleloom.strings import fold, tidy


def is_bundled(path: Path | str) -> bool:
    return Path(path).resolve().is_relative_to(SPECS)


@contextmanager
def _opened(game: Game, path: Path | str) -> Iterator[Sheets]:
    if is_bundled(path):
        raise RuleloomError(Message("boxing.bundled"), str(path))
    with locked(path):
        sheets = Sheets(game, Path(path))
        survey_box(game, Path(path), sheets)  # refuses another game's box
        if sheets.errors:
            raise ManyErrors(sheets.errors)
        yield sheets


def _save(game: Game, stored: SheetFile, changes: Changes) -> None:
    if is_bundled(stored.path):
        raise RuleloomError(Message("boxing.bundled"), stored.file)
    source = legacy_source(stored.path, game.encoding)
    if is_workbook(source):
        from ruleloom.box_editor.xlsx_patch import patched_workbook

        data = patched_workbook(source, stored.title, changes)
    else:
        data = patched_csv(stored.sheet, changes)
    rewrite_file(source, data)


class _TableEdit:
    def __init__(self, game: Game, sheets: Sheets, sheet: str) -> None:
        tables: dict[str, ComponentTable] = {table["sheet"]: table for table in game.rules["tables"]}
        self.table = tables[choose(sheet, dict.fromkeys(tables, ()), Message("boxing.sheet"))]
        if fold(self.table["sheet"]) not in sheets.tables:
            raise RuleloomError(Message("box.no-sheet", sheet=sheet))
        self.stored = sheets.tables[fold(self.table["sheet"])]
        self.start, self.headings = table_heading(self.table, self.stored.sheet) or (1, [])
        self.rows = {line: cells for line, cells in self.stored.sheet.rows if line > self.start and not is_note(cells)}
        self.reader = CellReader(game)
        self.columns = {fold(column["name"]): column for column in self.table["columns"]}

    def require(self, line: int) -> None:
        if line not in self.rows:
            raise RuleloomError(Message("boxing.no-row", line=line), self.stored.file)

    def changes(self, line: int, cells: Mapping[str, object]) -> Changes:
        """Check the new cells of one row, and give those that differ. A column that the sheet lacks is added."""
        changes: Changes = {}
        errors: list[RuleloomError] = []
        row = dict(zip(self.headings, self.rows.get(line, ()), strict=False))
        for name, given in cells.items():
            text, heading = tidy("" if given is None else str(given)), self._heading(name)
            try:
                value = self._value(heading, text)
            except RuleloomError as error:
                message = Message("words.labelled", label=name, text=error.message)
                errors.append(WrongCell(message, self.stored.file, line, name))
                continue
            if heading not in self.headings:
                width = max([len(self.headings), *map(len, self.rows.values())])
                self.headings = [*self.headings, *[""] * (width - len(self.headings)), heading]
                changes[self.start, len(self.headings)] = name
            if tidy(row.get(heading, "")) != text:
                changes[line, self.headings.index(heading) + 1] = value
            row[heading] = text
        if errors:
            raise ManyErrors(errors)
        self._refuse_duplicate(line, row)
        return changes

    def _heading(self, name: str) -> str:
        if re.fullmatch(r"name\.[a-z]{2,3}([-_][a-z0-9]{2,8}){0,2}", fold(name)):
            tag = language_tag(name[len(NAME) :])
            same = (
                heading
                for heading in self.headings
                if heading.startswith(NAME) and language_tag(heading[len(NAME) :]) == tag
            )
            return next(same, fold(name))
        return choose(name, dict.fromkeys([*self.columns, *filter(None, self.headings)], ()), Message("boxing.column"))

    def _value(self, heading: str, text: str) -> int | str:
        if len(text) > limits.CELL_LENGTH or re.search("[\x00-\x1f\ud800-\udfff\ufffe\uffff\ufdd0]", text):
            raise RuleloomError(Message("boxing.bad-text", limit=limits.CELL_LENGTH))
        if text[:1] in ("#", "＃") and heading not in self.columns and self.headings[:1] == [heading]:
            raise RuleloomError(Message("box.id-marks", word=text))  # the row would become a note
        value = self.reader.read(self.columns[heading], text) if heading in self.columns else text
        return value if type(value) is int else text

    def _key(self, row: Mapping[str, str]) -> list[Value] | None:
        try:
            return [
                self.reader.read(column, tidy(row.get(name, "")))
                for name, column in self.columns.items()
                if column["key"]
            ]
        except RuleloomError:
            return None

    def _refuse_duplicate(self, line: int, row: Mapping[str, str]) -> None:
        """Refuse an edit that gives a row another's keys. A row that is a duplicate already may still be edited."""
        keys = {at: self._key(dict(zip(self.headings, cells, strict=False))) for at, cells in self.rows.items()}
        key = self._key(row)
        if not key or key == keys.get(line):
            return
        for other in keys:
            if keys[other] == key:
                message = Message("box.row-twice", row=" ".join(map(str, key)), first=other)
                raise RuleloomError(message, self.stored.file, line)


def set_cells(game: Game, path: Path | str, sheet: str, rows: Mapping[int, Mapping[str, object]]) -> None:
    """Set cells by line and heading, all or none. An empty text, or None, clears a cell."""
    with _opened(game, path) as sheets:
        edit = _TableEdit(game, sheets, sheet)
        changes: Changes = {}
        for line, cells in rows.items():
            edit.require(line)
            changes.update(edit.changes(line, cells))
            row = [*edit.rows[line], *[""] * len(edit.headings)]
            edit.rows[line] = [
                str(changes.get((line, at), text)) for at, text in enumerate(row[: len(edit.headings)], 1)
            ]
        if changes:
            _save(game, edit.stored, changes)


def set_cell(game: Game, path: Path | str, sheet: str, line: int, column: str, text: object) -> None:
    set_cells(game, path, sheet, {line: {column: text}})


def add_row(game: Game, path: Path | str, sheet: str, cells: Mapping[str, object]) -> int:
    """Add a row at the end, and give its line. `cells` must hold its keys."""
    with _opened(game, path) as sheets:
        edit = _TableEdit(game, sheets, sheet)
        if len(edit.rows) + len(edit.table["always"]) >= limits.BOX_ROWS:
            raise RuleloomError(Message("box.many-rows", limit=limits.BOX_ROWS), edit.stored.file)
        line = max([edit.start, *(line for line, _ in edit.stored.sheet.rows)]) + 1
        given = {fold(name) for name in cells}
        keys = {column["name"]: "" for name, column in edit.columns.items() if column["key"] and name not in given}
        _save(game, edit.stored, edit.changes(line, {**keys, **cells}))
        return line


def remove_row(game: Game, path: Path | str, sheet: str, line: int) -> None:
    """Empty a row. The rows below keep their lines, so a page that is still open cannot remove the wrong one."""
    with _opened(game, path) as sheets:
        edit = _TableEdit(game, sheets, sheet)
        edit.require(line)
        _save(game, edit.stored, {(line, at): "" for at, text in enumerate(edit.rows[line], 1) if text})


def paint(game: Game, path: Path | str, board: str, cell: str, kind: str | None) -> None:
    """Give a cell such as C4 a kind, or take it off the board with None."""
    with _opened(game, path) as sheets:
        shape = game.rules["board"]
        if not (shape and shape["ground"] and sheets.boards):
            raise RuleloomError(Message("setup.no-boards"), str(path))
        stored = sheets.boards[choose(board, dict.fromkeys(sheets.boards, ()), Message("setup.board"))]
        place = re.fullmatch("([a-z])([0-9]{1,2})", fold(cell))
        if not place or not 1 <= int(place[2]) <= limits.BOARD_SIDE:
            raise RuleloomError(Message("boxing.no-cell", cell=cell, last=f"Z{limits.BOARD_SIDE}"), stored.file)
        word = "" if kind is None or is_empty(kind) else CellReader(game).member(shape["ground"], kind)
        _save(game, stored, _painted(stored, place[1], int(place[2]), word))


def _painted(stored: SheetFile, letter: str, number: int, word: str) -> Changes:
    """The changes that paint one cell, with the rows and columns that the grid lacks to reach it."""
    if (heading := board_heading(stored.sheet)) is None:
        raise RuleloomError(Message("box.board-heading"), stored.file)
    start, side, headings = heading
    changes: Changes = {}
    for more in (letters(at).lower() for at in range(1, ord(letter) - ord("a") + 2)):
        if more not in headings[side + 1 :]:
            headings.append(more)
            changes[start, len(headings)] = more.upper()
    lines = {row_number(cells, side): line for line, cells in stored.sheet.rows if line > start}
    last = stored.sheet.rows[-1][0]
    highest = max(filter(None, lines), default=0)
    if number not in lines:
        for line, row in enumerate(range(min(highest + 1, number), number + 1), last + 1):
            lines[row] = line
            changes[line, side + 1] = row
    return {**changes, (lines[number], headings.index(letter, side + 1) + 1): word}


def add_board(game: Game, path: Path | str, name: str, language: str = "en") -> None:
    """Add a board with no cells."""
    with _opened(game, path) as sheets:
        shape, name = game.rules["board"], tidy(name)
        if not (shape and shape["folder"]):
            raise RuleloomError(Message("setup.no-boards"), str(path))
        prefix = shape["folder"].removesuffix("s") + " "
        longest = TITLE_LENGTH - len(prefix)
        if not re.fullmatch(r"[^\W_][\w -]*", name) or len(name) > longest:
            raise RuleloomError(Message("boxing.board-name", limit=longest), str(path))
        if fold(name) in map(fold, sheets.boards):
            raise RuleloomError(Message("boxing.board-taken", name=name), str(path))
        rows = board_draft(game, name, {}, game.voice(language)).rows
        if Path(path).is_dir():
            write_file(Path(path, shape["folder"], f"{name}.csv"), csv_bytes(rows))
            return
        from ruleloom.box_editor.xlsx_patch import patched_workbook

        cells = {(line, at): cell for line, row in enumerate(rows, 1) for at, cell in enumerate(row, 1) if cell}
        rewrite_file(Path(path), patched_workbook(Source(str(path)), prefix + name, cells, new=True))
