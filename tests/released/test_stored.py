"""Files that the release wrote or read still open whole."""

import json
import runpy
from pathlib import Path

import pytest

import ruleloom
from ruleloom import boxing
from ruleloom.authoring import write_compiled
from ruleloom.files import Source
from ruleloom.referee.validity import lay_out
from ruleloom.runtime.state import OVER, STEP, run_on
from ruleloom.translating import Translation, import_file

# The verdict, the scores, the winners, and the line and rule of each error.
LOGS = {
    "legal.log": ("legal", {"Black": 28, "White": 36}, ["White"], []),
    "illegal.log": ("illegal", {"Black": 6, "White": 7}, [], [(13, "must-flip")]),
    "miscounted.log": ("score-differs", {"Black": 28, "White": 36}, ["White"], [(65, "result")]),
    "unreadable.log": ("unreadable", {}, [], [(4, "unreadable")]),
    "german.log": ("unfinished", {"Black": 1, "White": 3}, [], []),
    "sheet.csv": ("unfinished", {"Black": 3, "White": 3}, [], []),
    "games.pgn": ("unfinished", {"Ann": 5, "Bo": 2}, [], []),
    "friday.log": ("legal", {"North": 7, "South": 2}, ["North"], []),
    "saturday.log": ("illegal", {"North": 3, "South": 1}, [], [(10, "climbing")]),
    "csv-box.log": ("legal", {"Pip": 2, "Dot": 3}, ["Dot"], []),
    "workbook-box.log": ("legal", {"Pip": 2, "Dot": 3}, ["Dot"], []),
    "drake-big5.log": ("legal", {"紅": 10, "藍": 23, "綠": 2, "黃": 8}, ["藍"], []),
    "drake-illegal.log": ("illegal", {"Red": 5, "Blue": 4, "Green": 8}, [], [(50, "attack-crew")]),
}


def assert_holds(actual, released, path=""):
    """`actual` has all that `released` has, and perhaps more keys."""
    if isinstance(released, dict):
        for key, value in released.items():
            assert key in actual, f"{path}.{key}"
            assert_holds(actual[key], value, f"{path}.{key}")
    elif isinstance(released, list):
        assert len(actual) == len(released), path
        for index, value in enumerate(released):
            assert_holds(actual[index], value, f"{path}.{index}")
    else:
        assert actual == released, path


@pytest.mark.parametrize("log", LOGS)
def test_a_log_keeps_its_verdict(log, stored):
    (review,) = ruleloom.check_logs(f"logs/{log}", questions=False)
    findings = review.as_json()["findings"]
    errors = [(finding["line"], finding["rule"]) for finding in findings if finding["severity"] == "error"]
    assert (review.verdict, review.report.scores, review.report.winners, errors) == LOGS[log]


@pytest.mark.parametrize("spec", ["club-reversi", "updraft"])
def test_a_spec_keeps_its_fingerprints(spec, stored, recorded):
    game = ruleloom.load_game(spec)
    released = recorded("fingerprints")[spec]
    assert game.fingerprint == released["game"]
    assert {rule["id"]: rule["fingerprint"] for rule in game.rules["rules"]} == released["rules"]


def test_compiling_again_replaces_the_saved_files_and_loses_nothing(stored):
    saved = Path("compiled/club-reversi/rules.json")
    released = json.loads(saved.read_text(encoding="utf-8"))
    write_compiled("club-reversi", saved.parent)
    assert_holds(json.loads(saved.read_text(encoding="utf-8")), released)


def german_entries():
    german = Translation(ruleloom.load_game("club-reversi"), "de")
    return german, {item.id: item for item in german.items()}


@pytest.mark.parametrize("saved_again", [False, True])
def test_a_catalogue_keeps_its_entries_and_their_states(saved_again, stored):
    if saved_again:
        german_entries()[0].save()
    _, entries = german_entries()
    assert {id: (item.state, item.text) for id, item in entries.items() if item.state != "missing"} == {
        "game.title": ("done", "Reversi im Verein"),
        "term.disc": ("done", "Stein|Steine"),
        "verb.place": ("done", "legt"),
        "verb.pass": ("done", "passt"),
        "rule.cell-empty": ("done", "Ein [disc] darf nur auf ein leeres Feld gesetzt werden."),
        "rule.must-place": ("done", "Du passt nur, wenn du keinen [disc] setzen kannst."),
        "rule.discs": ("stale", "Jeder [disc] deiner Farbe zählt."),
    }
    assert [id for id, item in entries.items() if item.reviewed] == ["rule.cell-empty"]
    assert entries["rule.cell-empty"].comment == "Feld, nicht Zelle"
    assert entries["rule.discs"].old_source.endswith("The higher total wins.")
    assert "setzt" in entries["verb.place"].also_read


