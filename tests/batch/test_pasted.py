"""Reversi games as sites, chats and clubs write them down."""

import io
import zipfile

import pytest

from ruleloom.batch.checker import Checker, CheckOptions
from ruleloom.files import Source
from workbooks import xlsx_bytes

GAME = (
    "f5f6f7g7c4f4f3e3h7c5d2g4b5f2h4g5h6h5g2h8e2c1c2e6d6e7f8b4d3a5"
    "a4e8a6c3c6g6b3f1b2b6b7e1g3c7d8g1h3a2a1b8b1a3h1a7a8d7g8d1c8h2"
)
WITH_PASS = (
    "d3e3f5c5b5d6f2g5g6a5c6d2c1d1c3e2c4h7a4b1c2b6d7d8h5b4g7f3e6c7"
    "a6f7g2b2g8b7b3g1e1h2a3f6a2g4f4e7h8g3f1a1h1a7e8h4h3f8h6{}a8b8c8"
)
MOVES = [GAME[at : at + 2] for at in range(0, len(GAME), 2)]
FIRST, SECOND = ("legal", 34, 30), ("legal", 44, 20)
CHECKER = Checker(CheckOptions("reversi"))


def reports(text, name="a.txt"):
    return list(CHECKER.check(Source(name, data=text.encode() if isinstance(text, str) else text)))


def outcomes(text, name="a.txt"):
    return [(report.verdict, *report.scores.values()) for report in reports(text, name)]


def causes(text, name="a.txt"):
    return [(finding.line, finding.message.id) for report in reports(text, name) for finding in report.findings]


def wrapped(text, width):
    return "".join(text[at : at + width] + "\n" for at in range(0, len(text), width))


@pytest.mark.parametrize("mark", ["", "--", " -- ", "pa", "PS", "pass", " pass "])
def test_one_game_a_line_with_its_passes(mark):
    assert outcomes(f"{GAME}\n{WITH_PASS.format(mark)}\n{GAME.upper()}") == [FIRST, SECOND, FIRST]


@pytest.mark.parametrize("width", [7, 8, 41, 60])
def test_games_wrapped_anywhere(width):
    assert outcomes(wrapped(GAME, width)) == [FIRST]
    assert outcomes(wrapped(GAME, width + 2) + "\n" + wrapped(WITH_PASS.format("--"), width + 2)) == [FIRST, SECOND]


@pytest.mark.parametrize(
    ("end", "verdict"),
    [
        (" 34-30", "legal"),
        (" (34:30)", "legal"),
        ("\n34 - 30", "legal"),
        (" 1-0", "legal"),
        (" 30-34", "score-differs"),
    ],
)
def test_a_score_at_the_end(end, verdict):
    assert outcomes(GAME + end) == outcomes("-".join(MOVES) + end) == [(verdict, 34, 30)]


def test_a_faulty_line_spoils_only_its_game():
    games = reports(f"{GAME[:40]}\n{GAME[:20]}z9{GAME[22:]}\n{GAME}\nf5a1{GAME[4:]}\n{GAME}\na1")
    assert [game.verdict for game in games] == ["unfinished", "unreadable", "legal", "illegal", "illegal"]
    assert [(game.index, game.record.line) for game in games] == [(n, n) for n in range(1, 6)]


def board(moves, empty):
    cells = {"d4": "O", "e5": "O", "d5": "X", "e4": "X"} | {move: str(n) for n, move in enumerate(moves, 1)}
    rows = [[row, *(cells.get(column + row, empty) for column in "abcdefgh")] for row in "12345678"]
    return [["", *"abcdefgh"], *rows]


LAYOUTS = {
    "a.csv": lambda rows: "\n".join(map(",".join, rows)),
    "margin.csv": lambda rows: "\n".join(";;" + ";".join(row) + ";" + row[0] for row in rows),
    "a.xlsx": lambda rows: xlsx_bytes({"board": [["Players", "Ann", "Bo"], *rows]}),
    "aligned.txt": lambda rows: "\n".join("".join(cell.rjust(3) for cell in row) for row in rows),
    "upwards.txt": lambda rows: "\n".join(" ".join(cell or "." for cell in row) for row in [rows[0], *rows[:0:-1]]),
    "ruled.txt": lambda rows: "\n+---+---+\n".join(" | ".join(row) + " |" for row in rows),
    "bare.txt": lambda rows: "\n".join(" ".join(cell or "." for cell in row[1:]) for row in rows[1:]),
}


