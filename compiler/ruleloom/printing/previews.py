"""A PDF's pages as pictures, so that a preview shows exactly what will print."""

import base64
import io
import math
import threading
from collections import Counter
from contextlib import closing
from typing import NamedTuple

import pypdfium2

from ruleloom import limits

# Neither Pango nor PDFium may be used by two threads at once.
PRINT_LOCK = threading.RLock()
_WIDTH = 1100  # pixels


class PagePicture(NamedTuple):
    url: str  # a `data:` URL
    turn: int  # degrees clockwise by which the page was turned to be read


def page_pictures(pdf: bytes) -> tuple[list[PagePicture], int]:
    """Return the first pages, each with its text upright, and the total number of pages."""
    pictures = []
    with PRINT_LOCK, closing(pypdfium2.PdfDocument(pdf)) as document:
        for index in range(min(len(document), limits.PREVIEW_PAGES)):
            page, stream = document[index], io.BytesIO()
            page.set_cropbox(*page.get_trimbox())
            turn = _turn_to_read(page)
            scale = _WIDTH / (page.get_height() if turn % 180 else page.get_width())
            page.render(scale=scale, rotation=turn).to_pil().save(stream, "PNG", compress_level=1)
            pictures.append(PagePicture("data:image/png;base64," + base64.b64encode(stream.getvalue()).decode(), turn))
        return pictures, len(document)


def _turn_to_read(page: pypdfium2.PdfPage) -> int:
    """Cards may lie sideways on their sheet, or upside down on its back. Most of the letters say which."""
    text = page.get_textpage()
    letters = (at for at in range(text.count_chars()) if not pypdfium2.raw.FPDFText_IsGenerated(text, at))
    angles = (math.degrees(pypdfium2.raw.FPDFText_GetCharAngle(text, at)) for at in letters)
    turns = Counter(-round(angle / 90) % 4 * 90 for angle in angles)
    return max(turns, key=turns.__getitem__, default=0)
