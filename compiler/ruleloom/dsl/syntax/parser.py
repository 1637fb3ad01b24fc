"""Parsing, and going on after a syntax error so that one run shows them all."""

from __future__ import annotations

import io
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken
from lark import __version__ as lark_version

from ruleloom import limits, resources
from ruleloom.cache import cached
from ruleloom.dsl.syntax import error_messages, soft_keywords
from ruleloom.dsl.syntax.diagnostics import Diagnostic, nearest_name
from ruleloom.dsl.syntax.indentation import Fault, indentation, laid_out
from ruleloom.dsl.syntax.tree import Node, Span
from ruleloom.dsl.syntax.usage_hints import DECLARATIONS, HOMES, STAND_INS

_MOST_ERRORS = 25  # in one declaration, as each costs a parse
_MOST_LINES = 5_000  # read again for them
_PIECES = re.compile(r'"(?:[^"\\\n]|\\.|\n(?=[^\S\n]))*"|#[^\n]*|[(\[]|[)\]]|\n')
_WORD = re.compile(r"[\w-]+")
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*(-[A-Za-z0-9_]+)*")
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


@dataclass
class Parsed:
    declarations: list[Node] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    lost: set[str] = field(default_factory=set)  # names on lines that could not be read


@cache
def _parser() -> Lark:
    def tables() -> bytes:
        grammar = (resources.GRAMMAR / "rules.lark").read_text(encoding="utf-8")
        Lark(grammar, parser="lalr", lexer="basic", propagate_positions=True).save(saved := io.BytesIO())
        return saved.getvalue()

    # Building the tables takes longer than compiling a game.
    return Lark.load(io.BytesIO(cached(["grammar", lark_version], tables)))


def keywords() -> list[str]:
    return sorted(one.pattern.value for one in _parser().terminals if one.pattern.value.isalpha())


def parse(sources: Mapping[str, str]) -> Parsed:
    parsed = Parsed()
    for file, text in sources.items():
        lines = text.split("\n")
        starts = [number for number, line in enumerate(lines) if number == 0 or _opens_declaration(line)]
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
            _Declaration(file, start, lines[start:end], parsed).parse()
    return parsed


def _opens_declaration(line: str) -> bool:
    """A line that has only lost its indentation stays with the declaration that it belongs to."""
    word = _WORD.search(line)
    if word is None or not line.lstrip("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff")[:1].isalpha():
        return False
    return word[0] in DECLARATIONS or word[0] not in HOMES


def _tree(text: str) -> Tree[Token]:
    cursor = _parser().parse_interactive(text)
    try:
        tokens = list(laid_out(cursor.lexer_thread.lex(None), text))  # type: ignore[no-untyped-call]
    except UnexpectedCharacters as error:
        raise error_messages.odd_character(error) from None
    tokens += [Token.new_borrow_pos("$END", "", tokens[-1])]
    for at, token in enumerate(tokens):
        if soft_keywords.is_keyword(token) and soft_keywords.is_name(tokens, at, cursor.choices()):  # type: ignore[no-untyped-call]
            token.type = "NAME"
        try:
            tree: Tree[Token] = cursor.feed_token(token)
        except UnexpectedToken:
            openers = [
                word[1:-1] for word in _expected(tokens[: error_messages.line_start(tokens, at)]) if word[0] == "`"
            ]
            raise error_messages.odd_token(tokens, at, _expected(tokens[:at]), openers) from None
    return tree


def _expected(tokens: list[Token]) -> set[str]:
    """What could follow. A parser that has failed has already ruled some of it out, so this starts afresh."""
    cursor = _parser().parse_interactive("")
    for token in tokens:
        cursor.feed_token(token)
    names = cursor.accepts()  # type: ignore[no-untyped-call]
    return {_SPOKEN.get(name) or f"`{_parser().get_terminal(name).pattern.value}`" for name in names}


