"""One refereed game, with all that a report may say about it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ruleloom.batch.checker import Checker, broken_file
from ruleloom.batch.report import Report, unreadable
from ruleloom.errors import RuleloomError
from ruleloom.files import Source
from ruleloom.i18n.message import Message
from ruleloom.logs import Record
from ruleloom.referee.findings import Verdict
from ruleloom.reports import fields

if TYPE_CHECKING:
    from ruleloom.i18n import Voice
    from ruleloom.reports.questions import Answer, Questions

_ASKED = ("illegal", "score-differs")


class Review:
    """`report` has the verdict, findings, scores and ledger. The three questions are searched when first read."""

    def __init__(self, report: Report, checker: Checker, source: Source, ask: bool = True) -> None:
        self.report = report
        self.checker = checker
        self.source = source
        self._asked = ask and report.verdict in _ASKED

    def __repr__(self) -> str:
        return f"<Review {self.report.file} #{self.report.index} {self.verdict}>"

    @property
    def verdict(self) -> Verdict:
        return self.report.verdict

    @cached_property
    def questions(self) -> Questions | None:
        """None unless the game is illegal or miscounted."""
        if not self._asked:
            return None
        from ruleloom.reports.questions import Questions

        return Questions(self.report, self.checker)

    def answers(self, voice: Voice) -> list[Answer]:
        return self.questions.answers(voice) if self._asked and self.questions else []

    def as_json(self, language: str = "en", ledger: bool = False) -> dict[str, Any]:
        report = self.report
        found = report.as_json(language)
        if report.verdict == "legal" and not (ledger or report.findings):
            return found
        voice = report.voice(language)
        if waiting := fields.waiting(report, voice):
            found["waiting"] = waiting
        if self.questions:
            found |= self.questions.as_json(voice)
        if ledger:
            found["ledger"] = [fields.points_json(report, points, voice) for points in report.ledger]
        for finding in report.findings if language != "en" else ():
            voice.say([finding.message, finding.sentence, *finding.notes])  # to learn what is not translated
        if remarks := fields.fallback_note(voice, language):
            found["remarks"] = remarks
        return found

    def as_text(self, language: str = "en") -> str:
        from ruleloom.reports.text import game_text

        return game_text(self, language)

    def failed(self, error: Exception) -> Review:
        """In its place, when something went wrong while it was being reported."""
        return Review(_failure(self.source, self.report.record, error), self.checker, self.source)


def games_in(checker: Checker, source: Source) -> Iterator[Record | Report]:
    """Each game, and last a report of any fault that stopped the reading."""
    index = 0
    try:
        for record in checker.records(source):
            index = record.index
            yield record
    except Exception as error:
        yield broken_file(source, _worded(error), index + 1)


def reviews_of(checker: Checker, source: Source, games: Iterable[Record | Report], ask: bool) -> Iterator[Review]:
    for game in games:
        try:
            report = checker.check_record(source, game) if isinstance(game, Record) else game
        except Exception as error:  # one game never stops the others
            report = _failure(source, game if isinstance(game, Record) else None, error)
        yield Review(report, checker, source, ask)


def _worded(error: Exception) -> RuleloomError:
    if isinstance(error, RuleloomError):
        return error
    return RuleloomError(Message("report.own-fault", cause=f"{type(error).__name__}: {error}"[:200]))


def _failure(source: Source, record: Record | None, error: Exception) -> Report:
    report, worded = Report(source.name, record), _worded(error)
    message = Message("setup.at", place=worded.place, cause=worded.message) if worded.place else worded.message
    report.findings.append(unreadable(record.line if record else 1, message))
    return report
