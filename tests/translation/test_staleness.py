import pytest

from ruleloom.errors import RuleloomError

OF_LIMIT = {"rule.limit.title", "rule.limit", "refusal.limit.1", "aid.how-many"}


def test_new_logic_makes_its_rules_entries_stale_and_shows_both_versions(copy, run):
    copy.change_logic()
    assert copy.stale() == dict.fromkeys(OF_LIMIT, ("logic",))
    (change,) = copy.open().item("rule.limit").changes
    assert change.rule == "limit" and "amount <= most" in change.old and "amount < most" in change.new
    lines = run("text", "status", copy.folder, "de")[1].splitlines()
    assert any("amount <= most" in line and "amount < most" in line for line in lines)


def test_new_english_makes_only_that_entry_stale(copy):
    copy.edit("Take at most", "Take no more than")
    assert copy.stale() == {"rule.limit": ("english",)}
    assert copy.open().item("rule.limit").old_source.startswith("Take at most")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("const most = 3", "const most = 4"),
        ("    left -= amount", "    # fewer are left\n    left   -=   (amount)"),
        ("Players take turns.", "Players\n    take turns."),
    ],
)
def test_constants_comments_and_layout_need_no_retranslation(copy, old, new):
    copy.edit(old, new)
    assert copy.stale() == {}


def test_a_new_constant_prints_in_the_old_translation(copy):
    copy.edit("const most = 3", "const most = 1")
    assert copy.game().voice("de").text("rule.limit") == "Nimm höchstens 1 Stück vom Steinhaufen."


def test_stale_text_is_said_in_english_and_noted(copy):
    copy.change_logic()
    voice = copy.game().voice("de")
    assert voice.text("rule.limit") == "Take at most 3 pebbles from the stone heap."
    assert voice.text("rule.reward") == "Jeder Kiesel zählt."
    assert voice.fell_back == {"rule.limit"}


def test_saving_keeps_entries_stale_until_the_rule_is_changed_back(copy):
    copy.change_logic()
    copy.edit("Take at most", "Take under")
    copy.translate({"game.title": "Steine"})
    assert copy.stale()["rule.limit"] == ("english", "logic")
    assert "amount <= most" in copy.open().item("rule.limit").changes[0].old
    copy.edit("amount < most and", "amount <= most and")
    copy.edit("Take under", "Take at most")
    assert copy.stale() == {}


def test_confirm_takes_an_id_or_a_rule(copy, run):
    copy.change_logic()
    assert run("text", "confirm", copy.folder, "de", "aid.how-many") == (0, "Confirmed 1 entry.\n")
    assert set(copy.stale()) == OF_LIMIT - {"aid.how-many"}
    assert run("text", "confirm", copy.folder, "de", "limit") == (0, "Confirmed 3 entries.\n")
    assert copy.stale() == {}
    assert "Did you mean rule.limit?" in run("text", "confirm", copy.folder, "de", "rule.limt")[1]


def test_a_text_that_lost_a_placeholder_cannot_be_confirmed_into_print(copy, run):
    copy.edit('Each [pebble] scores."\n\n', 'Each [pebble] scores {most}."\n\n')
    status, said = run("text", "confirm", copy.folder, "de", "--all")
    assert status == 1 and "{most} is in the English" in said
    assert "rule.reward" not in copy.game().catalogues["de"]["texts"]


def test_the_reviewed_mark_lasts_until_the_text_or_the_rule_changes(copy, run):
    run("text", "review", copy.folder, "de", "rule.limit", "rule.reward", "game.title")
    copy.edit('msgstr "Kiesel"', 'msgstr "Steine"', copy.po)
    copy.change_logic()
    assert [item.id for item in copy.open().items() if item.reviewed] == ["rule.reward"]
    with pytest.raises(RuleloomError, match="stale"):
        copy.open().review("rule.limit")
    assert not copy.open().confirm("rule.limit").reviewed


def test_old_and_stale_log_words_stay_readable(copy, run):
    copy.translate({"verb.take": "greift"})
    copy.edit('msgstr "greift"', 'msgstr "holt"', copy.po)  # as in a PO editor
    copy.edit('verb rest "rest"', 'verb rest "rest / wait"')
    assert copy.game().words("verb.take") == ["take", "holt", "greift", "nimmt"]
    assert copy.game().voice("de").text("verb.rest") == "rest"
    log = copy.folder / "game.log"
    log.write_text("Players: Ann, Bo\nAnn nimmt 3\nBo ruht\nAnn greift 3\nBo holt 1\n")
    assert run("check", log, "--game", copy.folder)[0] == 0


def test_an_old_spelling_gives_way_to_the_word_that_takes_it(copy):
    copy.translate({"verb.take": "ruht", "verb.rest": "nimmt"})
    assert copy.game().words("verb.take") == ["take", "ruht"]


def test_a_translation_outlives_its_text(copy):
    copy.edit("note worth", "note value")
    copy.translate({"game.title": "Steine"})
    assert list(copy.open().unused()) == ["aid.worth"]
    copy.edit("note value", "note worth")
    assert copy.open().item("aid.worth").state == "done"
    copy.edit("score amount for", "score amount + 1 for")
    assert "aid.worth" in copy.stale()


def test_saving_never_undoes_what_another_program_saved(copy):
    mine = copy.open()
    copy.translate({"game.title": "Steinchen"})
    mine.set("verb.rest", "passt")
    with pytest.raises(RuleloomError, match="nothing was saved"):
        mine.save()
