"""The checked model: typed expressions, statements, and the things that they name."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from ruleloom.dsl.analysis.types import Type
from ruleloom.dsl.syntax.tree import Span
from ruleloom.model import Rules


class Reads(IntEnum):
    """What a value depends on, in the order in which these become known."""

    SETTINGS = 0
    BOX = 1
    POSITION = 2


@dataclass(eq=False)
class Local:
    name: str
    type: Type
    fixed: bool = False  # it cannot be assigned to


@dataclass(eq=False)
class Expr:
    """`op` names a case of codegen/expressions.py. `value` is its literal, or the thing that it refers to."""

    op: str
    type: Type
    args: tuple[Expr, ...] = ()
    value: Any = None
    reads: Reads = Reads.SETTINGS

    def __post_init__(self) -> None:
        self.reads = max([self.reads, *(arg.reads for arg in self.args)])

    def walk(self) -> Iterator[Expr]:
        yield self
        for arg in self.args:
            yield from arg.walk()


@dataclass(eq=False)
class Query:
    """The arguments of a query are its source, its test, what it gives, then its sort keys."""

    quantifier: str
    local: Local


@dataclass(eq=False)
class Holding:
    """A variable of the game, or one that each value of `owner` has."""

    name: str
    type: Type
    owner: Type | None
    start: Expr
    floor: int | None = None
    lifetime: str | None = None


@dataclass(eq=False)
class ZoneNode:
    name: str
    type: Type
    owner: Type | None
    ordered: bool = False


@dataclass(eq=False)
class Statement:
    """`op` is the statement's word. `subject` is the local, routine, guard or choice that it is about."""

    op: str
    span: Span
    args: tuple[Expr, ...] = ()
    subject: Any = None
    blocks: tuple[list[Statement], ...] = ()
    pauses: bool = False  # it may wait for an event or end the game
    refuses: bool = False

    def walk(self) -> Iterator[Statement]:
        yield self
        for block in self.blocks:
            yield from walk(block)

    def expressions(self) -> Iterator[Expr]:
        return (inner for statement in self.walk() for arg in statement.args for inner in arg.walk())


def walk(block: list[Statement]) -> Iterator[Statement]:
    return (inner for statement in block for inner in statement.walk())


@dataclass(eq=False)
class ListDetail:
    """The values of a detail that is a list or a set. See `ListDomain` in the runtime."""

    values: Expr
    fewest: Expr
    most: Expr
    repeats: bool
    ordered: bool
    unseen: bool = False


@dataclass(eq=False)
class PartialChecks:
    """Guards on one member of a list, and on its first members. The second may read the `parameters`."""

    member: list[Statement]
    opening: list[Statement]
    parameters: list[Local]


@dataclass(eq=False)
class OfferNode:
    """One `on` of a choice. `body` is also one of the blocks of the `choose` statement."""

    verb: int | None  # None for `on nothing` and `otherwise`
    name: str
    span: Span
    details: list[Local]
    body: list[Statement]
    condition: Expr | None = None
    forced: Expr | None = None
    forced_as: list[Expr] | None = None
    inferred: bool = False
    partial_checks: dict[int, PartialChecks] = field(default_factory=dict)  # by the place of each list detail


@dataclass(eq=False)
class ChoiceNode:
    rule: str
    chooser: Expr | None = None
    anyone: Local | None = None
    offers: list[OfferNode] = field(default_factory=list)
    otherwise: OfferNode | None = None

    @property
    def branches(self) -> list[OfferNode]:
        return [*self.offers, self.otherwise] if self.otherwise else self.offers


@dataclass(eq=False)
class Routine:
    """A `define`, a `to`, or any other piece of logic that becomes a function of the referee."""

    kind: str
    name: str
    span: Span
    parameters: list[Local] = field(default_factory=list)
    body: list[Statement] = field(default_factory=list)
    result: Type | None = None
    reads: Reads = Reads.POSITION
    pauses: bool = False
    refuses: bool = False
    loops: int = 0  # how deep its loops nest, with all that it calls
    size: int = 0  # its expressions, counted as if every call were inlined
    calls: int = 0  # how deep its calls nest
    waits: bool = False  # it may wait for an event, rather than only end the game
    peeks: bool = False  # one of its guards asks about a face-down zone


@dataclass(eq=False)
class PieceNode:
    type: Type
    parts: list[Local]
    in_play: Routine | None = None


@dataclass(eq=False)
class MapNode:
    places: Type
    links: Type | None
    parts: dict[str, Expr] = field(default_factory=dict)  # by the name of the argument of the runtime's `Map`


# What a hint is about, and how much of it: "whole", "count", "has", "position" or "nth".
# The first is a Holding, a ZoneNode, a column as (type, name), or a local as (name, type).
Topic = tuple[object, str]


@dataclass
class Phrase:
    """A text, with the value of each of its placeholders."""

    text: str
    values: list[tuple[str, Expr]]


@dataclass
class Hint:
    """An `ask` or an `assume`. `owner` and `item` are the names that it gives to the parts of its topic."""

    owner: Local | None
    item: Local | None
    phrase: Phrase | None = None
    value: Expr | None = None  # the choices of an `ask`, or what is assumed
    none: str | None = None  # the text of the choice `none`
    when: Expr | None = None


@dataclass
class DisputeHints:
    """What a spec's `dispute` blocks say."""

    names: list[Local] = field(default_factory=list)
    questions: dict[Topic, Hint] = field(default_factory=dict)
    assumed: dict[Topic, Hint] = field(default_factory=dict)
    shown: dict[object, str | None] = field(default_factory=dict)  # holdings, each with the text of its title
    impossible: list[tuple[Expr, Phrase]] = field(default_factory=list)  # tests that no position meets
    trusted: set[str] = field(default_factory=set)  # rules
    sequels: dict[str, list[Statement]] = field(default_factory=dict)  # by verb: `let` and `tell` statements


@dataclass
class Checked:
    rules: Rules
    types: dict[str, Type] = field(default_factory=dict)
    constants: dict[str, Expr] = field(default_factory=dict)  # each after those that it reads
    ranges: dict[str, Expr] = field(default_factory=dict)
    pieces: list[PieceNode] = field(default_factory=list)
    maps: dict[Type, MapNode] = field(default_factory=dict)  # by the type of their places
    teams: Expr | None = None
    holdings: list[Holding] = field(default_factory=list)
    zones: list[ZoneNode] = field(default_factory=list)
    conditions: list[Expr] = field(default_factory=list)
    domains: list[list[Expr | ListDetail]] = field(default_factory=list)  # for each verb, each detail's values
    routines: list[Routine] = field(default_factory=list)
    places: dict[Expr, Span] = field(default_factory=dict)  # of the values that are fixed before play
    parts: dict[Type, list[Local]] = field(default_factory=dict)  # what each record or piece is made of
    rule_at: dict[tuple[str, int], str] = field(default_factory=dict)  # the rule that each file and line is in
    hints: DisputeHints = field(default_factory=DisputeHints)
    # Routines that the runtime calls, by role and then by a key that depends on the role.
    hooks: dict[str, list[tuple[Any, Routine]]] = field(default_factory=dict)

    def hook(self, role: str, key: object, routine: Routine) -> None:
        self.hooks.setdefault(role, []).append((key, routine))
