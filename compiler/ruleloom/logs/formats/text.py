"""Splits the lines of a log into games, and reads the header of each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.i18n.message import Message
from ruleloom.logs import punctuation
from ruleloom.logs.headers import FREE_TEXT, Headers, add_field
from ruleloom.logs.model import ReadProblem
from ruleloom.logs.record import Record
from ruleloom.strings import fold

_LINES = 5 * limits.EVENTS  # kept of one game; the rest is room for comments and blank lines
_HEADER_LINES = 1_000
_SKIPPED = 5 * _LINES  # in search of the next game, before the whole file is given up


class _Draft:
    """The lines of the game being gathered."""

    def __init__(self) -> None:
        self.numbers: list[int] = []
        self.lines: list[str] = []
        self.keys: dict[int, str] = {}  # of the header lines, by index
        self.overflow: int | None = None  # the first line that there was no room for

    def skip(self, number: int, text: str) -> None:
        """Pass over a line that there is no room for."""
        if self.overflow is None and text.strip():
            self.overflow = number
        if number - self.numbers[0] > _SKIPPED:
            raise RuleloomError(_too_long(), line=self.overflow or number)

    def cut(self, index: int) -> _Draft:
        """Move the lines from `index` on into a new draft, for the next game."""
        rest = _Draft()
        rest.numbers, self.numbers = self.numbers[index:], self.numbers[:index]
        rest.lines, self.lines = self.lines[index:], self.lines[:index]
        rest.keys = {line - index: key for line, key in self.keys.items() if line >= index}
        self.keys = {line: key for line, key in self.keys.items() if line < index}
        return rest

    def is_body(self, index: int) -> bool:
        return index not in self.keys and bool(punctuation.content(self.lines[index]))

    def next_game(self, key: str) -> int | None:
        """The index at which the next game starts, or None if a header line with this key is still this game's."""
        if key not in ("game", "players"):
            return None
        seen = set(self.keys.values())
        if key == "players" and ("game" in seen or key not in seen):
            return None
        start = len(self.lines)
        while start and not self.is_body(start - 1):
            start -= 1
        if any(index >= start and kind == key for index, kind in self.keys.items()):
            return self._after_gap(key) if key == "game" else None
        above = {kind for index, kind in self.keys.items() if index < start}
        return self._header_start(start, above) if key in above or "players" in above else None

    def _header_start(self, start: int, above: set[str]) -> int:
        """Where the next header starts. Lines just under a game's events stay with it if notes, or above a gap."""
        index = start
        while index in self.keys and (self.keys[index] in FREE_TEXT or self.keys[index] not in above):
            index += 1
        if index < len(self.lines) and index not in self.keys:
            start = index
        while self.keys.get(start) == "note":
            start += 1
        while start < len(self.lines) and not self.lines[start].strip():
            start += 1
        return start

    def _after_gap(self, key: str) -> int:
        """Where a game starts after one with no events: at the last gap, the first repeated key, or else here."""
        own = max(index for index, kind in self.keys.items() if kind == key)
        later = range(own + 1, len(self.lines))
        gaps = [index + 1 for index in later if not self.lines[index].strip()]
        before = {kind for index, kind in self.keys.items() if index < own}
        repeats = [index for index in later if self.keys.get(index) in before]
        return gaps[-1] if gaps else min(repeats, default=len(self.lines))


def split_games(lines: Iterable[tuple[int, str]], headers: Headers) -> Iterator[Record]:
    draft, first = _Draft(), True
    numbers, texts = draft.numbers, draft.lines
    for number, text in lines:
        if (":" in text or not text.isascii()) and (key := headers.line_key(text)):
            if (index := draft.next_game(key)) is not None:
                finished, draft = draft, draft.cut(index)
                yield _record(finished, headers, first)
                numbers, texts, first = draft.numbers, draft.lines, False
            if len(draft.keys) >= _HEADER_LINES:
                draft.skip(number, text)
                continue
            draft.keys[len(texts)] = key
        elif len(texts) >= _LINES:
            draft.skip(number, text)
            continue
        numbers.append(number)
        texts.append(text)
    is_numbered = punctuation.pattern(punctuation.HASH_NUMBER).match
    if draft.keys or any(map(punctuation.content, texts)) or any(map(is_numbered, texts)):
        yield _record(draft, headers, first)


def _record(draft: _Draft, headers: Headers, first: bool) -> Record:
    record = Record(draft.numbers[0])
    record.numbers, record.typed, record.body = draft.numbers, draft.lines, draft.lines.copy()
    for index, key in draft.keys.items():
        word, value = punctuation.split_head(draft.lines[index]) or ("", "")
        if key == "record":
            if _is_player(word, draft, index):
                continue
            record.kind = headers.record_kind(word, value) or record.kind
        add_field(record, key, draft.numbers[index], word, value)
        record.body[index] = ""
    if draft.keys:
        settings = [index for index, key in draft.keys.items() if key not in FREE_TEXT]
        top = min(settings or draft.keys)
        _find_typos(record, headers, top, max(settings, default=top))
        if first and settings:
            record.take_title(zip(record.numbers, record.body[:top], strict=False))
            record.body[:top] = [""] * top
        elif first:
            record.opening = top
    if draft.overflow:
        record.problems.append(ReadProblem(draft.overflow, _too_long()))
        record.body = [""] * len(record.body)
    record.problems.sort(key=lambda problem: problem.line)
    return record


def _is_player(word: str, draft: _Draft, index: int) -> bool:
    """Whether the word is a name on a `Players:` line above. A player may be called Record."""
    lines = [draft.lines[above] for above, key in draft.keys.items() if key == "players" and above < index]
    names = [name for line in lines for name in punctuation.split_items(punctuation.split_colons(line)[-1])]
    return fold(word) in (fold(punctuation.content(name)) for name in names)


def _too_long() -> Message:
    return Message("notation.many-lines", events=limits.EVENTS, lines=_LINES, header=_HEADER_LINES)


def _find_typos(record: Record, headers: Headers, top: int, bottom: int) -> None:
    """Report mistyped header words near the header now, since the body is not parsed until the header is whole."""
    for index in range(max(top - 3, 0), min(bottom + 3, top + 30, len(record.body))):
        if record.body[index] and (message := headers.typo(record.body[index], record.header)):
            record.problems.append(ReadProblem(record.numbers[index], message))
            record.body[index] = ""
