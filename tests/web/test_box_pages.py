"""The Box pages, as a club uses them."""

import html
import io
import re
import shutil

import pytest
from playwright.sync_api import expect

from ruleloom import box_editor, resources
from ruleloom.files import previous_versions
from ruleloom.game.boxes.reader import read_box
from ruleloom.loading import load_game

DUCKS = "/box/open?game=duck-duck-go&box=./club"
DRAKE = "/box/open?game=francis-drake&box=./club"
GAME = "Game: duck-duck-go\nBox: club\nBoard: pond\nPlayers: Pip, Dot\n"
GAME += "Bids: Pip 12, Dot 47\nDot start D7 N\nPip start B5 NE\nCards: Pip 13, Dot 31\nPip D4 NE\n"
TRIPS = """format 1
game trips "Trips"
  players 2
table Town "town" from towns
  key id: Word "Its id."
  column near: list of Town "Its neighbours."
verb go(town: Town) "go"
rule trip "The trip"
  say "Go somewhere."
  play
    choose by first(Player)
      on go(town)
        score count(town.near) for first(Player)
"""
LIVE = {"X-Live": "1"}
expect.set_options(timeout=60_000)


def club(home):
    return shutil.copytree(resources.SPECS / "duck-duck-go/boxes/practice", home / "club")


def ducks(path):
    return read_box(load_game("duck-duck-go"), path)


def routes(path, card):
    rows = ducks(path).tables["cards"]
    return [(row.cells["route"], row.cells["steps"]) for row in rows if row.cells["card"] == card]


def press(page, *selectors):
    for selector in selectors:
        page.click(selector)
    page.wait_for_selector("body:not(.busy)")


def words(response):
    return html.unescape(re.sub(r"<[^>]*>", " ", response.text))


def test_removing_a_route_keeps_its_card(page, server):
    box = club(server.home)
    page.goto(f"{DUCKS}&card=8")
    expect(page.locator(".route .how")).to_contain_text("purple arrow points up")
    press(page, "[name=remove] >> nth=0")
    assert routes(box, 8) == [(1, ("R",))]
    press(page, "[name=remove]")
    assert routes(box, 8) == [(1, None)]
    expect(page.locator("#state")).to_have_text("2 empty cells")

    press(page, "[data-face='1']", "svg [data-step='0']", "button[data-step='5']", "[name=another]")
    assert routes(box, 8) == [(1, ("F", "L")), (2, None)]
    press(page, "#settled summary", "[name=discard]")
    assert routes(box, 8) == []
    expect(page.locator("#state")).to_have_text("Not yet")
    expect(page.locator("#audit")).to_contain_text("only 53 of its 54")
    press(page, "#versions")
    press(page, "main button >> nth=0")
    assert routes(box, 8) == [(1, ("F", "L")), (2, None)]


def test_a_swipe_scrolls_and_a_used_board_is_copied(page, server):
    box = club(server.home)
    (server.home / "final.log").write_text(GAME)
    pond = ducks(box).boards["pond"].cells
    page.set_viewport_size({"width": 390, "height": 740})
    page.goto(f"{DUCKS}&board=pond")
    expect(page.locator("#in-use")).to_contain_text("1 recorded game uses this board: final")
    page.locator("[data-paint=D7]").scroll_into_view_if_needed()
    place, top = page.locator("[data-paint=D7]").bounding_box(), page.evaluate("scrollY")
    finger = page.context.new_cdp_session(page)
    x, y = place["x"] + place["width"] / 2, place["y"] + place["height"] / 2

    def touch(*heights):
        for step, height in enumerate(heights):
            kind = "touchMove" if step else "touchStart"
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": height}]})
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    touch(y)
    expect(page.locator("#in-use .alert")).to_contain_text("final (Unfinished → Illegal). Work on a copy")
    assert ducks(box).boards["pond"].cells == pond
    press(page, "#in-copy")
    assert {name: board.cells for name, board in ducks(box).boards.items() if name != "tub"} == {
        "pond": pond,
        "pond 2": pond | {(4, 7): "water"},
    }

    place, top = page.locator("[data-paint=E5]").bounding_box(), page.evaluate("scrollY")
    x, y = place["x"] + place["width"] / 2, place["y"] + place["height"] / 2
    touch(y, y - 40, y - 80, y - 120)
    page.wait_for_function("(top) => scrollY > top", arg=top)
    expect(page.locator("[data-paint=E5]")).to_have_attribute("data-kind", "drain")
    assert not previous_versions(box / "boards/pond 2.csv")[1:]


