"""Where one game of a log ends and the next begins."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.i18n.message import Message
from ruleloom.logs import punctuation
from ruleloom.logs.headers import FREE_TEXT, Headers, add_field
from ruleloom.logs.model import ReadProblem
from ruleloom.logs.record import Record
from ruleloom.strings import tidy

_LINES = 5 * limits.EVENTS  # kept of one game; the rest is room for comments and blank lines
_HEADER_LINES = 1_000
_SKIPPED = 5 * _LINES  # in search of the next game, before the whole file is given up


class _Draft:
    """The lines of the game being gathered. A place is an index into them."""

    def __init__(self) -> None:
        self.numbers: list[int] = []
        self.lines: list[str] = []
        self.keys: dict[int, str] = {}  # of the header lines, by place
        self.overflow: int | None = None  # the first line that there was no room for

    def skip(self, number: int, text: str) -> None:
        if self.overflow is None and text.strip():
            self.overflow = number
        if number - self.numbers[0] > _SKIPPED:
            raise RuleloomError(_too_long(), line=self.overflow or number)

    def cut(self, place: int) -> _Draft:
        """Give up the lines from `place` on, as the start of the next game."""
        rest = _Draft()
        rest.numbers, self.numbers = self.numbers[place:], self.numbers[:place]
        rest.lines, self.lines = self.lines[place:], self.lines[:place]
        rest.keys = {at - place: key for at, key in self.keys.items() if at >= place}
        self.keys = {at: key for at, key in self.keys.items() if at < place}
        return rest

    def is_body(self, place: int) -> bool:
        return place not in self.keys and bool(punctuation.content(self.lines[place]))

    def next_game(self, key: str) -> int | None:
        """Where the next game starts, if a header line with this key shows that one has."""
        if key not in ("game", "players"):
            return None
        held = set(self.keys.values())
        if key == "players" and ("game" in held or key not in held):
            return None
        start = len(self.lines)
        while start and not self.is_body(start - 1):
            start -= 1
        if any(place >= start and kind == key for place, kind in self.keys.items()):
            return self._after_gap(key) if key == "game" else None
        above = {kind for place, kind in self.keys.items() if place < start}
        return self._header_start(start, above) if key in above or "players" in above else None

    def _header_start(self, start: int, above: set[str]) -> int:
        """Header lines right under a game's events are its own, if they are notes or a gap follows them."""
        place = start
        while place in self.keys and (self.keys[place] in FREE_TEXT or self.keys[place] not in above):
            place += 1
        if place < len(self.lines) and place not in self.keys:
            start = place
        while self.keys.get(start) == "note":
            start += 1
        while start < len(self.lines) and not self.lines[start].strip():
            start += 1
        return start

    def _after_gap(self, key: str) -> int:
        """After a game with no events: the next starts at the last gap or the first repeated line, else here."""
        own = max(place for place, kind in self.keys.items() if kind == key)
        later = range(own + 1, len(self.lines))
        gaps = [place + 1 for place in later if not self.lines[place].strip()]
        before = {kind for place, kind in self.keys.items() if place < own}
        repeats = [place for place in later if self.keys.get(place) in before]
        return gaps[-1] if gaps else min(repeats, default=len(self.lines))


def split_games(lines: Iterable[tuple[int, str]], headers: Headers) -> Iterator[Record]:
    draft, first = _Draft(), True
    numbers, texts = draft.numbers, draft.lines
    for number, text in lines:
        if (":" in text or not text.isascii()) and (key := headers.line_key(text)):
            if (place := draft.next_game(key)) is not None:
                finished, draft = draft, draft.cut(place)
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
    if draft.keys or any(map(punctuation.content, texts)):
        yield _record(draft, headers, first)


def _record(draft: _Draft, headers: Headers, first: bool) -> Record:
    record = Record(draft.numbers[0])
    record.numbers, record.typed, record.body = draft.numbers, draft.lines, draft.lines.copy()
    for place, key in draft.keys.items():
        word, value = punctuation.split_head(draft.lines[place]) or ("", "")
        add_field(record, key, draft.numbers[place], word, value)
        record.body[place] = ""
    if draft.keys:
        settings = [place for place, key in draft.keys.items() if key not in FREE_TEXT]
        top = min(settings or draft.keys)
        _find_slips(record, headers, top, max(settings, default=top))
        if first and settings:
            record.title = [line.strip() for line in record.body[:top] if tidy(punctuation.without_comment(line))]
            record.body[:top] = [""] * top
        elif first:
            record.opening = top
    if draft.overflow:
        record.problems.append(ReadProblem(draft.overflow, _too_long()))
        record.body = [""] * len(record.body)
    record.problems.sort(key=lambda problem: problem.line)
    return record


def _too_long() -> Message:
    return Message("notation.many-lines", events=limits.EVENTS, lines=_LINES, header=_HEADER_LINES)


def _find_slips(record: Record, headers: Headers, top: int, bottom: int) -> None:
    """Mistyped lines in and beside the header. They cannot wait for the body, which needs a whole header."""
    for place in range(max(top - 3, 0), min(bottom + 3, top + 30, len(record.body))):
        if record.body[place] and (message := headers.slip(record.body[place], record.header)):
            record.problems.append(ReadProblem(record.numbers[place], message))
            record.body[place] = ""
