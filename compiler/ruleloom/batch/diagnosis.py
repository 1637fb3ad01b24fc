"""The three questions about a faulty game: did it matter, was it the scorer's slip, is it another edition's rule?"""

from __future__ import annotations

from ruleloom.batch.checker import Checker
from ruleloom.batch.other_editions import find_editions
from ruleloom.batch.report import Report
from ruleloom.referee.diagnosis.fault_points import points_by_fault
from ruleloom.referee.diagnosis.scorer_slips import find_slips


class Diagnosis:
    """Runs the three searches, each within its own budget."""

    def __init__(self, report: Report, checker: Checker) -> None:
        assert report.judgement
        self.report = report
        self.judgement = report.judgement
        self.mattered = points_by_fault(self.judgement)
        self.slips = find_slips(self.judgement, report.players)
        self.editions = find_editions(report, checker)
