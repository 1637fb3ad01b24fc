"""Names the well-known formats that ruleloom does not read, so that such a file gets one finding and not hundreds."""

import re
from contextlib import suppress

from ruleloom.files.source import ZIP, Source
from ruleloom.i18n.message import Message

# Each format's name, and the message that says what to do with it.
_BY_START = [
    (rb"(?:\d+ )?\(;\s*GM\[[A-Za-z]", "GGF", "record"),
    (rb"\(\s*;\s*[A-Z]{1,2}\[", "SGF", "record"),
    (rb"%PDF-", "PDF", "document"),
    (rb"\{\\rtf", "RTF", "document"),
    (rb"(?i)<!doctype html|<html", "HTML", "document"),
    (rb"<\?xml", "XML", "document"),
    (rb'(?:\[\s*)?\{\s*"[^"\n]*"\s*:', "JSON", "record"),
]
_BY_PART = [
    ("application/vnd.oasis.opendocument.spreadsheet", "ODS", "sheet"),
    ("application/vnd.oasis.opendocument.text", "ODT", "document"),
    ("word/document.xml", "DOCX", "document"),
    ("Index/Document.iwa", "Numbers/Pages", "sheet"),
    ("xl/workbook.bin", "XLSB", "sheet"),
]
_WTHOR = (".wtb", ".wth", ".jou", ".trn")  # it has no signature


def foreign_format(source: Source) -> Message | None:
    with source.open() as stream:
        try:
            start = stream.read(256)
        except OSError as error:
            raise source.unreadable(error) from None
    if start.startswith(ZIP):
        parts = _parts(source)
        formats = [(name, kind) for part, name, kind in _BY_PART if part in parts]
    elif source.suffix in _WTHOR and b"\0" in start:
        formats = [("WTHOR", "record")]
    elif start[:1].isalpha():
        return None
    else:
        start = start.removeprefix(b"\xef\xbb\xbf").lstrip()
        formats = [(name, kind) for signature, name, kind in _BY_START if re.match(signature, start)]
    return next((Message(f"formats.foreign-{kind}", format=name) for name, kind in formats), None)


def _parts(source: Source) -> list[str]:
    """The names in a zip archive, and the type that an OpenDocument file declares."""
    import zipfile

    # A damaged archive makes zipfile raise almost anything. The workbook reader reports it.
    with suppress(Exception), source.open() as stream, zipfile.ZipFile(stream) as archive:
        names = archive.namelist()
        return [archive.open("mimetype").read(100).decode()] if "mimetype" in names else names
    return []
