"""Zones, and positions in those that have an order. What they hold is in the state, and `hidden.py` changes it."""

from collections.abc import Sequence

from ruleloom.i18n.message import Message
from ruleloom.runtime.pools import FULL, WIDTH
from ruleloom.runtime.state import SpecFault, State
from ruleloom.runtime.work import WorkMeter


class Zone:
    """A place that holds pieces, such as a deck or a hand."""

    __slots__ = (
        *("deals", "face_up", "kind", "mask", "meter", "name", "order"),
        *("ordered", "owner", "pieces", "shift", "size", "unit"),
    )

    def __init__(
        self,
        name: str,
        owner: int | None,
        kind: str,
        size: int,
        deals: int,
        number: int | None,
        ordered: bool,
        meter: WorkMeter,
    ) -> None:
        """`number` counts the face-down zones of one kind of piece; a face-up zone has none."""
        self.name = name
        self.owner = owner
        self.kind = kind
        self.face_up = number is None
        self.ordered = ordered
        self.meter = meter
        self.size = size  # this and the next three are slots of the state
        self.pieces = size + 1  # a heap, only if face up
        self.order = size + 2  # the pieces from the top, only if face up and ordered
        self.deals = deals  # shared by all zones of this kind of piece; the next slot says if any were dropped
        self.shift = WIDTH * (number or 0)  # where its field starts in a pool's counts
        self.unit = 1 << self.shift
        self.mask = FULL << self.shift


class ZonePart:
    """Some positions of a zone, counted from 1 at the top. With none given, its bottom."""

    __slots__ = ("positions", "zone")
    ordered = True

    def __init__(self, zone: Zone, positions: Sequence[int] | None = None) -> None:
        self.zone = ordered_zone(zone)
        self.positions = positions if positions is None else sorted({int(position) for position in positions})


Place = Zone | ZonePart


class ZonesByNumber(dict[int, Zone]):
    """The zones `for each` of a `numbers` type."""

    def __missing__(self, number: int) -> Zone:
        raise SpecFault(Message("hidden.no-zone", number=number))


def ordered_zone(zone: Zone) -> Zone:
    if not zone.ordered:
        raise SpecFault(Message("hidden.no-order", name=zone.name))
    return zone


def zone_of(place: Place) -> Zone:
    return place.zone if isinstance(place, ZonePart) else place


def held_positions(s: State, place: Place) -> list[int] | None:
    """Those of the place's positions that hold a piece. None for a whole zone."""
    if isinstance(place, Zone):
        return None
    size = s[place.zone.size]
    return [at for at in ([size] if place.positions is None else place.positions) if 1 <= at <= size]


def size_of(s: State, place: Place) -> int:
    positions = held_positions(s, place)
    return int(s[zone_of(place).size]) if positions is None else len(positions)
