"""Implicit conversions between types. Reading a face-down zone is refused here."""

from ruleloom.dsl.analysis.context import BROKEN, Context
from ruleloom.dsl.analysis.ir import Expr, Reads
from ruleloom.dsl.analysis.types import FLAG, NONE, NUMBER, Type, list_of
from ruleloom.dsl.syntax.tree import Node


def literal(value: int | bool | None, type: Type) -> Expr:
    return Expr("literal", type, value=value)


def blank(type: Type) -> Expr:
    """The default starting value of a variable."""
    if type.kind == "list":
        return Expr("list", type)
    return literal({"number": 0, "set": 0, "flag": False}.get(type.kind), type)


def every_value(context: Context, node: Node, type: Type) -> Expr:
    if not (type.finite or (type.kind == "number" and type != NUMBER)):
        return context.error(node, f"the values of {type} cannot be listed", "For numbers, write `1 to 10`.")
    reads = Reads.SETTINGS if type.kind in ("enum", "player") else Reads.BOX
    return Expr("every", list_of(type), value=type.name, reads=reads)


def as_list(items: Expr) -> Expr:
    return Expr("members", list_of(items.type.item), (items,)) if items.type.kind == "set" else items


def as_collection(context: Context, node: Node, value: Expr) -> Expr:
    if value.type.collection or value.type.invalid:
        return value
    if value.type.kind == "face-up":
        return Expr("contents", list_of(value.type.item), (value,), reads=Reads.POSITION)
    if value.type.zone:
        hint = "The table sees only `count(...)` of it. Let a player name a piece, and `reveal` that from the zone."
        return context.error(node, "this zone is face down, so the game cannot depend on what is in it", hint)
    return context.error(node, f"this is {value.type.a}, not a list or a set", "Put single values in [brackets].")


def convert(context: Context, node: Node, value: Expr, wanted: Type) -> Expr:
    if wanted.accepts(value.type) or node.kind in context.misused_keywords:
        return value
    if wanted.collection and (value.type.collection or value.type.zone):
        value = as_collection(context, node, value)
        if value.type.invalid:
            return BROKEN
        if value.type.item == NONE or wanted.item.accepts(value.type.item):
            return as_list(value) if wanted.kind == "list" else Expr("set", wanted, (value,))
    return context.error(
        node, f"this is {value.type.a}, where {wanted.a} is needed", _conversion_hint(context, value.type, wanted)
    )


def _conversion_hint(context: Context, given: Type, wanted: Type) -> str:
    """Advice on getting from the type that was written to the one that is needed."""
    attributes = context.attributes.get(given, {}).items()
    parts = [name for name, part in attributes if wanted.accepts(part.type)]
    if given.zone and wanted.zone and given.item == wanted.item:
        return f"A parameter takes one kind of zone: `Zone of {given.item}`, or `Zone of {given.item} face up`."
    if parts:
        return f"Name one of its parts: {', '.join(f'`.{name}`' for name in parts[:6])}."
    if wanted == FLAG:
        return "Write a test, such as `x > 0`, `x is not none` or `any(list)`."
    if given.collection and wanted.accepts(given.item):
        return "Take one item, with `first(...)` or `[1]`."
    if wanted.collection and wanted.item.accepts(given):
        return "Put a single value in [brackets]."
    if wanted.kind == "number" and (given.collection or given.zone):
        return "For how many there are, write `count(...)`."
    if wanted.kind == "number" and given == FLAG:
        return "Write `if TEST then 1 else 0`."
    if wanted.kind == "number" and given.kind == "enum":
        return f"Give each member a number (`= 1`) and write `.value`, or write `position(x, {given})`."
    return f"Give {wanted.a} here."


def in_range(pieces: Expr, kind: Type) -> Expr:
    """Add a run-time check that numbers going into a zone belong to its `numbers` type."""
    if kind.kind != "number":
        return pieces
    every = Expr("every", list_of(kind), value=kind.name, reads=Reads.BOX)
    if pieces.type.collection:
        return Expr("among", pieces.type, (pieces, every))
    return Expr("first", kind, (in_range(Expr("list", list_of(kind), (pieces,)), kind),))
