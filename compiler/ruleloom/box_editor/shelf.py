"""Whole boxes: copying, renaming and deleting one, and making one file of it for another club.

A deleted box is moved to `.ruleloom/deleted-1/TIME/` beside where it was. The 1 is the format of this layout.
"""

import io
import os
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ruleloom import limits
from ruleloom.batch.checker import CheckOptions
from ruleloom.box_editor.boards import board_file, board_title, drawn_board
from ruleloom.box_editor.create import path_to_spec, wants_workbook
from ruleloom.box_editor.csv_patch import Changes
from ruleloom.box_editor.recorded_games import logs_in
from ruleloom.box_editor.storage import Rows, add_sheet, all_sheets, opened, refuse_bundled, rows_of, save
from ruleloom.errors import RuleloomError
from ruleloom.files import Source, check_suffix, csv_bytes, locked, set_text, write_file, write_files
from ruleloom.files.writer import cannot_write
from ruleloom.game.boxes.sheets import ABOUT, TITLE_LENGTH, Sheets, about
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.strings import tidy

_DELETED = Path(".ruleloom", "deleted-1")
_TIME = "%Y%m%d-%H%M%S-%f"


class DeletedBox(NamedTuple):
    path: Path  # where it was
    deleted: datetime
    kept: Path  # where it is


def name_of_box(path: Path) -> str:
    with suppress(RuleloomError, KeyError):
        return about(Sheets(None, path).tables[ABOUT].sheet)["name"][1]
    return path.stem


def is_box_of(game: Game, path: Path) -> bool:
    try:
        return bool(all_sheets(game, path))
    except RuleloomError:
        return False


def copy_box(game: Game, path: Path | str, new_path: Path | str, name: str | None = None) -> None:
    """Copy a box to a folder, or to a workbook if `new_path` ends in .xlsx. By default it is named after its path."""
    path, new_path = Path(path), Path(new_path)
    workbook = wants_workbook(new_path)
    facts = {"name": checked_name(name or new_path.stem), "spec": path_to_spec(game, new_path, workbook)}
    if os.path.lexists(new_path):
        raise RuleloomError(Message("boxes.exists"), str(new_path))
    with locked(path):
        sheets = all_sheets(game, path)
        tables, boards = _contents(game, sheets, facts)
        whole = Source(str(path)).read_bytes() if workbook and path.suffix.lower() == ".xlsx" else None
    if whole:  # with its styles, lists and other sheets
        write_file(new_path, whole)
        _state(game, new_path, facts)
    elif workbook:
        write_file(new_path, _workbook(game, tables, boards))
    else:
        tables |= {f"{drawn_board(game)[1]}/{board}": rows for board, rows in boards.items()}
        write_files((new_path / f"{file}.csv", csv_bytes(rows)) for file, rows in tables.items())


def rename_box(game: Game, path: Path | str, name: str) -> None:
    """Change the name that pages and reports show. The box stays where it is, so that logs find it by its path."""
    _state(game, Path(path), {"name": checked_name(name)})


def box_file(game: Game, path: Path | str) -> bytes:
    """A box as one workbook. It has only the box's own sheets, and no path of this computer."""
    facts = {"name": name_of_box(Path(path)), "spec": ""}
    return _workbook(game, *_contents(game, all_sheets(game, path), facts))


def export_box(game: Game, path: Path | str, out: Path | str, board: str | None = None, *, force: bool = False) -> None:
    """Write the box as an .xlsx file, or one board as a .csv file."""
    if board:
        check_suffix(out, "csv")
    elif Path(out).suffix.lower() != ".xlsx":
        raise RuleloomError(Message("boxes.export-suffix"), str(out))
    if Path(out).resolve().is_relative_to(Path(path).resolve()):
        raise RuleloomError(Message("boxes.export-inside"), str(out))
    write_file(out, board_file(game, path, board) if board else box_file(game, path), force=force)


def delete_box(game: Game, path: Path | str) -> None:
    """Put a box away, for `restore_box` to bring back."""
    refuse_bundled(path)
    path = Path(os.path.abspath(path))
    with locked(path.parent), opened(game, path):
        if path.is_dir() and (
            logs_in(path, CheckOptions(game.folder)) or game.folder.resolve().is_relative_to(path.resolve())
        ):
            raise RuleloomError(Message("boxes.holds-more"), str(path))
        _move(path, path.parent / _DELETED / datetime.now(UTC).strftime(_TIME) / path.name)


