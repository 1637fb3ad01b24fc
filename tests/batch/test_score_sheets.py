"""A score sheet that is filled in and typed back is a log."""

import copy
import io
import shutil
from functools import cache
from pathlib import Path

import openpyxl
import pytest

from ruleloom.batch.checker import Checker, CheckOptions
from ruleloom.batch.snapshot import Snapshot
from ruleloom.files import Source, csv_bytes
from ruleloom.loading import load_game
from ruleloom.logs.short_forms import is_short_for
from ruleloom.printing import Request
from ruleloom.printing.spreadsheet import score_spreadsheet
from scorer import Scorer, blank_rows

CHECKER = Checker(CheckOptions())
scorer = cache(Scorer)


@pytest.fixture
def check(tmp_path):
    def check(rows, name="sheet.csv"):
        (tmp_path / name).write_bytes(rows if isinstance(rows, bytes) else csv_bytes(rows))
        (report,) = CHECKER.check(Source(str(tmp_path / name)))
        return report.as_json()

    return check


@pytest.fixture
def drake():
    return scorer("francis-drake", 3, seed=0)


def edited(filled, **cells):
    rows = copy.deepcopy(filled.rows)
    for name, text in cells.items():
        rows[int(name[1:]) - 1][ord(name[0]) - ord("A")] = text
    return rows


def first(report):
    finding = next(finding for finding in report["findings"] if finding["severity"] == "error")
    return report["verdict"], finding["rule"], finding.get("cell")


@pytest.mark.parametrize(
    ("game", "players", "variant", "language", "short"),
    [
        ("francis-drake", 4, None, "en", True),
        ("francis-drake", 5, None, "zh-Hant", False),
        ("duck-duck-go", 2, "basic", "zh-Hant", True),
        ("duck-duck-go", 2, "advanced", "en", False),
        ("duck-duck-go", 2, "two-ducks", "en", False),
        ("reversi", 2, None, "zh-Hant", False),
    ],
)
def test_a_simulated_game_comes_back(check, game, players, variant, language, short):
    filled = Scorer(game, players, variant, language, short=short)
    report = check(filled.rows)
    assert (report["verdict"], report["scores"], report["findings"]) == ("legal", filled.totals, [])


def test_the_workbook_has_the_same_cells(check, drake):
    book = openpyxl.load_workbook(io.BytesIO(score_spreadsheet(drake.request)))
    for row, (cells, blanks) in enumerate(zip(drake.rows, drake.labels, strict=True), 1):
        for column, (text, printed) in enumerate(zip(cells, blanks, strict=True), 1):
            assert (book.active.cell(row, column).value or "") == printed
            if text != printed:
                book.active.cell(row, column).value = int(text) if text.isdecimal() else text
    book.save(stream := io.BytesIO())
    report = check(stream.getvalue(), "sheet.xlsx")
    assert (report["verdict"], report["scores"], report["findings"]) == ("legal", drake.totals, [])


def test_it_may_be_typed_into_an_empty_spreadsheet_under_a_title(check, drake):
    rows = [["", *row] for row in drake.rows if row and row[0] not in ("4", "5") and not row[0].startswith("#")]
    assert check([["Club night"], *rows])["scores"] == drake.totals


def test_the_papers_margins_may_be_typed_too(check, drake):
    rows = [[str(number), *row] for number, row in enumerate(drake.rows, 1)]
    letters = ["", *"ABCDEFGHIJKLMN"]
    report = check([letters, *rows[:24], letters, *rows[24:]])
    assert (report["verdict"], report["scores"], report["findings"]) == ("legal", drake.totals, [])


def test_seats_with_names_of_their_own_need_no_players(check):
    reversi = scorer("reversi", 2)
    report = check([row[:1] if row[:1] == ["Players"] else row for row in reversi.rows])
    assert (report["verdict"], list(report["scores"].values())) == ("legal", list(reversi.totals.values()))


def test_commas_in_a_cell_may_join_a_list(check):
    folder = Path(__file__).parents[1] / "dsl/good/melds"
    rows = blank_rows(Request(load_game(folder), "scoresheet", names=["Ann", "Bo"]))[:6]
    report = check([*rows, ["Action", "Ann pass 2 S, 8 H, 13 D", "Bo pass 3 C, 3 H, 6 H, Ann pay wood, gold 2"]])
    assert (report["verdict"], report["findings"]) == ("unfinished", [])


def test_an_order_left_blank_is_found_from_the_rules(check, drake):
    rows = copy.deepcopy(drake.rows)
    for row, column in drake.find("Turn order") + drake.find("Sailing order"):
        for seat in (1, 2, 3):
            rows[row + seat][column] = ""
    assert (check(rows)["verdict"], check(rows)["scores"]) == ("legal", drake.totals)


def test_a_foul_is_found_in_its_cell(check, drake):
    assert first(check(edited(drake, E12=drake.rows[11][3]))) == ("illegal", "street-forward", "E12")
    assert first(check(edited(drake, B12="2", B13="1"))) == ("illegal", "turn-order", "D13")


