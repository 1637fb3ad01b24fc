"""`From:`: starting later, and going on after a gap."""

import csv
import io
import json
import random

import pytest

from ruleloom import simulate
from ruleloom.batch.checker import Checker, CheckOptions
from ruleloom.cli import main
from ruleloom.errors import RuleloomError
from ruleloom.files import Source
from ruleloom.reports.position import Position
from ruleloom.reports.review import Review

CHECKER = Checker(CheckOptions())
DRAKE = "Game: francis-drake\nBox: practice\nPlayers: Red, Blue, Green\n"
DUCKS = "Game: duck-duck-go\nBox: practice\nBoard: pond\nPlayers: Pip, Dot\n"
REVERSI = "Game: reversi\n"
THIRD = "From: voyage 3\nRed has: points 23, gold 1\nBlue has: points 23, silver 2, invested\nGreen has: points 31\n"
STREET = (
    "Street: goods, shipyard, crew-b, guns-a, guns-b, governor, supplies-a, drake, informer, crew-a, admiral, "
    "pinnace, hind, supplies-b, tavern, queen\n"
)
FIFTH = "From: round 5\nPip has: duck D4 NE, yellow\nDot has: duck F6 S\n"
OPENING = "From: position\nBlack has: discs D5 E4, turn\nWhite has: discs D4 E5\n"


def source(text):
    return Source("game.log", None, text.encode())


def judged(text):
    (report,) = CHECKER.check(source(text))
    return report


def first_error(text):
    report = judged(text)
    return report.verdict, report.first_error.line, report.voice().say(report.first_error.message)


