"""`print`, `build` and `doctor`, with Pango and without."""

from pathlib import Path

import pytest

from printing.proofs import Proof, edited, letters
from ruleloom.cli import main
from ruleloom.loading import bundled_games, load_game
from ruleloom.printing import Request, documents_of, file_name, pdf_backend, print_html
from ruleloom.printing.build import READY_MADE
from ruleloom.printing.doctor import Need, advice
from ruleloom.printing.render import document_mark

READY = Path(__file__).parents[2] / "docs" / "print"
BARE = """format 1

game heap "Heap"
  players 2

verb take(stones: 1 to 2) "take"

rule taking "Taking stones"
  const heap = 3
  say "Take turns to take one or two of the {heap} stones. Whoever takes the last wins."
  play
    let left = heap
    repeat
      for player in Player
        choose by player
          on take(stones)
            left -= stones
            if left <= 0
              win player
"""


@pytest.fixture
def heap(tmp_path, monkeypatch):
    """A game with no icons, theme, aid, views, box or translation."""
    monkeypatch.chdir(tmp_path)
    Path("heap/logs").mkdir(parents=True)
    Path("heap/game.rules").write_text(BARE)
    Path("heap/logs/won.log").write_text("Players: Ann, Bo\nAnn take 1\nBo take 2\n")
    Path("heap/logs/illegal.log").write_text("Players: Ann, Bo\nBo take 1\n")
    return Path("heap")


@pytest.fixture
def no_pango(monkeypatch):
    monkeypatch.setattr(pdf_backend, "_weasyprint", lambda: None)


def test_build_prints_only_what_changed(heap, capsys):
    assert main(["build", "heap", "--jobs", "2"]) == 0
    assert "printed (4 of 4)" in capsys.readouterr().out
    names = {path.name for path in Path("output/heap").glob("[!.]*")}
    assert names >= {"referee.py", "rules.json", "aid.en.pdf", "summary.en.pdf", "scoresheet.en.pdf"}
    assert "ofthe3stones" in Proof(Path("output/heap/aid.en.pdf").read_bytes()).text()
    Path("output/heap/summary.en.pdf").unlink()
    assert main(["build", "heap", "--jobs", "1"]) == 0
    said = capsys.readouterr().out
    assert (said.count(": unchanged"), said.count(": printed")) == (3, 1)
    (heap / "game.rules").write_text(BARE.replace("heap = 3", "heap = 4"))
    assert main(["build", "heap"]) == 1
    assert "won.log: should be legal, and is unfinished" in capsys.readouterr().out
    assert "ofthe4stones" in Proof(Path("output/heap/aid.en.pdf").read_bytes()).text()


def test_a_users_file_is_kept_and_the_rest_is_built(heap, no_pango, capsys):
    Path("output/heap").mkdir(parents=True)
    Path("output/heap/aid.en.html").write_text("mine")
    assert main(["build", "heap", "nothing"]) == 2
    assert Path("output/heap/aid.en.html").read_text() == "mine"
    assert "Taking stones" in Path("output/heap/summary.en.html").read_text()
    assert "--force" in capsys.readouterr().err


def test_print_names_its_file_and_replaces_only_its_own(heap, capsys):
    arguments = ["print", "heap", "--size", "A6", "--back-offset", "-1,0.5"]
    assert main(arguments) == main(arguments) == 0
    assert "a6 cards, cut to 95.5 × 135 mm" in capsys.readouterr().out
    assert main([*arguments, "--out", "output/heap/aid.en.a6.pdf"]) == 2
    assert main(["print", "heap", "--doc", "board"]) == 2
    assert "nothing to print" in capsys.readouterr().err


def test_without_pango_there_is_advice_and_html(heap, no_pango, capsys):
    assert main(["print", "heap"]) == 2
    assert "--format html" in capsys.readouterr().err
    assert main(["print", "heap", "--out", "aid.html"]) == 0
    assert "Taking stones" in Path("aid.html").read_text()
    assert main(["doctor"]) == 1
    assert "MISSING: Pango" in capsys.readouterr().out


def test_doctor_names_the_packages_that_are_missing(capsys):
    assert main(["doctor"]) == 0
    assert "MISSING" not in capsys.readouterr().out
    (line,) = advice([Need("pango", True), Need("chinese", False)], "debian")
    assert line.values == {"command": "sudo apt-get install fonts-noto-cjk"}


def test_an_overlay_is_printed(tmp_path):
    text = (edited(tmp_path, "reversi").folder / "text/zh-Hant.po").read_text(encoding="utf-8")
    (tmp_path / "club.po").write_text(text.replace("輪到你時", "換你了"), encoding="utf-8")
    options = ["--lang", "zh-TW", "--text", str(tmp_path / "club.po"), "--out", str(tmp_path / "aid.html")]
    assert main(["print", "reversi", *options]) == 0
    assert "換你了" in (tmp_path / "aid.html").read_text(encoding="utf-8")


def test_a_browser_prints_the_html_as_the_same_sheets(browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(print_html(Request(load_game("francis-drake")), measured=False))
        proof = Proof(page.pdf(prefer_css_page_size=True))
    assert len(proof.pages) == 2
    assert proof.size() == pytest.approx((210, 297), abs=0.3)
    assert not letters("you stay at home" * 2) - letters(proof.text(0))
    assert "Ctrl" not in proof.text()


@pytest.mark.parametrize("id", bundled_games())
def test_the_ready_made_pdfs_are_for_todays_rules(id):
    game = load_game(id)
    docs = [doc for doc in documents_of(game) if doc in READY_MADE]
    for variant in [variant["id"] for variant in game.rules["variants"]] or [None]:
        for doc, language in ((doc, language) for doc in docs for language in ("en", "zh-Hant")):
            request = Request(game, doc, [language], variant=variant)
            path = READY / id / file_name(request)
            current = path.exists() and document_mark(request) in Proof(path.read_bytes(), last_page=1).text()
            assert current, f"{path} is behind its spec. Run: ruleloom build --ready-made --out docs/print"


def test_a_pdf_is_not_saved_under_the_name_of_a_picture(tmp_path):
    assert main(["print", "reversi", "--doc", "aid", "--format", "pdf", "--out", str(tmp_path / "aid.png")]) == 2
    assert not (tmp_path / "aid.png").exists()


def test_the_doctor_says_why_pango_did_not_load(monkeypatch, capsys):
    monkeypatch.setattr("ruleloom.printing.doctor.can_typeset", lambda: False)
    monkeypatch.setattr("ruleloom.printing.doctor.load_failure", lambda: "cannot load library 'libgobject'")
    monkeypatch.setattr("ruleloom.cli.doctor.system", lambda: "darwin")
    assert main(["doctor"]) == 1
    said = capsys.readouterr().out
    assert "cannot load library 'libgobject'" in said and "DYLD_FALLBACK_LIBRARY_PATH" in said
