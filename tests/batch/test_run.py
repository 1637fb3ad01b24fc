import shutil
import subprocess
import sys

import pytest

from ruleloom import resources
from ruleloom.batch.checker import Checker
from workbooks import xlsx_bytes

HEAD = "Game: reversi\nPlayers: Ann, Bo\n"
BOX = resources.SPECS / "francis-drake" / "boxes" / "practice"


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


@pytest.mark.parametrize("kind", ["text", "json", "csv"])
def test_jobs_change_nothing(command, save, simulated, kind, monkeypatch):
    monkeypatch.setattr("ruleloom.batch.parallel._BATCH", 2_000)
    games = [simulated("reversi"), HEAD + "Ann F5\nAnn C5\n", HEAD + "Players: Cy\n"]
    save("cup/archive.log", "\n".join(games * 8))
    save("cup/archive.pgn", '[Black "Ann"]\n[Event "Cup"]\n1. F5 D6\n2. C3 A1\n\n' * 90 + "x" * 10_001)
    for number, game in enumerate(games):
        save(f"cup/{number}.log", game)
    arguments = ["check", "cup", "missing.log", "--game", "reversi", "--format", kind]
    assert command(*arguments, "--jobs", "2") == command(*arguments, "--jobs", "1")


@pytest.mark.parametrize(("cores", "games", "jobs"), [(2, 3, None), (1, 400, None), (2, 400, 2), (4, 100, 3)])
def test_only_enough_logs_are_shared_among_the_cores(command, save, monkeypatch, cores, games, jobs):
    asked = []
    monkeypatch.setattr("ruleloom.cli.options.usual_jobs", lambda: cores)
    monkeypatch.setattr("ruleloom.batch.parallel.render_in_parallel", lambda *given: asked.append(given[-1]) or [])
    command("check", *[save("a.log", HEAD)] * games, "--format", "json")
    assert asked == ([jobs] if jobs else [])


def test_workers_give_a_warning_once(save, tmp_path):
    box = shutil.copytree(BOX, tmp_path / "club")
    (box / "map.csv").write_bytes((BOX / "map.csv").read_text("utf-8").encode("gb18030"))
    logs = [save("a.log", "Game: francis-drake\nBox: club\nPlayers: X, Y, Z\n")] * 40
    check = [sys.executable, "-m", "ruleloom", "check", *logs, "--jobs"]
    one, two = (subprocess.run([*check, jobs], capture_output=True, text=True, cwd=tmp_path) for jobs in "12")
    assert one.stderr.count("gb18030") == 1
    assert (two.stdout, two.stderr) == (one.stdout, one.stderr)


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
