"""Changing every deal that a log still allows: moving unseen pieces, and learning about them. See `hidden.py`."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import pairwise, permutations
from math import lgamma
from typing import NamedTuple

from ruleloom import limits
from ruleloom.runtime.pools import (
    FULL,
    LIFTED,
    WIDTH,
    Deal,
    Group,
    Run,
    Share,
    changed,
    is_possible,
    kinds_in,
    listed,
    make_pool,
    normalise,
    replaced,
    shares_in,
    unpack,
)
from ruleloom.runtime.state import CHANCE, SearchLimit, State
from ruleloom.runtime.work import WorkMeter


class TooManyDeals(SearchLimit):
    """The answer depends on deals that were too many to follow."""


class _Holder(NamedTuple):
    """A group that a claim is about."""

    pool: int
    group: Group
    size: int
    may_be: int  # a mask


class Deals:
    """A working copy of a position's deals. `positions` are those of a zone, counted from 1, or None for all of it."""

    def __init__(self, s: State, slot: int, meter: WorkMeter) -> None:
        self.all: Sequence[Deal] = s[slot]
        self._s = s
        self._slot = slot
        self._meter = meter
        self.thinned: bool = s[slot + 1]

    def save(self, *ordered: int) -> bool:
        """Put the deals into the position, unless none is left. `ordered` are zones whose runs may have been cut."""
        for zone in ordered:
            self.all = self._distinct(_rejoined(deal, zone) for deal in self.all)
        if self.all:
            self._s[self._slot : self._slot + 2] = tuple(self.all), self.thinned
        elif self.thinned:
            raise TooManyDeals
        return bool(self.all)

    def unite(self, others: Iterable["Deals"]) -> None:
        others = list(others)
        self.thinned |= any(other.thinned for other in others)
        self.all = self._distinct(deal for other in others for deal in other.all)

    def _distinct(self, deals: Iterable[Deal]) -> list[Deal]:
        kept = set()
        for deal in deals:
            self._meter.charge(sum([2 + len(pool[2]) for pool in deal]))
            kept.add(deal)
            if len(kept) > (2 * limits.LIKELY_DEALS if self.thinned else limits.DEALS):
                # Any one deal can still prove the log legal. But with some dropped, no refusal is sure.
                kept, self.thinned = set(nlargest(limits.LIKELY_DEALS, sorted(kept), key=_openness)), True
        return sorted(kept)

    def add(self, heap: int, run: Run) -> None:
        pool = make_pool(heap, 0, [((*run, 0), heap % FULL)])
        self.all = self._distinct(normalise((*deal, pool)) for deal in self.all)

    def relabel(self, zone: int, new_run: Callable[[int], Run]) -> None:
        """Move each run of a zone whole, to the run that `new_run` gives for its start."""
        self.all = self._distinct(_relabelled(deal, zone, new_run) for deal in self.all)

    def draw(self, count: int, source: Run, goal: Run) -> None:
        self.all = self._drawn(self.all, count, source, goal)

    def _drawn(self, deals: Sequence[Deal], count: int, source: Run, goal: Run) -> Sequence[Deal]:
        for _ in range(count):
            deals = self._distinct(after for deal in deals for after in self._one_drawn(deal, source, goal))
        return deals

    def _one_drawn(self, deal: Deal, source: Run, goal: Run) -> Iterator[Deal]:
        """A deal for each group that the piece could have come from. In a real deal, chance picks the piece."""
        real = self._s[CHANCE] is not None
        deal = normalise(deal) if real else deal
        for index, pool in enumerate(deal):
            for group, _ in shares_in(pool, source[0]):
                if group[1] != source[1]:
                    continue
                if real:
                    piece = 1 << WIDTH * self._pick(listed(pool[0]))
                    drawn = make_pool(piece, 0, [((*goal, 0), 1)])
                    yield replaced(deal, index, changed(pool, [(group, -1)], piece), drawn)
                else:
                    yield replaced(deal, index, changed(pool, [(group, -1), ((*goal, group[2]), 1)]))

    def _pick(self, values: Sequence[int]) -> int:
        s = self._s
        s[CHANCE] = (s[CHANCE] * 6364136223846793005 + 1442695040888963407) % 2**64  # a linear congruential generator
        return int(values[(s[CHANCE] >> 32) % len(values)])

    def lift_any(self, zone: int) -> None:
        """Lift one piece of a zone with an order, from a position that the table did not see."""

        def ways(deal: Deal) -> Iterator[Deal]:
            starts = sorted(_runs(deal, zone))
            for start in starts if self._s[CHANCE] is None else [self._pick(starts)]:
                for after in self._one_drawn(deal, (zone, start), (LIFTED, 1)):
                    yield _closed_up(after, zone, start)

        self.all = self._distinct(after for deal in self.all for after in ways(deal))

    def cut(self, zone: int, positions: Iterable[int]) -> None:
        """Split runs, so that one starts at each of these positions."""
        for position in positions:
            self.all = self._distinct(after for deal in self.all for after in self._cut(deal, zone, position))

    def _cut(self, deal: Deal, zone: int, position: int) -> Sequence[Deal]:
        for start, shares in _runs(deal, zone).items():
            above, below = position - start, start + sum(count for _, _, count in shares) - position
            if 0 < below <= above:
                return self._drawn([deal], below, (zone, start), (zone, position))
            if 0 < above < below:  # quicker to move the whole run down, and draw the few back
                lowered = _restarted(deal, zone, {start: position})
                return self._drawn([lowered], above, (zone, position), (zone, start))
        return [deal]

    def take(self, piece: int, zone: int, positions: Container[int] | None) -> None:
        """Take a named piece out, and keep only the deals that can have it there."""
        unit = 1 << WIDTH * piece

        def ways(deal: Deal) -> Iterator[Deal]:
            holders = [holder for holder in _holders(deal, zone, positions) if holder.may_be & unit]
            # A copy that is known to lie in a run is spent before one that only may: that leaves more deals open.
            known = {holder.group[1]: holder for holder in holders if holder.size == deal[holder.pool][0] % FULL}
            for holder in holders:
                if known.get(holder.group[1], holder) is holder and not any(
                    _is_tighter(other, holder, unit) for other in holders
                ):
                    pool = changed(deal[holder.pool], [(holder.group, -1)], unit)
                    self._meter.charge(2 * len(pool[2]))
                    if is_possible(pool):
                        yield _closed_up(replaced(deal, holder.pool, pool), zone, holder.group[1])

        self.all = self._distinct(after for deal in self.all for after in ways(deal))

    def claim(self, mask: int, count: int, exact: bool, zone: int, positions: Container[int] | None) -> None:
        """Learn that at least `count` of the pieces there are among those of `mask`, or exactly so many.

        Which they are is not known. But the pieces of a group are alike to the table, so it is enough to say how many
        come from each group, and mark those.
        """

        def ways(deal: Deal) -> Iterator[Deal]:
            holders = _holders(deal, zone, positions)
            needed = count - sum(holder.size for holder in holders if not holder.may_be & ~mask)
            if needed <= 0 and not exact:
                yield deal
                return
            unsure = [holder for holder in holders if holder.may_be & mask and holder.may_be & ~mask]
            for counts in _parts(needed, [holder.size for holder in unsure]):
                self._meter.charge(sum([2 + 2 * len(pool[2]) for pool in deal]))
                yield from _marked(deal, list(zip(unsure, counts, strict=True)), mask, exact)

        self.all = self._distinct(after for deal in self.all for after in ways(deal))


