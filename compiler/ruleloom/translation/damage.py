"""Recognising translations that lost their characters when a file was saved or opened in the wrong encoding."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import permutations

from ruleloom.errors import ManyErrors
from ruleloom.files import Source
from ruleloom.i18n.message import Message
from ruleloom.strings import UNSPACED
from ruleloom.translation.session import Translation
from ruleloom.translation.sheet_reader import ImportedRow

_SHOWN = 5
_CHINESE_ENCODINGS = ("gb18030", "big5hkscs")
_NOT_A_QUESTION = re.compile(r"^\?+$|(?<!\w)\?\?|\?\?\?|\?[^\W\d_]")


def require_intact(translation: Translation, source: Source, rows: Sequence[ImportedRow]) -> None:
    """Refuse the whole file if any row is damaged, since the others may be too, in ways that do not show."""
    known = translation.originals
    damaged = [
        row
        for row in rows
        if row.id in known and is_damaged(row.text, translation.entry(row.id).text, known[row.id].source)
    ]
    if damaged:
        errors = [source.error(Message("exchange.damaged", text=row.text[:60]), row.line) for row in damaged[:_SHOWN]]
        raise ManyErrors([*errors, source.error(Message("exchange.damaged-file", entries=len(damaged)))])


def is_damaged(text: str, stored: str, english: str) -> bool:
    if text in (stored, english):
        return False
    if "\ufffd" in text or _replaces_characters(text, stored):
        return True
    if text.count("?") > max(english.count("?"), stored.count("?")) and _NOT_A_QUESTION.search(text):
        return True
    return not text.isascii() and _is_misread(text, stored)


def _replaces_characters(text: str, stored: str) -> bool:
    """Whether it is the stored text, with question marks in place of some characters."""
    if len(text) != len(stored):
        return False
    changed = [(old, new) for old, new in zip(stored, text, strict=True) if old != new and old != "？"]
    return bool(changed) and all(new == "?" and not old.isascii() for old, new in changed)


def _is_misread(text: str, stored: str) -> bool:
    """Whether it is the bytes of one encoding, read as another. ftfy knows only the encodings of one byte."""
    import ftfy  # slow to import

    for read_as, saved_as in permutations(("utf-8", "cp1252", *_CHINESE_ENCODINGS), 2):
        with suppress(UnicodeError):
            meant = text.encode(read_as).decode(saved_as)
            if meant == stored or (saved_as == "utf-8" and re.search(f"[{UNSPACED}]{{2}}", meant)):
                return True
    return ftfy.fix_encoding(text) != text
