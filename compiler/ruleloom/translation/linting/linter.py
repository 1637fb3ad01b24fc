"""Checks for mistakes in translations that are up to date."""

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
from ruleloom.i18n.markup import find_term, marks, parts, spellings
from ruleloom.i18n.message import Message
from ruleloom.logs.word_index import NUMERAL, number_value
from ruleloom.translation.items import leftover_faults
from ruleloom.translation.linting.chinese import VALUE, script_problems
from ruleloom.translation.linting.log_words import LogWords
from ruleloom.translation.linting.near_misses import HAN, NearMiss, NearMissFinder
from ruleloom.translation.session import Translation
from ruleloom.translation.terms import glossary, mentions, terms_of
from ruleloom.translation.typed_text import as_stored, loses_line_breaks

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
    """`check` names one of the checks that docs/translation-reference.md lists, such as `placeholder`."""

    id: str  # of the text; empty for a plain file
    check: str
    message: Message
    file: str | None = None
    line: int | None = None


class Linter:
    """Runs the checks that need no printing. Make a new one after the translation changes."""

    def __init__(self, translation: Translation) -> None:
        self._translation = translation
        self._rules = translation.game.rules
        self._language = translation.language
        self._constants = translation.game.settings().constants
        self._terms = {term.id: term for term in glossary(translation)}
        self._samples = plural_samples(self._language)
        self._forms = len(self._samples)

    @cached_property
    def _words(self) -> LogWords:
        return LogWords(self._translation)

    @cached_property
    def near_misses(self) -> NearMissFinder:
        texts = self._rules["texts"]
        words = (self._translation.entry(id).text for id in texts if texts[id]["kind"] == "word")
        known = [spelling for word in words for spelling in spellings(word)[:1]]
        known += [word for term in self._terms.values() for word in term.also]
        return NearMissFinder(self._terms.values(), known, inflects=True)

    def entry(self, id: str, draft: str | None = None) -> list[Problem]:
        """The problems of a stored translation, or of a draft of it."""
        original, entry = self._translation.original(id), self._translation.entry(id)
        text = entry.text if draft is None else as_stored(draft, original.source)
        if not text:
            return []
        problems = [("placeholder", message) for message in faults(text, original, self._rules)]
        problems += [*self._wrong_numbers(original, text), *self._plurals(original, text), *_markup(original, text)]
        problems += script_problems(_literal(text), self._language, original.source)
        if original.kind == "word" or id == "search.synonyms":  # their punctuation is read, not printed
            problems = [pair for pair in problems if pair[0] != "punctuation"]
        if original.kind == "word":
            problems += [("log-word", message) for message in self._words.faults(id, text)]
        elif not original.of_engine and id not in self._terms and self._language != PSEUDO:
            reviewed = entry.reviewed and text == entry.text
            problems += [("glossary", message) for message in self._departures(original, text, reviewed)]
        if loses_line_breaks(entry.text if draft is None else draft, original.source):
            problems.append(("markup", Message("exchange.line-break")))
        if draft is None:
            leftovers = self._translation.item(id).leftovers
        else:
            leftovers = self._translation.leftovers(id, entry._replace(source=original.source, text=text))
        problems += [("leftover", message) for message in leftover_faults(leftovers)]
        if draft is None and entry.logic is None and original.logic:
            problems.append(("logic", Message("lint.untied")))
        file, line = self._translation.where(id) if draft is None else (None, None)
        return list({repr(message): Problem(id, check, message, file, line) for check, message in problems}.values())

    def _wrong_numbers(self, original: Original, text: str) -> Iterator[tuple[str, Message]]:
        """Report a number typed in place of a placeholder, or one that differs from the English."""
        english, written = _numbers(original.source), _numbers(text)
        words = set(re.findall("[a-z]+", original.source.lower()))
        in_words = {number for number, names in _NUMBER_WORDS.items() if words.intersection(names.split())}
        extra = [number for number in written if number not in english]
        spelt = [number_value(numeral) for numeral in re.findall(NUMERAL, _literal(text))]
        for name in dict.fromkeys(shown_values(original.source)):
            value, lost = self._value(name), name not in shown_values(text)
            unexplained = [number for number in extra if number not in in_words]
            hard_coded = [number for number in (extra + spelt if lost else unexplained) if number == value]
            if lost and original.placeholders.get(name) == "Number":
                hard_coded += unexplained
            if hard_coded:
                extra = [number for number in extra if number != hard_coded[0]]
                yield "number", Message("lint.number", number=hard_coded[0], mark=f"{{{name}}}")
        dropped = [number for number in english if number not in written + spelt]
        for number, usual in zip([number for number in extra if number not in in_words], dropped, strict=False):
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
                yield "plural", Message(key, mark=f"{{{part.text}}}", forms=self._forms, numbers=self._samples)
        if original.kind == "term":
            text = term_words(text, original.source)[0]
            needed = len(set(original.source.split("|"))) > 1 and self._forms > 1
            if text.count("|") > 1 or (needed and "|" not in text):
                yield "plural", Message("lint.term-forms")

    def _departures(self, original: Original, text: str, reviewed: bool) -> Iterator[Message]:
        """Report misspelt and missing terms. In a reviewed text, a missing term is taken to be deliberate."""
        literal = _literal(text)
        misses = self.near_misses.misses(literal)
        yield from map(_near_miss, misses)
        if reviewed:
            return
        used = {*self._referred(text), *(miss.term.id for miss in misses)}
        for id in self._referred(original.source):
            term = self._terms.get(id)
            if term and term.forms and id not in used and not mentions(self._spelt_out(text), term):
                yield Message("lint.term-absent", mark=f"[{term.name}]", usual=term.forms[0])

    def _referred(self, text: str) -> list[str]:
        """The text ids of the terms that a text refers to."""
        terms = (find_term(self._rules["terms"], part.text) for part in marks(text) if part.kind == "term")
        return [term["text"] for term in terms if term]

    def _spelt_out(self, text: str) -> str:
        forms = (self._terms[id].forms for id in self._referred(text) if id in self._terms)
        return " ".join([_literal(text), *(form for term_forms in forms for form in term_forms)])


