"""Stands in for the tables and the board that no box gives. Their values are empty cells, and so become questions."""

from collections.abc import Sequence
from copy import copy
from itertools import product

from ruleloom import limits
from ruleloom.game.boxes.cells import CellReader, members_of
from ruleloom.game.boxes.components import counting_key
from ruleloom.game.boxes.model import Box, Layout, Row, Value
from ruleloom.game.game import Game
from ruleloom.model import Column, ComponentTable

SPARE_IDS = [f"spare-{number}" for number in range(1, 7)]  # rows for what the event or an answer names
BOARD = "stand-in"
MOST_ROWS = 9  # of one component, such as the routes on a card


def stand_in_box(game: Game, box: Box | None, numbers: Sequence[int]) -> tuple[Box | None, set[str]]:
    """The box with its gaps filled, and the types that are open: nobody has said which values they have.

    `numbers` are those that may name a component.
    """
    tables = [table for table in game.rules["tables"] if not box or table["sheet"] in box.empty_sheets]
    shape = game.rules["board"]
    ground = shape["ground"] if shape and not (box and any(layout.cells for layout in box.boards.values())) else None
    if not tables and not ground:
        return box, set()
    filled = copy(box) if box else Box("")
    filled.empty_sheets = {}
    filled.tables = {**filled.tables, **{table["sheet"]: _rows(game, table, numbers) for table in tables}}
    open_types = {table["type"] for table in tables}
    open_types |= {key["type"] for table in tables for key in table["columns"] if _is_numbered(game, key)}
    if ground:
        sides = range(1, limits.BOARD_SIDE + 1)
        filled.boards = {BOARD: Layout("", dict.fromkeys(product(sides, sides), members_of(game, ground)[0]))}
        open_types.add("Cell")
    return filled, open_types


def _is_numbered(game: Game, column: Column) -> bool:
    return column["type"] in game.rules["types"] and game.rules["types"][column["type"]]["kind"] == "numbered"


def _rows(game: Game, table: ComponentTable, numbers: Sequence[int]) -> list[Row]:
    columns = {column["name"]: column for column in table["columns"]}
    keys = [name for name, column in columns.items() if column["key"] and column["type"] != "Players"]
    reader = CellReader(game)
    known = [{name: reader.read(columns[name], text) for name, text in row.items()} for row in table["always"]]
    if (after := table["named_after"]) and [columns[key]["type"] for key in keys] == ["Word"]:
        kinds = [
            kind for kind in members_of(game, columns[after]["type"]) if all(row[keys[0]] != kind for row in known)
        ]
        known += [{keys[0]: kind + end, after: kind} for kind in kinds for end in ("", *(f"-{x}" for x in "abcdef"))]
    values = [_key_values(game, table, columns[key], numbers) for key in keys]
    known += [dict(zip(keys, row, strict=True)) for row in product(*values)]
    return [
        Row("", 0, " ".join(str(cells.get(key)) for key in keys), {**dict.fromkeys(columns), **cells}, {}, "")
        for cells in known[: limits.BOX_ROWS]
    ]


def _key_values(game: Game, table: ComponentTable, key: Column, numbers: Sequence[int]) -> Sequence[Value]:
    if key["type"] == "Word":
        return SPARE_IDS
    if key is counting_key(table) and key["bounds"]:
        return range(key["bounds"][0], key["bounds"][1] + 1)[:MOST_ROWS]
    return members_of(game, key["type"]) or numbers
