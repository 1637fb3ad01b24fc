"""Tidying what a translator typed before it is stored."""

import re

from ruleloom.strings import UNSPACED

_CONTROLS = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff]")


def as_stored(text: str, source: str) -> str:
    """Remove control characters, and also line breaks and outer spaces unless the English `source` has them.

    A line break becomes a space, except next to a character of a script that uses no spaces.
    """
    lines = _CONTROLS.sub("", text).replace("\t", " ").splitlines()
    if "\n" in source:
        ending = "\n" if source.endswith("\n") else ""
        return "\n".join(lines) + ending if text.strip() else ""
    text = "\n".join(lines).strip("\n")
    text = re.sub(f"(?<=[{UNSPACED}]) *\n[ \n]*|(?<! ) *\n[ \n]*(?=[{UNSPACED}])", "", text)
    text = re.sub("(?<! ) *\n[ \n]*", " ", text)
    return text if source != source.strip() else text.strip()


def loses_line_breaks(text: str, source: str) -> bool:
    return len(text.strip().splitlines()) > 1 and "\n" not in source
