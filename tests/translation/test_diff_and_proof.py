import json
import shutil

import pytest
from pypdf import PdfReader

from ruleloom.loading import load_game


@pytest.fixture
def diff(copy, run, tmp_path):
    shutil.copytree(copy.folder, tmp_path / "old")
    logs = tmp_path / "logs"
    logs.mkdir()
    (logs / "greedy.log").write_text("Players: Ann, Bo\nAnn take 3\nBo take 3\nAnn take 1\n")
    (logs / "modest.log").write_text("Players: Ann, Bo\nAnn take 2\nBo take 2\nAnn take 2\nBo take 1\n")
    return lambda *more: run("diff", tmp_path / "old", copy.folder, logs, *more)[1]


def aids(found):
    return {(*one["faces"], *one["languages"], one["same_words"]) for one in found["reprints"] if one["doc"] == "aid"}


def test_a_comment_touches_nothing(copy, diff):
    copy.edit("const most", "# the limit\nconst most")
    assert "the same rules" in diff() and "0 of 2" in diff()


def test_new_logic_touches_its_entries_its_card_and_some_logs(copy, diff):
    copy.change_logic()
    found = json.loads(diff("--format", "json"))
    assert [change["rule"] for change in found["logic"]] == ["limit"] and found["texts"] == []
    assert set(found["translations"]["de"]) == {"rule.limit.title", "rule.limit", "refusal.limit.1", "aid.how-many"}
    assert aids(found) == {("front", "de", False), ("front", "en", True)}
    ((log),) = found["logs"]
    assert log["file"].endswith("greedy.log") and (log["old"]["verdict"], log["new"]["verdict"]) == ("legal", "illegal")
    assert "legal → illegal" in diff()


def test_a_new_constant_needs_a_reprint_but_no_translator(copy, diff):
    copy.edit("const most = 3", "const most = 4")
    found = json.loads(diff("--format", "json"))
    assert found["constants"] == [{"name": "most", "old": 3, "new": 4}]
    assert (found["logic"], found["translations"], found["logs"]) == ([], {}, [])
    assert aids(found) == {("front", "en", "de", False)}


def test_new_scores_and_new_english_are_shown(copy, diff):
    copy.edit("score amount for", "score amount * 2 for")
    copy.edit('"Each [pebble] scores." for', '"Each [pebble] scores twice." for')
    said = diff()
    assert "Ann 4 → 8, Bo 3 → 6" in said and "scores twice" in said and "faces: back" in said


def test_a_proof_has_both_texts_what_is_stale_and_both_cards(copy, run):
    copy.change_logic()
    assert run("text", "proof", copy.folder, "de", "--out", "proof.pdf")[0] == 0
    pages = [" ".join(page.extract_text().split()) for page in PdfReader("proof.pdf").pages]
    whole = " ".join(pages)
    for text in ("Take at most 3 pebbles", "Nimm höchstens 3 Stücke", "The logic of its rule has changed"):
        assert text in whole
    assert "Your turn" in pages[-2] and "Dein Zug" in pages[-2] and "Wertung" in pages[-1]
    assert run("text", "proof", copy.folder, "de", "--out", "proof.pdf")[0] == 2


def test_a_proof_page_keeps_text_as_text(copy, run, tmp_path):
    copy.translate({"aid.front": '"><script>alert(1)</script>'})
    assert run("text", "proof", copy.folder, "de", "--out", "proof.html")[0] == 0
    page = (tmp_path / "proof.html").read_text(encoding="utf-8")
    assert "<script" not in page and "&lt;script&gt;alert" in page and page.count("<iframe") == 2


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
