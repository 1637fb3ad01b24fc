import pickle
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

from logs.toys import FAIR, GRID, KEYWORDS, NAMES, faults, outline, records
from ruleloom.errors import RuleloomError
from ruleloom.files import Source
from ruleloom.logs import HeaderField, Reader, read_records


def headers(text: str) -> list[dict[str, str]]:
    return [{key: field.text for key, field in record.header.items()} for record in records(text.replace("|", "\n"))]


def test_a_title_and_a_header() -> None:
    text = "Winter open: day 2\n\n玩家：Ann、Ann\u00a0Lee。\nNote: a, #1\n- GAME: ../fair # new\nAnn mill\nNote: b"
    (record,) = records(text)
    assert record.title == ["Winter open: day 2"]
    assert record.header["players"].items == ("Ann", "Ann Lee")
    assert record.header["game"] == HeaderField(5, "../fair", ("../fair",))
    assert record.header["note"].items == ("a, #1", "b")
    assert list(record.source_lines()) == list(enumerate(text.split("\n"), 1))
    assert outline(Reader(FAIR).read(pickle.loads(pickle.dumps(record)), NAMES)) == [(6, "0 go 0")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Game: a|x|Game: b|y", [{"game": "a"}, {"game": "b"}]),
        ("Game: a|Box: 1|Game: b|Box: 2", [{"game": "a", "box": "1"}, {"game": "b", "box": "2"}]),
        ("Box: 1|Game: a|Box: 2|Game: b", [{"game": "a", "box": "1"}, {"game": "b", "box": "2"}]),
        (
            "Box: 1|Game: a|x|Date: d|Box: 2|Game: b",
            [{"game": "a", "box": "1"}, {"game": "b", "box": "2", "date": "d"}],
        ),
        ("Game: a|x|Note: n|Game: b", [{"game": "a", "note": "n"}, {"game": "b"}]),
        ("Game: a|x|Date: d||Note: n|Game: b", [{"game": "a", "date": "d"}, {"game": "b", "note": "n"}]),
        ("Players: p|x||Box: 2|Players: q|y", [{"players": "p"}, {"players": "q", "box": "2"}]),
        ("Game: a|x|Edition: e|y", [{"game": "a", "edition": "e"}]),
    ],
)
def test_where_games_part(text: str, expected: list[dict[str, str]]) -> None:
    assert headers(text) == expected


def test_a_bad_header_spoils_only_its_game() -> None:
    first, second, third = records("Editon: x\nGame: a\nPlayrs: p\nBox: 1\nBox: 2\nx\nGame: b\nCards: x\nGame: c")
    assert faults(first) == [(1, "did-you-mean"), (3, "did-you-mean"), (5, "header-twice")]
    assert [(record.index, record.line, record.problems) for record in (second, third)] == [(2, 7, []), (3, 9, [])]


def test_moves_above_a_note_are_not_a_title() -> None:
    (moves,), (titled,) = records("A1\nNote: n\nB2"), records("Winter open\nNote: n\nB2")
    assert outline(Reader(GRID).read(moves, "xy"), GRID) == [(1, "None mark 0"), (3, "None mark 4")]
    assert outline(Reader(GRID).read(titled, "xy"), GRID) == [(3, "None mark 4")]
    assert titled.title == ["Winter open"]


@pytest.mark.parametrize(("name", "between"), [("a.log", ": "), ("a.csv", ",")])
def test_a_language_that_only_the_game_has(name: str, between: str) -> None:
    german = {**KEYWORDS, "game": ["Spiel"], "players": ["Spieler"]}
    source = Source(name, data=f"Spieler{between}Ann\nSpiel{between}./mine\nAnn mill\n".encode() * 2)
    found = list(read_records(source, KEYWORDS, keywords_of={"./mine": german}.get))
    assert [sorted(record.header) for record in found] == [["game", "players"]] * 2


def test_a_file_of_comments_holds_no_game() -> None:
    with pytest.raises(RuleloomError) as caught:
        records("# nothing yet\n")
    assert caught.value.message.id == "notation.no-game"


def test_an_endless_game_is_refused_and_the_next_is_read() -> None:
    first, second = records("Game: a\n" + "Ann mill\n" * 150_000 + "Game: b\nAnn mill")
    assert faults(first) == [(100_001, "many-lines")]
    assert outline(Reader(FAIR).read(second, NAMES)) == [(150_003, "0 go 0")]


@pytest.mark.parametrize(("name", "cause", "line"), [("a.log", "many-lines", 100_001), ("a.pgn", "large-game", 1)])
def test_a_file_that_is_all_one_game_is_given_up(name: str, cause: str, line: int) -> None:
    with pytest.raises(RuleloomError) as caught:
        records("A1 B2\n" * 600_000, name)
    assert (caught.value.message.id, caught.value.place) == (f"notation.{cause}", f"{name}:{line}")


@pytest.mark.parametrize("game", ["Game: grid\n" + "A1, B2\n" * 30, '[Result "1-2"]\n' + "1. A1 B2\n" * 30])
def test_memory_does_not_grow_with_the_games(tmp_path: Path, game: str) -> None:
    def peak(games: int) -> int:
        (tmp_path / "a").write_text(game * games)
        reader = Reader(GRID)
        tracemalloc.start()
        for record in read_records(Source("a", tmp_path / "a"), KEYWORDS):
            reader.read(record, "xy")
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(1_000) * 1.2 > peak(4_000)


def test_importing_is_light() -> None:
    code = "import sys, ruleloom.logs; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"dataclasses", "difflib", "csv", "openpyxl", "tempfile", "logging"}.intersection(loaded)
