import datetime
import io
import shutil
import zipfile

import openpyxl
import pytest

from ruleloom.box_editor import audit_box
from ruleloom.box_editor.xlsx_patch import patched_workbook
from ruleloom.errors import RuleloomError
from ruleloom.files import DateOrTime, Source, csv_bytes, set_text
from ruleloom.files.xlsx_reader import read_workbook
from ruleloom.loading import load_game


def workbook(rows, *merged):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for line, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = book.active.cell(line, column, None if isinstance(value, str) else value)
            if isinstance(value, str):
                set_text(cell, value)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(stream)
    return stream.getvalue()


def rows_of(data, **options):
    ((sheet, _),) = read_workbook(Source("a", data=data), **options)
    return [cells for _, cells in sheet.rows]


def test_a_merged_cell_counts_in_each_row_that_has_other_text():
    data = workbook([["Title"], ["Ann", "a"], [None, "b"], ["Bo", "tall"]], "A1:B1", "A2:A3", "A4:A5", "B4:B5")
    assert rows_of(data) == [["Title"], ["Ann", "a"], ["Ann", "b"], ["Bo", "tall"]]
    with pytest.raises(RuleloomError, match=r"A3 .* merged with others \(A2:A3\)"):
        patched_workbook(Source("a", data=data), "Sheet", {(3, 1): "Cy"})


def test_in_a_box_it_counts_in_each_column_too():
    data = workbook([["Title"], [None, "A", "B"], [1, "water"]], "A1:C1", "B3:C3")
    assert rows_of(data, merged_across=True) == [["Title"], ["", "A", "B"], ["1", "water", "water"]]


def test_a_strict_workbook_is_read_and_stays_strict_when_edited():
    strict = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook([["a", 1]]))) as usual, zipfile.ZipFile(strict, "w") as archive:
        for name in usual.namelist():
            xml = usual.read(name).decode()
            for area in ("spreadsheetml", "officeDocument", "drawingml"):
                xml = xml.replace(f"schemas.openxmlformats.org/{area}/2006", f"purl.oclc.org/ooxml/{area}")
            archive.writestr(name, xml)
    edited = patched_workbook(Source("a", data=strict.getvalue()), "Sheet", {(1, 2): "b"})
    assert rows_of(edited) == [["a", "b"]]
    assert b"purl.oclc.org" in zipfile.ZipFile(io.BytesIO(edited)).read("xl/worksheets/sheet1.xml")


def test_dates_and_times_are_told_from_text():
    (row,) = rows_of(workbook([[datetime.timedelta(hours=33, minutes=31), datetime.date(2026, 3, 1), "33:31"]]))
    assert row == ["33:31:00", "2026-03-01", "33:31"]
    assert [isinstance(cell, DateOrTime) for cell in row] == [True, True, False]


def test_text_survives_a_csv_file_that_is_saved_as_a_workbook():
    texts = ["=1+1", "+2 gold", "-", "-3", "'=x", "'tis", "a_x0041_", "'+' adds"]
    as_shown = [cell.strip('"') for cell in csv_bytes([texts]).decode("utf-8-sig").strip().split(",")]
    assert as_shown[:4] == ["'=1+1", "'+2 gold", "-", "-3"]
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.active.append(as_shown)
    book.save(stream)
    assert rows_of(stream.getvalue()) == rows_of(workbook([texts])) == [texts]


def test_a_box_takes_small_numbers_in_scientific_form(tmp_path):
    game = load_game("duck-duck-go")
    box = shutil.copytree(game.folder / "boxes" / "practice", tmp_path / "box")
    cards = (box / "cards.csv").read_text()
    for written, sound in (("1.20E+01", True), ("1.25E+01", False)):
        (box / "cards.csv").write_text(cards.replace("\n12,", f"\n{written},"))
        assert audit_box(game, box).sound == sound
