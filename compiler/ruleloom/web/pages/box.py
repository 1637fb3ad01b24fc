"""Entering a real copy of a game."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import Any

from flask import Blueprint, abort, jsonify, render_template, request, url_for
from markupsafe import Markup
from werkzeug import Response

from ruleloom import box_editor, limits
from ruleloom.box_editor import BoardForm, BoxForm, FormRow
from ruleloom.box_editor.audit import every_table, loose_setup
from ruleloom.drawing import Artist, Icons, load_theme
from ruleloom.drawing.grid import Grid
from ruleloom.drawing.svg import Bounds
from ruleloom.errors import RuleloomError
from ruleloom.files.folder import stamp
from ruleloom.game.boxes.sheets import Sheets
from ruleloom.i18n.message import Message
from ruleloom.loading.folder_index import FolderIndex
from ruleloom.runtime.board import cell_name
from ruleloom.strings import fold, tidy
from ruleloom.web.pages.cell_form import TableEditor, save_typed
from ruleloom.web.pages.settings_form import Form, box_title, game_options
from ruleloom.web.request_context import explain, folder, go, language, number, speak_of, t, voice

pages = Blueprint("box", __name__, url_prefix="/box")
_LEAST_SIDE = 12


def _has_box(name: str) -> bool:
    try:
        return FolderIndex(folder()).game(name).has_box
    except RuleloomError:
        return False


@pages.get("/")
def shelf() -> str:
    form, found = Form(), FolderIndex(folder())
    name = form.ask("game", t("game"), [option for option in game_options(found) if _has_box(option[0])])
    boxes = [(box, box_title(box)) for box in found.boxes(FolderIndex(folder()).game(name))]
    return render_template("box-shelf.html", form=form, name=name, boxes=boxes)


@pages.post("/")
def create() -> Response:
    game = FolderIndex(folder()).game(request.form["game"])
    with folder().lock:
        name = folder().free_name(request.form["name"].strip() or game.id, within="boxes/")
        box_editor.new_box(game, folder().path(name), language())
    return go(".show", game=request.form["game"], box=f"./{name}")


class _Open:
    """The box that the address names, and its table or board."""

    def __init__(self) -> None:
        self.game = FolderIndex(folder()).game(request.args["game"])
        speak_of(self.game)
        self.path = FolderIndex(folder()).box(self.game, request.args["box"])
        sheets = Sheets(self.game, self.path)
        self.board = request.args.get("board")
        names = [table["sheet"] for table in self.game.rules["tables"] if fold(table["sheet"]) in sheets.tables]
        self.sheet = None if self.board else request.args.get("sheet") or next(iter(names), None)
        self.board = None if self.sheet else self.board or next(iter(sheets.boards), None)
        found = sheets.tables.get(fold(self.sheet)) if self.sheet else sheets.boards.get(self.board or "")
        # Each file has its own stamp, so that two tabs can work on different sheets of a folder.
        self.file: Path = found.path if found else self.path

    def address(self, **changes: str | None) -> dict[str, Any]:
        kept = {key: request.args.get(key) for key in ("game", "box", "card", "count", "side")}
        return {**kept, "sheet": self.sheet, "board": self.board, **changes}

    def require_own(self) -> None:
        if not folder().owns(self.path):
            raise RuleloomError(Message("web.box-read-only"))


@pages.get("/open")
def show() -> str:
    opened = _Open()
    seen = stamp(opened.file)
    box = box_editor.open_box(opened.game, opened.path, language())
    shown: dict[str, Any] = {"sheet": None, "board": None}
    if opened.sheet:
        table = next((one for one in box.tables if one.sheet == opened.sheet), None) or abort(404)
        shown |= _sheet(TableEditor(opened.game, box, table), box)
    elif opened.board:
        shown |= _board(opened, next((one for one in box.boards if one.name == opened.board), None) or abort(404))
    return render_template(
        "box.html",
        box=box,
        game=opened.game,
        stamp=seen,
        voice=voice(),
        faults=[line for error in box.audit.wrong + box.audit.warnings for line in explain(error)],
        link=lambda endpoint, **changes: url_for(endpoint, **opened.address(**changes)),
        **shown,
    )


def _sheet(sheet: TableEditor, box: BoxForm) -> dict[str, Any]:
    """Rows that depend on the number of players are shown for one number at a time."""
    rows, key = sheet.form.rows, sheet.count_key
    tables = {str(settings.players): settings for settings in reversed(list(every_table(sheet.game)))}
    counts = sorted(tables, key=int)
    count = request.args.get("count", "")
    count = count if count in counts else counts[0]
    rows = [row for row in rows if not key or row.cells[key].strip() not in set(counts) - {count}]
    cards: dict[str, list[FormRow]] = {}
    for row in rows if sheet.turnings else ():
        cards.setdefault(sheet.card_of(row), []).append(row)
    faces: list[Markup] = []
    diagrams: dict[str, Markup] = {}
    if setup := loose_setup(tables[count], box.audit.box):
        with suppress(RuleloomError):  # the box's faults are listed above the table
            artist = Artist(setup, voice())
            paths = [view for view in artist.views if view["shape"] == "path" and cards]
            diagrams = {one.label: Markup(one.svg) for view in paths for one in artist.paths(view)}
            kits = [] if cards else [kit for kit in artist.components() if kit.sheet == sheet.form.sheet]
            faces = [Markup(face.svg) for kit in kits for face in kit.faces]
    card = request.args.get("card")
    later = list(cards)[list(cards).index(card) + 1 :] if card in cards else []
    return {
        "sheet": sheet,
        "rows": rows,
        "counts": counts if key else [],
        "count": count,
        "cards": cards,
        "card": card if card in cards else None,
        "following": later[0] if later else None,
        "faces": faces,
        "diagrams": diagrams,
    }


def _board(opened: _Open, board: BoardForm) -> dict[str, Any]:
    """A grid with room round what is painted."""
    grid, theme = Grid(board.shape), load_theme(opened.game)
    icons = Icons(opened.game, theme)
    reach = max((max(ord(name[0]) - ord("A") + 1, int(name[1:])) for name in board.cells), default=0)
    side = min(max(number("side", 1, 99, _LEAST_SIDE), reach + 1), limits.BOARD_SIDE)
    centres = {
        cell_name(column, row): grid.centre(column, row) for row in range(1, side + 1) for column in range(1, side + 1)
    }
    return {
        "board": board,
        "side": side,
        "centres": centres,
        "outline": grid.outline((0, 0)),
        "bounds": Bounds.around(centres.values(), 64),
        "colours": theme.cells,
        "signs": {kind.id: Markup(icons.placed(kind.id, (0, 10), 56)) for kind in board.kinds if icons.has(kind.id)},
    }


@pages.post("/cells")
def save() -> Response:
    """What is typed is saved first, whichever button sent it."""
    opened, form = _Open(), request.form
    opened.require_own()
    game, path, sheet = opened.game, opened.path, opened.sheet or abort(400)
    card = request.args.get("card")
    with folder().unchanged(opened.file, form["stamp"]):
        save_typed(game, path)
        if "remove" in form:
            box_editor.remove_row(game, path, sheet, number("remove", 1, 10**7, 0))
    return go(".show", **opened.address(card=form.get("then", card) or None))


@pages.post("/row")
def add_row() -> Response:
    opened = _Open()
    opened.require_own()
    keys = {name.removeprefix("key:"): text for name, text in request.form.items() if name.startswith("key:")}
    with folder().lock:
        line = box_editor.add_row(opened.game, opened.path, opened.sheet or abort(400), keys)
    box = box_editor.open_box(opened.game, opened.path)
    sheet = TableEditor(opened.game, box, next(one for one in box.tables if one.sheet == opened.sheet))
    cards = [sheet.card_of(row) for row in sheet.form.rows if row.line == line and sheet.turnings]
    return go(".show", **opened.address(card=cards[0] if cards else None))


@pages.post("/board")
def add_board() -> Response:
    opened = _Open()
    opened.require_own()
    with folder().lock:
        box_editor.add_board(opened.game, opened.path, request.form["name"], language())
    return go(".show", **opened.address(board=tidy(request.form["name"]), sheet=None, card=None))


@pages.post("/paint")
def paint() -> Response:
    opened, form = _Open(), request.form
    opened.require_own()
    with folder().unchanged(opened.file, form["stamp"]):
        box_editor.paint(opened.game, opened.path, opened.board or abort(400), form["cell"], form["kind"] or None)
        return jsonify(stamp=stamp(opened.file))
