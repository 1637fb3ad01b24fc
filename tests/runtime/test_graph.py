"""Groups and paths, against a list of every walk on small maps."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleloom.runtime.board import Board
from ruleloom.runtime.graph import Map
from ruleloom.runtime.state import SpecFault
from ruleloom.runtime.values import as_set, members

PLACES = range(5)
ENDS = st.lists(st.sampled_from(PLACES), min_size=2, max_size=2, unique=True)
LINKS = st.lists(st.tuples(ENDS, st.integers(0, 4), st.booleans()), max_size=7)


def trails(links, through):
    """Every walk that takes no link twice, as its places and its length."""
    found = [((place,), 0, frozenset()) for place in PLACES]
    for path, length, used in found:
        for at, (ends, further, usable) in enumerate(links):
            if usable and at not in used and path[-1] in ends and (len(path) == 1 or path[-1] in through):
                found.append(((*path, sum(ends) - path[-1]), length + further, used | {at}))
    return [(path, length) for path, length, _ in found]


@settings(max_examples=120)
@given(LINKS, st.sets(st.sampled_from(PLACES)))
def test_a_map_agrees_with_every_walk(links, through):
    graph = Map(PLACES, range(len(links)), ends=[link[0] for link in links], length=[link[1] for link in links])
    ways, places = as_set(at for at, link in enumerate(links) if link[2]), as_set(through)
    walks = trails(links, through)
    assert graph.longest_trail(places, ways) == max(length for _, length in walks)
    inside = [(path, length) for path, length in walks if len(set(path)) == len(path) and set(path) <= through]
    most = max((length for _, length in inside), default=None)
    assert (graph.longest_path(places, ways), most) in inside or not through
    for goal in PLACES:
        shortest = min((length for path, length in walks if (path[0], path[-1]) == (0, goal)), default=None)
        assert graph.distance(0, goal, places, ways) == shortest
        assert graph.connected(0, goal, places, ways) == (shortest is not None)
        path = graph.shortest_path(0, goal, places, ways)
        assert (path, shortest) in walks if path else shortest is None
    groups = {frozenset(path[-1] for path, _ in inside if path[0] == place) for place in through}
    assert {frozenset(members(group)) for group in graph.groups(places, ways)} == groups


def square(side):
    return Board("square", [(column, row) for row in range(1, side + 1) for column in range(1, side + 1)])


def test_a_path_through_a_whole_board_is_found_at_once():
    board, straight = square(12), as_set([0, 2, 4, 6])
    path = board.longest_path(board.cells, straight)
    assert sorted(path) == list(range(144))
    assert all(board.around(1 << one, straight) >> other & 1 for one, other in pairwise(path))


def test_a_search_past_the_limit_is_a_fault_of_the_spec(monkeypatch):
    monkeypatch.setattr("ruleloom.limits.PATH_STEPS", 100)
    with pytest.raises(SpecFault, match="many-paths"):
        square(5).longest_trail(square(5).cells)
