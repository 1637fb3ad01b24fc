"""Parsing, and going on after a syntax error so that one run shows them all."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedInput, UnexpectedToken
from lark.lark import PostLex

from ruleloom import limits, resources
from ruleloom.syntax.diagnostics import Diagnostic, suggest
from ruleloom.syntax.tree import Node, Span

_MOST_ERRORS = 25  # in one declaration, as each costs a parse
_PIECES = re.compile(r'"(?:[^"\\\n]|\\.|\n(?= ))*"|#[^\n]*|[(\[]|[)\]]|\n')
_SPOKEN = {
    "NAME": "a name",
    "INT": "a number",
    "STRING": "text in quotes",
    "_NL": "the end of the line",
    "$END": "the end of the line",
    "_INDENT": "an indented line",
    "_DEDENT": "a line with less indentation",
    "COMPARE": "a comparison",
    "ASSIGN": "`+=`",
}
_HABITS = {
    "\t": "Indent with spaces, not tabs.",
    "=": "To compare, write `is` or `is not`. To make a new name, write `let NAME = ...`.",
    "!": "Write `is not`, or `not`.",
    ":": "A line that opens a block needs no colon.",
    '"': 'Close the text with ". Inside text, write \\" for a quote and \\\\ for a backslash.',
    **dict.fromkeys("'“”", 'Put text between plain double quotes: "like this".'),
}


@dataclass
class Parsed:
    declarations: list[Node] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    lost: set[str] = field(default_factory=set)  # names on lines that could not be read


class _LayoutError(Exception):
    def __init__(self, line: int | None, column: int | None, message: str, hint: str) -> None:
        self.line, self.column, self.message, self.hint = line or 1, column or 1, message, hint


class _Layout(PostLex):
    """Turns indentation into tokens. Inside brackets a line runs on."""

    always_accept = ("_NL",)

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        indents = [0]
        brackets: list[Token] = []
        for token in stream:
            if token.type != "_NL":
                if token.type in ("LPAR", "LSQB"):
                    brackets.append(token)
                elif token.type in ("RPAR", "RSQB") and brackets:
                    brackets.pop()
                if len(brackets) > limits.NESTING or len(indents) > limits.NESTING:
                    message = f"this is nested more than {limits.NESTING} deep, which is the limit"
                    raise _LayoutError(token.line, token.column, message, "Move a part into a `define` or a `to`.")
                yield token
            elif not brackets:
                yield token
                yield from self._steps(token, indents)
        if brackets:
            hint = "Add the closing bracket."
            raise _LayoutError(brackets[0].line, brackets[0].column, "this bracket is never closed", hint)

    def _steps(self, token: Token, indents: list[int]) -> Iterator[Token]:
        indent = len(token.rpartition("\n")[2])
        place = {"line": token.end_line, "column": indent + 1, "end_line": token.end_line}
        if indent > indents[-1]:
            indents.append(indent)
            yield Token("_INDENT", "", 0, *place.values())
        while indent < indents[-1]:
            indents.pop()
            yield Token("_DEDENT", "", 0, *place.values())
        if indent != indents[-1]:
            hint = "Line it up with one of the lines above."
            raise _LayoutError(token.end_line, indent + 1, "this indentation matches no open block", hint)


@cache
def _parser() -> Lark:
    grammar = (resources.GRAMMAR / "rules.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", postlex=_Layout(), propagate_positions=True)


def parse(sources: Mapping[str, str]) -> Parsed:
    parsed = Parsed()
    for file, text in sources.items():
        lines = text.split("\n")
        starts = [number for number, line in enumerate(lines) if number == 0 or line[:1].isalpha()]
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
            _Declaration(file, start, lines[start:end], parsed).parse()
    return parsed


@dataclass
class _Declaration:
    """The lines of one top-level declaration."""

    file: str
    offset: int
    lines: list[str]
    parsed: Parsed

    def parse(self) -> None:
        dropped: set[int] = set()
        for _ in range(_MOST_ERRORS):
            text = "\n".join(self.lines) + "\n"
            try:
                tree = _parser().parse(text)
                self.parsed.declarations += self._node(tree, 0)
                return
            except (UnexpectedInput, _LayoutError) as error:
                fault = self._fault(error, text)
                wants_block = isinstance(error, UnexpectedToken) and error.expected == {"_INDENT"}
            at = min(fault.line, len(self.lines)) - 1
            gap = at - 1 in dropped or at in dropped
            if wants_block:
                at = max((n for n in range(fault.line - 1) if self.lines[n].split("#")[0].strip()), default=0)
                fault = _LayoutError(at + 1, len(self.lines[at]) + 1, fault.message, fault.hint)
                gap = any(at < line <= at + 3 for line in dropped)
            # An emptied block, or an `else` whose `if` was dropped, is no new error.
            if not (gap and (wants_block or self.lines[at].lstrip().startswith("else"))):
                span = Span(self.file, self.offset + at + 1, fault.column)
                self.parsed.diagnostics.append(Diagnostic(span, fault.message, fault.hint))
            dropped.update(self._drop(at, text))
        self._drop(0, "")

    def _drop(self, at: int, text: str) -> range:
        """Blank the statement that holds line `at`, with its block."""
        line = depth = start = 0
        for piece in _PIECES.findall(text):
            line += piece.count("\n")
            if line > at:
                break
            depth = max(0, depth + (piece in "([") - (piece in ")]"))
            if piece == "\n" and not depth:
                start = line
        indent = _indent(self.lines[start])
        end = at + 1
        while end < len(self.lines) and _indent(self.lines[end]) > indent:
            end += 1
        for number in range(start, end):
            self.parsed.lost.update(re.findall(r"[\w-]+", self.lines[number]))
            self.lines[number] = ""
        return range(start, end)

    def _fault(self, error: UnexpectedInput | _LayoutError, text: str) -> _LayoutError:
        if isinstance(error, _LayoutError):
            return error
        assert isinstance(error, UnexpectedToken | UnexpectedCharacters)
        before = (error.token_history or [None])[-1]
        if isinstance(before, Token) and before.type == "STRING" and "\n" in before and before[-2] == " ":
            return _LayoutError(before.line, before.column, "this text is never closed", _HABITS['"'])
        if isinstance(error, UnexpectedCharacters):
            hint = _HABITS.get(error.char, "Remove it, or put it in quotes if it is text.")
            return _LayoutError(error.line, error.column, f"the character {error.char!r} cannot stand here", hint)
        token = error.token
        expected = sorted({_spoken(name) for name in error.accepts or error.expected})
        hint = f"Expected {', '.join(expected[:12])}{', ...' if len(expected) > 12 else ''}."
        if token.type in ("_NL", "$END", "_DEDENT"):
            return _LayoutError(token.line, token.column, "something is missing here", hint)
        if token.type == "_INDENT":
            return _LayoutError(token.line, token.column, "this line is indented too far", "Line it up with the last.")
        found = re.match(r"[\w-]+|.", text[token.start_pos :], re.DOTALL)
        word = found[0] if found else str(token)
        keywords = [name.strip("`") for name in expected if name.startswith("`")]
        hint = _HABITS.get(word) or suggest(word, keywords, hint)
        return _LayoutError(token.line, token.column, f"`{word}` was not expected here", hint)

    def _node(self, tree: Tree[Token] | Token, depth: int) -> Node:
        if isinstance(tree, Token):
            if tree.type == "INT" and len(tree) >= len(str(limits.NUMBER)):
                raise _LayoutError(tree.line, tree.column, "this number is too large", f"Stay below {limits.NUMBER}.")
            span = Span(self.file, self.offset + (tree.line or 1), tree.column or 1, len(tree))
            return Node(tree.type, span, (), _unquote(tree) if tree.type == "STRING" else str(tree))
        meta = tree.meta
        line, column, width = (
            (1, 1, 1) if meta.empty else (meta.line, meta.column, (meta.end_pos or 0) - meta.start_pos)
        )
        if depth > limits.TREE_DEPTH:
            message = f"this has parts within parts more than {limits.TREE_DEPTH} deep, which is the limit"
            raise _LayoutError(line, column, message, "Split it, with `let` or `define`.")
        children = tuple(None if child is None else self._node(child, depth + 1) for child in tree.children)
        return Node(str(tree.data), Span(self.file, self.offset + line, column, width), children)


def _indent(line: str) -> int:
    bare = line.lstrip(" ")
    return len(line) - len(bare) if bare and not bare.startswith("#") else limits.SPEC_BYTES


def _spoken(terminal: str) -> str:
    return _SPOKEN.get(terminal) or f"`{_parser().get_terminal(terminal).pattern.value}`"


def _unquote(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", re.sub(r" *\n *", " ", text[1:-1]))
