"""Parses a detail that is a list or a set: `2C QS AH`, `2 wood and brick`, `[1 + 3]`, `? ? ?`."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ruleloom import limits
from ruleloom.i18n.message import Message
from ruleloom.logs.model import DetailWords, ListShape
from ruleloom.logs.punctuation import pattern
from ruleloom.logs.word_index import Words, leading_number

Members = tuple[int | None, ...]  # None stands for a `?`
ReadValues = Callable[[DetailWords, str], list[tuple[int, int | None, str]]]
_OPENING, _CLOSING = "([{「【", ")]}」】"


class ListReading(NamedTuple):
    sizes: tuple[int, ...]  # the length of each word
    members: Members
    rest: str  # of the text


class ListParser:
    """`values` reads one member. `words` holds the log words "and", "for" and "none"."""

    def __init__(self, values: ReadValues, words: Words[str], loose: bool) -> None:
        self._values = values
        self._words = words
        self._loose = loose

    def values(self, detail: DetailWords, text: str) -> Iterator[tuple[tuple[int, ...], Members | None, str]]:
        """Each value of the detail that the text starts with, as an event holds it."""
        shape = detail.several
        assert shape
        for sizes, members, rest in self.readings(detail, text):
            if members == (None,) and not (shape.unseen and len(shape.lengths) == 1):
                yield sizes, None, rest  # a lone `?` is the whole detail
            elif members == (None,):
                yield sizes, _held(shape, members * shape.lengths[0]), rest
            elif not fault(detail, members):
                yield sizes, _held(shape, members), rest

    def readings(self, detail: DetailWords, text: str) -> list[ListReading]:
        """Each run of members that the text starts with, of any length, the longest first."""
        assert detail.several
        start = text.lstrip(_OPENING + " ")
        runs = [ListReading((), (), start)]
        seen = set()
        for sizes, members, rest in runs:  # grows as longer runs are found
            for after in self._past_joiner(detail, rest) if members else [rest]:
                for size, more, left in self._members(detail, after):
                    if (state := (len(members) + len(more), left)) not in seen and len(members) <= limits.MEMBERS:
                        seen.add(state)
                        runs.append(ListReading((*sizes, size), members + more, left))
        runs += [ListReading((len(start) - len(rest),), (), rest) for rest in self._past("none", start)]
        runs.sort(key=lambda run: len(run.rest))
        return [run._replace(rest=rest) for run in runs for rest in self._past_end(detail.several, run.rest)]

    def continues(self, detail: DetailWords, text: str) -> bool:
        return any(any(self._members(detail, rest)) for rest in self._past_joiner(detail, text))

    def _past(self, word: str, text: str) -> list[str]:
        return [rest for _, key, rest in self._words.starts(text, self._loose) if key == word]

    def _past_joiner(self, detail: DetailWords, text: str) -> list[str]:
        # `1-3` could mean 1, 2 and 3, so a dash joins only members that are not numbers.
        marks = "+&" + "/" * (not (detail.several and detail.several.divided)) + "-" * (detail.numbers is None)
        return [text, *self._past("and", text), *([text[1:].lstrip()] if text and text[0] in marks else [])]

    def _past_end(self, shape: ListShape, text: str) -> list[str]:
        rest = text.lstrip(_CLOSING + " ")
        past = [rest[1:].lstrip()] if rest[:1] == "/" else self._past("for", rest)
        return [*filter(None, past), *([] if shape.divided and rest == text and rest else [rest])]

    def _members(self, detail: DetailWords, text: str) -> Iterator[tuple[int, Members, str]]:
        """One member, or one with a count: `2 wood`, `wood x2`."""
        singles = self._values(detail, text)
        counted = detail.several and detail.several.repeats
        for size, value, rest in singles:
            if counted and (times := pattern(r"[x×*] ?([1-9]\d?)(?!\d) ?").match(rest)):
                yield size, (value,) * int(times[1]), rest[times.end() :]
            yield size, (value,), rest
        if counted and not singles and detail.numbers is None and (number := leading_number(text)):
            _, count, after = number
            for left in (
                (after, pattern(r"^[x×*個个張张枚塊块] ?").sub("", after)) if 0 < count <= limits.MEMBERS else ()
            ):
                yield from ((size, (value,) * count, rest) for size, value, rest in self._values(detail, left))


def _held(shape: ListShape, members: Members) -> Members:
    """Put the members in order, unless the order matters. A `?` that the table need not know is no missed detail."""
    if shape.unseen:
        members = tuple(limits.UNSEEN + at if member is None else member for at, member in enumerate(members))
    return members if shape.ordered else tuple(sorted(members, key=lambda member: (member is None, member)))


def fault(detail: DetailWords, members: Members) -> Message | None:
    """Why these members cannot be the detail, if they cannot."""
    shape = detail.several
    assert shape
    if len(members) not in shape.lengths:
        low, high = shape.lengths.start, shape.lengths.stop - 1
        id = "exactly" if low == high else "too-few" if len(members) < low else "too-many"
        return Message(f"lists.{id}", label=detail.label, found=len(members), count=max(low, min(high, len(members))))
    if shape.repeats:
        return None
    twice = next((member for member in members if member is not None and members.count(member) > 1), None)
    if twice is None:
        return None
    return Message("lists.twice", word=next((word for word in detail.words if detail.words[word] == twice), twice))
