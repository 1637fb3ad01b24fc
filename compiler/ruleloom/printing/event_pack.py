"""One PDF with all that an event needs, ready to print in one go."""

import io
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pypdf import PdfReader, PdfWriter
from pypdf.generic import NameObject

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message
from ruleloom.printing import Request, documents_of, print_pdf
from ruleloom.printing.documents import KINDS


class Part(NamedTuple):
    """Copies of one document."""

    request: Request
    copies: int


def for_document(choices: Request, doc: str, languages: Sequence[str]) -> Request:
    """Adapt the organiser's choices to one document. A size applies only to the aid, and folding only to cards."""
    request = choices._replace(doc=doc, languages=languages)
    if KINDS[doc].cards:
        return request if doc == "aid" else request._replace(size=None)
    layout = "duplex" if choices.layout == "duplex" else "single"
    return request._replace(size=None, layout=layout, back_offset=(0, 0))


def event_parts(
    choices: Request, editions: Sequence[Sequence[str]], tables: int, rounds: int = 1, summaries: bool = False
) -> list[Part]:
    """List what an event needs: an aid for each seat, and a score sheet for each game.

    Each of `editions` is one language, or two printed together. With no number of players, every table is full.
    """
    most = choices.player_range[1]
    parts = [Part(for_document(choices, "aid", tags), tables * (choices.players or most)) for tags in editions]
    parts.append(Part(for_document(choices, "scoresheet", editions[0]), tables * rounds))
    if summaries:
        played = choices._replace(variant=choices.settings.variant)
        parts += [Part(for_document(played, "summary", tags), tables) for tags in editions]
    return [part for part in parts if part.request.doc in documents_of(choices.game)]


def event_pack(parts: Sequence[Part], voice: Voice) -> bytes:
    """Print the parts as one PDF, with a bookmark for each. In duplex, each copy starts on a new sheet."""
    if any(part.copies > limits.COPIES for part in parts):
        raise RuleloomError(Message("web.many-copies", limit=limits.COPIES))
    pack = PdfWriter()
    for request, count in parts:
        start = len(pack.pages)
        imposed = KINDS[request.doc].cards  # several copies share a sheet
        pdf = print_pdf(request._replace(copies=count if imposed else None))
        _add_copies(pack, pdf, 1 if imposed else count, request.layout == "duplex")
        title = f"{voice.text(f'web.doc-{request.doc}')} ({'+'.join(request.languages)})"
        pack.add_outline_item(title=title, page_number=start)
    return _bytes(pack)


def collate(pdfs: Sequence[bytes], copies: int, two_sided: bool) -> bytes:
    """One PDF with so many copies of each. If `two_sided`, each copy starts on a new sheet."""
    whole = PdfWriter()
    for pdf in pdfs:
        _add_copies(whole, pdf, copies, two_sided)
    return _bytes(whole)


def _add_copies(whole: PdfWriter, pdf: bytes, copies: int, two_sided: bool) -> None:
    pages = PdfReader(io.BytesIO(pdf)).pages
    for _ in range(copies):
        for page in pages:
            whole.add_page(page)
        if two_sided and len(whole.pages) % 2:
            whole.add_blank_page()


def join_pdfs(pdfs: Mapping[str, bytes]) -> bytes:
    """One PDF from several, each under a bookmark with its title."""
    whole = PdfWriter()
    for title, pdf in pdfs.items():
        whole.append(io.BytesIO(pdf), outline_item=title, import_outline=False)
    return _bytes(whole)


def _bytes(writer: PdfWriter) -> bytes:
    writer.create_viewer_preferences()[NameObject("/PrintScaling")] = NameObject("/None")
    stream = io.BytesIO()
    writer.write(stream)
    return stream.getvalue()
