"""A drawing that WeasyPrint paints once, and that is then copied into any number of PDFs.

Icons repeat on a page, and pictures from one variant or language to the next. So the PDF operators of the first
painting are kept, with what they refer to: opacities, groups (one for each centred label), and the glyphs that a PDF
must embed. All of these are private to WeasyPrint.
"""

from copy import copy
from itertools import groupby
from typing import Any, NamedTuple
from xml.etree.ElementTree import fromstring


class _Painting(NamedTuple):
    parts: list["bytes | _Painting"]  # runs of operators, and groups
    opacities: dict[str, Any]
    box: tuple[float, ...]  # of a group


class _FontLog:
    """Stands in for a PDF's fonts, to learn which glyphs one drawing uses."""

    def __init__(self, fonts: dict[str, Any]) -> None:
        self._fonts = fonts
        self.used: dict[str, Any] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._fonts

    def __setitem__(self, key: str, font: Any) -> None:
        self._fonts[key] = font

    def __getitem__(self, key: str) -> Any:
        if key not in self.used:
            font = self.used[key] = copy(self._fonts[key])
            font.widths, font.to_unicode, font.missing = {}, {}, {}
        return self.used[key]


class KeptDrawing:
    """An image, as WeasyPrint's SVG module uses one."""

    def __init__(self, source: str, width: float, height: float, font_config: Any) -> None:
        self._source, self._size, self._font_config = source, (width, height), font_config
        self._can_be_kept = "url(" not in source  # gradients and clips refer to further objects of a PDF
        self._painting: _Painting | None = None
        self._glyphs: dict[str, tuple[dict[int, int], dict[int, str]]] = {}  # by font: their widths and their text

    def get_intrinsic_size(self, _resolution: float, _font_size: float) -> tuple[float, float, float]:
        width, height = self._size
        return width, height, width / height if height else 1

    def draw(self, stream: Any, _width: float, _height: float, _style: object) -> None:
        # Only painting can add a font that this PDF does not have yet.
        if self._can_be_kept and not (self._painting and self._glyphs.keys() <= stream._fonts.keys()):
            self._keep(stream)
        if not self._painting:
            self._paint(stream)
            return
        for key, (widths, texts) in self._glyphs.items():
            font = stream._fonts[key]
            font.widths, font.to_unicode = widths | font.widths, texts | font.to_unicode
        _copy(self._painting, stream)

    def _paint(self, stream: Any) -> None:
        from weasyprint.svg import SVG

        SVG(fromstring(self._source), None, self._font_config).draw(stream, *self._size, None, None)

    def _keep(self, stream: Any) -> None:
        log = _FontLog(stream._fonts)
        scratch = stream.clone(fonts=log, images={}, resources={"ExtGState": {}, "XObject": {}, "ColorSpace": {}})
        self._paint(scratch)
        # A missing glyph must be reported for each document, and a coloured one is an image.
        self._can_be_kept = not any(font.missing or font.png or font.svg or font.colr for font in log.used.values())
        self._painting = _painting_of(scratch) if self._can_be_kept else None
        self._glyphs = {key: (font.widths, font.to_unicode) for key, font in log.used.items()}


def _painting_of(stream: Any) -> _Painting:
    groups = {f"/{id} Do".encode(): group for id, group in stream._resources["XObject"].items()}
    operators = [operator if isinstance(operator, bytes) else operator.encode() for operator in stream.stream]
    parts: list[bytes | _Painting] = []
    for is_group, run in groupby(operators, groups.__contains__):
        if is_group:
            parts += [_painting_of(groups[operator]) for operator in run]
        else:
            parts.append(b"\n".join(run))
    return _Painting(parts, stream._resources["ExtGState"], tuple(stream.extra.get("BBox", ())))


def _copy(painting: _Painting, stream: Any) -> None:
    stream._resources["ExtGState"].update(painting.opacities)
    for part in painting.parts:
        if isinstance(part, bytes):
            stream.stream.append(part)
        else:
            group = stream.add_group(0, 0, 0, 0)
            group.extra["BBox"][:] = part.box
            _copy(part, group)
            stream.draw_x_object(group.id)
