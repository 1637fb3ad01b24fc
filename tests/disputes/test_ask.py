"""Disputes as a referee puts them: by Python and by command."""

import io
import json

import pytest

from orchard import orchard
from ruleloom import RuleloomError
from ruleloom.disputes import ask

ATTACK = ("francis-drake", "Green attack Cartagena")
FORT = {"taken_by": 0, "crew": 5, "counter": 2, "pinnace": False, "guns": 3}
AUCTION = """format 1

game auction "Auction"
  players 2 to 4

verb buy(lots: 1 to 5) "buy"

each Player has
  coins: Number = 9 at least 0

var price: Number = 1

section all "All"

rule buying "Buying"
  say "Pay the price for each lot. The price then rises."

  play
    for player in Player
      choose by player
        on buy(lots)
          require player.coins >= lots * price
            else "{player} needs {cost} coins." with cost = lots * price
          player.coins -= lots * price
          price += 1
          score lots for player
"""


def test_an_allowed_attack_says_what_it_costs_and_scores_and_what_was_trusted():
    inquiry = ask(*ATTACK, FORT, box="practice")
    assert (inquiry.verdict, inquiry.unused) == ("legal", [])
    assert [(change.name, change.by) for change in inquiry.changes[:2]] == [("Green.crew", -4), ("Green.guns", -1)]
    assert [item.text for item in inquiry.points] == ["Green: +4 points (Attacking)"]
    assert "It is the turn of Green." in inquiry.trusted


@pytest.mark.parametrize("place", ["Campeche", "Cartagena", "Fleet A"])
@pytest.mark.parametrize("taken_by", [0, 1])
def test_an_attack_takes_at_most_eight_questions_with_a_box(place, taken_by):
    answers = {"taken_by": taken_by, "crew": 20, "guns": 20, "pinnace": False}
    while question := (inquiry := ask("francis-drake", f"Green attack {place}", answers, box="practice")).question:
        answers[question.name] = question.choices[0].value
    assert inquiry.verdict == "legal"
    assert len(inquiry.answers) <= 8


def test_a_fact_that_nobody_knows_accuses_nobody_but_hides_no_other_fault():
    assert ask(*ATTACK, FORT | {"crew": "?"}, box="practice").verdict == "undecided"
    assert ask(*ATTACK, FORT | {"crew": "?", "guns": 0}, box="practice").rule == "attack-guns"


def test_a_dispute_in_chinese_without_a_box():
    answers = {"kind": "堡壘", "taken_by": 0, "船員": "３", "troops": 2, "counter": 2}
    inquiry = ask("francis-drake", "綠攻擊卡塔赫納", answers, "zh-Hant")
    assert inquiry.rule == "attack-crew"
    assert not any(letter.isascii() and letter.isalpha() for answer in inquiry.answers for letter in answer.question)


def test_a_verb_is_not_taken_for_a_name():
    assert ask("francis-drake", "troops Cartagena 1").event == "troops Cartagena 1"


@pytest.mark.parametrize(("kind", "rule"), [("ring", None), ("water", "move-result")])
def test_a_jump_between_rings_needs_no_board(kind, rule):
    answers = {"card.routes": 1, "route1-1.steps": "F", "Pip.cell": "D4", "Pip.facing": "N"}
    answers |= {"D3.kind": "ring", "opponent1.cell": "A1", "H8.kind": kind}
    inquiry = ask("duck-duck-go", "Pip move H8 S", answers, variant="basic", players=2)
    assert (inquiry.verdict, inquiry.rule) == ("illegal" if rule else "legal", rule)


def test_a_game_that_declares_nothing_can_be_asked(tmp_path):
    game = orchard(tmp_path, AUCTION)
    assert ask(game, "Ann buy 3").question.text == "How many coins has Ann?"
    assert ask(game, "Ann buy 3", {"coins": 5, "price": 2}).message == "Ann needs 6 coins."
    inquiry = ask(game, "Ann buy 3", {"coins": 6, "price": 2})
    assert [(change.name, change.by) for change in inquiry.changes] == [("Ann.coins", -6), ("price", 1)]
    assert inquiry.points[0].points == 3


def test_an_unreadable_event_names_the_word():
    with pytest.raises(RuleloomError, match="atack: did you mean attack"):
        ask("francis-drake", "Green atack Cartagena")


@pytest.mark.parametrize(
    ("answers", "typed", "status", "said"),
    [
        ([], "0\n3\n2\n", 1, "Cartagena needs 4 crew"),
        (["taken_by=0"], "", 3, "To answer, add: Green.crew=VALUE"),
        (["taken_by=0", "crew=-1"], "", 2, "How many crew has Green? “-1” is not a whole number of 0 or more."),
        (["taken_by=0", "crwe=3"], "", 3, "such a name: crwe"),
    ],
)
def test_the_command_takes_answers_as_arguments_or_lines(command, monkeypatch, answers, typed, status, said):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    result, printed = command("ask", *ATTACK, *answers, "--box", "practice")
    assert result == status
    assert said in printed


def test_the_command_gives_json(command):
    status, printed = command("ask", "reversi", "Black F5", "Black.discs=d5 e4", "White.discs=D4,E5", "--format=json")
    assert (status, [item["points"] for item in json.loads(printed)["points"]]) == (0, [2, -1])
