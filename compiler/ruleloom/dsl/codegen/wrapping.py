"""Breaks long lines of generated Python, so that compiling needs no formatter.

A line is broken only inside brackets, where Python ignores line ends. The text inside is split at its loosest
operator, and any piece that is still too long is broken in the same way:

    if (
        v_ahead is None
        or any_of_other_in_blocked(s, v_ahead, v_duck)
    ):
"""

import re
import textwrap
from itertools import pairwise

WIDTH = 120
INDENT = "    "
STRING = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""

_LOOSEST_FIRST = ("for", ",", "if else", "or", "and", "== != < <= > >=", "|", "^", "&", "+ -", "// %")
_RANKS = {operator: rank for rank, operators in enumerate(_LOOSEST_FIRST) for operator in operators.split()}
_TOKEN = re.compile(rf"{STRING}|[][(){{}}]|,(?= )|(?<= )(?:{'|'.join(map(re.escape, _RANKS))})(?= )")
_STATEMENT = re.compile(r"((?:if|elif|return|for .*? in|from \S+ import) |(?:[^='\"]+ \+?= )*)(.*?)(:?)")
_ONE_A_LINE = 24  # a list with more items than this fills its lines


def wrap(line: str) -> list[str]:
    if len(line) <= WIDTH:
        return [line]
    code = line.lstrip()
    indent = line.removesuffix(code)
    if code.startswith("#"):
        return textwrap.wrap(line, WIDTH, subsequent_indent=indent + "# ")
    statement = _STATEMENT.fullmatch(code)
    assert statement  # each part of the pattern may be empty
    head, value, colon = statement.groups()
    pieces, (inside, _) = _scan(value)
    if head and (len(pieces) > 1 or not inside or len(indent + head) + inside > WIDTH):
        return [f"{indent}{head}(", *_break(value, indent + INDENT), f"{indent}){colon}"]
    return _open_brackets(head, value + colon, indent)


def _break(code: str, indent: str) -> list[str]:
    """The lines of some code that stands inside brackets."""
    if len(indent + code) <= WIDTH or len(indent) >= WIDTH:
        return [indent + code]
    pieces, _ = _scan(code)
    if len(pieces) == 1:
        return _open_brackets("", code, indent)
    if len(pieces) > _ONE_A_LINE:
        pieces = _fill(pieces, WIDTH - len(indent))
    return [line for piece in pieces for line in _break(piece, indent)]


def _open_brackets(head: str, code: str, indent: str) -> list[str]:
    _, (start, end) = _scan(code)
    if start == end:
        return [indent + head + code]
    return [indent + head + code[:start], *_break(code[start:end], indent + INDENT), indent + code[end:]]


def _scan(code: str) -> tuple[list[str], tuple[int, int]]:
    """Split code at its loosest operator outside brackets, and find the longest stretch inside a pair of them."""
    cuts: dict[int, list[int]] = {}  # by rank
    longest = (0, 0)
    depth = opened = 0
    for match in _TOKEN.finditer(code):
        token = match[0]
        if token in "([{":
            depth += 1
            if depth == 1:
                opened = match.end()
        elif token in ")]}":
            depth -= 1
            if depth == 0 and match.start() - opened > longest[1] - longest[0]:
                longest = (opened, match.start())
        elif depth == 0 and token in _RANKS:
            cuts.setdefault(_RANKS[token], []).append(match.end() if token == "," else match.start())
    loosest = cuts[min(cuts)] if cuts else []
    return [code[start:end].strip() for start, end in pairwise([0, *loosest, len(code)])], longest


def _fill(pieces: list[str], width: int) -> list[str]:
    lines = pieces[:1]
    for piece in pieces[1:]:
        if len(lines[-1]) + len(piece) < width:
            lines[-1] += " " + piece
        else:
            lines.append(piece)
    return lines
