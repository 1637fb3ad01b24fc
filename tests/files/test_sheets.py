import datetime
import io
import zipfile
from collections.abc import Callable

import openpyxl
import pytest

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.files import Sheet, Source, read_sheets
from workbooks import xlsx_bytes


def sheets(data: bytes) -> list[Sheet]:
    return read_sheets(Source("map.csv", data=data))


def fault(data: bytes) -> tuple[str, int | None]:
    with pytest.raises(RuleloomError) as caught:
        sheets(data)
    return caught.value.message.id, caught.value.line


def workbook(*rows: list[object]) -> bytes:
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.worksheets[0].append(row)
    book.save(stream)
    return stream.getvalue()


def edited(data: bytes, edit: Callable[[bytes], bytes]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, edit(old.read(name)) if name.endswith("sheet1.xml") else old.read(name))
    return stream.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("declared", [False, True])
def test_separators(separator: str, declared: bool) -> None:
    text = 'a title\nname_note__\n__\nmill_"one, two;\nthree"\nford_4'.replace("_", separator)
    data = (f"sep={separator}\n" * declared + text).encode()
    rows = [(1, ["a title"]), (2, ["name", "note"]), (4, ["mill", "one, two;\nthree"]), (5, ["ford", "4"])]
    assert sheets(data) == [Sheet("map", rows)]


def test_an_open_quote_does_not_swallow_the_file() -> None:
    assert fault(b'a,b\nc,"d\ne,f\n') == ("files.open-quote", 2)


def test_workbook_cells_read_as_they_show() -> None:
    data = workbook([4.0, 0.1 + 0.2, None, datetime.datetime(2024, 3, 9), True, None], [], ["紅"])
    assert sheets(data)[0].rows == [(1, ["4", "0.3", "", "2024-03-09", "TRUE"]), (3, ["紅"])]


def test_every_sheet_is_read() -> None:
    assert sheets(xlsx_bytes({"a": [[1]], "b": []})) == [Sheet("a", [(1, ["1"])]), Sheet("b", [])]


def test_a_formula_needs_its_saved_value() -> None:
    data = workbook(["a"], ["b", "=1+1"])
    assert fault(data) == ("files.formula", 2)
    saved = edited(data, lambda xml: xml.replace(b"<v />", b"<v>2</v>").replace(b"<v></v>", b"<v>2</v>"))
    assert sheets(saved)[0].rows[1] == (2, ["b", "2"])
    empty_text = edited(data, lambda xml: xml.replace(b'<c r="B2"', b'<c r="B2" t="str"'))
    assert sheets(empty_text)[0].rows[1] == (2, ["b"])


def test_an_error_value_is_not_text() -> None:
    assert fault(workbook(["#REF!"])) == ("files.cell-error", 1)


def test_a_vast_declared_size_costs_nothing() -> None:
    data = edited(workbook(["a"]), lambda xml: xml.replace(b'ref="A1:A1"', b'ref="A1:XFD1048576"'))
    assert sheets(data)[0].rows == [(1, ["a"])]


def test_bad_workbooks() -> None:
    data = workbook(["a"])
    assert fault(data[: len(data) // 2])[0] == "files.damaged-workbook"
    assert fault(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")[0] == "files.old-workbook"
    assert fault(edited(data, lambda xml: xml + b" " * limits.WORKBOOK_BYTES))[0] == "files.large-workbook"
    wide = b"".join(b'<row r="%d"><c r="XFD%d"><v>1</v></c></row>' % (row, row) for row in range(2, 99))
    assert (
        fault(edited(data, lambda xml: xml.replace(b"</sheetData>", wide + b"</sheetData>")))[0] == "files.many-cells"
    )


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("Game;x\nPlayers;A, B\nA;move 1, draw 2, stop\n", ["A", "move 1, draw 2, stop"]),
        ('"a;b;c"\n"d;e;f"\n', ["d;e;f"]),
        ("名字,說明\n紅,一，二，三\n", ["紅", "一，二，三"]),
        ("名字，說明\n紅，一\n", ["紅", "一"]),
        ('size;name\n5" tile;mill, old\n6" tile;ford\n', ['6" tile', "ford"]),
    ],
)
def test_a_separator_is_told_from_punctuation(text, last):
    assert sheets(text.encode())[0].rows[-1][1] == last
