"""A text to translate, its translation, and whether the two still agree."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from types import MappingProxyType
from typing import Literal, NamedTuple

from ruleloom.i18n import engine_catalogues
from ruleloom.i18n.markup import find_term, marks, spellings
from ruleloom.i18n.message import Message
from ruleloom.model import AidItem, Rules, SourceText

Reason = Literal["english", "logic", "marked", "faulty", "copied", "term"]
ENGLISH = "=english"  # in a list of left-over words: the whole text is a copy of the English
# What players and referees see comes before the messages of the other tools.
_FIRST_AREAS = ("log", "words", "print", "referee", "notation", "report", "setup")
_NOTHING: Mapping[str, str] = MappingProxyType({})


class Original(NamedTuple):
    """A text's current English. `kind` is one of the model's kinds of text, or `message` for the engine's own."""

    id: str
    source: str
    kind: str
    logic: Mapping[str, str] = _NOTHING  # rule: fingerprint
    placeholders: Mapping[str, str] = _NOTHING
    place: str = ""
    is_term: bool = False  # whether other texts can refer to it, as `[name]`

    @property
    def of_engine(self) -> bool:
        return not self.place

    @property
    def keeps_spellings(self) -> bool:
        """Whether former translations are recorded: logs may still use them, and other texts may spell them out."""
        return self.kind == "word" or self.is_term


class CatalogueEntry(NamedTuple):
    """A translation, with the English and the logic that it was made from."""

    source: str
    text: str
    logic: Mapping[str, str] | None = None  # None if the file does not say
    marked: bool = False  # flagged as "needs work" (fuzzy) by the translator
    reviewed: bool = False
    spellings: tuple[str, ...] = ()  # every spelling that a log word or a term has had
    comment: str = ""
    flags: tuple[str, ...] = ()  # PO flags other than fuzzy, kept for other tools
    exported: str = ""  # in an exported file: the hash of the text at the time of export
    line: int | None = None
    kept: tuple[str, ...] = ()  # leftovers that the translator has confirmed
    doubted: tuple[str, ...] = ()  # leftovers that the file flags as needing work

    @property
    def every_spelling(self) -> tuple[str, ...]:
        """A log word's or a term's current spellings, then its former ones."""
        return tuple(dict.fromkeys([*spellings(self.text), *self.spellings]))


def originals(rules: Rules) -> dict[str, Original]:
    """Every text to translate, in order: the title and terms, the rules, the aid, and then the engine's texts."""
    fingerprints = {rule["id"]: rule["fingerprint"] for rule in rules["rules"]}
    texts = {}
    terms = {term["text"] for term in rules["terms"].values()}
    sizes = {id for form in rules["aid"] if form["kind"] == "form" for id in _field_size_ids(form["items"])}
    for id, text in sorted(rules["texts"].items(), key=lambda pair: _source_order(*pair)):
        if id in sizes:
            continue
        logic = {rule: fingerprints[rule] for rule in text["rules"] if rule in fingerprints}
        place = text["place"] or "?"
        texts[id] = Original(id, text["source"], text["kind"], logic, text["placeholders"], place, id in terms)
    for id, source in sorted(engine_catalogues()["en"]["texts"].items(), key=lambda pair: _area_rank(pair[0])):
        texts.setdefault(id, Original(id, source, "word" if id.startswith("log.") else "message"))
    return texts


def _field_size_ids(fields: list[AidItem]) -> list[str]:
    """The ids of texts that only give the size of a score sheet's field, and so need no translation."""
    sized = [field for field in fields if field["kind"] != "order"]
    return [id for field in sized for id in (*field["texts"], *_field_size_ids(field["items"]))]


def _area_rank(id: str) -> int:
    area = id.partition(".")[0]
    return _FIRST_AREAS.index(area) if area in _FIRST_AREAS else len(_FIRST_AREAS)


def _source_order(id: str, text: SourceText) -> tuple[bool, bool, str, int]:
    file, _, line = text["place"].rpartition(":")
    return not id.startswith(("game.", "term.")), text["kind"] == "aid", file, int(line) if line.isdecimal() else 0


def text_hash(text: str) -> str:
    """A short hash of a text, ignoring white space, to tell later whether it was edited."""
    return sha256("".join(text.split()).encode("utf-8", "replace")).hexdigest()[:8]


def same_english(first: str, second: str) -> bool:
    return first == second or first.split() == second.split()


def same_logic(stored: Mapping[str, str] | None, now: Mapping[str, str]) -> bool:
    """Compare the fingerprints alone, so that renaming a rule is no change. Unrecorded logic (None) matches any."""
    return stored is None or sorted(stored.values()) == sorted(now.values())


def reasons(entry: CatalogueEntry, original: Original, rules: Rules, leftovers: Sequence[str]) -> tuple[Reason, ...]:
    """Why a translation is stale. An empty result means that it can be shown."""
    causes: list[Reason] = []
    if not same_english(entry.source, original.source):
        causes.append("english")
    if not same_logic(entry.logic, original.logic):
        causes.append("logic")
    if entry.marked:
        causes.append("marked")
    if not causes and faults(entry.text, original, rules):
        causes.append("faulty")
    if leftovers:
        causes.append("copied" if ENGLISH in leftovers else "term")
    return tuple(causes)


def term_words(text: str, source: str) -> list[str]:
    """Split a translated term into its printed form and any alternatives: `移動卡 / 牌`."""
    return [text] if " / " in source else [word.strip() for word in text.split(" / ")]


def printed_form(text: str, original: Original) -> str:
    """The text without a term's alternatives or a log word's other spellings."""
    if original.kind == "word":
        return "".join(spellings(text)[:1])
    return term_words(text, original.source)[0] if original.kind == "term" else text


def faults(text: str, original: Original, rules: Rules) -> list[Message]:
    """Mistakes in a translation's markup, such as a lost placeholder or an unknown term."""
    text = term_words(text, original.source)[0] if original.kind == "term" else text
    pieces = spellings(text) if original.kind == "word" else [text]
    if not pieces or (original.kind == "term" and not all(form.strip() for form in text.split("|"))):
        return [Message("catalogue.no-word")]
    distinct = dict.fromkeys(fault for piece in pieces for fault in _mark_faults(piece, original, rules))
    return [Message(key, mark=mark) for key, mark in distinct]


def _mark_faults(text: str, original: Original, rules: Rules) -> list[tuple[str, str]]:
    given = {part.text for part in marks(original.source) if part.kind == "value"}.union(original.placeholders)
    shown = shown_values(text)
    mistakes = [("catalogue.lost", f"{{{name}}}") for name in shown_values(original.source) if name not in shown]
    for part in marks(text):
        if part.kind == "value" and part.text not in given:
            mistakes.append(("catalogue.invented", f"{{{part.text}}}"))
        elif part.kind == "stray":
            mistakes.append(("catalogue.stray", part.text))
        elif part.kind == "term" and f"[{part.text}]" not in original.source:
            if original.kind in ("word", "term"):
                mistakes.append(("catalogue.term-in-term", f"[{part.text}]"))
            elif not find_term(rules["terms"], part.text):
                mistakes.append(("catalogue.no-term", f"[{part.text}]"))
    return mistakes


def shown_values(text: str) -> list[str]:
    """The placeholders whose value is printed, and not only used to choose a form."""
    values = (part for part in marks(text) if part.kind == "value")
    return [part.text for part in values if not part.forms or "#" in "".join(part.forms)]
