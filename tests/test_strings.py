import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleloom.strings import fold, nearest, printable, tidy


@pytest.mark.parametrize(
    ("typed", "folded"),
    [
        ("  Ann\u00a0\u3000LEE\t", "ann lee"),
        ("Ｂ５：１，２、３。", "b5:1,2,3."),
        ("ta\u200bve\u00adrn\ufeff", "tavern"),
        ("a–b—c−d－e", "a-b-c-d-e"),
        ("Zoe\u0308", "zoë"),
        ("Straße", "strasse"),
        ("O’Neil", "o'neil"),
        ("①2", "1 2"),
        ("2²", "2 2"),
    ],
)
def test_fold(typed: str, folded: str) -> None:
    assert fold(typed) == folded


def test_tidy_keeps_the_look() -> None:
    assert tidy("\u200bＺoe\u0308\u00a0Lee ") == "Ｚoë Lee"


def test_nearest() -> None:
    words = ["market", "Mill", "磨坊"]
    assert [nearest(word, words) for word in ("makret", "MIL", "魔坊", "harbour", "")] == [
        "market",
        "Mill",
        "磨坊",
        None,
        None,
    ]


def test_printable_spells_out_what_a_terminal_would_obey() -> None:
    assert printable("紅\u3000a\x1b[2J\u202e\n") == "紅\u3000a\\x1b[2J\\u202e\\n"


@settings(derandomize=True, database=None, deadline=None)
@given(st.text())
def test_printable_text_holds_no_control(text: str) -> None:
    assert not any(char < " " or "\x7f" <= char <= "\x9f" for char in printable(text))
