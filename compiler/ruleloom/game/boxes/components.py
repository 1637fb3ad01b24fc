"""Choosing from a box the components that one table plays with, and numbering them for the referee."""

from copy import copy

from ruleloom.errors import RuleloomError
from ruleloom.game.boxes.cells import names_rows
from ruleloom.game.boxes.model import Box, Row, Value
from ruleloom.game.game import Game, choose
from ruleloom.i18n.message import Message
from ruleloom.i18n.voice import LABEL
from ruleloom.model import Column, ComponentTable, parse_type
from ruleloom.runtime.board import Board
from ruleloom.runtime.components import Components, EmptyCell, MissingBoxValue
from ruleloom.runtime.machine import Machine
from ruleloom.strings import fold


def pick_board(game: Game, box: Box | None, written: str | None) -> str | None:
    board = game.rules["board"]
    if not (box and board and board["folder"]):
        if written:
            raise RuleloomError(Message("setup.no-boards"))
        return None
    painted = [name for name, layout in box.boards.items() if layout.cells]
    if not painted:
        return next(iter(box.boards), None)  # whatever its name will be, `gaps` asks for it
    if written:
        exact = any(fold(written) == fold(name) for name in box.boards)
        words = {name: () if exact else game.words(f"{LABEL}board.{name}") for name in box.boards}
        return choose(written, words, Message("setup.board"))
    if len(painted) > 1:
        raise RuleloomError(Message("setup.which-board", options=painted))
    return painted[0]


def gaps(game: Game, box: Box, board: str | None) -> list[Message]:
    """The board and the tables that have nothing in them yet."""
    messages = [
        Message("box.no-rows", sheet=sheet, file=box.files[sheet], line=line)
        for sheet, line in box.empty_sheets.items()
    ]
    shape = game.rules["board"]
    if shape and shape["folder"] and board is None:
        messages.append(Message("box.no-board", folder=shape["folder"], file=box.path))
    elif board is not None and not box.boards[board].cells:
        messages.append(Message("box.no-cells", board=board, file=box.boards[board].file))
    return messages


def gaps_for(game: Game, box: Box, players: int) -> list[Message]:
    """The tables that have rows, but none for this many players. That is a fault only if the spec demands some."""
    return [
        Message("box.no-rows-for", sheet=table["sheet"], file=box.files[table["sheet"]], players=players)
        for table in game.rules["tables"]
        if any(row.line for row in box.tables[table["sheet"]])
        and not any(row.line for row in rows_for(table, box, players))
    ]


def components_of(game: Game, box: Box | None, players: int, board: str | None) -> Components:
    components = Components()
    components.ids |= {
        table["type"]: [row.id for row in rows_for(table, box, players)] for table in game.rules["tables"]
    }
    for table in game.rules["tables"]:
        _add_table(game, components, table, rows_for(table, box, players))
        if box and (sheet := table["sheet"]) in box.empty_sheets:
            numbered = [
                column["type"] for column in table["columns"] if column["key"] and column["type"] in components.ids
            ]
            blank = EmptyCell(box.files[sheet], box.empty_sheets[sheet], sheet, "", "")
            components.unentered |= dict.fromkeys([table["type"], *numbered], blank)
    if shape := game.rules["board"]:
        kinds = box.boards[board].cells if box and board else {}
        columns, rows = shape["size"] or (0, 0)
        grid = [(column + 1, row + 1) for row in range(rows) for column in range(columns)]
        places = grid or sorted(kinds, key=lambda place: place[::-1])
        components.board = Board(shape["shape"], places)
        components.ids["Cell"] = components.board.names
        components.cells["Cell", "column"] = [column for column, _ in places]
        components.cells["Cell", "row"] = [row for _, row in places]
        if shape["ground"]:
            members = game.rules["types"][shape["ground"]]["members"]
            components.cells["Cell", "kind"] = [members.index(kinds[place]) for place in places]
    return components


