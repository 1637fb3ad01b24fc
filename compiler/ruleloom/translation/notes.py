"""What a translator needs to know about a text: where it prints, what its marks mean, and how much room it has."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ruleloom.errors import RuleloomError
from ruleloom.game.catalogues.entries import Original
from ruleloom.i18n import Joined, Voice
from ruleloom.i18n.builtin import engine_entries
from ruleloom.i18n.markup import MarkupPart, find_term, marks
from ruleloom.i18n.message import Message
from ruleloom.i18n.voice import LABEL
from ruleloom.model import parse_type
from ruleloom.translation.linting.linter import plural_samples
from ruleloom.translation.session import Translation
from ruleloom.translation.terms import glossary

if TYPE_CHECKING:
    from ruleloom.translation.print_fit import FaceFill


class Note(NamedTuple):
    where: str
    marks: list[str]
    room: str


class Notes:
    """Writes the note for each text. With `printed` it lays out the English aids, which takes a few seconds."""

    def __init__(self, translation: Translation, voice: Voice, printed: bool = True) -> None:
        self._translation = translation
        self._game = translation.game
        self._voice = voice
        self._english = self._game.voice()
        self._printed = printed
        self._engine = engine_entries()
        self._terms = {term.id: term for term in glossary(translation)}
        self._samples = plural_samples(translation.language)

    @cached_property
    def _places(self) -> dict[str, list[str]]:
        from ruleloom.translation.print_fit import places

        return places(self._game) if self._printed else {}

    @cached_property
    def _rooms(self) -> dict[str, FaceFill]:
        from ruleloom.translation.print_fit import rooms

        try:
            return rooms(self._game) if self._printed else {}
        except RuleloomError:  # a fault of the aid is for `print` to report, and need not hold up a translator
            return {}

    def of(self, id: str) -> Note:
        original = self._translation.original(id)
        say = self._voice.say
        where = " ".join(map(say, self._where(original)))
        return Note(where, list(dict.fromkeys(map(say, self._marks(original)))), say(self._room(original)))

    def rule_title(self, rule: str) -> str:
        id = f"rule.{rule}.title"
        voice = self._voice if self._voice.has(id) else self._english
        return voice.text(id) if voice.has(id) else rule.replace("-", " ")

    def _where(self, original: Original) -> Iterator[object]:
        if original.kind == "message":
            area = original.id.partition(".")[0]
            yield Message(f"notes.area-{area}" if self._voice.has(f"notes.area-{area}") else "notes.kind-message")
        elif original.id.startswith(LABEL):
            yield Message("editor.board-name" if original.kind == "word" else "editor.label")
        else:
            yield Message(f"notes.kind-{original.kind}")
        if docs := self._places.get(original.id):
            yield Message("notes.printed", docs=[Message(f"notes.doc-{doc}") for doc in docs])
        if original.logic:
            yield Message("notes.rules", rules=list(map(self.rule_title, original.logic)))
        if note := self._engine.get(original.id, {}).get("note"):
            yield note

    def _marks(self, original: Original) -> Iterator[object]:
        for part in marks(original.source):
            if part.kind == "value":
                yield self._value(original, part)
                if part.forms and len(self._samples) > 1:
                    yield Message("notes.forms", mark=f"{{{part.text}|…}}", numbers=self._samples)
                elif part.forms:
                    yield Message("notes.one-form", mark=f"{{{part.text}}}")
            elif part.kind == "term":
                yield self._term(part.text)
            elif part.kind in ("icon", "strong"):
                yield Message(f"notes.{part.kind}", mark=f"[@{part.text}]" if part.kind == "icon" else "**…**")

    def _value(self, original: Original, part: MarkupPart) -> Message:
        mark, texts = f"{{{part.text}}}", self._game.rules["texts"]
        has_constants = not original.of_engine and original.kind not in ("refusal", "example")
        if has_constants and part.text.partition("[")[0] in self._game.rules["constants"]:
            return Message("notes.constant", mark=mark, value=self._in_english(mark))
        container, _, item = parse_type(original.placeholders.get(part.text, "Number" if part.forms else ""))
        if not item:
            return Message("notes.filled", mark=mark)
        what: object = texts[f"type.{item}"]["source"] if f"type.{item}" in texts else item
        if self._voice.has(f"words.{item.lower()}"):
            what = Message(f"words.{item.lower()}")
        return Message("notes.list" if container else "notes.value", mark=mark, what=what)

    def _term(self, name: str) -> Message:
        words = [self._in_english(f"[{name}]")]
        declared = find_term(self._game.rules["terms"], name)
        if declared and (term := self._terms.get(declared["text"])) and term.forms:
            words.append(term.forms[-1] if declared["plural"] else term.forms[0])
        return Message("notes.term", mark=f"[{name}]", word=Joined(words, " → "))

    def _in_english(self, text: str) -> str:
        return "".join(run.text for run in self._english.fill(text, {}))

    def _room(self, original: Original) -> Message:
        room = self._rooms.get(original.id)
        if room and original.kind not in ("word", "term", "message"):
            # Every text on the face may grow by the same factor. 5% is kept in reserve for line breaks.
            growth = max(1.0, 0.95 / max(room.fill, 0.25))
            letters = len("".join(run.text for run in self._english.fill(original.source, {}) if run.kind != "icon"))
            most = math.ceil(letters * growth)
            percent = round(100 * room.fill)
            return Message("notes.room-card", letters=most, wide=math.ceil(most / 2), percent=percent, **room._asdict())
        if original.kind in ("word", "term", "name"):
            return Message("notes.room-short")
        return Message("notes.room-free")
