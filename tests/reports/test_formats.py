import csv
import io

import pytest

from ruleloom.strings import display_width
from ruleloom.version import __version__

HEAD = "Game: reversi\nPlayers: Ann, Bo\n"


def test_a_finding_has_the_line_the_rule_and_what_could_be_played(command, save):
    status, text = command("check", save("final.log", "Cup final\n" + HEAD + "Table: 4\nAnn A1\nBo H8\n"))
    lines = text.splitlines()
    assert status == 1
    assert lines[:2] == ["final.log:5: illegal [must-flip]", "  Ann A1"]
    assert lines[3].startswith("  Rule: ") and lines[4].startswith("  Ann could: place D3")
    for wanted in (
        "follows from line 5",
        "final.log: illegal\n  Cup final\n  Table: 4",
        f"ruleloom {__version__} · rules",
    ):
        assert wanted in text


def test_an_unfinished_game_says_what_it_waits_for_and_warns_of_invented_values(command, save):
    status, text = command("check", save("a.log", "Game: francis-drake\nBox: practice\nPlayers: X, Y, Z\n"))
    assert status == 3
    assert all(words in text for words in ("The game waits for", "Box: practice", "invented values", " · box "))


@pytest.mark.parametrize("kind", ["text", "json", "csv", "html"])
def test_every_format_has_the_answers_and_says_when_it_fell_back_to_english(command, save, kind):
    log = save("a.log", HEAD + "Ann F5\nAnn C5\n")
    _, chinese = command("check", log, "--format", kind, "--lang", "zh-Hant")
    assert "補上「Bo " in chinese and "以英文顯示" not in chinese
    assert "no up-to-date translation into fr" in command("check", log, "--format", kind, "--lang", "fr")[1]


def test_the_ledger_is_in_json_only_on_request(as_json, save, simulated):
    log = save("a.log", simulated("francis-drake"))
    assert "ledger" not in as_json(log)[0]
    (game,) = as_json(log, "--ledger")
    for player, total in game["scores"].items():
        assert sum(score["points"] for score in game["ledger"] if score["player"] == player) == total


def test_the_table_and_standings_line_up_in_any_script(command, save, monkeypatch):
    monkeypatch.setattr("ruleloom.reports.spool._IN_MEMORY", 2)
    won = "Game: reversi\nPlayers: {0}, {1}\n{0} F5\nruling end\n"
    save("cup/決賽.log", won.format("王小明", "Bo"))
    save("cup/b.log", won.format("王小明", "bo") + won.format("Bo", "Cy"))
    save("cup/c.log", HEAD + "Ann A1\n")
    text = command("check", "cup")[1]
    games, standings, count = (part.splitlines() for part in text.split("\n\n")[-3:])
    assert {display_width(row.partition("Reversi")[0]) for row in games[2:]} == {games[0].index("Game")}
    assert len(games) == 6
    assert [row.split()[:4] for row in standings[3:]] == [
        ["1", "王小明", "2", "2"],
        ["2", "bo", "3", "1"],
        ["3", "Cy", "1", "0"],
    ]
    assert len({display_width(row) for row in standings[1:]}) == 1
    assert count[-1] == "4 games: 3 legal, 1 illegal"


def test_csv_opens_in_excel_and_runs_nothing(command, save, simulated, tmp_path):
    save("a.log", simulated("francis-drake") + "\nGame: reversi\nPlayers: =Ann, 小明\nNote: @SUM(1)\n=Ann A1\n")
    command("check", "a.log", "--out", "r.csv")
    data = (tmp_path / "r.csv").read_bytes()
    assert data.count(b"\xef\xbb\xbf") == 1 and data.startswith(b"\xef\xbb\xbf")
    drake, reversi = csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""))
    assert (drake["Player 3"], drake["Box"], drake["Verdict"]) == ("Green", "practice", "legal")
    wanted = {"Player 1": "'=Ann", "Player 2": "小明", "Player 3": "", "Note": "'@SUM(1)", "Rule": "must-flip"}
    assert {key: reversi[key] for key in wanted} == wanted


@pytest.mark.parametrize("kind", ["text", "json", "csv", "html"])
def test_a_log_cannot_steer_the_terminal(command, save, kind):
    log = save("a\x1b[2J.log", HEAD + "Note: \x1b]0;x\x07 \x9b2J \u202e\nAnn \x1b[31mF5\n")
    assert not set(command("check", log, "--format", kind)[1]) & set("\x1b\x07\x9b\u202e")