def test_a_stored_entry_goes_stale_with_its_rule(stored):
    spec = Path("club-reversi/reversi.rules")
    changed = spec.read_text(encoding="utf-8").replace("require not can_place(mover, opponent)", "require 1 is 1")
    spec.write_text(changed, encoding="utf-8")
    _, entries = german_entries()
    assert entries["rule.must-place"].state == "stale"
    assert [change.rule for change in entries["rule.must-place"].changes] == ["must-place"]
    assert entries["rule.cell-empty"].state == "done"


def test_a_copied_games_chinese_is_still_current(stored):
    game = ruleloom.load_game("club-reversi")
    texts = json.loads(Path("compiled/club-reversi/rules.json").read_text(encoding="utf-8"))["texts"]
    states = {item.id: item.state for item in Translation(game, "zh-Hant").items()}
    del texts["aid.place"]  # a form's count is read from the English
    assert {id: states[id] for id in texts if states[id] != "done"} == {"rule.discs": "stale"}


def test_an_exported_sheet_imports_and_undoes_no_newer_work(stored):
    german, _ = german_entries()
    german.set("game.title", "Neuer Titel")
    import_file(german, Source("de.xlsx"))
    german.save()
    _, entries = german_entries()
    assert (entries["rule.turns.title"].state, entries["rule.turns.title"].text) == ("done", "Zug um Zug")
    assert entries["game.title"].text == "Neuer Titel"
    assert entries["rule.discs"].state == "stale"
    assert entries["rule.cell-empty"].reviewed


def test_an_overlay_still_lies_over_a_bundled_game(stored):
    match = ruleloom.Match(ruleloom.load_game("reversi", text=["club.po"]))
    match.push("Black 擺 F5")
    assert match.scores() == {"Black": 4, "White": 1}


@pytest.mark.parametrize("box", ["club.xlsx", "club-box"])
def test_a_box_opens_with_every_value(box, stored, recorded):
    game = boxing.game_of_box(box)
    form = boxing.open_box(game, box, "en")
    assert game.id == "duck-duck-go"
    assert form.audit.sound
    assert form.audit.empty == []
    tables = {table.sheet: [row.cells for row in table.rows] for table in form.tables}
    assert {sheet: len(tables[sheet]) for sheet in ("cards", "tokens")} == recorded("box")["rows"]
    assert [row["count"] for row in tables["tokens"]] == ["4", "3", "3", "3"]
    assert len(form.boards[0].cells) == recorded("box")["cells"]


def start_saved_referee(spec):
    """Loads and binds the module as its own docstring says, and gives it with the opening position."""
    referee = runpy.run_path(f"compiled/{spec}/referee.py")
    referee["bind_settings"]({}, 2)
    slots, _ = referee["bind_box"](lay_out(ruleloom.load_game(spec).settings(2)).components)
    position = slots.start[:]
    ((_, play),) = referee["HOOKS"]["play"]
    run_on(position, play(position))
    return referee, position


def test_a_saved_referee_plays_on_a_board(stored):
    referee, position = start_saved_referee("club-reversi")
    a1, f5 = 0, 37
    assert referee["on_place_in_turns"](position, 0, (a1,)) == 2  # the guard of must-flip
    assert referee["on_place_in_turns"](position, 0, (f5,)) is None
    assert [referee["points_of"](position, seat) for seat in (0, 1)] == [4, 1]


def test_a_saved_referee_plays_with_hidden_hands(stored):
    referee, position = start_saved_referee("updraft")
    for turn, card in enumerate([2, 5, 8, None, 3, 4, 9]):
        take = referee["on_climb_in_turns" if card else "on_stall_in_turns"]
        assert run_on(position, take(position, turn % 2, (card,) if card else ())) is None
    assert position[STEP] is OVER
    assert [referee["points_of"](position, seat) for seat in (0, 1)] == [7, 2]
