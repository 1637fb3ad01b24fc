"""Turns a record's lines into entries, using the words of one game and box."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import cast

from ruleloom import limits
from ruleloom.i18n.message import Message
from ruleloom.logs import punctuation
from ruleloom.logs.body import MAX_PROBLEMS, LazyLines, within_limits
from ruleloom.logs.formats.pgn_moves import MovetextParser
from ruleloom.logs.headers import CHECKS, FREE_TEXT, SETTINGS
from ruleloom.logs.line_parser import Entries, LineParser
from ruleloom.logs.model import Body, Event, ReadProblem, Vocabulary
from ruleloom.logs.phrases import Phrases
from ruleloom.logs.record import Record
from ruleloom.logs.start_parser import StartParser
from ruleloom.logs.suggestions import complete
from ruleloom.strings import fold, tidy

_A_PLAYER = "words.player"  # the label of a detail whose words are the players' names
_MAX_PARSERS = 256  # sets of players whose lines are remembered
_MAX_REMEMBERED = 40_000  # lines remembered over all of them


class Reader:
    """Use one reader for all the records of a game and box, since it remembers the lines that it has parsed."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._phrases = Phrases(vocabulary)
        self._movetext = MovetextParser(self._phrases)
        self._parsers: dict[tuple[str, ...], LineParser] = {}
        self._valid_names: set[tuple[str, ...]] = set()
        self._remembered = 0

    def read(self, record: Record, names: Sequence[str]) -> Body:
        """The record's entries. Its problems are the body's own, without `record.problems`."""
        if record.pgn:
            return self._movetext.read(record, len(names))
        parser = self._parser(names)
        parsed = list(map(parser.parsed.get, record.body))
        problems = self._read_new(record, parser, parsed) if None in parsed else []
        groups = cast("list[Entries]", parsed)
        if problems:
            problems = self._starts.read(record.body, record.numbers, groups, problems, parser.events.names)
        entries = list(chain.from_iterable(groups))
        numbers = record.numbers
        line_numbers = LazyLines(
            len(entries), lambda: [n for n, group in zip(numbers, groups, strict=True) for _ in group]
        )
        return within_limits(Body(entries, line_numbers, problems), parser.events.misses)

    def read_line(self, text: str, names: Sequence[str]) -> Body:
        """Parse a single line, which counts as line 1."""
        if len(text) > limits.LINE_LENGTH:
            return Body([], [], [ReadProblem(1, Message("files.long-line", limit=limits.LINE_LENGTH))])
        result = self._parser(names).read(text)
        if isinstance(result, list):
            return Body([], [], [ReadProblem(1, message) for message in result])
        return within_limits(Body(list(result), [1] * len(result), []), misses=True)

    def leading_moves(self, text: str, names: Sequence[str]) -> tuple[Event, ...]:
        """The bare moves that a line starts with, whatever follows them."""
        folded = fold(punctuation.content(text))
        return self._parser(names).events.leading_moves(folded, folded)[0]

    def complete(self, text: str, names: Sequence[str]) -> list[str]:
        """The whole words that the line's last word may become, in every language."""
        return complete(self._parser(names).events, text) if len(text) <= limits.LINE_LENGTH else []

    def name_problems(self, names: Sequence[str]) -> list[Message]:
        """Why a log could not tell these players from each other, or from the game's words."""
        if tuple(names) in self._valid_names:
            return []
        problems = [message for seat in range(len(names)) if (message := self._name_problem(names, seat))]
        if not problems and len(self._valid_names) < _MAX_PARSERS:
            self._valid_names.add(tuple(names))
        return problems

    def _name_problem(self, names: Sequence[str], seat: int) -> Message | None:
        name = names[seat]
        folded = fold(name)
        if not folded.strip("."):
            return Message("notation.name-empty")
        if any(mark in folded for mark in ",;:#?") or punctuation.without_bullet(tidy(name)) != tidy(name):
            return Message("notation.name-marks", name=name)
        if name.splitlines() != [name]:
            return Message("notation.name-lines", name=name)
        if folded in map(fold, names[:seat]):
            return Message("notation.name-twice", name=name)
        seats = (word for other, words in enumerate(self.vocabulary.seats) if other != seat for word in words)
        if folded in self._log_words or folded in map(fold, seats) or folded.isdecimal():
            return Message("notation.name-is-word", name=name)
        others = (rest for _, other, rest in self._parser(names).events.names.starts(folded) if other != seat)
        verbs = [self.vocabulary.verbs[verb] for _, verb, _ in self._phrases.read(folded)]
        # A name alone may well be an event, if a plain verb has a player as its detail.
        is_event = any([detail.label.id for detail in verb.details if detail.written] != [_A_PLAYER] for verb in verbs)
        if is_event or self._phrases.counter(folded) or any(map(self._phrases.read, others)):
            return Message("notation.name-is-event", name=name)
        return None

    @cached_property
    def _starts(self) -> StartParser:
        return StartParser(self._phrases)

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

    def _parser(self, names: Sequence[str]) -> LineParser:
        key = tuple(names)
        parser = self._parsers.get(key)
        if parser is None:
            if len(self._parsers) >= _MAX_PARSERS:
                self._forget()
            parser = self._parsers[key] = LineParser(self._phrases, key)
        return parser

    def _forget(self) -> None:
        self._parsers.clear()
        self._remembered = 0

    def _read_new(self, record: Record, parser: LineParser, parsed: list[Entries | None]) -> list[ReadProblem]:
        """Parse the lines that the memo lacked, filling in each None of `parsed`."""
        problems: list[ReadProblem] = []
        new = [index for index, entries in enumerate(parsed) if entries is None]
        count = 0
        for index in new:
            parsed[index] = ()
            if count > limits.EVENTS or len(problems) > MAX_PROBLEMS:
                continue
            number = record.numbers[index]
            result = parser.read(record.body[index])
            if isinstance(result, list) and record.rereadings:
                result = _reread(parser, record.rereadings.get(number, []), result)
            if isinstance(result, tuple):
                parsed[index] = result
                count += len(result)
                continue
            problems += [ReadProblem(number, message) for message in result]
            if len(problems) > MAX_PROBLEMS:
                problems[MAX_PROBLEMS:] = [ReadProblem(number, Message("notation.many-problems", limit=MAX_PROBLEMS))]
        self._remembered += len(new)
        if self._remembered > _MAX_REMEMBERED:
            self._forget()
        if record.opening and not any(parsed[: record.opening]):
            record.take_title(zip(record.numbers, record.body[: record.opening], strict=False))
            return [problem for problem in problems if problem.line >= record.numbers[record.opening]]
        return problems


def _reread(parser: LineParser, texts: list[str], faults: list[Message]) -> Entries | list[Message]:
    """Try the other ways to join a row's cells, unless the fault is plainly a typo."""
    if all(fault.id != "notation.did-you-mean" for fault in faults):
        for text in texts:
            if isinstance(result := parser.read(text), tuple):
                return result
    return faults
