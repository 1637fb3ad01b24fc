"""Checks the points at which a log may begin, and the facts that it must state there.

Each part of a `start` becomes a hook. They are checked after `play`, because they share the names that are in reach
at its `start here`.
"""

from ruleloom.dsl.analysis import routines, texts
from ruleloom.dsl.analysis.calls import check_arguments
from ruleloom.dsl.analysis.context import Context, Scope
from ruleloom.dsl.analysis.conversions import every_value
from ruleloom.dsl.analysis.expressions import Expressions
from ruleloom.dsl.analysis.ir import Expr, Local, Reads, Routine, Statement, walk
from ruleloom.dsl.analysis.log_words import check_writable
from ruleloom.dsl.analysis.statements import Statements
from ruleloom.dsl.analysis.types import FLAG, NUMBER, PLAYER
from ruleloom.dsl.syntax.tree import Node
from ruleloom.i18n.markup import spellings
from ruleloom.model import FROM_RULE, Fact, StartPoint

_FACT_SETTINGS = ("about", "needed", "several", "one_player", "write")


def check(context: Context, top: Node) -> None:
    nodes = [node for node in top.every("start_point") if context.declare("start", node[0])]
    ids = [node[0].text for node in nodes]
    for name, _ in context.start_marks.values():
        context.check_known(name, "start", ids)
    for node in nodes:
        if node[0].text in context.start_marks:
            _start(context, node)
        elif context.lost.isdisjoint(("start", "play")):
            context.error(node[0], "`play` never passes this start", f"Write `start here {node[0].text}` in `play`.")
    # A gap may only lead forwards, so the points are kept in the order in which `play` passes them.
    context.rules["starts"].sort(key=lambda point: list(context.start_marks).index(point["id"]))


def _start(context: Context, node: Node) -> None:
    id, words, counter = node[0].text, node.optional(1), node.optional(2)
    _, shared = context.start_marks[id]
    scope = Scope(FROM_RULE).inner(*shared)
    point: StartPoint = {
        "id": id,
        "counter": counter.text if counter else None,
        "worded": bool(words),
        "when": routines.condition(context, node),
        "facts": [],
    }
    if counter and context.check_known(counter, "counter", context.rules["counters"]):
        counts = routines.span_values(context, node[3], Reads.SETTINGS)
        _hook_value(context, "start_counts", id, f"{id}_counts", node, counts)
    if not (words or counter):
        context.error(node[0], "a log could not name this start", 'Give it "words", or `at COUNTER 2 to 9`.')
    for other in context.rules["starts"]:
        if counter and other["counter"] == counter.text and not (words or other["worded"]):
            context.error(node[0], f"a log could not tell `{id}` from `{other['id']}`", 'Give one of them "words".')
    _add_words(context, f"start.{id}", words, node)
    earlier = {other["id"]: other["facts"] for other in context.rules["starts"]}
    for line in node.every("same_facts"):
        if context.check_known(line[0], "earlier start", earlier):
            point["facts"] += earlier[line[0].text]
    for line in node.every("fact"):
        if context.declare("fact", line[0]):
            point["facts"].append(len(context.rules["facts"]))
            _fact(context, line, scope, node[4].text)
    lines = [line for block in node.every("then") for line in block[0]]
    context.checked.hook("start", id, _routine(context, Routine("start", id, node.span), lines, scope))
    context.rules["starts"].append(point)
    _check_shared_are_set(context, node, point, shared)


def _add_words(context: Context, id: str, words: Node | None, node: Node) -> None:
    if words:
        texts.add(context, id, words, "word")
        check_writable(context, words, spellings(words.text))
    texts.add_about(context, id, node, "help")


def _hook_value(context: Context, role: str, key: object, name: str, node: Node, value: Expr) -> None:
    context.checked.hook(role, key, routines.from_value(context, Routine("formula", name, node.span), node, value))


def _routine(context: Context, routine: Routine, lines: list[Node], outer: Scope) -> Routine:
    scope = Scope(FROM_RULE, routine.kind, outer.locals, routine=routine).inner(*routine.parameters)
    routine.body = Statements(context, scope).block(lines)
    return routines.finish(context, routine)