@pytest.mark.parametrize(
    ("cells", "cell", "words"),
    [
        ({"D12": "Cr"}, "D12", "Crew A / Ann Lee visit Crew B"),
        ({"D12": "Tavren"}, "D12", "Tavern"),
        ({"B13": "1"}, "B13", "a different number"),
        ({"D15": "Tav"}, "A15", "whose entries"),
        ({"D11": "vist 1"}, "D11", "no heading"),
        ({"G2": ""}, "F2", "Write its name beside this label"),
        ({"B4": "", "D4": "", "F4": ""}, "A4", "players' names"),
        ({"I1": "score sheet v2"}, None, "later release"),
    ],
)
def test_what_cannot_be_read_is_named(check, drake, cells, cell, words):
    report = check(edited(drake, **cells))
    assert first(report) == ("unreadable", "unreadable", cell)
    assert words in report["findings"][0]["message"]


@pytest.mark.parametrize(("empty", "named"), [("D13", "D13"), ("D8", "A8"), ("B18", "A18")])
def test_an_empty_cell_accuses_nobody(check, drake, empty, named):
    report = check(edited(drake, **{empty: ""}))
    assert first(report)[:2] == ("undecided", "sheet-gap")
    assert named in report["findings"][0]["message"]


def test_a_sheet_that_stops_is_unfinished(check, drake):
    cut = drake.row("Voyage 2")
    report = check(drake.rows[:4] + drake.labels[4:6] + drake.rows[6:cut] + drake.labels[cut:])
    assert (report["verdict"], report["findings"]) == ("unfinished", [])


def test_a_missing_round_accuses_nobody(check):
    ducks = scorer("duck-duck-go", 2, "basic")
    rows = copy.deepcopy(ducks.rows)
    rows[ducks.row("Round 3")] = ["Round 3"]
    assert first(check(rows))[:2] == ("undecided", "sheet-gap")


def test_an_added_row_holds_what_there_was_no_room_for(check):
    ducks = scorer("duck-duck-go", 2, "basic")
    rows, at = copy.deepcopy(ducks.rows), ducks.row("Round 3")
    rows[at : at + 1] = [rows[at][:5], ["", *rows[at][5:]]]
    assert check(rows)["verdict"] == "legal"


def test_a_gap_in_the_numbered_board_is_named(check):
    reversi = scorer("reversi", 2)
    report = check([[cell if cell != "20" or row[0] == "Result" else "" for cell in row] for row in reversi.rows])
    assert report["verdict"] == "unreadable"
    assert "20" in report["findings"][0]["message"]


def test_a_sheet_can_be_written_out_as_a_log(check, drake, tmp_path):
    check(drake.rows)
    log = Snapshot(tmp_path / "sheet.csv").as_log()
    assert check(log.encode(), "rest.log")["scores"] == drake.totals


def test_a_spec_with_no_form_gets_boxes_for_lines(check, tmp_path):
    from ruleloom.cli import main

    main(["new", str(tmp_path / "mine")])
    log = (tmp_path / "mine" / "logs" / "legal.log").read_text().splitlines()
    names = next(line for line in log if line.startswith("Players:")).partition(":")[2].replace(",", " ").split()
    rows = blank_rows(Request(load_game(tmp_path / "mine"), "scoresheet", names=names))
    top = next(index for index, row in enumerate(rows) if row[0] == "Action")
    events = [line for line in log if line and not line.startswith(("Game:", "Players:", "#"))]
    for index, line in enumerate(events):
        rows[top + index // 3][1 + index % 3 * 4] = line
    assert check(rows)["verdict"] == "legal"


@pytest.mark.parametrize(
    ("short", "name", "fits"),
    [("puc", "puerto cabello", True), ("sc", "santiago de cuba", True), ("船甲", "船員甲", True),
     ("cab", "puerto cabello", False), ("prt", "puerto cabello", False), ("d1", "d12", False)],
)  # fmt: skip
def test_short_forms(short, name, fits):
    assert is_short_for(short, name) == fits


@pytest.mark.parametrize(("game", "players"), [("francis-drake", 3), ("reversi", 2)])
def test_a_sheet_without_its_mark_is_told_so(check, game, players):
    rows = [
        ["" if cell in ("Record", "score sheet v1") else cell for cell in row] for row in scorer(game, players).rows
    ]
    (finding,) = check(rows)["findings"]
    assert "add two cells as on the paper" in finding["message"]


def test_a_clubs_box_is_named_from_the_spreadsheets_folder(tmp_path):
    club = tmp_path / "club"
    shutil.copytree(load_game("francis-drake").folder / "boxes" / "practice", club / "ours")
    request = Request(load_game("francis-drake"), "scoresheet", names=["Ann", "Bo", "Cy"], box=str(club / "ours"))
    sheet = score_spreadsheet(request, "csv", club / "tables")
    assert b'"../ours"' in sheet
    (club / "tables").mkdir()
    (club / "tables" / "1.csv").write_bytes(sheet)
    (report,) = CHECKER.check(Source(str(club.rename(tmp_path / "moved") / "tables" / "1.csv")))
    assert report.verdict == "unfinished"
