"""Settling a dispute, on a phone."""

from playwright.sync_api import expect


def test_cells_are_tapped_and_an_answer_can_be_changed(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("/ask/?game=reversi")
    page.fill("#event", "Black F5")
    page.click("#ask")
    for cell in ("D5", "E5"):
        page.click(f'#ask-board [data-cell="{cell}"]')
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        page.click("#done")
    expect(page.locator("#ruling.legal")).to_contain_text("Black: +2 points")
    page.click('[data-change="Black.discs"]')
    page.click('[data-answer="none"]')
    expect(page.locator("#ruling.illegal")).to_contain_text("closes off no run")


def test_a_bad_answer_is_asked_again_and_stays_text(client):
    query = {"game": "francis-drake", "event": "Green attack Cartagena", "a.kind": "<b>", "ui": "zh-Hant"}
    html = client.get("/ask/", query_string=query).text
    assert "「&lt;b&gt;」" in html
    assert 'data-answer="fort"' in html
