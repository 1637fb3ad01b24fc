"""Small games of different kinds, as a hobbyist would write them."""

from pathlib import Path

import pytest

from dsl.games import GOOD, HEADING, HERE, compiled, refereed, simulated
from ruleloom.errors import RuleloomError
from ruleloom.loading import load_game
from ruleloom.play.match import IllegalEvent, Match


def played(name: str, players: str, events: str, **settings: object) -> Match:
    match = Match(HERE / "good" / name, players.split(), box="practice", **settings)
    for event in filter(None, events.split(", ")):
        match.push(event)
    return match


@pytest.mark.parametrize("name", GOOD)
def test_a_simulated_game_is_legal(name: str, tmp_path: Path) -> None:
    game = load_game(HERE / "good" / name)
    fewest, most = game.rules["players"]
    log = simulated(game, 4, most) + simulated(game, 4, fewest, terse=True)
    assert [report.verdict for report in refereed(game, log, tmp_path)] == ["legal"] * 8


@pytest.mark.parametrize(
    ("name", "players", "events", "last", "rule"),
    [
        ("tricks", "A B E F", "A 5 clubs, B 9 hearts, E 2 clubs, F 3 clubs, A 6 clubs", "B 7 clubs", "held"),
        ("tricks", "A B E F", "A 5 clubs", "B 5 clubs", "held"),
        ("pass-along", "A B C D", "D show 4, C show 4, B show 4", "A show 4", "round"),
        ("sealed-bid", "A B", "B 9, A 2", "B 2", "afford"),
        ("sealed-bid", "A B", "B 9", "B 1", "turn-order"),
        ("press-on", "A B", "weather fair", "A bank", "turn"),
        ("four-up", "Red Yellow", "1, 1, 1, 1, 1, 1", "1", "room"),
        ("slide", "South North", "", "South B4 B3", "sliding"),
        ("slide", "South North", "", "South pass", "turns"),
        ("accuse", "A B C", "", "A accuses A cook", "accusing"),
        ("accuse", "A B C", "A accuse C cook, C denies, B accuse C cook", "C admits", "honesty"),
        ("accuse", "A B C", "A accuse C cook, C admits, B accuse C cook", "C denies", "honesty"),
        ("market", "A B", "supply fish, A walk B1", "A buy silk", "buying"),
    ],
)
def test_the_broken_rule_is_named(name: str, players: str, events: str, last: str, rule: str) -> None:
    match = played(name, players, events)
    with pytest.raises(IllegalEvent) as refusal:
        match.push(last)
    assert refusal.value.rule == rule


def test_the_last_player_without_a_suit_must_hold_it() -> None:
    match = played("tricks", "A B E F", "A 1 c, B 1 h, E 2 h, F 3 h")
    assert match.scores() == {"A": 3, "B": 0, "E": 0, "F": 0}
    with pytest.raises(IllegalEvent, match="No deal"):
        match.push("A 4 h")  # A alone can hold the other twelve clubs, which fill the hand


@pytest.mark.parametrize(("tie", "scores"), [("nobody", {"A": 2, "B": 2}), ("all", {"A": 12, "B": 12})])
def test_a_reading_may_be_named_none(tie: str, scores: dict[str, int]) -> None:
    match = played("sealed-bid", "A B", ", ".join(["A 1, B 1"] * 4), readings={"tie": tie})
    assert match.outcome() == (scores, ["A", "B"])


def test_winners_break_a_tie() -> None:
    match = played("sealed-bid", "A B", "A 0, B 3, A 0, B 3, A 0, B 0, A 1, B 0")
    assert match.outcome() == ({"A": 4, "B": 4}, ["A"])


