import pytest

from logs.toys import FAIR, GRID, NAMES, faults, outline, records, said
from ruleloom import limits
from ruleloom.logs import Event, Reader


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Ann go mill", "0 go 0"),
        ("GO ann MILL", "0 go 0"),
        ("Ann Lee Old Ford, roll 4; 紅 market # slow, Ann mill", "1 go 2; 1 roll 4; 2 go 1"),
        ("Rolls: Ann 1, Ann Lee 2", "0 roll 1; 1 roll 2"),
        ("Ann send: a A1, b C3; 紅 rolls: 5, 6", "0 send 0 0; 0 send 1 8; 2 roll 5; 2 roll 6"),
        ("Ann: mill, roll 2", "0 go 0; 0 roll 2"),
        ("Stalls: mill 1, market 2", "None stalls 0 1; None stalls 1 2"),
        ("紅交易所，交易所得、擲骰４。", "2 go 1; 2 trade 1; 2 roll 4"),
        ("紅派aB2，擲骰三", "2 send 0 4; 2 roll 3"),
        ("12. Ann old–ford\u200b.", "0 go 2"),
        ("\t- Ann mill", "0 go 0"),
        ("１２）Ann mill", "0 go 0"),
        ("12 Ann mill", "0 go 0"),
        ("12.", ""),
        ("Ann send ? A1, roll ？", "0 send None 0; 0 roll None"),
        ("Ann leave", "0 leave 0"),
        ("Day 3: Rolls: Ann 1, 紅 2", "counter {0: 3}; 0 roll 1; 2 roll 2"),
        ("第二十一天：紅磨坊", "counter {0: 21}; 2 go 0"),
        ("Score: Ann Lee -4, Ann: 9", "score {1: -4, 0: 9}"),
        ("總分：紅−3，Ann12", "result {2: -3, 0: 12}"),
        ("Result: 3--1-20", "result {0: 3, 1: -1, 2: 20}"),
        ("Ann mill; Winners: Ann, Ann Lee", "0 go 0; winner {0: 1, 1: 1}"),
        ("Ann rolls: 1, ruling undo, 2", "0 roll 1; undo None 0; 0 roll 2"),
        ("裁定維持，裁定紅-4", "stands None 0; points 2 -4"),
        ("Ruling: Ann +2, end", "points 0 2; end None 0"),
    ],
)
def test_lines(line: str, expected: str) -> None:
    assert said(line) == expected


def test_nameless_moves_are_the_movers() -> None:
    assert said("Ring A1, B2", GRID) == "1 mark 0; None mark 4"
    assert said("1. A1 pass 2. mark A2 ?", GRID) == "None mark 0; None pass; None mark 1; None mark None"
    assert said("a1b2", GRID) == "None mark 0; None mark 4"
    assert Reader(GRID).read_line("A1? B2", NAMES[:2]).problems


def test_an_event_keeps_its_typing_and_its_other_meanings() -> None:
    first, second, third = Reader(FAIR).read_line("ANN Rolls: ４; Ann: Mill, pass", NAMES).entries
    assert (first.text, second.text) == ("ANN Rolls: ４", "Ann: Mill")
    assert isinstance(third, Event)
    assert [(event.verb, event.who) for event in (third, *third.others)] == [(5, 0), (6, 0)]
    assert Reader(FAIR).read_line("Ann mill, roll 2", NAMES).entries[1].text == "Ann roll 2"


