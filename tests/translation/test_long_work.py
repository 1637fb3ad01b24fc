"""What helps with a whole language: another beside it, replacing, earlier translations, names and labels."""

import polib
import pytest

from ruleloom.files import Source, read_sheets
from ruleloom.game.languages import chosen_language
from ruleloom.translation import find_replacements, import_file
from ruleloom.translation.side_by_side import changed_words

pytestmark = pytest.mark.usefixtures("no_layout")


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "po"])
def test_an_export_shows_a_finished_language_and_imports_none_of_it(copy, run, suffix):
    copy.edit('"Your turn"', '"Your go"')
    assert run("text", "export", copy.folder, "Japanese", "--beside", "German", "--out", f"ja.{suffix}")[0] == 0
    if suffix == "po":
        beside = {entry.msgctxt: entry.comment for entry in polib.pofile("ja.po")}
    else:
        beside = {cells[0]: cells[2] for _, cells in read_sheets(Source(f"ja.{suffix}"))[0].rows}
        assert beside["Id"] == "For reference (German)"
    assert "Wertung" in beside["aid.back"] and "Dein Zug" not in beside["aid.front"]
    assert import_file(copy.open("ja"), Source(f"ja.{suffix}")).changes == []


def test_a_language_beside_must_exist(copy, run):
    status, said = run("text", "export", copy.folder, "ja", "--beside", "fr", "--out", "ja.csv")
    assert status == 2 and "no language fr" in said


def test_replacing_spares_the_names_in_marks(copy):
    def replaced(old, new):
        return {change.item.id: change.text for change in find_replacements(copy.open(), old, new)}

    assert replaced("pebble", "x") == replaced("most", "x") == {}
    assert replaced("Stück", "Teil")["rule.limit"] == "Nimm höchstens {most|# Teil|# Teile} vom [heap]."
    assert replaced("Der [heap]", "Ein [heap]")["rule.turns"].startswith("Ein [heap] hat")


def test_replacing_is_previewed_and_confirms_nothing(copy, run):
    copy.change_logic()
    stale, before = copy.stale(), copy.po.read_bytes()
    assert "2 entries would change" in run("text", "replace", copy.folder, "de", "Nimm", "Zieh", "--dry-run")[1]
    assert copy.po.read_bytes() == before
    run("text", "replace", copy.folder, "de", "Nimm", "Zieh")
    assert copy.open().item("rule.limit").text.startswith("Zieh") and copy.stale() == stale


def test_changed_words():
    assert (
        changed_words("Pay one [crew] for it.", "Pay two big [guns] for it now.")
        == "one [crew] → two big [guns]; + now"
    )


def test_the_same_english_under_a_new_id_is_offered_its_translation(copy, run):
    copy.edit("panel taking", "panel grabbing")
    copy.open().save()
    assert copy.open().offers()["aid.grabbing"] == "Nehmen"
    assert "same English: Nehmen" in run("text", "status", copy.folder, "de")[1]


@pytest.mark.parametrize(
    ("name", "tag"),
    [("japanese", "ja"), ("日文", "ja"), ("Deutsch", "de"), ("繁體中文", "zh-Hant"), ("Brazilian Portuguese", "pt-BR")],
)
def test_a_language_by_its_name(name, tag):
    assert chosen_language(name) == tag


def test_a_removed_language_comes_back(copy, run):
    before = copy.po.read_bytes()
    assert run("text", "remove", copy.folder, "de")[0] == 0 and not copy.po.exists()
    assert run("text", "remove", copy.folder, "de")[0] == run("text", "remove", "reversi", "zh-Hant")[0] == 2
    assert run("restore", copy.po, 1)[0] == 0 and copy.po.read_bytes() == before
