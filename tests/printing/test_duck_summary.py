"""The bundled summary with variants, and the call-outs on its route cards."""

from functools import cache
from xml.etree import ElementTree

import pytest

from printing.test_summaries import pictures, words
from ruleloom import load_game
from ruleloom.drawing.theme import load_theme
from ruleloom.errors import RuleloomError
from ruleloom.printing import Request
from ruleloom.printing.render import document_of


@cache
def summary(language, variant=None):
    return document_of(Request(load_game("duck-duck-go"), "summary", [language], variant=variant))


@pytest.mark.parametrize(("language", "variant"), [("en", None), ("en", "basic"), ("zh-Hans", "two-ducks")])
def test_the_outline_places_every_sentence(language, variant):
    with_dog = [] if variant == "basic" else ["dog", "tokens"]
    parts = ["idea", "components", "set-up", "round", "water", *with_dog, "winning", "forget", "glossary"]
    assert [section.id for section in summary(language, variant).sections] == parts


def test_a_variant_alone_has_its_own_numbers_and_pieces():
    assert "deal 3 (advanced: 4, two-ducks: 5) to each" in words(summary("en"))
    assert "deal 3 to each" in words(summary("en", "basic"))
    assert "control tile" not in words(summary("en", "basic"))


def test_call_outs_stand_beside_a_route_in_the_order_of_their_points():
    card = next(picture for picture in pictures(summary("en")) if b"one step" in picture.data)
    svg = ElementTree.fromstring(card.data)
    labels = sorted(svg.findall(".//{*}text"), key=lambda label: float(label.get("y")))
    assert [label.text.split()[0] for label in labels] == ["Pick", "Each", "Your"]
    points_to_a_unit = card.width * 72 / 25.4 / float(svg.get("viewBox").split()[2])
    assert all(float(label.get("font-size")) * points_to_a_unit >= 8 for label in labels)
    assert all(colour.encode() in card.data for colour in load_theme(load_game("duck-duck-go")).paths.values())


def test_a_theme_changes_one_part_of_a_path_and_refuses_an_unknown_one(tmp_path):
    game, file = load_game("duck-duck-go"), tmp_path / "theme.toml"
    file.write_text('[paths]\nsteps = "black"\n', encoding="utf-8")
    assert load_theme(game, file).paths == {**load_theme(game).paths, "steps": "#000000"}
    file.write_text('[paths]\nstpes = "black"\n', encoding="utf-8")
    with pytest.raises(RuleloomError, match="stpes"):
        load_theme(game, file)
