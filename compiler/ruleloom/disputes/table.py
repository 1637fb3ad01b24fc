"""The table at which a dispute takes place: a setup, and names for what nobody has named."""

import re
from functools import lru_cache
from typing import Any

from ruleloom.disputes.logic import checked_spec
from ruleloom.disputes.stand_in import BOARD, SPARE_IDS, stand_in_box
from ruleloom.game.boxes.model import Box
from ruleloom.game.game import Game, name_value
from ruleloom.game.setup import Setup
from ruleloom.game.value_words import ValueWords
from ruleloom.i18n.message import Message
from ruleloom.referee.box_validation import valid_setup

_SPARE_NUMBERS = (9_001, 9_002, 9_003)  # for components that are known by a number, where the event gives none
_MOST_NUMBERS = 6  # of an event that may name such components
UNNAMED = Message("dispute.the-player")
SettingsKey = tuple[int, str | None, str | None, tuple[tuple[str, str], ...]]  # players, variant, edition, readings


@lru_cache(maxsize=32)
def _setup(
    game: Game, key: SettingsKey, box: Box | None, board: str | None, numbers: tuple[int, ...]
) -> tuple[Setup, set[str]]:
    settings = game.settings(*key[:3], dict(key[3]))
    filled, open_types = stand_in_box(game, box, numbers)
    if not open_types:
        return valid_setup(settings, box, board), open_types
    return Setup(settings, filled, BOARD if "Cell" in open_types else board), open_types


class DisputedTable:
    """Unless the game has named seats, whoever makes the event sits at seat 0."""

    def __init__(self, game: Game, key: SettingsKey, box: Box | None, board: str | None, event: str) -> None:
        self.game = game
        self.rules = game.rules
        self.checked = checked_spec(game)
        numbers: list[int] = []
        if (not box or box.empty_sheets) and any(kind["kind"] == "numbered" for kind in self.rules["types"].values()):
            numbers = [*map(int, re.findall(r"(?<![A-Za-z\d])\d{1,4}(?!\d)", event)[:_MOST_NUMBERS]), *_SPARE_NUMBERS]
        self.setup, self.open_types = _setup(game, key, box, board, tuple(sorted(set(numbers))))
        self.components = self.setup.components
        self.words = ValueWords(game, self.components)
        seats = self.rules["types"]["Player"]["members"]
        self.player_ids = seats[: key[0]] or ["player", *(f"opponent{seat}" for seat in range(1, key[0]))]
        self.players: list[object] = [game.member("Player", seat) for seat in range(len(seats))] or [
            UNNAMED,
            *(Message("dispute.opponent", n=seat) for seat in range(1, key[0])),
        ]
        self.typed: dict[tuple[str, int], str] = {}  # the names that the event gave to spare rows

    def kind(self, type: str) -> str:
        return self.rules["types"][type]["kind"] if type in self.rules["types"] else ""

    def every(self, type: str) -> range:
        if type == "Player":
            return range(len(self.player_ids))
        return range(len(self.rules["types"][type]["members"] or self.components.ids[type]))

    def parts(self, type: str, piece: int) -> list[tuple[str, Any]]:
        parts = self.rules["types"][type]["parts"]
        return [(part, self.components.cells[type, name][piece]) for name, part in parts.items()]

    def seats_in(self, type: str, value: int) -> list[int]:
        """The players that a value is, or has as parts."""
        parts = self.parts(type, value) if self.kind(type) == "piece" else [(type, value)]
        return [seat for part, seat in parts if part == "Player"]

    def varies_with_players(self, type: str) -> bool:
        if self.kind(type) == "piece":
            return any(map(self.varies_with_players, self.rules["types"][type]["parts"].values()))
        columns = [column for table in self.rules["tables"] if table["type"] == type for column in table["columns"]]
        by_count = type not in self.open_types and any(column["type"] == "Players" for column in columns)
        return type == "Player" or by_count

    def is_spare(self, type: str, value: int) -> bool:
        if type not in self.open_types:
            return False
        return self.components.ids[type][value].split()[0] in (*SPARE_IDS, *map(str, _SPARE_NUMBERS))

    def name(self, type: str, value: object) -> object:
        """A value in a form that a `Voice` can say."""
        return name_value(type, value, self._name_item)

    def _name_item(self, type: str, value: object) -> object:
        if not isinstance(value, int) or type not in self.open_types or not self.is_spare(type, value):
            return self.setup.name(type, value, self.players)
        return self.typed.get((type, value)) or Message("dispute.spare", what=self.words.label(type))

    def id(self, type: str, value: int) -> str:
        """A value as one word that is the same in every language."""
        kind = self.kind(type)
        if kind == "piece":
            first, last = self.parts(type, 0), self.parts(type, self.every(type)[-1])
            parts = [part for at, part in enumerate(self.parts(type, value)) if first[at] != last[at] or at == 0]
            return "-".join(self.id(*part) for part in parts)
        if kind == "player":
            word = self.player_ids[value]
        elif kind == "enum":
            word = self.rules["types"][type]["members"][value]
        elif self.is_spare(type, value):
            id = self.components.ids[type][value]
            word = self.typed.get((type, value)) or type.lower() + re.sub(r"^(spare-|900)(1$)?", "", id)
        else:
            word = self.components.ids[type][value] if kind in ("row", "numbered", "cell") else str(value)
        return word.replace(" ", "-")
