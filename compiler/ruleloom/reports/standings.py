"""Many games: the count of verdicts, and the standings."""

from __future__ import annotations

import marshal
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from ruleloom.batch.report import Report
from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message
from ruleloom.referee.findings import VERDICTS
from ruleloom.reports import fields
from ruleloom.strings import fold

STANDING_HEADINGS = ("place", "player", "played", "won", "shared", "points")
_COUNTED = ("legal", "score-differs")
_IN_MEMORY = 500


class Result(NamedTuple):
    """A game's line in the table."""

    name: str
    game: str
    verdict: str
    line: int | None  # of the first error
    scores: dict[str, int]
    winners: list[str]
    counts: bool  # in the standings


class Standing(NamedTuple):
    place: int
    player: str
    played: int
    won: int
    shared: int
    points: int


def result_of(report: Report, voice: Voice) -> Result:
    title = voice.text("game.title") if report.game else ""
    line = next((finding.line for finding in report.findings if finding.severity == "error"), None)
    counts = report.verdict in _COUNTED and bool(report.judgement and report.judgement.ended)
    return Result(fields.name_of(report, voice), title, report.verdict, line, report.scores, report.winners, counts)


class Tally:
    def __init__(self) -> None:
        self.games = 0
        self.left_out = 0
        self.verdicts = dict.fromkeys(reversed(VERDICTS), 0)
        self._players: dict[str, dict[str, Standing]] = {}  # by game, then by name as it is matched

    def add(self, result: Result) -> None:
        self.games += 1
        self.verdicts[result.verdict] += 1  # type: ignore[index]
        self.left_out += not result.counts
        for name, points in result.scores.items() if result.counts else ():
            players = self._players.setdefault(result.game, {})
            old = players.get(fold(name)) or Standing(0, name, 0, 0, 0, 0)
            won, shared = result.winners == [name], name in result.winners and len(result.winners) > 1
            new = Standing(0, old.player, old.played + 1, old.won + won, old.shared + shared, old.points + points)
            players[fold(name)] = new

    def count(self) -> Message:
        verdicts = [
            Message("report.count-of", count=count, verdict=Message(f"report.{verdict}"))
            for verdict, count in self.verdicts.items()
            if count
        ]
        return Message("report.count", games=self.games, verdicts=verdicts)

    def standings(self) -> dict[str, list[Standing]]:
        """For each game: by wins, then shared wins, then points. Equal players share a place."""
        found: dict[str, list[Standing]] = {}
        for game, players in self._players.items():
            rows = found[game] = []
            for row in sorted(players.values(), key=lambda one: (-one.won, -one.shared, -one.points, fold(one.player))):
                level = rows and (rows[-1].won, rows[-1].shared, rows[-1].points) == (row.won, row.shared, row.points)
                rows.append(row._replace(place=rows[-1].place if level else len(rows) + 1))
        return found


class Spool:
    """Rows of plain values that are needed again at the end. Most wait on disk, so memory does not grow."""

    def __init__(self) -> None:
        self._rows: list[Any] = []
        self._file: IO[bytes] | None = None
        self._batches = 0

    def append(self, row: object) -> None:
        self._rows.append(row)
        if len(self._rows) >= _IN_MEMORY:
            import tempfile

            self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115
            marshal.dump(marshal.dumps(self._rows), self._file)
            self._rows, self._batches = [], self._batches + 1

    def drain(self) -> Iterator[Any]:
        if self._file:
            with self._file as file:
                file.seek(0)
                for _ in range(self._batches):
                    yield from marshal.loads(marshal.load(file))
        yield from self._rows
