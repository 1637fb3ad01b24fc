"""Teams, co-operation, and games that nobody wins."""

import pytest

from dsl.games import HERE, compiled, diagnostics, refereed, simulated
from ruleloom.batch.standings import Tally
from ruleloom.errors import RuleloomError
from ruleloom.files import Source
from ruleloom.loading import load_game
from ruleloom.play.match import Match
from ruleloom.reports import fields
from ruleloom.reports.results import result_of

PAIRS = """format 1
game pairs "Pairs"
  players 4
each Player has
  coins: Number = 1
verb take(points: 0 to 9) "take"
rule play "Play"
  say "Each takes points, and 9 wins."
  teams are [[Player[1], Player[3]], [Player[2], Player[4]]]
  running score of player = player.coins
  play
    for player in Player
      choose by player
        on take(points)
          score points for last(team_of(player))
          if points is 9
            win player
"""
GAME = "Ann take 1, Bob take 2, Cy take 3, Di take 1"
LOST = "Ann plays left red 1, Bob plays left red 3, Ann plays left red 3, Bob plays left red 3"


@pytest.fixture(scope="module")
def pairs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pairs")
    game = compiled(folder / "game", PAIRS)
    return lambda *lines: refereed(game, "\n".join(["Players: Ann, Bob, Cy, Di", *lines]), folder)[0]


@pytest.fixture(scope="module")
def fireworks(tmp_path_factory):
    game, folder = load_game(HERE / "good" / "fireworks"), tmp_path_factory.mktemp("fireworks")
    return lambda *lines: refereed(game, "\n".join(["Players: Ann, Bob", *lines]), folder)[0]


def said(report):
    return [finding["message"] for finding in report.as_json()["findings"]]


def standings(report):
    tally = Tally()
    tally.add(result_of(report, Source("game.log"), report.voice()))
    (rows,) = tally.standings().values()
    return [(row.player, row.played, row.won, row.shared, row.points) for row in rows]


def test_a_teams_points_are_listed_once(pairs):
    report = pairs("Ann take 1, Bob take 2")
    lines = fields.ledger_lines(report, report.voice())
    assert [(fields.team_name(report, line.seats), line.points, line.total) for line in lines] == [
        ("Ann & Cy", 1, 1),
        ("Bob & Di", 2, 2),
        ("Ann & Cy", 2, 3),
        ("Bob & Di", 2, 4),
    ]


def test_a_team_scores_and_wins_together(pairs):
    report = pairs(GAME)
    data = report.as_json()
    assert (data["scores"], data["winners"]) == ({"Ann": 6, "Bob": 5, "Cy": 6, "Di": 5}, ["Ann", "Cy"])
    assert data["teams"] == [["Ann", "Cy"], ["Bob", "Di"]]
    assert sum(line.points for line in report.ledger if line.seat == 0) == 6
    assert fields.outcome(report, report.voice())[0] == ("Totals", "Ann & Cy 6, Bob & Di 5")
    assert standings(report)[:3] == [("Ann", 1, 1, 0, 6), ("Cy", 1, 1, 0, 6), ("Bob", 1, 0, 0, 5)]
    assert standings(pairs(GAME, "ruling Di +1"))[0] == ("Ann", 1, 0, 1, 6)
    assert pairs("Ann take 8, Bob take 9").winners == ["Bob", "Di"]
    assert pairs("Ann take 8", "Cy resigns").places == {"Ann": 3, "Bob": 1, "Cy": 3, "Di": 1}


@pytest.mark.parametrize(
    "written", ["6-5", "6 5 6 5", "Cy 6, Bob 5", "Ann & Cy 6, Di and Bob 5", "Ann和Cy 6，Bob/Di 5"]
)
def test_a_result_may_be_written_by_team(written, pairs):
    assert pairs(GAME, f"Result: {written}", "Winner: Cy").verdict == "legal"
    bare = pairs("Record: result", f"Result: {written}")
    assert (bare.verdict, bare.scores["Cy"], bare.winners) == ("reported", 6, ["Ann", "Cy"])


def test_a_wrong_result_is_told_by_team(pairs):
    assert said(pairs(GAME, "Result: 7-5")) == ["The log says Ann & Cy 7, but the final total is Ann & Cy 6."]
    assert "2 numbers, one for each team" in said(pairs(GAME, "Result: 6"))[0]
    assert pairs(GAME, "Result: Ann & Bob 6").verdict == "unreadable"
    assert "share one total" in said(pairs("Record: result", "Result: 6 5 7 5"))[0]


def test_a_game_that_nobody_wins(fireworks):
    report = fireworks(LOST, "Result: 1", "Winner: none")
    assert (report.verdict, report.scores, report.winners) == ("legal", {"Ann": 1, "Bob": 1}, [])
    assert fields.outcome(report, report.voice()) == [("Totals", "1"), ("Winner", "nobody")]
    assert standings(report) == [("Ann", 1, 0, 0, 1), ("Bob", 1, 0, 0, 1)]
    assert said(fireworks(LOST, "Result: 12", "Winner: everybody")) == [
        "The log says 12, but the final total is 1.",
        "The log says Ann, Bob, but nobody won.",
    ]
    assert fireworks("Ann resigns").winners == []


def test_a_shared_total_alone_is_no_win(fireworks):
    report = fireworks("Record: result", "Result: 5")
    assert (report.verdict, report.scores, report.winners) == ("reported", {"Ann": 5, "Bob": 5}, [])
    assert standings(fireworks("Record: result", "Result: 5", "贏家：全員"))[0] == ("Ann", 1, 1, 0, 5)


def test_a_hint_holds_for_the_places_that_it_touches_and_the_others(fireworks):
    hint = "Ann hints Bob red left, right"
    assert fireworks(hint, "Bob plays middle blue 1").verdict == "unfinished"
    assert fireworks(hint, "Bob plays middle red 1").verdict == "illegal"
    assert fireworks("Ann hints Bob red none", "Bob plays left red 1").verdict == "illegal"


def test_a_simulated_log_states_the_shared_result():
    assert "\nResult: 1\nWinner: none\n" in simulated(load_game(HERE / "good" / "fireworks"), 5)


def test_mistakes_in_teams_are_explained(tmp_path):
    teams = "[[Player[1], Player[3]], [Player[2], Player[4]]]"
    assert "Put a single value in [brackets]" in diagnostics(tmp_path, PAIRS.replace(teams, "Player"))[0]
    assert "`team_of` needs teams" in diagnostics(tmp_path, PAIRS.replace(f"  teams are {teams}\n", ""))[0]
    with pytest.raises(RuleloomError, match="named twice in the teams"):
        Match(compiled(tmp_path, PAIRS.replace("Player[4]", "Player[1]")))
