"""Turns the parser's failures into messages and hints that an author can act on."""

from collections.abc import Collection, Sequence

from lark import Token, UnexpectedCharacters

from ruleloom.dsl.syntax.diagnostics import nearest_name
from ruleloom.dsl.syntax.indentation import ParseFault, unclosed_text
from ruleloom.dsl.syntax.soft_keywords import LINE_BREAKS
from ruleloom.dsl.syntax.usage_hints import FORMS, HOMES

_MAX_LISTED = 5
_OPERATORS = ("a comparison", "mod", "and", "or", "is", "in", "not", "to", *"+-*/.[(")
# Hints for characters and words that people bring from other languages and from word processors.
_HABITS = {
    "!": "Write `is not`, or `not`.",
    "%": "For a remainder, write `mod`.",
    "&": "Write `and`.",
    "|": "Write `or`.",
    ";": "Put each statement on a line of its own.",
    **dict.fromkeys("{}", "A block is marked by indentation alone, and a list by [brackets]."),
    **dict.fromkeys("'‘’“”„「」＂", 'Put text between plain double quotes: "like this".'),
    **dict.fromkeys("–—−", "Write a plain `-`."),
}
_OPENING_HABITS = {
    "elif": "Write `else if`.",
    "break": "To leave a loop, write `stop`.",
    "continue": "To pass over some items, write `for NAME in LIST where TEST`.",
    "def": "Write `define` for a value, or `to` for something that is done.",
    "/": "A comment starts with `#`.",
}
_PAIRS = (
    "Write `each TYPE has`, or `zone ... for each TYPE`. For one of each pair, let the type be a piece: "
    '`piece Pair "pair" for each owner: Player, kind: Kind`.'
)


def unexpected_character(error: UnexpectedCharacters) -> ParseFault:
    if error.char == '"':
        return unclosed_text(error.line, error.column)
    hint = _HABITS.get(error.char, "Remove it, or put it in quotes if it is text.")
    if error.char.isalnum() or error.char == "_":
        hint = "A name starts with a letter, and holds only A to Z, digits, `_` and `-`. Text in quotes is free."
    return ParseFault(error.line, error.column, f"the character `{error.char}` cannot stand here", hint)


def unexpected_token(
    tokens: Sequence[Token], index: int, expected: Collection[str], openers: Collection[str]
) -> ParseFault:
    """`expected` describes what could stand at `index`. `openers` are the keywords that could start its line."""
    token = tokens[index]
    if list(expected) == ["an indented line"]:
        heading = tokens[line_start(tokens, index - 1)]
        hint = "Indent what belongs to it, or remove it."
        return ParseFault.at(heading, "this line needs indented lines under it", hint, "no block")
    if token.type == "_INDENT":
        hint = "Line it up with the line above. To carry a long line on, put brackets round its value."
        return ParseFault.at(token, "this line is indented too far", hint, "indent")
    start = line_start(tokens, index)
    if tokens[start].type == "NAME" and tokens[start + 1] == "has" and "each" in openers:
        return ParseFault.at(tokens[start], "`each` is missing here", f"Write `each {tokens[start]} has`.")
    habit = _habit_hint(tokens, index)
    starts_badly = index - start < 2 and tokens[start] not in openers and not (habit and token in ("*", "/"))
    if starts_badly and (fault := _bad_first_word(tokens[start], openers)):
        return fault
    form = FORMS.get(tokens[start]) if tokens[start] in openers else None
    hint = habit or _expected_hint(token, expected, form)
    if token.type in (*LINE_BREAKS, "$END"):
        return ParseFault.at(token, "something is missing here", hint)
    shown = "this text" if token.type == "STRING" else f"`{token}`"
    return ParseFault.at(token, f"{shown} was not expected here", hint)


def line_start(tokens: Sequence[Token], index: int) -> int:
    while index and tokens[index - 1].type not in LINE_BREAKS:
        index -= 1
    return index


def _bad_first_word(word: Token, openers: Collection[str]) -> ParseFault | None:
    if not openers:
        return None
    if word in HOMES:
        return ParseFault.at(word, f"`{word}` cannot stand here", f"It belongs {HOMES[word]}.", "misplaced")
    close = nearest_name(word, openers)
    if hint := _OPENING_HABITS.get(word) or (close and f"Did you mean `{close}`?"):
        return ParseFault.at(word, f"a line cannot start with `{word}`", hint)
    if word.type == "NAME" and "let" in openers:
        hint = f"To change it, write `{word} = VALUE`. To do it, write `{word}(...)`, with brackets."
        return ParseFault.at(word, f"this line does nothing with `{word}`", hint)
    shown = "text" if word.type == "STRING" else f"`{word}`"
    return ParseFault.at(
        word, f"a line cannot start with {shown} here", f"Start it with: {', '.join(sorted(openers))}."
    )


def _habit_hint(tokens: Sequence[Token], index: int) -> str | None:
    token, before, after = tokens[index], tokens[index - 1], tokens[min(index + 1, len(tokens) - 1)]
    line = tokens[line_start(tokens, index) : index + 1]
    if token == "=" and (after == "=" or line[0] in ("if", "while", "require", "expect")):
        return "To compare, write `is` or `is not`."
    if token in ("*", "/") and after == "=":
        return f"Write it out: `NAME = NAME {token} VALUE`."
    if token == "else" and line[0] in ("require", "refuse", "reveal"):
        return "Put the reason on a line of its own, indented under this one."
    if line[0] == "repeat" and len(line) == 2 and token.type in ("INT", "NAME"):
        return f"To do it so many times, write `for n in 1 to {token}`."
    if line[0] == "board" and token.type == "NAME" and (before == "by" or after == "by"):
        return "Write the size in digits: `board square 8 by 8`. For several sizes, let the box draw the boards."
    if line[0] == "on" and (before, token) == ("(", ")"):
        return "A verb with no details needs no brackets."
    if line[0] == "deal" and token.type == "_NL" and "to" in line and "into" not in line:
        return "Write `into`, not `to`."
    if (token == "," and line[-3:-2] == ["each"]) or (before, token) == ("for", "each"):
        return _PAIRS if line[0] in ("each", "zone", "var") or line[1] == ":" else None
    if token == ":" and after.type == "_NL":
        return "A line that opens a block needs no colon."
    if token.type == "INT" and before == ".":
        return "Numbers are whole. Count in halves or tenths if you must."
    if token.type == "COMPARE" and any(earlier.type == "COMPARE" for earlier in line[:-1]):
        return "Make one comparison at a time, and join them with `and`."
    if token.type == "_NL" and before in ("and", "or", "+", "-", "=", ",", "where", "with"):
        return "Finish the line. To carry a long line on, put brackets round its value."
    return None


def _expected_hint(token: Token, expected: Collection[str], form: str | None) -> str:
    if token.type == "NAME" and (close := nearest_name(token, [word[1:-1] for word in expected if word[0] == "`"])):
        return f"Did you mean `{close}`?"
    if "`true`" in expected:
        wanted = ["a value"]
    else:
        # After a value, any operator could follow; listing them would bury the useful words.
        wanted = sorted(word for word in expected if "`mod`" not in expected or word.strip("`") not in _OPERATORS)
    hints = []
    if not form or 0 < len(wanted) <= _MAX_LISTED:
        hints.append(f"Expected {' or '.join(wanted)}.")
    if form:
        hints.append(f"The usual form is `{form}`.")
    return " ".join(hints)
