"""Checks the views of a position, and the outline of the player aid."""

from typing import Any, cast

from ruleloom.dsl.analysis import routines, texts
from ruleloom.dsl.analysis.context import Context, Scope
from ruleloom.dsl.analysis.conversions import literal
from ruleloom.dsl.analysis.expressions import Expressions
from ruleloom.dsl.analysis.ir import Expr, Local, Routine
from ruleloom.dsl.analysis.types import CELL, DIRECTION, FLAG, NUMBER, PLAYER, Type, list_of
from ruleloom.dsl.syntax.tree import Node
from ruleloom.model import AidItem, View, ViewLayer

# The properties that have a meaning in each shape of view. The first, if any, is needed.
_SHAPES: dict[str, dict[str, Type]] = {
    "board": {"at": CELL, "facing": DIRECTION},
    "map": {},
    "path": {"turns": list_of(NUMBER), "ends": list_of(NUMBER)},
    "track": {},
    "table": {},
}


def check_view(context: Context, node: Node) -> None:
    id, shape = node[0].text, node[2].text
    if not (context.declare("view", node[0]) and context.check_known(node[2], "shape of view", _SHAPES)):
        return
    if shape in ("board", "path") and not context.rules["board"]:
        if "board" not in context.lost:
            context.error(node[2], f"a {shape} view needs a board", "Declare one, or make this a table.")
        return
    texts.add(context, f"view.{id}", node[1], "name")
    texts.add_about(context, f"view.{id}", node, "help")
    lines = [line for line in node.every("layer") if context.declare(f"layer of {id}", line[0])]
    layers = [_layer(context, id, shape, line) for line in lines]
    when = routines.condition(context, node)
    places = _map_shown(context, node, lines, layers) if shape == "map" else "Cell" if shape == "board" else None
    view: View = {"id": id, "shape": cast(Any, shape), "places": places, "when": when, "layers": layers}
    context.rules["views"].append(view)


def _map_shown(context: Context, node: Node, lines: list[Node], layers: list[ViewLayer]) -> str | None:
    """The type of the places on which a map view's layers lie. All must lie on one map."""
    maps = list(context.checked.maps.values())
    if not maps and "map" not in context.lost:
        context.error(node[2], "a map view needs a map", "Declare one: `map of TYPE`.")
    for line, layer in zip(lines, layers, strict=True):
        types = {field["name"]: field["type"] for field in layer["properties"] if field["name"] in ("at", "along")}
        fitting = [
            found
            for found in maps
            if types in ({"at": str(found.places)}, {"along": str(found.links)}, {"along": str(list_of(found.places))})
        ]
        if maps and not fitting and not any("?" in type for type in types.values()):
            hint = f"Give it `at = ` one {maps[0].places}, or `along = ` a link or a list of places."
            context.error(line[0], "this layer does not lie on the view's map", hint)
        maps = fitting or maps
    return maps[0].places.name if maps else None


def _layer(context: Context, view: str, shape: str, node: Node) -> ViewLayer:
    id, values = node[0].text, Expressions(context, Scope())
    if node.optional(1):
        items = values.query("each", node[1], node[2], node)
        local = Local(node[1].text, items.type.item, fixed=True)
    else:  # a layer without `for` has a single item, or none if its `where` fails
        where = node.find("where")
        single = Expr("list", list_of(NUMBER), (literal(0, NUMBER),))
        test = values.expect(where[0], FLAG) if where else literal(True, FLAG)
        items = Expr("conditional", single.type, (test, single, Expr("list", single.type)))
        local = Local("_", NUMBER)
    routine = routines.from_value(context, Routine("formula", f"{view}_{id}", node.span), node, items)
    context.checked.hook("view", (view, id), routine)
    layer: ViewLayer = {"id": id, "properties": []}
    wanted = {**_SHAPES[shape], "owner": PLAYER}
    for line in node.every("property"):
        name, heading = line[0].text, line.optional(1)
        if not context.declare(f"property of {view} {id}", line[0]):
            continue
        formula = routines.formula(context, f"{view}_{name}", line[2], [local], wanted.get(name))
        type = cast(Type, formula.result)
        if (type.item if type.collection else type).kind in ("record", "list", "set", "face-up", "face-down"):
            context.error(line[2], f"{type.a} cannot be shown", "Show one of its parts, or its `count`.")
        context.checked.hook("view", (view, id, name), formula)
        text = texts.add(context, f"view.{view}.{id}.{name}", heading, "name") if heading else None
        layer["properties"].append({"name": name, "type": str(wanted.get(name, type)), "heading": text})
    needed = next(iter(_SHAPES[shape]), None)
    if needed and needed not in context.lost and all(line[0].text != needed for line in node.every("property")):
        context.error(node[0], f"this layer has no `{needed}`", f"Add an indented line: `{needed} = ...`.")
    return layer


def aid_items(context: Context, node: Node) -> list[AidItem]:
    """Check the items under `node`. Ids must be unique only among items with texts, which are named after them."""
    items = []
    for line in node.every("aid_item"):
        if not line.items(2) or context.declare("part of the aid", line[1]):
            items.append(_aid_item(context, line))
    return items


def _aid_item(context: Context, node: Node) -> AidItem:
    id, icon = node[1].text, node.optional(3)
    rules = [name.text for name in node.items(4) if context.check_known(name, "rule", context.rule_ids)]
    ids = [
        texts.add(context, f"aid.{id}.{number}" if number > 1 else f"aid.{id}", string, "aid", rules)
        for number, string in enumerate(node[2], 1)
    ]
    return {
        "kind": node[0].text,
        "id": id,
        "texts": ids,
        "icon": icon.text if icon else None,
        "rules": rules,
        "when": routines.condition(context, node),
        "place": str(node.span),
        "items": aid_items(context, node),
    }
