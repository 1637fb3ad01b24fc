"""Zones, and exactly what the table knows about the face-down ones.

A *pool* is some pieces with the number of them in each zone, every arrangement being possible. A *deal* is a tuple of
pools, and stands for all their arrangements together. The state holds every deal that the log still allows. While all
discards are seen there is just one, and each shuffle adds a pool to it. An unseen piece that could come from either
of two pools splits a deal in two.

A *claim* says that a zone holds none of some pieces. It is kept beside the deals, which must each have an arrangement
that meets it. Only when unseen pieces enter or leave that zone is it worked into the pools, as that multiplies them.

In a real deal, for simulation, each pool lies in one zone, and an unseen move picks its piece by chance.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from ruleloom import limits
from ruleloom.i18n.message import Message
from ruleloom.runtime.state import CHANCE, ENTRY, TRAIL, SearchLimit, SpecFault, State, notes

# Pieces and counts are both packed into integers, with this many bits for each piece or zone.
_WIDTH = 12
_FULL = (1 << _WIDTH) - 1

Pool = tuple[int, int]  # pieces, counts
Deal = tuple[Pool, ...]
Claims = Sequence[tuple[int, int]]  # a zone's shift, and the fields of the pieces that it lacks


class Zone:
    __slots__ = ("claims", "deals", "face_up", "kind", "mask", "name", "owner", "pieces", "shift", "size", "unit")

    def __init__(self, name: str, owner: int | None, kind: str, size: int, deals: int, number: int | None) -> None:
        """`number` counts the face-down zones of one kind of piece; a face-up zone has none."""
        self.name = name
        self.owner = owner
        self.kind = kind
        self.face_up = number is None
        self.size = size  # these four are slots of the state
        self.pieces = size + 1
        self.deals = deals
        self.claims = deals + 1
        self.shift = _WIDTH * (number or 0)
        self.unit = 1 << self.shift
        self.mask = _FULL << self.shift


def _unpack(packed: int) -> Iterator[tuple[int, int]]:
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
    return next((note[1] for note in notes(s, "seen")[::-1] if note[2] == kind and piece in note[3]), None)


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
        _work_in(s, zone)
        _keep(s, zone, (_tidy((*deal, (packed, count * zone.unit))) for deal in s[zone.deals]))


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
    _work_in(s, source, goal)
    step = goal.unit - source.unit

    def moved(deal: Deal) -> Deal:
        return _tidy((pieces, counts + (counts >> source.shift & _FULL) * step) for pieces, counts in deal)

    _keep(s, goal, map(moved, s[goal.deals]))


def deal(s: State, count: int, source: Zone, goal: Zone) -> None:
    """Move unseen pieces, as many as there are."""
    if count > s[source.size]:
        count = s[source.size]
    if count <= 0 or source is goal:
        return
    s[source.size] -= count
    s[goal.size] += count
    if s[goal.size] > limits.PILE:
        _grow(s, 0, goal)
    if s[source.claims]:
        _work_in(s, source, goal)
    deals = s[source.deals]
    if len(deals) == 1 and s[CHANCE] is None:
        only = deals[0]
        whole = s[source.size] + count << source.shift
        for pool in only:
            if pool[1] & source.mask == whole:
                s[source.deals] = (_with(only, pool, (pool[0], pool[1] + count * (goal.unit - source.unit))),)
                return
    move = _move_by_chance if s[CHANCE] is not None else _move_unseen
    for _ in range(count):
        _keep(s, source, [after for before in s[source.deals] for after in move(s, _tidy(before), source, goal)])


def _with(deal: Deal, old: Pool, new: Pool) -> Deal:
    if len(deal) == 1:
        return (new,) if new[0] else ()
    pools = [*deal]
    if new[0]:
        pools[pools.index(old)] = new
    else:
        pools.remove(old)
    return tuple(pools)


def _move_unseen(s: State, deal: Deal, source: Zone, goal: Zone) -> Iterator[Deal]:
    for at, (pieces, counts) in enumerate(deal):
        if counts & source.mask:
            yield _tidy((*deal[:at], (pieces, counts - source.unit + goal.unit), *deal[at + 1 :]))


def _move_by_chance(s: State, deal: Deal, source: Zone, goal: Zone) -> Iterator[Deal]:
    s[CHANCE] = (s[CHANCE] * 6364136223846793005 + 1442695040888963407) % 2**64
    for at, (pieces, counts) in enumerate(deal):
        if counts & source.mask:
            listed = _listed(pieces)
            one = 1 << _WIDTH * listed[(s[CHANCE] >> 32) % len(listed)]
            yield _tidy((*deal[:at], (pieces - one, counts - source.unit), (one, goal.unit), *deal[at + 1 :]))


def reveal(s: State, piece: int, zone: Zone) -> bool:
    """Take a named piece out of a zone, if it can be there."""
    one = 1 << _WIDTH * piece
    if zone.face_up:
        if not lies_in(s, piece, zone):
            return False
        s[zone.pieces] -= one
    else:
        field, mask, claims = _FULL << _WIDTH * piece, zone.mask, s[zone.claims]
        found = []
        for before in s[zone.deals]:
            for pool in before:
                if pool[1] & mask and pool[0] & field and (not claims or _can_give(pool, piece, zone, claims)):
                    found.append(_with(before, pool, (pool[0] - one, pool[1] - zone.unit)))
        if not found:
            return False
        if len(found) == 1:
            s[zone.deals] = (found[0],)
        else:
            _keep(s, zone, map(_tidy, found))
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
    found = [deal for deal in s[zone.deals] if all(_meets(pool, claims) for pool in deal)]
    if found:
        _keep(s, zone, found)
    if any(pieces & fields and counts & zone.mask for deal in found for pieces, counts in deal):
        s[zone.claims] = claims
    return bool(found)


def _meets(pool: Pool, claims: Claims) -> bool:
    """Hall's condition: the pieces that some zones all lack must fit into the others."""
    pieces, counts = pool
    groups = [(pieces, counts % _FULL)]  # the remainder is the sum of the fields
    for shift, fields in claims:
        if held := counts >> shift & _FULL:
            groups += [(lacked & fields, room - held) for lacked, room in groups if lacked & fields]
    return all(lacked % _FULL <= room for lacked, room in groups)


