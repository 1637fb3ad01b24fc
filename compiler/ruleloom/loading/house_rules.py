"""Where a copy of a game departs from its original.

`ruleloom new` records the original in the copy's `original.json`. A bundled game keeps the same record of each of
its released versions in `releases/`, for copies that have none. What agrees with any of these, or with the bundled
game of today, is no house rule, so that an upgrade of ruleloom never makes one.
"""

import json
from collections.abc import Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from ruleloom import resources
from ruleloom.cache import cached
from ruleloom.errors import RuleloomError
from ruleloom.files import Source, read_text
from ruleloom.game.game import Game, Settings
from ruleloom.i18n.message import Message
from ruleloom.loading.loader import bundled_games, load_game
from ruleloom.model import Rule

ORIGINAL = "original.json"
RELEASES = "releases"
_FORMAT = 1
_EVERY_TABLE = "*"


class GameRecord(TypedDict):
    format: int
    game: str
    players: list[int]
    rules: dict[str, list[str]]  # id: its fingerprint and its English title
    constants: dict[str, dict[str, Any]]  # name: its value by table


class HouseRules(NamedTuple):
    changed: list[str]  # rules
    added: list[str]
    removed: list[str]  # their English titles
    constants: dict[str, tuple[object, object]]  # the original's value, and the copy's
    players: list[int]  # the original's range, if the copy's differs


def record_of(game: Game) -> GameRecord:
    def make() -> GameRecord:
        constants: dict[str, dict[str, Any]] = {}
        for table in _tables(game):
            for name, value in table.constants.items():
                constants.setdefault(name, {})[_table_name(table)] = _stored(value)
        for name, values in constants.items():
            first, *others = values.values()
            constants[name] = values if any(other != first for other in others) else {_EVERY_TABLE: first}
        texts = game.rules["texts"]
        rules = {id: [_fingerprint(game, rule), texts[f"rule.{id}.title"]["source"]] for id, rule in game.rule.items()}
        return {
            "format": _FORMAT,
            "game": game.id,
            "players": game.rules["players"],
            "rules": rules,
            "constants": constants,
        }

    return cached(["game record", game.fingerprint], make)


def record_bytes(game: Game) -> bytes:
    return (json.dumps(record_of(game), ensure_ascii=False) + "\n").encode()


def _fingerprint(game: Game, rule: Rule) -> str:
    """A rule that the referee does not run is nothing but its words."""
    words = " ".join(game.rules["texts"][sentence["text"]]["source"] for sentence in rule["sentences"]).split()
    return rule["fingerprint"] if rule["logic"] else sha256(" ".join(words).encode()).hexdigest()[:12]


def _tables(game: Game) -> Iterator[Settings]:
    """Each variant with each number of players, and then with each other reading."""
    for variant, (fewest, most) in game.player_ranges.items():
        yield from (game.settings(players, variant) for players in range(fewest, most + 1))
        for reading in game.rules["readings"]:
            yield from (game.settings(None, variant, None, {reading["id"]: value}) for value in reading["values"])


def _table_name(table: Settings) -> str:
    usual = table.game.settings().readings
    readings = [f"{id}={value}" for id, value in table.readings.items() if value != usual[id]]
    return " ".join([str(table.players), table.variant or "", *readings]).strip()


def _stored(value: object) -> Any:
    if isinstance(value, list):
        return list(map(_stored, value))
    return value.id if isinstance(value, Message) else value if isinstance(value, int | None) else str(value)


def _read(path: Path) -> GameRecord:
    try:
        data = json.loads(read_text(Source(str(path))))
        if data["format"] == _FORMAT:
            return {
                "format": _FORMAT,
                "game": data["game"],
                "players": list(data["players"]),
                "rules": {id: [str(rule[0]), str(rule[1])] for id, rule in data["rules"].items()},
                "constants": {name: dict(values) for name, values in data["constants"].items()},
            }
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass
    raise RuleloomError(Message("house.unreadable"), str(path))


def originals_of(game: Game) -> list[GameRecord]:
    """The known versions of what this is a copy of. None for a bundled game, or for a game with an id of its own."""
    bundled = resources.SPECS / game.id
    if game.folder.resolve() == bundled.resolve():
        return []
    records = [_read(game.folder / ORIGINAL)] if (game.folder / ORIGINAL).exists() else []
    if game.id in bundled_games():
        records += [record_of(load_game(game.id)), *map(_read, sorted((bundled / RELEASES).glob("*.json")))]
    return [record for record in records if record["game"] == game.id]


def house_rules(game: Game) -> HouseRules | None:
    """None unless the game is a copy whose rules or constants differ from its original's."""
    if not (originals := originals_of(game)):
        return None
    ours = record_of(game)
    known = {rule[0] for original in originals for rule in original["rules"].values()}
    prints = {rule[0] for rule in ours["rules"].values()}
    differing = [id for id, rule in ours["rules"].items() if rule[0] not in known]  # so a renamed rule is no change
    added = [id for id in differing if not any(id in original["rules"] for original in originals)]
    lost = [
        {
            id: title
            for id, (logic, title) in original["rules"].items()
            if id not in ours["rules"] and logic not in prints
        }
        for original in originals
    ]
    constants = {}
    for name, values in ours["constants"].items():
        changes = [_change(old["constants"][name], values) for old in originals if name in old["constants"]]
        if changes and changes[0] and all(changes):
            constants[name] = changes[0]
    players = [] if any(old["players"] == ours["players"] for old in originals) else originals[0]["players"]
    changed = [id for id in differing if id not in added]
    found = HouseRules(changed, added, list(min(lost, key=len).values()), constants, players)
    return found if any(found) else None


def _change(old: Mapping[str, object], new: Mapping[str, object]) -> tuple[object, object] | None:
    """A constant's two values at the first table where they differ."""
    for table in {**new, **old}:
        pair = [values[key] for values in (old, new) for key in (table, _EVERY_TABLE) if key in values]
        if table == _EVERY_TABLE:
            pair = [values[table] for values in (old, new) if table in values]
        if len(pair) == 2 and pair[0] != pair[1]:
            return pair[0], pair[1]
    return None
