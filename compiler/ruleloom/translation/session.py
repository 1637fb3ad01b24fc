"""Opening, editing and saving one language of one game."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path

from ruleloom import limits, resources
from ruleloom.errors import RuleloomError
from ruleloom.files import Source, check_suffix, rewrite_file, write_file
from ruleloom.files.folder import stamp
from ruleloom.files.lock import locked
from ruleloom.game.catalogues.entries import CatalogueEntry, Original, originals
from ruleloom.game.catalogues.layers import (
    CatalogueLayer,
    Origin,
    catalogue_language,
    game_layers,
    game_mismatch,
    languages_of,
    read_overlay,
    require_valid,
    stack,
)
from ruleloom.game.catalogues.leftovers import Leftovers
from ruleloom.game.catalogues.po import GAME, PoCatalogue, as_declared
from ruleloom.game.catalogues.po_writer import catalogue_text
from ruleloom.game.game import Game
from ruleloom.i18n import engine_catalogues, language_name
from ruleloom.i18n.locales import PSEUDO, matching_tag
from ruleloom.i18n.message import Message
from ruleloom.i18n.pseudo import pseudo
from ruleloom.loading import load_game
from ruleloom.loading.spec_folder import catalogue_files
from ruleloom.translation.items import Item, LayeredTexts
from ruleloom.translation.typed_text import as_stored, loses_line_breaks


class Translation(LayeredTexts):
    """A language open for editing. `save` writes to the game's `text/LANG.po`, or to the last of `overlays`."""

    def __init__(self, game: Game, language: str, overlays: Sequence[str | Path] = ()) -> None:
        super().__init__(game, originals(game.rules))
        started = languages_of(catalogue_files(game.folder))
        self.language = matching_tag(catalogue_language(language), list(started.values()))
        self.joined: list[str] = []  # the texts whose line breaks were left out as they were stored
        self.overlays = [Path(path) for path in overlays]
        needed = (self.language, "zh-Hant" if self.language == "zh-Hans" else self.language)
        files = {path: tag for path, tag in started.items() if tag in needed}
        own = [path for path, tag in files.items() if tag == self.language]
        self.path = [game.folder / "text" / f"{self.language}.po", *own, *self.overlays][-1]
        self.name = str(self.path)
        self._file_state = self._stamp()
        layers = game_layers(list(files), game.encoding)
        layers += [self._overlay(path, needed) for path in self._saved_overlays()]
        self._layers = [self._built_in(), *stack(self.language, layers, self.originals)]
        for layer in self._layers:
            require_valid(layer.catalogue)
        # A zh-Hant overlay is read for zh-Hans, but must not be written to.
        self._writable = not self.exists or layers[-1].language == self.language or not self.overlays
        if not (self.exists and self._writable):
            origin: Origin = "overlay" if self.overlays else "game"
            self._layers.append(CatalogueLayer(self.language, origin, PoCatalogue(self.name)))
        self._catalogue = self._layers[-1].catalogue

    def _stamp(self) -> str | None:
        return stamp(self.path) if os.path.exists(self.path) else None

    def _overlay(self, path: Path, languages: Sequence[str]) -> CatalogueLayer:
        layer = read_overlay(path, self.game.encoding, languages)
        fault = game_mismatch(layer.catalogue, self.game.rules)
        if layer.language not in languages:
            fault = Message("catalogue.other-language", found=layer.language, language=self.language)
        if fault:
            raise RuleloomError(fault, str(path))
        return layer

    def _built_in(self) -> CatalogueLayer:
        texts = engine_catalogues()[self.language]["texts"] if self.language in engine_catalogues() else {}
        if self.language == PSEUDO:
            texts = {id: pseudo(original.source) for id, original in self.originals.items()}
        known = self.originals
        entries = {id: CatalogueEntry(known[id].source, texts[id], known[id].logic) for id in known if id in texts}
        return CatalogueLayer(self.language, "engine", PoCatalogue(entries=entries))

    @property
    def exists(self) -> bool:
        """Whether the file that `save` writes is on disk."""
        return self._file_state is not None

    @property
    def started(self) -> bool:
        """Whether the game has this language at all."""
        return self.exists or len(self._layers) > 2 or self.language == PSEUDO

    def saved_game(self) -> Game:
        """Load the game with the catalogues as they are on disk now."""
        return load_game(self.game.folder, self._saved_overlays(), self.game.encoding)

    def _saved_overlays(self) -> list[Path]:
        return [path for path in self.overlays if path != self.path or self.exists]

    def require_started(self) -> Translation:
        if not self.started:
            raise RuleloomError(Message("text.not-started", game=self.game.id, language=self.language))
        return self

    @property
    def is_bundled(self) -> bool:
        """Whether saving would change a game that came with ruleloom."""
        return not self.overlays and is_bundled(self.game)

    def unused(self) -> dict[str, CatalogueEntry]:
        """Translations of texts that the game no longer has. They stay in the file."""
        return {id: entry for id, entry in self._catalogue.entries.items() if id not in self.originals and entry.text}

    def as_stored(self, id: str, text: str) -> str:
        """Tidy a typed text, and note in `joined` if that takes out line breaks."""
        source = self.original(id).source
        if loses_line_breaks(text, source):
            self.joined.append(id)
        return as_stored(text, source)

    def set(self, id: str, text: str) -> Item:
        """Store a translation of the current English and logic. An empty text removes the translation."""
        original, old = self.original(id), self.entry(id)
        text = self.as_stored(id, text)
        reviewed = old.reviewed and text == old.text and self.item(id).state == "done"
        return self.put(
            id, old._replace(source=original.source, text=text, logic=original.logic, marked=False, reviewed=reviewed)
        )

    def confirm(self, id: str) -> Item:
        """Accept a stale translation as still correct."""
        item = self.set(id, self._text_of(id))
        entry = self.entry(id)
        return self.put(id, entry._replace(kept=entry.kept + item.leftovers))

    def review(self, id: str, reviewed: bool = True) -> Item:
        """Set or clear the reviewed mark, which lasts until the translation changes or goes stale."""
        if self._text_of(id) and reviewed and self.item(id).state == "stale":
            raise RuleloomError(Message("text.review-stale", id=id))
        return self.put(id, self.entry(id)._replace(reviewed=reviewed))

    def mark(self, id: str, needs_work: bool = True) -> Item:
        """Set or clear "needs work". A marked translation is stale, and so is not printed."""
        self._text_of(id)
        entry = self.entry(id)
        return self.put(id, entry._replace(marked=needs_work, reviewed=entry.reviewed and not needs_work))

    def comment(self, id: str, comment: str) -> Item:
        return self.put(id, self.entry(id)._replace(comment=comment))

    def _text_of(self, id: str) -> str:
        if text := self.entry(id).text:
            return text
        raise RuleloomError(Message("text.untranslated", id=id))

    def put(self, id: str, entry: CatalogueEntry) -> Item:
        """Store an entry as it is, with the English and the logic that it records."""
        if max(len(entry.text), len(entry.source), len(entry.comment)) > limits.TEXT_LENGTH:
            raise RuleloomError(Message("text.too-long", id=id, limit=limits.TEXT_LENGTH))
        if not self._writable:
            raise RuleloomError(Message("catalogue.other-language", found="zh-Hant", language=self.language), self.name)
        lines = (as_stored(line, "") for line in entry.comment.strip().splitlines())
        self._catalogue.entries[id] = entry._replace(comment="\n".join(lines), exported="")
        self._leftovers = Leftovers(self._layers, self.originals)
        return self.item(id)

    def keep_logic(self, logic: Mapping[str, tuple[str, str]]) -> None:
        self._catalogue.logic.update(logic)

    def save(self, *, major: bool = False) -> None:
        """Write the file, unless it has changed since it was opened. Its previous version is kept.

        Texts that no layer translates are listed too, so that a PO editor offers them.
        """
        if not self._writable:
            return
        entries = self._catalogue.entries
        for id, original in self.originals.items():
            if id in entries and entries[id].logic is None:
                entries[id] = entries[id]._replace(logic=original.logic)
            elif id not in entries and not self._translated(id):
                entries[id] = CatalogueEntry(original.source, "", original.logic)
        text = self.as_po(entries, lambda _: ())
        with locked(self.path):
            if self._stamp() != self._file_state:
                raise RuleloomError(Message("text.changed-meanwhile"), self.name)
            if self.exists:
                rewrite_file(as_declared(Source(self.name)), text, major=major)
            else:
                write_file(self.path, text)
            self._file_state = self._stamp()

    def _with_doubts(self, id: str, entry: CatalogueEntry) -> CatalogueEntry:
        """Record an entry's leftovers, so that a PO editor shows it as needing work."""
        return entry._replace(doubted=self.item(id).leftovers if entry.text and id in self.originals else ())

    def as_po(self, entries: dict[str, CatalogueEntry], notes: Callable[[Original], Iterable[str]]) -> str:
        header = {
            "Project-Id-Version": self.game.id,
            "Last-Translator": "",
            "Language-Team": language_name(self.language),
            **self._catalogue.header,
            "PO-Revision-Date": f"{datetime.now(UTC):%Y-%m-%d %H:%M%z}",
            "Language": self.language.replace("-", "_"),
            "MIME-Version": "1.0",
            "Content-Type": "text/plain; charset=UTF-8",
            "Content-Transfer-Encoding": "8bit",
            GAME: self.game.id,
        }
        entries = {id: self._with_doubts(id, entry) for id, entry in entries.items()}
        catalogue = PoCatalogue(self.name, header, self._catalogue.comment, entries, self.old_logic())
        return catalogue_text(catalogue, self.game.rules, self.originals, notes)


def is_bundled(game: Game) -> bool:
    return game.folder.resolve().parent == resources.SPECS


def finished_texts(game: Game, language: str) -> dict[str, str]:
    """The done translations of a language, by id, to show beside the English."""
    return {item.id: item.text for item in Translation(game, language).require_started().items("done")}


def start_language(game: Game, language: str, overlay: str | Path | None = None) -> Translation:
    """Write a new catalogue that lists every text to translate. An existing one is never replaced."""
    if overlay:
        check_suffix(overlay, "po")
    translation = Translation(game, language, [overlay] if overlay else [])
    if translation.exists:
        raise RuleloomError(Message("text.started", language=translation.language), translation.name)
    translation.save()
    return translation
