"""Zones, and exactly what the table knows about the face-down ones.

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

A *claim* says that a zone holds none of some pieces, as when a player fails to follow suit. It is kept beside the
deals, which must each have an arrangement that meets it. Working it into the pools multiplies the deals, so that waits
until unseen pieces enter or leave the zone.

In a real deal, for simulation, each pool lies in one zone, and an unseen move picks its piece by chance.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from ruleloom import limits
from ruleloom.i18n.message import Message
from ruleloom.runtime.state import CHANCE, ENTRY, TRAIL, SearchLimit, SpecFault, State, notes

# A pool is two integers, each a row of counters ("fields") of this many bits: one field for each piece in the first,
# one for each face-down zone in the second. So a piece moves by one addition, and pools compare as plain numbers.
_WIDTH = 12
_FULL = (1 << _WIDTH) - 1

Pool = tuple[int, int]  # pieces, counts
Deal = tuple[Pool, ...]
Claims = Sequence[tuple[int, int]]  # a zone's shift, and a mask of the fields of the pieces that it lacks


class Zone:
    """A place that holds pieces, such as a deck or a hand. What it holds is in the state."""

    __slots__ = ("claims", "deals", "face_up", "kind", "mask", "name", "owner", "pieces", "shift", "size", "unit")

    def __init__(self, name: str, owner: int | None, kind: str, size: int, deals: int, number: int | None) -> None:
        """`number` counts the face-down zones of one kind of piece; a face-up zone has none."""
        self.name = name
        self.owner = owner
        self.kind = kind
        self.face_up = number is None
        self.size = size  # this and the next three are slots of the state
        self.pieces = size + 1  # only if face up
        self.deals = deals  # shared by all zones of this kind of piece, as are the claims
        self.claims = deals + 1
        self.shift = _WIDTH * (number or 0)  # where its field starts in a pool's counts
        self.unit = 1 << self.shift
        self.mask = _FULL << self.shift


def _unpack(packed: int) -> Iterator[tuple[int, int]]:
    """The index and value of each field that is not zero."""
    while packed:
        index = ((packed & -packed).bit_length() - 1) // _WIDTH
        count = packed >> _WIDTH * index & _FULL
        packed -= count << _WIDTH * index
        yield index, count


@lru_cache(maxsize=256)
def _listed(pieces: int) -> tuple[int, ...]:
    return tuple(piece for piece, count in _unpack(pieces) for _ in range(count))


def lies_in(s: State, piece: int | None, zone: Zone) -> bool:
    return piece is not None and s[zone.pieces] >> _WIDTH * piece & _FULL != 0


def contents(s: State, zone: Zone) -> tuple[int, ...]:
    return _listed(s[zone.pieces])


def could_hold(s: State, piece: int, zone: Zone) -> bool:
    if zone.face_up:
        return lies_in(s, piece, zone)
    field = _FULL << _WIDTH * piece
    pools = (pool for deal in s[zone.deals] for pool in deal if pool[0] & field and pool[1] & zone.mask)
    return any(_can_give(pool, piece, zone, s[zone.claims]) for pool in pools)


def last_moved(s: State, piece: int, kind: str) -> int | None:
    """The entry at which a piece was last seen to be put somewhere, or shown."""
    for _, entry, seen_kind, pieces in reversed(notes(s, "seen")):
        if seen_kind == kind and piece in pieces:
            return int(entry)
    return None


def put(s: State, pieces: Sequence[int], zone: Zone) -> None:
    packed = 0
    for piece in pieces:
        packed += 1 << _WIDTH * piece
    s[TRAIL] = (("seen", s[ENTRY], zone.kind, pieces), s[TRAIL])
    if zone.face_up and s[zone.size] + len(pieces) <= limits.PILE:
        s[zone.size] += len(pieces)
        s[zone.pieces] += packed
    else:
        _add(s, packed, len(pieces), zone)


def _add(s: State, packed: int, count: int, zone: Zone) -> None:
    _grow(s, count, zone)
    if zone.face_up:
        s[zone.pieces] += packed
    elif count:
        _apply_claims(s, zone)
        _set_deals(s, zone, (_normalise((*deal, (packed, count * zone.unit))) for deal in s[zone.deals]))


def _grow(s: State, count: int, zone: Zone) -> None:
    s[zone.size] += count
    if s[zone.size] > limits.PILE:
        raise SpecFault(Message("spec.pile", limit=limits.PILE))


def shuffle(s: State, source: Zone, goal: Zone) -> None:
    count, s[source.size] = s[source.size], 0
    if source.face_up:
        packed, s[source.pieces] = s[source.pieces], 0
        _add(s, packed, count, goal)
        return
    _grow(s, count, goal)
    _apply_claims(s, source, goal)
    step = goal.unit - source.unit

    def moved(deal: Deal) -> Deal:
        return _normalise((pieces, counts + (counts >> source.shift & _FULL) * step) for pieces, counts in deal)

    _set_deals(s, goal, map(moved, s[goal.deals]))


def deal(s: State, count: int, source: Zone, goal: Zone) -> None:
    """Move unseen pieces, as many as there are."""
    if count > s[source.size]:
        count = s[source.size]
    if count <= 0 or source is goal:
        return
    s[source.size] -= count
    s[goal.size] += count
    if s[goal.size] > limits.PILE:
        raise SpecFault(Message("spec.pile", limit=limits.PILE))
    if s[source.claims]:
        _apply_claims(s, source, goal)
    deals = s[source.deals]
    if len(deals) == 1 and s[CHANCE] is None:
        # The usual case: one pool holds all of the source, so only that pool's counts change.
        only = deals[0]
        whole = (s[source.size] + count) << source.shift
        for pool in only:
            if pool[1] & source.mask == whole:
                s[source.deals] = (_replace_pool(only, pool, (pool[0], pool[1] + count * (goal.unit - source.unit))),)
                return
    move = _move_by_chance if s[CHANCE] is not None else _move_unseen
    for _ in range(count):
        moved = [after for before in s[source.deals] for after in move(s, _normalise(before), source, goal)]
        _set_deals(s, source, moved)


def _replace_pool(deal: Deal, old: Pool, new: Pool) -> Deal:
    if len(deal) == 1:
        return (new,) if new[0] else ()
    pools = [*deal]
    if new[0]:
        pools[pools.index(old)] = new
    else:
        pools.remove(old)
    return tuple(pools)


def _move_unseen(s: State, deal: Deal, source: Zone, goal: Zone) -> Iterator[Deal]:
    """Move one piece: a deal for each pool that it could have come from."""
    for index, (pieces, counts) in enumerate(deal):
        if counts & source.mask:
            yield _normalise((*deal[:index], (pieces, counts - source.unit + goal.unit), *deal[index + 1 :]))


def _move_by_chance(s: State, deal: Deal, source: Zone, goal: Zone) -> Iterator[Deal]:
    s[CHANCE] = (s[CHANCE] * 6364136223846793005 + 1442695040888963407) % 2**64  # a linear congruential generator
    for index, (pieces, counts) in enumerate(deal):
        if counts & source.mask:
            listed = _listed(pieces)
            drawn = 1 << _WIDTH * listed[(s[CHANCE] >> 32) % len(listed)]
            left = (pieces - drawn, counts - source.unit)
            yield _normalise((*deal[:index], left, (drawn, goal.unit), *deal[index + 1 :]))


def reveal(s: State, piece: int, zone: Zone) -> bool:
    """Take a named piece out of a zone, if it can be there."""
    piece_unit = 1 << _WIDTH * piece
    if zone.face_up:
        if not lies_in(s, piece, zone):
            return False
        s[zone.pieces] -= piece_unit
    else:
        field, mask, claims = _FULL << _WIDTH * piece, zone.mask, s[zone.claims]
        possible = []
        for before in s[zone.deals]:
            for pool in before:
                if pool[1] & mask and pool[0] & field and (not claims or _can_give(pool, piece, zone, claims)):
                    possible.append(_replace_pool(before, pool, (pool[0] - piece_unit, pool[1] - zone.unit)))
        if not possible:
            return False
        if len(possible) == 1:
            s[zone.deals] = (possible[0],)
        else:
            _set_deals(s, zone, map(_normalise, possible))
    s[zone.size] -= 1
    s[TRAIL] = (("seen", s[ENTRY], zone.kind, (piece,)), s[TRAIL])
    return True


def reveal_none(s: State, absent: Sequence[int], zone: Zone) -> bool:
    """Learn that a zone holds none of these pieces, if that can be so."""
    fields = sum(_FULL << _WIDTH * piece for piece in set(absent))
    if zone.face_up:
        return not s[zone.pieces] & fields
    lacking = dict(s[zone.claims])
    claims = tuple(sorted({**lacking, zone.shift: fields | lacking.get(zone.shift, 0)}.items()))
    possible = [deal for deal in s[zone.deals] if all(_meets(pool, claims) for pool in deal)]
    if possible:
        _set_deals(s, zone, possible)
    if any(pieces & fields and counts & zone.mask for deal in possible for pieces, counts in deal):
        s[zone.claims] = claims
    return bool(possible)


def _meets(pool: Pool, claims: Claims) -> bool:
    """Whether some arrangement of a pool meets every claim.

    By Hall's theorem it does if, for each group of claiming zones, the pieces that they all lack fit into the others.
    """
    pieces, counts = pool
    groups = [(pieces, counts % _FULL)]  # `% _FULL` sums the fields, as `% 9` sums decimal digits
    for shift, fields in claims:
        if held := counts >> shift & _FULL:
            groups += [(lacked & fields, room - held) for lacked, room in groups if lacked & fields]
    return all(lacked % _FULL <= room for lacked, room in groups)


def _can_give(pool: Pool, piece: int, zone: Zone, claims: Claims) -> bool:
    piece_unit = 1 << _WIDTH * piece
    lacked = dict(claims).get(zone.shift, 0)
    return not lacked & piece_unit and _meets((pool[0] - piece_unit, pool[1] - zone.unit), claims)


def _apply_claims(s: State, *zones: Zone) -> None:
    """Work these zones' claims into the pools. A claim holds only until the zone's pieces change."""
    for zone in zones:
        lacking = dict(s[zone.claims])
        if fields := lacking.pop(zone.shift, 0):
            claims = s[zone.claims] = tuple(lacking.items())
            possible = (after for before in s[zone.deals] for after in _deals_without(before, fields, zone))
            _set_deals(s, zone, (deal for deal in possible if all(_meets(pool, claims) for pool in deal)))


def _deals_without(deal: Deal, fields: int, zone: Zone) -> list[Deal]:
    """Every deal within this one in which the zone holds none of the pieces in `fields`."""
    ways: list[Deal] = [()]
    for pool in deal:
        options = _split(pool, fields, zone)
        if len(ways) * len(options) > limits.DEALS:
            raise SearchLimit
        ways = [way + option for way in ways for option in options]
    return [_normalise(way) for way in ways]


def _split(pool: Pool, fields: int, zone: Zone) -> list[Deal]:
    """Each way to part a pool into the absent pieces, which lie in other zones, and the rest."""
    pieces, counts = pool
    absent = pieces & fields
    if not (absent and counts & zone.mask):
        return [(pool,)]
    shares = [(0, len(_listed(absent)))]  # how many absent pieces each zone has so far, and how many are left
    for other, room in _unpack(counts & ~zone.mask):
        shares = [
            (share + (count << _WIDTH * other), left - count)
            for share, left in shares
            for count in range(min(room, left) + 1)
        ]
        if len(shares) > limits.DEALS:
            raise SearchLimit
    return [((absent, share), (pieces - absent, counts - share)) for share, left in shares if not left]


def _normalise(pools: Iterable[Pool]) -> Deal:
    """Join the pools that lie wholly in one zone, so that equal knowledge looks equal."""
    spread: list[Pool] = []
    within: dict[int, Pool] = {}
    for pieces, counts in pools:
        if not pieces:
            continue
        zone = (counts.bit_length() - 1) // _WIDTH
        if counts & (1 << _WIDTH * zone) - 1:  # a zone below its highest has some too
            spread.append((pieces, counts))
        else:
            before = within.get(zone, (0, 0))
            within[zone] = (before[0] + pieces, before[1] + counts)
    return tuple(sorted([*spread, *within.values()]))


def _set_deals(s: State, zone: Zone, deals: Iterable[Deal]) -> None:
    s[zone.deals] = kept = tuple(sorted(set(deals)))
    if len(kept) > limits.DEALS:
        raise SearchLimit
