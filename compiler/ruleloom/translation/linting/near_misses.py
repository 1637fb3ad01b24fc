"""Words that look like a misspelling of a glossary term."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ruleloom.strings import distance, fold
from ruleloom.translation.terms import Term

HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
# Particles, pronouns, numerals and the like join words, and are no part of a misspelt one.
_GRAMMAR = frozenset(
    "的了是在和與与及或之其此該该這这那每各個个些有沒没不也都就才再又而並并把被從从到向於于為为以可要會会能"
    "後后前時时我你他她它牠們们一二三四五六七八九十兩两幾几"
)


class NearMiss(NamedTuple):
    start: int
    written: str
    term: Term
    usual: str


class NearMissFinder:
    """Finds words that look like a misspelt glossary term. The game's other `known` words are never reported."""

    def __init__(self, terms: Iterable[Term], known: Iterable[str], inflects: bool) -> None:
        self._terms = {form: term for term in reversed(list(terms)) for form in term.forms}
        self._known = {fold(word) for word in (*known, *self._terms)}
        self._inflects = inflects
        han = sorted((word for word in self._known if re.fullmatch(f"[{HAN}]{{2,}}", word)), key=len, reverse=True)
        self._exact = re.compile("|".join(han) or "(?!)")
        self._patterns = {form: self._pattern(form) for form in self._terms if re.fullmatch(f"[{HAN}]{{3,}}", form)}

    def _pattern(self, term: str) -> re.Pattern[str]:
        """Match a Chinese term with one character changed or, in a term of four or more, added.

        普利茅斯 gives a pattern that matches 普利矛斯. A term of three must keep its last character, which is the noun
        itself: with another, it is a different word.
        """
        same_size = [word for word in self._terms if len(word) == len(term) and word != term]
        changeable = 2 if len(term) == 3 else len(term)
        # Where two terms differ in just one place, any character there makes another word, not a misspelling.
        shapes = [
            f"{term[:index]}([{HAN}]){term[index + 1 :]}"
            for index in range(changeable)
            if not any(word[:index] == term[:index] and word[index + 1 :] == term[index + 1 :] for word in same_size)
        ]
        shapes += [f"{term[:index]}([{HAN}]){term[index:]}" for index in range(2, len(term) - 1)]
        return re.compile("|".join(shapes) or "(?!)")

    def misses(self, text: str) -> list[NearMiss]:
        return sorted([*self._in_characters(text), *self._in_letters(text)], key=lambda miss: miss.start)

    def _in_characters(self, text: str) -> Iterator[NearMiss]:
        exact = {index for match in self._exact.finditer(text) for index in range(*match.span())}
        for form, pattern in self._patterns.items():
            for match in pattern.finditer(text):
                odd = match.start(match.lastindex or 0)
                if odd not in exact and text[odd] not in _GRAMMAR and form not in match[0]:
                    yield NearMiss(match.start(), match[0], self._terms[form], form)

    def _in_letters(self, text: str) -> Iterator[NearMiss]:
        words = list(re.finditer(f"[^\\W\\d_{HAN}]+", text))
        for form, term in self._terms.items():
            usual = fold(form).replace("-", " ")
            size = len(usual.split())
            if len(usual) < 6 or form in self._patterns:
                continue
            for first, last in zip(words, words[size - 1 :], strict=False):
                written = text[first.start() : last.end()]
                if written[0].lower() == form[0].lower() and self._is_misspelling(fold(written), usual):
                    yield NearMiss(first.start(), " ".join(written.split()), term, form)

    def _is_misspelling(self, written: str, usual: str) -> bool:
        if abs(len(written) - len(usual)) > 1 or written in self._known or written.replace("-", " ") == usual:
            return False
        pairs = list(zip(re.split("[ -]", written), usual.split(), strict=False))
        if all(self._same_stem(word, other) for word, other in pairs) or re.search(r"[^\w -]", written):
            return False
        return distance(written.replace("-", " "), usual) == 1 and (len(usual) > 7 or len(written) != len(usual))

    def _same_stem(self, word: str, other: str) -> bool:
        return word.startswith(other) or other.startswith(word) or (self._inflects and word[:-1] == other[:-1])
