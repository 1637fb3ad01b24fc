"""Zones with an order, and claims, as an author and a referee meet them."""

import re
from contextlib import nullcontext

import pytest

import ruleloom
from dsl.games import HEADING, ROOT, compiled, diagnostics, refereed, simulated
from ruleloom.errors import RuleloomError
from ruleloom.referee.diagnosis.edited_log import Trials
from ruleloom.referee.search.cursor import Cursor

REFERENCE = (ROOT / "docs" / "language.md").read_text(encoding="utf-8")
SPARKS = re.search(r"```rules\n(format 1\n\ngame sparks.*?)```", REFERENCE, re.DOTALL)[1]
LATE_START = """
counter round "Round {n}"
start later at round 2 to 9 for each player
  has reds(number: 0 to 3) "reds"
    write 0 where false
    player.reds = number
  then
    put Card + Card into deck
    for player in Player
      deal 3 from deck into player.hand
      reveal at least player.reds of (each card in Card where card.colour is red) from player.hand
each Player has
  reds: Number
"""
ROWS = (
    HEADING
    + """
enum Card "card"
  ace "ace"
  king "king"
  queen "queen"
numbers Row "row" 3 to 4
zone deck "the deck" of Card face down in order
zone cards "row {owner}" of Card face down for each Row
zone shown "the shown cards" of Card face up in order
verb take(row: Row, card: Card) "take"
verb few(row: Row) "few"
verb back(row: Row, some: set of Card) "back"
verb turn(card: Card) "turn"

view table "Table" as table
  show pile for row in Row
    held "Held" = count(row.cards)
    last "Last" = top(shown)

rule turns "Turns"
  say "Take turns."
  play
    put [ace, ace, king, king, queen] into deck
    deal 2 from deck into 3.cards
    deal 2 from deck into (2 + 2).cards
    for player in Player + Player + Player
      choose by player
        on take(row, card)
          reveal card from row.cards
          put card into shown
        on few(row)
          reveal at most 1 of [ace, king] from row.cards
        on back(row, some)
          deal some from row.cards into deck
        on turn(card)
          reveal card from top(deck)
          put card into bottom(shown)
        on nothing
"""
)


@pytest.fixture(scope="module")
def sparks(tmp_path_factory):
    source = SPARKS.replace("    while any(deck)\n", "    while any(deck)\n      next round\n      start here later\n")
    return compiled(tmp_path_factory.mktemp("sparks"), source + LATE_START)


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    return compiled(tmp_path_factory.mktemp("rows"), ROWS)


def review(game, folder, events):
    path = folder / "played.log"
    path.write_text("Players: Ann, Bob\n" + events.replace("; ", "\n"), encoding="utf-8")
    (checked,) = ruleloom.check_logs(path, game.folder, questions=False)
    return checked.as_json()


def error(game, folder, events):
    findings = review(game, folder, events)["findings"]
    return next(((found["line"], found["message"]) for found in findings if found["severity"] == "error"), None)


@pytest.mark.parametrize(
    ("events", "line", "message"),
    [
        (
            "Ann hint Bob red 1; Bob play 3 blue 1; Ann hint Bob blue 1 3; Bob play 2 blue 2",
            5,
            "No deal puts card blue 2 in position 2 of Bob's hand. That follows from line 2.",
        ),
        (
            "Ann pair Bob 1 2; Bob play 1 red 3; Ann play 1 red 1; Bob play 2 blue 4",
            5,
            "No deal puts card blue 4 in position 2 of Bob's hand. That follows from line 2.",
        ),
        (
            "Ann hint Bob red 1 2; Bob bury 3; Ann hint Bob blue 1 2",
            4,
            "No deal puts exactly 2 of these in positions 1, 2 of Bob's hand: blue 1, blue 2, blue 3, blue 4. "
            "That follows from line 2.",
        ),
        (
            "Ann play 1 red 1; Bob play 1 red 1; Ann play 2 red 1",
            4,
            "No deal puts card red 1 in position 2 of Ann's hand. It was last seen on line 3, "
            "and can now only be in: the red pile.",
        ),
        (
            "From: round 3; Ann has: reds 3; Bob has: reds 0; Ann play 2 blue 1",
            5,
            "No deal puts card blue 1 in position 2 of Ann's hand. That follows from line 2.",
        ),
        (
            "Ann hint Bob red 1; From: round 3; Ann has:; Bob has:; Ann hint Bob red 2; Bob play 1 red 1",
            7,
            "No deal puts card red 1 in position 1 of Bob's hand. That follows from line 6.",
        ),
    ],
)
def test_a_finding_names_the_line_that_rules_a_card_out(sparks, tmp_path, events, line, message):
    assert error(sparks, tmp_path, events) == (line, message)


