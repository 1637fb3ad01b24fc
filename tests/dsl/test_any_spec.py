"""Random edits to a spec give diagnostics, or a game that plays or says clearly why it cannot."""

import random
import re
import shutil
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import pytest

from dsl.games import GOOD, HERE, refereed, simulated, source_of, written
from ruleloom import limits
from ruleloom.dsl.syntax.parser import keywords
from ruleloom.errors import RuleloomError, SpecError
from ruleloom.loading import load_game

TOKEN = re.compile(r'"[^"]*"|[A-Za-z][\w-]*|\d+|[+\-<>]=|\S')
VALUES = ["none", "[]", "0", "-1", "true", "999999", "Player", "first(Player)", "[none]", "[[]]", "(1 to 3)", "written"]
WRAPS = ["first({})", "count({})", "set({})", "last({})", "[{}]", "{}[1]", "-{}", "not {}", "copies({}, 2)", "sum({})"]
WRAPS += ["({0} + {0})", "({0} - {0})", "(if true then {} else none)", "(each x in {})", "(first x in [{}])"]


def edit_token(text: str, chance: random.Random) -> str:
    tokens = list(TOKEN.finditer(text))
    token = chance.choice(tokens)
    others = [chance.choice(tokens)[0], chance.choice(keywords()), "", f"{token[0]} {token[0]}"]
    return text[: token.start()] + chance.choice(others) + text[token.end() :]


def edit_value(text: str, chance: random.Random) -> str:
    """These edits keep the syntax, so they reach the checker and often the referee."""
    words = list(re.finditer(r"(?<![\w.\"{\[-])(?<!^)(?<!  )([a-z_]+|[A-Z]\w*|\d+)(?![\w(:-])", text, re.MULTILINE))
    names = [word for word in words if word[0] not in keywords() and text.count('"', 0, word.start()) % 2 == 0]
    at = chance.randrange(len(names))
    name, near = names[at], chance.choice(names[max(at - 6, 0) : at + 6])
    new = chance.choice([near[0], chance.choice(VALUES), chance.choice(WRAPS).format(name[0])])
    return text[: name.start()] + new + text[name.end() :]


def edit_line(text: str, chance: random.Random) -> str:
    lines = text.split("\n")
    at = chance.randrange(len(lines))
    indent = lines[at][: len(lines[at]) - len(lines[at].lstrip())]
    other = indent + chance.choice([*lines, *["stop", "return", "end the game", "on nothing", "refuse"] * 3]).strip()
    marked = lines[at] + chance.choice([" forced", " inferred", " when false", " if false"])
    lines[at : at + 1] = chance.choice([[], [lines[at]] * 2, [other], [other, lines[at]], [marked]])
    return "\n".join(lines)


def edit_indentation(text: str, chance: random.Random) -> str:
    lines = text.split("\n")
    at = chance.randrange(len(lines))
    lines[at] = chance.choice([lines[at][2:], lines[at][1:], "  " + lines[at], "\t" + lines[at].lstrip()])
    return "\n".join(lines)


def edit_bytes(text: str, chance: random.Random) -> str:
    at = chance.randrange(len(text))
    odd = chance.choice([*'"\\#(){}[]\n\r\t\0\x1b\xa0\u2028\u202e\u200b鴨', "\udcff", ""])
    return text[:at] + odd + text[at + chance.choice([0, 1, 1, 40, len(text)]) :]


EDITS: list[Callable[[str, random.Random], str]] = [edit_token, edit_indentation, edit_bytes]
EDITS += [edit_value, edit_line] * 3


def outcome(folder: Path, text: str, chance: random.Random) -> str:
    for edit in sorted(chance.choices(EDITS, k=chance.choice([1, 1, 1, 2, 4])), key=lambda edit: edit is edit_bytes):
        text = edit(text, chance) or "?"
    try:
        game = load_game(written(folder, text.encode("utf-8", "surrogateescape")))
        log = simulated(game, 2, terse=chance.random() < 0.5)
    except SpecError as error:
        assert all("\n  hint: " in report and "Unread" not in report for report in error.reports)
        return "diagnostics"
    except RuleloomError as error:
        assert str(error)
        return "error"
    for report in refereed(game, log, folder):
        assert report.verdict == "legal" or report.findings[0].rule == "search-limit", report.as_json()
    return "legal"


@pytest.mark.usefixtures("own_cache")
@pytest.mark.parametrize("name", GOOD)
@pytest.mark.sampled(2)
def test_random_edits(name: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    # An edit often makes a game endless, and the real limits would take seconds to say so.
    monkeypatch.setattr(limits, "LOOP_STEPS", 20_000)
    monkeypatch.setattr(limits, "EVENTS", 1_000)
    folder = shutil.copytree(HERE / "good" / name, tmp_path / name)
    outcomes = Counter(outcome(folder, source_of(name), random.Random(f"{name} {seed}")) for seed in range(30))
    assert outcomes["diagnostics"] and outcomes["legal"]
