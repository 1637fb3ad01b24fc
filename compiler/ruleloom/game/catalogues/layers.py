"""The catalogues that make up one language. Each layer overrides those before it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.files import Source
from ruleloom.game.catalogues.entries import ENGLISH, Original, same_english
from ruleloom.game.catalogues.po import GAME, PoCatalogue, read_catalogue, recover_logic
from ruleloom.game.languages import chosen_language
from ruleloom.i18n.chinese import simplified, simplified_spellings
from ruleloom.i18n.locales import is_tag, language_tag, matching_tag, runs_right_to_left
from ruleloom.i18n.message import Message
from ruleloom.model import Rules

Origin = Literal["engine", "derived", "game", "overlay"]
_SHOWN_FAULTS = 20


class CatalogueLayer(NamedTuple):
    language: str
    origin: Origin
    catalogue: PoCatalogue


def catalogue_language(written: str) -> str:
    """Normalise a language tag, and refuse one that cannot have a catalogue."""
    tag = chosen_language(written)
    if tag in ("en", "zh"):
        raise RuleloomError(Message("catalogue.english" if tag == "en" else "catalogue.which-chinese"))
    if not is_tag(tag):
        raise RuleloomError(Message("catalogue.not-language", language=written))
    return tag


def languages_of(files: Sequence[Path]) -> dict[Path, str]:
    """The language of each file that is named after one. `zh-Hant.po` comes after, and so overrides, `zh_TW.po`."""
    ordered = sorted(files, key=lambda path: path.stem == language_tag(path.stem))
    tags = {path: language_tag(path.stem) for path in ordered}
    usable = {tag for tag in tags.values() if is_tag(tag) and tag not in ("en", "zh") and not runs_right_to_left(tag)}
    return {path: tag for path, tag in tags.items() if tag in usable}


def game_layers(files: Sequence[Path], encoding: str | None = None) -> list[CatalogueLayer]:
    tags = languages_of(files)
    return [CatalogueLayer(tag, "game", read_catalogue(Source(str(path)), encoding)) for path, tag in tags.items()]


def require_valid(catalogue: PoCatalogue) -> PoCatalogue:
    if catalogue.faults:
        raise ManyErrors(catalogue.faults[:_SHOWN_FAULTS])
    return catalogue


def read_overlay(path: Path | str, encoding: str | None = None, languages: Sequence[str] = ()) -> CatalogueLayer:
    """Read an overlay. Its language takes the tag that it has among `languages`."""
    path = Path(path)
    catalogue = require_valid(read_catalogue(Source(str(path)), encoding))
    written = catalogue.header.get("Language") or (path.stem if is_tag(language_tag(path.stem)) else "")
    try:
        if not written:
            raise RuleloomError(Message("catalogue.no-language"))
        return CatalogueLayer(matching_tag(catalogue_language(written), languages), "overlay", catalogue)
    except RuleloomError as error:
        raise RuleloomError(error.message, str(path)) from None


def game_mismatch(catalogue: PoCatalogue, rules: Rules) -> Message | None:
    """Why a catalogue is not this game's, or None. One that names no game is recognised by its English."""
    if named := catalogue.header.get(GAME):
        return None if named == rules["id"] else Message("catalogue.other-game", found=named, game=rules["id"])
    texts = rules["texts"]
    shared = [same_english(entry.source, texts[id]["source"]) for id, entry in catalogue.entries.items() if id in texts]
    return None if any(shared) or not shared else Message("catalogue.no-match", game=rules["id"])


def require_own(overlay: Path | str, rules: Rules, encoding: str | None = None) -> None:
    """Refuse an overlay for another game. For commands that work on a single game."""
    if fault := game_mismatch(read_overlay(overlay, encoding).catalogue, rules):
        raise RuleloomError(fault, str(overlay))


def stack(language: str, layers: Sequence[CatalogueLayer], known: Mapping[str, Original]) -> list[CatalogueLayer]:
    """One language's layers, lowest first. Simplified Chinese starts with layers converted from Traditional."""
    for layer in layers:
        recover_logic(layer.catalogue, known)
    own = [layer for layer in layers if layer.language == language]
    if language != "zh-Hans":
        return own
    traditional = [layer.catalogue for layer in layers if layer.language == "zh-Hant"]
    return [*(CatalogueLayer(language, "derived", _to_simplified(catalogue, known)) for catalogue in traditional), *own]


def _to_simplified(traditional: PoCatalogue, known: Mapping[str, Original]) -> PoCatalogue:
    entries = {}
    for id, entry in traditional.entries.items():
        words = entry.every_spelling if id in known and known[id].keeps_spellings else ()
        typed = tuple(spelling for word in words for spelling in simplified_spellings(word))
        text = simplified(entry.text)
        kept = tuple(spelling for word in entry.kept for spelling in (word, *simplified_spellings(word)))
        if entry.reviewed and entry.text == entry.source:
            kept += (ENGLISH,)
        entries[id] = entry._replace(text=text, spellings=typed, kept=kept, reviewed=False, comment="", flags=())
    return replace(traditional, entries=entries)
