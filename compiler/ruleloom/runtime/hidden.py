"""What the rules do with zones, and exactly what the table then knows about the face-down ones.

A log does not say what was dealt, and there are too many arrangements of a deck to list. So the state describes them.
A *pool* is some pieces with the number of them in each zone, every such arrangement being possible. A *deal* is a
tuple of pools that all hold at once. The state keeps every deal that the log still allows, and a player may show a
piece if any of them can put it in that hand. With three cards, a deal on each line and `+` between its pools:

    A, B and C are shuffled        {A B C: deck 3}
    Ann draws two                  {A B C: deck 1, Ann 2}
    Ann discards A                 {B C: deck 1, Ann 1}
    A is shuffled into the deck    {B C: deck 1, Ann 1} + {A: deck 1}
    Bob draws one                  {B C: Ann 1, Bob 1} + {A: deck 1}
                               or  {B C: deck 1, Ann 1} + {A: Bob 1}
    Bob plays B                    {C: Ann 1} + {A: deck 1}

Bob's card could come from either pool, so his draw splits the deal in two, and his play rules the second out. Now Ann
can play C, and A is refused. Most games never need more than one deal.

A *claim*, such as not following suit, marks some of a zone's pieces with what they are not, and the mark goes wherever
they go. A zone with an order is cut into *runs*: stretches of positions whose own order is unknown. A pool's pieces
with the same run and mark are a *group*. A deal is kept while each of its pools can be shared out among its groups.

    Ann holds two of four          {A B C D: deck 1-2, Ann 2}
    She has no A                   {A B C D: deck 1-2, Ann 2 not A}
    She draws the top card         {A B C D: deck 1, Ann 2 not A, Ann 1}
    She has exactly one of C, D    {A B C D: deck 1, Ann 1 not A B, Ann 1 not A C D, Ann 1 not C D}

Past the limit on deals, only the likeliest are kept. They can still show that a log is legal, but never that it is not.
In a real deal, for simulation, each pool lies in one run, and an unseen move picks its piece by chance.
Each operation is noted in the trail, so that a refusal can be explained by doing them again without some claims.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ruleloom import limits
from ruleloom.i18n.message import Message
from ruleloom.runtime.deals import Deals, TooManyDeals
from ruleloom.runtime.pools import FULL, LIFTED, WIDTH, Deal, Pool, heap_of, listed, mask_of
from ruleloom.runtime.state import CHANCE, ENTRY, RECORDER, TRAIL, SpecFault, State, notes
from ruleloom.runtime.zones import Place, Zone, ZonePart, held_positions, size_of, zone_of

Operation = Callable[..., bool | None]
# Its note in the trail is ("zone", entry, operation, *arguments). With no operation, the zones begin afresh there.
NOTE = "zone"


class Attempt(NamedTuple):
    """A guard about a zone that failed, with the position just before it."""

    position: State
    operation: Operation
    arguments: tuple[Any, ...]


def lies_in(s: State, piece: int | None, zone: Zone) -> bool:
    return piece is not None and s[zone.pieces] >> WIDTH * piece & FULL != 0


def contents(s: State, zone: Zone) -> tuple[int, ...]:
    return tuple(s[zone.order]) if zone.ordered else listed(s[zone.pieces])


def could_hold(s: State, piece: int, place: Place) -> bool:
    trial = s[:]
    trial[RECORDER] = None
    try:
        return reveal(trial, piece, place)
    except TooManyDeals:
        return True


def last_moved(s: State, piece: int, kind: str) -> int | None:
    """The entry at which a piece was last seen to be put somewhere, or shown."""
    for _, entry, operation, *arguments in reversed(notes(s, NOTE)):
        pieces = arguments[0] if operation is put else arguments[:1] if operation is reveal else ()
        if piece in pieces and zone_of(arguments[1]).kind == kind:
            return int(entry)
    return None


def put(s: State, pieces: Sequence[int], goal: Place) -> None:
    s[TRAIL] = ((NOTE, s[ENTRY], put, pieces, goal), s[TRAIL])
    if goal.__class__ is Zone and goal.face_up and not goal.ordered and s[goal.size] + len(pieces) <= limits.PILE:
        s[goal.size] += len(pieces)
        for piece in pieces:
            s[goal.pieces] += 1 << WIDTH * piece
    elif zone_of(goal).face_up:
        _lay_face_up(s, pieces, goal)
    else:
        deals = _deals(s, zone_of(goal))
        if isinstance(goal, ZonePart):
            for position, piece in enumerate(pieces, 1):
                deals.add(heap_of([piece]), (LIFTED, position))
        else:
            deals.add(heap_of(pieces), (LIFTED, 1))
        _lay(s, deals, len(pieces), goal, shuffled=isinstance(goal, Zone))


def _lay_face_up(s: State, pieces: Sequence[int], goal: Place) -> None:
    zone, at = zone_of(goal), _landing(s, goal) - 1
    _grow(s, len(pieces), zone)
    s[zone.pieces] += heap_of(pieces)
    if zone.ordered:
        s[zone.order] = (*s[zone.order][:at], *pieces, *s[zone.order][at:])


def shuffle(s: State, source: Zone, goal: Place) -> None:
    s[TRAIL] = ((NOTE, s[ENTRY], shuffle, source, goal), s[TRAIL])
    count, s[source.size] = s[source.size], 0
    if zone_of(goal).face_up:  # then so is the source
        pieces = contents(s, source)
        _gather(s, source)
        _lay_face_up(s, pieces, goal)
        return
    deals = _deals(s, source)
    if source.face_up:
        deals.add(_gather(s, source), (LIFTED, 1))
    else:
        deals.relabel(source.shift, lambda _: (LIFTED, 1))
    _lay(s, deals, count, goal, shuffled=isinstance(goal, Zone))


def _gather(s: State, zone: Zone) -> int:
    """Take all the pieces of a face-up zone, as a heap."""
    heap: int = s[zone.pieces]
    s[zone.pieces] = 0
    if zone.ordered:
        s[zone.order] = ()
    return heap


def deal(s: State, count: int, source: Any, goal: Any) -> None:
    """Move unseen pieces, as many as there are. Those from a zone with an order keep their order."""
    s[TRAIL] = ((NOTE, s[ENTRY], deal, count, source, goal), s[TRAIL])
    if source.ordered or goal.ordered:
        _deal_in_order(s, count, source, goal)
        return
    if count > s[source.size]:
        count = s[source.size]
    if count <= 0 or source is goal:
        return
    whole = s[source.size] << source.shift
    s[source.size] -= count
    s[goal.size] += count
    if s[goal.size] > limits.PILE:
        raise SpecFault(Message("spec.pile", limit=limits.PILE))
    if len(s[source.deals]) == 1 and s[CHANCE] is None:
        # The usual case: one pool holds all of the source, so only that pool's counts change.
        only = s[source.deals][0]
        for pool in only:
            if pool[1] & source.mask == whole:
                moved = (pool[0], pool[1] + count * (goal.unit - source.unit), pool[2])
                s[source.deals] = (_replace_pool(only, pool, moved),)
                return
    deals = _deals(s, source)
    deals.draw(count, (source.shift, 0), (goal.shift, 0))
    deals.save()


def _deal_in_order(s: State, count: int, source: Place, goal: Place) -> None:
    zone = zone_of(source)
    first = 1
    if isinstance(source, ZonePart):
        first = max(s[zone.size] - count + 1, 1) if source.positions is None else source.positions[0]
    count = min(count, s[zone.size] - first + 1)
    if count <= 0 or first < 1:
        return
    deals, after = _deals(s, zone), first + count
    if zone.ordered:
        deals.cut(zone.shift, (first, after))
        deals.relabel(
            zone.shift,
            lambda at: (LIFTED, at - first + 1) if first <= at < after else (zone.shift, at - count * (at >= after)),
        )
    else:
        deals.draw(count, (zone.shift, 0), (LIFTED, 1))
    if s[CHANCE] is not None and goal.ordered:
        deals.cut(LIFTED, range(2, count + 1))  # so that the order does not depend on which position is asked first
    s[zone.size] -= count
    _lay(s, deals, count, goal, shuffled=False)


def hand_over(s: State, named: Sequence[int], unseen: int, source: Place, goal: Place) -> None:
    """Lay down pieces that `reveal` has taken, with some more from anywhere in the source, in an unknown order."""
    s[TRAIL] = ((NOTE, s[ENTRY], hand_over, named, unseen, source, goal), s[TRAIL])
    zone, deals = zone_of(source), _deals(s, zone_of(goal))
    unseen = min(unseen, s[zone.size])
    for _ in range(unseen):
        if zone.ordered:
            deals.lift_any(zone.shift)
        else:
            deals.draw(1, (zone.shift, 0), (LIFTED, 1))
    s[zone.size] -= unseen
    deals.add(heap_of(named), (LIFTED, 1))
    _lay(s, deals, len(named) + unseen, goal, shuffled=False)


def _landing(s: State, goal: Place) -> int:
    """The position that the first of some new pieces will have."""
    if isinstance(goal, Zone):
        return 1
    under = int(s[goal.zone.size]) + 1
    return under if goal.positions is None else max(1, min(goal.positions[0], under))


def _lay(s: State, deals: Deals, count: int, goal: Place, shuffled: bool) -> None:
    """Put the lifted pieces into a face-down zone, and perhaps shuffle all of that zone."""
    zone, first = zone_of(goal), _landing(s, goal)
    _grow(s, count, zone)
    if not zone.ordered:
        deals.relabel(LIFTED, lambda _: (zone.shift, 0))
    elif shuffled:
        deals.relabel(zone.shift, lambda _: (zone.shift, 1))
        deals.relabel(LIFTED, lambda _: (zone.shift, 1))
    else:
        deals.cut(zone.shift, [first])
        deals.relabel(zone.shift, lambda at: (zone.shift, at + count * (at >= first)))
        deals.relabel(LIFTED, lambda at: (zone.shift, first + at - 1))
    _save(deals, zone)


def _grow(s: State, count: int, zone: Zone) -> None:
    s[zone.size] += count
    if s[zone.size] > limits.PILE:
        raise SpecFault(Message("spec.pile", limit=limits.PILE))


def reveal(s: State, piece: int, place: Any) -> bool:
    """Take a named piece out of a zone or from a position, if it can be there."""
    zone = place
    if place.ordered:
        zone, taken = zone_of(place), _take(s, piece, place)
    elif zone.face_up:
        if taken := lies_in(s, piece, zone):
            s[zone.pieces] -= 1 << WIDTH * piece
    else:
        # The usual case: one pool of one deal can give it, and nothing has been claimed of that pool.
        field, mask = FULL << WIDTH * piece, zone.mask
        givers = []
        for before in s[zone.deals]:
            for pool in before:
                if pool[0] & field and (pool[1] & mask or pool[2]):
                    givers.append((before, pool))
        if taken := len(givers) == 1 and not givers[0][1][2]:
            before, pool = givers[0]
            s[zone.deals] = (_replace_pool(before, pool, (pool[0] - (1 << WIDTH * piece), pool[1] - zone.unit, ())),)
        elif givers or s[zone.deals + 1]:
            taken = _take(s, piece, place)
    if not taken:
        return _refuse(s, reveal, piece, place)
    s[zone.size] -= 1
    s[TRAIL] = ((NOTE, s[ENTRY], reveal, piece, place), s[TRAIL])
    return True


def _take(s: State, piece: int, place: Place) -> bool:
    zone, positions = zone_of(place), held_positions(s, place)
    if not zone.face_up:
        deals = _cut_out(_deals(s, zone), zone, positions)
        deals.take(piece, zone.shift, positions)
        return _save(deals, zone)
    order = s[zone.order]
    for at in range(1, len(order) + 1) if positions is None else positions:
        if order[at - 1] == piece:
            s[zone.order] = order[: at - 1] + order[at:]
            s[zone.pieces] -= 1 << WIDTH * piece
            return True
    return False


def reveal_none(s: State, absent: Sequence[int], place: Place) -> bool:
    return reveal_count(s, absent, place, 0, 0)


def reveal_count(s: State, pieces: Sequence[int], place: Place, least: int, most: int) -> bool:
    """Learn that from `least` to `most` of the pieces in a place are among these, if that can be so.

    Either the two are equal, or one of them is no bound at all.
    """
    deals = _deals(s, zone_of(place))
    _claim(s, deals, mask_of(tuple(pieces)), place, least, most)
    return _conclude(s, _save(deals, zone_of(place)), reveal_count, pieces, place, least, most)


def reveal_match(s: State, pieces: Sequence[int], keys: Sequence[object], one: Place, other: Place) -> bool:
    """Learn that all the pieces in two places have the same key, if that can be so. `keys` has one for each piece."""
    kinds: dict[object, list[int]] = {}
    for piece, key in zip(pieces, keys, strict=True):
        kinds.setdefault(key, []).append(piece)

    def all_of(kind: list[int]) -> Deals:
        trial = _deals(s, zone_of(one))
        for place in (one, other):
            _claim(s, trial, mask_of(tuple(kind)), place, max(size_of(s, place), 1), limits.PILE)
        return trial

    deals = _deals(s, zone_of(one))
    deals.unite(map(all_of, kinds.values()))
    return _conclude(s, _save(deals, zone_of(one), zone_of(other)), reveal_match, pieces, keys, one, other)


def _claim(s: State, deals: Deals, mask: int, place: Place, least: int, most: int) -> None:
    zone, positions, size = zone_of(place), held_positions(s, place), size_of(s, place)
    if zone.face_up:
        shown = contents(s, zone)
        heap = heap_of(shown if positions is None else (shown[at - 1] for at in positions))
        if not least <= (heap & mask) % FULL <= most:
            deals.all, deals.thinned = (), False
    elif least == most or most >= size:
        _cut_out(deals, zone, positions).claim(mask, least, least == most, zone.shift, positions)
    else:
        _cut_out(deals, zone, positions).claim(~mask, size - most, False, zone.shift, positions)


def _conclude(s: State, possible: bool, operation: Operation, *arguments: object) -> bool:
    if not possible:
        return _refuse(s, operation, *arguments)
    s[TRAIL] = ((NOTE, s[ENTRY], operation, *arguments), s[TRAIL])
    return True


def _refuse(s: State, operation: Operation, *arguments: object) -> bool:
    if s[RECORDER]:
        s[RECORDER].attempt = Attempt(s[:], operation, arguments)
    return False


def _deals(s: State, zone: Zone) -> Deals:
    return Deals(s, zone.deals, zone.meter)


def _cut_out(deals: Deals, zone: Zone, positions: Sequence[int] | None) -> Deals:
    """Cut the zone's runs so that each lies wholly inside these positions, or wholly outside."""
    if positions:
        deals.cut(zone.shift, sorted(set(positions) ^ {at + 1 for at in positions}))
    return deals


def _save(deals: Deals, *zones: Zone) -> bool:
    return deals.save(*(zone.shift for zone in zones if zone.ordered and not zone.face_up))


def _replace_pool(deal: Deal, old: Pool, new: Pool) -> Deal:
    if len(deal) == 1:
        return (new,) if new[0] else ()
    pools = [*deal]
    if new[0]:
        pools[pools.index(old)] = new
    else:
        pools.remove(old)
    return tuple(pools)
