"""A map of places and links, with the pieces at its places and along its links."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations
from math import cos, dist, pi, sin

from ruleloom.drawing.board import draw_piece
from ruleloom.drawing.colours import WHITE, legible_on
from ruleloom.drawing.context import DrawingContext
from ruleloom.drawing.svg import Bounds, Drawn, Point, ems, number, polyline, safe, tag, text
from ruleloom.drawing.theme import Seat
from ruleloom.game.views import Item
from ruleloom.model import parse_type
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.graph import Map

_RADIUS = 24.0
_DOT = 11.0
_LETTERS = 25.0
_NEAREST = 250  # between the centres of two places, unless that would make the map wider than...
_WIDEST = 2400
_PIECE = 0.6  # of the size that it has on a board
_LANE = 30  # between links that join the same two places


def centres_of(places: Map) -> list[Point]:
    """Where the spec or the box puts each place. Until all are given, they stand in a circle."""
    count = len(places.places)
    points = [(sin(2 * pi * at / count), -cos(2 * pi * at / count)) for at in range(count)]
    if places.x is not None and places.y is not None:
        with suppress(MissingBoxValue):
            points = [(places.x[at] or 0, places.y[at] or 0) for at in range(count)]
    if len(set(points)) < 2:
        return [(0.0, 0.0)] * count
    nearest = min(dist(*pair) for pair in combinations(set(points), 2))
    scale = min(_NEAREST / nearest, _WIDEST / max(Bounds.around(points, 0)[2:]))
    return [(x * scale, y * scale) for x, y in points]


def ring_round(centre: Point) -> str:
    """The path of a circle that marks a place."""
    radius = _RADIUS + 8
    left, arc = f"M{number(centre[0] - radius)} {number(centre[1])}", f"a{radius:g} {radius:g} 0 1 0"
    return f"{left}{arc} {2 * radius:g} 0{arc} {-2 * radius:g} 0"


def draw_map(
    context: DrawingContext,
    type: str,
    layers: Mapping[str, Sequence[Item]],
    seats: Sequence[Seat],
    lettering: float = 0,
    only: Collection[int] | None = None,  # the places to draw, if not all
) -> Drawn:
    places, theme, size = context.setup.components.maps[type], context.theme, max(_LETTERS, lettering)
    centres = {at: centre for at, centre in enumerate(centres_of(places)) if only is None or at in only}
    if not centres:
        return Drawn(text("?", (0.0, 0.0), 50, theme.line), Bounds(-200, -50, 400, 100))
    items = [(layer, item) for layer, found in layers.items() for item in found]
    lanes = _lanes(places, centres)
    link_type = context.setup.components.link_types[type]
    parts = [_link(lane, theme.line, f"{link_type}:{link}" if link_type else None) for link, lane in lanes.items()]
    for item in (item for _, item in items if "along" in item and item["along"].value is not None):
        along, owner = item["along"], item["owner"].value if "owner" in item else None
        colour = theme.accent if owner is None else seats[owner].colour
        if parse_type(along.type).container:
            way = [centres[place] for place in along.value if place in centres]
        else:
            way = lanes.get(along.value, [])
        if len(way) > 1:
            parts += [_line(way, theme.ink, 17), _line(way, colour, 12)]
            parts += (
                [_disc(seats[owner].mark, _between(way, 0.3), size, colour, theme.ink)] if owner is not None else []
            )
    for link, lane in lanes.items():
        if length := _length(places, link):
            parts.append(_disc(length, _between(lane, 0.56), size, WHITE, theme.ink))
    corners = list(centres.values())
    sides = {place: _free_side(centre, lanes.values()) for place, centre in centres.items()}
    for place, (x, y) in centres.items():
        name = context.voice.say(context.setup.name(type, place, ()))
        width, level = ems(name) * size, y + sides[place] * (_RADIUS + size * 0.8)
        plate = tag("rect", x=x - width / 2, y=level - size * 0.6, width=width, height=size * 1.2, rx=8, fill=WHITE)
        face = _place(context, context.icon_of(type, place), (x, y))
        label = tag("g", plate, opacity=0.85) + text(name, (x, level), size, theme.ink, bold=True)
        parts.append(tag("g", tag("title", safe(name)) + face + label, class_="place", data_subject=f"{type}:{place}"))
        corners += [(x - width / 2 + 30, level), (x + width / 2 - 30, level)]
    for layer, item, (x, y) in _standing(items, centres, sides):
        piece = draw_piece(context, layer, item, seats, lettering / _PIECE)
        parts.append(tag("g", piece, transform=f"translate({number(x)} {number(y)}) scale({_PIECE})"))
        corners.append((x, y))
    return Drawn("".join(parts), Bounds.around(corners, 40))


def _place(context: DrawingContext, icon: str | None, centre: Point) -> str:
    """A place with no icon is a dot, which cannot be taken for a pale piece. It is as easy to tap as any other."""
    theme, (x, y) = context.theme, centre
    if icon:
        circle = tag("circle", cx=x, cy=y, r=_RADIUS, fill=theme.board, stroke=theme.ink, stroke_width=4)
        return circle + context.icons.placed(icon, centre, 34)
    dot = tag("circle", cx=x, cy=y, r=_DOT, fill=theme.line, stroke=theme.ink, stroke_width=3)
    return tag("circle", cx=x, cy=y, r=_RADIUS, fill=theme.board, fill_opacity=0) + dot


def _lanes(places: Map, centres: Mapping[int, Point]) -> dict[int, list[Point]]:
    """The line of each link. Links between the same two places run side by side."""
    shared = defaultdict(list)
    with suppress(MissingBoxValue):
        for link, (one, other) in places.pairs.items():
            if one in centres and other in centres and centres[one] != centres[other]:
                shared[min(one, other), max(one, other)].append(link)
    lanes = {}
    for (one, other), links in shared.items():
        (x1, y1), (x2, y2) = ends = [centres[one], centres[other]]
        for at, link in enumerate(links):
            aside = (at - (len(links) - 1) / 2) * _LANE / dist(*ends)
            lanes[link] = [(x + (y2 - y1) * aside, y - (x2 - x1) * aside) for x, y in ends]
    return lanes


def _free_side(centre: Point, lanes: Iterable[Sequence[Point]]) -> int:
    """Where a place's name crosses fewest links: 1 for below it, or -1 for above."""
    leaving = [(near, far) for lane in lanes for near, far in (lane, lane[::-1]) if dist(near, centre) < 2 * _LANE]
    return -1 if sum((far[1] - near[1]) / dist(near, far) for near, far in leaving) > 0 else 1


