"""A document as a Word file that can be edited: its headings, lists, tables and captions are Word's own."""

import io
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

import docx
from docx.document import Document as WordDocument
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT, WD_TABLE_ALIGNMENT
from docx.shared import Mm
from docx.table import Table, _Cell
from docx.text.paragraph import Paragraph as WordParagraph

from ruleloom.drawing.svg import ems
from ruleloom.printing.document import (
    Beside,
    Block,
    Callout,
    Chapter,
    Document,
    Illustration,
    Inline,
    ItemList,
    Paragraph,
    Picture,
    Text,
    TextTable,
    Wording,
    plain,
    walk_blocks,
)
from ruleloom.printing.layout.paper import Size
from ruleloom.printing.publishing import word_xml
from ruleloom.printing.publishing.images import ImageFiles
from ruleloom.printing.publishing.phrasing import clean, counted, heading_of
from ruleloom.printing.publishing.word_runs import RunWriter

_PARAGRAPHS = {"plain": "Normal", "small": "Small Print", "ruling": "Ruling", "label": "Label", "quote": "Quote"}
# In mm. The first two match word-styles.xml and word-list.xml.
_PADDING, _INDENT, _ARROW, _PIECE = 3.5, 7.0, 7.0, 11.0
_TALL = 85.0  # a box with a taller figure may run over a page


class _Place(NamedTuple):
    """Where blocks are being written."""

    holder: WordDocument | _Cell
    width: float  # mm
    heading: int = 1  # the level of a chapter here
    depth: int = 0  # of the lists that it is inside


def word_file(document: Document, images: ImageFiles, page: Size) -> bytes:
    file = docx.Document()
    margin = 10 if page.width < 180 else 16  # as in the PDF, for whose width the pictures were drawn
    width = page.width - 2 * margin
    section = file.sections[0]
    section.page_width, section.page_height = Mm(page.width), Mm(page.height)
    section.left_margin = section.right_margin = section.top_margin = Mm(margin)
    section.bottom_margin, section.footer_distance = Mm(20), Mm(9)
    word_xml.set_up(file, document, width)
    facts = file.core_properties
    facts.title = clean(f"{plain(document.title)} · {plain(document.name)}")[:255]
    facts.author, facts.language, facts.comments = clean(plain(document.byline))[:255], document.languages[0], ""
    facts.created = facts.modified = datetime.now(UTC)
    footer = section.footer.paragraphs[0]
    footer.add_run(f"{clean(document.footer)}\t")
    word_xml.add_page_number(footer)
    _Writer(file, document, images).write(_Place(file, width))
    stream = io.BytesIO()
    file.save(stream)
    return stream.getvalue()


