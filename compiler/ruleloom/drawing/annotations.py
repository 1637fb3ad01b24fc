"""What a teacher draws over a picture: highlights, crosses, badges and arrows."""

from collections.abc import Sequence
from math import atan2, degrees, dist

from ruleloom.drawing.colours import WHITE, legible_on, mix
from ruleloom.drawing.context import DrawingContext
from ruleloom.drawing.grid import towards
from ruleloom.drawing.svg import Bounds, Drawn, Point, ems, polyline, tag, text

WARNING = "#d1372c"
_GOLD = "#f2b705"
_ROUND = {"fill": "none", "stroke_linecap": "round", "stroke_linejoin": "round"}


def highlight(context: DrawingContext) -> tuple[str, str]:
    """The fill and the outline of what is marked."""
    return (WHITE, context.theme.ink) if context.icons.ink_saver else (mix(_GOLD, WHITE, 0.8), _GOLD)


def arrow(points: Sequence[Point], colour: str, weight: float, dashed: bool = False) -> str:
    """A line through the points, with a head at the last. Its white edge keeps it clear on any ground."""
    (x1, y1), tip = points[-2], points[-1]
    back = degrees(atan2(x1 - tip[0], tip[1] - y1))
    head = polyline([tip, towards(tip, back - 27, weight * 3.6), towards(tip, back + 27, weight * 3.6)]) + "Z"
    clear = [point for point in points[1:-1] if dist(point, tip) > weight * 2.5]  # of the head
    line = polyline([points[0], *clear, towards(tip, back, weight * 2.5)])
    edge = tag("path", d=line, stroke=WHITE, stroke_width=weight * 1.6, **_ROUND)
    edge += tag("path", d=head, stroke=WHITE, stroke_width=weight * 0.6, **_ROUND)
    dashes = f"{weight:g} {weight * 1.9:g}" if dashed else None
    shaft = tag("path", d=line, stroke=colour, stroke_width=weight, stroke_dasharray=dashes, **_ROUND)
    return edge + shaft + tag("path", d=head, fill=colour)


def cross(centre: Point, reach: float) -> str:
    x, y = centre
    lines = "".join(polyline([(x - reach, y - slope), (x + reach, y + slope)]) for slope in (reach, -reach))
    strokes = ((WHITE, reach * 0.75), (WARNING, reach * 0.48))
    return "".join(tag("path", d=lines, stroke=colour, stroke_width=weight, **_ROUND) for colour, weight in strokes)


def badge(words: str, centre: Point, size: float, colour: str) -> str:
    height = size * 1.5
    width = max(height, (ems(words) + 0.6) * size)
    plate = {"x": centre[0] - width / 2, "y": centre[1] - height / 2, "width": width, "height": height}
    shape = tag("rect", **plate, rx=height / 2, fill=colour, stroke=WHITE, stroke_width=size / 10)
    return shape + text(words, centre, size, legible_on(colour, "#000000"), bold=True)


def with_call_outs(drawn: Drawn, notes: Sequence[tuple[Point, str]], size: float, colour: str) -> Drawn:
    """Write each note to the right of the picture, with a line that stops just short of its point."""
    left, top, width, height = drawn.bounds
    margin, level, parts = left + width, top - size / 2, []
    for (x, y), words in sorted(notes, key=lambda note: note[0][1]):
        level = max(y, level + size * 1.5)
        line = polyline([(x + size * 0.8, y), (margin - size / 2, y), (margin, level)])
        parts.append(tag("path", d=line, stroke=colour, stroke_width=size / 14, **_ROUND))
        parts.append(text(words, (margin + size / 3, level), size, colour, anchor="start"))
    width += max((size * (ems(words) + 0.5) for _, words in notes), default=0)
    return Drawn(drawn.body + "".join(parts), Bounds(left, top, width, max(height, level + size - top)))
