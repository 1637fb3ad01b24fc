"""The Flask application."""

from collections.abc import Sequence
from pathlib import Path

from flask import Flask, Response, current_app, g, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from ruleloom import limits, resources
from ruleloom.errors import RuleloomError
from ruleloom.files.folder import Changed, Folder, Refused
from ruleloom.files.writer import system_failure
from ruleloom.game.boxes.model import WrongCell
from ruleloom.i18n.message import Message
from ruleloom.templating import JINJA_OPTIONS, BundledLoader
from ruleloom.version import __version__
from ruleloom.web import request_context, security
from ruleloom.web.pages import (
    ask,
    box,
    event,
    home,
    late_start,
    notes,
    organiser,
    pad,
    record,
    referee,
    rules,
    translator,
    versions,
)

_STATUSES: dict[type[RuleloomError], int] = {Refused: 403, Changed: 409}
TEMPLATES = resources.TEMPLATES / "web"
_HTTP_MESSAGES = {404: "web.no-page", 413: "web.too-large", 500: "web.fault", 503: "phones.ask-organiser"}


def create_app(folder: Path | str, share_url: str | None = None) -> Flask:
    """Build the WSGI application. It reads and writes only in `folder`, which is created if it is missing.

    With `share_url`, where the phones' application listens, events show their tables' links.
    """
    app = Flask("ruleloom.web", static_folder=TEMPLATES / "static")
    add_frame(app, folder)
    app.config["SHARE_URL"] = share_url
    app.before_request(security.refuse_foreign_requests)
    playing = home, ask, event, rules, pad, record, late_start, referee
    for module in (*playing, box, organiser, translator, notes, versions):
        app.register_blueprint(module.pages)
    return app


def add_frame(app: Flask, folder: Path | str, templates: Sequence[str] = ("web",)) -> None:
    """Give an application what every page needs: the folder, the templates' helpers, headers and error pages."""
    app.config.update(
        FOLDER=Folder(Path(folder)),
        PHONES=False,
        SHARE_URL=None,
        MAX_CONTENT_LENGTH=limits.UPLOAD_BYTES,
        MAX_FORM_MEMORY_SIZE=limits.UPLOAD_BYTES,
        MAX_FORM_PARTS=limits.FOLDER_ENTRIES,
    )
    app.jinja_options = {**JINJA_OPTIONS, "loader": BundledLoader(*templates)}
    app.jinja_env.globals.update(
        t=request_context.t,
        say=request_context.say,
        language=request_context.language,
        languages=request_context.LANGUAGES,
        here=request_context.here,
        link_to=request_context.link_to,
        start_url=request_context.start_url,
        version=__version__,
        limits=limits,
    )
    app.jinja_env.filters["say"] = request_context.say
    app.after_request(security.add_headers)
    app.after_request(request_context.remember_language)
    app.register_error_handler(RuleloomError, _refuse)
    app.register_error_handler(OSError, lambda error: _problem(system_failure(error), 507))
    app.register_error_handler(HTTPException, _refuse_request)


def _refuse(error: RuleloomError) -> Response:
    return _problem(error, _STATUSES.get(type(error), 400))


def _refuse_request(error: HTTPException) -> Response:
    message = Message(_HTTP_MESSAGES.get(error.code or 500, "web.bad-request"), limit=limits.UPLOAD_BYTES // 2**20)
    return _problem(RuleloomError(message), error.code or 500)


def _problem(error: RuleloomError, status: int) -> Response:
    """Answer with an error page, or with JSON that the page's script shows beside the form."""
    if reword := current_app.config.get("REWORD"):
        error = reword(error)
    problems = request_context.explain(error)
    if request.headers.get("X-Live"):
        cells = [f":{cell.line}:{cell.column}" for cell in request_context.faults(error) if isinstance(cell, WrongCell)]
        return make_response(jsonify(problems=problems, cells=cells), status)
    g.pop("voice", None)
    return make_response(render_template("problem.html", problems=problems), status)
