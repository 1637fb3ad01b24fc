"""Refereed games for people and programs to read: text, JSON, CSV, XLSX and HTML."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ruleloom.batch.checker import CheckOptions
from ruleloom.batch.run import Logs
from ruleloom.reports.formats import Run, format_for, piece_of
from ruleloom.reports.review import Review
from ruleloom.reports.style import Kind, Style

__all__ = [
    "Review",
    "Run",
    "Style",
    "check_logs",
    "csv_report",
    "html_report",
    "json_report",
    "text_report",
    "xlsx_report",
]


def check_logs(
    logs: Logs,
    game: str | Path | None = None,
    box: str | Path | None = None,
    text: Sequence[str | Path] = (),
    within: Path | None = None,
    questions: bool = True,
    encoding: str | None = None,
) -> Iterator[Review]:
    """Each game of these files, folders or `Source`s, in order. What cannot be read is `unreadable`, and never raises.

    With `within`, a log may name no game or box outside that folder.
    """
    return Run(logs, CheckOptions(game, box, text, within, encoding), questions).reviews()


def text_report(reviews: Iterable[Review], language: str = "en") -> str:
    return _report(reviews, "text", language)


def json_report(reviews: Iterable[Review], language: str = "en") -> str:
    return _report(reviews, "json", language)


def csv_report(reviews: Iterable[Review], language: str = "en") -> bytes:
    return _report(reviews, "csv", language).encode()


def xlsx_report(reviews: Iterable[Review], language: str = "en") -> bytes:
    """A workbook with the standings, and a row for each game."""
    format = format_for(Style("xlsx", language))
    return b"".join(format.report(piece_of(format, review)[1] for review in reviews))


def html_report(reviews: Iterable[Review], language: str = "en", passed_over: Sequence[str] = ()) -> str:
    """One page that needs no other file. Its style and script are inline, and it carries its own content policy."""
    return _report(reviews, "html", language, passed_over)


def _report(reviews: Iterable[Review], kind: Kind, language: str, passed_over: Sequence[str] = ()) -> str:
    format = format_for(Style(kind, language, passed_over=passed_over))
    return "".join(format.report(piece_of(format, review)[1] for review in reviews))