@dataclass
class _Declaration:
    """The lines of one top-level declaration."""

    file: str
    offset: int
    lines: list[str]
    parsed: Parsed
    mended: set[int] = field(default_factory=set)
    headings: set[int] = field(default_factory=set)  # mended lines that may have been meant to hold the next

    def parse(self) -> None:
        for _ in range(max(2, min(_MOST_ERRORS, _MOST_LINES // len(self.lines)))):
            try:
                self.parsed.declarations += self._node(_tree("\n".join(self.lines) + "\n"), 0)
                return
            except Fault as fault:
                at = min(fault.line, len(self.lines)) - 1
                follows = self._follows_from_mending(fault, at)
                if follows or fault.kind == "no block":
                    self.headings.add(at)
                if not follows:
                    span = Span(self.file, self.offset + at + 1, fault.column, fault.width)
                    self.parsed.diagnostics.append(Diagnostic(span, fault.message, fault.hint))
                if fault.kind == "too deep":
                    break
                self._mend(at, fault)
        self._blank(0, len(self.lines))

    def _follows_from_mending(self, fault: Fault, at: int) -> bool:
        """An emptied block, or a line whose heading has gone, is no new error."""
        if fault.kind == "no block":
            return self._next_line(self._statement(at)[1] - 1, 1) in self.mended or at in self.mended
        above = self._next_line(at, -1)
        if fault.kind == "indent" or self.lines[at].lstrip().startswith("else"):
            return above in self.mended and fault.kind in ("indent", "misplaced")
        return at in self.mended or (fault.kind == "misplaced" and above in self.headings)

    def _next_line(self, at: int, step: int) -> int:
        at += step
        while 0 <= at < len(self.lines) and at not in self.mended and _depth(self.lines[at]) is None:
            at += step
        return at

    def _statement(self, at: int) -> tuple[int, int]:
        """The lines of the statement that holds line `at`, without its block."""
        line = depth = start = 0
        for piece in _PIECES.findall("\n".join(self.lines) + "\n"):
            line += piece.count("\n")
            depth = max(0, depth + (piece in "([") - (piece in ")]"))
            if piece == "\n" and not depth:
                if line > at:
                    return start, line
                start = line
        return start, at + 1

    def _mend(self, at: int, fault: Fault) -> None:
        """Take out the statement. Its block stays if another heading can stand in."""
        start, end = self._statement(at)
        depth = _depth(self.lines[start]) or 0
        block_end = self._block_end(
            end if fault.kind == "slip" else at + 1, depth if fault.kind == "indent" else depth + 1
        )
        heading = self._stand_in(start)
        has_block = any(map(_has_code, self.lines[end:block_end]))
        if heading and has_block and fault.kind == "slip" and start not in self.mended:
            self._blank(start, end)
            self.lines[start] = heading
        else:
            self._blank(start, block_end)

    def _block_end(self, start: int, least: int) -> int:
        depths = ((number, _depth(self.lines[number])) for number in range(start, len(self.lines)))
        return next((number for number, depth in depths if depth is not None and depth < least), len(self.lines))

    def _stand_in(self, at: int) -> str | None:
        line = self.lines[at]
        word, id, *_ = [*_WORD.findall(line.partition('"')[0]), "", ""]
        form = STAND_INS.get(word if word in HOMES else nearest_name(word, STAND_INS) or "")
        if form == "play" and id:  # more likely a line that starts with `player`
            return None
        lost = f"Unread{len(self.parsed.diagnostics)}_{at}"
        self.parsed.lost.add(lost)
        return form and indentation(line) + form.format(lost=lost, id=id if _NAME.fullmatch(id) else lost)

    def _blank(self, start: int, end: int) -> None:
        for number in range(start, end):
            if _has_code(self.lines[number]):
                found = _WORD.findall(self.lines[number])
                # A misspelt keyword still shows what the line was for.
                self.parsed.lost.update(found, filter(None, [nearest_name(word, HOMES) for word in found[:1]]))
                self.mended.add(number)
            self.lines[number] = ""

    def _node(self, tree: Tree[Token] | Token, depth: int) -> Node:
        if isinstance(tree, Token):
            if tree.type == "INT" and len(tree) >= len(str(limits.NUMBER)):
                raise Fault.at(tree, "this number is too large", f"Stay below {limits.NUMBER}.")
            span = Span(self.file, self.offset + (tree.line or 1), tree.column or 1, len(tree))
            return Node(tree.type, span, (), _unquote(tree) if tree.type == "STRING" else str(tree))
        meta = tree.meta
        line, column, width = (
            (1, 1, 1) if meta.empty else (meta.line, meta.column, (meta.end_pos or 0) - meta.start_pos)
        )
        if depth > limits.TREE_DEPTH:
            message = f"this has parts within parts more than {limits.TREE_DEPTH} deep, which is the limit"
            raise Fault(line, column, message, "Split it, with `let` or `define`.", kind="too deep")
        children = tuple(None if child is None else self._node(child, depth + 1) for child in tree.children)
        return Node(str(tree.data), Span(self.file, self.offset + line, column, width), children)


def _has_code(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


def _depth(line: str) -> int | None:
    return len(indentation(line)) if _has_code(line) else None


def _unquote(text: str) -> str:
    lines = text[1:-1].split("\n")
    inner = [line.strip() for line in lines[1:-1]]
    joined = " ".join([lines[0].rstrip(), *filter(None, inner), lines[-1].lstrip()]) if len(lines) > 1 else lines[0]
    return re.sub(r"\\(.)", r"\1", joined.replace("\t", " "))
