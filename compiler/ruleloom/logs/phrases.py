"""Parses the part of an event that is the same whoever plays: a verb and its details."""

from __future__ import annotations

from functools import cache, cached_property
from itertools import chain
from typing import Any

from ruleloom.logs.list_parser import ListParser
from ruleloom.logs.memo import remember
from ruleloom.logs.model import DetailWords, Vocabulary
from ruleloom.logs.punctuation import pattern
from ruleloom.logs.word_index import NUMERAL, Words, leading_number, number_value
from ruleloom.strings import fold

Values = tuple[Any, ...]  # as in `Event.details`
Shape = tuple[int, ...]  # the length of each word
Phrase = tuple[Shape, int, Values]  # shape, verb, details


class Phrases:
    """Matches folded text against a game's verbs and their details.

    Words may hold spaces and Chinese has none, so a text can often be split in several ways. Each way has a shape,
    the lengths of its words in order, and the greatest shape wins. With the places `port` and `port royal`,
    `sail port royal` has the shape (4, 10), which beats any reading that starts (4, 4).

    With `loose`, Latin words need no space between them, as in a line of Chinese.
    """

    def __init__(self, vocabulary: Vocabulary, loose: bool = False) -> None:
        self.vocabulary = vocabulary
        self.loose = loose
        verbs_by_word: dict[str, list[int]] = {}
        for index, verb in enumerate(vocabulary.verbs):
            for folded in dict.fromkeys(map(fold, verb.words)):
                verbs_by_word.setdefault(folded, []).append(index)
        self.verbs = Words((word, verbs_by_word[fold(word)]) for verb in vocabulary.verbs for word in verb.words)
        self.plain = [index for index, verb in enumerate(vocabulary.verbs) if verb.plain]
        self.with_lists = {at for at, verb in enumerate(vocabulary.verbs) if any(part.several for part in verb.details)}
        self.seen_events: dict[
            tuple[str, str], tuple[int, Values]
        ] = {}  # EventParser's memo, shared by all sets of players
        self._counts: dict[str, tuple[int, int] | None] = {}
        self._detail_words: dict[int, Words[int]] = {}
        self._phrases: dict[str, list[Phrase]] = {}
        self._tables = cache(self._whole_words)
        self._details: dict[tuple[int, str], tuple[Shape, Values] | None] = {}

    @cached_property
    def loosened(self) -> Phrases:
        return Phrases(self.vocabulary, loose=True)

    @cached_property
    def keywords(self) -> Words[str]:
        """The words that start a check or a ruling."""
        return self.keywords_for("score", "result", "winner", "ruling")

    @cached_property
    def lists(self) -> ListParser:
        return ListParser(self.values, self.keywords_for("and", "for", "none"), self.loose)

    @cached_property
    def parts(self) -> set[str]:
        """The verbs and details, split at their spaces."""
        tables = {self.words_of(detail) for verb in self.vocabulary.verbs for detail in verb.details if detail.written}
        return set(" ".join(chain(self.verbs.meanings, *(words.meanings for words in tables))).split())

    def keywords_for(self, *keys: str) -> Words[str]:
        return Words((word, key) for key in keys for word in self.vocabulary.keywords.get(key, ()))

    def words_of(self, detail: DetailWords) -> Words[int]:
        # Details of one type share their mapping, so it is indexed once. The vocabulary keeps its id in use.
        words = self._detail_words.get(id(detail.words))
        if words is None:
            words = self._detail_words[id(detail.words)] = Words(detail.words.items())
        return words

    def read(self, text: str) -> list[Phrase]:
        """Every way to read all the text as a verb, which may be the unwritten plain one, and its details."""
        phrases = self._phrases.get(text)
        if phrases is None:
            phrases = [
                ((size, *fit[0]), verb, fit[1])
                for size, verbs, rest in self.verbs.starts(text, self.loose)
                for verb in verbs
                if (fit := self.details(verb, rest))
            ]
            phrases += [(fit[0], verb, fit[1]) for verb in self.plain if text and (fit := self.details(verb, text))]
            remember(self._phrases, text, phrases, text)
        return phrases

    def details(self, verb: int, text: str) -> tuple[Shape, Values] | None:
        """All the text as the verb's details, taking the longest words that fit."""
        if verb not in self.with_lists and (spaced := self._spaced(verb, text)):
            return spaced
        key = verb, text
        if key in self._details:
            return self._details[key]
        fit = next(((shape, values) for shape, values, rest in self.leading(verb, text) if not rest), None)
        remember(self._details, key, fit, text)
        return fit

    def _spaced(self, verb: int, text: str) -> tuple[Shape, Values] | None:
        """The fast path for the usual case: one word for each detail, and a space between them."""
        words = text.split(" ")
        values: list[int | None] = []
        used = 0
        for table in self._tables(verb):
            if table is None:
                values.append(0)
            elif used < len(words) and words[used] in table:
                values.append(table[words[used]])
                used += 1
            else:
                return None
        return (tuple(map(len, words)), tuple(values)) if used == len(words) else None

    def _whole_words(self, verb: int) -> list[dict[str, int] | None]:
        return [
            self.words_of(detail).whole if detail.written else None for detail in self.vocabulary.verbs[verb].details
        ]

    def leading(self, verb: int, text: str) -> list[tuple[Shape, Values, str]]:
        """Each way in which the text starts with the verb's details, best first, with what is left over."""
        ways: dict[str, tuple[Shape, Values]] = {text: ((), ())}
        for detail in self.vocabulary.verbs[verb].details:
            if not detail.written:
                first = () if detail.several else detail.numbers[0] if detail.numbers else 0
                ways = {rest: (shape, (*values, first)) for rest, (shape, values) in ways.items()}
                continue
            earlier, ways = ways, {}
            for left, (shape, values) in earlier.items():
                if detail.several:
                    for sizes, members, rest in self.lists.values(detail, left):
                        ways.setdefault(rest, ((*shape, *sizes), (*values, members)))
                    continue
                for size, value, rest in self.values(detail, left):
                    ways.setdefault(rest, ((*shape, size), (*values, value)))
            if not ways:
                break
        return [(shape, values, rest) for rest, (shape, values) in ways.items()]

    def starts_with_member(self, text: str) -> bool:
        """Whether the text starts as the rest of some verb's list could."""
        details = (detail for verb in self.with_lists for detail in self.vocabulary.verbs[verb].details)
        return any(self.lists.continues(detail, text) for detail in details if detail.several and detail.written)

    def values(self, detail: DetailWords, text: str) -> list[tuple[int, int | None, str]]:
        """Each value of the detail that the text starts with, longest first."""
        if text[:1] == "?":
            return [(1, None, text[1:].lstrip())]
        words = self.words_of(detail)
        matches: list[tuple[int, int | None, str]] = [*words.starts(text, self.loose)]
        if (detail.numbers is not None or not matches) and (number := leading_number(text)):
            size, value, rest = number
            if detail.numbers is not None and value in detail.numbers:
                matches = sorted([number, *matches], key=lambda match: -match[0])
            elif not matches and text[0] not in "+-" and str(value) in words.meanings:  # 08 is the piece called 8
                matches.append((size, words.meanings[str(value)], rest))
        return matches

    def counter(self, typed: str) -> tuple[int, int] | None:
        """The counter and the count, if that is all the text says."""
        if typed in self._counts:
            return self._counts[typed]
        count = self._count(fold(typed))
        remember(self._counts, typed, count, typed)
        return count

    def _count(self, text: str) -> tuple[int, int] | None:
        for index, before, after in self._counters:
            if text.startswith(before) and text.endswith(after):
                count = text[len(before) : len(text) - len(after)].strip()
                if (count.isdecimal() and len(count) < 10) or (
                    not count.isascii() and pattern(NUMERAL).fullmatch(count)
                ):
                    return index, number_value(count)
        return None

    @cached_property
    def counter_words(self) -> list[str]:
        forms = (form.partition("{n}")[0].strip() for forms in self.vocabulary.counters for form in forms)
        return [word for word in forms if word]

    @cached_property
    def _counters(self) -> list[tuple[int, str, str]]:
        forms = (
            (index, form.partition("{n}")) for index, forms in enumerate(self.vocabulary.counters) for form in forms
        )
        return [(index, fold(before), fold(after)) for index, (before, _, after) in forms]
