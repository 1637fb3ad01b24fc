"""A report as a workbook: the standings, and then the CSV report's row for each game."""

from collections.abc import Iterable, Iterator

from ruleloom.batch.standings import STANDING_HEADINGS, Result, Tally
from ruleloom.i18n import engine_voice
from ruleloom.i18n.message import Message
from ruleloom.reports.csv import CsvFormat, GameCells
from ruleloom.reports.results import result_of
from ruleloom.reports.review import Review
from ruleloom.reports.style import Style
from ruleloom.reports.workbook import workbook_bytes


class XlsxFormat:
    def __init__(self, style: Style) -> None:
        self._language = style.language
        self._games = CsvFormat(style)

    def piece(self, review: Review) -> tuple[GameCells, Result]:
        report = review.report
        return self._games.piece(review), result_of(report, review.source, report.voice(self._language))

    def report(self, pieces: Iterable[tuple[GameCells, Result]]) -> Iterator[bytes]:
        tally, voice = Tally(), engine_voice(self._language)

        def counted() -> Iterator[GameCells]:
            for cells, result in pieces:
                tally.add(result)
                yield cells

        games = list(self._games.rows(counted()))
        standings: list[list[object]] = [list(map(voice.text, [*STANDING_HEADINGS, "log.game"]))]
        standings += [[*row, game] for game, rows in tally.standings().items() for row in rows]
        sheets = {"standings.title": standings, "standings.games": games}
        if notes := [*tally.notes(), *tally.repeats]:
            sheets["log.note"] = [[voice.say(note)] for note in (Message("log.note"), *notes)]
        yield workbook_bytes({voice.text(id): rows for id, rows in sheets.items()})
