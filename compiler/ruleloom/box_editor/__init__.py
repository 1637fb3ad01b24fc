"""A user's own box: making one to fill in, checking it, editing it, drawing it and handing it on.

`path` is a folder of CSV files or a workbook. Rows are known by `line`, their number in a spreadsheet, which no
edit changes. Bad input raises RuleloomError and leaves the file as it was.
"""

from ruleloom.box_editor.audit import Audit, Demand, Empty, audit_box
from ruleloom.box_editor.boards import add_board, copy_board, delete_board, import_board, paint, rename_board
from ruleloom.box_editor.column_help import Choice, Heading
from ruleloom.box_editor.create import new_box
from ruleloom.box_editor.edit import add_row, remove_row, set_cell, set_cells
from ruleloom.box_editor.find_game import game_of_box
from ruleloom.box_editor.forms import BoardForm, BoxForm, FormRow, TableForm, open_box
from ruleloom.box_editor.laying import lay_board
from ruleloom.box_editor.preview import box_html, show_box
from ruleloom.box_editor.shelf import copy_box, delete_box, export_box, rename_box, restore_box
from ruleloom.box_editor.storage import is_bundled
from ruleloom.box_editor.tiles import paint_tiles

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
    "copy_board",
    "copy_box",
    "delete_board",
    "delete_box",
    "export_box",
    "game_of_box",
    "import_board",
    "is_bundled",
    "lay_board",
    "new_box",
    "open_box",
    "paint",
    "paint_tiles",
    "remove_row",
    "rename_board",
    "rename_box",
    "restore_box",
    "set_cell",
    "set_cells",
    "show_box",
]
