"""From a request to a finished document."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from typing import NamedTuple

from ruleloom.printing.job import Job
from ruleloom.printing.layout.card_fit import Deck, Misfit, fit
from ruleloom.printing.layout.cards import cards_html, cards_pdf
from ruleloom.printing.layout.measure import SMALLEST
from ruleloom.printing.layout.pages import Flow, pages_html, pages_pdf
from ruleloom.printing.request import Request

_MAKERS = {"aid": "aid_decks", "components": "component_decks"}


class Printed(NamedTuple):
    pdf: bytes
    pages: int
    size: str  # of a card, or else of a page
    millimetres: tuple[float, float]
    points: float | None = None  # the size of a card's type


def _contents(job: Job) -> list[Deck] | Flow:
    doc = job.request.doc
    make = getattr(import_module(f"ruleloom.printing.documents.{doc}"), _MAKERS.get(doc, doc))
    found: list[Deck] | Flow = make(job)
    return found


def _html(job: Job, contents: list[Deck] | Flow, measured: bool = False) -> str:
    return str(pages_html(job, contents, True) if isinstance(contents, Flow) else cards_html(job, contents, measured))


def print_document(request: Request) -> Printed:
    """The PDF, with what an organiser would ask about it. Raises RuleloomError rather than lose anything."""
    job = Job(request)
    contents = _contents(job)
    if job.request.languages != ["en"]:
        _html(job, contents)  # says every word, so that all that are missing are refused at once, before any layout
        job.require_words()
    if isinstance(contents, Flow):
        size = job.page_size
        return Printed(*pages_pdf(job, contents), size.name, (size.width, size.height))
    pdf, pages, fitted = cards_pdf(job, contents)
    return Printed(pdf, pages, fitted.size.name, (fitted.size.width, fitted.size.height), fitted.points)


def print_pdf(request: Request) -> bytes:
    return print_document(request).pdf


def print_html(request: Request, *, measured: bool = True) -> str:
    """One file to print from a browser. It needs no Pango; with Pango and `measured`, cards are fitted first."""
    job = Job(request)
    contents = _contents(job)
    html = _html(job, contents)
    job.require_words()
    return _html(job, contents, True) if measured and not isinstance(contents, Flow) else html


def printed_texts(request: Request) -> dict[str, list[str]]:
    """The id of each text that a document prints, in order, with the card faces that it stands on. Needs no Pango."""
    job = Job(request._replace(draft=True))
    contents = _contents(job)
    _html(job, contents)
    found: dict[str, list[str]] = {id: [] for id in job.writer.said}
    for deck in [] if isinstance(contents, Flow) else contents:
        for face in deck.faces:
            for id in face.texts:
                found[id].append(face.id)
    return found


def misfits(request: Request, texts: Mapping[str, str] | None = None) -> list[Misfit]:
    """The faces that cannot hold their text, with `texts`, by id, standing in for the last language's own."""
    job = Job(request._replace(draft=False), texts or {})
    contents = _contents(job)
    decks = [] if isinstance(contents, Flow) else contents
    return [one for deck in decks for one in fit(job, deck, deck.sizes[-1], start=SMALLEST).misfits]
