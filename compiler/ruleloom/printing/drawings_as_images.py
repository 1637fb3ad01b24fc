"""Wraps our drawings as images before WeasyPrint reads a page.

It parses and styles each shape of an inline SVG as if it were HTML, and then uses none of that. Most of a summary's
elements are such shapes. An image is parsed much sooner, and only once however often it appears.
"""

import re
from base64 import b64encode

# As `Drawn.svg` writes it. Any other SVG is a user's, and need not be well-formed XML.
_DRAWING = re.compile(
    r'(<svg xmlns="http://www.w3.org/2000/svg" viewBox="(\S+) (\S+) (\S+) ([^"\s]+)" (?:aria-hidden|role)=[^>]*>)'
    r"((?:[^<]++|<(?!/?svg\b))*+)</svg>"
)


def drawings_as_images(html: str) -> str:
    return _DRAWING.sub(_as_image, html)


def _as_image(drawing: re.Match[str]) -> str:
    opening, left, top, width, height, shapes = drawing.groups()
    size = f'width="{width}" height="{height}"'
    whole = re.sub(r' (?:width|height)="[^"]*"', "", opening).replace(">", f" {size}>") + f"{shapes}</svg>"
    address = f"data:image/svg+xml;base64,{b64encode(whole.encode()).decode()}"
    return f'{opening}<image x="{left}" y="{top}" {size} href="{address}"/></svg>'
