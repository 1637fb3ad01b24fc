"""Writing SVG. Every colour and font is an attribute, since WeasyPrint gives inline SVG none of the page's."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from ruleloom.strings import printable

Point = tuple[float, float]


class Bounds(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, points: Iterable[Point], margin: float) -> Bounds:
        across, down = zip(*points, strict=True)
        left, top = min(across) - margin, min(down) - margin
        return cls(left, top, max(across) + margin - left, max(down) + margin - top)


class Drawn(NamedTuple):
    """SVG shapes and their bounding box."""

    body: str
    bounds: Bounds

    def fitted(self, into: Bounds, max_scale: float = 1e9) -> str:
        """Centre the shapes in `into`, scaled as large as fits, up to `max_scale`."""
        own = self.bounds
        scale = min(into.width / own.width, into.height / own.height, max_scale)
        left = into.left + into.width / 2 - (own.left + own.width / 2) * scale
        top = into.top + into.height / 2 - (own.top + own.height / 2) * scale
        return tag("g", self.body, transform=f"translate({number(left)} {number(top)}) scale({scale:.4g})")

    def svg(self, label: str, **attributes: object) -> str:
        """Wrap the shapes in an `<svg>`. With no label, it is hidden from screen readers."""
        named = {"role": "img", "aria_label": label} if label else {"aria_hidden": "true"}
        box = " ".join(map(number, self.bounds))
        return tag("svg", self.body, xmlns="http://www.w3.org/2000/svg", viewBox=box, **{**named, **attributes})


def safe(text: str) -> str:
    return escape(printable(text).replace("\ufffe", "").replace("\uffff", ""))


def number(value: float) -> str:
    return f"{round(value, 2) + 0.0:g}"


def tag(name: str, body: str = "", /, **attributes: object) -> str:
    """Write an element. `body` is markup, and `_` in an attribute's name becomes `-`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{number(value) if isinstance(value, float) else safe(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{body}</{name}>" if body or name in ("g", "svg") else f"<{name}{written}/>"


def polyline(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{number(x)} {number(y)}" for x, y in points)


def ems(words: str) -> float:
    """Estimate a text's width in ems, erring on the wide side."""
    narrow = {**dict.fromkeys(" .,:;'!|iIlj()", 0.33), **dict.fromkeys("ftr-", 0.44), **dict.fromkeys("mwMW@%", 0.97)}
    return sum(
        1.0 if east_asian_width(char) in "WF" else narrow.get(char, 0.74 if char.isupper() else 0.62)
        for char in words
        if not combining(char)
    )


def fonts(language: str) -> str:
    if language == "zh-Hans":
        return "Noto Sans,Noto Sans CJK SC,PingFang SC,Microsoft YaHei,sans-serif"
    if language in ("ja", "ko"):
        return f"Noto Sans,Noto Sans CJK {'JP' if language == 'ja' else 'KR'},sans-serif"
    return "Noto Sans,Noto Sans CJK TC,PingFang TC,Microsoft JhengHei,sans-serif"


def text(
    words: str, point: Point, size: float, fill: str, *, room: float = 1e9, anchor: str = "middle", bold: bool = False
) -> str:
    """Write one line of text, vertically centred on `point`, and shrunk if it is wider than `room`."""
    if not words:
        return ""
    size = float(min(size, room / (ems(words) or 1)))
    x, baseline = float(point[0]), point[1] + size * 0.36
    weight = "bold" if bold else None
    return tag("text", safe(words), x=x, y=baseline, font_size=size, fill=fill, text_anchor=anchor, font_weight=weight)
