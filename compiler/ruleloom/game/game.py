"""A compiled game, and the settings that it is played with."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TypedDict

from ruleloom.errors import RuleloomError
from ruleloom.game.languages import chosen_language
from ruleloom.i18n import Catalogue, Voice, engine_catalogues
from ruleloom.i18n.builtin import pseudo_catalogue
from ruleloom.i18n.locales import PSEUDO, matching_tag
from ruleloom.i18n.markup import spellings
from ruleloom.i18n.message import Message
from ruleloom.i18n.voice import LABEL
from ruleloom.logs import Keywords
from ruleloom.model import Rule, Rules, parse_type
from ruleloom.runtime.machine import Machine
from ruleloom.runtime.values import members
from ruleloom.strings import fold, nearest


class Compiled(TypedDict):
    """What the cache keeps of a game."""

    rules: Rules
    python: str
    code: bytes  # `python`, compiled and marshalled
    catalogues: dict[str, Catalogue]  # without English, and with the engine's messages only where a file has them


def choose(written: str, options: Mapping[str, Sequence[str]], what: Message) -> str:
    """The id that the user's word stands for. `options` maps each id to its other spellings."""
    folded = fold(written)
    for id, words in options.items():
        if folded in map(fold, (id, *words)):
            return id
    close = nearest(written, [word for id, words in options.items() for word in (id, *words)])
    if close:
        raise RuleloomError(Message("setup.did-you-mean", word=written, what=what, close=close))
    raise RuleloomError(Message("setup.not-one-of", word=written, what=what, options=list(options)))


def name_value(type: str, value: object, name_item: Callable[[str, object], object]) -> object:
    """Put a value into words with `name_item`. A list or a set, however nested, becomes a list of its items' names."""
    container, item_type, _ = parse_type(type)
    if container == "set" and isinstance(value, int):
        value = tuple(members(value))
    if isinstance(value, tuple):
        return [name_value(item_type, item, name_item) for item in value]
    return name_item(type, value)


def keywords_in(catalogues: Sequence[Catalogue]) -> Keywords:
    ids = [id for id in catalogues[0]["texts"] if id.startswith("log.")]
    return {id.removeprefix("log."): _words(id, catalogues) for id in ids}


def _words(id: str, catalogues: Sequence[Catalogue]) -> list[str]:
    printed = (word for catalogue in catalogues for word in spellings(catalogue["texts"].get(id, "")))
    read = (word for catalogue in catalogues for word in catalogue["also_read"].get(id, ()))
    return list(dict.fromkeys([*printed, *read]))


