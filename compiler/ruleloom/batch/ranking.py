"""Ranks players over many games, by points and then by tie-breaks. Events and `check` both use it.

All sums are fractions, so that players who are level are never told apart by a rounding error.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from ruleloom.batch.report import Report
from ruleloom.strings import fold

TIE_BREAKS = ("wins", "table-share", "winner-share", "opponents", "head-to-head", "total-score")
BY_SCORE = ("table-share", "winner-share", "total-score")  # reversed in a game that the lowest total wins


class PlayedGame(NamedTuple):
    """A game that counts. `scores` may lack some players, or all."""

    places: Mapping[str, int]
    winners: Sequence[str]
    scores: Mapping[str, int]
    checked: bool = True  # False if the result was only reported
    lowest_wins: bool = False
    shared_win: bool = False
    final: bool = False
    teams: Sequence[Sequence[str]] = ()  # a team's members share one score and one place

    @classmethod
    def of(cls, report: Report) -> "PlayedGame":
        winners, checked = report.winners, report.verdict != "reported"
        shared_win = len(winners) > 1 and not report.sole_win
        places, teams = report.places, report.teams
        if len(teams) == 1 and not winners:  # all played together, and lost
            places = dict.fromkeys(places, len(places))
        scores = {} if report.walkover else report.scores
        return cls(places, winners, scores, checked, report.lowest_wins, shared_win, teams=teams)

    def renamed(self, name: Callable[[str], str]) -> "PlayedGame":
        return self._replace(
            places={name(player): place for player, place in self.places.items()},
            winners=list(map(name, self.winners)),
            scores={name(player): score for player, score in self.scores.items()},
            teams=[list(map(name, team)) for team in self.teams],
        )

    @property
    def leaders(self) -> list[str]:
        """Those with the best total, who need not be the winners."""
        best = (min if self.lowest_wins else max)(self.scores.values(), default=0)
        return [name for name, score in self.scores.items() if score == best]

    @property
    def sides(self) -> Sequence[Sequence[str]]:
        return self.teams or [[name] for name in self.places]

    def opponents(self, player: str) -> list[str]:
        return [name for side in self.sides if player not in side for name in side]


class Scoring(NamedTuple):
    """`by_place` gives the points for each place, by table size. Without it a win is 1, and a shared win is half."""

    by_place: Mapping[int, Sequence[Fraction]] | None = None
    tie_breaks: Sequence[str] = ("total-score",)
    bye: Fraction = Fraction(1)

    def points(self, game: PlayedGame, player: str) -> Fraction:
        if self.by_place is None:
            return _win(game, player)
        scale, place = self.by_place[len(game.places)], game.places[player]
        if len(game.teams) == 1:  # all are first, or all last
            return scale[place - 1]
        tied = list(game.places.values()).count(place)
        return Fraction(sum(scale[place - 1 : place - 1 + tied]), tied)


@dataclass
class PlayerStanding:
    """A player's row. `decided_by` is what set the player apart from others: "final", a tie-break, or None."""

    player: str
    rank: int = 0
    points: Fraction = Fraction(0)
    final_points: Fraction = Fraction(0)  # those of `points` that came from the final
    played: int = 0
    won: int = 0
    shared: int = 0
    reported: int = 0
    scored: int = 0  # games in which the player has a score
    total_score: int = 0
    byes: int = 0
    games: list[PlayedGame] = field(default_factory=list)  # not needed for wins and total score, so `check` keeps none
    tie_breaks: dict[str, Fraction | None] = field(default_factory=dict)  # None where there is nothing to go by
    decided_by: str | None = None

    def add(self, game: PlayedGame, name: str, scoring: Scoring, times: int = 1) -> None:
        """Count a game in which the player is called `name`, or with -1 take it off again."""
        if points := scoring.points(game, name):
            self.points += times * points
            if game.final:
                self.final_points += times * points
        self.played += times
        self.won += times * (name in game.winners and not game.shared_win)
        self.shared += times * (name in game.winners and game.shared_win)
        self.reported += times * (not game.checked)
        self.scored += times * (name in game.scores)
        self.total_score += times * game.scores.get(name, 0)

    @property
    def final_place(self) -> int | None:
        return next((game.places[self.player] for game in reversed(self.games) if game.final), None)


_Rows = Mapping[str, PlayerStanding]


