"""The key of a score sheet: the words and names that a scorer writes, and how to write them."""

import unicodedata
from collections.abc import Sequence
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from ruleloom.game.boxes.components import components_of
from ruleloom.game.boxes.model import Box
from ruleloom.game.sheet_form import SheetForm
from ruleloom.game.value_words import ValueWords
from ruleloom.i18n import Joined
from ruleloom.i18n.message import Message
from ruleloom.logs.short_forms import name_parts, named
from ruleloom.model import parse_type
from ruleloom.printing.job import Job

_MOST_NAMES = 60  # of one type
_LINE = 3.45  # mm
_LETTERS = 128  # in a line as wide as the page
_TALLEST = 92  # mm; a taller key leaves out what the verbs mean


class KeyVerb(NamedTuple):
    word: Message
    details: object
    about: str | None  # a text


class KeyName(NamedTuple):
    value: object
    pieces: list[tuple[str, str]]  # of the name in the first language: letters that are enough, and those after them


class SheetKey:
    def __init__(self, job: Job, form: SheetForm, box: Box | None) -> None:
        self._job = job
        counts = range(job.player_counts()[0], job.player_counts()[1] + 1)
        self._words = [ValueWords(job.game, components_of(job.game, box, count, None)) for count in counts]
        verbs = [] if form.board else form.verbs
        self._verb_words = {word: -1 for verb in verbs for word in job.game.words(f"verb.{verb['id']}")}
        self.verbs = []
        for verb in verbs:
            details = [self._label(type) for type in form.detail_types(verb)]
            about = f"verb.{verb['id']}.about"
            has_about = about in job.rules["texts"] and len(job.request.languages) == 1
            self.verbs.append(KeyVerb(Message(f"verb.{verb['id']}"), Joined(details), about if has_about else None))
        types = dict.fromkeys(parse_type(type).base for verb in verbs for type in form.detail_types(verb))
        self.names = [
            (self._label(type), names) for type in types if 0 < len(names := self._names(type)) <= _MOST_NAMES
        ]
        self.counters = [] if form.fields or form.board else job.rules["counters"]
        by_player = {verb["id"] for verb in verbs if verb["by_player"] and not job.rules["nameless"]}
        shared = [field for part in form.parts for field in part.fields if field.kind in ("boxes", "lines")]
        advice = {
            "how-board": form.board,
            "how": not form.board,
            "how-order": any(field.order for field in form.fields),
            "how-who": any(field.verb in by_player or (by_player and not field.verb) for field in shared),
            "how-more": not form.board,
            "how-type": True,
            "practice-names": box and not job.request.box and any(map(self._is_row, types)),
        }
        self.advice = [f"sheet.{id}" for id, wanted in advice.items() if wanted]
        self.notes = [
            Message("sheet.also", field=field.title, verbs=[Message(f"verb.{verb}") for verb in field.also])
            for field in form.fields
            if field.also and not form.board
        ]
        if not form.board:
            words = {word: Message(f"log.{word}") for word in ("ruling", "stands", "undo")}
            self.notes.append(Message("print.ruling-words", **words))
        self.advice_languages = len(job.writer.voices)
        if self.height > _TALLEST and any(verb.about for verb in self.verbs):
            self.shorten()

    def shorten(self) -> bool:
        """Leave out what the verbs mean or, after that, the advice in one language. False if neither is left."""
        if any(verb.about for verb in self.verbs):
            self.verbs = [verb._replace(about=None) for verb in self.verbs]
        elif self.advice_languages:
            self.advice_languages -= 1
        else:
            return False
        return True

    def columns(self, count: int) -> list[list[KeyVerb | str]]:
        """The verbs and then the counters, in columns of about one height. WeasyPrint balances columns slowly."""
        entries: list[KeyVerb | str] = [*self.verbs, *self.counters]
        return [[entries[index] for index in column] for column in _balanced(self._entry_heights(), count)]

    def lines(self) -> list[object]:
        """The whole key as plain lines, ready for a Voice."""
        return [*self._verb_lines(), *self._name_lines(), *self.advice_lines()]

    @property
    def height(self) -> float:
        """A generous estimate, in mm."""
        heights = self._entry_heights()
        verbs = max(sum(heights[index] for index in column) for column in _balanced(heights, 3))
        names = sum(self._line_count([line], _LETTERS * 0.92) + 0.2 for line in self._name_lines())
        advice = self._line_count(self.advice_lines(), _LETTERS, self.advice_languages)
        return 7 + _LINE * (verbs + names + advice)

    def _entry_heights(self) -> list[float]:
        counts = [self._line_count([line], _LETTERS * 0.3, languages=1) for line in self._verb_lines()]
        return [count + 0.2 for count in counts + [1] * len(self.counters)]

    def _line_count(self, parts: Sequence[object], letters: float, languages: int = 2) -> int:
        texts = [" ".join(map(voice.say, parts)) for voice in self._job.writer.voices[:languages]]
        widths = [sum(1.9 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text) for text in texts]
        return ceil(sum(widths) / letters)

    def _verb_lines(self) -> list[object]:
        return [Joined([word, details, Message(about) if about else ""]) for word, details, about in self.verbs]

    def _name_lines(self) -> list[object]:
        return [Joined([label, [name.value for name in names]]) for label, names in self.names]

    def advice_lines(self) -> list[object]:
        return [*map(Message, self.advice), *self.notes]

    def _label(self, type: str) -> object:
        if (parsed := parse_type(type)).container:
            return Joined([self._label(parsed.item), "…"], "")
        return Message("print.detail", name=self._words[0].label(type))

    def _is_row(self, type: str) -> bool:
        return type in self._job.rules["types"] and self._job.rules["types"][type]["kind"] == "row"

    def _names(self, type: str) -> list[KeyName]:
        """The members of an enum or the rows of a table, for every number of players that the sheet serves."""
        kind = self._job.rules["types"].get(type)
        if not kind or kind["kind"] not in ("enum", "row"):
            return []
        values: dict[str, object] = {}
        spellings: dict[str, int] = {}
        for words in self._words:
            ids = kind["members"] or words.components.ids[type]
            values |= {id: words.name(type, index, ()) for index, id in enumerate(ids)}
            numbers = [list(values).index(id) for id in ids]
            spelt = words.detail_words(type, range(len(ids)), True, ()).words
            spellings |= {word: numbers[index] for word, index in spelt.items()}
        spellings = self._verb_words | spellings
        say = self._job.writer.voice.say
        return [KeyName(value, _pieces(say(value), spellings)) for value in values.values()]


def _balanced(heights: Sequence[float], count: int) -> list[list[int]]:
    """The entries of each column, by index. Each goes to the column in which its middle would fall."""
    columns: list[list[int]] = [[] for _ in range(count)]
    for index, bottom in enumerate(accumulate(heights)):
        columns[int((bottom - heights[index] / 2) * count / sum(heights))].append(index)
    return columns


def _pieces(name: str, spellings: dict[str, int]) -> list[tuple[str, str]]:
    """Mark the first three letters and each later word's initial, or more if another name fits those too."""
    words = name.split(" ")
    for size in (3, 4) if name_parts(name) == words else ():
        pieces = [(word[:size], word[size:] + " ") for word in words[:1]]
        pieces += [(word[:1], word[1:] + " ") if word[:1].isupper() else ("", word + " ") for word in words[1:]]
        if len(named("".join(short for short, _ in pieces), spellings)[1]) == 1:
            return [*pieces[:-1], (pieces[-1][0], pieces[-1][1].rstrip())]
    return [(name, "")]
