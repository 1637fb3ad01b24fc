"""Fills in a text's values, plural forms and terms, in one language."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from ruleloom.i18n.markup import find_term, parts, spellings
from ruleloom.i18n.message import Message
from ruleloom.model import TermRef

LABEL = "label."  # starts the id of a name that needs no translation to be printed


class Named(NamedTuple):
    """A component's names from a box, by language, and what to say in any other language."""

    names: Mapping[str, str]
    otherwise: object


class Joined(NamedTuple):
    """Values to be said one after another, such as the words of an event."""

    values: Sequence[object]
    between: str = " "


class TextRun(NamedTuple):
    """A stretch of filled-in text. `strong` has no text, and switches emphasis on or off."""

    kind: Literal["text", "value", "term", "icon", "strong"]
    text: str


class Voice:
    """Renders texts in one language, falling back to English. The result is plain text: escape it for HTML."""

    def __init__(
        self,
        language: str,
        texts: Sequence[Mapping[str, str]],
        plurals: Sequence[int],
        english: Sequence[Mapping[str, str]],
        terms: Mapping[str, TermRef] | None = None,
        words: Container[str] = (),
        constants: Mapping[str, object] | None = None,
    ) -> None:
        self.language = language
        self.fell_back: set[str] = set()  # the ids that were given in English instead
        self._texts = texts
        self._plurals = plurals
        self._english = english
        self._terms = terms or {}
        self._words = words
        self._constants = constants or {}

    def has(self, id: str) -> bool:
        return any(id in texts for texts in self._english)

    def template(self, id: str) -> str:
        """The text with its marks. Of a log word, the spelling that is printed."""
        template = next((texts[id] for texts in self._texts if id in texts), None)
        if template is None:
            template = self._in_english(id)
            if not id.startswith(LABEL):
                self.fell_back.add(id)
        return spellings(template)[0] if id in self._words or id.startswith("log.") else template

    def _in_english(self, id: str) -> str:
        return [texts[id] for texts in self._english if id in texts][0]  # noqa: RUF015

    def text(self, id: str, /, **values: object) -> str:
        return "".join([run.text for run in self.runs(id, values) if run.kind != "icon"])

    def runs(self, id: str, values: Mapping[str, object] | None = None) -> list[TextRun]:
        template = self.template(id)
        if id.startswith("term.") and not id.endswith(".about"):
            template = template.partition("|")[0]
        return list(self.fill(template, values or {}, id in self.fell_back))

    def fill(self, template: str, values: Mapping[str, object], english: bool = False) -> Iterator[TextRun]:
        """A placeholder or term that is not known is left as it is written."""
        for part in parts(template):
            if part.kind == "value":
                yield from self._value(part.text, part.forms, values, english)
            elif part.kind == "term":
                yield self._term(part.text, english)
            elif part.kind in ("icon", "strong"):
                yield TextRun(part.kind, part.text if part.kind == "icon" else "")
            else:
                yield TextRun("text", part.text)

    def _value(self, path: str, forms: Sequence[str], values: Mapping[str, object], english: bool) -> Iterator[TextRun]:
        name, _, index = path.partition("[")
        value = values[path] if path in values else self._constants.get(name, f"{{{path}}}")
        if index and path not in values and isinstance(value, list):
            value = value[int(index[:-1]) - 1] if 0 < int(index[:-1]) <= len(value) else None
        if not forms:
            yield TextRun("value", self.say(value))
            return
        number = abs(value) if isinstance(value, int) else 2
        form = int(number != 1) if english else self._plurals[number if number < 200 else 100 + number % 100]
        for position, piece in enumerate(forms[min(form, len(forms) - 1)].split("#")):
            if position:
                yield TextRun("value", self.say(value))
            yield from self.fill(piece, values, english)

    def _term(self, name: str, english: bool) -> TextRun:
        term = find_term(self._terms, name)
        if term is None:
            return TextRun("text", f"[{name}]")
        id = term["text"]
        written = self._in_english(id) if english else self.template(id)
        forms = written.split("|")
        form = forms[-1] if term["plural"] else forms[0]
        text = spellings(written)[0] if id in self._words else form.strip()
        return TextRun("term", text if name in self._terms else text[:1].upper() + text[1:])

    def say(self, value: object) -> str:
        """Any value of a message, as text."""
        if value.__class__ is str:
            return value
        if isinstance(value, Message):
            return self.text(value.id, **value.values)
        if isinstance(value, Named):
            return value.names.get(self.language) or self.say(value.otherwise)
        if isinstance(value, Joined):
            return value.between.join(map(self.say, value.values))
        if isinstance(value, bool):
            return self.text("words.yes" if value else "words.no")
        if isinstance(value, list | tuple):
            return self.text("words.comma").join(map(self.say, value)) or self.text("words.none")
        return self.text("words.none") if value is None else str(value)
