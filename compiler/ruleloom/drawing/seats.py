"""How each player is told apart: by a colour, and by a mark for those who cannot see the colour."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, cycle
from typing import NamedTuple

from ruleloom.drawing.colours import contrast, legible_on
from ruleloom.drawing.theme import NAMES, Theme
from ruleloom.game.game import Game
from ruleloom.i18n import engine_catalogues
from ruleloom.i18n.markup import spellings
from ruleloom.strings import fold


class Seat(NamedTuple):
    name: str
    colour: str
    on_colour: str  # for text on the colour
    mark: str  # an initial or a number; empty where two seats are dark and light


def seats_of(game: Game, theme: Theme, names: Sequence[str]) -> list[Seat]:
    """Give each player a colour and a mark. One named after a colour gets it; others take the theme's in order."""
    named = dict(theme.names)
    for catalogue in engine_catalogues().values():
        for id in NAMES:
            for word in spellings(catalogue["texts"].get(f"drawing.colour-{id}", "")):
                named.setdefault(fold(word), named[id])
    ids = [*game.rules["types"]["Player"]["members"], *[""] * len(names)]
    own = [named.get(fold(id)) or named.get(fold(name)) for id, name in zip(ids, names, strict=False)]
    spare = chain((colour for colour in theme.seats if colour not in own), cycle(theme.seats))
    colours = [colour or next(spare) for colour in own]
    marks = [name[:1].upper() for name in names]
    if len(names) == 2 and contrast(*colours) > 10:
        marks = ["", ""]
    elif len(set(marks)) < len(marks):
        marks = [str(number) for number in range(1, len(names) + 1)]
    return [
        Seat(name, colour, legible_on(colour, theme.ink), mark)
        for name, colour, mark in zip(names, colours, marks, strict=True)
    ]
