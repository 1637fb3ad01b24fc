"""The first page."""

from flask import Blueprint, Response, render_template

from ruleloom.drawing import STYLE
from ruleloom.web.request_context import (
    folder,
    index,
)

pages = Blueprint("home", __name__)
_RECENT = 6


@pages.get("/")
def home() -> str:
    return render_template("home.html", logs=index().logs()[:_RECENT], root=folder().root)


@pages.get("/drawing.css")
def drawing_style() -> Response:
    return Response(STYLE, mimetype="text/css")
