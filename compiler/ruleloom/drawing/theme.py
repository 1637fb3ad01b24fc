"""A game's colours (the defaults, then its theme.toml, then a user's file), and each player's colour and mark."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, cycle
from pathlib import Path
from typing import Any, NamedTuple

from ruleloom import limits
from ruleloom.drawing.colours import WHITE, black_or_white, contrast, legible_on, mix, parse_colour
from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.files import legacy_source, read_text
from ruleloom.game.game import Game, choose
from ruleloom.i18n import engine_catalogues
from ruleloom.i18n.markup import spellings
from ruleloom.i18n.message import Message
from ruleloom.strings import fold

_PLAIN = ("accent", "ink", "paper", "tint", "line", "board")
_PARTS_OF_A_PATH = ("start", "pointer", "steps", "ends")
_SECTIONS = ("names", "cells", "paths")
_SEATS = (
    *("#d1453b", "#2f6fc1", "#f2c230", "#2e8f5b", "#8455b5", "#ee8a2b"),
    *("#56c1d6", "#e98bb8", "#8a5a36", "#a9c94a", "#7d8791", "#1d5f68"),
)
_COLOUR_WORDS = ("red", "blue", "yellow", "green", "purple", "orange", "cyan", "pink", "brown", "lime", "grey")
NAMES = {**dict(zip(_COLOUR_WORDS, _SEATS, strict=False)), "black": "#1c1e22", "white": "#fbfaf5"}
_LEAST_CONTRAST = 3


class Theme(NamedTuple):
    """Every colour is #rrggbb."""

    accent: str = "#24577e"  # headings and bands
    ink: str = "#20262e"  # text and outlines
    paper: str = WHITE
    tint: str = "#e9eef2"  # a pale ground behind text
    line: str = "#9db3c5"  # rules, and the edges of cells
    board: str = "#eef1e6"  # a cell that has no kind
    seats: tuple[str, ...] = _SEATS
    names: Mapping[str, str] = NAMES  # by a seat's or player's name, case-folded
    cells: Mapping[str, str] = {}  # by kind of cell
    paths: Mapping[str, str] = {}  # by part of a path

    @property
    def on_accent(self) -> str:
        """The colour for text on an accent background."""
        return legible_on(self.accent, self.ink)

    def ink_saver(self) -> Theme:
        """This theme as black lines on white."""
        names = {name: black_or_white(colour) for name, colour in self.names.items()}
        cells = dict.fromkeys(self.cells, WHITE)
        return Theme("#000000", "#000000", WHITE, WHITE, "#777777", WHITE, (WHITE,), names, cells)


def kinds_of_cell(game: Game) -> list[str]:
    board = game.rules["board"]
    return game.rules["types"][board["ground"]]["members"] if board and board["ground"] else []


def load_theme(game: Game, override: Path | str | None = None) -> Theme:
    """Load the game's theme. `override` is a user's file, which need give only the colours that it changes."""
    own = game.folder / "theme.toml"
    if own.exists() and not own.resolve().is_relative_to(game.folder.resolve()):
        raise RuleloomError(Message("drawing.outside"), str(own))
    files = [own] if own.exists() else []
    if override:
        files.append(Path(override))
    given: dict[str, Any] = {"names": dict(NAMES), "cells": {}, "paths": {}}
    for file in files:
        colours = _ThemeFile(game, file).colours()
        # The pale colours follow a new accent, unless the same file gives them.
        if "accent" in colours:
            given.update(tint=mix(colours["accent"], WHITE, 0.9), line=mix(colours["accent"], WHITE, 0.55))
        given.update({**colours, **{key: {**given[key], **colours.get(key, {})} for key in _SECTIONS}})
    theme = Theme(**given)
    if min(contrast(theme.ink, theme.paper), contrast(theme.ink, theme.tint)) < _LEAST_CONTRAST:
        raise RuleloomError(Message("drawing.faint"), str(files[-1]))
    pale = [theme.board, *(mix(colour, WHITE, 0.62) for colour in _SEATS[1:] + _SEATS[:1])]
    cells = {kind: theme.cells.get(kind, pale[index % len(pale)]) for index, kind in enumerate(kinds_of_cell(game))}
    return theme._replace(cells=cells)


class _ThemeFile:
    def __init__(self, game: Game, path: Path) -> None:
        self.game = game
        self.file = str(path)
        source = legacy_source(path, game.encoding)
        self.text = read_text(source) if not (path.is_file() and path.stat().st_size == 0) else ""
        self.errors: list[RuleloomError] = []

    def colours(self) -> dict[str, Any]:
        colours: dict[str, Any] = {}
        for key, value in self._parsed().items():
            name = self._choose(key, [*_PLAIN, "seats", *_SECTIONS], Message("drawing.setting"))
            if name in _PLAIN:
                colours[name] = self._colour(key, value)
            elif name == "seats" and isinstance(value, list) and value:
                seats = [self._colour(key, item) for item in value]
                colours[name] = (*seats, *(colour for colour in _SEATS[len(seats) :] if colour not in seats))
            elif name in _SECTIONS and isinstance(value, dict):
                colours[name] = {self._entry(name, item): self._colour(item, colour) for item, colour in value.items()}
            elif name:
                self._fail(key, Message("drawing.list" if name == "seats" else "drawing.section", key=name))
        if self.errors:
            raise ManyErrors(self.errors)
        return colours

    def _parsed(self) -> dict[str, Any]:
        if len(self.text) > limits.PICTURE_BYTES:
            raise RuleloomError(Message("drawing.large", limit=limits.PICTURE_BYTES // 1024), self.file)
        try:
            return tomllib.loads(self.text)
        except (ValueError, RecursionError) as error:
            line = re.search(r"at line (\d+)", str(error))
            raise RuleloomError(Message("drawing.not-toml"), self.file, int(line[1]) if line else None) from None

    def _entry(self, section: str, key: str) -> str | None:
        if section == "names":
            return fold(key)
        if section == "paths":
            return self._choose(key, _PARTS_OF_A_PATH, Message("drawing.setting"))
        return self._choose(key, kinds_of_cell(self.game), Message("drawing.kind-of-cell"))

    def _choose(self, key: str, options: Iterable[str], what: Message) -> str | None:
        try:
            return choose(key, dict.fromkeys(options, ()), what)
        except RuleloomError as error:
            self._fail(key, error.message)
            return None

    def _colour(self, key: str, value: object) -> str:
        colour = parse_colour(value) if isinstance(value, str) else None
        if colour is None:
            self._fail(key, Message("drawing.not-a-colour", key=key, value=str(value)[:40]))
        return colour or WHITE

    def _fail(self, key: str, message: Message) -> None:
        start = re.search(rf"""(?m)^[ \t\["']*{re.escape(key)}["' \t]*[=\].]""", self.text)
        self.errors.append(RuleloomError(message, self.file, start and self.text.count("\n", 0, start.start()) + 1))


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
