"""Many games: the count of verdicts, and the standings."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ruleloom.batch.repeats import Likeness, SeenGames
from ruleloom.batch.report import Report
from ruleloom.i18n.message import Message
from ruleloom.referee.findings import VERDICTS, Verdict
from ruleloom.strings import fold


class Result(NamedTuple):
    """A game's line in the table."""

    name: str
    game: str
    verdict: Verdict
    line: int | None  # of the first error
    scores: dict[str, int]
    winners: list[str]
    counts: bool  # in the standings
    players: Sequence[str] = ()  # also those who have no score
    likeness: Likeness | None = None
    sole_win: bool = False  # the winners are one team, which is no shared win


class Standing(NamedTuple):
    """A player's row. Reports take their headings from these field names."""

    place: int
    player: str
    played: int
    won: int
    shared: int
    points: int


class Tally:
    """Running totals over the games that have been added."""

    def __init__(self) -> None:
        self.games = 0
        self.left_out = 0
        self.verdicts = dict.fromkeys(reversed(VERDICTS), 0)
        self.repeats: list[Message] = []  # names each record that is left out since another of its game counts
        self._seen: SeenGames[Result] = SeenGames()
        self._players: dict[str, dict[str, Standing]] = {}  # by game, then by folded name

    def add(self, result: Result) -> None:
        self.games += 1
        self.verdicts[result.verdict] += 1
        self._score(result, 1)
        if result.likeness and (repeat := self._seen.repeated(result.likeness, result._replace(likeness=None))):
            counted, dropped = repeat
            self._score(dropped, -1)
            self.repeats.append(Message("report.repeated", dropped=dropped.name, counted=counted.name))

    def _score(self, result: Result, times: int) -> None:
        """Add a game to its players' rows, or with -1 take it off again."""
        if not result.counts:
            self.left_out += times
            return
        for name, points in (dict.fromkeys(result.players, 0) | result.scores).items():
            players = self._players.setdefault(result.game, {})
            old = players.get(fold(name)) or Standing(0, name, 0, 0, 0, 0)
            alone = result.sole_win or len(result.winners) == 1
            won, shared = name in result.winners and alone, name in result.winners and not alone
            players[fold(name)] = old._replace(
                played=old.played + times,
                won=old.won + times * won,
                shared=old.shared + times * shared,
                points=old.points + times * points,
            )

    def count(self) -> Message:
        verdicts = [
            Message("report.count-of", count=count, verdict=Message(f"report.{verdict}"))
            for verdict, count in self.verdicts.items()
            if count
        ]
        return Message("report.count", games=self.games, verdicts=verdicts)

    def standings(self) -> dict[str, list[Standing]]:
        """For each game: by wins, then shared wins, then points. Equal players share a place."""
        return {game: _ranked(players.values()) for game, players in self._players.items()}


def _ranked(players: Iterable[Standing]) -> list[Standing]:
    rows: list[Standing] = []
    for row in sorted((row for row in players if row.played), key=lambda row: (_rank(row), fold(row.player))):
        tied = rows and _rank(rows[-1]) == _rank(row)
        rows.append(row._replace(place=rows[-1].place if tied else len(rows) + 1))
    return rows


def _rank(row: Standing) -> tuple[int, int, int]:
    return -row.won, -row.shared, -row.points


def counts_in_standings(report: Report) -> bool:
    return report.verdict in ("legal", "score-differs", "reported") and bool(
        report.judgement and report.judgement.ended
    )
