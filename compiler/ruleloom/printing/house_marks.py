"""Which texts state a house rule, and the list of them that opens a summary or a reference."""

import re
from collections.abc import Iterator

from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.loading.house_rules import HouseRules

_STATEMENTS = ("rule.", "aid.", "summary.")


def _showing(game: Game, constant: str) -> list[str]:
    texts = game.rules["texts"].items()
    return [id for id, text in texts if any(path.partition("[")[0] == constant for path in text["placeholders"])]


def _rules_using(game: Game, constant: str) -> list[str]:
    """The rules whose sentences show the constant or, if none does, whose logic or other texts have it."""
    showing = set(_showing(game, constant))
    stating = [id for id, rule in game.rule.items() if any(said["text"] in showing for said in rule["sentences"])]
    running = [id for id, rule in game.rule.items() if re.search(rf"\b{re.escape(constant)}\b", rule["logic"])]
    cited = {rule for id in showing for rule in game.rules["texts"][id]["rules"]}
    return stating or running or [id for id in game.rule if id in cited]


def house_texts(game: Game, house: HouseRules) -> set[str]:
    """The ids of the texts to mark."""
    rules, ids = {*house.changed, *house.added}, set[str]()
    for constant in house.constants:
        ids.update(showing := _showing(game, constant))
        ids.update(f"rule.{id}.title" for id in _rules_using(game, constant))
        rules.update(() if showing else _rules_using(game, constant))
    ids.update(f"rule.{id}.title" for id in rules)
    stating = (id for id, text in game.rules["texts"].items() if rules.intersection(text["rules"]))
    # An item's label and its text stand together, so only the last of them is marked.
    ids.update(id for id in stating if id.startswith(_STATEMENTS) and f"{id}.2" not in game.rules["texts"])
    return ids


def house_lines(game: Game, house: HouseRules) -> Iterator[Message]:
    def titles(rules: list[str]) -> list[Message]:
        return [Message(f"rule.{id}.title") for id in rules]

    def said(value: object) -> object:
        if isinstance(value, list):
            return list(map(said, value))
        return Message(value) if isinstance(value, str) and value in game.rules["texts"] else value

    for kind, rules in (("changed", titles(house.changed)), ("added", titles(house.added)), ("removed", house.removed)):
        if rules:
            yield Message(f"house.{kind}", rules=rules)
    for name, (old, new) in house.constants.items():
        about = titles(_rules_using(game, name)) or name.replace("_", " ")
        yield Message("house.number", rules=about, old=said(old), new=said(new))
    if house.players:
        old, new = ("–".join(map(str, dict.fromkeys(counts))) for counts in (house.players, game.rules["players"]))
        yield Message("house.players", old=old, new=new)
