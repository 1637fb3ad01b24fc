"""Reads a log kept as a sheet, by turning each row into the line of text that it stands for."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ruleloom import limits
from ruleloom.files import DateOrTime
from ruleloom.files.rows import Row
from ruleloom.i18n.message import Message
from ruleloom.logs import punctuation
from ruleloom.logs.formats.grid import is_grid_row
from ruleloom.logs.formats.score_sheet import looks_like_score_sheet, score_sheet_games, sheet_format
from ruleloom.logs.formats.text import split_games
from ruleloom.logs.headers import CHECKS, Headers
from ruleloom.logs.memo import remember
from ruleloom.logs.model import ReadProblem
from ruleloom.logs.record import Record
from ruleloom.strings import fold, tidy

_OPENING = 10  # rows in which a score sheet must say that it is one
_ORDER = {"column-player": 0, "column-action": 1}  # every other column is details
# What a spreadsheet makes of 34:30 or 12-5, once it is saved as CSV.
_TIME_OR_DATE = (
    r"(?i)(?:\d+ days?, )?\d+:\d\d:00(?: [ap]m)?|\d\d?:\d\d [ap]m|(?:19|20)\d\d[-/]\d\d?[-/]\d\d?(?:[ T][\d:]+)?"
    r"|\d\d?[/.]\d\d?[/.]\d{2,4}|\d+月\d+日"
    r"|\d\d?-[a-z]{3}(?:-\d+)?|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)-\d\d"
)


def sheet_games(rows: Iterable[Row], headers: Headers) -> Iterator[Record]:
    rest = iter(rows)
    opening = list(islice(rest, _OPENING))
    if any(sheet_format(cells, headers) is not None for _, cells in opening):
        return score_sheet_games(chain(opening, rest), headers)
    return _log_games(chain(opening, rest), headers, looks_like_score_sheet(opening, headers))


def _log_games(rows: Iterable[Row], headers: Headers, unmarked_sheet: bool) -> Iterator[Record]:
    layout = _Layout(headers)
    for record in split_games(((number, layout.line(number, cells)) for number, cells in rows), headers):
        last, record.unmarked_sheet = record.numbers[-1], unmarked_sheet
        record.rereadings = {line: layout.rereadings.pop(line) for line in list(layout.rereadings) if line <= last}
        record.cells = {line: layout.cells.pop(line) for line in list(layout.cells) if line <= last}
        while layout.problems and layout.problems[0].line <= last:
            record.problems.append(layout.problems.pop(0))
        yield record


def sheet_lines(rows: Iterable[Row], headers: Headers) -> list[tuple[int, str]]:
    """The numbered lines that the rows stand for, without the blank ones and the comments."""
    layout = _Layout(headers)
    return [(number, line) for number, cells in rows if punctuation.content(line := layout.line(number, cells))]


def has_header(rows: Iterable[Row], headers: Headers) -> bool:
    layout = _Layout(headers)
    return any(headers.line_key(layout.line(number, cells)) in ("game", "players") for number, cells in rows)


class _Layout:
    """Turns rows into lines, following the most recent row of column headings."""

    def __init__(self, headers: Headers) -> None:
        self._headers = headers
        self._columns: dict[int, str] = {}
        self._memo: dict[tuple[str, ...], tuple[str, list[str]]] = {}
        self.rereadings: dict[int, list[str]] = {}
        self.cells: dict[int, list[str]] = {}
        self.problems: list[ReadProblem] = []

    def line(self, number: int, row: list[str]) -> str:
        """The row as a line. Other ways to read it are noted under its number."""
        key = tuple(row)
        line, others = self._memo.get(key) or self._line(number, key)
        if others and len(self.rereadings) < limits.EVENTS:
            self.rereadings[number] = others
        return line

    def _line(self, number: int, row: tuple[str, ...]) -> tuple[str, list[str]]:
        cells = {column: text for column, cell in enumerate(row) if (text := tidy(cell))}
        if self._take_headings(number, cells):
            return "# " + ", ".join(cells.values()), []
        for column, kind in self._columns.items():
            if kind == "column-number" and cells.get(column, "").rstrip(".)").isdigit():
                del cells[column]
        if not cells:
            return "", []
        notes = [column for column in cells if self._columns.get(column) == "column-note"]
        start, first = next(iter(cells.items()))
        key = self._headers.word_key(punctuation.split_colons(first)[0])
        if len(cells) == 2 and self._headers.record_kind(*cells.values()):
            return ": ".join(cells.values()), []
        # Words of a header row may spill into any column, but a note may well begin "Note:".
        if key in CHECKS:
            for column, text in cells.items():
                is_date = isinstance(row[column], DateOrTime) or punctuation.pattern(_TIME_OR_DATE).fullmatch(text)
                if is_date and column not in notes:
                    self.problems.append(ReadProblem(number, Message("formats.score-as-date", text=text)))
                    return f"# {first} {text}", []
        if (key or punctuation.split_head(first)) and not (start in notes and start > 0):
            return _items(cells, notes, spills=key is not None and key not in CHECKS)
        comment = [cells.pop(column) for column in notes]
        order = sorted(cells, key=lambda column: _ORDER.get(self._columns.get(column, ""), 2))
        words = [cells[column] for column in order]
        others = []
        if len(words) > 1:
            if len(punctuation.split_items(words[-1])) > 1:  # several items in the last cell
                others.append(f"{' '.join(words[:-1])}: {words[-1]}")
            others.append(", ".join(words))  # a text log that was saved as a sheet
        line = _commented(" ".join(words), comment)
        if is_grid_row(row) and len(self.cells) < limits.EVENTS:
            self.cells[number] = list(row)
        else:
            remember(self._memo, row, (line, others), line)
        return line, others

    def _take_headings(self, number: int, cells: dict[int, str]) -> bool:
        """If the row is one of column headings, adopt it and return True."""
        if len(cells) < 2:
            return False
        words = self._headers.columns
        # "Detail 2" and "Action:" are headings too.
        columns = {index: key for index, text in cells.items() if (key := words.get(fold(text).rstrip("0123456789: ")))}
        kinds = set(columns.values())
        if len(kinds) < 2 or (len(columns) < len(cells) and "column-action" not in kinds):
            return False
        for column in sorted(cells.keys() - columns.keys()):
            note = self._headers.keywords["column-note"][0]
            self.problems.append(ReadProblem(number, Message("notation.unknown-column", word=cells[column], note=note)))
            columns[column] = "column-note"
        if columns != self._columns:
            self._columns = columns
            self._memo.clear()
        return True


def _items(cells: dict[int, str], notes: list[int], spills: bool) -> tuple[str, list[str]]:
    """A header or check row as a line. A Note cell is a comment after an empty cell, and else may be an item."""
    comment = [cells.pop(column) for column in notes if column > min(cells) and column - 1 not in cells]
    texts = list(cells.values())
    others = [_listed(texts[:-1])] if not spills and len(cells) > 1 and max(cells) in notes else []
    return _commented(_listed(texts), comment), others


def _listed(cells: list[str]) -> str:
    first, *rest = cells
    parts = punctuation.split_head(first)
    if parts is None:
        return f"{first}: {', '.join(rest)}".rstrip()
    return ", ".join(cells) if parts[1] else f"{first} {', '.join(rest)}".rstrip()


def _commented(line: str, notes: list[str]) -> str:
    return f"{line}  # {', '.join(notes)}".lstrip() if notes else line
