"""Entering a real copy of a game: its components one at a time, its tiles, and its boards."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from flask import abort, jsonify, render_template, request, url_for
from werkzeug import Response

from ruleloom import box_editor
from ruleloom.box_editor import BoxForm, boards, laying
from ruleloom.box_editor.board_canvas import board_canvas, palette_of, tile_canvas
from ruleloom.box_editor.column_help import choices_of
from ruleloom.box_editor.edit import remove_component, remove_part
from ruleloom.box_editor.table_layout import TableLayout
from ruleloom.box_editor.tiles import TileSet, has_tiles
from ruleloom.errors import RuleloomError
from ruleloom.files.folder import stamp
from ruleloom.game.game import Game
from ruleloom.web.pages import box_shelf
from ruleloom.web.pages.cell_form import TableFields, require_own_box, save_typed
from ruleloom.web.pages.open_box import OpenBox
from ruleloom.web.request_context import folder, index, language, number_field, voice

pages = box_shelf.pages  # one blueprint, since the bar at the top shows both as one job
_DEFAULT_SIDE = 12
_LAID = re.compile(r"(\w{1,3}),(-?[0-9]{1,4}),(-?[0-9]{1,4}),([0-9])")  # a face, its spot and its turn


@pages.get("/open")
def show() -> str:
    opened = OpenBox()
    seen = stamp(opened.file)
    game = opened.game
    box = box_editor.open_box(game, opened.path, language(), opened.players)
    tiles = TileSet(game, opened.sheets) if has_tiles(game) else None
    shown: dict[str, Any] = {"sheet": None, "board": None}
    if opened.sheet:
        shown |= _sheet(opened, box, opened.sheet)
    elif (described := game.rules["board"]) and described["ground"]:
        shown["palette"] = palette_of(game, described["shape"], choices_of(game, described["ground"], voice()))
        shown["face_canvas"] = tile_canvas(tiles.shape) if tiles else None
        shown |= _board(opened, box, opened.board, tiles) if opened.board else {}
    return render_template(
        "box.html",
        box=box,
        opened=opened,
        game=game,
        tiles=tiles,
        stamp=seen,
        text=voice().text,
        versions=url_for("versions.page", file=folder().name(opened.path)) if box.editable else None,
        link=lambda endpoint, **changes: url_for(endpoint, **opened.address(**changes)),
        **shown,
    )


def _sheet(opened: OpenBox, box: BoxForm, name: str) -> dict[str, Any]:
    """The component that the URL names, or else the first that is still to be entered."""
    if name not in [table.sheet for table in box.tables]:
        abort(404)
    sheet = TableFields(opened.game, box, name)
    if sheet.count_key and not opened.players:
        return {"sheet": sheet, "view": None}
    view = sheet.view(opened.players, voice())
    wanted = [sheet.card_at(number_field("line", 0, 10**7, 0)), request.args.get("card"), *view.awaited()]
    card = next((card for card in wanted if card in view.cards), None)
    later = list(opened.titles)[list(opened.titles).index(name) + 1 :]
    awaited = {empty.sheet for empty in box.audit.empty}
    return {"sheet": sheet, "view": view, "card": card, "next_sheet": next(filter(awaited.__contains__, later), None)}


def _board(opened: OpenBox, box: BoxForm, name: str, tiles: TileSet | None) -> dict[str, Any]:
    """A board is laid if it is empty or still is what its tiles make, and else painted, unless the URL says which."""
    board = next((board for board in box.boards if board.name == name), None) or abort(404)
    layout, as_laid = [], not board.cells
    if tiles:
        with suppress(RuleloomError):  # its cells are the board, whatever became of the note
            layout = laying.layout_of(tiles, opened.sheets.boards[name])
            as_laid = laying.cells_of(tiles, layout) == board.cells
    way = request.args.get("way") or ("lay" if as_laid else "paint")
    return {
        "board": board,
        "canvas": board_canvas(board, number_field("side", 1, 99, _DEFAULT_SIDE)),
        "laid": bool(tiles) and way == "lay" and box.editable,
        "layout": layout,
        "as_laid": as_laid,
    }


@pages.post("/cells")
def save() -> Response:
    """Save what the form holds, whichever button was pressed, and then do what that button asks."""
    opened, form = OpenBox(), request.form
    opened.change(lambda path: _apply(opened.game, path, opened.sheet, opened.board), form["stamp"])
    return opened.show(card=form["then"] or None) if "then" in form else opened.show()


@pages.post("/cells/copy")
def save_in_copy() -> Response:
    """Leave the box as the recorded games need it, and save the form in a copy of the board, or else of the box."""
    opened = OpenBox()
    game, board = opened.game, opened.board
    require_own_box(opened.path)
    with opened.plain_faults(), folder().unchanged(opened.file, request.form["stamp"]):
        if board and all("board" in used.record.header for used in opened.games):
            name = boards.free_board_name(game, opened.path, board)
            box_editor.copy_board(game, opened.path, board, name)
            _apply(game, opened.path, None, name)
            return opened.show(board=name, way=request.args.get("way"), copied="1")
        path = box_shelf.copy_to_shelf(game, opened.path)
        _apply(game, path, opened.sheet, board)
    return opened.show(box=index().own_name(path), copied="1")


def _apply(game: Game, path: Path, sheet: str | None, board: str | None) -> None:
    form = request.form
    save_typed(game, path)
    for button, remove in (("remove", remove_part), ("discard", remove_component)):
        if button in form:
            remove(game, path, sheet or abort(400), number_field(button, 1, 10**7, 0))
    if kinds := {name.removeprefix("paint:"): kind for name, kind in form.items() if name.startswith("paint:")}:
        boards.paint_cells(game, path, board or abort(400), kinds)
    faces: dict[str, dict[str, str]] = {}
    for name, kind in form.items():
        if cell := re.fullmatch(r"tile:(\w+):(\w+)", name):
            faces.setdefault(cell[1], {})[cell[2]] = kind
    if faces:
        box_editor.paint_tiles(game, path, faces)
    if "layout" in form:
        parts = [_LAID.fullmatch(text) or abort(400) for text in form["layout"].split()]
        layout = [laying.LaidTile(tile[1], (int(tile[2]), int(tile[3])), int(tile[4])) for tile in parts]
        laying.lay_tiles(game, path, board or abort(400), layout)


@pages.post("/row")
def add_row() -> Response:
    opened = OpenBox()
    keys = {name.removeprefix("key:"): text for name, text in request.form.items() if name.startswith("key:")}
    game, sheet, lines = opened.game, opened.sheet or abort(400), []
    opened.change(lambda path: lines.append(box_editor.add_row(game, path, sheet, keys)))
    return opened.show(card=TableLayout(game, box_editor.open_box(game, opened.path), sheet).card_at(lines[-1]))


@pages.post("/paint")
def paint() -> Response:
    opened, form = OpenBox(), request.form
    game, board = opened.game, opened.board or abort(400)
    with folder().lock:
        opened.change(lambda path: box_editor.paint(game, path, board, form["cell"], form["kind"]), form["stamp"])
        return jsonify(stamp=stamp(opened.file))
