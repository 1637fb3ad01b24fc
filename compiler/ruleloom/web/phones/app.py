"""Checks the link of every request, and words refusals so that they name nothing on the organiser's disk."""

from pathlib import Path
from typing import Any

from flask import Flask, abort, current_app, g, request

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.events.linked_table import LinkFinder
from ruleloom.files.folder import Changed, Refused
from ruleloom.i18n.message import Message
from ruleloom.web import security
from ruleloom.web.app import TEMPLATES, add_frame
from ruleloom.web.pages.home import drawing_style
from ruleloom.web.phones import pages
from ruleloom.web.request_context import faults, folder

_OPEN_TO_ALL = ("static", "home.drawing_style")
_ABOUT_FILES = ("setup.", "files.", "box", "versions.", "spec.")  # the areas whose messages may name a path


class PhoneApp(Flask):
    def log_exception(self, exc_info: Any) -> None:
        """Flask would log the path, which holds the key."""
        self.logger.error("Exception on %s", request.url_rule, exc_info=exc_info)


def create_phone_app(folder: Path | str) -> Flask:
    """Build the WSGI application for the tables of the events in `folder`."""
    app = PhoneApp("ruleloom.web.phones", static_folder=TEMPLATES / "static")
    add_frame(app, folder, ["web/phones", "web"])  # phones/bar.html replaces bar.html
    app.config.update(
        PHONES=True, LINKS=LinkFinder(app.config["FOLDER"]), REWORD=_for_a_phone, MAX_CONTENT_LENGTH=limits.PHONE_BYTES
    )
    app.before_request(security.refuse_other_sites)
    app.before_request(_open_link)
    app.url_defaults(_stay_at_table)
    app.add_url_rule("/drawing.css", "home.drawing_style", drawing_style)
    app.register_blueprint(pages.table, url_prefix="/t/<key>")
    for blueprint in (pages.round, pages.pad, pages.record):
        app.register_blueprint(blueprint, url_prefix=f"/t/<key>/<int(max=999):round>{blueprint.url_prefix or ''}")
    return app


def _open_link() -> None:
    """The key and the round choose the one file that a request may write. No view is given either."""
    if request.endpoint in _OPEN_TO_ALL:
        return
    if not request.view_args:
        raise Refused(Message("phones.no-link"))
    key = request.view_args.pop("key")
    try:
        g.linked = current_app.config["LINKS"].find(key)
    except Refused:
        raise
    except RuleloomError as error:
        _tell_organiser(error)
        abort(503)  # the event's file may be half edited, and with this status a phone keeps its taps
    g.key = key
    if (round := request.view_args.pop("round", None)) is not None:
        g.own_log = folder().name(g.linked.event.path / g.linked.open_file(round))
        g.round = round
    if "index" in request.values:  # only the last game of a table's file counts
        raise RuleloomError(Message("web.bad-request"))


def _stay_at_table(endpoint: str, values: dict[str, Any]) -> None:
    for name in ("key", "round"):
        if name in g and current_app.url_map.is_endpoint_expecting(endpoint, name):
            values.setdefault(name, g.get(name))


def _for_a_phone(error: RuleloomError) -> RuleloomError:
    """A fault in the organiser's files goes to the organiser's terminal, and the phone is told whom to ask."""
    if isinstance(error, Changed):
        return RuleloomError(Message("phones.changed"))
    if error.message.id == "web.too-large":
        return RuleloomError(Message("web.bad-request"))
    if any(map(_names_a_file, faults(error))):
        _tell_organiser(error)
        return RuleloomError(Message("phones.ask-organiser"))
    return error


def _tell_organiser(error: RuleloomError) -> None:
    current_app.logger.warning("%s", error)


def _names_a_file(fault: RuleloomError) -> bool:
    return bool(fault.file) or "path" in fault.message.values or fault.message.id.startswith(_ABOUT_FILES)
