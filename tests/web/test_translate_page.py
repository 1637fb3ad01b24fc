"""The translator's editor, on a small game that has some German."""

import html
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ruleloom.loading import load_game
from ruleloom.printing import Request, print_html
from ruleloom.translation import Translation

SPEC = Path(__file__).parents[1] / "translation" / "pebbles.rules"
EDITOR = "/translate/entries?game=./mine&lang=de"
SAVE = re.compile(r"/translate/entry\?")
expect.set_options(timeout=60_000)
LIVE = {"X-Live": "1"}
GERMAN = [
    ("term.heap", "stone heap|stone heaps", "Haufen|Haufen"),
    ("aid.front", "Your go", "Dein Zug"),
    ("aid.gone", "Scoring", "Wertung"),
    ("aid.taking", "Taking", "Steine nehmen"),
    ("rule.reward", "Each [pebble] scores.", "Alle Steine zählen: [pebble]."),
]


def install(home):
    (home / "mine/text").mkdir(parents=True)
    shutil.copy(SPEC, home / "mine")
    entries = (f'msgctxt "{id}"\nmsgid "{english}"\nmsgstr "{text}"\n' for id, english, text in GERMAN)
    (home / "mine/text/de.po").write_text("\n".join(entries), encoding="utf-8")
    return home / "mine"


def stored(game, id):
    return Translation(load_game(game), "de").item(id)


@pytest.fixture
def game(page, server):
    """Typesetting is slow, so the preview is answered with the draft that it was asked for."""

    def preview(route):
        draft = re.search(r'name="text"\s+(.*)', route.request.post_data or "")
        route.fulfill(body=f"<p>{draft[1] if draft else 'as saved'}</p>", content_type="text/html")

    page.route(re.compile("/translate/card"), preview)
    yield install(server.home)
    page.unroute_all()


def entry(page, id, inner=""):
    return page.locator(f"[data-entry='{id}'] {inner}")


def saved(page):
    expect(page.locator("[data-entry][aria-busy]")).to_have_count(0)


def test_the_page_opens_on_the_card_and_shows_no_ids_or_paths(page, game):
    page.goto(EDITOR)
    expect(page.locator("#show-card")).to_have_attribute("aria-current", "true")
    assert "Player aid · Scoring" in page.locator(".entries h2").all_inner_texts()
    assert entry(page, "aid.front", "ins").inner_text() == "turn"
    assert entry(page, "aid.front", "del").inner_text() == "go"
    assert not re.search(r"aid\.|term\.|mine/|\.po|--\w", page.inner_text("main"))
    assert entry(page, "aid.points").bounding_box()["height"] < 45
    entry(page, "aid.back", "[data-offer]").click()
    page.keyboard.press("Enter")
    saved(page)
    assert stored(game, "aid.back").text == "Wertung"
    page.click("#to-versions")
    expect(page.locator("main .list li")).to_have_count(1)


def test_a_comment_does_not_confirm_and_the_switch_marks(page, game):
    page.goto(EDITOR)
    entry(page, "aid.front", "summary").click()
    entry(page, "aid.front", "[name=comment]").fill("Ask Ann")
    page.keyboard.press("Enter")
    entry(page, "aid.taking", "[name=text]").focus()
    entry(page, "aid.taking", "[name=needs-work]").check()
    saved(page)
    assert (stored(game, "aid.front").state, stored(game, "aid.front").comment) == ("stale", "Ask Ann")
    assert stored(game, "aid.taking").reasons == ("marked",)
    for id in ("aid.front", "aid.taking"):
        entry(page, id, "[name=text]").press("Enter")
        expect(entry(page, id)).to_have_attribute("data-state", "done")
    expect(entry(page, "aid.taking", "[name=needs-work]")).not_to_be_checked()


def test_no_keystroke_is_lost_during_a_save_and_the_glossary_follows(page, game):
    held = []
    page.route(SAVE, lambda route: held.append(route), times=1)
    page.goto(EDITOR)
    entry(page, "game.title", "[name=text]").focus()
    page.keyboard.type("Kiesel\nStein|Steine\n")
    entry(page, "game.title", "[name=text]").focus()
    page.keyboard.type("spiel\n")
    entry(page, "game.title", "[name=text]").focus()
    page.keyboard.type("!")
    held[0].continue_()
    expect(page.locator("#glossary table")).to_contain_text("Stein")
    saved(page)
    assert stored(game, "game.title").text == "Kieselspiel"
    expect(page.locator(".unsaved [name=text]")).to_have_value("Kieselspiel!")
    page.keyboard.press("Escape")
    expect(entry(page, "game.title", "[name=text]")).to_have_value("Kieselspiel")


def test_a_discarded_draft_leaves_the_preview_and_a_line_break_is_named(page, game):
    page.goto(EDITOR)
    entry(page, "aid.points", "[name=text]").fill("Entwurf")
    expect(page.locator("[data-preview]")).to_have_text("Entwurf")
    page.fill("#find", "Points")
    page.press("#find", "Enter")
    expect(page.locator("[data-preview]")).to_have_text("as saved")
    entry(page, "aid.points", "[name=text]").fill("Die\nPunkte")
    page.keyboard.press("Enter")
    expect(entry(page, "aid.points", "[name=text]")).to_have_value("Die Punkte")
    expect(entry(page, "aid.points", ".lint")).to_contain_text("line breaks are left out")


