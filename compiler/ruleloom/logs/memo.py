"""Bounded memos of parsed text. Logs repeat their lines, and memory must stay flat however large the archive."""

from typing import TypeVar

MEMO_SIZE = 20_000  # entries in any one memo
SHORT = 300  # longer text is not remembered

K = TypeVar("K")
V = TypeVar("V")


def remember(memo: dict[K, V], key: K, value: V, text: str) -> None:
    """Store the result of parsing `text`, unless the text is long. A full memo is emptied first."""
    if len(memo) >= MEMO_SIZE:
        memo.clear()
    if len(text) < SHORT:
        memo[key] = value
