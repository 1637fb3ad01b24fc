"""Recording a game as it is played."""

from __future__ import annotations

import time
from typing import Any

from flask import Blueprint, jsonify, render_template, request
from markupsafe import Markup
from werkzeug import Response

from ruleloom.drawing import Artist
from ruleloom.errors import RuleloomError
from ruleloom.files.folder import Changed
from ruleloom.i18n.chinese import simplified_spellings
from ruleloom.i18n.message import Message
from ruleloom.play.move_menu import Choices, Menu, code_of
from ruleloom.play.recorder import Recording, begin
from ruleloom.referee.box_validation import lay_out
from ruleloom.referee.judge import Judgement
from ruleloom.strings import tidy
from ruleloom.web.pages.cell_form import asked_cells, save_cells
from ruleloom.web.pages.settings_form import SettingsForm
from ruleloom.web.request_context import folder, go, language, speak_of, t, voice

pages = Blueprint("record", __name__, url_prefix="/record")
_WORDS = 60
_FREE_TEXT = ("event", "table")


def _seat_labels(table: SettingsForm) -> list[str]:
    seats = table.game.rules["types"]["Player"]["members"]
    return [voice().text(f"Player.{seat}") for seat in seats[: table.settings.players]]


@pages.get("/")
def new() -> str:
    table = SettingsForm()
    table.ask_box()
    logs = [log for log in table.shelf.logs() if log.recordable]
    return render_template("record-new.html", table=table, seats=_seat_labels(table), logs=logs[:12])


@pages.post("/")
def start() -> Response:
    table = SettingsForm()
    table.ask_box()
    seats = _seat_labels(table) or [""] * table.settings.players
    players = [tidy(request.form.get(f"player-{at}", "")) or seat for at, seat in enumerate(seats, 1)]
    about = {key: tidy(request.form.get(key, "")) for key in _FREE_TEXT} | {"date": time.strftime("%Y-%m-%d")}
    title = " ".join([about["date"], about["event"] or table.game.id, about["table"]])
    setup = lay_out(table.settings, table.box, table.board)
    return go(".game", log=begin(folder(), title, setup, players, language(), about))


def _open() -> Recording:
    recording = Recording(folder(), request.args["log"])
    report = recording.report
    if report.game:
        speak_of(report.game, report.setup.settings if report.setup else None)
    return recording


def _choices(recording: Recording) -> Choices:
    report = recording.report
    if report.judgement is None:
        raise RuleloomError(Message("web.mend-first"))
    return Choices(report.judgement, report.players, voice())


@pages.get("/game")
def game() -> str:
    recording = _open()
    report = recording.report
    shown = _position(recording, report.judgement) if report.judgement else {}
    return render_template("record.html", recording=recording, report=report, voice=voice(), **shown)


def _position(recording: Recording, judgement: Judgement) -> dict[str, Any]:
    players = recording.report.players
    artist = Artist(judgement.setup, voice())
    choices = _choices(recording)
    begun = choices.move(request.args["at"]) if "at" in request.args else None
    begun = None if begun and choices.is_whole(begun) else begun
    playing = bool(judgement.frontier) and not recording.dispute
    menu = choices.menu(begun) if playing else Menu([], [], [])
    views = sorted((view for view in artist.views if view["shape"] != "path"), key=lambda v: v["shape"] != "board")
    counters = zip(judgement.setup.rules["counters"], judgement.setup.machine.counters, strict=True)
    s = judgement.position
    return {
        "seats": artist.seats(players),
        "views": [(view, Markup(artist.html(view, s, players))) for view in views] if s else [],
        "counters": [voice().text(f"counter.{id}", n=s[slot]) for id, slot in counters if s and s[slot]],
        "menu": menu,
        "codes": choices.stamp,
        "begun": begun and code_of(begun),
        "forbidden": choices.forbidden(menu.groups[0].reached) if menu.groups else [],
        "cells": choices.cells(begun) if playing else {},
        "can_stand": bool(recording.dispute) and _can_stand(recording),
        "asked": asked_cells(judgement),
        "ledger": [(points, _reason(points.rule)) for points in judgement.ledger() if points.points],
    }


def _reason(rule: str) -> str:
    return t("ruling") if rule == "ruling" else voice().text(f"rule.{rule}.title")


def _ruling(*words: str) -> str:
    return " ".join([voice().text("log.ruling"), *words])


def _can_stand(recording: Recording) -> bool:
    findings = recording.attempt(_ruling(voice().text("log.stands"))).findings
    return not any(one.rule == "ruling" and one.severity == "error" for one in findings)


def _add(recording: Recording, line: str) -> Response:
    recording.add(line, request.form["stamp"])
    return go(".game", log=recording.name)


@pages.post("/tap")
def tap() -> Response:
    recording = _open()
    choices = _choices(recording)
    if request.form.get("codes", choices.stamp) != choices.stamp:
        raise Changed(Message("web.table-changed"))
    move = choices.move(request.form["tap"])
    if choices.is_whole(move):
        return _add(recording, choices.line(move))
    with folder().unchanged(recording.path, request.form["stamp"]):
        return go(".game", log=recording.name, at=code_of(move))


@pages.post("/line")
def line() -> Response:
    return _add(_open(), request.form["line"])


@pages.post("/ruling")
def ruling() -> Response:
    recording, kind = _open(), request.form["kind"]
    if kind in ("stands", "undo", "end"):
        return _add(recording, _ruling(voice().text(f"log.{kind}")))
    points = tidy(request.form["points"])
    return _add(recording, _ruling(request.form["player"], f"+{points}" if points[:1].isdigit() else points))


@pages.post("/undo")
def undo() -> Response:
    recording = _open()
    recording.undo(request.form["stamp"])
    return go(".game", log=recording.name)


@pages.post("/take-back")
def take_back() -> Response:
    recording = _open()
    recording.take_back(request.form["stamp"])
    return go(".game", log=recording.name)


@pages.post("/value")
def value() -> Response:
    recording = _open()
    if recording.report.judgement is None:
        raise RuleloomError(Message("web.mend-first"))
    save_cells(recording.report.judgement)
    return go(".game", log=recording.name)


@pages.post("/text")
def text() -> Response:
    recording = _open()
    recording.rewrite(request.form["text"], request.form["stamp"])
    return go(".game", log=recording.name)


@pages.get("/words")
def words() -> Response:
    """Those of the page's own script come first. A Chinese word is offered in one form of its characters."""
    found = dict(_open().completions(request.args["typed"]))
    for word in [word for word in found if not word.isascii()]:
        twins = [twin for twin in simplified_spellings(word) if twin != word and twin in found]
        for unwanted in [word] * bool(twins) if language() == "zh-Hans" else twins:
            found.pop(unwanted, None)
    return jsonify(sorted(found.items(), key=lambda pair: pair[0].isascii() != (language() == "en"))[:_WORDS])
