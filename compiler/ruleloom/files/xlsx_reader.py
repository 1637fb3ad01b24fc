"""Reads XLSX workbooks. Import this only when needed, since openpyxl is slow to load."""

import datetime
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any, BinaryIO

import openpyxl
from openpyxl.utils.escape import unescape

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.files.rows import Sheet, trim
from ruleloom.files.source import OLD_OFFICE, Source
from ruleloom.i18n.message import Message

CELLS = 500_000  # in one workbook, with the empty ones to the left of a filled one
_ROWS = 4 * 2**20  # with the empty ones, which cost little; a sheet has at most 2**20
_ELEMENTS = 8 * CELLS  # XML tags: a cell takes up to seven


def read_workbook(source: Source) -> list[tuple[Sheet, RuleloomError | None]]:
    """Each sheet with its first faulty cell, which matters only to a caller that needs the sheet."""
    if source.head().startswith(OLD_OFFICE):
        raise source.error(Message("files.old-workbook"))
    with source.open() as stream, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions, which are not read
        try:
            formulas = _formula_cells(source, stream) if _scan_archive(source, stream) else set()
            return _sheets(source, stream, formulas)
        except RuleloomError:
            raise
        except Exception:  # a damaged file makes zipfile and openpyxl raise almost anything
            raise source.error(Message("files.damaged-workbook")) from None


def _scan_archive(source: Source, stream: BinaryIO) -> bool:
    """Refuse what is too large before it is parsed, and say whether there may be formulas."""
    with zipfile.ZipFile(stream) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_BYTES:
            raise source.error(Message("files.large-workbook", limit=limits.WORKBOOK_BYTES // 2**20))
        if not any(name.startswith("xl/") for name in archive.namelist()):
            raise source.error(Message("files.not-workbook"))
        cells, elements, formulas = 0, 0, False
        for part in archive.infolist():
            if part.filename.endswith(".xml"):
                with archive.open(part) as packed:
                    xml = packed.read(part.file_size)  # never more than was declared
                cells += xml.count(b"<c ") + xml.count(b"<c>")
                elements += xml.count(b"<")
                formulas = formulas or bool(re.search(rb"<(?:\w+:)?f[ >/]", xml))
        if cells > CELLS or elements > _ELEMENTS:
            raise source.error(Message("files.many-cells", limit=CELLS))
        return formulas


def _rows(source: Source, stream: BinaryIO, values: bool) -> Iterator[tuple[str, int, tuple[Any, ...]]]:
    """Each row as (sheet, number, cells), after a row 0 that announces its sheet."""
    cells, rows = 0, 0
    with closing(openpyxl.load_workbook(stream, read_only=True, data_only=values, keep_links=False)) as book:
        sheet: Any
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # the declared size is often wrong, and may be vast
            yield sheet.title, 0, ()
            for number, row in enumerate(sheet.iter_rows(), 1):
                cells += len(row)
                rows += 1
                if cells > CELLS or rows > _ROWS:
                    raise source.error(Message("files.many-cells", limit=CELLS))
                if row:
                    yield sheet.title, number, row


def _formula_cells(source: Source, stream: BinaryIO) -> set[tuple[str, int, int]]:
    rows = _rows(source, stream, values=False)
    return {(name, number, cell.column) for name, number, row in rows for cell in row if cell.data_type == "f"}


def _sheets(
    source: Source, stream: BinaryIO, formulas: set[tuple[str, int, int]]
) -> list[tuple[Sheet, RuleloomError | None]]:
    sheets: list[Sheet] = []
    faults: dict[str, RuleloomError] = {}
    for name, number, row in _rows(source, stream, values=True):
        if number == 0:
            sheets.append(Sheet(name, []))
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
    return [(sheet, faults.get(sheet.name)) for sheet in sheets]


def _text(value: object) -> str:
    """A cell as its sheet shows it."""
    if value is None:
        return ""
    if isinstance(value, str):
        return unescape(value) if "_x00" in value else value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return format(value, ".15g")
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value)
