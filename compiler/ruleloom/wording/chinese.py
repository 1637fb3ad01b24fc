"""Simplified Chinese from Traditional."""

from __future__ import annotations

from functools import cache
from typing import Any

from ruleloom.cache import cached

# OpenCC keeps these, though the mainland writes them otherwise.
_USUAL = str.maketrans({"砲": "炮", "「": "“", "」": "”", "『": "‘", "』": "’"})


@cache
def _converter() -> Any:
    from opencc import OpenCC

    # `tw2sp` would also change words, and so the game's terms.
    return OpenCC("tw2s")


def simplified(text: str) -> str:
    return str(_converter().convert(text)).translate(_USUAL)


@cache
def _characters() -> dict[int, str]:
    def make() -> dict[int, str]:
        characters = [chr(code) for code in range(0x4E00, 0xA000)]
        converted = _converter().convert("\n".join(characters)).split("\n")
        return {ord(old): new for old, new in zip(characters, converted, strict=True) if old != new}

    return cached(["simplified characters"], make)


def simplified_spellings(word: str) -> list[str]:
    """How a name may be typed in Simplified characters, the usual way first. This needs no OpenCC once cached."""
    plain = word.translate(_characters())
    return list(dict.fromkeys([plain.translate(_USUAL), plain]))
