"""Declares components and state: enums, tables, the board, pieces, records, zones and variables."""

from dataclasses import replace
from functools import partial
from typing import Literal

from ruleloom import limits
from ruleloom.dsl.analysis import box_contents, routines, texts
from ruleloom.dsl.analysis.context import Context, Lazy
from ruleloom.dsl.analysis.conversions import blank
from ruleloom.dsl.analysis.ir import Expr, Holding, Local, PieceNode, Reads, ZoneNode
from ruleloom.dsl.analysis.types import CELL, DIRECTION, LINE, NUMBER, Type, list_of, set_of, zone_of
from ruleloom.dsl.syntax.diagnostics import counted
from ruleloom.dsl.syntax.tree import Node
from ruleloom.model import BoardInfo, Column, ComponentTable, Kind
from ruleloom.runtime.board import DIRECTIONS

_KINDS = {"enum": "enum", "numbers": "number", "table": "row", "new_type": "numbered", "piece": "piece"}
_RESERVED = ("Number", "Flag", "Player", "Cell", "Direction", "Line", "Word", "Players", "Zone")


def declare_type(context: Context, node: Node) -> bool:
    """Name a type, so that any other declaration can use it."""
    name = node[0].text
    if name in _RESERVED or not name[0].isupper():
        hint = f"Start it with a capital letter, and avoid: {', '.join(_RESERVED)}."
        context.error(node[0], f"a type cannot be named `{name}`", hint)
        context.lose(node)
        return False
    if not context.declare("type", node[0]):
        context.lose(node)
        return False
    type = context.types[name] = Type(_KINDS.get(node.kind, "record"), name)
    context.attributes[type] = {}
    if node.kind == "record":
        return True
    kind: Kind = {"kind": "numbers" if node.kind == "numbers" else type.kind, "members": [], "parts": {}}  # type: ignore[typeddict-item]
    context.rules["types"][name] = kind
    texts.add(context, f"type.{name}", node[1], "name")
    if node.kind == "enum":
        members = [member for member in node.every("member") if context.declare(f"member of {name}", member[0])]
        kind["members"] = context.members[type] = [member[0].text for member in members]
        for member in members:
            if words := member.optional(1):
                texts.add(context, f"{name}.{member[0].text}", words, "word")
    elif node.kind == "new_type":
        context.attributes[type]["number"] = _box_value(type, "number", NUMBER)
    for key in node.every("key"):
        if key[1].kind == "new_type":
            declare_type(context, key[1])
    return True


def declare_member_parts(context: Context, node: Node) -> None:
    """Members that have one value each, and no `with` to name it, have the number `.value`."""
    owner, members = context.types[node[0].text], node.every("member")
    parts = context.parameters(node.optional(2))
    if not parts and any(member.optional(2) for member in members):
        parts = [Local("value", NUMBER)]
    values = [[value for value in member.children[2:] if value] for member in members]
    for member, given in zip(members, values, strict=True):
        if not given and parts:
            hint = "Give every member a value, or none." if len(parts) == 1 else "Write its values after `=`."
            context.error(member, f"`{member[0].text}` has no value", hint)
        elif len(given) != len(parts):
            names = ", ".join(part.name for part in parts)
            hint = (
                f"Give it: {names}." if node.optional(2) else "Name them after the enum's name: `with a: Number, ...`."
            )
            context.error(member, f"`{member[0].text}` has {counted(len(given), 'value')}, not {len(parts)}", hint)

    def check(index: int, part: Local) -> Expr:
        if part.type.zone:
            return context.error(node[2], "a member cannot hold a zone", "Declare the zone `for each` member.")
        items = [routines.fixed(context, given[index], part.type) for given in values if index < len(given)]
        context.checked.constants[f"{owner}.{part.name}"] = Expr("list", list_of(part.type), tuple(items))
        return Expr("worth", part.type, value=f"{owner}.{part.name}")

    for index, part in enumerate(parts):
        context.attributes[owner][part.name] = Lazy(node[0], partial(check, index, part), type=part.type)


