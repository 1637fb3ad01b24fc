import json
import shutil

import pytest

from ruleloom.loading import load_game


@pytest.fixture
def diff(copy, run, tmp_path):
    shutil.copytree(copy.folder, tmp_path / "old")
    logs = tmp_path / "logs"
    logs.mkdir()
    (logs / "greedy.log").write_text("Players: Ann, Bo\nAnn take 3\nBo take 3\nAnn take 1\n")
    (logs / "modest.log").write_text("Players: Ann, Bo\nAnn take 2\nBo take 2\nAnn take 2\nBo take 1\n")
    return lambda *more: run("diff", tmp_path / "old", copy.folder, logs, *more)[1]


def aids(comparison):
    return {
        (*reprint["faces"], *reprint["languages"], reprint["same_words"])
        for reprint in comparison["reprints"]
        if reprint["doc"] == "aid"
    }


def test_a_comment_touches_nothing(copy, diff):
    copy.edit("const most", "# the limit\nconst most")
    assert "the same rules" in diff() and "0 of 2" in diff()


def test_new_logic_touches_its_entries_its_card_and_some_logs(copy, diff):
    copy.change_logic()
    comparison = json.loads(diff("--format", "json"))
    assert [change["rule"] for change in comparison["logic"]] == ["limit"] and comparison["texts"] == []
    assert set(comparison["translations"]["de"]) == {
        "rule.limit.title",
        "rule.limit",
        "refusal.limit.1",
        "aid.how-many",
    }
    assert aids(comparison) == {("front", "de", False), ("front", "en", True)}
    ((log),) = comparison["logs"]
    assert log["file"].endswith("greedy.log") and (log["old"]["verdict"], log["new"]["verdict"]) == ("legal", "illegal")
    assert "legal → illegal" in diff()


def test_a_new_constant_needs_a_reprint_but_no_translator(copy, diff):
    copy.edit("const most = 3", "const most = 4")
    comparison = json.loads(diff("--format", "json"))
    assert comparison["constants"] == [{"name": "most", "old": 3, "new": 4}]
    assert (comparison["logic"], comparison["translations"], comparison["logs"]) == ([], {}, [])
    assert aids(comparison) == {("front", "en", "de", False)}


def test_new_scores_and_new_english_are_shown(copy, diff):
    copy.edit("score amount for", "score amount * 2 for")
    copy.edit('"Each [pebble] scores." for', '"Each [pebble] scores twice." for')
    said = diff()
    assert "Ann 4 → 8, Bo 3 → 6" in said and "scores twice" in said and "faces: back" in said


@pytest.mark.parametrize(
    "command",
    [
        "diff reversi reversi --format json LOG",
        "check LOG --format json LOG",
        "text status reversi --format json zh-TW",
        "box check francis-drake --lang zh-TW practice",
    ],
)
def test_an_option_may_stand_between_two_names(run, command):
    log = load_game("reversi").folder / "logs" / "legal.log"
    words = [log if word == "LOG" else word for word in command.split()]
    usual = run(*words[:-3], words[-1], *words[-3:-1])
    assert run(*words) == usual
    assert usual[0] == 0
