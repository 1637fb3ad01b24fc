import random

import pytest

import ruleloom
from refereeing import check, copy_of, edit
from ruleloom.cli import main


def test_push_pop_and_copy():
    match = ruleloom.Match("reversi")
    assert match.legal_events() == ["Black place D3", "Black place C4", "Black place F5", "Black place E6"]
    match.push("f5")
    twin = match.copy()
    assert match.pop() == "f5"
    assert (match.scores(), twin.scores()) == ({"Black": 2, "White": 2}, {"Black": 4, "White": 1})
    assert twin.outcome() is None
    with pytest.raises(ruleloom.RuleloomError, match="no event to take back"):
        match.pop()


def test_unreadable_and_illegal_events_differ_and_change_nothing():
    match = ruleloom.Match("reversi")
    with pytest.raises(ruleloom.UnreadableEvent):
        match.push("Z9")
    with pytest.raises(ruleloom.IllegalEvent, match="closes off no run") as refused:
        match.push("A1")
    assert (refused.value.rule, match.events) == ("must-flip", [])


@pytest.mark.parametrize("game", ["reversi", "francis-drake"])
def test_legal_events_lead_to_an_outcome_that_check_agrees_with(game):
    match, chance = ruleloom.Match(game, box="practice"), random.Random(3)
    while not (outcome := match.outcome()):
        match.push(chance.choice(match.legal_events()))
    report = check(match.log())
    assert (report.verdict, report.scores, report.winners) == ("legal", *outcome)
    assert sum(line.points for line in match.ledger()) == sum(outcome.scores.values())


def test_a_verb_with_very_many_forms_is_capped():
    match = ruleloom.Match("duck-duck-go", ["Pip", "Dot"], box="practice", board="pond", variant="advanced")
    for event in ["Pip bid 1", "Dot bid 2", "Dot start D7 N", "Pip start B5 N"]:
        match.push(event)
    redraws = [event for event in match.legal_events(most=3) if event.startswith("Pip redraw")]
    assert redraws == ["Pip redraw 3 4 5", "Pip redraw 3 4 6", "Pip redraw 3 4 7"]


def test_an_empty_cell_is_undecided(tmp_path):
    box = copy_of("duck-duck-go", tmp_path) / "boxes" / "practice"
    edit(box / "cards.csv", "\n3,1,L,F", "\n3,1,,F")
    match = ruleloom.Match("duck-duck-go", ["Pip", "Dot"], box=box, board="pond")
    for event in ["Pip bid 1", "Dot bid 2", "Dot start D7 N", "Pip start B5 N", "Pip card 3", "Dot card 4"]:
        match.push(event)
    with pytest.raises(ruleloom.Undecided, match="steps"):
        match.push("Pip A5 NW")


def test_perft(capsys):
    assert [ruleloom.perft("reversi", depth) for depth in range(5)] == [1, 4, 12, 56, 244]
    assert main(["perft", "reversi", "5"]) == 0
    assert capsys.readouterr().out == "1396\n"


def test_simulate_is_seeded(capsys):
    runs = []
    for seed in ("1", "1", "2"):
        assert main(["simulate", "francis-drake", "--box", "practice", "--games", "2", "--seed", seed]) == 0
        runs.append(capsys.readouterr().out)
    assert runs[0] == runs[1] != runs[2]
    assert runs[0].count("Game: francis-drake") == 2


def test_simulate_never_assumes_a_box(capsys):
    assert main(["simulate", "francis-drake"]) == 2
    assert "--box" in capsys.readouterr().err
