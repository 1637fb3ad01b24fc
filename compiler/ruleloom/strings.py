"""Helpers for comparing what users type, and for showing it safely."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from unicodedata import category, decomposition, normalize

UNSPACED = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"  # written without spaces between words
_JOINERS = "\u200c\u200d\ufe0e\ufe0f"  # invisible, but they shape emoji and some scripts
_FILLERS = "\u034f\u115f\u1160\u3164\uffa0"
_BIDI = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
# What NFKC leaves apart, though people type one for the other.
_ALIKE = {
    **dict.fromkeys("−─━⁃˗", "-"),
    **dict.fromkeys("、､﹑", ","),
    **dict.fromkeys("。｡", "."),
    **dict.fromkeys("‘’ʼ´", "'"),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("︰∶", ":"),
    **dict.fromkeys("‧・•", "·"),
    "İ": "i",
}


class _LazyTable(dict[int, str]):
    """A table for `str.translate` that is filled as characters are met."""

    def __init__(self, convert: Callable[[str], str]) -> None:
        self._convert = convert

    def __missing__(self, code: int) -> str:
        result = self[code] = self._convert(chr(code))
        return result


def _invisible(char: str) -> bool:
    return category(char) == "Cf" or char in _FILLERS or "\ufe00" <= char <= "\ufe0f"


def _for_matching(char: str) -> str:
    if _invisible(char):
        return ""
    if category(char) == "Pd":
        return "-"
    if category(char) == "No" and decomposition(char):
        return f" {char} "  # or ①2 would become 12
    return _ALIKE.get(char, char)


def _escaped(char: str) -> str:
    if char == "\t":
        return " "
    if category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _BIDI:
        return char.encode("unicode_escape").decode()
    return char


_FOR_MATCHING = _LazyTable(_for_matching)
_ESCAPED = _LazyTable(_escaped)
_VISIBLE = _LazyTable(lambda char: "" if _invisible(char) and char not in _JOINERS else char)


@lru_cache(maxsize=1024)
def fold(text: str) -> str:
    """Normalise case, width, spaces and punctuation for comparing words. Never print the result."""
    if not text.isascii():
        text = normalize("NFKC", normalize("NFKC", text.translate(_FOR_MATCHING)).casefold())
    return " ".join(text.lower().split())


def tidy(text: str) -> str:
    """Text that looks as it was typed, with plain spaces, composed accents and nothing hidden in it."""
    if not text.isascii():
        text = normalize("NFC", text.translate(_VISIBLE)).strip().strip("\u200c\u200d")
    return " ".join(text.split())


def printable(text: str) -> str:
    """One line for a terminal: control and direction characters, line ends too, are spelled out."""
    return text if text.isprintable() else text.translate(_ESCAPED)


def nearest(word: str, words: Iterable[str]) -> str | None:
    """The word that `word` is most likely a typo for, if any is close. Of equals, the first."""
    typed = fold(word)
    if not 0 < len(typed) <= 60:
        return None
    # One wrong character of two is still a typo in Chinese, but not in an alphabet.
    chars_per_edit = 2 if max(typed) >= "\u2e80" else 3
    best, fewest_edits = None, 4
    for candidate in words:
        folded = fold(candidate)
        allowed = min(fewest_edits - 1, len(typed) - chars_per_edit + 1, max(len(typed), len(folded)) // chars_per_edit)
        if abs(len(typed) - len(folded)) > allowed:
            continue
        if (edits := distance(typed, folded)) <= allowed:
            best, fewest_edits = candidate, edits
    return best


def distance(first: str, second: str) -> int:
    """How many characters must be added, dropped, changed or swapped with a neighbour."""
    from rapidfuzz.distance import OSA

    return OSA.distance(first, second)


def display_width(text: str) -> int:
    """The number of terminal columns that the text takes. A Chinese character takes two."""
    if text.isascii():
        return len(text)
    from wcwidth import width

    return width(text, control_codes="ignore")
