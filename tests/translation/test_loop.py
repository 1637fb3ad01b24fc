"""A third language, from an empty workbook to a changed rule."""

import json
import re

import openpyxl
from pypdf import PdfReader

from ruleloom.loading import load_game

_MARKS = r"(\{\{|\{[\w.-]+(?:\[\d+\])?|\[@?[\w.-]+\])"
_VOWELS = str.maketrans("aeiou", "äéïöü")


def invented(english):
    return "".join(piece if at % 2 else piece.translate(_VOWELS) for at, piece in enumerate(re.split(_MARKS, english)))


def test_francis_drake_goes_through_the_whole_loop(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("ruleloom.translation.print_fit.rooms", lambda game: {})  # slow, and tested on a small game
    assert run("new", "mine", "--from", "francis-drake")[0] == 0
    for path in (tmp_path / "mine" / "text").iterdir():
        path.unlink()
    assert run("text", "new", "mine", "eo")[0] == 0
    printing = "print", "mine", "--doc", "aid", "--lang", "eo", "--layout", "single", "--size", "a5", "--out", "aid.pdf"
    assert run(*printing)[0] == 2

    assert run("text", "export", "mine", "eo", "--out", "eo.xlsx")[0] == 0
    book = openpyxl.load_workbook("eo.xlsx")
    for row in book.worksheets[0].iter_rows(min_row=2):
        row[2].value = invented(row[1].value)
    book.worksheets[0].insert_cols(1)
    book.save("eo.xlsx")
    status, said = run("text", "import", "mine", "eo", "eo.xlsx")
    assert status == 0 and "0 missing, 0 stale" in said

    assert run(*printing)[0] == 0
    assert "Fräncïs Dräké" in PdfReader("aid.pdf").pages[0].extract_text()

    log = run("simulate", "mine", "--lang", "eo", "--seed", "1", "--box", "practice")[1]
    assert "Pläyérs:" in log and "säïl" in log
    (tmp_path / "game.log").write_text(log, encoding="utf-8")
    status, said = run("check", "game.log", "--game", "mine", "--lang", "eo")
    assert status == 0 and "légäl" in said

    (rules,) = (path for path in (tmp_path / "mine").glob("*.rules") if "crew >= needed" in path.read_text("utf-8"))
    rules.write_text(rules.read_text("utf-8").replace("crew >= needed", "crew + 1 > needed"), encoding="utf-8")
    (found,) = json.loads(run("text", "status", "mine", "eo", "--format", "json")[1])
    own = {id for id, text in load_game("mine").rules["texts"].items() if "attack-crew" in text["rules"]}
    assert {"rule.attack-crew", "refusal.attack-crew.1"} < own
    assert {entry["id"] for entry in found["stale"]} == own
    status, said = run(*printing, "--force")
    assert status == 2 and "aid." in said
