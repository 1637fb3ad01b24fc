"""Parses one event, such as `Ann buy 3`, for one set of players."""

from collections.abc import Sequence

from ruleloom.logs import punctuation
from ruleloom.logs.memo import SHORT, remember
from ruleloom.logs.model import Event
from ruleloom.logs.phrases import Phrases, Shape, Values
from ruleloom.logs.word_index import Words
from ruleloom.strings import fold

_Parse = tuple[Shape, int, Values, int | None]  # shape, verb, details, and the seat if the text names one


class EventParser:
    """Finds the player's name, before or after the verb, and leaves the rest to `Phrases`."""

    def __init__(self, phrases: Phrases, names: Sequence[str]) -> None:
        self.phrases = phrases
        self.players = names
        vocabulary = phrases.vocabulary
        pairs = [(name, seat) for seat, name in enumerate(names)]
        pairs += [(word, seat) for seat, words in enumerate(vocabulary.seats) for word in words]
        # "Ann Jr." loses its full stop at the end of a line, so each name is read with and without one.
        self.names = Words(pairs + [(name[:-1] if name.endswith(".") else name + ".", seat) for name, seat in pairs])
        self.names.printed = [name for name, _ in pairs]
        self.misses = False  # whether any `?` has been read
        self._by_player = [verb.by_player for verb in vocabulary.verbs]
        self._nameless = vocabulary.nameless
        # A name is plain if it is no part of another name, or of any word. It can then be found by splitting at spaces.
        parts = [part for name in self.names.meanings if " " in name for part in name.split()]
        self._plain_names = {
            name: self.names.meanings[word] for name, _ in pairs if (word := fold(name)) not in parts and word
        }
        if not phrases.parts.isdisjoint([*parts, *self.names.meanings]):
            self._plain_names = {}
        self._plain_words = set(map(fold, self._plain_names))

    def _split_at_name(self, typed: str) -> tuple[int, tuple[str, str]] | None:
        """The seat that the first or second word names, with the text on either side."""
        first, _, rest = typed.partition(" ")
        if first in self._plain_names:
            return self._plain_names[first], ("", rest)
        second, _, rest = rest.partition(" ")
        return (self._plain_names[second], (first, rest)) if first and second in self._plain_names else None

    def recall(self, typed: str) -> tuple[Event, ...] | None:
        """The event, if the same words have been parsed before, with any player's name."""
        if (named := self._split_at_name(typed)) and (phrase := self.phrases.seen_events.get(named[1])):
            return (Event(phrase[0], named[0], phrase[1], typed),)
        return None

    def memorise(self, event: Event, typed: str) -> None:
        """Store an unambiguous event without its player, for `recall` under any set of players."""
        named = self._split_at_name(typed)
        if named and event.who == named[0] and not (event.others or event.missed):
            remember(self.phrases.seen_events, named[1], (event.verb, event.details), typed)

    def parse(self, text: str, typed: str, last_seat: int | None) -> Event | None:
        """The whole of the folded `text` as one event. `last_seat` is the player last named on the line."""
        parses = self._parses(self.phrases, text, last_seat)
        if not parses and not text.isascii() and any(map(punctuation.is_unspaced, text)):
            parses = self._parses(self.phrases.loosened, text, last_seat)
        if not parses:
            return None
        if "?" in text:
            self.misses = True
        if len(parses) == 1:
            return self._event(parses[0], typed, last_seat, ())
        best = max(parse[0] for parse in parses)
        first, *others = [parse for parse in parses if parse[0] == best]
        return self._event(first, typed, last_seat, tuple(self._event(parse, typed, last_seat, ()) for parse in others))

    def _event(self, parse: _Parse, typed: str, last_seat: int | None, others: tuple[Event, ...]) -> Event:
        _, verb, values, who = parse
        if who is None and last_seat is not None and self._by_player[verb]:
            who, typed = last_seat, " ".join([*self.players[last_seat : last_seat + 1], typed])
        return Event(verb, who, values, typed, others)

    def _parses(self, phrases: Phrases, text: str, last_seat: int | None) -> list[_Parse]:
        by_player, loose = self._by_player, phrases.loose
        parses: list[_Parse] = []
        for size, seat, rest in self.names.starts(text, loose):
            for shape, verb, values in phrases.read(rest):
                if by_player[verb]:
                    parses.append(((size, *shape), verb, values, seat))
            if parses and not loose and text[size : size + 1] == " " and text[:size] in self._plain_words:
                return parses  # no longer name or verb starts with a plain name
        for size, verbs, after in phrases.verbs.starts(text, loose):
            for length, seat, rest in self.names.starts(after, loose):
                for verb in verbs:
                    if by_player[verb] and (fit := phrases.details(verb, rest)):
                        parses.append(((size, length, *fit[0]), verb, fit[1], seat))
        for shape, verb, values in phrases.read(text):
            if last_seat is not None or self._nameless or not by_player[verb]:
                parses.append((shape, verb, values, None))
        return parses

    def parse_moves(self, text: str, typed: str) -> tuple[Event, ...] | None:
        """The whole text as moves with no names, separated only by spaces or move numbers."""
        # Folding rarely changes the length; where it has not, each move can be quoted as typed.
        shown = typed if len(typed) == len(text) else text
        events, left = self.leading_moves(text, shown)
        return events if events and not left else None

    def leading_moves(self, text: str, shown: str) -> tuple[tuple[Event, ...], str]:
        """As many nameless moves as the text starts with, and what is left."""
        events = []
        offset = 0
        while offset < len(text):
            if number := punctuation.pattern(r"\d+\.+ ?").match(text, offset):
                offset = number.end()
                continue
            window = text[offset : offset + SHORT]
            starts = [(rest, verb) for _, verbs, rest in self.phrases.verbs.starts(window) for verb in verbs]
            starts += [(window, verb) for verb in self.phrases.plain]
            left = [len(after) for rest, verb in starts for _, _, after in self.phrases.leading(verb, rest)]
            end = offset + len(window) - min(left, default=len(window))
            move = text[offset:end].rstrip()
            # A `?` that touches a move queries it. It must not be read as a second, missed move.
            doubted = text[end : end + 1] == "?" and text[end - 1] != " "
            event = self.parse(move, shown[offset : offset + len(move)], None) if move and not doubted else None
            if event is None:
                break
            events.append(event)
            offset = end
        return tuple(events), text[offset:]
