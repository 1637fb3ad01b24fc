"""A user's own box: making one to fill in, checking it, editing it and drawing it.

`path` is a folder of CSV files or a workbook. Rows are known by `line`, their number in a spreadsheet, which no
edit changes. Bad input raises RuleloomError and leaves the file as it was.
"""

from ruleloom.boxing.auditing import Audit, Demand, Empty, audit_box
from ruleloom.boxing.columns import Choice, Heading
from ruleloom.boxing.editing import add_board, add_row, is_bundled, paint, remove_row, set_cell, set_cells
from ruleloom.boxing.forms import BoardForm, BoxForm, FormRow, TableForm, open_box
from ruleloom.boxing.locating import game_of_box
from ruleloom.boxing.showing import box_html, show_box
from ruleloom.boxing.starting import new_box

__all__ = [
    "Audit",
    "BoardForm",
    "BoxForm",
    "Choice",
    "Demand",
    "Empty",
    "FormRow",
    "Heading",
    "TableForm",
    "add_board",
    "add_row",
    "audit_box",
    "box_html",
    "game_of_box",
    "is_bundled",
    "new_box",
    "open_box",
    "paint",
    "remove_row",
    "set_cell",
    "set_cells",
    "show_box",
]
