"""Wording that is probably left over in a translation: the English itself, or a word that a term no longer has."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import islice

from ruleloom.game.catalogues.entries import ENGLISH, CatalogueEntry, Original, same_english
from ruleloom.game.catalogues.layers import CatalogueLayer
from ruleloom.i18n.markup import marks, spellings
from ruleloom.strings import UNSPACED, fold

MANY_COPIES = 3  # this many English sentences show that a tool filled in the untranslated entries
_COMPOUND_LENGTH = 5  # a word this long is also looked for inside longer words


def _plain(text: str) -> str:
    return " ".join(part.text for part in marks(text) if part.kind == "text")


def is_copy(text: str, source: str) -> bool:
    """Whether a text is the English again, and has words that could be translated."""
    return same_english(text, source) and bool(re.search("[A-Za-z]{2}", _plain(source)))


def is_copied_sentence(text: str, source: str) -> bool:
    """Whether a copy is running text. A name, a number or a single word may well be the same in two languages."""
    if not is_copy(text, source) or re.search("[|/]", _plain(source)):
        return False
    words = re.findall(r"[^\W\d_]+", _plain(source))
    lower_case = sum(word.islower() for word in words)
    return len(words) >= 3 and 2 * lower_case > len(words)


class Leftovers:
    """Finds the leftovers in one language. Make a new one after its layers change."""

    def __init__(self, layers: Sequence[CatalogueLayer], known: Mapping[str, Original]) -> None:
        self._catalogues = [layer.catalogue.entries for layer in layers if layer.origin != "engine"]
        self._is_english = any(layer.language.startswith("en-") for layer in layers)
        self._known = known

    def of(self, entry: CatalogueEntry, original: Original) -> tuple[str, ...]:
        """The old words in an entry, or ENGLISH for a copy, apart from those that the translator has kept."""
        if is_copy(entry.text, entry.source):
            doubted = ENGLISH in entry.doubted or self._is_doubted_sentence(entry) or self._has_many_copies
            return (ENGLISH,) if doubted and not _is_vouched_for(entry) else ()
        if original.of_engine or original.keeps_spellings:
            return ()
        return tuple(word for word in self._old_words if word not in entry.kept and self._spells_out(entry.text, word))

    def _is_doubted_sentence(self, entry: CatalogueEntry) -> bool:
        return not self._is_english and is_copied_sentence(entry.text, entry.source) and not _is_vouched_for(entry)

    @cached_property
    def _has_many_copies(self) -> bool:
        entries = (entry for entries in self._catalogues for entry in entries.values())
        return len(list(islice(filter(self._is_doubted_sentence, entries), MANY_COPIES))) == MANY_COPIES

    @cached_property
    def _terms(self) -> list[list[CatalogueEntry]]:
        """Each translated term's entries, the topmost last."""
        ids = (id for id, original in self._known.items() if original.is_term)
        stacks = ([entries[id] for entries in self._catalogues if id in entries and entries[id].text] for id in ids)
        return [stack for stack in stacks if stack]

    @cached_property
    def _current_words(self) -> set[str]:
        return {
            fold(word) for *_, top in self._terms for word in _forms([*spellings(top.text), *spellings(top.source)])
        }

    @cached_property
    def _old_words(self) -> list[str]:
        words = (word for stack in self._terms for entry in stack for word in _forms(entry.every_spelling))
        return [word for word in dict.fromkeys(words) if fold(word) not in self._current_words]

    def _spells_out(self, text: str, word: str) -> bool:
        plain, word = fold(_plain(text)), fold(word)
        for current in sorted(self._current_words, key=len, reverse=True) if word in plain else ():
            if word in current:
                plain = plain.replace(current, " ")
        if len(word) >= _COMPOUND_LENGTH or re.search(f"[{UNSPACED}]", word):
            return word in plain
        return bool(re.search(rf"\b{re.escape(word)}\w{{0,2}}\b", plain))  # perhaps with an ending


def _is_vouched_for(copy: CatalogueEntry) -> bool:
    return copy.reviewed or ENGLISH in copy.kept


def _forms(words: Sequence[str]) -> list[str]:
    return [form.strip() for word in words for form in word.split("|") if form.strip()]
