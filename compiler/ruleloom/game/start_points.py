"""The points at which a log may begin under one table's settings, and the facts that it states there."""

from collections.abc import Sequence

from ruleloom.game.game import Settings
from ruleloom.game.value_words import ValueWords
from ruleloom.i18n import Joined
from ruleloom.i18n.message import Message
from ruleloom.logs.model import PointWords, VerbWords
from ruleloom.runtime.machine import Machine

_ANY_NUMBER = range(-9999, 10_000)


class StartPoints:
    """Points and facts are known by their indexes in `rules["starts"]` and `rules["facts"]`."""

    def __init__(self, settings: Settings, machine: Machine, words: ValueWords) -> None:
        self._settings = settings
        self._rules = settings.game.rules
        self._machine = machine
        self._words = words
        self.in_play = [index for index, point in enumerate(self._rules["starts"]) if settings.holds(point["when"])]

    def counts(self, point: int) -> range:
        """The values that the point's counter may have. A point with no counter has only 0."""
        described = self._rules["starts"][point]
        if described["counter"] is None:
            return range(1)
        counts = self._machine.guarded(self._machine.hook("start_counts", described["id"]), self._machine.blank)
        return range(counts[0], counts[-1] + 1) if counts else range(0)

    def counter(self, point: int) -> int | None:
        counter = self._rules["starts"][point]["counter"]
        return None if counter is None else self._rules["counters"].index(counter)

    def facts(self, point: int) -> list[int]:
        facts = self._rules["starts"][point]["facts"]
        return [fact for fact in facts if self._settings.holds(self._rules["facts"][fact]["when"])]

    def written(self, fact: int) -> list[bool]:
        """Whether each of the fact's details appears in the log."""
        return [self._settings.holds(detail["when"]) for detail in self._rules["facts"][fact]["details"]]

    def values(self, fact: int, detail: int) -> Sequence[int]:
        listed = dict(self._machine.hooks["fact_values"]).get((fact, detail))
        return self._machine.guarded(listed, self._machine.blank) if listed else _ANY_NUMBER

    def point_name(self, point: int, count: object) -> Joined:
        described = self._rules["starts"][point]
        parts = [Message(f"counter.{described['counter']}", n=count)] if described["counter"] else []
        if described["worded"]:
            parts.append(Message(f"start.{described['id']}"))
        return Joined(parts)

    def label(self, point: int) -> Joined:
        """The point with the range of its counts, for a list of choices."""
        counts = self.counts(point)
        return self.point_name(point, f"{counts[0]}–{counts[-1]}" if len(counts) > 1 else counts.start)

    def word(self, fact: int) -> list[object]:
        described = self._rules["facts"][fact]
        return [Message(f"fact.{described['id']}")] if described["worded"] else []

    def detail_names(self, fact: int, details: Sequence[int | None], players: Sequence[object]) -> list[object]:
        described = zip(self._rules["facts"][fact]["details"], details, self.written(fact), strict=True)
        return [self._words.name(detail["type"], value, players) for detail, value, written in described if written]

    def detail_label(self, type: str) -> Message:
        return self._words.label(type)

    def fact_label(self, fact: int) -> Joined:
        """The fact with the kinds of its details: "points (number)". With no word, "gold/silver (number)"."""
        details = self._rules["facts"][fact]["details"]
        types = [detail["type"] for detail, written in zip(details, self.written(fact), strict=True) if written]
        words = self.word(fact)
        if not words and types and (members := self._rules["types"].get(types[0], {"members": []})["members"]):
            type = types.pop(0)
            words = [Joined([self._settings.game.member(type, index) for index in range(len(members))], "/")]
        return Joined([*words, *(Message("partial.detail", kind=self.detail_label(type)) for type in types)])

    @property
    def shape(self) -> list[object]:
        """Equal for two tables whose `From:` blocks are read alike."""
        facts = {fact for point in self.in_play for fact in self.facts(point)}
        details = [(fact, index, shown) for fact in sorted(facts) for index, shown in enumerate(self.written(fact))]
        values = [(shown, self.values(fact, index)) for fact, index, shown in details]
        return [[(point, self.counts(point)) for point in self.in_play], facts, values]

    def vocabulary(self, players: Sequence[str]) -> list[PointWords]:
        vocabulary = []
        for point in self.in_play:
            described, facts = self._rules["starts"][point], self.facts(point)
            words = self._spellings("start", described["id"]) if described["worded"] else []
            fact_words = [self._fact_words(fact, players) for fact in facts]
            labels = [self.fact_label(fact) for fact in facts]
            counter, counts = self.counter(point), self.counts(point)
            vocabulary.append(PointWords(point, self.label(point), words, counter, counts, facts, fact_words, labels))
        return vocabulary

    def _spellings(self, kind: str, id: str) -> list[str]:
        return [*self._settings.game.words(f"{kind}.{id}"), id]

    def _fact_words(self, fact: int, players: Sequence[str]) -> VerbWords:
        described = self._rules["facts"][fact]
        details = [
            self._words.detail_words(detail["type"], self.values(fact, index), written, players)
            for index, (detail, written) in enumerate(zip(described["details"], self.written(fact), strict=True))
        ]
        words = self._spellings("fact", described["id"]) if described["worded"] else []
        return VerbWords(words, details, by_player=True, plain=described["several"] or not words)
