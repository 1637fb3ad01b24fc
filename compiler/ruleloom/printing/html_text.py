"""Texts as HTML, in one language or two, with a record of the ids that were used."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from markupsafe import Markup, escape

from ruleloom.i18n import TextRun, Voice
from ruleloom.i18n.message import Message

# A line end in Chinese text would print as a space.
_WIDE_BREAK = re.compile(r"(?<=[\u2e80-\uffef])\s*\n\s*|\s*\n\s*(?=[\u2e80-\uffef])")

IconLookup = Callable[[str, str], Markup]  # takes an icon's name and the id of the text that uses it


class RecordingVoice(Voice):
    """Appends the id of each text that it looks up to `said`, including terms and picture labels."""

    def __init__(self, voice: Voice, said: list[str], trial: Mapping[str, str]) -> None:
        vars(self).update(vars(voice))
        self._said = said
        self._trial = trial

    def template(self, id: str) -> str:
        self._said.append(id)
        return self._trial.get(id) or super().template(id)


class HtmlText:
    def __init__(self, voices: Sequence[Voice], icons: IconLookup, draft: bool, trial: Mapping[str, str]) -> None:
        """`trial` overrides texts of the last language, by id."""
        self.said: list[str] = []
        self.voices = [RecordingVoice(voice, self.said, trial if voice is voices[-1] else {}) for voice in voices]
        self.voice = self.voices[0]
        self._icons = icons
        self._draft = draft

    def say(self, id: str, /, **values: object) -> Markup:
        return self._bilingual(lambda voice: self._span(voice, id, values))

    def name(self, value: object) -> Markup:
        """Say a game value or a Message."""
        if isinstance(value, Message):
            return self.say(value.id, **value.values)
        return self.say("words.as-is", text=value)

    def lead(self, label: str, *ids: str, kind: str = "lead") -> Markup:
        """A bold label followed by its sentences, kept together in each language."""

        def write(voice: Voice) -> Markup:
            bold = Markup('<b class="{}">{}</b>').format(kind, self._span(voice, label, {}))
            return _join_sentences(voice, [bold, self._paragraph(voice, ids)])

        return self._bilingual(write)

    def prose(self, ids: Sequence[str]) -> Markup:
        """Join sentences into one paragraph."""
        return self._bilingual(lambda voice: self._paragraph(voice, ids))

    def _paragraph(self, voice: Voice, ids: Sequence[str]) -> Markup:
        return _join_sentences(voice, [self._span(voice, id, {}) for id in ids])

    def _bilingual(self, write: Callable[[Voice], Markup]) -> Markup:
        """Call `write` for the first language, and append the second where it differs."""
        first, *others = map(write, self.voices)
        also = Markup(' <span class="also" lang="{}">{}</span>')
        pairs = zip(self.voices[1:], others, strict=True)
        return first + Markup().join(also.format(voice.language, other) for voice, other in pairs if other != first)

    def _span(self, voice: Voice, id: str, values: Mapping[str, object]) -> Markup:
        start = len(self.said)
        inner = self._html(voice.runs(id, values), id)
        marked = self._draft and not voice.fell_back.isdisjoint(self.said[start:])
        draft_class = Markup(' class="draft"' if marked else "")
        return Markup('<span data-text="{}"{}>{}</span>').format(id, draft_class, inner)

    def _html(self, runs: Sequence[TextRun], id: str) -> Markup:
        parts: list[str] = []
        strong = False
        for index, run in enumerate(runs):
            text = escape(_WIDE_BREAK.sub("", run.text))
            if run.kind == "strong":
                strong = not strong
                parts.append("<strong>" if strong else "</strong>")
            elif run.kind == "icon":
                # A number stays on the line of the icon that it counts.
                number = parts.pop() if index and runs[index - 1].kind == "value" else ""
                icon = self._icons(run.text, id)
                parts.append(f'<span class="amount">{number}{icon}</span>' if number else icon)
            else:
                parts.append(f'<span class="number">{text}</span>' if _is_number(run, id) else text)
        return Markup("".join(parts) + ("</strong>" if strong else ""))


def _join_sentences(voice: Voice, parts: Sequence[Markup]) -> Markup:
    """Join with spaces, except in Chinese and Japanese. English fallbacks in those still get spaces."""
    spaced = voice.language.partition("-")[0] not in ("zh", "ja")
    joined = Markup().join(parts[:1])
    for before, after in pairwise(parts):
        latin = spaced or (before.striptags()[-1:] + after.striptags()[:1]).isascii()
        joined += " " + after if latin else after
    return joined


def _is_number(run: TextRun, id: str) -> bool:
    return run.kind == "value" and run.text.lstrip("-").isdecimal() and not id.startswith(("print.", "words."))
