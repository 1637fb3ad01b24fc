"""The punctuation of a line, in every width. Lines are split before they are folded, so items keep their typing."""

import re
from functools import cache

from ruleloom.strings import tidy

COLONS = ":：﹕︰∶"
COMMAS = ",;，；、､﹐﹑﹔"
HASHES = "#＃﹟"
HASH_NUMBER = r"\s*[#＃] ?(\d{1,6})(?!\d)[.):：、,]?\s*"  # a line's own number, written as `#12`
_STOPS = ".。．｡﹒"
_BULLETS = "-*+•·‧・●○◦▪■‣‐‑‒–—―−─－＊>"

# Compiled on first use, which most runs never reach for most patterns.
pattern = cache(re.compile)


def split_items(text: str) -> list[str]:
    return text.replace(";", ",").split(",") if text.isascii() else pattern(f"[{COMMAS}]").split(text)


def split_names(text: str) -> list[str]:
    return [name.strip() for name in split_items(text) if name.strip()]


def split_colons(text: str) -> list[str]:
    return text.split(":") if text.isascii() else pattern(f"[{COLONS}]").split(text)


def split_head(text: str) -> tuple[str, str] | None:
    """What stands before the first colon, and what after it."""
    head = split_colons(text)[0]
    return (head, text[len(head) + 1 :]) if len(head) < len(text) else None


def without_comment(text: str) -> str:
    return text.partition("#")[0] if text.isascii() else pattern(f"[{HASHES}]").split(text, 1)[0]


def without_stop(text: str) -> str:
    """A last full stop is dropped, but not one that is part of a path such as `..`."""
    return text[:-1].rstrip() if len(text) > 1 and text[-1] in _STOPS and text[-2] not in "./\\" else text


def without_bullet(text: str) -> str:
    if not text or text[0].isalpha():
        return text
    bullet = pattern(r"(?:[(（]?\d+ ?[.)．）。]+|[①-⒛]|(?!-\d)[" + _BULLETS + "]+) ?").match(text)
    return text[bullet.end() :] if bullet else text


def content(line: str) -> str:
    """A line without its number or bullet, its comment and its full stop."""
    return without_bullet(without_stop(tidy(without_comment(line))))


def is_unspaced(char: str) -> bool:
    """Whether the character's script is written without spaces between words."""
    return char >= "\u2e80" or "\u0e00" <= char <= "\u109f"
