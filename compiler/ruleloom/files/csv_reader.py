"""A file as rows of cells."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from ruleloom.files.source import OLD_OFFICE, ZIP, Source
from ruleloom.files.text import read_lines
from ruleloom.i18n.message import Message

Row = tuple[int, list[str]]

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠")
_SEPARATORS = "\t;,|"
_RARE_SEPARATORS = "，；"
_END = "\ufdd0"  # a non-character: as a last line, it shows whether a quote was left open


class Sheet(NamedTuple):
    """Rows are numbered as a spreadsheet shows them. Empty rows, and empty cells at a row's end, are left out."""

    name: str
    rows: list[Row]


def is_workbook(source: Source) -> bool:
    return source.head().startswith((ZIP, OLD_OFFICE))


def read_sheets(source: Source) -> list[Sheet]:
    """Each sheet of a workbook, or the one sheet of a CSV or TSV file, which is named after the file."""
    if not is_workbook(source):
        name = os.path.splitext(os.path.basename(source.path or source.name))[0]
        return [Sheet(name, list(separated_rows(source, read_lines(source))))]
    from ruleloom.files.xlsx_reader import read_workbook

    sheets = read_workbook(source)
    for _, fault in sheets:
        if fault:
            raise fault
    return [sheet for sheet, _ in sheets]


def separated_rows(source: Source, lines: Iterable[str]) -> Iterator[Row]:
    """The rows of a CSV or TSV file, read as they are asked for."""
    import csv

    ended = (line + "\n" for line in lines)
    head = list(islice(ended, 200))
    declared = head[0].rstrip("\n").strip('"') if head else ""
    if declared[:4].lower() == "sep=" and len(declared) > 4 and declared[4] != '"':
        separator, head = declared[4], head[1:]
    else:
        separator = _separator(head)
    reader = csv.reader(chain(head, ended, [_END]), delimiter=separator, skipinitialspace=separator != " ")
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells and cells[-1].endswith(_END):
                if cells != [_END]:
                    raise source.error(Message("files.open-quote"), number)
            elif trim(cells):
                yield number, [_unguarded(cell) if cell[:1] == "'" else cell for cell in cells]
    except csv.Error:
        raise source.error(Message("files.open-quote"), number + 1) from None


def trim(cells: list[str]) -> list[str]:
    while cells and not cells[-1].strip():
        cells.pop()
    return cells


def _unguarded(cell: str) -> str:
    """Drop the apostrophe that `csv_bytes` puts before what would be a formula."""
    return cell[1:] if cell.lstrip("' ").startswith(FORMULA_STARTS) else cell


def _separator(lines: list[str]) -> str:
    """The separator that respects the quotes and splits the most rows, the most evenly."""
    import csv

    def fitness(separator: str) -> tuple[int, bool, int]:
        widths: list[int] = []
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        clean = True
        while True:
            try:
                widths.append(len(next(reader)))
            except StopIteration:
                break
            except csv.Error:
                clean = False
        split = [width for width in widths if width > 1]
        return len(split), clean, max(map(split.count, set(split)), default=0)

    # All text quoted and commas between, as `csv_bytes` writes: whatever the cells hold, there is no doubt.
    text = "".join(lines)
    if '"' in text and re.fullmatch(r'(?:(?:"(?:[^"]|"")*+"|[-+\d.e]++)[,\n])*+(?:"(?:[^"]|"")*+)?', text):
        return ","
    for separators in (_SEPARATORS, _RARE_SEPARATORS):
        best = max(separators, key=fitness)
        if fitness(best)[0]:
            return best
    return ","
