"""A box as a form to edit: what is typed in each cell, and whether it is wrong or still empty."""

from pathlib import Path
from typing import NamedTuple

from ruleloom.box_editor.audit import Audit, audit_sheets
from ruleloom.box_editor.column_help import NAME, Choice, Heading, board_help, choices_of, headings_of
from ruleloom.box_editor.find_game import require_box
from ruleloom.box_editor.storage import is_bundled
from ruleloom.game.boxes.cells import NOTHING, item_type
from ruleloom.game.boxes.model import WrongCell
from ruleloom.game.boxes.sheets import SheetFile, Sheets, is_note, table_heading
from ruleloom.game.game import Game
from ruleloom.i18n import Voice, language_tag
from ruleloom.model import Column, ComponentTable
from ruleloom.runtime.board import cell_name
from ruleloom.strings import fold

_MOST_CHOICES = 120


class FormRow(NamedTuple):
    line: int
    cells: dict[str, str]  # by heading, as typed
    wrong: dict[str, str]  # by heading, what is wrong; under "" if it is the whole row
    empty: tuple[str, ...]  # the headings that await a value


class TableForm(NamedTuple):
    sheet: str
    title: str  # what a row is
    headings: list[Heading]
    rows: list[FormRow]


class BoardForm(NamedTuple):
    name: str
    shape: str  # hex or square
    help: str
    kinds: tuple[Choice, ...]
    cells: dict[str, str]  # by a name such as C4: the kind's id


class BoxForm(NamedTuple):
    name: str
    editable: bool
    tables: list[TableForm]
    boards: list[BoardForm]
    audit: Audit


def open_box(game: Game, path: Path | str, language: str = "en", players: int | None = None) -> BoxForm:
    """A box with wrong cells opens too, so that they can be mended. With `players`, only their cells are awaited."""
    require_box(game)
    path, voice = Path(path), game.voice(language)
    sheets = Sheets(game, path)
    audit = audit_sheets(game, path, sheets, players)
    tables = [
        _table(table, sheets.tables[fold(table["sheet"])], audit, voice)
        for table in game.rules["tables"]
        if fold(table["sheet"]) in sheets.tables
    ]
    boards = []
    if (board := game.rules["board"]) and board["ground"]:
        help, kinds = board_help(game, voice), choices_of(game, board["ground"], voice)
        for name, layout in audit.box.boards.items():
            cells = {cell_name(*place): kind for place, kind in layout.cells.items()}
            boards.append(BoardForm(name, board["shape"], help, kinds, cells))
    return BoxForm(audit.box.name, not is_bundled(path), tables, boards, audit)


def _rows_named(column: Column, audit: Audit, voice: Voice) -> tuple[Choice, ...]:
    """The rows that a column may name, such as a town's neighbours, unless they are too many to choose from."""
    sheets = (table["sheet"] for table in audit.game.rules["tables"] if table["type"] == item_type(column))
    names = {row.id: row.names for sheet in sheets for row in audit.box.tables[sheet]}
    choices = (Choice(id, name.get(voice.language) or name.get("en") or id, id) for id, name in names.items())
    return tuple(choices) if len(names) <= _MOST_CHOICES else ()


def _table(table: ComponentTable, stored: SheetFile, audit: Audit, voice: Voice) -> TableForm:
    start, written = table_heading(table, stored.sheet) or (0, [])
    tags = {name: language_tag(name.removeprefix(NAME)) for name in written if name.startswith(NAME)}
    headings = headings_of(audit.game, table, voice, tags.values())
    for at, column in enumerate(table["columns"]):
        headings[at] = headings[at]._replace(choices=headings[at].choices or _rows_named(column, audit, voice))
    written = [fold(NAME + tags[name]) if name in tags else name for name in written]
    wrong: dict[int | None, dict[str, str]] = {}
    for error in audit.wrong:
        if error.file == stored.file:
            name = error.column if isinstance(error, WrongCell) else ""
            cause = error.message.values["cause"] if name else error.message
            wrong.setdefault(error.line, {})[name] = voice.say(cause)
    empty = {row.line: row.columns for row in audit.empty if row.sheet == table["sheet"]}
    rows = []
    for line, cells in stored.sheet.rows:
        if line > start and not is_note(cells) and fold("".join(cells)) != NOTHING:
            typed = dict(zip(written, cells, strict=False))
            texts = {heading.name: typed.get(fold(heading.name), "") for heading in headings}
            rows.append(FormRow(line, texts, wrong.get(line, {}), empty.get(line, ())))
    return TableForm(table["sheet"], voice.text(f"type.{table['type']}"), headings, rows)
