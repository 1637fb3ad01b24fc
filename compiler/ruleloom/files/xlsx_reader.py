"""Reads XLSX workbooks. Import this only when needed, since openpyxl is slow to load."""

import datetime
import re
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import closing
from itertools import repeat
from typing import Any, BinaryIO

import openpyxl
from openpyxl.worksheet.cell_range import CellRange

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.files.formula_guard import looks_guarded
from ruleloom.files.rows import DateOrTime, Sheet, trim
from ruleloom.files.source import OLD_OFFICE, Source
from ruleloom.files.xlsx_archive import CELLS, WorkbookArchive, open_archive
from ruleloom.i18n.message import Message

_ROWS = 4 * 2**20  # with the empty ones, which cost little; a sheet has at most 2**20
_ESCAPED = re.compile("_x(00[01][0-9A-F]|005F)_", re.IGNORECASE)  # a control character, or an underscore


def read_workbook(source: Source, *, merged_across: bool = False) -> list[tuple[Sheet, RuleloomError | None]]:
    """Each sheet with its first faulty cell, which matters only to a caller that needs the sheet.

    A merged cell counts in each of its rows and, with `merged_across`, in each of its columns.
    """
    if source.head().startswith(OLD_OFFICE):
        raise source.error(Message("files.old-workbook"))
    with source.open() as stream, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions, which are not read
        try:
            archive = open_archive(source, stream)
            formulas = _formula_cells(source, archive.stream) if archive.may_have_formulas else set()
            return _sheets(source, archive, formulas, merged_across)
        except RuleloomError:
            raise
        except Exception:  # a damaged file makes zipfile and openpyxl raise almost anything
            raise source.error(Message("files.damaged-workbook")) from None


def _rows(source: Source, stream: BinaryIO, values: bool) -> Iterator[tuple[Any, int, tuple[Any, ...]]]:
    """Each row as (worksheet, number, cells), after a row 0 that announces its sheet."""
    cells, rows = 0, 0
    with closing(openpyxl.load_workbook(stream, read_only=True, data_only=values, keep_links=False)) as book:
        sheet: Any
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # the declared size is often wrong, and may be vast
            yield sheet, 0, ()
            for number, row in enumerate(sheet.iter_rows(), 1):
                cells += len(row)
                rows += 1
                if cells > CELLS or rows > _ROWS:
                    raise source.error(Message("files.many-cells", limit=CELLS))
                if row:
                    yield sheet, number, row


def _formula_cells(source: Source, stream: BinaryIO) -> set[tuple[str, int, int]]:
    rows = _rows(source, stream, values=False)
    return {(sheet.title, number, cell.column) for sheet, number, row in rows for cell in row if cell.data_type == "f"}


def _sheets(
    source: Source, archive: WorkbookArchive, formulas: set[tuple[str, int, int]], merged_across: bool
) -> list[tuple[Sheet, RuleloomError | None]]:
    sheets: list[Sheet] = []
    merged: list[list[str]] = []
    faults: dict[str, RuleloomError] = {}
    for worksheet, number, row in _rows(source, archive.stream, values=True):
        name = worksheet.title
        if number == 0:
            sheets.append(Sheet(name, []))
            merged.append(archive.merged.get(worksheet._worksheet_path, []))
        texts = [_text(cell.value) for cell in row]
        for column, (cell, text) in enumerate(zip(row, texts, strict=True), 1):
            fault = None
            if cell.data_type == "e":
                fault = Message("files.cell-error", sheet=name, cell=cell.coordinate, value=text)
            elif cell.value is None and cell.data_type != "str" and (name, number, column) in formulas:
                fault = Message("files.formula", sheet=name, cell=cell.coordinate)
            elif len(text) > limits.LINE_LENGTH:
                fault = Message("files.long-line", limit=limits.LINE_LENGTH)
            if fault:
                faults.setdefault(name, source.error(fault, number))
        if trim(texts):
            sheets[-1].rows.append((number, texts))
    if sum(map(_repeat_merged, sheets, merged, repeat(merged_across))) > CELLS:
        raise source.error(Message("files.many-cells", limit=CELLS))
    return [(sheet, faults.get(sheet.name)) for sheet in sheets]


def _repeat_merged(sheet: Sheet, ranges: list[str], across: bool) -> int:
    """Copy the text of each merged cell to the cells that it covers. Returns how many, and stops past the limit.

    A row or a column with no text of its own is left empty: there the merge only makes a cell taller or wider.
    A cell that is alone in its row, such as a title, is not copied across.
    """
    if not ranges:
        return 0
    rows, numbers = dict(sheet.rows), [number for number, _ in sheet.rows]
    used = sorted({column for cells in rows.values() for column, text in enumerate(cells, 1) if text})
    copied = 0
    for merged in map(CellRange, ranges):
        first = rows.get(merged.min_row, [])
        if len(first) < merged.min_col or copied > CELLS:
            continue
        columns = [merged.min_col]
        if across and sum(map(bool, first)) > 1:
            columns = used[bisect_left(used, merged.min_col) : bisect_right(used, merged.max_col)]
        for number in numbers[bisect_left(numbers, merged.min_row) : bisect_right(numbers, merged.max_row)]:
            cells = rows[number]
            for column in columns:
                copied += max(1, column - len(cells))
                cells += [""] * (column - len(cells))
                cells[column - 1] = first[merged.min_col - 1]
            if copied > CELLS:
                break
    return copied


def _text(value: object) -> str:
    """A cell as its sheet shows it."""
    if value is None:
        return ""
    if isinstance(value, str):
        text = _ESCAPED.sub(lambda match: chr(int(match[1], 16)), value) if "_x00" in value else value
        return text[1:] if looks_guarded(text) else text
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return format(value, ".15g")
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return DateOrTime(value.date())
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return DateOrTime(f"{minutes // 60}:{minutes % 60:02}:{seconds:02}")
    return DateOrTime(value) if isinstance(value, datetime.date | datetime.time) else str(value)
