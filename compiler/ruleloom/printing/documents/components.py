"""The cards, tiles and counters of a box, and the pieces that stand on the board."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from math import ceil

from markupsafe import Markup

from ruleloom import limits
from ruleloom.drawing import Artist, Kit, Seat
from ruleloom.drawing.colours import WHITE
from ruleloom.drawing.context import has_property, owner_of
from ruleloom.drawing.svg import SMALLEST_MM, Bounds, Drawn, fonts, tag, text
from ruleloom.errors import RuleloomError
from ruleloom.game.boxes.reader import find_box, read_box
from ruleloom.game.game import Game
from ruleloom.game.setup import Setup
from ruleloom.i18n.message import Message
from ruleloom.model import ViewLayer
from ruleloom.printing.documents.board import CUT_SIZES, cell_size
from ruleloom.printing.job import Job
from ruleloom.printing.layout.card_fit import CardFace, Deck
from ruleloom.printing.layout.imposition import trimmed
from ruleloom.printing.layout.measure import SMALLEST
from ruleloom.printing.layout.paper import PAPERS, Size, size_of
from ruleloom.referee.box_validation import lay_out
from ruleloom.runtime.components import MissingBoxValue

_COUNTER = 25  # mm
_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")

Piece = tuple[Size, CardFace, CardFace]  # size, front, back


def has_components(game: Game) -> bool:
    return bool(game.rules["tables"]) or any(view["shape"] == "board" for view in game.rules["views"])


def component_decks(job: Job) -> list[Deck]:
    """Make a deck for each size of piece. `--size` applies to cards only, as tiles must match the board."""
    artist = job.art.artist(_setup(job), job.writer.voice)
    pieces = [*(piece for kit in artist.components() for piece in _kit(job, kit)), *_counters(job, artist)]
    if not pieces:
        raise RuleloomError(Message("print.nothing", game=job.game.id, doc="components"))
    if len(pieces) * (job.request.copies or 1) > limits.PRINTED_PIECES:
        raise RuleloomError(Message("print.too-many", most=limits.PRINTED_PIECES))
    decks: dict[Size, Deck] = {}
    for size, *sides in pieces:
        deck = decks.setdefault(size, Deck([], [], [size], SMALLEST))
        deck.faces.extend(face for face in sides if face not in deck.faces)
        deck.cards.append((deck.faces.index(sides[0]), deck.faces.index(sides[1])))
    return list(decks.values())


def _setup(job: Job) -> Setup:
    """Set up the box without checking that it is playable, so that an unfinished box can be proofread."""
    if job.game.has_box and not job.request.board:
        box = read_box(job.game, find_box(job.game, job.box))
        with suppress(MissingBoxValue):
            return Setup(job.settings, box, next((name for name, grid in box.boards.items() if grid.cells), None))
    return lay_out(job.settings, job.box, job.request.board)


def _face(job: Job, id: str, size: Size, svg: str = "", title: str = "", invented: bool = False) -> CardFace:
    start = len(job.writer.said)
    values = {"size": trimmed(size, job.request), "svg": Markup(svg), "title": title, "invented": invented}
    return CardFace(id, job.templates.render("component.html", **values), job.writer.said[start:])


def _square(side: int) -> Size:
    return Size(f"{side}x{side}", side, side)


def _kit(job: Job, kit: Kit) -> Iterator[Piece]:
    size = size_of(job.request.size) if kit.shape == "card" and job.request.size else CUT_SIZES[kit.shape]
    back = _face(job, kit.title, size, title=kit.title)
    for face in kit.faces:
        copies = min(face.copies, limits.PRINTED_PIECES + 1)
        yield from [(size, _face(job, face.title, size, face.svg, invented=face.invented), back)] * copies


def _counters(job: Job, artist: Artist) -> Iterator[Piece]:
    """A counter for each piece that the spec declares, then enough for the other layers of its board views."""
    setup = artist.setup
    # Seats are numbered in Roman numerals, so that they are not mistaken for a piece's value.
    seats = [
        seat._replace(mark=_NUMERALS[index]) if seat.mark.isdecimal() else seat
        for index, seat in enumerate(artist.seats())
    ]
    cells = len(setup.components.board.places) if setup.components.board else 0
    cell = cell_size(artist, PAPERS[job.request.paper]) if cells else _COUNTER
    on_a_cell = _square(round(min(40, max(12, cell * 0.95))))
    layers = {layer["id"]: layer for view in artist.views if view["shape"] == "board" for layer in view["layers"]}

    def counter(id: str, seat: Seat | None, label: str, layer: ViewLayer | None) -> CardFace:
        size = on_a_cell if layer else _square(_COUNTER)
        pointed = layer is not None and has_property(layer, "facing")
        return _face(job, f"{id} {label}".strip(), size, _disc(artist, id, seat, label, pointed, size))

    for type, kind in setup.rules["types"].items():
        if kind["kind"] != "piece":
            continue
        layer = layers.pop(type.lower(), None)
        for index in setup.components.every(type):
            owner = owner_of(setup, type, index)
            seat = None if owner is None else seats[owner]
            name = artist.voice.say(setup.name(type, index, [""] * len(seats))).strip()
            front = counter(type.lower(), seat, name, layer)
            # A piece on the board is the same on both sides. Others hide their value on the back.
            yield (on_a_cell if layer else _square(_COUNTER)), front, front if layer else counter("", seat, "", None)
    for id, layer in layers.items():
        owners = seats if has_property(layer, "owner") else [None]
        faces = [counter(id, seat, "", layer) for seat in owners]
        if len(faces) == 2:  # two players share two-sided pieces, so that either can fill the board
            yield from [(on_a_cell, faces[0], faces[1])] * cells
        else:
            copies = ceil(cells / len(faces)) if len(faces) > 2 else 1
            yield from [(on_a_cell, face, face) for face in faces] * copies


def _disc(artist: Artist, icon: str, seat: Seat | None, label: str, pointed: bool, size: Size) -> str:
    """Draw a round counter. It shows its owner by a mark as well as by colour."""
    ink, icons = artist.theme.ink, artist.icons
    colour, on_colour = (seat.colour, seat.on_colour) if seat else (WHITE, ink)
    parts = [tag("circle", r=44 if pointed else 48, fill=colour, stroke=ink, stroke_width=1.5)]
    if pointed:
        parts.append(tag("path", d="M0 -50L13 -33H-13Z", fill=ink, stroke=WHITE, stroke_width=2))
    mark = seat.mark if seat else ""
    least = SMALLEST_MM * 102 / (size.height - 2.4)  # the margin is that of component.html
    write = partial(text, bold=True, least=least)
    if icons.has(icon) and (pointed or not seat):
        parts += [tag("circle", cy=-7, r=25, fill=WHITE), icons.placed(icon, (0, -7), 40, seat and colour)]
        parts.append(write(f"{mark} {label}".strip(), (0, 30), 19, on_colour, room=50))
    elif label or not seat:
        game = artist.setup.game
        term = game.rules["terms"].get(icon)
        name = label or artist.voice.say(game.label(f"counter.{icon}", Message(term["text"]) if term else icon))
        parts += [tag("circle", r=31, fill=WHITE), write(name, (0, 0), 34, ink, room=56, height=50)]
        parts.append(write(mark, (0, 39), 13, on_colour, room=30))
    else:
        parts.append(write(mark, (0, 0), 26, on_colour, room=70))
    return Drawn("".join(parts), Bounds(-51, -51, 102, 102)).svg(label, font_family=fonts(artist.voice.language))
