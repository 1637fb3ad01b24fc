"""Copying only the shapes of an SVG file. Anything that could run code, load files or restyle a page is refused."""

import re
from functools import lru_cache
from hashlib import sha256
from math import isfinite
from xml.etree.ElementTree import Element, ParseError

from ruleloom import limits
from ruleloom.drawing.colours import black_or_white, parse_colour
from ruleloom.drawing.svg import Bounds, Drawn, safe, tag
from ruleloom.errors import RuleloomError
from ruleloom.files import Source
from ruleloom.i18n.message import Message

_SVG = "{http://www.w3.org/2000/svg}"
_SHAPES = (
    "g defs use path circle ellipse rect line polyline polygon text tspan clipPath linearGradient radialGradient stop"
)
_SKIPPED = ("title", "desc", "metadata", "style")
_LOOKS = """fill fill-opacity fill-rule stroke stroke-width stroke-linecap stroke-linejoin stroke-miterlimit
    stroke-dasharray stroke-dashoffset stroke-opacity opacity clip-path clip-rule stop-color stop-opacity display
    font-size font-weight font-style font-family text-anchor"""
_GEOMETRY = """d x y x1 y1 x2 y2 cx cy r rx ry fx fy dx dy width height points transform offset
    gradientUnits gradientTransform spreadMethod clipPathUnits"""
_LOCAL = re.compile(r"""url\(\s*["']?#([\w.:-]+)["']?\s*\)""")
_MOST_SHAPES = 5_000  # with each `use` expanded
_DEEPEST = 40


def read_icon(source: Source, ink_saver: bool) -> Drawn:
    """Read and sanitise an icon. `currentColor` is left for the caller to replace."""
    with source.open() as stream:
        return _sanitised(source, stream.read(limits.PICTURE_BYTES + 1), ink_saver)


