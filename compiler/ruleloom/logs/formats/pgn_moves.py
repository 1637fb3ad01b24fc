"""Parses a PGN game's moves and result. They name no players, so one parser serves a whole archive."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from ruleloom import limits
from ruleloom.i18n.message import Message
from ruleloom.logs.body import MAX_PROBLEMS, LazyLines, within_limits
from ruleloom.logs.check_parser import totals
from ruleloom.logs.formats.marks import pass_word, winning_seat, with_passes
from ruleloom.logs.line_parser import LineParser
from ruleloom.logs.memo import MEMO_SIZE, SHORT, remember
from ruleloom.logs.model import Body, Check, Entry, Event, ReadProblem
from ruleloom.logs.phrases import Phrases
from ruleloom.logs.punctuation import pattern
from ruleloom.logs.record import Record
from ruleloom.strings import fold, tidy

_NO_RESULT = ("*", "?", "")
_DRAW = ("1/2-1/2", "1⁄2 - 1⁄2")
# Move numbers, and annotations such as $3 or !?
_NUMBER = r"(?<!\S)\d+\s*[.…]+|(?<!\S)[.…]+|\$\d+|(?<=[^\s?!])[?!+#]+(?![^\s$])|(?<!\S)(?:!|[?!]{2})(?!\S)"
_SPACED_RESULT = r" (\d+) (?:- )?(\d+)\s*\Z"  # would otherwise pass for two move numbers
_BARE_NUMBER = r"|(?<!\S)\d+(?!\S)"


class MovetextParser:
    """Most moves are one word, so a game is read by looking each word up in a memo, with no regard to lines.

    Only if that fails, or a finding needs a line number, is the text parsed line by line.
    """

    def __init__(self, phrases: Phrases) -> None:
        self._parser = LineParser(phrases, ())
        self._nameless = phrases.vocabulary.nameless
        self._pass = pass_word(phrases.vocabulary)
        details = [detail for verb in phrases.vocabulary.verbs for detail in verb.details]
        has_numbers = any(detail.numbers is not None or any(map(str.isdecimal, detail.words)) for detail in details)
        # A move number needs no full stop, unless it could then be part of a move.
        self._skipped = _NUMBER if has_numbers else _NUMBER + _BARE_NUMBER
        self._words: dict[str, Event | None] = {}  # None for a move number
        self._results: dict[str, Check | None] = {}

    def read(self, record: Record, players: int) -> Body:
        if not self._nameless:
            return Body([], [], [ReadProblem(record.line, Message("notation.not-for-pgn"))])
        text, first_line = record.movetext, record.movetext_line
        problems: list[ReadProblem] = []
        if "{" in text or ";" in text or "(" in text or "%" in text:
            text = _without_comments(text, first_line, problems)
        text = text.replace("*", " *")
        if self._skipped != _NUMBER and (spaced := pattern(_SPACED_RESULT).search(text, max(len(text) - 20, 0))):
            text = f"{text[: spaced.start()]} {spaced[1]}-{spaced[2]}"
        words = text.split(None, 3 * limits.EVENTS)
        if len(words) > 3 * limits.EVENTS:
            return Body([], [], [ReadProblem(first_line, Message("notation.many-events", limit=limits.EVENTS))])

        results: list[tuple[int, str]] = []
        tag = record.tags.get("Result")
        if tag:
            results.append((tag.line, tag.text))
        if words and self._words.get(words[-1]) is None and self._is_result(words[-1]):
            last = words.pop()
            text = text.rstrip()[: -len(last)]
            if not tag or last != tag.text:
                results.append((first_line + text.count("\n"), last))

        entries: list[Entry]
        try:
            entries = list(filter(None, map(self._words.__getitem__, words)))
        except KeyError:
            entries = list(filter(None, map(self._words.__getitem__, words))) if self._learn(words) else []
        lines: list[int] = []
        if not entries:
            for line, line_entries in self._by_line(text, first_line, problems):
                entries += line_entries
                lines += [line] * len(line_entries)
        bulk = bool(entries) and not lines
        for line, result in results:
            check = self._results.get(result) or self._result(result)
            if check and (players == 2 if check.kind == "winner" else len(check.values) == players):
                entries.append(check)
                lines.append(line)
            elif result not in _NO_RESULT:
                problems.append(ReadProblem(line, Message("notation.bad-result", text=result[:60])))
        if problems:
            problems.sort(key=lambda problem: problem.line)
        line_numbers = LazyLines(len(entries), partial(self._line_numbers, text, first_line, lines)) if bulk else lines
        return within_limits(Body(entries, line_numbers, problems), self._parser.events.misses)

    def _line_numbers(self, text: str, first_line: int, result_lines: list[int]) -> list[int]:
        return [line for line, entries in self._by_line(text, first_line, []) for _ in entries] + result_lines

    def _by_line(
        self, text: str, first_line: int, problems: list[ReadProblem]
    ) -> Iterator[tuple[int, Sequence[Entry]]]:
        """Each line's number and entries. This is slower, but reads moves of several words and locates faults."""
        for number, line in enumerate(text.split("\n"), first_line):
            words = line.split()
            if self._learn(words):
                yield number, list(filter(None, map(self._words.__getitem__, words)))
            elif isinstance(result := self._parser.read(self._moves_only(line)), tuple):
                yield number, result
            else:
                problems += [ReadProblem(number, message) for message in result]
                if len(problems) >= MAX_PROBLEMS:
                    problems.append(ReadProblem(number, Message("notation.many-problems", limit=MAX_PROBLEMS)))
                    return

    def _moves_only(self, text: str) -> str:
        return with_passes(pattern(self._skipped).sub(" ", text), self._pass)

    def _learn(self, words: list[str]) -> bool:
        """Add new words to the memo. Returns False if any is neither a whole move nor a move number."""
        if len(self._words) >= MEMO_SIZE:
            self._words.clear()
        for word in set(words).difference(self._words):
            move = self._moves_only(tidy(word)).strip()
            event = self._parser.events.parse(fold(move), move, None) if move.strip(".") else None
            if (event is None and move.strip(".")) or len(word) >= SHORT:
                return False
            self._words[word] = event
        return True

    def _is_result(self, word: str) -> bool:
        return word == "*" or (self._result(word) is not None and not self._learn([word]))

    def _result(self, text: str) -> Check | None:
        if text in self._results:
            return self._results[text]
        folded = fold(text)
        check = None
        if folded in _DRAW:
            check = Check("winner", {0: 1, 1: 1}, text)
        elif (seat := winning_seat(folded)) is not None:
            check = Check("winner", {seat: 1}, text)
        elif numbers := totals(folded):
            check = Check("result", dict(enumerate(numbers)), text)
        remember(self._results, text, check, text)
        return check


def _without_comments(text: str, first_line: int, problems: list[ReadProblem]) -> str:
    """Blank out comments, and variations in brackets, keeping the line breaks."""
    text = pattern(r"(?m)\{[^}]*\}?|;.*|^%.*").sub(partial(_blank, first_line, problems), text)
    kept: list[str] = []
    depth = line = opened = 0
    for piece in pattern(r"([()])").split(text) if "(" in text else [text]:
        if piece == "(":
            depth, opened = depth + 1, opened if depth else line
        elif piece == ")" and depth:
            depth -= 1
        else:
            kept.append("\n" * piece.count("\n") if depth else piece)
            line += piece.count("\n")
    if depth:
        problems.append(ReadProblem(first_line + opened, Message("notation.unclosed", mark="(")))
    return " ".join(kept)


def _blank(first_line: int, problems: list[ReadProblem], comment: re.Match[str]) -> str:
    if comment[0][0] == "{" and comment[0][-1] != "}":
        line = first_line + comment.string.count("\n", 0, comment.start())
        problems.append(ReadProblem(line, Message("notation.unclosed", mark="{")))
    return " " + "\n" * comment[0].count("\n")
