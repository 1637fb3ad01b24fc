"""Every table's documents, read back from their PDFs."""

import re
from itertools import cycle, product
from math import hypot

import pytest

from printing.proofs import Proof, edited, letters, visible
from ruleloom.game.catalogues.entries import originals
from ruleloom.loading import bundled_games, load_game
from ruleloom.printing import Request, documents_of, print_document, print_html, print_pdf, printed_texts
from ruleloom.printing.render import document_mark

LANGUAGES = ["en", "zh-Hant", "zh-Hans"]
TABLES = [
    (id, variant, edition)
    for id in bundled_games()
    for variant in [entry["id"] for entry in load_game(id).rules["variants"]] or [None]
    for edition in [entry["id"] for entry in load_game(id).rules["editions"]] or [None]
]


def request_for(table, doc, language, **more):
    return Request(load_game(table[0]), doc, [language], variant=table[1], edition=table[2], **more)


def assert_sound(request, proof):
    assert {proof.size(page) for page in range(len(proof.pages))} == {(210, 297)}
    assert proof.fonts_are_embedded()
    assert not proof.near_the_edge()
    assert not letters(visible(print_html(request, measured=False))) - letters(proof.text())
    mark = document_mark(request)
    assert all(mark in proof.text(page) for page in range(len(proof.pages)))
    assert proof.reader.root_object["/Lang"] == request.languages[0]


@pytest.mark.parametrize(
    ("table", "language"), [*product(TABLES, LANGUAGES[:2]), *product(TABLES[::3], LANGUAGES[2:])], ids=str
)
@pytest.mark.sampled(3)
def test_each_aid_is_whole_and_its_backs_line_up(table, language):
    request = request_for(table, "aid", language, copies=2)
    printed = print_document(request)
    proof = Proof(printed.pdf)
    assert_sound(request, proof)
    assert (len(proof.pages), len(proof.faces(0))) == (2, 2)
    assert proof.drift() == {(0, 0)}
    assert printed.points >= 8.5
    assert printed.size == {"francis-drake": "a5"}.get(table[0], "poker" if table[1] in (None, "basic") else "a6")


# A reference takes seconds, so only one of each game is typeset. The next test reads the rest as HTML.
@pytest.mark.parametrize(("table", "language"), list(zip(TABLES[-4:-2] + TABLES[-1:], cycle(LANGUAGES[:2]))), ids=str)
@pytest.mark.sampled(3)
def test_each_reference_is_whole_with_bookmarks_and_page_numbers(table, language):
    request = request_for(table, "reference", language)
    proof = Proof(print_pdf(request))
    assert_sound(request, proof)
    assert f"2/{len(proof.pages)}" in proof.text(1)
    marks = [mark.title for group in proof.reader.outline if isinstance(group, list) for mark in group]
    assert marks[0].endswith(f"[{request.game.rules['rules'][0]['id']}]")


@pytest.mark.parametrize(("table", "language"), list(product(TABLES, LANGUAGES[:2])), ids=str)
@pytest.mark.sampled(3)
def test_a_reference_has_the_sentences_of_its_table_and_no_others(table, language):
    request = request_for(table, "reference", language)
    holds, rules = request.settings.holds, request.game.rules
    sections = {section["id"]: section["when"] for section in rules["sections"]}
    printed = printed_texts(request)
    for rule in rules["rules"]:
        applies = holds(rule["when"]) and holds(sections.get(rule["section"]))
        for sentence in rule["sentences"]:
            assert (sentence["text"] in printed) == (
                applies and holds(sentence["when"]) and sentence["audience"] != "players"
            )


