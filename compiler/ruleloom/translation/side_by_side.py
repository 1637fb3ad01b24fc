"""Showing an old and a new text side by side."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from wcwidth import ljust, wrap

from ruleloom.strings import printable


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


def side_by_side(pairs: list[Pair], columns: int) -> Iterator[str]:
    half = max((columns - 3) // 2, 16)
    for pair in pairs:
        left, right = (wrap(printable(text), half, break_on_hyphens=False) or [""] for text in (pair.old, pair.new))
        for old, new in zip_longest(left, right, fillvalue=""):
            yield f"{ljust(old, half)} {'≠' if pair.changed else '│'} {new}".rstrip()
