"""A sheet of a new box, before it is written as CSV or into a workbook."""

from collections.abc import Sequence
from typing import NamedTuple

from ruleloom.box_editor.column_help import Choice, Heading

Cell = int | str | None


class Draft(NamedTuple):
    """The first row has the headings, and the second explains them."""

    name: str
    rows: list[list[Cell]]
    headings: Sequence[Heading] = ()  # of a table
    kinds: Sequence[Choice] = ()  # of a board's cells
