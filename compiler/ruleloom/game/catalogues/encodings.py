"""Old encodings that a translator's file may have, beyond those that every reader knows."""

from __future__ import annotations

import codecs
import re
from contextlib import suppress

from ruleloom.files import Source
from ruleloom.i18n.message import Message

# The languages whose old encodings `files` tells apart: Chinese, and those of Windows-1252.
_RECOGNISED = "zh af ca da de en es eu fi fr ga gl id is it ms nb nl nn no pt sv"


def _unless_unicode(source: Source) -> bytes | None:
    with source.open() as stream:
        data = stream.read()
    if b"\0" in data[:4096] or data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return None
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return data
    return None


def as_declared(source: Source) -> Source:
    """A PO file that is not Unicode is read in the charset that its header names."""
    data = _unless_unicode(source)
    if data and (named := re.search(rb'^"Content-Type:.*charset=([\w-]+)', data, re.MULTILINE)):
        with suppress(LookupError, UnicodeError):
            return source._replace(data=data.decode(named[1].decode()).encode())
    return source


def require_readable(source: Source, language: str) -> None:
    """A Polish or Russian sheet in an old encoding would be read without a fault, as the wrong letters."""
    if language.partition("-")[0] not in _RECOGNISED.split() and _unless_unicode(source):
        raise source.error(Message("catalogue.old-encoding"))
