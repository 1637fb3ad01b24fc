"""The score sheet as a spreadsheet, with the same cells as on paper."""

import io
import os
from pathlib import Path

from ruleloom import resources
from ruleloom.errors import RuleloomError
from ruleloom.files import csv_bytes, set_text
from ruleloom.i18n.message import Message
from ruleloom.printing.documents.scoresheet import ScoreSheet, score_sheet
from ruleloom.printing.job import Job
from ruleloom.printing.request import Request
from ruleloom.printing.validation import checked

SPREADSHEETS = ("xlsx", "csv")
_CHARACTERS = 0.72  # of a column's width for each mm on paper, as typing takes more room than a short form


def score_spreadsheet(request: Request, format: str = "xlsx", beside: str | Path | None = None) -> bytes:
    """An empty score sheet as "xlsx" or "csv", in the first language. Filled in, it is a log.

    It names a club's own game and box by their paths from `beside`, the folder in which it will be kept, or else by
    their whole paths.
    """
    request = checked(request)
    if format not in SPREADSHEETS:
        raise RuleloomError(Message("print.not-one-of", option="format", word=format, options=list(SPREADSHEETS)))
    if request.doc != "scoresheet":
        raise RuleloomError(Message("sheet.only-scoresheet"))
    job = Job(request._replace(languages=request.languages[:1]))
    known: dict[str, object] = {}
    for key, written in (("game", job.game.folder), ("box", request.box)):
        if written and (path := Path(written).resolve()).exists() and not path.is_relative_to(resources.SPECS):
            known[key] = Path(os.path.relpath(path, Path(beside).resolve()) if beside else path).as_posix()
    sheet, say = score_sheet(job, known), job.writer.voice.say
    rows = [[""] * len(sheet.grid.widths) for _ in sheet.grid.rows]
    for texts, row in zip(rows, sheet.grid.rows, strict=True):
        for cell in row.cells:
            texts[cell.column] = say(cell.text)
    rows += [[], *([f"# {' '.join(say(line).split())}"] for line in sheet.key.lines())]
    job.require_words()
    return csv_bytes(rows) if format == "csv" else _workbook(job, sheet, rows)


def _workbook(job: Job, sheet: ScoreSheet, rows: list[list[str]]) -> bytes:
    import openpyxl
    from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.properties import PageSetupProperties

    book = openpyxl.Workbook()
    page = book.worksheets[0]
    colours = {name: colour.lstrip("#") for name, colour in job.art.palette.items()}
    line = Side("thin", color=colours["line"])
    border = Border(left=line, right=line, top=line, bottom=line)
    for number, row in enumerate(sheet.grid.rows, 1):
        page.row_dimensions[number].height = max(row.least * 3.6, 32 if row.most > 9 else 20)
        for cell in (cell for cell in row.cells if cell.kind != "gap"):
            target = page.cell(number, cell.column + 1)
            target.number_format = "@"  # or 3-1 would become a date
            if text := rows[number - 1][cell.column]:
                set_text(target, text)
            target.border = border
            across = "center" if cell.kind in ("heading", "mark") else "left"
            target.alignment = Alignment(horizontal=across, vertical="center", wrap_text=True)
            if cell.kind not in ("box", "order", "mark"):
                ink, ground = ("on_frame", "frame") if cell.kind == "count" else ("heading", "tint")
                target.font = Font(name="Calibri", size=10, bold=True, color=colours[ink])
                target.fill = PatternFill("solid", fgColor=colours[ground])
            if cell.span > 1:
                page.merge_cells(None, number, cell.column + 1, number, cell.column + cell.span)
    for number, texts in enumerate(rows[len(sheet.grid.rows) + 1 :], len(sheet.grid.rows) + 2):
        set_text(page.cell(number, 1), texts[0])
        page.cell(number, 1).font = Font(name="Calibri", size=10, color=colours["muted"])
        page.cell(number, 1).alignment = Alignment(vertical="top", wrap_text=True)
        page.merge_cells(None, number, 1, number, len(sheet.grid.widths))
        page.row_dimensions[number].height = 14 * (1 + len(texts[0].encode()) // 150)
    for column, width in enumerate(sheet.grid.widths, 1):
        page.column_dimensions[get_column_letter(column)].width = width * _CHARACTERS + 1
    title = job.writer.voice.text("print.scoresheet")
    page.title = "".join(char for char in title if char not in "[]:*?/\\")[:31] or page.title
    page.sheet_view.showGridLines = False
    page.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    page.page_setup.fitToHeight = 0
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()
