"""Changing cells of a CSV file."""

import re

from ruleloom.files import Sheet, csv_bytes

Changes = dict[tuple[int, int], int | str]  # by line and column, from 1; an empty text clears the cell


def patched_csv(sheet: Sheet, changes: Changes) -> bytes:
    """The whole sheet as `csv_bytes` writes it, whatever form it had before. Every row keeps its line."""
    rows = {line: list(map(number_or_text, cells)) for line, cells in sheet.rows}
    for (line, column), value in changes.items():
        cells = rows.setdefault(line, [])
        cells += [""] * (column - len(cells))
        cells[column - 1] = value
    return csv_bytes(rows.get(line, []) for line in range(1, max(rows) + 1))


def number_or_text(cell: str) -> int | str:
    return int(cell) if re.fullmatch("0|-?[1-9][0-9]{0,12}", cell) else cell
