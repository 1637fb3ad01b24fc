"""What a translator typed, as it is stored."""

from __future__ import annotations

import re

UNSPACED = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"  # written without spaces between words
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff]")


def as_stored(text: str, source: str) -> str:
    """Without the line breaks and outer spaces that a spreadsheet invites, unless the English has them too."""
    lines = _CONTROLS.sub("", text).replace("\t", " ").splitlines()
    if "\n" in source:
        return "\n".join(lines) + "\n" * source.endswith("\n") if text.strip() else ""
    text = "\n".join(lines).strip("\n")
    text = re.sub(f"(?<=[{UNSPACED}]) *\n[ \n]*|(?<! ) *\n[ \n]*(?=[{UNSPACED}])", "", text)
    text = re.sub("(?<! ) *\n[ \n]*", " ", text)
    return text if source != source.strip() else text.strip()
