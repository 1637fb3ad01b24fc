"""How a report should look."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

Kind = Literal["text", "json", "csv", "html"]
_MAX_NAMED = 12  # files that were passed over


class Style(NamedTuple):
    kind: Kind = "text"
    language: str = "en"
    ledger: bool = False  # in JSON
    colour: bool = False  # in text
    table: bool = False  # in text, even for one game
    passed_over: Sequence[str] = ()  # files in the folders that were not read as logs

    def named_files(self) -> list[str]:
        names = list(self.passed_over[:_MAX_NAMED])
        return [*names, "…"] if len(self.passed_over) > _MAX_NAMED else names
