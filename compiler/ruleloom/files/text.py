"""A file as text, whatever its encoding and line ends."""

from __future__ import annotations

import io
from collections.abc import Iterator
from itertools import chain

from ruleloom import limits
from ruleloom.files.charsets import SOUND_UTF8, Known, detect
from ruleloom.files.source import Source
from ruleloom.i18n.message import Message

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_NOT_TEXT = (ZIP, OLD_OFFICE, b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b", b"{\\rtf")
_BLOCK = 2**16


def read_text(source: Source, known: Known | None = None) -> str:
    """The whole file; every line ends in a line feed.

    `known` gives words that the file is likely to hold. It is called only to choose among legacy encodings.
    """
    return "".join(read_blocks(source, known))


def read_lines(source: Source, known: Known | None = None) -> Iterator[str]:
    """The file's lines without their ends, read as they are asked for."""
    return chain.from_iterable(map(split_block, read_blocks(source, known)))


def split_block(block: str) -> list[str]:
    return block[:-1].split("\n")


def read_blocks(source: Source, known: Known | None = None) -> Iterator[str]:
    """The file in runs of whole lines, each line with its line feed."""
    with source.open() as stream:
        try:
            if stream.read(8).startswith(_NOT_TEXT):
                raise source.error(Message("files.binary"))
            stream.seek(0)
            encoding = detect(stream, known)
            stream.seek(0)
            with io.TextIOWrapper(stream, encoding, "replace") as text:
                yield from _blocks(source, text, sound=encoding == SOUND_UTF8)
        except OSError as error:
            raise source.unreadable(error) from None


def _blocks(source: Source, text: io.TextIOWrapper, sound: bool) -> Iterator[str]:
    line, blank = 1, True
    while block := text.read(_BLOCK):
        block += text.readline(limits.LINE_LENGTH + 1)
        if line == 1:
            block = block.lstrip("\ufeff")
        if not block.isascii():
            block = block.replace("\u2028", "\n").replace("\u2029", "\n").replace("\x85", "\n")
        if not block.endswith("\n"):
            block = block.removesuffix("\x1a") + "\n"  # DOS marks the end of a file so
        if "\0" in block:
            raise source.error(Message("files.binary"))
        if not sound and (place := block.find("\ufffd")) >= 0:
            raise source.error(Message("files.damaged-text"), line + block.count("\n", 0, place))
        if (place := _long_line(block)) >= 0:
            message = Message("files.long-line", limit=limits.LINE_LENGTH)
            raise source.error(message, line + block.count("\n", 0, place))
        line += block.count("\n")
        blank = blank and block.isspace()
        yield block
    if blank:
        raise source.error(Message("files.empty"))


def _long_line(block: str) -> int:
    """Where the first over-long line starts, or -1. It strides, so that short lines cost nothing."""
    start = 0
    while start < len(block):
        end = block.rfind("\n", start, start + limits.LINE_LENGTH + 1)
        if end < 0:
            return start
        start = end + 1
    return -1
