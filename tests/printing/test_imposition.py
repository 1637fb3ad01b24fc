"""Cards on sheets: sizes, crop marks, and backs that line up with their fronts."""

import subprocess
from itertools import permutations

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from printing.proofs import Proof
from ruleloom.loading import load_game
from ruleloom.printing import PAPERS, SIZES, Request, print_pdf
from ruleloom.printing.layout.imposition import cards_per_sheet, impose, trimmed
from ruleloom.printing.layout.paper import Size


def aid(**options):
    return Request(load_game("reversi"), **options)


def test_single_faces_have_bleed_and_a_trim_box():
    proof = Proof(print_pdf(aid(layout="single", size="80x100", copies=2)))
    assert (len(proof.pages), proof.size(), proof.size(box="trimbox")) == (4, (86, 106), (80, 100))
    assert not proof.near_the_edge(3 + 3)


@pytest.mark.parametrize(("size", "flip"), [("poker", "short"), ("a5", "short"), ("a5", "long")])
def test_backs_follow_the_turning_edge_and_the_offset(size, flip):
    proof = Proof(print_pdf(aid(size=size, paper="letter", flip=flip, back_offset=(-1.5, 2))))
    assert proof.size() == (215.9, 279.4)
    assert proof.drift(flip) == {(-1.5, 2)}
    assert not proof.near_the_edge()
    assert all(f"{flip}edge" in proof.text(page) and "100%" in proof.text(page) for page in (0, 1))


def test_folded_cards_lie_side_by_side_on_one_side():
    proof = Proof(print_pdf(aid(layout="fold", copies=1)))
    front, back = proof.faces(0)
    assert (len(proof.pages), front.up) == (1, back.up)
    assert abs(back.x - front.x) + abs(back.y - front.y) == pytest.approx(63, abs=0.01)


def test_ink_saver_is_grey_with_a_clear_rim_and_a_true_ruler():
    pdf = print_pdf(aid(ink_saver=True))
    picture = subprocess.run(["pdftoppm", "-r", "127", "-l", "1"], input=pdf, capture_output=True, check=True).stdout
    _, sides, _, pixels = picture.split(b"\n", 3)
    width, height = map(int, sides.split())
    assert pixels[0::3] == pixels[1::3] == pixels[2::3]
    rows = [pixels[3 * width * row : 3 * width * (row + 1) : 3] for row in range(height)]
    rim = 5 * 5 - 1  # five pixels to the millimetre
    assert set(b"".join([*rows[:rim], *rows[-rim:], *(row[:rim] + row[-rim:] for row in rows)])) == {255}
    dark = [bytes(shade < 200 for shade in row) for row in rows[-70:]]
    assert max(len(run) for row in dark for run in row.split(b"\0")) == pytest.approx(250, abs=2)


def test_the_same_request_gives_the_same_bytes(tmp_path, monkeypatch):
    first = print_pdf(aid())
    monkeypatch.setenv("RULELOOM_CACHE", str(tmp_path))
    assert print_pdf(aid()) == first == print_pdf(aid())


def test_further_copies_of_a_document_start_on_a_new_sheet():
    single, double = (Proof(print_pdf(aid(doc="summary", size="a5", copies=copies))) for copies in (1, 2))
    step = len(single.pages) + len(single.pages) % 2
    assert (double.size(), len(double.pages), double.text(step)) == ((148, 210), 2 * step, single.text(0))


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(("size", "count"), [("poker", 9), ("a6", 4), ("a5", 2), ("a4", 1)])
def test_how_many_go_on_a_sheet(paper, size, count):
    request = aid(paper=paper)
    if (size, paper) == ("poker", "letter"):
        count = 8  # nine would leave no room for crop marks
    assert cards_per_sheet(trimmed(SIZES[size], request), request) == count


@given(
    st.builds(Size, st.just("any"), st.floats(30, 200), st.floats(30, 280)),
    st.integers(1, 30),
    st.sampled_from(list(PAPERS)),
    st.sampled_from(["duplex", "fold"]),
    st.sampled_from(["long", "short"]),
)
def test_cards_and_marks_never_meet_each_other_or_the_rim(size, count, paper, layout, flip):
    request = aid(paper=paper, layout=layout, flip=flip)
    assume(cards_per_sheet(size, request))
    sides = impose([(0, 1)] * count, size, request)
    assert sorted(spot.face for side in sides for spot in side.placed) == [0] * count + [1] * count
    for side in sides:
        areas = [spot.clip for spot in (*side.placed, side.strip)]
        corners = [(*area[:2], area.right, area.bottom) for area in areas] + [*side.cuts, *side.folds]
        for left, top, right, bottom in corners:
            assert min(left, top, side.paper.width - right, side.paper.height - bottom) >= 5
        for spot, other in permutations((*side.placed, side.strip), 2):
            assert min(spot.clip.within(other.trim)[2:]) < 1e-6
        assert len(side.cuts) >= 8
        assert all(spot.trim.within(spot.clip) == pytest.approx(spot.trim) for spot in side.placed)
