"""A text with its translation and its state."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

from ruleloom.game.catalogues.entries import Original, Reason
from ruleloom.game.catalogues.layers import Origin
from ruleloom.i18n.message import Message

State = Literal["done", "missing", "stale"]
STATES: tuple[State, ...] = ("done", "missing", "stale")


class LogicChange(NamedTuple):
    """A rule's logic when it was translated, and now. Either is empty if there is none to show."""

    rule: str
    old: str
    new: str


class Item(NamedTuple):
    """One text, with its translation."""

    original: Original
    text: str
    state: State
    reasons: tuple[Reason, ...] = ()  # why it is stale
    old_source: str | None = None  # the English that it was translated from, if that has changed
    changes: tuple[LogicChange, ...] = ()
    reviewed: bool = False
    comment: str = ""
    also_read: tuple[str, ...] = ()  # a log word's former spellings
    origin: Origin | None = None
    stand_in: str | None = None  # for a stale text: a lower layer's translation, which prints instead

    @property
    def id(self) -> str:
        return self.original.id

    @property
    def source(self) -> str:
        return self.original.source


def count(items: Iterable[Item]) -> dict[str, int]:
    """Count the items that are done, missing, stale and reviewed."""
    counts = dict.fromkeys([*STATES, "reviewed"], 0)
    for item in items:
        counts[item.state] += 1
        counts["reviewed"] += item.reviewed
    return counts


def why_stale(item: Item) -> list[Message]:
    return [Message(f"text.because-{reason}") for reason in item.reasons]
