"""Checking logs that are dropped, pasted or already saved."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response

from ruleloom import limits
from ruleloom.batch.saved_logs import find_logs, keep_folders, keep_log, latest_logs
from ruleloom.batch.standings import STANDING_HEADINGS, Tally
from ruleloom.errors import RuleloomError
from ruleloom.i18n.message import Message
from ruleloom.play.recorder import is_recordable
from ruleloom.referee.findings import VERDICTS
from ruleloom.reports import Review, Style, check_logs, csv_report, html_report, xlsx_report
from ruleloom.reports.results import result_of
from ruleloom.web import security
from ruleloom.web.pages.settings_form import Form, box_options, game_options
from ruleloom.web.request_context import (
    download,
    folder,
    index,
    language,
    number_field,
    redirect_to,
    t,
    voice,
)

pages = Blueprint("referee", __name__, url_prefix="/check")


@pages.get("/")
def drop() -> str:
    return render_template("referee.html", logs=latest_logs(folder()))


@pages.post("/")
def keep() -> Response:
    uploads = [(file.filename, file.read()) for file in request.files.getlist("files") if file.filename]
    if (text := request.form.get("text", "")).strip():
        uploads.append((t("pasted"), text.replace("\r\n", "\n").encode()))
    tree = {file.filename: file.read() for file in request.files.getlist("tree") if file.filename}
    if not (uploads or tree):
        raise RuleloomError(Message("web.no-logs"))
    if len(uploads) + len(tree) > limits.PAGE_GAMES:
        raise RuleloomError(Message("web.many-files", limit=limits.PAGE_GAMES))
    names = [keep_log(folder(), name, data) for name, data in uploads] + keep_folders(folder(), tree)
    return redirect_to(".results", log=list(dict.fromkeys(names)))


class _CheckForm(Form):
    """The logs that the URL names, and any game and box that override their headers."""

    def __init__(self) -> None:
        super().__init__()
        self.logs = ["."] if request.args.get("all") else request.args.getlist("log")
        if not self.logs:
            raise RuleloomError(Message("web.no-logs"))
        self.sources, self.passed_over = find_logs(folder(), self.logs)
        self.game: Path | None = None
        self.box: Path | None = None
        unset = ("", t("as-logged"))
        if name := self.ask("game", t("game"), [unset, *game_options()]):
            game = index().game(name)
            self.game = game.folder
            boxes = box_options(game)
            if boxes and (box := self.ask("box", t("box"), [unset, *boxes])):
                self.box = index().box(game, box)

    def reviews(self) -> Iterator[Review]:
        return check_logs(self.sources, self.game, self.box, within=folder().root)


@pages.get("/results")
def results() -> str | Response:
    form = _CheckForm()
    reviews = list(islice(form.reviews(), limits.PAGE_GAMES + 1))
    cut = len(reviews) > limits.PAGE_GAMES
    if kind := request.args.get("format"):
        # A file that silently lacked some games would pass for the whole event.
        if cut and kind not in ("csv", "xlsx"):
            raise RuleloomError(Message("web.many-games", limit=limits.PAGE_GAMES))
        stem = Path(form.logs[0]).stem + "-" if len(form.logs) == 1 and form.logs != ["."] else ""
        if kind == "csv":
            return download(csv_report(form.reviews() if cut else reviews, language()), f"{stem}verdicts.csv")
        if kind == "xlsx":
            return download(xlsx_report(form.reviews() if cut else reviews, language()), f"{stem}standings.xlsx")
        return download(html_report(reviews, language(), form.passed_over).encode(), f"{stem}report.html")
    del reviews[limits.PAGE_GAMES :]
    tally = Tally()
    for review in reviews:
        tally.add(result_of(review.report, review.source, review.report.voice(language())))
    return render_template(
        "results.html",
        games=[(review, review.report.voice(language()), _link(review, form), _is_text(review)) for review in reviews],
        counts=[(verdict, tally.verdicts[verdict]) for verdict in VERDICTS if tally.verdicts[verdict]],
        repeats=tally.repeats,
        standings=tally.standings() if len(reviews) > 1 and not cut else {},
        headings=list(map(Message, STANDING_HEADINGS)),
        notes=tally.notes(),
        voice=voice(),
        passed_over=Style(passed_over=form.passed_over).named_files(),
        cut=cut,
        form=form,
        unnamed=any(review.report.setup is None for review in reviews),
    )


def _link(review: Review, form: Form) -> str:
    chosen = {field.name: field.chosen or None for field in form.fields}
    report = review.report
    return url_for(".report", log=report.file, index=report.index, game=chosen["game"], box=chosen.get("box"))


def _is_text(review: Review) -> bool:
    return review.report.record is not None and is_recordable(review.source, review.report.record)


@pages.get("/report")
def report() -> Response:
    number = number_field("index", 1, limits.NUMBER, 1)
    reviews = list(islice(_CheckForm().reviews(), number - 1, number)) or abort(404)
    return security.sandboxed(html_report(reviews, language()))
