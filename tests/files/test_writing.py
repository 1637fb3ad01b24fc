import io
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleloom.errors import RuleloomError
from ruleloom.files import Source, csv_bytes, read_sheets, write_file
from workbooks import xlsx_bytes

RISKY = ["=1+1", "+1", "-x", "@a", "'=1", "'tis", " =1", "#REF!", 'a;b, "c"\nd', "紅\x07"]


def test_a_file_is_replaced_only_by_force(tmp_path: Path) -> None:
    path = tmp_path / "new" / "a.txt"
    write_file(path, "紅")
    with pytest.raises(RuleloomError) as caught:
        write_file(path, "藍")
    assert (caught.value.message.id, path.read_text("utf-8")) == ("files.exists", "紅")
    path.chmod(0o600)
    write_file(path, b"b", force=True)
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"b", 0o600)
    assert list(path.parent.iterdir()) == [path]


def test_what_cannot_be_written_is_named(tmp_path: Path) -> None:
    (tmp_path / "file").touch()
    for path, cause in ((tmp_path, "files.folder"), (tmp_path / "file" / "a", "files.cannot-write")):
        with pytest.raises(RuleloomError) as caught:
            write_file(path, "", force=True)
        assert (caught.value.file, caught.value.message.id) == (str(path), cause)


def test_csv_holds_no_formula() -> None:
    assert csv_bytes([["=1+1", -4, "紅"]]) == '\ufeff"\'=1+1",-4,"紅"\r\n'.encode()


def test_xlsx_holds_no_formula() -> None:
    sheet = openpyxl.load_workbook(io.BytesIO(xlsx_bytes({"a": [RISKY]}))).worksheets[0]
    assert {cell.data_type for cell in sheet[1]} == {"s"}


def test_risky_text_is_read_back_whole() -> None:
    for data in (csv_bytes([RISKY]), xlsx_bytes({"a": [RISKY]})):
        assert read_sheets(Source("a", data=data))[0].rows == [(1, RISKY)]


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(st.lists(st.text("a紅 ,;|\t\n\"'=-，").filter(str.strip), min_size=1, max_size=3), min_size=1))
def test_any_csv_is_read_back_whole(rows: list[list[str]]) -> None:
    assert read_sheets(Source("a", data=csv_bytes(rows)))[0].rows == list(enumerate(rows, 1))
