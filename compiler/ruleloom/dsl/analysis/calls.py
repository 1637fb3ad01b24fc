"""Checks calls: of a `define`, of a built-in function, or of a type to make one of its values."""

from typing import Protocol

from ruleloom import limits
from ruleloom.dsl.analysis import builtins
from ruleloom.dsl.analysis.context import BROKEN, Context, Scope
from ruleloom.dsl.analysis.conversions import as_collection, as_list, convert
from ruleloom.dsl.analysis.ir import Expr, Reads, Routine
from ruleloom.dsl.analysis.types import CELL, DIRECTION, FLAG, INVALID, NUMBER, Type, list_of, set_of
from ruleloom.dsl.syntax.diagnostics import counted
from ruleloom.dsl.syntax.soft_keywords import QUANTIFIERS
from ruleloom.dsl.syntax.tree import Node
from ruleloom.runtime.board import cell_name

_SPACED_MINUS = "To subtract, put spaces round the minus."


class ValueChecker(Protocol):
    """What a call needs of `Expressions`, to check its arguments."""

    context: Context
    scope: Scope

    def check(self, node: Node, hint: Type | None = None) -> Expr: ...

    def expect(self, node: Node, wanted: Type | None) -> Expr: ...

    def collection(self, node: Node, hint: Type | None = None) -> Expr: ...

    def ordered_zone(self, node: Node) -> Expr: ...


def check_call(values: ValueChecker, node: Node, hint: Type | None) -> Expr:
    context, name, nodes = values.context, node[0], node.items(1)
    if name.text in context.routines:
        routine = context.force(context.routines[name.text], name)
        if not isinstance(routine, Routine):
            return BROKEN
        if routine.result is None:
            advice = "A `to` stands on a line of its own. For a value, use a `define`."
            return context.error(name, f"`{name.text}` does something, and gives no value", advice)
        args = check_arguments(values, node, nodes, [local.type for local in routine.parameters])
        return BROKEN if args is None else Expr("call", routine.result, args, routine, routine.reads)
    if name.text in context.types:
        return _construct(values, node, context.types[name.text], nodes)
    if name.text in builtins.ON_LISTS:
        return _list_function(values, node, nodes, hint)
    if name.text in builtins.ON_PLACES:
        return _place_function(values, node, nodes)
    if name.text not in builtins.FIXED:
        check_anyway(values, nodes)
        if name.text in builtins.FOREIGN_NAME_HINTS and name.text not in context.lost:
            return context.error(name, f"there is no function `{name.text}`", builtins.FOREIGN_NAME_HINTS[name.text])
        known = [*context.routines, *context.types, *builtins.NAMES, *QUANTIFIERS]
        return context.unknown(name, "function", known, f"Declare it: `define {name.text}(...) = VALUE`.")
    wanted, result, reads = builtins.FIXED[name.text]
    if name.text == "team_of" and not context.checked.teams and "teams" not in context.lost:
        return context.error(name, "`team_of` needs teams", "Declare them under a rule: `teams are [Player]`.")
    if reads == Reads.BOX and not context.rules["board"]:
        return context.needs_board(name)
    args = check_arguments(values, node, nodes, list(wanted))
    return BROKEN if args is None else Expr(name.text, result, args, reads=reads)


def _construct(values: ValueChecker, node: Node, type: Type, nodes: list[Node]) -> Expr:
    if type in values.context.parts:
        args = check_arguments(values, node, nodes, [part.type for part in values.context.parts[type]])
        reads = Reads.BOX if type.kind == "piece" else Reads.SETTINGS
        return BROKEN if args is None else Expr(type.kind, type, args, reads=reads)
    if type.kind in ("row", "numbered", "cell") and len(nodes) == 1 and nodes[0].kind in ("word", "number"):
        if type.kind == "cell" and (advice := _bad_cell_hint(values.context, nodes[0][0].text)):
            return values.context.error(nodes[0], "the board has no such cell", advice)
        return Expr("keyed", type, value=nodes[0][0].text, reads=Reads.BOX)
    if type.kind == "cell" and len(nodes) == 2:
        return Expr("cell_at", type, tuple(values.expect(side, NUMBER) for side in nodes), reads=Reads.BOX)
    hint = 'A record or a piece is made from its parts. A row or a cell is found so: Cell("B1"), Cell(2, 1).'
    return values.context.error(node, f"{type.a} cannot be made so", hint)


