"""Completing a line as it is typed."""

from collections.abc import Sequence

from ruleloom.i18n.chinese import simplified_spellings
from ruleloom.logs import punctuation
from ruleloom.strings import fold


def completed(typed: str, word: str) -> str:
    """Replace the longest end of `typed` that begins `word`: "visit old t" becomes "visit Old Town "."""
    for start in range(max(len(typed) - 2 * len(word), 0), len(typed)):
        before, first = typed[start - 1] if start else " ", typed[start]
        at_boundary = not before.isalnum() or punctuation.is_unspaced(before) or punctuation.is_unspaced(first)
        prefix = fold(typed[start:]) + (" " if typed[-1].isspace() else "")
        if at_boundary and not first.isspace() and fold(word).startswith(prefix):
            return f"{typed[:start]}{word} "
    return f"{typed}{word} "


def for_language(completions: Sequence[tuple[str, str]], language: str) -> list[tuple[str, str]]:
    """Put the language's own script first, and keep each Chinese word in only one spelling."""
    lines = dict(completions)
    for word in [word for word in lines if not word.isascii()]:
        for simplified in simplified_spellings(word):
            if simplified != word and simplified in lines:
                lines.pop(word if language == "zh-Hans" else simplified, None)
    return sorted(lines.items(), key=lambda pair: pair[0].isascii() != (language == "en"))
