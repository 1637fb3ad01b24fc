"""Files as they come back from translators' tools: damaged, otherwise tagged, or two at once."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from ruleloom.files import Source, csv_bytes, previous_versions
from ruleloom.i18n import language_tag
from ruleloom.i18n.locales import matching_tag
from ruleloom.loading import load_game
from ruleloom.translation import Translation, commands
from ruleloom.translation.damage import is_damaged

pytestmark = pytest.mark.usefixtures("no_layout")
TITLE = 'msgctxt "game.title"\nmsgid "Pebbles"\nmsgstr "Steine"\n'


def sheet(copy, *rows):
    path = copy.folder.parent / "back.csv"
    path.write_bytes(csv_bytes([["Id", "Translation"], *rows]))
    return path


def po_file(path, body, language="de"):
    path.write_text(f'msgid ""\nmsgstr "Language: {language}\\n"\n\n{body}', encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("id", "text"),
    [
        ("game.title", "???"),
        ("rule.turns.title", "Z?ge"),
        ("rule.turns.title", "Z\ufffdge"),
        ("rule.turns.title", "ZÃ¼ge"),
        ("game.title", "黑白".encode().decode("cp1252")),
        ("game.title", "黑白".encode().decode("gb18030")),
    ],
)
def test_a_sheet_that_lost_characters_is_refused_whole(copy, run, id, text):
    before = copy.po.read_bytes()
    status, said = run("text", "import", copy.folder, "de", sheet(copy, ["aid.back", "Ende"], [id, text]))
    assert status == 2 and "back.csv:3" in said and "CSV UTF-8" in said
    assert copy.po.read_bytes() == before


def test_sound_texts_are_not_taken_for_damaged():
    chinese = Translation(load_game("reversi"), "zh-Hant").items("done")
    assert [item.id for item in chinese if is_damaged(item.text, "", item.source)] == []
    assert not any(is_damaged(text, "", "Who moves") for text in ("Wer zieht?", "¿Quién?", "À qui ?", "輪到誰?"))


def test_an_import_keeps_the_version_that_it_replaces(copy, run):
    before = copy.po.read_bytes()
    run("text", "import", copy.folder, "de", sheet(copy, ["aid.back", "Ende"]))
    assert previous_versions(copy.po)[0].copy.read_bytes() == before


def test_imports_at_the_same_time_all_arrive(copy):
    game, ids = copy.game(), ["game.title", "aid.back", "aid.front", "aid.points"]

    def import_row(id):
        with commands.editing(game, "de") as german:
            commands.import_and_save(german, Source("s.csv", data=f"Id,Translation\n{id},Neu".encode()))

    with ThreadPoolExecutor(len(ids)) as pool:
        list(pool.map(import_row, ids))
    assert [copy.open().item(id).text for id in ids] == ["Neu"] * len(ids)


def test_an_import_names_the_texts_whose_line_breaks_it_left_out(copy, run):
    said = run("text", "import", copy.folder, "de", sheet(copy, ["aid.back", "Am\nEnde"]))[1]
    assert "line breaks were left out: aid.back." in said
    assert copy.open().item("aid.back").text == "Am Ende"


@pytest.mark.parametrize(
    ("written", "tag"),
    [
        ("de_DE.UTF-8", "de"),
        ("de-DE", "de"),
        ("de_DE@euro", "de"),
        ("de_AT", "de-AT"),
        ("pt_PT", "pt"),
        ("pt_BR", "pt-BR"),
        ("sv-SE", "sv"),
        ("sr@latin", "sr-Latn"),
        ("zh_TW.Big5", "zh-Hant"),
        ("zh_Hant_HK", "zh-Hant"),
    ],
)
def test_a_tag_with_its_usual_region_is_the_same_language(written, tag):
    assert matching_tag(language_tag(written), ["de", "pt", "sv", "sr"]) == tag


def test_a_region_in_a_header_or_a_file_name(copy, run, tmp_path):
    assert run("text", "import", copy.folder, "de", po_file(tmp_path / "back.po", TITLE, "de_AT"))[0] == 2
    overlay = po_file(tmp_path / "de-DE.po", TITLE, "")
    assert copy.game(overlay).voice("de").text("game.title") == "Steine"
    assert run("text", "import", copy.folder, "de", po_file(tmp_path / "back.po", TITLE, "de_DE"))[0] == 0
    copy.edit("Language: de", "Language: de_DE", copy.po)
    assert copy.game().voice("de").text("game.title") == "Steine"
    copy.edit("Language: de_DE", "Language: de", copy.po)
    copy.po.rename(copy.po.with_name("de_DE.po"))
    assert copy.game().voice("de").text("game.title") == "Steine"
    assert copy.open("de").path.name == "de_DE.po"


@pytest.mark.parametrize(
    "obsolete",
    [
        '#~ msgctxt "rule.gone"\n#~ msgid "Gone"\n#~ msgstr "Fort"\n',
        '#, fuzzy\n#~| msgid "Stone"\n#~ msgctxt "game.title"\n#~ msgid "Stones"\n#~ msgstr "Alt"\n',
        '#~ msgid "Gone"\n#~ msgstr ""\n#~ "Fort"\n',
        '#~ msgid "a"\n#~ msgid_plural "b"\n#~ msgstr[0] "c"\n#~ msgstr[1] "d"\n',
    ],
)
@pytest.mark.parametrize("order", ["{}\n" + TITLE, TITLE + "\n{}"], ids=["before", "after"])
def test_obsolete_entries_are_passed_over(copy, run, tmp_path, obsolete, order):
    assert run("text", "import", copy.folder, "de", po_file(tmp_path / "back.po", order.format(obsolete)))[0] == 0
    assert copy.open().item("game.title").text == "Steine"


def test_a_comment_in_the_middle_of_a_string(copy):
    copy.edit('msgstr "Dein Zug"', 'msgstr ""\n"Dein "\n# kürzer?\n"Zug"', copy.po)
    copy.edit('msgid "Scoring"', 'msgid "Sco"\n# so\n"ring"', copy.po)
    assert [copy.game().voice("de").text(id) for id in ("aid.front", "aid.back")] == ["Dein Zug", "Wertung"]


def test_a_new_overlay_is_not_named_as_a_workbook(copy, run, tmp_path):
    status, said = run("text", "new", copy.folder, "fr", "--text", "o.xlsx")
    assert status == 2 and ".po" in said and not (tmp_path / "o.xlsx").exists()
