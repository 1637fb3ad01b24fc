import shutil

import openpyxl
import pytest

from orchard import LOG, filled_box, orchard
from ruleloom.batch.checker import Checker, CheckOptions
from ruleloom.box_editor import (
    add_row,
    audit_box,
    box_html,
    game_of_box,
    new_box,
    paint,
    remove_row,
    set_cell,
    set_cells,
)
from ruleloom.cli import main
from ruleloom.errors import RuleloomError
from ruleloom.files import Source
from ruleloom.game.boxes.reader import read_box
from ruleloom.loading import load_game

DUCKS = """Game: duck-duck-go
Board: pond
Players: Pip, Dot
Bids: Pip 12, Dot 47
Dot start D7 N
Pip start B5 NE
Cards: Pip 13, Dot 31
Pip route 3
"""


def judged(log, box):
    (report,) = Checker(CheckOptions(box=box)).check(Source("game.log", data=log.encode()))
    return report.verdict, " ".join(report.game.voice().say(finding.message) for finding in report.findings)


@pytest.mark.parametrize(("name", "language"), [("club", "en"), ("club.xlsx", "zh-Hant")])
@pytest.mark.parametrize("id", ["duck-duck-go", "francis-drake"])
def test_a_game_on_a_new_box_is_undecided(tmp_path, id, name, language):
    game, box = load_game(id), tmp_path / name
    new_box(game, box, language)
    audit = audit_box(game_of_box(box), box)
    assert audit.sound and audit.empty and not audit.box.invented
    verdict, why = judged((game.folder / "logs" / "legal.log").read_text(encoding="utf-8"), box)
    assert verdict == "undecided" and str(box) in why


def test_true_values_are_kept_and_invented_ones_are_not(tmp_path):
    game = load_game("francis-drake")
    new_box(game, tmp_path / "club.xlsx", "zh-Hant")
    rows = {row.id: row.cells for row in read_box(game, tmp_path / "club.xlsx").tables["street"]}
    assert (rows["tavern"]["circles"], rows["crew-a"]["circles"], rows["crew-a"]["first"]) == (2, None, None)
    sheet = openpyxl.load_workbook(tmp_path / "club.xlsx")["map"]
    assert game.voice("zh-Hant").text("column.map.kind") in sheet["B2"].value
    rules = {str(rule.sqref)[0]: (rule.formula1, rule.formula2) for rule in sheet.data_validations.dataValidation}
    assert "堡壘" in rules["B"][0] and rules["C"] == ("1", "4")


def test_a_route_that_is_not_entered_yet(tmp_path):
    game, box = load_game("duck-duck-go"), tmp_path / "club"
    new_box(game, box)
    shutil.copy(game.folder / "boxes" / "practice" / "boards" / "pond.csv", box / "boards")
    verdict, why = judged(DUCKS, box)
    assert verdict == "undecided" and "“steps” of 13 1" in why
    set_cells(game, box, "cards", {line: {"steps": "F F", "facings": "F"} for line in (15, 33)})
    assert judged(DUCKS, box) == ("illegal", "Card 13 has only one route.")


@pytest.mark.parametrize("name", ["club", "club.xlsx"])
def test_a_club_fills_in_a_box_of_a_game_that_has_no_practice_box(tmp_path, name):
    game, box = orchard(tmp_path), tmp_path / name
    log = f"Game: {game.folder}\n{LOG}"
    new_box(game, box)
    assert game_of_box(box).folder == game.folder
    verdict, why = judged(log, box)
    assert verdict == "undecided" and "“baskets” has no rows" in why and "“my-board” is empty" in why
    assert "has no rows" in box_html(game, box)
    paint(game, box, "my-board", "A1", "old tree")
    add_row(game, box, "baskets", {"basket": "small", "worth": 1})
    line = add_row(game, box, "baskets", {"basket": "big"})
    verdict, why = judged(log, box)
    assert verdict == "undecided" and "“worth” of big" in why
    set_cell(game, box, "baskets", line, "worth", "4")
    assert judged(log, box) == ("legal", "")
    assert "Each player needs a basket" in " ".join(audit_box(game, box).lines(game.voice()))
    remove_row(game, box, "baskets", line)
    assert judged(log, box)[0] == "unreadable"


def test_an_empty_table_whose_rows_can_be_listed_stops_no_game_that_does_not_need_it(tmp_path):
    game, box = orchard(tmp_path), filled_box(tmp_path)
    (box / "prices.csv").write_text("fruit,coins\n")
    assert judged(f"Game: {game.folder}\n{LOG}", box) == ("legal", "")
    assert [(one.row, one.columns) for one in audit_box(game, box).empty] == [
        ("apple", ("coins",)),
        ("pear", ("coins",)),
    ]


def test_a_player_count_with_no_rows_yet(tmp_path):
    game = load_game("francis-drake")
    box = shutil.copytree(game.folder / "boxes" / "practice", tmp_path / "club")
    rows = (box / "street.csv").read_text(encoding="utf-8").splitlines(keepends=True)
    (box / "street.csv").write_text("".join(row for row in rows if row[0] != "5"), encoding="utf-8")
    assert audit_box(game, box).sound
    verdict, why = judged("Game: francis-drake\nPlayers: Al, Bo, Cy, Di, Ed\n", box)
    assert verdict == "undecided" and "no rows for 5 players" in why


def test_nothing_is_overwritten_or_half_written(tmp_path):
    game = load_game("francis-drake")
    (tmp_path / "map.csv").write_text("mine")
    with pytest.raises(RuleloomError, match=r"map\.csv"):
        new_box(game, tmp_path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("map.csv", "mine")]
    assert len(new_box(game, tmp_path, force=True)) == 4


def test_the_commands(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["box", "new", "reversi", "none"]) == 2
    assert main(["box", "new", "duck-duck-go", "club.xlsx"]) == 0
    assert main(["box", "check", "club.xlsx", "--lang", "zh-Hant"]) == 0
    assert main(["box", "check", "club.xlsx", "--game", "francis-drake"]) == 2
    assert [main(["box", "show", "club.xlsx"]) for _ in range(2)] == [0, 2]
    out, err = capsys.readouterr()
    assert "尚未填寫" in out and "needs no box" in err and "another game" in err and "--force" in err
    assert (tmp_path / "club.html").read_text(encoding="utf-8").count('class="face"') == 54 + 4


def test_names_stay_text_on_the_page_and_in_the_pdf(tmp_path):
    from pypdf import PdfReader

    game = orchard(tmp_path)
    box = filled_box(tmp_path, "basket,worth,holds,lid,weight,name\nsmall,1,-,no,,<b>Tom & Co</b>\n")
    assert "<b>Tom" not in box_html(game, box)
    assert main(["box", "show", str(game.folder), str(box), "--out", str(tmp_path / "box.pdf")]) == 0
    assert "<b>Tom & Co</b>" in "".join(page.extract_text() for page in PdfReader(tmp_path / "box.pdf").pages)


@pytest.mark.parametrize(
    ("path", "said"),
    [("francis-drake", "is a game"), ("./mine", "is a game"), ("practice", "--game"), ("club/map.csv", "or a folder")],
)
def test_what_is_taken_for_a_box_is_named(tmp_path, monkeypatch, capsys, path, said):
    monkeypatch.chdir(tmp_path)
    assert main(["new", "mine"]) == main(["box", "new", "francis-drake", "club"]) == 0
    assert main(["box", "check", path]) == 2
    assert said in capsys.readouterr().err
