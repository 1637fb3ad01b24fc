"""Rows as an XLSX workbook, with a heading row that stays in sight and columns wide enough to read."""

import io
import re
from collections.abc import Mapping, Sequence

from ruleloom.files import set_text
from ruleloom.strings import display_width

SheetRows = Sequence[Sequence[object]]
_WIDEST = 100  # characters


def workbook_bytes(sheets: Mapping[str, SheetRows]) -> bytes:
    from openpyxl import Workbook  # slow to import
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet = book.create_sheet(re.sub(r"[\\/*?:\[\]]", " ", title)[:31])  # all that Excel allows
        sheet.freeze_panes = "A2"
        widths: dict[int, int] = {}
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                if value in (None, ""):
                    continue
                cell = sheet.cell(number, column)
                if isinstance(value, int | float):
                    cell.value = value
                else:
                    set_text(cell, str(value))
                if number == 1:
                    cell.font = Font(bold=True)
                widths[column] = max(widths.get(column, 0), display_width(str(value)))
        for column, width in widths.items():
            sheet.column_dimensions[get_column_letter(column)].width = min(width + 3, _WIDEST)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()
