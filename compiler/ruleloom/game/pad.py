"""A game's score pad under one table's settings: its rounds, its lines, and all that may be written on each."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ruleloom.errors import RuleloomError
from ruleloom.game.game import Settings
from ruleloom.game.setup import Setup
from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message
from ruleloom.model import PadItem


class PadMark(NamedTuple):
    """One thing that may be written on a line: `bonus`, `apple` or `sale 3`."""

    item: int  # its index among the line's items
    value: int  # what the spec is given
    word: object  # ready for a `Voice`
    spellings: tuple[str, ...]  # of the word, in every language
    number: int | None  # written after the word
    repeats: bool

    def text(self, voice: Voice) -> str:
        return voice.say(self.word) if self.number is None else f"{voice.say(self.word)} {self.number}"


def boxless_setup(settings: Settings, kind: str) -> Setup:
    """The setup for a record of the kind "pad" or "result"."""
    if kind == "pad" and not settings.game.rules["pad"]:
        raise RuleloomError(Message("pad.none", game=settings.game.id))
    return Setup(settings, played=kind == "pad")


class PadForm:
    """Lines go by number: 0 is a player's, and the others belong to the whole table."""

    def __init__(self, setup: Setup) -> None:
        pad = setup.rules["pad"]
        assert pad
        self.setup = setup
        self.counter = pad["counter"]
        self.lines = pad["lines"]
        self.hooks = dict(setup.machine.hooks["pad"])
        self.rounds: int = setup.machine.guarded(self.hooks["rounds"])
        self.in_use = [number for number, line in enumerate(self.lines) if setup.settings.holds(line["when"])]
        self.marks = [
            [mark for index, item in enumerate(line["items"]) for mark in self._marks(number, index, item)]
            for number, line in enumerate(self.lines)
        ]

    def _marks(self, line: int, index: int, item: PadItem) -> list[PadMark]:
        game, text = self.setup.game, item["text"]
        values = [True]
        if item["type"] != "Flag":
            values = list(dict.fromkeys(self.setup.machine.guarded(self.hooks[f"values {line} {item['name']}"])))
        marks = []
        for value in values:
            if text:
                word: object = Message(text)
                spellings = game.words(text)
            else:
                word, member = game.member(item["type"], value), game.rules["types"][item["type"]]["members"][value]
                spellings = [*game.words(f"{item['type']}.{member}"), member]
            number = value if item["type"] == "Number" else None
            marks.append(PadMark(index, value, word, tuple(spellings), number, item["repeats"]))
        return marks

    def heading(self, round: int) -> Message:
        """The name of a round, counted from 1. A pad without a counter is all one round."""
        return Message(f"counter.{self.counter}", n=round) if self.counter else Message("pad.title")

    def arguments(self, line: int, marks: Sequence[int]) -> list[Any]:
        """The value of each of the line's items, given the indexes of the marks that are written on it."""
        written = [self.marks[line][index] for index in marks]
        arguments: list[Any] = []
        for index, item in enumerate(self.lines[line]["items"]):
            values = tuple(mark.value for mark in written if mark.item == index)
            if item["repeats"]:
                arguments.append(values)
            elif item["type"] == "Flag":
                arguments.append(bool(values))
            else:
                arguments.append(values[0] if values else None)
        return arguments
