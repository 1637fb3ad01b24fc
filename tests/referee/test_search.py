"""The cursor, and the fast path against the exact search."""

import random

import pytest

from refereeing import check, example_log
from ruleloom.logs import Body, Check, Event
from ruleloom.referee.search.cursor import Cursor
from ruleloom.referee.search.fast_path import follow_quickly
from ruleloom.referee.search.follower import Follower
from ruleloom.referee.search.walker import Walker, key
from ruleloom.runtime.state import DIFFERS, notes

LOGS = [
    ("francis-drake", "legal"),
    ("duck-duck-go", "legal"),
    ("duck-duck-go", "legal-advanced"),
    ("duck-duck-go", "legal-two-ducks-zh-Hant"),
    ("reversi", "legal"),
]
TRIES = 24


def edited(entries, players, chance):
    """The log cut short, with a score that is probably wrong, and sometimes a dropped or swapped entry near its end."""
    entries = entries[: chance.randint(5, len(entries))]
    near_end = len(entries) - chance.randint(1, 4)
    edit = chance.choice(["none", "none", "none", "none", "drop", "swap"])
    if edit == "drop":
        del entries[near_end]
    elif edit == "swap":
        entries[near_end - 1], entries[near_end] = entries[near_end], entries[near_end - 1]
    score = Check("score", {chance.randrange(len(players)): chance.randrange(5)}, "Score")
    entries.insert(chance.randint(0, len(entries)), score)
    return entries


@pytest.mark.parametrize(("game", "name"), LOGS)
def test_the_fast_path_finishes_most_logs_and_ends_where_the_exact_search_does(game, name):
    judgement = check(example_log(game, name)).judgement
    walker, players, chance = Walker(judgement.setup), judgement.players, random.Random(1)
    compared = 0
    for _ in range(TRIES):
        entries = edited(judgement.body.entries, players, chance)
        fast = follow_quickly(walker, walker.start(), entries)
        if fast is None:
            continue
        body = Body(entries, range(1, len(entries) + 1), [])
        follower = Follower(Cursor.at(walker, walker.start()), body, players, range(len(entries)))
        assert follower.follow()
        assert follower.findings == []
        (exact,) = follower.cursor.settled()
        assert key(fast) == key(exact)
        assert fast[DIFFERS] == exact[DIFFERS]
        assert notes(fast, "points") == notes(exact, "points")
        compared += 1
    assert compared > TRIES / 2


def test_feeding_a_cursor_leaves_it_as_it_was():
    judgement = check(example_log("reversi", "legal")).judgement
    first, second, *_ = (entry for entry in judgement.body.entries if isinstance(entry, Event))
    walker = Walker(judgement.setup)
    start = Cursor.at(walker, walker.start())
    before = [key(s) for s in start.positions]

    after = start.feed(0, first)
    assert after.feed(1, first).worlds == []
    assert len(after.feed(1, second).positions) == 1
    assert [key(s) for s in start.positions] == before
    assert [key(s) for s in start.feed(0, first).positions] == [key(s) for s in after.positions] != before