def test_nothing_is_dropped_during_a_save_and_nothing_assumed(page, server):
    game = load_game("francis-drake")
    box_editor.new_box(game, box := server.home / "club")
    page.goto(DRAKE)
    press(page, "#count-4")
    held = []
    page.route(re.compile("/box/cells"), lambda route: held.append(route), times=1)
    page.click("[id$=':circles'] [data-value='2']")
    page.click("[id$=':first'] [data-value='3']")
    page.locator("input[id$=':second']").press_sequentially("12")
    page.click("#next")
    held[0].continue_()
    expect(page.locator("#editor h2")).to_have_text("Crew B")

    def tiles():
        rows = [row.cells for row in read_box(game, box).tables["street"] if row.cells["players"] == 4]
        return [[cells[name] for name in ("circles", "first", "second", "third")] for cells in rows[:2]]

    assert tiles() == [[2, 3, 12, None], [None] * 4]
    expect(page.locator("[id$=':second'] .likely")).to_have_text("12")
    press(page, "[id$=':circles'] [data-value='1']", "#take-likely")
    expect(page.locator("#editor h2")).to_have_text("Guns A")
    assert tiles()[1] == [1, 3, None, None]

    page.fill("input[id$=':first']", "99")
    press(page, "#next")
    expect(page.locator("#editor .alert")).to_contain_text("First circle: “99”")


def test_tiles_are_entered_and_a_board_laid(page, server):
    box_editor.new_box(load_game("duck-duck-go"), box := server.home / "club")
    page.goto(f"{DUCKS}&tiles=1")
    press(page, "[value=drain]", "#face-1A [data-paint=B1]")
    expect(page.locator(".alert")).to_contain_text("only in the middle")
    press(page, "#face-1A [data-middle]", "[value=ring]", "#face-2B [data-paint=B1]", "[value=water]", "#fill", "#next")
    press(page, ".tray [data-tile='1A']", ".tray [data-tile='2A']", "[data-spot='3,-1']")
    press(page, "[data-handle=flip]", "[data-handle=right]", "[data-handle=right]", "[data-handle=undo]")
    cells = ducks(box).boards["my-board"].cells
    assert len(cells) == 14
    assert {place: kind for place, kind in cells.items() if kind != "water"} == {(2, 2): "drain", (6, 2): "ring"}
    page.reload()
    expect(page.locator(".table-top [data-tile]")).to_have_text(["1A", "2B"])


def test_a_board_is_painted_by_mouse_and_keys(page, server):
    box_editor.new_box(load_game("duck-duck-go"), box := server.home / "club")
    page.goto(f"{DUCKS}&board=my-board&way=paint")
    page.drag_and_drop("[data-paint=B2]", "[data-paint=B3]")
    page.check("[name=kind][value=drain]")
    page.focus("[data-paint=A1]")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Space")
    press(page)
    assert ducks(box).boards["my-board"].cells == {(2, 2): "water", (2, 3): "water", (1, 2): "drain"}


def test_the_recorder_shows_a_cards_routes_and_drops_an_empty_one(page, server):
    box = club(server.home)
    box_editor.add_row(load_game("duck-duck-go"), box, "cards", {"card": 13, "route": 2})
    (server.home / "final.log").write_text(GAME.replace("Pip D4 NE", "Pip C4 N"))
    page.goto("/record/game?log=final.log")
    expect(page.locator(".known-route [data-role=turns] input")).to_have_value("F F")
    press(page, "#save-value")
    expect(page.locator("#missing .alert")).to_contain_text("still missing")
    press(page, "[name=drop]")
    expect(page.locator("#missing")).to_have_count(0)
    assert routes(box, 13) == [(1, ("F", "F"))]


