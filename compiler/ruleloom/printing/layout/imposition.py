"""Imposition: placing card faces on sheets of paper, with crop marks. Lengths are mm from the top left.

Cards go in whichever grid holds most: upright or turned, with the ruler at the foot or the side. For `duplex`,
each back mirrors its front across the axis on which the printer flips the sheet: on A4, flipped on the long edge,
a 63 mm card at x = 10 has its back at x = 210 - 10 - 63 = 137. For `fold`, a grid cell holds the front and back
side by side. For `single`, each face is a page with its own bleed.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from ruleloom.errors import RuleloomError
from ruleloom.i18n.message import Message
from ruleloom.printing.layout.paper import BLEED, LETTER_MARGIN, MARGIN, PAPERS, Size
from ruleloom.printing.request import Request

STRIP = 8.0  # the height of the ruler and its notice
_LEAST_ROOM = 2.5  # round the cards, for the crop marks
_USUAL_ROOM = 4.0
_MARK = 5.0

Line = tuple[float, float, float, float]
Card = tuple[int, int | None]  # the numbers of its front and back faces


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def grown(self, by: float) -> Rect:
        return Rect(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def within(self, other: Rect) -> Rect:
        """The intersection of the two rectangles."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        return Rect(x, y, min(self.right, other.right) - x, min(self.bottom, other.bottom) - y)


class Placed(NamedTuple):
    face: int
    trim: Rect
    turn: int  # degrees clockwise
    clip: Rect  # the trim, with as much bleed as there is room for


class Side(NamedTuple):
    paper: Size
    placed: tuple[Placed, ...]
    cuts: tuple[Line, ...] = ()
    folds: tuple[Line, ...] = ()
    strip: Placed | None = None
    back: bool = False


class _Grid(NamedTuple):
    columns: int
    rows: int
    turn: int
    cell: tuple[float, float]
    area: Rect  # all the paper that the cards and their marks may use
    strip: Placed


def _printable(paper: Size) -> Rect:
    margin = LETTER_MARGIN if paper.name == "letter" else MARGIN
    return Rect(0, 0, paper.width, paper.height).grown(-margin - 0.1)  # allows for the width of a line


def _areas(paper: Size) -> list[tuple[Rect, Placed]]:
    """The area for cards and the place of the ruler: with the ruler at the foot, then with it at the side."""
    page = _printable(paper)
    foot = Rect(page.x, page.bottom - STRIP, page.width, STRIP)
    side = Rect(page.right - STRIP, page.y, STRIP, page.height)
    return [
        (page._replace(height=page.height - STRIP), Placed(0, foot, 0, foot)),
        (page._replace(width=page.width - STRIP), Placed(0, side, 270, side)),
    ]


def trimmed(size: Size, request: Request) -> Size:
    """Shrink A6, A5 and A4 cards so that four, two and one fit inside the margins of a sheet."""
    if request.layout == "single":
        return size
    room = _areas(PAPERS[request.paper])[0][0].grown(-_USUAL_ROOM)
    width, height = int(room.width), int(room.height)
    most = {"a6": (width / 2, height / 2), "a5": (height / 2, width), "a4": (width, height)}.get(size.name)
    return Size(size.name, min(size.width, most[0]), min(size.height, most[1])) if most else size


def _best_grid(size: Size, request: Request) -> _Grid:
    grids = []
    width = size.width * (2 if request.layout == "fold" else 1)
    for area, strip in _areas(PAPERS[request.paper]):
        room = area.grown(-_LEAST_ROOM)
        for turn, cell in ((0, (width, size.height)), (90, (size.height, width))):
            grids.append(_Grid(int(room.width / cell[0]), int(room.height / cell[1]), turn, cell, area, strip))
    return max(grids, key=lambda grid: grid.columns * grid.rows)


def cards_per_sheet(size: Size, request: Request) -> int:
    """How many cards of a trimmed size one sheet holds."""
    grid = _best_grid(size, request)
    return 1 if request.layout == "single" else grid.columns * grid.rows


def impose(cards: Sequence[Card], size: Size, request: Request) -> list[Side]:
    """List the sides to print, in order. With `duplex` every sheet has two, even if its back is blank."""
    if request.layout == "single":
        page = Size(size.name, size.width + 2 * BLEED, size.height + 2 * BLEED)
        trim = Rect(BLEED, BLEED, size.width, size.height)
        faces = [face for card in cards for face in card if face is not None]
        return [Side(page, (Placed(face, trim, 0, trim.grown(BLEED)),)) for face in faces]
    grid = _best_grid(size, request)
    if not (capacity := grid.columns * grid.rows):
        raise RuleloomError(Message("print.no-room", size=size.name, paper=request.paper, layout=request.layout))
    sheet = _folded if request.layout == "fold" else _two_sided
    batches = [cards[start : start + capacity] for start in range(0, len(cards), capacity)]
    return [side for batch in batches for side in sheet(batch, grid, request)]


