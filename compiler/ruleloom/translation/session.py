"""One language of one game, as its translator sees and changes it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple

from ruleloom import limits, resources
from ruleloom.errors import RuleloomError
from ruleloom.files import write_file
from ruleloom.game.catalogues.entries import (
    CatalogueEntry,
    Original,
    Reason,
    originals,
    reasons,
    same_english,
    same_logic,
)
from ruleloom.game.catalogues.layers import (
    CatalogueLayer,
    Origin,
    catalogue_language,
    foreign,
    game_layers,
    languages_of,
    read_overlay,
    sound,
    stack,
)
from ruleloom.game.catalogues.po import GAME, PoCatalogue, every_spelling, write_book
from ruleloom.game.game import Game
from ruleloom.game.languages import chosen_language
from ruleloom.i18n import Voice, engine_catalogues, engine_voice, language_name
from ruleloom.i18n.locales import PSEUDO
from ruleloom.i18n.markup import spellings
from ruleloom.i18n.message import Message
from ruleloom.i18n.pseudo import pseudo
from ruleloom.loading import load_game
from ruleloom.loading.spec_folder import catalogue_files
from ruleloom.strings import nearest
from ruleloom.translation.typed_text import as_stored

State = Literal["done", "missing", "stale"]
STATES: tuple[State, ...] = ("done", "missing", "stale")


class LogicChange(NamedTuple):
    """A rule's logic as it was translated from, and as it is. Either is empty if there is none to show."""

    rule: str
    old: str
    new: str


class Item(NamedTuple):
    """One text, with its translation."""

    original: Original
    text: str
    state: State
    reasons: tuple[Reason, ...] = ()  # why it is stale
    old_source: str | None = None  # the English that it was translated from, if that has changed
    changes: tuple[LogicChange, ...] = ()
    reviewed: bool = False
    comment: str = ""
    also_read: tuple[str, ...] = ()  # a log word's old spellings
    origin: Origin | None = None
    stand_in: str | None = None  # of a stale text: the one beneath it, which is printed for now

    @property
    def id(self) -> str:
        return self.original.id

    @property
    def source(self) -> str:
        return self.original.source


