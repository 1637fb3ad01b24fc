"""`reveal none of` with many hands, against trying every deal."""

import random

import every_deal
from dsl.games import HERE
from ruleloom.play.match import Match
from ruleloom.runtime import hidden
from ruleloom.runtime.components import Slots
from ruleloom.runtime.state import POINTS


def compare(seed: int) -> set[object]:
    chance = random.Random(seed)
    slots = Slots(POINTS + 1, 1)
    zones = [slots.zone(name, "Card", face_up=False) for name in "abcd"]
    exact, plain = slots.start, slots.start[:]
    steps = [("put", chance.choices(range(5), k=6), zones[0])]
    steps += [("deal", chance.randint(1, 2), zones[0], zone) for zone in zones[1:]]
    for _ in range(10):
        zone, other = chance.sample(zones, 2)
        claim = ("reveal_none", chance.sample(range(5), chance.randint(1, 3)), zone)
        moves = [("reveal", chance.randrange(5), zone), ("deal", 1, zone, other), ("shuffle", zone, other)]
        steps += chance.choices([claim, *moves, ("put", [chance.randrange(5)], zone)], [10, 5, 2, 1, 1])
    answers = set()
    for name, *args in steps:
        answers.add(answer := getattr(hidden, name)(exact, *args))
        assert answer == getattr(every_deal, name)(plain, *args)
        for zone in zones:
            for piece in range(5):
                assert hidden.could_hold(exact, piece, zone) == every_deal.lies_in(plain, piece, zone)
    return answers


def test_claims_are_exact() -> None:
    assert set().union(*map(compare, range(100))) == {None, True, False}


def test_early_voids_in_a_full_pack_are_decided() -> None:
    match = Match(HERE / "good" / "tricks", ["A", "B", "E", "F"])
    for trick in ["13 c, 1 h, 1 c, 2 c", "13 d, 1 d, 2 h, 2 d", "13 s, 1 s, 2 s, 3 h", "13 h, 4 h, 5 h, 3 c"]:
        for player, card in zip(match.players, trick.split(", "), strict=True):
            match.push(f"{player} {card}")
    match.push("A 12 c")
    assert not any("clubs" in event for event in match.legal_events())
