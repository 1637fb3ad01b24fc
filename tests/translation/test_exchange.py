import csv
import io

import openpyxl
import polib
import pytest

from ruleloom.errors import RuleloomError
from ruleloom.files import Source, csv_bytes, read_sheets
from ruleloom.translation import export_bytes, import_file


@pytest.fixture(autouse=True)
def _quick(request):
    if "room" not in request.node.name:
        request.getfixturevalue("no_layout")


def exported(copy, language="de"):
    data = export_bytes(copy.open(language), "csv").decode("utf-8-sig")
    return {row["Id"]: row for row in csv.DictReader(io.StringIO(data))}


def merge(copy, rows, language="de", name="sheet.csv"):
    if isinstance(rows, dict):
        rows = csv_bytes([list(next(iter(rows.values()))), *(row.values() for row in rows.values())])
    translation = copy.open(language)
    merged = import_file(translation, Source(name, data=rows))
    translation.save()
    return {change.after.id: change.outcome for change in merged.changes}


def test_an_export_says_where_a_text_prints_what_its_marks_mean_and_its_room(copy):
    rows = exported(copy, "ru")
    row = rows["aid.how-many"]
    assert "the player aid" in row["Where it prints"] and "limit" in row["Where it prints"]
    assert "{most}: set by the rules, now 3" in row["Placeholders"]
    assert "“front” (poker)" in row["Room"]
    assert "the summary" in rows["rule.limit"]["Where it prints"]
    assert "{player}: player" in rows["refusal.limit.1"]["Placeholders"]
    assert "1, 2, 5" in rows["refusal.limit.1"]["Placeholders"]
    assert {"log.players", "files.missing"} <= rows.keys()


@pytest.mark.parametrize("format", ["xlsx", "csv", "po"])
def test_an_untouched_export_changes_nothing(copy, format):
    copy.translate({"words.comma": "; ", "game.title": "=1+1"})
    copy.change_logic()
    copy.edit("Players take turns.", "Go in turn.")
    translation = copy.open()
    translation.review("rule.reward")
    translation.comment("verb.take", "oder\nholt?")
    translation.save()
    assert merge(copy, export_bytes(translation, format), name=f"de.{format}") == {}
    assert copy.open().items() == translation.items()


def test_sorted_rows_added_columns_and_a_part_of_the_sheet(copy):
    rows = exported(copy)
    rows["game.title"]["Translation (de)"] = " Steine\nund Kiesel "
    rows["verb.rest"]["Translation (de)"] = ""
    rows["rule.reward"].update(Reviewed="x", Comment="gut")
    part = {id: {"Mine": "?", **dict(reversed(rows[id].items()))} for id in ("verb.rest", "rule.reward", "game.title")}
    assert merge(copy, part) == {"rule.reward": "reviewed", "game.title": "changed"}
    translation = copy.open()
    assert [translation.item(id).text for id in ("game.title", "verb.rest")] == ["Steine und Kiesel", "ruht"]
    assert translation.item("rule.reward").comment == "gut"


@pytest.mark.parametrize(
    "data",
    [
        "id,translation\nlog.end,Ende\n",
        "log.end\tEnde\n",
        "My words\n\nde;ID\nEnde;log.end\n",
        "代號,譯文\nlog.end,Ende\n",
        'msgctxt "log.end"\nmsgid "end"\nmsgstr "Ende"\n',
    ],
)
def test_a_tiny_file_is_enough(copy, data):
    assert merge(copy, data.encode()) == {"log.end": "added"}


def test_a_sheet_in_big5(copy):
    with pytest.warns(UserWarning, match="big5"):
        merge(
            copy, "代號,譯文\ngame.title,蓋倫\n帆船\n".replace("蓋倫\n帆船", '"蓋倫\n帆船"').encode("big5"), "zh-Hant"
        )
    assert copy.open("zh-Hant").item("game.title").text == "蓋倫帆船"


def test_other_old_encodings_are_read_as_declared_or_named_in_a_warning(copy):
    with pytest.warns(UserWarning, match="encoding was guessed"):
        merge(copy, "game.title,Камешки\n".encode("cp1251"), "ru")
    header = 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=KOI8-R\\n"\n'
    entry = 'msgctxt "game.title"\nmsgid "Pebbles"\nmsgstr "Камешки"\n'
    merge(copy, (header + entry).encode("koi8-r"), "ru", "ru.po")
    assert copy.open("ru").item("game.title").text == "Камешки"


