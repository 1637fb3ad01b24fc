"""Changing cells of a workbook inside its archive.

Saving through openpyxl would drop drawings, and the results of formulas, which a box may need.
"""

import io
import posixpath
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from xml.parsers.expat import ExpatError

from defusedxml.minidom import parseString
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.worksheet.cell_range import CellRange

from ruleloom.box_editor.csv_patch import Changes
from ruleloom.files import Source
from ruleloom.files.writer import cell_text
from ruleloom.game.boxes.cells import letters
from ruleloom.i18n.message import Message
from ruleloom.strings import fold

_TYPES = "[Content_Types].xml"
_SHEET_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml"


def patched_workbook(source: Source, title: str, changes: Changes, new: bool = False) -> bytes:
    """The workbook's bytes with these cells of the sheet `title` changed. With `new`, the sheet is added first."""
    with _unpacked(source) as package:
        sheet = package.add_sheet(title) if new else package.sheet(title)
        ranges = [child for group in _children(sheet, "mergeCells") for child in _children(group, "mergeCell")]
        merged = [CellRange(cells.getAttribute("ref")) for cells in ranges]
        for (line, column), value in sorted(changes.items()):
            cell, name = _cell(sheet, line, column), f"{letters(column)}{line}"
            for cells in merged:
                if name in cells:
                    raise source.error(Message("boxing.merged-cell", sheet=title, cell=name, cells=cells.coord), line)
            if _children(cell, "f"):
                raise source.error(Message("boxing.formula", sheet=title, cell=name), line)
            _fill(cell, value)
        for size in _children(sheet, "dimension"):  # optional, and perhaps too small now
            sheet.removeChild(size)
        return package.saved()


def retitled_workbook(source: Source, title: str, new_title: str | None) -> bytes:
    """The workbook's bytes with a sheet renamed, or with None deleted."""
    with _unpacked(source) as package:
        if new_title:
            package.rename_sheet(title, new_title)
        else:
            package.delete_sheet(title)
        return package.saved()


@contextmanager
def _unpacked(source: Source) -> Iterator["_Package"]:
    try:
        with source.open() as stream, zipfile.ZipFile(stream) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        yield _Package(source, parts)
    except (KeyError, IndexError, ValueError, ExpatError, zipfile.BadZipFile):
        raise source.error(Message("files.damaged-workbook")) from None


def _children(parent: Any, name: str) -> list[Any]:
    return [child for child in parent.childNodes if child.localName == name]


def _add(parent: Any, tag: str, before: Any = None, /, **attributes: str) -> Any:
    prefix = f"{parent.prefix}:" if parent.prefix else ""
    element = parent.ownerDocument.createElementNS(parent.namespaceURI, prefix + tag)
    for name, value in attributes.items():
        element.setAttribute(name, value)
    return parent.insertBefore(element, before)


def _link(sheet: Any) -> Any:
    """The attribute by which the workbook names a sheet's part."""
    return [attribute for attribute in sheet.attributes.values() if attribute.localName == "id"][0]  # noqa: RUF015


