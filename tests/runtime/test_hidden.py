import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import every_deal
import ruleloom
from refereeing import check, copy_of, errors
from ruleloom.batch.checker import Checker, CheckOptions
from ruleloom.runtime import hidden
from ruleloom.runtime.components import Slots
from ruleloom.runtime.state import CHANCE, POINTS

PIECES = st.integers(0, 3)
ZONES = st.integers(0, 2)
OPERATIONS = st.one_of(
    st.tuples(st.just("deal"), st.integers(1, 3), ZONES, ZONES),
    st.tuples(st.just("deal"), st.just(1), ZONES, ZONES),
    st.tuples(st.just("reveal"), PIECES, ZONES),
    st.tuples(st.just("reveal_none"), st.lists(PIECES, max_size=2), ZONES),
    st.tuples(st.just("put"), st.lists(PIECES, max_size=1), ZONES),
    st.tuples(st.just("shuffle"), ZONES, ZONES),
)


def table():
    slots = Slots(POINTS + 1, 1)
    return [slots.zone(name, "Card", face_up=False) for name in "abc"], slots.start


def apply(model, s, zones, operation):
    name, *args = operation
    first = [zones[args[0]] if name == "shuffle" else args[0]]
    return getattr(model, name)(s, *first, *(zones[number] for number in args[1:]))


def test_the_example_in_the_docstring():
    (deck, ann, bob), s = table()
    a, b, c = range(3)
    hidden.put(s, [a, b, c], deck)
    hidden.deal(s, 2, deck, ann)
    assert hidden.reveal(s, a, ann)
    hidden.put(s, [a], deck)
    hidden.deal(s, 1, deck, bob)
    assert len(s[deck.deals]) == 2
    assert hidden.reveal(s, b, bob)
    assert len(s[deck.deals]) == 1
    assert [piece for piece in (a, b, c) if hidden.could_hold(s, piece, ann)] == [c]


@settings(max_examples=300)
@given(st.lists(PIECES, min_size=3, max_size=6), st.lists(OPERATIONS, min_size=4, max_size=14))
def test_pools_know_just_what_every_deal_together_knows(pack, operations):
    zones, exact = table()
    plain = exact[:]
    for operation in [("put", pack, 0), ("deal", 2, 0, 1), *operations]:
        assert apply(hidden, exact, zones, operation) == apply(every_deal, plain, zones, operation)
        for zone in zones:
            assert exact[zone.size] == plain[zone.size]
            assert [hidden.could_hold(exact, p, zone) for p in range(4)] == [
                every_deal.lies_in(plain, p, zone) for p in range(4)
            ]


@given(st.integers(0, 2**64 - 1))
def test_a_real_deal_puts_each_piece_in_one_zone(seed):
    zones, s = table()
    s[CHANCE] = seed
    hidden.put(s, range(9), zones[0])
    hidden.deal(s, 4, zones[0], zones[1])
    hidden.deal(s, 2, zones[1], zones[2])
    held = [[piece for piece in range(9) if hidden.could_hold(s, piece, zone)] for zone in zones]
    assert list(map(len, held)) == [5, 2, 2]
    assert sorted(piece for pieces in held for piece in pieces) == list(range(9))


@pytest.mark.parametrize("variant", ["basic", "advanced"])
def test_on_a_tiny_deck_the_verdict_is_that_of_trying_every_deal(tmp_path, variant):
    box = copy_of("duck-duck-go", tmp_path) / "boxes" / "practice"
    # The cards all move alike, so only a deal can tell one from another.
    (box / "cards.csv").write_text("card,route,steps,facings\n" + "".join(f"{n},1,F,L F R\n" for n in range(1, 10)))
    log = next(ruleloom.simulate("duck-duck-go", 2, box=box, board="pond", variant=variant)).split("\n")[:70]
    exact, plain = Checker(CheckOptions()), Checker(CheckOptions())
    machine = check("\n".join(log[:8]), plain).setup.machine
    machine.module.update({name: getattr(every_deal, name) for name in ("put", "deal", "shuffle", "reveal", "lies_in")})
    machine._opening = []
    chance = random.Random(1)
    shown = [at for at, line in enumerate(log) if line.split()[1:2] in (["card"], ["extra"], ["dog"], ["flip"])]
    verdicts = set()
    for at in chance.sample(shown, 12):
        text = "\n".join([*log[:at], f"{log[at].rpartition(' ')[0]} {chance.randint(1, 9)}"])
        found, wanted = check(text, exact), check(text, plain)
        assert (found.verdict, errors(found)) == (wanted.verdict, errors(wanted))
        verdicts.add(found.verdict)
    assert verdicts == {"illegal", "unfinished"}


@pytest.mark.parametrize("ordered", [False, True])
@pytest.mark.parametrize("face_up", [False, True])
def test_a_face_up_pile_is_shuffled_whole_into_any_zone(face_up, ordered):
    slots = Slots(POINTS + 1, 1)
    pile, goal = slots.zone("pile", "Card", True, ordered=ordered), slots.zone("goal", "Card", face_up, ordered=ordered)
    s = slots.start
    hidden.put(s, [2, 0, 2], pile)
    hidden.shuffle(s, pile, goal)
    assert (s[pile.size], hidden.contents(s, pile), s[goal.size]) == (0, (), 3)
    assert [hidden.reveal(s, piece, goal) for piece in (1, 2, 2, 2, 0)] == [False, True, True, False, True]
