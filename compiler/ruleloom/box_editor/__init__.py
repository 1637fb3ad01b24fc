"""A user's own box: making one to fill in, checking it, editing it and drawing it.

`path` is a folder of CSV files or a workbook. Rows are known by `line`, their number in a spreadsheet, which no
edit changes. Bad input raises RuleloomError and leaves the file as it was.
"""

from ruleloom.box_editor.audit import Audit, Demand, Empty, audit_box
from ruleloom.box_editor.column_help import Choice, Heading
from ruleloom.box_editor.create import new_box
from ruleloom.box_editor.edit import add_board, add_row, is_bundled, paint, remove_row, set_cell, set_cells
from ruleloom.box_editor.find_game import game_of_box
from ruleloom.box_editor.forms import BoardForm, BoxForm, FormRow, TableForm, open_box
from ruleloom.box_editor.preview import box_html, show_box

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