def rank_players(
    games: Sequence[PlayedGame], scoring: Scoring, players: Iterable[str], byes: Iterable[str] = ()
) -> list[PlayerStanding]:
    """The standings of `players`, best first. `byes` has a name for each bye."""
    rows = {name: PlayerStanding(name) for name in players}
    for game in games:
        for name in game.places:
            rows[name].add(game, name, scoring)
            rows[name].games.append(game)
    for name in byes:
        rows[name].byes += 1
        rows[name].points += scoring.bye
    return rank_rows(rows, scoring, any(game.lowest_wins for game in games))


def rank_rows(rows: _Rows, scoring: Scoring, lowest_wins: bool) -> list[PlayerStanding]:
    """Sort rows whose games are counted, and fill in their ranks and tie-breaks. Equal players share a rank."""
    groups = _split(list(rows.values()), lambda row: row.final_place, lowest_first=True)
    for row in rows.values():
        row.decided_by = "final" if row.final_place else None
    groups = [level for group in groups for level in _split(group, lambda row: row.points)]
    for tie_break in scoring.tie_breaks:
        groups = [level for group in groups for level in _break_tie(group, tie_break, rows, lowest_wins)]

    ranked: list[PlayerStanding] = []
    for group in groups:
        for row in group:
            row.rank = len(ranked) + 1
        ranked += sorted(group, key=lambda row: fold(row.player))
    return ranked


def _break_tie(
    group: list[PlayerStanding], tie_break: str, rows: _Rows, lowest_wins: bool
) -> list[list[PlayerStanding]]:
    tied = {row.player for row in group}
    for row in group:
        row.tie_breaks[tie_break] = _tie_break(tie_break, row, tied, rows)
    levels = _split(group, lambda row: row.tie_breaks[tie_break], lowest_wins and tie_break in BY_SCORE)
    if len(levels) > 1:
        for row in group:
            row.decided_by = tie_break
    return levels


def _split(
    group: list[PlayerStanding], value: Callable[[PlayerStanding], Fraction | int | None], lowest_first: bool = False
) -> list[list[PlayerStanding]]:
    """Split players into groups of equal value, the best first. Those who have no value come last."""
    known = sorted((row for row in group if value(row) is not None), key=lambda row: value(row) or 0)
    levels = [list(level) for _, level in groupby(known if lowest_first else reversed(known), value)]
    unknown = [row for row in group if value(row) is None]
    return [*levels, unknown] if unknown else levels


def _tie_break(tie_break: str, row: PlayerStanding, tied: set[str], rows: _Rows) -> Fraction | None:
    player = row.player
    match tie_break:
        case "wins":
            return row.won + row.byes + Fraction(row.shared, 2)
        case "opponents":  # without the final, which should not reorder those who were not in it
            opponents = (name for game in row.games for name in game.opponents(player))
            return sum((rows[name].points - rows[name].final_points for name in opponents), Fraction(0))
        case "head-to-head":
            return _head_to_head(row, tied) if len(tied) > 1 else None
        case "total-score":
            return Fraction(row.total_score) if row.scored else None
    share = _table_share if tie_break == "table-share" else _winner_share
    shares = [part for game in row.games if player in game.scores and (part := share(game, player)) is not None]
    return Fraction(sum(shares), len(shares)) if shares else None


def _win(game: PlayedGame, player: str) -> Fraction:
    if player not in game.winners:
        return Fraction(0)
    return Fraction(1, 2) if game.shared_win else Fraction(1)


def _head_to_head(row: PlayerStanding, tied: set[str]) -> Fraction:
    """How often the player finished above one of `tied`, less how often below."""
    gaps = [game.places[name] - game.places[row.player] for game in row.games for name in tied & game.places.keys()]
    return Fraction(sum(gap > 0 for gap in gaps) - sum(gap < 0 for gap in gaps))


def _table_share(game: PlayedGame, player: str) -> Fraction | None:
    """A total below zero counts as zero, here and in the share of the winner's score."""
    if len(game.scores) < len(game.places):
        return None
    whole = sum(max(game.scores[side[0]], 0) for side in game.sides)
    return Fraction(max(game.scores[player], 0), whole) if whole else Fraction(1, len(game.sides))


def _winner_share(game: PlayedGame, player: str) -> Fraction | None:
    best = max((game.scores[name] for name in game.winners if name in game.scores), default=0)
    return Fraction(max(game.scores[player], 0), best) if best > 0 else None


def as_number(value: Fraction) -> int | float:
    """A number to print or to put in JSON: whole if it can be, else to four decimal places."""
    return int(value) if value.denominator == 1 else round(float(value), 4)