@pytest.mark.parametrize(
    ("line", "cause", "values"),
    [
        ("Ann Makret", "did-you-mean", {"word": "Makret", "nearest": "market"}),
        ("Anne mill", "did-you-mean", {"nearest": "Ann"}),
        ("紅魔坊", "did-you-mean", {"nearest": "磨坊"}),
        ("Scroe: Ann 3", "did-you-mean", {"nearest": "Score"}),
        ("Score: Anne 3", "did-you-mean", {"nearest": "Ann"}),
        ("Ann roll 7", "wrong-detail", {"word": "7"}),
        ("Ann roll 4.5", "wrong-detail", {"word": "4.5"}),
        ("Ann send a A11", "wrong-detail", {"word": "A11"}),
        ("Ann go wool", "wrong-detail", {"word": "wool"}),
        ("Ann send a", "missing-detail", {}),
        ("Ann roll 4 4", "left-over", {"word": "4"}),
        ("roll 4", "needs-player", {}),
        ("Ann stalls mill 1", "needs-no-player", {}),
        ("Ann", "needs-verb", {}),
        ("Ann juggle", "unknown-action", {"word": "juggle"}),
        ("Zebedee mill", "unknown-word", {"word": "Zebedee"}),
        ("Rolls: Ann 1, Zebedee 2", "unknown-player", {"word": "Zebedee"}),
        ("Players Ann", "header-here", {}),
        ("Score: Ann", "no-points", {}),
        ("Score: Ann 1, Ann 2", "player-twice", {}),
        ("Result: 1-2", "totals-count", {"found": 2, "players": 3}),
        ("Winner:", "empty-check", {}),
        ("ruling Ann", "bad-ruling", {}),
    ],
)
def test_what_cannot_be_read_says_why(line: str, cause: str, values: dict[str, object]) -> None:
    body = Reader(FAIR).read_line(line, NAMES)
    assert faults(body) == [(1, cause)]
    assert values.items() <= body.problems[0].message.values.items()


def test_every_bad_line_is_reported() -> None:
    (record,) = records("Game: fair\nAnn makret, roll 2\nAnn mill\n\nAnn roll 9, roll 0")
    assert faults(Reader(FAIR).read(record, NAMES)) == [(2, "did-you-mean"), (5, "wrong-detail"), (5, "wrong-detail")]


def test_a_name_inside_a_word_is_not_taken_from_it() -> None:
    reader = Reader(FAIR)
    assert outline(reader.read_line("go Ann mill", ["Ann"])) == [(1, "0 go 0")]
    assert outline(reader.read_line("Old Old Ford, go Old Ford, go Old mill", ["Bo", "Old"])) == [
        (1, "1 go 2"),
        (1, "1 go 2"),
        (1, "1 go 0"),
    ]


def test_remembered_lines_follow_the_players() -> None:
    reader, (record,) = Reader(FAIR), records("Ann mill\nBo mill")
    assert outline(reader.read(record, ["Ann", "Bo"])) == [(1, "0 go 0"), (2, "1 go 0")]
    assert outline(reader.read(record, ["Bo", "Ann"])) == [(1, "1 go 0"), (2, "0 go 0")]
    assert faults(reader.read(record, ["Ann", "Cy"])) == [(2, "unknown-word")]


@pytest.mark.parametrize(
    ("line", "count", "expected"),
    [
        ("Ann mill", limits.EVENTS + 1, (limits.EVENTS + 1, "many-events")),
        ("Ann roll ?", 20, (limits.MISSED_DETAILS + 1, "many-missed")),
        ("nonsense", 5_000, (501, "many-problems")),
    ],
)
def test_limits(line: str, count: int, expected: tuple[int, str]) -> None:
    (record,) = records(f"{line}\n" * count)
    assert faults(Reader(FAIR).read(record, NAMES))[-1] == expected


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("MILL", "name-is-word"),
        ("Score", "name-is-word"),
        ("7", "name-is-word"),
        ("roll 4", "name-is-event"),
        ("Ann mill", "name-is-event"),
        ("第三天", "name-is-event"),
        ("ＡＮＮ", "name-twice"),
        ("\u200b", "name-empty"),
        ("Lee，Bo", "name-marks"),
    ],
)
def test_names_that_are_refused(name: str, cause: str) -> None:
    assert [message.id for message in Reader(FAIR).name_problems(["Ann", name])] == [f"notation.{cause}"]


def test_names_that_are_taken() -> None:
    assert Reader(FAIR).name_problems([*NAMES, "Miller", "Player 1", "J.R."]) == []
    assert Reader(GRID).name_problems(["Cross", "Ring"]) == []
    assert len(Reader(GRID).name_problems(["Ring", "Cross"])) == 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("An", ["Ann", "Ann Lee"]),
        ("紅 m", ["mill", "market"]),
        ("紅 mill, trade ", ["wool", "羊毛", "salt", "所得", "Ann", "Ann Lee", "紅"]),
        ("紅 send: a A1, b c", ["C1", "C2", "C3"]),
        ("紅磨", ["磨坊"]),
        ("ruling u", ["undo"]),
        ("紅 mill # m", []),
    ],
)
def test_completion(text: str, expected: list[str]) -> None:
    assert Reader(FAIR).complete(text, NAMES) == expected
