"""The entries that a log is parsed into, and the vocabulary that it is parsed with."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ruleloom.i18n.message import Message

# The words that every game shares, by key, as they are printed: "game" -> ("Game", "遊戲", "游戏").
# The keys are those of messages/log.toml.
Keywords = Mapping[str, Sequence[str]]


class ListShape(NamedTuple):
    """What makes a detail a list or a set."""

    lengths: range
    repeats: bool  # a member may be there twice
    ordered: bool
    unseen: bool  # its members are only dealt, so a `?` misses nothing
    divided: bool  # another list follows, and only a `/` can show where this one ends


class DetailWords(NamedTuple):
    """One detail of a verb. Its value is a number in `numbers`, or else the value of one of `words`."""

    label: Message  # what it is, for "expected a place"
    words: Mapping[str, int]  # as printed; a card's number and a cell's name are words too
    numbers: range | None
    written: bool  # if not, the log leaves it out and it has its first value
    several: ListShape | None = None  # if it is a list, the fields above describe one member


class VerbWords(NamedTuple):
    words: Sequence[str]  # two verbs may share one
    details: Sequence[DetailWords]
    by_player: bool
    plain: bool  # the verb may be left out


class PointWords(NamedTuple):
    """A point at which a log may begin, with the facts that its `has` lines may state."""

    number: int  # its index among the game's points
    label: object  # for a list of the points
    words: Sequence[str]  # its own, besides those of its counter
    counter: int | None
    counts: range
    fact_numbers: Sequence[int]  # the index of each among the game's facts
    facts: Sequence[VerbWords]  # a fact is written as a verb is
    fact_labels: Sequence[object]


class Vocabulary(NamedTuple):
    """The words of one game with one box, in every language."""

    keywords: Keywords
    verbs: Sequence[VerbWords]
    nameless: bool  # an event with no name is the mover's
    counters: Sequence[Sequence[str]]  # for each counter, its patterns: "Round {n}", "第{n}回合"
    seats: Sequence[Sequence[str]]  # for each named seat, its words; they name that player too
    points: Sequence[PointWords] = ()
    teams: Sequence[Sequence[int]] = ()  # the seats of each, if the game has teams


class Event:
    """`who verb details`. Never modify one: equal lines share the same object."""

    __slots__ = ("details", "missed", "others", "text", "verb", "who")

    def __init__(
        self, verb: int, who: int | None, details: tuple[Any, ...], text: str, others: tuple[Event, ...] = ()
    ) -> None:
        self.verb = verb  # index into Vocabulary.verbs
        self.who = who  # the seat; None for the table, or for the mover in a nameless game
        self.details = details  # a list is a tuple; None stands for `?`
        self.text = text  # the item as typed, with its prefix and its player
        self.others = others  # further meanings, where verbs share the word
        self.missed = None in details
        for detail in details:
            if detail.__class__ is tuple and None in detail:
                self.missed = True

    def count_missed(self) -> int:
        return sum(detail.count(None) if isinstance(detail, tuple) else detail is None for detail in self.details)


class Check(NamedTuple):
    kind: str  # "score", "result", "winner" or "counter"
    values: Mapping[int, int]  # by seat (winners have 1), or {counter: count}
    text: str
    verb: int = -1  # lets a hot loop tell it from an event by one lookup


class Ruling(NamedTuple):
    kind: str  # "stands", "undo", "points", "end", "resigns" or "forfeits"
    who: int | None
    points: int
    text: str
    verb: int = -1

    @property
    def gives_up(self) -> bool:
        return self.kind in ("resigns", "forfeits")


class StatedFact(NamedTuple):
    fact: int
    details: tuple[int | None, ...]  # None stands for `?`


class HasLine(NamedTuple):
    line: int
    seat: int
    facts: tuple[StatedFact, ...]
    text: str


class Start(NamedTuple):
    """A `From:` line, with the `has` lines under it."""

    point: int
    number: int  # the value of the point's counter
    has: tuple[HasLine, ...]
    text: str
    verb: int = -1


Entry = Event | Check | Ruling | Start


class ReadProblem(NamedTuple):
    """Something that cannot be read."""

    line: int
    message: Message


class HeaderField(NamedTuple):
    """A header line."""

    line: int
    text: str  # as typed, trimmed
    items: tuple[str, ...]  # the same, split at commas or cells


class Body(NamedTuple):
    """A game's entries, with the line of each."""

    entries: list[Entry]
    lines: Sequence[int]
    problems: list[ReadProblem]