@pytest.mark.parametrize(
    ("game", "table", "language"),
    [
        ("francis-drake", {"players": 3, "box": "practice"}, "zh-Hant"),
        ("francis-drake", {"players": 5, "box": "practice", "edition": "rulebook"}, "en"),
        ("duck-duck-go", {"players": 3, "box": "practice", "board": "pond"}, "en"),
        ("duck-duck-go", {"players": 2, "box": "practice", "board": "pond", "variant": "advanced"}, "zh-Hant"),
        ("duck-duck-go", {"players": 2, "box": "practice", "board": "tub", "variant": "two-ducks"}, "en"),
        ("reversi", {}, "en"),
    ],
)
def test_a_game_cut_at_random_is_never_accused_and_keeps_its_result(game, table, language):
    chance = random.Random(1)
    (text,) = simulate(game, seed=3, language=language, terse=language == "en", **table)
    whole, lines = judged(text), text.splitlines()
    first_event = whole.judgement.body.lines[0]
    for _ in range(2):
        cut = chance.randrange(len(lines) // 2, len(lines) - 3)
        written = Position(source(text), cut).as_log(language).splitlines()
        block = next(at for at, line in enumerate(written) if line.startswith(("From", "起自")))
        point = cut - (len(written) - block - 1 - len(whole.players))
        before_gap = lines[: chance.randrange(first_event, point - 1)]
        for opening in (written[:block], before_gap):
            report = judged("\n".join([*opening, *written[block:], *lines[cut:]]))
            assert (report.verdict, report.findings) == ("legal", [])
            assert (report.scores, report.winners) == (whole.scores, whole.winners)
            totals = [
                sum(row.points for row in report.ledger if row.seat == seat) for seat in range(len(whole.players))
            ]
            assert totals == list(report.scores.values())


@pytest.mark.parametrize("first", ["Red", "Blue"])
def test_tied_players_go_in_either_order(first):
    assert judged(f"{DRAKE}{THIRD}{STREET}{first} goods\n").verdict == "unfinished"


@pytest.mark.parametrize("first", ["Red", "Green"])
def test_a_tie_that_a_ruling_makes_goes_in_either_order(first):
    block = THIRD.replace("points 23, silver", "points 40, silver")
    assert judged(f"{DRAKE}{block}ruling Green -8\n{STREET}{first} goods\n").verdict == "unfinished"


def test_the_leader_cannot_go_first_and_an_investor_stays_used():
    assert judged(f"{DRAKE}{THIRD}{STREET}Green goods\n").first_error.rule == "turn-order"
    assert first_error(f"{DRAKE}{THIRD}{STREET}Blue investor\n")[2].endswith("before this part of the log.")


@pytest.mark.parametrize(
    ("text", "verdict", "line", "words"),
    [
        (DRAKE + THIRD.replace("Green has: points 31\n", ""), "undecided", 4, "for: Green"),
        (DRAKE + THIRD.replace("points 31", "gold 1"), "undecided", 7, "Green must also state: points"),
        (DRAKE + THIRD.replace("gold 1", "gold ?"), "undecided", 5, "Red must also state"),
        (DRAKE + THIRD.replace("gold 1", "gold 1, gold 2"), "unreadable", 5, "twice"),
        (DRAKE + THIRD.replace("silver", "silvre"), "unreadable", 6, "silver"),
        (DRAKE + THIRD + "Red has: points 1\n", "unreadable", 8, "on line 5"),
        (DRAKE + THIRD.replace("voyage 3", "voyage 4"), "unreadable", 4, "Voyage 2–3"),
        (DRAKE + THIRD.replace("Green has:", "Green:"), "unreadable", 7, "write “has”"),
        (DRAKE + THIRD.replace("points 31", "31 points"), "unreadable", 7, "31 after the word"),
        (DRAKE + "Red has: points 3\n", "unreadable", 4, "directly under"),
        (DRAKE + THIRD + STREET + THIRD, "unreadable", 9, "lies before"),
        (DRAKE + THIRD + THIRD.replace("voyage 3", "voyage 2"), "unreadable", 8, "lies before"),
        (DRAKE + "Voyage 3\n" + STREET + "Blue goods\n", "undecided", 4, "From: Voyage 3"),
        (DRAKE + "Voyage 3\nScore: Red 23\nStreet: goods\n", "undecided", 4, "silver/gold/jewel (number)"),
        (DUCKS + FIFTH.replace("F6", "D4"), "unreadable", 7, "Another piece is on D4"),
        (DUCKS + FIFTH.replace("F6", "Z26"), "unreadable", 7, "duck z26"),
        (DUCKS + FIFTH.replace("duck F6 S", "green"), "undecided", 7, "Dot must also state: duck"),
        (DUCKS + FIFTH + "Cards: Pip 13, Dot 13\n", "illegal", 8, "13"),
        (REVERSI + OPENING.replace(", turn", ""), "undecided", 2, "must state: turn"),
        (REVERSI + OPENING.replace("E5", "E5, turn"), "unreadable", 4, "Only one player"),
        (REVERSI + OPENING.replace("E5", "E5 E4"), "unreadable", 4, "E4 cannot hold two"),
        (REVERSI + OPENING.replace("discs D4 E5", "nothing"), "unreadable", 2, "D4, E5"),
        (REVERSI + OPENING.replace(" E5", ""), "unreadable", 2, "E5"),
        (REVERSI + "F5\nruling end\n" + OPENING, "unreadable", 4, "already ended"),
    ],
)
def test_a_faulty_block_is_explained_at_its_line(text, verdict, line, words):
    found = first_error(text)
    assert found[:2] == (verdict, line) and words in found[2]


@pytest.mark.parametrize(
    "block",
    [
        "起自：第三航程\nRed有：得分23，黃金1\nBlue 有 得分２３、銀2、已用贊助。\nGreen有:得分31\n",
        "1. FROM voyage 3\nRed has points 23 gold 1\nVoyage 3\n"
        "blue has: invested; silver 2; points 23\nGreen has:points 31\n",
    ],
)
def test_a_block_may_be_typed_in_many_ways(block):
    assert judged(DRAKE + block + "ruling end").scores == {"Red": 27, "Blue": 29, "Green": 31}


def test_names_and_titles_come_before_the_new_words():
    report = judged("From: Ann\nGame: reversi\nPlayers: From, 大有\nFrom: F5\n大有：F6\n")
    assert (report.verdict, report.about["title"], report.as_json()["complete"]) == ("unfinished", "From: Ann", True)
    block = "From: position\nFrom has: discs D5 E4, turn\n大有有：棋子 D4 E5\nFrom: F5\n"
    assert judged("Game: reversi\nPlayers: From, 大有\n" + block).scores == {"From": 4, "大有": 1}


def test_each_stretch_is_judged_by_itself():
    report = judged(f"{REVERSI}F5\nScore: Black 9, White 1\n{OPENING}D4\n{OPENING}F5\nScore: Black 4, White 1\n")
    assert [(finding.line, finding.rule, finding.follows) for finding in report.findings] == [
        (3, "score", None),
        (7, "cell-empty", None),
    ]
    assert report.scores == {"Black": 4, "White": 1}


def test_a_slip_after_a_gap_is_still_found():
    text = f"{REVERSI}F5\n{OPENING}Black F5\nBlack E6\n"
    slips = Review(judged(text), CHECKER, source(text)).as_text()
    assert "White place F6" in slips


def test_every_report_names_what_was_not_checked(tmp_path, capsys):
    log = tmp_path / "gap.log"
    log.write_text(f"{REVERSI}{OPENING}F5\n{OPENING}F5\n", encoding="utf-8")
    stretches = [
        "Not checked: everything before position (line 2).",
        "Not checked: the play between line 5 and position (line 6).",
    ]
    shown = {}
    for format in ("text", "csv", "html", "json"):
        main(["check", str(log), "--format", format])
        shown[format] = capsys.readouterr().out
        assert all(stretch in shown[format] for stretch in stretches), format
    assert json.loads(shown["json"])["complete"] is False
    assert len(list(csv.reader(io.StringIO(shown["csv"])))) == 2
    assert main(["show", str(log), "--line", "5", "--format", "log"]) == 0
    assert capsys.readouterr().out.endswith("From: position\nBlack has: discs E4 D5 E5 F5\nWhite has: discs D4, turn\n")


@pytest.mark.parametrize("cut", range(2, 8))
def test_the_rest_can_follow_a_cut_at_any_line_of_a_block(cut):
    text = f"{REVERSI}F5\n{OPENING}F5, F6\nE6\n"
    rest = "\n".join(text.splitlines()[cut:])
    report = judged(Position(source(text), cut).as_log() + rest)
    assert (report.findings, report.scores) == ([], {"Black": 5, "White": 2})


def test_a_game_with_no_points_says_so(tmp_path):
    (tmp_path / "game.rules").write_text(
        'format 1\ngame tiny "Tiny"\n  players 1\nverb go "go"\nrule go "Go"\n  say "Go."\n  play\n'
        "    choose by first(Player)\n      on go\n"
    )
    header = f"Game: {tmp_path}\nPlayers: Ann\n"
    assert "declare no point" in first_error(header + "From: round 2\nAnn has: points 3\n")[2]
    with pytest.raises(RuleloomError, match="declare no point"):
        Position(source(header + "Ann go\n")).as_log()
