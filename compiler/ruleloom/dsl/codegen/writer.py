"""Lines of Python that remember where in the spec they come from, and names that cannot clash."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ruleloom.dsl.codegen.wrapping import INDENT, STRING, wrap
from ruleloom.dsl.syntax.tree import Span

_WORD = re.compile(rf"{STRING}|#.*|\.?\w+")


class CodeWriter:
    def __init__(self, span: Span | None = None) -> None:
        self.lines: list[tuple[str, Span | None]] = []
        self.span = span  # the place in the spec that new lines come from
        self.depth = 0

    def line(self, *texts: str) -> None:
        for text in texts:
            self.lines.append((INDENT * self.depth + text if text else "", self.span))

    @contextmanager
    def block(self, heading: str) -> Iterator[None]:
        self.line(heading)
        before = len(self.lines)
        self.depth += 1
        yield
        if all(text.lstrip().startswith("#") for text, _ in self.lines[before:]):
            self.line("pass")
        self.depth -= 1

    def extend(self, other: CodeWriter) -> None:
        self.lines += [(INDENT * self.depth + text if text else "", span) for text, span in other.lines]

    def wrap_long_lines(self) -> None:
        self.lines = [(piece, span) for text, span in self.lines for piece in wrap(text)]

    def line_map(self) -> dict[int, tuple[str, int]]:
        """The spec's file and line for each line of Python at which they change."""
        places: dict[int, tuple[str, int]] = {}
        last = None
        for number, (_, span) in enumerate(self.lines, 1):
            if span and (span.file, span.line) != last:
                last = places[number] = (span.file, span.line)
        return places

    def text(self) -> str:
        return "".join(text + "\n" for text, _ in self.lines)


class Names:
    """Every name from a spec gets a prefix, so that none can be a word of Python or of the runtime."""

    def __init__(self) -> None:
        self._given: dict[object, str] = {}
        self._taken: set[str] = set()

    def of(self, key: object, prefix: str, name: str) -> str:
        """The Python name of `key`: the same at each call, and numbered if another key has taken it."""
        if (prefix, key) not in self._given:
            stem = candidate = f"{prefix}_{re.sub(r'[^A-Za-z0-9_]', '_', name)}"
            number = 1
            while candidate in self._taken:
                number += 1
                candidate = f"{stem}_{number}"
            self._taken.add(candidate)
            self._given[prefix, key] = candidate
        return self._given[prefix, key]


def words_in(code: str) -> set[str]:
    """The tokens of some code. A name is among them only if it occurs outside strings, comments and attributes."""
    return set(_WORD.findall(code))


def as_tuple(items: list[str]) -> str:
    return f"({items[0]},)" if len(items) == 1 else f"({', '.join(items)})"


def as_list(items: Iterable[str]) -> str:
    return f"[{', '.join(items)}]"


def as_dict(items: dict[str, str]) -> str:
    return "{" + ", ".join(f"{key!r}: {value}" for key, value in items.items()) + "}"


def as_call(function: str, *arguments: str) -> str:
    return f"{function}({', '.join(arguments)})"
