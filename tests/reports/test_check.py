import csv
import io
import os
import pty
import shutil
import subprocess
import sys

import pytest

from ruleloom import resources
from ruleloom.batch.checker import Checker
from ruleloom.files import xlsx_bytes
from ruleloom.reports.text_table import width
from ruleloom.version import __version__

HEAD = "Game: reversi\nPlayers: Ann, Bo\n"
BOX = resources.SPECS / "francis-drake" / "boxes" / "practice"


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
        assert sum(one["points"] for one in game["ledger"] if one["player"] == player) == total


def test_a_folder_is_searched_for_logs_and_nothing_else(command, as_json, save, simulated, tmp_path):
    for name in ("table 10.log", "table 2.txt", "day/a.log", "no-suffix"):
        save(f"cup/{name}", simulated("reversi"))
    save("cup/sheet.csv", "Game,reversi\nPlayers,Ann,Bo\nAnn,F5\n")
    save("cup/garbled.log", "what a day\n")
    for name in ("expected.json", "~$sheet.xlsx", ".~lock.sheet.csv#", "a.log~", "README.txt", "photo.jpg"):
        save(f"cup/{name}", "not a log\n")
    shutil.copytree(BOX, tmp_path / "cup/club box")
    shutil.copytree(resources.SPECS / "duck-duck-go/boxes/practice", tmp_path / "cup/ducks")
    shutil.copytree(resources.SPECS / "reversi", tmp_path / "cup/spec")
    (tmp_path / "cup/club.xlsx").write_bytes(xlsx_bytes({"street": [["location"]], "map": [["place"]]}))
    wanted = ["day/a.log", "garbled.log", "no-suffix", "sheet.csv", "table 2.txt", "table 10.log"]
    for name, more in [("r.txt", []), ("r.csv", ["--lang", "zh-Hant"]), ("r.log", ["--format", "json"])]:
        command("check", "cup", "--out", f"cup/{name}", *more)
    assert [game["file"] for game in as_json("cup")] == [f"cup/{name}" for name in wanted]
    assert "cup/photo.jpg" in command("check", "cup")[1].partition("Not read as logs")[2]


def test_one_bad_file_or_folder_never_stops_the_others(as_json, save, tmp_path):
    (tmp_path / "empty").mkdir()
    games = as_json("nowhere.log", "empty", save("a.log", HEAD + "Ann Z9\n\n" + HEAD))
    assert [game["verdict"] for game in games] == ["unreadable", "unreadable", "unreadable", "unfinished"]
    assert "holds no logs" in games[1]["findings"][0]["message"]


def test_a_fault_of_our_own_costs_one_game(as_json, save, monkeypatch):
    sound = Checker.check_record
    monkeypatch.setattr(Checker, "check_record", lambda *given: sound(*given) if given[2].index > 1 else 1 / 0)
    first, second = as_json(save("a.log", HEAD + "\n" + HEAD))
    assert "ZeroDivisionError" in first["findings"][0]["message"]
    assert (first["verdict"], second["verdict"]) == ("unreadable", "unfinished")


def test_the_table_and_standings_line_up_in_any_script(command, save, monkeypatch):
    monkeypatch.setattr("ruleloom.reports.spool._IN_MEMORY", 2)
    won = "Game: reversi\nPlayers: {0}, {1}\n{0} F5\nruling end\n"
    save("cup/決賽.log", won.format("王小明", "Bo"))
    save("cup/b.log", won.format("王小明", "bo") + won.format("Bo", "Cy"))
    save("cup/c.log", HEAD + "Ann A1\n")
    text = command("check", "cup")[1]
    games, standings, count = (part.splitlines() for part in text.split("\n\n")[-3:])
    assert {width(row.partition("Reversi")[0]) for row in games[2:]} == {games[0].index("Game")}
    assert len(games) == 6
    assert [row.split()[:4] for row in standings[3:]] == [
        ["1", "王小明", "2", "2"],
        ["2", "bo", "3", "1"],
        ["3", "Cy", "1", "0"],
    ]
    assert len({width(row) for row in standings[1:]}) == 1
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


