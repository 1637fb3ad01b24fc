"""One line to its entries, for one set of players."""

from __future__ import annotations

from collections.abc import Sequence

from ruleloom.i18n.message import Message
from ruleloom.logs import punctuation
from ruleloom.logs.check_parser import read_check, read_ruling
from ruleloom.logs.event_parser import REMEMBERED, SHORT, Phrases, Shape, Values, remember
from ruleloom.logs.model import Check, Entry, Event
from ruleloom.logs.word_index import Words
from ruleloom.strings import fold

Entries = tuple[Entry, ...]
_Way = tuple[Shape, int, Values, int | None]  # verb, details, and the seat if the text names one


class Lines:
    def __init__(self, phrases: Phrases, names: Sequence[str]) -> None:
        self.phrases = phrases
        self.players = names
        vocabulary = phrases.vocabulary
        pairs = [(name, seat) for seat, name in enumerate(names)]
        pairs += [(word, seat) for seat, words in enumerate(vocabulary.seats) for word in words]
        # The stop of "Ann Jr." is lost at the end of a line, the header's included.
        self.names = Words(pairs + [(name[:-1] if name.endswith(".") else name + ".", seat) for name, seat in pairs])
        self.names.printed = [name for name, _ in pairs]
        self.known: dict[str, Entries] = {"": ()}  # lines that could be read
        self._contents: dict[str, Entries] = {}  # the same, without their bullets and comments
        self.misses = False  # whether any `?` has been read
        self._items: dict[tuple[str, int | None], Entries] = {}
        self._by_player = [verb.by_player for verb in vocabulary.verbs]
        self._nameless = vocabulary.nameless
        # A short cut is safe only for names that are no part of another name, or of any word.
        parts = [part for name in self.names.meanings if " " in name for part in name.split()]
        self._plain_names = {
            name: self.names.meanings[word] for name, _ in pairs if (word := fold(name)) not in parts and word
        }
        if not phrases.parts.isdisjoint([*parts, *self.names.meanings]):
            self._plain_names = {}
        self._plain_words = set(map(fold, self._plain_names))

    def read(self, line: str) -> Entries | list[Message]:
        """The line's entries, or else all that is wrong with it."""
        text = None
        found = self._familiar(line)
        if found is None:
            text = punctuation.content(line)
            found = self._contents.get(text)
        if found is None:
            assert text is not None
            result = self._line(text)
            if isinstance(result, list):
                # A line's own number needs no stop, where the rest can be read without it.
                number = punctuation.pattern(r"\d{1,6}(?:[ 、:：,] ?|$|(?=[^\x00-\x7f]))").match(text)
                if not number or (number.end() == len(text) and line.strip().isdigit()):
                    return result
                rest = self._line(text[number.end() :])
                if isinstance(rest, list):
                    return result
                result = rest
            found = result
        if len(self.known) >= REMEMBERED:
            self.known.clear()
            self._contents.clear()
        if len(line) < SHORT:
            self.known[line] = found
            if text is not None:
                self._contents[text] = found
        return found

    def _named(self, typed: str) -> tuple[int, tuple[str, str]] | None:
        """The seat that the first or second word names, with the text on either side."""
        first, _, rest = typed.partition(" ")
        if first in self._plain_names:
            return self._plain_names[first], ("", rest)
        second, _, rest = rest.partition(" ")
        return (self._plain_names[second], (first, rest)) if first and second in self._plain_names else None

    def _familiar(self, typed: str) -> Entries | None:
        """An event that has been read before with any name, in any game."""
        if (named := self._named(typed)) and (phrase := self.phrases.familiar.get(named[1])):
            return (Event(phrase[0], named[0], phrase[1], typed),)
        return None

    def _remember(self, event: Event, typed: str) -> None:
        named = self._named(typed)
        if named and event.who == named[0] and not (event.others or event.missed):
            remember(self.phrases.familiar, named[1], (event.verb, event.details), typed)

    def _line(self, text: str) -> Entries | list[Message]:
        entries: list[Entry] = []
        faults: dict[str, Message] = {}
        failed: set[str] = set()
        prefix = ""
        last: int | None = None
        items = punctuation.split_items(text)
        for place, item in enumerate(items):
            heads: list[str] = []
            if ":" in item or not item.isascii():
                *heads, item = punctuation.split_colons(item)
            if heads:
                prefix = ""
                while heads and (count := self.phrases.counter(heads[0])):
                    entries.append(Check("counter", dict([count]), heads.pop(0).strip()))
                prefix = " ".join(" ".join(heads).split())
            item = item.strip()
            if not item and not (heads and place == len(items) - 1):
                continue
            typed = f"{prefix} {item}".strip() if prefix else item
            if typed in failed:
                continue
            shown = f"{prefix}: {item}" if prefix and item else typed
            found = self._items.get((shown, last)) or self._item(typed, shown, last)
            if found is None:
                other = self._other(prefix, item, items[place + 1 :], last)
                if isinstance(other, Message):
                    faults.setdefault(repr(other), other)
                    failed.add(typed)
                    last = last or 0  # or the next item would be blamed for having no player
                else:
                    entries.append(other)
                if self._keyword(fold(typed))[0] not in (None, "ruling") or len(failed) >= 20:
                    break  # a check takes the rest of its line
                continue
            entries += found
            final = found[-1]
            if isinstance(final, Event) and final.who is not None and not self._nameless:
                last = final.who
        return list(faults.values()) or tuple(entries)

    def _item(self, typed: str, shown: str, last: int | None) -> Entries | None:
        """An event, a count, or in a nameless game a run of moves."""
        found = self._familiar(typed)
        if found is None:
            text = fold(typed)
            if event := self.event(text, typed, last):
                self._remember(event, typed)
                found = (event,)
            elif count := self._counter(typed):
                found = (count,)
            elif self._nameless:
                found = self.run(text, typed)
        if found and shown != typed and len(found) == 1 and isinstance(one := found[0], Event):
            # Quote it with its colon, and with the player where the line implies one.
            prefix, _, item = shown.partition(": ")
            text = f"{prefix}: {one.text.removesuffix(typed)}{item}"
            found = (Event(one.verb, one.who, one.details, text, one.others),)
        if found:
            remember(self._items, (shown, last), found, typed)
        return found

    def _other(self, prefix: str, item: str, later: list[str], last: int | None) -> Entry | Message:
        """A check, a ruling, or why the item is neither these nor an event."""
        typed = f"{prefix} {item}".strip()
        if prefix and self._keyword(fold(item))[0] == "ruling":
            typed = item
        kind, rest = self._keyword(fold(typed))
        if kind == "ruling":
            return read_ruling(rest, typed, self.names, self.phrases)
        if kind:
            whole = ",".join([f"{prefix}: {item}" if prefix else item, *later])
            return read_check(kind, fold(",".join([rest, *later])), whole, self.names, len(self.players))
        from ruleloom.logs.suggestions import explain

        return explain(self, typed, last)

    def _keyword(self, text: str) -> tuple[str | None, str]:
        """The check or ruling that the text starts with, unless a longer name does."""
        for size, kind, rest in self.phrases.keywords.starts(text):
            if all(length <= size for length, _, _ in self.names.starts(text)):
                return kind, rest
        return None, text

    def _counter(self, typed: str) -> Check | None:
        count = self.phrases.counter(typed)
        return Check("counter", dict([count]), typed) if count else None

    def event(self, text: str, typed: str, last: int | None) -> Event | None:
        """All the folded text as one event. `last` is the player last named on the line."""
        ways = self._ways(self.phrases, text, last)
        if not ways and not text.isascii() and any(map(punctuation.is_unspaced, text)):
            ways = self._ways(self.phrases.loosened, text, last)
        if not ways:
            return None
        if "?" in text:
            self.misses = True
        if len(ways) == 1:
            return self._event(ways[0], typed, last, ())
        best = max(way[0] for way in ways)
        first, *others = [way for way in ways if way[0] == best]
        return self._event(first, typed, last, tuple(self._event(way, typed, last, ()) for way in others))

    def _event(self, way: _Way, typed: str, last: int | None, others: tuple[Event, ...]) -> Event:
        _, verb, values, who = way
        if who is None and last is not None and self._by_player[verb]:
            who, typed = last, " ".join([*self.players[last : last + 1], typed])
        return Event(verb, who, values, typed, others)

    def _ways(self, phrases: Phrases, text: str, last: int | None) -> list[_Way]:
        by_player, loose = self._by_player, phrases.loose
        ways: list[_Way] = []
        for size, seat, rest in self.names.starts(text, loose):
            for shape, verb, values in phrases.read(rest):
                if by_player[verb]:
                    ways.append(((size, *shape), verb, values, seat))
            if ways and not loose and text[size : size + 1] == " " and text[:size] in self._plain_words:
                return ways  # no other word starts so
        for size, verbs, after in phrases.verbs.starts(text, loose):
            for length, seat, rest in self.names.starts(after, loose):
                for verb in verbs:
                    if by_player[verb] and (fit := phrases.details(verb, rest)):
                        ways.append(((size, length, *fit[0]), verb, fit[1], seat))
        for shape, verb, values in phrases.read(text):
            if last is not None or self._nameless or not by_player[verb]:
                ways.append((shape, verb, values, None))
        return ways

    def run(self, text: str, typed: str) -> tuple[Event, ...] | None:
        """Nameless moves with only spaces, or move numbers, between them."""
        # Folding rarely changes the length; where it has not, each move can be quoted as typed.
        shown = typed if len(typed) == len(text) else text
        events, left = self.leading_moves(text, shown)
        return events if events and not left else None

    def leading_moves(self, text: str, shown: str) -> tuple[tuple[Event, ...], str]:
        """As many nameless moves as the text starts with, and what is left."""
        events = []
        place = 0
        while place < len(text):
            if number := punctuation.pattern(r"\d+\.+ ?").match(text, place):
                place = number.end()
                continue
            window = text[place : place + SHORT]
            starts = [(rest, verb) for _, verbs, rest in self.phrases.verbs.starts(window) for verb in verbs]
            starts += [(window, verb) for verb in self.phrases.plain]
            left = [len(way[2]) for rest, verb in starts for way in self.phrases.leading(verb, rest)]
            end = place + len(window) - min(left, default=len(window))
            move = text[place:end].rstrip()
            # `X?` doubts a move; it is not that move and a missed one.
            doubted = text[end : end + 1] == "?" and text[end - 1] != " "
            event = self.event(move, shown[place : place + len(move)], None) if move and not doubted else None
            if event is None:
                break
            events.append(event)
            place = end
        return tuple(events), text[place:]