class _Writer:
    def __init__(self, file: WordDocument, document: Document, images: ImageFiles) -> None:
        self._file = file
        self._document = document
        chapters = [
            block.id for block in walk_blocks([*document.front, *document.sections]) if isinstance(block, Chapter)
        ]
        self._numbers = {id: number for number, id in enumerate(chapters, 1)}
        self._runs = RunWriter(document, images, self._numbers)

    def write(self, place: _Place) -> None:
        document = self._document
        self._paragraph(place, document.title, "Title")
        for text, style in ((document.name, "Subtitle"), (document.about, "Normal"), (document.byline, "Byline")):
            if text:
                self._paragraph(place, text, style)
        stamp = " · ".join(" ".join(wording.plain for wording in part) for part in document.stamp)
        self._paragraph(place, _words(stamp))
        if len(titled := [section for section in document.sections if section.title]) > 3:
            lines = [self._paragraph(place, _linked(section), "toc 1", joint=" ") for section in titled]
            word_xml.make_contents_field(lines)
        self._blocks(place._replace(heading=2), document.front)
        self._blocks(place, document.sections)

    def _paragraph(self, place: _Place, text: Text, style: str = "Normal", joint: str = "\n") -> WordParagraph:
        paragraph = place.holder.add_paragraph()
        word_xml.set_style(paragraph, style)
        if place.depth and not style.startswith("List"):
            paragraph.paragraph_format.left_indent = Mm(_INDENT * place.depth)
        self._runs.add(paragraph, text, joint)
        return paragraph

    def _blocks(self, place: _Place, blocks: Sequence[Block]) -> None:
        for block in blocks:
            match block:
                case Paragraph():
                    self._paragraph(place, block.text, _PARAGRAPHS[block.style])
                case ItemList(style="pieces"):
                    self._pieces(place, block)
                case ItemList():
                    self._list(place, block)
                case TextTable():
                    self._text_table(place, block)
                case Illustration():
                    self._figure(place, block)
                case Callout():
                    self._box(place, block)
                case Beside():
                    self._beside(place, block)
                case Chapter():
                    self._chapter(place, block)

    def _chapter(self, place: _Place, chapter: Chapter) -> None:
        if chapter.title:
            heading = self._paragraph(place, heading_of(chapter), f"Heading {place.heading}", joint=" ")
            word_xml.add_bookmark(heading, self._numbers[chapter.id])
            if chapter.label:
                word_xml.set_style(heading.add_run(f"\t{chapter.label}"), "Scope")
        elif chapter.label:
            word_xml.set_style(self._paragraph(place, (), "Label").add_run(chapter.label), "Scope")
        self._blocks(place._replace(heading=place.heading + bool(chapter.title)), chapter.blocks)

    def _list(self, place: _Place, block: ItemList) -> None:
        numbered = block.style == "steps"
        number = word_xml.new_list(self._file, self._document, block.start if numbered else None, place.depth)
        for item in block.items:
            style = "List Number" if numbered else "List Bullet"
            word_xml.put_in_list(self._paragraph(place, _with_icon(item.icon, item.text), style), number, place.depth)
            self._blocks(place._replace(depth=place.depth + 1), item.blocks)

    def _table(self, place: _Place, widths: Sequence[float], style: str, rows: int = 1, whole: bool = True) -> Table:
        """Add a table with cells that are empty of even a paragraph. Its rows stay `whole` at the end of a page."""
        table = (place.holder if isinstance(place.holder, _Cell) else self._file).add_table(rows, len(widths))
        table.style, table.autofit = style, False
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Mm(width)
            for cell in column.cells:
                cell.width = Mm(width)
        word_xml.prepare_table(table, sum(widths), whole)
        return table

    def _text_table(self, place: _Place, block: TextTable) -> None:
        if block.caption:
            self._paragraph(place, block.caption, "Label")
        rows = [[_with_icon(row.icon, row.cells[0]), *row.cells[1:]] for row in block.rows]
        if block.head:
            rows.insert(0, list(block.head))
        scale = block.style == "scale"
        widths = [min(28, place.width / len(rows[0]))] * len(rows[0]) if scale else _shares(rows, place.width)
        table = self._table(place, widths, "Scale" if scale else "Rules Table", len(rows))
        marked = [False] * bool(block.head) + [row.marked for row in block.rows]
        for index, (row, texts) in enumerate(zip(table.rows, rows, strict=True)):
            is_head = bool(block.head) and index == 0
            style = ("Scale Head" if is_head else "Scale Value") if scale else "Table Head" if is_head else "Table Text"
            for column, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
                names_the_row = style == "Table Text" and column == 0 and len(texts) > 1
                self._paragraph(_Place(cell, 0), text, "Table Name" if names_the_row else style)
                if marked[index]:
                    word_xml.shade(cell, self._document.palette["tint"])
        if block.head:
            word_xml.repeat_on_each_page(table.rows[0])

    def _pieces(self, place: _Place, block: ItemList) -> None:
        across = 3 if place.width > 150 and len(block.items) not in (1, 2, 4) else 2 if place.width > 100 else 1
        widths = [_PIECE + 2, place.width / across - _PIECE - 2] * across
        table = self._table(place, widths, "Layout", -(-len(block.items) // across))
        cells = [cell for row in table.rows for cell in row.cells]
        for item, left, right in zip(block.items, cells[::2], cells[1::2], strict=False):
            left.vertical_alignment = right.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
            if item.icon:
                self._runs.add_icon(self._paragraph(_Place(left, 0), (), "Table Text"), item.icon, _PIECE - 1)
            self._paragraph(_Place(right, 0), counted(item.count, item.text), "Table Text")
        word_xml.close_cells(cells)

    def _box(self, place: _Place, box: Callout) -> None:
        tall = any(isinstance(block, Illustration) and block.height > _TALL for block in walk_blocks(box.blocks))
        whole = box.kind in ("example", "note") and not tall
        cell = self._table(place, [place.width], f"Box {box.kind}", whole=whole).cell(0, 0)
        self._blocks(_Place(cell, place.width - 2 * _PADDING, place.heading), box.blocks)
        word_xml.close_cells([cell])

    def _beside(self, place: _Place, block: Beside) -> None:
        right = block.figure.width + 4
        words, figure = self._table(place, [place.width - right, right], "Layout", whole=False).rows[0].cells
        self._blocks(_Place(words, place.width - right, place.heading), block.blocks)
        self._figure(_Place(figure, right), block.figure)
        word_xml.close_cells([words, figure])

    def _figure(self, place: _Place, figure: Illustration) -> None:
        for index, row in enumerate(figure.rows):
            if index and row[0].follows:
                self._paragraph(place, _words("↓"), "Arrow").paragraph_format.keep_with_next = True
            if len(row) == 1:
                self._picture(place, row[0], keep=bool(figure.caption or figure.keys))
            else:
                self._picture_row(place, row)
        if figure.caption:
            self._paragraph(place, figure.caption, "Caption")
        for key in figure.keys:
            self._paragraph(place, key, "Picture Key")

    def _picture(self, place: _Place, picture: Picture, keep: bool = False) -> None:
        paragraph = self._paragraph(place, (), "Picture")
        paragraph.paragraph_format.keep_with_next = keep or bool(picture.caption)
        self._runs.add_picture(paragraph, picture, min(picture.width, place.width - _INDENT * place.depth))
        if picture.caption:
            self._paragraph(place, picture.caption, "Caption")

    def _picture_row(self, place: _Place, pictures: Sequence[Picture]) -> None:
        """Pictures side by side, each over its caption. None stands for an arrow."""
        columns: list[Picture | None] = []
        for picture in pictures:
            columns += [None, picture] if columns and picture.follows else [picture]
        widths = [picture.room + 2 if picture else _ARROW for picture in columns]
        scale = min(1, place.width / sum(widths))
        table = self._table(place, [width * scale for width in widths], "Layout")
        table.alignment = WD_TABLE_ALIGNMENT.CENTER
        for cell, width, shown in zip(table.rows[0].cells, widths, columns, strict=True):
            if shown:
                self._picture(_Place(cell, width * scale - 1), shown)
            else:
                arrow = self._paragraph(_Place(cell, 0), _words("→"), "Arrow")
                arrow.paragraph_format.space_before = Mm(max(0, min(each.height for each in pictures) / 2 - 3))


def _shares(rows: Sequence[Sequence[Text]], width: float) -> list[float]:
    """Column widths. A short column gets what it needs, and the long ones share the rest by their length."""
    needs = []
    for column in zip(*rows, strict=True):
        wordings = [wording for text in column for wording in text]
        lengths = [ems(each.plain) + 2 * sum(run.kind == "icon" for run in each.runs) for each in wordings]
        needs.append(3.4 * max(lengths, default=0) + 4)
    fair = width / len(needs)
    spare = width - sum(need for need in needs if need <= fair)
    long = sum(need**0.6 for need in needs if need > fair)
    if not long:
        return [need * width / sum(needs) for need in needs]
    return [need if need <= fair else spare * need**0.6 / long for need in needs]


def _words(words: str) -> Text:
    return [Wording("", [Inline(words)])]


def _with_icon(icon: str | None, text: Text) -> Text:
    first, *others = text or _words("")
    return [first._replace(runs=[Inline(icon, "icon"), Inline(" "), *first.runs]), *others] if icon else text


def _linked(chapter: Chapter) -> Text:
    return [Wording(wording.language, [Inline(wording.plain, link=f"#{chapter.id}")]) for wording in chapter.title]