def declare_board(context: Context, node: Node) -> None:
    if not context.declare("declaration", replace(node[0], text="board", span=node.span)):
        return
    if not context.check_known(node[0], "shape of board", DIRECTIONS):
        context.lost.update(DIRECTIONS["square"])
    shape: Literal["hex", "square"] = "hex" if node[0].text == "hex" else "square"
    layout = node[1]
    context.types.update(Cell=CELL, Direction=DIRECTION, Line=LINE)
    context.members[DIRECTION] = list(DIRECTIONS[shape])
    context.rules["types"]["Cell"] = {"kind": "cell", "members": [], "parts": {}}
    context.rules["types"]["Direction"] = {"kind": "enum", "members": context.members[DIRECTION], "parts": {}}
    for direction in DIRECTIONS[shape]:
        texts.add(context, f"Direction.{direction}", replace(node[0], text=direction), "word")
    context.values["cells"] = Expr("cells", set_of(CELL), reads=Reads.BOX)
    context.attributes[CELL] = {name: _box_value(CELL, name, NUMBER) for name in ("column", "row")}
    _record(context, LINE, [Local("cells", set_of(CELL)), Local("beyond", CELL)])
    board: BoardInfo = {"shape": shape, "size": None, "ground": None, "folder": None, "tiling": None}
    context.rules["board"] = board
    if layout.kind == "grid":
        board["size"] = size = [int(side.text) for side in layout]
        if not all(1 <= side <= limits.BOARD_SIDE for side in size):
            context.error(layout, "a board cannot be this size", f"Each side is from 1 to {limits.BOARD_SIDE}.")
        if tiling := node.find("tiling"):
            context.error(tiling, "only a board that the box draws has tiles", "Write `of ENUM from FOLDER` above.")
        return
    ground = context.type_named(layout[0])
    if ground.kind != "enum" and not ground.invalid:
        context.error(layout[0], "the kinds of cell must be an enum", "Declare one with `enum`.")
    board["ground"], board["folder"] = ground.name, layout[1].text
    context.declare("sheet", layout[1])
    context.attributes[CELL]["kind"] = _box_value(CELL, "kind", ground)
    if tiling := node.find("tiling"):
        board["tiling"] = box_contents.tiling(context, tiling, shape, ground)


def _box_value(owner: Type, name: str, type: Type) -> Expr:
    return Expr("column", type, value=(owner.name, name), reads=Reads.BOX)


def _record(context: Context, type: Type, parts: list[Local]) -> None:
    context.parts[type] = parts
    context.attributes[type] = {part.name: Expr("part", part.type, value=index) for index, part in enumerate(parts)}


def _attribute(context: Context, owner: Type, name: Node, value: Expr) -> None:
    attributes = context.attributes.setdefault(owner, {})
    if owner.invalid:
        context.lose(name)
    elif name.text in attributes:
        context.error(name, f"{owner} already has `{name.text}`", "Rename one.")
    else:
        attributes[name.text] = value


def _finite(context: Context, name: Node, numbers: bool = False) -> Type:
    type = context.type_named(name) if name.kind == "NAME" else context.type(name)
    if type.finite or type.invalid or (numbers and type.kind == "number" and type != NUMBER):
        return type
    hint = "Name an enum, a table, a piece, Player or Cell."
    if numbers and type == NUMBER:
        hint = 'Give the numbers a name, as in `numbers Rank "rank" 1 to 10`, and use that.'
    return context.error(name, f"{type.a} cannot be used here", hint).type


