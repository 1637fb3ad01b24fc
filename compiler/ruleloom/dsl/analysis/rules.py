"""Checks each rule with its sentences, logic and examples."""

from dataclasses import replace
from functools import partial
from typing import cast

from ruleloom.dsl.analysis import pad, routines, teaching, texts
from ruleloom.dsl.analysis.context import Context, Scope
from ruleloom.dsl.analysis.conversions import literal
from ruleloom.dsl.analysis.ir import ChoiceNode, Expr, Local, Query, Reads, Routine, Statement
from ruleloom.dsl.analysis.statements import Statements
from ruleloom.dsl.analysis.types import FLAG, NUMBER, PLAYER, list_of, set_of
from ruleloom.dsl.syntax.tree import Node
from ruleloom.model import Audience, Example, Origin, Rule

_EXAMPLE_SETTING = ("cast", "using", "given", "log", "picture", "audience", "when")


def check_rule(context: Context, node: Node, section: str | None, readers: Audience | None) -> None:
    """`readers` is whom its section is for."""
    id, readers = node[0].text, teaching.audience(context, node, readers)
    rule: Rule = {
        "id": id,
        "section": section,
        "origin": _origin(context, node),
        "when": routines.condition(context, node),
        "sentences": [],
        "pictures": _pictures(context, node),
        "place": str(node.span),
        "fingerprint": "",
        "logic": "",
    }
    context.rules["rules"].append(rule)
    context.checked.rule_at.update({(part.span.file, part.span.line): id for part in node.walk()})
    texts.add(context, f"rule.{id}.title", node[1], "name", [id])
    for say in node.every("say"):
        name = say.optional(0)
        text = f"rule.{id}.{name.text}" if name else f"rule.{id}"
        if text in context.text_nodes:
            context.error(say, "this sentence needs a name of its own", 'Write `say NAME "..."`, with a new name.')
            continue
        texts.add(context, text, say[1], "sentence", [id])
        origin = _origin(context, say) or rule["origin"]
        audience, when = teaching.audience(context, say, readers), routines.condition(context, say)
        rule["sentences"].append({"text": text, "origin": origin, "audience": audience, "when": when})
    if not rule["sentences"] and "say" not in context.lost:
        context.error(node[0], "this rule has no sentence", 'Add an indented line: `say "..."`.')
    for line in node:
        if line.kind in ("define", "procedure"):
            context.force(context.routines[line[0].text], line[0])
        elif line.kind == "example" and any(part.kind == "settle" for part in line.walk()):
            context.after_rules.append(partial(_example, context, line, id, readers))  # it needs every final scoring
        elif line.kind == "example":
            _example(context, line, id, readers)
        elif line.kind == "pad":
            pad.check_pad(context, line, id)
        else:
            _logic(context, line, id)


def _origin(context: Context, node: Node) -> Origin | None:
    origin = node.find("origin")
    if origin and context.check_known(origin[0], "source", ("summary", "rulebook", "ruling")):
        return cast(Origin, origin[0].text)
    return None


def _pictures(context: Context, node: Node) -> list[str]:
    views = [view["id"] for view in context.rules["views"]]
    return [line[0].text for line in node.every("picture") if context.check_known(line[0], "view", views)]


def _logic(context: Context, node: Node, rule: str) -> None:
    hook = context.checked.hook
    if node.kind in ("play", "running", "progress", "winners"):
        context.declare("declaration", replace(node, text=node.kind))
    if node.kind in ("play", "final", "valid_box"):
        hook(node.kind, None, routines.from_block(context, Routine(node.kind, rule, node.span), node[0], rule))
    elif node.kind in ("running", "progress"):
        formula = routines.formula(context, node.kind, node[1], [Local(node[0].text, PLAYER, fixed=True)], NUMBER)
        if node.kind == "running" and _reads_score(formula):
            hint = "Leave `.score` out: points are added anyway."
            context.error(node[1], "the running score depends on itself", hint)
        if node.kind == "running" and context.checked.teams:
            formula = _summed_over_team(context, node, formula)
        hook(node.kind, rule, formula)
    elif node.kind == "winners":
        hook(node.kind, rule, routines.formula(context, rule, node[0], [], set_of(PLAYER)))
    elif node.kind == "off_turn":
        routine = Routine("off_turn", rule, node.span, [Local(node[1].text, PLAYER, fixed=True)])
        routines.from_block(context, routine, node[2], rule)
        for verb in node[0]:
            if context.check_known(verb, "verb", context.details):
                hook("off_turn", list(context.details).index(verb.text), routine)
    elif node.kind == "any_time":
        choice = ChoiceNode(rule, anyone=Local(node[0].text, PLAYER, fixed=True))
        for offer in node.every("offer"):
            context.declare("verb at any time", offer[0])
            if mark := offer.find("forced", "inferred"):
                context.error(mark, "what can be done at any time must be written", f"Remove `{mark.kind}`.")
        statement = Statements(context, Scope(rule, "any_time")).choice(node, choice)
        routines.finish(context, Routine("any_time", rule, node.span, body=[statement]))


