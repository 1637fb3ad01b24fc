"""Pools: some face-down pieces, with every way that they may lie. `hidden.py` explains them with an example.

A heap of pieces is one integer, a row of counters ("fields") with one for each piece. So a piece moves by one addition.
A set of pieces is a mask of whole fields. A zone is known by its `shift`: where its field starts in a row of zones.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

WIDTH = 12  # bits in a field. `heap % FULL` sums the fields, as `% 9` sums decimal digits
FULL = (1 << WIDTH) - 1
LIFTED = -1  # in place of a zone's shift: the pieces on their way from one zone to another, with positions of their own

Run = tuple[int, int]  # a zone's shift, and the first of some positions in unknown order; 0 if the zone has no order
Group = tuple[int, int, int]  # a run, and a mask of what these pieces of it are known not to be
Share = tuple[Group, int]  # so many pieces of a group
# The heap; how many lie in each zone with nothing more known, as a row of fields; and the shares of all other groups.
Pool = tuple[int, int, tuple[Share, ...]]
Deal = tuple[Pool, ...]


def unpack(packed: int) -> Iterator[tuple[int, int]]:
    """The index and value of each field that is not zero."""
    while packed:
        index = ((packed & -packed).bit_length() - 1) // WIDTH
        count = packed >> WIDTH * index & FULL
        packed -= count << WIDTH * index
        yield index, count


@lru_cache(maxsize=256)
def listed(heap: int) -> tuple[int, ...]:
    return tuple(piece for piece, count in unpack(heap) for _ in range(count))


def heap_of(pieces: Iterable[int]) -> int:
    return sum(1 << WIDTH * piece for piece in pieces)


@lru_cache(maxsize=256)
def mask_of(pieces: tuple[int, ...]) -> int:
    return heap_of(set(pieces)) * FULL


@lru_cache(maxsize=256)
def kinds_in(heap: int) -> int:
    """The mask of the pieces in a heap."""
    low_bits = (1 << WIDTH * (heap.bit_length() // WIDTH + 1)) // FULL * (FULL >> 1)  # all but the top of each field
    # Adding them carries into the top bit of just those fields that are not zero.
    return ((((heap & low_bits) + low_bits | heap) & ~low_bits) >> WIDTH - 1) * FULL


def shares_in(pool: Pool, zone: int) -> list[Share]:
    shares = [share for share in pool[2] if share[0][0] == zone]
    if zone != LIFTED and (plain := pool[1] >> zone & FULL):
        shares.append(((zone, 0, 0), plain))
    return shares


def make_pool(heap: int, counts: int, shares: Iterable[Share]) -> Pool:
    """Add up the shares, which may be negative, into the one form that equal pools have."""
    marked: dict[Group, int] = {}
    for (zone, start, lacked), count in shares:
        if (lacked := lacked and lacked & kinds_in(heap)) or start:
            marked[zone, start, lacked] = marked.get((zone, start, lacked), 0) + count
        else:
            counts += count << zone
    return heap, counts, tuple(sorted([share for share in marked.items() if share[1]])) if marked else ()


def changed(pool: Pool, changes: Iterable[Share], taken: int = 0) -> Pool:
    return make_pool(pool[0] - taken, pool[1], (*pool[2], *changes))


def replaced(deal: Deal, index: int, *pools: Pool) -> Deal:
    return normalise((*deal[:index], *pools, *deal[index + 1 :]))


def normalise(pools: Iterable[Pool]) -> Deal:
    """Join the pools that lie wholly in one run, so that equal knowledge looks equal."""
    spread: list[Pool] = []
    within: dict[Run, int] = {}
    for pool in pools:
        heap, counts, marked = pool
        if not heap:
            continue
        # Groups are sorted, so the first and the last tell whether all are of one run.
        run = marked[0][0][:2] if marked else ((counts.bit_length() - 1) // WIDTH * WIDTH, 0)
        plain = 0 if run[1] else FULL << run[0]
        if counts & ~plain or (marked and marked[-1][0][:2] != run):
            spread.append(pool)
        else:
            within[run] = within.get(run, 0) + heap
    for (zone, start), heap in within.items():
        spread.append((heap, 0, (((zone, start, 0), heap % FULL),)) if start else (heap, heap % FULL << zone, ()))
    return tuple(sorted(spread))


def is_possible(pool: Pool) -> bool:
    """Whether the pieces can be shared out so that no group gets one that it is known not to be."""
    needs: dict[int, int] = {}
    for (_, _, lacked), count in pool[2]:
        if lacked:
            needs[lacked] = needs.get(lacked, 0) + count
    total = sum(needs.values())
    tight = []
    # A group that has more pieces to choose from than all need together can always be served last.
    for choice, lacked in sorted([((pool[0] & ~lacked) % FULL, lacked) for lacked in needs], reverse=True):
        if choice < needs[lacked]:
            return False
        if choice >= total:
            total -= needs[lacked]
        else:
            tight.append((~lacked, needs[lacked]))
    return not tight or _can_serve(pool[0], tight[::-1])


def _can_serve(free: int, needs: Sequence[tuple[int, int]]) -> bool:
    """Bipartite matching by augmenting paths. Each need is a mask of pieces that will do, and how many are wanted."""
    held = [0] * len(needs)

    def give_one(group: int, asked: set[int]) -> bool:
        nonlocal free
        allowed = needs[group][0]
        if fitting := free & allowed:
            free -= (piece := _lowest(fitting))
            held[group] += piece
            return True
        asked.add(group)
        for other in range(len(needs)):
            if other not in asked and (fitting := held[other] & allowed) and give_one(other, asked):
                held[other] -= (piece := _lowest(fitting))
                held[group] += piece
                return True
        return False

    return all(give_one(group, set()) for group, (_, count) in enumerate(needs) for _ in range(count))


def _lowest(heap: int) -> int:
    """A heap of one of its pieces."""
    return 1 << ((heap & -heap).bit_length() - 1) // WIDTH * WIDTH
