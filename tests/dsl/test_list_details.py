"""Details that are lists or sets: the search against brute force, and logs as people write them."""

import random
from itertools import islice

import pytest

from dsl.games import HEADING, HERE, compiled, diagnostics, refereed
from ruleloom.loading import load_game
from ruleloom.play.match import Match, UnreadableEvent
from ruleloom.referee.box_validation import lay_out
from ruleloom.referee.search.legal_moves import LegalMoves
from ruleloom.referee.search.walker import Move
from ruleloom.runtime.list_details import every_filling
from ruleloom.runtime.state import STEP, FormSearch, fits

MELDS = HERE / "good" / "melds"
CARDS = """
numbers Rank "rank" 1 to {ranks}
enum Suit "suit"
  red "red"
  blue "blue"
piece Card "card" for each rank: Rank, suit: Suit
zone hand "hand" of Card face up
zone pile "pile" of Card face up
var coins: Number = 4
define rises(cards: list of Card): Flag
  let before = 0
  for card in cards
    if card.rank <= before
      return false
    before = card.rank
  return true
define has_blue(cards: list of Card): Flag
  for card in cards
    if card.suit is blue
      return true
  return false
rule play "Play"
  say "Play."
  to lay(card: Card)
    require card not in pile
    reveal card from hand
    put card into pile
  to spend(cards: list of Card)
    if count(cards) is 1
      return
    for card in cards
      coins -= card.rank - 2
      require coins >= 3
  play
    put (each card in Card where card is not Card(2, red)) into hand
    choose by first(Player)
"""
GUARDS = [
    "require all c in cards where c.suit is first(cards).suit",
    "require any c in cards where c.rank is 3",
    "require (sum c in cards give c.rank - 2) is 1",
    "require (sum c in cards where c.suit is red give c.rank) >= 4",
    "require sum(each c in cards give c.rank) < 5",
    "require (count c in cards where c.suit is blue) is count(cards) - 1",
    "require (highest c in cards give c.rank) - (lowest c in cards give c.rank) is count(cards) - 1",
    "require count(set(each c in cards give c.suit)) is 1 or last(cards).rank is 1",
    "require cards is [Card(1, red), Card(3, blue)]",
    "require cards is not [Card(1, red)] and Card(1, blue) not in cards",
    "require no(cards - hand)",
    "require rises(cards) or not has_blue(cards)",
    "require has_blue(cards) and rises(each c in cards sort by c.rank)",
    "for at in 2 to count(cards)|  require cards[at].rank is cards[at - 1].rank + 1",
    "reveal cards from hand|require count(hand) is 5",
    "for c in cards|  lay(c)|require any c in pile where c.rank is 4",
    "for c in cards sort by -c.rank|  reveal c from hand|  put c into hand",
    "for c in cards|  reveal c from hand|  put Card(2, red) into hand",
    "for c in cards where c.suit is blue|  lay(c)",
    "for c in cards|  if c.rank is 1|    stop|  lay(c)",
    "let total = 0|for c in cards|  total += c.rank|  require total is not 3|require total > 4",
    "if last(cards).suit is red|  coins = 0|require count(cards) <= coins",
    "if has_blue(cards)|  require count(cards) is 2|else|  reveal cards from hand",
    "let left = count(cards)|while left > 1|  require cards[left].rank > 1|  left -= 1",
    "spend(cards)|require coins is 4",
]
SHAPES = ["set of Card at least 0 at most 4", "list of Card at most 3", "list of Card at most 3|  in any order"]


def game_of(folder, details, guards, ranks=4):
    """A game with one step, which offers a verb for each of the guards."""
    shape, _, mark = details.partition("|")
    verbs = "".join(f'verb v{at}(cards: {shape}) "v{at}"\n{mark}\n' for at in range(len(guards)))
    offers = "".join(
        f"      on v{at}(cards)\n" + "".join(f"        {line}\n" for line in lines.split("|"))
        for at, lines in enumerate(guards)
    )
    return compiled(folder, HEADING + verbs + CARDS.format(ranks=ranks) + offers)


