"""Diagrams made of tiles: a flow, a plan of the table, a sum, or the stops of a track.

Lengths are in points. Words are wrapped and rows are broken to fit the width, so lettering never shrinks.
"""

import re
from collections.abc import Sequence
from itertools import groupby, zip_longest
from math import ceil
from typing import NamedTuple

from ruleloom.drawing.annotations import WARNING, arrow, badge, cross, highlight
from ruleloom.drawing.colours import WHITE, legible_on, mix
from ruleloom.drawing.context import DrawingContext
from ruleloom.drawing.svg import Bounds, Drawn, Point, ems, tag, text

ONWARD = "→"  # as a tile's `sign`, it is drawn as an arrow
_TYPE = 8.5
_LINE = 12.0
_SYMBOL = 24.0
_PAD = 5.0
_EDGE = 7.0  # round the diagram, for badges and outlines
_WIDEST = 130.0  # of a tile, unless it is stretched or one word is wider
# A Latin word, or one wide character, with the marks that may not begin a line.
_WORD = re.compile(r"\s+|[「（『]*(?:[\u2e80-\uffef]|[^\s\u2e80-\uffef]+)[，。、；：！？」）』]*")


class Glyph(NamedTuple):
    """Some words or an icon. Words with a colour stand on a plate of it."""

    text: str = ""
    icon: str | None = None
    colour: str | None = None
    bold: bool = False


class Tile(NamedTuple):
    symbols: Sequence[Glyph]  # drawn large, at the top
    lines: Sequence[Sequence[Glyph]]
    sign: str = ""  # what stands between it and the tile before
    badge: str = ""
    marked: bool = False
    crossed: bool = False


class Band(NamedTuple):
    """Tiles that begin a row of their own."""

    tiles: Sequence[Tile]
    title: str = ""
    stretched: bool = False  # to the whole width
    tray: bool = False  # the tiles lie on a tinted ground. With no title, they share that of the band before


def draw_tiles(
    context: DrawingContext,
    bands: Sequence[Band],
    width: float,
    arrows: Sequence[tuple[int, int]] = (),
    loop: str | None = None,
) -> Drawn:
    """`arrows` join tiles by their index among all. `loop` labels an arrow from the last tile back to the first."""
    theme, left = context.theme, 0.0 if loop is None else 14.0
    room = width - 2 * _EDGE - left
    parts: list[str] = []
    boxes: list[Bounds] = []
    trays: list[Bounds] = []
    top, upper = 0.0, None  # `upper` is the top of a tray that is not closed yet
    filled = [band for band in bands if band.tiles]
    for band, after in zip_longest(filled, filled[1:]):
        inset = _EDGE if band.tray else 0.0
        if band.tray and upper is None:
            upper, top = top, top + inset
        if band.title:
            parts.append(text(band.title, (inset, top + 4), _TYPE, theme.ink, anchor="start", bold=True))
            top += _LINE + 3
        signed = any(tile.sign for tile in band.tiles)
        gap = 17.0 if signed else 7.0
        across, side = _columns(band, bands, room - 2 * inset, gap)
        for start in range(0, len(band.tiles), across):
            row = band.tiles[start : start + across]
            faces = _faces(context, row, side)
            height = max(face.bounds.height for face in faces) + 2 * _PAD
            top += 16 if any(len(boxes) <= end < len(boxes) + len(row) for pair in arrows for end in pair) else 0
            for column, (tile, face) in enumerate(zip(row, faces, strict=True)):
                box = Bounds(inset + column * (side + gap), top, side, height)
                parts += [_sign(context, tile.sign, boxes[-1], box) if boxes else "", _tile(context, tile, face, box)]
                boxes.append(box)
            top += height + (16 if signed else 8)
        if upper is not None and not (after and after.tray and not after.title):
            ground = WHITE if context.icons.ink_saver else mix(theme.line, WHITE, 0.62)
            tray = {"y": upper, "width": room, "height": top - upper - 1, "rx": 8}
            parts.insert(0, tag("rect", **tray, fill=ground, stroke=theme.line))
            trays.append(Bounds(0, upper, room, top - upper - 1))
            top, upper = top + 5, None
    if not boxes:
        return Drawn("", Bounds(0, 0, 1, 1))
    right = max(box.left + box.width for box in boxes + trays)
    bottom = max(box.top + box.height for box in boxes + trays)
    parts += [arrow(_hop(boxes[start], boxes[end]), WARNING, 1.8) for start, end in arrows if start != end]
    if loop is not None:
        first, last, low = boxes[0], boxes[-1], bottom + 9
        middle, level = last.left + last.width / 2, first.top + first.height / 2
        way = [(middle, bottom), (middle, low), (-left, low), (-left, level), (-1.0, level)]
        parts.append(arrow(way, _strong(context), 1.4))
        words = _block(context, _wrapped([Glyph(loop)], right, _TYPE), right, low + 2, _TYPE, _LINE)
        parts.append(words.body)
        bottom = low + 2 + words.bounds.height
    return Drawn("".join(parts), Bounds(-left - _EDGE, -_EDGE, right + left + 2 * _EDGE, bottom + 2 * _EDGE))