def _cells(count: int, grid: _Grid) -> tuple[list[Placed], tuple[Line, ...]]:
    """Centre `count` cells and give their crop marks. They share cuts unless there is room for bleed between."""
    (width, height), area = grid.cell, grid.area
    columns, rows = min(count, grid.columns), ceil(count / grid.columns)

    def extent(gap: float) -> tuple[float, float]:
        return columns * (width + gap) - gap, rows * (height + gap) - gap

    wide, high = extent(2 * BLEED)
    gap = 2 * BLEED if min(area.width - wide, area.height - high) >= 2 * _USUAL_ROOM else 0
    wide, high = extent(gap)
    block = Rect(area.centre[0] - wide / 2, area.centre[1] - high / 2, wide, high)
    room = min(block.x - area.x, block.y - area.y)
    inked = block.grown(min(BLEED, room * 0.4))
    cells = []
    for index in range(count):
        row, column = divmod(index, columns)
        trim = Rect(block.x + column * (width + gap), block.y + row * (height + gap), width, height)
        clip = trim.grown(BLEED).within(inked)
        if not gap:  # bleed must not cover a neighbour
            left, top = trim.x if column else clip.x, trim.y if row else clip.y
            right = trim.right if column + 1 < columns and index + 1 < count else clip.right
            clip = Rect(left, top, right - left, (trim.bottom if index + columns < count else clip.bottom) - top)
        cells.append(Placed(index, trim, grid.turn, clip))
    xs = [x for cell in cells for x in (cell.trim.x, cell.trim.right)]
    ys = [y for cell in cells for y in (cell.trim.y, cell.trim.bottom)]
    return cells, _marks(xs, ys, inked, area)


def _marks(xs: Sequence[float], ys: Sequence[float], inked: Rect, area: Rect) -> tuple[Line, ...]:
    near, far = inked.grown(0.3), inked.grown(_MARK).within(area)
    lines: list[Line] = []
    for x in sorted({round(x, 3) for x in xs}):
        lines += [(x, far.y, x, near.y), (x, near.bottom, x, far.bottom)]
    for y in sorted({round(y, 3) for y in ys}):
        lines += [(far.x, y, near.x, y), (near.right, y, far.right, y)]
    return tuple(lines)


def _two_sided(cards: Sequence[Card], grid: _Grid, request: Request) -> list[Side]:
    paper, long_edge = PAPERS[request.paper], request.flip == "long"
    cells, cuts = _cells(len(cards), grid)
    page = _printable(paper)

    def mirrored(rect: Rect, offset: tuple[float, float] = request.back_offset) -> Rect:
        x, y = (paper.width - rect.right, rect.y) if long_edge else (rect.x, paper.height - rect.bottom)
        return Rect(x + offset[0], y + offset[1], rect.width, rect.height)

    fronts = [cell._replace(face=front) for cell, (front, _) in zip(cells, cards, strict=True)]
    backs = [
        Placed(back, mirrored(cell.trim), (-cell.turn if long_edge else 180 - cell.turn) % 360, mirrored(cell.clip))
        for cell, (_, back) in zip(cells, cards, strict=True)
        if back is not None
    ]
    free = mirrored(grid.area, (0, 0))
    spans = [mirrored(Rect(x1, y1, x2 - x1, y2 - y1)).within(free) for x1, y1, x2, y2 in cuts]
    back_cuts = [(*span[:2], span.right, span.bottom) for span in spans if min(span.width, span.height) > -1e-6]
    strip = mirrored(grid.strip.trim, (0, 0))
    front_side = Side(paper, tuple(fronts), cuts, strip=grid.strip)
    clipped = tuple(back._replace(clip=back.clip.within(page)) for back in backs)
    back_side = Side(paper, clipped, tuple(back_cuts), strip=grid.strip._replace(trim=strip, clip=strip), back=True)
    return [front_side, back_side]


def _folded(cards: Sequence[Card], grid: _Grid, request: Request) -> list[Side]:
    """Place each card's front and back side by side, to be folded like the covers of a book."""
    cells, cuts = _cells(len(cards), grid)
    placed, xs, ys = [], [], []
    for cell, card in zip(cells, cards, strict=True):
        (x, y), whole = cell.trim.centre, cell.clip
        if grid.turn:
            halves = whole._replace(height=y - whole.y), whole._replace(y=y, height=whole.bottom - y)
            ys.append(y)
        else:
            halves = whole._replace(width=x - whole.x), whole._replace(x=x, width=whole.right - x)
            xs.append(x)
        pairs = zip(card, halves, strict=True)
        placed += [Placed(face, cell.trim.within(half), grid.turn, half) for face, half in pairs if face is not None]
    first, last = cells[0].clip, cells[-1].clip
    right = max(cell.clip.right for cell in cells)
    folds = _marks(xs, ys, Rect(first.x, first.y, right - first.x, last.bottom - first.y), grid.area)
    return [Side(PAPERS[request.paper], tuple(placed), cuts, folds, grid.strip)]
