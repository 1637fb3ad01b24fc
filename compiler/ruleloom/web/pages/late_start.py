"""Stating a position in the recorder: to start later, or to go on after the table lost track."""

from flask import Blueprint, render_template, request
from markupsafe import Markup
from werkzeug import Response

from ruleloom.drawing import Artist
from ruleloom.play.recorder import Recording
from ruleloom.play.start_form import StartForm
from ruleloom.web.request_context import folder, redirect_to, use_game_texts, voice

pages = Blueprint("late_start", __name__, url_prefix="/record/from")


def _form() -> StartForm:
    recording = Recording(folder(), request.args["log"])
    setup = recording.judgement.setup
    use_game_texts(setup.game, setup.settings)
    return StartForm(recording, voice(), request.args.get("point"))


@pages.get("")
def ask() -> str:
    form = _form()
    recording = form.recording
    artist = Artist(recording.judgement.setup, voice())
    on_board = any(field.kind in ("cell", "cells") for row in form.rows[0] for field in row.inputs)
    return render_template(
        "record-from.html",
        form=form,
        recording=recording,
        voice=voice(),
        seats=artist.seats(recording.report.players),
        board=Markup(artist.board()) if on_board else None,
    )


@pages.post("")
def save() -> Response:
    form = _form()
    form.save(request.form, request.form["stamp"])
    return redirect_to("record.game", log=form.recording.name)
