"""A new box as a workbook, with drop-down lists and colours. Importing this loads openpyxl."""

import io
from collections.abc import Collection, Sequence
from math import ceil
from typing import Any

import openpyxl
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation

from ruleloom import limits
from ruleloom.box_editor.column_help import NAME, Choice, Heading
from ruleloom.box_editor.draft import Draft
from ruleloom.drawing import load_theme
from ruleloom.drawing.colours import legible_on
from ruleloom.drawing.svg import ems
from ruleloom.files import set_text
from ruleloom.game.boxes.cells import letters
from ruleloom.game.boxes.sheets import TITLE_LENGTH
from ruleloom.game.game import Game
from ruleloom.i18n import Voice

_TO_FILL = "#fff3bf"
_LISTS = "(lists)"
_LONGEST = 255  # in Excel: a prompt, or a list that is written out


def workbook_bytes(
    game: Game, voice: Voice, drafts: Sequence[Draft], folder: str, empty: Collection[tuple[str, int, str]]
) -> bytes:
    writer = _Writer(game, voice)
    for draft in drafts:
        if draft.kinds:
            writer.board(draft, folder)
        elif draft.headings:
            writer.table(draft, empty)
        else:
            writer.about(draft)
    stream = io.BytesIO()
    writer.book.save(stream)
    return stream.getvalue()


def _fill(colour: str) -> PatternFill:
    return PatternFill("solid", start_color=f"FF{colour[1:]}", end_color=f"FF{colour[1:]}")


def _height(text: str, width: float) -> float:
    """The height in points of a row whose text wraps at `width` characters."""
    return min(16 * (ceil(ems(text) * 2.2 / width) + 0.6), 400)


