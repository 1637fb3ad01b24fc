"""A view drawn for a page: at a size in points, cut down to what matters, and annotated."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import groupby, pairwise
from math import dist
from typing import NamedTuple

from ruleloom.drawing.annotations import WARNING, arrow, badge, cross, highlight, with_call_outs
from ruleloom.drawing.board import draw_board, draw_pieces
from ruleloom.drawing.context import DrawingContext
from ruleloom.drawing.map import centres_of, draw_map, ring_round
from ruleloom.drawing.panels import Chip, Entry, group_order, panel_of
from ruleloom.drawing.routes import by_label, draw_routes, landmarks
from ruleloom.drawing.svg import Drawn, Point, ems, tag
from ruleloom.drawing.theme import Seat
from ruleloom.drawing.tiles import ONWARD, Band, Glyph, Tile, draw_tiles
from ruleloom.game.views import Item
from ruleloom.model import View

_LETTERING = 8.05  # points
_CELL = (19.0, 32.0)  # the usual range of a cell's width, in points
_BARE_CELL = 24.0  # the widest, where cells hold no words or icons

Target = tuple[str, object]  # a type and a value: a cell, or what the first property of a stop or a row holds


class Emphasis(NamedTuple):
    only: Collection[Target] | None = None
    shown: Collection[str] = ()  # the layers and properties to keep; all, if it names none of that sort
    marks: Sequence[tuple[Target, str]] = ()  # each with the words of its badge
    crosses: Collection[Target] = ()
    arrows: Sequence[Sequence[Target]] = ()
    jumps: Sequence[Sequence[Target]] = ()  # moves that do not pass through what lies between


class Space(NamedTuple):
    """Widths in points."""

    wanted: float  # for a board, which grows past this only to keep its cells legible
    most: float


class Vignette(NamedTuple):
    drawn: Drawn
    scale: float = 1.0  # points to one of its units
    label: str = ""


def draw_scenes(
    context: DrawingContext,
    view: View,
    layers: Mapping[str, Sequence[Item]],
    seats: Sequence[Seat],
    emphasis: Emphasis,
    space: Space,
) -> list[Vignette]:
    """One scene, or one for each label of a path view. There is none if the view has nothing to show."""
    named, only = [id for id in layers if id in emphasis.shown], emphasis.only
    layers = {
        id: [item for item in layers[id] if only is None or "along" in item or _target(view, item) in only]
        for id in named or layers
    }
    if view["shape"] == "board":
        return _board(context, layers, seats, emphasis, space)
    if view["shape"] == "map":
        return _map(context, str(view["places"]), layers, seats, emphasis, space)
    if view["shape"] != "path":
        return _panels(context, view, layers, seats, emphasis, space)
    cards = [card for items in layers.values() for card in by_label(context, items)]
    return [_path(context, view, items, emphasis, space)._replace(label=label) for label, items in cards]


def _path(context: DrawingContext, view: View, items: Sequence[Item], emphasis: Emphasis, space: Space) -> Vignette:
    drawn = draw_routes(context, items)
    *on_the_way, end = landmarks(context, items)
    points: dict[Target, Point] = {_target(view, items[0]): end}
    points |= {("Number", step): point for step, point in enumerate(on_the_way)}
    notes = [(points[target], words) for target, words in emphasis.marks if words and target in points]
    # The picture gives way to the words, which keep their size.
    room = space.most - max((_LETTERING * (ems(words) + 0.5) for _, words in notes), default=0)
    scale = min(_CELL[1] / 100, max(room, space.most / 4) / drawn.bounds.width)
    drawn = with_call_outs(drawn, notes, _LETTERING / scale, context.theme.ink)
    return Vignette(drawn, min(scale, space.most / drawn.bounds.width))


def _target(view: View, item: Item) -> Target:
    shown = item["at"] if view["places"] else next(iter(item.values()))
    return shown.type, shown.value


def _board(
    context: DrawingContext,
    layers: Mapping[str, Sequence[Item]],
    seats: Sequence[Seat],
    emphasis: Emphasis,
    space: Space,
) -> list[Vignette]:
    board = context.setup.components.board
    places = board.places if board else ()
    cells = [cell for cell in range(len(places)) if emphasis.only is None or ("Cell", cell) in emphasis.only]
    if not cells:
        return []
    centres: dict[Target, Point] = {("Cell", cell): context.grid.centre(*places[cell]) for cell in cells}
    span = max(max(axis) - min(axis) for axis in zip(*centres.values(), strict=True)) + 125
    rim = _LETTERING * 1.7
    info = context.setup.rules["board"]
    widest = _CELL[1] if info and info["ground"] else _BARE_CELL
    scale = min(max((space.wanted - rim) / span, _CELL[0] / 100), widest / 100, (space.most - rim) / span)
    context = context._replace(lettering=_LETTERING / scale)
    pieces = draw_pieces(context, layers, seats, context.lettering)
    drawn = draw_board(context, pieces, False, (), True, context.lettering, only=cells)
    taken = {("Cell", item["at"].value) for items in layers.values() for item in items}
    over = _annotations(context, emphasis, centres, context.grid.outline, taken, widest == _BARE_CELL)
    return [Vignette(drawn._replace(body=drawn.body + over), scale)]


def _map(
    context: DrawingContext,
    type: str,
    layers: Mapping[str, Sequence[Item]],
    seats: Sequence[Seat],
    emphasis: Emphasis,
    space: Space,
) -> list[Vignette]:
    every = enumerate(centres_of(context.setup.components.maps[type]))
    shown = {place: centre for place, centre in every if emphasis.only is None or (type, place) in emphasis.only}
    if not shown:
        return []
    scale = _CELL[1] / 100
    for _ in range(3):  # larger labels widen the picture, which shrinks them again
        context = context._replace(lettering=_LETTERING / scale)
        drawn = draw_map(context, type, layers, seats, context.lettering, shown)
        scale = min(scale, space.most / drawn.bounds.width)
    centres: dict[Target, Point] = {(type, place): centre for place, centre in shown.items()}
    over = _annotations(context, emphasis, centres, ring_round, ())
    return [Vignette(drawn._replace(body=drawn.body + over), scale)]


def _annotations(
    context: DrawingContext,
    emphasis: Emphasis,
    centres: Mapping[Target, Point],
    outline: Callable[[Point], str],
    taken: Collection[Target],  # a cross or a badge stands aside from the pieces on these
    bare: bool = False,  # the others hold no words or icons
) -> str:
    marks = [(target, words) for target, words in emphasis.marks if target in centres]
    rings = "".join(outline(centres[target]) for target, _ in marks)
    over = [tag("path", d=rings, fill="none", stroke=highlight(context)[1], stroke_width=10, stroke_linejoin="round")]
    for way in emphasis.arrows:
        points = [point for point, _ in groupby(centres[target] for target in way if target in centres)]
        if len(points) > 1:
            for end, next_to in ((0, 1), (-1, -2)):
                points[end] = _short_of(points[end], points[next_to], 34 if way[end] in taken else 10)
            over.append(arrow(points, WARNING, 9))
    for way in emphasis.jumps:
        stops = [point for point, _ in groupby(centres[target] for target in way if target in centres)]
        over += [arrow(_bow(start, end), context.theme.ink, 7, dashed=True) for start, end in pairwise(stops)]
    for target, (x, y) in centres.items():
        if target in emphasis.crosses:
            over.append(cross((x - 27, y - 27), 14) if target in taken else cross((x, y), 22))
    for target, words in marks:
        if words:
            (x, y), aside = centres[target], 30 if target in taken or not bare else 0
            over.append(badge(words, (x + aside, y - aside), context.lettering, context.theme.ink))
    return "".join(over)


def _bow(start: Point, end: Point) -> list[Point]:
    """A curve that bends away from the straight line, and stops short of both ends."""
    across, down, margin = end[0] - start[0], end[1] - start[1], 30 / dist(start, end)
    bend = min(0.6, 200 / dist(start, end))
    shares = [margin + (1 - 2 * margin) * step / 10 for step in range(11)]
    offsets = [(share, bend * share * (1 - share)) for share in shares]
    return [(start[0] + across * on + down * off, start[1] + down * on - across * off) for on, off in offsets]


def _short_of(end: Point, neighbour: Point, gap: float) -> Point:
    """Draw an arrow's end back from the middle of its cell, so that the piece there can still be seen."""
    share = gap / dist(end, neighbour)
    return end[0] + (neighbour[0] - end[0]) * share, end[1] + (neighbour[1] - end[1]) * share