@lru_cache(maxsize=256)  # the recorder draws the same icons after every tap
def _sanitised(source: Source, data: bytes, ink_saver: bool) -> Drawn:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import fromstring

    if len(data) > limits.PICTURE_BYTES:
        raise source.error(Message("drawing.large", limit=limits.PICTURE_BYTES // 1024))
    try:
        root = fromstring(data)
    except DefusedXmlException:
        raise source.error(Message("drawing.refused", what="<!ENTITY>")) from None
    except (ParseError, ValueError, LookupError) as error:
        raise source.error(Message("drawing.not-svg"), getattr(error, "position", [None])[0]) from None
    if _name(root) != "svg":
        raise source.error(Message("drawing.not-svg"))
    bounds = _bounds(source, root)
    copier = _Copier(source, root, "i" + sha256(data).hexdigest()[:8], bounds if ink_saver else None)
    return Drawn(copier.copy(root, 0, {"fill": "#000000", "stroke": "none"}), bounds)


def _name(element: Element) -> str:
    return element.tag.removeprefix(_SVG)


def _bounds(source: Source, root: Element) -> Bounds:
    sides = [root.get(side, "").removesuffix("px") for side in ("width", "height")]
    try:
        bounds = Bounds(*map(float, root.get("viewBox", "").replace(",", " ").split() or ["0", "0", *sides]))
        if all(map(isfinite, bounds)) and min(bounds.width, bounds.height) >= 0.01:
            return bounds
    except (TypeError, ValueError):
        pass
    raise source.error(Message("drawing.no-size"))


def _text_in(element_name: str, text: str | None) -> str:
    return safe(re.sub(r"\s+", " ", text)) if text and element_name in ("text", "tspan") else ""


def _declared(style: str) -> dict[str, str]:
    pairs = (declaration.partition(":") for declaration in style.split(";"))
    return {name.strip().lower(): value.strip() for name, _, value in pairs if value.strip()}


class _Copier:
    def __init__(self, source: Source, root: Element, prefix: str, ink_saver: Bounds | None) -> None:
        self.source = source
        self.prefix = prefix  # keeps one icon's ids apart from another's
        self.ink_saver = ink_saver
        self.by_id = {element.get("id"): element for element in root.iter()}
        self.count = 0
        self.classes: dict[str, dict[str, str]] = {}
        for element in root.iter():
            if _name(element) == "style":
                self._read_styles(element.text or "")

    def refuse(self, what: str) -> RuleloomError:
        return self.source.error(Message("drawing.refused", what=what[:60]))

    def _read_styles(self, sheet: str) -> None:
        """Read class rules, to apply as attributes. A copied style sheet would affect the whole page."""
        for rule in re.sub(r"(?s)/\*.*?(?:\*/|\Z)", "", sheet).split("}"):
            if not rule.strip():
                continue
            selectors, _, style = rule.partition("{")
            for selector in map(str.strip, selectors.split(",")):
                if not re.fullmatch(r"\.[\w-]+", selector):
                    raise self.refuse(selector)
                self.classes.setdefault(selector[1:], {}).update(_declared(style))

    def copy(self, element: Element, depth: int, inherited: dict[str, str]) -> str:
        name = _name(element)
        if name in _SKIPPED or name.startswith("{"):  # other namespaces hold editors' metadata
            return ""
        if depth and name not in _SHAPES.split():
            raise self.refuse(f"<{name}>")
        self.count += 1
        if depth > _DEEPEST or self.count > _MOST_SHAPES:
            raise self.source.error(Message("drawing.intricate", limit=_MOST_SHAPES, depth=_DEEPEST))
        attributes = self._attributes(element, f"{_LOOKS} {_GEOMETRY}" if depth else _LOOKS)
        inherited = {paint: attributes.get(paint, colour) for paint, colour in inherited.items()}
        children = list(element)
        if name == "use":
            name, children = "g", [self._target(element)]
            shift = f"translate({attributes.pop('x', 0)} {attributes.pop('y', 0)})"
            attributes["transform"] = f"{attributes.get('transform', '')} {shift}".strip()
        elif name.endswith("Gradient") and not children and self._link(element):
            children = list(self._target(element))
        if self.ink_saver and name not in ("svg", "g", "defs", "clipPath", "stop") and not name.endswith("Gradient"):
            attributes.update(self._outlined(inherited, self.ink_saver))
        body = _text_in(name, element.text)
        for child in children:
            body += self.copy(child, depth + 1, inherited) + _text_in(name, child.tail)
        return tag(name if depth else "g", body, **attributes)

    def _link(self, element: Element) -> str:
        return element.get("href") or element.get("{http://www.w3.org/1999/xlink}href") or ""

    def _target(self, element: Element) -> Element:
        if self._link(element)[1:] not in self.by_id:
            raise self.refuse(f'href="{self._link(element)}"')
        return self.by_id[self._link(element)[1:]]

    def _attributes(self, element: Element, allowed: str) -> dict[str, str]:
        written = dict(element.attrib)
        for name, style in self.classes.items():
            if name in element.get("class", "").split():
                written.update(style)
        written.update(_declared(written.pop("style", "")))
        if self._link(element)[:1] not in ("", "#"):
            raise self.refuse(f'href="{self._link(element)}"')
        kept = {}
        for name, value in written.items():
            value = " ".join(value.split())
            loads_something = re.search(r"(?i)url|var\(|image|\\", _LOCAL.sub("", value))
            if name.lower().startswith("on") or (loads_something and name in allowed.split()):
                raise self.refuse(f'{name}="{value}"')
            if name in allowed.split():
                value = re.sub("(?i)currentcolor", "currentColor", value)
                kept[name] = _LOCAL.sub(rf"url(#{self.prefix}-\1)", value)
        if "id" in written and _name(element).endswith(("Gradient", "clipPath")):
            kept["id"] = f"{self.prefix}-{written['id']}"
        return kept

    def _outlined(self, paints: dict[str, str], bounds: Bounds) -> dict[str, str]:
        """A shape's paints in black and white. A coloured shape with no outline gets one, or it would vanish."""
        fill, stroke = (parse_colour(paints[paint]) for paint in ("fill", "stroke"))
        attributes = {}
        if paints["fill"] not in ("none", "currentColor"):
            attributes["fill"] = black_or_white(fill or "#ffffff")
        if paints["stroke"] != "none":
            attributes["stroke"] = "#ffffff" if stroke == "#ffffff" else "#000000"
        elif paints["fill"] != "none" and attributes.get("fill") != "#000000" and fill != "#ffffff":
            attributes.update({"stroke": "#000000", "stroke-width": f"{bounds.width / 32:.3g}"})
        return attributes
