"""An event's documents and standings, in the format that is asked for."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ruleloom.errors import RuleloomError
from ruleloom.events import EventFolder
from ruleloom.files import check_suffix, write_file
from ruleloom.i18n.message import Message
from ruleloom.printing.documents.event import EVENT_DOCUMENTS, event_pages
from ruleloom.printing.event_pack import event_pack, event_parts, join_pdfs
from ruleloom.printing.job import Job
from ruleloom.printing.layout.pages import pages_html, pages_pdf
from ruleloom.printing.request import Request
from ruleloom.printing.validation import checked
from ruleloom.reports.event_standings import EventStandings

_BY_SUFFIX = {".json": "json", ".jsonl": "json", ".csv": "csv", ".xlsx": "xlsx", ".pdf": "pdf"}
_BY_SUFFIX |= {".html": "html", ".htm": "html"}


class EventRequest(NamedTuple):
    event: EventFolder
    doc: str = "standings"  # one of EVENT_DOCUMENTS, or "pack"
    round: int | None = None  # None is the latest
    languages: Sequence[str] = ()  # none is the event's own, and two make it bilingual
    paper: str = "a4"
    ink_saver: bool = False
    aids: bool = False  # in the pack
    share_url: str | None = None  # where phones reach the server; with it, each sign has its table's link

    @property
    def choices(self) -> Request:
        settings = self.event.settings
        request = Request(self.event.game, "summary", self.languages or [settings.language], None, settings.variant)
        request = request._replace(edition=settings.edition, readings=settings.readings, layout="single")
        return checked(request._replace(paper=self.paper, ink_saver=self.ink_saver))

    def file_name(self, format: str) -> str:
        round = "" if self.doc == "standings" else f"round-{self.event.round(self.round)[0].round}-"
        return f"{round}{self.doc}.{'+'.join(self.choices.languages)}.{'txt' if format == 'text' else format}"


def documents_for(event: EventFolder) -> list[str]:
    return [doc for doc in EVENT_DOCUMENTS if doc != "pads" or event.game.rules["pad"]]


def event_file(request: EventRequest, format: str = "pdf") -> bytes:
    """A document as "pdf" or "html". The standings may also be "text", "json", "csv" or "xlsx"."""
    event, choices = request.event, request.choices
    docs = ["pack", *documents_for(event)]
    formats = ["pdf", "html", *(("text", "json", "csv", "xlsx") if request.doc == "standings" else ())]
    if request.doc == "pads" and "pads" not in docs:
        raise RuleloomError(Message("pad.none", game=event.game.id))
    for option, word, options in (("doc", request.doc, docs), ("format", format, formats)):
        if word not in options:
            raise RuleloomError(Message("print.not-one-of", option=option, word=word, options=options))
    if request.doc == "pack":
        if format != "pdf":
            raise RuleloomError(Message("print.pack-is-pdf"))
        return _pack(request)
    if format in ("pdf", "html"):
        job = Job(choices._replace(doc=request.doc))
        job.mark = ""  # these documents change from round to round, so there is nothing to compare
        flow = event_pages(job, event, request.round, request.share_url)
        return pages_pdf(job, flow)[0] if format == "pdf" else pages_html(job, flow, browser=True).encode()
    standings, voice = EventStandings(event), event.game.voice(choices.languages[0])
    if format in ("text", "json"):
        return (standings.as_text(voice) if format == "text" else standings.as_json()).encode()
    return standings.as_csv(voice) if format == "csv" else standings.as_workbook(voice)


def _pack(request: EventRequest) -> bytes:
    """A round's documents, and the standings once a game counts. They print on one side, unless there are aids."""
    event, choices = request.event, request.choices
    voice = event.game.voice(choices.languages[0])
    docs = [doc for doc in documents_for(event) if doc != "standings" or any(table.game for table in event.tables)]
    pdfs = {voice.text(f"print.{doc}"): event_file(request._replace(doc=doc)) for doc in docs}
    if request.aids:
        seats = sum(len(table.players) for table in event.round(request.round))
        one_sided = choices._replace(layout="fold", players=event.settings.table_size)
        aids = [part._replace(copies=seats) for part in event_parts(one_sided, [choices.languages], 1)[:1]]
        pdfs[voice.text(f"web.doc-{aids[0].request.doc}")] = event_pack(aids, voice)
    return join_pdfs(pdfs)


def save_event_file(
    request: EventRequest, out: str | Path | None, format: str | None = None, usual: str = "pdf", *, force: bool = False
) -> Path:
    """Write to `out`, or else into the event's `print` folder, where a later printing replaces the earlier.

    The default format is the one that the suffix of `out` promises, or else `usual`.
    """
    format = format or _BY_SUFFIX.get(Path(out or "").suffix.lower(), usual)
    check_suffix(out or "", format)
    path = Path(out or request.event.path / "print" / request.file_name(format))
    if path.resolve() in [(request.event.path / table.file).resolve() for table in request.event.tables]:
        raise RuleloomError(Message("report.out-is-log"), str(path))
    write_file(path, event_file(request, format), force=force or not out)
    return path