def _panels(
    context: DrawingContext,
    view: View,
    layers: Mapping[str, Sequence[Item]],
    seats: Sequence[Seat],
    emphasis: Emphasis,
    space: Space,
) -> list[Vignette]:
    entries = []
    for layer in view["layers"]:
        usual = layer["id"] if context.icons.has(layer["id"]) else None
        for item in sorted(layers.get(layer["id"], ()), key=group_order):
            entry = panel_of(context, view, layer, [item], seats).entries[0]
            own = next((chip.icon for field in entry.fields[:1] for chip in field.chips), None)
            entries.append((_target(view, item), entry._replace(icon=entry.icon or own or usual)))
    badges, bands = dict(emphasis.marks), []
    fields = {field.id for _, entry in entries for field in entry.fields}
    kept = fields.intersection(emphasis.shown) or fields
    for title, group in groupby(entries, lambda entry: entry[1].group):
        sign = ONWARD if view["shape"] == "track" and not title else ""
        tiles = [
            _tile(entry, kept)._replace(
                sign=sign, badge=badges.get(target, ""), marked=target in badges, crossed=target in emphasis.crosses
            )
            for target, entry in group
        ]
        bands.append(Band([tiles[0]._replace(sign=""), *tiles[1:]], title))
    index = {target: at for at, (target, _) in enumerate(entries)}
    ways = [*emphasis.arrows, *emphasis.jumps]
    hops = [pair for way in ways for pair in pairwise(index[target] for target in way if target in index)]
    return [Vignette(draw_tiles(context, bands, space.most, hops))] if entries else []


def glyph_of(chip: Chip) -> Glyph:
    """A value as its icon or, if it has none, as its words. Either is in its owner's colour."""
    colour = chip.seat.colour if chip.seat else None
    return Glyph(icon=chip.icon, colour=colour) if chip.icon else Glyph(chip.text, colour=colour, bold=True)


def _tile(entry: Entry, kept: Collection[str]) -> Tile:
    chips = entry.fields[0].chips if entry.fields else []
    colour = entry.owner.colour if entry.owner else None
    lines = [[Glyph(" ".join(chip.text for chip in chips), colour=colour, bold=True)]]
    for field in entry.fields[1:]:
        if field.chips and field.id in kept:
            line = [Glyph(icon=field.icon)] if field.icon else []
            line += [Glyph(field.heading)] if field.heading else []
            lines.append(line + [glyph for chip in field.chips for glyph in (Glyph(" "), glyph_of(chip))])
    return Tile([Glyph(icon=entry.icon, colour=colour)] if entry.icon else [], lines)
