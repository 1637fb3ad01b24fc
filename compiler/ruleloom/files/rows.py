"""What the CSV and XLSX readers both produce: numbered rows of text cells."""

from typing import NamedTuple

Row = tuple[int, list[str]]


class DateOrTime(str):
    """The text of a workbook's cell that holds a date or a time, as a score typed as 33:31 or 3-1 may have become."""

    __slots__ = ()


class Sheet(NamedTuple):
    """Rows are numbered as a spreadsheet shows them. Empty rows, and empty cells at a row's end, are left out."""

    name: str
    rows: list[Row]


def trim(cells: list[str]) -> list[str]:
    """Remove the empty cells from the end of a row, in place, and return the row."""
    while cells and not cells[-1].strip():
        cells.pop()
    return cells
