"""Stating a position in the recorder: to start later, or to go on after the table lost track."""

from flask import Blueprint, render_template, request
from markupsafe import Markup
from werkzeug import Response

from ruleloom.drawing import Artist
from ruleloom.play.recorder import Recording
from ruleloom.play.start_form import StartForm
from ruleloom.web.recorder_page import log_query, with_recording
from ruleloom.web.request_context import redirect_to, voice

pages = Blueprint("late_start", __name__, url_prefix="/record/from")


def _form(recording: Recording) -> StartForm:
    return StartForm(recording, voice(), request.args.get("point"))


@pages.get("")
@with_recording
def ask(recording: Recording) -> str:
    form = _form(recording)
    artist = Artist(recording.judgement.setup, voice())
    on_board = any(field.kind in ("cell", "cells") for row in form.rows[0] for field in row.inputs)
    return render_template(
        "record-from.html",
        form=form,
        log=log_query(recording),
        recording=recording,
        voice=voice(),
        seats=artist.seats(recording.report.players),
        board=Markup(artist.board()) if on_board else None,
    )


@pages.post("")
@with_recording
def save(recording: Recording) -> Response:
    _form(recording).save(request.form, request.form["stamp"])
    return redirect_to("record.game", **log_query(recording))