def declare_parts(context: Context, node: Node) -> None:
    """Give types their attributes, and name the state. No expression is checked yet."""
    if node.kind == "record":
        _record(context, context.types[node[0].text], context.parameters(replace(node, children=node.children[1:])))
    elif node.kind == "piece":
        type = context.types[node[0].text]
        context.parts[type] = [
            Local(part[0].text, _finite(context, part[1], numbers=True), fixed=True) for part in node[2]
        ]
        for part, local in zip(node[2], context.parts[type], strict=True):
            if local.type.kind == "piece":
                context.error(part[1], "a piece cannot be made of pieces", "List their parts instead.")
            _attribute(context, type, part[0], _box_value(type, local.name, local.type))
            context.rules["types"][type.name]["parts"][local.name] = str(local.type)
    elif node.kind == "table":
        _table(context, node)
    elif node.kind == "zone":
        _zone(context, node)
    elif node.kind in ("var", "fields"):
        owner = _finite(context, node[0]) if node.kind == "fields" else None
        for field in node.every("field"):
            _holding(context, field, owner, field.find("lifetime") or node.find("lifetime"))


def _holding(context: Context, field: Node, owner: Type | None, lifetime: Node | None) -> None:
    type, floor = context.type(field[1]), field.find("floor")
    if type.zone:
        context.error(field[1], "a zone cannot be held like this", 'Declare it: `zone NAME "name" of TYPE face down`.')
    elif field[1].kind == "span":
        context.error(field[1], "a range cannot be held", "Write `Number`.")
    holding = Holding(field[0].text, type, owner, blank(type))
    if floor and type.kind != "number" and not type.invalid:
        context.error(floor, "only a number has a floor", "Remove `at least`.")
    holding.floor = _plain_number(context, floor[0]) if floor else None
    if lifetime and context.check_known(lifetime[0], "counter", context.rules["counters"]):
        holding.lifetime = lifetime[0].text
    context.checked.holdings.append(holding)
    if start := field.optional(2):
        context.later.append(lambda: setattr(holding, "start", routines.fixed(context, start, type, Reads.BOX)))
    _name_state(context, field[0], owner, Expr("holding", type, value=holding, reads=Reads.POSITION))


def _plain_number(context: Context, node: Node) -> int:
    digits = node[0] if node.kind == "below_zero" else node
    if digits.kind != "INT":
        context.error(node, "this must be a plain number", "Write its digits.")
        return 0
    return int(digits.text) if digits is node else -int(digits.text)


def _name_state(context: Context, name: Node, owner: Type | None, value: Expr) -> None:
    if owner:
        _attribute(context, owner, name, value)
    elif context.declare("name", name):
        context.values[name.text] = value


def _zone(context: Context, node: Node) -> None:
    owner = _finite(context, node[4], numbers=True) if node.optional(4) else None
    zone = ZoneNode(node[0].text, zone_of(_finite(context, node[2], numbers=True), context.face(node[3])), owner)
    zone.ordered = bool(node.find("in_order"))
    if context.declare("zone", node[0]):
        context.checked.zones.append(zone)
        _name_state(context, node[0], owner, Expr("zone", zone.type, value=zone, reads=Reads.POSITION))
        id = texts.add(context, f"zone.{zone.name}", node[1], "name")
        if owner and "{owner}" in node[1].text:
            context.rules["texts"][id]["placeholders"]["owner"] = str(owner)


def _table(context: Context, node: Node) -> None:
    type, sheet = context.types[node[0].text], node[2].text
    table: ComponentTable = {
        "type": type.name,
        "sheet": sheet,
        "columns": [],
        "named_after": None,
        "always": [],
        "holds": None,
    }
    if sheet == "box":
        context.error(node[2], "the sheet `box` describes the box itself", "Give the table another sheet name.")
    context.declare("sheet", node[2])
    context.rules["tables"].append(table)
    for line in node.every("key", "column"):
        if context.declare(f"column of {sheet}", line[0]):
            table["columns"].append(_column(context, type, sheet, line))
    columns = {column["name"]: column for column in table["columns"]}
    keys = [column for column in columns.values() if column["key"] and column["type"] != "Players"]
    if not keys and "key" not in context.lost:
        context.error(node[0], "this table has no key", 'Add a line such as `key id: Word "A short id."`.')
    if (after := node.optional(3)) and context.check_known(after, "column", columns):
        table["named_after"] = after.text
    for row in node.every("always"):
        cells = {keys[0]["name"]: row[0].text} if keys else {}
        for name, value in row.every("fixed_cell"):
            if context.check_known(name, "column", columns):
                cells[name.text] = value.text
        table["always"].append(cells)
    for line in node.every("holds"):
        if context.declare(f"line of {sheet}", replace(line, text="holds")):
            box_contents.count_rows(context, table, line)


