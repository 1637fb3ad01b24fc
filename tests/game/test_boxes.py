import shutil

import pytest

from orchard import BASKETS, filled_box, orchard
from ruleloom.box_editor import audit_box
from ruleloom.cli import main
from ruleloom.errors import RuleloomError
from ruleloom.game.boxes.reader import read_box
from ruleloom.loading import load_game
from workbooks import xlsx_bytes


def test_values(tmp_path):
    rows = read_box(orchard(tmp_path), filled_box(tmp_path)).tables["baskets"]
    assert [list(row.cells.values()) for row in rows] == [
        ["small", 1, ("apple", "pear"), False, None],
        ["big", 4, (), True, 2],
        ["odd", -2, ("pear",), False, None],
    ]


@pytest.mark.parametrize(
    "saved",
    [
        "Our baskets;;\n\n" + BASKETS.replace(",", ";"),
        "".join(f",{line}\n" for line in BASKETS.splitlines()),
        BASKETS.replace("big,4", "# checked twice\nBIG,４").replace("yes", "是").replace(",no,,", ",FALSE,?,"),
        BASKETS.replace("odd", BASKETS.splitlines()[0] + "\nodd").replace("red apple pear", "Apple/Pear"),
        "```\n" + BASKETS.replace(",no,,", ",no,—,") + "```\n",
    ],
    ids=["title", "empty first column", "typing", "headings again", "pasted from a chat"],
)
def test_a_sheet_as_people_save_it(tmp_path, saved):
    game = orchard(tmp_path)
    plain = read_box(game, filled_box(tmp_path)).fingerprint
    assert read_box(game, filled_box(tmp_path, saved)).fingerprint == plain


@pytest.mark.parametrize("heading", ["name.zh-Hant", "Name (zh_TW)", "Name Zh Hant"])
def test_a_column_of_names(tmp_path, heading):
    box = filled_box(tmp_path, f"basket,worth,holds,lid,weight,{heading}\nsmall,1,-,no,,小籃\n")
    assert read_box(orchard(tmp_path), box).tables["baskets"][0].names == {"zh-Hant": "小籃"}


@pytest.mark.parametrize("id", ["#REF!", "#12"])
def test_a_spoilt_row_is_not_taken_for_a_note(tmp_path, id):
    with pytest.raises(RuleloomError, match=r"baskets\.csv:3: Column A"):
        read_box(orchard(tmp_path), filled_box(tmp_path, BASKETS.replace("big", id)))


def test_chinese_lists_need_no_spaces():
    from ruleloom.game.boxes.cells import CellReader

    game = load_game("francis-drake")
    column = next(one for table in game.rules["tables"] for one in table["columns"] if one["name"] == "commodities")
    assert CellReader(game).read(column, "糖咖啡、靛藍") == ("sugar", "coffee", "indigo")


def test_every_wrong_cell_and_every_empty_one_in_one_run(tmp_path, capsys):
    game = orchard(tmp_path)
    box = filled_box(tmp_path, "basket,worth,holds,lid,weight\nsmall,1.5,peer,no\nbig,,-,yes,\nbig,1,-,no\n")
    (box / "fields" / "home.csv").write_text("row,A,B\n1,grass,tre\n")
    assert main(["box", "check", str(game.folder), str(box)]) == 2
    out = capsys.readouterr().out
    assert "baskets.csv:2: Column B (worth): “1.5” is not a whole number." in out
    assert "baskets.csv:2: Column C (holds):" in out and "mean pear" in out
    assert "baskets.csv:4: big already stands in row 3." in out
    assert "home.csv:2: Cell B1:" in out
    assert "baskets, row 3 (big): worth, weight" in out
    assert "baskets, row 2" not in out


def test_a_demand_names_the_tables_that_it_fails_at(tmp_path):
    game = orchard(tmp_path)
    audit = audit_box(game, filled_box(tmp_path, BASKETS.replace("odd", "# odd")))
    assert not audit.sound
    assert "  Each player needs a basket. (players: 3)" in audit.lines(game.voice())


def test_a_demand_is_not_laid_on_tables_that_meet_it(tmp_path):
    game = load_game("duck-duck-go")
    box = shutil.copytree(game.folder / "boxes" / "practice", tmp_path / "club")
    (box / "boards" / "tub.csv").write_text("row,A,B,C,D,E,F,G\n1,ring,ring,ring,yellow,blue,green,drain\n")
    lines = audit_box(game, box).lines(game.voice())
    assert [line.partition("each of ")[2] for line in lines if "life rings" in line] == [
        "4 ducks. (players: 4 · variant: basic, advanced · board: tub)",
        "4 ducks. (players: 2 · variant: two-ducks · board: tub)",
        "6 ducks. (players: 3 · variant: two-ducks · board: tub)",
    ]


def test_a_faulty_box_is_explained_by_any_command(tmp_path, capsys):
    game = orchard(tmp_path)
    for baskets, why in [
        ("a,1,plum,no\n", "There is no fruit “plum”"),
        ("a,1,pear,no\n", "Each player needs a basket."),
    ]:
        box = filled_box(tmp_path, "basket,worth,holds,lid,weight\n" + baskets)
        assert main(["simulate", str(game.folder), "--box", str(box)]) == 2
        assert why in capsys.readouterr().err


def test_rows_that_share_a_name_are_a_warning(tmp_path):
    audit = audit_box(orchard(tmp_path), filled_box(tmp_path, BASKETS.replace("no,,", "no,,Wicker")))
    assert audit.sound
    assert [(one.line, one.message.id) for one in audit.warnings] == [(4, "boxing.shared-name")]


def test_a_sheet_in_two_files_is_never_a_guess(tmp_path):
    box = filled_box(tmp_path)
    (box / "Prices.xlsx").write_bytes(xlsx_bytes({"prices": [["fruit", "coins"]]}))
    with pytest.raises(RuleloomError, match="has “prices” twice"):
        read_box(orchard(tmp_path), box)


def test_another_games_box_is_refused():
    with pytest.raises(RuleloomError, match="for another game"):
        read_box(load_game("francis-drake"), load_game("duck-duck-go").folder / "boxes" / "practice")


@pytest.mark.parametrize("id", ["duck-duck-go", "francis-drake"])
def test_practice_boxes_are_complete(id):
    game = load_game(id)
    audit = audit_box(game, game.folder / "boxes" / "practice")
    assert (audit.sound, audit.empty, audit.gaps, audit.box.invented) == (True, [], [], True)