class Translation:
    """Changes go to the game's own `text/LANG.po`, or to the last of `overlays`, once `save` is called."""

    def __init__(self, game: Game, language: str, overlays: Sequence[str | Path] = ()) -> None:
        self.game = game
        self.language = catalogue_language(language)
        self.overlays = [Path(path) for path in overlays]
        self.originals = originals(game.rules)
        needed = (self.language, "zh-Hant" if self.language == "zh-Hans" else self.language)
        files = {path: tag for path, tag in languages_of(catalogue_files(game.folder)).items() if tag in needed}
        own = [path for path, tag in files.items() if tag == self.language]
        self.path = [game.folder / "text" / f"{self.language}.po", *own, *self.overlays][-1]
        self._read = self._on_disk()
        there = [path for path in self.overlays if path != self.path or self.exists]
        found = [*game_layers(list(files), game.encoding), *(self._overlay(path, needed) for path in there)]
        self._layers = [self._built_in(), *stack(self.language, found, self.originals)]
        for layer in self._layers:
            sound(layer.book)
        self._writable = not self.exists or found[-1].language == self.language or not self.overlays
        if not (self.exists and self._writable):
            self._layers.append(
                CatalogueLayer(self.language, "overlay" if self.overlays else "game", PoCatalogue(str(self.path)))
            )
        self._book = self._layers[-1].book

    def _on_disk(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except (OSError, ValueError):
            return None
        return status.st_mtime_ns, status.st_size

    def _overlay(self, path: Path, languages: Sequence[str]) -> CatalogueLayer:
        layer = read_overlay(path, self.game.encoding)
        fault = foreign(layer.book, self.game.rules)
        if layer.language not in languages:
            fault = Message("catalogue.other-language", found=layer.language, language=self.language)
        if fault:
            raise RuleloomError(fault, str(path))
        return layer

    def _built_in(self) -> CatalogueLayer:
        texts = engine_catalogues()[self.language]["texts"] if self.language in engine_catalogues() else {}
        if self.language == PSEUDO:
            texts = {id: pseudo(original.source) for id, original in self.originals.items()}
        book = PoCatalogue()
        book.entries = {
            id: CatalogueEntry(one.source, texts[id], one.logic) for id, one in self.originals.items() if id in texts
        }
        return CatalogueLayer(self.language, "engine", book)

    @property
    def exists(self) -> bool:
        """Whether the file that takes the changes is there."""
        return self._read is not None

    @property
    def started(self) -> bool:
        """Whether the game has this language at all."""
        return self.exists or len(self._layers) > 2 or self.language == PSEUDO

    def saved_game(self) -> Game:
        """The game as it speaks with what is on disk now."""
        return load_game(
            self.game.folder, [path for path in self.overlays if path != self.path or self.exists], self.game.encoding
        )

    def require_started(self) -> Translation:
        if not self.started:
            raise RuleloomError(Message("text.not-started", game=self.game.id, language=self.language))
        return self

    @property
    def is_bundled(self) -> bool:
        """Whether saving would change a game that came with ruleloom."""
        return not self.overlays and self.game.folder.resolve().parent == resources.SPECS

    def original(self, id: str) -> Original:
        if id in self.originals:
            return self.originals[id]
        if close := nearest(id, self.originals):
            raise RuleloomError(Message("text.did-you-mean", id=id, close=close))
        raise RuleloomError(Message("text.no-id", id=id))

    def _translated(self, id: str) -> list[tuple[CatalogueLayer, CatalogueEntry]]:
        """From the top down."""
        found = [(layer, layer.book.entries.get(id)) for layer in reversed(self._layers)]
        return [(layer, entry) for layer, entry in found if entry and entry.text]

    def entry(self, id: str) -> CatalogueEntry:
        """The topmost translation as it is stored, with the comments and the spellings of every layer."""
        original = self.original(id)
        every = [layer.book.entries[id] for layer in reversed(self._layers) if id in layer.book.entries]
        top = next((entry for entry in every if entry.text), CatalogueEntry(original.source, "", original.logic))
        words = [word for entry in every for word in every_spelling(entry)] if original.kind == "word" else []
        comment = next((entry.comment for entry in every if entry.comment), "")
        return top._replace(comment=comment, spellings=tuple(dict.fromkeys(words)), exported="")

    def where(self, id: str) -> tuple[str | None, int | None]:
        """The file and line of the translation that is on top."""
        return next(((layer.book.name or None, entry.line) for layer, entry in self._translated(id)), (None, None))

    def item(self, id: str) -> Item:
        original, entry, rules = self.original(id), self.entry(id), self.game.rules
        old = tuple(word for word in entry.spellings if word not in spellings(entry.text))
        if not entry.text:
            return Item(original, "", "missing", comment=entry.comment, also_read=old)
        why, layers = reasons(entry, original, rules), self._translated(id)
        return Item(
            original,
            entry.text,
            "stale" if why else "done",
            why,
            entry.source if "english" in why else None,
            self._changes(entry.logic or {}, original.logic) if "logic" in why else (),
            entry.reviewed and not why,
            entry.comment,
            old,
            layers[0][0].origin,
            next((one.text for _, one in layers if not reasons(one, original, rules)), None) if why else None,
        )

    def _changes(self, old: Mapping[str, str], new: Mapping[str, str]) -> tuple[LogicChange, ...]:
        kept = self.old_logic()
        return tuple(
            LogicChange(
                rule, kept.get(old.get(rule, ""), ("", ""))[1], self.game.rule[rule]["logic"] if rule in new else ""
            )
            for rule in {**new, **old}
            if old.get(rule) not in new.values() and new.get(rule) not in old.values()
        )

    def old_logic(self) -> dict[str, tuple[str, str]]:
        """By fingerprint: each rule's logic as some entry was translated from it."""
        return {print: logic for layer in self._layers for print, logic in layer.book.logic.items()}

    def items(self, state: State | None = None) -> list[Item]:
        """The game's texts in the order of its rules, then the engine's."""
        return [item for item in map(self.item, self.originals) if state in (None, item.state)]

    def select(self, names: Sequence[str] | None, state: State) -> list[str]:
        """Each name is an entry's id, or a rule's for its entries in that state. None is every entry in it."""
        found = self.items(state)
        if names is None:
            return [item.id for item in found if item.origin != "engine"]
        ids = []
        for name in names:
            if name in self.game.rule and name not in self.originals:
                ids += [item.id for item in found if name in item.original.logic]
            else:
                ids.append(self.original(name).id)
        return list(dict.fromkeys(ids))

    def unused(self) -> dict[str, CatalogueEntry]:
        """Translations of texts that the game no longer has. They stay in the file."""
        return {id: entry for id, entry in self._book.entries.items() if id not in self.originals and entry.text}

    def set(self, id: str, text: str) -> Item:
        """Translate today's English and logic. An empty text takes the translation away."""
        original, old = self.original(id), self.entry(id)
        text = as_stored(text, original.source)
        reviewed = old.reviewed and text == old.text and self.item(id).state == "done"
        return self.put(
            id, old._replace(source=original.source, text=text, logic=original.logic, marked=False, reviewed=reviewed)
        )

    def confirm(self, id: str) -> Item:
        """Say that a stale translation is still right as it stands."""
        return self.set(id, self._text_of(id))

    def review(self, id: str, reviewed: bool = True) -> Item:
        """The mark lasts until the translation is changed or goes stale."""
        if self._text_of(id) and reviewed and self.item(id).state == "stale":
            raise RuleloomError(Message("text.review-stale", id=id))
        return self.put(id, self.entry(id)._replace(reviewed=reviewed))

    def comment(self, id: str, comment: str) -> Item:
        return self.put(id, self.entry(id)._replace(comment=comment))

    def _text_of(self, id: str) -> str:
        if text := self.entry(id).text:
            return text
        raise RuleloomError(Message("text.untranslated", id=id))

    def put(self, id: str, entry: CatalogueEntry) -> Item:
        """Store an entry with the English and the logic that it gives."""
        if max(len(entry.text), len(entry.source), len(entry.comment)) > limits.TEXT_LENGTH:
            raise RuleloomError(Message("text.too-long", id=id, limit=limits.TEXT_LENGTH))
        if not self._writable:
            raise RuleloomError(Message("catalogue.other-language", found="zh-Hant", language=self.language), self.name)
        lines = (as_stored(line, "") for line in entry.comment.strip().splitlines())
        self._book.entries[id] = entry._replace(comment="\n".join(lines), exported="")
        return self.item(id)

    def keep_logic(self, logic: Mapping[str, tuple[str, str]]) -> None:
        self._book.logic.update(logic)

    @property
    def name(self) -> str:
        return str(self.path)

    def save(self) -> None:
        """A whole language lists its missing texts too, for PO editors. An overlay holds only what it changes."""
        if not self._writable:
            return
        if self._on_disk() != self._read:
            raise RuleloomError(Message("text.changed-meanwhile"), self.name)
        entries = self._book.entries
        for id, original in self.originals.items():
            if id in entries and entries[id].logic is None:
                entries[id] = entries[id]._replace(logic=original.logic)
            elif id not in entries and not self._translated(id):
                entries[id] = CatalogueEntry(original.source, "", original.logic)
        write_file(self.path, self.as_po(entries, lambda _: ()), force=self.exists)
        self._read = self._on_disk()

    def as_po(self, entries: dict[str, CatalogueEntry], notes: Callable[[Original], Iterable[str]]) -> str:
        book = PoCatalogue()
        book.entries, book.logic, book.comment = entries, self.old_logic(), self._book.comment
        book.header = {
            "Project-Id-Version": self.game.id,
            "Last-Translator": "",
            "Language-Team": language_name(self.language),
            **self._book.header,
            "PO-Revision-Date": f"{datetime.now(UTC):%Y-%m-%d %H:%M%z}",
            "Language": self.language.replace("-", "_"),
            "MIME-Version": "1.0",
            "Content-Type": "text/plain; charset=UTF-8",
            "Content-Transfer-Encoding": "8bit",
            GAME: self.game.id,
        }
        return write_book(book, self.game.rules, self.originals, notes)


def answering_voice(game: Game, language: str) -> Voice:
    """For a command's own words. The translation that is being worked on may be broken, or not yet there."""
    tag = chosen_language(language)
    sound_here = tag in game.languages and "fault" not in game.catalogues[tag]
    return game.voice(tag) if sound_here else engine_voice(tag)


def is_current(entry: CatalogueEntry, original: Original) -> bool:
    return same_english(entry.source, original.source) and same_logic(entry.logic, original.logic)


def count(items: Iterable[Item]) -> dict[str, int]:
    """How many are done, missing, stale and reviewed."""
    found = dict.fromkeys([*STATES, "reviewed"], 0)
    for item in items:
        found[item.state] += 1
        found["reviewed"] += item.reviewed
    return found


def start_language(game: Game, language: str, overlay: str | Path | None = None) -> Translation:
    """Write a catalogue that lists all there is to translate. It never replaces one."""
    translation = Translation(game, language, [overlay] if overlay else [])
    if translation.exists:
        raise RuleloomError(Message("text.started", language=translation.language), translation.name)
    translation.save()
    return translation