class Game:
    def __init__(self, folder: Path, compiled: Compiled, encoding: str | None = None) -> None:
        self.folder = folder
        self.encoding = encoding  # of its boxes and catalogues that are not Unicode
        self.rules = compiled["rules"]
        self.id = self.rules["id"]
        self.fingerprint = self.rules["fingerprint"]
        self.python = compiled["python"]
        self.code = compiled["code"]
        english = {id: text["source"] for id, text in self.rules["texts"].items()}
        plurals = engine_catalogues()["en"]["plurals"]
        self.catalogues: dict[str, Catalogue] = {"en": {"texts": english, "also_read": {}, "plurals": plurals}}
        self.catalogues.update(compiled["catalogues"])
        self._words: dict[str, list[str]] = {}
        self.languages = list(self.catalogues)
        # The constants and conditions under each `Settings.key`, kept since working them out takes a new machine.
        self.settled: dict[object, tuple[dict[str, object], Sequence[bool]]] = {}

    def __repr__(self) -> str:
        return f"<Game {self.id} {self.fingerprint}>"

    @cached_property
    def rule(self) -> Mapping[str, Rule]:
        return {rule["id"]: rule for rule in self.rules["rules"]}

    @cached_property
    def player_ranges(self) -> dict[str | None, list[int]]:
        """The fewest and most players, by variant. A game without variants has the one key None."""
        if not self.rules["variants"]:
            return {None: self.rules["players"]}
        return {variant["id"]: variant["players"] for variant in self.rules["variants"]}

    @cached_property
    def has_box(self) -> bool:
        return bool(self.rules["tables"] or (self.rules["board"] and self.rules["board"]["folder"]))

    @cached_property
    def keywords(self) -> Keywords:
        return keywords_in([*engine_catalogues().values(), *self.catalogues.values()])

    def words(self, id: str) -> list[str]:
        """Every spelling of a text, in every language."""
        if id not in self._words:
            self._words[id] = _words(id, list(self.catalogues.values()))
        return self._words[id]

    def settings(
        self,
        players: int | None = None,
        variant: str | None = None,
        edition: str | None = None,
        readings: Mapping[str, str] | None = None,
    ) -> Settings:
        """Each choice is an id or a word in any language. The defaults are the first listed, and the fewest players."""
        rules = self.rules
        variant = self.pick("variant", variant)
        edition = self.pick("edition", edition)
        chosen = {reading["id"]: reading["values"][0] for reading in rules["readings"]}
        chosen.update(next((preset["readings"] for preset in rules["editions"] if preset["id"] == edition), {}))
        chosen.update(self.pick_reading(name, value) for name, value in (readings or {}).items())
        fewest, most = self.player_ranges[variant]
        if players is not None and not fewest <= players <= most:
            id = "setup.players" if fewest < most else "setup.players-exact"
            raise RuleloomError(Message(id, fewest=fewest, most=most, found=players))
        return Settings(self, players or fewest, variant, edition, chosen)

    def pick(self, what: str, written: str | None) -> str | None:
        """The id of a variant or an edition. A game that declares no editions accepts any edition's name."""
        ids = [option["id"] for option in (self.rules["variants"] if what == "variant" else self.rules["editions"])]
        if written is None or (what == "edition" and not ids):
            return ids[0] if ids else None
        return choose(written, {id: self.words(f"{what}.{id}") for id in ids}, Message(f"setup.{what}"))

    def pick_reading(self, name: str, value: str) -> tuple[str, str]:
        values = {reading["id"]: reading["values"] for reading in self.rules["readings"]}
        id = choose(name, {id: self.words(f"reading.{id}") for id in values}, Message("setup.reading"))
        options = {option: self.words(f"reading.{id}.{option}") for option in values[id]}
        return id, choose(value, options, Message("setup.value-of", reading=name))

    def voice(self, language: str = "en", settings: Settings | None = None) -> Voice:
        """A `Voice` for the game's texts and the engine's. It falls back on English, and records where it did."""
        tag, engine = matching_tag(chosen_language(language), self.catalogues), engine_catalogues()
        own = [catalogues[tag] for catalogues in (self.catalogues, engine) if tag in catalogues]
        if tag == PSEUDO:
            own += [pseudo_catalogue(catalogues["en"]) for catalogues in (self.catalogues, engine)]
        if own and "fault" in own[0]:
            id, values, file, line = own[0]["fault"]
            raise RuleloomError(Message(id, **values), str(self.folder / "text" / file), line)
        if not own:
            raise RuleloomError(Message("setup.no-language", language=language, game=self.id, options=self.languages))
        return Voice(
            tag,
            [catalogue["texts"] for catalogue in own],
            own[0]["plurals"],
            [self.catalogues["en"]["texts"], engine["en"]["texts"]],
            self.rules["terms"],
            {id for id, text in self.rules["texts"].items() if text["kind"] == "word"},
            (settings or self.settings()).constants,
        )

    def column_title(self, sheet: str, name: str) -> object:
        """A column's title, ready for a `Voice`. Without one in the spec, it is made from the column's name."""
        id = f"column.{sheet}.{name}.title"
        return Message(id) if id in self.rules["texts"] else name.replace("_", " ").capitalize()

    def label(self, id: str, otherwise: object) -> object:
        """A name that the spec has no words for, such as `board.pond`, ready for a `Voice`."""
        return Message(LABEL + id) if LABEL + id in self.rules["texts"] else otherwise

    def board_title(self, name: str) -> object:
        """A board's name, ready for a `Voice`. One that only the user's box has stays as they wrote it."""
        return self.label(f"board.{name}", name)

    def member(self, type: str, index: int) -> object:
        """The name of an enum's member, ready for a `Voice`."""
        id = self.rules["types"][type]["members"][index]
        text = f"{type}.{id}"
        return Message(text) if text in self.rules["texts"] else id


class Settings:
    """A variant, readings and a number of players. These determine every constant and every `when`."""

    def __init__(
        self, game: Game, players: int, variant: str | None, edition: str | None, readings: dict[str, str]
    ) -> None:
        self.game = game
        self.players = players
        self.variant = variant
        self.edition = edition
        self.readings = readings
        self.key = (players, variant, edition, *readings.values())

    def new_machine(self) -> Machine:
        game = self.game
        chosen = {id: game.rules["types"][f"reading.{id}"]["members"].index(name) for id, name in self.readings.items()}
        if self.variant:
            chosen["variant"] = game.rules["types"]["variant"]["members"].index(self.variant)
        machine = Machine(game.code, game.folder, chosen, self.players)
        game.settled[self.key] = machine.constants, machine.conditions
        return machine

    def _settled(self) -> tuple[dict[str, object], Sequence[bool]]:
        if self.key not in self.game.settled:
            self.new_machine()
        return self.game.settled[self.key]

    @property
    def conditions(self) -> Sequence[bool]:
        """Whether each `when` of the spec holds."""
        return self._settled()[1]

    def rules_in_force(self) -> list[Rule]:
        rules = self.game.rules
        hidden = {section["id"] for section in rules["sections"] if not self.holds(section["when"])}
        return [rule for rule in rules["rules"] if rule["section"] not in hidden and self.holds(rule["when"])]

    def holds(self, when: int | None) -> bool:
        return when is None or bool(self.conditions[when])

    @cached_property
    def constants(self) -> dict[str, object]:
        """The value of each constant, ready for a `Voice`."""
        types, values = self.game.rules["types"], self._settled()[0]

        def name_item(type: str, value: object) -> object:
            has_members = type in types and types[type]["members"]
            return self.game.member(type, value) if has_members and isinstance(value, int) else value

        return {name: name_value(type, values[name], name_item) for name, type in self.game.rules["constants"].items()}
