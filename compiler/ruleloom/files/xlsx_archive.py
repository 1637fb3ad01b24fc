"""Finds in a workbook's archive what openpyxl's fast reader leaves out: sizes, merged cells, the Strict form."""

import io
import re
import zipfile
from typing import BinaryIO, NamedTuple

from ruleloom import limits
from ruleloom.files.source import Source
from ruleloom.i18n.message import Message

CELLS = 500_000  # in one workbook, with the empty ones to the left of a filled one
_ELEMENTS = 8 * CELLS  # XML tags: a cell takes up to seven
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]+[0-9]+:[A-Z]+[0-9]+)""")
# Strict Open XML differs from the usual form, as far as cells go, only in its namespaces.
_STRICT = re.compile(rb"""(?<==["'])http://purl\.oclc\.org/ooxml/(\w+)/""")
_USUAL = rb"http://schemas.openxmlformats.org/\1/2006/"


class WorkbookArchive(NamedTuple):
    stream: BinaryIO  # in the form that openpyxl reads
    may_have_formulas: bool
    merged: dict[str, list[str]]  # ranges such as A1:A3, by the name of the sheet's part


def open_archive(source: Source, stream: BinaryIO) -> WorkbookArchive:
    """Refuse what is too large before it is parsed."""
    with zipfile.ZipFile(stream) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_BYTES:
            raise source.error(Message("files.large-workbook", limit=limits.WORKBOOK_BYTES // 2**20))
        if not any(name.startswith("xl/") for name in archive.namelist()):
            raise source.error(Message("files.not-workbook"))
        parts = {}
        for part in archive.infolist():
            if part.filename.endswith((".xml", ".rels")):
                with archive.open(part) as packed:
                    parts[part.filename] = packed.read(part.file_size)  # never more than was declared
    cells = sum(xml.count(b"<c ") + xml.count(b"<c>") for xml in parts.values())
    if cells > CELLS or sum(xml.count(b"<") for xml in parts.values()) > _ELEMENTS:
        raise source.error(Message("files.many-cells", limit=CELLS))
    if _STRICT.search(parts.get("_rels/.rels", b"")):
        stream = _in_usual_form(parts)
    merged = {name: [cells.decode() for cells in _MERGED.findall(xml)] for name, xml in parts.items()}
    return WorkbookArchive(stream, any(map(_FORMULA.search, parts.values())), merged)


def _in_usual_form(parts: dict[str, bytes]) -> BinaryIO:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, _STRICT.sub(_USUAL, xml))
    return stream
