"""The choices that a table makes about its game, as the fields of a form."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from flask import g, request

from ruleloom.box_editor.shelf import name_of_box
from ruleloom.errors import RuleloomError
from ruleloom.game.boxes.reader import read_box
from ruleloom.game.game import Game
from ruleloom.i18n import language_name
from ruleloom.i18n.message import Message
from ruleloom.web.request_context import (
    folder,
    index,
    language,
    t,
    use_game_texts,
    voice,
)

Options = Sequence[tuple[str, str]]


class FormField(NamedTuple):
    name: str
    label: str
    options: Options
    chosen: str


def pick(name: str, options: Options, default: str | None = None) -> str:
    """Read a choice. An unknown one gives the default while the form is filled in, and raises once it is sent."""
    values = [value for value, _ in options]
    asked = request.values.get(name)
    if asked in values:
        return asked
    if asked and (request.method == "POST" or g.get("form_sent")):
        raise RuleloomError(Message("web.no-such-choice", word=asked))
    return default if default in values else values[0]


def game_title(name: str) -> str:
    """Title a game. A user's copy shares its title with the original, so its folder is named too."""
    try:
        title = index().game(name).voice(language()).text("game.title")
    except RuleloomError:
        return name
    return t("own-game", title=title, folder=name.removeprefix("./")) if name.startswith("./") else title


def box_options(game: Game) -> Options:
    """List the boxes by their own names. Only where two share one is the file named too."""
    names = {box: name_of_box(index().box(game, box)) for box in index().boxes(game)}
    names |= {"practice": t("practice-box")} if "practice" in names else {}
    shared = [name for name, count in Counter(names.values()).items() if count > 1]
    return [(box, f"{name} ({box.removeprefix('./')})" if name in shared else name) for box, name in names.items()]


def language_title(tag: str) -> str:
    name = language_name(tag, language())
    return name if "-" not in tag or tag.startswith("zh-") else f"{name} ({tag})"


def game_options() -> Options:
    """List the games. One that does not compile has no title and comes last, so that it is never the default."""
    return sorted(((name, game_title(name)) for name in index().games()), key=lambda pair: pair[0] == pair[1])


def _has_pad(name: str) -> bool:
    try:
        return bool(index().game(name).rules["pad"])
    except RuleloomError:
        return False


class Form:
    """Reads choices from the request, and collects their fields for the template. `saved` are the choices so far."""

    def __init__(self, saved: Mapping[str, str] | None = None) -> None:
        self.fields: list[FormField] = []
        self.saved = saved or {}

    def ask(self, name: str, label: str, options: Options, default: str | None = None) -> str:
        chosen = pick(name, options, self.saved.get(name, default))
        self.fields.append(FormField(name, label, options, chosen))
        return chosen


class SettingsForm(Form):
    """A game and its settings. With `any_count`, the number of players may be left open."""

    def __init__(
        self, any_count: bool = False, prefer_pad: bool = False, saved: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(saved)
        if (asked := request.values.get("game")) is not None:
            folder().path(asked)  # refuses a path outside the folder
        games = game_options()
        default = next((name for name, _ in games if _has_pad(name)), None) if prefer_pad else None
        self.name = self.ask("game", t("game"), games, default)
        self.game = index().game(self.name)
        use_game_texts(self.game)
        rules = self.game.rules
        self.variant = self._ask_id("variant", [variant["id"] for variant in rules["variants"]])
        self.edition = self._ask_id("edition", [edition["id"] for edition in rules["editions"]])
        fewest, most = self.game.player_ranges[self.variant]
        counts = [(str(count), str(count)) for count in range(fewest, most + 1)]
        if any_count:
            counts.insert(0, ("", t("any-count")))
        players = self.ask("players", t("player-count"), counts) if fewest < most else ""
        self.players = int(players) if players else None
        self.readings = [self._reading(reading["id"], reading["values"]) for reading in rules["readings"]]
        self.chosen = {field.name.removeprefix("reading."): field.chosen for field in self.readings if field.chosen}
        self.settings = self.game.settings(self.players, self.variant, self.edition, self.chosen)
        use_game_texts(self.game, self.settings)
        self.box: Path | None = None
        self.board: str | None = None

    def _ask_id(self, what: str, ids: list[str]) -> str | None:
        if len(ids) < 2:
            return ids[0] if ids else None
        return self.ask(what, t(what), [(id, voice().text(f"{what}.{id}")) for id in ids])

    def _reading(self, id: str, values: list[str]) -> FormField:
        options = [("", t("as-edition")), *((value, voice().text(f"reading.{id}.{value}")) for value in values)]
        name = f"reading.{id}"
        return FormField(name, voice().text(name), options, pick(name, options, self.saved.get(name)))

    def ask_box(self, without: Options = ()) -> None:
        """`without` is the choice of no box, if that is allowed. Its value is empty."""
        if (boxes := box_options(self.game)) and (box := self.ask("box", t("box"), [*without, *boxes])):
            self.box = index().box(self.game, box)
            boards: list[str] = []
            with suppress(RuleloomError):  # reported when the box is used
                boards = list(read_box(self.game, self.box).boards)
            if boards:
                titles = [(name, voice().say(self.game.board_title(name))) for name in boards]
                self.board = self.ask("board", t("board"), titles)
