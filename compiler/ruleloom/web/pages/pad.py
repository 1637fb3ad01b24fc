"""Keeping a score pad, and reporting a result alone."""

import time
from collections.abc import Sequence

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from ruleloom.play.pad_recorder import PadRecording, begin_record
from ruleloom.strings import tidy
from ruleloom.web.pad_form import panel_values, save_tap, typed_result
from ruleloom.web.pages.settings_form import SettingsForm
from ruleloom.web.request_context import folder, language, redirect_to, voice

pages = Blueprint("pad", __name__, url_prefix="/pad")


@pages.get("/")
def new() -> str:
    return render_template("pad-new.html", table=SettingsForm(prefer_pad=True), kind="pad", voice=voice())


@pages.get("/result")
def new_result() -> str:
    return render_template("pad-new.html", table=SettingsForm(), kind="result", voice=voice())


@pages.post("/")
def start() -> Response:
    table = SettingsForm()
    return redirect_to(".game", log=_begin(table, "pad", _players(table)))


@pages.post("/result")
def save_result() -> Response:
    table = SettingsForm()
    players = _players(table)
    body = typed_result(players, voice())
    return redirect_to("referee.results", log=_begin(table, "result", players, body))


def _players(table: SettingsForm) -> list[str]:
    return [tidy(request.form.get(f"player-{seat}", "")) for seat in range(1, table.settings.players + 1)]


def _begin(table: SettingsForm, kind: str, players: Sequence[str], body: Sequence[str] = ()) -> str:
    about = {key: tidy(request.form.get(key, "")) for key in ("event", "table")} | {"date": time.strftime("%Y-%m-%d")}
    title = " ".join([about["date"], about["event"] or table.game.id, about["table"], kind])
    return begin_record(folder(), title, table.settings, kind, players, voice(), about, body)


@pages.get("/game")
def game() -> str | Response:
    recording = PadRecording(folder(), request.args["log"])
    if recording.report.kind != "pad" or recording.report.judgement is None:
        return redirect_to("referee.results", log=recording.name)
    return render_template("pad.html", **panel_values(recording, language(), url_for(".save", log=recording.name)))


@pages.post("/game")
def save() -> Response:
    return save_tap(folder(), request.args["log"], language())
