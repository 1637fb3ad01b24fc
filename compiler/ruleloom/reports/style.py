"""How a report should look."""

import os
from collections.abc import Sequence
from typing import Literal, NamedTuple

from ruleloom.errors import RuleloomError
from ruleloom.files import check_suffix
from ruleloom.i18n.message import Message

Kind = Literal["text", "json", "csv", "xlsx", "html"]
_BY_SUFFIX: dict[str, Kind] = {".json": "json", ".jsonl": "json", ".csv": "csv", ".html": "html", ".htm": "html"}
_BY_SUFFIX[".xlsx"] = "xlsx"
_NOT_TEXT = (".xlsm", ".xls", ".ods", ".pdf", ".docx", ".doc")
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


def kind_for(path: str | None, chosen: Kind | None = None) -> Kind:
    """The format for a file: `chosen`, or else by its suffix. Refuses a suffix that no report could open under."""
    suffix = os.path.splitext(path or "")[1].lower()
    if suffix in _NOT_TEXT:
        raise RuleloomError(Message("report.out-kind", suffix=suffix), path)
    kind = chosen or _BY_SUFFIX.get(suffix, "text")
    if kind == "xlsx" and not path:
        raise RuleloomError(Message("report.workbook-needs-file"))
    check_suffix(path or "", kind)
    return kind
