"""All that is written as a name with brackets: summaries, defines, built-in functions, and making a value."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ruleloom import limits
from ruleloom.dsl.analysis import builtins
from ruleloom.dsl.analysis.context import BROKEN, Context
from ruleloom.dsl.analysis.conversions import as_collection, as_list, convert, literal
from ruleloom.dsl.analysis.ir import Expr, Reads, Routine
from ruleloom.dsl.analysis.types import FLAG, NUMBER, Type, list_of, set_of
from ruleloom.dsl.syntax.diagnostics import counted
from ruleloom.dsl.syntax.soft_keywords import QUANTIFIERS
from ruleloom.dsl.syntax.tree import Node
from ruleloom.runtime.board import cell_name

if TYPE_CHECKING:
    from ruleloom.dsl.analysis.expressions import Expressions


class Calls:
    def __init__(self, values: Expressions) -> None:
        self.values = values
        self.context = values.context

    def summary(self, node: Node) -> Expr:
        quantifier, nodes = node[0][0].text, node.items(1)
        if len(nodes) > 1 and quantifier in ("highest", "lowest"):
            return Expr(f"{quantifier}_of", NUMBER, tuple(self.values.expect(item, NUMBER) for item in nodes))
        if len(nodes) > 1 or quantifier in ("each", "all"):
            return self.context.error(node, f"`{quantifier}` cannot be used so", f"Write `{quantifier} x in LIST`.")
        items = self.values.check(nodes[0])
        if items.type.zone and quantifier in ("count", "any", "no"):
            size = Expr("count_zone", NUMBER, (items,), reads=Reads.POSITION)
            zero = literal(0, NUMBER)
            return {"count": size, "any": Expr("is_not", FLAG, (size, zero))}.get(quantifier) or Expr(
                "is", FLAG, (size, zero)
            )
        items = as_collection(self.context, nodes[0], items)
        if quantifier == "count":
            return Expr(f"count_{items.type.kind}", NUMBER, (items,))
        if quantifier in ("any", "no"):
            test = Expr("any", FLAG, (items,))
            return test if quantifier == "any" else Expr("not", FLAG, (test,))
        if quantifier == "first":
            return Expr("first", items.type.item, (as_list(items),))
        return Expr(quantifier, NUMBER, (convert(self.context, nodes[0], items, list_of(NUMBER)),))

    def call(self, node: Node, hint: Type | None) -> Expr:
        context, name, nodes = self.context, node[0], node.items(1)
        if name.text in context.routines:
            routine = context.force(context.routines[name.text], name)
            if not isinstance(routine, Routine):
                return BROKEN
            if routine.result is None:
                hint_text = "A `to` stands on a line of its own. For a value, use a `define`."
                return context.error(name, f"`{name.text}` does something, and gives no value", hint_text)
            args = self.values.arguments(node, nodes, [local.type for local in routine.parameters])
            return BROKEN if args is None else Expr("call", routine.result, args, routine, routine.reads)
        if name.text in context.types:
            return self._build(node, context.types[name.text], nodes)
        if name.text in builtins.ON_LISTS:
            return self._on_list(node, nodes, hint)
        if name.text not in builtins.FIXED:
            self.values.check_anyway(nodes)
            if name.text in builtins.ELSEWHERE and name.text not in context.lost:
                return context.error(name, f"there is no function `{name.text}`", builtins.ELSEWHERE[name.text])
            known = [*context.routines, *context.types, *builtins.FIXED, *builtins.ON_LISTS, *QUANTIFIERS]
            return context.unknown(name, "function", known, f"Declare it: `define {name.text}(...) = VALUE`.")
        wanted, result, reads = builtins.FIXED[name.text]
        if reads == Reads.BOX and not context.rules["board"]:
            return context.needs_board(name)
        args = self.values.arguments(node, nodes, list(wanted))
        return BROKEN if args is None else Expr(name.text, result, args, reads=reads)

    def _build(self, node: Node, type: Type, nodes: list[Node]) -> Expr:
        if type in self.context.parts:
            args = self.values.arguments(node, nodes, [part.type for part in self.context.parts[type]])
            reads = Reads.BOX if type.kind == "piece" else Reads.SETTINGS
            return BROKEN if args is None else Expr(type.kind, type, args, reads=reads)
        if type.kind in ("row", "numbered", "cell") and len(nodes) == 1 and nodes[0].kind in ("word", "number"):
            if type.kind == "cell" and (way := _not_a_cell(self.context, nodes[0][0].text)):
                return self.context.error(nodes[0], "the board has no such cell", way)
            return Expr("keyed", type, value=nodes[0][0].text, reads=Reads.BOX)
        hint = 'A record or a piece is made from its parts; a cell or a row is found by its id: Cell("A1").'
        return self.context.error(node, f"{type.a} cannot be made so", hint)

    def _on_list(self, node: Node, nodes: list[Node], hint: Type | None) -> Expr:
        context, name = self.context, node[0].text
        count, usage = builtins.ON_LISTS[name]
        if len(nodes) != count:
            return context.error(node, f"`{name}` takes {counted(count, 'value')}", f"Write `{usage}`.")
        if name == "position":
            items = as_list(self.values.collection(nodes[1]))
            return Expr("position", NUMBER, (self.values.expect(nodes[0], items.type.item), items))
        first = self.values.check(nodes[0], hint)
        if name == "copies":
            return Expr("copies", list_of(first.type), (first, self.values.expect(nodes[1], NUMBER)))
        if name == "last_moved":
            if not self.values.scope.in_reason or not any(
                zone.type.item == first.type for zone in context.checked.zones
            ):
                hint_text = "Use it after `with`, on a piece that lies in zones."
                return context.error(node, "`last_moved` only helps to explain a refusal", hint_text)
            return Expr("last_moved", NUMBER, (first,), first.type.name, Reads.POSITION)
        items = as_collection(context, nodes[0], first)
        if name in ("last", "reversed"):
            return Expr(name, items.type.item if name == "last" else as_list(items).type, (as_list(items),))
        if not (items.type.item.finite or items.type.invalid):
            return context.error(node, f"a set cannot hold {items.type.item}", "Keep it as a list.")
        return convert(context, node, items, set_of(items.type.item))


def _not_a_cell(context: Context, name: str) -> str | None:
    """A hint, if no box could give the board this cell."""
    board = context.rules["board"]
    columns, rows = (min(side, limits.BOARD_SIDE) for side in (board and board["size"]) or (limits.BOARD_SIDE,) * 2)
    if not columns * rows or any(name == cell_name(x + 1, y + 1) for x in range(columns) for y in range(rows)):
        return None
    return f'Cells run from "A1" to "{cell_name(columns, rows)}", in capitals.'
