"""Whatever had no part in a verdict is named, and the messages about a header are true."""

import shutil

import pytest

from ruleloom import resources
from workbooks import xlsx_bytes

HEAD = "Game: reversi\nPlayers: Ann, Bo\n"
DUCKS = "Game: duck-duck-go\nBox: practice\nPlayers: Pip, Dot\nBoard: pond\n"


def severities(game):
    return [(finding["line"], finding["severity"]) for finding in game["findings"]]


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Winter open\nTable 3\nRoom B2", []),
        ("Game night\nPlayers welcome\nRoom 4", [(1, "warning"), (2, "warning")]),
        ("Game reversi\nPlayers Cy, Di\nCy F5", [(1, "error")]),
        ("Cy place F5\nDi place D6\nCy place C3", [(1, "error")]),
        ("f5d6c3", [(1, "error")]),
        ("Game francis-drake\nRed tavern", [(1, "error")]),
        ("Winter open\nF5", [(2, "warning")]),
        ("Bord: 3", [(1, "warning")]),
    ],
)
def test_text_above_the_header(as_json, save, title, expected):
    (game,) = as_json(save("a.log", f"{title}\n{HEAD}F5\n"))
    assert severities(game) == expected


def test_a_variant_above_the_header_is_not_ignored(as_json, save):
    (game,) = as_json(save("a.log", f"Variant advanced\n{DUCKS}"))
    assert (game["verdict"], severities(game)) == ("unreadable", [(1, "error")])


@pytest.mark.parametrize(("rows", "severity"), [([["Bo", "D6"], ["Ann", "C3"]], "error"), ([["Bring tea"]], "warning")])
def test_a_sheet_with_no_header_is_named(as_json, tmp_path, rows, severity):
    log = [["Game", "reversi"], ["Players", "Ann", "Bo"], ["Ann", "F5"]]
    (tmp_path / "a.xlsx").write_bytes(xlsx_bytes({"log": log, "page 2": rows}))
    ((finding,),) = [game["findings"] for game in as_json("a.xlsx")]
    assert finding["severity"] == severity and "page 2" in finding["message"]


def test_logs_beside_a_table_or_with_any_suffix_are_found(as_json, save):
    for name, text in {"cards.csv": "x", "t1.rec": HEAD, "t2.csv": "Game,reversi\nA1", "t3.sgf": "(;FF[4])"}.items():
        save(f"cup/{name}", text)
    assert [game["verdict"] for game in as_json("cup")] == ["unfinished", "illegal", "unreadable"]


def test_a_game_option_that_was_not_used(as_json, save):
    (game,) = as_json(save("a.log", DUCKS), "--game", "reversi")
    assert game["game"] == "duck-duck-go" and "--game" in game["findings"][0]["message"]


def test_diff_judges_by_a_copy_with_a_new_name_and_verb(command, save, tmp_path):
    shutil.copytree(resources.SPECS / "reversi", tmp_path / "mine", ignore=shutil.ignore_patterns("text"))
    (spec,) = (path for path in (tmp_path / "mine").glob("*.rules") if "game reversi" in path.read_text())
    text = spec.read_text().replace("game reversi", "game mine").replace("= count(player.", "= 2 * count(player.")
    spec.write_text(text + '\nverb wave "wave"\n')
    _, output = command("diff", "reversi", "mine", save("a.log", HEAD + "F5"), save("b.log", DUCKS))
    assert "1 of 1" in output and "b.log is a log of duck-duck-go" in output


def test_a_box_by_its_own_name(as_json, save, tmp_path):
    shutil.copytree(resources.SPECS / "duck-duck-go/boxes/practice", tmp_path / "boxes/one")
    save("boxes/one/box.csv", "key,value\ngame,duck-duck-go\nname,Club box\n")
    (game,) = as_json(save("logs/a.log", DUCKS.replace("practice", "club box")))
    assert (game["verdict"], game["box"]["name"]) == ("unfinished", "Club box")


@pytest.mark.parametrize(
    ("log", "words"),
    [
        (DUCKS + "Round 1 (late start)", "(late start) is left over"),
        (DUCKS + "Round one", "Round needs its number"),
        (DUCKS.replace("Board: pond\n", ""), "Name one in a Board: line."),
    ],
)
def test_messages_name_the_cause(as_json, save, log, words):
    assert words in as_json(save("a.log", log))[0]["findings"][0]["message"]


def test_names_that_start_or_end_with_a_mark(as_json, save):
    (game,) = as_json(save("a.log", "Game: reversi\nPlayers: =Ann=, &Bo\nF5\nScore: =Ann= 4, &Bo=1"))
    assert (game["scores"], game["findings"]) == ({"=Ann=": 4, "&Bo": 1}, [])