def plural_samples(language: str) -> list[int]:
    """An example number for each of a language's plural forms, in their order."""
    forms = plural_forms(language)
    return [next(number for number in (*range(1, 200), 0) if forms[number] == form) for form in range(max(forms) + 1)]


def _literal(text: str) -> str:
    """The plain words of a text, with VALUE in place of each placeholder, term and icon."""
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
    old, new = ({part.text for part in marks(version) if part.kind == "icon"} for version in (original.source, text))
    for icon in sorted(old ^ new):
        yield "placeholder", Message("catalogue.lost" if icon in old else "catalogue.invented", mark=f"[@{icon}]")


def _near_miss(miss: NearMiss) -> Message:
    return Message("lint.near-miss", found=miss.written, usual=miss.usual, english=miss.term.english[0])


def lint_entry(translation: Translation, id: str, draft: str | None = None) -> list[Problem]:
    return Linter(translation).entry(id, draft)


def lint(translation: Translation, printed: bool = True, size: str | None = None) -> list[Problem]:
    """Every problem of a language. `printed` also tries its fonts, and its aids at their own size or at `size`."""
    linter = Linter(translation)
    # Entries whose English or logic has changed are reported by `status` instead.
    current = [item for item in translation.items() if not {"english", "logic"}.intersection(item.reasons)]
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
        if id := next((id for id, text in texts.items() if character in text), ""):
            problems.append(Problem(id, "font", message, *translation.where(id)))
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
    """Find misspelt glossary terms in any plain text, also where a term runs over the end of a line."""
    if language_tag(language) == "en":
        english = {id: text["source"] for id, text in game.rules["texts"].items()}
        terms = terms_of(game.rules, english)
        near_misses = NearMissFinder(terms, re.findall(r"\w+", " ".join(english.values())), inflects=False)
    else:
        translation = Translation(game, language, overlays).require_started()
        terms, near_misses = glossary(translation), Linter(translation).near_misses
    pieces: list[str] = []
    lines: list[int] = []
    for number, line in enumerate(read_lines(source), 1):
        line = re.sub(r"\w+://[!-~]+", VALUE, line.strip())
        separator = "" if re.search(f"[{HAN}]$", line) else " "
        piece = line + separator if line else "\n.\n"  # no term runs over a blank line
        pieces.append(piece)
        lines += [number] * len(piece)
    misses = near_misses.misses("".join(pieces))
    return [Problem("", "glossary", _near_miss(miss), source.name, lines[miss.start]) for miss in misses]
