"""Checks whole routines, and the values that are fixed before play."""

from dataclasses import replace

from ruleloom import limits
from ruleloom.dsl.analysis import flow
from ruleloom.dsl.analysis.context import Context, Scope
from ruleloom.dsl.analysis.conversions import literal
from ruleloom.dsl.analysis.expressions import Expressions
from ruleloom.dsl.analysis.ir import Expr, Local, Reads, Routine, Statement
from ruleloom.dsl.analysis.statements import Statements
from ruleloom.dsl.analysis.types import FLAG, INVALID, NONE, NUMBER, Type, list_of
from ruleloom.dsl.syntax.tree import Node


def finish(context: Context, routine: Routine) -> Routine:
    flow.settle(context, routine)
    context.checked.routines.append(routine)
    return routine


def from_block(context: Context, routine: Routine, block: Node, rule: str | None) -> Routine:
    scope = Scope(rule, routine.kind, routine=routine).inner(*routine.parameters)
    routine.body = Statements(context, scope).block(block)
    return finish(context, routine)


def from_value(context: Context, routine: Routine, node: Node, value: Expr) -> Routine:
    routine.result = routine.result or value.type
    routine.body = [Statement("return", node.span, (value,))]
    return finish(context, routine)


def formula(context: Context, name: str, node: Node, parameters: list[Local], wanted: Type | None = None) -> Routine:
    value = Expressions(context, Scope().inner(*parameters)).expect(node, wanted)
    return from_value(context, Routine("formula", name, node.span, parameters), node, value)


def test(context: Context, name: str, node: Node, parameters: list[Local], latest: Reads) -> Routine:
    """Wrap a condition in a routine that the runtime calls before play. It may read nothing later than `latest`."""
    value = _check_reads(context, node, Expressions(context, Scope().inner(*parameters)).expect(node, FLAG), latest)
    return from_value(context, Routine("test", name, node.span, parameters), node, value)


def procedure(context: Context, node: Node, rule: str | None) -> Routine:
    routine = Routine("procedure", node[0].text, node[0].span, context.parameters(node.optional(1)))
    return from_block(context, routine, node[2], rule)


def define(context: Context, node: Node, rule: str | None) -> Routine:
    routine = Routine("define", node[0].text, node[0].span, context.parameters(node.optional(1)))
    declared = node.optional(2)
    routine.result = context.type(declared) if declared else None
    if node[3].kind == "block":
        if not declared:
            hint = "Write it after the brackets: `(...): Number`."
            context.error(node[0], "this `define` does not say its type", hint)
        routine.result = routine.result or INVALID
        return from_block(context, routine, node[3], rule)
    value = Expressions(context, Scope(rule).inner(*routine.parameters)).expect(node[3], routine.result)
    return from_value(context, routine, node[3], value)


def fixed(context: Context, node: Node, wanted: Type | None, latest: Reads = Reads.SETTINGS) -> Expr:
    """Check a value that is worked out before the game starts."""
    value = Expressions(context, Scope()).expect(node, wanted)
    context.checked.places[value] = node.span
    return _check_reads(context, node, value, latest)


def _check_reads(context: Context, node: Node, value: Expr, latest: Reads) -> Expr:
    if value.reads <= latest:
        return value
    what = "the position" if value.reads == Reads.POSITION else "the box, the board or the pieces"
    return context.error(node, f"this is fixed before play, so it cannot depend on {what}", "Use a `define` instead.")


def constant(context: Context, node: Node) -> Expr:
    name = node[0].text
    value = fixed(context, node[1], None)
    if value.type in (NONE, list_of(NONE)):
        value = context.error(node[1], "the type of this is not known", "Give the constant a value.")
    context.checked.constants[name] = value
    context.rules["constants"][name] = str(value.type)
    return replace(value, op="constant", args=(), value=name)


def condition(context: Context, owner: Node) -> int | None:
    """Check a declaration's `when`, if it has one, and return its index among the game's conditions."""
    when = owner.find("when")
    if when is None:
        return None
    context.checked.conditions.append(fixed(context, when[0], FLAG))
    return len(context.checked.conditions) - 1


def amount(context: Context, node: Node, latest: Reads) -> Expr:
    """Check a number, a constant's name or a value in brackets, perhaps after a minus."""
    if node.kind == "below_zero":
        size = amount(context, node[0], latest)
        known = context.inlined(size)
        if known.op == "literal" and known.type == NUMBER:
            return literal(-known.value, NUMBER)
        return Expr("negative", NUMBER, (size,))
    node = node[0] if node.kind == "bound" else Node("number" if node.kind == "INT" else "name", node.span, (node,))
    return fixed(context, node, NUMBER, latest)


def span_values(context: Context, span: Node, latest: Reads, listed: bool = True) -> Expr:
    """Check a range such as `1 to N`. `listed` says that its numbers will be held in a list, which limits them."""
    top = span[1][0] if span[1].kind == "bound" else span[1]
    low, high = amount(context, span[0], latest), amount(context, span[1], latest)
    known = context.inlined(high)
    size = known.value - low.value + 1 if low.op == known.op == "literal" and known.type == low.type == NUMBER else 1
    if size < 1:
        context.error(span, "there are no numbers in this range", "Write the lower number first.")
    elif listed and size > limits.LIST_LENGTH:
        context.error(span, f"this range has over {limits.LIST_LENGTH} numbers, which is the limit", "Narrow it.")
    elif known.type == NONE:
        high = context.error(top, "a range cannot end at `none`", "End it with a number.")
    return Expr("range", list_of(NUMBER), (low, high))
