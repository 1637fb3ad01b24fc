"""The first page."""

from flask import Blueprint, Response, render_template

from ruleloom.batch.saved_logs import latest_logs
from ruleloom.drawing import STYLE
from ruleloom.web.request_context import folder

pages = Blueprint("home", __name__)
_RECENT = 6


@pages.get("/")
def home() -> str:
    return render_template("home.html", logs=latest_logs(folder())[:_RECENT], root=folder().root.name)


@pages.get("/drawing.css")
def drawing_style() -> Response:
    return Response(STYLE, mimetype="text/css")
