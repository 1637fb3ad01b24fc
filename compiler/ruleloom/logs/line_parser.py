"""Parses one line of a log into entries, for one set of players."""

from collections.abc import Sequence
from itertools import takewhile

from ruleloom import limits
from ruleloom.i18n.message import Message
from ruleloom.logs import punctuation
from ruleloom.logs.check_parser import read_check, read_giving_up, read_ruling
from ruleloom.logs.event_parser import EventParser
from ruleloom.logs.memo import MEMO_SIZE, SHORT, remember
from ruleloom.logs.model import Check, Entry, Event
from ruleloom.logs.phrases import Phrases
from ruleloom.logs.suggestions import begins_list, explain
from ruleloom.strings import fold

Entries = tuple[Entry, ...]


class LineParser:
    """Splits a line into items at its commas, and parses each as an event, a count, a check or a ruling.

    Text before a colon is a prefix to every item after it: `Ann: buy 3, sell 2` is `Ann buy 3` and `Ann sell 2`.
    An item that names no player belongs to the one last named on the line (`last_seat`).
    """

    def __init__(self, phrases: Phrases, names: Sequence[str]) -> None:
        self.phrases = phrases
        self.events = EventParser(phrases, names)
        self.parsed: dict[str, Entries] = {"": ()}  # a memo of the lines that parsed without fault
        self._contents: dict[str, Entries] = {}  # the same, without their bullets and comments
        self._items: dict[tuple[str, int | None], Entries] = {}
        self._nameless = phrases.vocabulary.nameless

    def read(self, line: str) -> Entries | list[Message]:
        """The line's entries, or else all that is wrong with it."""
        text = None
        entries: Entries | None = self.events.recall(line)
        if entries is None:
            text = punctuation.content(line)
            entries = self._contents.get(text)
            if entries is None:
                result = self._parse_content(line, text)
                if isinstance(result, list):
                    return result
                entries = result
        if len(self.parsed) >= MEMO_SIZE:
            self.parsed.clear()
            self._contents.clear()
        if len(line) < SHORT:
            self.parsed[line] = entries
            if text is not None:
                self._contents[text] = entries
        return entries

    def _parse_content(self, line: str, text: str) -> Entries | list[Message]:
        """Parse `text`. If that fails and it starts with a number, try taking that as the line's own number."""
        result = self._parse_items(text)
        if isinstance(result, tuple):
            return result
        number = punctuation.pattern(r"\d{1,6}(?:[ 、:：,] ?|$|(?=[^\x00-\x7f]))").match(text)
        if not number or (number.end() == len(text) and line.strip().isdigit()):
            return result
        without_number = self._parse_items(text[number.end() :])
        return without_number if isinstance(without_number, tuple) else result

    def _parse_items(self, text: str) -> Entries | list[Message]:
        entries: list[Entry] = []
        faults: dict[str, Message] = {}
        failed: set[str] = set()
        prefix = ""
        last_seat: int | None = None
        items = punctuation.split_items(text)
        for index, item in enumerate(items):  # a list takes the items that belong to it out of `items`
            heads: list[str] = []
            if ":" in item or not item.isascii():
                *heads, item = punctuation.split_colons(item)
            if heads:
                prefix = ""
                while heads and (count := self.phrases.counter(heads[0])):
                    entries.append(Check("counter", dict([count]), heads.pop(0).strip()))
                prefix = " ".join(" ".join(heads).split())
            item = item.strip()
            if not item and not (heads and index == len(items) - 1):
                continue
            if self.phrases.with_lists and (more := self._rest_of_list(prefix, item, items[index + 1 :], last_seat)):
                item = " ".join([item, *map(str.strip, items[index + 1 : index + 1 + more])]).strip()
                del items[index + 1 : index + 1 + more]
            typed = f"{prefix} {item}".strip() if prefix else item
            if typed in failed:
                continue
            shown = f"{prefix}: {item}" if prefix and item else typed
            parsed = self._items.get((shown, last_seat)) or self._parse_item(typed, shown, last_seat)
            if parsed is None:
                other = self._check_or_ruling(prefix, item, items[index + 1 :], last_seat)
                if isinstance(other, Message):
                    faults.setdefault(repr(other), other)
                    failed.add(typed)
                    last_seat = (
                        last_seat or 0
                    )  # any seat, so that the next item is not also blamed for having no player
                else:
                    entries.append(other)
                if self._keyword(fold(typed))[0] not in (None, "ruling") or len(failed) >= 20:
                    break  # a check takes the rest of its line
                continue
            entries += parsed
            final = parsed[-1]
            if isinstance(final, Event) and final.who is not None and not self._nameless:
                last_seat = final.who
        return list(faults.values()) or tuple(entries)

    def _rest_of_list(self, prefix: str, item: str, later: list[str], last_seat: int | None) -> int:
        """How many of the later items are further members of this one's list, as in `Ann pass 2C, QS, AH`.

        None are if this item and the next are both events, unless a prefix is followed by single members.
        """

        def event(*words: str) -> Event | None:
            text = " ".join([prefix, *words]).strip()
            return self.events.parse(fold(text), text, last_seat)

        later = later[: limits.MEMBERS]
        run = len(list(takewhile(lambda text: self.phrases.starts_with_member(fold(text)), later)))
        if not run or self._keyword(fold(f"{prefix} {item}"))[0]:
            return 0
        own = event(item)
        if own and own.verb not in self.phrases.with_lists:
            return 0
        if own and not (prefix and any(isinstance(part, tuple) and len(part) == 1 for part in own.details)):
            seat = last_seat if own.who is None else own.who
            if self.events.parse(fold(f"{prefix} {later[0]}"), later[0], seat):
                return 0
        for size in range(run, 0, -1):
            if (joined := event(item, *later[:size])) and joined.verb in self.phrases.with_lists:
                return size
        return run if begins_list(self.events, f"{prefix} {item}") else 0  # so that the fault is told of the whole list

    def _parse_item(self, typed: str, shown: str, last_seat: int | None) -> Entries | None:
        """Parse an event, a count or, in a nameless game, a run of moves. `shown` is `typed` with its colon."""
        entries: Entries | None = self.events.recall(typed)
        if entries is None:
            text = fold(typed)
            if event := self.events.parse(text, typed, last_seat):
                self.events.memorise(event, typed)
                entries = (event,)
            elif count := self._counter(typed):
                entries = (count,)
            elif self._nameless:
                entries = self.events.parse_moves(text, typed)
        if entries and shown != typed and len(entries) == 1 and isinstance(only := entries[0], Event):
            # Quote it with its colon, and with the player where the line implies one.
            prefix, _, item = shown.partition(": ")
            text = f"{prefix}: {only.text.removesuffix(typed)}{item}"
            entries = (Event(only.verb, only.who, only.details, text, only.others),)
        if entries:
            remember(self._items, (shown, last_seat), entries, typed)
        return entries

    def _check_or_ruling(self, prefix: str, item: str, later: list[str], last_seat: int | None) -> Entry | Message:
        """Parse an item that is not an event as a check or a ruling, or else explain what is wrong with it."""
        typed = f"{prefix} {item}".strip()
        if prefix and self._keyword(fold(item))[0] == "ruling":
            typed = item
        kind, rest = self._keyword(fold(typed))
        if kind == "ruling":
            return read_ruling(rest, typed, self.events.names, self.phrases)
        if kind:
            whole = ",".join([f"{prefix}: {item}" if prefix else item, *later])
            return read_check(kind, fold(",".join([rest, *later])), whole, self.events)
        resignation = read_giving_up("resigns", fold(typed), typed, self.events.names, self.phrases)
        return resignation or explain(self.events, typed, last_seat)

    def _keyword(self, text: str) -> tuple[str | None, str]:
        """The check or ruling that the text starts with, unless a longer name does."""
        for size, kind, rest in self.phrases.keywords.starts(text):
            if all(length <= size for length, _, _ in self.events.names.starts(text)):
                return kind, rest
        return None, text

    def _counter(self, typed: str) -> Check | None:
        count = self.phrases.counter(typed)
        return Check("counter", dict([count]), typed) if count else None
