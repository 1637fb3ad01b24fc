"""Decides where a keyword is used as a name. Games are full of things called `piece`, `deal` and `first`."""

from collections.abc import Container, Sequence
from itertools import takewhile

from lark import Token

QUANTIFIERS = ("each", "any", "all", "no", "count", "sum", "first", "highest", "lowest")
# No value can have one of these names.
VALUE_WORDS = ("true", "false", "none", "not", "if", "can", "written")
# `while(x)` could be this statement or a call, so no `to` can have one of these names.
BRACKET_WORDS = ("if", "while", "return", "require", "expect", "win")
_ASSIGNING = ("=", "+=", "-=")
LINE_BREAKS = ("_NL", "_INDENT", "_DEDENT")


def is_keyword(token: Token) -> bool:
    return token.type != "NAME" and token[:1].isalpha()


def is_name(tokens: Sequence[Token], index: int, expected: Container[str]) -> bool:
    """Whether the keyword at `index` is a name here. `expected` holds the token types that the parser accepts."""
    word, following = tokens[index], tokens[index + 1]
    if "NAME" not in expected or word.type not in expected:
        return "NAME" in expected
    if index == 0 or tokens[index - 1].type in LINE_BREAKS:
        if word in QUANTIFIERS and word != "each" and following != "(":
            return True
        if following in ("(", "[") and word not in QUANTIFIERS and _assigns(tokens, index):
            return True
        return following in (".", *_ASSIGNING) or (word not in BRACKET_WORDS and _is_call(tokens, index))
    if tokens[index - 1].type == "REVEAL" and word in ("at", "exactly"):
        return not _counts(tokens, index)
    if word in QUANTIFIERS:
        names_item = is_keyword(following) and following != "not" and tokens[index + 2] == "in"
        return not (following == "(" or following.type == "NAME" or names_item)
    return False


def _assigns(tokens: Sequence[Token], index: int) -> bool:
    """Whether the line sets a part of something, as in `next(player).coins = 0`."""
    line = list(takewhile(lambda token: token.type != "_NL", tokens[index:]))
    return any(token in _ASSIGNING and line[at - 2] == "." for at, token in enumerate(line))


def _counts(tokens: Sequence[Token], index: int) -> bool:
    """Whether a `reveal` goes on as in `at least 2 of` or `exactly 2 of`, and not with a value of that name."""
    line = [str(token) for token in takewhile(lambda token: token.type != "_NL", tokens[index + 1 :])]
    if tokens[index] == "at":
        return line[:1] in (["least"], ["most"])
    return "of" in line and "from" in line[line.index("of") :] and line[0] not in (".", "[", "from")


def _is_call(tokens: Sequence[Token], index: int) -> bool:
    """Whether one pair of brackets fills the rest of the line, as in `deal(3)`."""
    depth = 0
    for after in range(index + 1, len(tokens) - 1):
        depth += (tokens[after] == "(") - (tokens[after] == ")")
        if depth <= 0:
            return after > index + 1 and tokens[after + 1].type == "_NL"
    return False
