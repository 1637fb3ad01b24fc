import shutil

import pytest
from playwright.sync_api import expect

from ruleloom import resources

HEAD = "Game: reversi\nPlayers: Ann, Bo\n"


@pytest.fixture
def opened(browser, command, tmp_path):
    """A report on a phone that is offline. Any error, or any request for another file, fails the test."""
    troubles, contexts = [], []

    def open_report(*arguments, script=True):
        command("check", *arguments, "--out", "report.html")
        url = (tmp_path / "report.html").as_uri()
        contexts.append(
            browser.new_context(viewport={"width": 375, "height": 700}, offline=True, java_script_enabled=script)
        )
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("console", lambda message: troubles.append(message.text))
        page.on("request", lambda request: request.url == url or troubles.append(request.url))
        page.goto(url)
        return page

    yield open_report
    for context in contexts:
        context.close()
    assert not troubles


@pytest.mark.parametrize("game", ["reversi", "francis-drake", "duck-duck-go"])
@pytest.mark.sampled(3)
def test_stepping_through_a_whole_game(opened, save, simulated, as_json, game):
    log = save("a.log", simulated(game))
    page = opened(log)
    expect(page.locator(".caption")).to_contain_text("Final scoring")
    assert page.locator(".tally b").all_inner_texts() == [str(total) for total in as_json(log)[0]["scores"].values()]
    page.get_by_role("button", name="First").click()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".replay")).to_have_attribute("data-step", "1")
    steps = page.evaluate("""() => {
        const $ = (kind) => document.querySelector(kind), seen = [];
        for (let step = 1; step <= $("input").max; step++) {
            seen.push([$(".caption b").textContent, $("[aria-current]")?.textContent, $(".views").innerHTML.length]);
            $("[data-go=forward]").click();
        }
        return seen;
    }""")
    events = [line for line in simulated(game).splitlines() if line and ":" not in line]
    assert [text for text, line, _ in steps if text == line] == [
        line for line in events if not line.startswith(("Round", "Voyage"))
    ]
    assert len({picture for _, _, picture in steps}) > 20
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_replay_opens_at_the_error_and_follows_the_log(opened, save):
    page = opened(save("a.log", HEAD + "Ann F5\nBo A1\nAnn D3\n"))
    expect(page.locator("[aria-current]")).to_contain_text("closes off no run")
    expect(page.locator(".pieces > g")).to_have_count(6)
    expect(page.locator(".pieces > [data-changed]")).to_have_attribute("data-at", "A1")
    page.locator(".log li", has_text="Ann F5").click()
    expect(page.locator(".pieces > g")).to_have_count(5)
    page.get_by_role("button", name="Line 4").press("Enter")
    expect(page.locator(".caption")).to_contain_text("Bo A1")
    page.keyboard.press("Home")
    expect(page.locator(".pieces > g")).to_have_count(4)


def test_without_script_the_position_is_still_drawn(opened, save):
    page = opened(save("a.log", HEAD + "Ann F5\n"), script=False)
    expect(page.locator(".pieces > g")).to_have_count(5)
    expect(page.locator(".controls")).to_be_hidden()


def test_names_and_notes_stay_text(opened, save):
    name, note = '<img src=x onerror="alert(1)">', "</script><script>alert(1)</script>"
    page = opened(save("a.log", f"{note}\nGame: reversi\nPlayers: {name}, Bo\nNote: {note}\n{name} F5\nBo A1\n"))
    page.get_by_role("button", name="Back").click()
    expect(page.locator(".caption")).to_contain_text(name)
    expect(page.locator("h1")).to_have_text(note)
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)


def test_many_games_open_one_at_a_time(opened, save, simulated):
    save("cup/a.log", simulated("reversi"))
    save("cup/b.log", HEAD + "Ann F5\nBo D6\n")
    save("cup/c.log", "nonsense\n")
    page = opened("cup", "--lang", "zh-Hant")
    expect(page.locator(".count")).to_contain_text("共 3 場")
    page.locator("#game-2 summary").press("Enter")
    expect(page.locator("#game-2 .pieces > g")).to_have_count(6)
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#game-2 .pieces > g")).to_have_count(5)
    assert page.locator("#game-1 .pieces").count() == 0


def test_beyond_a_number_of_games_only_findings_are_kept_whatever_the_jobs(command, save, simulated, monkeypatch):
    monkeypatch.setattr("ruleloom.reports.html.IN_FULL", {True: 2, False: 1})
    monkeypatch.setattr("ruleloom.batch.parallel._BATCH", 2_000)
    log = save("a.log", "\n".join([simulated("reversi"), HEAD + "Ann A1\n"] * 6))
    page = command("check", log, "--format", "html")[1]
    assert (page.count("data-steps="), page.count('class="finding ')) == (3, 6)
    assert "9 games are given in brief" in page
    assert command("check", log, "--format", "html", "--jobs", 2)[1] == page


def test_a_broken_theme_costs_the_replay_but_not_the_verdict(command, save, tmp_path):
    shutil.copytree(resources.SPECS / "reversi", tmp_path / "mine")
    save("mine/theme.toml", "accent = 7\n")
    status, page = command("check", save("a.log", HEAD + "Ann F5\n"), "--game", "mine", "--format", "html")
    assert status == 3 and "theme.toml:1" in page and "data-steps=" not in page
