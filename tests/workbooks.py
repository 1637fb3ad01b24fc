"""Workbooks for tests to read."""

import io

import openpyxl

from ruleloom.files import set_text


def xlsx_bytes(sheets):
    """A plain workbook, with a sheet for each name."""
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                if isinstance(value, int | float):
                    sheet.cell(number, column, value)
                elif value is not None:
                    set_text(sheet.cell(number, column), str(value))
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()
