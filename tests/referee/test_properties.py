import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ruleloom
from refereeing import CHECKER, check, errors, example_log
from ruleloom.files import Source
from ruleloom.referee.findings import VERDICTS


def tables():
    """Every variant of every game, under each edition and with each reading changed alone."""
    for id in ruleloom.bundled_games():
        game = ruleloom.load_game(id)
        rules = game.rules
        choices = [{"edition": edition["id"]} for edition in rules["editions"]] or [{}]
        choices += [
            {"readings": {reading["id"]: value}} for reading in rules["readings"] for value in reading["values"][1:]
        ]
        boards = sorted(path.stem for path in game.folder.glob("boxes/practice/boards/*")) or [None]
        variants = rules["variants"] or [{"id": None, "players": rules["players"]}]
        for number, (variant, choice) in enumerate(itertools.product(variants, choices)):
            fewest, most = variant["players"]
            table = {"variant": variant["id"], "board": boards[number % len(boards)], "box": "practice", **choice}
            yield pytest.param(id, fewest + number % (most - fewest + 1), table, id=f"{id}-{number}")


@pytest.mark.parametrize(("game", "players", "table"), list(tables()))
@pytest.mark.sampled(3)
def test_a_simulated_game_is_legal_and_keeps_its_scores_with_forced_steps_left_out(game, players, table):
    full = next(ruleloom.simulate(game, players, seed=7, **table))
    terse = next(ruleloom.simulate(game, players, seed=7, terse=True, language="zh-Hant", **table))
    reports = [check(full), check(terse)]
    assert [(report.verdict, report.findings) for report in reports] == [("legal", [])] * 2
    assert reports[0].scores == reports[1].scores
    assert len(terse.splitlines()) <= len(full.splitlines())


LOGS = [
    example_log(*name).split("\n")
    for name in [
        ("francis-drake", "legal"),
        ("duck-duck-go", "legal"),
        ("duck-duck-go", "legal-advanced"),
        ("duck-duck-go", "legal-two-ducks-zh-Hant"),
        ("reversi", "legal"),
    ]
]


@st.composite
def edited_logs(draw):
    lines = list(draw(st.sampled_from(LOGS)))
    words = sorted({word for line in lines[6:] for word in line.split()})
    for _ in range(draw(st.integers(1, 3))):
        at, other = (draw(st.integers(0, len(lines) - 1)) for _ in range(2))
        kind = draw(st.sampled_from(["drop", "copy", "swap", "word", "missed", "ruling", "noise"]))
        if kind == "drop":
            del lines[at]
        elif kind == "copy":
            lines.insert(at, lines[other])
        elif kind == "swap":
            lines[at - 1], lines[at] = lines[at], lines[at - 1]
        elif kind == "ruling":
            lines.insert(at, draw(st.sampled_from(["ruling stands", "ruling undo", "ruling end"])))
        else:
            word = "?" if kind == "missed" else draw(st.sampled_from(words) if kind == "word" else st.text(max_size=8))
            lines[at] = f"{lines[at].rpartition(' ')[0]} {word}"
    return "\n".join(lines)


@settings(max_examples=150)
@given(edited_logs())
def test_an_edited_log_gets_one_verdict_with_and_without_the_fast_path(text):
    source = Source("game.log", data=text.encode())
    for fast, record in zip(CHECKER.check(source), CHECKER.records(source), strict=True):
        full = CHECKER.check_record(source, record, trace=True)
        assert fast.verdict in VERDICTS
        assert (fast.verdict, fast.scores, errors(fast)) == (full.verdict, full.scores, errors(full))
        assert fast.as_json("zh-Hant")["verdict"] == fast.verdict
        assert errors(fast) == sorted(errors(fast), key=lambda error: error[0])