def _length(places: Map, link: int) -> str:
    try:
        return "" if places.lengths is None else str(places.lengths[link])
    except MissingBoxValue:
        return "?"


def _standing(
    items: Sequence[tuple[str, Item]], centres: Mapping[int, Point], sides: Mapping[int, int]
) -> Iterator[tuple[str, Item, Point]]:
    """The first piece at a place covers it, and any others stand in rows of three, away from its name."""
    crowds = defaultdict(list)
    for layer, item in items:
        if "at" in item and item["at"].value in centres:
            crowds[item["at"].value].append((layer, item))
    for place, crowd in crowds.items():
        x, y = centres[place]
        for at, (layer, item) in enumerate(crowd):
            row, column = divmod(at, 3)
            yield layer, item, (x + (0, 46, -46)[column], y - sides[place] * (row * 46 + (14 if column else 0)))


def _between(way: Sequence[Point], share: float) -> Point:
    (x1, y1), (x2, y2) = way[:2]
    return x1 + (x2 - x1) * share, y1 + (y2 - y1) * share


def _line(points: Sequence[Point], colour: str, width: float) -> str:
    return tag("path", d=polyline(points), fill="none", stroke=colour, stroke_width=width, stroke_linejoin="round")


def _link(lane: Sequence[Point], colour: str, subject: str | None) -> str:
    """The second line is not painted. It is wide enough for a finger, where a page lets links be tapped."""
    return tag("g", _line(lane, colour, 7) + _line(lane, "none", 60), class_="link", data_subject=subject)


def _disc(words: str, centre: Point, size: float, fill: str, ink: str) -> str:
    radius = max(ems(words), 1) * size * 0.42 + 4
    shape = tag("circle", cx=centre[0], cy=centre[1], r=radius, fill=fill, stroke=ink, stroke_width=2.5)
    return shape + text(words, centre, size, legible_on(fill, ink))
