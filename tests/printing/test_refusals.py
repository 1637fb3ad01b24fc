"""Nothing is lost silently, and a user's own look stays within bounds."""

import socket

import pytest

from printing.proofs import Proof, edited, letters, visible
from ruleloom.errors import RuleloomError
from ruleloom.loading import load_game
from ruleloom.printing import Request, misfits, print_document, print_html, print_pdf, printed_texts

AID = "9-aid.rules"
LINE = "You may not pass otherwise."


def refusal(request, make=print_pdf):
    with pytest.raises(RuleloomError) as caught:
        make(request)
    return str(caught.value)


def styled(tmp_path, text, name="extra.css", doc="aid"):
    (tmp_path / "look").mkdir(exist_ok=True)
    (tmp_path / "look" / name).write_text(text, encoding="utf-8")
    return Request(load_game("reversi"), doc, templates=tmp_path / "look", layout="single")


@pytest.mark.parametrize("game", ["duck-duck-go", "reversi"])
def test_longer_text_fits_or_is_refused_and_is_never_cut(tmp_path, game):
    texts = load_game(game).rules["texts"]
    lines = [texts[id]["source"] for id in printed_texts(Request(load_game(game))) if id.startswith("aid.")]
    folder = edited(tmp_path, game).folder
    source = (folder / AID).read_text(encoding="utf-8")
    for line in lines:
        ending = line.split()[-1] + '"'
        source = source.replace(ending, f'{ending[:-1]}{" more" * round(len(line) * 0.08)} "', 1)
    (folder / AID).write_text(source, encoding="utf-8")
    request = Request(load_game(folder), layout="single")
    assert visible(print_html(request, measured=False)).count("more") > 15
    if misfits(request):
        request = request._replace(size=refusal(request).rpartition("--size ")[2].rstrip("."))
    printed = print_document(request)
    assert printed.points >= 8
    assert not letters(visible(print_html(request, measured=False))) - letters(Proof(printed.pdf).text())


def test_an_overfull_card_names_its_face_its_text_and_the_size_that_fits():
    said = refusal(Request(load_game("duck-duck-go"), variant="advanced", size="poker"))
    assert "“front” (en) does not fit a poker card" in said
    assert "Does not fit: aid.use-again.2: After your card: play another." in said
    assert said.endswith("It fits with --size a6.")


def test_a_word_that_is_too_wide_is_found():
    request = Request(load_game("reversi"))
    assert printed_texts(request)["aid.over"] == ["back"]
    assert misfits(request) == []
    (misfit,) = misfits(request, {"aid.over": "W" * 40})
    assert (misfit.face, misfit.texts) == ("back", ["aid.over"])


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (LINE, "\U0010fffd", "(U+10FFFD), on the face “front”. aid.stuck.2"),
        (LINE, "[@nothing]", "aid.stuck.2 asks for the icon “nothing”"),
        ("note stuck", "remark stuck", "9-aid.rules:10: An aid has no kind of item called “remark”"),
        ("note stuck", "cell stuck", "9-aid.rules:10: A “cell” cannot stand here"),
        ("size poker", "size huge", "9-aid.rules:2: A “size” cannot be named “huge”"),
        ('text over "', 'text over "One" "', "9-aid.rules:15: This “text” has 2 texts"),
    ],
)
def test_faults_of_an_aid_are_named(tmp_path, old, new, words):
    assert words in refusal(Request(edited(tmp_path, "reversi", (AID, old, new))))


def test_stale_text_is_refused_by_id_unless_it_is_a_draft(tmp_path):
    game = edited(tmp_path, "reversi", (AID, LINE, "Never pass otherwise."))
    request = Request(game, languages=["zh-Hant"], layout="single")
    assert refusal(request).startswith("aid.stuck.2: missing or stale in zh-Hant.")
    assert refusal(request, print_html) == refusal(request)
    draft = request._replace(draft=True)
    assert print_html(draft, measured=False).count('class="draft"') == 1
    assert "Neverpassotherwise" in Proof(print_pdf(draft)).text(0)
    assert "草稿" in Proof(print_pdf(draft)).text(1)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"size": "huge"}, "is not a size"),
        ({"size": "5x5"}, "from 30 to 600"),
        ({"size": "a4", "layout": "fold"}, "does not go on a4 paper"),
        ({"copies": 10**6}, "from 1 to 500"),
        ({"back_offset": (float("nan"), 0)}, "at most 5 mm"),
        ({"back_offset": (1, 0), "layout": "fold"}, "only to aids"),
        ({"doc": "summary", "layout": "fold"}, "Only aids"),
        ({"doc": "summary", "size": "30x30"}, "too small"),
        ({"doc": "poster"}, "Choose from"),
        ({"languages": ["en", "zh-Hant", "zh-Hans"]}, "one language, or two"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(options, words):
    assert words in refusal(Request(load_game("reversi"), **options))


@pytest.mark.parametrize(
    ("css", "words"),
    [
        (".note { colour: red }", "Ignored `colour: red"),
        (".note { background: url(gone.png) }", "gone.png"),
        (".note { background: url(../beside.svg) }", "only its own folder"),
        (".note { display: none }", "aid.stuck"),
        (".note { font-size: 6pt }", "below 8 pt"),
        ("\n{{ nothing }}", "extra.css:2: This template fails"),
        ("{% if %}", "extra.css:1: This template fails"),
        ("{{ say.__self__.voice }}", "extra.css:1: This template fails"),
        ("{{ say('no.such-text') }}", "extra.css:1: This template fails"),
        ('{% include "../beside.svg" %}', "only its own folder"),
    ],
)
def test_faults_of_a_template_are_named(tmp_path, css, words):
    (tmp_path / "beside.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>')
    assert words in refusal(styled(tmp_path, css)._replace(size="a4"))


def test_a_template_cannot_reach_a_server(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/look.css"
        assert address in refusal(styled(tmp_path, f".note {{ background: url({address}) }}"))
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_user_can_change_the_theme_and_extend_a_template(tmp_path):
    block = '{% extends "ruleloom/summary.html" %}{% block pages %}<p>Club night</p>{{ super() }}{% endblock %}'
    (tmp_path / "theme.toml").write_text('accent = "#5b2a86"')
    html = print_html(styled(tmp_path, block, "summary.html", "summary")._replace(theme=tmp_path / "theme.toml"))
    assert "#5b2a86" in html
    assert visible(html).startswith("Club night")


def test_a_misspelt_template_is_not_ignored(tmp_path):
    assert "extra.css" in refusal(styled(tmp_path, "", "extras.css"))


def test_a_specs_text_stays_text(tmp_path):
    game = edited(tmp_path, "reversi", ("reversi.rules", '"Reversi"', '"</style><i>A & B"'))
    for doc in ("aid", "summary", "scoresheet", "board"):
        html = print_html(Request(game, doc), measured=False)
        assert "<i>" not in html
        assert "</style><i>A & B" in visible(html)
