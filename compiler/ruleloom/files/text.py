"""Reads a file as text, whatever its encoding and line ends."""

import io
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from ruleloom import limits
from ruleloom.errors import EncodingGuess, RuleloomError
from ruleloom.files.source import OLD_OFFICE, ZIP, Source
from ruleloom.i18n.message import Message

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_LEGACY = ("cp1252", "gb18030", "big5hkscs")
_NOT_TEXT = (ZIP, OLD_OFFICE, b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b", b"{\\rtf")
_BLOCK = 2**16


def encoding_of(source: Source) -> str:
    """The codec that the file is read with: the one that `source` states, or else chardet's guess."""
    if source.encoding:
        return checked_encoding(source.encoding)
    with source.open() as stream:
        return _detected(_sample(stream))


@lru_cache(maxsize=64)  # a server reads the same boxes and templates again and again
def _detected(sample: bytes) -> str:
    # This is `chardet.detect` without its last stage, which guesses the language and takes a third of a short command.
    from chardet import EncodingEra
    from chardet.pipeline.orchestrator import _run_pipeline_core as detect

    allowed = frozenset(_UNICODE if sample.isascii() else _UNICODE + _LEGACY)
    guesses = detect(sample, EncodingEra.ALL, _BLOCK, include_encodings=allowed, no_match_encoding="utf-8")
    return guesses[0].encoding or "utf-8"


def _sample(stream: BinaryIO) -> bytes:
    """The part of the file where ASCII first ends, or else its start. An archive is too large to hold whole."""
    while piece := stream.read(1024):
        if not piece.isascii():
            return piece + stream.read(_BLOCK)
    stream.seek(0)
    return stream.read(1024)


def checked_encoding(name: str) -> str:
    """Return `name`, or raise if it is not the name of a text encoding."""
    try:
        "a".encode(name).decode(name, "replace")
    except (LookupError, ValueError):
        raise RuleloomError(Message("files.unknown-encoding", name=name)) from None
    return name


def guessed_encoding(source: Source) -> str | None:
    """The file's encoding if it is only a guess: not stated, and not Unicode."""
    encoding = encoding_of(source)
    return encoding if encoding in _LEGACY and not source.encoding else None


def guess_warning(source: Source, encoding: str) -> Message | None:
    """What to tell the user about `encoding`, which is the result of `encoding_of(source)`."""
    if source.encoding or encoding in _UNICODE:
        return None
    return Message("files.guessed-encoding", encoding=encoding)


def legacy_source(path: Path | str, encoding: str | None) -> Source:
    """A source that is read in `encoding` only if it is not Unicode.

    Boxes and overlays are opened this way, since one `--encoding` covers many files, some written by ruleloom.
    """
    source = Source(str(path))
    with suppress(RuleloomError):  # an unreadable file is reported when it is read
        if encoding and guessed_encoding(source):
            return source._replace(encoding=encoding)
    return source


def read_text(source: Source) -> str:
    """The whole file. Every line ends in a line feed."""
    return "".join(read_blocks(source))


def read_lines(source: Source) -> Iterator[str]:
    """The file's lines without their ends, read lazily."""
    return chain.from_iterable(map(split_block, read_blocks(source)))


def split_block(block: str) -> list[str]:
    return block[:-1].split("\n")


def read_blocks(source: Source) -> Iterator[str]:
    """The file in runs of whole lines, each with its line feed. Warns with `EncodingGuess` if it had to guess."""
    if source.head().startswith(_NOT_TEXT):
        raise source.error(Message("files.binary"))
    encoding = encoding_of(source)
    if message := guess_warning(source, encoding):
        warnings.warn(EncodingGuess(message, source.name), stacklevel=1)
    # Undecodable bytes become lone surrogates, which no real text holds, so that the error can name their line.
    with source.open() as stream, io.TextIOWrapper(stream, encoding, "surrogateescape") as text:
        try:
            yield from _checked_blocks(source, text)
        except UnicodeError:
            raise source.error(Message("files.undecodable", encoding=encoding)) from None
        except OSError as error:
            raise source.unreadable(error) from None


def _checked_blocks(source: Source, text: io.TextIOWrapper) -> Iterator[str]:
    line, blank = 1, True
    while block := text.read(_BLOCK):
        block += text.readline(limits.LINE_LENGTH + 1)
        if line == 1:
            block = block.lstrip("\ufeff")
        if not block.isascii():
            block = block.replace("\u2028", "\n").replace("\u2029", "\n").replace("\x85", "\n")
        if not block.endswith("\n"):
            block = block.removesuffix("\x1a") + "\n"  # DOS ends a file with this character
        if "\0" in block:
            raise source.error(Message("files.binary"))
        try:
            block.encode()
        except UnicodeEncodeError as error:
            raise source.error(Message("files.damaged-text"), line + block.count("\n", 0, error.start)) from None
        if (start := _long_line(block)) >= 0:
            message = Message("files.long-line", limit=limits.LINE_LENGTH)
            raise source.error(message, line + block.count("\n", 0, start))
        line += block.count("\n")
        blank = blank and block.isspace()
        yield block
    if blank:
        raise source.error(Message("files.empty"))


def _long_line(block: str) -> int:
    """The offset of the first over-long line, or -1. Each step skips as many short lines as fit in the limit."""
    start = 0
    while start < len(block):
        end = block.rfind("\n", start, start + limits.LINE_LENGTH + 1)
        if end < 0:
            return start
        start = end + 1
    return -1
