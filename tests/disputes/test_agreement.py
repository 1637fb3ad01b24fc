"""Answered from the true position of a simulated game, a dispute comes out as the referee does."""

import random
from collections import defaultdict

import pytest

from disputes.witness import WatchedGame, Witness
from ruleloom.play.options import prepare_match
from ruleloom.runtime.state import POINTS

DRAKE = {"visit", "mission", "attack", "trade"}
DUCK = {"card", "move"}
POND = {"box": "practice", "board": "pond"}
TRUSTED = {"mission-target", "mission-place", "card-available", "turn-order"}  # rules that only a log can check whole


def sample(setup, seed, verbs, each):
    """Some events of each verb that are legal, and some that break each rule."""
    groups = defaultdict(list)
    for case in WatchedGame(setup, seed).cases:
        groups[setup.rules["verbs"][case.move.verb]["id"], case.guard and case.guard["rule"]].append(case)
    assert {(verb, None) for verb in verbs} <= groups.keys()
    for (verb, rule), cases in groups.items():
        if verb in verbs and rule not in TRUSTED:
            yield from ((verb, rule, case) for case in random.Random(seed).sample(cases, min(each, len(cases))))


@pytest.mark.parametrize(
    ("game", "players", "table", "seed", "verbs"),
    [
        ("francis-drake", 3, {"box": "practice"}, 3, DRAKE),
        ("duck-duck-go", 2, {**POND, "variant": "basic"}, 1, DUCK),
        ("duck-duck-go", 2, {**POND, "variant": "two-ducks"}, 1, DUCK),
        ("reversi", 2, {}, 1, {"place"}),
    ],
)
@pytest.mark.sampled(2)
def test_a_dispute_agrees_with_the_referee(game, players, table, seed, verbs):
    setup, _ = prepare_match(game, players, table)
    for verb, rule, case in sample(setup, seed, verbs, each=4):
        for box in {setup.box, None}:
            witness = Witness(setup, case)
            inquiry = witness.inquire(box)
            assert (inquiry.verdict, inquiry.rule) == ("illegal" if rule else "legal", rule), inquiry
            if verb in ("attack", "trade") and not rule:
                assert sum(item.points for item in inquiry.points) == case.after[POINTS] - case.s[POINTS]
                paid = {change.name.rpartition(".")[2]: change.by for change in inquiry.changes}
                for name in ("crew", "guns", "goods"):
                    slot = setup.machine.module[f"AT_{name}"]
                    assert paid.get(name, 0) == case.after[slot] - case.s[slot]
