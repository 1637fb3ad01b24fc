"""Hands our drawings to WeasyPrint as images that are ready to paint.

It parses and styles each shape of an inline SVG as if it were HTML, and then uses none of that. It also works out the
PDF operators of every shape at each appearance, though icons repeat on a page, and pictures from one variant or
language to the next. So a drawing's shapes are taken out of the HTML, and their operators are kept for the next time.
"""

import re
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import fromstring

# As `Drawn.svg` writes it. Any other SVG is a user's, and need not be well-formed XML.
_DRAWING = re.compile(
    r'(<svg xmlns="http://www.w3.org/2000/svg" viewBox="(\S+) (\S+) (\S+) ([^"\s]+)" (?:aria-hidden|role)=[^>]*>)'
    r"((?:[^<]++|<(?!/?svg\b))*+)</svg>"
)
# The size is set again below. The rest is for screen readers, and would make a drawing differ between languages.
_UNPAINTED_ATTRIBUTE = re.compile(r' (?:width|height|aria-label)="[^"]*"')
_TITLE = re.compile(r"<title>[^<]*</title>")
# Gradients, clips and see-through groups add objects to a PDF, so their operators would mean nothing in the next.
_NEEDS_OBJECTS = re.compile(r"url\(|<use\b|[ ;\"]opacity[=:]")

_Part = bytes | tuple[Any, ...]  # a run of operators, or the arguments that paint a label


def drawings_as_images(html: str, fonts: Any) -> tuple[str, dict[str, Any]]:
    """The HTML with an address in place of each drawing's shapes, and the images, as WeasyPrint's `cache`."""
    images: dict[str, Any] = {}

    def as_image(drawing: re.Match[str]) -> str:
        opening, left, top, width, height, shapes = drawing.groups()
        if "<image" in shapes:  # it needs the document's own fetcher
            return drawing[0]
        size, address = f'width="{width}" height="{height}"', f"drawing:{len(images)}"
        whole = _UNPAINTED_ATTRIBUTE.sub("", opening).replace(">", f" {size}>") + f"{_TITLE.sub('', shapes)}</svg>"
        images[address] = _kept_drawing(whole, float(width), float(height), fonts)
        return f'{opening}<image x="{left}" y="{top}" {size} href="{address}"/></svg>'

    return _DRAWING.sub(as_image, html), images


class _Drawing:
    """An image, as WeasyPrint's SVG module uses one. Labels are painted anew, as each PDF has fonts of its own."""

    def __init__(self, source: str, width: float, height: float, fonts: Any) -> None:
        self._source, self._size, self._fonts = source, (width, height), fonts
        self._parts: list[_Part] = []
        self._opacities: dict[str, Any] = {}
        self._painter: Any = None

    def get_intrinsic_size(self, _resolution: float, _font_size: float) -> tuple[float, float, float]:
        width, height = self._size
        return width, height, width / height if height else 1

    def draw(self, stream: Any, width: float, height: float, _style: object) -> None:
        if not self._painter and _NEEDS_OBJECTS.search(self._source):
            self._new_painter().draw(stream, width, height, None, None)
            return
        if not self._painter:
            self._record(stream)
        stream._resources["ExtGState"].update(self._opacities)
        # The stream skips a colour that it takes to be set already. Restoring its state makes it forget that.
        stream.push_state()
        stream.pop_state()
        self._painter.stream = stream
        for part in self._parts:
            if isinstance(part, bytes):
                stream.stream.append(part)
            else:
                self._painter.draw_node(*part)
        self._painter.stream = None

    def _new_painter(self) -> Any:
        from weasyprint.svg import SVG

        return SVG(fromstring(self._source), None, self._fonts)

    def _record(self, stream: Any) -> None:
        scratch = stream.clone(resources={"ExtGState": self._opacities})
        painter = self._new_painter()
        parts: list[_Part] = []
        draw_node = painter.draw_node

        def end_run() -> None:
            if scratch.stream:
                parts.append(b"\n".join(item if isinstance(item, bytes) else item.encode() for item in scratch.stream))
                scratch.stream.clear()

        def draw_unless_label(node: Any, *details: Any) -> None:
            if node.tag == "text":
                end_run()
                parts.append((node, *details))
            else:
                draw_node(node, *details)

        painter.draw_node = draw_unless_label
        painter.draw(scratch, *self._size, None, None)
        end_run()
        del painter.draw_node
        self._painter, self._parts = painter, parts


_kept_drawing = lru_cache(maxsize=512)(_Drawing)