@pytest.mark.parametrize("shape", SHAPES)
def test_the_search_finds_exactly_the_legal_lists(shape, tmp_path):
    guards = [f"require any(cards)|{lines}" for lines in GUARDS]
    machine = lay_out(game_of(tmp_path, shape, guards).settings(2), None).machine
    s = machine.start()
    for offer in s[STEP].offers:
        domains = machine.domains[offer.verb]
        for written in (None, (None, 5, None), (4, None)):
            legal = sorted(form for form in every_filling(domains, (written,)) if fits(s, offer, 0, form))
            assert legal or written, GUARDS[offer.verb]
            for how in (FormSearch(), FormSearch(chance=random.Random(1))):
                assert sorted(offer.forms(s, 0, domains, (written,), how)) == legal, GUARDS[offer.verb]


def test_seven_of_fifty_two_takes_few_tries(tmp_path):
    guards = [
        "reveal cards from hand",
        "require (sum c in cards give c.rank) is 170",
        "require rises(cards)|require all c in cards where c.suit is blue",
    ]
    machine = lay_out(game_of(tmp_path, "set of Card exactly 7", guards, ranks=26).settings(2), None).machine
    s = machine.start()
    for offer in s[STEP].offers:
        for how in (FormSearch(tries=20_000), FormSearch(chance=random.Random(1), tries=20_000)):
            assert len(list(islice(offer.forms(s, 0, machine.domains[offer.verb], (), how), 3))) == 3


def verdicts(tmp_path, *lines):
    (report,) = refereed(load_game(MELDS), "\n".join(["Players: Ann, Bob", *lines]), tmp_path)
    return report.verdict, [finding["message"] for finding in report.as_json("en")["findings"]]


@pytest.mark.parametrize(
    "line",
    [
        "Ann passes 12S 1H 2C",
        "Ann passes 2C, 12S, and 1H",
        "Ann passes: 2 C, 12 S, 1 H",
        "Ann pass [2c+12s+1h]",
        "Ann pass (2C-12S/1H)",
        "Ann pass ２Ｃ、12S和1H。",
    ],
)
def test_a_set_may_be_written_in_many_ways(line):
    setup = lay_out(load_game(MELDS).settings(2), None)
    entries = setup.reader(["Ann", "Bob"]).read_line(line, ["Ann", "Bob"]).entries
    assert [entry.details for entry in entries] == [((2, 4, 47),)]


@pytest.mark.parametrize("goods", ["wood brick wood wood", "3 wood and 1 brick", "brick, wood x3", "brick 三個wood"])
def test_a_payment_may_count_its_goods(goods):
    setup = lay_out(load_game(MELDS).settings(2), None)
    entries = setup.reader(["Ann", "Bob"]).read_line(f"Ann pays {goods} 2, discards 2C", ["Ann", "Bob"]).entries
    assert [entry.details for entry in entries] == [((0, 0, 0, 1), 2), (4,)]


def test_cards_that_are_only_dealt_need_not_be_named(tmp_path):
    assert verdicts(tmp_path, "Ann passes ? ? ?", "Bob passes ?", "Ann melds 2C 3C 4C") == ("unfinished", [])
    passes = "Ann passes 2C ? ?", "Bob passes ???"
    assert verdicts(tmp_path, *passes, "Ann discards 3C", "Bob discards 2C") == ("unfinished", [])
    assert verdicts(tmp_path, *passes, "Ann discards 2C")[0] == "illegal"


