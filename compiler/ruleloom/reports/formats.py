"""Running a batch of logs through one of the formats."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, Protocol

from ruleloom.batch.checker import Checker
from ruleloom.batch.inputs import Render, judge_input
from ruleloom.batch.run import Batch, Progress
from ruleloom.referee.findings import Verdict
from ruleloom.reports.review import Review
from ruleloom.reports.style import Style


class Format(Protocol):
    def piece(self, review: Review) -> Any:
        """Render one game. This may run in a worker process, so the piece must be picklable."""

    def report(self, pieces: Iterable[Any]) -> Iterator[Any]:
        """Join the pieces into the report's text, or a workbook's bytes."""


def format_for(style: Style) -> Format:
    """Import only the format that is wanted, so that `check` starts quickly."""
    if style.kind == "html":
        from ruleloom.reports.html import HtmlFormat

        return HtmlFormat(style)
    if style.kind == "csv":
        from ruleloom.reports.csv import CsvFormat

        return CsvFormat(style)
    if style.kind == "xlsx":
        from ruleloom.reports.xlsx import XlsxFormat

        return XlsxFormat(style)
    if style.kind == "json":
        from ruleloom.reports.json import JsonFormat

        return JsonFormat(style)
    from ruleloom.reports.text_format import TextFormat

    return TextFormat(style)


def piece_of(format: Format, review: Review) -> tuple[Verdict, Any]:
    """A game's verdict and piece. If rendering crashes, this game is reported as unreadable and the others go on."""
    try:
        return review.report.verdict, format.piece(review)
    except Exception as error:
        return "unreadable", format.piece(review.failed(error))


class Run(Batch):
    def reviews(self) -> Iterator[Review]:
        for log in self.inputs:
            for source, report in judge_input(self.checker, log):
                yield Review(report, self.checker, source, self.ask)

    def report(self, style: Style, jobs: int = 1, progress: Progress | None = None) -> Iterator[str]:
        """The report's text, a part at a time. It is the same whatever the number of jobs."""
        style = style._replace(table=style.table or self.searched, passed_over=self.passed_over)
        return format_for(style).report(self.pieces(partial(_renderer, style, self.ask), jobs, progress))


def _renderer(style: Style, ask: bool, checker: Checker) -> Render:
    format = format_for(style)
    return lambda source, report: piece_of(format, Review(report, checker, source, ask))
