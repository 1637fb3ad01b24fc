"""Reading catalogues from PO files.

Data that PO has no field for is stored in translator's comments, as `# ruleloom KEY: "VALUE"`. They are the only
comments that `msgmerge` keeps: it replaces the `#.` ones, where older catalogues have this data, with the template's.

A stale entry has the form that editors expect: fuzzy, with the current English as its msgid and the old English in
`#|`. The logic that entries were translated from is stored at the end as obsolete entries, which no editor offers.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise

import polib

from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.files import Source, guessed_encoding, read_text
from ruleloom.game.catalogues.entries import CatalogueEntry, Original, same_english, text_hash
from ruleloom.i18n.markup import spellings
from ruleloom.i18n.message import Message

GAME = "X-Ruleloom-Game"
LOGIC_PREFIX = "logic of "
_KEYS = "logic|old-logic|reviewed|spellings|exported"
_OLD_FIELD = re.compile(rf"^({_KEYS})(?::[ ]*(.*(?:\n(?!(?:{_KEYS})\b).*)*))?$", re.MULTILINE)
_FIELD = re.compile(r'^ruleloom ([a-z-]+):\s"((?:[^"\\]|\\.)*+)"\n?', re.MULTILINE)
_MSGCAT_HEADING = re.compile(r"^#-#-#-#-# .*\n?", re.MULTILINE)
_LINE_ENDS = re.compile("[\x0b\x0c\x1c-\x1e]")  # polib would split a line at these
_STATEMENT = re.compile(r'(msg[\w\[\]]+|(?="))\s*(.*)')
_QUOTED = r'"(?:[^"\\\n]|\\.)*+"'
_COMMENTS = r"(?:#.*\n|\n)*+"
_ENTRY = rf'^(?:msgctxt.*\n(?:{_COMMENTS}(?:"|msgid).*\n)*+|msgid.*\n)(?:{_COMMENTS}(?:"|msgstr).*\n)*+'
# Replacements that turn harmless variations into the form that polib reads without loss. No line is added or removed.
_NORMAL_FORMS: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"^(?=#)(?:#(?!~).*\n)*+(?:#~.*\n)*+", lambda comments: _without_foreign(comments[0])),
    (r"^#~(?=\|)", "#"),  # obsolete entries are read like the others, to keep their old English
    (r"^#~[ \t]*", ""),
    (r"^#[.,:|]$", ""),  # at the end of a file, an empty comment would lose the last entry
    (r'^(#[.,:|]?+|msg\w+(?="))(?=\S)', r"\1 "),  # a space after each marker and keyword
    (_ENTRY, lambda entry: _comments_first(entry[0])),  # polib takes a comment inside an entry for the next one's start
    # A damaged or orphaned line of old English is passed off as an old msgctxt, which nothing uses.
    (rf"^#\|(?! +(?:msgid +)?{_QUOTED}$).*", '#| msgctxt ""'),
    (r'^((?!#\|).*\n)#\| +".*', r'\1#| msgctxt ""'),
)
_NEXT_KEYWORD = {"msgctxt": "msgid", "msgid": "msgstr"}


@dataclass
class PoCatalogue:
    """The readable entries of one PO file, and in `faults` the errors in it."""

    name: str = ""
    header: dict[str, str] = field(default_factory=dict)
    comment: str = ""
    entries: dict[str, CatalogueEntry] = field(default_factory=dict)
    logic: dict[str, tuple[str, str]] = field(default_factory=dict)  # fingerprint: (rule id, its logic)
    faults: list[RuleloomError] = field(default_factory=list)
    encoding_guessed: bool = False
    obsolete: set[str] = field(default_factory=set)  # the ids whose entry was written with `#~`


def read_catalogue(source: Source, encoding: str | None = None) -> PoCatalogue:
    catalogue = PoCatalogue(source.name)
    text = ""
    try:
        source = as_declared(source, encoding)
        catalogue.encoding_guessed = guessed_encoding(source) is not None
        text = _LINE_ENDS.sub(" ", read_text(source))
        # Each part is copied, as callers edit their catalogue.
        kept = replace(_parsed(source.name, text), encoding_guessed=catalogue.encoding_guessed)
        catalogue = PoCatalogue(**{name: copy(part) for name, part in vars(kept).items()})
    except RuleloomError as error:
        causes = error.errors if isinstance(error, ManyErrors) else [error]
        catalogue.faults += [source.error(cause.message, cause.line) for cause in causes]
        # polib gives up at the first error. Read each paragraph alone, so that logs can still use the other words.
        for paragraph in re.split(r"\n\s*\n", text):
            with suppress(RuleloomError):
                _add_entries(catalogue, paragraph)
    return catalogue


def as_declared(source: Source, encoding: str | None = None) -> Source:
    """A PO file that is not Unicode is read in the charset that its header names, or else in `encoding`."""
    with source.open() as stream:
        text = stream.read().decode("utf-8", "replace")
    if source.encoding or "\ufffd" not in text:
        return source
    if (declared := polib.detect_encoding(text)).lower() != "utf-8":
        return source._replace(encoding=declared)
    return source._replace(encoding=encoding) if guessed_encoding(source) else source


@lru_cache(maxsize=8)
def _parsed(name: str, text: str) -> PoCatalogue:
    """Kept, because the translator's pages read the same files for every request."""
    catalogue = PoCatalogue(name)
    _add_entries(catalogue, text)
    return catalogue


