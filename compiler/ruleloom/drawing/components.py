"""The rows of a box's tables, drawn as cards, tiles and counters."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ruleloom.drawing.colours import WHITE
from ruleloom.drawing.context import DrawingContext
from ruleloom.drawing.panels import Chip, Field, chips_of
from ruleloom.drawing.routes import draw_routes
from ruleloom.drawing.svg import Bounds, Drawn, ems, tag, text
from ruleloom.game.boxes.components import applies, rows_for
from ruleloom.game.setup import Setup
from ruleloom.game.views import Item, Shown
from ruleloom.model import Column, ComponentTable
from ruleloom.runtime.components import EmptyCell

_SIZES = {"card": (63, 88), "tile": (45, 45), "counter": (30, 30)}  # mm; faces are drawn in units of 0.1 mm
_LEAST = 32.4  # 8 pt, even on a face that is printed an eighth smaller to leave room for a note


class Face(NamedTuple):
    title: str
    svg: str  # sized in mm, with its own outline
    copies: int  # from a column named `count`
    invented: bool


class Kit(NamedTuple):
    """All the faces of one table."""

    sheet: str
    title: str
    shape: str  # card, tile or counter
    width: int  # mm
    height: int
    faces: list[Face]


def kit_of(context: DrawingContext, table: ComponentTable, routes: Sequence[Item]) -> Kit:
    """Draw a table. Rows that share a numbered key make one card, and each route goes on the face it labels."""
    setup, voice = context.setup, context.voice
    key = _numbered_key(setup, table)
    type = key["type"] if key else table["type"]
    rows = rows_for(table, setup.box, setup.settings.players)
    drawn: dict[int, list[Item]] = {}
    for item in routes:
        if "label" in item and item["label"].type == type:
            drawn.setdefault(item["label"].value, []).append(item)
    facts = sum(not column["key"] for column in table["columns"])
    small_shape = "tile" if facts > 2 else "counter"
    shape = "card" if key or drawn or facts > 8 else small_shape
    faces = []
    for value, group in rows_by_face(setup, table).items():
        title, icon = _heading(context, table, group[0])
        title = voice.say(setup.name(type, value, ())) if key else title
        shared = key if len(group) > 1 else None
        fields = [field for row in group for field in _fields(context, table, row, shared)]
        card_routes = drawn.get(value, [])
        if card_routes:
            fields = [_summary(context, table, row, shared) for row in group]
        width, height = _SIZES[shape]
        face = _face(context, Bounds(0, 0, width * 10, height * 10), title, icon, fields, card_routes)
        count = rows[group[0]].cells.get("count")
        origins = {rows[row].origin or (setup.box.origin if setup.box and rows[row].line else "") for row in group}
        svg = context.svg(face, title, class_="face", width=f"{width}mm", height=f"{height}mm")
        faces.append(Face(title, svg, count if isinstance(count, int) else 1, "invented" in origins))
    return Kit(table["sheet"], voice.text(f"type.{type}"), shape, *_SIZES[shape], faces)


def rows_by_face(setup: Setup, table: ComponentTable) -> dict[int, list[int]]:
    """The rows on each face, in the order of the kit's faces."""
    key = _numbered_key(setup, table)
    groups: dict[int, list[int]] = {}
    for row in range(len(rows_for(table, setup.box, setup.settings.players))):
        groups.setdefault(setup.components.cells[table["type"], key["name"]][row] if key else row, []).append(row)
    return dict(sorted(groups.items()))


def _numbered_key(setup: Setup, table: ComponentTable) -> Column | None:
    return next((column for column in _columns_of_kind(setup, table, "numbered") if column["key"]), None)


def _columns_of_kind(setup: Setup, table: ComponentTable, kind: str) -> list[Column]:
    types = setup.rules["types"]
    return [column for column in table["columns"] if column["type"] in types and types[column["type"]]["kind"] == kind]


def _shown(context: DrawingContext, table: ComponentTable, column: Column, row: int) -> Shown:
    setup, where = context.setup, (table["type"], column["name"])
    value = setup.components.cells[where][row]
    if isinstance(value, EmptyCell):
        return Shown(column["type"], None, "?", not applies(setup.machine, table, column, row))
    return Shown(column["type"], value, None)


def _heading(context: DrawingContext, table: ComponentTable, row: int) -> tuple[str, str | None]:
    """A row's name, and the icon of the row or of its first enum."""
    setup = context.setup
    enums = _columns_of_kind(setup, table, "enum")
    icons = [context.icon_of(column["type"], _shown(context, table, column, row).value) for column in enums[:1]]
    name = setup.name(table["type"], row, ())
    keys = [column for column in table["columns"] if column["key"] and column["type"] != "Players"]
    if len(keys) == 1 and keys[0] in enums and not setup.components.names[table["type"]][row]:
        name = setup.name(keys[0]["type"], _shown(context, table, keys[0], row).value, ())
    return context.voice.say(name), context.icon_of(table["type"], row) or next(iter(icons), None)


