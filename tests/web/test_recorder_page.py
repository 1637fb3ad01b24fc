"""The recorder under fast fingers, slow saves and lost connections."""

import re
import shutil
from pathlib import Path

import pytest
from flask import Blueprint, g
from playwright.sync_api import expect

from ruleloom import limits, resources
from ruleloom.web import create_app
from ruleloom.web.recorder_page import add_recorder

expect.set_options(timeout=60_000)
HEADER = "Game: reversi\nPlayers: Ann, Bob\n"
GAMES = Path(__file__).parents[1] / "dsl/good"
DRAKE = (resources.SPECS / "francis-drake/logs/legal.log").read_text()
WAYS = """format 1
game ways "Ways"
  players 2
enum Town "town" with x: Number, y: Number
  ash "Ash" = 0, 0
  elm "Elm" = 3, 1
enum Road "road" with ends: list of Town
  north "north" = [ash, elm]
map of Town linked by Road
verb go(town: Town) "go"
verb build(road: Road) "build"
view land "The land" as map
  show car for player in Player
    at = elm
    owner = player
rule turn "A turn"
  say "Go, then build."
  play
    choose by first(Player)
      on go(town)
    choose by first(Player)
      on build(road)
"""


@pytest.fixture
def record(page, server):
    """Opens a log on a phone, and gives a function that reads what has been added to it."""

    def open_log(text):
        (log := server.home / "a.log").write_text(text)
        page.set_viewport_size({"width": 390, "height": 740})
        page.goto("/record/game?log=a.log")

        def added():
            page.wait_for_selector("body:not(.busy)")
            return log.read_text().removeprefix(text)

        return added

    return open_log


def hold(page, pattern):
    """Keeps requests back until the function that it returns is called."""
    held = []
    page.route(pattern, lambda route: held.append(route), times=1)

    def release():
        while not held:
            page.wait_for_timeout(10)
        held[0].continue_()

    return release


def test_taps_and_keys_during_a_save_are_kept(page, record):
    added = record(HEADER)
    release = hold(page, "**/tap?*")
    for cell in ("F5", "D6", "C5"):
        page.click(f"[data-cell={cell}]")
    page.locator("#line").press_sequentially("Bob F")
    release()
    assert added() == "Ann place F5\nBob place D6\nAnn place C5\n"
    page.keyboard.type("4")
    expect(page.locator("#line")).to_have_value("Bob F4")


def test_an_ordinary_form_keeps_what_is_typed_and_sent_during_its_save(page, record):
    added = record(HEADER)
    page.click("#as-text summary")
    release = hold(page, "**/text?*")
    page.fill("#text", HEADER + "Ann F5")
    page.click("#save-text")
    page.locator("#text").press_sequentially(", Bob D6")
    page.click("#save-text")
    release()
    assert added() == "Ann F5, Bob D6\n"


def test_taps_outlive_a_lost_answer_and_a_reload(page, record):
    added = record(HEADER)
    page.route("**/tap?*", lambda route: (route.fetch(), route.abort()))
    page.click("[data-cell=F5]")
    page.click("[data-cell=D6]")
    expect(page.locator("#outbox")).to_contain_text("F5 · D6")
    page.unroute_all(behavior="wait")
    page.reload()
    expect(page.locator(".lines li").last).to_have_text("Bob place D6")
    assert added() == "Ann place F5\nBob place D6\n"


def test_two_tabs_send_the_waiting_taps_once(page, record):
    added = record(HEADER)
    page.route("**/tap?*", lambda route: route.abort())
    for cell in ("F5", "D6", "C5"):
        page.click(f"[data-cell={cell}]")
    expect(page.locator("#outbox")).to_contain_text("F5 · D6 · C5")
    with page.expect_popup() as opened:  # as when a table's link is scanned again
        page.evaluate("void open(location.href)")
    expect(opened.value.locator(".lines li").last).to_have_text("Ann place C5")
    opened.value.close()
    page.unroute_all()
    expect(page.locator(".lines li").last).to_have_text("Ann place C5")
    assert added() == "Ann place F5\nBob place D6\nAnn place C5\n"


def test_a_double_click_undoes_once_and_redo_brings_it_back(page, record):
    added = record(HEADER + "Ann F5\nBob D6\n")
    page.dblclick("#undo", delay=60)
    assert added() == HEADER + "Ann F5\n"
    page.click("#redo")
    assert added() == ""


