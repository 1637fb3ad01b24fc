"""Boards to play on: each board of the box, and each track."""

from itertools import groupby

from markupsafe import Markup

from ruleloom.drawing import Artist
from ruleloom.drawing.svg import SMALLEST_MM
from ruleloom.game.boxes.reader import find_box, read_box
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.model import View
from ruleloom.printing.documents.figures import svg_size
from ruleloom.printing.job import Job
from ruleloom.printing.layout.pages import Flow
from ruleloom.printing.layout.paper import SIZES, Size
from ruleloom.referee.box_validation import lay_out

_RESERVED = (16, 52)  # mm of the page's width and height, for margins, heading and ruler
# The size to cut for each shape of component, with room for a note that its values are invented.
CUT_SIZES = {"card": SIZES["poker"], "tile": Size("47x50", 47, 50), "counter": Size("36x40", 36, 40)}


def has_board(game: Game) -> bool:
    return bool(game.rules["board"]) or any(view["shape"] in ("map", "track") for view in game.rules["views"])


def board_pages(job: Job) -> Flow:
    box = read_box(job.game, find_box(job.game, job.box)) if job.game.has_box else None
    painted = [name for name, layout in box.boards.items() if layout.cells] if box else []
    names = [job.request.board] if job.request.board or not painted else [*painted]
    artists = [job.art.artist(lay_out(job.settings, job.box, name), job.writer.voice) for name in names]
    boards = []
    if job.rules["board"]:
        for artist in artists:
            cell, name = cell_size(artist, job.page_size), artist.setup.board
            svg = artist.board(names=True, cell_mm=cell, lettering=min(100 * SMALLEST_MM / cell, 45))
            title = job.game.board_title(name) if name else Message("print.board")
            boards.append({"title": title, "svg": Markup(svg)})
    for view in (view for view in artists[0].views if view["shape"] == "map"):
        boards.append({"title": Message(f"view.{view['id']}"), "svg": _map_svg(artists[0], view, job.page_size)})
    tracks = [_track(artists[0], view) for view in artists[0].views if view["shape"] == "track"]
    return Flow("board.html", {"boards": boards, "tracks": tracks, "invented": bool(box and box.invented)})


def cell_size(artist: Artist, page: Size) -> float:
    """The width of a cell in mm when the board fills the page."""
    return max(1, 100 * _page_scale(artist.board(), page))


def _map_svg(artist: Artist, view: View, page: Size) -> Markup:
    """A map at the size that fills the page."""
    svg = artist.map(view)
    for _ in range(3):  # larger labels widen the picture, which shrinks them again
        svg = artist.map(view, lettering=SMALLEST_MM / _page_scale(svg, page))
    return Markup('<div style="width:{:.1f}mm;margin:auto">{}</div>').format(
        svg_size(svg)[0] * _page_scale(svg, page), Markup(svg)
    )


def _page_scale(svg: str, page: Size) -> float:
    width, height = svg_size(svg)
    return min((page.width - _RESERVED[0]) / width, (page.height - _RESERVED[1]) / height)


def _track(artist: Artist, view: View) -> dict[str, object]:
    """Template values for a track. Stops that are components are drawn; a track laid in play gets empty slots."""
    setup = artist.setup
    types = [prop["type"] for layer in view["layers"] for prop in layer["properties"]]
    kits = zip(setup.rules["tables"], artist.components(), strict=True)
    kit = next((kit for table, kit in kits if table["type"] in types), None)
    faces = {face.title: Markup(face.svg) for face in kit.faces} if kit else {}
    entries = [entry for panel in artist.panels(view) for entry in panel.entries]
    groups = []
    for group, stops in groupby(entries, lambda entry: entry.group):
        titles = [" ".join(chip.text for field in stop.fields[:1] for chip in field.chips) for stop in stops]
        groups.append({"title": group, "stops": [{"svg": faces.get(title), "title": title} for title in titles]})
    if not entries:
        count = len(kit.faces) if kit else setup.settings.players
        groups.append({"title": "", "stops": [{"svg": None, "title": str(index + 1)} for index in range(count)]})
    return {"id": view["id"], "groups": groups, "slot": CUT_SIZES[kit.shape if kit else "tile"]}
