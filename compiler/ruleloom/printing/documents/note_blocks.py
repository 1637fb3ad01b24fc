"""A translator's Markdown as blocks of the document model."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING
from urllib.parse import quote

from ruleloom.errors import RuleloomError
from ruleloom.i18n.markup import marks
from ruleloom.notes import NotesFile
from ruleloom.notes.markdown import filled_runs, line_of
from ruleloom.notes.photos import find_photo, load_photo
from ruleloom.printing.document import (
    Block,
    Illustration,
    Inline,
    ItemList,
    ListItem,
    Paragraph,
    Picture,
    TableRow,
    Text,
    TextTable,
    Wording,
    plain,
)
from ruleloom.printing.documents.passages import varying_values
from ruleloom.printing.job import Job

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

_LINK = re.compile(r"https?://[\w.-]+(?::\d+)?(?:[/?#]|$)|mailto:[^/]", re.IGNORECASE)
_MM_A_PIXEL = 25.4 / 120  # a small picture is not blown up
_TALLEST = 80.0  # mm
_WIDEST = 120.0
_INDENT = 8.0


class NoteWriter:
    def __init__(self, job: Job, notes: NotesFile, language: str, draft: bool = False) -> None:
        """With `draft`, all its text is marked as stale."""
        self._job = job
        self._notes = notes
        self._voice = job.writer.voices[list(job.request.languages).index(language)]
        self._style = Inline("", draft=draft)

    def blocks(self, nodes: Sequence[SyntaxTreeNode], width: float) -> list[Block]:
        return [block for node in nodes for block in self._block(node, width)]

    def _block(self, node: SyntaxTreeNode, width: float) -> Sequence[Block]:
        if node.type in ("paragraph", "heading"):
            return list(self._paragraph(node, width))
        if node.type == "blockquote":
            inner = self.blocks(node.children, width - _INDENT)
            return [Paragraph(block.text, "quote") if isinstance(block, Paragraph) else block for block in inner]
        if node.type in ("bullet_list", "ordered_list"):
            items = [self._item(item, width - _INDENT) for item in node.children]
            return [
                ItemList("points" if node.type == "bullet_list" else "steps", items, int(node.attrs.get("start", 1)))
            ]
        if node.type == "table":
            rows = [[self.text(cell.children) for cell in row.children] for row in node.walk() if row.type == "tr"]
            table = TextTable(rows[0], [TableRow(cells) for cells in rows[1:]])
            return [table, *self._photos([node], width)]
        if node.type == "fence":
            lines = [self._style._replace(text=line) for line in node.content.splitlines()]
            runs = [run for line in lines for run in (Inline(" ", "break"), line)][1:]
            return [Paragraph([Wording(self._voice.language, runs)], "quote")]
        return []

    def _item(self, node: SyntaxTreeNode, width: float) -> ListItem:
        blocks = self.blocks(node.children, width)
        if blocks and isinstance(first := blocks[0], Paragraph):
            return ListItem(first.text, blocks=blocks[1:])
        return ListItem((), blocks=blocks)

    def _paragraph(self, node: SyntaxTreeNode, width: float) -> Iterator[Block]:
        """Photos stand on a line of their own, side by side if nothing is written between them."""
        inline = node.children[0].children
        pieces: list[list[SyntaxTreeNode]] = [[]]
        for child in inline:
            blank = child.type.endswith("break") or (child.type == "text" and not child.content.strip())
            if pieces[-1] and not blank and (child.type == "image") != (pieces[-1][0].type == "image"):
                pieces.append([])
            pieces[-1].append(child)
        for piece in filter(None, pieces):
            if text := self.text(piece):
                yield Paragraph(text, "label" if node.type == "heading" else "plain")
            yield from self._photos(piece, width)

    def text(self, nodes: Sequence[SyntaxTreeNode]) -> Text:
        """The words of these nodes, without their photos."""
        runs = [run for node in nodes for run in self._runs(node, self._style) if run.text]
        groups = [list(group) for _, group in groupby(runs, lambda run: run.text.isspace())]
        kept = [at for at, group in enumerate(groups) if not group[0].text.isspace()]
        trimmed = [run for group in groups[kept[0] : kept[-1] + 1] for run in group] if kept else []
        return [Wording(self._voice.language, trimmed)] if trimmed else ()

    def _runs(self, node: SyntaxTreeNode, style: Inline) -> Iterator[Inline]:
        if node.type == "text":
            yield from self.filled(node.content, style)
        elif node.type == "code_inline":
            yield style._replace(text=node.content)
        elif node.type.endswith("break"):
            yield style._replace(text=" ", kind="break")
        elif node.type != "image":
            address = str(node.attrs["href"]) if node.type == "link" else ""
            link = quote(address, safe="%/:?#@&=+,;!$~*") if _LINK.match(address) else style.link
            strong, italic = style.strong or node.type == "strong", style.italic or node.type == "em"
            for child in node.children:
                yield from self._runs(child, style._replace(strong=strong, italic=italic, link=link))
            if address and not link and node.markup != "autolink":  # not a web address, so it is only shown
                yield style._replace(text=f" ({address})")

    def filled(self, template: str, style: Inline) -> Iterator[Inline]:
        values = varying_values([mark.text for mark in marks(template) if mark.kind == "value"], self._job.variants)
        for run in filled_runs(template, self._voice, values):
            if run.kind != "strong":
                text = self._job.writer.icon(run.text) if run.kind == "icon" else run.text
                yield style._replace(text=text, kind=run.kind)

    def _photos(self, nodes: Sequence[SyntaxTreeNode], width: float) -> list[Block]:
        images = [inner for node in nodes for inner in node.walk() if inner.type == "image"]
        room = min(_WIDEST, width / min(len(images), 2) - 3) if images else 0
        return [Illustration([self._photo(image, room) for image in images], room=width)] if images else []

    def _photo(self, node: SyntaxTreeNode, room: float) -> Picture:
        address = str(node.attrs["src"])
        try:
            photo = load_photo(find_photo(self._notes.path.parent, address))
        except RuleloomError as error:
            raise self._notes.error(error.message, line_of(node)) from None
        scale = min(_MM_A_PIXEL, room / photo.width, _TALLEST / photo.height)
        caption = self.text(node.children)
        size = photo.width * scale, photo.height * scale
        return Picture(photo.data, *size, plain(caption) or address, caption, media_type=photo.media_type)
