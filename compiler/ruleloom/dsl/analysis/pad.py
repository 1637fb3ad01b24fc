"""Checks a spec's `pad`. Each of its blocks becomes a routine, and a line's items are that routine's parameters."""

from dataclasses import replace

from ruleloom.dsl.analysis import routines, texts
from ruleloom.dsl.analysis.context import Context, Scope
from ruleloom.dsl.analysis.conversions import as_list, literal
from ruleloom.dsl.analysis.ir import Expr, Local, Reads, Routine, Statement
from ruleloom.dsl.analysis.statements import Statements
from ruleloom.dsl.analysis.types import FLAG, INVALID, NUMBER, PLAYER, list_of, set_of
from ruleloom.dsl.syntax.tree import Node
from ruleloom.i18n.markup import spellings
from ruleloom.model import PadItem, PadLine
from ruleloom.strings import fold

_ITEM_FORMS = 'Write `item NAME "word"`, `item NAME "word" one of 1 to 6` or `item NAME any of ENUM`.'


def check_pad(context: Context, node: Node, rule: str) -> None:
    if not context.declare("declaration", replace(node, text="pad")):
        return
    counter = node.optional(0)
    if counter and context.check_known(counter, "counter", context.rules["counters"]):
        advance = Routine("pad", "next", node.span, body=[Statement("next", node.span, subject=counter.text)])
        context.checked.hook("pad", "next", routines.finish(context, advance))
    _value_hook(context, "rounds", node, routines.fixed(context, node[1], NUMBER) if counter else literal(1, NUMBER))
    for part in node.every("pad_start", "pad_close", "pad_line"):
        context.declare("part of the pad", replace(part, text=part.kind.removeprefix("pad_")))
    for part in node.every("pad_start"):
        start = routines.from_block(context, Routine("pad_start", rule, part.span), part[0], rule)
        context.checked.hook("pad", "start", start)
    for part in node.every("pad_close"):
        close = routines.from_block(context, Routine("pad", "close", part.span), part[0], rule)
        context.checked.hook("pad", "close", close)
    if not node.find("pad_line") and "line" not in context.lost:
        context.error(node, "this pad has no line for the players", "Add `line by player`, with its items under it.")
    lines = node.every("pad_line")[:1] + node.every("pad_shared")
    context.rules["pad"] = {
        "rule": rule,
        "counter": counter.text if counter else None,
        "lines": [_line(context, line, number, rule) for number, line in enumerate(lines)],
    }


def _value_hook(context: Context, key: str, node: Node, value: Expr) -> None:
    routine = routines.from_value(context, Routine("test", f"pad {key}", node.span), node, value)
    context.checked.hook("pad", key, routine)


def _line(context: Context, node: Node, number: int, rule: str) -> PadLine:
    line: PadLine = {"text": None, "when": routines.condition(context, node), "items": []}
    name = "line" if node.kind == "pad_line" else node[0].text
    routine = Routine("pad", name, node.span)
    if node.kind == "pad_line":
        routine.parameters.append(Local(node[0].text, PLAYER, fixed=True))
    else:
        line["text"] = texts.add(context, f"pad-line.{name}", node[1], "word")
    if needed := node.find("pad_needed"):
        players = routines.formula(context, f"pad {name} needed", needed[0], [], set_of(PLAYER))
        context.checked.hook("pad", f"needed {number}", players)
    words: set[str] = set()
    for part in node.every("pad_item"):
        if any(local.name == part[0].text for local in routine.parameters):
            context.error(part[0], f"`{part[0].text}` is named twice", "Rename one.")
            continue
        item, local = _item(context, part, number, f"pad-item.{name}.{part[0].text}")
        _check_words(context, part, item, words)
        line["items"].append(item)
        routine.parameters.append(local)
    statements = [part for part in node if part.kind not in ("NAME", "STRING", "when", "pad_needed", "pad_item")]
    scope = Scope(rule, routine.kind, routine=routine).inner(*routine.parameters)
    routine.body = Statements(context, scope).block(statements) or [Statement("return", node.span)]
    context.checked.hook("pad", f"line {number}", routines.finish(context, routine))
    return line


def _item(context: Context, node: Node, number: int, text: str) -> tuple[PadItem, Local]:
    name, word, choice = node[0].text, node.optional(1), node.optional(2)
    type = FLAG
    if choice:
        # A `numbers` type is bound together with the box, but does not depend on it.
        is_range = choice[0].kind == "name" and choice[0][0].text in context.checked.ranges
        values = routines.fixed(context, choice[0], None, Reads.BOX if is_range else Reads.SETTINGS)
        if values.type.collection and values.type.item.kind in ("number", "enum"):
            type = NUMBER if values.type.item.kind == "number" else values.type.item
            _value_hook(context, f"values {number} {name}", node, as_list(values))
        else:
            type = INVALID
            if not values.type.invalid:
                context.error(choice[0], "an item's values are a list of numbers, or of an enum's members", _ITEM_FORMS)
    if not type.invalid and bool(word) == (type.kind == "enum"):
        context.error(node[0], "members have their own words" if word else "this item needs a word", _ITEM_FORMS)
    repeats = bool(node.find("pad_any"))
    item: PadItem = {"name": name, "text": None, "type": str(type), "repeats": repeats}
    if word:
        item["text"] = texts.add(context, text, word, "word")
    return item, Local(name, list_of(type) if repeats else type, fixed=True)


def _check_words(context: Context, node: Node, item: PadItem, taken: set[str]) -> None:
    """Report a word that a pad could not hold, or that an earlier item of the line has."""
    words = {fold(word) for word in spellings(node[1].text)} if item["text"] else set()
    if item["type"] in context.rules["types"]:
        words.update(map(fold, context.rules["types"][item["type"]]["members"]))
    if any(mark in word for word in words for mark in ",;:#?"):
        context.error(node, "a pad's word cannot hold `,`, `;`, `:`, `#` or `?`", "Leave it out.")
    elif shared := words & (taken | {"nothing"}):
        context.error(node, f"`{min(shared)}` is already a word of this line", "Give each item its own words.")
    taken |= words