@pytest.mark.parametrize("name", LAYOUTS)
@pytest.mark.parametrize("played", [9, 60])
def test_a_numbered_board(name, played):
    assert outcomes(LAYOUTS[name](board(MOVES[:played], "")), name) == outcomes(" ".join(MOVES[:played]))


def test_a_misnumbered_board():
    text = LAYOUTS["a.csv"](board(MOVES[:9], ""))
    assert causes(text.replace(",9", ",8"), "a.csv") == [(1, "formats.grid-twice")]
    assert causes(text.replace(",9", ",about 9"), "a.csv") == [(8, "formats.grid-cell")]
    assert causes(text.replace(",9", ",10"), "a.csv") == [(1, "formats.grid-gap")]
    assert outcomes(f"{text}\n\n{text}", "a.csv") == outcomes(" ".join(MOVES[:9])) * 2


@pytest.mark.parametrize(
    "before",
    [
        *("[02/01/2026, 19:00:10] Cy: ", "1/2/26, 7:00 PM - Cy Lee: ", "[19:00] <Cy> ", "[19:00] ", "19:00\tCy\t"),
        *("Cy, [02.01.2026 19:00]\n", "#{} "),
    ],
)
def test_what_stands_before_each_line(before):
    lines = ["Game: reversi", "Players: Ann, Bo", "Ann f5", "d6 c3"]
    (report,) = reports("\n".join(before.format(n) + line for n, line in enumerate(lines, 1)))
    assert (report.scores, report.findings) == ({"Ann": 5, "Bo": 2}, [])


def test_hash_numbers_and_comments():
    assert outcomes("Players: Ann, Bo\n#1 Ann f5\n#2 Bo a1")[0][0] == "illegal"
    assert causes("Players: Ann, Bo\n#1 seed is Ann\nf5") == []
    assert causes("Players: Ann, Bo\n1. f5\n#2. a1\n2. d6") == [(3, "formats.numbered-comment")]


@pytest.mark.parametrize(
    "text",
    [
        '[Event "x"] [Black "A \\\\"] 1 f5 2 . d6$1 3... c3+ *',
        '% top\n[Event\n "x"\n] ; why\n{[a]}\n% a\n[Black "A"]\n\n1.f5!? {see\n[Event "y"]\n} d6 (1... f6 *) !? c3*',
        '[Variant "xot"]\n[SetUp "0"]\nf5 ; {\nd6 {;} c3',
    ],
)
def test_pgn_import_forms(text):
    assert outcomes(text, "a.pgn") == [("unfinished", 5, 2)]


def test_pgn_games_end_at_their_results():
    first, second = " ".join(MOVES), WITH_PASS.format(" -- ")
    text = f'1. {first} 1-0\n\n1. {second} 44-20 1. f5 * [Black "Cy"] {first} 0-1\n'
    assert outcomes(text, "a.pgn") == [FIRST, SECOND, ("unfinished", 4, 1), ("score-differs", 34, 30)]
    assert causes('[FEN "8/8"]\n1. e3', "a.pgn") == [(1, "formats.set-up-tag")]


@pytest.mark.parametrize("line", ["{}", "1. {}", "{} 34 30", "1. {} 34 - 30"])
def test_pgn_games_with_no_tags(line):
    assert outcomes((line.format(" ".join(MOVES)) + "\n") * 2, "a.pgn") == [FIRST, FIRST]


@pytest.mark.parametrize("text", ["#1 f5\n#2 d6 c3", "```\nf5 d6 c3\n```", "1. f5 {usual} d6 2. c3 *"])
def test_moves_with_no_header(text):
    assert outcomes(text) == [("unfinished", 5, 2)]


def archive(name, content=""):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as packed:
        packed.writestr(name, content)
    return data.getvalue()


FOREIGN = {
    "SGF": "(;FF[4]GM[2];B[f5])",
    "GGF": "(;GM[Othello]PC[x]B[f5];)",
    "WTHOR": b"\x14\x1a\x01\x02\x01\0\0\0",
    "PDF": "%PDF-1.7",
    "ODS": archive("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
    "DOCX": archive("word/document.xml"),
    "Numbers/Pages": archive("Index/Document.iwa"),
}


@pytest.mark.parametrize("name", FOREIGN)
def test_another_format_is_named(name):
    ((finding,),) = [report.findings for report in reports(FOREIGN[name], "a.wtb")]
    assert finding.message.values == {"format": name}


@pytest.mark.parametrize("cell", ["34:30:00", "2026-12-05", "5-Dec", "Dec-52"])
def test_a_score_that_became_a_date(cell):
    assert causes(f"Players,Ann,Bo\nf5\nResult,{cell}", "a.csv") == [(3, "formats.score-as-date")]
