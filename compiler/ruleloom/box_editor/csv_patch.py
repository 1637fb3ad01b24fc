"""Changing cells of a CSV file. Its encoding, separator, line ends and other rows stay as they are."""

from __future__ import annotations

import codecs
import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress

from ruleloom.errors import RuleloomError
from ruleloom.files import Sheet, Source, csv_bytes, encoding_of, read_sheets
from ruleloom.files.csv_reader import FORMULA_STARTS, trim

Changes = dict[tuple[int, int], int | str]  # by line and column, from 1; an empty text clears the cell
_SEPARATORS = ",;\t|，；"


def patched_csv(source: Source, sheet: Sheet, changes: Changes) -> bytes:
    """The result is read back, and must give the cells that were meant."""
    rows = {line: list(cells) for line, cells in sheet.rows}
    for (line, column), value in changes.items():
        cells = rows.setdefault(line, [])
        cells += [""] * (column - len(cells))
        cells[column - 1] = str(value)
    meant = [(line, cells) for line, cells in sorted(rows.items()) if trim(cells)]
    for data in _attempts(source, {line: rows[line] for line, _ in changes}, max(map(len, rows.values()))):
        with suppress(RuleloomError):
            if read_sheets(Source(source.name, data=data))[0].rows == meant:
                return data
    # No form close to the file's own reads back rightly, so it takes the form that always does.
    return csv_bytes(rows.get(line, []) for line in range(1, max(rows) + 1))


def _attempts(source: Source, changed: dict[int, list[str]], width: int) -> Iterator[bytes]:
    encoding = encoding_of(source)
    with source.open() as stream:
        data = stream.read()
    if encoding == "utf-16":  # so that the mark is kept as a character, and with it the order of bytes
        encoding = "utf-16-le" if data.startswith(codecs.BOM_UTF16_LE) else "utf-16-be"
    try:
        text = data.decode("utf-8" if encoding == "utf-8-sig" else encoding)
    except UnicodeError:
        return
    opening = re.match(r'\ufeff*(?:"?sep=.{1,9}?(?:\r\n|\r|\n))?', text, re.IGNORECASE)
    head = opening[0] if opening else ""
    for separator in sorted(_SEPARATORS, key=text.count, reverse=True):
        with suppress(csv.Error):
            patched = head + _replaced(text[len(head) :], separator, changed, width)
            with suppress(UnicodeError):
                yield patched.encode("utf-8" if encoding == "utf-8-sig" else encoding)
            yield patched.lstrip("\ufeff").encode("utf-8-sig")  # for a character that the old encoding lacks


def _replaced(text: str, separator: str, changed: dict[int, list[str]], width: int) -> str:
    lines = io.StringIO(text, newline="").readlines()
    ending = next((end for end in ("\r\n", "\n", "\r") if lines and lines[0].endswith(end)), "\r\n")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    records, start = [], 0
    for _ in reader:
        records.append("".join(lines[start : reader.line_num]))
        start = reader.line_num
    if records and not records[-1].endswith(("\r", "\n")):
        records[-1] += ending
    records += [ending] * (max(changed) - len(records))
    for line, cells in changed.items():
        record = io.StringIO()
        padded = [*map(_guarded, cells), *[""] * (width - len(cells))]
        csv.writer(record, delimiter=separator, lineterminator="\r\n").writerow(padded)
        records[line - 1] = record.getvalue().removesuffix("\r\n") + ending
    return "".join(records)


def _guarded(text: str) -> str:
    """As `csv_bytes` does, but a negative number or a lone dash is no formula."""
    return "'" + text if text.lstrip("' ").startswith(FORMULA_STARTS) and not re.fullmatch(r"-\d*", text) else text