def _fields(context: DrawingContext, table: ComponentTable, row: int, shared: Column | None) -> Iterator[Field]:
    """The values to print for a row. If several rows share a card by the key `shared`, other keys tell them apart."""
    voice = context.voice
    for column in table["columns"]:
        if column["key"] and (not shared or column is shared or column["type"] in ("Players", "Word")):
            continue
        shown, name = _shown(context, table, column, row), column["name"]
        if shown.value is not None or not shown.known:
            chips = chips_of(context, shown, ()) or [Chip(voice.say(False if shown.type == "Flag" else None))]
            game = context.setup.game
            title = voice.say(game.label(f"column.{table['sheet']}.{name}", game.column_title(table["sheet"], name)))
            yield Field(name, title, name if context.icons.has(name) else None, chips)


def _summary(context: DrawingContext, table: ComponentTable, row: int, shared: Column | None) -> Field:
    """A whole row as one line of text, to go under a picture."""
    words = [", ".join(chip.text for chip in field.chips) for field in _fields(context, table, row, shared)]
    return Field("", " | ".join(words), None, [])


def _face(
    context: DrawingContext, size: Bounds, title: str, icon: str | None, fields: Sequence[Field], routes: Sequence[Item]
) -> Drawn:
    theme, ink_saver = context.theme, context.icons.ink_saver
    width, height = size.width, size.height
    band, margin = min(120.0, height * 0.24), width * 0.06
    frame = {"x": 2, "y": 2, "width": width - 4, "height": height - 4, "rx": 28}
    head = f"M2 {band:g}V30a28 28 0 0 1 28 -28H{width - 30:g}a28 28 0 0 1 28 28V{band:g}Z"
    parts = [tag("rect", fill=theme.paper, **frame)]
    parts.append(tag("path", d=head, fill=WHITE if ink_saver else theme.accent, stroke=theme.accent, stroke_width=2))
    left = margin + (band * 0.88 if icon else 0)
    if icon:
        centre = (margin + band * 0.34, band / 2 + 1)
        parts.append(tag("circle", cx=centre[0], cy=centre[1], r=band * 0.42, fill=WHITE))
        parts.append(context.icons.placed(icon, centre, band * 0.66))
    colour, letters = theme.ink if ink_saver else theme.on_accent, band * (0.6 if title.isdecimal() else 0.44)
    point, across = (left, band / 2), width - margin - left
    parts.append(text(title, point, letters, colour, room=across, anchor="start", bold=True, least=_LEAST, height=band))
    room = height - band - 2 * margin * 0.6
    pitch = min(60.0 if routes else 76.0, room * (0.4 if routes else 1) / max(len(fields), 1))
    rest = room - pitch * len(fields)
    top = band + margin * 0.6
    if routes:
        space, bounds = Bounds(margin / 2, top, width - margin, rest), draw_routes(context, routes).bounds
        scale = min(space.width / bounds.width, space.height / bounds.height, 1.7)
        parts.append(draw_routes(context._replace(lettering=_LEAST / scale), routes).fitted(space, scale))
    elif icon and rest > 90:
        parts.append(context.icons.placed(icon, (width / 2, top + rest / 2), min(rest - 10, width / 2)))
    else:
        rest /= 2
    for index, field in enumerate(fields):
        parts.append(_fact(context, field, Bounds(margin, top + rest + index * pitch, width - 2 * margin, pitch)))
    parts.append(tag("rect", fill="none", stroke=theme.ink, stroke_width=3, **frame))
    return Drawn("".join(parts), size)


def _fact(context: DrawingContext, field: Field, line: Bounds) -> str:
    """Draw one field: its label on the left and its value on the right."""
    ink, middle = context.theme.ink, line.top + line.height / 2
    size, left, right = min(line.height * 0.66, 34 if field.chips else 42), line.left, line.left + line.width
    least = min(_LEAST, line.height)  # any larger, and the lines would overlap
    label = partial(text, fill=ink, least=least, height=line.height)
    if not field.chips:
        return label(field.heading, (left + line.width / 2, middle), size, room=line.width)
    parts = []
    pictured = [chip.icon for chip in field.chips if chip.icon]
    side = min(size * 1.35, line.width * 0.55 / len(field.chips))
    all_icons = len(pictured) == len(field.chips)
    if all_icons:
        for icon in reversed(pictured):
            parts.append(context.icons.placed(icon, (right - side / 2, middle), side))
            right -= side + 4
    words = "" if all_icons and len(pictured) > 1 else context.voice.say([chip.text for chip in field.chips])
    room = min((right - left) * 0.6, ems(words) * max(size * 1.1, least))
    parts.append(label(words, (right, middle), size * 1.1, room=room, anchor="end", bold=True))
    if field.icon:
        parts.append(context.icons.placed(field.icon, (left + size * 0.65, middle), size * 1.3))
        left += size * 1.55
    room = max(right - room - left - 10, 10)
    return "".join(parts) + label(field.heading, (left, middle), size * 0.9, room=room, anchor="start")
