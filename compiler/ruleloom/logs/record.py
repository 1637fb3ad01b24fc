"""One game of a file, before its events are parsed."""

from collections.abc import Iterator

from ruleloom.i18n.message import Message
from ruleloom.logs.model import HeaderField, ReadProblem


class Record:
    """One game's parsed header and raw lines. It is pickled for worker processes."""

    __slots__ = (
        "body",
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
        "sheet",
        "tags",
        "title",
        "transcript",
        "typed",
    )

    def __init__(self, line: int, pgn: bool = False) -> None:
        self.index = 1  # among the file's games
        self.sheet: str | None = None  # in a workbook
        self.line = line  # the first
        self.header: dict[str, HeaderField] = {}  # by keyword key; repeated free text is joined by line feeds
        self.tags: dict[str, HeaderField] = {}  # by name as typed
        self.title: list[str] = []
        self.problems: list[ReadProblem] = []
        self.encoding_warning: Message | None = None  # on the first game of a file
        self.pgn = pgn
        self.kind = "log"  # or "pad" or "result", as a `Record:` line says

        # A log or a sheet.
        self.numbers: list[int] = []
        self.typed: list[str] = []  # each of those lines
        self.body: list[str] = []  # the same, with the title and the header blank
        self.rereadings: dict[int, list[str]] = {}  # by line: other ways to join a row's cells
        self.opening = 0  # lines above a header of free text alone: a title, unless they read as events

        # A PGN transcript.
        self.transcript = ""
        self.movetext = ""
        self.movetext_line = line

    def source_lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its number, as typed. A sheet's row is given as the line that it stands for."""
        if self.pgn:
            return enumerate(self.transcript.rstrip().split("\n"), self.line)
        return zip(self.numbers, self.typed, strict=True)
