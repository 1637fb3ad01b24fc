"""Names, strings, files and shapes that must do no harm."""

import keyword
from collections.abc import Callable
from pathlib import Path

import pytest

from dsl.games import HEADING, compiled, diagnostics, refereed, written
from ruleloom import limits
from ruleloom.authoring import write_compiled
from ruleloom.dsl.syntax.parser import keywords
from ruleloom.dsl.syntax.soft_keywords import BRACKET_WORDS, VALUE_WORDS
from ruleloom.loading import load_game
from ruleloom.play.match import Match

RULE = 'verb go "go"\nrule r "R"\n  say "S."\n'
GENERATED = ["s", "who", "details", "found", "refusal", "back", "BUDGET", "STEP", "POINTS", "bind_box", "a-b", "a_b"]


def test_any_word_can_name_a_value_and_a_procedure(tmp_path: Path) -> None:
    words = sorted({*keywords(), *keyword.kwlist, *GENERATED} - {*VALUE_WORDS, *BRACKET_WORDS})
    # After a block, the most keywords could come next.
    procedures = "".join(
        f"  to {word}({word}: Number)\n    let {word} = {word} + 1\n    if {word} > 0\n      {word} += 1\n"
        f"    {word} += 1\n    score {word} for winner_\n"
        for word in words
    )
    calls = "".join(f"    if true\n      let x = 0\n    {word}(1)\n" for word in words)
    spec = HEADING + "const winner_ = first(Player)\n" + RULE + procedures + "  play\n" + calls
    assert Match(compiled(tmp_path, spec)).scores()["Seat1"] == 4 * len(words)


def test_a_define_may_take_the_name_of_a_function(tmp_path: Path) -> None:
    spec = HEADING + "define abs(n: Number) = 7\n" + RULE + "  play\n    score abs(-1) for first(Player)\n"
    assert Match(compiled(tmp_path, spec)).scores()["Seat1"] == 7


@pytest.mark.parametrize("name", ['"""\nraise SystemExit #.rules', "規則 1:2 {x} 'a\\.rules"])
def test_odd_strings_and_file_names_stay_data(name: str, tmp_path: Path) -> None:
    odd = r"\"\"\" ''' \\ %s {{0}} <b> \\N 鴨"
    spec = HEADING + 'table Row "row" from rows\n  key id: Word "Id."\n' + RULE.replace("S.", odd)
    spec += f'  play\n    if false\n      let row = Row("{odd}")\n'
    game = load_game(written(tmp_path / "game", spec, name))
    assert game.voice().text("rule.r") == "\"\"\" ''' \\ %s {0} <b> \\N 鴨"
    referee = write_compiled(game, tmp_path)[0]
    module: dict[str, object] = {}
    exec(referee.read_text(encoding="utf-8"), module)
    assert {file for file, _ in module["LINES"].values()} == {name}


def test_a_terminal_is_sent_no_control_characters(tmp_path: Path) -> None:
    (report,) = diagnostics(tmp_path, HEADING + RULE + "  play\n    let x = 1 \x1b[2J\u202e\n")
    assert all(line.isprintable() for line in report.split("\n"))


def nested(depth: int) -> str:
    return "".join(f"{'  ' * at}for x{at} in [1]\n" for at in range(depth)) + "  " * depth + "let y = 1"


DEEP: dict[str, tuple[Callable[[int], str], int]] = {
    "blocks": (nested, limits.NESTING - 3),
    "brackets": (lambda n: "let x = " + "(" * n + "1" + ")" * n, limits.NESTING),
    "sums": (lambda n: "let x = [1]" + " + 1" * n, 80),
    "signs": (lambda n: "let x = " + "not " * n + "true", 80),
    "queries": (lambda n: "let x = " + "sum y in [1] give " * n + "1", 40),
    "branches": (lambda n: "if false\n  return\n" + "else if false\n  end the game\n" * n + "return", 80),
    "lists": (lambda n: "let x0 = 1" + "".join(f"\nlet x{at + 1} = [x{at}]" for at in range(n)), limits.LIST_DEPTH),
}


@pytest.mark.parametrize("kind", DEEP)
def test_depth_works_up_to_its_limit_and_is_one_error_beyond(kind: str, tmp_path: Path) -> None:
    make, most = DEEP[kind]
    deep, deeper = (HEADING + RULE + "  play\n    " + make(n).replace("\n", "\n    ") + "\n" for n in (most, 200))
    assert Match(compiled(tmp_path, deep)).outcome()
    (report,) = diagnostics(tmp_path, deeper)
    assert "which is the limit" in report


@pytest.mark.parametrize(("count", "step"), [(60, "f{0}() + 1"), (30, "f{0}() + f{0}()")])
@pytest.mark.parametrize("order", [1, -1])
def test_long_chains_of_calls_are_refused(count: int, step: str, order: int, tmp_path: Path) -> None:
    defines = ["define f0() = 1\n", *(f"define f{at + 1}() = {step.format(at)}\n" for at in range(count))]
    spec = HEADING + "".join(defines[::order]) + RULE + f"  running score of p = f{count}()\n  play\n    return\n"
    (report,) = diagnostics(tmp_path, spec)
    assert "which is the limit" in report


def test_a_game_does_not_wait_for_a_verb_that_is_not_on_offer(tmp_path: Path) -> None:
    play = "  play\n    for player in Player\n      choose by player\n        on go\n"
    spec = HEADING + 'verb swap "swap"\n' + RULE + play + "        on swap if player is last(Player)\n"
    game = compiled(tmp_path / "toy", spec)
    reports = refereed(game, "Players: Ann, Bob\nAnn swap\n", tmp_path)
    reports += refereed(game, "Players: Ann, Bob\nAnn go\n", tmp_path)
    say = game.voice("en", game.settings(2)).say
    assert say(reports[0].findings[0].message).endswith("The game waits for Ann: go.")
    assert say(reports[1].judgement.waiting_for()) == "The game waits for Bob: go, swap."
