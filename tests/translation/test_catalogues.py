import shutil
import subprocess

import polib
import pytest

from refereeing import copy_of
from ruleloom.errors import EncodingGuess, RuleloomError
from ruleloom.files import previous_versions
from ruleloom.loading import load_game
from ruleloom.translation import Translation, start_language


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="gettext is not installed")
def test_gettext_accepts_a_catalogue_and_keeps_all_that_is_in_it(copy):
    copy.change_logic()
    copy.edit("Take at most", 'Take 50% \\"less\\" than')
    translation = copy.open()
    translation.review("game.title")
    translation.comment("game.title", "two\nlines")
    translation.save()
    subprocess.run(["msgfmt", "--check", "-o", "de.mo", copy.po], check=True, capture_output=True)
    subprocess.run(["msgcat", "--width=30", "-o", copy.po, copy.po], check=True)
    assert copy.open().items() == translation.items()


def test_a_po_editor_finishes_a_stale_entry_by_clearing_its_flag(copy):
    copy.change_logic()
    copy.open().save()
    file = polib.pofile(str(copy.po))
    next(entry for entry in file.fuzzy_entries() if entry.msgctxt == "rule.limit").flags.remove("fuzzy")
    next(entry for entry in file if entry.msgctxt == "game.title").flags.append("fuzzy")
    file.save()
    assert "rule.limit" not in copy.stale() and copy.stale()["game.title"] == ("marked",)


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ('msgstr "Spielen', "quotes"),
        ('msgstr "Spie"len"', "quotes"),
        ("msgstr “Spielen”", "quotes"),
        ('msgstr "Spie\\len"', "backslash"),
        ('msgstr[0] "Spielen"', "Plural"),
        ('<<<<<<< HEAD\nmsgstr "Spielen"', "starts with"),
        ('"Spielen', "quotes"),
        ('msgid "Spielen"', "msgstr should come"),
    ],
)
def test_a_broken_catalogue_names_its_line_and_stops_only_its_own_language(copy, run, broken, cause):
    line = copy.po.read_text().splitlines().index('msgstr "Spielen"') + 1
    copy.edit('msgstr "Spielen"', broken, copy.po)
    log = copy.folder / "game.log"
    log.write_text("Players: Ann, Bo\nAnn nimmt 3\nBo take 3\nAnn take 1\n")
    assert run("check", log, "--game", copy.folder)[0] == 0
    for command in (["text", "status", copy.folder, "de"], ["check", log, "--game", copy.folder, "--lang", "de"]):
        status, said = run(*command)
        assert status == 2 and f"de.po:{line}: " in said and cause in said


def test_saving_a_catalogue_that_was_read_from_a_guess_keeps_the_original(copy):
    original = copy.po.read_text(encoding="utf-8").encode("cp1252")
    copy.po.write_bytes(original)
    with pytest.warns(EncodingGuess, match="cp1252"):
        copy.open().save()
    assert previous_versions(copy.po)[0].copy.read_bytes() == original
    assert "Züge" in copy.po.read_text(encoding="utf-8")


def test_a_guessed_encoding_is_named_again_when_the_game_is_already_compiled(copy):
    copy.po.write_bytes(copy.po.read_text(encoding="utf-8").encode("cp1252"))
    for _ in range(2):
        with pytest.warns(EncodingGuess, match=r"de\.po.*cp1252"):
            assert copy.game().voice("de").text("rule.turns.title") == "Züge"


def test_an_empty_catalogue_stops_only_its_own_language(copy):
    copy.po.write_text("")
    assert copy.game().voice().text("game.title") == "Pebbles"
    with pytest.raises(RuleloomError, match=r"de\.po: The file is empty"):
        copy.game().voice("de")


def test_two_translations_of_one_id_are_refused(copy):
    copy.po.write_text(copy.po.read_text() + '\nmsgctxt "game.title"\nmsgid "Pebbles"\nmsgstr "Steine"\n')
    with pytest.raises(RuleloomError, match=r"game\.title is already translated at line"):
        copy.open()


def test_a_new_language_lists_the_engines_texts_unless_the_engine_has_them(copy):
    for language, has_them in (("fr", True), ("zh_TW", False)):
        ids = {entry.msgctxt for entry in polib.pofile(start_language(copy.game(), language).name)}
        assert "rule.limit" in ids and ({"log.players", "files.missing"} <= ids) == has_them
    assert (copy.folder / "text" / "zh-Hant.po").is_file()
    with pytest.raises(RuleloomError, match="already started"):
        start_language(copy.game(), "de")


def test_a_catalogue_words_the_engines_log_words_and_errors(copy, run):
    copy.translate({"log.players": "Spieler", "files.exists": "Die Datei gibt es schon."})
    log = copy.folder / "game.log"
    log.write_text("Spieler: Ann, Bo\nAnn nimmt 3\nBo nimmt 3\nAnn nimmt 1\n")
    assert run("check", log, "--game", copy.folder)[0] == 0
    assert "gibt es schon" in run("text", "export", copy.folder, "de", "--out", copy.po, "--lang", "de")[1]


