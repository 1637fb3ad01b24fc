"""Errors in a spec, each shown with its source line and a hint."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from operator import attrgetter
from pathlib import Path

from ruleloom.dsl.syntax.tree import Span
from ruleloom.errors import SpecError
from ruleloom.i18n.message import Message
from ruleloom.strings import display_width, nearest, printable

_MAX_SHOWN = 100
_MAX_CANDIDATES = 2_000


@dataclass(frozen=True)
class Diagnostic:
    span: Span
    message: str
    hint: str

    def render(self, folder: Path, sources: Mapping[str, str]) -> str:
        span = self.span
        lines = sources.get(span.file, "").split("\n")
        shown = [f"{folder / span.file}:{span.line}:{span.column}: error: {self.message}"]
        if 0 < span.line <= len(lines):
            line = lines[span.line - 1].replace("\t", " ")
            start = max(0, span.column - 100)
            width = max(1, min(span.width, len(line) - span.column + 1, 60))
            before = display_width(printable(line[start : span.column - 1]))
            shown += [f"  {line[start : start + 160]}", f"  {' ' * before}{'^' * width}"]
        return "\n".join(printable(line) for line in [*shown, f"  hint: {self.hint}"])


def spec_error(diagnostics: Iterable[Diagnostic], folder: Path, sources: Mapping[str, str]) -> SpecError:
    ordered = sorted(set(diagnostics), key=attrgetter("span.file", "span.line", "span.column", "message"))
    reports = [error.render(folder, sources) for error in ordered[:_MAX_SHOWN]]
    return SpecError(Message("spec.broken", count=len(ordered)), str(folder), reports)


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def nearest_name(name: str, names: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a misspelling or a shortening of."""
    known = sorted(islice(names, _MAX_CANDIDATES), key=lambda other: (other[:1].isupper() != name[:1].isupper(), other))
    longer = (other for other in known if len(name) > 3 and (other.startswith(name) or other.endswith(name)))
    return nearest(name, known) or next(longer, None)


def suggest(name: str, names: Iterable[str], otherwise: str) -> str:
    close = nearest_name(name, (other for other in names if other != name))
    return f"Did you mean `{close}`?" if close else otherwise
