"""Entering a real copy of a game."""

from itertools import pairwise
from typing import Any

from flask import Blueprint, abort, jsonify, render_template, request, url_for
from werkzeug import Response

from ruleloom import box_editor
from ruleloom.box_editor.board_canvas import board_canvas
from ruleloom.box_editor.table_layout import TableLayout, locate_part
from ruleloom.files.folder import stamp
from ruleloom.strings import tidy
from ruleloom.web.pages.cell_form import TableFields, require_own_box, save_typed
from ruleloom.web.pages.settings_form import Form, box_options, game_options
from ruleloom.web.request_context import (
    explain,
    folder,
    index,
    language,
    number_field,
    redirect_to,
    t,
    use_game_texts,
    voice,
)

pages = Blueprint("box", __name__, url_prefix="/box")
_DEFAULT_SIDE = 12


@pages.get("/")
def shelf() -> str:
    form = Form()
    name = form.ask("game", t("game"), [(name, title) for name, title in game_options() if index().needs_box(name)])
    return render_template("box-shelf.html", form=form, name=name, boxes=box_options(index().game(name)))


@pages.post("/")
def create() -> Response:
    game = index().game(request.form["game"])
    with folder().lock:
        name = folder().free_name(request.form["name"].strip() or game.id, within="boxes/")
        box_editor.new_box(game, folder().path(name), language())
    return redirect_to(".show", game=request.form["game"], box=f"./{name}")


class _OpenBox:
    """The box that the URL names, and its open sheet or board."""

    def __init__(self) -> None:
        self.game = index().game(request.args["game"])
        use_game_texts(self.game)
        self.path = index().box(self.game, request.args["box"])
        # Each file has its own stamp, so that two tabs can work on different sheets of a folder.
        self.sheet, self.board, self.file = locate_part(
            self.game, self.path, request.args.get("sheet"), request.args.get("board")
        )
        if request.method == "POST":
            require_own_box(self.path)

    def address(self, **changes: str | None) -> dict[str, Any]:
        kept = {key: request.args.get(key) for key in ("game", "box", "card", "count", "side")}
        return {**kept, "sheet": self.sheet, "board": self.board, **changes}


@pages.get("/open")
def show() -> str:
    opened = _OpenBox()
    seen = stamp(opened.file)
    box = box_editor.open_box(opened.game, opened.path, language())
    shown: dict[str, Any] = {"sheet": None, "board": None}
    if opened.sheet:
        if opened.sheet not in [table.sheet for table in box.tables]:
            abort(404)
        sheet = TableFields(opened.game, box, opened.sheet)
        view = sheet.view(request.args.get("count", ""), voice())
        card = request.args.get("card") if request.args.get("card") in view.cards else None
        shown.update(view._asdict(), sheet=sheet, card=card, following=dict(pairwise(view.cards)).get(card or ""))
    elif opened.board:
        board = next((board for board in box.boards if board.name == opened.board), None) or abort(404)
        canvas = board_canvas(opened.game, board, number_field("side", 1, 99, _DEFAULT_SIDE))
        shown.update(canvas._asdict(), board=board)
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


@pages.post("/cells")
def save() -> Response:
    """Save the typed cells, whichever button was pressed, and then do what that button asks."""
    opened, form = _OpenBox(), request.form
    game, path, sheet = opened.game, opened.path, opened.sheet or abort(400)
    card = request.args.get("card")
    with folder().unchanged(opened.file, form["stamp"]):
        save_typed(game, path)
        if "remove" in form:
            box_editor.remove_row(game, path, sheet, number_field("remove", 1, 10**7, 0))
    return redirect_to(".show", **opened.address(card=form.get("then", card) or None))


@pages.post("/row")
def add_row() -> Response:
    opened = _OpenBox()
    keys = {name.removeprefix("key:"): text for name, text in request.form.items() if name.startswith("key:")}
    sheet = opened.sheet or abort(400)
    with folder().lock:
        line = box_editor.add_row(opened.game, opened.path, sheet, keys)
    layout = TableLayout(opened.game, box_editor.open_box(opened.game, opened.path), sheet)
    return redirect_to(".show", **opened.address(card=layout.card_at(line)))


@pages.post("/board")
def add_board() -> Response:
    opened = _OpenBox()
    with folder().lock:
        box_editor.add_board(opened.game, opened.path, request.form["name"], language())
    return redirect_to(".show", **opened.address(board=tidy(request.form["name"]), sheet=None, card=None))


@pages.post("/paint")
def paint() -> Response:
    opened, form = _OpenBox(), request.form
    with folder().unchanged(opened.file, form["stamp"]):
        box_editor.paint(opened.game, opened.path, opened.board or abort(400), form["cell"], form["kind"] or None)
        return jsonify(stamp=stamp(opened.file))
