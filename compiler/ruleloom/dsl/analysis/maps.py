"""Declares maps, whose places and links are the values of enums or tables with parts of agreed names."""

from dataclasses import replace

from ruleloom.dsl.analysis.context import Context
from ruleloom.dsl.analysis.ir import MapNode
from ruleloom.dsl.analysis.types import NUMBER, Type, list_of
from ruleloom.dsl.syntax.tree import Node


def declare_map(context: Context, node: Node) -> None:
    places, *links = (_listed_type(context, name) for name in node)
    if any(type.invalid for type in (places, *links)):
        context.lost.add("map")
    elif context.declare("map of", replace(node[0], span=node.span)):
        found = context.checked.maps[places] = MapNode(places, links[0] if links else None)
        context.later.append(lambda: _find_parts(context, node, found))


def _listed_type(context: Context, name: Node) -> Type:
    type = context.type_named(name)
    if type.kind in ("enum", "row") or type.invalid:
        return type
    return context.error(name, f"a map cannot be made of {type}", "Name an enum or a table.").type


def _find_parts(context: Context, node: Node, found: MapNode) -> None:
    joining = "ends" if found.links else "neighbours"
    wanted = [(found.links or found.places, joining, list_of(found.places))]
    wanted += [(found.places, "x", NUMBER), (found.places, "y", NUMBER)]
    wanted += [(found.links, "length", NUMBER)] if found.links else []
    for owner, name, type in wanted:
        declared = context.attributes[owner].get(name)
        part = context.value(declared, node) if declared else None
        if part and part.op in ("worth", "column") and type.accepts(part.type):
            found.parts[name] = part
        elif (part and not part.type.invalid) or (not part and name == joining and name not in context.lost):
            hint = f'Write `with {name}: {type}` after an enum\'s name, or `column {name}: {type} "Help."` in a table.'
            context.error(node, f"this map needs each {owner} to have the fixed part `{name}: {type}`", hint)
    if ("x" in found.parts) != ("y" in found.parts):
        context.error(node, f"a {found.places} needs both `x` and `y` to be drawn", "Give it both, or neither.")
    if ends := found.parts.get("ends"):
        _check_ends(context, node, found, ends.value)


def _check_ends(context: Context, node: Node, found: MapNode, source: object) -> None:
    """A link has two ends. Those in a box are counted when it is read."""
    assert found.links
    if isinstance(source, str):
        for member, ends in zip(context.members[found.links], context.checked.constants[source].args, strict=False):
            if not ends.type.invalid and (ends.op != "list" or len(ends.args) != 2):
                place = context.checked.places.get(ends, node.span)
                context.error(place, f"`{member}` must have two ends", "Write them out: `[one, other]`.")
    for table in context.rules["tables"]:
        for column in table["columns"]:
            if (table["type"], column["name"]) == source:
                column["fewest"] = column["most"] = 2
