"""A document of flowing text as plain data, which every output format is written from.

A `Document` holds sections, a section holds blocks and further sections, and blocks hold `Text`. All words are
already in their languages and all pictures are drawn, so a writer needs nothing else. No string here is markup,
apart from the SVG of icons and pictures.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ruleloom.drawing.svg import ems

# "lead" opens a paragraph in bold, "tag" is a small label, "scope" says which variants something belongs to,
# and "aside" is a small line of its own.
Role = Literal["", "lead", "tag", "scope", "aside"]


class Inline(NamedTuple):
    """A stretch of text in one style. The `text` of an icon is its name in `Document.icons`.

    A `break` starts a new line, and its text is a space.
    """

    text: str
    kind: Literal["text", "value", "number", "term", "icon", "break"] = "text"
    source: str = ""  # the id of the text that it is part of
    strong: bool = False
    italic: bool = False
    role: Role = ""
    draft: bool = False  # it is not translated yet
    colour: str = ""  # of the player whom it stands for
    link: str = ""  # an http, https or mailto address, or "#" and the id of a chapter


class Wording(NamedTuple):
    language: str
    runs: Sequence[Inline]

    @property
    def plain(self) -> str:
        return "".join(run.text for run in self.runs if run.kind != "icon")


# The first language, and then the second if there is one and it reads differently. Empty for no text.
Text = Sequence[Wording]


def plain(text: Text) -> str:
    """The words of the first language."""
    return text[0].plain if text else ""


@dataclass(frozen=True, kw_only=True)
class Sourced:
    rules: Sequence[str] = ()  # the ids of the rules that it states or shows


@dataclass(frozen=True)
class Paragraph(Sourced):
    """A `label` is a line in bold that stays with what follows, such as a question or a heading inside a box."""

    text: Text
    style: Literal["plain", "small", "ruling", "label", "quote"] = "plain"


@dataclass(frozen=True)
class ListItem(Sourced):
    text: Text
    icon: str | None = None
    count: Text = ()  # how many there are of a piece
    blocks: Sequence[Block] = ()  # set in under it, such as a list inside the list


@dataclass(frozen=True)
class ItemList(Sourced):
    """`steps` are numbered from `start`, `pieces` are a gallery, and `terms` a glossary."""

    style: Literal["steps", "points", "reminders", "pieces", "terms"]
    items: Sequence[ListItem]
    start: int = 1


@dataclass(frozen=True)
class TableRow(Sourced):
    cells: Sequence[Text]
    icon: str | None = None  # stands before the first cell
    marked: bool = False


@dataclass(frozen=True)
class TextTable(Sourced):
    """A table. Every row has the same number of cells. A `scale` has one row of values, under its `head`."""

    head: Sequence[Text]  # empty for none
    rows: Sequence[TableRow]
    style: Literal["rows", "scale"] = "rows"
    caption: Text = ()

    def is_short(self, column: int) -> bool:
        """Whether a column's cells are all so short that none should wrap."""
        return all(ems(wording.plain) < 7 for row in self.rows for wording in row.cells[column])


class Picture(NamedTuple):
    """At its own size, the lettering of a drawing is at least 8 pt."""

    data: bytes
    width: float  # mm
    height: float
    description: str
    caption: Text = ()
    follows: bool = False  # it shows a later moment than the one before, so an arrow stands between them
    media_type: str = "image/svg+xml"  # a photo is "image/jpeg" or "image/png", and is already upright

    @property
    def room(self) -> float:
        """Its width with its caption's, in mm."""
        return max(self.width, 34 if self.caption else 0)


@dataclass(frozen=True)
class Illustration(Sourced):
    """Pictures side by side, wrapping where the page is too narrow."""

    pictures: Sequence[Picture]
    caption: Text = ()
    keys: Sequence[Text] = ()  # small print: whose colour is which, or that values are invented
    room: float = 1e9  # mm: the pictures wrap at this width

    @property
    def rows(self) -> list[list[Picture]]:
        """The pictures as they wrap. A picture and those that follow from it share a row if they can."""
        stories: list[list[Picture]] = []
        for picture in self.pictures:
            if not (stories and picture.follows):
                stories.append([])
            stories[-1].append(picture)
        rows: list[list[Picture]] = []
        for story in stories:
            for at, picture in enumerate(story):
                if not rows or _row_width([*rows[-1], *([picture] if at else story)]) > self.room + 0.6:
                    rows.append([])
                rows[-1].append(picture)
        return rows

    @property
    def width(self) -> float:
        """In mm, with the gaps and arrows."""
        return max(map(_row_width, self.rows), default=0)

    @property
    def height(self) -> float:
        """In mm, without the captions."""
        return sum(max(picture.height for picture in row) for row in self.rows)


def _row_width(row: Sequence[Picture]) -> float:
    return sum(picture.room + (7.5 if at and picture.follows else 2) for at, picture in enumerate(row))


@dataclass(frozen=True)
class Callout(Sourced):
    """A `remark` and a `faq` are the translator's own. The kind is also the box's class in HTML."""

    kind: Literal["example", "note", "remark", "faq", "house"]
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Beside(Sourced):
    """Blocks with a figure to their right. A format without columns puts the figure after them."""

    blocks: Sequence[Block]
    figure: Illustration


@dataclass(frozen=True)
class Chapter(Sourced):
    """A section or, inside another, a subsection. Its id is unique in the document and the same in every language."""

    id: str
    title: Text  # empty for the rules before a spec's first section
    blocks: Sequence[Block]
    icon: str | None = None
    scope: Text = ()  # the variants that it belongs to, if not all
    label: str = ""  # printed in the margin: a rule's id


Block = Paragraph | ItemList | TextTable | Illustration | Callout | Beside | Chapter


@dataclass(frozen=True)
class Document:
    kind: str  # "summary" or "reference"
    languages: Sequence[str]
    name: Text  # of this kind of document
    title: Text
    about: Text
    stamp: Sequence[Text]  # the variant, edition and players
    emblems: Sequence[str]  # icons for the heading
    front: Sequence[Block]  # what stands between the heading and the first section
    sections: Sequence[Chapter]
    icons: Mapping[str, str]  # the SVG of each icon that it uses, by name
    palette: Mapping[str, str]  # colours: ink, muted, paper, tint, line, accent, heading, note and others
    byline: Text = ()  # the translator's name, version and date, under the title
    footer: str = ""  # with the mark, which is known only once all the rest is


def walk_blocks(blocks: Sequence[Block]) -> Iterator[Block]:
    """Every block, in reading order, with those inside it."""
    for block in blocks:
        yield block
        if isinstance(block, Chapter | Callout | Beside):
            yield from walk_blocks(block.blocks)
        if isinstance(block, Beside):
            yield block.figure
        if isinstance(block, ItemList):
            yield from walk_blocks([inner for item in block.items for inner in item.blocks])
