"""Gives each of the spec's English texts a stable id, and checks the terms and placeholders in it."""

import re
from collections import Counter
from collections.abc import Iterable

from ruleloom.dsl.analysis.context import Context, Scope
from ruleloom.dsl.analysis.expressions import Expressions
from ruleloom.dsl.analysis.ir import Expr
from ruleloom.dsl.analysis.types import INVALID
from ruleloom.dsl.syntax.diagnostics import suggest
from ruleloom.dsl.syntax.tree import Node, Span
from ruleloom.i18n.markup import marks, spellings
from ruleloom.model import FROM_RULE, TextKind


def add(context: Context, id: str, node: Node, kind: TextKind, rules: Iterable[str | None] = ()) -> str:
    if id in context.text_nodes:
        context.error(node, f"two texts would have the id `{id}`", f"The other is at {context.text_nodes[id].span}.")
    if not (spellings(node.text) if kind == "word" else node.text.strip()):
        context.error(node, "this text is empty", "Write the English between the quotes.")
    context.text_nodes[id] = node
    context.rules["texts"][id] = {
        "source": node.text,
        "kind": kind,
        "place": str(node.span),
        "rules": [rule for rule in rules if rule],
        "fingerprint": "",
        "placeholders": {},
    }
    return id


def add_about(context: Context, id: str, node: Node, kind: TextKind = "sentence") -> None:
    if about := node.find("about"):
        add(context, f"{id}.about", about[0], kind)


def values(context: Context, id: str, scope: Scope) -> list[tuple[str, Expr]]:
    """Check a text whose placeholders name values in `scope`, and give those that are not constants."""
    node = context.text_nodes[id]
    variables: dict[str, Expr] = {}
    for part in marks(node.text):
        if part.kind == "value":
            value = _check_placeholder(context, id, part.text, bool(part.forms), scope)
            if value.op != "constant":
                variables[part.text] = value
    return list(variables.items())


def _check_placeholder(context: Context, id: str, path: str, counted: bool, scope: Scope) -> Expr:
    """Check `{path}` in a text and record its type. `counted` says that it chooses between plural forms."""
    node = context.text_nodes[id]
    span = _span_of(node, "{" + path)
    value = Expressions(context, scope).check(_path(path, span))
    type = value.type.item if value.type.collection else value.type
    if type.kind in ("record", "list", "set") or type.zone:
        hint = "Give its size a name: `with left = count(...)`." if type.zone else "Name one of its parts."
        context.error(span, f"`{path}` is {value.type.a}, which has no words", hint)
    if counted and value.type.kind != "number" and not value.type.invalid:
        context.error(node, f"`{path}` is {value.type.a}, and has no plural", "Only a number can choose between forms.")
    context.rules["texts"][id]["placeholders"][path] = str(value.type)
    return value


def number_refusals(context: Context) -> None:
    """Give each refusal the id of its rule and a number, in reading order rather than the order of checking."""
    texts, nodes = context.rules["texts"], context.text_nodes
    counts: Counter[str] = Counter()
    explained = [(guard, guard["text"]) for guard in context.rules["guards"] if guard["text"]]
    for guard, old in sorted(explained, key=lambda pair: (nodes[pair[1]].span.file, nodes[pair[1]].span.line)):
        rule = "".join(texts[old]["rules"])
        counts[rule] += 1
        guard["text"] = new = f"refusal.{rule}.{counts[rule]}"
        texts[new], nodes[new] = texts.pop(old), nodes.pop(old)
        if rule == FROM_RULE and rule not in context.rule_ids:
            texts[new]["rules"] = []


