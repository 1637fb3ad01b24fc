"""The syntax of a PO file. polib reads an unclosed quote without a word, so every line is checked before it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import dropwhile, islice, takewhile
from typing import NamedTuple

from ruleloom.i18n.message import Message

_LINE = re.compile(r"(msgctxt|msgid_plural|msgid|msgstr\[\d+\]|msgstr|(?=\"))\s*(.*)")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')
_FOLLOWS = {"": ("msgctxt", "msgid"), "msgctxt": ("msgid",), "msgid": ("msgstr",), "msgstr": ()}


class Block(NamedTuple):
    """The lines of one entry, tidied for polib. `line` is that of its fault, or else of its first keyword."""

    line: int
    lines: list[str]
    fault: Message | None


def blocks(text: str) -> Iterator[Block]:
    lines: list[tuple[int, str]] = []
    ended = False
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        bare = _bare(line)
        if (bare.startswith("msgctxt") and _has_keyword(lines)) or (ended and bare.startswith(("#", "msgid"))):
            yield _checked(lines)
            lines, ended = [], False
        if bare:
            lines.append((number, line))
            ended = ended or bare.startswith("msgstr")
    if _has_keyword(lines) or any(not line.startswith("#") for _, line in lines):
        yield _checked(lines)


def _bare(line: str) -> str:
    """Without the sign of an entry that is no longer used."""
    return line[2:].lstrip() if line.startswith("#~") and not line.startswith("#~|") else line


def _has_keyword(lines: list[tuple[int, str]]) -> bool:
    return any(_bare(line).startswith("msg") for _, line in lines)


def _checked(lines: list[tuple[int, str]]) -> Block:
    comments: list[str] = []
    kept, last, first = [], "", 0
    for number, line in lines:
        bare = _bare(line)
        if bare.startswith("#"):
            comments += _comment(bare)
            continue
        found = _LINE.fullmatch(bare)
        if fault := _fault(found, last):
            return Block(number, [], fault)
        assert found
        last, first = found[1] or last, first or number
        kept.append(f"{found[1]} {found[2]}".lstrip())
    if last != "msgstr":
        return Block(lines[-1][0], [], Message("catalogue.order", expected=_FOLLOWS[last][0]))
    return Block(first, [line for line in comments if line[:2] != "#|"] + _old_english(comments) + kept, None)


def _old_english(comments: list[str]) -> list[str]:
    """Of the `#|` lines, the msgid with its continuations. One that is damaged is only a comment lost."""
    lines = dropwhile(lambda line: not line.startswith("#| msgid "), (line for line in comments if line[:2] == "#|"))
    return [*islice(lines, 1), *takewhile(lambda line: line.startswith('#| "'), lines)]


def _comment(line: str) -> list[str]:
    line = line.replace("#~|", "#|", 1) if line.startswith("#~|") else line
    sign, rest = line[:2], line[2:].strip()
    if sign == "#|":
        found = _LINE.fullmatch(rest)
        return [" ".join(filter(None, ("#|", *found.groups())))] if found and _STRING.fullmatch(found[2]) else []
    if sign in ("#.", "#,"):
        return [f"{sign} {rest}"] if rest else []
    return [] if sign == "#:" else [f"# {line[1:].removeprefix(' ')}".rstrip()]


def _fault(found: re.Match[str] | None, last: str) -> Message | None:
    if found is None:
        return Message("catalogue.line")
    keyword, string = found.groups()
    if keyword == "msgid_plural" or "[" in keyword:
        return Message("catalogue.plural")
    if not _STRING.fullmatch(string):
        return Message("catalogue.quotes")
    if odd := [escape for escape in re.findall(r"\\.", string) if escape[1] not in '\\"ntrvbf']:
        return Message("catalogue.escape", found=odd[0])
    if keyword not in _FOLLOWS[last] and (keyword or not last):
        return Message("catalogue.order", expected=(_FOLLOWS[last] or _FOLLOWS[""])[0])
    return None
