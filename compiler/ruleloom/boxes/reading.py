"""A folder of sheets, or a workbook, to a box. Every wrong cell is reported in one run."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ruleloom import limits
from ruleloom.boxes.model import Box, Layout, Row, Value
from ruleloom.cache import digest
from ruleloom.errors import ManyErrors, Message, RuleloomError
from ruleloom.files import Sheet, Source, fold, read_sheets, tidy
from ruleloom.game import Game, choose
from ruleloom.model import Column, Table
from ruleloom.wording import language_tag

_SUFFIXES = (".csv", ".tsv", ".xlsx")
_FLAGS = {"true": ("yes", "y", "1"), "false": ("no", "n", "0")}


def find_box(game: Game, written: str, beside: Path = Path()) -> Path:
    """A path comes from `beside`; a bare name may also be one of the game's own boxes."""
    if fold(written) in map(fold, game.keywords["practice"]):
        path = game.folder / "boxes" / "practice"
    else:
        path = beside / written
        for other in (beside / written.replace("\\", "/"), game.folder / "boxes" / Path(written).name):
            if (
                not _exists(path)
                and _exists(other)
                and (other.parent != game.folder / "boxes" or other.name == written)
            ):
                path = other
    if not _exists(path):
        raise RuleloomError(Message("box.missing", path=written))
    return path


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except (OSError, ValueError):
        return False


def read_box(game: Game, path: Path) -> Box:
    def known() -> Iterator[str]:
        return (word for id, text in game.rules["texts"].items() if text["kind"] == "word" for word in game.words(id))

    board = game.rules["board"]
    folder = board["folder"] if board else None
    wanted = {"box", *(fold(table["sheet"]) for table in game.rules["tables"])}
    sheets: dict[str, tuple[str, Sheet]] = {}
    boards: list[tuple[str, Sheet]] = []
    if path.is_dir():
        for file in _sheet_files(path):
            if fold(file.stem) in wanted:
                sheets[fold(file.stem)] = (str(file), read_sheets(Source(str(file)), known)[0])
        for file in _sheet_files(path / folder) if folder else ():
            boards.append((str(file), read_sheets(Source(str(file)), known)[0]._replace(name=file.stem)))
    elif path.suffix.lower() in (".xlsx", ".xlsm"):
        for sheet in read_sheets(Source(str(path)), known):
            if fold(sheet.name) in wanted:
                sheets[fold(sheet.name)] = (f"{path}[{sheet.name}]", sheet)
            elif folder and any(_is_board_heading(cells) for _, cells in sheet.rows):
                name = re.sub(rf"(?i)^{re.escape(folder.removesuffix('s'))}s?[\W_]+", "", sheet.name)
                boards.append((f"{path}[{sheet.name}]", sheet._replace(name=name)))
    if not sheets and not boards:
        raise RuleloomError(Message("box.not-a-box", game=game.id, sheets=sorted(wanted)), str(path))
    return box_from_sheets(game, str(path), sheets, boards)


def _sheet_files(folder: Path) -> list[Path]:
    try:
        return sorted(
            file for file in folder.iterdir() if file.suffix.lower() in _SUFFIXES and file.name[0] not in ".~"
        )
    except OSError:
        return []


def box_from_sheets(
    game: Game,
    path: str,
    sheets: Mapping[str, tuple[str, Sheet]],
    boards: Sequence[tuple[str, Sheet]],
    whole: bool = True,
) -> Box:
    """Each sheet comes with the file to name in messages. A box that is not `whole` may lack sheets and columns."""
    reading = _Reading(game, Box(path), whole)
    if "box" in sheets:
        reading.about(*sheets["box"])
    for table in game.rules["tables"] if not reading.errors else ():
        if fold(table["sheet"]) in sheets:
            reading.table(table, *sheets[fold(table["sheet"])])
        elif whole:
            reading.fail(Message("box.no-sheet", sheet=table["sheet"]), path)
        reading.add_fixed_rows(table)
    for file, sheet in boards:
        reading.board(file, sheet)
    if reading.errors:
        raise ManyErrors(reading.errors)
    box = reading.box
    box.name = box.name or Path(path).stem
    values = [(sheet, [sorted(row.cells.items()) for row in rows]) for sheet, rows in box.tables.items()]
    box.fingerprint = digest([repr(values), repr([(name, one.cells) for name, one in sorted(box.boards.items())])])[:12]
    return box


