"""From a request to a finished document."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ruleloom.cache import digest
from ruleloom.printing.document import Document
from ruleloom.printing.documents import KINDS, Contents
from ruleloom.printing.documents.copied_summary import copied_summary, has_copied_summary
from ruleloom.printing.job import MARK_TO_COME, Job
from ruleloom.printing.layout.card_fit import Misfit, fit
from ruleloom.printing.layout.cards import cards_html, cards_pdf
from ruleloom.printing.layout.measure import SMALLEST
from ruleloom.printing.layout.pages import Flow, pages_html, pages_pdf
from ruleloom.printing.request import Request
from ruleloom.printing.validation import checked

_MARK_LENGTH = 8


class Printed(NamedTuple):
    pdf: bytes
    pages: int
    size: str  # of a card, or else of a page
    millimetres: tuple[float, float]
    points: float | None = None  # the size of a card's type


class Prepared(NamedTuple):
    """A document before the slow step of laying it out."""

    html: str
    typeset: Callable[[], Printed]


def _start(request: Request, trial: Mapping[str, str] | None = None) -> tuple[Job, Contents]:
    request = checked(request)
    kind = KINDS[request.doc]
    job = Job(request, trial, from_box=kind.from_box)
    if has_copied_summary(job):
        job = Job(request.each_variant[0], trial)
        return job, _marked(job, copied_summary(job))
    contents = kind.make(job)
    if isinstance(contents, Document):
        contents = Flow(f"{request.doc}.html", {"document": contents})
    return job, _marked(job, contents)


def document_of(request: Request) -> Document:
    """A summary or a reference as data, to be written in another format. Needs no Pango."""
    job = Job(checked(request))
    document = KINDS[job.request.doc].make(job)
    if not isinstance(document, Document):
        raise ValueError(f"{request.doc} is not a document of flowing text")
    if has_copied_summary(job):
        job.mark = document_mark(request)
    else:
        _marked(job, Flow(f"{request.doc}.html", {"document": document}))
    footer = job.stamp_line()
    job.require_words()
    return replace(document, footer=footer)


def _marked(job: Job, contents: Contents) -> Contents:
    """Give the document its mark: a digest of its words and pictures, which nothing else in the spec can change."""
    if isinstance(contents, Flow):
        body = pages_html(job, contents, browser=False).rpartition("</head>")[2]
        job.mark = digest([body])[:_MARK_LENGTH]
        return contents
    job.mark = digest(face.html for deck in contents for face in deck.faces)[:_MARK_LENGTH]
    decks = []
    for deck in contents:
        faces = [face._replace(html=face.html.replace(MARK_TO_COME, job.mark)) for face in deck.faces]
        decks.append(deck._replace(faces=faces))
    return decks


def document_mark(request: Request) -> str:
    """The mark in the document's footer. Needs no Pango."""
    job, _ = _start(request)
    return job.mark


def _html(job: Job, contents: Contents, measured: bool = False) -> str:
    if isinstance(contents, Flow):
        return str(pages_html(job, contents, browser=True))
    return str(cards_html(job, contents, measured))


def print_document(request: Request) -> Printed:
    """Make the PDF, with its page count and sizes. Raise RuleloomError if any text would be lost or cut off."""
    job, contents = _start(request)
    if job.request.languages != ["en"]:
        _html(job, contents)  # looks up every text, so that missing translations are refused before the slow layout
        job.require_words()
    return _typeset(job, contents)


def prepare(request: Request) -> Prepared:
    job, contents = _start(request)
    html = _html(job, contents)
    job.require_words()
    return Prepared(html, partial(_typeset, job, contents))


def _typeset(job: Job, contents: Contents) -> Printed:
    if isinstance(contents, Flow):
        size = job.page_size
        return Printed(*pages_pdf(job, contents), size.name, (size.width, size.height))
    pdf, pages, fitted = cards_pdf(job, contents)
    return Printed(pdf, pages, fitted.size.name, (fitted.size.width, fitted.size.height), fitted.points)


def print_pdf(request: Request) -> bytes:
    return print_document(request).pdf


def print_html(request: Request, *, measured: bool = True) -> str:
    """Make one file to print from a browser. With `measured`, cards are fitted first if Pango is installed."""
    job, contents = _start(request)
    html = _html(job, contents)
    job.require_words()
    return _html(job, contents, measured=True) if measured and not isinstance(contents, Flow) else html


def card_sketch(request: Request, typed: str) -> str:
    """Cards for a browser to lay out, which is quick enough to follow the typing of the text with the id `typed`."""
    job, contents = _start(request)
    assert not isinstance(contents, Flow)
    return str(cards_html(job, contents, False, "sketch.html", typed=typed))


def aid_for_screen(request: Request) -> str:
    """The aid's faces one under another, as wide as the screen. A text that is not translated is in English."""
    job, contents = _start(request._replace(doc="aid"))
    assert not isinstance(contents, Flow)
    return str(job.templates.render("screen-faces.html", faces=contents[0].faces))


def printed_texts(request: Request) -> dict[str, list[str]]:
    """Map the id of each text in a document, in order, to the card faces that show it. Needs no Pango."""
    job, contents = _start(request._replace(draft=True, with_notes=False))
    _html(job, contents)
    faces_by_text: dict[str, list[str]] = {id: [] for id in job.writer.said}
    decks = [] if isinstance(contents, Flow) else contents
    for deck in decks:
        for face in deck.faces:
            for id in face.texts:
                faces_by_text[id].append(face.id)
    return faces_by_text


def draft_if_untranslated(request: Request) -> Request:
    """The request as a draft if any of the document's texts is missing or stale, and else as it is."""
    job, contents = _start(request._replace(draft=True))
    _html(job, contents)
    lacking = any(not voice.fell_back.isdisjoint(job.writer.said) for voice in job.writer.voices)
    return request._replace(draft=True) if lacking else request


def misfits(request: Request, texts: Mapping[str, str] | None = None) -> list[Misfit]:
    """List the faces that cannot hold their text. `texts`, by id, override the last language's translations."""
    job, contents = _start(request._replace(draft=False), texts or {})
    decks = [] if isinstance(contents, Flow) else contents
    return [misfit for deck in decks for misfit in fit(job, deck, deck.sizes[-1], start=SMALLEST).misfits]
