"""Catalogues as PO files.

What PO has no field for stands in `#.` comments, which Poedit and Weblate keep. A stale entry is written as they
expect it: fuzzy, with today's English as its msgid and the old in `#|`. The logic that entries were translated from
stands at the end as obsolete entries, where no editor offers it for translation.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

import polib

from ruleloom.errors import RuleloomError
from ruleloom.files import Source, guessed_encoding, read_text
from ruleloom.game.catalogues.entries import CatalogueEntry, Original, same_english, same_logic, seal
from ruleloom.game.catalogues.po_validator import Block, blocks
from ruleloom.i18n.markup import spellings
from ruleloom.i18n.message import Message
from ruleloom.model import Rules

GAME = "X-Ruleloom-Game"
_LOGIC = "logic of "
_KEYS = "logic|old-logic|reviewed|spellings|exported"
_OWN = re.compile(rf"^({_KEYS})(?::[ ]*(.*(?:\n(?!(?:{_KEYS})\b).*)*))?$", re.MULTILINE)
_LINE_ENDS = re.compile("[\x0b\x0c\x1c-\x1e]")  # polib would split a line at these


class PoCatalogue:
    """One catalogue. It holds whatever was sound in its file; `faults` says what was not."""

    def __init__(self, name: str = "") -> None:
        self.name = name
        self.header: dict[str, str] = {}
        self.comment = ""
        self.entries: dict[str, CatalogueEntry] = {}
        self.logic: dict[str, tuple[str, str]] = {}  # fingerprint: the rule, and its logic as it was written
        self.faults: list[RuleloomError] = []


def read_book(source: Source) -> PoCatalogue:
    book = PoCatalogue(source.name)
    try:
        found = list(blocks(_LINE_ENDS.sub(" ", read_text(_as_declared(source)))))
    except RuleloomError as error:
        book.faults.append(error)
        return book
    book.faults += [source.error(block.fault, block.line) for block in found if block.fault]
    sound = [block for block in found if not block.fault]
    for block in sound:
        if not any(line.startswith("msgctxt") for line in block.lines):
            _take_header(book, block)
    named = [block for block in sound if any(line.startswith("msgctxt") for line in block.lines)]
    for block, entry in zip(named, _parsed(named), strict=True):
        _take(book, entry, block.line)
    book.faults.sort(key=lambda fault: fault.line or 0)
    return book


def _as_declared(source: Source) -> Source:
    """A PO file that is not Unicode is read in the charset that its header names."""
    if not guessed_encoding(source):
        return source
    with source.open() as stream:
        declared = polib.detect_encoding(stream.read().decode("ascii", "replace"))
    return source if declared.lower() == "utf-8" else source._replace(encoding=declared)


def _parsed(found: Sequence[Block]) -> polib.POFile:
    # Under a header of its own, polib takes no entry's comment for the file's.
    lines = ['msgid ""', 'msgstr ""', *(line for block in found for line in ("", *block.lines))]
    return polib.pofile("\n".join(lines), encoding="utf-8")


def _take_header(book: PoCatalogue, block: Block) -> None:
    parsed = polib.pofile("\n".join(line for line in block.lines if not line.startswith("#")), encoding="utf-8")
    if len(parsed):
        book.faults.append(RuleloomError(Message("catalogue.no-id"), book.name, block.line))
    else:
        book.header |= parsed.metadata
        book.comment = "\n".join(line[2:] for line in block.lines if line[:2] in ("#", "# "))


def _take(book: PoCatalogue, found: polib.POEntry, line: int) -> None:
    id = (found.msgctxt or "").strip()
    if not id:
        book.faults.append(RuleloomError(Message("catalogue.no-id"), book.name, line))
    elif id.startswith(_LOGIC):
        book.logic[found.msgid] = id.removeprefix(_LOGIC), found.msgstr
    elif (other := book.entries.get(id)) and other.text and found.msgstr not in ("", other.text):
        book.faults.append(RuleloomError(Message("catalogue.twice", id=id, line=other.line), book.name, line))
    elif not (other and other.text):
        book.entries[id] = _entry(found, line)


def _entry(found: polib.POEntry, line: int) -> CatalogueEntry:
    # An editor may wrap a long comment, also at a hyphen.
    own = {key: value.replace("-\n", "-").replace("\n", " ") for key, value in _OWN.findall(found.comment)}
    source, logic = found.msgid, own.get("logic")
    outdated = found.fuzzy and (found.previous_msgid is not None or "old-logic" in own)
    if outdated:
        source, logic = found.previous_msgid or source, own.get("old-logic", logic)
    return CatalogueEntry(
        source,
        found.msgstr if found.msgstr.strip() or not source.strip(" ,") else "",
        None if logic is None else read_logic(logic),
        marked=found.fuzzy and not outdated,
        reviewed=own.get("reviewed") in ("", "yes", seal(found.msgstr)),
        spellings=tuple(spellings(own.get("spellings", ""))),
        comment=found.tcomment,
        flags=tuple(flag for flag in found.flags if flag != "fuzzy"),
        exported=own.get("exported", ""),
        line=line,
    )


def read_logic(written: str) -> dict[str, str]:
    return {rule: print for rule, _, print in (pair.partition("=") for pair in written.split()) if print}


def write_logic(logic: Mapping[str, str]) -> str:
    return " ".join(f"{rule}={print}" for rule, print in logic.items()) or "none"


def write_book(
    book: PoCatalogue, rules: Rules, known: Mapping[str, Original], notes: Callable[[Original], Iterable[str]]
) -> str:
    """Entries whose text is gone from the game are kept as obsolete, and come back if it does."""
    file = polib.POFile(wrapwidth=0)
    file.header, file.metadata = book.comment, book.header
    for id, original in known.items():
        if id in book.entries:
            file.append(_written(book.entries[id], original, notes(original)))
    for id, entry in book.entries.items():
        if id not in known and (entry.text or entry.comment):
            file.append(_written(entry, Original(id, entry.source, "", entry.logic or {}), ()))
            file[-1].obsolete = True
    logic = book.logic | {rule["fingerprint"]: (rule["id"], rule["logic"]) for rule in rules["rules"]}
    used = {print for entry in book.entries.values() if entry.text for print in (entry.logic or {}).values()}
    for print, (rule, text) in sorted(logic.items(), key=lambda pair: pair[1]):
        if print in used and text.strip():
            file.append(polib.POEntry(msgctxt=_LOGIC + rule, msgid=print, msgstr=text.strip("\n"), obsolete=True))
    return "\n".join(map(_text_of, [file, *file]))


def _text_of(part: polib.POFile | polib.POEntry) -> str:
    if isinstance(part, polib.POFile):
        head = polib.POFile(wrapwidth=0)
        head.header, head.metadata = part.header, part.metadata
        return str(head)
    # polib leaves out the `#.` comments of an obsolete entry.
    comments = "".join(f"#. {line}\n" for line in part.comment.splitlines()) if part.obsolete else ""
    return comments + part.__unicode__(0)


def _written(entry: CatalogueEntry, original: Original, notes: Iterable[str]) -> polib.POEntry:
    new_english = bool(entry.text) and not same_english(entry.source, original.source)
    new_logic = bool(entry.text) and not same_logic(entry.logic, original.logic)
    own = {
        "logic": write_logic(original.logic) if original.logic else "",
        "old-logic": write_logic(entry.logic or {}) if new_logic else "",
        "spellings": " / ".join(every_spelling(entry) if original.kind == "word" else entry.spellings),
        "reviewed": seal(entry.text) if entry.reviewed and entry.text else "",
        "exported": entry.exported,
    }
    return polib.POEntry(
        msgctxt=original.id,
        msgid=original.source,
        msgstr=entry.text,
        comment="\n".join([*notes, *(f"{key}: {value}" for key, value in own.items() if value)]),
        tcomment=entry.comment,
        flags=["fuzzy"] * (new_english or new_logic or entry.marked) + list(entry.flags),
        previous_msgid=entry.source if new_english else None,
    )


def every_spelling(entry: CatalogueEntry) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*spellings(entry.text), *entry.spellings]))
