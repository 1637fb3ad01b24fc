import json
from pathlib import Path

import pytest

from dsl.games import HERE, refereed
from ruleloom.dsl.analysis.passes import analyse
from ruleloom.i18n.voice import LABEL
from ruleloom.loading import load_game

FROZEN = HERE / "format1"
SOURCE = (FROZEN / "orchard" / "game.rules").read_text(encoding="utf-8")
FINGERPRINTS = json.loads((FROZEN / "orchard" / "frozen.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("old", "new", "rules", "whole"),
    [
        ("    put Card into deck\n", "\n    # Shuffled.\n    put   (Card)   into deck  # all\n", [], False),
        ("with line = last_moved(card)", "with (\n line = last_moved(card))", [], False),
        ("pay what they bid.", "pay up.", [], True),
        ("is on {cell} already", "stands there", [], True),
        ("prices = [1, 2, 4]", "prices = [-1, 2, 9]", [], True),
        ("then 4 else 2", "then 5 else 2", [], True),
        ("expect worth is 4", "expect worth > 3", [], True),
        ("progress of player = player.score", "progress of player = 0", [], True),
        ("prices = [1, 2, 4]", "prices = [1, 2, 4, 8]", ["selling"], True),
        ("require coins <= player.coins", "require coins < player.coins", ["bidding"], True),
        ("deal 2 from deck", "deal 1 from deck", ["days"], True),
        ("found += 1", "found += 2", ["scoring"], True),
        ("      names the target\n", "", ["walking"], True),
        ("cite turn-order", "cite walking", ["walking", "tipping"], True),
    ],
)
def test_what_an_edit_changes(old: str, new: str, rules: list[str], whole: bool) -> None:
    assert SOURCE.count(old) == 1
    checked, errors = analyse({"game.rules": SOURCE.replace(old, new)})
    assert not errors
    actual = {rule["id"]: rule["fingerprint"] for rule in checked.rules["rules"]}
    assert {id for id in actual if actual[id] != FINGERPRINTS["rules"][id]} == set(rules)
    assert (checked.rules["fingerprint"] != FINGERPRINTS["fingerprint"]) == whole


def test_moving_rules_to_another_file_changes_nothing() -> None:
    at = SOURCE.index("rule walking")
    checked, _ = analyse({"1.rules": SOURCE[:at], "2.rules": SOURCE[at:]})
    assert checked.rules["fingerprint"] == FINGERPRINTS["fingerprint"]


@pytest.mark.parametrize("name", ["orchard", "fair"])
def test_a_format_1_spec_keeps_its_fingerprints_and_text_ids(name: str) -> None:
    """Translations rest on these. Never make this pass by changing the files."""
    rules = load_game(FROZEN / name).rules
    assert json.loads((FROZEN / name / "frozen.json").read_text(encoding="utf-8")) == {
        "fingerprint": rules["fingerprint"],
        "rules": {rule["id"]: rule["fingerprint"] for rule in rules["rules"]},
        "texts": sorted(id for id in rules["texts"] if not id.startswith(LABEL)),  # labels print untranslated
    }


def test_a_format_1_log_stays_legal(tmp_path: Path) -> None:
    log = (FROZEN / "orchard" / "played.log").read_text(encoding="utf-8")
    assert [report.verdict for report in refereed(load_game(FROZEN / "orchard"), log, tmp_path)] == ["legal"]
