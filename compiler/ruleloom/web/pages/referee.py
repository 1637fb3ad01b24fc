"""Dropped, pasted and saved logs to their verdicts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from flask import Blueprint, abort, make_response, render_template, request, url_for
from werkzeug import Response

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.i18n.message import Message
from ruleloom.loading.folder_index import FolderIndex
from ruleloom.play.recorder import SUFFIXES
from ruleloom.referee.findings import VERDICTS
from ruleloom.reports import Review, check_logs, csv_report, html_report
from ruleloom.web import security
from ruleloom.web.pages.settings_form import Form, box_title, game_options
from ruleloom.web.request_context import download, folder, go, language, number, t
from ruleloom.web.uploads import keep_log

pages = Blueprint("referee", __name__, url_prefix="/check")


@pages.get("/")
def drop() -> str:
    return render_template("referee.html", logs=FolderIndex(folder()).logs())


@pages.post("/")
def keep() -> Response:
    given = [(file.filename, file.read()) for file in request.files.getlist("files") if file.filename]
    if (text := request.form.get("text", "")).strip():
        given.append((t("pasted"), text.replace("\r\n", "\n").encode()))
    if not given:
        raise RuleloomError(Message("web.no-logs"))
    if len(given) > limits.PAGE_GAMES:
        raise RuleloomError(Message("web.many-files", limit=limits.PAGE_GAMES))
    return go(".results", log=list(dict.fromkeys(keep_log(folder(), name, data) for name, data in given)))


class _Checking(Form):
    """The logs that the address names, and the game and box that stand in for theirs."""

    def __init__(self) -> None:
        super().__init__()
        shelf = FolderIndex(folder())
        self.logs = [log.name for log in shelf.logs()] if request.args.get("all") else request.args.getlist("log")
        if not self.logs:
            raise RuleloomError(Message("web.no-logs"))
        self.game: Path | None = None
        self.box: Path | None = None
        unset = ("", t("as-logged"))
        if name := self.ask("game", t("game"), [unset, *game_options(shelf)]):
            game = FolderIndex(folder()).game(name)
            self.game = game.folder
            boxes = [(box, box_title(box)) for box in shelf.boxes(game)]
            if boxes and (box := self.ask("box", t("box"), [unset, *boxes])):
                self.box = shelf.box(game, box)

    def reviews(self) -> Iterator[Review]:
        return check_logs([folder().source(name) for name in self.logs], self.game, self.box, within=folder().root)


@pages.get("/results")
def results() -> str | Response:
    checking = _Checking()
    reviews = list(islice(checking.reviews(), limits.PAGE_GAMES + 1))
    cut = len(reviews) > limits.PAGE_GAMES
    if kind := request.args.get("format"):
        # A file that silently lacked some games would pass for the whole event.
        if cut and kind != "csv":
            raise RuleloomError(Message("web.many-games", limit=limits.PAGE_GAMES))
        stem = Path(checking.logs[0]).stem + "-" if len(checking.logs) == 1 else ""
        if kind == "csv":
            return download(csv_report(checking.reviews() if cut else reviews, language()), f"{stem}verdicts.csv")
        return download(html_report(reviews, language()).encode(), f"{stem}report.html")
    del reviews[limits.PAGE_GAMES :]
    counts = Counter(review.verdict for review in reviews)
    return render_template(
        "results.html",
        games=[(one, one.report.voice(language()), _link(one, checking), _is_text(one)) for one in reviews],
        counts=[(verdict, counts[verdict]) for verdict in VERDICTS if counts[verdict]],
        cut=cut,
        form=checking,
        unnamed=any(review.report.setup is None for review in reviews),
    )


def _link(review: Review, form: Form) -> str:
    chosen = {field.name: field.chosen or None for field in form.fields}
    report = review.report
    return url_for(".report", log=report.file, index=report.index, game=chosen["game"], box=chosen.get("box"))


def _is_text(review: Review) -> bool:
    record = review.report.record
    return review.source.suffix in SUFFIXES and record is not None and not record.pgn


@pages.get("/report")
def report() -> Response:
    index = number("index", 1, limits.NUMBER, 1)
    found = list(islice(_Checking().reviews(), index - 1, index)) or abort(404)
    response = make_response(html_report(found, language()))
    response.headers["Content-Security-Policy"] = security.SANDBOXED
    return response
