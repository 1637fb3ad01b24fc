"""The choices that a table makes about its game, as the fields of a form."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from flask import g, request

from ruleloom.errors import RuleloomError
from ruleloom.game.boxes.reader import read_box
from ruleloom.game.game import Game
from ruleloom.i18n import language_name
from ruleloom.i18n.message import Message
from ruleloom.loading.folder_index import PRACTICE, FolderIndex
from ruleloom.web.request_context import folder, language, speak_of, t, voice

Options = Sequence[tuple[str, str]]


class FormField(NamedTuple):
    name: str
    label: str
    options: Options
    chosen: str


def pick(name: str, options: Options, default: str | None = None) -> str:
    """While a form is being filled in, a choice that no longer applies gives way. Once it is sent, it is refused."""
    values = [value for value, _ in options]
    asked = request.values.get(name)
    if asked in values:
        return asked
    if asked and (request.method == "POST" or g.get("form_sent")):
        raise RuleloomError(Message("web.no-such-choice", word=asked))
    return default if default in values else values[0]


def game_title(name: str) -> str:
    """A user's copy has the title of the original, so its folder is named too."""
    try:
        title = FolderIndex(folder()).game(name).voice(language()).text("game.title")
    except RuleloomError:
        return name
    return t("own-game", title=title, folder=name.removeprefix("./")) if name.startswith("./") else title


def box_title(name: str) -> str:
    return t("practice-box") if name == PRACTICE else name.removeprefix("./")


def language_title(tag: str) -> str:
    name = language_name(tag, language())
    return name if "-" not in tag or tag.startswith("zh-") else f"{name} ({tag})"


def game_options(shelf: FolderIndex) -> Options:
    """A game that does not compile comes last, so that it never stands in the way of the others."""
    return sorted(((name, game_title(name)) for name in shelf.games()), key=lambda pair: pair[0] == pair[1])


class Form:
    def __init__(self) -> None:
        self.fields: list[FormField] = []

    def ask(self, name: str, label: str, options: Options, default: str | None = None) -> str:
        chosen = pick(name, options, default)
        self.fields.append(FormField(name, label, options, chosen))
        return chosen


class SettingsForm(Form):
    """With `any_count`, the number of players may be left open."""

    def __init__(self, any_count: bool = False) -> None:
        super().__init__()
        self.shelf = FolderIndex(folder())
        if (asked := request.values.get("game")) is not None:
            folder().path(asked)
        self.name = self.ask("game", t("game"), game_options(self.shelf))
        self.game = FolderIndex(folder()).game(self.name)
        speak_of(self.game)
        rules = self.game.rules
        self.variant = self._named("variant", [one["id"] for one in rules["variants"]])
        self.edition = self._named("edition", [one["id"] for one in rules["editions"]])
        fewest, most = next((v["players"] for v in rules["variants"] if v["id"] == self.variant), rules["players"])
        counts = [("", t("any-count"))] * any_count + [(str(n), str(n)) for n in range(fewest, most + 1)]
        self.players = int(self.ask("players", t("player-count"), counts) or 0) or None if fewest < most else None
        self.readings = [self._reading(self.game, one["id"], one["values"]) for one in rules["readings"]]
        self.chosen = {one.name.removeprefix("reading."): one.chosen for one in self.readings if one.chosen}
        self.settings = self.game.settings(self.players, self.variant, self.edition, self.chosen)
        speak_of(self.game, self.settings)
        self.box: Path | None = None
        self.board: str | None = None

    def _named(self, what: str, ids: list[str]) -> str | None:
        if len(ids) < 2:
            return ids[0] if ids else None
        return self.ask(what, t(what), [(id, voice().text(f"{what}.{id}")) for id in ids])

    def _reading(self, game: Game, id: str, values: list[str]) -> FormField:
        options = [("", t("as-edition")), *((value, voice().text(f"reading.{id}.{value}")) for value in values)]
        return FormField(f"reading.{id}", voice().text(f"reading.{id}"), options, pick(f"reading.{id}", options))

    def ask_box(self) -> None:
        if names := self.shelf.boxes(self.game):
            self.box = self.shelf.box(self.game, self.ask("box", t("box"), [(one, box_title(one)) for one in names]))
            boards: list[str] = []
            with suppress(RuleloomError):  # said when the box is used
                boards = list(read_box(self.game, self.box).boards)
            if boards:
                self.board = self.ask("board", t("board"), [(name, name) for name in boards])
