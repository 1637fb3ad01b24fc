"""What a table's link opens. `g.linked` is the table; under a round, `g.own_log` names its record."""

from typing import cast

from flask import Blueprint, g, jsonify, render_template, request, url_for
from werkzeug import Response

from ruleloom.events.headers import choose_record
from ruleloom.events.linked_table import LinkedTable, takes_result
from ruleloom.files.folder import Changed, stamp, stamp_of
from ruleloom.i18n.message import Message
from ruleloom.play.pad_recorder import PadRecording
from ruleloom.printing import Request
from ruleloom.printing.render import aid_for_screen
from ruleloom.reports.event_standings import EventStandings, shown
from ruleloom.rule_search import find_rules
from ruleloom.web import security
from ruleloom.web.pad_form import panel_values, save_tap, typed_result
from ruleloom.web.pages.event import event_page
from ruleloom.web.recorder_page import add_recorder
from ruleloom.web.request_context import folder, language, redirect_to

table = Blueprint("table", __name__)
round = Blueprint("round", __name__)
pad = Blueprint("pad", __name__, url_prefix="/pad")
record = Blueprint("record", __name__, url_prefix="/record")
add_recorder(record)


def _linked() -> LinkedTable:
    return cast(LinkedTable, g.linked)


def _page(template: str, **values: object) -> str:
    return event_page(f"table-{template}.html", _linked().event, takes_result=takes_result, **values)


def _event_stamp() -> str:
    return stamp(_linked().event.path)


@table.get("/", strict_slashes=False)
def home() -> str:
    return _page("home", seen=_event_stamp(), records=_linked().open_records())


@table.get("/stamp")
def changed() -> Response:
    return jsonify(_event_stamp())


@table.get("/seating")
def seating() -> str:
    return _page("seating", seen=_event_stamp())


@table.get("/standings")
def standings() -> str:
    return _page("standings", seen=_event_stamp(), standings=EventStandings(_linked().event), shown=shown)


def _choices() -> Request:
    """How the game is played at this table now."""
    event, records = _linked().event, _linked().open_records()
    settings = event.settings
    players = len(records[0].players) if records else None
    tag = language() if language() in event.game.languages else "en"
    return Request(event.game, "aid", [tag], players, settings.variant, settings.edition, settings.readings)


@table.get("/aid")
def aid() -> Response:
    return security.with_framed_document(_page("aid", aid=aid_for_screen(_choices())))


@table.get("/rules")
def rules() -> str:
    question, choices = request.args.get("q", "").strip(), _choices()
    settings = {name: getattr(choices, name) for name in ("players", "variant", "edition", "readings")}
    return _page("rules", question=question, rules=find_rules(choices.game, question, language(), **settings))


@round.post("/begin")
def begin() -> Response:
    kind = "pad" if request.form["kind"] == "pad" else "log"
    choose_record(_linked().event, g.round, _linked().number, kind)
    return redirect_to("pad.game" if kind == "pad" else "record.game")


@round.get("/result")
def result() -> str | Response:
    seen, own = stamp(folder().path(g.own_log)), _linked().record(g.round)
    return _page("result", table=own, stamp=seen) if takes_result(own) else redirect_to("table.home")


@round.post("/result")
def enter_result() -> Response:
    event = _linked().event
    lines = typed_result(_linked().record(g.round).players, event.game.voice(event.settings.language))
    _linked().save_result(g.round, lines, request.form["stamp"])
    return redirect_to("table.home")


def _seats(recording: PadRecording) -> str:
    """A pad's taps name players by seat, so they hold only while nobody is moved and the record is still a pad."""
    return stamp_of(repr((recording.report.kind, recording.report.players)).encode())


def _require_same_seats(recording: PadRecording) -> None:
    if request.args.get("seats", _seats(recording)) != _seats(recording):
        raise Changed(Message("phones.changed"))


@pad.get("/game")
def game() -> str | Response:
    recording = PadRecording(folder(), g.own_log)
    _require_same_seats(recording)
    if recording.report.kind != "pad" or recording.report.judgement is None:
        return redirect_to("table.home")
    values = panel_values(recording, language(), url_for(".save", seats=_seats(recording)))
    return render_template("table-pad.html", **values)


@pad.post("/game")
def save() -> Response:
    return save_tap(folder(), g.own_log, language(), _require_same_seats)
