"""The pseudo-language: English made long and accented, so that any text that escaped translation stands out."""

import re
from string import ascii_letters

from ruleloom.i18n.markup import MarkupPart, parts

_ACCENTED = str.maketrans(ascii_letters, "áƀçðéƒĝĥíĵķĺɱñóþɋŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞɊŔŠŢÚṼŴẊÝŽ")


def pseudo(template: str) -> str:
    """The text with its marks intact, about a third longer, and without one plain letter."""
    return "".join(map(_part, parts(template)))


def _part(part: MarkupPart) -> str:
    if part.kind == "value":
        return "{" + "|".join([part.text, *map(pseudo, part.forms)]) + "}"
    if part.kind in ("term", "icon"):
        return f"[@{part.text}]" if part.kind == "icon" else f"[{part.text}]"
    if part.kind != "text":
        return part.text
    if part.text in ("{", "}", "[", "]"):
        return part.text * 2
    return re.sub("[aeiou]", r"\g<0>\g<0>", part.text).translate(_ACCENTED)
