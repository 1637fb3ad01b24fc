"""A PDF's pages as pictures, so that a preview shows exactly what will print."""

import base64
import io
import threading
from contextlib import closing

import pypdfium2

from ruleloom import limits

# Neither Pango nor PDFium may be used by two threads at once.
PRINT_LOCK = threading.RLock()
_WIDTH = 1100  # pixels


def page_pictures(pdf: bytes) -> tuple[list[str], int]:
    """Return the first pages as `data:` URLs, and the total number of pages."""
    pictures = []
    with PRINT_LOCK, closing(pypdfium2.PdfDocument(pdf)) as document:
        for index in range(min(len(document), limits.PREVIEW_PAGES)):
            page, stream = document[index], io.BytesIO()
            page.set_cropbox(*page.get_trimbox())
            page.render(scale=_WIDTH / page.get_width()).to_pil().save(stream, "PNG", compress_level=1)
            pictures.append("data:image/png;base64," + base64.b64encode(stream.getvalue()).decode())
        return pictures, len(document)