class _Writer:
    def __init__(self, game: Game, voice: Voice) -> None:
        self.theme = load_theme(game)
        self.voice = voice
        self.book = openpyxl.Workbook()
        self.book.remove(self.book.worksheets[0])
        side = Side("thin", color="FFD0D0D0")
        self._border = Border(side, side, side, side)

    def _sheet(self, title: str, draft: Draft) -> Any:
        sheet = self.book.create_sheet(title[:TITLE_LENGTH])
        for line, row in enumerate(draft.rows, 1):
            for column, value in enumerate(row, 1):
                if isinstance(value, str):
                    set_text(sheet.cell(line, column), value)
                elif value is not None:
                    sheet.cell(line, column, value)
        for cell in sheet[1]:
            self._as_heading(cell)
        sheet.page_setup.orientation = "landscape"
        sheet.page_setup.fitToHeight = 0
        sheet.sheet_properties.pageSetUpPr.fitToPage = True
        return sheet

    def _as_heading(self, cell: Any) -> None:
        cell.font = Font(bold=True, color=f"FF{self.theme.on_accent[1:]}")
        cell.fill = _fill(self.theme.accent)
        cell.alignment = Alignment(horizontal="center", vertical="center")

    def _as_note(self, sheet: Any, line: int, columns: int, width: float) -> None:
        sheet.merge_cells(start_row=line, end_row=line, start_column=1, end_column=columns)
        sheet.cell(line, 1).alignment = Alignment(wrap_text=True, vertical="top")
        sheet.row_dimensions[line].height = _height(sheet.cell(line, 1).value, width)

    def about(self, draft: Draft) -> None:
        sheet = self._sheet(draft.name, draft)
        sheet.column_dimensions["A"].width, sheet.column_dimensions["B"].width = 12, 70
        for line, row in enumerate(draft.rows, 1):
            if len(row) == 1:
                self._as_note(sheet, line, 2, 82)

    def table(self, draft: Draft, empty: Collection[tuple[str, int, str]]) -> None:
        sheet = self._sheet(draft.name, draft)
        heights = []
        for column, heading in enumerate(draft.headings, 1):
            help, letter = sheet.cell(2, column), letters(column)
            longest = max(ems(str(row[column - 1] or "")) for row in [draft.rows[0], *draft.rows[2:]])
            width = min(max(16, longest * 2.4, ems(help.value) * 0.5), 48)
            sheet.column_dimensions[letter].width = width
            heights.append(_height(help.value, width))
            help.alignment, help.fill = Alignment(wrap_text=True, vertical="top"), _fill(self.theme.tint)
            help.font = Font(size=10)
            # As text, or a spreadsheet would make a date of a list such as 1/2.
            form = "General" if heading.bounds and not heading.many else "@"
            sheet.column_dimensions[letter].number_format = form
            for line in range(3, len(draft.rows) + 1):
                cell = sheet.cell(line, column)
                cell.number_format, cell.border, cell.alignment = form, self._border, Alignment(horizontal="center")
                if (draft.name, line, heading.name) in empty:
                    cell.fill = _fill(_TO_FILL)
            if not heading.name.startswith(NAME):
                self._validate(sheet, f"{letter}3:{letter}{limits.BOX_ROWS + 2}", heading)
        sheet.row_dimensions[2].height = max(heights)
        sheet.freeze_panes = "A3"

    def board(self, draft: Draft, folder: str) -> None:
        sheet = self._sheet(f"{folder.removesuffix('s')} {draft.name}", draft)
        side = limits.BOARD_SIDE
        self._as_note(sheet, 2, 13, 13 * 8)
        for at in range(1, side + 1):
            sheet.column_dimensions[letters(at + 1)].width = 9
            sheet.row_dimensions[at + 2].height = 30
            self._as_heading(sheet.cell(at + 2, 1))
            for column in range(2, side + 2):
                cell = sheet.cell(at + 2, column)
                cell.border = self._border
                cell.alignment = Alignment(horizontal="center", vertical="center", shrink_to_fit=True)
        cells = f"B3:{letters(side + 1)}{side + 2}"
        self._validate(sheet, cells, Heading("", "", "", choices=tuple(draft.kinds)))
        for kind in draft.kinds:
            colour, word = self.theme.cells[kind.id], kind.word.replace('"', '""')
            font = Font(color=f"FF{legible_on(colour, self.theme.ink)[1:]}")
            rule = FormulaRule([f'OR(B3="{word}",B3="{kind.id}")'], fill=_fill(colour), font=font)  # type: ignore[no-untyped-call]
            sheet.conditional_formatting.add(cells, rule)
        sheet.freeze_panes = "B3"
        sheet.sheet_view.showRowColHeaders = False  # they are out of step with the board's own

    def _validate(self, sheet: Any, cells: str, heading: Heading) -> None:
        """Add a drop-down list or a range. It only warns, since more spellings are read than are listed."""
        rule = DataValidation(allow_blank=True, errorStyle="warning", showInputMessage=bool(heading.hint))
        rule.prompt = heading.hint[:_LONGEST] or None
        if heading.choices:
            rule.type, rule.formula1 = "list", self._list(heading.choices)
        elif heading.bounds and not heading.many:
            rule.type, rule.operator = "whole", "between"
            rule.formula1, rule.formula2 = map(str, heading.bounds)
        rule.showErrorMessage = bool(rule.type) and not heading.many
        rule.error = (heading.hint or self.voice.text("boxing.pick"))[:_LONGEST]
        rule.add(cells)
        sheet.add_data_validation(rule)

    def _list(self, choices: Sequence[Choice]) -> str:
        words = [choice.word for choice in choices]
        if len(",".join(words)) <= _LONGEST and not set('",') & set("".join(words)):
            return f'"{",".join(words)}"'
        lists = self.book[_LISTS] if _LISTS in self.book else self.book.create_sheet(_LISTS)
        lists.sheet_state = "hidden"
        column = lists.max_column + 1
        for line, word in enumerate(words, 1):
            set_text(lists.cell(line, column), word)
        return f"'{_LISTS}'!${letters(column)}$1:${letters(column)}${len(words)}"
