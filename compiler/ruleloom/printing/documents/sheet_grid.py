"""The score sheet as one grid of cells, which is the same on paper and in a spreadsheet.

Every row shares the grid's columns, and a cell may span several. `referee/score_sheets/cells.py` reads the labels.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from ruleloom.game.sheet_form import SheetField, SheetForm, SheetPart
from ruleloom.i18n import Joined
from ruleloom.i18n.message import Message
from ruleloom.logs.formats.score_sheet import column_letters

# All lengths are in mm. The grid does not depend on the paper, so that a cell has one name everywhere.
WIDTH = 184
_LABEL = 16
_NUMBER = 8  # a cell for one number
_BOX = 12.5  # the narrowest for a word
_ROOM = 350  # of two sides, less the header and the key
_LOWEST = 5.5  # row to write in
_HEADING = 7.6


class GridCell(NamedTuple):
    kind: str  # "label", "heading", "count", "box", "order", "mark" or "gap"
    text: object = ""  # ready for a Voice
    hint: object = ""  # printed faintly, and not typed
    column: int = 0
    span: int = 1


class GridRow(NamedTuple):
    cells: list[GridCell]
    least: float  # its height
    most: float


class GridBlock(NamedTuple):
    """Rows that stay on one side of the paper."""

    rows: list[GridRow]
    heading: GridRow | None = None  # repeated if the block starts a side


_Sized = tuple[float, GridCell]  # with the width that it should have


class SheetGrid:
    def __init__(
        self,
        form: SheetForm,
        header: Sequence[tuple[str, object]],
        players: Sequence[object],
        marks: Mapping[tuple[int, int], str],
    ) -> None:
        """`players` has "" for a name that is not known. `marks` are on the board at the start, by column and row."""
        self._form, self._players = form, players
        self._verbs = {verb["id"]: verb for verb in form.game.rules["verbs"]}
        self.widths = self._columns()
        self._unit = (WIDTH - self.widths[0]) / (len(self.widths) - 1)
        self.blocks = [GridBlock(list(self._header(header)))]
        self._room = float(_ROOM)
        if form.board:
            self.blocks.append(GridBlock(list(self._board(*form.board, marks))))
            return
        for part in form.parts:
            for block in self._rounds_table(part) if self._round_row(part) else self._part(part):
                self._room -= sum(row.least for row in block.rows)
                if self._room >= 0 or not (part.counter or not form.fields):  # further rounds go on a second sheet
                    self.blocks.append(block)

    @property
    def rows(self) -> list[GridRow]:
        return [row for block in self.blocks for row in block.rows]

    def _columns(self) -> list[float]:
        """The table with a row for each round sets the columns. Without one they are even."""
        if self._form.board:
            count = max(self._form.board[0], len(self._players), 5)
            return [_LABEL, *[(WIDTH - _LABEL) / count] * count]
        rounds = [row for part in self._form.parts if (row := self._round_row(part))]
        tables = [table for part in self._form.parts if not self._round_row(part) for table in _runs(part.fields)]
        needed = max(5, len(self._players), *(sum(map(_table_columns, table)) for table in tables))
        needed = max([needed, *map(len, rounds)])
        if not rounds:
            return [_LABEL, *[(WIDTH - _LABEL) / max(needed, 12)] * max(needed, 12)]
        widths = [width for width, _ in rounds[0]]
        while len(widths) < needed:
            widest = widths.index(max(widths))
            widths[widest : widest + 1] = [widths[widest] / 2] * 2
        return [_LABEL, *widths]

    def _row(self, sized: Sequence[_Sized], least: float, most: float | None = None) -> GridRow:
        """End each cell at the column's edge that is nearest to where it should end."""
        edges, cells, start = list(accumulate(self.widths)), [], 0
        for index, wanted in enumerate(accumulate(width for width, _ in sized)):
            ends = range(start, len(edges) - (len(sized) - 1 - index))
            narrowest = sum(self.widths[:start]) + _BOX * (sized[index][1].kind == "label")  # or its word would break
            end = min(ends, key=lambda column: (edges[column] < narrowest, abs(edges[column] - wanted)))
            cells.append(sized[index][1]._replace(column=start, span=end + 1 - start))
            start = end + 1
        if start < len(edges):
            cells.append(GridCell("gap", column=start, span=len(edges) - start))
        return GridRow(cells, least, most or least)

    def _spread(self, label: GridCell, cells: Sequence[GridCell], across: int) -> list[_Sized]:
        """A label, and cells of one width of which `across` would fill the row."""
        even = len(set(self.widths[1:])) == 1
        columns = (len(self.widths) - 1) // across if even else (len(self.widths) - 1) / across
        return [(_LABEL, label), *((columns * self._unit, cell) for cell in cells)]

    def _header(self, header: Sequence[tuple[str, object]]) -> Iterator[GridRow]:
        across = 3 if len(self.widths) > 7 else 2
        for pairs in (header[:2], *(header[at : at + across] for at in range(2, len(header), across))):
            sized: list[_Sized] = []
            for key, value in pairs:
                sized += [(_LABEL, GridCell("label", Message(f"log.{key}")))]
                sized += [(WIDTH / len(pairs) - _LABEL, GridCell("box", value))]
            yield self._row(sized, _LOWEST, 7.5)
        seats = len(self._players)
        names = [GridCell("box", name, hint) for name, hint in zip(self._players, self._seat_hints(), strict=True)]
        blanks = [GridCell("box")] * seats
        for key, cells in (("players", names), ("result", blanks), ("winner", blanks)):
            yield self._row(self._spread(GridCell("label", Message(f"log.{key}")), cells, seats), _LOWEST, 8)

    def _seat_hints(self) -> list[object]:
        seats = self._form.game.rules["types"]["Player"]["members"]
        return [Message(f"Player.{seats[seat]}") if seats[seat:] else seat + 1 for seat in range(len(self._players))]

    def _board(self, columns: int, rows: int, marks: Mapping[tuple[int, int], str]) -> Iterator[GridRow]:
        letters = [GridCell("heading", column_letters(column).lower()) for column in range(columns)]
        yield self._row([(_LABEL, GridCell("gap")), *((self._unit, cell) for cell in letters)], 6)
        for row in range(rows):
            cells = [GridCell("mark", marks.get((column, row), "")) for column in range(columns)]
            sized = [(_LABEL, GridCell("heading", row + 1)), *((self._unit, cell) for cell in cells)]
            yield self._row(sized, min(self._unit, 120 / rows), self._unit)

    def _round_row(self, part: SheetPart) -> list[_Sized]:
        """The headings of a table with a row for each round, if there are many rounds and one fits in a row."""
        if part.rounds <= 4 or any(field.order for field in part.fields):
            return []
        shares: list[_Sized] = []  # of the width that the cells for numbers leave, which have none
        turns = 0
        for field in part.fields:
            if field.kind in ("seats", "check"):
                turns = len(self._players) * field.size
                steps = field.steps or [""] * field.size
                for seat, name in enumerate(self._players, 1):
                    titles = [Joined([field.title, seat, step] if step else [field.title, seat]) for step in steps]
                    shares += [(1 - self._is_number(field), GridCell("heading", title, name)) for title in titles]
                continue
            # No more boxes than there are turns, going by the players' cells before them.
            count = min(field.size, turns or field.size) if self._verbs[field.verb or ""]["plain"] else field.size
            titles = [Joined([field.title, step] if count > 1 else [field.title]) for step in range(1, count + 1)]
            shares += [(1.6 if field.kind == "lines" else 1, GridCell("heading", title)) for title in titles]
        total = sum(share for share, _ in shares)
        unit = (WIDTH - _LABEL - _NUMBER * sum(not share for share, _ in shares)) / (total or 1)
        if unit < _BOX:
            return []
        number = _NUMBER if total else (WIDTH - _LABEL) / len(shares)
        return [(share * unit or number, cell) for share, cell in shares]

    def _is_number(self, field: SheetField) -> bool:
        if field.verb is None:
            return True
        types = self._form.detail_types(self._verbs[field.verb])[field.detail :]
        kinds = [
            self._form.game.rules["types"].get(type, {"kind": "numbers" if type == "Number" else "list"})["kind"]
            for type in types
        ]
        return not field.also and kinds in (["numbers"], ["numbered"])

    def _rounds_table(self, part: SheetPart) -> Iterator[GridBlock]:
        headings = self._round_row(part)
        has_hints = any(cell.hint for _, cell in headings)
        corner = (_LABEL, GridCell("heading", Message("log.column-number")))
        heading = self._row([corner, *headings], _HEADING + 3.4 * has_hints)
        narrowest = min((width for width, _ in headings if width > _NUMBER), default=WIDTH)
        height = min(max(240 / narrowest, 8), 13)  # a narrow box is written in two lines
        for number in range(1, part.rounds + 1):
            label = (_LABEL, GridCell("label", Message(f"counter.{part.counter}", n=number)))
            row = self._row([label, *((width, GridCell("box")) for width, _ in headings)], height - 1, height + 3)
            yield GridBlock([heading, row]) if number == 1 else GridBlock([row], heading)

    def _part(self, part: SheetPart) -> Iterator[GridBlock]:
        tables = [self._table(run) if _table_columns(run[0]) else self._strips(run) for run in _runs(part.fields)]
        rows = [row for table in tables for row in table]
        if not part.counter:
            yield from (GridBlock([row]) for row in rows) if len(rows) > 16 else [GridBlock(rows)]
            return
        for number in range(1, part.rounds + 1):
            count = GridCell("count", Message(f"counter.{part.counter}", n=number))
            yield GridBlock([self._row([(WIDTH, count)], 5.6), *rows])

    def _table(self, fields: Sequence[SheetField]) -> Iterator[GridRow]:
        """A row for each player."""
        titles: list[object] = []
        for field in fields:
            titles += [Message(field.order)] if field.order else []
            steps = field.steps or range(1, field.size + 1)
            titles += [Joined([field.title, step]) for step in steps] if field.size > 1 else [field.title]
        corner = GridCell("heading", Message("log.column-player"))
        sized = self._spread(corner, [GridCell("heading", title) for title in titles], len(titles))
        sized[1] = (sized[1][0] + WIDTH - sum(width for width, _ in sized), sized[1][1])
        heading = self._row(sized, _HEADING if len(titles) > 6 else _LOWEST)
        yield heading
        orders = [Message(field.order) for field in fields if field.order]
        for seat, name in enumerate(self._players, 1):
            label, *boxes = (
                cell._replace(kind="order" if cell.text in orders else "box", text="") for cell in heading.cells
            )
            yield GridRow([label._replace(kind="label", text=name or seat), *boxes], _LOWEST, 7 + len(titles) / 3)

    def _strips(self, fields: Sequence[SheetField]) -> Iterator[GridRow]:
        """Numbered boxes after a label. Short fields share a row."""
        columns = len(self.widths) - 1
        for is_short, group in groupby(fields, lambda field: field.kind == "boxes" and not field.also):
            run = list(group)
            cells = [
                cell for field in run for cell in (GridCell("label", field.title), *[GridCell("box")] * field.size)
            ]
            if is_short and run[1:] and len(cells) <= columns + 1:
                sized = self._spread(cells[0], cells[1:], len(cells) - 1)
                yield self._row([*sized[:-1], (WIDTH, sized[-1][1])], _LOWEST, 9)
                continue
            for field in run:
                most = 3 if field.verb is None and not self._form.game.rules["nameless"] else 6
                across = 1 if field.kind == "lines" else min(most, field.size, columns)
                also = Joined([Message(f"verb.{verb}") for verb in field.also], " · ") if field.also else ""
                hints: list[object] = [*range(1, field.size + 1)] if field.size > 2 else [""] * field.size
                boxes = [GridCell("box", hint=hint) for hint in [*hints[:-1], also or hints[-1]]]
                for at in range(0, field.size, across):
                    label = GridCell("label", "" if at else field.title)
                    yield self._row(self._spread(label, boxes[at : at + across], across), _LOWEST, 8)


def _table_columns(field: SheetField) -> int:
    """How many columns the field takes in a table with a row for each player."""
    return field.size + bool(field.order) if field.kind in ("seats", "check") else 0


def _runs(fields: Sequence[SheetField]) -> list[list[SheetField]]:
    """The fields in runs: those that make one table side by side, and those between the tables."""
    runs: list[list[SheetField]] = []
    for field in fields:
        is_alike = runs and bool(_table_columns(runs[-1][0])) == bool(_table_columns(field))
        if is_alike and sum(map(_table_columns, [*runs[-1], field])) * _BOX <= WIDTH - _LABEL:
            runs[-1].append(field)
        else:
            runs.append([field])
    return runs
