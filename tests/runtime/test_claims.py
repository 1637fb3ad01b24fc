"""Claims and zones with an order, against trying every deal."""

import random

import pytest

import every_deal
from dsl.games import HERE
from ruleloom import limits
from ruleloom.play.match import Match
from ruleloom.runtime import hidden
from ruleloom.runtime.components import Slots
from ruleloom.runtime.deals import TooManyDeals
from ruleloom.runtime.state import CHANCE, POINTS
from ruleloom.runtime.zones import ZonePart

PIECES = (0, 1, 2, 3)


def table(chance, ordered):
    slots = Slots(POINTS + 1, 1)
    return [slots.zone(name, "Card", False, ordered=chance.random() < ordered) for name in "abc"], slots.start


def random_steps(chance, zones, cards=5):
    def place(several=False):
        zone = chance.choice(zones)
        if not zone.ordered or chance.random() < 0.3:
            return zone
        positions = chance.sample(range(1, 4), chance.randint(1, 2) if several else 1)
        return ZonePart(zone, chance.choice([None, positions, positions]))

    def claim():
        count = chance.randint(0, 2)
        bounds = chance.choice([(0, 0), (count, count), (count, limits.NUMBER), (0, count)])
        return "reveal_count", chance.sample(PIECES, chance.randint(1, 3)), place(several=True), *bounds

    kinds = {
        claim: 8,
        lambda: ("reveal_match", PIECES, chance.choice([PIECES, (0, 0, 1, 1)]), place(True), place(True)): 2,
        lambda: ("reveal", chance.choice(PIECES), place()): 3,
        lambda: ("deal", chance.randint(1, 2), place(), place()): 5,
        lambda: ("shuffle", chance.choice(zones), place()): 1,
        lambda: ("hand_over", (), chance.randint(1, 2), chance.choice(zones), place()): 1,
    }
    yield "put", chance.choices(PIECES, k=cards - 1), zones[0]
    yield "deal", chance.randint(1, 2), zones[0], zones[1]
    yield "put", [chance.choice(PIECES)], place()
    yield "deal", 1, zones[0], zones[2]
    for kind in chance.choices(list(kinds), list(kinds.values()), k=8):
        yield kind()
    yield "put", chance.sample(PIECES, 2), ZonePart(zones[1], [2]) if zones[1].ordered else zones[1]


def compare(seed, ordered, cards=5):
    chance = random.Random(seed)
    zones, exact = table(chance, ordered)
    plain, answers = exact[:], set()
    for name, *args in random_steps(chance, zones, cards):
        answers.add((name, answer := getattr(hidden, name)(exact, *args)))
        assert answer == getattr(every_deal, name)(plain, *args)
        assert [exact[zone.size] for zone in zones] == [plain[zone.size] for zone in zones]
        assert ways(exact, zones) == plain[zones[0].deals]
    return answers


def ways(s, zones):
    """Every arrangement that can be turned up in full, in the form that `every_deal` has."""
    zone = next((zone for zone in zones if s[zone.size]), None)
    if zone is None:
        return {()}
    found = set()
    for piece in PIECES:
        if hidden.reveal(after := s[:], piece, ZonePart(zone, [1]) if zone.ordered else zone):
            for way in map(dict, ways(after, zones)):
                held = (piece, *way.get(zone.size, ()))
                found.add(tuple(sorted({**way, zone.size: held if zone.ordered else tuple(sorted(held))}.items())))
    return found


@pytest.mark.parametrize("ordered", [0, 0.7])
def test_the_table_knows_just_the_deals_that_are_possible(ordered):
    answers = set().union(*(compare(seed, ordered) for seed in range(14)))
    assert answers >= {
        (name, answer) for name in ("reveal", "reveal_count", "reveal_match") for answer in (True, False)
    }


def test_whatever_a_real_deal_allows_the_table_allows():
    for seed in range(60):
        chance = random.Random(seed)
        zones, table_knows = table(chance, 0.7)
        real = table_knows[:]
        real[CHANCE] = seed
        for name, *args in random_steps(chance, zones):
            if getattr(hidden, name)(real, *args) is not False:
                assert getattr(hidden, name)(table_knows, *args) is not False
            assert len(real[zones[0].deals]) == 1


def test_past_the_limit_on_deals_every_answer_that_is_given_is_right(monkeypatch):
    monkeypatch.setattr(limits, "DEALS", 3)
    monkeypatch.setattr(limits, "LIKELY_DEALS", 1)
    unsure = proved = 0
    for seed in range(40):
        chance = random.Random(seed)
        zones, thinned = table(chance, 0.5)
        plain = thinned[:]
        try:
            for name, *args in random_steps(chance, zones):
                answer = getattr(hidden, name)(thinned, *args)
                assert answer == getattr(every_deal, name)(plain, *args)
                proved += bool(answer and thinned[zones[0].deals + 1])
        except TooManyDeals:
            unsure += 1
    assert unsure and proved


def test_a_copy_that_is_known_to_be_in_a_hand_is_spent_first():
    slots = Slots(POINTS + 1, 1)
    s, (deck, hand) = slots.start, (slots.zone(name, "Card", False) for name in ("deck", "hand"))
    hidden.put(s, PIECES * 3, deck)
    hidden.deal(s, 4, deck, hand)
    hidden.put(s, PIECES, hand)
    assert all(hidden.reveal(s, piece, hand) and len(s[deck.deals]) == 1 for piece in PIECES * 2)


def test_claims_and_draws_in_turn_keep_to_one_deal():
    slots = Slots(POINTS + 1, 1)
    s, (deck, hand) = slots.start, (slots.zone(name, "Card", False) for name in ("deck", "hand"))
    hidden.put(s, range(52), deck)
    hidden.deal(s, 7, deck, hand)
    for rank in range(6):
        assert hidden.reveal_none(s, range(rank, 52, 13), hand)
        hidden.deal(s, 1, deck, hand)
        assert hidden.reveal_count(s, range(12 - rank, 52, 13), hand, 1, limits.NUMBER)
    assert hidden.reveal(s, 5, hand) and not hidden.reveal(s, 18, hand)
    assert len(s[deck.deals]) == 1


def test_early_voids_in_a_full_pack_are_decided() -> None:
    match = Match(HERE / "good" / "tricks", ["A", "B", "E", "F"])
    for trick in ["13 c, 1 h, 1 c, 2 c", "13 d, 1 d, 2 h, 2 d", "13 s, 1 s, 2 s, 3 h", "13 h, 4 h, 5 h, 3 c"]:
        for player, card in zip(match.players, trick.split(", "), strict=True):
            match.push(f"{player} {card}")
    match.push("A 12 c")
    assert not any("clubs" in event for event in match.legal_events())
