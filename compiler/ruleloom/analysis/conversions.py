"""Where one type may stand for another, and where a hidden value may not be read."""

from __future__ import annotations

from ruleloom.analysis.checked import Expr, Reads
from ruleloom.analysis.context import BROKEN, Context
from ruleloom.analysis.types import FLAG, NONE, NUMBER, Type, list_of
from ruleloom.syntax.tree import Node


def literal(value: int | bool | None, type: Type) -> Expr:
    return Expr("literal", type, value=value)


def blank(type: Type) -> Expr:
    """What a holding starts as, unless it says otherwise."""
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
    return context.error(node, f"this is a {value.type}, not a list or a set", "Put single values in [brackets].")


def convert(context: Context, node: Node, value: Expr, wanted: Type) -> Expr:
    if wanted.accepts(value.type):
        return value
    if wanted.collection and (value.type.collection or value.type.zone):
        value = as_collection(context, node, value)
        if value.type.invalid:
            return BROKEN
        if value.type.item == NONE or wanted.item.accepts(value.type.item):
            return as_list(value) if wanted.kind == "list" else Expr("set", wanted, (value,))
    hint = f"Give a {wanted} here."
    if wanted == FLAG:
        hint = "Write a test, such as `x > 0`, `x is not none` or `any(list)`."
    return context.error(node, f"this is a {value.type}, where a {wanted} is needed", hint)
