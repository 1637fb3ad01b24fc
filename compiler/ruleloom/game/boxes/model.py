"""A box, once it has been read."""

from __future__ import annotations

from typing import NamedTuple

from ruleloom.errors import RuleloomError
from ruleloom.i18n import Joined
from ruleloom.i18n.message import Message

# A number, a flag, an enum's member by id, a list of these, or None for an empty cell.
Value = int | bool | str | tuple[int | bool | str, ...] | None


class Row(NamedTuple):
    file: str
    line: int  # 0 for a row that the spec gives
    id: str  # its keys, without the player count
    cells: dict[str, Value]
    names: dict[str, str]  # by language
    origin: str


class Layout(NamedTuple):
    """One board, as the box draws it."""

    file: str
    cells: dict[tuple[int, int], str]  # by column and row, from 1: the member of the board's enum


class Box:
    def __init__(self, path: str) -> None:
        self.path = path
        self.name = ""
        self.origin = ""
        self.tables: dict[str, list[Row]] = {}  # by sheet
        self.files: dict[str, str] = {}  # by sheet
        self.boards: dict[str, Layout] = {}
        self.empty_sheets: dict[str, int] = {}  # the line where each one's first row would stand
        self.fingerprint = ""

    @property
    def invented(self) -> bool:
        """Whether any of its values is marked as made up."""
        return "invented" in (self.origin, *(row.origin for rows in self.tables.values() for row in rows))


class WrongCell(RuleloomError):
    """`column` is a table's heading, or a board's letter."""

    def __init__(self, message: Message, file: str, line: int | None, column: str = "") -> None:
        super().__init__(message, file, line)
        self.column = column


class Unfilled(RuleloomError):
    """Nothing is wrong with the box, but too little is entered to lay the game out."""

    def __init__(self, gaps: list[Message]) -> None:
        super().__init__(Message("box.unfilled", gap=Joined(gaps)))
        self.gaps = gaps

    def __reduce__(self) -> tuple[type[Unfilled], tuple[list[Message]]]:
        return type(self), (self.gaps,)