class _Package:
    """The files inside a workbook's archive. Those that were not opened as XML are saved byte for byte."""

    def __init__(self, source: Source, parts: dict[str, bytes]) -> None:
        self._source = source
        self._parts = parts
        self._open: dict[str, Any] = {}
        links = _children(self._xml("_rels/.rels"), "Relationship")
        targets = [
            link.getAttribute("Target") for link in links if link.getAttribute("Type").endswith("/officeDocument")
        ]
        self._folder, name = posixpath.split(targets[0].lstrip("/"))
        self._book = self._xml(posixpath.join(self._folder, name))
        self._links = self._xml(posixpath.join(self._folder, "_rels", f"{name}.rels"))
        self._sheets = _children(self._book, "sheets")[0]
        for settings in _children(self._book, "calcPr"):
            settings.setAttribute("fullCalcOnLoad", "1")

    def _xml(self, name: str) -> Any:
        if name not in self._open:
            self._open[name] = parseString(self._parts[name])
        return self._open[name].documentElement

    def _relationship(self, sheet: Any) -> Any:
        return {link.getAttribute("Id"): link for link in _children(self._links, "Relationship")}[_link(sheet).value]

    def _entries(self) -> dict[str, Any]:
        return {entry.getAttribute("name"): entry for entry in _children(self._sheets, "sheet")}

    def _part(self, title: str) -> str:
        target: str = self._relationship(self._entries()[title]).getAttribute("Target")
        return posixpath.normpath(posixpath.join(self._folder, target)).lstrip("/")

    def _refuse_taken(self, title: str) -> None:
        if fold(title) in map(fold, self._entries()):
            raise self._source.error(Message("boxing.board-taken", name=title))

    def sheet(self, title: str) -> Any:
        return self._xml(self._part(title))

    def rename_sheet(self, title: str, new_title: str) -> None:
        if fold(new_title) != fold(title):
            self._refuse_taken(new_title)
        self._entries()[title].setAttribute("name", new_title)

    def delete_sheet(self, title: str) -> None:
        entry, part, position = self._entries()[title], self._part(title), list(self._entries()).index(title)
        if len(self._entries()) == 1:
            raise self._source.error(Message("boxes.last-sheet"))
        del self._parts[part]
        types = [kind for kind in _children(self._xml(_TYPES), "Override") if kind.getAttribute("PartName")[1:] == part]
        for node in (*types, self._relationship(entry), entry):
            node.parentNode.removeChild(node)
        # The open tab and such names as print areas know a sheet by its position.
        for view in self._book.getElementsByTagNameNS("*", "workbookView"):
            view.setAttribute("activeTab", "0")
            view.setAttribute("firstSheet", "0")
        for name in self._book.getElementsByTagNameNS("*", "definedName"):
            if (owner := int(name.getAttribute("localSheetId") or -1)) == position:
                name.parentNode.removeChild(name)
            elif owner > position:
                name.setAttribute("localSheetId", str(owner - 1))

    def add_sheet(self, title: str) -> Any:
        self._refuse_taken(title)
        others = _children(self._sheets, "sheet")
        number = max(int(other.getAttribute("sheetId")) for other in others) + 1
        while (part := posixpath.join(self._folder, f"worksheets/board{number}.xml")) in self._parts:
            number += 1
        self._parts[part] = f'<worksheet xmlns="{self._book.namespaceURI}"><sheetData/></worksheet>'.encode()
        kind = f"{_link(others[0]).namespaceURI}/worksheet"
        _add(self._links, "Relationship", Id=f"board{number}", Type=kind, Target=f"/{part}")
        _add(self._xml(_TYPES), "Override", PartName=f"/{part}", ContentType=_SHEET_TYPE)
        sheet = _add(self._sheets, "sheet", name=title, sheetId=str(number))
        sheet.setAttribute("xmlns:r", _link(others[0]).namespaceURI)
        sheet.setAttribute("r:id", f"board{number}")
        return self._xml(part)

    def saved(self) -> bytes:
        stream = io.BytesIO()
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in self._parts.items():
                archive.writestr(name, self._open[name].toxml("UTF-8") if name in self._open else data)
        return stream.getvalue()


def _cell(sheet: Any, line: int, column: int) -> Any:
    row = _nth(_children(sheet, "sheetData")[0], "row", line, int, str)
    if row.hasAttribute("spans"):
        row.removeAttribute("spans")
    return _nth(row, "c", column, lambda name: coordinate_to_tuple(name)[1], lambda at: f"{letters(at)}{line}")


def _nth(parent: Any, tag: str, wanted: int, number_of: Callable[[str], int], name_of: Callable[[int], str]) -> Any:
    """Find or insert the row or cell with this number. One with no `r` attribute follows the one before it."""
    at = 0
    for child in _children(parent, tag):
        at = number_of(child.getAttribute("r")) if child.hasAttribute("r") else at + 1
        if at >= wanted:
            return child if at == wanted else _add(parent, tag, child, r=name_of(wanted))
    return _add(parent, tag, next(iter(_children(parent, "extLst")), None), r=name_of(wanted))


def _fill(cell: Any, value: int | str) -> None:
    """Replace a cell's value, and keep its style."""
    for child in list(cell.childNodes):
        cell.removeChild(child)
    cell.setAttribute("t", "inlineStr" if value and isinstance(value, str) else "n")
    if value != "":
        holder = _add(cell, "v") if isinstance(value, int) else _add(_add(cell, "is"), "t")
        holder.appendChild(cell.ownerDocument.createTextNode(cell_text(str(value))))
