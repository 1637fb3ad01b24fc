"""Running an event. A request names it by its folder, in the query's `event`."""

from typing import Any

from flask import Blueprint, abort, current_app, jsonify, render_template, request
from werkzeug import Response

from ruleloom import events, limits
from ruleloom.events import EventFolder, EventSettings, EventTable
from ruleloom.events.headers import choose_record, round_name, save_result, table_name
from ruleloom.events.roster import read_players
from ruleloom.events.seating import repeat_meetings
from ruleloom.events.shelf import event_names, event_of_record
from ruleloom.files import Source
from ruleloom.files.folder import stamp
from ruleloom.printing import can_typeset
from ruleloom.printing.documents.event import qr_code
from ruleloom.printing.event_files import EventRequest, documents_for, event_file
from ruleloom.printing.previews import PRINT_LOCK
from ruleloom.reports.event_standings import EventStandings, shown
from ruleloom.web import security
from ruleloom.web.pad_form import typed_result
from ruleloom.web.pages.event_form import EventForm
from ruleloom.web.pages.settings_form import language_title
from ruleloom.web.request_context import LANGUAGES, download, folder, language, number_field, redirect_to, voice

pages = Blueprint("event", __name__, url_prefix="/event")


@pages.url_defaults
def _stay_in_event(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint != "event.shelf":
        values.setdefault("event", request.args.get("event"))


@pages.app_template_global()
def event_of_page() -> tuple[str, int] | None:
    """For the way back from a page that shows a table's record."""
    return event_of_record(folder(), request.args.get("log", ""))


def open_event() -> EventFolder:
    return EventFolder(folder().path(request.args["event"]), folder().root)


def _number(key: str) -> int | None:
    return number_field(key, 1, limits.EVENT_PLAYERS, 0) or None


def _table(event: EventFolder) -> EventTable:
    return event.table(_number("round"), _number("table") or 1)


def _log(event: EventFolder, table: EventTable) -> str:
    return folder().name(event.path / table.file)


def _page(template: str, event: EventFolder, **values: object) -> str:
    return event_page(f"event-{template}.html", event, **values)


def event_page(template: str, event: EventFolder, **values: object) -> str:
    game_voice = event.game.voice(language())
    seats = [game_voice.text(f"Player.{seat}") for seat in event.game.rules["types"]["Player"]["members"]]
    values |= {"event": event, "voice": game_voice, "seats": seats, "round_name": round_name, "table_name": table_name}
    return render_template(template, **values)


def _names(field: str) -> Source:
    return Source(voice().text("log.players"), data=request.form.get(field, "").encode())


@pages.get("/")
def shelf() -> str:
    return _shelf(request.args.get("names", ""))


def _shelf(names: str) -> str:
    return render_template("event-new.html", form=EventForm(), names=names, events=event_names(folder()), voice=voice())


@pages.post("/")
def create() -> str | Response:
    """A file of names is only read into the form, for the organiser to look over."""
    if (file := request.files.get("roster")) and file.filename:
        return _shelf("\n".join(name for _, name in read_players(Source(file.filename, data=file.read()))))
    form = EventForm()
    settings = EventSettings(str(form.table.game.folder), **form.values())
    with folder().lock:
        name = folder().free_name(settings.name or form.table.game.id + "-event")
        events.create_event(folder().path(name), settings, _names("names"), folder().root)
    return redirect_to(".tables", event=name)


@pages.get("/tables")
def tables() -> str:
    seen = _stamp()
    event = open_event()
    tables = event.round(_number("round")) if event.rounds else []
    seating = event.seating[: tables[0].round] if tables else []
    tags = dict.fromkeys([event.settings.language, *LANGUAGES[:2], *event.game.languages])
    return _page(
        "tables",
        event,
        seen=seen,
        tables=[(table, _log(event, table)) for table in tables],
        byes=seating[-1].byes if seating else [],
        repeats=repeat_meetings(seating),
        cautions=events.draw_cautions(event),
        final_cautions=events.draw_cautions(event, final=True),
        documents=documents_for(event),
        tongues=[(tag, language_title(tag)) for tag in tags],
        typesets=can_typeset(),
    )


def _stamp() -> str:
    return stamp(folder().path(request.args["event"]))


@pages.get("/stamp")
def changed() -> Response:
    """A page asks this now and then, to show results as they come in."""
    return jsonify(_stamp())


@pages.post("/draw")
def draw() -> Response:
    final, force = "final" in request.form, "force" in request.form
    events.draw_round(open_event(), round=_number("round"), final=final, force=force)
    return redirect_to(".tables")


@pages.post("/undraw")
def undraw() -> Response:
    events.undraw_round(open_event(), _number("round"))
    return redirect_to(".tables")


@pages.post("/swap")
def swap() -> Response:
    events.swap_players(open_event(), request.form["first"], request.form["second"], _number("round"))
    return redirect_to(".tables")


@pages.post("/seat")
def seat() -> Response:
    place = request.form["place"]
    table = place if place in ("bye", "out") else _number("place") or 0
    events.seat_players(open_event(), request.form.getlist("name"), table, _number("round"))
    return redirect_to(".tables")


@pages.post("/record")
def record() -> Response:
    event, kind = open_event(), "pad" if request.form["kind"] == "pad" else "log"
    table = _table(event)
    choose_record(event, table.round, table.number, kind)
    return redirect_to("pad.game" if kind == "pad" else "record.game", log=_log(event, table))


@pages.get("/result")
def result() -> str:
    event = open_event()
    seen = stamp(event.path / _table(event).file)
    event.reload()  # so that the page is no older than its stamp
    return _page("result", event, table=_table(event), seen=seen)


@pages.post("/result")
def enter_result() -> Response:
    event = open_event()
    table = _table(event)
    lines = [] if "clear" in request.form else typed_result(table.players, event.game.voice(event.settings.language))
    save_result(event, table.round, table.number, lines, request.form["seen"])
    return redirect_to(".tables", round=str(table.round))


@pages.get("/standings")
def standings() -> str:
    seen = _stamp()
    event = open_event()
    return _page("standings", event, seen=seen, standings=EventStandings(event), shown=shown, typesets=can_typeset())


@pages.get("/players")
def players() -> str:
    return _page("players", open_event())


@pages.post("/players")
def change_players() -> Response:
    if "drop" in request.form:
        events.drop_players(open_event(), [request.form["drop"]])
    elif "back" in request.form:
        events.add_players(open_event(), [request.form["back"]])
    else:
        events.add_players(open_event(), [name for _, name in read_players(_names("names"))])
    return redirect_to(".players")


def _share_url() -> str:
    url: str | None = current_app.config["SHARE_URL"]
    return url or abort(404)


@pages.get("/phones")
def phones() -> str:
    url, event = _share_url(), open_event()
    return _page("phones", event, links=events.table_links(event, url), qr_code=qr_code, typesets=can_typeset())


@pages.post("/phones")
def change_links() -> Response:
    _share_url()
    change = events.renew_links if request.form["action"] == "renew" else events.withdraw_links
    change(open_event(), [table] if (table := _number("table")) else [])
    return redirect_to(".phones")


@pages.get("/settings")
def settings() -> str:
    event = open_event()
    return _page("settings", event, form=EventForm(event))


@pages.post("/settings")
def change_settings() -> Response:
    event = open_event()
    events.change_settings(event, **EventForm(event).values())
    return redirect_to(".tables")


@pages.get("/file")
def file() -> Response:
    """A download. With `view`, HTML is shown instead, for the browser to print."""
    query, format = request.args, request.args.get("format", "pdf")
    order = EventRequest(
        open_event(),
        query.get("doc", "standings"),
        _number("round"),
        query.getlist("lang"),
        query.get("paper", "a4"),
        ink_saver="ink-saver" in query,
        aids="aids" in query,
        share_url=current_app.config["SHARE_URL"],
    )
    with PRINT_LOCK:
        data = event_file(order, format)
    if format == "html" and "view" in query:
        return security.sandboxed(data.decode())
    return download(data, f"{order.event.path.name}.{order.file_name(format)}")
