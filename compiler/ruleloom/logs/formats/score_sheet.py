"""Finds the typed-in score sheets among a sheet's rows, and reads the header of each.

The rest of a score sheet needs the game's words, and is read by `referee/score_sheets`.
"""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.files.rows import Row
from ruleloom.i18n.message import Message
from ruleloom.logs import punctuation
from ruleloom.logs.formats.text import split_games
from ruleloom.logs.headers import CHECKS, Headers
from ruleloom.logs.model import ReadProblem
from ruleloom.logs.record import Record
from ruleloom.strings import fold, tidy

SHEET_FORMAT = 1


def column_letters(column: int) -> str:
    """A for column 0, AA for column 26."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


class CellLine(int):
    """A row's number, which also knows a cell of that row. It stands wherever a line's number does."""

    cell: str


def cell_line(row: int, column: int) -> CellLine:
    line = CellLine(row)
    line.cell = f"{column_letters(column)}{row}"
    return line


def sheet_format(cells: list[str], headers: Headers) -> int | None:
    """The format of the score sheet that this row opens with the cells `Record` and `score sheet v1`, if it does."""
    for label, value in pairwise(filter(None, (fold(cell).rstrip(": ") for cell in cells))):
        if label in map(fold, headers.keywords["record"]):
            kind = punctuation.pattern(r"(.*?) ?(?:v ?(\d{1,4}))?").fullmatch(value)
            if kind and kind[1] in map(fold, headers.keywords["score-sheet"]):
                return int(kind[2] or SHEET_FORMAT)
    return None


def looks_like_score_sheet(rows: list[Row], headers: Headers) -> bool:
    """Whether these opening rows have a score sheet's labels: some side by side, and the result under the players."""
    labels = [[key for cell in cells if (key := _key(cell, headers))] for _, cells in rows]
    firsts = [keys[0] for keys in labels if keys]
    return any(keys[1:] for keys in labels) and ("players", "result") in pairwise(firsts)


def score_sheet_games(rows: Iterable[Row], headers: Headers) -> Iterator[Record]:
    """A game for each row that opens a score sheet. Any rows above the first are its title."""
    own: list[Row] = []
    opening: tuple[int, int] | None = None  # the index of that row, and the format that it states
    for row in rows:
        if (stated := sheet_format(row[1], headers)) is not None:
            if opening:
                yield from _game(own, *opening, headers)
                own = []
            opening = len(own), stated
        own.append(row)
        if len(own) > limits.EVENTS:
            raise RuleloomError(Message("notation.many-events", limit=limits.EVENTS), line=row[0])
    if opening:
        yield from _game(own, *opening, headers)


def _game(rows: list[Row], opening: int, stated: int, headers: Headers) -> Iterator[Record]:
    lines: list[tuple[int, str]] = []
    rest: list[Row] = []
    problems = []
    has_players = False
    labels: dict[str, int] = {}
    for index, (number, row) in enumerate(_without_margins(rows, opening)):
        cells = [cell.strip() for cell in row if tidy(cell)]
        key = _key(cells[0], headers) if cells else None
        if key == "players" and has_players and fold(cells[0]) in headers.columns:
            key = None  # in some languages the same word heads a table's column of players
        if key == "players":
            has_players = True
            rest.append((number, row))  # its columns say whose results stand under it
        if index == opening or (key and key not in CHECKS):
            lines += [(number, line) for line in _header_lines(cells, headers, index == opening)]
            labels |= {word: cell_line(number, at) for at, cell in enumerate(row) if (word := _key(cell, headers))}
        elif index < opening:
            lines.append((number, " ".join(cells)))
        else:
            rest.append((number, row))
    if stated > SHEET_FORMAT:
        problems.append(ReadProblem(rows[opening][0], Message("sheet.later-format", format=stated)))
    records = list(islice(split_games(lines, headers), 2)) or [Record(rows[opening][0])]
    problems += [ReadProblem(record.line, Message("sheet.second-header")) for record in records[1:]]
    records[0].problems += problems
    records[0].blank_labels = {key: line for key, line in labels.items() if key not in records[0].header}
    records[0].score_sheet = [] if problems else rest
    yield records[0]


def _without_margins(rows: list[Row], opening: int) -> list[Row]:
    """Blank out the letters and numbers round the paper's grid, if they were typed too."""
    margin, first = next((column, cell) for column, cell in enumerate(rows[opening][1]) if tidy(cell))
    is_numbered = tidy(first).isdecimal()
    kept = []
    for index, (number, row) in enumerate(rows):
        cells = [fold(cell) for cell in row if tidy(cell)]
        is_letters = len(cells) > 5 and cells == [column_letters(column).lower() for column in range(len(cells))]
        if is_letters and (is_numbered or index < opening):
            row = []
        elif is_numbered and row[margin:] and tidy(row[margin]).isdecimal():
            row = [*row[:margin], "", *row[margin + 1 :]]
        kept.append((number, row))
    return kept


def _key(cell: str, headers: Headers) -> str | None:
    return headers.word_key(punctuation.split_colons(cell)[0])


def _header_lines(cells: list[str], headers: Headers, opens: bool) -> list[str]:
    """A row holds several header words, each followed by its value. One that was left blank gives no line."""
    fields: list[list[str]] = []
    for cell in cells:
        takes_rest = fields and _key(fields[0][0], headers) in ("players", "note")
        is_label = _key(cell, headers) or (opens and fold(cell).rstrip(": ") in map(fold, headers.keywords["record"]))
        if not fields or (is_label and not takes_rest):
            fields.append([part for part in punctuation.split_head(cell) or [cell] if part.strip()] or [cell])
        else:
            fields[-1].append(" ".join(cell.splitlines()))
    known = [field for field in fields if field[1:] and sheet_format(field, headers) is None]
    return [f"{label}: {', '.join(values)}" for label, *values in known]