def _summed_over_team(context: Context, node: Node, formula: Routine) -> Routine:
    """The members' running scores add up. One that does not name the player is already the team's."""
    (member,), player = formula.parameters, Local("member", PLAYER, fixed=True)
    if all(value.value is not member for value in formula.body[0].expressions()):
        return formula
    team = Expr("team_of", list_of(PLAYER), (Expr("local", PLAYER, value=player),))
    own = Expr("call", NUMBER, (Expr("local", PLAYER, value=member),), formula, Reads.POSITION)
    total = Expr("query", NUMBER, (team, literal(True, FLAG), own), Query("sum", member))
    return routines.from_value(context, Routine("formula", "running_of_team", node.span, [player]), node, total)


def _reads_score(routine: Routine) -> bool:
    reached = [routine]
    for caller in reached:  # grows as calls are found
        expressions = [inner for statement in caller.body for inner in statement.expressions()]
        if any(inner.op == "points" for inner in expressions):
            return True
        reached += {inner.value for inner in expressions if inner.op == "call"}.difference(reached)
    return False


def _example(context: Context, node: Node, rule: str, readers: Audience | None) -> None:
    rules = context.rules
    if not context.declare(f"example of {rule}", node[0]):
        return
    id = f"{rule}.{node[0].text}"
    seats = rules["types"]["Player"]["members"]
    cast_line = node.find("cast")
    players = [name.text for name in cast_line] if cast_line else seats
    _check_cast(context, cast_line or node[0], players)
    for name in cast_line or ():
        if name.text not in seats and f"name.{name.text}" not in rules["texts"]:
            texts.add(context, f"name.{name.text}", name, "name")
    context.drawings = []
    statements = Statements(context, Scope(rule, "example", seats=tuple(players), example=id))
    body = statements.block([line for line in list(node)[2:] if line.kind not in _EXAMPLE_SETTING])
    text = texts.add(context, f"example.{id}", node[1], "example", [rule])
    values = texts.values(context, text, statements.scope)
    body.append(Statement("report", node.span, tuple(value for _, value in values)))
    context.checked.hook("example", id, routines.finish(context, Routine("example", id, node.span, body=body)))
    sheets = [table["sheet"] for table in rules["tables"]]
    if rules["board"] and rules["board"]["folder"]:
        sheets.append(rules["board"]["folder"])
    example: Example = {
        "id": id,
        "rule": rule,
        "text": text,
        "audience": teaching.audience(context, node, readers),
        "when": routines.condition(context, node),
        "players": players,
        "using": {name.text: value.text for name, value in node.every("using") if _check_setting(context, name, value)},
        "given": {
            given[0].text: [row[0].text for row in given.every("given_row")]
            for given in node.every("given")
            if context.check_known(given[0], "sheet", sheets)
        },
        "log": [],
        "pictures": _pictures(context, node),
        "drawings": context.drawings,
        "values": [[name, str(value.type)] for name, value in values],
        "place": str(node.span),
    }
    for line in node.every("log"):
        breaks = line.optional(1)
        if breaks is None or context.check_known(breaks, "rule", context.rule_ids):
            example["log"].append({"text": line[0].text, "breaks": breaks.text if breaks else None})
    rules["examples"].append(example)


def _check_cast(context: Context, where: Node, players: list[str]) -> None:
    fewest, most = context.rules["players"]
    seats = context.rules["types"]["Player"]["members"]
    if not context.lost.isdisjoint(("players", "seats", "game")):
        return
    if seats and players != seats:
        context.error(where, "this game's players have their own names", "Remove the line.")
    elif not fewest <= len(players) <= most or len(set(players)) < len(players):
        count = f"{fewest} to {most}" if fewest < most else most
        context.error(where, f"this example needs {count} different players", "Name them: `players North, South`.")


def _check_setting(context: Context, name: Node, value: Node) -> bool:
    rules = context.rules
    settings = {reading["id"]: reading["values"] for reading in rules["readings"]}
    settings["variant"] = [variant["id"] for variant in rules["variants"]]
    settings["edition"] = [edition["id"] for edition in rules["editions"]]
    if name.text not in settings and (rules["tables"] or (rules["board"] and rules["board"]["folder"])):
        settings |= {"box": ["practice"], "board": [value.text]}  # a board's name is known only to the box
    return context.check_known(name, "setting", settings) and context.check_known(value, name.text, settings[name.text])
