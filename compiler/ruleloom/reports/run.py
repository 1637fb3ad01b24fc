"""A batch of logs as reviews, or as a report in one of the formats."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ruleloom.batch.checker import Checker
from ruleloom.batch.inputs import Render, judge_input
from ruleloom.batch.run import Batch, Progress
from ruleloom.reports.formats import format_for, piece_of
from ruleloom.reports.review import Review
from ruleloom.reports.style import Style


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
