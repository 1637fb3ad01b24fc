"""Routes on a small grid: each starts heading north, and turns before every step."""

from collections.abc import Sequence
from itertools import pairwise, permutations
from math import atan2, degrees, dist
from typing import NamedTuple

from ruleloom.drawing.colours import WHITE, legible_on, mix
from ruleloom.drawing.context import DrawingContext
from ruleloom.drawing.grid import Grid, towards
from ruleloom.drawing.svg import Bounds, Drawn, Point, number, polyline, tag, text
from ruleloom.game.views import Item

_START = (0.0, 0.0)


class Diagram(NamedTuple):
    """The routes that share a label."""

    label: str
    svg: str


class _Route(NamedTuple):
    number: str
    cells: list[Point]  # from the start
    facings: list[int]
    known: bool


def by_label(context: DrawingContext, items: Sequence[Item]) -> list[tuple[str, list[Item]]]:
    groups: dict[object, tuple[str, list[Item]]] = {}
    for index, item in enumerate(items):
        label = item.get("label")
        key = repr(label.value) if label else index
        groups.setdefault(key, (context.voice.say(label.name) if label else "", []))[1].append(item)
    return list(groups.values())


def draw_routes(context: DrawingContext, items: Sequence[Item]) -> Drawn:
    """Draw routes on one grid, or side by side if one passes through the cell where another ends."""
    routes = [_route(context, item, index if len(items) > 1 else None) for index, item in enumerate(items, 1)]
    tangled = any(dist(route.cells[-1], cell) < 1 for route, other in permutations(routes, 2) for cell in other.cells)
    if not tangled:
        return _draw(context, routes)
    parts, left = [], 0.0
    drawings = [_draw(context, [route]) for route in routes]
    for drawn in drawings:
        parts.append(tag("g", drawn.body, transform=f"translate({number(left - drawn.bounds.left)} 0)"))
        left += drawn.bounds.width
    top = min(drawn.bounds.top for drawn in drawings)
    bottom = max(drawn.bounds.top + drawn.bounds.height for drawn in drawings)
    return Drawn("".join(parts), Bounds(0, top, left, bottom - top))


def landmarks(context: DrawingContext, items: Sequence[Item]) -> list[Point]:
    """Where a call-out can point on the first route: its start, the arrow of each step, and its end."""
    route = _route(context, items[0], None)
    steps = [((x1 + x2) / 2, (y1 + y2) / 2) for (x1, y1), (x2, y2) in pairwise(route.cells)]
    points = [towards(route.cells[-1], context.grid.degrees(facing), 42) for facing in route.facings]
    return [_START, *steps, max(points, default=route.cells[-1])]


def _route(context: DrawingContext, item: Item, index: int | None) -> _Route:
    cells, heading = [_START], 0
    for turn in item["turns"].value or ():
        heading += turn or 0
        cells.append(context.grid.step(cells[-1], heading))
    ends = item.get("ends")
    end_turns = ends.value if ends and item["turns"].known else None
    facings = [heading + (turn or 0) for turn in end_turns or ()]
    name = "" if index is None else context.voice.say(item["number"].name if "number" in item else index)
    return _Route(name, cells, facings, item["turns"].known and (ends is None or ends.known))


def _distinct(points: Sequence[Point]) -> list[Point]:
    return list({(round(x / 5), round(y / 5)): (x, y) for x, y in points}.values())


def _draw(context: DrawingContext, routes: Sequence[_Route]) -> Drawn:
    grid, theme = context.grid, context.theme
    visited = _distinct([cell for route in routes for cell in route.cells])
    around = _distinct([grid.step(cell, way) for cell in visited for way in range(grid.directions)])
    bounds = Bounds.around(visited, 90)
    faint = mix(theme.line, WHITE, 0.45)
    parts = [_edges(grid, around, bounds, faint)]
    lit = WHITE if context.icons.ink_saver else mix(theme.accent, WHITE, 0.86)
    start, pointer = theme.paths.get("start", lit), theme.paths.get("pointer", theme.ink)
    outlines = "".join(map(grid.outline, visited))
    parts.append(tag("path", d=outlines, fill=lit, stroke=theme.line, stroke_width=3))
    parts.append(tag("path", d=grid.outline(_START), fill=start, stroke=theme.ink, stroke_width=4))
    parts += [_line(route, theme.paths.get("steps", theme.accent)) for route in routes]
    if any(len(route.cells) > 1 or route.known for route in routes):
        parts.append(tag("path", d="M0 -31L25 27L0 14L-25 27Z", fill=pointer, stroke=start, stroke_width=4))
    parts += [_end(context, route) for route in routes]
    return Drawn(tag("g", "".join(parts), stroke_linejoin="round", stroke_linecap="round"), bounds)


def _edges(grid: Grid, cells: Sequence[Point], bounds: Bounds, colour: str) -> str:
    """Draw the outlines of the neighbouring cells, clipped to the picture."""
    lines = set()
    for corners in map(grid.corners, cells):
        for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
            if ends := _clipped(start, end, bounds):
                lines.add(polyline(sorted((round(x), round(y)) for x, y in ends)))
    return tag("path", d="".join(sorted(lines)), fill="none", stroke=colour, stroke_width=2.5)


def _clipped(start: Point, end: Point, bounds: Bounds) -> list[Point]:
    """The ends of the part of a line that is 6 units or more inside `bounds`. Empty if there is none."""
    first, last = 0.0, 1.0
    for axis in (0, 1):
        low, length = bounds[axis] + 6 - start[axis], bounds[axis + 2] - 12
        change = (end[axis] - start[axis]) or 1e-9
        enters, leaves = sorted([low / change, (low + length) / change])
        first, last = max(first, enters), min(last, leaves)
    shares = (first, last) if first < last else ()
    return [(start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share) for share in shares]


def _line(route: _Route, colour: str) -> str:
    if len(route.cells) < 2:
        return ""
    heads = ""
    for start, end in pairwise(route.cells):
        angle = degrees(atan2(end[0] - start[0], start[1] - end[1]))
        tip = towards(start, angle, dist(start, end) / 2 + 17)
        heads += polyline([tip, towards(tip, angle + 150, 29), towards(tip, angle - 150, 29)]) + "Z"
    line = tag("path", d=polyline(route.cells), fill="none", stroke=colour, stroke_width=9)
    return line + tag("path", d=heads, fill=colour)


def _end(context: DrawingContext, route: _Route) -> str:
    """Draw the end of a route: a disc, with a hollow arrowhead for each allowed facing."""
    theme, end = context.theme, route.cells[-1]
    letters = context.lettering if route.number else 0
    radius = max(18, letters * 0.58)
    tip, base, spread = radius + 31, radius + 7, 27 * 25 / (radius + 7)
    points = "".join(
        polyline([towards(end, angle, tip), towards(end, angle + spread, base), towards(end, angle - spread, base)])
        + "Z"
        for angle in map(context.grid.degrees, route.facings)
    )
    disc, edge = theme.paths.get("steps", theme.accent), theme.paths.get("ends", theme.ink)
    arrows = tag("path", d=points, fill=WHITE, stroke=edge, stroke_width=5.5) if points else ""
    if route.known and len(route.cells) == 1 and not route.number:
        return arrows
    ring = tag("circle", cx=end[0], cy=end[1], r=radius, fill=disc)
    mark = route.number if route.known else f"{route.number}?"
    ink = legible_on(disc, theme.ink)
    return arrows + ring + text(mark, end, 27, ink, room=radius * 5 / 3, bold=True, least=letters)