def _can_give(pool: Pool, piece: int, zone: Zone, claims: Claims) -> bool:
    one = 1 << _WIDTH * piece
    return not dict(claims).get(zone.shift, 0) & one and _meets((pool[0] - one, pool[1] - zone.unit), claims)


def _work_in(s: State, *zones: Zone) -> None:
    """A claim is about the pieces that a zone has now, so it becomes part of the pools before they change."""
    for zone in zones:
        lacking = dict(s[zone.claims])
        if fields := lacking.pop(zone.shift, 0):
            claims = s[zone.claims] = tuple(lacking.items())
            found = (after for before in s[zone.deals] for after in _each_way(before, fields, zone))
            _keep(s, zone, (deal for deal in found if all(_meets(pool, claims) for pool in deal)))


def _each_way(deal: Deal, fields: int, zone: Zone) -> list[Deal]:
    found: list[Deal] = [()]
    for pool in deal:
        options = _split(pool, fields, zone)
        if len(found) * len(options) > limits.DEALS:
            raise SearchLimit
        found = [start + more for start in found for more in options]
    return [_tidy(one) for one in found]


def _split(pool: Pool, fields: int, zone: Zone) -> list[Deal]:
    """Each way to part a pool into the absent pieces, which lie in other zones, and the rest."""
    pieces, counts = pool
    absent = pieces & fields
    if not (absent and counts & zone.mask):
        return [(pool,)]
    shares = [(0, len(_listed(absent)))]
    for other, room in _unpack(counts & ~zone.mask):
        shares = [
            (share + (count << _WIDTH * other), left - count)
            for share, left in shares
            for count in range(min(room, left) + 1)
        ]
        if len(shares) > limits.DEALS:
            raise SearchLimit
    return [((absent, share), (pieces - absent, counts - share)) for share, left in shares if not left]


def _tidy(pools: Iterable[Pool]) -> Deal:
    """Join the pools that lie wholly in one zone, so that equal knowledge looks equal."""
    spread: list[Pool] = []
    within: dict[int, Pool] = {}
    for pieces, counts in pools:
        if not pieces:
            continue
        zone = (counts.bit_length() - 1) // _WIDTH
        if counts & (1 << _WIDTH * zone) - 1:
            spread.append((pieces, counts))
        else:
            before = within.get(zone, (0, 0))
            within[zone] = (before[0] + pieces, before[1] + counts)
    return tuple(sorted([*spread, *within.values()]))


def _keep(s: State, zone: Zone, deals: Iterable[Deal]) -> None:
    s[zone.deals] = kept = tuple(sorted(set(deals)))
    if len(kept) > limits.DEALS:
        raise SearchLimit
