"""The marks inside a text: `{value}`, `{count|# point|# points}`, `[term]`, `[@icon]` and `**strong**`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from ruleloom.model import TermRef

_MARK = (
    r"(?P<escaped>\{\{|\}\}|\[\[|\]\])"
    r"|\{(?P<value>[A-Za-z][\w.-]*(?:\[\d{1,4}\])?)(?:\|(?P<forms>[^{}]*))?\}"
    r"|\[(?P<term>[A-Za-z][\w.-]*)\]|\[@(?P<icon>[A-Za-z0-9][\w-]*)\]|(?P<strong>\*\*)|(?P<stray>[{}])"
)


class MarkupPart(NamedTuple):
    kind: Literal["text", "value", "term", "icon", "strong", "stray"]
    text: str
    forms: tuple[str, ...] = ()  # a value's plural forms, in which # stands for it


@lru_cache(maxsize=4096)
def parts(template: str) -> tuple[MarkupPart, ...]:
    """Split a text into plain stretches and marks."""
    pieces: list[MarkupPart] = []
    end = 0
    for mark in re.finditer(_MARK, template):
        if mark.start() > end:
            pieces.append(MarkupPart("text", template[end : mark.start()]))
        end = mark.end()
        if mark["escaped"]:
            pieces.append(MarkupPart("text", mark[0][0]))
        elif mark["value"]:
            forms = () if mark["forms"] is None else tuple(mark["forms"].split("|"))
            pieces.append(MarkupPart("value", mark["value"], forms))
        elif mark["term"]:
            pieces.append(MarkupPart("term", mark["term"]))
        elif mark["icon"]:
            pieces.append(MarkupPart("icon", mark["icon"]))
        else:
            pieces.append(MarkupPart("strong" if mark["strong"] else "stray", mark[0]))
    if end < len(template):
        pieces.append(MarkupPart("text", template[end:]))
    return tuple(pieces)


def marks(template: str) -> list[MarkupPart]:
    """Every part, those inside plural forms too."""
    return [inner for part in parts(template) for inner in (part, *(p for form in part.forms for p in parts(form)))]


def split_marks(template: str) -> list[str]:
    """Split a text as it is written, so that every second piece is a mark in braces or brackets."""
    return re.split(r"(\{[^{}]*\}|\[[^\[\]]*\])", template)


def spellings(word: str) -> list[str]:
    """A log word's spellings; the first is printed."""
    return [spelling.strip() for spelling in word.split("/") if spelling.strip()]


def find_term(terms: Mapping[str, TermRef], name: str) -> TermRef | None:
    """The term that `[name]` refers to. Its first letter may be a capital, as at the start of a sentence."""
    return terms.get(name) or terms.get(name[0].lower() + name[1:])
