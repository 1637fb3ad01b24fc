"""The shape of `rules.json`: all that a game says about itself, apart from its logic.

A docstring that begins "Text" lists the ids in `Rules.texts` that belong to such an entry.
A `when` is an index into the game's conditions, which `Settings.holds` answers; None always holds.
A type is written as in the spec: "Number", "Place", "list of Player". `parse_type` takes it apart.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple, TypedDict, TypeVar

FORMAT = 1
FROM_RULE = "from"  # stands for a rule in the guards and scores of a `start`, which is in none
UNNAMED = "say"  # `RULE.say` quotes the sentence that has no name

Audience = Literal["players", "referees"]
Origin = Literal["summary", "rulebook", "ruling"]
TextKind = Literal["word", "name", "term", "sentence", "refusal", "example", "help", "aid"]


class ParsedType(NamedTuple):
    """The parts of a type: "list of set of Card" is ("list", "set of Card", "Card"), and "Card" is ("", "", "Card")."""

    container: str
    item: str
    base: str


@cache
def parse_type(type: str) -> ParsedType:
    container, *inner = type.split(" of ")
    return ParsedType(container, " of ".join(inner), inner[-1]) if inner else ParsedType("", "", type)


class SourceText(TypedDict):
    """English that needs translating. A `word` is read in logs, and `/` splits its spellings."""

    source: str
    kind: TextKind
    place: str  # file:line
    rules: list[str]
    fingerprint: str  # of those rules' logic
    placeholders: dict[str, str]  # name: type


class TermRef(TypedDict):
    """What `[name]` prints: a text, and which of its forms."""

    text: str
    plural: bool


class Variant(TypedDict):
    """Texts: variant.ID, and variant.ID.about if there is one."""

    id: str
    players: list[int]


class Reading(TypedDict):
    """Texts: reading.ID, reading.ID.about, and for each value reading.ID.VALUE and reading.ID.VALUE.says."""

    id: str
    values: list[str]


class Edition(TypedDict):
    """Text: edition.ID."""

    id: str
    readings: dict[str, str]


class Kind(TypedDict):
    """A named type. Texts: type.NAME, and NAME.MEMBER for each member that has words."""

    kind: Literal["enum", "numbers", "row", "numbered", "piece", "cell", "player"]
    members: list[str]  # of an enum; the seats, if they have names
    parts: dict[str, str]  # of a piece


class Column(TypedDict):
    """Texts: column.SHEET.NAME, and column.SHEET.NAME.title if there is one."""

    name: str
    type: str  # "Word" for a row's id, "Players" for the player count that the row is for
    key: bool
    known: bool  # the same in every copy of the game
    conditional: bool  # it applies to some rows only
    bounds: list[int] | None
    fewest: int  # items in a list
    most: int | None


class ComponentTable(TypedDict):
    type: str
    sheet: str
    columns: list[Column]
    named_after: str | None  # the column whose words name a row that has no names
    always: list[dict[str, str]]  # rows that every box has
    holds: int | None  # the components in a complete box


class Tiling(TypedDict):
    """The tiles from which a board is laid."""

    tiles: int
    cells: int  # on one side of a tile
    sides: int
    middle: list[str]  # the kinds of cell that lie only in the middle of a tile


class BoardInfo(TypedDict):
    shape: Literal["hex", "square"]
    size: list[int] | None  # columns and rows, unless the box draws it
    ground: str | None  # the enum of its cells
    folder: str | None
    tiling: Tiling | None


class Detail(TypedDict):
    name: str
    type: str
    when: int | None


class Verb(TypedDict):
    """Texts: verb.ID, and verb.ID.about if there is one."""

    id: str
    details: list[Detail]
    by_player: bool
    plain: bool
    at_random: bool
    unordered: bool


class Fact(TypedDict):
    """What a `has` line may state. Texts: fact.ID if it is `worded`, and fact.ID.about if there is one."""

    id: str
    details: list[Detail]
    worded: bool
    needed: bool  # it has no natural zero
    several: bool  # its word may be followed by any number of values
    one_player: bool
    when: int | None


class StartPoint(TypedDict):
    """Where a log may begin. Texts: start.ID if it is `worded`, and start.ID.about if there is one."""

    id: str
    counter: str | None
    worded: bool
    when: int | None
    facts: list[int]  # indexes into `Rules.facts`


class Sentence(TypedDict):
    text: str
    origin: Origin | None
    audience: Audience | None  # None is everyone
    when: int | None


class Rule(TypedDict):
    """Text: rule.ID.title."""

    id: str
    section: str | None
    origin: Origin | None
    when: int | None
    sentences: list[Sentence]
    pictures: list[str]  # views of the opening position
    place: str
    fingerprint: str
    logic: str  # the source that the fingerprint covers


class Section(TypedDict):
    """Text: section.ID."""

    id: str
    when: int | None


class Guard(TypedDict):
    rule: str
    text: str | None
    values: list[list[str]]  # placeholder and type
    target: bool
    stands: bool  # a referee may waive it
    hidden: bool  # its last two values are what was shown or claimed, and the zone that could not hold it
    place: str


class ExampleLine(TypedDict):
    text: str
    breaks: str | None


class DrawingLine(TypedDict):
    kind: str
    text: str | None
    literal: str  # in place of a text, what needs no translating: "+" or "1"
    icon: str | None
    names: list[str]  # of layers and properties, after `show`
    types: list[str]  # of its values


class Drawing(TypedDict):
    view: str | None  # None for a row of tiles
    caption: str | None  # a text
    follows: bool
    lines: list[DrawingLine]
    values: list[list[str]]  # placeholder and type, for all its texts


class Example(TypedDict):
    """Texts: `text`, and name.PLAYER for each player that is not a named seat."""

    id: str
    rule: str
    text: str
    audience: Audience | None
    when: int | None
    players: list[str]
    using: dict[str, str]  # "variant", "edition", a reading, "box" or "board"
    given: dict[str, list[str]]  # sheet: CSV lines
    log: list[ExampleLine]
    pictures: list[str]
    drawings: list[Drawing]
    values: list[list[str]]  # placeholder and type
    place: str


class Property(TypedDict):
    name: str
    type: str
    heading: str | None  # a text


class ViewLayer(TypedDict):
    id: str
    properties: list[Property]


class View(TypedDict):
    """Texts: view.ID, and view.ID.about if there is one."""

    id: str
    shape: Literal["board", "map", "track", "table", "path"]
    places: str | None  # the type of the places of its board or map
    when: int | None
    layers: list[ViewLayer]


class AidItem(TypedDict):
    kind: str
    id: str
    texts: list[str]
    icon: str | None
    rules: list[str]
    when: int | None
    place: str
    items: list[AidItem]


class SummaryItem(TypedDict):
    kind: str
    id: str
    texts: list[str]
    quotes: list[str]  # RULE or RULE.NAME
    shows: str | None  # the rule, example, view or aid's scale that its id refers to
    icon: str | None
    rules: list[str]
    when: int | None
    place: str
    items: list[SummaryItem]


class PadItem(TypedDict):
    name: str
    text: str | None  # its word; the members of an enum have their own
    type: str  # "Flag" for a word alone, "Number" or an enum
    repeats: bool


class PadLine(TypedDict):
    text: str | None  # the word that opens it; None for a player's line
    when: int | None
    items: list[PadItem]


class Pad(TypedDict):
    rule: str
    counter: str | None  # None if the pad has just one round
    lines: list[PadLine]  # the players' line comes first


class Rules(TypedDict):
    """Texts: game.title, and game.about and game.credit if there are any."""

    format: int
    id: str
    fingerprint: str
    players: list[int]
    nameless: bool
    variants: list[Variant]
    readings: list[Reading]
    editions: list[Edition]
    constants: dict[str, str]  # name: type
    types: dict[str, Kind]
    tables: list[ComponentTable]
    board: BoardInfo | None
    counters: list[str]  # text: counter.ID
    verbs: list[Verb]
    starts: list[StartPoint]  # in the order of play
    facts: list[Fact]
    sections: list[Section]
    rules: list[Rule]
    guards: list[Guard]  # a refusal's code is its index here, plus one
    examples: list[Example]
    views: list[View]
    aid: list[AidItem]
    summary: list[SummaryItem]
    pad: Pad | None
    glossary: list[str]  # texts: term.ID, and term.ID.about if there is one
    terms: dict[str, TermRef]
    texts: dict[str, SourceText]


_Item = TypeVar("_Item", AidItem, SummaryItem)
_Said = TypeVar("_Said", Sentence, Example)


def meant_for(audience: Audience, texts: Sequence[_Said]) -> list[_Said]:
    return [text for text in texts if text["audience"] in (None, audience)]


def walk_items(items: Sequence[_Item]) -> Iterator[_Item]:
    for item in items:
        yield item
        yield from walk_items(item["items"])
