"""Simulated games with known answers, and a log, an example or a box that breaks each rule."""

import pytest

import ruleloom
from refereeing import CHECKER, check, copy_of, edit, errors, expected_cases, said
from ruleloom.files import Source
from ruleloom.model import FROM_RULE

ALL = list(expected_cases())
BROKEN_BOXES = [
    ("duck-duck-go", "boards/pond.csv", "drain", "water", "pond", "needs exactly one"),
    ("duck-duck-go", "boards/pond.csv", "1,,,,,,water,,,,,", "1,,,,,,water,,,,,water", "pond", "not joined"),
    ("duck-duck-go", "cards.csv", "8,2,R", "8,3,R", "card-face", "numbered from 1"),
    ("francis-drake", "map.csv", "panama,fort", "panama,town", "map", "forts, and has"),
    ("francis-drake", "street.csv", "3,queen,queen,1", "3,queen,queen,2", "street-layout", "has at most"),
]


@pytest.mark.parametrize(("path", "expected"), ALL, ids=[f"{path.parent.name}/{path.name}" for path, _ in ALL])
def test_case(path, expected):
    report = next(CHECKER.check(Source(str(path))))
    line, rule = next(iter(errors(report)), (None, None))
    actual = {"verdict": report.verdict, "scores": report.scores, "winners": sorted(report.winners), "line": line}
    if expected["verdict"] != "unreadable":
        actual["rule"] = rule
    wanted = {**expected, "winners": sorted(expected["winners"])} if "winners" in expected else expected
    assert {key: actual[key] for key in wanted if key in actual} == {
        key: wanted[key] for key in wanted if key in actual
    }
    for language in ("en", "zh-Hant", "zh-Hans"):
        assert not any("{" in message for message in said(report, language))


@pytest.mark.parametrize(("game", "sheet", "old", "new", "rule", "words"), BROKEN_BOXES)
def test_a_box_that_breaks_a_rule_is_refused(tmp_path, game, sheet, old, new, rule, words):
    box = copy_of(game, tmp_path) / "boxes" / "practice"
    edit(box / sheet, old, new)
    report = check(f"Game: {game}\nBox: {box}\nPlayers: Ada, Bo, Cy\n" + "Board: pond\n" * (game == "duck-duck-go"))
    assert (report.verdict, errors(report)[0][0]) == ("unreadable", 2)
    assert words in said(report)[0]
    assert any(words in text["source"] for text in report.game.rules["texts"].values() if rule in text["rules"])


@pytest.mark.parametrize("game", ruleloom.bundled_games())
def test_every_rule_that_can_be_cited_is_broken_somewhere(game):
    rules = ruleloom.load_game(game).rules
    prefix = {"duck-duck-go": "ducks", "francis-drake": ("drake", "pads")}.get(game, game)
    broken = {expected.get("rule") for path, expected in ALL if path.parent.name.startswith(prefix)}
    broken |= {line["breaks"] for example in rules["examples"] for line in example["log"]}
    broken.add(FROM_RULE)  # the guards of a `start` cite no rule; test_late_starts.py breaks them
    broken |= {case[4] for case in BROKEN_BOXES if case[0] == game}
    assert {guard["rule"] for guard in rules["guards"]} | {"game-over", "turn-order", "result"} <= broken
