"""Stating a position in the recorder, on a phone."""

import pytest
from playwright.sync_api import expect

from ruleloom.loading import load_game
from ruleloom.reports import check_logs


def open_on_phone(page, url):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(url)


def test_a_recording_starts_from_a_position_tapped_on_the_board(page, server):
    open_on_phone(page, "/record/?game=reversi")
    page.click("#start-later")
    page.click('#start-board [data-cell="F5"]')
    page.click('#start-board [data-cell="E5"]')
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.check("#has-1-turn-0")
    page.click("#go-on-from")
    expect(page.locator(".alert")).to_contain_text("Only one player")
    page.uncheck("#has-0-turn-0")
    page.click("#go-on-from")
    page.click('[data-tap][data-cell="F6"]')
    expect(page.locator(".lines")).to_contain_text("White place F6")
    (log,) = server.home.glob("*.log")
    block = "From: position\nBlack has: discs E4 D5 F5 E5\nWhite has: discs D4, turn\nWhite place F6\n"
    assert log.read_text(encoding="utf-8").endswith(block)


def test_a_table_that_lost_track_goes_on_past_its_dispute(page, server):
    log = server.home / "ducks.log"
    log.write_text("Game: duck-duck-go\nBox: practice\nBoard: pond\nPlayers: Pip, Dot\nPip card 3\n", encoding="utf-8")
    open_on_phone(page, "/record/game?log=ducks.log&ui=zh-Hant")
    page.click("#lost-track")
    page.fill("#count", "4")
    for seat, cell in enumerate(["D4", "F6"]):
        page.check(f'[name=placing][value="has-{seat}-duck-0-1"]')
        page.click(f'#start-board [data-cell="{cell}"]')
        page.select_option(f"#has-{seat}-duck-0-2", "東北")
    page.check("#has-1-blue-0")
    page.click("#go-on-from")
    expect(page.locator("#choices")).to_contain_text("出牌")
    assert log.read_text(encoding="utf-8").endswith("起自：第4回合\nPip有：鴨子 D4 東北\nDot有：鴨子 F6 東北、藍\n")


@pytest.mark.parametrize(("points", "status"), [("7", 303), ("", 400)])
def test_only_a_complete_block_is_saved(client, home, points, status):
    header = "Game: francis-drake\nBox: practice\nPlayers: Red, Blue, Green\n"
    (home / "drake.log").write_text(header, encoding="utf-8")
    stamp = client.get("/record/from?log=drake.log").text.partition('name="stamp" value="')[2].partition('"')[0]
    answers = {f"has-{seat}-points-0-0": "5" for seat in (0, 1)} | {
        "has-2-points-0-0": points,
        "has-0-treasure-1-1": "2",
    }
    assert (
        client.post("/record/from?log=drake.log", data={"stamp": stamp, "count": "3", **answers}).status_code == status
    )
    block = "From: Voyage 3\nRed has: points 5, gold 2\nBlue has: points 5\nGreen has: points 7\n"
    assert (home / "drake.log").read_text(encoding="utf-8") == header + (block if points else "")


def test_a_gap_in_the_middle_is_closed_above_the_next_heading(client, home):
    lines = (load_game("francis-drake").folder / "logs" / "legal.log").read_text("utf-8").splitlines()
    heading = lines.index("Voyage 2")
    played = [at for at in range(heading) if not lines[at].startswith("Score")]
    log = home / "drake.log"
    log.write_text("\n".join(lines[: played[-4]] + lines[heading : heading + 2]), encoding="utf-8")
    assert 'id="gap"' in client.get("/record/game?log=drake.log").text
    stamp = client.get("/record/from?log=drake.log").text.partition('name="stamp" value="')[2].partition('"')[0]
    answers = {f"has-{seat}-points-0-0": "5" for seat in range(3)}
    client.post("/record/from?log=drake.log", data={"stamp": stamp, "count": "2", **answers})
    assert "Green has: points 5\nVoyage 2\n" in log.read_text(encoding="utf-8")
    assert [review.verdict for review in check_logs(log)] == ["unfinished"]
