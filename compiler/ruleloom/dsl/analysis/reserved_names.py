"""Reports two mistakes that the grammar allows: a reserved word used as a name, and a line given twice."""

from collections.abc import Iterator

from ruleloom.dsl.analysis.context import Context
from ruleloom.dsl.syntax.soft_keywords import BRACKET_WORDS, QUANTIFIERS, VALUE_WORDS
from ruleloom.dsl.syntax.tree import Node

# The first NAME in these nodes declares a value.
_NAMING = (
    *("let", "for", "query", "parameter", "const", "member", "anyone", "binding", "counter", "reading", "define"),
    *("running", "progress", "off_turn", "any_time", "variant", "reading_value", "guess", "pad_line", "pad_item"),
)
_RESERVED = {"define": QUANTIFIERS, "procedure": BRACKET_WORDS, "verb": ("nothing", "otherwise")}
# Lines that a block may hold only once: the kind of node, and its keyword.
_ONCE = {kind: kind for kind in ("about", "credit", "players", "seats", "cite")} | {"cast": "players", "reason": "else"}


def check(context: Context, top: Node) -> None:
    for node in top.walk():
        for name in _reserved_names(node):
            context.error(name, f"`{name.text}` is a word of the language, so it cannot be this name", "Rename it.")
            context.misused_keywords.add(name.text)
        _check_repeats(context, node)


def _reserved_names(node: Node) -> Iterator[Node]:
    for name in _values_named(node):
        # A setting is never empty, so there `none` can be one of its values.
        if name.text in VALUE_WORDS and (name.text != "none" or node.kind not in ("variant", "reading_value")):
            yield name
    if node.kind in _RESERVED and node[0].text in _RESERVED[node.kind]:
        yield node[0]


def _values_named(node: Node) -> Iterator[Node]:
    if node.kind in _NAMING or (node.kind == "zone" and not node.optional(4)):
        yield node.every("NAME")[0]
    elif node.kind == "var":
        yield node[0][0]
    elif node.kind == "offer":
        yield from node.items(1)
    elif node.kind in ("seats", "cast"):
        yield from node
    elif node.kind == "layer":
        yield from node.every("NAME")[1:]


def _check_repeats(context: Context, node: Node) -> None:
    seen: set[str] = set()
    for line in node:
        keyword = f"{line.kind} {line[0].text}" if line.kind in ("using", "given") else _ONCE.get(line.kind)
        if keyword in seen:
            context.error(line, f"`{keyword}` is said twice here", "Keep one.")
        elif keyword:
            seen.add(keyword)
