"""Reads a game that is recorded as a picture of the board, with each move's number in its cell.

        a  b  c
    1   .  3  .
    2   2  X  1

is the moves C2, A2, B1. Cells with no number, such as those of the first pieces, are not read.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ruleloom.i18n.message import Message
from ruleloom.logs import punctuation
from ruleloom.logs.model import ReadProblem, Vocabulary
from ruleloom.logs.punctuation import pattern
from ruleloom.logs.record import Record
from ruleloom.strings import fold

_CELL = r"\W{0,2}(\d{1,4})(?:\.0)?\W{0,2}|\D?|\W{2,3}|[oxbw]{2}"
_BORDERS = "[|｜│┃,;\t]"
_RULED_LINE = r"(?=.*[-=─━]{3})[^\w.]*"


class _Row(NamedTuple):
    line_index: int
    cells: list[tuple[float, str]]  # the filled ones, each with its position from the left
    bordered: bool  # if so, a position is a column's number, and otherwise an offset in the line


def is_grid_row(cells: Iterable[str]) -> bool:
    """Whether each cell holds at most a number or a mark."""
    return all(pattern(_CELL).fullmatch(fold(cell)) for cell in cells)


def read_grids(record: Record, vocabulary: Vocabulary) -> list[ReadProblem]:
    """Replace each numbered board in `record.body` by one line of moves, which stands at the board's first line."""
    letters, height = _board_of(vocabulary)
    problems = []
    for heading, rows in _grids(record, letters, height) if letters else []:
        first = (heading or rows[0]).line_index
        typos = [(row, text) for row in rows for _, text in row.cells if not is_grid_row([text])]
        problems += [
            ReadProblem(record.numbers[row.line_index], Message("formats.grid-cell", text=text[:60]))
            for row, text in typos
        ]
        if typos:
            continue
        cells = _numbered_cells(heading, rows, letters, height)
        fault = Message("formats.grid-shape") if cells is None else numbering_fault(cells)
        if fault:
            problems.append(ReadProblem(record.numbers[first], fault))
            continue
        record.body[first] = " ".join(cell for _, cell in sorted(cells or []))
    return problems


def _board_of(vocabulary: Vocabulary) -> tuple[list[str], int]:
    """The column letters and the number of rows, if a bare move is just a cell such as F5."""
    for verb in vocabulary.verbs:
        details = [detail for detail in verb.details if detail.written]
        if verb.plain and len(details) == 1:
            cells = [cell for word in details[0].words if (cell := re.fullmatch(r"([a-z])(\d+)", fold(word)))]
            if cells:
                return sorted({cell[1] for cell in cells}), max(int(cell[2]) for cell in cells)
    return [], 0


def _grids(record: Record, letters: list[str], height: int) -> list[tuple[_Row | None, list[_Row]]]:
    """Each board's row of letters, if it has one, and its rows. Their lines are blanked in the body."""
    runs: list[tuple[_Row | None, list[_Row]]] = [(None, [])]
    ruled = []
    for index, line in enumerate(record.body):
        row = _row(record, index)
        texts = [text for _, text in row.cells]
        if pattern(_RULED_LINE).fullmatch(line):
            ruled.append(index)
        elif texts[-len(letters) :] == letters and len(texts) <= len(letters) + 1:
            runs.append((row._replace(cells=row.cells[-len(letters) :]), []))
        elif not (is_grid_row(texts) or (runs[-1][0] and texts[0] == str(len(runs[-1][1]) + 1))):
            runs.append((None, []))
        elif texts or pattern(_BORDERS).search(line.strip()):
            if len(runs[-1][1]) == height:
                runs.append((None, []))
            runs[-1][1].append(row)
    grids = [(heading, rows) for heading, rows in runs if rows and (heading or len(rows) == height)]
    if grids:
        used = [row for heading, rows in runs if heading or len(rows) == height for row in (heading, *rows) if row]
        for index in ruled + [row.line_index for row in used]:
            record.body[index] = ""
    return grids


def _row(record: Record, index: int) -> _Row:
    line = punctuation.without_comment(record.body[index])
    cells = record.cells.get(record.numbers[index]) if line else None
    cells = cells or pattern(_BORDERS).split(line)
    if len(cells) == 1 or (len(cells) < 4 and any(len(cell.split()) > 1 for cell in cells)):  # at most a frame
        words = pattern(r"[^\s|｜│┃]+").finditer(line)
        return _Row(index, [((word.start() + word.end()) / 2, fold(word[0])) for word in words], bordered=False)
    return _Row(index, [(column, fold(cell)) for column, cell in enumerate(cells) if fold(cell)], bordered=True)


def _numbered_cells(
    heading: _Row | None, rows: list[_Row], letters: list[str], height: int
) -> list[tuple[int, str]] | None:
    """Each move's number and cell, or None if it is not clear where the cells lie."""
    labels = [row.cells[0][1].removesuffix(".0").strip(".:)") if row.cells else "" for row in rows]
    upwards = [str(number) for number in range(1, height + 1)]
    labelled = labels in (upwards[: len(rows)], upwards[::-1]) or (
        heading is not None and set(labels) <= set(upwards) and labels == sorted(set(labels), key=int)
    )
    if not labelled and len(rows) != height:
        return None
    numbered = []
    for row, label in zip(rows, labels if labelled else upwards, strict=True):
        columns = _columns(row, label if labelled else None, heading, len(letters))
        if columns is None:
            return None
        for column, text in columns.items():
            if (number := re.search(r"\d+", text)) and int(number[0]):
                numbered.append((int(number[0]), f"{letters[column].upper()}{label}"))
    return numbered


def _columns(row: _Row, label: str | None, heading: _Row | None, width: int) -> dict[int, str] | None:
    """The row's cells by column. Where some are blank, borders or the letters above tell which."""
    cells = row.cells[1:] if label else row.cells
    if not cells or len(cells) == width or (len(cells) == width + 1 and cells[-1][1] == label):
        return {column: text for column, (_, text) in enumerate(cells[:width])}
    if heading and not heading.bordered and not row.bordered:
        tops = [position for position, _ in heading.cells]
        tops.append(2 * tops[-1] - tops[-2])  # where the label may be repeated
        distances = [[abs(top - position) for top in tops] for position, _ in cells]
        places = [distance.index(min(distance)) for distance in distances]
    elif row.bordered and (label or (heading and heading.bordered)):
        left = row.cells[0][0] + 1 if label or not heading else heading.cells[0][0]
        places = [int(position - left) for position, _ in cells]
    else:
        return None
    columns = dict(zip(places, (text for _, text in cells), strict=True))
    if len(columns) < len(cells) or columns.pop(width, label) != label or not set(columns) <= set(range(width)):
        return None
    return columns


def numbering_fault(cells: list[tuple[int, str]]) -> Message | None:
    by_number: dict[int, list[str]] = {}
    for number, cell in sorted(cells):
        by_number.setdefault(number, []).append(cell)
    for number, same in by_number.items():
        if len(same) > 1:
            return Message("formats.grid-twice", number=number, cells=same)
    for expected, (number, same) in enumerate(by_number.items(), 1):
        if number != expected:
            return Message("formats.grid-gap", number=expected, next=number, cell=same[0])
    return None