def _openness(deal: Deal) -> float:
    """Roughly the logarithm of the number of arrangements: the more there are, the more later events can fit."""
    total = 0.0
    for heap, counts, marked in deal:
        parts = [count for _, count in (*unpack(heap), *unpack(counts), *marked)]
        total += 2 * lgamma(heap % FULL + 1) - sum(lgamma(count + 1) for count in parts)
    return total


def _holders(deal: Deal, zone: int, positions: Container[int] | None) -> list[_Holder]:
    return [
        _Holder(index, group, size, kinds_in(pool[0]) & ~group[2])
        for index, pool in enumerate(deal)
        for group, size in shares_in(pool, zone)
        if positions is None or group[1] in positions
    ]


def _is_tighter(one: _Holder, other: _Holder, mask: int) -> bool:
    """Whether using `one` for a piece of `mask` leaves open all that using `other` would."""
    if one is other or one.pool != other.pool or one.group[1] != other.group[1]:
        return False
    return not one.may_be & ~other.may_be and one.may_be & mask == other.may_be & mask


def _parts(total: int, sizes: Sequence[int]) -> list[tuple[int, ...]]:
    """Each way to make up a total from groups of these sizes."""
    ways: list[tuple[tuple[int, ...], int]] = [((), total)]
    room = sum(sizes)
    for size in sizes:
        room -= size
        ways = [((*way, n), left - n) for way, left in ways for n in range(max(left - room, 0), min(size, left) + 1)]
        if len(ways) > limits.DEALS:
            raise TooManyDeals
    return [way for way, left in ways if not left]


