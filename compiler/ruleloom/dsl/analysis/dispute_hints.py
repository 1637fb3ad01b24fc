"""Checks `dispute` blocks. They word the questions about one event, and add nothing to the referee."""

from ruleloom.dsl.analysis import routines, texts
from ruleloom.dsl.analysis.context import Context, Scope
from ruleloom.dsl.analysis.conversions import as_list, literal
from ruleloom.dsl.analysis.expressions import Expressions
from ruleloom.dsl.analysis.ir import Expr, Hint, Local, Phrase, Statement, Topic
from ruleloom.dsl.analysis.statements import Statements
from ruleloom.dsl.analysis.types import FLAG, list_of
from ruleloom.dsl.syntax.tree import Node

# The operations that read only a part of a list, set or zone: the part's name, and which argument is the collection.
PARTS = {
    **dict.fromkeys(("count_list", "count_set", "count_zone"), ("count", 0)),
    **dict.fromkeys(("in_list", "in_set", "in_zone"), ("has", 1)),
    "position": ("position", 1),
    "nth": ("nth", 0),
}
_TOPIC_HINT = "Name a variable, a column or a name from `dispute for`; or a list's count, item, position or `in`."


def check(context: Context, top: Node) -> None:
    hints = context.checked.hints
    for block in top.every("dispute"):
        names = context.parameters(block.optional(0))
        hints.names += names
        scope = Scope().inner(*names)
        for line in block.every("question", "assumption", "shown"):
            _hint(context, scope, line)
        for line in block.every("impossible"):
            text = texts.add(context, f"impossible.{line[0].text}", line[1], "help")
            test = Expressions(context, scope).expect(line[2][0], FLAG)
            hints.impossible.append((test, Phrase(text, texts.values(context, text, scope))))
        for line in block.every("trust"):
            hints.trusted |= {rule.text for rule in line[0] if context.check_known(rule, "rule", context.rule_ids)}
        for line in block.every("sequel"):
            _sequel(context, scope, line)


def _hint(context: Context, scope: Scope, line: Node) -> None:
    hints, values = context.checked.hints, Expressions(context, scope)
    subject = values.check(line[0])
    if subject.type.invalid:
        return
    if not (parsed := _topic(subject)):
        context.error(line[0], "a dispute cannot ask about this", _TOPIC_HINT)
        return
    topic, id, hint = parsed
    if line.kind == "shown":
        if subject.op != "holding":
            context.error(line[0], "only the changes to a variable can be shown", "Name one: `show player.coins`.")
        title = line.optional(1)
        hints.shown[topic[0]] = texts.add(context, f"question.{id}.title", title, "name") if title else None
        return
    if words := line.find("STRING"):
        text = texts.add(context, f"{line.kind}.{id}", words, "help")
        hint.phrase = Phrase(text, texts.values(context, text, scope))
    if line.kind == "assumption":
        if topic[1] != "whole" or subject.op == "column":
            context.error(line[0], "this cannot be assumed", "Name a whole variable, or a name from `dispute for`.")
        hint.value = values.expect(line[1], subject.type)
        hint.when = routines.fixed(context, when[0], FLAG) if (when := line.find("when")) else None
        hints.assumed[topic] = hint
        return
    if among := line.find("among"):
        item = subject.type.item if subject.type.collection else subject.type
        hint.value = as_list(values.expect(among[0], list_of(item)))
    if none := line.find("or_none"):
        hint.none = texts.add(context, f"question.{id}.none", none[0], "name")
    hints.questions[topic] = hint


def _topic(subject: Expr) -> tuple[Topic, str, Hint] | None:
    """What an expression is about, the id of its texts, and a hint that holds its names."""
    part, items = "whole", []
    if subject.op in PARTS:
        part, index = PARTS[subject.op]
        items = [arg for at, arg in enumerate(subject.args) if at != index]
        subject = subject.args[index]
    if any(arg.op != "local" for arg in (*subject.args, *items)):
        return None
    owner: Local | None = subject.args[0].value if subject.args else None
    source: object = subject.value
    if subject.op == "local" and part == "whole":
        source, name = (subject.value.name, subject.type), f"name.{subject.value.name}"
    elif subject.op in ("holding", "zone"):
        name = subject.value.name
    elif subject.op == "column" and part == "whole":
        name = subject.value[1]
    else:
        return None
    id = ".".join([*([str(owner.type)] if owner else []), name, *([part] if part != "whole" else [])])
    return (source, part), id, Hint(owner, items[0].value if items else None)


def _sequel(context: Context, scope: Scope, node: Node) -> None:
    statements, body = Statements(context, scope), []
    for line in node.every("let", "tell"):
        if line.kind == "let":
            body += statements.block([line])
            continue
        text = texts.add(context, f"tell.{line[0].text}", line[1], "help")
        test = statements.values.expect(when[0], FLAG) if (when := line.find("when")) else literal(True, FLAG)
        body.append(Statement("tell", line.span, (test,), Phrase(text, texts.values(context, text, statements.scope))))
    for verb in node[0]:
        if context.check_known(verb, "verb", context.details):
            context.checked.hints.sequels.setdefault(verb.text, []).extend(body)
