"""A box, once it has been read."""

from __future__ import annotations

from typing import NamedTuple

# A number, a flag, an enum's member by id, a list of these, or None for an empty cell.
Value = int | bool | str | tuple[int | bool | str, ...] | None


class Row(NamedTuple):
    file: str
    line: int
    id: str  # its keys, without the player count
    cells: dict[str, Value]
    names: dict[str, str]  # by language
    origin: str


class Layout(NamedTuple):
    """A board."""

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
        self.fingerprint = ""

    @property
    def invented(self) -> bool:
        """Whether any of its values is marked as made up."""
        return "invented" in (self.origin, *(row.origin for rows in self.tables.values() for row in rows))
