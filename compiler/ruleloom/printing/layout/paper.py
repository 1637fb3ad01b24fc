"""Sizes of cards and paper, in millimetres."""

import re
from typing import NamedTuple

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.i18n.message import Message
from ruleloom.strings import fold

BLEED = 3.0
MARGIN = 5.0  # office printers cannot print this close to the edge
LETTER_MARGIN = 6.35  # on US Letter, many leave a quarter of an inch
SAFE = 3.0  # text keeps this far from a cut


class Size(NamedTuple):
    name: str
    width: float
    height: float

    @property
    def area(self) -> float:
        return self.width * self.height


SIZES = {
    size.name: size
    for size in (
        Size("poker", 63, 88),
        Size("tarot", 70, 120),
        Size("a6", 105, 148),
        Size("a5", 148, 210),
        Size("a4", 210, 297),
    )
}
PAPERS = {"a4": SIZES["a4"], "letter": Size("letter", 215.9, 279.4)}


def size_of(written: str) -> Size:
    """Parse a size: a name such as `poker`, or `WxH` in millimetres."""
    name = fold(written).replace(" ", "")
    if name in SIZES:
        return SIZES[name]
    sides = re.fullmatch(r"([0-9]{1,4}(?:\.[0-9]{1,3})?)(?:mm)?[x×*]([0-9]{1,4}(?:\.[0-9]{1,3})?)(?:mm)?", name)
    least, most = limits.CARD_SIDE
    if not sides or not all(least <= float(side) <= most for side in sides.groups()):
        raise RuleloomError(Message("print.size", word=written, options=list(SIZES), least=least, most=most))
    width, height = map(float, sides.groups())
    return Size(f"{width:g}x{height:g}", width, height)


def larger_than(size: Size) -> list[Size]:
    return [other for other in SIZES.values() if other.area > size.area and other.name != size.name]
