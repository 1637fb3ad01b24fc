"""Finds a word or a number at the start of folded text."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from ruleloom.logs.punctuation import is_unspaced, pattern
from ruleloom.strings import fold

T = TypeVar("T")

_DIGITS = {**{char: value for value, char in enumerate("〇一二三四五六七八九")}, "零": 0, "兩": 2, "两": 2}
_UNITS = {"十": 10, "百": 100}
NUMERAL = f"[{''.join(_DIGITS)}{''.join(_UNITS)}]{{1,6}}"


class Words(Generic[T]):
    """Words with their meanings. Of two that fold alike, the first is kept."""

    __slots__ = ("_lengths", "meanings", "printed", "whole")

    def __init__(self, pairs: Iterable[tuple[str, T]]) -> None:
        self.meanings: dict[str, T] = {}
        self.printed: list[str] = []
        lengths: dict[str, set[int]] = {}
        for word, meaning in pairs:
            if (folded := fold(word)) and folded not in self.meanings:
                self.meanings[folded] = meaning
                self.printed.append(word)
                lengths.setdefault(folded[0], set()).add(len(folded))
        openings = {word.partition(" ")[0] for word in self.meanings if " " in word}
        # Where a space follows one of these, no longer word can fit.
        self.whole = {word: meaning for word, meaning in self.meanings.items() if word not in openings}
        self._lengths = {first: sorted(sizes, reverse=True) for first, sizes in lengths.items()}

    def starts(self, text: str, loose: bool = False) -> list[tuple[int, T, str]]:
        """Each word that the text starts with, longest first, as (length, meaning, the rest of the text).

        A word never ends inside a number, nor between two letters unless `loose`.
        """
        matches = []
        for size in self._lengths.get(text[:1], ()):
            if size <= len(text) and (word := text[:size]) in self.meanings:
                rest = text[size:]
                if not rest or rest[0] == " ":
                    matches.append((size, self.meanings[word], rest[1:]))
                elif _is_word_boundary(word[-1], rest[0], loose):
                    matches.append((size, self.meanings[word], rest))
        return matches


def _is_word_boundary(last: str, following: str, loose: bool) -> bool:
    if last.isdigit():
        return not following.isdigit()
    return loose or not (last.isalpha() and following.isalpha()) or is_unspaced(last) or is_unspaced(following)


def leading_number(text: str) -> tuple[int, int, str] | None:
    """The whole number that the text starts with, as (length, value, the rest of the text)."""
    if text[:1] in _DIGITS or text[:1] in _UNITS:
        match = pattern(f"({NUMERAL})").match(text)
    else:
        match = pattern(r"([+-]?\d{1,13})(?:\.0+)?(?!\.?\d)").match(text)
    return (match.end(), number_value(match[1]), text[match.end() :].lstrip()) if match else None


def number_value(numeral: str) -> int:
    """The value of digits, or of a Chinese numeral."""
    if numeral[-1].isdecimal():
        return int(numeral)
    total = digits = 0
    for char in numeral:
        if char in _UNITS:
            total, digits = total + (digits or 1) * _UNITS[char], 0
        else:
            digits = digits * 10 + _DIGITS[char]
    return total + digits