def _place_function(values: ValueChecker, node: Node, nodes: list[Node]) -> Expr:
    context, name = values.context, node[0].text
    ways = {place: found.links for place, found in context.checked.maps.items()}
    if context.rules["board"]:
        ways = {CELL: DIRECTION, **ways}
    if not ways:
        if "map" in context.lost or "board" in context.lost:
            return BROKEN
        context.lost.add("board")
        return context.error(node[0], f"`{name}` needs a board or a map", "Declare one: `board square 8 by 8`.")
    wanted, result = builtins.ON_PLACES[name]
    if len(nodes) - len(wanted) not in (0, 1):
        takes = ", ".join(map(str, wanted))
        message = f"`{name}` takes {counted(len(wanted), 'value')}, and is given {len(nodes)}"
        return context.error(node, message, f"It takes: {takes}, and perhaps one more.")
    place = next(iter(ways))
    first = values.check(nodes[0], place)
    place = next((type for type in (first.type, first.type.item) if type in ways), place)
    if name == "neighbours" and place.accepts(first.type):
        first = Expr("list", list_of(place), (first,))
    link = ways[place]
    if (link is None and len(nodes) > len(wanted)) or (name == "links" and link in (None, DIRECTION)):
        hint = f"Declare them: `map of {'TYPE' if place == CELL else place} linked by TYPE`."
        return context.error(node, f"the links between one {place} and another have no names", hint)
    further = builtins.PLACE if name == "links" else set_of(builtins.LINK)
    result, *types = (builtins.filled(type, place, link or INVALID) for type in (result, *wanted, further))
    args = convert(context, nodes[0], first, types[0]), *map(values.expect, nodes[1:], types[1:])
    return Expr("on_places", result, args, (name, place), Reads.BOX)


def _list_function(values: ValueChecker, node: Node, nodes: list[Node], hint: Type | None) -> Expr:
    context, name = values.context, node[0].text
    count, usage = builtins.ON_LISTS[name]
    if len(nodes) != count:
        return context.error(node, f"`{name}` takes {counted(count, 'value')}", f"Write `{usage}`.")
    if name == "position":
        items = as_list(values.collection(nodes[1]))
        return Expr("position", NUMBER, (values.expect(nodes[0], items.type.item), items))
    if name in ("top", "bottom"):
        zone = values.ordered_zone(nodes[0])
        items = as_collection(context, nodes[0], zone)
        return Expr("first" if name == "top" else "last", items.type.item, (items,))
    first = values.check(nodes[0], hint)
    if name == "copies":
        return Expr("copies", list_of(first.type), (first, values.expect(nodes[1], NUMBER)))
    if name == "entered":
        if first.op != "column" and not first.type.invalid:
            return context.error(node, "`entered` asks about a cell of the box", f"Write `{usage}`.")
        return Expr("entered", FLAG, first.args, first.value, Reads.BOX)
    if name == "last_moved":
        if not values.scope.in_reason or all(zone.type.item != first.type for zone in context.checked.zones):
            advice = "Use it after `with`, on a piece that lies in zones."
            return context.error(node, "`last_moved` only helps to explain a refusal", advice)
        return Expr("last_moved", NUMBER, (first,), first.type.name, Reads.POSITION)
    items = as_collection(context, nodes[0], first)
    if name in ("last", "reversed"):
        return Expr(name, items.type.item if name == "last" else as_list(items).type, (as_list(items),))
    if not (items.type.item.finite or items.type.invalid):
        return context.error(node, f"a set cannot hold {items.type.item}", "Keep it as a list.")
    return convert(context, node, items, set_of(items.type.item))


def check_arguments(values: ValueChecker, call: Node, nodes: list[Node], wanted: list[Type]) -> tuple[Expr, ...] | None:
    if len(nodes) != len(wanted):
        takes = ", ".join(map(str, wanted)) or "nothing"
        message = f"`{call[0].text}` takes {counted(len(wanted), 'value')}, and is given {len(nodes)}"
        values.context.error(call, message, f"It takes: {takes}.")
        return None
    return tuple(values.expect(node, type) for node, type in zip(nodes, wanted, strict=True))


def check_anyway(values: ValueChecker, nodes: list[Node]) -> None:
    """Check the arguments of an unknown function, which may have errors of their own."""
    for node in nodes:
        if node.kind != "word":
            values.check(node, INVALID)


def _bad_cell_hint(context: Context, name: str) -> str | None:
    """Advice if the board cannot have a cell of this name with any box, otherwise None."""
    board = context.rules["board"]
    size = board["size"] if board and board["size"] else [limits.BOARD_SIDE, limits.BOARD_SIDE]
    columns, rows = (min(side, limits.BOARD_SIDE) for side in size)
    if not columns * rows or any(name == cell_name(x + 1, y + 1) for x in range(columns) for y in range(rows)):
        return None
    return f'Cells run from "A1" to "{cell_name(columns, rows)}", in capitals.'
