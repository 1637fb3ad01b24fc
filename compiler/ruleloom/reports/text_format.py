"""A report as text: each game, then a table of the games, and the standings."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ruleloom.batch.standings import STANDING_HEADINGS, Result, Tally
from ruleloom.i18n import engine_voice
from ruleloom.reports.results import result_of
from ruleloom.reports.review import Review
from ruleloom.reports.spool import Spool
from ruleloom.reports.style import Style
from ruleloom.reports.text_table import Columns, table
from ruleloom.strings import printable


class TextFormat:
    def __init__(self, style: Style) -> None:
        self._style = style
        self._voice = engine_voice(style.language)

    def piece(self, review: Review) -> tuple[str, Result]:
        language = self._style.language
        result = result_of(review.report, review.source, review.report.voice(language))
        return review.as_text(language, self._style.colour), result

    def report(self, pieces: Iterable[tuple[str, Result]]) -> Iterator[str]:
        pieces = iter(pieces)
        first = list(islice(pieces, 2))
        if len(first) < 2 and not self._style.table:
            yield from (text for text, _ in first)
        else:
            yield from self._with_table(chain(first, pieces))

    def _with_table(self, pieces: Iterable[tuple[str, Result]]) -> Iterator[str]:
        say = self._voice.text
        headings = [say("report.file"), say("log.game"), say("report.verdict"), say("report.line")]
        columns = Columns([*headings, say("report.winners", count=1), say("report.scores")], right={3})
        tally, rows = Tally(), Spool()
        for text, result in pieces:
            yield "\n" + text if tally.games else text
            tally.add(result)
            row = self._row(result)
            rows.append(row)
            columns.measure(row)
        yield "\n".join(["", *columns.head(), ""])
        yield from (columns.line(row) + "\n" for row in rows.drain())
        yield "\n".join([*self._closing(tally), ""])

    def _row(self, result: Result) -> list[object]:
        say = self._voice.say
        scores = [f"{name} {points}" for name, points in result.scores.items()]
        lists = [say(items) if items else "" for items in (result.winners, scores)]
        return [result.name, result.game, self._voice.text(f"report.{result.verdict}"), result.line or "", *lists]

    def _closing(self, tally: Tally) -> Iterator[str]:
        say = self._voice.text
        for game, rows in tally.standings().items():
            yield from ["", printable(say("report.standings", game=game))]
            yield from table(list(map(say, STANDING_HEADINGS)), rows)
        yield ""
        yield from (printable(self._voice.say(note)) for note in (*tally.notes(), *tally.repeats))
        if self._style.passed_over:
            yield printable(say("report.passed-over", files=self._style.named_files()))
        yield self._voice.say(tally.count())
