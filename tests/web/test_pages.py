import html
import re
import shutil

import pytest

from ruleloom import resources
from ruleloom.authoring import copy_game
from ruleloom.box_editor import new_box
from ruleloom.game.boxes.reader import read_box
from ruleloom.loading import load_game

LIVE = {"X-Live": "1"}


def field(text, name):
    return html.unescape(re.search(rf'name="{name}" value="([^"]*)"', text)[1])


def test_a_strangers_game_has_every_page(client, home):
    copy_game(home / "mine")
    players = {f"player-{seat}": name for seat, name in enumerate(("Ann", "Bob"), 1)}
    address = client.post("/record/", data={"game": "./mine", **players}).location
    (log,) = home.glob("*.log")
    for _ in range(4):
        text = client.get(address).text
        data = {name: field(text, name) for name in ("stamp", "tap", "codes")}
        address = client.post("/record/tap", query_string={"log": log.name}, data=data).location
    assert log.read_text().startswith("Game: ./mine\n")
    assert "Ann " in log.read_text().partition("Date:")[2]
    assert 'data-verdict="unfinished"' in client.get("/check/results?all=1").text
    for address in ("/box/?", "/print/?", "/translate/?", "/translate/entries?lang=de&", "/print/page?"):
        assert client.get(f"{address}game=./mine&ui=zh-Hant&draft=1").status_code == 200, address


def test_a_game_that_does_not_compile_is_in_nobodys_way(client, home):
    (home / "broken").mkdir()
    (home / "broken/a.rules").write_text("nonsense (")
    assert [client.get(f"/{job}/").status_code for job in ("record", "box", "print", "translate")] == [200] * 4
    assert "a.rules" in client.get("/record/?game=./broken").text


def test_a_tap_is_refused_once_the_boxs_rows_have_moved(client, home):
    shutil.copytree(resources.SPECS / "francis-drake/boxes/practice", home / "club")
    (home / "a.log").write_text(log := "Game: francis-drake\nBox: club\nPlayers: Red, Blue, Green\n")
    text = client.get("/record/game?log=a.log").text
    heading, *rows = (home / "club/street.csv").read_text().splitlines()
    (home / "club/street.csv").write_text("\n".join([heading, *reversed(rows)]))
    data = {name: field(text, name) for name in ("stamp", "tap", "codes")}
    assert client.post("/record/tap?log=a.log", data=data).status_code == 409
    assert (home / "a.log").read_text() == log


@pytest.mark.parametrize("name", ["club", "club.xlsx"])
def test_a_table_is_filled_in_all_or_nothing(client, home, name):
    game = load_game("francis-drake")
    new_box(game, home / name)
    assert ">club</a>" in client.get("/box/?game=francis-drake").text
    assert ">club</a>" not in client.get("/box/?game=duck-duck-go").text
    query = f"?game=francis-drake&box=./{name}&sheet=map"
    text = client.get(f"/box/open{query}").text
    row = re.search(r'name="(cell:map:\d+):zone"', text)[1]
    data = {"stamp": field(text, "stamp"), f"{row}:points": "3"}

    refused = client.post(f"/box/cells{query}", data={**data, f"{row}:zone": "9"}, headers=LIVE)
    assert refused.json["problems"] == ["Zone: “9” is not a whole number from 1 to 4."]
    assert client.post(f"/box/cells{query}", data={**data, f"{row}:zone": "2"}).status_code == 303
    assert client.post(f"/box/cells{query}", data={**data, f"{row}:zone": "1"}).status_code == 409
    cells = read_box(game, home / name).tables["map"][0].cells
    assert (cells["zone"], cells["points"]) == (2, 3)


def test_a_bundled_box_is_never_written(client):
    query = "?game=duck-duck-go&box=practice&board=pond"
    data = {"stamp": field(client.get(f"/box/open{query}").text, "stamp"), "cell": "A1", "kind": "water"}
    assert "cannot be changed" in client.post(f"/box/paint{query}", data=data, headers=LIVE).json["problems"][0]


