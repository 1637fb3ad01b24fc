"""Texts as HTML, in one language or two, with a record of all that was said."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from markupsafe import Markup, escape

from ruleloom.i18n import TextRun, Voice
from ruleloom.i18n.message import Message

# A line end in Chinese text would print as a space.
_WIDE_BREAK = re.compile(r"(?<=[\u2e80-\uffef])\s*\n\s*|\s*\n\s*(?=[\u2e80-\uffef])")

Icons = Callable[[str, str], Markup]  # from an icon's name, and the id of the text that asks for it


class NotingVoice(Voice):
    """Notes each id that it says, terms and the labels of pictures included."""

    def __init__(self, voice: Voice, said: list[str], trial: Mapping[str, str]) -> None:
        vars(self).update(vars(voice))
        self._said = said
        self._trial = trial

    def template(self, id: str) -> str:
        self._said.append(id)
        return self._trial.get(id) or super().template(id)


class HtmlText:
    def __init__(self, voices: Sequence[Voice], icons: Icons, draft: bool, trial: Mapping[str, str]) -> None:
        """`trial` stands in for texts of the last language."""
        self.said: list[str] = []
        self.voices = [NotingVoice(voice, self.said, trial if voice is voices[-1] else {}) for voice in voices]
        self.voice = self.voices[0]
        self._icons = icons
        self._draft = draft

    def say(self, id: str, /, **values: object) -> Markup:
        return self.each(lambda voice: self.one(voice, id, values))

    def name(self, value: object) -> Markup:
        """A value of the game, or a Message."""
        if isinstance(value, Message):
            return self.say(value.id, **value.values)
        return self.say("words.as-is", text=value)

    def lead(self, label: str, *ids: str, kind: str = "lead") -> Markup:
        """A bold label that runs into its text. Each language keeps the two together."""
        form = Markup('<b class="{}">{}</b>')
        return self.each(
            lambda voice: _joined(voice, [form.format(kind, self.one(voice, label, {})), self._paragraph(voice, ids)])
        )

    def prose(self, ids: Sequence[str]) -> Markup:
        """Sentences as one paragraph."""
        return self.each(lambda voice: self._paragraph(voice, ids))

    def _paragraph(self, voice: Voice, ids: Sequence[str]) -> Markup:
        return _joined(voice, [self.one(voice, id, {}) for id in ids])

    def each(self, write: Callable[[Voice], Markup]) -> Markup:
        """The first language, then the second where it differs."""
        first, *others = map(write, self.voices)
        also = Markup(' <span class="also" lang="{}">{}</span>')
        pairs = zip(self.voices[1:], others, strict=True)
        return first + Markup().join(also.format(voice.language, other) for voice, other in pairs if other != first)

    def one(self, voice: Voice, id: str, values: Mapping[str, object]) -> Markup:
        start = len(self.said)
        inner = self._html(voice.runs(id, values), id)
        marked = self._draft and not voice.fell_back.isdisjoint(self.said[start:])
        return Markup('<span data-text="{}"{}>{}</span>').format(id, Markup(' class="draft"' * marked), inner)

    def _html(self, runs: Sequence[TextRun], id: str) -> Markup:
        found: list[str] = []
        strong = False
        for at, run in enumerate(runs):
            text = escape(_WIDE_BREAK.sub("", run.text))
            if run.kind == "strong":
                strong = not strong
                found.append("<strong>" if strong else "</strong>")
            elif run.kind == "icon":
                # A number stays on the line of the icon that it counts.
                number = found.pop() if at and runs[at - 1].kind == "value" else ""
                icon = self._icons(run.text, id)
                found.append(f'<span class="amount">{number}{icon}</span>' if number else icon)
            else:
                found.append(f'<span class="number">{text}</span>' if _is_number(run, id) else text)
        return Markup("".join(found) + "</strong>" * strong)


def _joined(voice: Voice, parts: Sequence[Markup]) -> Markup:
    """Chinese and Japanese take no spaces, but the English that stands in for them in a draft does."""
    spaced = voice.language.partition("-")[0] not in ("zh", "ja")
    found = Markup().join(parts[:1])
    for before, after in pairwise(parts):
        latin = spaced or (before.striptags()[-1:] + after.striptags()[:1]).isascii()
        found += " " * latin + after
    return found


def _is_number(run: TextRun, id: str) -> bool:
    return run.kind == "value" and run.text.lstrip("-").isdecimal() and not id.startswith(("print.", "words."))
