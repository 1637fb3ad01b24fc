"""The formats. Each turns a game into a piece, perhaps in another process, and the pieces into a report."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from ruleloom.i18n import engine_voice
from ruleloom.reports.review import Review

if TYPE_CHECKING:
    from json import JSONEncoder

    from ruleloom.reports.standings import Result, Tally

Kind = Literal["text", "json", "csv", "html"]
_NAMED = 12  # files that were passed over


class Style(NamedTuple):
    kind: Kind = "text"
    language: str = "en"
    ledger: bool = False  # in JSON
    colour: bool = False  # in text
    table: bool = False  # in text, even for one game
    passed_over: Sequence[str] = ()


class Format(Protocol):
    def piece(self, review: Review) -> Any: ...

    def report(self, pieces: Iterable[Any]) -> Iterator[str]: ...


def format_for(style: Style) -> Format:
    if style.kind == "html":
        from ruleloom.reports.html import HtmlFormat

        return HtmlFormat(style)
    if style.kind == "csv":
        from ruleloom.reports.csv import CsvFormat

        return CsvFormat(style)
    return JsonFormat(style) if style.kind == "json" else TextFormat(style)


def piece_of(format: Format, review: Review) -> tuple[str, Any]:
    """The verdict and the piece. One game never stops the others."""
    try:
        return review.report.verdict, format.piece(review)
    except Exception as error:
        return "unreadable", format.piece(review.failed(error))


class JsonFormat:
    def __init__(self, style: Style) -> None:
        self._style = style

    @cached_property
    def _encoders(self) -> list[JSONEncoder]:
        from json import JSONEncoder

        return [JSONEncoder(ensure_ascii=ascii, check_circular=False) for ascii in (False, True)]

    def piece(self, review: Review) -> str:
        found = review.as_json(self._style.language, self._style.ledger)
        line = self._encoders[0].encode(found)
        # What could steer a terminal, or pass for a line's end, is escaped.
        return (line if line.isprintable() else self._encoders[1].encode(found)) + "\n"

    def report(self, pieces: Iterable[str]) -> Iterator[str]:
        return iter(pieces)


class TextFormat:
    def __init__(self, style: Style) -> None:
        self._style = style
        self._voice = engine_voice(style.language)

    def piece(self, review: Review) -> tuple[str, Result]:
        from ruleloom.reports.standings import result_of
        from ruleloom.reports.text import game_text

        language = self._style.language
        return game_text(review, language, self._style.colour), result_of(review.report, review.report.voice(language))

    def report(self, pieces: Iterable[tuple[str, Result]]) -> Iterator[str]:
        from ruleloom.reports.standings import Spool, Tally
        from ruleloom.reports.text_table import Columns

        say = self._voice.text
        headings = [say("report.file"), say("log.game"), say("report.verdict"), say("report.line")]
        columns = Columns([*headings, say("report.winners", count=1), say("report.scores")], right={3})
        tally, rows = Tally(), Spool()
        for text, result in pieces:
            yield "\n" + text if tally.games else text
            tally.add(result)
            rows.append(row := self._row(result))
            columns.measure(row)
        if tally.games > 1 or self._style.table:
            yield "\n".join(["", *columns.head(), ""])
            yield from (columns.line(row) + "\n" for row in rows.drain())
            yield "\n".join([*self._closing(tally), ""])

    def _row(self, result: Result) -> list[object]:
        say = self._voice.say
        scores = [f"{name} {points}" for name, points in result.scores.items()]
        lists = [say(items) if items else "" for items in (result.winners, scores)]
        return [result.name, result.game, self._voice.text(f"report.{result.verdict}"), result.line or "", *lists]

    def _closing(self, tally: Tally) -> Iterator[str]:
        from ruleloom.reports.standings import STANDING_HEADINGS
        from ruleloom.reports.text_table import table
        from ruleloom.strings import printable

        say = self._voice.text
        standings = tally.standings()
        for game, rows in standings.items():
            yield from ["", printable(say("report.standings", game=game))]
            yield from table([say(f"report.{heading}") for heading in STANDING_HEADINGS], rows)
        yield ""
        if standings and tally.left_out:
            yield say("report.not-counted", games=tally.left_out)
        if self._style.passed_over:
            yield printable(say("report.passed-over", files=passed_over(self._style)))
        yield self._voice.say(tally.count())


def passed_over(style: Style) -> list[str]:
    return [*style.passed_over[:_NAMED], *["…"] * (len(style.passed_over) > _NAMED)]
