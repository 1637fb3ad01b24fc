"""Labels in drawings are translated, and stay legible."""

import re

import pytest

from ruleloom.authoring import copy_game
from ruleloom.drawing import Artist
from ruleloom.drawing.svg import SMALLEST_MM, text
from ruleloom.loading import load_game
from ruleloom.printing import Request, print_html
from ruleloom.referee.box_validation import lay_out
from ruleloom.translation import Translation


def test_a_board_has_its_name_in_each_language():
    game = load_game("duck-duck-go")
    assert lay_out(game.settings(), "practice", "浴缸").board == "tub"
    assert "浴缸" in print_html(Request(game, "board", ["zh-Hant"], board="tub"), measured=False)


def test_a_label_prints_as_it_is_until_it_is_translated(tmp_path):
    copy_game(tmp_path / "mine", "duck-duck-go")
    boards = tmp_path / "mine/boxes/practice/boards"
    (boards / "tub.csv").rename(boards / "sink.csv")
    game = load_game(tmp_path / "mine")
    voice = game.voice("zh-Hant")
    assert (voice.say(game.board_title("sink")), voice.fell_back) == ("sink", set())
    assert [item.source for item in Translation(game, "zh-Hant").items("missing")] == ["sink"]


@pytest.mark.parametrize("language", ["en", "zh-Hant", "pseudo"])
def test_no_label_on_a_tile_is_under_8_pt(language):
    game = load_game("francis-drake")
    kits = Artist(lay_out(game.settings(), "practice", None), game.voice(language)).components()
    sizes = [size for kit in kits for face in kit.faces for size in re.findall(r'font-size="([\d.]+)"', face.svg)]
    assert min(map(float, sizes)) / 10 * 0.88 >= SMALLEST_MM


def test_a_long_label_takes_two_lines_and_is_then_narrowed():
    lines = text("Golden Hind", (0, 0), 30, "#000", room=130, least=30, height=70)
    assert re.findall(r">(\w+)<", lines) == ["Golden", "Hind"] and "matrix" not in lines
    narrowed = text("Golden Hind", (0, 0), 30, "#000", room=130, least=30)
    assert 'font-size="30"' in narrowed and "matrix(0.7" in narrowed
