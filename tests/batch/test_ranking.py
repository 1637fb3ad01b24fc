from fractions import Fraction

import openpyxl
import pytest

from ruleloom import check_logs
from ruleloom.batch.ranking import PlayedGame, Scoring, rank_players
from ruleloom.cli import main
from ruleloom.files import Source

LOWEST = """format 1
game golf "Golf"
  players 2 to 4
verb putt(strokes: 1 to 9) "putt"
rule strokes "Strokes"
  say "Each stroke is a point, and the lowest total wins."
  play
    for player in Player
      choose by player
        on putt(strokes)
          score strokes for player
  winners are each player in Player where player.score is (lowest other in Player give other.score)
"""


def game(**scores):
    places = {name: 1 + sum(other > score for other in scores.values()) for name, score in scores.items()}
    winners = [name for name in places if places[name] == 1]
    return PlayedGame(places, winners, scores, shared_win=len(winners) > 1)


GAMES = [game(a=6, b=4), game(b=90, c=10), game(c=5, d=5), game(e=1, c=0), game(e=2, d=1)]


@pytest.mark.parametrize(
    ("tie_break", "a", "b"),
    [
        ("wins", 1, 1),
        ("table-share", Fraction(3, 5), Fraction(13, 20)),
        ("winner-share", 1, Fraction(5, 6)),
        ("opponents", 1, Fraction(3, 2)),
        ("head-to-head", 1, -1),
        ("total-score", 6, 94),
    ],
)
def test_a_tie_break_orders_players_with_equal_points(tie_break, a, b):
    rows = {row.player: row for row in rank_players(GAMES, Scoring(tie_breaks=[tie_break]), "abcde")}
    assert [rows[name].tie_breaks[tie_break] for name in "ab"] == [a, b]
    assert [rows[name].rank for name in "eab"] == [1, 2 + (a < b), 2 + (b < a)]
    assert rows["a"].decided_by == (tie_break if a != b else None)


def test_check_counts_a_draw_as_half_a_win_and_passes_over_its_own_workbook(tmp_path):
    results = ["Ann 40, Bo 24", "Cy 32, Di 32", "Cy 32, Bo 32", "Ed 32, Cy 32"]
    for number, result in enumerate(results):
        players = ", ".join(item.split()[0] for item in result.split(","))
        (tmp_path / f"{number}.log").write_text(f"Game: reversi\nRecord: result\nPlayers: {players}\nResult: {result}")
    for _ in range(2):
        assert main(["check", str(tmp_path), "--out", str(tmp_path / "all.xlsx"), "--force"]) == 0
    standings, games, _ = openpyxl.load_workbook(tmp_path / "all.xlsx")
    assert [(row[1], row[6]) for row in standings.values][1:4] == [("Cy", 1.5), ("Ann", 1), ("Bo", 0.5)]
    assert games.max_row == 5


def test_places_run_upwards_where_the_lowest_total_wins(tmp_path):
    (tmp_path / "game.rules").write_text(LOWEST)
    log = f"Game: {tmp_path}\nRecord: result\nPlayers: Ann, Bo, Cy\nResult: Ann 9, Bo 2, Cy 5\nWinner: Bo"
    (review,) = check_logs(Source("a.log", data=log.encode()))
    assert review.report.places == {"Bo": 1, "Cy": 2, "Ann": 3}


def test_partners_share_a_place_and_are_not_opponents():
    pairs = game(a=6, b=2, c=6, d=2)._replace(shared_win=False, teams=[["a", "c"], ["b", "d"]])
    first, *_, last = rank_players([pairs], Scoring({4: [4, 3, 2, 1]}, ["wins", "table-share", "opponents"]), "abcd")
    assert (first.points, last.points) == (3.5, 1.5)
    assert first.tie_breaks == {"wins": 1, "table-share": 0.75, "opponents": 3}


def test_a_table_that_plays_together_is_first_or_last_together():
    won = game(a=25, b=25)._replace(shared_win=False, teams=[["a", "b"]])
    lost = PlayedGame({"c": 2, "d": 2}, [], {"c": 9, "d": 9}, teams=[["c", "d"]])
    for scoring, points in ((Scoring({2: [3, 1]}), [3, 3, 1, 1]), (Scoring(), [1, 1, 0, 0])):
        assert [row.points for row in rank_players([won, lost], scoring, "abcd")] == points


def test_a_named_table_counts_once_and_a_disputed_game_is_said_to_wait(tmp_path, capsys):
    header = "Game: reversi\nPlayers: Ann, Bo\nEvent: cup\nTable: Round {} table 1\n"
    for name, round in (("a", 1), ("a copy", 1), ("b", 2)):
        (tmp_path / f"{name}.log").write_text(header.format(round) + "Record: result\nWinner: Bo\n")
    (tmp_path / "c.log").write_text(header.format(3) + "a1\n")
    main(["check", str(tmp_path)])
    lines = capsys.readouterr().out.splitlines()
    assert ["1", "Bo", "2", "2", "0", "0", "2"] in map(str.split, lines)
    assert "Waiting for a ruling: 1 game." in lines


def test_a_final_does_not_reorder_those_who_were_not_in_it():
    games = [game(a=2, c=1), game(b=2, d=1), game(a=2, b=1)._replace(final=True)]
    rows = rank_players(games, Scoring(tie_breaks=["opponents"]), "abcd")
    assert [row.rank for row in rows] == [1, 2, 3, 3]
