"""A new box: what is true of every copy of the game is filled in, and the rest is empty."""

import os
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from ruleloom import limits
from ruleloom.box_editor.audit import audit_tables
from ruleloom.box_editor.column_help import NAME, Heading, board_help, choices_of, headings_of
from ruleloom.box_editor.draft import Cell, Draft
from ruleloom.box_editor.find_game import require_box
from ruleloom.box_editor.storage import refuse_bundled
from ruleloom.errors import RuleloomError
from ruleloom.files import Sheet, check_suffix, csv_bytes, keep_version, locked, write_files
from ruleloom.game.boxes.cells import NOTHING, letters
from ruleloom.game.boxes.components import counting_key
from ruleloom.game.boxes.model import Box, Row, Value
from ruleloom.game.boxes.reader import box_from_sheets, find_box, listed_rows, read_box
from ruleloom.game.boxes.sheets import ABOUT
from ruleloom.game.game import Game
from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message
from ruleloom.model import ComponentTable
from ruleloom.resources import SPECS
from ruleloom.strings import fold

_FIRST_BOARD = "my-board"


def new_box(game: Game, path: Path | str, language: str = "en", *, force: bool = False, name: str = "") -> list[Path]:
    """Write a workbook if `path` ends in .xlsx, else a folder of CSV files. Gives the files that were written."""
    require_box(game)
    path, voice = Path(path), game.voice(language)
    workbook = wants_workbook(path)
    practice = _practice_box(game)
    tables = [_table(game, table, practice, voice) for table in game.rules["tables"]]
    drafts = [_about(game, path, workbook, name, voice), *tables, *_boards(game, practice, voice)]
    board = game.rules["board"]
    folder = (board["folder"] if board else None) or ""
    if workbook:
        from ruleloom.box_editor.xlsx_template import workbook_bytes

        files = {path: workbook_bytes(game, voice, drafts, folder, _empty_cells(game, tables))}
    else:
        files = {
            path / (folder if draft.kinds else "") / f"{draft.name}.csv": csv_bytes(draft.rows) for draft in drafts
        }
    with locked(path):
        for file in files if force else ():
            keep_version(file)
        write_files(files.items(), force=force)
    return list(files)


def wants_workbook(path: Path) -> bool:
    """Whether a box that is written to `path` is a workbook. Refuses a path at which there can be no box."""
    refuse_bundled(path)
    if path.suffix.lower() == ".xlsx":
        return True
    if path.suffix.lower() in (".xls", ".xlsm", ".ods", ".csv", ".tsv") or os.path.isfile(path):
        raise RuleloomError(Message("boxing.what-path"), str(path))
    check_suffix(path, "folder")
    return False


def path_to_spec(game: Game, path: Path, workbook: bool) -> str:
    """How a box at `path` finds its game. A bundled game needs no path."""
    spec = game.folder.resolve()
    if spec.parent == SPECS:
        return ""
    with suppress(ValueError):  # on another drive
        spec = Path(os.path.relpath(spec, path.resolve().parent if workbook else path.resolve()))
    return spec.as_posix() if len(spec.parts) > 1 else f"./{spec}"


def _practice_box(game: Game) -> Box | None:
    try:
        path = find_box(game, "practice", game.folder / "boxes")
    except RuleloomError:
        return None
    return read_box(game, path)


def _about(game: Game, path: Path, workbook: bool, name: str, voice: Voice) -> Draft:
    rows: list[list[Cell]] = [
        ["key", "value"],
        ["game", game.id],
        ["name", name or (path.stem if workbook else path.resolve().name)],
    ]
    if spec := path_to_spec(game, path, workbook):
        rows.append(["spec", spec])
    notes: list[list[Cell]] = [["# " + voice.text(f"boxing.about-{id}")] for id in ("fill", "empty", "rows", "check")]
    return Draft(ABOUT, [*rows, [], *notes])


