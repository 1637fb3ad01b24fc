import pickle

import pytest

from logs.toys import CELL, FAIR, GRID, faults, outline, records
from ruleloom.logs import Reader, VerbWords

MOVES = ["None mark 0", "None mark 4", "None mark 8"]


def read(text: str) -> list[tuple[int, str]]:
    (record,) = records(text, "a.pgn")
    assert record.problems == []
    return outline(Reader(GRID).read(record, "xy"), GRID)


def test_tags_and_games() -> None:
    text = (
        'Club archive\n[Event "Open"]\n[Cross "Lee, \\"Bo\\""]\n\n1. A1\n\n[Cross "Cy"]\n\n[Cross "Di"] [Ring ""]\nB2'
    )
    first, second, third = pickle.loads(pickle.dumps(records(text, "a.txt")))
    assert (first.pgn, first.title, first.header["event"].text) == (True, ["Club archive"], "Open")
    assert [record.tags["Cross"][:2] for record in (first, second, third)] == [(3, 'Lee, "Bo"'), (7, "Cy"), (9, "Di")]
    assert list(third.source_lines()) == [(9, '[Cross "Di"] [Ring ""]'), (10, "B2")]
    assert outline(Reader(GRID).read(third, "xy"), GRID) == [(10, "None mark 4")]


@pytest.mark.parametrize(
    "moves",
    [
        "1. A1 B2\n2. C3",
        "1.a1 1...b2\n2.c3 2-1",
        "1. A1! {good; (very)} B2?! $4 (1... C1 (A2)) ; C2\n2. C3 *",
        "1. A1 mark B2\n2. C3",
    ],
)
def test_the_result_comes_last_with_its_tags_line(moves: str) -> None:
    assert read(f'[Result "2-1"]\n{moves}') == [*zip((2, 2, 3), MOVES, strict=True), (1, "result {0: 2, 1: 1}")]


def test_other_results() -> None:
    assert read('[Result "*"]\n{two\nlines} A1 *') == [(3, MOVES[0])]
    assert read("1. A1\n1/2-1/2") == [(1, MOVES[0]), (2, "winner {0: 1, 1: 1}")]
    assert read("A1 B2") == [(1, MOVES[0]), (1, MOVES[1])]
    assert read('[Result "2-1"]\n1-2') == [(1, "result {0: 2, 1: 1}"), (2, "result {0: 1, 1: 2}")]


def test_moves_of_several_words() -> None:
    leaps = GRID._replace(verbs=[VerbWords(["leap"], [CELL, CELL], by_player=True, plain=True)])
    (record,) = records("1. A1 A2 A3 B1", "a.pgn")
    assert outline(Reader(leaps).read(record, "xy"), leaps) == [(1, "None leap 0 1"), (1, "None leap 2 3")]


def test_faults_stay_in_their_game() -> None:
    bad, good = records('[Result "won"]\n[Date 2024]\n1. A1 Z9\n2. B2 {oops\n\n[Result "*"]\n1. A1\n', "a.pgn")
    reader = Reader(GRID)
    assert faults(bad) == [(2, "bad-tag")]
    assert faults(reader.read(bad, "xy")) == [(1, "bad-result"), (3, "wrong-detail"), (4, "unclosed")]
    assert outline(reader.read(good, "xy"), GRID) == [(7, MOVES[0])]
    assert faults(Reader(FAIR).read(good, "xy")) == [(6, "not-for-pgn")]


def test_games_that_straddle_blocks() -> None:
    found = records("".join(f'[Cross "P{n}"]\n[Result "2-1"]\n\n1. A1 B2\n2. C3\n\n' for n in range(5_000)))
    reader = Reader(GRID)
    assert [record.tags["Cross"].text for record in found] == [f"P{n}" for n in range(5_000)]
    for n, record in enumerate(found):
        assert list(reader.read(record, "xy").lines) == [6 * n + 4, 6 * n + 4, 6 * n + 5, 6 * n + 2]