def check_all(context: Context) -> None:
    """Check the terms of every text, and the constants of those that have no values of their own."""
    _gather_terms(context)
    named = {term["text"] for term in context.rules["terms"].values()}
    for id, node in context.text_nodes.items():
        known = context.rules["texts"][id]["placeholders"]
        for part in marks(node.text):
            if part.kind == "stray":
                hint = "Write `{name}` or `{name|# thing|# things}`. For the brace itself, double it."
                context.error(_span_of(node, part.text), f"this `{part.text}` is not part of a placeholder", hint)
            elif part.kind == "term" and id in named:
                context.error(_span_of(node, f"[{part.text}]"), "a term or a name cannot hold a term", "Write it out.")
            elif part.kind == "value" and id in named:
                context.error(_span_of(node, "{" + part.text), "a term or a name cannot hold a value", "Write it out.")
            elif part.kind == "term":
                _check_term(context, part.text, _span_of(node, f"[{part.text}]"))
            elif part.kind == "value" and part.text not in known:
                _check_constant(context, id, part.text, bool(part.forms))


def _check_term(context: Context, name: str, span: Span) -> None:
    terms = context.rules["terms"]
    lower = name[0].lower() + name[1:]
    singulars = lower[:-1], lower[:-2], lower[:-3] + "y"
    lost = not context.lost.isdisjoint([*name.split("."), lower, *singulars])
    if name not in terms and lower not in terms and not lost:
        hint = suggest(name, terms, f'Declare it: `term {name} "{name}"`. For the bracket itself, double it.')
        context.error(span, f"this text refers to `[{name}]`, and there is no such term", hint)


def _check_constant(context: Context, id: str, path: str, counted: bool) -> None:
    span = _span_of(context.text_nodes[id], "{" + path)
    constants = context.rules["constants"]
    name, _, index = path.partition("[")
    if name in constants and constants[name] == str(INVALID):
        return
    if name in constants:
        _check_placeholder(context, id, path, counted, Scope())
        items = context.checked.constants[name]
        if index and items.op == "list" and not 1 <= int(index[:-1]) <= len(items.args):
            context.error(span, f"`{name}` has no item {index[:-1]}", f"Count from 1 to {len(items.args)}.")
    elif name not in context.lost:
        hint = f"For the term, write `[{name}]`." if name in context.rules["terms"] else "Declare it with `const`."
        if name.partition(".")[0] in context.values:
            hint = "A sentence is the same all game long, so it can name only a whole constant."
        message = f"this text refers to `{path}`, and there is no such constant"
        context.error(span, message, suggest(name, constants, hint))


def _gather_terms(context: Context) -> None:
    rules = context.rules
    terms = rules["terms"]
    named = [(type, name) for type, names in context.members.items() for name in names]
    named = [(type, name) for type, name in named if f"{type}.{name}" in rules["texts"]]
    meanings = Counter(name for _, name in named)
    for type, name in named:
        terms[f"{type}.{name}"] = {"text": f"{type}.{name}", "plural": False}
        if meanings[name] == 1:
            terms[name] = terms[f"{type}.{name}"]
    for id in rules["glossary"]:
        terms[_plural(id)] = {"text": f"term.{id}", "plural": True}
        if id.endswith("o"):  # "pianos", but "cargoes"
            terms.setdefault(f"{id}es", terms[_plural(id)])
    terms.update({id: {"text": f"term.{id}", "plural": False} for id in rules["glossary"]})


def _plural(noun: str) -> str:
    if re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if re.search("(s|x|[cs]h)$", noun) else "s")


def _span_of(node: Node, needle: str) -> Span:
    """Where `needle` stands in a text. A text that has escapes or line breaks is pointed at as a whole."""
    span = node.span
    if span.width != len(node.text) + 2:
        return span
    return Span(span.file, span.line, span.column + 1 + node.text.find(needle), len(needle))


def _path(path: str, span: Span) -> Node:
    """The expression that a placeholder such as `player.hand[1]` stands for."""
    names, _, index = path.partition("[")
    root, *parts = names.split(".")
    node = Node("name", span, (Node("NAME", span, text=root),))
    for part in parts[:20]:
        node = Node("attribute", span, (node, Node("NAME", span, text=part)))
    if index:
        node = Node("item", span, (node, Node("number", span, (Node("INT", span, text=index[:-1]),))))
    return node