def deleted_boxes(folder: Path) -> list[DeletedBox]:
    """The boxes that were deleted from a folder, the latest first."""
    boxes = []
    for kept in sorted((folder / _DELETED).glob("*/[!.]*"), reverse=True):
        with suppress(ValueError):  # not a time
            deleted = datetime.strptime(kept.parent.name, _TIME).replace(tzinfo=UTC)
            boxes.append(DeletedBox(folder / kept.name, deleted, kept))
    return boxes


def deleted_below(root: Path) -> list[DeletedBox]:
    boxes = []
    for folder, subfolders, _ in islice(os.walk(root), limits.FOLDER_ENTRIES):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        boxes += [box for box in deleted_boxes(Path(folder)) if box.kept.resolve().is_relative_to(root)]
    return sorted(boxes, key=lambda box: box.deleted, reverse=True)


def restore_box(path: Path | str) -> Path:
    """Bring back the box that was last deleted from `path`, and give where it is."""
    path = Path(os.path.abspath(path))
    for box in deleted_boxes(path.parent):
        if box.path == path:
            return bring_back(box)
    raise RuleloomError(Message("boxes.not-deleted"), str(path))


def bring_back(box: DeletedBox) -> Path:
    """If another box has taken its place, its path gets a number."""
    with locked(box.path.parent):
        path, number = box.path, 1
        while os.path.lexists(path):
            number += 1
            path = box.path.with_stem(f"{box.path.stem}-{number}")
        _move(box.kept, path)
        with suppress(OSError):
            box.kept.parent.rmdir()
    return path


def _move(path: Path, new_path: Path) -> None:
    try:
        new_path.parent.mkdir(parents=True, exist_ok=True)
        path.rename(new_path)
    except OSError as error:
        raise cannot_write(path, error) from None


def checked_name(name: str) -> str:
    name = tidy(name)
    if not (0 < len(name) <= limits.BOX_NAME and name.isprintable()):
        raise RuleloomError(Message("boxes.box-name", limit=limits.BOX_NAME))
    return name


def _stated(sheets: Sheets, facts: dict[str, str]) -> Changes:
    """The changes to the `box` sheet that make it say these facts."""
    sheet = sheets.tables[ABOUT].sheet
    said, rows = about(sheet), dict(sheet.rows)
    changes: Changes = {}
    last = max(rows, default=0)
    for key, value in facts.items():
        if key in said:
            line, old = said[key]
            column = max(at for at, cell in enumerate(rows[line], 1) if tidy(cell) == old)
            changes[line, column] = value
        elif value:
            last += 1
            changes |= {(last, 1): key, (last, 2): value}
    return changes


def _new_about(game: Game, facts: dict[str, str]) -> list[list[int | str]]:
    said = {"key": "value", "game": game.id} | facts
    return [[key, value] for key, value in said.items() if value]


def _state(game: Game, path: Path, facts: dict[str, str]) -> None:
    with opened(game, path) as sheets:
        if ABOUT in sheets.tables:
            save(game, sheets.tables[ABOUT], _stated(sheets, facts))
        else:
            add_sheet(path, f"{ABOUT}.csv", ABOUT, _new_about(game, facts))


def _contents(game: Game, sheets: Sheets, facts: dict[str, str]) -> tuple[dict[str, Rows], dict[str, Rows]]:
    """The rows of the tables and of the boards, by name. The `box` sheet says `facts`, and which game it is for."""
    said = about(sheets.tables[ABOUT].sheet) if ABOUT in sheets.tables else {}
    kept = {key: value for key, (_, value) in said.items() if key not in ("key", "game") and key[:1] != "#"}
    tables: dict[str, Rows] = {ABOUT: _new_about(game, kept | facts)}
    tables |= {name: rows_of(stored.sheet) for name, stored in sheets.tables.items() if name != ABOUT}
    return tables, {name: rows_of(stored.sheet) for name, stored in sheets.boards.items()}


def _workbook(game: Game, tables: dict[str, Rows], boards: dict[str, Rows]) -> bytes:
    import openpyxl  # slow to import

    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for title, rows in (tables | {board_title(game, name): rows for name, rows in boards.items()}).items():
        sheet = book.create_sheet(title[:TITLE_LENGTH])
        for line, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                if isinstance(value, int):
                    sheet.cell(line, column, value)
                elif value:
                    set_text(sheet.cell(line, column), value)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()
