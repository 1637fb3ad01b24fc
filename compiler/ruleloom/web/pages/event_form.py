"""An event's settings, as the fields of a form."""

import os
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from flask import request

from ruleloom import limits
from ruleloom.batch.ranking import TIE_BREAKS, as_number
from ruleloom.events import EventFolder, EventSettings
from ruleloom.events.settings import SCORINGS, SEATINGS, parse_number, parse_scale, scoring_of, table_limits
from ruleloom.web.pages.settings_form import Form, SettingsForm, language_title
from ruleloom.web.request_context import LANGUAGES, index, language, number_field, t, voice

_USUAL = EventSettings("", rounds=3)


class EventForm(Form):
    """The form of a new event, or of `event`, whose game cannot change."""

    def __init__(self, event: EventFolder | None = None) -> None:
        super().__init__(_choices(event.settings) | _places(event) if event else _choices(_USUAL))
        self.table = table = SettingsForm(any_count=True, saved=self.saved if event else None)
        text = voice().text
        table.ask_box(without=[("", text("hosting.no-box"))])
        usual = EventSettings("", 1, variant=table.variant, scoring="places")
        sizes = [("", text("hosting.usual-size", size=table_limits(usual, table.game)[0]))]
        table.fields = [
            field._replace(label=text("hosting.table-size"), options=[*sizes, *field.options[1:]])
            if field.name == "players"
            else field
            for field in table.fields
            if not (event and field.name == "game")
        ]
        tags = dict.fromkeys([*LANGUAGES, *table.game.languages, self.saved["language"]])
        self.saved = {**self.saved, "language": event.settings.language if event else language()}
        self.ask("language", t("language"), [(tag, language_title(tag)) for tag in tags])
        self.ask("seating", text("hosting.seating"), [(id, text(f"hosting.seating-{id}")) for id in SEATINGS])
        self.ask("final", text("event.final"), [("", text("hosting.no-final")), ("1", text("hosting.top-table"))])
        scorings = [(id, text(f"hosting.scoring-{id or 'usual'}")) for id in ("", *SCORINGS)]
        scoring = self.ask("scoring", text("standings.points"), scorings)
        tie_breaks = [("", "–"), *((id, text(f"standings.{id}")) for id in TIE_BREAKS)]
        for number in range(1, len(TIE_BREAKS) + 1):
            self.ask(f"tie-break-{number}", text("hosting.tie-break", number=number), tie_breaks)
        self.field = {field.name: field for field in self.fields}

        sized = EventSettings("", 1, variant=table.variant, table_size=table.players, scoring="places")
        size, fewest, most = table_limits(sized, table.game)
        by_place = scoring == "places" or (not scoring and size > 2)
        scales = scoring_of(sized, table.game).by_place or {}
        self.scales = {size: _scale(scales[size]) for size in range(fewest, most + 1) if by_place}  # to show as hints

    def typed(self, name: str) -> str:
        return request.values.get(name, self.saved.get(name, ""))

    def _number(self, name: str, lowest: int, highest: int) -> int:
        return number_field(name, lowest, highest, int(self.saved.get(name, lowest)))

    def values(self) -> dict[str, Any]:
        """The fields of `EventSettings`, other than the game."""
        table, chosen = self.table, {field.name: field.chosen for field in self.fields}
        points = {size: parse_scale(self.typed(f"points-{size}")) for size in self.scales}
        bye = self.typed("bye-points").strip()
        return {
            "name": self.typed("name"),
            "rounds": self._number("rounds", 1, limits.EVENT_ROUNDS),
            "language": chosen["language"],
            "variant": table.variant,
            "edition": table.edition,
            "readings": table.chosen,
            "box": table.box and str(table.box),
            "board": table.board,
            "table_size": table.players,
            "seating": chosen["seating"],
            "final": bool(chosen["final"]),
            "seed": self._number("seed", 0, limits.EVENT_SEED) if self.typed("seed").strip() else None,
            "scoring": chosen["scoring"] or None,
            "points": {size: scale for size, scale in points.items() if scale},
            "bye_points": parse_number(bye) if bye else None,
            "tie_breaks": [id for name, id in chosen.items() if name.startswith("tie-break") and id],
        }


def _scale(points: Sequence[float | Fraction]) -> str:
    return ", ".join(str(as_number(value) if isinstance(value, Fraction) else value) for value in points)


def _choices(settings: EventSettings) -> dict[str, str]:
    """Each field's value, by its name in the form."""
    names = ("name", "rounds", "language", "variant", "edition", "board", "seating", "scoring", "seed")
    choices = {name: getattr(settings, name) for name in names}
    choices |= {"players": settings.table_size, "final": "1" * settings.final, "bye-points": settings.bye_points}
    choices |= {f"reading.{id}": value for id, value in settings.readings.items()}
    choices |= {f"points-{size}": _scale(points) for size, points in settings.points.items()}
    choices |= {f"tie-break-{number}": id for number, id in enumerate(settings.tie_breaks, 1)}
    return {name: str(value) for name, value in choices.items() if value is not None}


def _places(event: EventFolder) -> dict[str, str]:
    """The game and the box, as the working folder names them."""
    box = event.settings.box or ""
    if box and os.path.exists(event.path / box):
        box = index().own_name(event.path / box)
    return {"game": index().game_name(event.game), "box": box}