def test_a_cell_that_names_rows_has_a_button_for_each(page, server):
    (spec := server.home / "trips").mkdir()
    (spec / "trips.rules").write_text(TRIPS)
    box_editor.new_box(game := load_game(spec), box := server.home / "club")
    (box / "towns.csv").write_text("id,near,name.en\nash,old elm,\nold elm,,Elm\noak,,\nyew,,\n")
    page.goto("/box/open?game=./trips&box=./club&card=oak")
    expect(page.locator(".ask [data-value]")).to_have_text(["ash", "Elm", "oak", "yew", "none"])
    expect(page.locator("#take-likely")).to_have_count(0)
    press(page, "[data-value=ash]", "[data-value='old elm']", "[data-value=yew]", "[data-value=ash]")
    assert read_box(game, box).tables["towns"][2].cells["near"] == ("old elm", "yew")


def post(client, address, **fields):
    stamp = re.search(r'name="stamp" value="(\w+)"', client.get(re.sub(r"/box/[\w/]+", "/box/open", address)).text)
    return client.post(address, data={"stamp": stamp and stamp[1], **fields}, headers=LIVE)


def test_a_card_in_use_is_changed_only_when_told_to(client, home):
    box = club(home)
    (home / "final.log").write_text(GAME)
    address, line = DUCKS.replace("open", "cells") + "&card=13", 15
    assert post(client, address, **{"cell:cards:3:steps": "B"}).status_code == 303  # a card that was not played
    change = {f"cell:cards:{line}:steps": "L"}
    assert "final (Unfinished → Illegal)" in post(client, address, **change).json["problems"][0]
    assert "box=./boxes/practice-2" in post(client, address.replace("cells", "cells/copy"), **change).location
    assert (routes(box, 13), routes(home / "boxes/practice-2", 13)) == ([(1, ("F", "F"))], [(1, ("L",))])
    assert post(client, address, anyway="on", **change).status_code == 303
    assert routes(box, 13) == [(1, ("L",))]


def test_a_box_is_handed_on_deleted_and_put_back(client, home):
    box = club(home)
    (home / "final.log").write_text(GAME)
    manage = DUCKS.replace("open", "manage")
    client.post(manage, data={"action": "rename", "name": "鴨鴨 club"})
    file = client.get(DUCKS.replace("open", "export")).data
    refused = client.post(manage, data={"action": "delete"}, headers=LIVE)
    assert "final" in refused.json["problems"][0]
    shelf = client.post(manage, data={"action": "delete", "anyway": "on"}, follow_redirects=True)
    assert not box.exists()
    client.post("/box/import", data={"game": "duck-duck-go", "file": (io.BytesIO(file), "theirs.xlsx")})
    deleted = re.search(r'name="deleted" value="([^"]+)"', shelf.text)[1]
    client.post("/box/restore", data={"game": "duck-duck-go", "deleted": deleted})
    taken_in = ducks(home / "boxes/鴨鴨-club")
    assert (taken_in.name, taken_in.fingerprint) == ("鴨鴨 club", ducks(box).fingerprint)


def test_a_board_is_handed_on_renamed_and_deleted(client, home):
    box = club(home)
    file = client.get(DUCKS.replace("open", "export") + "&board=tub").data
    client.post(DUCKS.replace("open", "board/import"), data={"file": (io.BytesIO(file), "tub.csv")})
    manage = DUCKS.replace("open", "board/manage")
    client.post(f"{manage}&board=tub 2", data={"action": "rename", "name": "bath"})
    page = client.post(f"{manage}&board=tub", data={"action": "delete"}, follow_redirects=True)
    assert "The board “tub” is deleted" in words(page)
    assert list(ducks(box).boards) == ["bath", "pond"]
    wrong = (io.BytesIO(b"row,A\n1,lava\n"), "x.csv")
    refused = client.post(DUCKS.replace("open", "board/import"), data={"file": wrong}, headers=LIVE)
    assert refused.json["problems"][0].startswith("x, row 2: Cell A1")


@pytest.mark.parametrize("language", ["en", "zh-Hant"])
def test_faults_are_named_without_paths_or_flags(client, home, language):
    box_editor.new_box(load_game("duck-duck-go"), box := home / "club")
    (box / "cards.csv").write_text("card,route,steps,facings\n1,1,X,F\n")
    (box / "tokens.csv").write_text("token\n")
    said = words(client.get(f"{DUCKS}&ui={language}"))
    assert {"en": "Card, row 2: Steps: ", "zh-Hant": "移動卡第 2 列："}[language] in said
    assert not re.search(r"\.csv|club/|--\w|ruleloom box|tokens", said)