def test_two_tabs_translate_different_entries_but_not_the_same(client, home):
    query = "?game=reversi&lang=de"
    stamps = {
        id: field(client.get(f"/translate/entries{query}&find={id}").text, "stamp")
        for id in ("game.title", "verb.pass")
    }
    statuses = [
        client.post(
            f"/translate/entry{query}", data={"id": id, "stamp": stamps[id], "text": text}, headers=LIVE
        ).status_code
        for id, text in [("game.title", "Umkehr"), ("verb.pass", "passt"), ("game.title", "Anders")]
    ]
    assert statuses == [200, 200, 409]
    texts = load_game(home / "games/reversi").catalogues["de"]["texts"]
    assert (texts["game.title"], texts["verb.pass"]) == ("Umkehr", "passt")


def test_a_stale_entry_comes_first_with_its_old_english(client, home):
    copy_game(home / "mine", "reversi")
    (rules,) = [path for path in (home / "mine").glob("*.rules") if '"The board"' in path.read_text()]
    rules.write_text(rules.read_text().replace('"The board"', '"The grid"'))
    text = client.get("/translate/entries?game=./mine&lang=zh-Hant").text
    assert field(text, "id") == "view.board"
    assert "The <del>board</del>" in text and "The <ins>grid</ins>" in text


def test_without_pango_the_browser_prints(client, monkeypatch):
    monkeypatch.setattr("ruleloom.web.pages.organiser.can_typeset", lambda: False)
    link = re.search(r'href="(/print/page[^"]*)"', client.get("/print/?game=reversi&doc=summary").text)[1]
    response = client.get(html.unescape(link))
    assert "Reversi" in response.text
    assert response.headers["Content-Security-Policy"].startswith("sandbox")


def test_the_recorder_asks_for_each_route_of_a_card(client, home):
    new_box(load_game("duck-duck-go"), home / "club")
    shutil.copy(resources.SPECS / "duck-duck-go/boxes/practice/boards/pond.csv", home / "club/boards")
    events = "Bid: Pip 33, Dot 24\nPip start D7 SE\nDot start E2 SW\nCard: Pip 8, Dot 21\n"
    (home / "a.log").write_text(f"Game: duck-duck-go\nBox: club\nBoard: pond\nPlayers: Pip, Dot\n{events}")
    for route, steps in enumerate(("L", "R"), 1):
        text = client.get("/record/game?log=a.log").text
        row = field(text.partition(f"Card 8 · Route {route}")[2], "another").removesuffix(":route")
        seen = field(text.partition('id="missing"')[2], "stamp")
        assert ("Route 1, as entered" in text) == (route == 2)
        empty = client.post("/record/value?log=a.log", data={"stamp": seen, f"{row}:steps": ""}, headers=LIVE)
        assert "tap out its steps" in empty.json["problems"][0]
        data = {"stamp": seen, f"{row}:steps": steps, f"{row}:facings": "F"}
        client.post("/record/value?log=a.log", data=data | ({"another": f"{row}:route"} if route == 1 else {}))
    assert "Card 8 ·" not in client.get("/record/game?log=a.log").text
    rows = read_box(load_game("duck-duck-go"), home / "club").tables["cards"]
    assert [row.cells["steps"] for row in rows if row.cells["card"] == 8] == [("L",), ("R",)]


@pytest.mark.parametrize(("language", "word"), [("zh-Hant", "酒館"), ("zh-Hans", "酒馆")])
def test_a_chinese_word_is_completed_in_the_pages_own_characters(client, home, language, word):
    (home / "a.log").write_text("Game: francis-drake\nBox: practice\nPlayers: Red, Blue, Green\n")
    assert client.get(f"/record/words?log=a.log&ui={language}&typed=Red visit 酒").json == [
        [word, f"Red visit {word} "]
    ]


def test_a_refusal_to_print_names_the_pages_own_choice(client):
    problems = client.get("/print/document?game=reversi&size=a4&layout=fold", headers=LIVE).json["problems"]
    assert "Choose a smaller size" in problems[0]
    assert "--" not in problems[0]
