"""Finds the cells of a typed-in score sheet, in the order of play.

Only the printed labels say where a cell is, so rows and columns may be added or left out:

    Voyage 2                                        a count
    street   Tavern   Queen                         boxes, which go on in the rows below that have no label
    Player   Turn order   visit 1   visit 2         a table with a row for each player, read column by column
    No.      card 1   card 2   move 1   move 2      a table with a row for each round
             a     b     c                          the numbered board

Any other row is a line of an ordinary log.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from ruleloom.files.rows import Row
from ruleloom.game.sheet_form import SheetField, SheetForm
from ruleloom.i18n.message import Message
from ruleloom.logs import Check, Reader, ReadProblem, punctuation
from ruleloom.logs.formats.grid import is_grid_row, numbering_fault
from ruleloom.logs.formats.score_sheet import CellLine, cell_line, column_letters
from ruleloom.logs.short_forms import ShortForms, named
from ruleloom.logs.word_index import Words
from ruleloom.strings import fold, tidy

ANYWHERE = -1  # the step of an empty box that may be any of its field's


class SheetCell(NamedTuple):
    line: CellLine
    text: str
    field: SheetField | None = None  # None if the text is a whole line of a log
    seat: int | None = None
    step: int = 0
    given: str = ""  # the verb's first detail, from the heading


@dataclass(eq=False)
class CellGroup:
    """Cells that are played one after another. Those with a seat go step by step, with the seats in `order`."""

    cells: list[SheetCell]
    order: Sequence[int] = ()
    stated: bool = False  # the scorer wrote that order
    is_count: bool = False

    def in_order(self) -> list[SheetCell]:
        if not self.order:
            return self.cells
        return sorted(self.cells, key=lambda cell: (cell.step, self.order.index(cell.seat or 0)))


class _Heading(NamedTuple):
    column: int
    field: SheetField
    label: str | None  # what follows the field's title; None for the players' order


_Cells = dict[int, str]  # the filled ones of a row, by column


class CellFinder:
    def __init__(self, form: SheetForm, reader: Reader, names: Sequence[str], rows: list[Row]) -> None:
        self._form, self._reader, self._names = form, reader, names
        self._players = ShortForms(reader.vocabulary, names).players
        game, keywords = form.game, reader.vocabulary.keywords
        self._keys = {fold(word): key for key in ("players", "result", "winner") for word in keywords[key]}
        self._player_words = set(map(fold, keywords["column-player"]))
        self._number_words = set(map(fold, keywords["column-number"]))
        self._fields = [*form.fields, SheetField("check"), SheetField("boxes")]
        self._fields += [SheetField("boxes", verb["id"]) for verb in game.rules["verbs"]]
        titles: dict[str, int] = {}
        for index, field in enumerate(self._fields):
            for word in self._words(field):
                titles.setdefault(fold(word), index)
        self._titles = Words(titles.items())
        self._orders = {fold(word): field for field in form.fields if field.order for word in game.words(field.order)}
        # A verb with no details is a whole event, and may well be written in a box.
        self._bare = {fold(word) for verb in reader.vocabulary.verbs if not verb.details for word in verb.words}
        self._rows = [(n, cells) for n, row in rows if (cells := _filled(row))][::-1]
        self._margin = min((min(cells) for _, cells in self._rows), default=0)  # the column of the labels
        self._seat_columns: list[int] | None = None  # until the row of names is read
        self._endings: list[CellGroup] = []
        self.problems: list[ReadProblem] = []
        self.groups: list[CellGroup] = []
        while self._rows:
            self._read(*self._rows.pop())
        self.groups += self._endings

    def _words(self, field: SheetField) -> Sequence[str]:
        if field.verb:
            return [*self._form.game.words(field.title.id), field.verb]
        return self._reader.vocabulary.keywords[field.title.id.removeprefix("log.")]

    def _read(self, number: int, cells: _Cells) -> None:
        start, first = next(iter(cells.items()))
        label = fold(first).rstrip(": ")
        others = {column: text for column, text in cells.items() if column > start}
        letters = [column_letters(index).lower() for index in range(len(cells))]
        if self._form.board and len(cells) == self._form.board[0] and list(map(fold, cells.values())) == letters:
            self._board(list(cells), self._form.board[1])
        elif label in self._keys and not (label in self._player_words and self._seat_columns is not None):
            self._by_player(self._keys[label], number, start, others)
        elif label in self._player_words and others:
            self._players_table(start, self._headings(number, others))
        elif label in self._number_words and others:
            self._rounds_table(start, self._headings(number, others))
        elif label in self._titles.meanings and (field := self._fields[self._titles.meanings[label]]).kind != "check":
            self._boxes(field, start, number, others)
        else:
            line = " ".join(cells.values()) if not punctuation.split_head(first) else _items(first, others)
            self._add_line(cell_line(number, start), line)

    def _add_line(self, line: CellLine, text: str) -> None:
        self.groups.append(CellGroup([SheetCell(line, text)], is_count=self._is_count(text)))

    def _is_count(self, text: str) -> bool:
        entries = self._reader.read_line(text, self._names).entries
        return len(entries) == 1 and isinstance(entries[0], Check) and entries[0].kind == "counter"

    def _problem(self, number: int, column: int, id: str, **values: object) -> None:
        self.problems.append(ReadProblem(cell_line(number, column), Message(f"sheet.{id}", **values)))

    def _by_player(self, key: str, number: int, start: int, cells: _Cells) -> None:
        """The names, the results or the winners. A number or a tick belongs to the name that it stands under."""
        if key == "players":
            self._seat_columns = list(cells) if len(cells) == len(self._names) else []
            return
        if key == "result" and not self._seat_columns and len(cells) == len(self._names):
            self._seat_columns = list(cells)  # the seats have names of their own, and none were written
        items, columns = [], self._seat_columns or []
        for column, text in cells.items():
            name = self._names[columns.index(column)] if column in columns else ""
            seats = named(text, self._players)[1]
            if key == "result":
                items.append(f"{name} {text}" if text.lstrip("-−").isdecimal() else text)
            elif name and fold(text) in ("x", "v", "✓", "✔", "√", "*", "1", "o", "○") and fold(text) != fold(name):
                items.append(name)
            elif punctuation.content(text):
                items.append(self._names[min(seats)] if len(seats) == 1 else text)
        if items:
            text = f"{self._reader.vocabulary.keywords[key][0]}: {', '.join(items)}"
            self._endings.append(CellGroup([SheetCell(cell_line(number, min(cells, default=start)), text)]))

    def _boxes(self, field: SheetField, start: int, number: int, cells: _Cells) -> None:
        """Short fields share a row, so a label may end this one."""
        labels = {fold(word) for other in self._form.fields if other.kind == "boxes" for word in self._words(other)}
        if field.verb and (ends := [column for column, text in cells.items() if fold(text) in labels - self._bare]):
            self._rows.append((number, {column: text for column, text in cells.items() if column >= ends[0]}))
            cells = {column: text for column, text in cells.items() if column < ends[0]}
        rows = [(number, cells)]
        while self._rows and self._rows[-1][0] > number and start == self._margin and min(self._rows[-1][1]) > start:
            rows.append(self._rows.pop())
        boxes = [SheetCell(cell_line(n, column), text, field) for n, row in rows for column, text in row.items()]
        if len(boxes) < field.size or not boxes:
            # Merged cells look like empty ones, so it cannot be told which box was missed.
            boxes.append(SheetCell(cell_line(number, start), "", field, step=ANYWHERE))
        self.groups.append(CellGroup(boxes))

    def _headings(self, number: int, cells: _Cells) -> list[_Heading]:
        headings = []
        for column, text in cells.items():
            if fold(text) in self._orders:
                headings.append(_Heading(column, self._orders[fold(text)], None))
            elif title := max(self._titles.starts(fold(text)), default=None):
                headings.append(_Heading(column, self._fields[title[1]], title[2].strip()))
            else:
                self._problem(number, column, "heading", text=text[:60])
        return headings

    def _strays(self, number: int, cells: _Cells, start: int, headings: list[_Heading]) -> None:
        for column in sorted(cells.keys() - {start, *(heading.column for heading in headings)}):
            if not self.problems or self.problems[-1].message.id != "sheet.heading":
                self._problem(number, column, "no-heading", text=cells[column][:60])

    def _players_table(self, start: int, headings: list[_Heading]) -> None:
        rows: dict[int, tuple[int, _Cells]] = {}
        while self._rows and (seat := self._seat(self._rows[-1][1].get(start, ""))) is not None:
            number, cells = self._rows.pop()
            self._strays(number, cells, start, headings)
            if seat < len(self._names) and seat not in rows:
                rows[seat] = number, cells
            elif any(punctuation.content(text) for column, text in cells.items() if column != start):
                self._problem(number, start, "whose-row", text=cells[start], players=list(self._names))
        for field, group in groupby(headings, lambda heading: heading.field):
            own = list(group)
            steps = [heading for heading in own if heading.label is not None]
            if field.kind == "check":
                self._scores([SheetCell(cell_line(n, own[0].column), row.get(own[0].column, ""), field, seat)
                              for seat, (n, row) in rows.items()])  # fmt: skip
                continue
            boxes = [
                SheetCell(cell_line(n, column), row.get(column, ""), field, seat, step, label * field.detail)
                for seat, (n, row) in rows.items()
                for step, (column, _, label) in enumerate(steps)
                if label is not None
            ]
            order = self._order(rows, own[0].column) if own[0].label is None else []
            unplaced = [seat for seat in rows if seat not in order]
            self.groups.append(CellGroup(boxes, [*order, *unplaced], stated=len(order) == len(self._names)))

    def _seat(self, text: str) -> int | None:
        """The seat of a row's label: a name, which may be cut short or follow a number, or else that number."""
        label = punctuation.pattern(r"(\d{1,2}(?!\d))?[.):]? ?(.*)").fullmatch(fold(text))
        if not label or not text or fold(text) in self._player_words:
            return None
        cost, seats = named(text, self._players)
        if cost and (fold(text) in self._titles.meanings or self._is_count(text)):
            return None
        seats = seats or (named(label[2], self._players)[1] if label[2] else {})
        if len(seats) == 1:
            return min(seats)
        is_number = label[1] and int(label[1]) and (not label[2] or int(label[1]) - 1 in seats)
        return int(label[1]) - 1 if is_number else None

    def _order(self, rows: dict[int, tuple[int, _Cells]], column: int) -> list[int]:
        places: dict[int, int] = {}
        for seat, (number, cells) in rows.items():
            text = fold(cells.get(column, ""))
            place = punctuation.pattern(r"第?(\d{1,2})(?:st|nd|rd|th|\.0?)?").fullmatch(text)
            if place and int(place[1]) not in places:
                places[int(place[1])] = seat
            elif punctuation.content(text):
                self._problem(number, column, "order", text=text[:60], players=len(self._names))
        return [places[place] for place in sorted(places)]

    def _scores(self, cells: list[SheetCell]) -> None:
        word = self._reader.vocabulary.keywords["score"][0]
        for cell in cells:
            if punctuation.content(cell.text):
                self._add_line(cell.line, f"{word}: {self._names[cell.seat or 0]} {cell.text}")

    def _rounds_table(self, start: int, headings: list[_Heading]) -> None:
        while self._rows and self._is_count(self._rows[-1][1].get(start, "")):
            number, cells = self._rows.pop()
            self._strays(number, cells, start, headings)
            self._add_line(cell_line(number, start), cells[start])
            for field, group in groupby(headings, lambda heading: heading.field):
                boxes: list[SheetCell] = []
                for column, _, label in group:
                    box = SheetCell(cell_line(number, column), cells.get(column, ""), field)
                    seat = punctuation.pattern(r"(\d{1,2}) ?(.*)").fullmatch(label or "")
                    if field.kind in ("seats", "check") and seat:
                        step = sum(other.seat == int(seat[1]) - 1 for other in boxes)
                        box = box._replace(seat=int(seat[1]) - 1, step=step, given=seat[2] * field.detail)
                    if box.seat is None or 0 <= box.seat < len(self._names):
                        boxes.append(box)
                    elif punctuation.content(box.text):
                        self._problem(number, column, "whose-row", text=label, players=list(self._names))
                if field.kind == "check":
                    self._scores(boxes)
                else:
                    self.groups.append(CellGroup(boxes, range(len(self._names)) if field.kind == "seats" else ()))
            # Rows that were put in under a round hold what there was no room for.
            while self._rows and start not in self._rows[-1][1]:
                number, cells = self._rows.pop()
                more = [SheetCell(cell_line(number, c), text, SheetField("boxes")) for c, text in cells.items()]
                self.groups.append(CellGroup(more))

    def _board(self, columns: list[int], height: int) -> None:
        moves = sorted(self._numbered_cells(columns, height))
        if fault := numbering_fault([(number, name) for number, name, _ in moves]):
            wrong = next(line for expected, (number, _, line) in enumerate(moves, 1) if number != expected)
            self.problems.append(ReadProblem(wrong, fault))
        self.groups.append(CellGroup([SheetCell(line, name) for _, name, line in moves]))

    def _numbered_cells(self, columns: list[int], height: int) -> Iterator[tuple[int, str, CellLine]]:
        labels = [str(row) for row in range(1, height + 1)]
        while self._rows and self._rows[-1][1].get(columns[0] - 1) in labels:
            number, cells = self._rows.pop()
            label = cells.pop(columns[0] - 1)
            for column, text in cells.items():
                if column not in columns:
                    self._problem(number, column, "no-heading", text=text[:60])
                elif not is_grid_row([text]):
                    self.problems.append(
                        ReadProblem(cell_line(number, column), Message("formats.grid-cell", text=text))
                    )
                elif (move := punctuation.pattern(r"\d+").search(fold(text))) and int(move[0]):
                    yield int(move[0]), f"{column_letters(columns.index(column))}{label}", cell_line(number, column)


def _filled(row: list[str]) -> _Cells:
    """A line break in a cell parts two items, as a comma does. A row that starts with `#` is a comment."""
    cells = {column: text for column, cell in enumerate(row) if (text := tidy(", ".join(cell.strip().splitlines())))}
    return {} if next(iter(cells.values()), "#")[0] in punctuation.HASHES else cells


def _items(first: str, others: _Cells) -> str:
    return first + (" " if first[-1] in punctuation.COLONS else ", " * bool(others)) + ", ".join(others.values())
