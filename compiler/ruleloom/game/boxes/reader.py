"""Reading a box from a folder of sheets or a workbook. Every wrong cell is reported in one run."""

from __future__ import annotations

import os
import re
from collections.abc import Container, Mapping, Sequence
from pathlib import Path

from ruleloom import limits
from ruleloom.cache import digest
from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.files import Sheet
from ruleloom.game.boxes.cells import NOTHING, CellReader, is_empty, letters, members_of, names_rows
from ruleloom.game.boxes.model import Box, Layout, Row, Value, WrongCell
from ruleloom.game.boxes.sheets import ABOUT, Sheets, about, board_heading, is_note, table_heading
from ruleloom.game.game import Game
from ruleloom.i18n import language_tag
from ruleloom.i18n.message import Message
from ruleloom.model import ComponentTable
from ruleloom.strings import fold, tidy


def find_box(game: Game, written: str, beside: Path = Path()) -> Path:
    """Find a box by its path from `beside`, or by the name of one of the game's own boxes."""
    own = game.folder / "boxes"
    if fold(written) in map(fold, game.keywords["practice"]):
        paths = [own / "practice", beside / written]
    else:
        paths = [beside / written, beside / written.replace("\\", "/")]
        if Path(written).name == written != "..":
            paths.append(own / written)
    for path in paths:
        if os.path.exists(path):
            return path
    raise RuleloomError(Message("box.missing", path=written))


def read_box(game: Game, path: Path) -> Box:
    return survey_box(game, path, Sheets(game, path)).sound_box()


def survey_box(game: Game, path: Path, sheets: Sheets) -> BoxReader:
    """As much of the box as can be read, with its errors."""
    reader = BoxReader(game, str(path), whole=True)
    reader.errors += sheets.errors
    reader.intact = not sheets.errors
    tables = {name: (stored.file, stored.sheet) for name, stored in sheets.tables.items()}
    reader.read(tables, [(stored.file, stored.sheet) for stored in sheets.boards.values()], sheets.unread)
    return reader


def box_from_sheets(
    game: Game,
    path: str,
    sheets: Mapping[str, tuple[str, Sheet]],
    boards: Sequence[tuple[str, Sheet]],
    whole: bool = True,
) -> Box:
    """Each sheet comes with the file to name in messages. A box that is not `whole` may lack sheets and columns."""
    reader = BoxReader(game, path, whole)
    reader.read(sheets, boards, ())
    return reader.sound_box()


def listed_rows(game: Game, table: ComponentTable) -> list[dict[str, str]]:
    """The keys of every row, where the spec can list them: the table's one key is an enum."""
    keys = [column for column in table["columns"] if column["key"]]
    members = members_of(game, keys[0]["type"]) if len(keys) == 1 else []
    fixed = {row.get(keys[0]["name"]) for row in table["always"]}
    return [{keys[0]["name"]: member} for member in members if member not in fixed]


