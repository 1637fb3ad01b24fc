"""Reading a laid-out page, and its last touches. This is the only module that knows WeasyPrint's private boxes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from ruleloom.printing.layout.paper import MARGIN, SAFE
from ruleloom.printing.pdf_backend import PX

SMALLEST = 8.0  # points
_SLACK = 0.6  # pixels
_UNPRINTED = ("head", "style", "script", "{http://www.w3.org/2000/svg}svg")


class TextBox(NamedTuple):
    box: Any
    id: str
    block: Any  # the box that it must stay within


class Measure(NamedTuple):
    fill: float  # the share of a face's height that is taken
    spilt: list[str]  # the ids of the texts that overflow or are too small

    @property
    def fits(self) -> bool:
        return self.fill <= 1 and not self.spilt


def _walk(box: Any, id: str = "", block: Any = None) -> Iterator[TextBox]:
    box = getattr(box, "_box", box)  # an absolutely positioned box is wrapped in a placeholder
    if box.element is not None:
        id = box.element.get("data-text", id)
    yield TextBox(box, id, block)
    inner = block if type(box).__name__ in ("InlineBox", "LineBox") else box
    for child in getattr(box, "children", ()):
        yield from _walk(child, id, inner)


def _is_text(node: TextBox) -> bool:
    return bool(getattr(node.box, "text", "").strip())


def _texts(page: Any) -> list[TextBox]:
    return list(filter(_is_text, _walk(page._page_box)))


def _find(page: Any, tag: str) -> Any:
    return next((node.box for node in _walk(page._page_box) if node.box.element_tag == tag), None)


def _bottom(box: Any) -> float:
    return float(box.position_y + box.margin_height())


def _spills(text: TextBox, page: Any, margin: float) -> bool:
    """Whether text leaves its block, enters the page's margin, or is below the smallest type size."""
    box, block = text.box, text.block
    right = min(page.width - margin, block.padding_box_x() + block.padding_width())
    return bool(
        box.position_x < margin - _SLACK
        or box.position_x + box.width > right + _SLACK
        or box.content_box_y() + box.height / 4 < margin
        or box.content_box_y() + box.height * 3 / 4 > page.height - margin
        or box.style["font_size"] * 0.75 < SMALLEST - 0.01
    )


def _text_name(text: TextBox) -> str:
    return text.id if text.id and text.id != "words.as-is" else str(text.box.text.strip())


def _main_and_floor(page: Any) -> tuple[Any, float]:
    """A face's `main`, and how far down its contents may reach."""
    main, footer = _find(page, "main"), _find(page, "footer")
    return main, footer.position_y if footer else page.height - SAFE * PX


def measure_face(page: Any) -> Measure:
    main, floor = _main_and_floor(page)
    in_main = filter(_is_text, _walk(main)) if main else []
    below = {id(text.box) for text in in_main if _bottom(text.box) > floor + _SLACK}
    spilt = [text for text in _texts(page) if id(text.box) in below or _spills(text, page, SAFE * PX)]
    fill = 0.0
    if main and main.children:
        top = main.content_box_y()
        fill = (max(map(_bottom, main.children)) - top) / max(floor - top, 1)
    return Measure(fill, list(dict.fromkeys(map(_text_name, spilt))))


def spread_panels(page: Any) -> None:
    """Share the height that is left over among a face's panels."""
    from weasyprint.matrix import Matrix

    main, floor = _main_and_floor(page)
    if main and (panels := main.children):
        gap = min((floor - _bottom(panels[-1])) / (len(panels) + 0.5), main.style["font_size"] * 1.3)
        for index, panel in enumerate(panels):
            # Moving the box itself would leave its background behind.
            panel.transformation_matrix = Matrix(f=max(gap, 0) * (index + 0.5))


def number_contents(pages: Sequence[Any]) -> None:
    """Replace the 0 that the style sheet puts after a link with the number of the page that the link leads to."""
    numbers: dict[str, int] = {}
    for number, page in enumerate(pages, 1):
        for anchor in page.anchors:
            numbers.setdefault(f"#{anchor}", number)  # a section's anchor is on each of its pages
    for page in filter(attrgetter("links"), pages):
        for box, _, _ in _texts(page):
            if box.element_tag == "a::after" and box.text == "0" and box.element.get("href") in numbers:
                box.text = box.pango_layout.text = str(numbers[box.element.get("href")])
                box.position_x -= box.width * (len(box.text) - 1)  # it stands against the right edge


def spilt_on_page(page: Any) -> list[str]:
    return list(dict.fromkeys(_text_name(text) for text in _texts(page) if _spills(text, page, MARGIN * PX)))


def lost_texts(document: Any) -> list[str]:
    """The ids of the texts that are in the HTML but wholly or partly missing from the pages."""
    printed: dict[int, Counter[str]] = {}
    for page in document.pages:
        for text in _texts(page):
            printed.setdefault(id(text.box.element), Counter()).update(_letters(text.box.text))

    def lost(element: Any, name: str) -> Iterator[str]:
        name = element.get("data-text", name)
        own = (element.text or "") + "".join(child.tail or "" for child in element)
        if Counter(_letters(own)) - printed.get(id(element), Counter()):
            yield name or own.strip()
        for child in element:
            if isinstance(child.tag, str) and child.tag not in _UNPRINTED:
                yield from lost(child, name)

    return list(dict.fromkeys(lost(document._html.etree_element, "")))


def _letters(text: str) -> list[str]:
    return [letter for letter in text.upper() if letter.isalnum()]


def find_character(pages: Sequence[Any], character: str) -> tuple[int, str]:
    """The index of the first page that has the character, and the text that holds it."""
    for index, page in enumerate(pages):
        for text in _texts(page):
            if character in text.box.text:
                return index, _text_name(text)
    return 0, ""
