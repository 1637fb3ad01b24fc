"""A spec that relies on its guards, as authors write them, met by logs and disputes that break those guards."""

import pytest

from dsl.games import compiled, refereed
from ruleloom.disputes import ask

SPEC = """format 1
game swaps "Swaps"
  players 2 to 3
enum Suit "suit"
  red "red"
  blue "blue"
numbers Rank "rank" 1 to 3
piece Card "card" for each suit: Suit, rank: Rank
zone deck "the deck" of Card face down in order
zone hand "{owner}'s hand" of Card face down for each Player
var kept: Card
var suits: set of Suit
verb bury(card: Card) "bury"
verb holds(number: 0 to 3, suit: Suit) "holds"
verb give(cards: set of Card exactly 2) "give"
verb greet(friends: set of Player) "greet"
verb call(suit: Suit) "call"
verb use "use"
verb promise "promise"
verb wait "wait"
rule turns "Turns"
  say "Act twice."
  play
    put Card into deck
    choose by first(Player)
      on bury(card)
        reveal card from top(deck)
        put card into bottom(deck)
      on nothing
    deal 3 from deck into first(Player).hand
    start here middle
    let promised = false
    for turn in 1 to 2
      choose as any player
        on use
          require kept is not none
          score kept.rank for player
        on promise
          require kept is not none
          promised = true
        on wait
          require not promised or kept.rank > 0
        on holds(number, suit)
          reveal exactly number of (each card in Card where card.suit is suit) from player.hand
        on give(cards)
          deal cards from player.hand into left_of(player).hand
        on greet(friends)
          require player not in friends
        on call(suit)
          require count(suits) < 2 and suit not in suits
    if promised
      score kept.rank for first(Player)
  pad
    line by player
      item rank "rank" one of Rank
      item late "late"
      require rank is not none or late
      require not late
      if late
        suits += red
      else
        score rank for player
    close
      if any(suits)
        score kept.rank for first(Player)
start middle "middle" for each player
  has suit(suit: Suit) "suit"
    write suit for suit in suits
    require suit not in suits
    suits += suit
"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return compiled(tmp_path_factory.mktemp("swaps"), SPEC)


def review(game, folder, lines):
    (report,) = refereed(game, "Players: Ann, Bo\n" + lines.replace("; ", "\n"), folder)
    return report.as_json()


@pytest.mark.parametrize(
    ("lines", "verdict", "line"),
    [
        ("Ann use; Bo wait", "illegal", 2),
        ("Ann promise", "illegal", 2),
        ("Ann promise; Bo wait", "illegal", 2),
        ("Ann promise; Bo call red", "illegal", 2),
        ("Ann promise; ruling stands; Bo wait", "undecided", 2),
        ("Ann use; ruling undo; Ann wait; Bo wait", "legal", 2),
        ("Record: pad; Ann: nothing; Bo: rank 1", "illegal", 3),
        ("Record: pad; Ann: late; Bo: rank 1", "illegal", 3),
    ],
)
def test_an_event_that_would_make_the_spec_fail_does_not_stand(game, tmp_path, lines, verdict, line):
    report = review(game, tmp_path, lines)
    assert (report["verdict"], report["findings"][0]["line"], report["findings"][0]["rule"]) == (verdict, line, "turns")


@pytest.mark.parametrize(
    ("lines", "ending"),
    [
        ("Ann bury red 1; Ann holds 3 red", "red 1, red 2, red 3. That follows from line 2."),
        ("Ann bury red 4", "red 4 does not fit here: expected card (red 1, red 2, red 3, blue 1, blue 2, blue 3)."),
        ("From: middle; Ann has: suit red; Bo has: suit red", "do not allow the position that is stated here."),
    ],
)
def test_a_refusal_with_no_reason_of_the_authors_says_what_is_wrong(game, tmp_path, lines, ending):
    assert review(game, tmp_path, lines)["findings"][0]["message"].endswith(ending)


@pytest.mark.parametrize("event", ["Ann give red 1, red 2", "Ann give ? ?", "Ann give red 1 ?", "Ann greet Bo"])
def test_a_disputed_event_may_have_a_list(game, event):
    inquiry = ask(game, event, players=2)
    assert (inquiry.event, inquiry.verdict) == (event, "legal")


def test_a_whole_list_answers_questions_about_its_parts(game):
    verdicts = [ask(game, "Ann call red", {"suits": suits}).verdict for suits in ("blue", "red", "none", "2", "1")]
    assert verdicts == ["legal", "illegal", "legal", "illegal", "undecided"]
