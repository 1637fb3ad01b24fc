"""Groups, distances and paths among linked places. A board's cells and a map's places are both such a graph.

`places` is always a set. `ways` is the set of directions or links that may be taken, or None for all of them.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from ruleloom import limits
from ruleloom.i18n.message import Message
from ruleloom.runtime.state import SpecFault
from ruleloom.runtime.values import as_set, bounded, members

_CACHED_SEARCHES = 1024


class Exit(NamedTuple):
    to: int
    way: int  # its direction, or its link
    link: int  # the same from both ends


class _Walk(NamedTuple):
    length: int
    path: tuple[int, ...]
    used: int  # the set of places, or of links, that it may not take again


class Graph:
    def __init__(self) -> None:
        self._beside = lru_cache(maxsize=_CACHED_SEARCHES)(self._find_beside)
        self._nearest = lru_cache(maxsize=_CACHED_SEARCHES)(self._find_nearest)

    @cached_property
    def exits(self) -> Sequence[Sequence[Exit]]:
        """Those of each place."""
        raise NotImplementedError

    def length(self, way: int) -> int:
        return 1

    def _open_exits(self, place: int, ways: int | None) -> Sequence[Exit]:
        return self.exits[place] if ways is None else [exit for exit in self.exits[place] if ways >> exit.way & 1]

    def _find_beside(self, ways: int | None) -> tuple[int, ...]:
        return tuple(as_set(exit.to for exit in self._open_exits(place, ways)) for place in range(len(self.exits)))

    def around(self, places: int, ways: int | None = None) -> int:
        """The places next to any of these, and not among them."""
        beside, found = self._beside(ways), 0
        for place in members(places):
            found |= beside[place]
        return (found | places) ^ places

    def group(self, start: int, places: int, ways: int | None = None) -> int:
        beside = self._beside(ways)
        found = waiting = 1 << start
        while waiting:
            place = waiting.bit_length() - 1
            new = beside[place] & places & ~found
            found |= new
            waiting = (waiting ^ 1 << place) | new
        return found

    def groups(self, places: int, ways: int | None = None) -> tuple[int, ...]:
        found = []
        while places:
            found.append(self.group((places & -places).bit_length() - 1, places, ways))
            places ^= found[-1]
        return tuple(found)

    def connected(self, start: int, goal: int, places: int, ways: int | None = None) -> bool:
        return bool(self.group(start, places | 1 << goal, ways) >> goal & 1)

    def links(self, place: int, other: int | None = None) -> int:
        return as_set(exit.way for exit in self.exits[place] if other in (None, exit.to))

    def distance(self, start: int, goal: int, places: int, ways: int | None = None) -> int | None:
        found = self._nearest(start, places, ways).get(goal)
        return found[0] if found else None

    def shortest_path(self, start: int, goal: int, places: int, ways: int | None = None) -> tuple[int, ...]:
        nearest, path = self._nearest(start, places, ways), [goal]
        if goal not in nearest:
            return ()
        while path[-1] != start:
            path.append(nearest[path[-1]][1])
        return tuple(reversed(path))

    def _find_nearest(self, start: int, places: int, ways: int | None) -> dict[int, tuple[int, int]]:
        """Dijkstra's search: each place's distance, and the place before it. It may end outside `places`."""
        found: dict[int, tuple[int, int]] = {}
        queue = [(0, start, start)]
        while queue:
            distance, place, before = heappop(queue)
            if place not in found:
                found[place] = bounded(distance), before
                if place == start or places >> place & 1:
                    for exit in self._open_exits(place, ways):
                        if exit.to not in found:
                            heappush(queue, (distance + self.length(exit.way), exit.to, place))
        return found

    def longest_path(self, places: int, ways: int | None = None) -> tuple[int, ...]:
        """The longest walk within `places` that visits none of them twice."""
        exits = {
            place: [exit for exit in self._open_exits(place, ways) if places >> exit.to & 1]
            for place in members(places)
        }
        longest = max((self.length(exit.way) for found in exits.values() for exit in found), default=0)

        def onward(walk: _Walk) -> Iterator[_Walk]:
            free = [exit for exit in exits[walk.path[-1]] if not walk.used >> exit.to & 1]
            # The place with the fewest exits left is tried first, which finds a walk through everything quickly.
            free.sort(key=lambda exit: -(self._beside(ways)[exit.to] & places & ~walk.used).bit_count())
            for exit in free:
                yield _Walk(walk.length + self.length(exit.way), (*walk.path, exit.to), walk.used | 1 << exit.to)

        def most_left(walk: _Walk) -> int:
            return (self.group(walk.path[-1], places & ~walk.used, ways).bit_count() - 1) * longest

        starts = sorted(exits, key=lambda place: -len(exits[place]))
        return _longest([_Walk(0, (place,), 1 << place) for place in starts], onward, most_left).path

    def longest_trail(self, places: int, ways: int | None = None) -> int:
        """The length of the longest walk that takes no link twice. It may begin and end outside `places`."""
        exits = [self._open_exits(place, ways) for place in range(len(self.exits))]

        def onward(walk: _Walk) -> Iterator[_Walk]:
            if len(walk.path) == 1 or places >> walk.path[-1] & 1:
                for exit in exits[walk.path[-1]]:
                    if not walk.used >> exit.link & 1:
                        length = walk.length + self.length(exit.way)
                        yield _Walk(length, (*walk.path, exit.to), walk.used | 1 << exit.link)

        def most_left(walk: _Walk) -> int:
            reach = members(self.group(walk.path[-1], places, ways))
            left = {exit.link: exit.way for place in reach for exit in exits[place] if not walk.used >> exit.link & 1}
            return sum(map(self.length, left.values()))

        starts = [_Walk(0, (place,), 0) for place, found in enumerate(exits) if found]
        return bounded(_longest(starts, onward, most_left).length)


def _longest(
    stack: list[_Walk], onward: Callable[[_Walk], Iterator[_Walk]], most_left: Callable[[_Walk], int]
) -> _Walk:
    """A depth-first search, which drops a walk that could not beat the best even if it gained `most_left`."""
    best = _Walk(0, stack[-1].path if stack else (), 0)
    seen: dict[tuple[int, int], int] = {}  # the greatest length so far, by where a walk stands and what it has used
    for _ in range(limits.PATH_STEPS):
        if not stack:
            return best
        walk = stack.pop()
        best = max(best, walk, key=lambda found: found.length)
        key = walk.path[-1], walk.used
        if seen.get(key, -1) < walk.length and walk.length + most_left(walk) > best.length:
            seen[key] = walk.length
            stack += onward(walk)
    raise SpecFault(Message("spec.many-paths", limit=limits.PATH_STEPS))


class Map(Graph):
    """Each argument but the first two is a column: a value for each place, or for each link.

    Columns are read only when a rule needs them, since a box may still have empty cells.
    """

    def __init__(
        self,
        places: Sequence[int],
        links: Sequence[int] = (),
        *,
        neighbours: Sequence[Sequence[int]] | None = None,
        ends: Sequence[Sequence[int]] = (),
        length: Sequence[int] | None = None,
        x: Sequence[int] | None = None,
        y: Sequence[int] | None = None,
    ) -> None:
        super().__init__()
        self.places = places
        self.x, self.y = x, y
        self.lengths = length
        self._links = links
        self._neighbours = neighbours
        self._ends = ends

    @cached_property
    def pairs(self) -> dict[int, Sequence[int]]:
        """The two ends of each link. A link is left out if this table plays without one of its ends."""
        if (neighbours := self._neighbours) is not None:
            pairs = {(min(one, other), max(one, other)) for one in self.places for other in neighbours[one]}
            return dict(enumerate(sorted(pairs)))
        return {link: ends for link in self._links if len(ends := self._ends[link]) == 2}

    @cached_property
    def exits(self) -> Sequence[Sequence[Exit]]:
        exits: list[list[Exit]] = [[] for _ in self.places]
        for link, (one, other) in self.pairs.items():
            exits[one].append(Exit(other, link, link))
            exits[other].append(Exit(one, link, link))
        return exits

    def length(self, way: int) -> int:
        length = 1 if self.lengths is None else self.lengths[way]
        if length < 0:
            raise SpecFault(Message("spec.negative-length", length=length))
        return length
