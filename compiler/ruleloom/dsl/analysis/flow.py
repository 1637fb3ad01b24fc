"""Works out which statements wait for an event or refuse one, and checks that they may do so where they stand."""

from ruleloom import limits
from ruleloom.dsl.analysis import secrecy
from ruleloom.dsl.analysis.context import CHAIN_TOO_DEEP, MAX_CHAIN, Context
from ruleloom.dsl.analysis.ir import Expr, Reads, Routine, Statement, walk

_NO_EVENT_HINT = "A `require` or a `reveal` must run under an `on VERB`, before any further `choose`."


def settle(context: Context, routine: Routine) -> None:
    """Work out what a routine does, once its body is checked."""
    _mark(routine.body)
    routine.pauses = any(statement.pauses for statement in routine.body)
    routine.refuses = any(statement.refuses for statement in routine.body)
    routine.waits = any(map(waits, routine.body))
    routine.peeks = secrecy.peeks(routine.body)
    routine.loops = loop_depth(routine.body)
    expressions = [inner for statement in routine.body for inner in statement.expressions()]
    called = [inner.value for inner in expressions if inner.op == "call"]
    called += [statement.subject for statement in walk(routine.body) if statement.op == "perform"]
    routine.size = len(expressions) + 1 + sum(callee.size for callee in called)
    routine.calls = 1 + max((callee.calls for callee in called), default=0)
    _check_limits(context, routine)
    if routine.kind == "define":
        routine.reads = max((inner.reads for inner in expressions), default=Reads.SETTINGS)
        if not (ends(routine.body) or "return" in context.lost):
            context.error(routine.span, f"`{routine.name}` can end without a value", "End it with a `return`.")
    _check_guards(context, routine.body, routine.kind not in ("play", "example", "final", "pad_start"))
    if routine.kind in ("final", "any_time", "start", "fact", "pad", "pad_start"):
        blocks = routine.body[0].blocks if routine.kind == "any_time" else (routine.body,)
        for statement in (statement for block in blocks for statement in block if statement.pauses):
            context.error(statement.span, "nothing here may wait for an event or end the game", "Move it into `play`.")


def _check_limits(context: Context, routine: Routine) -> None:
    """Report the first routine that passes a limit, but not all those that call it."""
    if routine.size > limits.UNFOLDED_STATEMENTS:
        message = f"with all that it calls, this has over {limits.UNFOLDED_STATEMENTS} parts, which is the limit"
        context.error(routine.span, message, "Call things less often.")
        routine.size = -limits.NUMBER  # keeps its callers under the limit
    if routine.calls == MAX_CHAIN + 1:
        context.error(routine.span, CHAIN_TOO_DEEP, "Shorten the chain.")


def waits(statement: Statement) -> bool:
    return any(inner.op == "choose" or (inner.op == "perform" and inner.subject.waits) for inner in statement.walk())


def _mark(block: list[Statement]) -> None:
    for statement in block:
        for inner in statement.blocks:
            _mark(inner)
            statement.pauses |= any(child.pauses for child in inner)
            statement.refuses |= statement.op != "choose" and any(child.refuses for child in inner)


def _check_guards(context: Context, block: list[Statement], has_event: bool) -> None:
    """Report guards that have no event to refuse. An event is in hand from its `on` until the next wait."""
    for statement in block:
        if statement.op == "choose":
            for offer in statement.subject.branches:
                _check_guards(context, offer.body, offer.verb is not None)
        elif statement.blocks:
            repeats_wait = statement.op in ("for", "while") and waits(statement)
            for inner in statement.blocks:
                _check_guards(context, inner, has_event and not repeats_wait)
        elif statement.refuses and not has_event:
            which = f"the guard in `{statement.subject.name}`" if statement.op == "perform" else "this guard"
            context.error(statement.span, f"{which} has no event to refuse here", _NO_EVENT_HINT)
        has_event = has_event and not waits(statement)


def ends(block: list[Statement]) -> bool:
    """Whether the end of a block is never reached."""
    if not block:
        return False
    last = block[-1]
    if last.op == "if":
        return all(map(ends, last.blocks))
    if last.op == "while" and not last.args:
        return not any(inner.op == "stop" for inner in last.walk())
    return last.op in ("return", "stop", "end")


def loop_depth(block: list[Statement]) -> int:
    deepest = 0
    for statement in block:
        inner = [0, *map(loop_depth, statement.blocks), *map(expression_depth, statement.args)]
        if statement.op == "perform":
            inner.append(statement.subject.loops)
        deepest = max(deepest, max(inner) + 1 if statement.op in ("for", "while") else max(inner))
    return deepest


def expression_depth(value: Expr) -> int:
    depths = [*map(expression_depth, value.args), 0]
    if value.op == "query":  # its source is worked out once, before its loop
        return max(depths[0], 1 + max(depths[1:]))
    return max(value.value.loops if value.op == "call" else 0, *depths)
