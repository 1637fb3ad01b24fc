"""Parses a spec, and recovers from syntax errors so that one run reports them all.

Each top-level declaration is parsed by itself. After an error the faulty statement is blanked out and the declaration
is parsed again. A faulty heading is replaced by a stand-in, so that its block is still checked: `if x = 1` becomes
`if Unread1_4`. Names on removed lines go into `Parsed.lost`, and the checker does not report them as unknown.
"""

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
from ruleloom.dsl.syntax.indentation import ParseFault, indentation, with_indentation
from ruleloom.dsl.syntax.tree import Node, Span
from ruleloom.dsl.syntax.usage_hints import DECLARATIONS, HOMES, STAND_INS

_MAX_ERRORS = 25  # per declaration, because each error costs another parse
_MAX_REPARSED_LINES = 5_000  # per declaration, over all those parses
_STRUCTURE = re.compile(r'"(?:[^"\\\n]|\\.|\n(?=[^\S\n]))*"|#[^\n]*|[(\[]|[)\]]|\n')
_WORD = re.compile(r"[\w-]+")
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*(-[A-Za-z0-9_]+)*")
_TOKEN_DESCRIPTIONS = {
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
        saved = io.BytesIO()
        Lark(grammar, parser="lalr", lexer="basic", propagate_positions=True).save(saved)
        return saved.getvalue()

    # Building the tables takes longer than compiling a game.
    return Lark.load(io.BytesIO(cached(["grammar", lark_version], tables)))


def keywords() -> list[str]:
    return sorted(terminal.pattern.value for terminal in _parser().terminals if terminal.pattern.value.isalpha())


def parse(sources: Mapping[str, str]) -> Parsed:
    parsed = Parsed()
    for file, text in sources.items():
        lines = text.split("\n")
        starts = [number for number, line in enumerate(lines) if number == 0 or _opens_declaration(line)]
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
            _Declaration(file, start, lines[start:end], parsed).parse()
    return parsed


def _opens_declaration(line: str) -> bool:
    """Whether a line starts a declaration. A statement that has merely lost its indentation does not."""
    word = _WORD.search(line)
    if word is None or not line.lstrip("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff")[:1].isalpha():
        return False
    return word[0] in DECLARATIONS or word[0] not in HOMES


def _parse_tree(text: str) -> Tree[Token]:
    cursor = _parser().parse_interactive(text)
    try:
        tokens = list(with_indentation(cursor.lexer_thread.lex(None), text))  # type: ignore[no-untyped-call]
    except UnexpectedCharacters as error:
        raise error_messages.unexpected_character(error) from None
    tokens += [Token.new_borrow_pos("$END", "", tokens[-1])]
    for index, token in enumerate(tokens):
        if soft_keywords.is_keyword(token) and soft_keywords.is_name(tokens, index, cursor.choices()):  # type: ignore[no-untyped-call]
            token.type = "NAME"
        try:
            tree: Tree[Token] = cursor.feed_token(token)
        except UnexpectedToken:
            first_words = _expected(tokens[: error_messages.line_start(tokens, index)])
            openers = [word[1:-1] for word in first_words if word[0] == "`"]
            raise error_messages.unexpected_token(tokens, index, _expected(tokens[:index]), openers) from None
    return tree


def _expected(tokens: list[Token]) -> set[str]:
    """Describe what could follow `tokens`. This parses afresh, as a failed parser has already dropped options."""
    cursor = _parser().parse_interactive("")
    for token in tokens:
        cursor.feed_token(token)
    names = cursor.accepts()  # type: ignore[no-untyped-call]
    return {_TOKEN_DESCRIPTIONS.get(name) or f"`{_parser().get_terminal(name).pattern.value}`" for name in names}


@dataclass
class _Declaration:
    """The lines of one top-level declaration."""

    file: str
    offset: int
    lines: list[str]
    parsed: Parsed
    removed: set[int] = field(default_factory=set)
    headings: set[int] = field(default_factory=set)  # removed lines that may have been meant to open a block

    def parse(self) -> None:
        for _ in range(max(2, min(_MAX_ERRORS, _MAX_REPARSED_LINES // len(self.lines)))):
            try:
                self.parsed.declarations += self._node(_parse_tree("\n".join(self.lines) + "\n"), 0)
                return
            except ParseFault as fault:
                index = min(fault.line, len(self.lines)) - 1
                follows = self._caused_by_removal(fault, index)
                if follows or fault.kind == "no block":
                    self.headings.add(index)
                if not follows:
                    span = Span(self.file, self.offset + index + 1, fault.column, fault.width)
                    self.parsed.diagnostics.append(Diagnostic(span, fault.message, fault.hint))
                if fault.kind == "too deep":
                    break
                self._remove_statement(index, fault)
        self._blank(0, len(self.lines))

    def _caused_by_removal(self, fault: ParseFault, index: int) -> bool:
        """Whether an error only follows from an earlier removal, such as a block that is now empty."""
        if fault.kind == "no block":
            return self._next_line(self._statement_lines(index)[1] - 1, 1) in self.removed or index in self.removed
        above = self._next_line(index, -1)
        if fault.kind == "indent" or self.lines[index].lstrip().startswith("else"):
            return above in self.removed and fault.kind in ("indent", "misplaced")
        return index in self.removed or (fault.kind == "misplaced" and above in self.headings)

    def _next_line(self, index: int, step: int) -> int:
        """The nearest line below (`step` 1) or above (-1) that has code, or had it before a removal."""
        index += step
        while 0 <= index < len(self.lines) and index not in self.removed and _depth(self.lines[index]) is None:
            index += step
        return index

    def _statement_lines(self, index: int) -> tuple[int, int]:
        """The start and end of the statement that holds line `index`, without its block."""
        line = depth = start = 0
        for mark in _STRUCTURE.findall("\n".join(self.lines) + "\n"):
            line += mark.count("\n")
            depth = max(0, depth + (mark in "([") - (mark in ")]"))
            if mark == "\n" and not depth:
                if line > index:
                    return start, line
                start = line
        return start, index + 1

    def _remove_statement(self, index: int, fault: ParseFault) -> None:
        """Blank out the faulty statement. Its block is kept if a stand-in can replace the heading."""
        start, end = self._statement_lines(index)
        depth = _depth(self.lines[start]) or 0
        block_start = end if fault.kind == "statement" else index + 1
        block_end = self._block_end(block_start, depth if fault.kind == "indent" else depth + 1)
        heading = self._stand_in(start)
        has_block = any(map(_has_code, self.lines[end:block_end]))
        if heading and has_block and fault.kind == "statement" and start not in self.removed:
            self._blank(start, end)
            self.lines[start] = heading
        else:
            self._blank(start, block_end)

    def _block_end(self, start: int, min_depth: int) -> int:
        depths = ((number, _depth(self.lines[number])) for number in range(start, len(self.lines)))
        return next((number for number, depth in depths if depth is not None and depth < min_depth), len(self.lines))

    def _stand_in(self, index: int) -> str | None:
        line = self.lines[index]
        word, id, *_ = [*_WORD.findall(line.partition('"')[0]), "", ""]
        form = STAND_INS.get(word if word in HOMES else nearest_name(word, STAND_INS) or "")
        if form == "play" and id:  # more likely a line that starts with `player`
            return None
        lost = f"Unread{len(self.parsed.diagnostics)}_{index}"
        self.parsed.lost.add(lost)
        return form and indentation(line) + form.format(lost=lost, id=id if _NAME.fullmatch(id) else lost)

    def _blank(self, start: int, end: int) -> None:
        for number in range(start, end):
            if _has_code(self.lines[number]):
                words = _WORD.findall(self.lines[number])
                self.parsed.lost.update(words)
                # A misspelt `plya` must not also be reported as a missing `play`.
                if words and (keyword := nearest_name(words[0], HOMES)):
                    self.parsed.lost.add(keyword)
                self.removed.add(number)
            self.lines[number] = ""

    def _node(self, tree: Tree[Token] | Token, depth: int) -> Node:
        if isinstance(tree, Token):
            if tree.type == "INT" and len(tree) >= len(str(limits.NUMBER)):
                raise ParseFault.at(tree, "this number is too large", f"Stay below {limits.NUMBER}.")
            span = Span(self.file, self.offset + (tree.line or 1), tree.column or 1, len(tree))
            return Node(tree.type, span, (), _unquote(tree) if tree.type == "STRING" else str(tree))
        meta = tree.meta
        line, column = (1, 1) if meta.empty else (meta.line, meta.column)
        width = 1 if meta.empty else (meta.end_pos or 0) - meta.start_pos
        if depth > limits.TREE_DEPTH:
            message = f"this has parts within parts more than {limits.TREE_DEPTH} deep, which is the limit"
            raise ParseFault(line, column, message, "Split it, with `let` or `define`.", kind="too deep")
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
