import pytest

from ruleloom.model import parse_type


@pytest.mark.parametrize(
    ("type", "parts"),
    [
        ("Card", ("", "", "Card")),
        ("list of Player", ("list", "Player", "Player")),
        ("list of set of Card", ("list", "set of Card", "Card")),
        ("face-up Zone of Card", ("face-up Zone", "Card", "Card")),
    ],
)
def test_a_type_is_taken_apart(type, parts):
    assert parse_type(type) == parts
