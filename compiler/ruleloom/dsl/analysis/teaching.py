"""Checks what a spec says to teach the game: whom a text is for, and the outline of the summary."""

from typing import NamedTuple, cast

from ruleloom.dsl.analysis import routines, texts
from ruleloom.dsl.analysis.context import Context
from ruleloom.dsl.syntax.tree import Node
from ruleloom.model import UNNAMED, Audience, SummaryItem, walk_items


class _Kind(NamedTuple):
    form: str  # what follows its id, for a hint
    texts: tuple[int, int]  # fewest and most. A `quote` counts as one towards the fewest
    children: tuple[str, ...] = ()
    quotes: bool = False


_FIGURES = ("picture", "diagram")
_WORDS = ("text", "quote", "step", "point", "reminder", "note", "piece", "table", "scale", "variants")
_BLOCKS = (*_WORDS, *_FIGURES, "example", "beside")
_TILES = ("stage", "or", "area")
_LINE = _Kind('["Label"] "Text"', (1, 2), quotes=True)
_TILE = _Kind('"Label" ["Text"]', (1, 2))
_KINDS = {
    "part": _Kind('"Title"', (1, 1), ("topic", "rule", *_BLOCKS)),
    "topic": _Kind('"Title"', (1, 1), _BLOCKS),
    "rule": _Kind('["Title"]', (0, 1), _BLOCKS),
    "beside": _Kind("", (0, 0), (*_WORDS, *_FIGURES)),
    "text": _LINE,
    "quote": _Kind("", (0, 0)),
    "step": _LINE,
    "point": _LINE,
    "reminder": _LINE,
    "note": _LINE,
    "piece": _Kind('["How many"] "Name"', (1, 2)),
    "table": _Kind('["Heading" ...]', (0, 6), ("row",)),
    "row": _Kind('"Cell" ...', (1, 6), quotes=True),
    "scale": _Kind('["Label"]', (0, 1), ("cell",)),
    "cell": _Kind('"Caption" "Value"', (2, 2)),
    "variants": _Kind("", (0, 0)),
    "picture": _Kind('["Caption"]', (0, 1)),
    "example": _Kind("", (0, 0)),
    "diagram": _Kind('["Caption"]', (0, 1), (*_TILES, "band", "loop")),
    "band": _Kind('["Title"]', (0, 1), _TILES),
    "stage": _TILE,
    "or": _TILE,
    "area": _TILE,
    "loop": _Kind('"Label"', (1, 1)),
}


def audience(context: Context, node: Node, otherwise: Audience | None = None) -> Audience | None:
    clause = node.find("audience")
    if clause and context.check_known(clause[0], "audience", ("players", "referees")):
        return cast(Audience, clause[0].text)
    return otherwise


def summary_items(
    context: Context, node: Node, allowed: tuple[str, ...] = ("part",), inherited: tuple[str, ...] = ()
) -> list[SummaryItem]:
    """Check the items under `node`, once every rule is known. One with no rules of its own is for `inherited`."""
    items = []
    for line in node.every("summary_item"):
        word = line[0].text
        if word in _KINDS and word not in allowed:
            homes = [f"`{name}`" for name, kind in _KINDS.items() if word in kind.children] or ["`summary`"]
            context.error(line[0], f"`{word}` cannot stand here", f"Put it directly under {' or '.join(homes)}.")
        elif context.check_known(line[0], "kind of item", allowed):
            items.append(_item(context, line, inherited))
    return items


def _dotted(node: Node) -> Node:
    return Node("NAME", node[0].span, text=".".join(name.text for name in node))


