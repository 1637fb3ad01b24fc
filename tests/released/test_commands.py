"""Commands, flags, exit statuses and JSON keys."""

import json
import re
import shutil
from pathlib import Path

import pytest

import ruleloom

# The keys inside these objects are a game's or a log's own names, and are recorded as `*`.
NAMED = ("scores", "readings", "placeholders", "parts", "using", "given", "always", "translations", "translations.*")
NAMED_IN_RULES = (*NAMED, "constants", "types", "texts", "terms")


def key_paths(value, named=NAMED, path=""):
    """Each key at any depth, written like `findings.line`."""
    if isinstance(value, list):
        return {key for item in value for key in key_paths(item, named, path)}
    paths = set()
    for key, item in value.items() if isinstance(value, dict) else ():
        inner = f"{path}.{'*' if path.endswith(named) else key}".lstrip(".")
        paths |= {inner, *key_paths(item, named, inner)}
    return paths


def replace(file, old, new):
    text = Path(file).read_text(encoding="utf-8")
    assert old in text
    Path(file).write_text(text.replace(old, new), encoding="utf-8")


def check_keys(run):
    lines = run("check logs --format json --ledger", 2).splitlines()
    return key_paths([json.loads(line) for line in lines])


def status_keys(run):
    replace("club-reversi/reversi.rules", "require not can_place(mover, opponent)", "require 1 is 1")
    return key_paths(json.loads(run("text status club-reversi de --format json")))


def lint_keys(run):
    replace("club-reversi/text/de.po", "keinen [disc]", "keinen {disc}")
    return key_paths(json.loads(run("text lint club-reversi de --quick --format json", 1)))


def diff_keys(run):
    Path("de.csv").write_text("Id,Translation\nrule.turns,Spielt reihum.\n", encoding="utf-8")
    run("text import updraft de de.csv")
    shutil.copytree("updraft", "changed")
    replace("changed/game.rules", "const bonus = 3", "const bonus = 5")
    replace("changed/game.rules", "score 1 for player", "score 1 + 0 for player")
    replace("changed/game.rules", "Take turns clockwise.", "Play clockwise.")
    return key_paths(json.loads(run("diff updraft changed logs/friday.log --format json")))


def rules_keys(run):
    run("compile updraft")
    written = json.loads(Path("output/updraft/rules.json").read_text(encoding="utf-8"))
    bundled = [ruleloom.load_game(game).rules for game in ("duck-duck-go", "francis-drake", "reversi")]
    return key_paths([written, *bundled], NAMED_IN_RULES)


OUTPUTS = {"check": check_keys, "status": status_keys, "lint": lint_keys, "diff": diff_keys, "rules": rules_keys}


@pytest.mark.parametrize("output", OUTPUTS)
def test_json_keeps_its_keys(output, stored, recorded, run):
    assert set(recorded("json_keys")[output]) - OUTPUTS[output](run) == set()


def test_every_command_keeps_its_flags_and_their_choices(recorded, run):
    for command, words in recorded("flags").items():
        assert set(words.split()) - set(re.findall(r"[\w-]+", run(f"{command} --help"))) == set(), command
    assert ruleloom.__version__ in run("--version")


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("check logs/legal.log", 0),
        ("check logs/illegal.log --no-questions", 1),
        ("check logs/miscounted.log --no-questions", 1),
        ("check logs/unreadable.log", 2),
        ("check logs/sheet.csv", 3),
        ("check logs/sheet.csv logs/saturday.log", 1),
        ("check logs/saturday.log logs/unreadable.log", 2),
        ("check logs/legal.log --out club.po", 2),
        ("check logs/legal.log --no-such-flag", 2),
        ("show logs/unreadable.log", 2),
        ("box check duck-duck-go club-box", 0),
        ("box check --game duck-duck-go absent", 2),
        ("compile absent", 2),
    ],
)
def test_exit_statuses(command, status, stored, run):
    run(command, status)


def test_a_referees_commands(stored, run):
    assert "must-flip" in run("check logs/illegal.log --lang zh-Hant", 1)
    run("check logs/legal.log --out report.html")
    assert "<html" in Path("report.html").read_text(encoding="utf-8")
    assert "F4" in run("show logs/sheet.csv --line 4")
    assert run("perft reversi 3").split()[-1] == "56"
    Path("random.log").write_text(run("simulate updraft --players 3 --games 2 --seed 5 --terse"), encoding="utf-8")
    assert len(run("check random.log --format json").splitlines()) == 2


def test_an_organisers_commands(stored, run):
    run("new mine --from updraft")
    run("print mine --doc summary --format html --out summary.html")
    assert "Climbing" in Path("summary.html").read_text(encoding="utf-8")
    run("box new duck-duck-go new-box")
    run("box check new-box")
    assert "<svg" in run("box show club-box --out -")


def test_a_translators_commands(stored, run):
    def stale():
        return [entry["id"] for entry in json.loads(run("text status club-reversi de --format json"))[0]["stale"]]

    run("text import club-reversi de de.xlsx --dry-run")
    assert stale() == ["rule.discs"]
    run("text confirm club-reversi de rule.discs")
    run("text review club-reversi de rule.discs")
    assert stale() == []
    Path("unknown.csv").write_text("Id,Translation\nno.such-text,Nichts\n", encoding="utf-8")
    run("text import club-reversi de unknown.csv", 1)