def _column(context: Context, owner: Type, sheet: str, line: Node) -> Column:
    name, written, when = line[0].text, line[1], line.find("when")
    column: Column = {
        "name": name,
        "type": "Players",
        "key": line.kind == "key",
        "known": bool(line.find("KNOWN")),
        "conditional": bool(when),
        "bounds": None,
        "fewest": 0,
        "most": None,
    }
    *titles, help = line.every("STRING")
    for title in titles:
        texts.add(context, f"column.{sheet}.{name}.title", title, "name")
    texts.add(context, f"column.{sheet}.{name}", help, "help")
    if written.kind == "player_count":
        return column
    if line.kind == "key" and written.kind == "named_type" and written[0].text == "Word":
        return {**column, "type": "Word"}
    type = context.type_named(written[0]) if written.kind == "new_type" else context.type(written)
    item = type.item if type.kind == "list" and line.kind != "key" else type
    if item.kind == "row" and line.kind == "key":
        context.error(written, "a key cannot be a row of a table", "Make it a `column`, and add `key id: Word`.")
    elif not (item.kind in ("number", "enum", "flag", "row") or written.kind == "new_type" or item.invalid):
        hint = "A cell is a number, a Flag, an enum, a row of a table, or a list of these."
        context.error(written, f"a box cannot hold {type.a}", hint)
    column["type"] = str(type)
    if floor := line.find("floor"):
        column["fewest"] = _plain_number(context, floor[0])
        if type.kind != "list" and not type.invalid:
            context.error(
                floor, "in a column, `at least` counts a list's items", "For a number, give a range: `1 to 9`."
            )
    _attribute(context, owner, line[0], _box_value(owner, name, type))

    def check_later() -> None:
        span = written[0] if written.kind == "list_type" else written
        if span.kind == "span":
            low, high = map(context.inlined, routines.span_values(context, span, Reads.SETTINGS, listed=False).args)
            if any(end.op != "literal" and not end.type.invalid for end in (low, high)):
                context.error(span, "a column's range must be the same for every table", "End it with a plain number.")
            column["bounds"] = [low.value, high.value]
        if when:
            applies = routines.test(context, f"{name}_applies", when[0], [Local("row", owner, fixed=True)], Reads.BOX)
            context.checked.hook("applies", (owner.name, name), applies)

    context.later.append(check_later)
    return column


def check_values(context: Context, node: Node) -> None:
    """Check the expressions that say which values a `numbers` or a `piece` type has."""
    type = context.types[node[0].text]
    if node.kind == "numbers":
        context.checked.ranges[type.name] = routines.span_values(context, node[2], Reads.SETTINGS)
        lowest, in_zone = node[2][0], any(zone.type.item == type for zone in context.checked.zones)
        if in_zone and lowest.kind == "below_zero":
            hint = f'Make pieces of them: `piece Token "token" for each number: {type}`.'
            context.error(node[2], "numbers below zero cannot lie in a zone by themselves", hint)
        elif in_zone and int(lowest.text) > limits.LIST_LENGTH:
            hint = f"Start them at {limits.LIST_LENGTH} or lower, or make them an enum with values."
            context.error(node[2], "these numbers are too high to lie in a zone", hint)
    elif node.kind == "piece":
        piece = PieceNode(type, context.parts[type])
        if where := node.find("where"):
            piece.in_play = routines.test(context, f"{type}_in_play", where[0], piece.parts, Reads.SETTINGS)
        context.checked.pieces.append(piece)
