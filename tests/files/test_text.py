import os
from pathlib import Path

import chardet
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.files import Source, encoding_of, guessed_encoding, read_lines, read_sheets, read_text

pytestmark = pytest.mark.filterwarnings("ignore::ruleloom.errors.EncodingGuess")

CHINESE = "玩家：紅，藍\n紅 船員\n藍 蓋倫帆船\n"


def fault(source: Source) -> tuple[str, int | None]:
    with pytest.raises(RuleloomError) as caught:
        read_text(source)
    assert caught.value.file == source.name
    return caught.value.message.id, caught.value.line


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "big5", "gb18030"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding: str, end: str) -> None:
    source = Source("a", data=CHINESE.replace("\n", end).encode(encoding))
    assert read_text(source) == CHINESE


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Players: Renée, Müller, Ángel\n", "cp1252"),
        ("Ann\u00a0pays – “twice”\n", "cp1252"),
        ("Players: 小明, 阿華\n", "big5"),
        ("Players: 小明, 阿华\n", "gb18030"),
    ],
)
def test_names_alone_tell_the_encoding(text: str, encoding: str) -> None:
    assert read_text(Source("a", data=text.encode(encoding))) == text


@pytest.mark.parametrize(
    "data", [b"plain\n", b"a +AGE- ~{ab~}\n", b"\x1b[0m" + b"a line of text\n" * 50, "é\n".encode()]
)
def test_ascii_and_unicode_are_no_guess(data):
    assert guessed_encoding(Source("a", data=data)) is None


def test_a_long_file_whose_encoding_shows_late() -> None:
    lines = [f"line {number}" for number in range(30_000)] + ["José"]
    assert list(read_lines(Source("a", data="\r\n".join(lines).encode("cp1252")))) == lines


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"", ("files.empty", None)),
        (b"\xef\xbb\xbf \r\n", ("files.empty", None)),
        (b"\x89PNG\r\n\x1a\n", ("files.binary", None)),
        (b"\0" * 100, ("files.binary", None)),
        (CHINESE.encode()[:-2], ("files.damaged-text", 3)),
        (b"a\n" + b"x" * (limits.LINE_LENGTH + 1) + b"\nb", ("files.long-line", 2)),
        (b"a\n" * 32_000 + b"x" * 200_000, ("files.long-line", 32_001)),
    ],
    ids=["empty", "blank", "picture", "zeros", "cut", "long", "long across blocks"],
)
def test_bad_content(data: bytes, expected: tuple[str, int | None]) -> None:
    assert fault(Source("a", data=data)) == expected


def test_bad_paths(tmp_path: Path) -> None:
    os.mkfifo(tmp_path / "pipe")
    with open(tmp_path / "huge", "wb") as huge:
        huge.truncate(limits.FILE_BYTES + 1)
    found = [fault(Source(name, tmp_path / name))[0] for name in ("none", ".", "pipe", "huge")]
    assert found == ["files.missing", "files.folder", "files.not-regular", "files.too-large"]


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.sampled_from([b"", b"\xff\xfe", b"PK\x03\x04", b"sep=", b'"']), st.binary(max_size=60))
def test_any_bytes_give_rows_or_a_named_error(start: bytes, rest: bytes) -> None:
    try:
        assert len(read_sheets(Source("a", data=start + rest))) == 1
    except RuleloomError as error:
        assert error.message.id.startswith("files.")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "big5", "gb18030"])
def test_the_detector_agrees_with_chardets_public_call(encoding):
    data = CHINESE.encode(encoding)
    assert encoding_of(Source("a", data=data)) == chardet.detect(data, compat_names=False)["encoding"]
