"""Showing an old and a new text side by side."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from wcwidth import ljust, wrap

from ruleloom.strings import UNSPACED, printable

_WORD = re.compile(rf"\{{[^{{}}]*\}}|\[[^\[\]]*\]|[{UNSPACED}]|[\w'’]+|\s+|.")


class Pair(NamedTuple):
    old: str
    new: str
    changed: bool


def paired_lines(old: str, new: str, context: int = 1) -> list[Pair]:
    """The lines that differ, with `context` lines around them. Spacing and comments make no difference."""
    before, after = old.splitlines(), new.splitlines()
    keys = [["".join(line.partition(" #")[0].split()) for line in lines] for lines in (before, after)]
    pairs: list[Pair] = []
    for group in SequenceMatcher(None, keys[0], keys[1], autojunk=False).get_grouped_opcodes(context):
        if pairs:
            pairs.append(Pair("…", "…", False))
        for tag, start, end, first, last in group:
            lines = zip_longest(before[start:end], after[first:last], fillvalue="")
            pairs += [Pair(old_line, new_line, tag != "equal") for old_line, new_line in lines]
    return pairs


def changed_lines(old: str, new: str) -> list[str]:
    """The differing lines in one column, marked − and +."""
    pairs = [pair for pair in paired_lines(old, new, 0) if pair.changed]
    return [f"{sign} {line.strip()}" for pair in pairs for sign, line in (("−", pair.old), ("+", pair.new)) if line]


def paired_words(old: str, new: str) -> list[Pair]:
    """Both texts in stretches, changed and unchanged by turns. A mark such as `[term]` counts as one word."""
    before, after = _WORD.findall(old), _WORD.findall(new)
    pairs: list[Pair] = []
    for tag, start, end, first, last in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        pair = Pair("".join(before[start:end]), "".join(after[first:last]), tag != "equal")
        if pair.changed and len(pairs) > 1 and pairs[-1].old.isspace():  # a space alone does not split a change
            space, earlier = pairs.pop(), pairs.pop()
            pair = Pair(earlier.old + space.old + pair.old, earlier.new + space.new + pair.new, True)
        pairs.append(pair)
    return pairs


def changed_words(old: str, new: str) -> str:
    """The differing words on one line: `one → two; + twice; − only`."""
    changes = [(pair.old.strip(), pair.new.strip()) for pair in paired_words(old, new) if pair.changed]
    return "; ".join(
        f"{was} → {now}" if was and now else f"− {was}" if was else f"+ {now}" for was, now in changes if was != now
    )


def side_by_side(pairs: list[Pair], columns: int) -> Iterator[str]:
    half = max((columns - 3) // 2, 16)
    for pair in pairs:
        left, right = (wrap(printable(text), half, break_on_hyphens=False) or [""] for text in (pair.old, pair.new))
        for old, new in zip_longest(left, right, fillvalue=""):
            yield f"{ljust(old, half)} {'≠' if pair.changed else '│'} {new}".rstrip()
