"""Changing the tables of a box. Each call writes one file, whole or not at all."""

import re
from collections.abc import Mapping
from pathlib import Path

from ruleloom import limits
from ruleloom.box_editor.column_help import NAME
from ruleloom.box_editor.csv_patch import Changes
from ruleloom.box_editor.storage import opened, save
from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.game.boxes.cells import CellReader
from ruleloom.game.boxes.components import counting_key
from ruleloom.game.boxes.model import Value, WrongCell
from ruleloom.game.boxes.sheets import Sheets, is_note, table_heading
from ruleloom.game.game import Game, choose
from ruleloom.i18n import language_tag
from ruleloom.i18n.message import Message
from ruleloom.model import ComponentTable
from ruleloom.strings import fold, tidy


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

    def cleared(self, line: int) -> Changes:
        return {(line, at): "" for at, text in enumerate(self.rows[line], 1) if text}

    def component(self, line: int) -> dict[int, int]:
        """The rows that make one component with this one, such as the routes of a card: by line, their numbers."""
        self.require(line)
        keys = {at: self._key(dict(zip(self.headings, cells, strict=False))) for at, cells in self.rows.items()}
        own, counter = keys[line], counting_key(self.table)
        if not (own and counter):
            return {line: 0}
        at = [column for column in self.table["columns"] if column["key"]].index(counter)
        return {
            other: int(str(key[at]))
            for other, key in keys.items()
            if key and key[:at] + key[at + 1 :] == own[:at] + own[at + 1 :]
        }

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
    with opened(game, path) as sheets:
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
            save(game, edit.stored, changes)


def set_cell(game: Game, path: Path | str, sheet: str, line: int, column: str, text: object) -> None:
    set_cells(game, path, sheet, {line: {column: text}})


def add_row(game: Game, path: Path | str, sheet: str, cells: Mapping[str, object]) -> int:
    """Add a row at the end, and give its line. `cells` must hold its keys."""
    with opened(game, path) as sheets:
        edit = _TableEdit(game, sheets, sheet)
        if len(edit.rows) + len(edit.table["always"]) >= limits.BOX_ROWS:
            raise RuleloomError(Message("box.many-rows", limit=limits.BOX_ROWS), edit.stored.file)
        line = max([edit.start, *(line for line, _ in edit.stored.sheet.rows)]) + 1
        given = {fold(name) for name in cells}
        keys = {column["name"]: "" for name, column in edit.columns.items() if column["key"] and name not in given}
        save(game, edit.stored, edit.changes(line, {**keys, **cells}))
        return line


def remove_row(game: Game, path: Path | str, sheet: str, line: int) -> None:
    """Empty a row. The rows below keep their lines, so a page that is still open cannot remove the wrong one."""
    with opened(game, path) as sheets:
        edit = _TableEdit(game, sheets, sheet)
        edit.require(line)
        save(game, edit.stored, edit.cleared(line))


def remove_component(game: Game, path: Path | str, sheet: str, line: int) -> None:
    """Remove a row, and every other row of the same component."""
    with opened(game, path) as sheets:
        edit = _TableEdit(game, sheets, sheet)
        save(game, edit.stored, {cell: "" for row in edit.component(line) for cell in edit.cleared(row)})


def remove_part(game: Game, path: Path | str, sheet: str, line: int) -> None:
    """Remove one numbered row of a component, such as a card's route, and close the gap in the numbers.

    The component stays in the box: its only row loses just its values. A row that is not numbered is removed.
    """
    with opened(game, path) as sheets:
        edit = _TableEdit(game, sheets, sheet)
        numbers, counter = edit.component(line), counting_key(edit.table)
        changes = edit.cleared(line)
        if counter and len(numbers) == 1:
            values = [column["name"] for column in edit.table["columns"] if not column["key"]]
            changes = edit.changes(line, dict.fromkeys(values))
        elif counter and list(numbers.values()).count(numbers[line]) == 1:
            column = edit.headings.index(fold(counter["name"])) + 1
            changes |= {(row, column): number - 1 for row, number in numbers.items() if number > numbers[line]}
        save(game, edit.stored, changes)
