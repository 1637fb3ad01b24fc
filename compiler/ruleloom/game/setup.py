"""A game ready to play: its settings, box and board bound to a machine."""

from collections.abc import Sequence
from functools import cached_property

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.game.boxes.components import components_of, with_further_rows
from ruleloom.game.boxes.model import Box
from ruleloom.game.game import Settings
from ruleloom.game.start_points import StartPoints
from ruleloom.game.value_words import Domains, ValueWords, is_divided
from ruleloom.i18n import Joined
from ruleloom.i18n.message import Message
from ruleloom.logs import Reader
from ruleloom.model import parse_type
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.state import Details

_MAX_READERS = 100


class Setup:
    def __init__(
        self, settings: Settings, box: Box | None = None, board: str | None = None, played: bool = True
    ) -> None:
        """`played` is False for a game that is only reported: it has no positions, so nothing asks for a box."""
        self.settings = settings
        self.game = settings.game
        self.rules = self.game.rules
        self.box = box
        self.board = board
        self.components = components_of(self.game, box, settings.players, board)
        self.machine = settings.new_machine()
        self._played = played
        if played:
            self.machine.bind(self.components)
        self._words = ValueWords(self.game, self.components)
        self._readers: dict[tuple[str, ...], Reader] = {}

    @cached_property
    def lowest_wins(self) -> bool:
        if not self.machine.hooks["winners"]:
            return False
        try:
            return (self if self._played else Setup(self.settings)).machine.lowest_wins()
        except (RuleloomError, MissingBoxValue):  # its winners depend on more than the totals
            return False

    @cached_property
    def start_points(self) -> StartPoints:
        return StartPoints(self.settings, self.machine, self._words)

    @cached_property
    def _readable_domains(self) -> Domains:
        """The values that a log may give each detail. Numbers have the range that a complete box would give them."""
        fuller_box = self.box and with_further_rows(self.game, self.box)
        # A slice of a table that is not entered yet is plainly empty, and can be gone through.
        domains = [[domain[:] for domain in verb_domains] for verb_domains in self.machine.domains]
        if not fuller_box:
            return domains
        wider = Setup(self.settings, fuller_box, self.board).machine.domains
        for verb, described in enumerate(self.rules["verbs"]):
            for index, detail in enumerate(described["details"]):
                if parse_type(detail["type"]).base == "Number":
                    domains[verb][index] = wider[verb][index]
        return domains

    @cached_property
    def written(self) -> list[list[bool]]:
        """For each verb, whether each of its details appears in the log under these settings."""
        return [[self.settings.holds(detail["when"]) for detail in verb["details"]] for verb in self.rules["verbs"]]

    @cached_property
    def _details_name_players(self) -> bool:
        verbs = (*self.rules["verbs"], *self.rules["facts"])
        types = [parse_type(detail["type"]).base for verb in verbs for detail in verb["details"]]
        parts = [part for type in types if type != "Number" for part in self.rules["types"][type]["parts"].values()]
        return "Player" in types + parts

    def reader(self, players: Sequence[str], shared: dict[object, Reader] | None = None) -> Reader:
        """A log reader. Building one is slow, so it is kept, and reused by other setups that pass the same `shared`."""
        names = tuple(players) if self._details_name_players else ()
        if names not in self._readers:
            shared = {} if shared is None else shared
            components, types = self.components, self.rules["types"]
            pieces = [components.cells[type, part] for type in types for part in types[type]["parts"]]
            words = repr(
                (
                    self._readable_domains,
                    self.written,
                    self.machine.teams,
                    components.ids,
                    pieces,
                    components.names,
                    self.start_points.shape,
                )
            )
            key = self.game, self.box, names, words
            for readers in (shared, self._readers):
                if len(readers) > _MAX_READERS:
                    readers.clear()
            if key not in shared:
                vocabulary = self._words.vocabulary(self._readable_domains, self.written, players)
                points = self.start_points.vocabulary(players)
                shared[key] = Reader(vocabulary._replace(points=points, teams=self.machine.teams))
            self._readers[names] = shared[key]
        return self._readers[names]

    def name(self, type: str, value: object, players: Sequence[object]) -> object:
        """A value in a form that a `Voice` can put into any language."""
        return self._words.name(type, value, players)

    def phrase(self, verb: int, details: Details, players: Sequence[object]) -> Joined:
        """An event without its player, as it is written in a log. Details that are not given are left off."""
        described = self.rules["verbs"][verb]
        words: list[object] = [Message(f"verb.{described['id']}")]
        for at, (detail, value) in enumerate(zip(described["details"], details, strict=False)):
            type = parse_type(detail["type"]).base
            if not self.written[verb][at]:
                continue
            if not isinstance(value, tuple):
                words.append(self.name(type, value, players))
                continue
            names = ["?" if member >= limits.UNSEEN else self.name(type, member, players) for member in value]
            words += names or [Message("log.none")]
            if at + 1 < len(details) and is_divided(described, self.machine.domains[verb], at):
                words.append("/")
        return Joined(words)
