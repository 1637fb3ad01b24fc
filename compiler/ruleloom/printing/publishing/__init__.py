"""Documents as files to hand on: besides PDF, as Word, Markdown or a web page, and cards as pictures."""

import io
import zipfile
from collections.abc import Sequence
from pathlib import PurePath
from urllib.parse import quote

from ruleloom.errors import RuleloomError
from ruleloom.i18n.message import Message
from ruleloom.printing.document import Document
from ruleloom.printing.documents import KINDS
from ruleloom.printing.layout.paper import PAPERS, size_of
from ruleloom.printing.manifest import file_name
from ruleloom.printing.pdf_backend import can_typeset
from ruleloom.printing.publishing.images import ImageFile, as_drawn, card_pictures, rasterised
from ruleloom.printing.publishing.web_page import web_page
from ruleloom.printing.render import document_of, print_pdf
from ruleloom.printing.request import Request
from ruleloom.printing.validation import checked

__all__ = ["SUFFIXES", "as_download", "available_formats", "formats_of", "publish"]

SUFFIXES = {"pdf": "pdf", "docx": "docx", "md": "md", "web": "html", "png": "png"}  # of each format's files
# Diagrams wrap to the page that they are drawn for. Drawn for this one, their labels can be read on a phone.
_PHONE = "112x297"


def formats_of(doc: str) -> list[str]:
    """The formats that `publish` can give this document."""
    kind = KINDS[doc]
    return ["pdf", *(["png"] if kind.cards else ["docx", "md", "web"] if kind.flowing else [])]


def available_formats(doc: str) -> list[str]:
    """Those that can be made on this machine. The others need Pango."""
    return [format for format in formats_of(doc) if format in ("md", "web") or can_typeset()]


def publish(request: Request, format: str, name: str | None = None) -> dict[str, bytes]:
    """Make a document as "pdf", "docx", "md", "web" or "png", and return its files by their relative paths.

    The first file is called `name`. Markdown's pictures follow it, and so do a card's other faces.
    """
    request = checked(request)
    if format not in formats_of(request.doc):
        raise RuleloomError(Message("publish.no-such-format", doc=request.doc, format=format))
    path = PurePath(name or f"{request.doc}.{SUFFIXES[format]}")
    if format == "pdf":
        return {path.name: print_pdf(request)}
    if (request.copies or 1) > 1 or request.layout == "fold" or any(request.back_offset):
        raise RuleloomError(Message("publish.paper-only"))
    if request.templates and format != "png":
        raise RuleloomError(Message("publish.no-templates"))
    if format not in available_formats(request.doc):
        raise RuleloomError(Message("publish.no-pango"))
    if format == "png":
        first, *others = card_pictures(print_pdf(request._replace(layout="single", copies=1)))
        return {path.name: first} | {f"{path.stem}-{at}{path.suffix}": png for at, png in enumerate(others, 2)}
    if format == "docx":
        return {path.name: _word(request)}
    document = document_of(request._replace(size=request.size or _PHONE))
    if format == "md":
        return _markdown(document, path)
    images = rasterised(document, dpi=240, icon_pixels=72) if can_typeset() else as_drawn(document)
    return {path.name: web_page(document, images).encode()}


def _word(request: Request) -> bytes:
    from ruleloom.printing.publishing.word import word_file

    document = document_of(request)
    page = size_of(request.size) if request.size else PAPERS[request.paper]
    return word_file(document, rasterised(document, dpi=300, icon_pixels=160), page)


def _markdown(document: Document, path: PurePath) -> dict[str, bytes]:
    from ruleloom.printing.publishing.markdown import markdown_text

    # Markdown cannot give a picture a size, nor a background, so each has the pixels that it is to be shown at.
    images = rasterised(document, dpi=160, icon_pixels=22, opaque=True) if can_typeset() else as_drawn(document)
    pictures: dict[str, bytes] = {}

    def address(image: ImageFile) -> str:
        name = f"{path.stem}-pictures/{image.name}"
        pictures[name] = image.data
        return quote(name)

    text = markdown_text(document, images, address)
    return {path.name: text.encode(), **pictures}


def as_download(requests: Sequence[Request], format: str) -> tuple[bytes, str]:
    """Publish each, whatever the printer and the number of copies. Returns one file, or a zip, and its name."""
    files: dict[str, bytes] = {}
    for chosen in requests:
        request = chosen._replace(copies=None, layout="duplex", flip="long", back_offset=(0, 0))
        files |= publish(request, format, f"{request.game.id}.{file_name(request, SUFFIXES[format])}")
    first = next(iter(files))
    if len(files) == 1:
        return files[first], first
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return stream.getvalue(), f"{first}.zip"
