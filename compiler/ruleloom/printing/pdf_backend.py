"""WeasyPrint, kept from the network and from other folders, and made to own up to what it only logs."""

from __future__ import annotations

import contextlib
import copy
import io
import logging
import math
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from ruleloom.drawing import STYLE
from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.i18n.message import Message
from ruleloom.printing.layout.imposition import Placed
from ruleloom.printing.layout.paper import BLEED

PX = 96 / 25.4  # to a millimetre
# Pango's font map and WeasyPrint's logger are shared by all threads.
_LOCK = threading.RLock()
_HARMLESS = ("Using fontTools instead", "Unable to subset", "Please install HarfBuzz", "Unable to instantiate")


@cache
def _weasyprint() -> Any:
    try:
        with contextlib.redirect_stdout(io.StringIO()):  # it prints advice of its own when Pango is missing
            import weasyprint
    except (OSError, ImportError):
        return None
    return weasyprint


def can_typeset() -> bool:
    """Whether PDFs can be made here."""
    return _weasyprint() is not None


@cache
def _fonts() -> Any:
    return _weasyprint().text.fonts.FontConfiguration()


def _fetcher(folders: Sequence[Path], refused: list[RuleloomError]) -> Any:
    from urllib.parse import urlsplit
    from urllib.request import DataHandler, FileHandler, OpenerDirector, url2pathname

    from weasyprint.urls import URLFetcher

    class Confined(URLFetcher):  # type: ignore[misc]
        def __init__(self) -> None:
            # Its own set-up would add the handlers for the network.
            OpenerDirector.__init__(self)
            self.add_handler(DataHandler())
            self.add_handler(FileHandler())
            self._timeout, self._http_headers, self._request = 1, dict[str, str](), None
            self._allowed_protocols, self._fail_on_errors = ("data", "file"), False

        def fetch(self, url: str, headers: object = None) -> Any:
            parts = urlsplit(url)
            if parts.scheme != "data":
                path = Path(url2pathname(parts.path)).resolve() if parts.scheme == "file" and not parts.netloc else None
                if not (path and any(path.is_relative_to(folder.resolve()) for folder in folders)):
                    refused.append(RuleloomError(Message("print.outside", address=url)))
                    raise ValueError(url)
            return super().fetch(url, headers)

    return Confined()


class _Complaints(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.lines: list[str] = []
        self.missing: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if str(record.msg).startswith(".notdef") and isinstance(record.args, tuple):
            self.missing.append(str(record.args[0]))
        elif not (str(record.msg).startswith(_HARMLESS) or _is_for_browsers(record.getMessage())):
            self.lines.append(record.getMessage()[:300])


def _is_for_browsers(complaint: str) -> bool:
    """The views' styles serve screens too, and hold a few properties that mean nothing on paper."""
    return complaint.startswith("Ignored `") and complaint.split("`")[1].strip() in STYLE


class Typesetter:
    """`folders` are those that a template may read."""

    def __init__(self, folders: Sequence[Path] = ()) -> None:
        if not can_typeset():
            raise RuleloomError(Message("print.no-pango"))
        self._folders = folders
        self._refused: list[RuleloomError] = []
        self.missing: list[str] = []  # the characters that no font has
        self.families: list[str] = []  # the fonts of the last PDF

    @contextlib.contextmanager
    def _watched(self) -> Iterator[None]:
        logger, complaints = logging.getLogger("weasyprint"), _Complaints()
        with _LOCK:
            level, propagate = logger.level, logger.propagate
            logger.setLevel(logging.WARNING)
            logger.propagate = False
            logger.addHandler(complaints)
            try:
                yield
            finally:
                logger.removeHandler(complaints)
                logger.setLevel(level)
                logger.propagate = propagate
        self.missing = list(dict.fromkeys(complaints.missing))
        causes = dict.fromkeys(complaints.lines)
        if errors := self._refused or [RuleloomError(Message("print.complaint", cause=line)) for line in causes]:
            raise ManyErrors(errors)

    def lay_out(self, html: str) -> Any:
        """A WeasyPrint document."""
        base = (self._folders[0] if self._folders else Path()).resolve().as_uri() + "/"
        with self._watched():
            source = _weasyprint().HTML(string=html, base_url=base, url_fetcher=_fetcher(self._folders, self._refused))
            return source.render(font_config=_fonts())

    def write(self, document: Any, pages: Sequence[Any]) -> bytes:
        with self._watched():
            chosen = document.copy(pages)
            pdf = bytes(chosen.write_pdf())
        self.families = [font.family for font in chosen.fonts.values()]
        return pdf


def imposed(furniture: Any, placed: Sequence[Placed], faces: Sequence[Any], drawn: dict[int, str]) -> Any:
    """A page with faces laid on it. `drawn` is shared by a document's pages, so that each face is drawn once."""
    page = copy.copy(furniture)
    paint: Callable[..., None] = partial(_paint, furniture, placed, faces, drawn)
    page.paint = paint
    return page


def _paint(
    furniture: Any, placed: Sequence[Placed], faces: Sequence[Any], drawn: dict[int, str], stream: Any, scale: float
) -> None:
    for one in placed:
        face = faces[one.face]
        if one.face not in drawn:
            bleed = BLEED * PX
            form = stream.add_group(-bleed, -bleed, face.width + 2 * bleed, face.height + 2 * bleed)
            del form.extra["Group"]  # some printers rasterise a transparency group
            face.paint(form)
            drawn[one.face] = form.id
        cos, sin = round(math.cos(math.radians(one.turn))), round(math.sin(math.radians(one.turn)))
        with stream.stacked():
            stream.transform(a=scale, d=scale)
            stream.rectangle(*(length * PX for length in one.clip))
            stream.clip()
            stream.end()
            stream.transform(cos, sin, -sin, cos, one.trim.centre[0] * PX, one.trim.centre[1] * PX)
            stream.transform(e=-face.width / 2, f=-face.height / 2)
            stream.draw_x_object(drawn[one.face])
    furniture.paint(stream, scale)
