"""Reads and writes `event.toml`. A change rewrites only the keys that differ, so comments added by hand stay."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import MISSING, asdict, dataclass, fields
from functools import lru_cache
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from ruleloom.errors import RuleloomError
from ruleloom.events.seating import SeatedRound
from ruleloom.events.settings import EventSettings
from ruleloom.game.game import choose
from ruleloom.i18n.message import Message

EVENT_FILE = "event.toml"
FORMAT = 1


@dataclass
class EventState:
    """All that the file holds. `absent` are those of `players` who are left out of the next draw."""

    settings: EventSettings
    players: list[str]
    absent: list[str]
    rounds: list[SeatedRound]


def _list_of(is_item: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, list) and all(map(is_item, value))


def _table_of(is_item: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, dict) and all(map(is_item, value.values()))


def _of_type(*types: type) -> Callable[[Any], bool]:
    return lambda value: type(value) in types


# For each key: a test of its value, and an example to show when the test fails.
_Shape = tuple[Callable[[Any], bool], str]
_TEXT: _Shape = _of_type(str), '"..."'
_WHOLE: _Shape = _of_type(int), "4"
_FLAG: _Shape = _of_type(bool), "true"
_TEXTS: _Shape = _list_of(_of_type(str)), '["...", "..."]'
_KEYS: dict[str, _Shape] = {
    **dict.fromkeys(("game", "name", "language", "variant", "edition", "box", "board", "seating", "scoring"), _TEXT),
    **dict.fromkeys(("rounds", "table_size", "seed"), _WHOLE),
    "format": (_of_type(int), str(FORMAT)),
    **dict.fromkeys(("players", "absent", "tie_breaks"), _TEXTS),
    "final": _FLAG,
    "bye_points": (_of_type(int, float), "2.5"),
    "readings": (_table_of(_of_type(str)), '{ NAME = "VALUE" }'),
    "points": (_table_of(_list_of(_of_type(int, float))), "{ 4 = [5, 3, 2, 1], 3 = [5, 3, 1] }"),
    "round": (_list_of(_of_type(dict)), "[{ tables = [...] }]"),
}
_ROUND_KEYS = {"tables": (_list_of(_TEXTS[0]), '[["...", "..."], ["...", "..."]]'), "byes": _TEXTS, "final": _FLAG}


@lru_cache(maxsize=8)
def _toml_values(text: str) -> dict[str, Any]:
    """Kept, because every tap from a phone opens the event."""
    return tomlkit.parse(text).unwrap()


def parse_event(text: str) -> EventState:
    """Errors name a line or a key, but not the file."""
    try:
        data = deepcopy(_toml_values(text))
    except TOMLKitError as error:
        raise RuleloomError(Message("event.not-toml", cause=str(error)), line=getattr(error, "line", None)) from None
    if isinstance(data.get("format"), int) and data["format"] != FORMAT:
        raise RuleloomError(Message("event.format", found=str(data["format"]), known=FORMAT))
    needed = [field.name for field in fields(EventSettings) if field.default is field.default_factory is MISSING]
    _check_keys(data, _KEYS, ["format", *needed, "players"])
    rounds = []
    for drawn in data.pop("round", []):
        _check_keys(drawn, _ROUND_KEYS, ["tables"])
        rounds.append(SeatedRound(drawn["tables"], drawn.get("byes", []), drawn.get("final", False)))
    points = data.pop("points", {})
    if not all(size.isdecimal() and len(size) < 4 for size in points):
        raise RuleloomError(Message("event.key-shape", key="points", example=_KEYS["points"][1]))
    players, absent = data.pop("players"), data.pop("absent", [])
    del data["format"]
    settings = EventSettings(**data, points={int(size): values for size, values in points.items()})
    return EventState(settings, players, absent, rounds)


def _check_keys(data: Mapping[str, Any], shapes: Mapping[str, _Shape], needed: list[str]) -> None:
    for key, value in data.items():
        if key not in shapes:
            meant = choose(key, {known: [known.replace("_", "-")] for known in shapes}, Message("event.a-key"))
            raise RuleloomError(Message("setup.did-you-mean", word=key, what=Message("event.a-key"), close=meant))
        fits, example = shapes[key]
        if not fits(value):
            raise RuleloomError(Message("event.key-shape", key=key, example=example))
    for key in needed:
        if key not in data:
            raise RuleloomError(Message("event.key-missing", key=key, example=shapes[key][1]))


def event_text(state: EventState, old_text: str = "") -> str:
    document = tomlkit.parse(old_text)
    settings = asdict(state.settings)
    settings["tie_breaks"] = list(state.settings.tie_breaks)
    settings["points"] = {str(size): list(values) for size, values in state.settings.points.items()}
    _update(document, {"format": FORMAT, **settings, "players": state.players, "absent": state.absent})
    if state.rounds:
        drawn = document.setdefault("round", tomlkit.aot())
        for index, seated in enumerate(state.rounds):
            if index == len(drawn):
                drawn.append(tomlkit.table())
            _update(drawn[index], {"final": seated.final or None, "tables": seated.tables, "byes": seated.byes or None})
        del drawn[len(state.rounds) :]
    else:
        document.pop("round", None)
    return tomlkit.dumps(document)


def _update(table: Any, values: Mapping[str, Any]) -> None:
    for key, value in values.items():
        if value in (None, {}):
            table.pop(key, None)
        elif table.get(key) == value:
            continue
        elif isinstance(value, dict):
            table[key] = tomlkit.inline_table()
            table[key].update(value)
        else:
            table[key] = tomlkit.item(value).multiline(True) if key in ("players", "tables") else value