def _add_entries(catalogue: PoCatalogue, text: str) -> None:
    text = "\n".join(line.strip() for line in text.rstrip().split("\n")) + "\n"
    obsolete = {number for number, line in enumerate(text.split("\n"), 1) if line.startswith("#~")}
    for pattern, replacement in _NORMAL_FORMS:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    lines = text.split("\n")[:-1]
    keywords = _checked_keywords(lines)
    # In a file with no header, polib would take the first entry's comment for the file's.
    header = ['msgid ""', 'msgstr ""'] if keywords and keywords[0][1] == "msgctxt" else []
    try:
        file = polib.pofile("\n".join(header + lines), encoding="utf-8")
    except OSError as error:
        line = int(re.findall(r"\(line (\d+)\)", str(error))[-1]) - len(header)
        key = "catalogue.misplaced" if lines[line - 1].startswith(("#", "msg", '"')) else "catalogue.line"
        raise RuleloomError(Message(key), catalogue.name, line) from None
    catalogue.header |= file.metadata
    catalogue.comment = file.header
    starts = (line for line, keyword in keywords if keyword == "msgctxt")
    for parsed in file:
        if parsed.msgctxt is not None:
            line = next(starts)
            _add_entry(catalogue, parsed, line, line in obsolete)
        elif parsed.msgid:
            line = next(line for line, _ in keywords if line >= (parsed.linenum or 0) - len(header))
            catalogue.faults.append(RuleloomError(Message("catalogue.no-id"), catalogue.name, line))


def _without_foreign(comments: str) -> str:
    """Blank out an obsolete entry that is of no use here, because it has no id or has plural forms."""
    keywords = set(re.findall(r"^#~\s*(msg\w+)", comments, re.MULTILINE))
    foreign = "msgid_plural" in keywords or keywords == {"msgid", "msgstr"}
    return "\n" * comments.count("\n") if foreign else comments


def _comments_first(text: str) -> str:
    return "".join(sorted(re.findall(".*\n", text), key=lambda line: not line.startswith("#")))


def _checked_keywords(lines: list[str]) -> list[tuple[int, str]]:
    """Return each keyword with its line number, and raise for the mistakes that polib would read in silence."""
    keywords, errors = [], []
    for number, line in enumerate(lines, 1):
        if statement := _STATEMENT.fullmatch(line):
            keyword, string = statement.groups()
            if fault := _statement_fault(keyword, string):
                errors.append(RuleloomError(fault, line=number))
            elif keyword:
                keywords.append((number, keyword))
    if errors:
        raise ManyErrors(errors)
    for (_, keyword), (number, following) in pairwise([(0, ""), *keywords, (len(lines), "")]):
        if _NEXT_KEYWORD.get(keyword, following) != following or (following == "msgstr" and keyword != "msgid"):
            raise RuleloomError(Message("catalogue.order", expected=_NEXT_KEYWORD.get(keyword, "msgctxt")), line=number)
    return keywords


