"""Many games: the count of verdicts, and the standings."""

import os
from typing import NamedTuple

from ruleloom.batch.ranking import PlayedGame, PlayerStanding, Scoring, as_number, rank_rows
from ruleloom.batch.repeats import Likeness, SeenGames
from ruleloom.batch.report import Report
from ruleloom.files import Source
from ruleloom.i18n.message import Message
from ruleloom.referee.findings import VERDICTS, Verdict
from ruleloom.strings import fold

_BY_WINS = Scoring()


class Result(NamedTuple):
    """A game's line in the table."""

    name: str
    game: str
    verdict: Verdict
    line: int | None  # of the first error
    scores: dict[str, int]
    winners: list[str]
    played: PlayedGame | None  # if it counts in the standings
    likeness: Likeness | None = None
    in_event: bool = False  # the file is in a round's folder of an event


class Standing(NamedTuple):
    """A player's row, as reports show it under `STANDING_HEADINGS`."""

    place: int
    player: str
    played: int
    won: int
    shared: int
    points: int  # scored in the games
    win_points: float


STANDING_HEADINGS = [f"report.{name.replace('_', '-')}" for name in Standing._fields]


class Tally:
    """Running totals over the games that have been added."""

    def __init__(self) -> None:
        self.games = 0
        self.left_out = 0
        self._disputed = 0  # of those left out
        self._in_event = False
        self.verdicts = dict.fromkeys(reversed(VERDICTS), 0)
        self.repeats: list[Message] = []  # names each record that is left out since another of its game counts
        self._seen: SeenGames[Result] = SeenGames()
        self._players: dict[str, dict[str, PlayerStanding]] = {}  # by game, then by folded name
        self._lowest_wins: dict[str, bool] = {}

    def add(self, result: Result) -> None:
        self.games += 1
        self.verdicts[result.verdict] += 1
        self._in_event |= result.in_event
        self._score(result, 1)
        if result.likeness and (repeat := self._seen.repeated(result.likeness, result._replace(likeness=None))):
            counted, dropped = repeat
            self._score(dropped, -1)
            self.repeats.append(Message("report.repeated", dropped=dropped.name, counted=counted.name))

    def _score(self, result: Result, times: int) -> None:
        """Add a game to its players' rows, or with -1 take it off again."""
        if not (game := result.played):
            self.left_out += times
            self._disputed += times * (result.verdict in ("illegal", "undecided"))
            return
        players = self._players.setdefault(result.game, {})
        self._lowest_wins[result.game] = game.lowest_wins
        for name in game.places:
            row = players.get(fold(name)) or players.setdefault(fold(name), PlayerStanding(name))
            row.add(game, name, _BY_WINS, times)

    def count(self) -> Message:
        verdicts = [
            Message("report.count-of", count=count, verdict=Message(f"report.{verdict}"))
            for verdict, count in self.verdicts.items()
            if count
        ]
        return Message("report.count", games=self.games, verdicts=verdicts)

    def standings(self) -> dict[str, list[Standing]]:
        """For each game: by wins, of which a shared one is half, and then by the points scored."""
        return {game: self._ranked(game) for game in self._players}

    def notes(self) -> list[Message]:
        """What the standings leave out, or count unchecked, and whether an event has standings of its own."""
        notes = [Message("report.not-counted", games=self.left_out)] if self._players and self.left_out else []
        if self._players and self._disputed:
            notes.append(Message("standings.disputed", games=self._disputed))
        if reported := self.verdicts["reported"]:
            notes.append(Message("report.only-reported", games=reported))
        if self._players and self._in_event:
            notes.append(Message("standings.not-the-events"))
        return notes

    def _ranked(self, game: str) -> list[Standing]:
        rows = {row.player: row for row in self._players[game].values() if row.played}
        return [
            Standing(row.rank, row.player, row.played, row.won, row.shared, row.total_score, as_number(row.points))
            for row in rank_rows(rows, _BY_WINS, self._lowest_wins[game])
        ]


def counts_in_standings(report: Report) -> bool:
    return report.verdict in ("legal", "score-differs", "reported") and bool(
        report.judgement and report.judgement.ended
    )


def is_in_event(source: Source) -> bool:
    round = os.path.dirname(os.path.abspath(source.path or source.name))
    home, name = os.path.split(round)
    return name.startswith("round-") and os.path.isfile(os.path.join(home, "event.toml"))