def _strong(context: DrawingContext) -> str:
    return context.theme.ink if context.icons.ink_saver else context.theme.accent


def _width(glyph: Glyph, size: float) -> float:
    if glyph.icon:
        return _SYMBOL + 1 if size > _TYPE else size * 1.5
    words = ems(glyph.text) * size * (1 if glyph.bold else 0.95)
    return max(words + size * 0.8, size * 1.6) + 1 if glyph.colour else words


def _words(line: Sequence[Glyph]) -> list[Glyph]:
    return [
        glyph._replace(text=word)
        for glyph in line
        for word in ([glyph.text] if glyph.icon or glyph.colour else _WORD.findall(glyph.text))
    ]


def _columns(band: Band, bands: Sequence[Band], room: float, gap: float) -> tuple[int, float]:
    """How many tiles stand in a row, and how wide each is. The rows are made as even as they can be."""
    alike = band.tiles if band.stretched else [tile for other in bands for tile in other.tiles]
    lines = [(line, _TYPE) for tile in alike for line in tile.lines] + [(tile.symbols, _TYPE + 2) for tile in alike]
    narrowest = max(_width(word, size) for line, size in lines for word in [Glyph("MMM"), *_words(line)]) + 2 * _PAD
    natural = max(sum(_width(glyph, size) for glyph in line) for line, size in lines) + 2 * _PAD + 1
    most = max(1, int((room + gap) // (max(narrowest, min(natural, 54)) + gap)))
    across = ceil(len(band.tiles) / ceil(len(band.tiles) / most))
    longest = across if band.stretched or not bands[1:] else max(min(most, len(other.tiles)) for other in bands)
    share = (room + gap) / longest - gap
    return across, max(narrowest, share if band.stretched else min(share, natural, _WIDEST))


def _wrapped(line: Sequence[Glyph], room: float, size: float) -> list[list[Glyph]]:
    rows: list[list[Glyph]] = [[]]
    for word in _words(line):
        if rows[-1] and sum(_width(glyph, size) for glyph in [*rows[-1], word]) > room + 0.01:
            rows.append([])
        if rows[-1] or not word.text.isspace() or word.colour:
            rows[-1].append(word)
    return [row[:-1] if row[-1].text == " " and not row[-1].colour else row for row in rows if row]


def _block(
    context: DrawingContext, rows: Sequence[Sequence[Glyph]], width: float, top: float, size: float, pitch: float
) -> Drawn:
    """Centre each row in `width`."""
    parts, ink = [], context.theme.ink
    for index, row in enumerate(rows):
        glyphs: list[Glyph] = []
        for (apart, bold), group in groupby(row, lambda glyph: (bool(glyph.icon or glyph.colour), glyph.bold)):
            run = list(group)
            glyphs += run if apart else [Glyph("".join(glyph.text for glyph in run), bold=bold)]
        x, y = (width - sum(_width(glyph, size) for glyph in glyphs)) / 2, top + (index + 0.5) * pitch
        for glyph in glyphs:
            wide = _width(glyph, size)
            centre = (x + wide / 2, y)
            if glyph.icon:
                parts.append(context.icons.placed(glyph.icon, centre, wide - 1, glyph.colour))
            elif glyph.colour:
                high = size * (1.3 if size == _TYPE else 1.6)
                plate = {"x": x + 0.5, "y": y - high / 2, "width": wide - 1, "height": high, "rx": high / 2}
                parts.append(tag("rect", **plate, fill=glyph.colour, stroke=ink, stroke_width=0.5))
                parts.append(text(glyph.text.strip(), centre, size, legible_on(glyph.colour, ink), bold=True))
            else:
                # The space beside a neighbour in another style stays on its own side.
                shift = (glyph.text.startswith(" ") - glyph.text.endswith(" ")) * ems(" ") * size / 2
                parts.append(text(glyph.text.strip(), (centre[0] + shift, y), size, ink, bold=glyph.bold))
            x += wide
    return Drawn("".join(parts), Bounds(0, top, width, len(rows) * pitch))


def _faces(context: DrawingContext, row: Sequence[Tile], side: float) -> list[Drawn]:
    """What is printed on each tile of a row. Words under symbols begin level with each other."""
    room, pitch = side - 2 * _PAD, _SYMBOL + 2
    symbols = [_wrapped(tile.symbols, room, _TYPE + 2) for tile in row]
    words = [[part for line in tile.lines for part in _wrapped(line, room, _TYPE)] for tile in row]
    level = max((len(above) * pitch for above, below in zip(symbols, words, strict=True) if below), default=0)
    height = max(
        max(len(above) * pitch, level * bool(above) + len(below) * _LINE)
        for above, below in zip(symbols, words, strict=True)
    )
    faces = []
    for above, below in zip(symbols, words, strict=True):
        top = level if above else (height - len(below) * _LINE) / 2 if any(symbols) else 0
        large = _block(context, above, side, ((level if below else height) - len(above) * pitch) / 2, _TYPE + 2, pitch)
        small = _block(context, below, side, top, _TYPE, _LINE)
        faces.append(Drawn(large.body + small.body, Bounds(0, 0, side, height)))
    return faces


def _tile(context: DrawingContext, tile: Tile, face: Drawn, box: Bounds) -> str:
    theme = context.theme
    fill, edge = highlight(context) if tile.marked else (WHITE, theme.line)
    frame = {"width": box.width, "height": box.height, "rx": 5}
    parts = [tag("rect", **frame, fill=fill, stroke=edge, stroke_width=2 if tile.marked else 1)]
    parts.append(tag("g", face.body, transform=f"translate(0 {_PAD})"))
    if tile.crossed:
        parts.append(tag("rect", **frame, fill=WHITE, fill_opacity=0.35))
        parts.append(cross((box.width - 8, 8), 4.5))
    if tile.badge:
        parts.append(badge(tile.badge, (max(2, ems(tile.badge) * _TYPE / 2 - 2), 2), _TYPE, _strong(context)))
    return tag("g", "".join(parts), transform=f"translate({box.left:.2f} {box.top:.2f})")


def _sign(context: DrawingContext, sign: str, before: Bounds, box: Bounds) -> str:
    level, colour = box.top + box.height / 2, _strong(context)
    if sign != ONWARD:
        centre = (box.left - 8.5, level) if box.left else (box.width / 2, box.top - 8)
        return text(sign, centre, 13 if len(sign) == 1 and sign.isascii() else _TYPE, colour, bold=True)
    if box.left:
        return arrow([(box.left - 14.5, level), (box.left - 2, level)], colour, 1.6)
    start, bottom, end = before.left + before.width / 2, before.top + before.height, box.width / 2
    return arrow([(start, bottom), (start, bottom + 6), (end, bottom + 6), (end, box.top - 1)], colour, 1.4)


def _hop(start: Bounds, end: Bounds) -> list[Point]:
    """An arc from one tile to another: over the top within a row, and else across the gap between the rows."""
    lean = 6 if (end.top, end.left) > (start.top, start.left) else -6
    x1, x2 = start.left + start.width / 2 + lean, end.left + end.width / 2 - lean
    if start.top != end.top:
        down = end.top > start.top
        y1, y2 = (start.top + start.height, end.top) if down else (start.top, end.top + end.height)
        turn = y2 + (-13 if down else 13)
        return [(x1, y1), (x1, turn), (x2, turn), (x2, y2)]
    rise = 17 if lean > 0 else 10
    shares = [step / 12 for step in range(13)]
    return [(x1 + (x2 - x1) * share, end.top - 1 - rise * 4 * share * (1 - share)) for share in shares]
