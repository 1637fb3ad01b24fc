import re

import pytest

from orchard import orchard
from ruleloom.drawing import Icons, Theme, load_theme, seats_of
from ruleloom.errors import RuleloomError
from ruleloom.loading import bundled_games, load_game


def icons_with(tmp_path, svg, **options):
    game = orchard(tmp_path)
    (game.folder / "icons").mkdir(exist_ok=True)
    (game.folder / "icons" / "tree.svg").write_text(svg)
    return Icons(game, **options)


def wrapped(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">{body}</svg>'


def test_a_users_theme_lies_over_the_games(tmp_path):
    game = load_game("duck-duck-go")
    (tmp_path / "mine.toml").write_text('\ufeffaccent = "teal"\n[cells]\nring = "#F00"\n', encoding="utf-8")
    own, mine = load_theme(game), load_theme(game, tmp_path / "mine.toml")
    assert (mine.accent, mine.tint, mine.cells["ring"]) == ("#008080", "#e6f2f2", "#ff0000")
    assert (mine.cells["water"], mine.seats) == (own.cells["water"], own.seats)


def test_every_fault_of_a_theme_has_its_line(tmp_path):
    (tmp_path / "mine.toml").write_text('acent = "red"\nink = "red;}"\n[cells]\ngras = "green"\n')
    with pytest.raises(RuleloomError) as caught:
        load_theme(orchard(tmp_path), tmp_path / "mine.toml")
    assert [error.line for error in caught.value.errors] == [1, 2, 4]
    assert "mean accent" in str(caught.value) and "mean grass" in str(caught.value)


@pytest.mark.parametrize(
    ("theme", "why"), [('ink = "#eee"', "too close"), ("\nink = #123\n", ":2: "), ("seats = 1", "list")]
)
def test_bad_themes(tmp_path, theme, why):
    game = orchard(tmp_path)
    (game.folder / "theme.toml").write_text(theme)
    with pytest.raises(RuleloomError, match=why):
        load_theme(game)


def test_players_named_after_colours_have_them():
    theme = Theme()
    seats = seats_of(load_game("francis-drake"), theme, ["Ann", "紅", "Blue"])
    assert [seat.colour for seat in seats] == [theme.seats[2], theme.names["red"], theme.names["blue"]]
    assert [seat.mark for seat in seats] == ["A", "紅", "B"]
    assert [seat.mark for seat in seats_of(load_game("francis-drake"), theme, ["Ann", "Al", "Bo"])] == ["1", "2", "3"]
    black, white = seats_of(load_game("reversi"), theme, ["White", "Ann"])
    assert (black.colour, white.colour, black.mark) == (theme.names["black"], theme.names["white"], "")


@pytest.mark.parametrize("id", bundled_games())
def test_bundled_icons_differ_even_without_colour(id):
    icons = Icons(load_game(id), ink_saver=True)
    drawn = {icons.svg(name) for name in icons.names}
    assert len(drawn) == len(icons.names) > 0
    assert set(re.findall(r'(?:fill|stroke)="(#\w+)"', re.sub("<g [^>]*>", "", "".join(drawn)))) <= {
        "#000000",
        "#ffffff",
    }


def test_an_editors_file_becomes_plain_shapes(tmp_path):
    svg = icons_with(
        tmp_path,
        '<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg" xmlns:e="urn:editor" width="48px" height="48px">'
        '<e:view/><style>.a,.b{fill:red}</style><defs><circle id="c" class="a" r="3" e:label="x"/></defs>'
        '<use href="#c" x="5" style="stroke: currentColor"/></svg>',
    ).svg("tree", colour="#123456")
    assert '<g stroke="#123456" transform="translate(5 0)"><circle r="3" fill="red"/></g>' in svg
    assert "scale(0.5)" in svg and "style" not in svg and "editor" not in svg


def test_saving_ink_outlines_a_shape_that_would_vanish(tmp_path):
    icons = icons_with(tmp_path, wrapped('<circle r="9" fill="gold"/>'), ink_saver=True)
    assert '<circle r="9" fill="#ffffff" stroke="#000000"' in icons.svg("tree")


@pytest.mark.parametrize(
    ("svg", "why"),
    [
        (wrapped("<script>1</script>"), "<script>"),
        (wrapped('<path onclick="1"/>'), "onclick"),
        (wrapped('<image href="photo.png"/>'), "<image>"),
        (wrapped('<use href="other.svg#a"/>'), "other.svg"),
        (wrapped('<path style="fill:url(other.svg#a)"/>'), "other.svg"),
        (wrapped("<style>@import 'other.css';</style>"), "@import"),
        (wrapped('<g id="a"><use href="#a"/></g>'), "limit"),
        ('<!DOCTYPE svg [<!ENTITY a "b">]>' + wrapped("&a;"), "ENTITY"),
        ("<svg><g/></svg>", "viewBox"),
        ("<svg", "not an SVG"),
    ],
)
def test_icons_that_are_refused(tmp_path, svg, why):
    with pytest.raises(RuleloomError, match=rf"tree\.svg.*{why}"):
        icons_with(tmp_path, svg).svg("tree")


def test_icons_come_only_from_the_games_folder(tmp_path):
    icons = icons_with(tmp_path, wrapped(""))
    (tmp_path / "far.svg").write_text(wrapped(""))
    (icons.game.folder / "icons" / "link.svg").symlink_to(tmp_path / "far.svg")
    for name, why in [("link", "outside"), ("../../far", "no icon"), ("tre", "Did you mean “tree”")]:
        with pytest.raises(RuleloomError, match=why):
            icons.svg(name)
    assert not icons.has("none")
