"""Players who score and win together. A team is its seats, in order."""

from collections.abc import Iterable, Sequence

from ruleloom.i18n.message import Message
from ruleloom.runtime.state import SpecFault, State, score

Team = tuple[int, ...]


def teams_by_seat(declared: Sequence[Sequence[int]], players: int) -> list[Team]:
    """Each player's team. Whoever is in none plays alone."""
    seats = [seat for team in declared for seat in team]
    if len(set(seats)) < len(seats):
        raise SpecFault(Message("teams.twice"))
    teams = {seat: tuple(sorted(team)) for team in declared for seat in team}
    return [teams.get(seat, (seat,)) for seat in range(players)]


def with_mates(seats: Iterable[int], team_of: Sequence[Team]) -> list[int]:
    return sorted({mate for seat in seats for mate in team_of[seat]})


def score_team(s: State, points: int, team: Team, rule: str) -> None:
    """Every member has the team's whole score, so that each player's ledger adds up to their total."""
    for seat in team:
        score(s, points, seat, rule)
