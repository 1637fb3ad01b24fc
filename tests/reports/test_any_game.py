"""A game with no views, icons, box or translation."""

import pytest

SPEC = """\
format 1

game heap "Heap"
  players 2

verb take(number: 1 to 3) "take"
verb code(a: 1 to 99, b: 1 to 99, c: 1 to 99, d: 1 to 99) "code"

section play "Play"

rule turns "Turns"
  say "Take stones in turn until none are left."
  var heap: Number = 4
  play
    while heap > 0
      for player in Player
        choose by player
          on take(number)
            take_stones(player, number)
{more}
rule greed "Stones taken"
  say "Take at most two stones, and score a point for each."
  to take_stones(player: Player, number: Number)
    require number <= 2
    heap -= number
    score number for player
"""
CODE = """\
          on code(a, b, c, d)
            require a + b + c + d < 0
"""
LOG = "Game: heap\nPlayers: Ann, Bo\nAnn take 3\nBo take 1\n"


@pytest.fixture
def log(save):
    save("heap/heap.rules", SPEC.format(more=""))
    return save("a.log", LOG)


def test_did_it_matter_gives_the_totals_and_the_faulty_events_points(as_json, log):
    (mattered,) = as_json(log)[0]["mattered"]
    assert (mattered["scores"], mattered["winners"], mattered["ended"]) == ({"Ann": 3, "Bo": 1}, ["Ann"], True)
    assert mattered["message"] == "Line 3 (Ann take 3) scored: Ann +3 (Stones taken)."


def test_every_format_and_show_work(command, log):
    for arguments in [["show"], *(["check", "--format", kind] for kind in ("text", "json", "csv", "html"))]:
        status, text = command(*arguments, log, "--lang", "zh-Hant")
        assert status == (arguments != ["show"])
        assert "Take at most two stones" in text and "以英文顯示" in text
    assert "data-steps=" in text


def test_a_verb_with_millions_of_forms_cuts_the_search_short(as_json, save):
    save("heap/heap.rules", SPEC.format(more=CODE))
    (game,) = as_json(save("a.log", LOG.replace("Ann take 3\n", "")))
    assert game["verdict"] == "illegal" and not game["slips_complete"]
