import io
import shutil
import zipfile

import openpyxl
import pytest

from orchard import filled_box, orchard
from ruleloom.box_editor import add_board, add_row, new_box, open_box, paint, remove_row, set_cell, set_cells
from ruleloom.errors import RuleloomError
from ruleloom.files import Source, previous_versions, read_sheets
from ruleloom.loading import load_game

SAVED = (
    "Ours;;\r\n\r\nBasket;Worth;Holds;Lid;Weight;Note\r\n"
    'small;1;pear;no;;"two\nlines"\r\n# 蓋子要再確認\r\nbig;4;-;yes;2;大的籃子\r\n'
)


@pytest.mark.filterwarnings("ignore::ruleloom.errors.EncodingGuess")
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-be"), ("", "big5"), ("sep=;\r\n", "utf-8")],
)
def test_a_csv_file_changes_in_one_cell_only(tmp_path, mark, encoding):
    game, box = orchard(tmp_path), filled_box(tmp_path)
    (box / "baskets.csv").write_bytes((mark + SAVED).encode(encoding))
    set_cell(game, box, "baskets", 6, "worth", "-7")
    assert read_sheets(Source(str(box / "baskets.csv")))[0].rows == [
        (1, ["Ours"]),
        (3, ["Basket", "Worth", "Holds", "Lid", "Weight", "Note"]),
        (4, ["small", "1", "pear", "no", "", "two\nlines"]),
        (5, ["# 蓋子要再確認"]),
        (6, ["big", "-7", "-", "yes", "2", "大的籃子"]),
    ]
    originals = [version.copy.read_bytes() for version in previous_versions(box) if version.major]
    assert originals == ([SAVED.encode(encoding)] if encoding == "big5" else [])


@pytest.mark.parametrize("name", ["club", "club.xlsx"])
def test_rows_and_boards(tmp_path, name):
    game, box = orchard(tmp_path), tmp_path / name
    new_box(game, box)
    first = add_row(game, box, "baskets", {"basket": "a", "name.en": "=1+1", "name.zh_TW": "籃, <子>"})
    second = add_row(game, box, "baskets", {"basket": "b", "lid": "yes"})
    third = add_row(game, box, "baskets", {"basket": "c"})
    remove_row(game, box, "baskets", third)
    add_board(game, box, "far side")
    for cell, kind in [("B2", "tree"), ("z26", "grass"), ("A1", "grass"), ("A1", None)]:
        paint(game, box, "far side", cell, kind)
    form = open_box(game, box)
    one, two = form.tables[0].rows
    assert (one.line, one.cells["name.en"], one.cells["name.zh-Hant"]) == (first, "=1+1", "籃, <子>")
    assert (two.line, two.empty) == (second, ("worth", "holds", "weight"))
    assert {board.name: board.cells for board in form.boards} == {
        "my-board": {},
        "far side": {"B2": "tree", "Z26": "grass"},
    }
    if name.endswith("xlsx"):
        sheet = openpyxl.load_workbook(box)["baskets"]
        assert sheet.cell(first, 6).data_type == "s" and sheet.data_validations.count == 5


def test_a_board_grows(tmp_path):
    game, box = orchard(tmp_path), filled_box(tmp_path)
    paint(game, box, "home", "D4", "old tree")
    rows = read_sheets(Source(str(box / "fields" / "home.csv")))[0].rows
    assert [",".join(cells) for _, cells in rows] == [
        "row,A,B,C,D",
        "1,grass,old tree",
        "2,grass,grass",
        "3",
        "4,,,,tree",
    ]


def test_a_workbook_keeps_its_other_parts_and_the_results_of_formulas(tmp_path):
    game, box = orchard(tmp_path), tmp_path / "club.xlsx"
    new_box(game, box)
    add_row(game, box, "baskets", {"basket": "a", "worth": 77})
    with zipfile.ZipFile(io.BytesIO(box.read_bytes())) as old, zipfile.ZipFile(box, "w") as new:
        for part in old.namelist():
            new.writestr(part, old.read(part).replace(b"<v>77</v>", b"<f>70+7</f><v>77</v>"))
        new.writestr("xl/media/photo.png", b"a photo")
    set_cell(game, box, "baskets", 3, "lid", "no")
    assert open_box(game, box).tables[0].rows[0].cells["worth"] == "77"
    with zipfile.ZipFile(box) as saved:
        assert saved.read("xl/media/photo.png") == b"a photo"
    with pytest.raises(RuleloomError, match="B3 of “baskets” holds a formula"):
        set_cell(game, box, "baskets", 3, "worth", "1")


@pytest.mark.parametrize(
    ("edit", "why"),
    [
        (lambda *box: set_cells(*box, "baskets", {2: {"worth": 5}, 3: {"weight": 6}}), "from 1 to 5"),
        (lambda *box: set_cell(*box, "baskets", 1, "worth", "5"), "holds no component"),
        (lambda *box: set_cell(*box, "baskets", 2, "basket", "BIG"), "already stands in row 3"),
        (lambda *box: set_cell(*box, "baskets", 2, "wroth", "5"), "worth"),
        (lambda *box: set_cell(*box, "baskets", 2, "name.en", "a\0"), "control"),
        (lambda *box: add_row(*box, "baskets", {"worth": 1}), "cannot be empty"),
        (lambda *box: remove_row(*box, "baskets", 9), "holds no component"),
        (lambda *box: paint(*box, "home", "A0", "grass"), "not a cell"),
        (lambda *box: paint(*box, "home", "A1", "lava"), "lava"),
        (lambda *box: add_board(*box, "../home"), "name has at most"),
        (lambda *box: add_board(*box, "HOME"), "already has"),
    ],
)
def test_a_refused_edit_changes_nothing(tmp_path, edit, why):
    game, box = orchard(tmp_path), filled_box(tmp_path)
    before = {file: file.read_bytes() for file in box.rglob("*.*")}
    with pytest.raises(RuleloomError, match=why):
        edit(game, box)
    assert {file: file.read_bytes() for file in box.rglob("*.*")} == before


def test_a_wrong_cell_can_be_seen_and_mended(tmp_path):
    game, box = orchard(tmp_path), filled_box(tmp_path, "basket,worth,holds,lid,weight\nsmall,lots,-,no\n")
    assert open_box(game, box).tables[0].rows[0].wrong == {"worth": "“lots” is not a whole number."}
    set_cell(game, box, "baskets", 2, "worth", "3")
    assert open_box(game, box).audit.wrong == []


def test_a_bundled_box_is_never_changed(tmp_path, monkeypatch):
    game = load_game("francis-drake")
    box = shutil.copytree(game.folder / "boxes" / "practice", tmp_path / "specs" / "practice")
    monkeypatch.setattr("ruleloom.box_editor.storage.SPECS", tmp_path / "specs")
    assert not open_box(game, box).editable
    with pytest.raises(RuleloomError, match="cannot be changed"):
        set_cell(game, box, "galleons", 2, "guns", "9")