def _table(game: Game, table: ComponentTable, practice: Box | None, voice: Voice) -> Draft:
    rows = [row for row in practice.tables[table["sheet"]] if row.line] if practice else []
    languages = [tag for row in rows for tag in row.names]
    if languages or any(column["type"] == "Word" for column in table["columns"]):
        languages = ["en", *languages, voice.language]
    headings = headings_of(game, table, voice, languages)
    values: Sequence[Mapping[str, Value]] = listed_rows(game, table)
    if practice and rows:
        values = _real_values(table, rows, practice.origin)
    helps: list[Cell] = [voice.text("boxing.help", help=heading.help, hint=heading.hint) for heading in headings]
    helps[0] = f"# {helps[0]}"
    body = [[_written(heading, cells.get(heading.name)) for heading in headings] for cells in values]
    if practice and not rows and table["sheet"] not in practice.empty_sheets and practice.origin != "invented":
        body = [[NOTHING]]
    return Draft(table["sheet"], [[heading.name for heading in headings], helps, *body], headings)


def _real_values(table: ComponentTable, rows: Sequence[Row], origin: str) -> list[dict[str, Value]]:
    """The practice rows without their invented values. Each keeps its keys and names, so that a log can name it."""
    kept = {column["name"] for column in table["columns"] if column["key"] or column["known"]}
    kept.add(table["named_after"] or "")
    real = {row.line for row in rows if (row.origin or origin) != "invented"}
    further = _further_rows(table, rows, real)
    return [
        {name: value for name, value in row.cells.items() if row.line in real or name in kept}
        | {NAME + tag: name for tag, name in row.names.items()}
        for row in rows
        if row.line not in further
    ]


def _further_rows(table: ComponentTable, rows: Sequence[Row], real: Container[int]) -> set[int]:
    """The lines of invented extra rows, such as a card's second route, if components differ in their number."""
    counting = counting_key(table)
    if counting is None or counting["known"]:
        return set()
    names = [column["name"] for column in table["columns"] if column["key"] and column is not counting]
    components: dict[tuple[Value, ...], list[int]] = {}
    for row in sorted(rows, key=lambda row: int(str(row.cells[counting["name"]]))):
        components.setdefault(tuple(row.cells[name] for name in names), []).append(row.line)
    if len({len(lines) for lines in components.values()}) < 2:
        return set()
    further: set[int] = set()
    for lines in components.values():
        last = max((at for at, line in enumerate(lines) if line in real), default=0)
        further.update(lines[last + 1 :])
    return further


def _written(heading: Heading, value: Value) -> Cell:
    if isinstance(value, tuple):
        return " ".join(str(_written(heading, item)) for item in value) or NOTHING
    if isinstance(value, bool):
        value = "yes" if value else "no"
    return next((choice.word for choice in heading.choices if choice.id == value), value)


def _boards(game: Game, practice: Box | None, voice: Voice) -> list[Draft]:
    board = game.rules["board"]
    if not (board and board["folder"]):
        return []
    real = practice.boards if practice and practice.origin != "invented" else {}
    drafts = [board_draft(game, name, layout.cells, voice) for name, layout in real.items()]
    return drafts or [board_draft(game, _FIRST_BOARD, {}, voice)]


def board_draft(game: Game, name: str, cells: Mapping[tuple[int, int], str], voice: Voice) -> Draft:
    board = game.rules["board"]
    assert board and board["ground"]
    kinds = choices_of(game, board["ground"], voice)
    words = {kind.id: kind.word for kind in kinds}
    side = range(1, limits.BOARD_SIDE + 1)
    rows: list[list[Cell]] = [["row", *map(letters, side)], [f"# {board_help(game, voice)}"]]
    rows += [[row, *(words.get(cells.get((column, row), "")) for column in side)] for row in side]
    return Draft(name, rows, kinds=kinds)


def _empty_cells(game: Game, tables: Sequence[Draft]) -> set[tuple[str, int, str]]:
    """The sheet, line and column of each cell that awaits a value."""
    sheets = {}
    for draft in tables:
        rows = [(line, ["" if cell is None else str(cell) for cell in row]) for line, row in enumerate(draft.rows, 1)]
        sheets[fold(draft.name)] = (draft.name, Sheet(draft.name, rows))
    empties = audit_tables(game, box_from_sheets(game, "", sheets, []))
    return {(empty.sheet, empty.line, column) for empty in empties for column in empty.columns}