def test_the_card_is_sketched_before_its_pictures_come(page, game):
    page.goto(EDITOR)
    page.route(re.compile("/translate/card"), lambda route: None)
    entry(page, "aid.points", "[name=text]").fill("<b>Entwurf")
    expect(page.frame_locator(".sketch:not(.loading)").locator(".sheet").first).to_contain_text("<b>Entwurf")


def test_next_neither_repeats_nor_skips(page, game):
    def ids():
        return page.eval_on_selector_all("[data-entry]", "forms => forms.map((form) => form.dataset.entry)")

    page.goto(f"{EDITOR}&show=to-do&page=2")
    second = ids()
    page.goto(f"{EDITOR}&show=to-do")
    entry(page, "game.title", "[name=text]").fill("Kiesel")
    page.keyboard.press("Enter")
    saved(page)
    page.click("#next")
    page.wait_for_url("**start=*")
    assert ids() == second


def test_a_broken_copy_blocks_nothing_else(page, game):
    (game / "text/fr.po").write_text('msgctxt "game.title\n')
    page.goto("/translate/?game=./mine")
    expect(page.locator(".alert")).to_contain_text("fr.po:1")
    expect(page.locator("#open-de")).to_be_visible()
    (game / "pebbles.rules").write_text("nonsense")
    page.reload()
    expect(page.locator(".alert")).to_contain_text("until it is mended")
    page.select_option("#game", "reversi")
    expect(page.locator("#open-zh-Hant")).to_be_visible()


def test_the_card_list_has_what_only_another_edition_prints(page, game):
    rules = game / "pebbles.rules"
    editions = 'edition first "first"\nedition second "second"\n\nconst most'
    rules.write_text(rules.read_text().replace("const most", editions))
    page.goto(EDITOR)
    for id in ("edition.first", "edition.second"):
        expect(entry(page, id)).to_have_count(1)


def test_replacing_changes_only_the_ticked_entries_as_they_were_previewed(client, home):
    game, address = install(home), "/translate/replace?game=./mine&lang=de"
    preview = client.get(f"{address}&old=Steine&new=Kiesel").text
    assert "<del>Steine</del><ins>Kiesel</ins> nehmen" in preview
    ticks = [html.unescape(value) for value in re.findall(r'name="entry" value="([^"]*)"', preview)]
    data = {"old": "Steine", "new": "Kiesel", "entry": [tick for tick in ticks if "aid.taking" in tick]}
    assert len(ticks) == 2 and client.post(address, data=data).status_code == 303
    assert stored(game, "aid.taking").text == "Kiesel nehmen" and "Steine" in stored(game, "rule.reward").text
    assert client.post(address, data={**data, "entry": ticks}, headers=LIVE).status_code == 409


def test_a_language_is_started_by_name_beside_another_which_can_be_removed(client, home):
    game = install(home)
    text = client.get("/translate/entries?game=./mine&other=日本語&beside=de").text
    assert "Pebbles · Japanese" in text and '<p class="beside" lang="de">Steine nehmen</p>' in text
    assert "Dein Zug" not in text  # stale
    before = (game / "text/de.po").read_bytes()
    assert "restore-de" in client.post("/translate/remove?game=./mine", data={"lang": "de"}, follow_redirects=True).text
    assert "de" not in load_game(game).languages
    client.post("/translate/restore?game=./mine", data={"lang": "de"})
    assert (game / "text/de.po").read_bytes() == before
    assert client.post("/translate/remove?game=reversi", data={"lang": "zh-Hant"}, headers=LIVE).status_code == 400


def test_a_chinese_reader_starts_beside_the_chinese_and_must_choose_a_language(client):
    text = client.get("/translate/?game=reversi", headers={"Accept-Language": "zh-TW"}).text
    assert 'name="beside" value="zh-Hant"' in text
    refusal = client.get("/translate/entries?game=reversi&lang=&other=", headers=LIVE)
    assert refusal.json["problems"] == ["Choose a language, or type its name."]


def test_after_the_card_comes_all_that_the_summary_needs_in_reading_order(client, home):
    game = install(home)
    with (game / "pebbles.rules").open("a") as rules:
        rules.write(
            '\nsummary\n  part aim "The aim"\n    quote reward\n'
            '  part turn "Up to {most}"\n    step go "Go on." for turns\n    rule limit\n'
        )

    def translate_what_is_shown():
        text = client.get(EDITOR).text
        ids, german = re.findall(r'data-entry="([^"]*)"', text), Translation(load_game(game), "de")
        for id in ids:
            german.set(id, f"{german.item(id).source} ü")
        german.save()
        return ids, re.findall(r"<h2>(Summary.*)</h2>", text)

    assert "aid.front" in translate_what_is_shown()[0]
    ids, headings = translate_what_is_shown()
    assert headings == ["Summary · The aim", "Summary · Up to 3", "Summary · More rules"]
    assert ids[ids.index("summary.turn") :][:4] == ["summary.turn", "summary.go", "rule.limit.title", "rule.limit"]
    assert "refusal.limit.1" not in ids
    assert "Go on. ü" in print_html(Request(load_game(game), "summary", ["de"]), measured=False)
