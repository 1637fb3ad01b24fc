"""One refereed game, with all that a report may say about it."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

from ruleloom.batch.checker import Checker
from ruleloom.batch.report import Report, failed_game
from ruleloom.files import Source
from ruleloom.referee.findings import Verdict
from ruleloom.reports import fields
from ruleloom.reports.text import game_text

if TYPE_CHECKING:
    from ruleloom.i18n import Voice
    from ruleloom.reports.questions import Answer, Questions

_ASKED = ("illegal", "score-differs")


class Review:
    """`report` has the verdict, findings, scores and ledger. `questions` is searched for on first use."""

    def __init__(self, report: Report, checker: Checker, source: Source, ask: bool = True) -> None:
        self.report = report
        self.checker = checker
        self.source = source
        self._asked = ask and report.verdict in _ASKED and report.kind == "log"

    def __repr__(self) -> str:
        return f"<Review {self.report.file} #{self.report.index} {self.verdict}>"

    @property
    def verdict(self) -> Verdict:
        return self.report.verdict

    @cached_property
    def questions(self) -> Questions | None:
        """None unless the game is a full log that is illegal or miscounted."""
        if not self._asked:
            return None
        from ruleloom.reports.questions import Questions

        return Questions(self.report, self.checker)

    def answers(self, voice: Voice) -> list[Answer]:
        return self.questions.answers(voice) if self.questions else []

    def as_json(self, language: str = "en", ledger: bool = False) -> dict[str, Any]:
        report = self.report
        data = report.as_json(language)
        if report.verdict == "legal" and not (ledger or report.findings):
            return data
        voice = report.voice(language)
        if waiting := fields.waiting(report, voice):
            data["waiting"] = waiting
        if self.questions:
            data |= self.questions.as_json(voice)
        if ledger:
            data["ledger"] = [fields.points_json(report, points, voice) for points in report.ledger]
        if language != "en":
            # Saying the findings makes this voice note any text that has no translation.
            voice.say([[finding.message, finding.sentence, *finding.notes] for finding in report.findings])
        if remarks := fields.fallback_note(voice, language):
            data["remarks"] = remarks
        return data

    def as_text(self, language: str = "en", colour: bool = False) -> str:
        voice = self.report.voice(language)
        return game_text(self.report, self.answers(voice), voice, language, colour)

    def failed(self, error: Exception) -> Review:
        """The review to show instead of this one if rendering it raised `error`."""
        return Review(failed_game(self.source.name, self.report.record, error), self.checker, self.source)
