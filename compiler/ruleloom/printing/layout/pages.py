"""Documents whose text flows from page to page."""

from copy import copy
from typing import Any, NamedTuple

from markupsafe import Markup

from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.i18n.message import Message
from ruleloom.printing.job import Job
from ruleloom.printing.layout.cards import quote_text, write_pdf
from ruleloom.printing.layout.measure import lost_texts, number_contents, spilt_on_page
from ruleloom.printing.layout.paper import larger_than
from ruleloom.printing.pdf_backend import Typesetter


class Flow(NamedTuple):
    template: str
    values: dict[str, object]


def pages_html(job: Job, flow: Flow, browser: bool, blank: bool = False) -> Markup:
    return job.templates.render(flow.template, **flow.values, size=job.page_size, browser=browser, blank=blank)


def pages_pdf(job: Job, flow: Flow) -> tuple[bytes, int]:
    typesetter = Typesetter(job.folders)
    document = typesetter.lay_out(pages_html(job, flow, browser=False))
    pages: list[Any] = document.pages
    number_contents(pages)
    spilt = [(number, id) for number, page in enumerate(pages, 1) for id in spilt_on_page(page)]
    messages = [Message("print.off-page", page=number, text=quote_text(job, id)) for number, id in spilt[:10]]
    messages += [Message("print.lost", text=quote_text(job, id)) for id in lost_texts(document)[:10]]
    if messages:
        messages += [Message("print.next-size", size=size.name) for size in larger_than(job.page_size)[:1]]
        raise ManyErrors([RuleloomError(message) for message in messages])
    printed = list(pages)
    if (copies := job.request.copies or 1) > 1:
        if len(pages) % 2 and len(pages) > 1 and job.request.layout == "duplex":  # each copy starts a sheet
            printed += typesetter.lay_out(pages_html(job, flow, browser=False, blank=True)).pages
        printed += [_without_bookmarks(page) for page in printed] * (copies - 1)
    names = [Message("print.page", page=number) for number in range(1, len(pages) + 1)]
    return write_pdf(job, document, printed, pages, names), len(printed)


def _without_bookmarks(page: Any) -> Any:
    repeat = copy(page)
    repeat.bookmarks, repeat.anchors, repeat.links = [], {}, []
    return repeat
