"""Writing SVG. Every colour and font is an attribute, since WeasyPrint gives inline SVG none of the page's."""

from __future__ import annotations

import re
from collections.abc import Iterable
from html import escape
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from ruleloom.strings import UNSPACED, printable

Point = tuple[float, float]
SMALLEST_MM = 2.85  # just over 8 pt, the smallest type that is printed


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
    words: str,
    point: Point,
    size: float,
    fill: str,
    *,
    room: float = 1e9,
    anchor: str = "middle",
    bold: bool = False,
    least: float = 0,
    height: float = 0,
) -> str:
    """Write a label, vertically centred on `point`, and shrunk if it is wider than `room`.

    It is never smaller than `least`. If it is too wide at that size, it takes two lines where `height` has room for
    them, and what is still too wide is narrowed.
    """
    if not words:
        return ""
    size = float(max(least, min(size, room / (ems(words) or 1))))
    overflows = ems(words) * size > room * 1.1  # the estimate errs on the wide side
    lines = _two_lines(words) if overflows and height >= 2.1 * size else [words]
    look = {"font_size": size, "fill": fill, "text_anchor": anchor, "font_weight": "bold" if bold else None}
    x, written = float(point[0]), []
    for index, line in enumerate(lines):
        baseline = point[1] + size * (0.36 + 1.05 * (index - (len(lines) - 1) / 2))
        share = room / (ems(line) * size or 1)
        narrowed = f"matrix({share:.3g} 0 0 1 {number(x * (1 - share))} 0)" if share < 0.99 else None
        written.append(tag("text", safe(line), x=x, y=baseline, **look, transform=narrowed))
    return "".join(written)


def _two_lines(words: str) -> list[str]:
    """Break as evenly as possible: after a space or a hyphen, or anywhere in a script that has no spaces."""
    breaks = [match.end() for match in re.finditer(rf"[ -](?=.)|[{UNSPACED}](?=\w)", words)]
    if not breaks:
        return [words]
    best = min(breaks, key=lambda at: max(ems(words[:at]), ems(words[at:])))
    return [words[:best].strip(), words[best:].strip()]