def _marked(deal: Deal, chosen: list[tuple[_Holder, int]], mask: int, exact: bool) -> list[Deal]:
    """The deal with so many of each group marked as among `mask`, unless that is impossible or need not be tried."""
    for (one, own), (other, others) in permutations(chosen, 2):
        if others and own < one.size and _is_tighter(one, other, mask):
            return []
    pools = [*deal]
    for index in {holder.pool for holder, _ in chosen}:
        changes: list[Share] = []
        for (pool, (zone, start, lacked), size, _), count in chosen:
            if pool == index:
                inside, rest = lacked | ~mask, lacked | mask if exact else lacked
                changes += [((zone, start, lacked), -size), ((zone, start, inside), count)]
                changes.append(((zone, start, rest), size - count))
        pools[index] = changed(pools[index], changes)
        if not is_possible(pools[index]):
            return []
    return [normalise(pools)]


def _runs(deal: Deal, zone: int) -> dict[int, list[tuple[int, int, int]]]:
    """For the start of each run of a zone with an order, its groups: the pool, what they are not, and how many."""
    runs: dict[int, list[tuple[int, int, int]]] = {}
    for index, pool in enumerate(deal):
        for (other, start, lacked), count in pool[2]:
            if other == zone:
                runs.setdefault(start, []).append((index, lacked, count))
    return runs


def _relabelled(deal: Deal, zone: int, new_run: Callable[[int], Run]) -> Deal:
    pools = []
    for pool in deal:
        changes: list[Share] = []
        for group, count in shares_in(pool, zone):
            if (run := new_run(group[1])) != group[:2]:
                changes += [(group, -count), ((*run, group[2]), count)]
        pools.append(changed(pool, changes) if changes else pool)
    return normalise(pools)


def _closed_up(deal: Deal, zone: int, start: int) -> Deal:
    """The deal after one piece has left the run at `start`."""
    return _relabelled(deal, zone, lambda at: (zone, at - (at > start))) if start else deal


def _rejoined(deal: Deal, zone: int) -> Deal:
    """Join neighbouring runs about which just the same is known."""
    starts: dict[int, int] = {}
    for (above, upper), (below, lower) in pairwise(sorted(_runs(deal, zone).items())):
        if len(upper) == len(lower) == 1 and upper[0][:2] == lower[0][:2]:
            starts[below] = starts.get(above, above)
    return _restarted(deal, zone, starts) if starts else deal


def _restarted(deal: Deal, zone: int, starts: dict[int, int]) -> Deal:
    return _relabelled(deal, zone, lambda at: (zone, starts.get(at, at)))
