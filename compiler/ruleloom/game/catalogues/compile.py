"""Compiling a game's PO files to the translations that are current and can be shown."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from ruleloom.game.catalogues.entries import Original, originals, reasons, term_words
from ruleloom.game.catalogues.layers import CatalogueLayer, game_layers, game_mismatch, read_overlay, stack
from ruleloom.game.catalogues.leftovers import Leftovers
from ruleloom.i18n import Catalogue
from ruleloom.i18n.locales import plural_forms
from ruleloom.i18n.markup import spellings
from ruleloom.model import Rules
from ruleloom.strings import fold

_LISTED_AT_LEAST = 900  # a little under the number of messages in the first release


def compile_catalogues(
    rules: Rules, files: Sequence[Path], overlays: Sequence[Path], encoding: str | None = None
) -> dict[str, Catalogue]:
    """Compile each language. Overlays for other games are skipped, as one run may referee several games.

    A broken file of the game's own still gives its readable log words. Its error is raised when its language is used.
    """
    layers = game_layers(files, encoding)
    for path in overlays:
        overlay = read_overlay(path, encoding, [layer.language for layer in layers])
        if not game_mismatch(overlay.catalogue, rules):
            layers.append(overlay)
    tags = [layer.language for layer in layers]
    if "zh-Hant" in tags:
        tags.append("zh-Hans")
    known = originals(rules) if layers else {}
    return {tag: _compile(tag, stack(tag, layers, known), known, rules) for tag in dict.fromkeys(tags)}


def _compile(tag: str, layers: Sequence[CatalogueLayer], known: Mapping[str, Original], rules: Rules) -> Catalogue:
    texts: dict[str, str] = {}
    words: dict[str, list[str]] = {}
    leftovers = Leftovers(layers, known)
    for layer in layers:
        for id, entry in layer.catalogue.entries.items():
            if original := known.get(id):
                if entry.text and not reasons(entry, original, rules, leftovers.of(entry, original)):
                    texts[id] = term_words(entry.text, original.source)[0] if original.kind == "term" else entry.text
                if original.kind == "word":
                    words.setdefault(id, []).extend(entry.every_spelling)
    catalogue: Catalogue = {"texts": texts, "also_read": _also_read(words, texts, known), "plurals": plural_forms(tag)}
    catalogue["newer"] = _newer_messages(layers, known)
    catalogue["encoding_guessed"] = any(layer.catalogue.encoding_guessed for layer in layers)
    if fault := next((fault for layer in layers for fault in layer.catalogue.faults), None):
        values = {name: str(value) for name, value in fault.message.values.items()}
        catalogue["fault"] = fault.message.id, values, Path(fault.file or "").name, fault.line
    return catalogue


def _newer_messages(layers: Sequence[CatalogueLayer], known: Mapping[str, Original]) -> list[str]:
    """A saved catalogue lists every message, translated or not, so one that it lacks came with a later ruleloom.

    That does not follow for a file that lists only its translations, which is known by how few of them it has.
    """
    listed = {id for layer in layers for id in layer.catalogue.entries}
    own = [id for id, original in known.items() if original.of_engine]
    return [id for id in own if id not in listed] if sum(id in listed for id in own) >= _LISTED_AT_LEAST else []


def _also_read(
    words: Mapping[str, list[str]], texts: Mapping[str, str], known: Mapping[str, Original]
) -> dict[str, list[str]]:
    """The former spellings of each log word, except those that another word of its family now uses."""
    taken = {
        (id.rpartition(".")[0], fold(word))
        for id, original in known.items()
        if original.kind == "word"
        for word in spellings(f"{original.source}/{texts.get(id, '')}")
    }
    former = {}
    for id, written in words.items():
        family, needed = id.rpartition(".")[0], "{n}" if "{n}" in known[id].source else ""
        former[id] = [word for word in dict.fromkeys(written) if (family, fold(word)) not in taken and needed in word]
    return {id: old for id, old in former.items() if old}