def _letters_of(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


class BoxReader:
    """Collects errors and reads on. A wrong value is left empty; if a whole row is lost, the box is not `intact`."""

    def __init__(self, game: Game, path: str, whole: bool) -> None:
        self.game = game
        self.box = Box(path)
        self.errors: list[RuleloomError] = []
        self.intact = True
        self._whole = whole
        self._cells = CellReader(game)

    def sound_box(self) -> Box:
        if self.errors:
            raise ManyErrors(self.errors)
        return self.box

    def read(
        self, sheets: Mapping[str, tuple[str, Sheet]], boards: Sequence[tuple[str, Sheet]], unread: Container[str]
    ) -> None:
        box = self.box
        if ABOUT in sheets:
            self._about(*sheets[ABOUT])
        if any(names_rows(self.game, column) for table in self.game.rules["tables"] for column in table["columns"]):
            # A cell may name a row that comes later, so a first reading finds the rows.
            first = BoxReader(self.game, box.path, self._whole)
            first._tables(sheets, unread)
            self._cells = CellReader(self.game, first.box)
        self._tables(sheets, unread)
        for file, sheet in boards:
            self._board(file, sheet)
        box.name = box.name or Path(box.path).stem
        values = [
            [(sorted(row.cells.items()), sorted(row.names.items())) for row in rows] for rows in box.tables.values()
        ]
        layouts = sorted((name, sorted(layout.cells.items())) for name, layout in box.boards.items())
        box.fingerprint = digest([repr(values), repr(layouts)])[:12]

    def _tables(self, sheets: Mapping[str, tuple[str, Sheet]], unread: Container[str]) -> None:
        for table in self.game.rules["tables"]:
            self.box.tables[table["sheet"]] = []
            if fold(table["sheet"]) in sheets:
                self._table(table, *sheets[fold(table["sheet"])])
            elif self._whole and fold(table["sheet"]) not in unread:
                self._fail(Message("box.no-sheet", sheet=table["sheet"]), self.box.path)
            self._add_fixed_rows(table)

    def _fail(self, message: Message, file: str, line: int | None = None) -> None:
        self.errors.append(RuleloomError(message, file, line))
        self.intact = False

    def _about(self, file: str, sheet: Sheet) -> None:
        said = about(sheet)
        line, game = said.get("game", (0, self.game.id))
        ours = {_letters_of(name) for name in (self.game.id, self.game.folder.name, *self.game.words("game.title"))}
        if not ours & {_letters_of(game), _letters_of(Path(game.replace("\\", "/")).name)}:
            raise RuleloomError(Message("box.other-game", game=self.game.id), file, line)
        self.box.name = said.get("name", (0, ""))[1]
        self.box.origin = fold(said.get("origin", (0, ""))[1])

    def _table(self, table: ComponentTable, file: str, sheet: Sheet) -> None:
        start, headings = table_heading(table, sheet) or (0, [])
        names = [column["name"] for column in table["columns"]]
        lacking = [name for name in names if fold(name) not in headings]
        twice = [name for name in names if headings.count(fold(name)) > 1]
        if twice or (lacking and self._whole):
            problem = Message("box.column-twice", columns=twice) if twice else Message("box.no-column", columns=lacking)
            self._fail(problem, file, start or None)
            return
        as_written = list(map(fold, dict(sheet.rows).get(start, ())))  # headings may stand again, further down
        written = [
            (line, cells)
            for line, cells in sheet.rows
            if line > start and not is_note(cells) and list(map(fold, cells)) != as_written
        ]
        self.box.files[table["sheet"]] = file
        if len(written) + len(table["always"]) > limits.BOX_ROWS:
            self._fail(Message("box.many-rows", limit=limits.BOX_ROWS), file)
        elif written:
            self._rows(table, file, headings, [row for row in written if fold("".join(row[1])) != NOTHING])
        elif self._whole:
            self._add_blank_rows(table, file, sheet.rows[-1][0] + 1)

    def _add_blank_rows(self, table: ComponentTable, file: str, first: int) -> None:
        """Fill an empty sheet with the rows that the spec can list, so that only their values are unknown."""
        listed = listed_rows(self.game, table) if not all(column["key"] for column in table["columns"]) else []
        for line, keys in enumerate(listed, first):
            self._add(table, file, line, {fold(name): text for name, text in keys.items()})
        if not listed:
            self.box.empty_sheets[table["sheet"]] = first

    def _rows(
        self, table: ComponentTable, file: str, headings: list[str], written: Sequence[tuple[int, list[str]]]
    ) -> None:
        lines: dict[tuple[Value, ...], int] = {}
        for line, cells in written:
            if len(cells) > len(headings) and not is_note(cells[len(headings) :]):
                self._fail(Message("box.extra-cells", found=len(cells), columns=len(headings)), file, line)
            elif row := self._add(table, file, line, dict(zip(headings, map(tidy, cells), strict=False)), headings):
                key = tuple(row.cells[column["name"]] for column in table["columns"] if column["key"])
                if lines.setdefault(key, line) != line:
                    self._fail(Message("box.row-twice", row=row.id, first=lines[key]), file, line)

    def _add_fixed_rows(self, table: ComponentTable) -> None:
        rows = list(self.box.tables[table["sheet"]])
        for cells in table["always"]:
            fixed = self._add(table, str(self.game.folder), 0, {fold(name): text for name, text in cells.items()})
            for row in rows:
                if fixed and fold(row.id) == fold(fixed.id):
                    self._fail(Message("box.fixed-row", row=row.id), row.file, row.line)

    def _add(
        self, table: ComponentTable, file: str, line: int, written: Mapping[str, str], headings: Sequence[str] = ()
    ) -> Row | None:
        cells: dict[str, Value] = dict.fromkeys(column["name"] for column in table["columns"])
        has_keys = True
        for column in table["columns"]:
            name, heading = column["name"], fold(column["name"])
            try:
                if line or heading in written:
                    cells[name] = self._cells.read(column, written.get(heading, ""))
            except RuleloomError as error:
                letter = letters(headings.index(heading) + 1) if heading in headings else "-"
                message = Message("box.cell", letter=letter, column=name, cause=error.message)
                self.errors.append(WrongCell(message, file, line or None, name))
                has_keys = has_keys and not column["key"]
        if not has_keys:
            self.intact = False
            return None
        id = " ".join(str(cells[key["name"]]) for key in table["columns"] if key["key"] and key["type"] != "Players")
        names = {language_tag(key[5:]): text for key, text in written.items() if key.startswith("name.") and text}
        if written.get("name") and "name" not in cells:
            names.setdefault("en", written["name"])
        row = Row(file, line, id, cells, names, "" if "origin" in cells else fold(written.get("origin", "")))
        self.box.tables[table["sheet"]].append(row)
        return row

    def _board(self, file: str, sheet: Sheet) -> None:
        board, heading = self.game.rules["board"], board_heading(sheet)
        if heading is None or board is None or board["ground"] is None:
            self._fail(Message("box.board-heading"), file)
            return
        start, side, headings = heading
        layout = self.box.boards[tidy(sheet.name)] = Layout(file, {})
        numbers: set[int] = set()
        for line, cells in sheet.rows:
            if line <= start or is_note(cells) or list(map(fold, cells)) == headings:
                continue
            number = row_number(cells, side)
            if number is None or number in numbers:
                self._fail(Message("box.board-row", limit=limits.BOARD_SIDE), file, line)
                continue
            numbers.add(number)
            for at, text in enumerate(cells):
                remark = at < len(headings) and len(headings[at]) > 1 and not re.fullmatch("[a-z]{2}", headings[at])
                if at != side and not remark and fold(text) not in ("", NOTHING):
                    letter = headings[at] if at < len(headings) and headings.count(headings[at]) == 1 else ""
                    self._paint(layout, line, letter, number, board["ground"], text)

    def _paint(self, layout: Layout, line: int, letter: str, number: int, ground: str, text: str) -> None:
        if not re.fullmatch("[a-z]", letter):
            self._fail(Message("box.board-heading"), layout.file, line)
            return
        try:
            if is_empty(text):
                raise RuleloomError(Message("box.board-unknown"))
            layout.cells[ord(letter) - ord("a") + 1, number] = self._cells.member(ground, text)
        except RuleloomError as error:
            message = Message("box.board-cell", cell=f"{letter.upper()}{number}", cause=error.message)
            self.errors.append(WrongCell(message, layout.file, line, letter.upper()))
            self.intact = False


def row_number(cells: Sequence[str], side: int) -> int | None:
    """The number that is written in a board row's column `side`."""
    number = re.fullmatch(r"([0-9]{1,2})(?:[.,]0{1,2})?", fold(cells[side]) if side < len(cells) else "")
    return int(number[1]) if number and 1 <= int(number[1]) <= limits.BOARD_SIDE else None
