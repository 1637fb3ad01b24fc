"""The example game Hearts. `make bench` compares it with OpenSpiel."""

from pathlib import Path

import pytest

import ruleloom
from ruleloom.play.match import IllegalEvent

HEARTS = Path(__file__).parents[2] / "examples" / "hearts"
PLAYERS = ["North", "East", "South", "West"]
RANKS = "23456789TJQKA"


def played(events):
    match = ruleloom.Match(HEARTS, PLAYERS)
    for event in events:
        match.push(event)
    return match


def test_the_example_logs():
    legal, revoke = ruleloom.check_logs(HEARTS / "logs", questions=False)
    assert legal.verdict == "legal"
    (finding,) = revoke.as_json()["findings"]
    assert (finding["line"], finding["rule"]) == (19, "follow-suit")
    assert finding["message"] == "No deal puts card 3 clubs in East's hand. That follows from line 12."


def test_whoever_takes_everything_shoots_the_moon():
    match = played(f"{player} {rank}{suit}" for rank in RANKS for player, suit in zip(PLAYERS, "CDSH", strict=True))
    assert match.outcome().scores == {"North": 0, "East": 26, "South": 26, "West": 26}
    assert list(match.outcome().winners) == ["North"]


@pytest.mark.parametrize(
    ("events", "rule", "reason"),
    [
        ("North 3C", "tricks", "must be the 2 of clubs"),
        (
            "North 2C, East AC, South 3C, West 4C, East 2H, South 3H, West 4H, North 5H, North 2D, East 3D",
            "follow-suit",
            "line 5",
        ),
        ("North 2C, East 2D, South 3D, West 4D, North 2S", "follow-suit", "line 2, line 3, line 4"),
        (
            "passing left, North pass AC ? ?, East pass ? ? ?, South pass ? ? ?, West pass ? ? ?, North 2C, East 2D",
            "follow-suit",
            "must still hold clubs",
        ),
    ],
)
def test_faults(events, rule, reason):
    *before, last = events.split(", ")
    with pytest.raises(IllegalEvent, match=reason) as refusal:
        played(before).push(last)
    assert refusal.value.rule == rule
