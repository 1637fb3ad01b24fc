"""What each table's file says: who sits there, and whether its game counts."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ruleloom.batch.checker import Checker
from ruleloom.batch.inputs import judge_input
from ruleloom.batch.ranking import PlayedGame
from ruleloom.batch.report import Report
from ruleloom.batch.standings import counts_in_standings
from ruleloom.errors import RuleloomError
from ruleloom.events.roster import Roster
from ruleloom.events.seating import SeatedRound
from ruleloom.files import Source
from ruleloom.i18n.message import Message
from ruleloom.logs import Record, punctuation
from ruleloom.logs.model import HeaderField

TableStatus = Literal["playing", "checked", "reported", "waiting"]


def table_file(round: int, table: int) -> str:
    return f"round-{round}/table-{table}.log"


@dataclass
class EventTable:
    """One table of one round. `players` are those on its `Players:` line, or those drawn if that line is at fault."""

    round: int
    number: int
    players: list[str]
    final: bool = False
    status: TableStatus = "playing"
    blank: bool = False  # the file has only a header, or is not there
    report: Report | None = None
    game: PlayedGame | None = None  # if it counts
    notes: list[Message] = field(default_factory=list)  # why it waits, or what the organiser should know

    @property
    def file(self) -> str:
        """Its path within the event's folder."""
        return table_file(self.round, self.number)

    @property
    def kind(self) -> str:
        return self.report.kind if self.report else "log"

    def hold(self, reason: Message) -> None:
        self.status, self.game = "waiting", None
        self.notes.append(reason)


class TableReader:
    def __init__(self, folder: Path, checker: Checker, roster: Roster) -> None:
        self._folder = folder
        self._checker = checker
        self._roster = roster

    def read_round(self, round: int, drawn: SeatedRound) -> list[EventTable]:
        """The files decide who sat where. A player on two of them counts only at the table that the draw gave."""
        tables = [self.read_table(round, number, drawn) for number in range(1, len(drawn.tables) + 1)]
        while intruder := _seated_twice(tables, drawn.tables):
            table, name = intruder
            table.hold(Message("event.seated-twice", name=name))
            table.players = drawn.tables[table.number - 1]
        return tables

    def read_table(self, round: int, number: int, drawn: SeatedRound) -> EventTable:
        table = EventTable(round, number, drawn.tables[number - 1], drawn.final)
        try:
            self._read(table)
        except RuleloomError as error:
            table.hold(error.message)
        return table

    def _read(self, table: EventTable) -> None:
        path = self._folder / table.file
        if not path.exists() or not path.stat().st_size:
            table.blank = True
            raise RuleloomError(Message("event.no-record"))
        source = Source(str(path))
        reports = [self._as_result(source, report) for _, report in judge_input(self._checker, source)]
        # A whole log may have been pasted under the header that was there, or pasted twice.
        written = [report for report in reports if not _is_blank(report.record)]
        table.blank = not written
        if not reports:
            raise RuleloomError(Message("event.no-record"))
        report = table.report = (written or reports)[-1]
        if len({repr((other.verdict, sorted(other.places.items()), other.scores)) for other in written}) > 1:
            raise RuleloomError(Message("event.many-games", count=len(written)))
        if report.game and report.game is not self._checker.library.given:
            raise RuleloomError(Message("event.other-game", game=report.game.id))
        if report.players:
            table.players = list(dict.fromkeys(map(self._roster.find, report.players)))
        if not table.blank:
            self._judge(table, report)

    def _as_result(self, source: Source, report: Report) -> Report:
        """A log with a result and no events is taken as a bare result, though it lacks the line that says so."""
        record = report.record
        if report.verdict not in ("unfinished", "unreadable") or not record or record.kind != "log" or record.pgn:
            return report
        result = copy(record)
        result.kind, result.header = "result", {**record.header, "record": HeaderField(record.line, "", ())}
        other = self._checker.check_record(source, result)
        return other if other.verdict == "reported" else report

    def _judge(self, table: EventTable, report: Report) -> None:
        error = report.first_error
        if counts_in_standings(report):
            table.game = PlayedGame.of(report).renamed(self._roster.find)._replace(final=table.final)
            table.status = "checked" if table.game.checked else "reported"
            table.notes += report.unchecked
        elif report.verdict not in ("unfinished", "score-differs"):
            table.status = "waiting"
        if finding := error or next((finding for finding in report.findings if finding.severity == "warning"), None):
            verdict = Message(f"report.{report.verdict}")
            table.notes.append(Message("event.finding", verdict=verdict, line=finding.line, cause=finding.message))


def _is_blank(record: Record | None) -> bool:
    if record is None or record.problems or record.pgn or record.title:
        return False
    return not any(map(punctuation.content, record.body))


def _seated_twice(tables: Sequence[EventTable], drawn: Sequence[list[str]]) -> tuple[EventTable, str] | None:
    seats = Counter(name for table in tables for name in table.players)
    for table, names in zip(tables, drawn, strict=True):
        for name in table.players:
            if seats[name] > 1 and name not in names:
                return table, name
    return None