def test_an_overlay_holds_its_own_changes_and_gives_way_when_stale(copy, tmp_path):
    club = tmp_path / "club.po"
    copy.translate({"rule.limit": "Bis zu {most} vom [heap]!", "verb.take": "holt"}, "de", club)
    assert copy.game(club).voice("de").text("rule.limit") == "Bis zu 3 vom Steinhaufen!"
    assert copy.game(club).words("verb.take") == ["take", "holt", "nimmt"]
    assert "Dein Zug" not in club.read_text() and "holt" not in copy.po.read_text()
    copy.change_logic()
    copy.translate({"rule.limit": "Weniger als {most} vom [heap]."})
    assert copy.game(club).voice("de").text("rule.limit") == "Weniger als 3 vom Steinhaufen."
    assert copy.open("de", club).item("rule.limit").stand_in == "Weniger als {most} vom [heap]."


def test_an_overlay_applies_only_to_its_own_game_and_language(copy, tmp_path, run):
    club = tmp_path / "fr.po"
    copy.translate({"game.title": "Steine"}, "de", club)
    assert "fr" not in copy.game(club).languages
    assert "de" not in load_game("reversi", [club]).languages
    assert "is for the game pebbles" in run("simulate", "reversi", "--text", club)[1]
    with pytest.raises(RuleloomError, match="for the language de"):
        copy.open("fr", club)


def test_a_bundled_game_is_changed_only_through_an_overlay(tmp_path, run):
    sheet, club = tmp_path / "fix.csv", tmp_path / "club.po"
    sheet.write_text("game.title,翻轉棋\n", encoding="utf-8")
    status, said = run("text", "import", "reversi", "zh-TW", sheet)
    assert status == 2 and "--text" in said
    assert run("text", "import", "reversi", "zh-TW", sheet, "--text", club)[0] == 0
    game = load_game("reversi", [club])
    assert [game.voice(tag).text("game.title") for tag in ("zh_Hant", "zh-CN")] == ["翻轉棋", "翻转棋"]


def test_simplified_is_derived_overridden_and_goes_stale_with_traditional(copy):
    copy.translate({"verb.take": "槍砲", "rule.limit.title": "執行上限", "game.title": "軟體"}, "zh-Hant")
    copy.translate({"game.title": "软件"}, "zh-Hans")
    voice = copy.game().voice("zh-Hans")
    assert [voice.text(id) for id in ("verb.take", "rule.limit.title", "game.title")] == ["枪炮", "执行上限", "软件"]
    assert {"枪炮", "枪砲"} <= set(copy.game().words("verb.take"))
    assert "执行" not in (copy.folder / "text" / "zh-Hans.po").read_text(encoding="utf-8")
    assert voice.text("files.folder") == "这是文件夹，不是文件。"
    copy.change_logic()
    assert copy.stale("zh-Hans") == {"rule.limit.title": ("logic",)}


@pytest.mark.parametrize(
    ("tag", "name"), [("ar", "Arabic"), ("he_IL", "Hebrew"), ("az-Arab", "Azerbaijani"), ("arc", "Aramaic")]
)
def test_right_to_left_languages_are_refused_by_name(copy, run, tag, name):
    for command in (
        ["text", "new", copy.folder, tag],
        ["print", copy.folder, "--doc", "aid", "--lang", f"en,{tag}"],
        ["check", copy.folder, "--lang", tag],
        ["simulate", copy.folder, "--lang", tag],
    ):
        status, said = run(*command)
        assert status == 2 and name in said and "right to left" in said
    with pytest.raises(RuleloomError, match=name):
        copy.game().voice(tag)


@pytest.mark.parametrize("tag", ["../de", "Germish", "", "en", "zh"])
def test_what_is_no_language_gets_no_file(copy, tag):
    with pytest.raises(RuleloomError):
        Translation(copy.game(), tag)


def test_files_that_are_passed_over_are_named(copy, run):
    for name in ("de copy.po", "ar.po"):
        shutil.copy(copy.po, copy.po.with_name(name))
    assert copy.game().languages == ["en", "de"]
    said = run("text", "status", copy.folder)[1]
    assert "de copy.po is not read" in said and "Arabic" in said


def test_an_editor_may_wrap_the_comments(tmp_path):
    game = copy_of("francis-drake", tmp_path)
    path = str(game / "text" / "zh-Hant.po")
    polib.pofile(path, wrapwidth=30).save(path)
    translation = Translation(load_game(game), "zh-Hant")
    assert translation.items("done")
    assert not translation.items("stale")


def test_simplified_chinese_has_its_own_pronoun_for_animals(copy):
    copy.translate({"aid.taking": "拿走牠"}, "zh-Hant")
    assert copy.game().voice("zh-Hans").text("aid.taking") == "拿走它"
