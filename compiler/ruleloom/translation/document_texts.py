"""Which texts the player aid and the summary need, whatever the variant, edition and layout."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from ruleloom.cache import cached
from ruleloom.errors import RuleloomError
from ruleloom.files.folder import stamp
from ruleloom.game.game import Game
from ruleloom.printing import Request, printed_texts
from ruleloom.printing.documents.summary_outline import Outlined, SummaryOutline
from ruleloom.translation.print_fit import every_wording

T = TypeVar("T")
_WITH_NOTES = [f"remarks.{name}" for name in ("by-name", "by-version", "note", "note-on", "faq", "section")]


def _cached_for_rules(game: Game, name: str, make: Callable[[], dict[str, T]]) -> dict[str, T]:
    """The catalogues do not decide which texts are printed, and change with every save, so they are not in the key."""
    try:
        return cached([name, *map(stamp, sorted(game.folder.glob("*.rules")))], make)
    except RuleloomError:  # printing says why there is no such document, and that need not hold up a translator
        return {}


def aid_texts(game: Game) -> dict[str, Request]:
    """Map the id of each text on any player aid to the first request that prints it."""

    def first_uses() -> dict[str, tuple[Any, ...]]:
        first, *others = every_wording(game)
        uses = dict.fromkeys(printed_texts(first), first[1:])  # all but the game, which the cache cannot hold
        for request in others:
            with suppress(RuleloomError):  # a variant may have no aid, or none that folds
                uses = dict.fromkeys(printed_texts(request), request[1:]) | uses
        return uses

    return {id: Request(game, *rest) for id, rest in _cached_for_rules(game, "aid texts", first_uses).items()}


def summary_texts(game: Game) -> dict[str, str]:
    """Map the id of each text in any summary, in reading order, to the id of its part's title.

    A text that belongs to no one part, such as a term, maps to "".
    """

    def parts() -> dict[str, str]:
        titles: dict[str, str] = {}
        for request in every_wording(game):
            for part in filter(lambda part: part.inner, SummaryOutline((request.settings,)).parts):
                for placed in part.walk():
                    for id in _texts_of(game, placed):
                        titles.setdefault(id, next(iter(part.item["texts"]), ""))
        editions: list[str | None] = [edition["id"] for edition in game.rules["editions"]]
        for edition in editions or [None]:
            for id in printed_texts(Request(game, "summary", edition=edition)):
                titles.setdefault(id, "")
        return titles | dict.fromkeys(_WITH_NOTES, "")

    return _cached_for_rules(game, "summary texts", parts)


def _texts_of(game: Game, placed: Outlined) -> Iterator[str]:
    item = placed.item
    yield from item["texts"]
    if item["kind"] == "rule" and not item["texts"] and (placed.sentences or placed.inner):
        yield f"rule.{item['id']}.title"
    yield from (sentence["text"] for sentence, _ in placed.sentences)
    for example in game.rules["examples"]:
        if item["kind"] in ("example", "picture") and example["id"] == item["shows"]:
            yield example["text"]
            yield from (id for id in game.rules["texts"] if id.startswith(f"{example['text']}."))  # in its pictures
