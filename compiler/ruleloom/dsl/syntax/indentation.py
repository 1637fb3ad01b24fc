"""Adds indent and dedent tokens, and reports the errors that show before parsing, such as unclosed brackets."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from lark import Token

from ruleloom import limits

_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff]")
_CLOSERS = {"(": ")", "[": "]"}

FaultKind = Literal["statement", "indent", "misplaced", "no block", "unclosed", "too deep"]


@dataclass
class ParseFault(Exception):
    """A syntax error. Its line counts from the start of its declaration."""

    line: int
    column: int
    message: str
    hint: str
    width: int = 1
    kind: FaultKind = "statement"  # tells the parser how much to remove before it tries again

    @classmethod
    def at(cls, token: Token, message: str, hint: str, kind: FaultKind = "statement") -> ParseFault:
        width = 1 if token.type[0] == "_" else len(token)
        return cls(token.line or 1, token.column or 1, message, hint, width, kind)


def unclosed_text(line: int, column: int) -> ParseFault:
    hint = 'Close it with ". Inside text, write \\" for a quote and \\\\ for a backslash; indent its further lines.'
    return ParseFault(line, column, "this text is never closed", hint, kind="unclosed")


def indentation(line: str) -> str:
    """A line's leading white space. Tabs are kept as tabs, because their intended width is unknown."""
    line = _INVISIBLE.sub("", line)
    return re.sub(r"[^\t]", " ", line[: len(line) - len(line.lstrip())])


def with_indentation(stream: Iterator[Token], text: str) -> Iterator[Token]:
    """Pass tokens on, adding _INDENT and _DEDENT. Line breaks inside brackets are dropped."""
    indents = [""]
    brackets: list[Token] = []
    for token in stream:
        if token.type == "_NL":
            if not brackets:
                yield token
                yield from _indent_tokens(token, indents)
            continue
        if token.type == "STRING" and "\n" in token and text[token.end_pos or 0].strip() not in ("", "#"):
            # Code follows the closing quote, so that quote more likely opens a later text.
            raise unclosed_text(token.line or 1, token.column or 1)
        if token in _CLOSERS:
            brackets.append(token)
        elif brackets and token in (")", "]"):
            brackets.pop()
        if len(brackets) > limits.NESTING or len(indents) > limits.NESTING:
            message = f"this is nested more than {limits.NESTING} deep, which is the limit"
            raise ParseFault.at(
                token, message, "Move a part into a `define` or a `to`.", "statement" if brackets else "indent"
            )
        yield token
    if brackets:
        raise ParseFault.at(
            brackets[0], "this bracket is never closed", f"Add a `{_CLOSERS[brackets[0]]}`.", "unclosed"
        )


def _indent_tokens(token: Token, indents: list[str]) -> Iterator[Token]:
    written = token.rpartition("\n")[2]
    indent, line, column = indentation(written), token.end_line or 1, len(written) + 1
    if not (indent.startswith(indents[-1]) or indents[-1].startswith(indent)):
        hint = "Indent with spaces only, or with tabs only."
        message = "tabs and spaces are mixed, so the depth of this line is unclear"
        raise ParseFault(line, column, message, hint, kind="indent")
    if len(indent) > len(indents[-1]):
        indents.append(indent)
        yield Token("_INDENT", "", token.end_pos, line, column, line, column, token.end_pos)
    while len(indent) < len(indents[-1]):
        indents.pop()
        yield Token("_DEDENT", "", token.end_pos, line, column, line, column, token.end_pos)
    if indent != indents[-1]:
        hint = "Line it up with one of the lines above."
        raise ParseFault(line, column, "this indentation matches no open block", hint, kind="indent")
