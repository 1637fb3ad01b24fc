"""Choosing, previewing and downloading what to print."""

from pathlib import Path
from urllib.parse import urlencode

from flask import Blueprint, g, render_template, request
from werkzeug import Response

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.i18n.message import Message
from ruleloom.logs.punctuation import split_names
from ruleloom.printing import (
    EDGES,
    LAYOUTS,
    PAPERS,
    SIZES,
    Request,
    can_typeset,
    documents_of,
    file_name,
    print_html,
)
from ruleloom.printing.documents import KINDS
from ruleloom.printing.event_pack import event_pack, event_parts, for_document
from ruleloom.printing.previews import PRINT_LOCK, page_pictures
from ruleloom.printing.print_run import PrintRun, size_name
from ruleloom.printing.publishing import SUFFIXES, as_download, available_formats
from ruleloom.printing.spreadsheet import score_spreadsheet
from ruleloom.web import security
from ruleloom.web.pages.settings_form import Form, SettingsForm, box_options, language_title, pick
from ruleloom.web.request_context import (
    download,
    folder,
    index,
    language,
    number_field,
    t,
    voice,
)

pages = Blueprint("organiser", __name__, url_prefix="/print")
_TYPED = ("copies", "names", "back-right", "back-down")


class _PrintForm(Form):
    """The organiser's choices, and the documents that they ask for."""

    def __init__(self) -> None:
        super().__init__()
        g.form_sent = request.endpoint != "organiser.choose"
        self.table = table = SettingsForm(any_count=True)
        game = table.game
        self.documents = [(doc, t(f"doc-{doc}")) for doc in documents_of(game)]
        self.doc = pick("doc", self.documents)
        if KINDS[self.doc].from_box:
            table.ask_box()
        self.offered = [(tag, language_title(tag)) for tag in game.languages]
        self.languages = [tag for tag in game.languages if tag in request.values.getlist("lang")]
        if g.form_sent and (unknown := set(request.values.getlist("lang")) - set(self.languages)):
            raise RuleloomError(Message("web.no-such-choice", word=min(unknown)))
        self.languages = self.languages or [language() if language() in game.languages else "en"]
        self.together = len(self.languages) == 2 and "together" in request.values
        self.editions = [self.languages] if self.together else [[tag] for tag in self.languages]
        sizes = [(id, t("size-mm", name=size_name(id), width=mm.width, height=mm.height)) for id, mm in SIZES.items()]
        size = self.ask("size", t("card-size"), [("", t("size-fitting")), *sizes])
        paper = self.ask("paper", t("paper"), [(id, id.capitalize()) for id in PAPERS])
        layout = self.ask("layout", t("printer"), [(id, t(f"layout-{id}")) for id in LAYOUTS], "duplex")
        flip = self.ask("flip", t("flip"), [(id, t(f"flip-{id}")) for id in EDGES]) if layout == "duplex" else "long"
        self.choices = Request(
            game,
            players=table.players,
            variant=table.variant,
            edition=table.edition,
            readings=table.chosen,
            size=size or None,
            paper=paper,
            layout=layout,
            flip=flip,
            back_offset=(_offset("back-right"), _offset("back-down")) if layout == "duplex" else (0, 0),
            ink_saver="ink-saver" in request.values,
            draft="draft" in request.values,
            box=self._sheet_box() if self.doc == "scoresheet" else table.box,
            board=table.board if self.doc == "board" else None,
        )
        self.tables = number_field("tables", 1, limits.TABLES, 1)
        self.rounds = number_field("rounds", 1, limits.GAMES_A_TABLE, 1)
        without_box = self.choices._replace(box=None, board=None)
        summaries = "summaries" in request.values
        self.parts = event_parts(without_box, self.editions, self.tables, self.rounds, summaries)
        self.is_named = KINDS[self.doc].named
        names = split_names(request.values.get("names", "")) if self.is_named else ()
        own = self.choices._replace(copies=number_field("copies", 1, limits.COPIES, 0) or None, names=names)
        self.requests = [for_document(own, self.doc, tags) for tags in self.editions]

    def _sheet_box(self) -> str | Path | None:
        """The box that a score sheet names. It has a field of its own, so that the board's box is never assumed."""
        boxes = box_options(self.table.game)
        name = self.table.ask("sheet-box", t("box"), [("", t("box-blank")), *boxes]) if boxes else ""
        return index().box(self.table.game, name) if name.startswith("./") else name or None

    def query(self) -> str:
        """Encode the choices that affect the document. The number of tables is left out, to spare a new preview."""
        fields = [(field.name, field.chosen) for field in (*self.table.fields, *self.table.readings, *self.fields)]
        ticks = [(name, "1") for name in ("together", "ink-saver", "draft") if name in request.values]
        typed = [(name, text) for name in _TYPED if (text := request.values.get(name))]
        return urlencode([("doc", self.doc), *fields, *(("lang", tag) for tag in self.languages), *ticks, *typed])

    @property
    def formats(self) -> list[str]:
        return available_formats(self.doc)

    def run(self) -> PrintRun:
        with PRINT_LOCK:
            return PrintRun(self.requests)


def _offset(name: str) -> float:
    try:
        return float(request.values.get(name, "").strip() or 0)
    except ValueError:
        raise RuleloomError(Message("print.offset", most=limits.BACK_OFFSET)) from None


@pages.get("/")
def choose() -> str:
    order = _PrintForm()
    return render_template(
        "organiser.html",
        text=voice().text,
        order=order,
        most_rounds=limits.GAMES_A_TABLE,
        typesets=can_typeset(),
        query=order.query(),
    )


@pages.get("/preview")
def preview() -> str:
    run = _PrintForm().run()
    pictures, count = page_pictures(run.sample())
    return render_template("preview.html", pictures=pictures, count=count, notes=run.notes())


@pages.get("/document")
def document() -> Response:
    order = _PrintForm()
    name = file_name(order.requests[0]._replace(languages=order.languages[:2]))
    return download(order.run().pdf(), f"{order.table.game.id}.{name}")


@pages.get("/publish")
def published() -> Response:
    order, format = _PrintForm(), pick("format", [(id, id) for id in SUFFIXES])
    with PRINT_LOCK:
        return download(*as_download(order.requests, format))


@pages.get("/spreadsheet")
def spreadsheet() -> Response:
    sheet = _PrintForm().requests[0]
    name = file_name(Request(sheet.game, sheet.doc, sheet.languages[:1], sheet.players, sheet.variant), "xlsx")
    return download(score_spreadsheet(sheet, beside=folder().root), f"{sheet.game.id}.{name}")


@pages.get("/pack")
def pack() -> Response:
    order = _PrintForm()
    with PRINT_LOCK:
        return download(event_pack(order.parts, voice()), f"{order.table.game.id}.event-pack.pdf")


@pages.get("/page")
def page() -> Response:
    """Give the document as HTML for the browser to print, on a machine that cannot make PDFs."""
    order = _PrintForm()
    with PRINT_LOCK:
        return security.sandboxed(print_html(order.requests[number_field("part", 0, len(order.requests) - 1, 0)]))