def test_a_stale_row_is_done_once_it_is_corrected_or_confirmed(copy):
    copy.change_logic()
    rows = exported(copy)
    assert "− require amount <= most" in rows["rule.limit"]["What changed"]
    rows["rule.limit"]["Translation (de)"] = "Weniger als {most} vom [heap]."
    rows["rule.limit.title"]["State"] = "Done"
    assert merge(copy, rows) == {"rule.limit.title": "confirmed", "rule.limit": "changed"}
    assert set(copy.stale()) == {"refusal.limit.1", "aid.how-many"}


def test_a_sheet_from_before_a_rule_changed_cannot_make_it_done(copy):
    rows = exported(copy)
    rows["rule.limit"]["Translation (de)"] = "Bis zu {most} vom [heap]."
    rows["aid.how-many"]["Reviewed"] = "yes"
    copy.change_logic()
    merge(copy, rows)
    assert len(copy.stale()) == 4
    assert copy.open().item("rule.limit").text == "Bis zu {most} vom [heap]."


def test_an_old_sheet_undoes_no_newer_work_and_loses_none_of_its_own(copy):
    rows = exported(copy)
    rows["rule.limit"].update({"Translation (de)": "Bis zu {most} vom [heap].", "Comment": "meins"})
    copy.change_logic()
    copy.translate({"game.title": "Steine", "rule.limit": "Unter {most} vom [heap]."})
    assert merge(copy, rows) == {"rule.limit": "set-aside"}
    item = copy.open().item("rule.limit")
    assert (item.text, item.comment) == ("Unter {most} vom [heap].", "meins\nBis zu {most} vom [heap].")
    assert copy.open().item("game.title").text == "Steine"


def test_an_edit_drops_the_reviewed_mark_that_came_with_the_sheet(copy, run):
    run("text", "review", copy.folder, "de", "game.title")
    rows = exported(copy)
    rows["game.title"]["Translation (de)"] = "Steine"
    merge(copy, rows)
    assert not copy.open().item("game.title").reviewed


def test_a_po_export_edited_in_a_po_editor(copy):
    copy.change_logic()
    file = polib.pofile(export_bytes(copy.open(), "po").decode())
    entries = {entry.msgctxt: entry for entry in file}
    entries["rule.limit"].flags.remove("fuzzy")
    entries["game.title"].msgstr, entries["game.title"].tcomment = "Steine", "besser"
    assert merge(copy, str(file).encode(), name="de.po") == {"game.title": "changed", "rule.limit": "confirmed"}
    assert copy.open().item("game.title").comment == "besser"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"a,b\n1,2\n", "needs a column"),
        (b"id,translation,translation\ngame.title,a,b\n", "Two columns"),
        (b"id,translation\ngame.title,a\ngame.title,b\n", "sheet.csv:3: game.title is already translated at line 2"),
        (b"id,translation,reviewed\ngame.title,a,perhaps\n", "yes or no"),
        (b"id,translation\n,Steine\n", "sheet.csv:2: This row has a translation, but no id"),
        (b"id,translation\ngame.title," + b"a" * 3001, "sheet.csv:2: .* more than 3000"),
    ],
)
def test_a_doubtful_sheet_is_refused_whole(copy, data, cause):
    before = copy.po.read_bytes()
    with pytest.raises(RuleloomError, match=cause):
        merge(copy, data)
    assert copy.po.read_bytes() == before


def test_a_sheet_of_another_language_is_refused(copy):
    with pytest.raises(RuleloomError, match="for the language de, not fr"):
        merge(copy, exported(copy), "fr")


def test_import_shows_changes_and_unknown_ids(copy, run, tmp_path):
    sheet = tmp_path / "fix.csv"
    sheet.write_text("id,translation\ngame.title,Steine\nverb.tak,holt\n")
    assert "− Kiesel\n  + Steine" in run("text", "import", copy.folder, "de", sheet, "--dry-run")[1]
    assert copy.open().item("game.title").text == "Kiesel"
    status, said = run("text", "import", copy.folder, "de", sheet)
    assert status == 1 and "fix.csv:3: " in said and "Did you mean verb.take?" in said
    assert copy.open().item("game.title").text == "Steine"


def test_a_workbook_holds_text_and_replaces_no_file(copy, run):
    copy.translate({"game.title": "=1+1"})
    command = "text", "export", copy.folder, "de", "--out", "de.xlsx"
    assert run(*command)[0] == 0 and run(*command)[0] == 2
    cell = openpyxl.load_workbook("de.xlsx").worksheets[0]["C2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert run(*command, "--todo", "--force")[0] == 0
    assert "game.title" not in [cells[0] for _, cells in read_sheets(Source("de.xlsx"))[0].rows]
