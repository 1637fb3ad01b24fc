"""A copy that differs from its original says so."""

import json

import pytest
from markupsafe import Markup

from ruleloom import resources
from ruleloom.authoring import copy_game
from ruleloom.errors import RuleloomError
from ruleloom.loading import load_game
from ruleloom.loading.house_rules import house_rules, record_of
from ruleloom.printing import Request, documents_of, print_html


@pytest.fixture
def club(copy):
    copy_game("club", copy.folder)
    return type(copy)(copy.folder.with_name("club"))


def test_a_changed_number_is_marked_in_every_document(club):
    assert "‡" not in print_html(Request(club.game(), "summary"))
    club.edit("most = 3", "most = 4")
    pages = {doc: print_html(Request(club.game(), doc), measured=False) for doc in documents_of(club.game())}
    assert all("‡ house rules" in html or r"\2021 \20 house" in html for html in pages.values())
    assert all("The limit: 4 instead of 3" in Markup(pages[doc]).striptags() for doc in ("summary", "reference"))
    assert "pebbles.‡" in pages["aid"] and "scores.‡" not in pages["aid"]


def test_what_counts_as_a_house_rule(club):
    club.edit("Each [pebble] scores.", "Every [pebble] scores.")
    assert house_rules(club.game()) is None
    club.change_logic()
    club.edit("\naid\n", '\nrule snacks "Snacks"\n  say "The loser buys them."\n\naid\n')
    copy_game("again", club.folder)
    assert house_rules(load_game("again")) == (["limit"], ["snacks"], [], {}, [])
    (club.folder / "original.json").write_text("[]")
    with pytest.raises(RuleloomError, match="damaged"):
        house_rules(club.game())


def test_a_copy_with_no_record_is_compared_with_the_released_game_too(tmp_path, monkeypatch):
    released = json.loads((resources.SPECS / "francis-drake/releases/0.1.0.json").read_text(encoding="utf-8"))
    game = load_game("francis-drake")
    assert released["rules"] != record_of(game)["rules"]
    old = type("OldCopy", (), {"id": game.id, "folder": tmp_path})()
    ours = json.loads(json.dumps(released))
    monkeypatch.setattr("ruleloom.loading.house_rules.record_of", lambda one: ours if one is old else record_of(one))
    assert house_rules(old) is None
    ours["constants"]["investor_cost"] = {"*": 9}
    assert house_rules(old).constants == {"investor_cost": (4, 9)}
