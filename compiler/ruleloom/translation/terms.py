"""A game's glossary."""

from collections.abc import Mapping
from typing import NamedTuple

from ruleloom.game.catalogues.entries import term_words
from ruleloom.i18n.markup import spellings
from ruleloom.model import Rules, SourceText
from ruleloom.strings import fold
from ruleloom.translation.session import Translation


class Term(NamedTuple):
    """A glossary term, written `[name]` in texts. `english` and `forms` are its printed forms, the singular first."""

    id: str
    name: str
    english: tuple[str, ...]
    forms: tuple[str, ...]
    about: str
    also: tuple[str, ...] = ()  # other words for it that running text may use


def glossary(translation: Translation) -> list[Term]:
    """The declared terms, then the named things that a text can refer to. An untranslated term has no forms."""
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
        words = spellings(text)[:1] if english["kind"] == "word" else map(str.strip, text.split("|"))
        return tuple(dict.fromkeys(filter(None, words)))

    printed, *also = term_words(texts[id], english["source"]) if english["kind"] == "term" else [texts[id]]
    return Term(id, name, forms(english["source"]), forms(printed), texts.get(f"{id}.about", ""), tuple(also))


def mentions(text: str, term: Term) -> bool:
    """Whether a text has the term written out, perhaps with another ending."""
    folded, words = fold(text), filter(None, (*term.forms, *term.also))
    stems = ([word if len(word) < 5 else word[:-2] for word in fold(form).split()] for form in words)
    return any(all(stem in folded for stem in form) for form in stems)
