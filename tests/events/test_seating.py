from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from ruleloom.events.seating import SeatedRound, mixed_rounds, repeat_meetings, swiss_round, table_sizes


def drawn_one_at_a_time(count, rounds, seed, sizes=(4, 3, 5)):
    players, earlier = [f"p{number}" for number in range(count)], []
    for round in range(rounds):
        chance = Random(f"{seed} {round}")
        earlier.append(mixed_rounds(players, table_sizes(count, *sizes), earlier, rounds - round, chance)[0])
    return earlier


@pytest.mark.parametrize(
    ("players", "limits", "sizes"),
    [
        (13, (4, 3, 5), [4, 3, 3, 3]),
        (14, (4, 3, 5), [4, 4, 3, 3]),
        (5, (4, 3, 5), [5]),
        (5, (4, 2, 4), [3, 2]),
        (5, (4, 3, 4), [4]),
        (7, (2, 2, 2), [2, 2, 2]),
    ],
)
def test_a_remainder_makes_tables_smaller_then_larger_then_leaves_a_bye(players, limits, sizes):
    assert table_sizes(players, *limits) == sizes


@pytest.mark.parametrize(("count", "seed"), [(16, 1), (16, 2), (13, 3)])
def test_three_rounds_have_no_second_meeting_and_no_seat_twice(count, seed):
    rounds = drawn_one_at_a_time(count, 3, seed)
    seats = Counter(seat for seated in rounds for table in seated.tables for seat in enumerate(table))
    assert (repeat_meetings(rounds), len(seats)) == (0, 3 * count)


def test_five_players_play_a_round_robin_with_one_bye_each():
    rounds = drawn_one_at_a_time(5, 5, 1, (2, 2, 2))
    assert repeat_meetings(rounds) == 0
    assert len({name for seated in rounds for name in seated.byes}) == 5


def test_swiss_pairs_avoid_a_rematch_and_a_second_bye():
    points = dict(zip("abcde", map(Fraction, [2, 2, 1, 1, 0]), strict=True))
    seated = swiss_round(points, [2, 2], [SeatedRound([["a", "b"], ["c", "d"]], ["e"])], Random(1))
    assert seated.byes == ["d"]
    assert all(len({"a", "b"} & set(table)) == 1 for table in seated.tables)
