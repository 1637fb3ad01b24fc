"""Opening a box under its lock, and writing one sheet of it, whether it is a folder or a workbook."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ruleloom.box_editor.csv_patch import Changes, number_or_text, patched_csv
from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.files import Sheet, Source, csv_bytes, is_workbook, legacy_source, locked, rewrite_file, write_file
from ruleloom.game.boxes.reader import survey_box
from ruleloom.game.boxes.sheets import SheetFile, Sheets
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.resources import SPECS

Rows = Sequence[Sequence[int | str | None]]


def is_bundled(path: Path | str) -> bool:
    return Path(path).resolve().is_relative_to(SPECS)


def refuse_bundled(path: Path | str) -> None:
    if is_bundled(path):
        raise RuleloomError(Message("boxing.bundled"), str(path))


def all_sheets(game: Game, path: Path | str) -> Sheets:
    """Refuses another game's box, and one with a sheet that cannot be read. Cells may be wrong."""
    sheets = Sheets(game, Path(path))
    survey_box(game, Path(path), sheets)
    if sheets.errors:
        raise ManyErrors(sheets.errors)
    return sheets


@contextmanager
def opened(game: Game, path: Path | str) -> Iterator[Sheets]:
    refuse_bundled(path)
    with locked(path):
        yield all_sheets(game, path)


def save(game: Game, stored: SheetFile, changes: Changes) -> None:
    refuse_bundled(stored.path)
    source = legacy_source(stored.path, game.encoding)
    if is_workbook(source):
        from ruleloom.box_editor.xlsx_patch import patched_workbook

        data = patched_workbook(source, stored.title, changes)
    else:
        data = patched_csv(stored.sheet, changes)
    rewrite_file(source, data)


def add_sheet(path: Path | str, file: str, title: str, rows: Rows) -> None:
    """Add a sheet: as the CSV `file` in a folder, or under `title` in a workbook."""
    if Path(path).is_dir():
        write_file(Path(path, file), csv_bytes(rows))
        return
    from ruleloom.box_editor.xlsx_patch import patched_workbook

    cells = {(line, at): cell for line, row in enumerate(rows, 1) for at, cell in enumerate(row, 1) if cell}
    rewrite_file(Path(path), patched_workbook(Source(str(path)), title, cells, new=True))


def rows_of(sheet: Sheet) -> list[list[int | str]]:
    """A sheet's rows to write elsewhere, each on its own line."""
    rows = dict(sheet.rows)
    return [list(map(number_or_text, rows.get(line, ()))) for line in range(1, max(rows, default=0) + 1)]
