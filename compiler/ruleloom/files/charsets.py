"""Which encoding a file was saved in."""

from __future__ import annotations

import codecs
from collections.abc import Callable, Iterable
from typing import BinaryIO

from ruleloom.strings import fold

Known = Callable[[], Iterable[str]]

SOUND_UTF8 = "utf-8"  # returned only for a file that was checked to its end
_BLOCK = 2**16
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# Of equals the first wins. Common GB18030 text often looks like common Big5, and seldom the other way round.
_LEGACY = ("cp1252", "gb18030", "cp950", "big5hkscs")
_WESTERN_MARKS = "\xa0\xad‘’“”„–—…•€"


def detect(stream: BinaryIO, known: Known | None) -> str:
    """The name of the codec. The stream is left anywhere."""
    head = stream.read(_BLOCK)
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    if b"\0" in head and (wide := _unmarked_utf16(head)):
        return wide
    if _is_utf8(head, stream):
        return SOUND_UTF8
    stream.seek(0)
    sample = _sample(stream)
    if head.startswith(codecs.BOM_UTF8) or b"\0" in head or _is_damaged_utf8(sample):
        return "utf-8-sig"
    words = {fold(word) for word in (known() if known else ()) if len(word) > 1 and not word.isascii()}
    return max(_LEGACY, key=lambda encoding: _fitness(sample, encoding, words))


def _unmarked_utf16(head: bytes) -> str | None:
    def plainness(encoding: str) -> tuple[int, int]:
        text = head.decode(encoding, "replace")
        return text.count("\n") + text.count("\r"), len(text.encode("ascii", "ignore"))

    encoding = max(("utf-16-le", "utf-16-be"), key=plainness)
    # A stray zero byte in other text is not enough.
    return encoding if plainness(encoding)[1] * 200 >= len(head) else None


def _is_utf8(block: bytes, stream: BinaryIO) -> bool:
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        while block:
            decoder.decode(block)
            block = stream.read(_BLOCK)
        decoder.decode(b"", final=True)
    except UnicodeDecodeError:
        return False
    return True


def _sample(stream: BinaryIO) -> bytes:
    """The first lines that are not ASCII: only they tell encodings apart."""
    sample = bytearray()
    while len(sample) < _BLOCK // 4 and (block := stream.read(_BLOCK)):
        block += stream.readline(_BLOCK)
        if not block.isascii():
            for line in block.splitlines(keepends=True):
                if not line.isascii() and len(sample) < _BLOCK // 4:
                    sample += line
    return bytes(sample)


def _is_damaged_utf8(sample: bytes) -> bool:
    text = sample.decode("utf-8", "replace")
    bad = text.count("\ufffd")
    return sum(char > "\x7f" for char in text) - bad >= 3 * bad


def _fitness(sample: bytes, encoding: str, words: set[str]) -> tuple[int, bool, float]:
    """Known words decide. Where only names are not ASCII, the share of everyday characters does."""
    text = sample.decode(encoding, "replace")
    folded = fold(text)
    places = [place for place, char in enumerate(text) if char > "\x7f"]
    usual = sum(_is_usual(text, place, encoding) for place in places)
    return sum(len(word) for word in words if word in folded), "\ufffd" not in text, usual / max(len(places), 1)


def _is_usual(text: str, place: int, encoding: str) -> bool:
    char = text[place]
    if encoding == "cp1252":
        beside = text[max(place - 1, 0) : place + 2]
        return char in _WESTERN_MARKS or (char.isalpha() and char > "\xbf" and any(map(_is_ascii_letter, beside)))
    if encoding == "gb18030":
        code = char.encode("gb2312", "ignore")
        return b"\xa1" <= code < b"\xa4" or b"\xb0" <= code < b"\xd8"
    return b"\xa1" <= char.encode("cp950", "ignore") < b"\xc6\x7f"


def _is_ascii_letter(char: str) -> bool:
    return char.isascii() and char.isalpha()
