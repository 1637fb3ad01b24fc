"""A game laid out on a table: its settings, box and board bound once, and the words for all its values."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import product

from ruleloom.game.boxes.components import components_of, with_further_rows
from ruleloom.game.boxes.model import Box
from ruleloom.game.game import Settings, name_value
from ruleloom.i18n import Joined, Named, engine_catalogues
from ruleloom.i18n.chinese import simplified_spellings
from ruleloom.i18n.message import Message
from ruleloom.logs import DetailWords, Reader, VerbWords, Vocabulary
from ruleloom.runtime.hidden import Zone
from ruleloom.runtime.state import Details

_READERS = 100
_LETTERS = tuple("abcdef")


class Setup:
    def __init__(self, settings: Settings, box: Box | None = None, board: str | None = None) -> None:
        self.settings = settings
        self.game = settings.game
        self.rules = self.game.rules
        self.box = box
        self.board = board
        self.components = components_of(self.game, box, settings.players, board)
        self.machine = settings.new_machine()
        self.machine.bind(self.components)
        self._readers: dict[tuple[str, ...], Reader] = {}

    @cached_property
    def _readable(self) -> Sequence[Sequence[Sequence[int]]]:
        """Each detail's values. A number is not out of range while rows that the box lacks could make it right."""
        fuller = self.box and with_further_rows(self.game, self.box)
        if not fuller:
            return self.machine.domains
        wider = Setup(self.settings, fuller, self.board).machine.domains
        return [
            [wide if one["type"] == "Number" else own for one, own, wide in zip(verb["details"], *pair, strict=True)]
            for verb, *pair in zip(self.rules["verbs"], self.machine.domains, wider, strict=True)
        ]

    @cached_property
    def written(self) -> list[list[bool]]:
        """For each verb, whether each of its details stands in the log."""
        conditions = self.machine.conditions
        return [
            [one["when"] is None or conditions[one["when"]] for one in verb["details"]] for verb in self.rules["verbs"]
        ]

    @cached_property
    def _names_players(self) -> bool:
        types = [detail["type"] for verb in self.rules["verbs"] for detail in verb["details"]]
        parts = [part for type in types if type != "Number" for part in self.rules["types"][type]["parts"].values()]
        return "Player" in types + parts

    def reader(self, players: Sequence[str], shared: dict[object, Reader] | None = None) -> Reader:
        """One reader serves all players, unless a detail can be a player. Tables with one box can share theirs."""
        names = tuple(players) if self._names_players else ()
        if names not in self._readers:
            shared = {} if shared is None else shared
            domains = repr((self._readable, self.written, self.components.ids))
            pieces = [
                self.components.cells[type, part]
                for type, kind in self.rules["types"].items()
                for part in kind["parts"]
            ]
            key = self.game, self.box, names, domains, repr((pieces, self.components.names))
            for kept in (shared, self._readers):
                if len(kept) > _READERS:
                    kept.clear()
            if key not in shared:
                shared[key] = Reader(self._vocabulary(players))
            self._readers[names] = shared[key]
        return self._readers[names]

    def _vocabulary(self, players: Sequence[str]) -> Vocabulary:
        game = self.game
        known: dict[str, dict[str, int]] = {}

        def detail(type: str, values: Sequence[int], written: bool) -> DetailWords:
            label = Message(f"type.{type}" if f"type.{type}" in self.rules["texts"] else f"words.{type.lower()}")
            if type == "Number" or self.rules["types"][type]["kind"] == "numbers":
                return DetailWords(label, {}, range(values[0], values[-1] + 1) if values else range(0), written)
            if written and type not in known:
                known[type] = {word: value for value in values for word in self.words(type, value, players)}
                if self.rules["types"][type]["kind"] == "row":
                    known[type].update(zip(self.components.ids[type], values, strict=True))
            return DetailWords(label, known[type] if written else {}, None, written)

        verbs = [
            VerbWords(
                [*game.words(f"verb.{verb['id']}"), verb["id"]],
                list(map(detail, [one["type"] for one in verb["details"]], domains, written)),
                verb["by_player"],
                verb["plain"],
            )
            for verb, domains, written in zip(self.rules["verbs"], self._readable, self.written, strict=True)
        ]
        counters = [game.words(f"counter.{counter}") for counter in self.rules["counters"]]
        seats = [game.words(f"Player.{seat}") for seat in self.rules["types"]["Player"]["members"]]
        return Vocabulary(game.keywords, verbs, self.rules["nameless"], counters, seats)

    def words(self, type: str, value: int, players: Sequence[str]) -> list[str]:
        """Every way to write a value in a log."""
        kind = self.rules["types"][type]
        if kind["kind"] == "enum":
            return [*self.game.words(f"{type}.{kind['members'][value]}"), kind["members"][value]]
        if kind["kind"] == "piece":
            parts = [self.words(part, at, players) for part, at in self._parts(type, value)]
            return [between.join(words) for words in product(*parts) for between in (" ", "")]
        if kind["kind"] == "player" and kind["members"]:
            return [players[value], *self.game.words(f"Player.{kind['members'][value]}")]
        if kind["kind"] in ("player", "numbers"):
            return [players[value] if kind["kind"] == "player" else str(value)]
        names = list(self.components.names[type][value].values()) if kind["kind"] == "row" else []
        names += [spelling for name in names if not name.isascii() for spelling in simplified_spellings(name)]
        if namesake := self._namesake(type, value):
            names += self.words(*namesake, players)
        elif lettered := self._lettered(type, value):
            kind_words = self.game.words(lettered[0].id)
            letters = {
                one["texts"].get(lettered[1].id, "")
                for one in (*engine_catalogues().values(), *self.game.catalogues.values())
            }
            names += [word + gap + end for word in kind_words for end in sorted(letters - {""}) for gap in ("", " ")]
        return [*names, self.components.ids[type][value]]

    def _parts(self, type: str, value: int) -> list[tuple[str, int]]:
        """The parts of a piece that tell it from the others."""
        parts = [(part, self.components.cells[type, name]) for name, part in self.rules["types"][type]["parts"].items()]
        return [(part, cells[value]) for part, cells in [pair for pair in parts if len(set(pair[1])) > 1] or parts]

    @cached_property
    def _named_after(self) -> dict[str, tuple[str, str]]:
        """For each table whose rows may take an enum's words: that column, and the enum."""
        return {
            table["type"]: (column["name"], column["type"])
            for table in self.rules["tables"]
            for column in table["columns"]
            if column["name"] == table["named_after"] and column["type"] in self.rules["types"]
        }

    def _namesake(self, type: str, row: int) -> tuple[str, int] | None:
        """The enum member whose words a row takes: the row has its id, or is its only row and has no names."""
        if type not in self._named_after:
            return None
        column, enum = self._named_after[type]
        cells = self.components.cells[type, column]
        if not isinstance(member := cells[row], int):
            return None
        same = self.rules["types"][enum]["members"][member] == self.components.ids[type][row]
        return (enum, member) if same or (cells.count(member) == 1 and not self.components.names[type][row]) else None

    def _lettered(self, type: str, row: int) -> tuple[Message, Message] | None:
        """A row whose id is a member's with a letter, such as `mill-b`, is also known by their two words."""
        member, _, letter = self.components.ids[type][row].rpartition("-")
        if type not in self._named_after or letter not in _LETTERS:
            return None
        id = f"{self._named_after[type][1]}.{member}"
        return (Message(id), Message(f"words.letter-{letter}")) if id in self.rules["texts"] else None

    def name(self, type: str, value: object, players: Sequence[object]) -> object:
        """A value of the game, as a voice can say it."""
        return name_value(type, value, partial(self._name_item, players))

    def _name_item(self, players: Sequence[object], type: str, value: object) -> object:
        if isinstance(value, Zone):
            owner = self.rules["texts"][f"zone.{value.name}"]["placeholders"].get("owner")
            return Message(f"zone.{value.name}", owner=owner and self.name(owner, value.owner, players))
        kind = self.rules["types"][type]["kind"] if type in self.rules["types"] else "numbers"
        if not isinstance(value, int) or kind == "numbers":
            return value
        if kind == "player":
            return players[value]
        if kind == "enum":
            return self.game.member(type, value)
        if kind == "piece":
            return Joined([self.name(part, at, players) for part, at in self._parts(type, value)])
        id = self.components.ids[type][value]
        if kind != "row":
            return id
        names = dict(self.components.names[type][value])
        if "zh-Hant" in names:
            names.setdefault("zh-Hans", simplified_spellings(names["zh-Hant"])[0])
        namesake = self._namesake(type, value)
        if not names and not namesake and (lettered := self._lettered(type, value)):
            return Message("words.lettered", name=lettered[0], letter=lettered[1])
        return Named(names, self.game.member(*namesake) if namesake else names.get("en", id))

    def phrase(self, verb: int, details: Details, players: Sequence[object]) -> Joined:
        """An event without its player, as it is written in a log. Details that are not given are left off."""
        described = self.rules["verbs"][verb]
        values = [
            self.name(detail["type"], value, players)
            for detail, value, written in zip(described["details"], details, self.written[verb], strict=False)
            if written
        ]
        return Joined([Message(f"verb.{described['id']}"), *values])