def test_a_buried_card_comes_back_with_what_is_known_of_it(sparks, tmp_path):
    events = "Ann hint Bob red 1; Bob bury 1; " + "Ann bury 1; Bob bury 1; " * 5 + "Ann bury 1; Bob play 1 "
    assert error(sparks, tmp_path, events + "red 1") is None
    assert error(sparks, tmp_path, events + "blue 1")[1].endswith("That follows from line 2.")


def test_a_missed_position_is_settled_by_later_events(sparks, tmp_path):
    events = "Ann hint Bob red 3 ?; Bob play 1 red 1; Ann bury 1; Bob play 2 "
    assert error(sparks, tmp_path, events + "blue 1") is None
    assert error(sparks, tmp_path, events + "red 2")[0] == 5


def test_could_is_one_short_line_with_each_verb(sparks, tmp_path):
    (finding,) = review(sparks, tmp_path, "Ann hint Bob red 1; Bob play 1 blue 1")["findings"]
    assert finding["notes"] == ["Bob could: play 1 red 1, bury 1, hint Ann red 1, pair Ann 1 2, …"]


def test_a_match_offers_only_the_cards_that_a_position_can_hold(sparks):
    match = ruleloom.Match(sparks, ["Ann", "Bob"])
    match.push("Ann hint Bob red 1")
    plays = [event for event in match.legal_events(None) if event.startswith("Bob play 1")]
    assert plays == [f"Bob play 1 red {rank}" for rank in range(1, 5)]


@pytest.mark.parametrize(
    ("events", "found"),
    [
        ("Ann few 3; Bob take 4 queen", (3, "No deal puts card queen in row 4. That follows from line 2.")),
        (
            "Ann few 3; Bob few 4",
            (3, "Every deal puts more than 1 of these in row 4: ace, king. That follows from line 2."),
        ),
        ("Ann turn ace; Bob turn king", (3, "There is no such position: the deck holds 0. That follows from line 2.")),
        ("Ann back 3 ace ?; Bob turn king; Ann turn ace; Bob turn queen", None),
        (
            "Ann back 3 ace ?; Bob turn king; Ann turn queen",
            (4, "No deal puts card queen in position 1 of the deck. That follows from line 3."),
        ),
    ],
)
def test_counts_and_zones_for_each_number(rows, tmp_path, events, found):
    assert error(rows, tmp_path, events) == found


def test_simulated_games_are_legal(rows, tmp_path):
    assert {report.verdict for report in refereed(rows, simulated(rows, 10), tmp_path)} == {"legal"}


def test_a_number_without_a_zone_is_the_specs_fault(tmp_path):
    game = compiled(tmp_path, ROWS.replace("take(row: Row", "take(row: 3 to 5"))
    with pytest.raises(RuleloomError, match="5 is not one of the numbers that have this zone"):
        ruleloom.Match(game, ["Ann", "Bob"]).push("Ann take 5 ace")


@pytest.mark.parametrize(
    ("statement", "complaint"),
    [
        ("reveal card from row.cards[1]", "this zone has no order"),
        ("deal 1 from deck[1 to 2] into row.cards", "pieces move from and to one position"),
        ("shuffle top(deck) into deck", "only a whole zone can be shuffled"),
        ("require top(deck) is ace", "this zone is face down"),
        ("reveal deck[1] matches deck[2] by suit", "there is no part of Card named `suit`"),
    ],
)
def test_misuse_is_explained(tmp_path, statement, complaint):
    (report,) = diagnostics(tmp_path, ROWS.replace("reveal card from row.cards", statement))
    assert complaint in report


def test_the_new_keywords_are_still_names(tmp_path):
    lines = [
        f"let {name} = card\n          reveal {name} from row.cards" for name in ("at", "exactly", "matches", "top")
    ]
    assert diagnostics(tmp_path, ROWS.replace("reveal card from row.cards", "\n          ".join(lines))) == []


def test_the_search_for_a_slip_pays_for_hidden_pieces_and_loops_the_same_each_time(sparks, tmp_path):
    (report,) = refereed(sparks, "Players: Ann, Bob\nAnn hint Bob red 1\nBob bury 2\nAnn pair Bob 1 3\n", tmp_path)

    def cost(metered):
        trials = Trials(report.setup, report.judgement.body, report.players, steps=1_000)
        with trials.metering() if metered else nullcontext():
            assert trials.allows_rest(Cursor.at(trials.walker, trials.walker.start()), 0)
        return 1_000 - trials.walker.allowance

    assert cost(metered=True) == cost(metered=True) > 5 * cost(metered=False)
