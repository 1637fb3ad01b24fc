"""Reads a CSV, TSV or XLSX file as sheets, telling the kinds apart by their content."""

from pathlib import Path

from ruleloom.files.csv_reader import separated_rows
from ruleloom.files.rows import Sheet
from ruleloom.files.source import Source, is_workbook
from ruleloom.files.text import read_lines


def read_sheets(source: Source) -> list[Sheet]:
    """Each sheet of a workbook, or the one sheet of a CSV or TSV file, which is named after the file."""
    if not is_workbook(source):
        return [Sheet(Path(source.path or source.name).stem, list(separated_rows(source, read_lines(source))))]
    from ruleloom.files.xlsx_reader import read_workbook

    sheets = read_workbook(source)
    for _, fault in sheets:
        if fault:
            raise fault
    return [sheet for sheet, _ in sheets]
