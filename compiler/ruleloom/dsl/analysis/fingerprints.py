"""Fingerprints: a rule's changes with its logic, but not with its prose, layout or the values of constants."""

from __future__ import annotations

import hashlib
import textwrap
from collections.abc import Iterator, Mapping

from ruleloom.dsl.syntax.tree import Node
from ruleloom.model import Rules

_NOT_LOGIC = ("say", "picture", "example", "progress", "origin", "STRING", "NAME")
_GUARDS = ("require", "refuse", "reveal", "reveal_none")


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _whole(node: Node) -> str:
    return f"({node.kind} {node.text!r} {' '.join(map(_whole, node))})"


def _logic(node: Node, rules: Mapping[str, object], constant: bool = False) -> str:
    """Parts that were left out add nothing, so a later format can add optional parts."""
    if constant and node.kind in ("number", "negative") and node[0].kind in ("INT", "number"):
        return "#"
    constant |= node.kind == "const"
    kept = (
        child
        for child in node
        if child.kind != "reason" and (child.kind != "STRING" or node.kind == "word") and _cited(child) not in rules
    )
    return f"({node.kind} {node.text} {' '.join(_logic(child, rules, constant) for child in kept)})"


def _cited(node: Node) -> str | None:
    cite = node.find("cite") if node.kind in _GUARDS else None
    return cite[0].text if cite else None


def _names(node: Node) -> Iterator[str]:
    if node.kind in ("name", "call"):
        yield node[0].text
    for child in node:
        if child.kind != "reason":
            yield from _names(child)


def _source(node: Node, sources: Mapping[str, list[str]]) -> str:
    prose = {inner.span.line for reason in node.walk() if reason.kind == "reason" for inner in reason.walk()}
    numbers = sorted({inner.span.line for inner in node.walk() if inner.span.line >= node.span.line} - prose)
    return textwrap.dedent("\n".join(sources[node.span.file][number - 1] for number in numbers))


def fingerprint(rules: Rules, top: Node, sources: Mapping[str, str]) -> None:
    lines = {file: text.split("\n") for file, text in sources.items()}
    parts = {rule[0].text: [line for line in rule if line.kind not in _NOT_LOGIC] for rule in top.every("rule")}
    for node in top.walk():
        if (cited := _cited(node)) in parts:
            parts[cited].append(node)
    helpers = {node[0].text: node for node in top.every("define", "const")}
    for rule in rules["rules"]:
        own = parts[rule["id"]]
        for node in own:  # grows as helpers are found
            own += [
                helpers[name] for name in dict.fromkeys(_names(node)) if name in helpers and helpers[name] not in own
            ]
        rule["fingerprint"] = _hash(" ".join(sorted(_logic(node, parts) for node in own)))
        rule["logic"] = "\n".join(_source(node, lines) for node in own if node.kind != "when")
    by_id = {rule["id"]: rule["fingerprint"] for rule in rules["rules"]}
    for text in rules["texts"].values():
        prints = [by_id[id] for id in text["rules"] if id in by_id]
        text["fingerprint"] = "".join(prints) if len(prints) < 2 else _hash(" ".join(sorted(prints)))
    rules["fingerprint"] = _hash(_whole(top))
