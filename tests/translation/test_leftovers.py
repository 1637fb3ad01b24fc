"""Copied English and a term's old word do not count as translated."""

import polib
import pytest

from ruleloom.files import Source, csv_bytes
from ruleloom.translation import export_file, import_file, lint

pytestmark = pytest.mark.usefixtures("no_layout")


def filled_with_english(translation, path):
    export_file(translation, path)
    file = polib.pofile(path)
    for entry in file:
        entry.msgstr = entry.msgid
    file.save()
    return path


def test_a_file_filled_with_english_is_neither_done_nor_printed(copy, run):
    run("text", "import", copy.folder, "fr", filled_with_english(copy.open("fr"), "fr.po"))
    stale = copy.stale("fr")
    assert stale["rule.limit"] == stale["verb.take"] == stale["game.title"] == ("copied",)
    assert "leftover" in {problem.check for problem in lint(copy.open("fr"), printed=False)}
    assert "rule.limit" not in copy.game().catalogues["fr"]["texts"]
    run("text", "confirm", copy.folder, "fr", "--all")
    assert copy.stale("fr") == stale
    assert run("text", "confirm", copy.folder, "fr", "game.title")[0] == 0
    assert copy.game().catalogues["fr"]["texts"]["game.title"] == "Pebbles"


def test_a_catalogue_filled_with_english_by_another_tool_is_not_done(copy):
    filled_with_english(copy.open("fr"), str(copy.po.with_name("fr.po")))
    assert copy.stale("fr")["aid.front"] == ("copied",)
    assert "aid.front" not in copy.game().catalogues["fr"]["texts"]


def test_copied_english_replaces_no_translation(copy, run):
    said = run("text", "import", copy.folder, "de", filled_with_english(copy.open(), "back.po"))[1]
    assert "English, not taken" in said
    assert copy.game().voice("de").text("aid.front") == "Dein Zug"


def test_a_name_and_another_english_may_be_the_same(copy):
    copy.translate({"game.title": "Pebbles", "aid.points": "Points"})
    assert copy.stale() == {}
    copy.translate({item.id: item.source for item in copy.open().items()}, "en-GB")
    assert copy.stale("en-GB") == {}


def test_entries_that_spell_out_a_terms_old_word_go_stale_until_confirmed(copy, run):
    copy.translate({"rule.reward": "Jeder Stein vom Steinhaufen zählt.", "aid.taking": "Steinhaufenregel"})
    copy.translate({"term.heap": "Vorrat|Vorräte"})
    assert copy.stale() == {"rule.reward": ("term",), "aid.taking": ("term",)}
    assert "Steinhaufen" in run("text", "status", copy.folder, "de")[1]
    assert "rule.reward" not in copy.game().catalogues["de"]["texts"]
    assert run("text", "confirm", copy.folder, "de", "aid.taking")[0] == 0
    copy.translate({"rule.reward": "Jeder Stein vom Vorrat zählt."})
    assert copy.stale() == {}


def test_a_term_changed_in_a_po_editor_and_the_flag_cleared_there(copy):
    copy.translate({"rule.reward": "Jeder Stein vom Steinhaufen zählt."})
    copy.edit('msgstr "Steinhaufen|Steinhaufen"', 'msgstr "Vorrat|Vorräte"', copy.po)
    assert copy.stale() == {"rule.reward": ("term",)}
    copy.open().save()
    copy.edit("#, fuzzy\n", "", copy.po)
    assert copy.stale() == {}


def test_a_chinese_term_changed_in_a_sheet(copy):
    copy.translate({"term.heap": "石堆", "rule.reward": "石堆的每顆都算分。", "aid.taking": "拿取"}, "zh-Hant")
    chinese = copy.open("zh-Hant")
    import_file(chinese, Source("s.csv", data=csv_bytes([["Id", "Translation"], ["term.heap", "供應區"]])))
    chinese.save()
    assert copy.stale("zh-Hant") == copy.stale("zh-Hans") == {"rule.reward": ("term",)}
