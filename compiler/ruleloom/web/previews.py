"""A PDF's pages as pictures, so that what is seen is what will print."""

from __future__ import annotations

import base64
import io
import threading

from ruleloom import limits

# Neither Pango nor PDFium may be used by two threads at once. The recorder never waits for this lock.
PRESS = threading.RLock()
_WIDTH = 1100


def page_pictures(pdf: bytes) -> tuple[list[str], int]:
    """The first pages as `data:` addresses, and how many pages there are."""
    import pypdfium2

    pictures = []
    with PRESS:
        document = pypdfium2.PdfDocument(pdf)
        try:
            for at in range(min(len(document), limits.PREVIEW_PAGES)):
                page, stream = document[at], io.BytesIO()
                page.set_cropbox(*page.get_trimbox())
                page.render(scale=_WIDTH / page.get_width()).to_pil().save(stream, "PNG", compress_level=1)
                pictures.append("data:image/png;base64," + base64.b64encode(stream.getvalue()).decode())
            return pictures, len(document)
        finally:
            document.close()