def rows_for(table: ComponentTable, box: Box | None, players: int) -> list[Row]:
    counts = [column["name"] for column in table["columns"] if column["type"] == "Players"]
    rows = box.tables.get(table["sheet"], []) if box else []
    return [row for row in rows if all(row.cells[name] in (players, None) for name in counts)]


def _add_table(game: Game, components: Components, table: ComponentTable, rows: list[Row]) -> None:
    types = game.rules["types"]
    components.names[table["type"]] = [row.names for row in rows]
    for column in table["columns"]:
        name, type = column["name"], parse_type(column["type"]).base
        values = [row.cells[name] for row in rows]
        order: list[Value] = list(types[type]["members"]) if type in types else []
        if type in types and types[type]["kind"] == "numbered":
            order = list(sorted({value for value in values if isinstance(value, int)}))  # noqa: C413
            components.ids[type] = [str(number) for number in order]
            components.cells[type, "number"] = order
        number = _row_number if names_rows(game, column) else _number
        index = {value: at for at, value in enumerate(components.ids[type] if number is _row_number else order)}
        components.cells[table["type"], name] = [
            EmptyCell(row.file, row.line, table["sheet"], row.id, name) if value is None else number(value, index)
            for row, value in zip(rows, values, strict=True)
        ]


def _number(value: Value, index: dict[Value, int]) -> object:
    return tuple(index.get(item, item) for item in value) if isinstance(value, tuple) else index.get(value, value)


def _row_number(value: Value, index: dict[Value, int]) -> object:
    """A row that is not in use with this many players is left out of a list, and is otherwise `none`."""
    return tuple(index[item] for item in value if item in index) if isinstance(value, tuple) else index.get(value)


def applies(machine: Machine, table: ComponentTable, column: Column, row: int) -> bool:
    """Whether a row needs a value in a column. If that depends on another empty cell, assume that it does."""
    if not column["conditional"]:
        return True
    machine.reset_budget()
    try:
        return bool(machine.guarded(machine.hook("applies", (table["type"], column["name"])), row))
    except MissingBoxValue:
        return True


def counting_key(table: ComponentTable) -> Column | None:
    """The last key, if it numbers the rows of one component, such as the routes on one card."""
    *others, last = [column for column in table["columns"] if column["key"] and column["type"] != "Players"]
    return last if others and last["bounds"] else None


def component_keys(table: ComponentTable) -> list[Column]:
    """The keys that tell apart the components of one number of players. A component may have several rows."""
    counter = counting_key(table)
    return [key for key in table["columns"] if key["key"] and key["type"] != "Players" and key is not counter]


def component_name(game: Game, table: ComponentTable) -> Message:
    """What a table's components are called: cards, though each row is only one of a card's routes."""
    types = game.rules["types"]
    keys = (key["type"] for key in component_keys(table))
    numbered = (type for type in keys if type in types and types[type]["kind"] == "numbered")
    return Message(f"type.{next(numbered, table['type'])}")


def with_further_rows(game: Game, box: Box) -> Box | None:
    """A copy of the box in which one blank component has its highest-numbered row, or None if none is blank.

    A card that is not entered yet may turn out to have a third route, so `route 3` must still be readable in a log.
    """
    tables = {}
    for table in game.rules["tables"]:
        if (key := counting_key(table)) and key["bounds"]:
            rows, name, highest = box.tables[table["sheet"]], key["name"], key["bounds"][1]
            values = [column["name"] for column in table["columns"] if not column["key"]]
            blank_rows = [row for row in rows if values and all(row.cells[value] is None for value in values)]
            if blank_rows and all(row.cells[name] != highest for row in rows):
                tables[table["sheet"]] = [*rows, blank_rows[0]._replace(cells={**blank_rows[0].cells, name: highest})]
    if not tables:
        return None
    fuller = copy(box)
    fuller.tables = {**box.tables, **tables}
    return fuller
