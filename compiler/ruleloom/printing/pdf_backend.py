"""WeasyPrint, with no access to the network or to other folders, and with its warnings raised as errors."""

import contextlib
import copy
import io
import logging
import math
import re
import threading
from collections.abc import Iterator, Sequence
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any

from ruleloom.drawing import STYLE
from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.i18n.message import Message
from ruleloom.printing.drawings_as_images import drawings_as_images
from ruleloom.printing.layout.imposition import Placed
from ruleloom.printing.layout.paper import BLEED

PX = 96 / 25.4  # CSS pixels in a millimetre
# Pango's font map and WeasyPrint's logger are shared by all threads.
_LOCK = threading.RLock()
_HARMLESS = ("Using fontTools instead", "Unable to subset", "Please install HarfBuzz", "Unable to instantiate")
_MAY_HAVE_NOTES = re.compile(r"footnote|note\(|@import|<link", re.IGNORECASE)


@cache
def load_failure() -> str | None:
    """Why WeasyPrint, and with it Pango, cannot be loaded. None if it can."""
    try:
        with contextlib.redirect_stdout(io.StringIO()):  # it prints advice of its own when Pango is missing
            import_module("weasyprint")
    except (OSError, ImportError, AttributeError) as error:  # a Pango that is too old lacks a function
        return " ".join(str(error).split())
    return None


def _weasyprint() -> Any:
    return import_module("weasyprint") if load_failure() is None else None


def can_typeset() -> bool:
    """Whether PDFs can be made here."""
    return _weasyprint() is not None


@cache
def _fonts() -> Any:
    return _weasyprint().text.fonts.FontConfiguration()


@cache
def _default_styles_without_notes() -> Any:
    """WeasyPrint works out five styles for the marks of footnotes on every element, though few pages have any."""
    sheet = copy.copy(_weasyprint().html.UA_STYLESHEET)
    sheet.matcher = copy.copy(sheet.matcher)
    sheet.matcher.other_selectors = [rule for rule in sheet.matcher.other_selectors if "note" not in (rule[3] or "")]
    return sheet


def _fetcher(folders: Sequence[Path], refused: list[RuleloomError]) -> Any:
    from urllib.parse import urlsplit
    from urllib.request import DataHandler, FileHandler, OpenerDirector, url2pathname

    from weasyprint.urls import URLFetcher

    class ConfinedFetcher(URLFetcher):  # type: ignore[misc]
        def __init__(self) -> None:
            # URLFetcher.__init__ is skipped, because it adds network handlers.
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

    return ConfinedFetcher()


class _WarningCollector(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.lines: list[str] = []
        self.missing: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if str(record.msg).startswith(".notdef") and isinstance(record.args, tuple):
            self.missing.append(str(record.args[0]))
        elif not (str(record.msg).startswith(_HARMLESS) or _is_for_browsers(record.getMessage())):
            self.lines.append(record.getMessage()[:300])


def _is_for_browsers(warning: str) -> bool:
    """Whether the warning is about a screen-only property in the views' style sheet."""
    return warning.startswith("Ignored `") and warning.split("`")[1].strip() in STYLE


class Typesetter:
    """Lays out HTML and writes PDFs. The HTML may load files only from `folders`."""

    def __init__(self, folders: Sequence[Path] = ()) -> None:
        if not can_typeset():
            raise RuleloomError(Message("print.no-pango"))
        self._folders = folders
        self._refused: list[RuleloomError] = []
        self.missing: list[str] = []  # the characters that no font has
        self.families: list[str] = []  # the fonts of the last PDF

    @contextlib.contextmanager
    def _raising_warnings(self) -> Iterator[None]:
        logger, warnings = logging.getLogger("weasyprint"), _WarningCollector()
        with _LOCK:
            level, propagate = logger.level, logger.propagate
            logger.setLevel(logging.WARNING)
            logger.propagate = False
            logger.addHandler(warnings)
            try:
                yield
            finally:
                logger.removeHandler(warnings)
                logger.setLevel(level)
                logger.propagate = propagate
        self.missing = list(dict.fromkeys(warnings.missing))
        causes = dict.fromkeys(warnings.lines)
        if errors := self._refused or [RuleloomError(Message("print.complaint", cause=line)) for line in causes]:
            raise ManyErrors(errors)

    def lay_out(self, html: str) -> Any:
        """Lay out HTML as a WeasyPrint document."""
        base = (self._folders[0] if self._folders else Path()).resolve().as_uri() + "/"
        with self._raising_warnings():
            html, drawings = drawings_as_images(html, _fonts())
            source = _weasyprint().HTML(string=html, base_url=base, url_fetcher=_fetcher(self._folders, self._refused))
            if not _MAY_HAVE_NOTES.search(html):
                source._ua_stylesheets = lambda _forms: [_default_styles_without_notes()]
            return source.render(font_config=_fonts(), cache=drawings)

    def write(self, document: Any, pages: Sequence[Any]) -> bytes:
        with self._raising_warnings():
            chosen = document.copy(pages)
            pdf = bytes(chosen.write_pdf(finisher=_ask_for_actual_size))
        self.families = [font.family for font in chosen.fonts.values()]
        return pdf


def _ask_for_actual_size(document: Any, pdf: Any) -> None:
    """A viewer that honours this does not shrink pages to fit, so cards come out at their size."""
    from pydyf import Dictionary

    pdf.catalog.setdefault("ViewerPreferences", Dictionary())["PrintScaling"] = "/None"


def imposed(sheet: Any, placed: Sequence[Placed], faces: Sequence[Any], drawn: dict[int, str]) -> Any:
    """Copy a sheet of crop marks and place faces on it. `drawn` holds the PDF id of each face, to reuse it."""
    page = copy.copy(sheet)
    page.paint = partial(_paint, sheet, placed, faces, drawn)
    return page


def _paint(
    sheet: Any, placed: Sequence[Placed], faces: Sequence[Any], drawn: dict[int, str], stream: Any, scale: float
) -> None:
    for spot in placed:
        face = faces[spot.face]
        if spot.face not in drawn:
            bleed = BLEED * PX
            form = stream.add_group(-bleed, -bleed, face.width + 2 * bleed, face.height + 2 * bleed)
            del form.extra["Group"]  # some printers rasterise a transparency group
            face.paint(form)
            drawn[spot.face] = form.id
        cos, sin = round(math.cos(math.radians(spot.turn))), round(math.sin(math.radians(spot.turn)))
        with stream.stacked():
            stream.transform(a=scale, d=scale)
            stream.rectangle(*(length * PX for length in spot.clip))
            stream.clip()
            stream.end()
            stream.transform(cos, sin, -sin, cos, spot.trim.centre[0] * PX, spot.trim.centre[1] * PX)
            stream.transform(e=-face.width / 2, f=-face.height / 2)
            stream.draw_x_object(drawn[spot.face])
    sheet.paint(stream, scale)