def _statement_fault(keyword: str, string: str) -> Message | None:
    if keyword == "msgid_plural" or "[" in keyword:
        return Message("catalogue.plural")
    if not re.fullmatch(_QUOTED, string):  # polib would drop the last character in place of the quote
        return Message("catalogue.quotes")
    unknown = [escape for escape in re.findall(r"\\.", string) if escape[1] not in '\\"ntrvbf']
    return Message("catalogue.escape", found=unknown[0]) if unknown else None


def _add_entry(catalogue: PoCatalogue, parsed: polib.POEntry, line: int, obsolete: bool) -> None:
    id = (parsed.msgctxt or "").strip()
    other = catalogue.entries.get(id)
    replaces_obsolete = id in catalogue.obsolete and parsed.msgstr and not obsolete
    if not id:
        catalogue.faults.append(RuleloomError(Message("catalogue.no-id"), catalogue.name, line))
    elif id.startswith(LOGIC_PREFIX):
        catalogue.logic[parsed.msgid] = id.removeprefix(LOGIC_PREFIX), parsed.msgstr
    elif not (other and other.text) or replaces_obsolete:
        catalogue.entries[id] = _entry(parsed, line)
        if obsolete:
            catalogue.obsolete.add(id)
        else:
            catalogue.obsolete.discard(id)
    elif parsed.msgstr not in ("", other.text) and not obsolete:
        catalogue.faults.append(RuleloomError(Message("catalogue.twice", id=id, line=other.line), catalogue.name, line))


def _fields(parsed: polib.POEntry) -> dict[str, str]:
    # After msgcat, an entry may have the fields of several files. The first file's are used.
    written = [(key, polib.unescape(value)) for key, value in reversed(_FIELD.findall(parsed.tcomment))]
    # An editor may wrap a long comment, also at a hyphen.
    pairs = written or _OLD_FIELD.findall(parsed.comment)
    return {key: value.replace("-\n", "-").replace("\n", " ") for key, value in pairs}


def _entry(parsed: polib.POEntry, line: int) -> CatalogueEntry:
    fields = _fields(parsed)
    source, logic = parsed.msgid, fields.get("logic")
    old_source = parsed.previous_msgid
    if old_source is None and not same_english(fields.get("english", source), source):
        old_source = fields["english"]
    outdated = parsed.fuzzy and (old_source is not None or "old-logic" in fields)
    if outdated:
        source, logic = old_source or source, fields.get("old-logic", logic)
    kept, doubted = (tuple(spellings(fields.get(key, ""))) for key in ("kept", "doubted"))
    return CatalogueEntry(
        source,
        parsed.msgstr if parsed.msgstr.strip() or not source.strip(" ,") else "",
        None if logic is None else read_logic(logic),
        marked=parsed.fuzzy and not (outdated or doubted),
        reviewed=fields.get("reviewed") in ("", "yes", text_hash(parsed.msgstr)),
        spellings=tuple(spellings(fields.get("spellings", ""))),
        comment=_MSGCAT_HEADING.sub("", _FIELD.sub("", parsed.tcomment)).strip("\n"),
        flags=tuple(flag for flag in parsed.flags if flag != "fuzzy"),
        exported=fields.get("exported", ""),
        line=line,
        kept=kept if parsed.fuzzy else kept + doubted,  # clearing the flag confirms the entry
        doubted=doubted if parsed.fuzzy else (),
    )


def recover_logic(catalogue: PoCatalogue, known: Mapping[str, Original]) -> None:
    """Where msgmerge has dropped an older catalogue's fingerprints, take them from the logic at the end of the file."""
    last_seen = {rule: fingerprint for fingerprint, (rule, _) in catalogue.logic.items()}
    for id, entry in catalogue.entries.items():
        if entry.logic is None and id in known:
            logic = known[id].logic
            changed = {
                rule: last_seen[rule] for rule in logic if rule in last_seen and logic[rule] not in catalogue.logic
            }
            if changed:
                catalogue.entries[id] = entry._replace(logic={**logic, **changed})


def read_logic(written: str) -> dict[str, str]:
    pairs = (pair.partition("=") for pair in written.split())
    return {rule: fingerprint for rule, _, fingerprint in pairs if fingerprint}


def write_logic(logic: Mapping[str, str]) -> str:
    return " ".join(f"{rule}={fingerprint}" for rule, fingerprint in logic.items()) or "none"
