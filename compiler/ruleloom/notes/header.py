"""The lines at the top of a notes file: `name: ...` and the like, with or without `---` around them."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ruleloom.errors import RuleloomError
from ruleloom.i18n import engine_catalogues
from ruleloom.i18n.markup import spellings
from ruleloom.i18n.message import Message
from ruleloom.notes.model import FORMAT
from ruleloom.strings import fold, tidy

KEYS = ("format", "game", "language", "name", "version", "date", "order", "leave-out")
_FENCE = re.compile(r"[-—–－]{3,}|—-?")
_FIELD = re.compile(r"([^:：]{1,40})[:：](.*)")


class NotesHeader(NamedTuple):
    values: dict[str, str]
    lines: dict[str, int]  # of each value, counted from 1
    end: int  # how many lines it takes


def _words(key: str, language: str) -> list[str]:
    catalogues = engine_catalogues()
    return spellings(catalogues.get(language, catalogues["en"])["texts"][f"remarks.key-{key}"])


def read_header(lines: Sequence[str], file: str) -> NotesHeader:
    keys = {fold(word): key for key in KEYS for tag in engine_catalogues() for word in _words(key, tag)}
    rows = [(number, tidy(line)) for number, line in enumerate(lines, 1) if tidy(line)]
    fenced = bool(rows and _FENCE.fullmatch(rows[0][1])) and any(_FENCE.fullmatch(text) for _, text in rows[1:])
    header, key = NotesHeader({}, {}, 0), ""
    for number, text in rows[fenced:]:
        field = _FIELD.fullmatch(text)
        known = keys.get(fold(re.sub("[-_]", " ", field[1]))) if field else None
        if _FENCE.fullmatch(text):
            header = header._replace(end=number)
            break
        if field and known:
            if (key := known) in header.values:
                raise RuleloomError(Message("remarks.key-twice", word=field[1]), file, number)
            header.values[key], header.lines[key] = _unquoted(field[2].strip()), number
        elif key in ("order", "leave-out") and text.startswith(("- ", "* ")):
            header.values[key] += f", {text[2:]}"
        elif not fenced:
            break
        elif not text.startswith("#"):
            options = [_words(key, "en")[0] for key in KEYS]
            raise RuleloomError(Message("remarks.unknown-key", text=text, options=options), file, number)
        header = header._replace(end=number)
    if fold(format := header.values.get("format") or str(FORMAT)) not in (str(FORMAT), f"{FORMAT}.0"):
        raise RuleloomError(Message("remarks.format", found=format, known=FORMAT), file, header.lines["format"])
    return header


def _unquoted(text: str) -> str:
    return text[1:-1] if text[:1] + text[-1:] in ('""', "''", "“”") and len(text) > 1 else text


def split_list(text: str) -> list[str]:
    names = (_unquoted(name.strip(" []")) for name in re.split("[,，、;；]", text))
    return [name for name in names if name]


def listed_name(title: str) -> str:
    """A title as it can stand in a list."""
    return " ".join(split_list(title))


def header_lines(values: Mapping[str, str], language: str) -> list[str]:
    values = {**values, "format": str(FORMAT)}
    return ["---", *(f"{_words(key, language)[0]}: {tidy(values.get(key, ''))}".strip() for key in KEYS), "---"]
