from playwright.sync_api import expect


def test_a_games_page_searches_that_tables_rules(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("/record/?game=duck-duck-go&variant=advanced&ui=zh-Hant")
    page.fill(".rule-search [name=q]", "被狗抓到怎麼辦")
    page.press(".rule-search [name=q]", "Enter")
    expect(page.locator("[data-rule=dog-catches]")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
