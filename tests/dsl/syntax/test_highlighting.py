"""The editors' grammar colours the words that the parser takes as keywords, and no names."""

import json
import re

import pytest

from dsl.games import ROOT
from dsl.test_docs import RECIPES, REFERENCE, rules_in
from ruleloom.dsl.syntax.parser import keywords, parse

FOLDER = ROOT / "grammar"
MANIFEST = json.loads((FOLDER / "package.json").read_text("utf-8"))["contributes"]["grammars"][0]
GRAMMAR = json.loads((FOLDER / MANIFEST["path"]).read_text("utf-8"))
WORD = re.compile(r"[A-Za-z][\w-]*")
NOT_CODE = re.compile(r'"(?:[^"\\]|\\.)*"|#.*')
KEYWORDS_AS_NAMES = """
var first: Player
verb play(piece: Piece, from: Cell, to: Cell) "play"
enum Action "action"
  deal "deal"
  stop "stop"
rule score "Score"
  to deal(count: Number, side: Side)
    let end = first.score + count
    end += side.key
    next = from in hand and to is not end
    deal(count, side)
    for piece in order where piece.side is side
      put piece into table
    choose by first
      on play(piece, from, to) if no(row.line)
        score count for first because score
"""
RARE_KEYWORDS = """
summary
  text rest icon pear quote selling.rest
rule guessing "Guessing"
  play
    choose
      on blow(way) inferred
      otherwise when not can blow
        end the game
    reveal at most 1 of Card from deck
    let calm: Zone of Card = true and false
    repeat
      stop
    win player
    nobody wins
start noon "noon" for each player
  like morning
board square of Ground from fields
  tile of 4 cells with 1 side
  holds 4
"""


def coloured(source):
    """The keywords by line and column. As in TextMate, the earliest match wins, and of equals the first pattern."""
    patterns = [(re.compile(entry["match"]), entry) for entry in GRAMMAR["patterns"] if "match" in entry]
    found = {}
    for number, line in enumerate(code_of(source), 1):
        at = 0
        while matches := [(match, entry) for pattern, entry in patterns if (match := pattern.search(line, at))]:
            match, entry = min(matches, key=lambda pair: pair[0].start())
            for group in [0] if "constant.language" in entry.get("name", "") else map(int, entry.get("captures", ())):
                found |= {(number, word.start() + 1): word[0] for word in WORD.finditer(line, *match.span(group))}
            at = match.end()
    return found


def code_of(source):
    """The lines, without comments and with nothing but dots inside each text."""
    return NOT_CODE.sub(lambda text: re.sub(r'[^"\n]', ".", text[0]) if text[0][0] == '"' else "", source).split("\n")


def parsed(source):
    """The keywords by line and column: every word that the parser does not keep as a name."""
    result = parse({"game.rules": source})
    assert result.diagnostics == []
    spans = [node.span for tree in result.declarations for node in tree.walk() if node.kind == "NAME"]
    names = {(span.line, span.column) for span in spans}
    lines = enumerate(code_of(source), 1)
    words = {(number, word.start() + 1): word[0] for number, line in lines for word in WORD.finditer(line)}
    return {place: word for place, word in words.items() if place not in names}


@pytest.mark.parametrize("source", [rules_in("\n".join(RECIPES)), KEYWORDS_AS_NAMES], ids=["recipes", "names"])
def test_keywords_are_coloured_and_names_are_not(source):
    assert coloured(source) == parsed(source)


def test_every_keyword_is_coloured():
    source = rules_in(REFERENCE) + RARE_KEYWORDS
    found = coloured(source)
    assert found == parsed(source)
    assert set(found.values()) == set(keywords())


def test_the_manifest_names_the_grammar():
    assert MANIFEST["scopeName"] == GRAMMAR["scopeName"]
