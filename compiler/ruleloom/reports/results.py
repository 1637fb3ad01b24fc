"""A game's row in a table of results."""

from ruleloom.batch.ranking import PlayedGame
from ruleloom.batch.repeats import likeness_of
from ruleloom.batch.report import Report
from ruleloom.batch.standings import Result, counts_in_standings, is_in_event
from ruleloom.files import Source
from ruleloom.i18n import Voice
from ruleloom.reports.fields import name_of


def result_of(report: Report, source: Source, voice: Voice) -> Result:
    title = voice.text("game.title") if report.game else ""
    line = error.line if (error := report.first_error) else None
    return Result(
        name_of(report, voice),
        title,
        report.verdict,
        line,
        report.scores,
        report.winners,
        PlayedGame.of(report) if counts_in_standings(report) else None,
        likeness_of(report, source),
        is_in_event(source),
    )
