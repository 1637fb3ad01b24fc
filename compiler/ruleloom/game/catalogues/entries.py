"""A text to translate, its translation, and whether the two still agree."""

from __future__ import annotations

from collections.abc import Mapping
from hashlib import sha256
from types import MappingProxyType
from typing import Literal, NamedTuple

from ruleloom.i18n import engine_catalogues
from ruleloom.i18n.markup import marks, spellings
from ruleloom.i18n.message import Message
from ruleloom.model import AidItem, Rules, SourceText

Reason = Literal["english", "logic", "marked", "faulty"]
# What players and referees see comes before the messages of the other tools.
_AT_THE_TABLE = ("log", "words", "print", "referee", "notation", "report", "setup")
_NOTHING: Mapping[str, str] = MappingProxyType({})


class Original(NamedTuple):
    """English as it stands today. `kind` is one of the model's, or `message` for the engine's sentences."""

    id: str
    source: str
    kind: str
    logic: Mapping[str, str] = _NOTHING  # rule: fingerprint
    placeholders: Mapping[str, str] = _NOTHING
    place: str = ""

    @property
    def of_engine(self) -> bool:
        return not self.place


class CatalogueEntry(NamedTuple):
    """A translation, with the English and the logic that it was made from."""

    source: str
    text: str
    logic: Mapping[str, str] | None = None  # None if the file does not say
    marked: bool = False  # as needing work
    reviewed: bool = False
    spellings: tuple[str, ...] = ()  # of a log word: every one that it has had
    comment: str = ""
    flags: tuple[str, ...] = ()  # those of other tools
    exported: str = ""  # in an export: the seal of the text as it was handed out
    line: int | None = None


def originals(rules: Rules) -> dict[str, Original]:
    """The title and the terms, the rules in the order of their files, the aid, and then the engine's texts."""
    prints = {rule["id"]: rule["fingerprint"] for rule in rules["rules"]}
    found = {}
    counts = {id for form in rules["aid"] if form["kind"] == "form" for id in _counts(form["items"])}
    for id, text in sorted(rules["texts"].items(), key=lambda pair: _position(*pair)):
        if id in counts:
            continue
        logic = {rule: prints[rule] for rule in text["rules"] if rule in prints}
        found[id] = Original(id, text["source"], text["kind"], logic, text["placeholders"], text["place"] or "?")
    for id, source in sorted(engine_catalogues()["en"]["texts"].items(), key=lambda pair: _urgency(pair[0])):
        found.setdefault(id, Original(id, source, "word" if id.startswith("log.") else "message"))
    return found


def _counts(fields: list[AidItem]) -> list[str]:
    """The texts that only say how much room a score sheet's fields have, which is the same in every language."""
    return [id for field in fields for id in (*field["texts"], *_counts(field["items"]))]


def _urgency(id: str) -> int:
    area = id.partition(".")[0]
    return _AT_THE_TABLE.index(area) if area in _AT_THE_TABLE else len(_AT_THE_TABLE)


def _position(id: str, text: SourceText) -> tuple[bool, bool, str, int]:
    file, _, line = text["place"].rpartition(":")
    return not id.startswith(("game.", "term.")), text["kind"] == "aid", file, int(line) if line.isdecimal() else 0


def seal(text: str) -> str:
    """A short sign of a text, which shows later whether it was edited."""
    return sha256("".join(text.split()).encode("utf-8", "replace")).hexdigest()[:8]


def same_english(one: str, other: str) -> bool:
    return one == other or one.split() == other.split()


def same_logic(stored: Mapping[str, str] | None, now: Mapping[str, str]) -> bool:
    """A rule that was only renamed has not changed."""
    return stored is None or sorted(stored.values()) == sorted(now.values())


def reasons(entry: CatalogueEntry, original: Original, rules: Rules) -> tuple[Reason, ...]:
    """Why a translation is stale. With none, it is fit to show."""
    found: list[Reason] = []
    if not same_english(entry.source, original.source):
        found.append("english")
    if not same_logic(entry.logic, original.logic):
        found.append("logic")
    if entry.marked:
        found.append("marked")
    if not found and faults(entry.text, original, rules):
        found.append("faulty")
    return tuple(found)


def term_words(text: str, source: str) -> list[str]:
    """A term as it is printed, then any shorter words for it that running text may use."""
    return [text] if " / " in source else [word.strip() for word in text.split(" / ")]


def printed_form(text: str, original: Original) -> str:
    """Without the other words for a term, or the other spellings of a log word."""
    if original.kind == "word":
        return "".join(spellings(text)[:1])
    return term_words(text, original.source)[0] if original.kind == "term" else text


def faults(text: str, original: Original, rules: Rules) -> list[Message]:
    """What would make a text print wrongly, now or when a constant changes."""
    text = term_words(text, original.source)[0] if original.kind == "term" else text
    pieces = spellings(text) if original.kind == "word" else [text]
    if not pieces or (original.kind == "term" and not all(form.strip() for form in text.split("|"))):
        return [Message("catalogue.no-word")]
    found = {}
    for piece in pieces:
        for key, mark in _mark_faults(piece, original, rules):
            found[key, mark] = Message(key, mark=mark)
    return list(found.values())


def _mark_faults(text: str, original: Original, rules: Rules) -> list[tuple[str, str]]:
    given = {part.text for part in marks(original.source) if part.kind == "value"}.union(original.placeholders)
    shown = shown_values(text)
    found = [("catalogue.lost", f"{{{name}}}") for name in shown_values(original.source) if name not in shown]
    terms = rules["terms"]
    for part in marks(text):
        if part.kind == "value" and part.text not in given:
            found.append(("catalogue.invented", f"{{{part.text}}}"))
        elif part.kind == "stray":
            found.append(("catalogue.stray", part.text))
        elif part.kind == "term" and f"[{part.text}]" not in original.source:
            if original.kind in ("word", "term"):
                found.append(("catalogue.term-in-term", f"[{part.text}]"))
            elif part.text not in terms and part.text[0].lower() + part.text[1:] not in terms:
                found.append(("catalogue.no-term", f"[{part.text}]"))
    return found


def shown_values(text: str) -> list[str]:
    """The placeholders whose value is printed, and not only used to choose a form."""
    values = (part for part in marks(text) if part.kind == "value")
    return [part.text for part in values if not part.forms or "#" in "".join(part.forms)]
