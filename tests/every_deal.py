"""Face-down zones the slow and plain way: a set of every way that the pieces can lie."""

from itertools import combinations


def _ways(s, zone):
    """Each way is a sorted tuple of (zone's slot, piece)."""
    return s[zone.deals]


def _held(way, zone):
    return [at for at, (slot, _) in enumerate(way) if slot == zone.size]


def _moved(way, places, goal):
    return tuple(sorted((goal.size if at in places else slot, piece) for at, (slot, piece) in enumerate(way)))


def put(s, pieces, zone):
    s[zone.size] += len(pieces)
    s[zone.deals] = frozenset(tuple(sorted([*way, *((zone.size, p) for p in pieces)])) for way in _ways(s, zone))


def deal(s, count, source, goal):
    count = max(0, min(count, s[source.size]))
    s[source.size] -= count
    s[goal.size] += count
    s[goal.deals] = frozenset(
        _moved(way, places, goal) for way in _ways(s, goal) for places in combinations(_held(way, source), count)
    )


def shuffle(s, source, goal):
    deal(s, s[source.size], source, goal)


def lies_in(s, piece, zone):
    return any((zone.size, piece) in way for way in _ways(s, zone))


def reveal(s, piece, zone):
    ways = [(way, way.index((zone.size, piece))) for way in _ways(s, zone) if (zone.size, piece) in way]
    if ways:
        s[zone.size] -= 1
        s[zone.deals] = frozenset(way[:at] + way[at + 1 :] for way, at in ways)
    return bool(ways)


def reveal_none(s, absent, zone):
    ways = frozenset(way for way in _ways(s, zone) if not any((zone.size, piece) in way for piece in absent))
    if ways:
        s[zone.deals] = ways
    return bool(ways)
