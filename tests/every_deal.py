"""Face-down zones the slow and plain way: a set of every way that the pieces can lie."""

from itertools import combinations, permutations

from ruleloom.runtime.zones import ZonePart, zone_of


def _ways(s, zone):
    """Each way has, for each zone's slot, its pieces: from the top, or sorted if the zone has no order."""
    return [dict(way) for way in s[zone.deals]]


def _keep(s, zone, ways):
    ways = frozenset(tuple(sorted(item for item in way.items() if item[1])) for way in ways)
    if ways:
        s[zone.deals] = ways
    return bool(ways)


def _held(way, zone):
    return way.get(zone.size, ())


def _indexes(way, place):
    every = range(len(_held(way, zone_of(place))))
    if not isinstance(place, ZonePart):
        return every
    return every[-1:] if place.positions is None else [at for at in every if at + 1 in place.positions]


def _at(way, place):
    return [_held(way, zone_of(place))[at] for at in _indexes(way, place)]


def _without(way, zone, indexes):
    return {**way, zone.size: tuple(piece for at, piece in enumerate(_held(way, zone)) if at not in indexes)}


def _with(way, pieces, goal, mix_pieces=False, mix_zone=False):
    """Each way to add the pieces."""
    zone, at = zone_of(goal), 0
    held = _held(way, zone)
    if isinstance(goal, ZonePart):
        at = len(held) if goal.positions is None else max(goal.positions[0] - 1, 0)
    if not zone.ordered:
        orders = [tuple(sorted((*held, *pieces)))]
    elif mix_zone:
        orders = set(permutations((*held, *pieces)))
    else:
        orders = [(*held[:at], *new, *held[at:]) for new in (set(permutations(pieces)) if mix_pieces else [pieces])]
    return [{**way, zone.size: order} for order in orders]


def _move(s, count, source, goal, choices, named=(), **mixing):
    zone = zone_of(source)
    ways = [
        after
        for way in _ways(s, zone)
        for indexes in choices
        for after in _with(
            _without(way, zone, indexes), [*named, *(_held(way, zone)[at] for at in indexes)], goal, **mixing
        )
    ]
    s[zone.size] -= count
    s[zone_of(goal).size] += count + len(named)
    _keep(s, zone, ways)


def put(s, pieces, goal):
    _move(s, 0, goal, goal, [()], pieces, mix_zone=not isinstance(goal, ZonePart))


def deal(s, count, source, goal):
    every, count = range(s[zone_of(source).size]), max(count, 0)
    if not source.ordered:
        hand_over(s, (), count, source, goal)
        return
    if not isinstance(source, ZonePart):
        taken = every[:count]
    elif source.positions is None:
        taken = every[max(len(every) - count, 0) :]
    else:
        taken = every[source.positions[0] - 1 :][:count] if source.positions[0] > 0 else ()
    _move(s, len(taken), source, goal, [taken])


def hand_over(s, named, unseen, source, goal):
    unseen = min(unseen, s[source.size])
    _move(s, unseen, source, goal, list(combinations(range(s[source.size]), unseen)), named, mix_pieces=True)


def shuffle(s, source, goal):
    count = s[source.size]
    _move(s, count, source, goal, [range(count)], mix_pieces=True, mix_zone=not isinstance(goal, ZonePart))


def could_hold(s, piece, place):
    return any(piece in _at(way, place) for way in _ways(s, zone_of(place)))


def lies_in(s, piece, zone):
    return could_hold(s, piece, zone)


def reveal(s, piece, place):
    zone = zone_of(place)
    ways = [
        _without(way, zone, [at])
        for way in _ways(s, zone)
        for at in _indexes(way, place)
        if _held(way, zone)[at] == piece
    ]
    s[zone.size] -= bool(ways)
    return _keep(s, zone, ways)


def reveal_none(s, absent, place):
    return reveal_count(s, absent, place, 0, 0)


def reveal_count(s, pieces, place, least, most):
    zone = zone_of(place)
    return _keep(s, zone, [way for way in _ways(s, zone) if least <= sum(p in pieces for p in _at(way, place)) <= most])


def reveal_match(s, pieces, keys, one, other):
    def match(way):
        both = _at(way, one), _at(way, other)
        return all(both) and len({keys[pieces.index(piece)] for piece in both[0] + both[1]}) == 1

    return _keep(s, zone_of(one), filter(match, _ways(s, zone_of(one))))
