"""The engine's own messages, from messages/AREA.toml."""

from functools import cache
from typing import NotRequired, TypedDict

from ruleloom import resources
from ruleloom.cache import cached
from ruleloom.i18n.locales import PSEUDO, language_tag, plural_forms
from ruleloom.i18n.voice import Voice


class Catalogue(TypedDict):
    """One language, compiled."""

    texts: dict[str, str]  # by id, without stale or faulty ones
    also_read: dict[str, list[str]]  # log words that are read, but never printed
    plurals: list[int]
    newer: NotRequired[list[str]]  # ruleloom's own messages that were added after the catalogue was written
    encoding_guessed: NotRequired[bool]  # for any of its files
    fault: NotRequired[tuple[str, dict[str, str], str, int | None]]  # of its file: a message, its values, and where


def engine_entries() -> dict[str, dict[str, str]]:
    """By id: each language's text, and perhaps a `note` for translators."""
    import tomllib

    entries = {}
    for path in sorted(resources.MESSAGES.glob("*.toml")):
        for key, entry in tomllib.loads(path.read_text(encoding="utf-8")).items():
            entries[f"{path.stem}.{key}"] = entry
    return entries


def _compile() -> dict[str, Catalogue]:
    from ruleloom.i18n.chinese import for_the_mainland

    entries = engine_entries()
    texts = {tag: {id: entry[tag] for id, entry in entries.items() if tag in entry} for tag in ("en", "zh-Hant")}
    texts["zh-Hans"] = {
        id: entries[id].get("zh-Hans") or for_the_mainland(text) for id, text in texts["zh-Hant"].items()
    }
    return {
        tag: {"texts": translated, "also_read": {}, "plurals": plural_forms(tag)} for tag, translated in texts.items()
    }


@cache
def engine_catalogues() -> dict[str, Catalogue]:
    return cached(["engine messages"], _compile)


def pseudo_catalogue(english: Catalogue) -> Catalogue:
    from ruleloom.i18n.pseudo import pseudo

    return {**english, "texts": {id: pseudo(text) for id, text in english["texts"].items()}}


def engine_voice(language: str = "en") -> Voice:
    """A voice for the engine's own messages, with no game. A language that the engine lacks gives English."""
    catalogues = engine_catalogues()
    tag = language_tag(language)
    english = catalogues["en"]
    if tag == PSEUDO:
        catalogues = {tag: pseudo_catalogue(english)}
    own = catalogues.get(tag, english)
    return Voice(tag if tag in catalogues else "en", [own["texts"]], own["plurals"], [english["texts"]])
