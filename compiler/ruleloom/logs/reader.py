"""A game's lines to entries, in the words of one game and box."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, cast

from ruleloom import limits
from ruleloom.i18n.message import Message
from ruleloom.logs import punctuation
from ruleloom.logs.body import PROBLEMS, LazyLines, within_limits
from ruleloom.logs.event_parser import Phrases
from ruleloom.logs.headers import CHECKS, FREE_TEXT, SETTINGS
from ruleloom.logs.line_parser import Entries, Lines
from ruleloom.logs.model import Body, ReadProblem, Vocabulary
from ruleloom.logs.record import Record
from ruleloom.strings import fold, tidy

if TYPE_CHECKING:
    from ruleloom.logs.formats.pgn_moves import Moves

_A_PLAYER = "words.player"  # the label of a detail whose words are the players' names
_TABLES = 256  # sets of players whose lines are remembered
_TABLE_LINES = 40_000  # lines remembered over all of them


class Reader:
    """Make one for a game and box, and use it for every record: it remembers the lines and words it has read."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._phrases = Phrases(vocabulary)
        self._tables: dict[tuple[str, ...], Lines] = {}
        self._sound_names: set[tuple[str, ...]] = set()
        self._remembered = 0

    def read(self, record: Record, names: Sequence[str]) -> Body:
        """The record's entries. Its problems are the body's own, without `record.problems`."""
        if record.pgn:
            return self._moves.read(record, len(names))
        lines = self._table(names)
        found = list(map(lines.known.get, record.body))
        problems = self._read_new(record, lines, found) if None in found else []
        groups = cast("list[Entries]", found)
        entries = list(chain.from_iterable(groups))
        numbers = record.numbers
        places = LazyLines(len(entries), lambda: [n for n, group in zip(numbers, groups, strict=True) for _ in group])
        return within_limits(Body(entries, places, problems), lines.misses)

    def read_line(self, text: str, names: Sequence[str]) -> Body:
        """One line as it is typed; it counts as line 1."""
        if len(text) > limits.LINE_LENGTH:
            return Body([], [], [ReadProblem(1, Message("files.long-line", limit=limits.LINE_LENGTH))])
        found = self._table(names).read(text)
        if isinstance(found, list):
            return Body([], [], [ReadProblem(1, message) for message in found])
        return within_limits(Body(list(found), [1] * len(found), []), misses=True)

    def complete(self, text: str, names: Sequence[str]) -> list[str]:
        """The whole words that the line's last word may become, in every language."""
        from ruleloom.logs.suggestions import complete

        return complete(self._table(names), text) if len(text) <= limits.LINE_LENGTH else []

    def name_problems(self, names: Sequence[str]) -> list[Message]:
        """Why a log could not tell these players from each other, or from the game's words."""
        if tuple(names) in self._sound_names:
            return []
        problems = [message for seat in range(len(names)) if (message := self._name_problem(names, seat))]
        if not problems and len(self._sound_names) < _TABLES:
            self._sound_names.add(tuple(names))
        return problems

    def _name_problem(self, names: Sequence[str], seat: int) -> Message | None:
        name = names[seat]
        folded = fold(name)
        if not folded.strip("."):
            return Message("notation.name-empty")
        if any(mark in folded for mark in ",;:#?") or punctuation.without_bullet(tidy(name)) != tidy(name):
            return Message("notation.name-marks", name=name)
        if folded in map(fold, names[:seat]):
            return Message("notation.name-twice", name=name)
        seats = (word for other, words in enumerate(self.vocabulary.seats) if other != seat for word in words)
        if folded in self._log_words or folded in map(fold, seats) or folded.isdecimal():
            return Message("notation.name-is-word", name=name)
        others = (rest for _, other, rest in self._table(names).names.starts(folded) if other != seat)
        verbs = [self.vocabulary.verbs[verb] for _, verb, _ in self._phrases.read(folded)]
        # A name alone may well be an event, if a plain verb has a player as its detail.
        is_event = any([one.label.id for one in verb.details if one.written] != [_A_PLAYER] for verb in verbs)
        if is_event or self._phrases.counter(folded) or any(map(self._phrases.read, others)):
            return Message("notation.name-is-event", name=name)
        return None

    @cached_property
    def _log_words(self) -> set[str]:
        phrases = self._phrases
        keywords = phrases.keywords_for(*SETTINGS, *FREE_TEXT, *CHECKS, "ruling", "stands", "undo", "end")
        words = {*keywords.meanings, *phrases.verbs.meanings, *map(fold, phrases.counter_words)}
        for verb in self.vocabulary.verbs:
            for detail in verb.details:
                if detail.written and detail.label.id != _A_PLAYER:
                    words.update(phrases.words_of(detail).meanings)
        return words

    @cached_property
    def _moves(self) -> Moves:
        from ruleloom.logs.formats.pgn_moves import Moves

        return Moves(self._phrases)

    def _table(self, names: Sequence[str]) -> Lines:
        key = tuple(names)
        lines = self._tables.get(key)
        if lines is None:
            if len(self._tables) >= _TABLES:
                self._forget()
            lines = self._tables[key] = Lines(self._phrases, key)
        return lines

    def _forget(self) -> None:
        self._tables.clear()
        self._remembered = 0

    def _read_new(self, record: Record, lines: Lines, found: list[Entries | None]) -> list[ReadProblem]:
        """Fill in the lines that have not been met before."""
        problems: list[ReadProblem] = []
        new = [place for place, entries in enumerate(found) if entries is None]
        count = 0
        for place in new:
            found[place] = ()
            if count > limits.EVENTS or len(problems) > PROBLEMS:
                continue
            number = record.numbers[place]
            result = lines.read(record.body[place])
            if isinstance(result, list) and record.rereadings:
                result = _reread(lines, record.rereadings.get(number, []), result)
            if isinstance(result, tuple):
                found[place] = result
                count += len(result)
                continue
            problems += [ReadProblem(number, message) for message in result]
            if len(problems) > PROBLEMS:
                problems[PROBLEMS:] = [ReadProblem(number, Message("notation.many-problems", limit=PROBLEMS))]
        self._remembered += len(new)
        if self._remembered > _TABLE_LINES:
            self._forget()
        if record.opening and not any(found[: record.opening]):
            record.title = [line.strip() for line in record.body[: record.opening] if punctuation.content(line)]
            return [problem for problem in problems if problem.line >= record.numbers[record.opening]]
        return problems


def _reread(lines: Lines, texts: list[str], faults: list[Message]) -> Entries | list[Message]:
    """Join a row's cells another way, unless the fault is plainly a slip of the finger."""
    if all(fault.id != "notation.did-you-mean" for fault in faults):
        for text in texts:
            if isinstance(found := lines.read(text), tuple):
                return found
    return faults
