"""Words that a log could not hold, or could not tell apart."""

from __future__ import annotations

from collections.abc import Mapping

from ruleloom.dsl.analysis.context import Context
from ruleloom.dsl.analysis.ir import walk
from ruleloom.dsl.syntax.tree import Node, Span
from ruleloom.i18n import engine_catalogues
from ruleloom.i18n.markup import spellings
from ruleloom.strings import fold

_MARKS = ",;:#?{}[]"
_CHECKS = ("log.score", "log.result", "log.winner", "log.ruling")


def check(context: Context) -> None:
    rules = context.rules
    details = {detail["type"] for verb in rules["verbs"] for detail in verb["details"]}
    details |= {part for name in details & rules["types"].keys() for part in rules["types"][name]["parts"].values()}
    groups = {name: kind["members"] for name, kind in rules["types"].items() if name in details}
    groups["variant"] = [variant["id"] for variant in rules["variants"]]
    groups["edition"] = [edition["id"] for edition in rules["editions"]]
    groups["reading"] = [reading["id"] for reading in rules["readings"]]
    groups |= {f"reading.{reading['id']}": reading["values"] for reading in rules["readings"]}
    for prefix, ids in groups.items():
        _tell_apart(context, prefix, dict.fromkeys(ids))
    _keep_off_keywords(context)
    for node in (context.text_nodes[f"counter.{id}"] for id in rules["counters"]):
        _is_writable(context, node, [word.replace("{n}", "1") for word in spellings(node.text)])
    # Verbs may share a word, if the details or the step settle which is meant.
    _tell_apart(context, "verb", {id: id for id in context.details})
    shapes = {verb["id"]: (verb["by_player"], *(one["type"] for one in verb["details"])) for verb in rules["verbs"]}
    for routine in context.checked.routines:
        for step in (statement.subject for statement in walk(routine.body) if statement.op == "choose"):
            _tell_apart(context, "verb", {one.name: shapes[one.name] for one in step.offers if one.verb is not None})


def _is_writable(context: Context, place: Node | Span, words: list[str]) -> bool:
    if marks := [mark for mark in _MARKS if mark in fold(" ".join(words))]:
        hint = "In a log it would split the line or mean something else. Leave it out."
        context.error(place, f"a log word cannot hold `{marks[0]}`", hint)
    elif not all(fold(word).strip(". ") for word in words):
        context.error(place, "a log could not show this word", "Put letters or digits in it.")
    else:
        return True
    return False


def _keep_off_keywords(context: Context) -> None:
    """`Score: North 3` would be read as an event, and a seat that is also a verb could not be named."""
    keywords = {id: text for id, text in engine_catalogues()["en"]["texts"].items() if id in _CHECKS}
    taken = {fold(word): "every log" for text in keywords.values() for word in spellings(text)}
    for prefix, ids in (("verb", context.details), ("Player", context.rules["types"]["Player"]["members"])):
        found = {}
        for id in ids:
            node = context.text_nodes[f"{prefix}.{id}"]
            words = [fold(word) for word in (id, *spellings(node.text))]
            if word := next((word for word in words if word in taken), None):
                context.error(node, f"`{word}` is already a word of {taken[word]}", "Choose another word and id.")
            found.update(dict.fromkeys(words, "a verb"))
        taken = found | taken


def _tell_apart(context: Context, prefix: str, shapes: Mapping[str, object]) -> None:
    meanings: dict[tuple[str, object], str] = {}
    for id, shape in shapes.items():
        node = context.text_nodes.get(f"{prefix}.{id}")
        words = [*spellings(node.text), id] if node else [id]
        place = node or context.declared.get((f"member of {prefix}", id))
        if place is None or id in context.lost:
            continue
        other = next((meanings[fold(word), shape] for word in words if (fold(word), shape) in meanings), None)
        meanings.update({(fold(word), shape): id for word in words})
        if _is_writable(context, place, words) and other:
            hint = "Give each its own words. An id is a log word too, and letter case does not count."
            context.error(place, f"a log could not tell `{id}` from `{other}`", hint)
