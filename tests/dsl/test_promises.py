"""What the manual promises of any spec: its limits hold, and every way of judging a log agrees."""

import pytest

import ruleloom
from dsl.games import HEADING, compiled, refereed, simulated, written
from ruleloom import box_editor
from ruleloom.batch.snapshot import Snapshot
from ruleloom.cli import main
from ruleloom.errors import RuleloomError, RuleloomWarning

RULE = (
    HEADING
    + 'enum Suit "suit"\n  red "red"\n  blue "blue"\nverb go "go"\nverb tip "tip"\nrule play "Play"\n  say "Play."\n'
)


def playing(*lines):
    return RULE + "  play\n" + "".join(f"    {line}\n" for line in lines)


@pytest.mark.parametrize(
    ("items", "equal"), [("[blue, red]", True), ("[red, blue, red]", True), ("[red]", False), ("[]", False)]
)
def test_a_set_and_a_list_compare_alike_either_way(tmp_path, items, equal):
    tests = [f"both is {items}", f"{items} is both", f"not ({items} is not both)"]
    lines = [f"score (if {test} then 1 else 0) for first(Player)" for test in tests]
    match = ruleloom.Match(compiled(tmp_path, playing("let both = set([red, blue])", *lines)), ["Ann", "Bo"])
    assert match.scores()["Ann"] == (3 if equal else 0)


@pytest.mark.parametrize(
    "line",
    [
        "most += 1",
        "let less = -1 - most",
        "let total = sum([most, most])",
        "let total = sum player in Player give most",
        "score most for first(Player)",
    ],
)
def test_no_sum_passes_the_limit_on_numbers(tmp_path, line):
    source = playing("let most = 1000000 * 1000000", "score most + 1 - 1 for first(Player)", line)
    with pytest.raises(RuleloomError, match="1000000000000") as caught:
        ruleloom.Match(compiled(tmp_path, source))
    assert caught.value.line == source.count("\n")


def test_nested_loops_over_long_lists_use_up_the_budget(tmp_path, monkeypatch):
    monkeypatch.setattr("ruleloom.limits.LOOP_STEPS", 10_000)
    loops = ["for a in long", "  for b in long", "    for c in long", "      let d = c"]
    with pytest.raises(RuleloomError, match="10000"):
        ruleloom.Match(compiled(tmp_path, playing("let long = 1 to 5000", *loops)))


def verdicts(game, events, folder):
    (report,) = refereed(game, "Game: toy\nPlayers: Ann, Bo\n" + events, folder)
    return report.verdict, Snapshot(folder / "played.log", game=game.folder).report.verdict


def test_a_misused_otherwise_is_warned_of_and_judged_one_way(tmp_path):
    game = compiled(tmp_path, playing("choose by first(Player)", "  on go", "  otherwise when true", "    let a = 1"))
    assert verdicts(game, "Ann go\n", tmp_path) == verdicts(game, "", tmp_path) == ("legal", "legal")
    with pytest.warns(RuleloomWarning, match="in the rule play"):
        simulated(game, 1)


def test_what_is_open_at_any_time_waits_for_an_otherwise(tmp_path):
    skipped = ["choose by first(Player)", "  on go if false", "  otherwise when true", "    closed = true"]
    source = playing(*skipped, "choose by first(Player)", "  on go")
    game = compiled(tmp_path, source + "  var closed: Flag\n  at any time by player\n    on tip if not closed\n")
    assert verdicts(game, "Bo tip\nAnn go\n", tmp_path) == ("illegal", "illegal")


def test_compile_warns_of_a_missing_icon(tmp_path, capsys):
    folder = written(tmp_path / "toy", playing("let a = 1").replace("Play.", "Pay a [@coin]."))
    assert main(["compile", str(folder), "--out", str(tmp_path / "out")]) == 0
    assert "coin" in capsys.readouterr().err


def test_a_route_with_no_steps_is_a_wrong_cell(tmp_path):
    game, box = ruleloom.load_game("duck-duck-go"), tmp_path / "club"
    box_editor.new_box(game, box)
    with pytest.raises(RuleloomError, match="at least 1 item"):
        box_editor.set_cell(game, box, "cards", 3, "steps", "-")


@pytest.mark.parametrize(
    "call",
    [
        lambda: ruleloom.perft("reversi", -1),
        lambda: ruleloom.perft("reversi", 1.5),
        lambda: ruleloom.simulate("reversi", games=-1),
        lambda: ruleloom.Match("reversi").legal_events(-1),
    ],
)
def test_a_count_below_zero_is_refused(call):
    with pytest.raises(RuleloomError, match="whole number from 0"):
        call()


@pytest.mark.parametrize("line_end", ["\n", "\r", "\u2028"])
def test_a_line_break_never_reaches_a_matchs_log(line_end):
    match = ruleloom.Match("reversi")
    for event in (f"Black{line_end}F5", f"F5 # good{line_end}move"):
        with pytest.raises(ruleloom.UnreadableEvent):
            match.push(event)
    match.push(f"F5{line_end}")
    assert match.events == ["F5"]
    with pytest.raises(RuleloomError):
        ruleloom.Match("reversi", [f"Ann{line_end}Lee", "Bo"])