@pytest.mark.parametrize(
    ("game", "doc", "language"),
    [
        (game, doc, LANGUAGES[game == "francis-drake"])
        for game in bundled_games()
        for doc in ("scoresheet", "board", "components")
    ],
)
@pytest.mark.sampled(2)
def test_forms_boards_and_components_are_whole(game, doc, language):
    request = Request(load_game(game), doc, [language])
    proof = Proof(print_pdf(request))
    assert_sound(request, proof)
    practice = request.game.voice(language).text("print.practice")
    shows_box = game == "francis-drake" if doc == "scoresheet" else request.game.has_box  # the key lists its places
    assert (practice in proof.text().lower()) == shows_box
    if doc == "components":
        assert {drift for sheet in range(len(proof.pages) // 2) for drift in proof.drift(sheet=sheet)} == {(0, 0)}


@pytest.mark.parametrize("game", bundled_games())
def test_chinese_documents_hold_no_english(game):
    game = load_game(game)
    for doc in ("aid", "summary", "scoresheet"):
        request = Request(game, doc, ["zh-Hant"])
        html = re.sub(r'<div class="id">.*?</div>', "", print_html(request, measured=False))
        words = set(re.findall("[A-Za-z][a-z]{2,}", visible(html).replace(document_mark(request), "")))
        credit = game.voice("zh-Hant").text("game.credit") if "game.credit" in game.rules["texts"] else ""
        assert words <= set(re.findall("[A-Za-z]+", credit))  # the original title, the designer and the sources


def test_invented_values_stay_off_aids_and_summaries(tmp_path):
    game = load_game("francis-drake")
    other = edited(tmp_path, game.id, ("boxes/practice/map.csv", "town,1,1,0,1,", "town,1,7,0,9,"))
    for doc in documents_of(game):
        same = len({print_html(Request(spec, doc), measured=False) for spec in (game, other)}) == 1
        assert same == (doc not in ("board", "components"))


def test_a_constant_changes_cards_and_summaries_in_both_languages(tmp_path):
    game = edited(tmp_path, "francis-drake", ("2-street.rules", "investor_cost = 4", "investor_cost = 77"))
    for doc, language in product(("aid", "summary"), LANGUAGES):
        assert re.search(r"(ay|付出?) ?77", visible(print_html(Request(game, doc, [language]), measured=False)))


@pytest.mark.parametrize("game", bundled_games())
def test_an_aid_cites_its_rules_and_writes_out_no_number(game):
    request = Request(load_game(game))
    texts = request.game.rules["texts"]

    def check(item):
        for id in item["texts"]:
            assert not re.search(r"\d", re.sub(r"\{.*?\}|\[.*?\]", "", texts[id]["source"])), id
        assert item["rules"] or item["items"], item["id"]
        list(map(check, item["items"]))

    list(map(check, [item for item in request.game.rules["aid"] if item["kind"] == "face"]))


def test_rulings_examples_and_editions_are_marked():
    game = load_game("francis-drake")
    text = visible(print_html(Request(game, "reference", readings={"sets": "best-set"})))
    assert "Our ruling The stock never runs out." in text
    assert "Attacking it costs 4 crew and 1 gun." in text
    assert re.search(r"Readings: sets best-set\s*–\s*Used here", text)


def test_the_fullest_score_sheet_is_one_sheet_of_paper():
    request = Request(load_game("francis-drake"), "scoresheet", ["en", "zh-Hant"], players=5, paper="letter")
    assert print_document(request).pages == 2


def test_a_score_sheet_has_the_words_of_its_variant():
    game = load_game("duck-duck-go")
    basic, advanced = (printed_texts(Request(game, "scoresheet", variant=name)) for name in ("basic", "advanced"))
    assert all(f"verb.{verb['id']}" in advanced for verb in game.rules["verbs"])
    assert "verb.extra" in basic
    assert "verb.flip" not in basic


def test_a_bilingual_card_has_both_languages_and_grows_to_hold_them():
    printed = print_document(Request(load_game("duck-duck-go"), languages=["en", "zh_TW"], layout="single"))
    assert printed.size == "tarot"
    assert "Bonk!" in Proof(printed.pdf).text(1)
    assert "碰撞！" in Proof(printed.pdf).text(1)


def test_a_box_with_no_board_yet_can_be_proofed(tmp_path):
    game = edited(tmp_path, "duck-duck-go")
    for board in (game.folder / "boxes/practice/boards").iterdir():
        board.write_text("row,A,B\n1,,\n")
    html = print_html(Request(game, "components", box=game.folder / "boxes/practice", layout="single"), measured=False)
    assert html.count('class="piece"') > 54
    assert "practice values" in html


@pytest.mark.parametrize(("game", "variant", "size"), [("duck-duck-go", "two-ducks", "a4"), ("reversi", None, "a5")])
@pytest.mark.sampled(2)
def test_the_labels_in_a_summarys_drawings_are_at_least_8_pt(game, variant, size):
    sizes = []

    def note(text, page, line, font, points):
        if text.strip():
            sizes.append(points * hypot(*page[2:4]) * hypot(*line[2:4]))

    pdf = print_pdf(Request(load_game(game), "summary", ["zh-Hant"], variant=variant, size=size))
    for page in Proof(pdf).reader.pages:
        page.extract_text(visitor_text=note)
    assert min(sizes) > 7.99


def test_a_draft_keeps_the_space_between_english_words(tmp_path):
    game = edited(tmp_path, "reversi", ("9-aid.rules", '"Place" "a [disc], your', '"Put" "one [disc], your'))
    html = print_html(Request(game, languages=["zh-Hant"], draft=True), measured=False)
    words = re.sub(r"<[^>]*>", "", html)
    assert "Put one" in words
    assert "夾住：它" in words


def test_a_score_sheets_counts_are_not_offered_for_translation():
    rules = load_game("reversi").rules
    assert set(rules["texts"]) - set(originals(rules)) == {"aid.place"}
