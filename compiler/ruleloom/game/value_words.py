"""The words for a game's values: how a log may spell each one, and how it is shown to the user."""

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import product

from ruleloom.game.game import Game, name_value
from ruleloom.i18n import Joined, Named, engine_catalogues
from ruleloom.i18n.chinese import simplified_spellings
from ruleloom.i18n.message import Message
from ruleloom.logs import DetailWords, ListShape, VerbWords, Vocabulary
from ruleloom.model import Verb, parse_type
from ruleloom.runtime.components import Components
from ruleloom.runtime.list_details import ListDomain
from ruleloom.runtime.zones import Zone, ZonePart

_LETTERS = tuple("abcdef")

Domains = Sequence[Sequence[Sequence[int]]]  # by verb, then by detail: the values that the detail can take


def is_divided(verb: Verb, domains: Sequence[Sequence[int]], at: int) -> bool:
    """Whether a detail is a list of any length, and the next one is a list that could have the same words."""
    pair = [domain for domain in domains[at : at + 2] if isinstance(domain, ListDomain) and len(domain.lengths) > 1]
    return len(pair) == 2 and len({parse_type(detail["type"]).base for detail in verb["details"][at : at + 2]}) == 1


class ValueWords:
    """Words come from the game's catalogues, and for the rows of a table also from the box."""

    def __init__(self, game: Game, components: Components) -> None:
        self.game = game
        self.rules = game.rules
        self.components = components
        self._values_by_word: dict[str, dict[str, int]] = {}  # by type, for the latest vocabulary

    def vocabulary(self, domains: Domains, written: Sequence[Sequence[bool]], players: Sequence[str]) -> Vocabulary:
        """All that a log reader needs to know. `written` says which details of each verb appear in a log."""
        game = self.game
        self._values_by_word.clear()
        verbs = []
        for verb, verb_domains, verb_written in zip(self.rules["verbs"], domains, written, strict=True):
            words = [*game.words(f"verb.{verb['id']}"), verb["id"]]
            types = [parse_type(detail["type"]).base for detail in verb["details"]]
            details = [
                self.detail_words(*detail, players) for detail in zip(types, verb_domains, verb_written, strict=True)
            ]
            for at, domain in enumerate(verb_domains):
                if isinstance(domain, ListDomain):
                    shape = (domain.lengths, domain.repeats, domain.ordered, domain.unseen)
                    details[at] = details[at]._replace(several=ListShape(*shape, is_divided(verb, verb_domains, at)))
            verbs.append(VerbWords(words, details, verb["by_player"], verb["plain"]))
        counters = [game.words(f"counter.{counter}") for counter in self.rules["counters"]]
        seats = [game.words(f"Player.{seat}") for seat in self.rules["types"]["Player"]["members"]]
        return Vocabulary(game.keywords, verbs, self.rules["nameless"], counters, seats)

    def label(self, type: str) -> Message:
        return Message(f"type.{type}" if f"type.{type}" in self.rules["texts"] else f"words.{type.lower()}")

    def detail_words(self, type: str, values: Sequence[int], in_log: bool, players: Sequence[str]) -> DetailWords:
        label = self.label(type)
        if type == "Number" or self.rules["types"][type]["kind"] == "numbers":
            return DetailWords(label, {}, range(values[0], values[-1] + 1) if values else range(0), in_log)
        if not in_log:
            return DetailWords(label, {}, None, False)
        if type not in self._values_by_word:
            words = {word: value for value in values for word in self._spell(type, value, players)}
            if self.rules["types"][type]["kind"] == "row":
                words.update(zip(self.components.ids[type], values, strict=True))
            self._values_by_word[type] = words
        return DetailWords(label, self._values_by_word[type], None, True)

    def _spell(self, type: str, value: int, players: Sequence[str]) -> list[str]:
        """Every way to write a value in a log."""
        kind, members = self.rules["types"][type]["kind"], self.rules["types"][type]["members"]
        if kind == "enum":
            return [*self.game.words(f"{type}.{members[value]}"), members[value]]
        if kind == "piece":
            parts = [self._spell(*part, players) for part in self._distinguishing_parts(type, value)]
            return [gap.join(words) for words in product(*parts) for gap in (" ", "")]
        if kind == "player":
            seat_words = self.game.words(f"Player.{members[value]}") if members else []
            return [players[value], *seat_words]
        if kind == "numbers":
            return [str(value)]
        names = list(self.components.names[type][value].values()) if kind == "row" else []
        names += [spelling for name in names if not name.isascii() for spelling in simplified_spellings(name)]
        if namesake := self._namesake(type, value):
            names += self._spell(*namesake, players)
        elif lettered := self._lettered(type, value):
            member, letter = lettered
            catalogues = (*engine_catalogues().values(), *self.game.catalogues.values())
            letters = sorted({catalogue["texts"].get(letter.id, "") for catalogue in catalogues} - {""})
            names += [word + gap + end for word in self.game.words(member.id) for end in letters for gap in ("", " ")]
        return [*names, self.components.ids[type][value]]

    def name(self, type: str, value: object, players: Sequence[object]) -> object:
        return name_value(type, value, partial(self._name_item, players))

    def _name_item(self, players: Sequence[object], type: str, value: object) -> object:
        if isinstance(value, ZonePart):
            id = "bottom" if value.positions is None else "position" if len(value.positions) == 1 else "positions"
            return Message(f"hidden.{id}", zone=self._name_item(players, type, value.zone), positions=value.positions)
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
            return Joined([self.name(*part, players) for part in self._distinguishing_parts(type, value)])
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

    def _distinguishing_parts(self, type: str, piece: int) -> list[tuple[str, int]]:
        """The type and value of each part of a piece, leaving out parts that are the same for all pieces."""
        parts = [(part, self.components.cells[type, name]) for name, part in self.rules["types"][type]["parts"].items()]
        varying = [(part, cells) for part, cells in parts if len(set(cells)) > 1]
        return [(part, cells[piece]) for part, cells in varying or parts]

    @cached_property
    def _named_after(self) -> dict[str, tuple[str, str]]:
        """For each table that is `named after` an enum column: that column, and the enum."""
        return {
            table["type"]: (column["name"], column["type"])
            for table in self.rules["tables"]
            for column in table["columns"]
            if column["name"] == table["named_after"] and column["type"] in self.rules["types"]
        }

    def _namesake(self, type: str, row: int) -> tuple[str, int] | None:
        """The enum and member whose words a row borrows, if it has the member's id or is its only, unnamed row."""
        if type not in self._named_after:
            return None
        column, enum = self._named_after[type]
        cells = self.components.cells[type, column]
        if not isinstance(member := cells[row], int):
            return None
        same_id = self.rules["types"][enum]["members"][member] == self.components.ids[type][row]
        if same_id or (cells.count(member) == 1 and not self.components.names[type][row]):
            return enum, member
        return None

    def _lettered(self, type: str, row: int) -> tuple[Message, Message] | None:
        """For a row whose id is an enum member's plus a letter, such as `mill-b`: the texts of those two parts."""
        member, _, letter = self.components.ids[type][row].rpartition("-")
        if type not in self._named_after or letter not in _LETTERS:
            return None
        id = f"{self._named_after[type][1]}.{member}"
        return (Message(id), Message(f"words.letter-{letter}")) if id in self.rules["texts"] else None
