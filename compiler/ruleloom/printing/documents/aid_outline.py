"""The `aid` outline of a spec: which kinds of item there are, and where each may stand."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.game.game import Game, Settings
from ruleloom.game.sheet_form import item_error
from ruleloom.i18n.message import Message
from ruleloom.model import AidItem, Example
from ruleloom.printing.layout.paper import SIZES


class _Kind(NamedTuple):
    texts: tuple[int, int]  # fewest and most
    children: tuple[str, ...] = ()  # the kinds that it may contain
    names: str | None = None  # what its id refers to, such as a rule or a verb


_LINES = ("step", "row", "text", "note", "quote", "scale", "picture")
_FIELDS = ("seats", "boxes", "lines", "check")
_TOP = ("size", "face", "form")
_KINDS = {
    "size": _Kind((0, 0), names="size"),
    "face": _Kind((1, 1), ("panel", "table", "columns", *_LINES)),
    "columns": _Kind((0, 0), ("panel", "table")),
    "panel": _Kind((0, 1), _LINES),
    "table": _Kind((0, 1), ("row",)),
    "step": _Kind((1, 2)),
    "row": _Kind((1, 2)),
    "text": _Kind((1, 1)),
    "note": _Kind((1, 2)),
    "quote": _Kind((0, 0), names="rule"),
    "scale": _Kind((0, 1), ("cell",)),
    "cell": _Kind((2, 2)),
    "picture": _Kind((0, 1), names="picture"),
    "form": _Kind((0, 0), (*_FIELDS, "repeat")),
    "repeat": _Kind((1, 1), _FIELDS, "counter"),
    "seats": _Kind((0, 1), ("also", "order"), "verb"),
    "order": _Kind((0, 1)),
    "boxes": _Kind((1, 1), ("also",), "verb"),
    "lines": _Kind((1, 1), ("also",), "verb"),
    "also": _Kind((0, 0), names="verb"),
    "check": _Kind((0, 0), names="check"),
}


def outline(settings: Settings, kind: str) -> list[AidItem]:
    """Validate the outline, and return its top-level items of one kind that apply under these settings."""
    game = settings.game
    if errors := list(_errors(game, game.rules["aid"], _TOP)):
        raise ManyErrors(errors)
    return [item for item in _applicable(game.rules["aid"], settings) if item["kind"] == kind]


def _applicable(items: Sequence[AidItem], settings: Settings) -> list[AidItem]:
    """Drop the items whose `when` fails, and any container that this leaves empty."""
    kept: list[AidItem] = []
    for item in items:
        inner = _applicable(item["items"], settings)
        emptied = item["items"] and not inner and not _KINDS[item["kind"]].names
        if settings.holds(item["when"]) and not emptied:
            kept.append({**item, "items": inner})
    return kept


def pictured_examples(game: Game) -> dict[str, Example]:
    """The examples that have pictures, by name without the rule's prefix."""
    return {example["id"].rpartition(".")[2]: example for example in game.rules["examples"] if example["pictures"]}


def _ids(game: Game, what: str) -> list[str]:
    rules = game.rules
    return {
        "size": list(SIZES),
        "rule": list(game.rule),
        "picture": [*pictured_examples(game), *(view["id"] for view in rules["views"])],
        "counter": rules["counters"],
        "verb": [verb["id"] for verb in rules["verbs"]],
        "check": ["score"],
    }[what]


def _errors(game: Game, items: Sequence[AidItem], allowed: Sequence[str]) -> Iterator[RuleloomError]:
    for item in items:
        word = item["kind"]
        if word not in allowed:
            id = "print.aid-unknown" if word not in _KINDS else "print.aid-misplaced"
            yield item_error(game, item, Message(id, kind=word, options=list(allowed)))
            continue
        kind = _KINDS[word]
        fewest, most = kind.texts
        if not fewest <= len(item["texts"]) <= most:
            wanted = list(range(fewest, most + 1))
            yield item_error(game, item, Message("print.aid-texts", kind=word, found=len(item["texts"]), wanted=wanted))
        if kind.names and item["id"] not in (ids := _ids(game, kind.names)):
            yield item_error(game, item, Message("print.aid-names", kind=word, id=item["id"], options=ids))
        yield from _errors(game, item["items"], kind.children)