def test_no_file_is_overwritten_without_force_and_never_a_log(command, save, tmp_path):
    log, out = save("a.log", HEAD), save("r.txt", "mine")
    assert command("check", log, "--out", out)[0] == 2
    assert (tmp_path / out).read_text() == "mine"
    assert command("check", log, "--out", out, "--force") == (3, "")
    assert (tmp_path / out).read_text() == command("check", log)[1]
    assert command("check", log, "--out", log, "--force")[0] == 2
    assert command("check", ".", "--out", log, "--force")[0] == 2
    assert (tmp_path / log).read_text() == HEAD


@pytest.mark.parametrize("kind", ["text", "json", "csv"])
def test_jobs_change_nothing(command, save, simulated, kind, monkeypatch):
    monkeypatch.setattr("ruleloom.batch.parallel._BATCH", 2_000)
    games = [simulated("reversi"), HEAD + "Ann F5\nAnn C5\n", HEAD + "Players: Cy\n"]
    save("cup/archive.log", "\n".join(games * 8))
    save("cup/archive.pgn", '[Black "Ann"]\n[Event "Cup"]\n1. F5 D6\n2. C3 A1\n\n' * 90 + "x" * 10_001)
    for number, game in enumerate(games):
        save(f"cup/{number}.log", game)
    arguments = ["check", "cup", "missing.log", "--game", "reversi", "--format", kind]
    assert command(*arguments, "--jobs", "2") == command(*arguments)


@pytest.mark.parametrize("path", ["secret.csv", "secret.xlsx", ".", "foreign", "linked"])
def test_a_path_in_a_log_never_echoes_another_file(command, save, tmp_path, path):
    save("secret.csv", "hunter2,hunter2\n")
    save("foreign/10-usb.rules", 'KERNEL=="hunter2"\n')
    (tmp_path / "secret.xlsx").write_bytes(xlsx_bytes({"hunter2": [["hunter2"]]}))
    shutil.copytree(BOX, tmp_path / "linked", ignore=shutil.ignore_patterns("map.csv"))
    save("linked/game.rules", "format 1\n")
    for name in ("more.rules", "map.csv"):
        (tmp_path / "linked" / name).symlink_to(tmp_path / "secret.csv")
    log = save("a.log", f"Game: {path}\nPlayers: X, Y\n\nGame: francis-drake\nBox: {path}\nPlayers: X, Y, Z\n")
    status, text = command("check", log)
    assert status == 2 and "2 unreadable" in text and "hunter2" not in text.lower()


@pytest.mark.parametrize(
    ("body", "named"),
    [("x" * 10_001, "line length"), ("Ann F5\n" * 20_001, "20000 events"), ("Ann ?\n" * 13, "12 missed")],
    ids=["line", "events", "missed"],
)
def test_a_limit_is_refused_by_name(command, save, body, named):
    status, text = command("check", save("a.log", HEAD + body))
    assert status == 2 and named in text


def test_checking_one_log_loads_nothing_heavy(command, save):
    log = save("a.log", HEAD + "Ann A1\n")
    command("check", log)  # so that the game is cached
    code = f"import sys; from ruleloom.cli import main; main(['check', {log!r}]); print(*sys.modules, file=sys.stderr)"
    loaded = set(subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr.split())
    heavy = {"lark", "weasyprint", "jinja2", "babel", "polib", "opencc", "importlib.metadata"}
    assert "ruleloom.referee.diagnosis.scorer_slips" in loaded and not loaded & {*heavy, "multiprocessing"}


def test_progress_goes_to_a_terminal_and_is_wiped(command, save, monkeypatch):
    save("cup/a.log", HEAD)
    save("cup/b.log", HEAD)
    screen, terminal = pty.openpty()
    with open(terminal, "w") as stream, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", stream)
        text = command("check", "cup")[1]
        print(end="!", file=stream, flush=True)
        shown = ""
        while not shown.endswith("!"):
            shown += os.read(screen, 4096).decode()
    os.close(screen)
    assert shown.startswith("\rFile 1 of 2") and shown.endswith(" \r!") and "File 1" not in text


@pytest.mark.parametrize("out", ["club.xlsx", "report.PDF"])
def test_a_report_is_not_saved_under_a_name_that_no_program_could_open(command, save, tmp_path, out):
    save(out, "mine")
    assert command("check", save("a.log", HEAD), "--out", out, "--force")[0] == 2
    assert (tmp_path / out).read_text() == "mine"
