"""A club's boxes and their boards: starting, copying, renaming, deleting and handing on."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from flask import Blueprint, abort, render_template, request
from werkzeug import Response

from ruleloom import box_editor, limits
from ruleloom.box_editor import boards, shelf
from ruleloom.box_editor.recorded_games import refuse_if_lost
from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.strings import fold, tidy
from ruleloom.web.pages.cell_form import require_own_box
from ruleloom.web.pages.open_box import OpenBox, new_box_path
from ruleloom.web.pages.settings_form import Form, box_options, game_options
from ruleloom.web.request_context import download, faults, folder, index, language, redirect_to, t, voice

pages = Blueprint("box", __name__, url_prefix="/box")


@pages.get("/", endpoint="shelf")
def list_boxes() -> str:
    form = Form()
    name = form.ask("game", t("game"), [(name, title) for name, title in game_options() if index().needs_box(name)])
    game = index().game(name)
    deleted = {
        folder().name(box.kept): (shelf.name_of_box(box.kept), box.deleted.astimezone())
        for box in shelf.deleted_below(folder().root)
        if shelf.is_box_of(game, box.kept)
    }
    boxes = box_options(game)
    return render_template("box-shelf.html", form=form, name=name, boxes=boxes, deleted=deleted, text=voice().text)


@pages.post("/")
def create() -> Response:
    game = index().game(request.form["game"])
    with folder().lock:
        name = shelf.checked_name(request.form["name"].strip() or voice().text("boxes.my-box"))
        path = new_box_path(game, name)
        box_editor.new_box(game, path, language(), name=free_box_name(game, name))
    return redirect_to(".show", game=request.form["game"], box=index().own_name(path))


def free_box_name(game: Game, wanted: str) -> str:
    """`wanted`, with a number if one of the game's boxes is called so."""
    taken = {fold(shelf.name_of_box(index().box(game, box))) for box in index().boxes(game)}
    numbered = (f"{wanted[: limits.BOX_NAME - 5]} {number}" for number in range(2, len(taken) + 3))
    return next(name for name in (wanted[: limits.BOX_NAME], *numbered) if fold(name) not in taken)


def copy_to_shelf(game: Game, source: Path) -> Path:
    with folder().lock:
        name = voice().text("boxes.my-box") if box_editor.is_bundled(source) else shelf.name_of_box(source)
        path = new_box_path(game, name := free_box_name(game, name))
        box_editor.copy_box(game, source, path, name)
    return path


@contextmanager
def _upload(*suffixes: str) -> Iterator[Path]:
    """The file that the form sent, in a folder that is gone afterwards. Faults call it by the user's name for it."""
    sent = request.files.get("file")
    name = PureWindowsPath(sent.filename or "") if sent else None
    if not (sent and name and name.suffix.lower() in suffixes):
        raise RuleloomError(Message("boxes.choose-file", suffixes=list(suffixes)))
    with TemporaryDirectory() as scratch:
        stem = "".join(letter if letter.isalnum() or letter == "-" else " " for letter in name.stem).strip()[:60]
        sent.save(path := Path(scratch, f"{stem or 1}{name.suffix.lower()}"))
        try:
            yield path
        except RuleloomError as error:
            named = (RuleloomError(fault.message, fault.file and name.name, fault.line) for fault in faults(error))
            raise ManyErrors(list(named)) from None


@pages.post("/import")
def import_box() -> Response:
    game = index().game(request.form["game"])
    with _upload(".xlsx") as file:
        path = copy_to_shelf(game, file)
    return redirect_to(".show", game=request.form["game"], box=index().own_name(path))


@pages.get("/export")
def export() -> Response:
    opened = OpenBox()
    with opened.plain_faults():
        if "board" in request.args and opened.board:
            return download(boards.board_file(opened.game, opened.path, opened.board), f"{opened.board}.csv")
        return download(shelf.box_file(opened.game, opened.path), f"{shelf.name_of_box(opened.path)}.xlsx")


@pages.post("/manage")
def manage_box() -> Response:
    opened, action = OpenBox(), request.form["action"]
    game, path, anyway = opened.game, opened.path, "anyway" in request.form
    with opened.plain_faults(), folder().lock:
        if action == "copy":
            return opened.show(box=index().own_name(copy_to_shelf(game, path)))
        require_own_box(path)
        if action == "rename":
            refuse_if_lost([] if anyway else [used for used in opened.games if used.by_name])
            name = shelf.checked_name(request.form["name"])
            if fold(name) not in (fold(shelf.name_of_box(path)), fold(free_box_name(game, name))):
                raise RuleloomError(Message("boxes.name-taken", name=name))
            box_editor.rename_box(game, path, name)
            return opened.show()
        if action != "delete":
            abort(400)
        if path == folder().root:
            raise RuleloomError(Message("boxes.holds-more"))
        refuse_if_lost([] if anyway else opened.games)
        box_editor.delete_box(game, path)
    return redirect_to(".shelf", game=request.args["game"])


@pages.post("/restore")
def restore() -> Response:
    with folder().lock:
        deleted = {folder().name(box.kept): box for box in shelf.deleted_below(folder().root)}
        path = shelf.bring_back(deleted.get(request.form["deleted"]) or abort(404))
    return redirect_to(".show", game=request.form["game"], box=index().own_name(path))


@pages.post("/board")
def add_board() -> Response:
    opened = OpenBox()
    game, name = opened.game, tidy(request.form.get("name", ""))
    with folder().lock:
        name = name or boards.free_board_name(game, opened.path, voice().text("boxes.my-board"))
        opened.change(lambda path: box_editor.add_board(game, path, name, language()))
    return opened.show(board=name)


@pages.post("/board/import")
def import_board() -> Response:
    opened = OpenBox()
    with _upload(".csv", ".tsv", ".xlsx") as file, folder().lock:
        name = boards.free_board_name(opened.game, opened.path, file.stem)
        opened.change(lambda path: box_editor.import_board(opened.game, path, file, name))
    return opened.show(board=name)


@pages.post("/board/manage")
def manage_board() -> Response:
    opened, action = OpenBox(), request.form["action"]
    game, board = opened.game, opened.board or abort(400)
    with folder().lock:
        if action == "delete":
            opened.change(lambda path: box_editor.delete_board(game, path, board))
            return opened.show(board=None, deleted=board)
        name = boards.free_board_name(game, opened.path, board) if action == "copy" else tidy(request.form["name"])
        edit = {"copy": box_editor.copy_board, "rename": box_editor.rename_board}.get(action) or abort(400)
        opened.change(lambda path: edit(game, path, board, name))
    return opened.show(board=name)
