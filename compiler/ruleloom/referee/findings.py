"""Verdicts, findings and lines of the ledger: what a judgement reports."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, get_args

from ruleloom.i18n import Joined
from ruleloom.i18n.message import Message

Verdict = Literal["unreadable", "illegal", "undecided", "score-differs", "unfinished", "reported", "legal"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)  # worst first
_STATUS = {"unreadable": 2, "illegal": 1, "undecided": 3, "score-differs": 1, "unfinished": 3}  # any other is 0


class Finding(NamedTuple):
    """An error, warning or ruling at a line of the log. A Voice of the game puts its messages into words."""

    line: int
    severity: Literal["error", "warning", "ruled"]
    rule: str
    message: Message
    verdict: Verdict | None = None  # the game's verdict, unless another finding has a worse one
    event: str = ""  # as typed
    entry: int | None = None  # its index in the log's entries
    sentence: Message | None = None  # of the rule
    notes: Sequence[Message] = ()  # what could have been played, and other help
    follows: int | None = None  # the line of an earlier error that may have caused it


class Points(NamedTuple):
    """A line of the ledger."""

    line: int | None  # None for the set-up and for final scoring
    entry: int | None
    seat: int
    points: int
    rule: str  # "ruling" for a referee's own
    final: bool = False


def exit_status(verdicts: Sequence[Verdict] | set[Verdict]) -> int:
    statuses = {_STATUS.get(verdict, 0) for verdict in verdicts}
    return next((status for status in (2, 1, 3) if status in statuses), 0)


def by_team(scores: Mapping[int, int], teams: Sequence[Sequence[int]], players: Sequence[object]) -> list[Joined]:
    """Scores by seat, in words: `Ann 9` for a player, `Ann & Cy 9` for a team, and `9` where all play together."""
    groups: dict[object, list[int]] = {}
    for seat, points in scores.items():
        groups.setdefault((next((tuple(team) for team in teams if seat in team), seat), points), []).append(seat)
    if len(teams) == len(groups) == 1:
        return [Joined([next(iter(scores.values()))])]
    return [Joined([Joined([players[seat] for seat in seats], " & "), scores[seats[0]]]) for seats in groups.values()]
