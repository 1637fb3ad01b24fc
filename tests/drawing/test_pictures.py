import re
from math import dist
from xml.etree.ElementTree import fromstring

import pytest

from orchard import filled_box, orchard
from ruleloom.drawing import STYLE, Artist
from ruleloom.drawing.grid import Grid
from ruleloom.loading import load_game
from ruleloom.referee.box_validation import lay_out
from ruleloom.runtime.board import Board


def played(game, log, box):
    from ruleloom.batch.checker import Checker, CheckOptions
    from ruleloom.files import Source

    (report,) = Checker(CheckOptions(box=box)).check(Source("game.log", data=f"Game: {game.folder}\n{log}".encode()))
    return Artist(report.setup), report.judgement.position, report.players


@pytest.mark.parametrize("shape", ["hex", "square"])
def test_a_step_on_the_page_is_a_step_on_the_board(shape):
    board, grid = Board(shape, [(column, row) for row in (1, 2, 3) for column in (1, 2, 3, 4)]), Grid(shape)
    for place, neighbours in zip(board.places, board.neighbours, strict=True):
        for direction, beside in enumerate(neighbours):
            if beside is not None:
                assert dist(grid.step(grid.centre(*place), direction), grid.centre(*board.places[beside])) < 1e-6


def test_the_empty_board_and_its_pieces_make_the_whole():
    setup = lay_out(load_game("reversi").settings())
    artist, start = Artist(setup), setup.machine.start()
    pieces = artist.pieces("board", start)
    dark = {fromstring(piece).get("data-at"): artist.theme.names["black"] in piece for piece in pieces}
    assert dark == {"D4": False, "E5": False, "D5": True, "E4": True}
    assert artist.board("board", start).replace("".join(pieces), "") == artist.board()
    assert len(set(re.findall('data-cell="([A-H][1-8])"', artist.board()))) == 64


def test_a_piece_points_where_it_faces_and_says_whose_it_is():
    log = "Board: pond\nPlayers: Pip, Dot\nBids: Pip 12, Dot 47\nDot start D7 SW\nPip start B5 NE\n"
    artist, state, players = played(load_game("duck-duck-go"), log, "practice")
    pip, dot = artist.pieces("pond", state, players)
    assert all(part in pip for part in ('data-at="B5"', "rotate(60)", ">P</text>"))
    assert all(part in dot for part in ('data-at="D7"', "rotate(240)", ">D</text>"))


def test_a_card_shows_all_its_routes():
    artist = Artist(lay_out(load_game("duck-duck-go").settings(), "practice", "pond"))
    diagrams = {diagram.label: diagram.svg for diagram in artist.paths("routes")}
    assert len(diagrams) == 54
    assert 'd="M0 0L-86.6 -50"' in diagrams["8"] and 'd="M0 0L86.6 -50"' in diagrams["8"]
    cards, tokens = artist.components()
    assert (cards.shape, len(cards.faces), [face.copies for face in tokens.faces]) == ("card", 54, [4, 3, 3, 3])


def test_a_track_is_grouped_and_has_icons():
    (panel,) = Artist(lay_out(load_game("francis-drake").settings(), "practice")).panels("map")
    first = panel.entries[0]
    assert (first.fields[0].chips[0].text, first.icon, first.group) == ("Portobelo", "town", "Zone 1")
    assert [entry.group for entry in panel.entries] == sorted(entry.group for entry in panel.entries)


def test_a_game_with_no_icons_or_theme(tmp_path):
    log = "Players: <i>Ann, Bo\n<i>Ann small A1\nBo big A1\n"
    artist, state, players = played(orchard(tmp_path), log, filled_box(tmp_path))
    board, table = (artist.html(view, state, players) for view in artist.views)
    assert ">old tree</text>" in board and "<i>" not in board
    assert len({fromstring(piece).get("transform") for piece in artist.pieces("field", state, players)}) == 2
    assert "Lid yes" in "".join(fromstring(table).itertext()) and "red apple" in table
    assert [len(kit.faces) for kit in artist.components()] == [3, 2]


def test_weasyprint_takes_every_kind_of_picture_without_complaint():
    from ruleloom.printing.pdf_backend import Typesetter

    parts = []
    for id, board in [("duck-duck-go", "pond"), ("francis-drake", None)]:
        setup = lay_out(load_game(id).settings(), "practice", board)
        artist = Artist(setup)
        parts += [artist.html(view, setup.machine.start()) for view in artist.views if view["shape"] != "path"]
        parts += [kit.faces[-1].svg for kit in artist.components()]
    typesetter = Typesetter()
    document = typesetter.lay_out(f"<style>{STYLE}</style>{''.join(parts)}")
    assert typesetter.write(document, document.pages).startswith(b"%PDF")
    assert typesetter.missing == []