def test_a_seat_names_its_player_in_a_detail(tmp_path: Path) -> None:
    spec = HEADING + '  seats Red, Blue\nverb help(friend: Player) "help"\nrule r "R"\n  say "S."\n  play\n'
    match = Match(
        compiled(tmp_path, spec + "    choose by Red\n      on help(friend)\n        win friend\n"), ["A", "B"]
    )
    match.push("A help Blue")
    assert match.outcome() == ({"A": 0, "B": 0}, ["B"])


def toy(body: str, declarations: str = "", rule: str = "") -> str:
    lines = "".join(f"    {line}\n" for line in body.split("\n"))
    return f'{HEADING}verb go "go"\n{declarations}\nrule r "R"\n  say "S."\n{rule}\n  play\n{lines}'


def test_what_the_reference_says_of_values(tmp_path: Path) -> None:
    facts = [
        "-7 / 2 is -4 and -7 mod 2 is 1 and abs(-3) is 3 and 2 + 3 * 4 - 1 is 13",
        "last([1, 2]) is 2 and last(1 to 0) is none and reversed(1 to 3) is [3, 2, 1]",
        "[1, 2, 1] - 1 is [2, 1] and [1] + [2] + 3 is 1 to 3 and position(5, [4, 5, 5]) is 2",
        "highest(1 to 0) is 0 and lowest(4, 2, 3) is 2 and sum(copies(2, 3)) is 6",
        "(all x in 1 to 0 where false) and not (all x in [1, 2] where x > 1)",
        "(each x in 1 to 4 sort by x mod 2 then by -x give x * 10) is [40, 20, 30, 10]",
        "right_of(left_of(first(Player))) is first(Player) and clockwise_from(last(Player))[2] is first(Player)",
        'ray(Cell("B2"), E) is [Cell("C2"), Cell("D2")] and neighbour(Cell("A1"), N) is none and turned(NW, 2) is NE',
        'distance(Cell("A1"), Cell("C3"), cells) is 2 and distance(Cell("A1"), Cell("C3"), []) is none',
        'first(lines_through(Cell("A1"), [Cell("B1"), Cell("C1")])).beyond is Cell("D1")',
        'no(lines_through(Cell("A1"), ray(Cell("A1"), E))) and count(set([N, N, S])) is 2',
        "not (1 + 1 is none)",
    ]
    body = "\n".join(f"if {fact}\n  score {2**at} for first(Player)" for at, fact in enumerate(facts))
    points = Match(compiled(tmp_path, toy(body, "board square 4 by 4"))).scores()["Seat1"]
    assert [fact for at, fact in enumerate(facts) if not points >> at & 1] == []


def test_a_guard_may_follow_what_only_might_end_the_game(tmp_path: Path) -> None:
    body = "choose by first(Player)\n  on go\n    maybe_win()\n    require false"
    match = Match(compiled(tmp_path, toy(body, rule="  to maybe_win()\n    if false\n      win first(Player)")))
    assert match.legal_events() == []


def test_nobody_need_win(tmp_path: Path) -> None:
    game = compiled(tmp_path, toy("choose by first(Player)\n  on go", rule="  winners are []"))
    (report,) = refereed(game, simulated(game, 1), tmp_path)
    assert (report.verdict, report.winners) == ("legal", [])


@pytest.mark.parametrize(
    ("declarations", "body", "line", "cause"),
    [
        ("const k = 1 / (count(Player) - 2)", "let x = k", 5, "divides by zero"),
        ("var v: Number = [1][2]", "let x = v", 5, "no item 2"),
        ('numbers P "p" 1 to 3\nzone z "z" of P face down', "put 99999999999 into z", 11, "not one of the numbers"),
        ("", "let x = 1\nrepeat\n  for y in Player\n    x += 1", 11, "A loop ran"),
    ],
)
def test_a_fault_in_play_names_its_line(declarations: str, body: str, line: int, cause: str, tmp_path: Path) -> None:
    with pytest.raises(RuleloomError, match=cause) as fault:
        Match(compiled(tmp_path, toy(body, declarations)))
    assert fault.value.line == line
