"""One game of a file, before its events are parsed."""

from collections.abc import Iterable, Iterator

from ruleloom.files.rows import Row
from ruleloom.i18n.message import Message
from ruleloom.logs.model import HeaderField, ReadProblem
from ruleloom.logs.punctuation import without_comment
from ruleloom.strings import tidy


class Record:
    """One game's parsed header and raw lines. It is pickled for worker processes."""

    __slots__ = (
        "blank_labels",
        "body",
        "cells",
        "doubt",
        "encoding_warning",
        "header",
        "index",
        "kind",
        "line",
        "movetext",
        "movetext_line",
        "numbers",
        "opening",
        "pgn",
        "problems",
        "rereadings",
        "score_sheet",
        "sheet",
        "tags",
        "title",
        "title_numbers",
        "transcript",
        "typed",
        "unmarked_sheet",
        "unread_sheets",
    )

    def __init__(self, line: int, pgn: bool = False) -> None:
        self.index = 1  # among the file's games
        self.sheet: str | None = None  # in a workbook
        self.line = line  # the first
        self.header: dict[str, HeaderField] = {}  # by keyword key; repeated free text is joined by line feeds
        self.tags: dict[str, HeaderField] = {}  # by name as typed
        self.title: list[str] = []
        self.title_numbers: list[int] = []
        self.unread_sheets: dict[str, list[tuple[int, str]]] = {}  # by name: the lines of sheets with no header
        self.problems: list[ReadProblem] = []
        self.encoding_warning: Message | None = None  # on the first game of a file
        self.pgn = pgn
        self.kind = "log"  # or "pad" or "result", as a `Record:` line says

        # A log or a sheet.
        self.numbers: list[int] = []
        self.typed: list[str] = []  # each of those lines
        self.body: list[str] = []  # the same, with the title and the header blank
        self.rereadings: dict[int, list[str]] = {}  # by line: other ways to join a row's cells
        self.cells: dict[int, list[str]] = {}  # by line: the rows that may belong to a numbered board
        self.opening = 0  # lines above a header of free text alone: a title, unless they read as events

        # A typed-in score sheet. Its lines are made from its rows once the game is known.
        self.score_sheet: list[Row] | None = None
        self.unmarked_sheet = False  # laid out as one, without the cells that say so
        self.blank_labels: dict[str, int] = {}  # by keyword key: the cells of those with nothing beside them
        self.doubt: tuple[int, Message, str] | None = None  # the line, cause and event at which they stop short

        # A PGN transcript.
        self.transcript = ""
        self.movetext = ""
        self.movetext_line = line

    def take_title(self, lines: Iterable[tuple[int, str]]) -> None:
        """Keep these numbered lines as the title, without the blank ones and the comments."""
        kept = {number: line.strip() for number, line in lines if tidy(without_comment(line))}
        self.title_numbers, self.title = list(kept), list(kept.values())

    def source_lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its number, as typed. A sheet's row is given as the line that it stands for."""
        if self.pgn:
            return enumerate(self.transcript.rstrip().split("\n"), self.line)
        return zip(self.numbers, self.typed, strict=True)
