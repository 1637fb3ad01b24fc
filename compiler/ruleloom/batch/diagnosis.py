"""The three questions about a faulty game: did it matter, was it the scorer's slip, is it another edition's rule?"""

from collections.abc import Iterator
from typing import NamedTuple

from ruleloom.batch.checker import Checker
from ruleloom.batch.log_header import readings_of
from ruleloom.batch.report import Report
from ruleloom.errors import RuleloomError
from ruleloom.game.game import Settings
from ruleloom.referee.diagnosis.edited_log import UNTELLABLE, Trials
from ruleloom.referee.diagnosis.fault_points import points_by_fault
from ruleloom.referee.diagnosis.scorer_slips import find_slips
from ruleloom.referee.judge import Judgement
from ruleloom.runtime.state import SearchLimit

STEPS = 20_000


class OtherRules(NamedTuple):
    """An edition, or else a reading with its value, under which the log has no error."""

    edition: str | None
    reading: tuple[str, str] | None
    written: dict[str, str]  # all the readings that the header must then name
    judgement: Judgement


class Editions(NamedTuple):
    matches: list[OtherRules]
    complete: bool


_Choice = tuple[Settings, str | None, tuple[str, str] | None, dict[str, str]]


class Diagnosis:
    """Runs the three searches, each within its own budget."""

    def __init__(self, report: Report, checker: Checker) -> None:
        assert report.judgement
        self.report = report
        self.judgement = report.judgement
        self.mattered = points_by_fault(self.judgement)
        self.slips = find_slips(self.judgement, report.players)
        self.editions = find_editions(report, checker)


def find_editions(report: Report, checker: Checker) -> Editions | None:
    """Try the log under every other edition, and with each single reading changed. None if there are no readings."""
    assert report.setup and report.record
    choices = list(_choices(report))
    matches, complete, steps = [], True, STEPS
    for settings, edition, reading, written in choices:
        try:
            setup = checker.library.setup(settings, report.setup.box, report.setup.board)
        except RuleloomError:
            continue
        # A reading may change which details are written, so the lines are read again.
        body = setup.reader(report.players).read(report.record, report.players)
        if body.problems:
            continue
        trials = Trials(setup, body, report.players, steps)
        try:
            if judgement := trials.as_written():
                matches.append(OtherRules(edition, reading, written, judgement))
        except (SearchLimit, *UNTELLABLE):
            complete = False
        complete &= trials.sure
        steps = max(trials.walker.allowance, 0)
    return Editions(matches, complete) if choices else None


def _choices(report: Report) -> Iterator[_Choice]:
    assert report.setup and report.record
    now, game = report.setup.settings, report.setup.game
    written = readings_of(game, report.record)
    for edition in game.rules["editions"]:
        settings = game.settings(now.players, now.variant, edition["id"], written)
        if settings.readings != now.readings:
            yield settings, edition["id"], None, written
    for reading in game.rules["readings"]:
        for value in reading["values"]:
            if value != now.readings[reading["id"]]:
                changed = {**written, reading["id"]: value}
                settings = game.settings(now.players, now.variant, now.edition, changed)
                yield settings, None, (reading["id"], value), changed
