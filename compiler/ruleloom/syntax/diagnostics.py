"""Faults in a spec, with their place and a hint."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from ruleloom.errors import Message, SpecError
from ruleloom.files import printable
from ruleloom.syntax.tree import Span

_SHOWN = 100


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
            shown += [f"  {line[start : start + 160]}", f"  {' ' * (span.column - 1 - start)}{'^' * width}"]
        return "\n".join(printable(line) for line in [*shown, f"  hint: {self.hint}"])


def spec_error(diagnostics: Iterable[Diagnostic], folder: Path, sources: Mapping[str, str]) -> SpecError:
    ordered = sorted(set(diagnostics), key=lambda one: (one.span.file, one.span.line, one.span.column, one.message))
    reports = [one.render(folder, sources) for one in ordered[:_SHOWN]]
    return SpecError(Message("spec.broken", count=len(ordered)), str(folder), reports)


def suggest(name: str, names: Iterable[str], otherwise: str) -> str:
    close = difflib.get_close_matches(name, sorted(names), n=1)
    return f"Did you mean `{close[0]}`?" if close else otherwise
