"""The pad page and the form for a bare result."""

import pytest
from playwright.sync_api import expect

import ruleloom

HEADER = "Game: francis-drake\nRecord: pad\nPlayers: Red, Blue, Green\n"


def test_a_change_rewrites_only_its_own_line(client, home):
    (home / "a.log").write_text(HEADER + "Voyage 1: Red: town 1 # close\nScore: Green 4\nBlue resigns\n")
    for change in (
        {"round": 1, "row": 0, "items": ["fort 4", "gold"]},
        {"round": 1, "row": 2, "items": []},
        {"round": 1, "row": 2, "items": []},
        {"round": 3, "row": 1, "items": ["sugar"]},
        {"seat": 1, "resigned": False},
    ):
        answer = client.post("/pad/game?log=a.log", json=change)
    lines = "Voyage 1: Red: fort 4, gold # close\nGreen: nothing\nScore: Green 4\nVoyage 2\nVoyage 3\nBlue: sugar\n"
    assert (home / "a.log").read_text() == HEADER + lines
    assert answer.json["scores"] == [9, 4, 4]
    assert client.get("/record/game?log=a.log").location == "/pad/game?log=a.log"


@pytest.mark.parametrize(
    "change", [{"round": 4, "row": 0, "items": []}, {"round": 1, "row": 0, "items": ["hero 3"]}, {"seat": 9}, []]
)
def test_a_wrong_change_is_refused(client, home, change):
    (home / "a.log").write_text(HEADER)
    assert client.post("/pad/game?log=a.log", json=change).status_code == 422
    assert (home / "a.log").read_text() == HEADER


def test_the_result_form_saves_only_a_whole_result(client, home):
    form = {"game": "reversi", "player-1": "Ann", "player-2": "Bo", "total-1": "40"}
    assert "no total for Bo" in client.post("/pad/result", data=form).text
    assert not list(home.glob("*.log"))
    client.post("/pad/result", data=form | {"total-2": "24", "outcome-1": "resigned"})
    (review,) = ruleloom.check_logs(home)
    assert (review.verdict, review.report.places) == ("reported", {"Ann": 2, "Bo": 1})


def test_a_pad_is_tapped_in_on_a_phone(page, server):
    page.set_viewport_size({"width": 390, "height": 780})
    page.goto("/")
    page.click("#new-pad")
    for seat, name in enumerate(("Red", "Blue", "Green"), 1):
        page.fill(f"#player-{seat}", name)
    page.click("#start")
    totals, findings = page.locator(".pad-rows b"), page.locator(".pad-findings")
    gold = page.locator("[data-mark='gold']:visible")
    place = gold.bounding_box()

    gold.click()
    expect(findings).to_contain_text("1 treasure from 0 conquests")
    assert gold.bounding_box() == place
    # All of these land before the server can answer the first.
    marks = ["town 1", "fort 4", "silver", "sugar", "hero 1", "hero 2", "admiral"]
    page.evaluate("marks => marks.forEach(mark => document.querySelector(`[data-mark='${mark}']`).click())", marks)
    expect(totals).to_have_text(["16", "4", "4"])
    expect(findings).to_be_empty()

    page.route("**/pad/game*", lambda route: route.abort() if route.request.method == "POST" else route.continue_())
    page.click("[data-next]")
    page.click("[data-mark='fleet 6']")
    expect(findings).to_contain_text("Not saved yet")
    page.reload()
    page.unroute("**/pad/game*")
    expect(totals).to_have_text(["16", "11", "4"])

    for _ in range(7):
        page.click("button[data-nothing]")
    expect(totals).to_have_text(["★21", "11", "4"])
    expect(findings).to_contain_text("complete")
    (review,) = ruleloom.check_logs(server.home)
    assert (review.verdict, review.report.scores) == ("legal", {"Red": 21, "Blue": 11, "Green": 4})

    page.route("**/pad/game*", lambda route: route.abort())
    page.click("[data-mark='fleet 6']")
    expect(findings).to_contain_text("Not saved yet")
    expect(findings).not_to_contain_text("complete")


def test_a_tab_that_comes_back_does_not_undo_a_newer_change(page, server):
    (log := server.home / "a.log").write_text(HEADER)
    page.goto("/pad/game?log=a.log")
    page.route("**/pad/game*", lambda route: route.abort() if route.request.method == "POST" else route.continue_())
    page.click("[data-mark='town 1']:visible")
    with page.expect_popup() as opened:
        page.evaluate("void open(location.href)")
    opened.value.wait_for_load_state()
    opened.value.click("[data-row='0']")
    opened.value.click("[data-mark='gold']:visible")
    expect(opened.value.locator(".pad-status")).to_have_text("Saved")
    opened.value.close()
    saved = log.read_text()
    page.unroute_all()
    expect(page.locator(".pad-status")).to_have_text("Saved")
    assert log.read_text() == saved == HEADER + "Voyage 1\nRed: town 1, gold\n"
