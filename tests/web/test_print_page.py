"""The Print page's copies, back offset, previews and spreadsheet."""

import io

import openpyxl
import pytest
from pypdf import PdfReader

from printing.proofs import Proof
from ruleloom.box_editor import new_box
from ruleloom.cli import main
from ruleloom.loading import load_game
from ruleloom.printing.previews import page_pictures


def test_cards_get_their_copies_and_offset_and_are_previewed_upright(client):
    query = "game=reversi&size=a5&copies=3&back-right=1.5&back-down=-1"
    pdf = client.get(f"/print/document?{query}").data
    assert {tuple(map(abs, drift)) for drift in Proof(pdf).drift(sheet=0)} == {(1.5, 1)}
    assert [picture.turn for picture in page_pictures(pdf)[0]] == [270, 90, 270, 90]
    text = client.get(f"/print/preview?{query}").text
    assert "2 sheets of A4, printed on both sides" in text
    assert "A5, cut to 135 × 191 mm" in text


def test_each_copy_of_a_page_has_a_sheet_of_its_own(client):
    query = "game=reversi&doc=scoresheet&copies=3&paper=letter&names=Ann,Bo"
    pages = PdfReader(io.BytesIO(client.get(f"/print/document?{query}").data)).pages
    assert ["Ann" in page.extract_text() for page in pages] == [True, False] * 3
    text = client.get(f"/print/preview?{query}").text
    assert "3 sheets of Letter, printed on one side" in text
    assert text.count("<img") == 1


@pytest.mark.parametrize("box", ["", "practice", "./club"])
def test_the_spreadsheet_has_the_names_and_the_box(client, home, box):
    new_box(load_game("duck-duck-go"), home / "club")
    data = client.get(f"/print/spreadsheet?game=duck-duck-go&doc=scoresheet&names=Ann，Bo&sheet-box={box}").data
    cells = [cell for row in openpyxl.load_workbook(io.BytesIO(data)).active.values for cell in row if cell]
    assert cells[cells.index("Players") :][1:3] == ["Ann", "Bo"]
    assert cells[cells.index("Box") + 1] == {"": "Board", "./club": "club"}.get(box, box)


def test_the_spreadsheet_of_an_own_game_is_checked_by_its_rules(client, home):
    main(["new", str(home / "mine")])
    data = client.get("/print/spreadsheet?game=./mine&doc=scoresheet&names=Ann,Bo").data
    book = openpyxl.load_workbook(io.BytesIO(data))
    book.active["B7"] = "Bo take 1"
    book.save(home / "table.xlsx")
    assert "Sheet cell B7" in client.get("/check/results?log=table.xlsx").text


@pytest.mark.parametrize(
    ("query", "words"),
    [("copies=0", "500"), ("back-right=left", "5 mm"), ("back-down=nan", "5 mm"), ("back-down=6", "5 mm")],
)
def test_a_wrong_number_is_refused(client, query, words):
    assert words in client.get(f"/print/document?game=reversi&{query}", headers={"X-Live": "1"}).json["problems"][0]
