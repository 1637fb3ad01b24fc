"""Answers are checked against each other, so that a slip of the finger accuses nobody."""

import pytest

from ruleloom.disputes import ask

POND = {"box": "practice", "board": "pond", "players": 2}


@pytest.mark.parametrize(
    ("game", "event", "answers", "table", "cause"),
    [
        ("reversi", "Black F5", {"Black.discs": "E5,E4", "White.discs": "D4,E5"}, {}, "E5 cannot hold two discs."),
        (
            "francis-drake",
            "Red attack Cartagena",
            {"taken_by": 1, "crew": 2, "counter": 2},
            {"box": "practice"},
            "The first success at Cartagena removed its counter.",
        ),
        (
            "francis-drake",
            "Red visit tavern",
            {"reserved": "no", "discs_used": 0, "street.tavern": 5, "position": 7},
            {},
            "Red has used no street disc",
        ),
        (
            "duck-duck-go",
            "Pip move D4 NE",
            {"card": 13, "cell": "B5", "facing": "NE", "opponent1.cell": "B5"},
            {**POND, "variant": "basic"},
            "Two ducks cannot both be on B5.",
        ),
    ],
)
def test_an_answer_that_cannot_be_is_asked_for_again(game, event, answers, table, cause):
    inquiry = ask(game, event, answers, **table)
    assert (inquiry.verdict, inquiry.question.name.endswith(list(answers)[-1])) == ("undecided", True)
    assert cause in inquiry.problem


def test_what_follows_from_other_answers_is_not_asked():
    answers = {"taken_by": 1, "crew": 2, "pinnace": False, "guns": 1}
    assert ask("francis-drake", "Red attack Cartagena", answers, box="practice").verdict == "legal"


def test_a_choice_that_cannot_be_is_not_offered():
    question = ask(
        "francis-drake", "Red visit tavern", {"reserved": "no", "discs_used": 2, "street.tavern": 5}
    ).question
    assert [choice.value for choice in question.choices] == [str(position) for position in range(1, 19)]


@pytest.mark.parametrize(
    ("event", "answers", "verdict"),
    [
        ("Dot send C4", {}, "illegal"),
        ("Dot send B5", {"dog_cell": "C4", "duck": "Dot", "opponent1.cell": "C5"}, "legal"),
        ("Dot send B5", {"dog_cell": "C4", "duck": "Dot", "opponent1.cell": "B5"}, "illegal"),
        ("Dot face N", {"moment": "send-ring"}, "legal"),
        ("Dot face N", {"moment": "dog-catches"}, "legal"),
    ],
)
def test_a_caught_duck_is_judged_without_the_run_that_caught_it(event, answers, verdict):
    assert ask("duck-duck-go", event, answers, variant="advanced", **POND).verdict == verdict


def test_an_event_without_a_name_is_shown_without_one():
    assert ask("francis-drake", "attack Panama").event == "attack Panama"
