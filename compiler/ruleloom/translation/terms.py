"""A game's terms, and words that look like a slip for one of them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ruleloom.game.catalogues.entries import term_words
from ruleloom.i18n.markup import spellings
from ruleloom.model import Rules, SourceText
from ruleloom.strings import distance, fold
from ruleloom.translation.session import Translation

HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
# Particles, pronouns, numerals and the like join words, and are no part of a misspelt one.
_GRAMMAR = frozenset(
    "的了是在和與与及或之其此該该這这那每各個个些有沒没不也都就才再又而並并把被從从到向於于為为以可要會会能"
    "後后前時时我你他她它牠們们一二三四五六七八九十兩两幾几"
)


class Term(NamedTuple):
    """`name` is what stands between brackets in a text. Each list holds the printed forms, the singular first."""

    id: str
    name: str
    english: tuple[str, ...]
    forms: tuple[str, ...]
    about: str
    also: tuple[str, ...] = ()  # other words for it that running text may use


class NearMiss(NamedTuple):
    start: int
    found: str
    term: Term
    usual: str


def glossary(translation: Translation) -> list[Term]:
    """The declared terms, then the named things that a text can refer to. An untranslated one has no forms."""
    ids = [id for id in translation.game.rules["texts"] if id in translation.originals]
    return terms_of(translation.game.rules, {id: translation.entry(id).text for id in ids})


def terms_of(rules: Rules, texts: Mapping[str, str]) -> list[Term]:
    names: dict[str, str] = {f"term.{name}": name for name in rules["glossary"]}
    for name, term in sorted(rules["terms"].items(), key=lambda pair: "." in pair[0]):
        if term["text"].partition(".")[0] in rules["types"]:
            names.setdefault(term["text"], name)

    return [_term(id, name, rules["texts"][id], texts) for id, name in names.items()]


def _term(id: str, name: str, english: SourceText, texts: Mapping[str, str]) -> Term:
    def forms(text: str) -> tuple[str, ...]:
        found = spellings(text)[:1] if english["kind"] == "word" else map(str.strip, text.split("|"))
        return tuple(dict.fromkeys(filter(None, found)))

    printed, *also = term_words(texts[id], english["source"]) if english["kind"] == "term" else [texts[id]]
    return Term(id, name, forms(english["source"]), forms(printed), texts.get(f"{id}.about", ""), tuple(also))


class Watch:
    """Finds near misses of a glossary's terms. `known` are other words of the game, which are no slips."""

    def __init__(self, terms: Iterable[Term], known: Iterable[str], inflects: bool) -> None:
        self._terms = {form: term for term in reversed(list(terms)) for form in term.forms}
        self._known = {fold(word) for word in (*known, *self._terms)}
        self._inflects = inflects
        han = sorted((word for word in self._known if re.fullmatch(f"[{HAN}]{{2,}}", word)), key=len, reverse=True)
        self._exact = re.compile("|".join(han) or "(?!)")
        self._patterns = {form: self._pattern(form) for form in self._terms if re.fullmatch(f"[{HAN}]{{3,}}", form)}

    def _pattern(self, term: str) -> re.Pattern[str]:
        """One character changed, or in a long term one added. A short term must keep its last, the head of the noun."""
        same_size = [word for word in self._terms if len(word) == len(term) and word != term]
        # Where two terms differ in just one place, any character there makes another word, not a slip.
        shapes = [
            f"{term[:at]}([{HAN}]){term[at + 1 :]}"
            for at in range(len(term) - (len(term) == 3))
            if not any(word[:at] == term[:at] and word[at + 1 :] == term[at + 1 :] for word in same_size)
        ]
        shapes += [f"{term[:at]}([{HAN}]){term[at:]}" for at in range(2, len(term) - 1)]
        return re.compile("|".join(shapes) or "(?!)")

    def misses(self, text: str) -> list[NearMiss]:
        return sorted([*self._in_characters(text), *self._in_letters(text)], key=lambda miss: miss.start)

    def _in_characters(self, text: str) -> Iterator[NearMiss]:
        exact = {at for found in self._exact.finditer(text) for at in range(*found.span())}
        for form, pattern in self._patterns.items():
            for found in pattern.finditer(text):
                odd = found.start(found.lastindex or 0)
                if odd not in exact and text[odd] not in _GRAMMAR and form not in found[0]:
                    yield NearMiss(found.start(), found[0], self._terms[form], form)

    def _in_letters(self, text: str) -> Iterator[NearMiss]:
        words = list(re.finditer(f"[^\\W\\d_{HAN}]+", text))
        for form, term in self._terms.items():
            usual = fold(form).replace("-", " ")
            size = len(usual.split())
            if len(usual) < 6 or form in self._patterns:
                continue
            for first, last in zip(words, words[size - 1 :], strict=False):
                written = text[first.start() : last.end()]
                if written[0].lower() == form[0].lower() and self._is_slip(fold(written), usual):
                    yield NearMiss(first.start(), " ".join(written.split()), term, form)

    def _is_slip(self, written: str, usual: str) -> bool:
        if abs(len(written) - len(usual)) > 1 or written in self._known or written.replace("-", " ") == usual:
            return False
        pairs = list(zip(re.split("[ -]", written), usual.split(), strict=False))
        if all(self._same_stem(one, other) for one, other in pairs) or re.search(r"[^\w -]", written):
            return False
        return distance(written.replace("-", " "), usual) == 1 and (len(usual) > 7 or len(written) != len(usual))

    def _same_stem(self, one: str, other: str) -> bool:
        return one.startswith(other) or other.startswith(one) or (self._inflects and one[:-1] == other[:-1])


def mentions(text: str, term: Term) -> bool:
    """Whether a text has the term written out, perhaps with another ending."""
    folded, words = fold(text), filter(None, (*term.forms, *term.also))
    stems = ([word if len(word) < 5 else word[:-2] for word in fold(form).split()] for form in words)
    return any(all(stem in folded for stem in form) for form in stems)