def _item(context: Context, node: Node, inherited: tuple[str, ...]) -> SummaryItem:
    word, name, icon = node[0].text, _dotted(node[1]), node.optional(3)
    kind, id, strings = _KINDS[word], name.text, node.items(2)
    quoted = [node[1]] if word == "quote" else node.items(4)
    if node.optional(4) and not kind.quotes:
        context.error(node[4], f"`{word}` cannot quote", "Put a `quote` line under it or after it.")
    if len(strings) > kind.texts[1] or len(strings) + bool(quoted) < kind.texts[0]:
        hint = f"Write `{f'{word} ID {kind.form}'.strip()}`."
        context.error(node[0], f"this `{word}` has the wrong number of texts", hint)
    quotes = [quote for part in quoted if (quote := _quote(context, part))]
    shows = _shown(context, word, name, node)
    rules = [rule.text for rule in node.items(5) if context.check_known(rule, "rule", context.rule_ids)]
    rules += [quote.partition(".")[0] for quote in quotes]
    if shows and (word == "rule" or "." in shows):
        rules.append(shows.partition(".")[0])
    own = tuple(dict.fromkeys(rules)) or inherited
    if (strings or word == "rule") and not context.declare("part of the summary", name):
        strings = []
    item: SummaryItem = {
        "kind": word,
        "id": id,
        "texts": [
            texts.add(context, f"summary.{id}.{number}" if number > 1 else f"summary.{id}", string, "sentence", own)
            for number, string in enumerate(strings, 1)
        ],
        "quotes": quotes,
        "shows": shows,
        "icon": icon.text if icon else None,
        "rules": list(own),
        "when": routines.condition(context, node),
        "place": str(node.span),
        "items": summary_items(context, node, kind.children, own),
    }
    _check_contents(context, node, item)
    return item


def _quote(context: Context, node: Node) -> str | None:
    """Check `RULE` or `RULE.NAME`."""
    rules = {rule["id"]: rule for rule in context.rules["rules"]}
    if not context.check_known(node[0], "rule", rules):
        return None
    id, name = node[0].text, node.optional(1)
    sentences = {
        sentence["text"].removeprefix(f"rule.{id}")[1:] or UNNAMED: sentence for sentence in rules[id]["sentences"]
    }
    if name and not context.check_known(name, f"sentence of `{id}` named", sentences):
        return None
    meant = [sentences[name.text]] if name else sentences.values()
    if meant and all(sentence["audience"] == "referees" for sentence in meant):
        context.error(node, "this is only for referees", "Take `for referees` off it, or quote something else.")
    return _dotted(node).text


def _shown(context: Context, word: str, name: Node, node: Node) -> str | None:
    """The id of the rule, example, view or aid's scale that an item's id refers to."""
    rules = context.rules
    known: dict[str, str] = {}
    if word == "rule":
        known = {rule["id"]: rule["id"] for rule in rules["rules"]}
    elif word == "scale" and not node.every("summary_item"):
        known = {item["id"]: item["id"] for item in walk_items(rules["aid"]) if item["kind"] == "scale"}
        word = "scale in the aid"
    elif word in ("example", "picture"):
        ids = [example["id"] for example in rules["examples"] if example["pictures"] or example["drawings"]]
        ids = ids if word == "picture" else [example["id"] for example in rules["examples"]]
        if len(same := [id for id in ids if id.partition(".")[2] == name.text]) > 1:
            context.error(name, f"several examples are named `{name.text}`", f"Write `{same[0]}` or `{same[1]}`.")
        known = {view["id"]: view["id"] for view in rules["views"] if word == "picture"}
        known |= {key: id for id in ids for key in (id, id.partition(".")[2])}
        word = "view or pictured example" if word == "picture" else word
    else:
        return None
    return known[name.text] if context.check_known(name, word, known) else None


def _check_contents(context: Context, node: Node, item: SummaryItem) -> None:
    inner, lines = item["items"], node.every("summary_item")
    if item["kind"] in ("part", "topic", "table", "diagram", "band") and not lines:
        context.error(node[0], f"this `{item['kind']}` is empty", "Indent its contents under it.")
    elif item["kind"] == "beside" and sum(line[0].text in _FIGURES for line in lines) != 1:
        context.error(node[0], "a `beside` needs just one figure", "Put one `picture` or `diagram` under it.")
    elif item["kind"] == "table" and len(inner) == len(lines):
        counts = [len(line.items(2)) + bool(line.items(4)) for line in lines]
        wanted = len(node.items(2)) or counts[0]
        for line, count in zip(lines, counts, strict=True):
            if count != wanted:
                context.error(line[0], f"this row does not have {wanted} cells", "A `quote` fills the last one.")