def _is_board_heading(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and [fold(cell) for cell in cells[1:3]] in (["a"], ["a", "b"])


class _Reading:
    def __init__(self, game: Game, box: Box, whole: bool) -> None:
        self.game = game
        self.box = box
        self.whole = whole
        self.errors: list[RuleloomError] = []
        self._members: dict[tuple[str, str], str] = {}

    def fail(self, message: Message, file: str, line: int | None = None) -> None:
        self.errors.append(RuleloomError(message, file, line))

    def about(self, file: str, sheet: Sheet) -> None:
        for line, cells in sheet.rows:
            key, value, *_ = [*(tidy(cell) for cell in cells if cell.strip()), ""]
            if (
                fold(key) == "game"
                and value
                and fold(value) not in map(fold, [self.game.id, *self.game.words("game.title")])
            ):
                self.fail(Message("box.other-game", game=self.game.id), file, line)
            elif fold(key) == "name":
                self.box.name = value
            elif fold(key) == "origin":
                self.box.origin = fold(value)

    def table(self, table: Table, file: str, sheet: Sheet) -> None:
        names = [fold(column["name"]) for column in table["columns"]]
        start = max(
            range(min(len(sheet.rows), 20)),
            key=lambda at: len({*map(fold, sheet.rows[at][1])} & {*names}),
            default=None,
        )
        headings = [fold(cell) for cell in sheet.rows[start][1]] if start is not None else []
        lacking = [column["name"] for column in table["columns"] if fold(column["name"]) not in headings]
        twice = [name for name in names if headings.count(name) > 1]
        if start is None or twice or (lacking and self.whole):
            problem = Message("box.column-twice", columns=twice) if twice else Message("box.no-column", columns=lacking)
            self.fail(problem, file, sheet.rows[start][0] if start is not None else None)
            return
        if len(sheet.rows) > limits.BOX_ROWS:
            self.fail(Message("box.many-rows", limit=limits.BOX_ROWS), file)
            return
        self.box.files[table["sheet"]] = file
        rows = self.box.tables.setdefault(table["sheet"], [])
        lines: dict[tuple[Value, ...], int] = {}
        for line, cells in sheet.rows[start + 1 :]:
            if cells[0].lstrip().startswith("#"):
                continue
            if len(cells) > len(headings):
                self.fail(Message("box.extra-cells", found=len(cells), columns=len(headings)), file, line)
                continue
            row = self._row(table, file, line, dict(zip(headings, map(tidy, cells), strict=False)))
            key = tuple(fold(str(row.cells[column["name"]])) for column in table["columns"] if column["key"])
            if lines.setdefault(key, line) != line and "none" not in key:
                self.fail(Message("box.row-twice", row=row.id, first=lines[key]), file, line)
            rows.append(row)

    def add_fixed_rows(self, table: Table) -> None:
        rows = self.box.tables.setdefault(table["sheet"], [])
        for cells in table["always"]:
            fixed = self._row(table, str(self.game.folder), 0, {fold(name): text for name, text in cells.items()})
            for row in rows:
                if fold(row.id) == fold(fixed.id):
                    self.fail(Message("box.fixed-row", row=row.id), row.file, row.line)
            rows.append(fixed)

    def _row(self, table: Table, file: str, line: int, written: Mapping[str, str]) -> Row:
        cells: dict[str, Value] = {}
        for column in table["columns"]:
            name = column["name"]
            text = written.get(fold(name), "")
            cells[name] = None
            try:
                if fold(text):
                    cells[name] = self._cell(column, text)
                elif column["key"] and line:
                    raise RuleloomError(Message("box.no-key"))
            except RuleloomError as error:
                self.fail(Message("box.cell", column=name, cause=error.message), file, line or None)
        keys = [
            str(cells[column["name"]]) for column in table["columns"] if column["key"] and column["type"] != "Players"
        ]
        names = {language_tag(key[5:]): text for key, text in written.items() if key.startswith("name.") and text}
        if written.get("name") and "name" not in cells:
            names.setdefault("en", written["name"])
        return Row(file, line, " ".join(keys), cells, names, fold(written.get("origin", "")))

    def _cell(self, column: Column, text: str) -> Value:
        kind, _, item = column["type"].partition(" of ")
        if kind == "list":
            return tuple(
                self._value(item, word, column) for word in re.split(r"[ ,;/]+", fold(text)) if word not in "-"
            )
        return self._value(kind, text, column)

    def _value(self, type: str, text: str, column: Column) -> int | bool | str:
        if type == "Word":
            if any(mark in fold(text) for mark in ",;:#?"):
                raise RuleloomError(Message("box.id-marks", word=text))
            return fold(text)
        if type == "Flag":
            return choose(text, _FLAGS, Message("box.flag")) == "true"
        if type in self.game.rules["types"] and self.game.rules["types"][type]["kind"] == "enum":
            return self._member(type, text)
        low, high = self.game.rules["players"] if type == "Players" else column["bounds"] or [0, limits.NUMBER]
        number = re.fullmatch(r"([+-]?[0-9]{1,13})(?:[.,]0{1,2})?", fold(text))
        if not number or not low <= int(number[1]) <= high:
            raise RuleloomError(Message("box.number", word=text, low=low, high=high))
        return int(number[1])

    def _member(self, type: str, text: str) -> str:
        if (type, text) not in self._members:
            options = {id: self.game.words(f"{type}.{id}") for id in self.game.rules["types"][type]["members"]}
            self._members[type, text] = choose(text, options, Message(f"type.{type}"))
        return self._members[type, text]

    def board(self, file: str, sheet: Sheet) -> None:
        board = self.game.rules["board"]
        start = next((at for at, (_, cells) in enumerate(sheet.rows) if _is_board_heading(cells)), None)
        if start is None or board is None or board["ground"] is None:
            self.fail(Message("box.board-heading"), file)
            return
        letters = [fold(cell) for cell in sheet.rows[start][1]]
        cells: dict[tuple[int, int], str] = {}
        numbers: set[str] = set()
        for line, row in sheet.rows[start + 1 :]:
            number = fold(row[0])
            if number.startswith("#"):
                continue
            if not re.fullmatch("[0-9]{1,2}", number) or not 1 <= int(number) <= limits.BOARD_SIDE or number in numbers:
                self.fail(Message("box.board-row", limit=limits.BOARD_SIDE), file, line)
                continue
            numbers.add(number)
            for at, text in enumerate(row):
                letter = letters[at] if at < len(letters) else ""
                try:
                    if at and fold(text):
                        if not re.fullmatch("[a-z]", letter) or letters.count(letter) > 1:
                            raise RuleloomError(Message("box.board-heading"))
                        cells[ord(letter) - ord("a") + 1, int(number)] = self._member(board["ground"], text)
                except RuleloomError as error:
                    self.fail(Message("box.cell", column=letter.upper() or at + 1, cause=error.message), file, line)
        self.box.boards[tidy(sheet.name)] = Layout(file, cells)
