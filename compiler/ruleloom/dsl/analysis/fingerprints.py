"""Fingerprints, which tell a translator whose text a change has made stale.

A rule's fingerprint hashes its logic, the guards elsewhere that cite it, and the top-level defines and constants that
these use. It ignores prose, layout and the numbers in constants, since texts print those through placeholders.
The game's fingerprint hashes the whole tree. Users' catalogues store these hashes, so they must never change.
"""

import hashlib
import textwrap
from collections.abc import Iterator, Mapping

from ruleloom.dsl.syntax.tree import Node
from ruleloom.model import Rules

_NOT_LOGIC = ("say", "picture", "example", "progress", "origin", "audience", "STRING", "NAME")
_ONLY_FOR_ENTERING = ("tiling", "holds")  # these help to enter a box, and change no verdict
_GUARDS = ("require", "refuse", "reveal", "reveal_none", "reveal_count", "reveal_match")


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _serialise(node: Node) -> str:
    return f"({node.kind} {node.text!r} {' '.join(map(_serialise, node))})"


def _logic(node: Node, rules: Mapping[str, object], constant: bool = False) -> str:
    """Serialise a node without its prose. Omitted parts add nothing, so the grammar can gain optional parts."""
    if constant and node.kind in ("number", "negative") and node[0].kind in ("INT", "number"):
        return "#"
    constant |= node.kind == "const"
    kept = (
        child
        for child in node
        if child.kind not in ("reason", "start_here", *_ONLY_FOR_ENTERING)
        and (child.kind != "STRING" or node.kind == "word")
        and _cited(child) not in rules
    )
    return f"({node.kind} {node.text} {' '.join(_logic(child, rules, constant) for child in kept)})"


def _cited(node: Node) -> str | None:
    cite = node.find("cite") if node.kind in _GUARDS else None
    return cite[0].text if cite else None


def _names(node: Node) -> Iterator[str]:
    if node.kind in ("name", "call"):
        yield node[0].text
    for child in node:
        if child.kind not in ("reason", *_ONLY_FOR_ENTERING):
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
        nodes = parts[rule["id"]]
        for node in nodes:  # grows as helpers are found
            for name in _names(node):
                if name in helpers and helpers[name] not in nodes:
                    nodes.append(helpers[name])
        rule["fingerprint"] = _hash(" ".join(sorted(_logic(node, parts) for node in nodes)))
        rule["logic"] = "\n".join(_source(node, lines) for node in nodes if node.kind != "when")
    by_id = {rule["id"]: rule["fingerprint"] for rule in rules["rules"]}
    for text in rules["texts"].values():
        hashes = [by_id[id] for id in text["rules"] if id in by_id]
        text["fingerprint"] = "".join(hashes) if len(hashes) < 2 else _hash(" ".join(sorted(hashes)))
    rules["fingerprint"] = _hash(_serialise(top))
