"""Starting a log, and the recorder with the parts that only the organiser may use."""

import time

from flask import Blueprint, render_template, request
from werkzeug import Response

from ruleloom.batch.saved_logs import latest_logs
from ruleloom.play.recorder import Recording, begin
from ruleloom.referee.box_validation import lay_out
from ruleloom.strings import tidy
from ruleloom.web.pages.cell_form import save_missing_cells
from ruleloom.web.pages.settings_form import SettingsForm
from ruleloom.web.recorder_page import add_recorder, back_to, with_recording
from ruleloom.web.request_context import (
    folder,
    language,
    redirect_to,
    voice,
)

pages = Blueprint("record", __name__, url_prefix="/record")
add_recorder(pages)
_FREE_TEXT = ("event", "table")


def _seat_labels(table: SettingsForm) -> list[str]:
    seats = table.game.rules["types"]["Player"]["members"]
    return [voice().text(f"Player.{seat}") for seat in seats[: table.settings.players]]


@pages.get("/")
def new() -> str:
    table = SettingsForm()
    table.ask_box()
    logs = [log for log in latest_logs(folder()) if log.recordable]
    return render_template("record-new.html", table=table, seats=_seat_labels(table), logs=logs[:12])


@pages.post("/")
def start() -> Response:
    table = SettingsForm()
    table.ask_box()
    seats = _seat_labels(table) or [""] * table.settings.players
    players = [tidy(request.form.get(f"player-{number}", "")) or seat for number, seat in enumerate(seats, 1)]
    about = {key: tidy(request.form.get(key, "")) for key in _FREE_TEXT} | {"date": time.strftime("%Y-%m-%d")}
    title = " ".join([about["date"], about["event"] or table.game.id, about["table"]])
    setup = lay_out(table.settings, table.box, table.board)
    log = begin(folder(), title, setup, players, language(), about)
    return redirect_to("late_start.ask" if "later" in request.form else ".game", log=log)


@pages.post("/value")
@with_recording
def value(recording: Recording) -> Response:
    save_missing_cells(recording.judgement)
    return back_to(recording)


@pages.post("/text")
@with_recording
def text(recording: Recording) -> Response:
    recording.rewrite(request.form["text"], request.form["stamp"])
    return back_to(recording, rewritten="1")