def test_a_wiped_game_comes_back(page, record):
    added = record(HEADER + "Ann F5\n")
    page.click("#as-text summary")
    page.fill("#text", HEADER)
    page.click("#save-text")
    page.click(".notice.good a")
    page.locator("main form button").first.click()
    page.wait_for_url("**restored=*")
    assert added() == ""


def test_the_chosen_game_of_a_file_is_opened(page, server):
    (log := server.home / "a.log").write_text(f"{HEADER}Ann F5\n\n{HEADER}Ann D3\n")
    page.goto("/check/results?log=a.log")
    page.get_by_text("Open in the recorder").first.click()
    page.click("[data-cell=D6]")
    expect(page.locator(".lines li").last).to_have_text("Bob place D6")
    assert log.read_text() == f"{HEADER}Ann F5\nBob place D6\n\n{HEADER}Ann D3\n"


def test_a_player_resigns_or_forfeits(page, record):
    added = record(HEADER + "Ann F5\n")
    page.click("#rulings summary")
    for button, line in [("#resigns", "Bob resigns\n"), ("#forfeits", "ruling Bob forfeits\n")]:
        page.select_option("#player", "Bob")
        page.click(button)
        assert added() == line
        expect(page.locator("#ended h2")).to_have_text("Ann wins")
        page.click("#undo")
        assert added() == ""


def test_an_earlier_event_is_ruled_on_and_lines_are_edited(page, record):
    added = record(DRAKE[: DRAKE.index("Red Supplies B")] + "Red Queen\nBlue Queen\nGreen Drake\n")
    page.click(".log .finding .why", force=True)
    expect(page.locator("#editing [name=line]")).to_have_value("Blue Queen")
    page.click("#editor [value=stands]")
    assert added().endswith("Blue Queen\nruling stands\nGreen Drake\n")
    page.click(".lines >> text=ruling stands")
    page.click("#remove-line")
    page.click(".lines >> text=Blue Queen")
    expect(page.locator("#editing [name=line]")).to_have_value("Blue Queen")
    page.fill("#editing [name=line]", "Blue Admirl")
    page.click("#save-line")
    expect(page.locator(".alert")).to_contain_text("Admiral")
    page.fill("#editing [name=line]", "Blue Admiral")
    page.click("#save-line")
    assert added().endswith("Red Queen\nBlue Admiral\nGreen Drake\n")
    expect(page.locator(".finding")).to_have_count(0)


def test_buttons_stay_in_place_and_drawn_tiles_can_be_tapped(page, record):
    added = record(DRAKE[: DRAKE.index("Red Supplies B")])
    buttons = page.locator(".last button, .turn button, .grid button")
    places = "(buttons) => buttons.map((button) => button.getBoundingClientRect().toJSON())"
    before = buttons.evaluate_all(places)
    page.click("#choices >> text=Queen")
    assert added() == "Red visit Queen\n"
    assert buttons.evaluate_all(places) == before
    page.click(".rl-stop >> text=Guns B")
    assert added().endswith("Blue visit Guns B\n")
    expect(page.locator(".scores")).to_be_in_viewport(ratio=1)


def test_the_reveal_takes_one_tap_an_event(page, record):
    added = record(DRAKE[: DRAKE.index("Green mission 4")])
    release = hold(page, "**/tap?*")
    for place in ("Fleet A", "Portobelo"):
        page.click(f".group:visible >> text={place}")
    page.click(".slot >> text=Veracruz")
    page.click(".group:visible button >> text=2")
    release()
    assert added() == "Red mission 1 Fleet A\nRed mission 2 Portobelo\ntroops Veracruz 2\n"
    expect(page.locator("a.slot small")).to_have_text(["Fleet A", "Portobelo", "2"])


