"""The marks inside a text: `{value}`, `{count|# point|# points}`, `[term]`, `[@icon]` and `**strong**`."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Literal, NamedTuple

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
    found: list[MarkupPart] = []
    at = 0
    for mark in re.finditer(_MARK, template):
        if mark.start() > at:
            found.append(MarkupPart("text", template[at : mark.start()]))
        at = mark.end()
        if mark["escaped"]:
            found.append(MarkupPart("text", mark[0][0]))
        elif mark["value"]:
            found.append(
                MarkupPart("value", mark["value"], () if mark["forms"] is None else tuple(mark["forms"].split("|")))
            )
        elif mark["term"]:
            found.append(MarkupPart("term", mark["term"]))
        elif mark["icon"]:
            found.append(MarkupPart("icon", mark["icon"]))
        else:
            found.append(MarkupPart("strong" if mark["strong"] else "stray", mark[0]))
    if at < len(template):
        found.append(MarkupPart("text", template[at:]))
    return tuple(found)


def marks(template: str) -> list[MarkupPart]:
    """Every part, those inside plural forms too."""
    return [inner for part in parts(template) for inner in (part, *(p for form in part.forms for p in parts(form)))]


def spellings(word: str) -> list[str]:
    """A log word's spellings; the first is printed."""
    return [spelling.strip() for spelling in word.split("/") if spelling.strip()]
