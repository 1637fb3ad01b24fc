"""The syntax tree. A node's kind is its rule in grammar/rules.lark, and its children stand in that rule's order."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Span:
    file: str
    line: int
    column: int
    width: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    """A rule or a token. A token has `text` and a kind in capitals. An omitted optional child is None."""

    kind: str
    span: Span
    children: tuple[Node | None, ...] = ()
    text: str = ""

    def __getitem__(self, index: int) -> Node:
        child = self.children[index]
        assert child is not None
        return child

    def __iter__(self) -> Iterator[Node]:
        return (child for child in self.children if child is not None)

    def optional(self, index: int) -> Node | None:
        return self.children[index] if index < len(self.children) else None

    def items(self, index: int) -> list[Node]:
        """The children of an optional part."""
        return list(self.optional(index) or ())

    def every(self, *kinds: str) -> list[Node]:
        return [child for child in self if child.kind in kinds]

    def find(self, *kinds: str) -> Node | None:
        return next(iter(self.every(*kinds)), None)

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self:
            yield from child.walk()
