"""Faults that a translation can have, though it is up to date."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from ruleloom.files import Source, read_lines
from ruleloom.game.catalogues.entries import Original, faults, printed_form, shown_values, term_words
from ruleloom.game.game import Game
from ruleloom.i18n import language_tag
from ruleloom.i18n.locales import PSEUDO, plural_forms
from ruleloom.i18n.markup import marks, parts, spellings
from ruleloom.i18n.message import Message
from ruleloom.logs.word_index import NUMERAL, number_value
from ruleloom.translation.linting.chinese import VALUE, misfits
from ruleloom.translation.linting.log_words import LogWords
from ruleloom.translation.session import Translation
from ruleloom.translation.terms import HAN, NearMiss, Watch, glossary, mentions, terms_of
from ruleloom.translation.typed_text import as_stored

_NUMBER_WORDS = {
    0: "zero no none nothing",
    1: "one a an once first each every single per",
    2: "two twice second both pair double half",
    3: "three third",
    4: "four fourth",
    5: "five fifth",
    6: "six sixth",
    7: "seven",
    8: "eight",
    9: "nine",
    10: "ten",
}


class Problem(NamedTuple):
    """`check` is placeholder, number, glossary, plural, log-word, script, punctuation, markup, logic, fit or font."""

    id: str  # of the text; empty for a plain file
    check: str
    message: Message
    file: str | None = None
    line: int | None = None


class Linter:
    """The checks that need no printing. Make one anew once the translation has changed."""

    def __init__(self, translation: Translation) -> None:
        self._translation = translation
        self._rules = translation.game.rules
        self._language = translation.language
        self._terms = {term.id: term for term in glossary(translation)}
        self._forms = max(plural_forms(self._language)) + 1

    @cached_property
    def _words(self) -> LogWords:
        return LogWords(self._translation)

    @cached_property
    def watch(self) -> Watch:
        texts = self._rules["texts"]
        words = (self._translation.entry(id).text for id in texts if texts[id]["kind"] == "word")
        known = [one for word in words for one in spellings(word)[:1]]
        known += [word for term in self._terms.values() for word in term.also]
        return Watch(self._terms.values(), known, inflects=True)

    @cached_property
    def _constants(self) -> dict[str, object]:
        return self._translation.game.settings().constants

    def entry(self, id: str, draft: str | None = None) -> list[Problem]:
        """The problems of a stored translation, or of a draft of it."""
        original, entry = self._translation.original(id), self._translation.entry(id)
        text = entry.text if draft is None else as_stored(draft, original.source)
        if not text:
            return []
        found = [*self._placeholders(original, text), *self._plurals(original, text), *_markup(original, text)]
        found += misfits(_literal(text), self._language, original.source)
        if original.kind == "word":
            found = [pair for pair in found if pair[0] != "punctuation"]
            found += [("log-word", message) for message in self._words.faults(id, text)]
        elif not original.of_engine and id not in self._terms and self._language != PSEUDO:
            found += [
                ("glossary", message)
                for message in self._departures(original, text, entry.reviewed and text == entry.text)
            ]
        if draft is None and entry.logic is None and original.logic:
            found.append(("logic", Message("lint.untied")))
        file, line = self._translation.where(id) if draft is None else (None, None)
        return list({repr(message): Problem(id, check, message, file, line) for check, message in found}.values())

    def _placeholders(self, original: Original, text: str) -> Iterator[tuple[str, Message]]:
        yield from (("placeholder", message) for message in faults(text, original, self._rules))
        english, written = _numbers(original.source), _numbers(text)
        words = set(re.findall("[a-z]+", original.source.lower()))
        spoken = {number for number, names in _NUMBER_WORDS.items() if words.intersection(names.split())}
        extra = [number for number in written if number not in english]
        spelt = [number_value(numeral) for numeral in re.findall(NUMERAL, _literal(text))]
        for name in dict.fromkeys(shown_values(original.source)):
            value, lost = self._value(name), name not in shown_values(text)
            found = [number for number in extra + spelt * lost if number == value and (lost or number not in spoken)]
            if lost and original.placeholders.get(name) == "Number":
                found += [number for number in extra if number not in spoken]
            if found:
                extra = [number for number in extra if number != found[0]]
                yield "number", Message("lint.number", number=found[0], mark=f"{{{name}}}")
        dropped = [number for number in english if number not in written + spelt]
        for number, usual in zip([number for number in extra if number not in spoken], dropped, strict=False):
            yield "number", Message("lint.other-number", number=number, usual=usual)

    def _value(self, path: str) -> object:
        name, _, index = path.partition("[")
        value = self._constants.get(name)
        if index and isinstance(value, list):
            return value[int(index[:-1]) - 1] if 0 < int(index[:-1]) <= len(value) else None
        return value

    def _plurals(self, original: Original, text: str) -> Iterator[tuple[str, Message]]:
        counted = {part.text for part in parts(original.source) if len(set(part.forms)) > 1}
        formed = {part.text for part in parts(text) if part.forms}
        for part in parts(text):
            needed = part.forms or (part.text in counted - formed and self._forms > 1)
            if part.kind == "value" and needed and len(part.forms) != self._forms:
                key = "lint.plural" if self._forms > 1 else "lint.no-plural"
                yield "plural", Message(key, mark=f"{{{part.text}}}", forms=self._forms, numbers=self.samples)
        if original.kind == "term":
            text = term_words(text, original.source)[0]
            needed = len(set(original.source.split("|"))) > 1 and self._forms > 1
            if text.count("|") > 1 or (needed and "|" not in text):
                yield "plural", Message("lint.term-forms")

    @cached_property
    def samples(self) -> list[int]:
        return plural_samples(self._language)

    def _departures(self, original: Original, text: str, reviewed: bool) -> Iterator[Message]:
        """A term may be left out on purpose, which a reviewer's mark settles."""
        literal = _literal(text)
        misses = self.watch.misses(literal)
        yield from map(_near_miss, misses)
        used = {*self._referred(text), *(miss.term.id for miss in misses)}
        for id in [] if reviewed else self._referred(original.source):
            term = self._terms.get(id)
            if term and term.forms and id not in used and not mentions(self._spelt_out(text), term):
                yield Message("lint.term-absent", mark=f"[{term.name}]", usual=term.forms[0])

    def _referred(self, text: str) -> list[str]:
        terms = self._rules["terms"]
        names = (part.text for part in marks(text) if part.kind == "term")
        found = (terms.get(name) or terms.get(name[0].lower() + name[1:]) for name in names)
        return [term["text"] for term in found if term]

    def _spelt_out(self, text: str) -> str:
        forms = (self._terms[id].forms for id in self._referred(text) if id in self._terms)
        return " ".join([_literal(text), *(form for some in forms for form in some)])


