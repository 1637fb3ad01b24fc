"""Reads what fits in a small box of a score sheet: names cut short, and verbs that the box implies.

Each word of a name may be cut to its first letters, and any but the first left out: `PuC` and `Puer` are Puerto
Cabello. A text is tried as a run of events, in every way. A reading costs one for each short name and each further
event, and two for each verb that it supplies other than the box's own. The cheapest counts only if no other costs as
little.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from ruleloom.logs.model import DetailWords, Vocabulary
from ruleloom.logs.punctuation import pattern
from ruleloom.strings import fold

_MOST_WORDS = 12  # in one item
_NAME_WORDS = 4
_LONGEST = 24  # letters of a short form
_KEPT = 6  # readings of equal cost
_folded = lru_cache(maxsize=4096)(fold)  # the same words are compared for every cell


def name_parts(name: str) -> list[str]:
    """The words of a name. Each Chinese character is one."""
    return pattern(r"[\u2e80-\U0003ffff]|[^\s\-\u2e80-\U0003ffff]+").findall(name)


def is_short_for(short: str, name: str) -> bool:
    """Both are folded. A name with a digit in it, such as a cell's, has no short form."""
    if name[:1] != short[:1] or len(short) > _LONGEST or any(map(str.isdecimal, name)):
        return False
    used = {0}  # how many of the letters the words so far can account for
    for index, part in enumerate(name_parts(name)):
        ends = {at + size for at in used for size in range(1, len(part) + 1) if short.startswith(part[:size], at)}
        used = ends | used if index else ends
    return len(short) in used


def named(text: str, words: Mapping[str, int]) -> tuple[int, dict[int, str]]:
    """The values that a text may name, each with its word, and the cost: 0 if it is written in full."""
    text = fold(text)
    whole = {value: word for word, value in words.items() if _folded(word) == text}
    if whole:
        return 0, whole
    short = text.replace(" ", "").replace(".", "").replace("-", "")
    return 1, {value: word for word, value in reversed(list(words.items())) if is_short_for(short, _folded(word))}


class Spelt(NamedTuple):
    """One event of a reading."""

    seat: int | None
    verb: int
    details: tuple[str, ...]


_Reading = tuple[Spelt, ...]


class ShortForms:
    def __init__(self, vocabulary: Vocabulary, names: Sequence[str]) -> None:
        self._vocabulary = vocabulary
        self._names = names
        self.players = {word: seat for seat, words in enumerate(vocabulary.seats) for word in words}
        self.players |= {name: seat for seat, name in enumerate(names)}
        self._verbs = {word: index for index, verb in enumerate(vocabulary.verbs) for word in verb.words}

    def readings(self, text: str, seat: int | None, verbs: Sequence[int], given: str = "") -> list[list[str]]:
        """The cheapest ways to spell the text out as lines of a log.

        `verbs` may be left out, the first of them at no cost. `given` is that verb's first detail.
        """
        words = pattern(r"(?<=[^\x00-\x7f])(?=[\d?])|(?<=\d)(?=[^\x00-\x7f])|\s+").split(fold(text))
        if len(words) > _MOST_WORDS:
            return []
        memo: dict[tuple[int, int | None], tuple[int, list[_Reading]]] = {}

        def read(at: int, seat: int | None) -> tuple[int, list[_Reading]]:
            if at == len(words):
                return 0, [()]
            if (at, seat) not in memo:
                costs: dict[_Reading, int] = {}
                for cost, end, event in self._events(words, at, seat, verbs, given):
                    more, endings = read(end, seat if event.seat is None else event.seat)
                    cost += at > 0
                    for ending in endings:
                        costs[event, *ending] = min(cost + more, costs.get((event, *ending), cost + more))
                least = min(costs.values(), default=0)
                memo[at, seat] = least, [reading for reading, cost in costs.items() if cost == least][:_KEPT]
            return memo[at, seat]

        return [list(map(self._line, reading)) for reading in read(0, seat)[1]]

    def _line(self, event: Spelt) -> str:
        who = [] if event.seat is None else [self._names[event.seat]]
        return " ".join([*who, self._vocabulary.verbs[event.verb].words[0], *event.details])

    def _events(
        self, words: list[str], at: int, seat: int | None, implied: Sequence[int], given: str
    ) -> Iterator[tuple[int, int, Spelt]]:
        """Each event that may start at this word, with its cost and where it ends."""
        subjects = [(0, at, seat)]
        if seat is None or at == 0:
            subjects += [(cost, end, who) for cost, end, who, _ in _names_at(words, at, self.players)]
        if seat is None and words[at] in (numbers := [str(n) for n in range(1, len(self._names) + 1)]):
            subjects.append((1, at + 1, numbers.index(words[at])))
        for first_cost, start, who in subjects:
            heads = [(cost, end, verb, False) for cost, end, verb, _ in _names_at(words, start, self._verbs)]
            heads = [head for head in heads if head[0] == 0 or head[2] in implied]
            heads += [(2 * (verb != implied[0] or at > 0), start, verb, True) for verb in implied]
            for verb_cost, after, index, unwritten in heads:
                verb = self._vocabulary.verbs[index]
                details = [detail for detail in verb.details if detail.written]
                known = (given,) if given and unwritten and index == implied[0] else ()
                if verb.by_player and who is None and not self._vocabulary.nameless:
                    continue
                for cost, end, values in _details_at(words, after, details[len(known) :]):
                    if end > start and (verb.by_player or start == at):
                        spelt = Spelt(who if verb.by_player else None, index, (*known, *values))
                        yield first_cost + verb_cost + cost, end, spelt


def _names_at(words: list[str], at: int, names: Mapping[str, int]) -> Iterator[tuple[int, int, int, str]]:
    """The cost, end, value and word of each name that may start at this word."""
    for end in range(at + 1, min(at + _NAME_WORDS, len(words)) + 1):
        cost, values = named(" ".join(words[at:end]), names)
        yield from ((cost, end, value, _first_word(names, value)) for value in values)


def _first_word(names: Mapping[str, int], wanted: int) -> str:
    return next(word for word, value in names.items() if value == wanted)


def _details_at(words: list[str], at: int, details: list[DetailWords]) -> Iterator[tuple[int, int, tuple[str, ...]]]:
    if not details:
        yield 0, at, ()
        return
    detail, word = details[0], "".join(words[at : at + 1])
    starts = [(cost, end, name) for cost, end, _, name in _names_at(words, at, detail.words)]
    if word == "?" or (detail.numbers and pattern(r"-?\d{1,9}").fullmatch(word) and int(word) in detail.numbers):
        starts.append((0, at + 1, word))
    for cost, end, name in starts if not (detail.several and detail.several.divided) else []:
        longer = islice(_details_at(words, end, details), _KEPT) if detail.several else ()
        for more, last, rest in chain(longer, _details_at(words, end, details[1:])):
            yield cost + more, last, (name, *rest)