def test_the_board_and_the_cards_fit_on_a_phone(page, record):
    record("Game: duck-duck-go\nBox: practice\nBoard: pond\nPlayers: Pip, Dot, Lu, Mo\n")
    for part in (".scores", "svg.board", ".chips.grid"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_the_members_of_a_list_are_picked_one_by_one(page, server, record):
    shutil.copytree(GAMES / "melds", server.home / "melds")
    added = record("Game: ./melds\nPlayers: Ann, Bob\n")
    release = hold(page, "**/tap?*")
    for card in ("1 C", "9 S", "9 S", "2 D", "3 H", "4 C"):  # a second tap takes a card out again
        page.click(f".picker .chips >> text='{card}'")
    release()
    assert added() == "Ann pass 1 C 2 D 3 H\n"
    page.click("text=Not seen")
    assert added().endswith("Bob pass 4 C ? ?\n")
    page.click("text=Ann: pay")
    for good in ("wood", "wood", "gold"):
        page.click(f".picker .chips >> text={good}")
    expect(page.locator(".picker .chips .faded")).to_have_text(["wood", "gold"])
    page.click(".picked >> text=wood")
    page.click("[data-done]")
    page.click(".group button >> text=2")
    assert added().endswith("Ann pay wood gold 2\n")


def test_the_places_and_links_of_a_map_can_be_tapped(page, server, record):
    (server.home / "ways").mkdir()
    (server.home / "ways/game.rules").write_text(WAYS)
    added = record("Game: ./ways\nPlayers: Ann, Bob\n")
    page.click("[data-subject='Town:1'] circle", force=True)  # under both players' pieces
    assert added() == "Ann go Elm\n"
    page.click("[data-subject='Road:0']", force=True)
    assert added().endswith("Ann build north\n")


def test_a_team_has_one_score_and_may_lose_together(client, home):
    shutil.copytree(GAMES / "fireworks", home / "fireworks")
    (home / "a.log").write_text(
        "Game: ./fireworks\nPlayers: Ann, Bob\nAnn play left red 3\nBob play left red 3\nAnn play left blue 3\n"
    )
    text = client.get("/record/game?log=a.log").text
    assert "Ann + Bob" in text
    assert "Nobody wins" in text
    assert "Nobody wins" in client.get("/check/results?log=a.log").text


def test_findings_name_no_path_rule_id_or_option(client, home):
    (home / "a.log").write_text((resources.SPECS / "francis-drake/logs/illegal.log").read_text())
    (home / "b.log").write_text("Ann F5\n")
    (home / "c.log").write_text("Game: francis-drake\nPlayers: Red, Blue, Green\n")
    (home / "d.log").write_text("Game: francis-drake\nBox: gone\nPlayers: Red, Blue, Green\n")
    for address in ("/", "/check/results?all=1", *(f"/record/game?log={name}.log" for name in "abcd")):
        text = re.sub(r"data-rule=\S+", "", client.get(address).text)
        assert [word for word in (str(home), "attack-crew", " --") if word in text] == [], address


def test_another_blueprint_can_tie_the_recorder_to_one_log(home):
    for name in ("own.log", "other.log"):
        (home / name).write_text(HEADER)
    table = Blueprint("table", __name__, url_prefix="/table")
    table.before_request(lambda: setattr(g, "own_log", "own.log"))
    add_recorder(table)
    app = create_app(home)
    app.register_blueprint(table)
    text = app.test_client().get("/table/game").text
    stamp = text.partition('data-stamp="')[2].partition('"')[0]
    app.test_client().post("/table/line?log=other.log", data={"line": "Ann F5", "stamp": stamp})
    assert [(home / name).read_text() for name in ("own.log", "other.log")] == [HEADER + "Ann F5\n", HEADER]
    assert "<textarea" not in text


def test_a_long_log_lists_its_end_until_earlier_lines_are_asked_for(page, record):
    record(DRAKE)
    lines, whole = page.locator(".lines li"), len(DRAKE.rstrip().splitlines())
    assert whole > lines.count() == limits.RECENT_LINES
    page.click("#earlier")
    expect(lines).to_have_count(whole)
    expect(lines.nth(whole - limits.RECENT_LINES - 1)).to_be_in_viewport()
    lines.nth(19).locator("a").click()
    expect(page.locator(".next input[name=line]")).to_have_value(DRAKE.splitlines()[19])
    expect(lines).to_have_count(whole)


def test_a_long_ledger_stays_in_view_when_its_earlier_rows_are_asked_for(page, record):
    record(HEADER + "ruling Ann +1\n" * (limits.RECENT_LINES + 20))
    rows = page.locator("#ledger tbody tr")
    expect(rows).to_have_count(limits.RECENT_LINES)
    page.click("#ledger .earlier")
    expect(rows.nth(limits.RECENT_LINES + 19)).to_be_attached()
    expect(rows.nth(rows.count() - limits.RECENT_LINES - 1)).to_be_in_viewport()