def plural_samples(language: str) -> list[int]:
    """For each plural form in its order, a number that takes it."""
    forms = plural_forms(language)
    return [next(number for number in (*range(1, 200), 0) if forms[number] == form) for form in range(max(forms) + 1)]


def _literal(text: str) -> str:
    """The words of a text, with a stand-in for each mark."""
    pieces = []
    for part in parts(text):
        if part.kind == "value":
            pieces.append(" ".join(_literal(form).replace("#", VALUE) for form in part.forms) or VALUE)
        elif part.kind != "strong":
            pieces.append(part.text if part.kind == "text" else VALUE)
    return "".join(pieces)


def _numbers(text: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"(?<![\d])\d{1,9}(?!\d)", normalize("NFKC", _literal(text)))]


def _markup(original: Original, text: str) -> Iterator[tuple[str, Message]]:
    if sum(part.kind == "strong" for part in marks(text)) % 2:
        yield "markup", Message("lint.strong")
    old, new = ({part.text for part in marks(one) if part.kind == "icon"} for one in (original.source, text))
    for icon in sorted(old ^ new):
        yield "placeholder", Message("catalogue.lost" if icon in old else "catalogue.invented", mark=f"[@{icon}]")


def _near_miss(miss: NearMiss) -> Message:
    return Message("lint.near-miss", found=miss.found, usual=miss.usual, english=miss.term.english[0])


def lint_entry(translation: Translation, id: str, draft: str | None = None) -> list[Problem]:
    return Linter(translation).entry(id, draft)


def lint(translation: Translation, printed: bool = True, size: str | None = None) -> list[Problem]:
    """Every problem of a language. `printed` also tries its fonts, and its aids at their own size or at `size`."""
    linter = Linter(translation)
    # What is stale for another reason is the business of `status`.
    current = [item for item in translation.items() if item.reasons in ((), ("faulty",), ("marked",))]
    problems = [problem for item in current for problem in linter.entry(item.id)]
    return problems + lint_printing(translation, size=size) if printed else problems


def lint_printing(
    translation: Translation, drafts: Mapping[str, str] | None = None, size: str | None = None
) -> list[Problem]:
    """Text that will not fit its card, and characters with no font. This needs Pango, and takes a second or more."""
    from ruleloom.translation.print_fit import overfull, without_font

    texts = {item.id: item.text for item in translation.items("done")} | dict(drafts or {})
    problems = []
    for character in without_font({*"".join(texts.values())}, translation.language):
        message = Message("lint.no-font", character=character, code=f"U+{ord(character):04X}")
        ids = [id for id, text in texts.items() if character in text][:1]
        problems += [Problem(id, "font", message, *translation.where(id)) for id in ids]
    game = translation.saved_game()
    language = translation.language if translation.started else "en"
    shown = {id: printed_form(text, translation.originals[id]) for id, text in texts.items()}
    for misfit in overfull(game, language, shown, size):
        percent = max(1, round(100 * misfit.fill - 100))
        id = next((id for id in [*(drafts or ()), *misfit.texts] if id in texts), "")
        values = {"face": misfit.face, "size": misfit.size, "texts": misfit.texts[:5], "percent": percent}
        message = Message("lint.overfull" if misfit.fill > 1 else "lint.spills", **values)
        problems.append(Problem(id, "fit", message, *(translation.where(id) if id else (translation.name, None))))
    return problems


def lint_file(game: Game, language: str, source: Source, overlays: Sequence[str | Path] = ()) -> list[Problem]:
    """Where any plain text departs from the game's glossary. A term may run over the end of a line."""
    if language_tag(language) == "en":
        english = {id: text["source"] for id, text in game.rules["texts"].items()}
        terms = terms_of(game.rules, english)
        watch = Watch(terms, re.findall(r"\w+", " ".join(english.values())), inflects=False)
    else:
        translation = Translation(game, language, overlays).require_started()
        terms, watch = glossary(translation), Linter(translation).watch
    pieces: list[str] = []
    lines: list[int] = []
    for number, line in enumerate(read_lines(source), 1):
        line = re.sub(r"\w+://[!-~]+", VALUE, line.strip())
        piece = line if re.search(f"[{HAN}]$", line) else f"{line} " if line else "\n.\n"
        pieces.append(piece)
        lines += [number] * len(piece)
    misses = watch.misses("".join(pieces))
    return [Problem("", "glossary", _near_miss(miss), source.name, lines[miss.start]) for miss in misses]
