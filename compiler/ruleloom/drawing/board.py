"""A hex or square board, and the pieces on it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from math import ceil, sqrt

from ruleloom.drawing.colours import WHITE, legible_on, luminance, mix
from ruleloom.drawing.context import DrawingContext
from ruleloom.drawing.grid import PITCH, towards
from ruleloom.drawing.svg import Bounds, Drawn, Point, ems, number, polyline, safe, tag, text
from ruleloom.drawing.theme import Seat, kinds_of_cell
from ruleloom.game.views import Item
from ruleloom.runtime.board import cell_name

_RIM_LETTERS = 27  # font sizes, in hundredths of a cell
_BADGE_LETTERS = 21
_ORIGIN = (0.0, 0.0)


def _places(context: DrawingContext) -> Sequence[tuple[int, int]]:
    board = context.setup.components.board
    return board.places if board else ()


def draw_board(
    context: DrawingContext,
    pieces: Sequence[str],
    names: bool,
    marked: Collection[str],
    rim: bool,
    lettering: float = 0,
    only: Sequence[int] = (),  # the cells to draw, if not all
) -> Drawn:
    grid, theme = context.grid, context.theme
    cells = only or range(len(_places(context)))
    places = [_places(context)[cell] for cell in cells]
    if not places:
        return Drawn(text("?", _ORIGIN, 50, theme.line) + tag("g", class_="pieces"), Bounds(-200, -50, 400, 100))
    centres = [grid.centre(*place) for place in places]
    context = context._replace(lettering=lettering)
    inner = Bounds.around((corner for centre in centres for corner in grid.corners(centre)), 0)
    # The cells cover all of this stroke but the part round the board's edge.
    edge = "".join(map(grid.outline, centres))
    parts = [tag("path", d=edge, fill="none", stroke=theme.ink, stroke_width=9, stroke_linejoin="round")]
    parts += [_cell(context, index, names) for index in cells]
    rings = "".join(grid.outline(grid.centre(*place)) for place in places if cell_name(*place) in marked)
    if rings:
        parts.append(tag("path", d=rings, fill="none", stroke=theme.accent, stroke_width=9, pointer_events="none"))
    size = max(_RIM_LETTERS, lettering)
    if rim:
        parts += _rim(context, places, inner, size)
    parts.append(tag("g", "".join(pieces), class_="pieces", pointer_events="none"))
    room = size * 1.7 if rim else 10
    bounds = Bounds(inner.left - room, inner.top - room, inner.width + room + 10, inner.height + room + 10)
    return Drawn("".join(parts), bounds)


def _rim(context: DrawingContext, places: Sequence[tuple[int, int]], inner: Bounds, size: float) -> list[str]:
    grid, colour = context.grid, context.theme.ink
    letters = {cell_name(column, 1)[0]: (grid.centre(column, 1)[0], inner.top - size + 1) for column, _ in places}
    numbers = {str(row): (inner.left - size, grid.centre(1, row)[1]) for _, row in places}
    return [text(name, point, size, colour) for name, point in {**letters, **numbers}.items()]


def _cell(context: DrawingContext, index: int, names: bool) -> str:
    setup, theme, place = context.setup, context.theme, _places(context)[index]
    centre, name = context.grid.centre(*place), cell_name(*place)
    x, y = centre
    board, colour, sign, title = setup.rules["board"], theme.board, "", name
    if board and board["ground"]:
        kinds = setup.components.cells["Cell", "kind"]
        kind = kinds_of_cell(setup.game)[kinds[index]]
        word = context.voice.say(setup.game.member(board["ground"], kinds[index]))
        colour, title = theme.cells.get(kind, colour), f"{name} {word}"
        # Where most cells are of one kind, that kind is drawn faintly and not named.
        backdrop = kinds.count(kinds[index]) * 2 > len(kinds)
        if context.icons.has(kind):
            drop, size = (10, 62) if names else (0, 72)
            sign = context.icons.placed(kind, (x, y + drop), 34 if backdrop else size)
            # Plain `opacity` would give each cell a layer of its own, which makes a PDF slow to open.
            sign = tag("g", sign, fill_opacity=0.4, stroke_opacity=0.4) if backdrop else sign
        elif not backdrop:
            point, ink = (x, y + 4 if names else y), legible_on(colour, theme.ink)
            sign = text(word, point, 26, ink, room=84, bold=True, least=context.lettering, height=60)
    line = theme.line if luminance(colour) > luminance(theme.line) * 1.3 else mix(colour, theme.ink, 0.45)
    shape = tag("path", d=context.grid.outline(centre), fill=colour, stroke=line, stroke_width=2.5)
    letters, faint = max(20, context.lettering), mix(legible_on(colour, theme.ink), colour, 0.2)
    label = text(name, (x, y - 43 + letters / 2), letters, faint) if names else ""
    return tag("g", tag("title", safe(title)) + shape + sign + label, class_="cell", data_cell=name)


def draw_pieces(
    context: DrawingContext, layers: Mapping[str, Sequence[Item]], seats: Sequence[Seat], lettering: float = 0
) -> list[str]:
    """Draw an SVG fragment for each piece. Pieces that share a cell are shrunk and set side by side."""
    placed = [(layer, item) for layer, items in layers.items() for item in items if item["at"].value is not None]
    crowds = Counter(item["at"].value for _, item in placed)
    seen: Counter[int] = Counter()
    pieces = []
    for layer, item in placed:
        cell = item["at"].value
        side = ceil(sqrt(crowds[cell]))
        row, column = divmod(seen[cell], side)
        seen[cell] += 1
        x, y = context.grid.centre(*_places(context)[cell])
        gap = PITCH * 0.88 / side
        x, y = x + (column - (side - 1) / 2) * gap, y + (row - (ceil(crowds[cell] / side) - 1) / 2) * gap
        transform = f"translate({number(x)} {number(y)})" + (f" scale({1 / side:.3g})" if side > 1 else "")
        name = cell_name(*_places(context)[cell])
        pieces.append(tag("g", draw_piece(context, layer, item, seats, lettering), transform=transform, data_at=name))
    return pieces


def draw_piece(context: DrawingContext, layer: str, item: Item, seats: Sequence[Seat], lettering: float) -> str:
    theme, icons = context.theme, context.icons
    given = {name: shown for name, shown in item.items() if shown.value is not None}
    seat = seats[given["owner"].value] if "owner" in given else None
    label = context.voice.say(given["label"].name) if "label" in given else ""
    icon = context.icon_of(given["icon"].type, given["icon"].value) if "icon" in given else None
    if "icon" in given and not icon:
        label = label or context.voice.say(given["icon"].name)[:2]
    icon = icon or (layer if icons.has(layer) else None)
    unowned = WHITE if icons.ink_saver else mix(theme.ink, WHITE, 0.3)
    colour = seat.colour if seat else unowned
    mark = " ".join(filter(None, [seat.mark if seat else "", label]))
    if "facing" in given:
        body = _body(colour, theme.ink, context.grid.degrees(given["facing"].value))
    elif icon and (seat is None or icons.takes_colour(icon)):
        badge = _badge(mark, (24, 30), colour, theme.ink, lettering)
        return icons.placed(icon, _ORIGIN, 88, seat and seat.colour) + badge
    else:
        body = _body(colour, theme.ink, None)
    if not icon:
        return body + text(mark, _ORIGIN, 36, legible_on(colour, theme.ink), room=56, bold=True)
    # The badge goes opposite the point that shows the facing.
    behind = context.grid.degrees(given["facing"].value) + 180 if "facing" in given else 140
    face = tag("circle", r=29, fill=WHITE) + icons.placed(icon, _ORIGIN, 47, seat and seat.colour)
    return body + face + _badge(mark, towards(_ORIGIN, behind, 37), colour, theme.ink, lettering)


def _body(colour: str, ink: str, degrees: float | None) -> str:
    """Draw a disc, with a point towards `degrees` if the piece has a facing."""
    look = {"fill": colour, "stroke": ink, "stroke_width": 3, "stroke_linejoin": "round"}
    if degrees is None:
        return tag("circle", r=38, **look)
    tip = polyline([(-17, -44), (0, -62), (17, -44), (0, -47)]) + "Z"
    shapes = tag("path", d="M0 -62L28 -24A37 37 0 1 1 -28 -24Z", **look)
    return tag("g", shapes + tag("path", d=tip, fill=ink), transform=f"rotate({number(degrees)})")


def _badge(mark: str, centre: Point, colour: str, ink: str, lettering: float) -> str:
    if not mark:
        return ""
    size = max(_BADGE_LETTERS, lettering)
    height = size + 7.0
    width = max(height if len(mark) == 1 else 46.0, ems(mark) * lettering + 7)
    x, y = centre
    plate = tag("rect", x=x - width / 2, y=y - height / 2, width=width, height=height, rx=14, fill=colour)
    words = text(mark, centre, size, legible_on(colour, ink), room=width - 7, bold=True)
    return tag("g", plate, stroke=ink, stroke_width=2.5) + words
