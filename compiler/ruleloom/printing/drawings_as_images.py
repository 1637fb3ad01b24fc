"""Hands our drawings to WeasyPrint as images that are ready to paint.

It parses and styles each shape of an inline SVG as if it were HTML, and then uses none of that. Most of a summary's
elements are such shapes, so they are taken out of the HTML.
"""

import re
from functools import lru_cache
from typing import Any

from ruleloom.printing.kept_drawing import KeptDrawing

# As `Drawn.svg` writes it. Any other SVG is a user's, and need not be well-formed XML.
_DRAWING = re.compile(
    r'(<svg xmlns="http://www.w3.org/2000/svg" viewBox="(\S+) (\S+) (\d+\.?\d*) (\d+\.?\d*)" '
    r"(?:aria-hidden|role)=[^>]*>)"
    r"((?:[^<]++|<(?!/?svg\b))*+)</svg>"
)
# The size is set again below. The rest is for screen readers, and would make a drawing differ between languages.
_UNPAINTED_ATTRIBUTE = re.compile(r' (?:width|height|aria-label)="[^"]*"')
_TITLE = re.compile(r"<title>[^<]*</title>")
# A drawing whose labels are all ASCII needs none of the fonts that differ between languages.
_CJK_FONTS = re.compile(r'(?<=font-family="Noto Sans,)[^"]*(?=sans-serif")')
_kept_drawing = lru_cache(maxsize=512)(KeptDrawing)


def drawings_as_images(html: str, fonts: Any) -> tuple[str, dict[str, Any]]:
    """The HTML with an address in place of each drawing's shapes, and the images, as WeasyPrint's `cache`."""
    images: dict[str, Any] = {}

    def as_image(drawing: re.Match[str]) -> str:
        opening, left, top, width, height, shapes = drawing.groups()
        if "<image" in shapes:  # it needs the document's own fetcher
            return drawing[0]
        size, address = f'width="{width}" height="{height}"', f"drawing:{len(images)}"
        whole = _UNPAINTED_ATTRIBUTE.sub("", opening).replace(">", f" {size}>") + f"{_TITLE.sub('', shapes)}</svg>"
        if whole.isascii():
            whole = _CJK_FONTS.sub("", whole)
        images[address] = _kept_drawing(whole, float(width), float(height), fonts)
        return f'{opening}<image x="{left}" y="{top}" {size} href="{address}"/></svg>'

    return _DRAWING.sub(as_image, html), images
