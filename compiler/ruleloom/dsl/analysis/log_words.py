"""Reports words that a log could not hold, or could not tell apart."""

from collections.abc import Mapping

from ruleloom.dsl.analysis.context import Context
from ruleloom.dsl.analysis.ir import walk
from ruleloom.dsl.syntax.tree import Node, Span
from ruleloom.i18n import engine_catalogues
from ruleloom.i18n.markup import spellings
from ruleloom.model import parse_type
from ruleloom.strings import fold

_MARKS = ",;:#?{}[]"
_CHECKS = ("log.score", "log.result", "log.winner", "log.ruling")


def check(context: Context) -> None:
    rules = context.rules
    details = {parse_type(detail["type"]).base for verb in rules["verbs"] for detail in verb["details"]}
    details |= {part for name in details & rules["types"].keys() for part in rules["types"][name]["parts"].values()}
    groups = {name: kind["members"] for name, kind in rules["types"].items() if name in details}
    groups["variant"] = [variant["id"] for variant in rules["variants"]]
    groups["edition"] = [edition["id"] for edition in rules["editions"]]
    groups["reading"] = [reading["id"] for reading in rules["readings"]]
    groups |= {f"reading.{reading['id']}": reading["values"] for reading in rules["readings"]}
    for prefix, ids in groups.items():
        _check_distinct(context, prefix, dict.fromkeys(ids))
    _check_keyword_clashes(context)
    for node in (context.text_nodes[f"counter.{id}"] for id in rules["counters"]):
        check_writable(context, node, [word.replace("{n}", "1") for word in spellings(node.text)])
    # Verbs may share a word, if the details or the step settle which is meant.
    _check_distinct(context, "verb", {id: id for id in context.details})
    shapes = {verb["id"]: (verb["by_player"], *(part["type"] for part in verb["details"])) for verb in rules["verbs"]}
    for routine in context.checked.routines:
        for step in (statement.subject for statement in walk(routine.body) if statement.op == "choose"):
            offered = {offer.name: shapes[offer.name] for offer in step.offers if offer.verb is not None}
            _check_distinct(context, "verb", offered)


def check_writable(context: Context, place: Node | Span, words: list[str]) -> bool:
    if marks := [mark for mark in _MARKS if mark in fold(" ".join(words))]:
        hint = "In a log it would split the line or mean something else. Leave it out."
        context.error(place, f"a log word cannot hold `{marks[0]}`", hint)
    elif not all(fold(word).strip(". ") for word in words):
        context.error(place, "a log could not show this word", "Put letters or digits in it.")
    else:
        return True
    return False


def _check_keyword_clashes(context: Context) -> None:
    """A verb or a seat may not be a log keyword such as `Score`, and a seat may not be a verb."""
    keywords = {id: text for id, text in engine_catalogues()["en"]["texts"].items() if id in _CHECKS}
    taken = {fold(word): "every log" for text in keywords.values() for word in spellings(text)}
    for prefix, ids in (("verb", context.details), ("Player", context.rules["types"]["Player"]["members"])):
        new_words = {}
        for id in ids:
            node = context.text_nodes[f"{prefix}.{id}"]
            words = [fold(word) for word in (id, *spellings(node.text))]
            if word := next((word for word in words if word in taken), None):
                context.error(node, f"`{word}` is already a word of {taken[word]}", "Choose another word and id.")
            new_words.update(dict.fromkeys(words, "a verb"))
        taken = new_words | taken


def _check_distinct(context: Context, prefix: str, shapes: Mapping[str, object]) -> None:
    """Report ids that share a spelling, unless their shapes differ. A verb's shape is its detail types."""
    meanings: dict[tuple[str, object], str] = {}
    for id, shape in shapes.items():
        node = context.text_nodes.get(f"{prefix}.{id}")
        words = [*spellings(node.text), id] if node else [id]
        place = node or context.declared.get((f"member of {prefix}", id))
        if place is None or id in context.lost:
            continue
        other = next((meanings[fold(word), shape] for word in words if (fold(word), shape) in meanings), None)
        meanings.update({(fold(word), shape): id for word in words})
        if check_writable(context, place, words) and other:
            hint = "Give each its own words. An id is a log word too, and letter case does not count."
            context.error(place, f"a log could not tell `{id}` from `{other}`", hint)
