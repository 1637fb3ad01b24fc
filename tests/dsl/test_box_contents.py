import pytest

from ruleloom.errors import SpecError
from ruleloom.loading import load_game

SPEC = """format 1
game pond "Pond"
  players 2
enum Ground "ground"
  water
  middle
const tile = 3
board square of Ground from ponds
{}
rule play-it "Play"
  say "Nothing happens."
  table Card "card" from cards
    key card: 1 to 9 "Its number."
    {}
  play
    let holds = tile
"""


def compiled(folder, board="", table=""):
    folder.mkdir(exist_ok=True)
    (folder / "game.rules").write_text(SPEC.format(board, table))
    return load_game(folder).rules


def test_tiles_and_counts_change_no_rule(tmp_path):
    plain = compiled(tmp_path / "plain")
    rules = compiled(tmp_path / "full", "  tile of 9 cells with 1 side\n  holds tile\n  middle middle", "holds tile")
    assert rules["board"]["tiling"] == {"tiles": 3, "cells": 9, "sides": 1, "middle": ["middle"]}
    assert (plain["tables"][0]["holds"], rules["tables"][0]["holds"]) == (None, 3)
    assert rules["rules"][0]["fingerprint"] == plain["rules"][0]["fingerprint"]


def test_impossible_tiles_are_named(tmp_path):
    with pytest.raises(SpecError) as raised:
        compiled(tmp_path, "  tile of 8 cells with 3 sides\n  holds 0\n  middle wter", "holds 1\n    holds 2")
    said = "\n".join(raised.value.reports)
    for cause in ("8 cells", "3 sides", "hold this many", "no middle cell", "`wter`", "`holds`"):
        assert cause in said
