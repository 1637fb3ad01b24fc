"""The catalogues that make up one language, each lying over those before it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.files import legacy_source
from ruleloom.game.catalogues.entries import CatalogueEntry, Original, same_english
from ruleloom.game.catalogues.po import GAME, PoCatalogue, every_spelling, read_book
from ruleloom.game.languages import chosen_language
from ruleloom.i18n.chinese import simplified, simplified_spellings
from ruleloom.i18n.locales import is_tag, language_tag, runs_right_to_left
from ruleloom.i18n.message import Message
from ruleloom.model import Rules

Origin = Literal["engine", "derived", "game", "overlay"]
_SHOWN_FAULTS = 20


class CatalogueLayer(NamedTuple):
    language: str
    origin: Origin
    book: PoCatalogue


def catalogue_language(written: str) -> str:
    """The tag of a language that can have a catalogue."""
    tag = chosen_language(written)
    if tag in ("en", "zh"):
        raise RuleloomError(Message("catalogue.english" if tag == "en" else "catalogue.which-chinese"))
    if not is_tag(tag):
        raise RuleloomError(Message("catalogue.not-language", language=written))
    return tag


def languages_of(files: Sequence[Path]) -> dict[Path, str]:
    """Those of a game's files that are named after a language. Of two for one language, the exact name is on top."""
    tags = {path: language_tag(path.stem) for path in sorted(files, key=lambda p: p.stem == language_tag(p.stem))}
    return {path: tag for path, tag in tags.items() if _can_be_spoken(tag)}


def _can_be_spoken(tag: str) -> bool:
    return is_tag(tag) and tag not in ("en", "zh") and not runs_right_to_left(tag)


def game_layers(files: Sequence[Path], encoding: str | None = None) -> list[CatalogueLayer]:
    return [
        CatalogueLayer(tag, "game", read_book(legacy_source(path, encoding)))
        for path, tag in languages_of(files).items()
    ]


def sound(book: PoCatalogue) -> PoCatalogue:
    if book.faults:
        raise ManyErrors(book.faults[:_SHOWN_FAULTS])
    return book


def read_overlay(path: Path | str, encoding: str | None = None) -> CatalogueLayer:
    path = Path(path)
    book = sound(read_book(legacy_source(path, encoding)))
    written = book.header.get("Language") or (path.stem if is_tag(language_tag(path.stem)) else "")
    try:
        if not written:
            raise RuleloomError(Message("catalogue.no-language"))
        return CatalogueLayer(catalogue_language(written), "overlay", book)
    except RuleloomError as error:
        raise RuleloomError(error.message, str(path)) from None


def foreign(book: PoCatalogue, rules: Rules) -> Message | None:
    """Why a catalogue is not this game's. One that names no game is known by its English."""
    if named := book.header.get(GAME):
        return None if named == rules["id"] else Message("catalogue.other-game", found=named, game=rules["id"])
    texts = rules["texts"]
    shared = [same_english(entry.source, texts[id]["source"]) for id, entry in book.entries.items() if id in texts]
    return None if any(shared) or not shared else Message("catalogue.no-match", game=rules["id"])


def require_own(overlay: Path | str, rules: Rules, encoding: str | None = None) -> None:
    """For a command about one game, where another game's overlay can only be a mistake."""
    if fault := foreign(read_overlay(overlay, encoding).book, rules):
        raise RuleloomError(fault, str(overlay))


def stack(language: str, layers: Sequence[CatalogueLayer], known: Mapping[str, Original]) -> list[CatalogueLayer]:
    """One language's layers, the lowest first. Simplified Chinese lies over what is derived from Traditional."""
    own = [layer for layer in layers if layer.language == language]
    if language != "zh-Hans":
        return own
    traditional = [layer.book for layer in layers if layer.language == "zh-Hant"]
    return [*(CatalogueLayer(language, "derived", _derived(book, known)) for book in traditional), *own]


def _derived(traditional: PoCatalogue, known: Mapping[str, Original]) -> PoCatalogue:
    book = PoCatalogue(traditional.name)
    book.logic, book.faults = traditional.logic, traditional.faults
    for id, entry in traditional.entries.items():
        words = every_spelling(entry) if id in known and known[id].kind == "word" else ()
        typed = tuple(one for word in words for one in simplified_spellings(word))
        text = simplified(entry.text)
        book.entries[id] = CatalogueEntry(
            entry.source, text, entry.logic, entry.marked, spellings=typed, line=entry.line
        )
    return book
