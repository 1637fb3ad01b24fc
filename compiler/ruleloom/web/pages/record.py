"""Recording a game as it is played."""

import time
from typing import Any

from flask import Blueprint, jsonify, render_template, request
from markupsafe import Markup
from werkzeug import Response

from ruleloom.batch.saved_logs import latest_logs
from ruleloom.drawing import Artist
from ruleloom.files.folder import Changed
from ruleloom.i18n.message import Message
from ruleloom.model import FROM_RULE
from ruleloom.play.move_menu import Menu, MoveMenu, code_of
from ruleloom.play.recorder import Recording, begin, ruling_line, score_ruling_line
from ruleloom.referee.box_validation import lay_out
from ruleloom.referee.judge import Judgement
from ruleloom.referee.log_writer import forfeit_line, resignation_line
from ruleloom.strings import tidy
from ruleloom.web.pages.cell_form import missing_cells, save_missing_cells
from ruleloom.web.pages.settings_form import SettingsForm
from ruleloom.web.request_context import (
    folder,
    language,
    redirect_to,
    t,
    use_game_texts,
    voice,
)

pages = Blueprint("record", __name__, url_prefix="/record")
_MOST_WORDS = 60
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


def _open() -> Recording:
    recording = Recording(folder(), request.args["log"])
    report = recording.report
    if report.game:
        use_game_texts(report.game, report.setup.settings if report.setup else None)
    return recording


def _show(recording: Recording, at: str | None = None) -> Response:
    return redirect_to(".game", log=recording.name, at=at)


@pages.get("/game")
def game() -> str | Response:
    recording = _open()
    report = recording.report
    if report.kind != "log" and report.judgement:
        return redirect_to("pad.game", log=recording.name)
    shown = _position(recording, report.judgement) if report.judgement else {}
    return render_template("record.html", recording=recording, report=report, voice=voice(), **shown)


def _position(recording: Recording, judgement: Judgement) -> dict[str, Any]:
    players = recording.report.players
    artist = Artist(judgement.setup, voice())
    choices = MoveMenu(recording.judgement, recording.report.players, voice())
    begun = choices.move(request.args["at"]) if "at" in request.args else None
    begun = None if begun and choices.is_whole(begun) else begun
    playing = bool(judgement.frontier) and not recording.dispute
    menu = choices.menu(begun) if playing else Menu([], [], [])
    views = [view for view in artist.views if view["shape"] != "path"]
    views.sort(key=lambda view: view["shape"] != "board")
    position = judgement.position
    return {
        "seats": artist.seats(players),
        "views": [(view, Markup(artist.html(view, position, players))) for view in views] if position else [],
        "counters": [voice().text(f"counter.{id}", n=value) for id, value in recording.counters().items()],
        "menu": menu,
        "codes": choices.stamp,
        "begun": begun and code_of(begun),
        "forbidden": choices.forbidden(menu.groups[0].reached) if menu.groups else [],
        "cells": choices.cells(begun) if playing else {},
        "can_stand": recording.can_stand(voice()),
        "asked": missing_cells(judgement),
        "ledger": [(points, _reason(points.rule)) for points in judgement.ledger() if points.points],
    }


def _reason(rule: str) -> str:
    if rule == FROM_RULE:
        return voice().text("referee.rule-from")
    return t("ruling") if rule == "ruling" else voice().text(f"rule.{rule}.title")


def _add(recording: Recording, line: str) -> Response:
    recording.add(line, request.form["stamp"])
    return _show(recording)


@pages.post("/tap")
def tap() -> Response:
    recording = _open()
    choices = MoveMenu(recording.judgement, recording.report.players, voice())
    if request.form.get("codes", choices.stamp) != choices.stamp:
        raise Changed(Message("web.table-changed"))
    move = choices.move(request.form["tap"])
    if choices.is_whole(move):
        return _add(recording, choices.line(move))
    with folder().unchanged(recording.path, request.form["stamp"]):
        return _show(recording, code_of(move))


@pages.post("/line")
def line() -> Response:
    return _add(_open(), request.form["line"])


@pages.post("/ruling")
def ruling() -> Response:
    kind = request.form["kind"]
    if kind in ("stands", "undo", "end"):
        return _add(_open(), ruling_line(kind, voice()))
    if kind == "resigns":
        return _add(_open(), resignation_line(request.form["player"], voice()))
    if kind == "forfeits":
        return _add(_open(), forfeit_line(request.form["player"], voice()))
    return _add(_open(), score_ruling_line(request.form["player"], request.form["points"], voice()))


@pages.post("/undo")
def undo() -> Response:
    recording = _open()
    recording.undo(request.form["stamp"])
    return _show(recording)


@pages.post("/take-back")
def take_back() -> Response:
    recording = _open()
    recording.take_back(request.form["stamp"])
    return _show(recording)


@pages.post("/value")
def value() -> Response:
    recording = _open()
    save_missing_cells(recording.judgement)
    return _show(recording)


@pages.post("/text")
def text() -> Response:
    recording = _open()
    recording.rewrite(request.form["text"], request.form["stamp"])
    return _show(recording)


@pages.get("/words")
def words() -> Response:
    return jsonify(_open().completions_in(language(), request.args["typed"])[:_MOST_WORDS])
