"""The checker's passes, in order.

`_declare` registers every name without looking at any expression, so a spec may use a name before declaring it.
`_check` then checks expressions, statements and texts. Errors are collected rather than raised: a faulty expression
becomes `BROKEN`, whose type fits anywhere, so each mistake is reported once.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from ruleloom.dsl.analysis import (
    components,
    dispute_hints,
    list_details,
    log_words,
    maps,
    metadata,
    reserved_names,
    routines,
    rules,
    starts,
    teaching,
    texts,
    views_and_aid,
)
from ruleloom.dsl.analysis.context import ENGINE_RULES, Context, Lazy
from ruleloom.dsl.analysis.fingerprints import fingerprint
from ruleloom.dsl.analysis.ir import Checked
from ruleloom.dsl.analysis.types import PLAYER, list_of
from ruleloom.dsl.syntax.diagnostics import Diagnostic
from ruleloom.dsl.syntax.parser import parse
from ruleloom.dsl.syntax.tree import Node, Span
from ruleloom.runtime.board import DIRECTIONS

_TYPES = ("enum", "numbers", "table", "piece", "record")


def analyse(sources: Mapping[str, str]) -> tuple[Checked, list[Diagnostic]]:
    """Check a spec, given the text of each of its files. The model is whole only if there are no diagnostics."""
    parsed = parse(sources)
    context = Context(parsed.lost)
    top = Node("spec", Span(next(iter(sources)), 1, 1), tuple(parsed.declarations))
    reserved_names.check(context, top)
    metadata.declare_game(context, top)
    declarations = _declare(context, top)
    try:
        _check(context, top, declarations)
    except RecursionError:
        context.error(top.span, "the spec's declarations are nested too deeply in one another", "Shorten the chains.")
    diagnostics = parsed.diagnostics + context.diagnostics
    if not diagnostics:
        list_details.prepare_search(context)
        fingerprint(context.rules, top, sources)
    return context.checked, diagnostics


def _declare(context: Context, top: Node) -> list[Node]:
    """Register all names, and return the declarations that were accepted, including those inside rules."""
    placed: list[tuple[Node, str | None]] = [(node, None) for node in top]
    for rule in top.every("rule"):
        if rule[0].text in ENGINE_RULES:
            context.error(rule[0], f"every game already has the rule `{rule[0].text}`", "Give yours another id.")
        context.rule_ids.add(rule[0].text)
        placed += [(line, rule[0].text) for line in rule]
    placed = [(node, id) for node, id in placed if node.kind not in _TYPES or components.declare_type(context, node)]
    if "board" in context.lost:
        context.lost.update(DIRECTIONS["square"])
    for node, _ in placed:
        if node.kind == "board":
            components.declare_board(context, node)
        elif node.kind == "map":
            maps.declare_map(context, node)
        elif node.kind == "counter":
            metadata.declare_counter(context, node)
    for node, _ in placed:
        if node.kind == "enum":
            components.declare_member_parts(context, node)
    for node, rule_id in placed:
        components.declare_parts(context, node)
        if node.kind == "verb":
            metadata.declare_verb(context, node)
        elif node.kind == "const" and context.declare("name", node[0]):
            context.values[node[0].text] = Lazy(node[0], partial(routines.constant, context, node))
        elif node.kind in ("define", "procedure") and context.declare("procedure", node[0]):
            check = routines.define if node.kind == "define" else routines.procedure
            context.routines[node[0].text] = Lazy(node[0], partial(check, context, node, rule_id))
    return [node for node, _ in placed]


def _check(context: Context, top: Node, declarations: list[Node]) -> None:
    for node in declarations:
        if node.kind in _TYPES:
            components.check_values(context, node)
    for values in (context.values, *context.attributes.values()):
        for value in values.values():
            if isinstance(value, Lazy):
                context.force(value, value.name)
    for node in declarations:
        if node.kind == "teams" and context.declare("declaration", replace(node, text="teams")):
            context.checked.teams = routines.fixed(context, node[0], list_of(list_of(PLAYER)))
    for check in context.later:
        check()
    for node in top.every("verb"):
        metadata.check_verb(context, node)
    for node in top.every("view"):
        views_and_aid.check_view(context, node)
    section, readers = None, None
    for node in top:
        if node.kind == "section" and context.declare("section", node[0]):
            section, readers = node[0].text, teaching.audience(context, node)
            context.rules["sections"].append({"id": section, "when": routines.condition(context, node)})
            texts.add(context, f"section.{section}", node[1], "name")
        elif node.kind == "rule" and context.declare("rule id", node[0]):
            rules.check_rule(context, node, section, readers)
        elif node.kind == "rule":
            # A duplicate id: check the rule under a unique one, so that its texts cause no further clashes.
            unique_id = replace(node[0], text=f"{node[0].text} at {node.span}")
            rules.check_rule(context, replace(node, children=(unique_id, *node.children[1:])), section, readers)
        elif node.kind == "aid":
            context.rules["aid"] += views_and_aid.aid_items(context, node)
    for check in context.after_rules:
        check()
    for node in top.every("teaching"):
        context.rules["summary"] += teaching.summary_items(context, node)
    for lazy in context.routines.values():
        context.force(lazy, lazy.name)
    if "play" not in context.checked.hooks and "play" not in context.lost:
        context.error(top.span, "no rule has a `play` block", "Add `play` under a rule, with the course of the game.")
    starts.check(context, top)
    dispute_hints.check(context, top)
    texts.number_refusals(context)
    texts.check_all(context)
    log_words.check(context)
