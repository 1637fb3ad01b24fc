import pytest

from logs.toys import FAIR, NAMES, faults, outline, records
from ruleloom.files import csv_bytes
from ruleloom.logs import Reader
from workbooks import xlsx_bytes

ROWS: list[list[object]] = [
    ["Winter open"],
    ["Game", "fair"],
    ["Players:", *NAMES],
    ["Player", "Action", "Details", "Note"],
    ["Day 1"],
    ["", "stalls", "mill 2", "slow, asked twice"],
    ["Ann", "roll", 4],
    ["", "", "", "Note: tea"],
    ["Rolls:", "Ann 1", "Ann Lee 2", "紅 3"],
    ["Ann", "send", "a A1, b A2"],
    ["Score", "Ann 1", "Ann Lee 2", "紅 3"],
    ["Result", "Ann 1", "Ann Lee 2", "what a game"],
    ["Winner", "紅", "", "Ann"],
]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.csv", csv_bytes(ROWS)),
        ("a.txt", "\n".join("\t".join(map(str, row)) for row in ROWS).encode("utf-16")),
        ("a.xlsx", xlsx_bytes({"Notes": [["not a log"]], "Log": ROWS})),
    ],
    ids=["csv", "tabs", "xlsx"],
)
def test_a_sheet_reads_like_a_log(name: str, data: bytes) -> None:
    (record,) = records(data, name)
    assert (record.title, record.header["players"].items, record.problems) == (["Winter open"], NAMES, [])
    assert outline(Reader(FAIR).read(record, NAMES)) == [
        (5, "counter {0: 1}"),
        (6, "None stalls 0 2"),
        (7, "0 roll 4"),
        (9, "0 roll 1"),
        (9, "1 roll 2"),
        (9, "2 roll 3"),
        (10, "0 send 0 0"),
        (10, "0 send 1 1"),
        (11, "score {0: 1, 1: 2, 2: 3}"),
        (12, "result {0: 1, 1: 2}"),
        (13, "winner {2: 1}"),
    ]


def test_columns_in_any_order() -> None:
    (record,) = records("Game,fair\n#,備註,內容,動作,玩家\n1,tea,4,roll,Ann", "a.csv")
    assert outline(Reader(FAIR).read(record, NAMES)) == [(3, "0 roll 4")]


def test_a_mistyped_item_in_the_note_column_is_not_dropped() -> None:
    (record,) = records("Game,fair\nPlayer,Action,Note\nScore,紅 1,Anne 2", "a.csv")
    assert faults(Reader(FAIR).read(record, NAMES)) == [(3, "did-you-mean")]


def test_an_unknown_column_is_named_once() -> None:
    (record,) = records("Game,fair\nPlayer,Action,Mood\nAnn,mill,glad\nAnn,mill,sad", "a.csv")
    assert faults(record) + faults(Reader(FAIR).read(record, NAMES)) == [(2, "unknown-column")]


def test_games_are_counted_across_sheets() -> None:
    found = records(xlsx_bytes({"One": [["Game", "a"], ["Game", "b"]], "Two": [["Game: c"]]}))
    assert [(record.index, record.sheet, record.line) for record in found] == [
        (1, "One", 1),
        (2, "One", 2),
        (3, "Two", 1),
    ]
