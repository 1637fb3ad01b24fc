"""Keywords that are also names. Games are full of things called `piece`, `deal`, `next` and `first`."""

from __future__ import annotations

from collections.abc import Container, Sequence

from lark import Token

QUANTIFIERS = ("each", "any", "all", "no", "count", "sum", "first", "highest", "lowest")
# No value can have one of these names.
VALUE_WORDS = ("true", "false", "none", "not", "if", "can", "written")
# `while(x)` could be this statement or a call, so no `to` can have one of these names.
BRACKET_WORDS = ("if", "while", "return", "require", "expect", "win")
LINE_BREAKS = ("_NL", "_INDENT", "_DEDENT")


def is_keyword(token: Token) -> bool:
    return token.type != "NAME" and token[:1].isalpha()


def is_name(tokens: Sequence[Token], at: int, expected: Container[str]) -> bool:
    """Whether the keyword at `at` stands for a name. `expected` holds what the parser might take there."""
    word, following = tokens[at], tokens[at + 1]
    if "NAME" not in expected or word.type not in expected:
        return "NAME" in expected
    if at == 0 or tokens[at - 1].type in LINE_BREAKS:
        return following in (".", "=", "+=", "-=") or (word not in BRACKET_WORDS and _is_call(tokens, at))
    if word in QUANTIFIERS:
        names_item = is_keyword(following) and following != "not" and tokens[at + 2] == "in"
        return not (following == "(" or following.type == "NAME" or names_item)
    return False


def _is_call(tokens: Sequence[Token], at: int) -> bool:
    """One pair of brackets fills the rest of the line."""
    depth = 0
    for after in range(at + 1, len(tokens) - 1):
        depth += (tokens[after] == "(") - (tokens[after] == ")")
        if depth <= 0:
            return after > at + 1 and tokens[after + 1].type == "_NL"
    return False
