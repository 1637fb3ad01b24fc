"""A translator's own notes."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from ruleloom.errors import RuleloomError
from ruleloom.files import Source
from ruleloom.files.folder import stamp
from ruleloom.game.game import Game
from ruleloom.notes.editing import notes_voice
from ruleloom.notes.finding import notes_language, notes_path, notes_text
from ruleloom.notes.subjects import subjects_of
from ruleloom.printing import can_typeset
from ruleloom.printing.previews import PRINT_LOCK, page_pictures
from ruleloom.translation import drafts, note_drafts
from ruleloom.translation.session import is_bundled
from ruleloom.translation.side_by_side import paired_lines
from ruleloom.web.pages.settings_form import language_title
from ruleloom.web.request_context import explain, folder, index, redirect_to, voice

pages = Blueprint("notes", __name__, url_prefix="/notes")


def _game() -> tuple[str, Game, str]:
    name = drafts.working_name(folder(), request.args["game"])
    game = index().game(name)
    return name, game, notes_language(game, request.args["lang"])


@pages.get("/")
def page() -> str:
    name, game, tag = _game()
    path = notes_path(game, tag)
    values = {
        "name": name,
        "game": game,
        "tag": tag,
        "text": voice().text,
        "speaker": notes_voice(game, tag),
        "language_title": language_title,
        "file_stamp": stamp(path),
        "versions": folder().name(path) if path.exists() and not is_bundled(game) else None,
        "is_bundled": is_bundled(game),
    }
    try:
        notes = note_drafts.notes_or_blank(game, tag)
    except RuleloomError as error:
        return render_template("notes.html", **values, tab="file", whole=notes_text(game, path), faults=explain(error))
    return render_template(
        "notes.html",
        **values,
        tab=request.args.get("tab", "note"),
        about=request.args.get("about", ""),
        notes=notes,
        whole="\n".join(notes.lines),
        faults=[line for error in [*notes.problems, *notes.doubts] for line in explain(error)],
        subjects=subjects_of(game),
        drafts=note_drafts,
        paired_lines=paired_lines,
        previews=can_typeset() and tag in game.languages,
    )


def _typed(key: str) -> str:
    return request.form.get(key, "").replace("\r\n", "\n")


def _saved(tab: str) -> Response:
    name, _, tag = _game()
    return redirect_to(".page", game=name, lang=tag, tab=tab, about=request.form.get("about"), saved=1)


@pages.post("/note")
def save_note() -> Response:
    photos = [Source(file.filename, data=file.read()) for file in request.files.getlist("photo") if file.filename]
    edit = request.form["about"], _typed("text"), request.form["stamp"], photos
    note_drafts.save_note(folder(), request.args["game"], request.args["lang"], *edit)
    return _saved("note")


@pages.post("/header")
def save_header() -> Response:
    form = request.form
    order = note_drafts.moved(note_drafts.moved(form.getlist("section"), _typed("up"), -1), _typed("down"), 1)
    edit = {key: _typed(key) for key in ("name", "version", "date")}, order, form.getlist("printed"), form["stamp"]
    note_drafts.save_header(folder(), request.args["game"], request.args["lang"], *edit)
    return _saved("header")


@pages.post("/file")
def save_whole() -> Response:
    note_drafts.save_whole(folder(), request.args["game"], request.args["lang"], _typed("whole"), request.form["stamp"])
    return _saved("file")


@pages.get("/preview")
def preview() -> str:
    _, game, tag = _game()
    with PRINT_LOCK:
        pdf = note_drafts.preview_pdf(note_drafts.notes_or_blank(game, tag), request.args.get("about", ""))
        pictures, count = page_pictures(pdf)
    return render_template("preview.html", pictures=pictures, count=count)