def _fact(context: Context, node: Node, scope: Scope, player_name: str) -> None:
    id, index, words = node[0].text, len(context.rules["facts"]), node.optional(2)
    details = context.parameters(node.optional(1), conditional=True)
    fact: Fact = {
        "id": id,
        "details": [],
        "worded": bool(words),
        "needed": bool(node.find("needed")),
        "several": bool(node.find("several")),
        "one_player": bool(node.find("one_player")),
        "when": routines.condition(context, node),
    }
    context.rules["facts"].append(fact)
    _add_words(context, f"fact.{id}", words, node)
    for place, (parameter, local) in enumerate(zip(node.items(1), details, strict=True)):
        when = routines.condition(context, parameter)
        fact["details"].append({"name": local.name, "type": str(local.type), "when": when})
        if parameter[1].kind == "span":
            values = routines.span_values(context, parameter[1], Reads.BOX)
        elif local.type == NUMBER or local.type.invalid:
            continue
        else:
            values = every_value(context, parameter[1], local.type)
        _hook_value(context, "fact_values", (index, place), f"{id}_{local.name}_values", parameter, values)
    if not (words or details):
        context.error(node[0], "a log could not state this fact", 'Give it "words", or a detail to be known by.')
    if fact["several"] and len(details) != 1:
        context.error(node[0], "a fact with `several` has one detail", "Remove `several`, or the other details.")
    player = Local(player_name, PLAYER, fixed=True)
    lines = [line for line in list(node)[1:] if line.kind not in (*_FACT_SETTINGS, "parameters", "STRING", "when")]
    context.checked.hook(
        "fact", index, _routine(context, Routine("fact", id, node.span, [player, *details]), lines, scope)
    )
    if (needed := node.find("needed")) and (when_needed := needed.find("when")):
        test = Expressions(context, scope.inner(player)).expect(when_needed[0], FLAG)
        routine = routines.from_value(context, Routine("formula", f"{id}_needed", needed.span, [player]), needed, test)
        context.checked.hook("fact_needed", index, routine)
    if not node.find("write") and "write" not in context.lost:
        context.error(node[0], "this fact does not say how to write it from a position", "Add a `write` line.")
    body = [_write(context, line, scope.inner(player), details) for line in node.every("write")]
    context.checked.hook("write", index, routines.finish(context, Routine("write", id, node.span, [player], body)))


def _write(context: Context, node: Node, scope: Scope, details: list[Local]) -> Statement:
    """`write VALUES for NAME in LIST where TEST` becomes a loop that reports the values."""
    loop: tuple[Expr, Local] | None = None
    if name := node.optional(1):
        items = Expressions(context, scope).query("each", name, node[2], Node("query", node.span))
        loop = items, Local(name.text, items.type.item, fixed=True)
        scope = scope.inner(loop[1])
    values = Expressions(context, scope)
    call = Node("call", node.span, (Node("NAME", node.span, text="write"),))
    statement = Statement(
        "report", node.span, check_arguments(values, call, node.items(0), [d.type for d in details]) or ()
    )
    if where := node.find("where"):
        statement = Statement("if", node.span, (values.expect(where[0], FLAG),), blocks=([statement], []))
    return Statement("for", node.span, loop[:1], loop[1], ([statement],)) if loop else statement


def _check_shared_are_set(context: Context, node: Node, point: StartPoint, shared: list[Local]) -> None:
    hooks = context.checked.hooks
    own = [routine for index, routine in hooks.get("fact", ()) if index in point["facts"]] + [hooks["start"][-1][1]]
    assigned = [line.args[0].value for routine in own for line in walk(routine.body) if line.op == "assign"]
    for local in shared:
        if local not in assigned:
            hint = "Move `start here` out of its `for` or `on`." if local.fixed else "Set it under a `has` or `then`."
            context.error(node[0], f"`play` goes on with `{local.name}`, which this start does not set", hint)
