"""The recorder's routes, which any blueprint can take on. None of them changes a header or a box.

They work on the log that the URL names. An application that allows only one log sets `g.own_log` to its name instead.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from flask import Blueprint, g, jsonify, render_template, request
from markupsafe import Markup
from werkzeug import Response

from ruleloom import limits
from ruleloom.drawing import Artist
from ruleloom.files.folder import Changed
from ruleloom.i18n.message import Message
from ruleloom.model import FROM_RULE
from ruleloom.play.completion import for_language
from ruleloom.play.memory import remembered
from ruleloom.play.move_menu import Menu, MoveMenu, code_of
from ruleloom.play.recorder import Recording
from ruleloom.play.run_menu import run_menu
from ruleloom.referee import log_writer
from ruleloom.referee.judge import Judgement
from ruleloom.web.pages.cell_form import missing_cells
from ruleloom.web.request_context import folder, language, number_field, redirect_to, t, use_game_texts, voice

T = TypeVar("T")
_MOST_WORDS = 60


def add_recorder(pages: Blueprint) -> None:
    for view in (game, words, members):
        pages.get(f"/{view.__name__}")(view)
    for view in (tap, line, ruling, undo, redo, take_back, edit):
        pages.post("/" + view.__name__.replace("_", "-"))(view)


def with_recording(view: Callable[[Recording], T]) -> Callable[[], T]:
    """Give a view the request's log, with the game's texts in the voice."""

    @wraps(view)
    def opened() -> T:
        name, index = g.get("own_log") or request.args["log"], _number("index")
        resent = request.form.get("stamp") if "again" in request.form else None
        with remembered(folder(), name, index) as memory:
            recording = Recording(folder(), name, index, memory=memory, resent=resent)
            report = recording.report
            if report.game:
                use_game_texts(report.game, report.setup.settings if report.setup else None)
            return view(recording)

    return opened


def _number(key: str) -> int | None:
    return number_field(key, 0, limits.NUMBER, 0) if request.values.get(key) else None


def log_query(recording: Recording) -> dict[str, Any]:
    """The part of a URL that names this game."""
    return {} if "own_log" in g else {"log": recording.name, "index": _number("index")}


def back_to(recording: Recording, **query: str) -> Response:
    return redirect_to(".game", **log_query(recording), **query)


@with_recording
def game(recording: Recording) -> str | Response:
    report = recording.report
    if report.kind != "log" and report.judgement:
        return redirect_to("referee.results" if recording.later_games else "pad.game", **log_query(recording))
    edited, earlier = _number("line"), _number("earlier")
    return render_template(
        "record.html",
        recording=recording,
        report=report,
        voice=voice(),
        log=log_query(recording),
        edited=edited if edited in recording.played_lines else None,
        earlier=earlier,
        listed=limits.RECENT_LINES if edited is None and earlier is None else limits.PAGE_LINES,
        **(_position(recording, report.judgement) | _choices(recording, report.judgement) if report.judgement else {}),
    )


def _position(recording: Recording, judgement: Judgement) -> dict[str, Any]:
    players, position = recording.report.players, judgement.position
    artist = Artist(judgement.setup, voice())
    views = [view for view in artist.views if view["shape"] != "path"]
    views.sort(key=lambda view: view["shape"] != "board")
    ledger = [(points, team) for points, team in judgement.per_team(judgement.ledger()) if points.points]
    return {
        "seats": artist.seats(players),
        "sides": judgement.setup.machine.teams or [[seat] for seat in range(len(players))],
        "views": [(view, Markup(artist.html(view, position, players))) for view in views] if position else [],
        "counters": [voice().text(f"counter.{id}", n=value) for id, value in recording.counters().items()],
        "asked": missing_cells(judgement),
        "ledger": ledger,
        "reasons": {rule: _reason(rule) for rule in {points.rule for points, _ in ledger}},
    }


def _reason(rule: str) -> str:
    if rule == FROM_RULE:
        return voice().text("referee.rule-from")
    return t("ruling") if rule == "ruling" else voice().text(f"rule.{rule}.title")


def _choices(recording: Recording, judgement: Judgement) -> dict[str, Any]:
    choices = MoveMenu(judgement, recording.report.players, voice())
    begun = choices.move(request.args["at"]) if "at" in request.args else None
    begun = None if begun and choices.is_whole(begun) else begun
    if not judgement.frontier or recording.dispute:
        return {"menu": Menu(), "run": None, "cells": {}, "crowded": choices.has_large_grid}
    run = None if begun else run_menu(choices, judgement, recording.report.players)
    return {
        "menu": choices.menu(begun, run.starts if run else ()),
        "run": run,
        "crowded": choices.has_large_grid,
        "codes": choices.stamp,
        "begun": begun and code_of(begun),
        "cells": choices.cells(begun),
    }


def _add(recording: Recording, line: str) -> Response:
    recording.add(line, request.form["stamp"])
    return back_to(recording)


@with_recording
def tap(recording: Recording) -> Response:
    choices = MoveMenu(recording.judgement, recording.report.players, voice())
    if request.form.get("codes", choices.stamp) != choices.stamp:
        raise Changed(Message("web.table-changed"))
    move = choices.move(request.form["tap"])
    if "late" in request.form:
        move = choices.reseated(move)
    if choices.is_whole(move):
        return _add(recording, choices.line(move))
    recording.require(request.form["stamp"])
    return back_to(recording, at=code_of(move))


@with_recording
def line(recording: Recording) -> Response:
    return _add(recording, request.form["line"])


@with_recording
def ruling(recording: Recording) -> Response:
    kind, entry = request.form["kind"], _number("entry")
    if kind in ("stands", "undo") and entry is not None:
        recording.rule(kind, voice(), request.form["stamp"], entry)
        return back_to(recording)
    if kind in ("stands", "undo", "end"):
        return _add(recording, log_writer.ruling_line(kind, voice()))
    player = request.form["player"]
    if kind == "resigns":
        return _add(recording, log_writer.resignation_line(player, voice()))
    if kind == "forfeits":
        return _add(recording, log_writer.forfeit_line(player, voice()))
    return _add(recording, log_writer.score_ruling_line(player, request.form["points"], voice()))


@with_recording
def undo(recording: Recording) -> Response:
    recording.undo(request.form["stamp"])
    return back_to(recording)


@with_recording
def redo(recording: Recording) -> Response:
    recording.redo(request.form["stamp"])
    return back_to(recording)


@with_recording
def take_back(recording: Recording) -> Response:
    recording.take_back(request.form["stamp"], _number("entry"))
    return back_to(recording)


@with_recording
def edit(recording: Recording) -> Response:
    number, action = _number("number") or 0, request.form.get("action")
    if action == "insert":
        recording.insert(number, request.form["line"], request.form["stamp"])
    else:
        recording.replace(number, "" if action == "remove" else request.form["line"], request.form["stamp"])
    return back_to(recording)


@with_recording
def words(recording: Recording) -> Response:
    return jsonify(for_language(recording.completions(request.args["typed"]), language())[:_MOST_WORDS])


@with_recording
def members(recording: Recording) -> Response:
    choices = MoveMenu(recording.judgement, recording.report.players, voice())
    further, may_end = choices.may_follow(choices.move(request.args["at"]), request.args["chosen"])
    return jsonify(further=further, may_end=may_end)
