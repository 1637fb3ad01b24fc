"""Who sits where. Nothing here reads or writes a file, and all chance comes from the `Random` that is passed in."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations, islice, permutations
from random import Random
from typing import NamedTuple

_ROUNDS_PLANNED = 12
_SWAPS_TRIED = 400_000  # in the search for a plan, which ends sooner if nobody meets twice
_SEAT_SWAPS = 150  # for each seat of a plan and each of its rounds, up to _SWAPS_TRIED in all
_SEATS_RETRIED = 1_000  # in further plans; a seat of a long plan counts for more
_FIRST_SEAT = 3  # having it twice is this many times as unfair as having another twice


class SeatedRound(NamedTuple):
    """Each table's players, in seat order."""

    tables: list[list[str]]
    byes: list[str]
    final: bool = False


def table_sizes(players: int, wanted: int, fewest: int, most: int) -> list[int]:
    """A remainder makes some tables smaller or, if they would be too small, larger. Whoever is left over has a bye."""
    count = -(-players // wanted)
    if count and players // count < fewest:
        count -= 1
    seated = min(players, count * most)
    return [seated // count + (table < seated % count) for table in range(count)]


def repeat_meetings(rounds: Sequence[SeatedRound]) -> int:
    """How many times two players share a table after their first."""
    return sum(count - 1 for pair, count in _meetings(rounds).items() if pair[0] < pair[1])


def mixed_rounds(
    players: Sequence[str], sizes: Sequence[int], earlier: Sequence[SeatedRound], count: int, chance: Random
) -> list[SeatedRound]:
    """Plan up to `count` more rounds together, since the best choice for one round can leave none for the next.

    If some players must meet again in so many rounds, a shorter plan in which none do is preferred, so that second
    meetings come as late as they can.
    """
    count = min(count, _ROUNDS_PLANNED)
    plan = _planned(players, sizes, earlier, count, chance)
    fresh_rounds = (len(players) - 1) // max(min(sizes) - 1, 1) - len(earlier)  # after these, nobody is left to meet
    if repeat_meetings([*earlier, *plan]) and not repeat_meetings(earlier):
        lengths = range(min(count - 1, fresh_rounds, 5), max(2 - len(earlier), 0), -1)
        shorter = (_planned(players, sizes, earlier, length, chance) for length in lengths)
        plan = next((other for other in shorter if not repeat_meetings([*earlier, *other])), plan)
    unfairness = _share_seats(plan, earlier, chance)
    # Where nobody need meet again, other tables may be as good, and let the seats be shared more fairly.
    for _ in range(0 if repeat_meetings([*earlier, *plan]) else _SEATS_RETRIED // (len(players) * len(plan) ** 2)):
        if not unfairness:
            break
        other = _planned(players, sizes, earlier, len(plan), chance)
        if repeat_meetings([*earlier, *other]):
            break
        if (other_unfairness := _share_seats(other, earlier, chance)) < unfairness:
            plan, unfairness = other, other_unfairness
    return plan


def _planned(
    players: Sequence[str], sizes: Sequence[int], earlier: Sequence[SeatedRound], count: int, chance: Random
) -> list[SeatedRound]:
    plan: list[SeatedRound] = []
    for _ in range(count):
        plan.append(_in_order(chance.sample(players, len(players)), sizes, [*earlier, *plan]))
    _Mixer(plan, earlier, chance).improve()
    return plan


def swiss_round(
    points: Mapping[str, Fraction], sizes: Sequence[int], earlier: Sequence[SeatedRound], chance: Random
) -> SeatedRound:
    """Seat by standing. `points` lists the players from first to last."""
    seated = _in_order(list(points), sizes, earlier)
    if max(sizes) == 2:
        players = [name for table in seated.tables for name in table]
        seated = seated._replace(tables=_pairs(players, points, earlier))
    _share_seats([seated], earlier, chance)
    return seated


def _in_order(players: Sequence[str], sizes: Sequence[int], earlier: Sequence[SeatedRound]) -> SeatedRound:
    """Fill the tables from the first. Byes go to the last players among those who have had the fewest."""
    had = Counter(name for seated in earlier for name in seated.byes)
    byes = sorted(players, key=lambda name: -had[name])[sum(sizes) :]
    waiting = (name for name in players if name not in byes)
    return SeatedRound([list(islice(waiting, size)) for size in sizes], byes)


def _meetings(rounds: Sequence[SeatedRound]) -> Counter[tuple[str, str]]:
    """Each pair is counted in both orders."""
    return Counter(pair for seated in rounds for table in seated.tables for pair in permutations(table, 2))


def _seats_taken(rounds: Sequence[SeatedRound]) -> Counter[tuple[str, int]]:
    return Counter((name, seat) for seated in rounds for table in seated.tables for seat, name in enumerate(table))


def _pairs(players: Sequence[str], points: Mapping[str, Fraction], earlier: Sequence[SeatedRound]) -> list[list[str]]:
    """The cheapest perfect matching.

    A rematch costs most, then a gap in points, then two players who are both owed the same seat, then a gap in rank.
    """
    import rustworkx  # slow to import

    met, taken = _meetings(earlier), _seats_taken(earlier)
    owed = [taken[name, 1] - taken[name, 0] for name in players]
    tenths = [round(10 * points[name]) for name in players]
    graph = rustworkx.PyGraph[str, int]()
    graph.add_nodes_from(players)
    for first, second in combinations(range(len(players)), 2):
        rematch, gap = met[players[first], players[second]], tenths[first] - tenths[second]
        clash = max(owed[first] * owed[second], 0)
        graph.add_edge(first, second, rematch * 10**24 + gap**2 * 10**10 + clash * 10**5 + second - first)
    dearest = max(graph.edges())
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda cost: dearest + 1 - cost)
    return [[players[index] for index in pair] for pair in sorted(map(sorted, matching))]


class _Mixer:
    """A tabu search that makes players meet again as seldom as it can.

    A pair's second meeting costs 1, its third 2 more, and so on. Each step takes a few players who meet somebody again,
    and makes the best swap between one of them and a player at another table of that round, even if that costs more.
    The two may not swap again for some steps, which leads the search out of a dead end.
    """

    def __init__(self, plan: list[SeatedRound], earlier: Sequence[SeatedRound], chance: Random) -> None:
        self._rounds = [seated.tables for seated in plan]
        self._chance = chance
        self._met = {name: Counter[str]() for tables in self._rounds for table in tables for name in table}
        for (name, other), count in _meetings([*earlier, *plan]).items():
            self._met.setdefault(name, Counter())[other] = count
        self._barred: dict[tuple[int, frozenset[str]], int] = {}  # by round and pair: until which step

    def improve(self) -> None:
        """Change the plan in place to the best one found."""
        cost = lowest = 0  # relative to the first plan
        best = self._copy()
        seats = sum(map(len, self._rounds[0]))
        steps = _SWAPS_TRIED // (seats * (4 + len(self._rounds))) if len(self._rounds[0]) > 1 else 0
        for step in range(min(steps, 20 * seats * len(self._rounds))):
            troubled = self._troubled()
            if not troubled:
                break
            cost += self._step(step, self._chance.sample(troubled, min(len(troubled), 8)))
            if cost < lowest:
                lowest, best = cost, self._copy()
        for tables, chosen in zip(self._rounds, best, strict=True):
            tables[:] = chosen

    def _copy(self) -> list[list[list[str]]]:
        return [[table.copy() for table in tables] for tables in self._rounds]

    def _troubled(self) -> list[tuple[int, list[str], str]]:
        """The round, table and name of each player who meets somebody more than once."""
        return [
            (round, table, name)
            for round, tables in enumerate(self._rounds)
            for table in tables
            for name in table
            if max(map(self._met[name].__getitem__, table)) > 1
        ]

    def _step(self, step: int, troubled: list[tuple[int, list[str], str]]) -> int:
        """Make the best swap that is not barred, and return what it cost."""
        swaps = [
            (self._cost(name, table, other, elsewhere), self._chance.random(), round, name, table, other, elsewhere)
            for round, table, name in troubled
            for elsewhere in self._rounds[round]
            if elsewhere is not table
            for other in elsewhere
            if self._barred.get((round, frozenset((name, other))), 0) <= step
        ]
        if not swaps:
            return 0
        cost, _, round, name, table, other, elsewhere = min(swaps)
        self._replace(table, name, other)
        self._replace(elsewhere, other, name)
        self._barred[round, frozenset((name, other))] = step + self._chance.randint(4, 30)
        return cost

    def _cost(self, name: str, table: list[str], other: str, elsewhere: list[str]) -> int:
        mine, theirs = self._met[name], self._met[other]
        cost = 0
        for stays in table:
            if stays != name:
                cost += theirs.get(stays, 0) - mine[stays] + 1
        for stays in elsewhere:
            if stays != other:
                cost += mine.get(stays, 0) - theirs[stays] + 1
        return cost

    def _replace(self, table: list[str], leaves: str, joins: str) -> None:
        for stays in table:
            if stays != leaves:
                for name, change in ((leaves, -1), (joins, 1)):
                    self._met[name][stays] += change
                    self._met[stays][name] += change
        table[table.index(leaves)] = joins


def _share_seats(plan: list[SeatedRound], earlier: Sequence[SeatedRound], chance: Random) -> int:
    """Reorder the planned tables, so that each player has each seat about equally often. Return 0 if that worked.

    This is simulated annealing: two players of a table change seats whenever that makes things no worse, and now and
    then, less often as time goes on, when it does.
    """
    taken = _seats_taken([*earlier, *plan])
    tables = [table for seated in plan for table in seated.tables]
    widest = max(map(len, tables))
    weights = [_FIRST_SEAT, *[1] * widest]
    steps = min(_SEAT_SWAPS * sum(map(len, tables)) * len(plan), _SWAPS_TRIED)
    for step in range(steps):
        table = chance.choice(tables)
        here, there = chance.randrange(len(table)), chance.randrange(len(table))
        first, second = table[here], table[there]
        cost = weights[there] * (taken[first, there] + 1 - taken[second, there])
        cost += weights[here] * (taken[second, here] + 1 - taken[first, here])
        if here != there and (cost <= 0 or chance.random() < (0.2 * max(0.8 - step / steps, 0)) ** cost):
            taken.subtract([(first, here), (second, there)])
            taken.update([(first, there), (second, here)])
            table[here], table[there] = second, first
    fair = -(-(len(earlier) + len(plan)) // widest)
    return sum((count - fair) * (_FIRST_SEAT if seat == 0 else 1) for (_, seat), count in taken.items() if count > fair)
