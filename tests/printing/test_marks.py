"""Crop marks, and the mark in the footer."""

import pytest

from ruleloom.loading import load_game
from ruleloom.printing import Request, misfits
from ruleloom.printing.layout.imposition import impose, trimmed
from ruleloom.printing.layout.paper import PAPERS, SIZES
from ruleloom.printing.render import document_mark

SCALE = """format 1
game fit "Fit"
  players 2
verb go "go"
rule one "One"
  say "Go."
  play
    choose as any player
      on go
        win player
aid
  size poker
  face front "Front"
    scale ranks "Copies in each colour" for one
""" + "".join(f'      cell r{rank} "{rank}" "2"\n' for rank in range(1, 6))


@pytest.mark.parametrize("layout", ["duplex", "fold"])
@pytest.mark.parametrize("size", ["poker", "tarot", "a6", "a5"])
@pytest.mark.parametrize(("paper", "margin"), [("letter", 6.35), ("a4", 5)])
def test_every_crop_mark_lies_where_a_printer_reaches(paper, margin, size, layout):
    request, page = Request(load_game("reversi"), paper=paper, layout=layout), PAPERS[paper]
    for side in impose([(0, 1)] * 9, trimmed(SIZES[size], request), request):
        assert side.cuts
        for left, top, right, bottom in side.cuts + side.folds:
            assert min(left, top, page.width - right, page.height - bottom) >= margin
            assert right - left + bottom - top >= 1


def marks(game):
    return {doc: document_mark(Request(game, doc)) for doc in ("aid", "summary", "scoresheet")}


def test_only_a_document_that_prints_a_change_gets_a_new_mark(tmp_path):
    (tmp_path / "game.rules").write_text(SCALE)
    before = marks(load_game(tmp_path))

    def changed_by(old, new):
        (tmp_path / "game.rules").write_text(SCALE.replace(old, new))
        return [doc for doc, mark in marks(load_game(tmp_path)).items() if mark != before[doc]]

    assert changed_by("Go.", "Go now.") == ["summary"]
    assert changed_by('"Front"', '"Top"') == ["aid"]


def test_a_long_label_on_a_scale_fits(tmp_path):
    (tmp_path / "game.rules").write_text(SCALE)
    assert misfits(Request(load_game(tmp_path))) == []
