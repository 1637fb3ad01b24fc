"""Settling a dispute, one question at a time. The URL holds the event and every answer."""

from flask import Blueprint, render_template, request
from markupsafe import Markup

from ruleloom.disputes import Inquiry, ask
from ruleloom.drawing import Artist
from ruleloom.errors import RuleloomError
from ruleloom.reports.dispute import what_to_answer
from ruleloom.web.pages.settings_form import box_options, game_options, pick
from ruleloom.web.request_context import explain, folder, index, language, use_game_texts, voice

pages = Blueprint("ask", __name__, url_prefix="/ask")
_ANSWER = "a."  # starts the name of each answer in the URL
_NO_BOX = "-"


@pages.get("/")
def dispute() -> str:
    folder().path(request.args.get("game", "."))  # refuses a path outside the folder
    games = game_options()
    name = pick("game", games)
    game = index().game(name)
    use_game_texts(game)
    boxes = [(_NO_BOX, voice().text("dispute.no-box")), *box_options(game)]
    box = pick("box", boxes, next((box for box, _ in boxes if box.startswith("./")), _NO_BOX))
    event, problems = request.args.get("verb") or request.args.get("event", "").strip(), []
    if event:
        answers = {key.removeprefix(_ANSWER): text for key, text in request.args.items() if key.startswith(_ANSWER)}
        try:
            inquiry = ask(game, event, answers, language(), box=None if box == _NO_BOX else index().box(game, box))
        except RuleloomError as error:
            problems = explain(error)
        else:
            return render_template(
                "ask.html",
                inquiry=inquiry,
                table={"game": name, "box": box},
                answer_prefix=_ANSWER,
                hint=what_to_answer(inquiry.question, voice()) if inquiry.question else "",
                board=_board(inquiry),
                voice=voice(),
            )
    return render_template(
        "ask-event.html", games=games, name=name, game=game, boxes=boxes, box=box, problems=problems, voice=voice()
    )


def _board(inquiry: Inquiry) -> Markup | None:
    """The board, if a cell is asked for. Cells of earlier answers are outlined."""
    if not (inquiry.setup and inquiry.question and inquiry.question.kind in ("cell", "cells")):
        return None
    named = {word for answer in inquiry.answers for word in answer.value.split(",")}
    return Markup(Artist(inquiry.setup, voice()).board(marked=named))
