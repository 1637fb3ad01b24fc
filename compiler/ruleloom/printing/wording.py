"""Texts as runs, in one language or two, with a record of the ids that were used."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message
from ruleloom.printing.document import Inline, Role, Text, Wording

# A line end in Chinese text would print as a space.
_WIDE_BREAK = re.compile(r"(?<=[\u2e80-\uffef])\s*\n\s*|\s*\n\s*(?=[\u2e80-\uffef])")

HOUSE_SIGN = "‡"

IconLookup = Callable[[str, str], str]  # takes an icon's name and the id of the text that uses it, and gives its SVG


class RecordingVoice(Voice):
    """Appends the id of each text that it looks up to `said`, including terms and picture labels."""

    def __init__(self, voice: Voice, said: list[str], trial: Mapping[str, str]) -> None:
        vars(self).update(vars(voice))
        self._said = said
        self._trial = trial

    def template(self, id: str) -> str:
        self._said.append(id)
        return self._trial.get(id) or super().template(id)


class Saying(NamedTuple):
    """A text to be put into each language, with its values and its role in a paragraph."""

    id: str
    values: Mapping[str, object] = {}
    role: Role = ""
    joint: Literal["space", "break", "none"] = "space"  # between it and the phrase before

    @classmethod
    def naming(cls, value: object, role: Role = "") -> "Saying":
        """The words for a game value or a Message."""
        if isinstance(value, Message):
            return cls(value.id, value.values, role)
        return cls("words.as-is", {"text": value}, role)


class Wordsmith:
    def __init__(self, voices: Sequence[Voice], icons: IconLookup, draft: bool, trial: Mapping[str, str]) -> None:
        """`trial` overrides texts of the last language, by id."""
        self.said: list[str] = []
        self.icons: dict[str, str] = {}  # the SVG of each that has been used
        self.voices = [RecordingVoice(voice, self.said, trial if voice is voices[-1] else {}) for voice in voices]
        self.voice = self.voices[0]
        self.house_texts: set[str] = set()  # the ids of those that state a house rule
        self._find_icon = icons
        self._draft = draft

    def text(self, *phrases: Saying | str) -> Text:
        """Join texts, given as phrases or ids, into one paragraph for each language."""
        whole = [Saying(phrase) if isinstance(phrase, str) else phrase for phrase in phrases]
        if not whole:
            return ()
        first, *others = (Wording(voice.language, self._paragraph(voice, whole)) for voice in self.voices)
        return [first, *(other for other in others if other.runs != first.runs)]

    def icon(self, name: str, text_id: str = "") -> str:
        """Add an icon to `icons`, and give its name back. `text_id` is blamed if the game does not have it."""
        self.icons[name] = self._find_icon(name, text_id)
        return name

    def with_icon(self, name: str | None, text: Text) -> Text:
        if not name:
            return text
        first, *others = text
        return [first._replace(runs=[Inline(self.icon(name), "icon"), Inline(" "), *first.runs]), *others]

    def _paragraph(self, voice: Voice, phrases: Sequence[Saying]) -> list[Inline]:
        """Join with spaces, except in Chinese and Japanese. English fallbacks in those still get spaces."""
        spaced = voice.language.partition("-")[0] not in ("zh", "ja")
        runs: list[Inline] = []
        for phrase in phrases:
            more = self._runs(voice, phrase)
            latin = spaced or (Wording("", runs).plain[-1:] + Wording("", more).plain[:1]).isascii()
            if runs and phrase.joint == "break":
                runs.append(Inline(" ", "break"))
            elif runs and phrase.joint == "space" and (latin or "scope" in (phrase.role, runs[-1].role)):
                runs.append(Inline(" "))
            runs += more
        return runs

    def _runs(self, voice: Voice, phrase: Saying) -> list[Inline]:
        start, id = len(self.said), phrase.id
        parts = voice.runs(id, phrase.values)
        draft = self._draft and not voice.fell_back.isdisjoint(self.said[start:])
        runs, strong = [], False
        for part in parts:
            if part.kind == "strong":
                strong = not strong
                continue
            text = self.icon(part.text, id) if part.kind == "icon" else _WIDE_BREAK.sub("", part.text)
            run = Inline(text, part.kind, id, strong, role=phrase.role, draft=draft)
            counts = part.kind == "value" and text.lstrip("-").isdecimal() and not id.startswith(("print.", "words."))
            runs.append(run._replace(kind="number") if counts else run)
        if id in self.house_texts:
            runs.append(Inline(HOUSE_SIGN, source=id, role=phrase.role))
        return runs