def test_a_missed_member_is_tried_with_every_value(tmp_path):
    passes = "Ann passes ?", "Bob passes ?"
    verdict, (warning,) = verdicts(tmp_path, *passes, "Ann melds 5C ? 7C")
    assert verdict == "unfinished" and "every value that fits" in warning
    assert verdicts(tmp_path, *passes, "Ann melds 5C ? 7C", "Ann discards 6C")[0] == "illegal"
    assert verdicts(tmp_path, *passes, "Ann melds 5C ? 9C")[0] == "illegal"
    assert verdicts(tmp_path, *passes, "Ann melds ?")[0] == "undecided"  # its length is its score


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Ann passes 2C, 3C", "takes exactly 3, and has 2"),
        ("Ann melds 1C 2C 3C 4C 5C 6C 7C 8C", "takes at most 7, and has 8"),
        ("Ann passes 2C 3C 2C", "2 C is named twice"),
        ("Ann pays wood wod 1", "did you mean wood?"),
    ],
)
def test_a_faulty_list_is_unreadable(line, message, tmp_path):
    verdict, (said,) = verdicts(tmp_path, line)
    assert verdict == "unreadable" and message in said


def test_a_list_is_picked_one_member_at_a_time():
    match = Match(MELDS, ["Ann", "Bob"])
    assert match.legal_events(2) == ["Ann pass 1 C 1 D 1 H", "Ann pass 1 C 1 D 1 S"]
    match.push("Ann passes ? ? ?")
    match.push("Bob passes 2C ? ?")
    legal, meld = LegalMoves(match._setup, match._cursors[-1].positions), Move(1, 0, ())
    five, six, seven = 16, 20, 24  # of clubs
    assert legal.next_members(meld, (seven, five)) == ([4 * rank for rank in (0, 1, 2, 3, 5, 7, 8, 9, 10)], False)
    assert legal.next_members(meld, (seven, five, six))[1]


TRADES = (
    HEADING
    + """
enum Good "good"
  wood "wood" = 1
  gold "gold" = 2
verb trade(sold: list of Good at least 0 at most 3, bought: list of Good at most 2) "trade"
verb mark(places: set of 1 to 4) "mark"
verb tip(goods: list of Good at most 2) "tip"
  in any order
verb show(goods: set of Good) "show"
var tipped: list of Good
each Player has
  king: Flag
rule trading "Trading"
  say "Trade, mark, tip and show."
  define next(player: Player) = left_of(player)
  play
    first(Player).king = true
    next(first(Player)).king = false
    let king = first player in Player where player.king
    choose by king
      on trade(sold, bought)
        score count(sold) for king
    choose by king
      on mark(places) forced
        require places is [2, 4]
    choose by king
      on tip(goods) inferred
        tipped = goods
    choose by king
      on show(goods)
        require goods is tipped and count(tipped) is 2
      otherwise when not can show
        Player[2].king = true
        score 7 for last(Player)
"""
)


def test_lists_may_follow_each_other_or_go_unwritten(tmp_path):
    match = Match(compiled(tmp_path, TRADES), ["Ann", "Bob"])
    assert match.legal_events(1) == ["Ann trade none / wood"]
    with pytest.raises(UnreadableEvent, match="put / between"):
        match.push("Ann trade wood wood gold")
    match.push("Ann trade wood wood for gold")
    shown, tipped = match.copy(), match.copy()
    shown.push("Ann show gold wood")
    assert shown.outcome().scores == {"Ann": 2, "Bob": 0}
    tipped.push("Ann mark 4, 2")
    tipped.push("Ann tip gold")
    assert tipped.outcome().scores == {"Ann": 2, "Bob": 7}


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("set of 1 to 4", "set of Number", "a log cannot hold a Number"),
        ("set of 1 to 4", "list of list of Good", "cannot hold lists within a list"),
        ("set of 1 to 4", "set of 1 to 4 at least 3 at most 2", "no length is at least 3 and at most 2"),
        ("set of 1 to 4", "set of 1 to 4 exactly 3 at most 3", "length is given twice"),
        ("set of 1 to 4", "set of 1 to 4 at most 101", "at most 100 members"),
        ("player: Player)", "player: Player exactly 2)", "only a verb's list or set has a length"),
        ("Player[2].king =", "tipped[1] = gold #", "this cannot be changed"),
    ],
)
def test_a_mistake_is_explained(old, new, error, tmp_path):
    assert error in diagnostics(tmp_path, TRADES.replace(old, new))[0]
