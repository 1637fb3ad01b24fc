import io
import json
import re

import openpyxl
import pytest

from ruleloom.events import EventFolder

NAMES = ["Ann", "Bo", "Cy", "Di", "<b>Eve</b>", "王小明", "José"]


def post(client, path, **form):
    return client.post(f"/event/{path}{'&' if '?' in path else '?'}event=cup", data=form, headers={"X-Live": "1"})


def enter(client, table, **form):
    path = f"result?round=1&table={table}"
    seen = re.search(r'name="seen" value="(\w+)"', client.get(f"/event/{path}&event=cup").text)[1]
    return post(client, path, **{"seen": seen, **form})


@pytest.fixture
def event(client, home):
    form = {"name": "cup", "game": "francis-drake", "names": "\r\n".join(NAMES), "rounds": 2, "points-4": "10 6，3 1"}
    assert client.post("/event/", data=form).status_code == 303
    assert [post(client, "draw?round=1").status_code for _ in "ab"] == [303, 400]  # a double tap draws once
    return EventFolder(home / "cup")


def test_a_result_is_entered_changed_and_cleared(client, event):
    totals = {"total-1": 80, "total-2": 70, "total-3": 70, "total-4": 5}
    assert enter(client, 1).json["problems"] == ["Give the totals, or say who won."]
    assert enter(client, 1, **totals).status_code == 303
    assert enter(client, 1, **totals | {"total-4": 6}, seen="old").status_code == 409
    rows = client.get("/event/file?event=cup&format=json").text.splitlines()
    assert [json.loads(row)["points"] for row in rows] == [10, 4.5, 4.5, 1, 0, 0, 0]
    for path in ("tables", "standings", "players", "result"):
        page = client.get(f"/event/{path}?event=cup&ui=zh-Hant")
        assert page.status_code == 200 and "<b>Eve" not in page.text
    assert post(client, "undraw").status_code == 400
    enter(client, 1, clear="")
    assert post(client, "undraw").status_code == 303


def test_players_come_go_and_change_seats(client, event):
    first, second = (table.players for table in event.round())
    post(client, "players", names="Kim")
    post(client, "seat", name="Kim", place="2")
    post(client, "swap", first=first[0], second=second[0])
    post(client, "players", drop="Ann")
    event.reload()
    assert (event.round()[1].players, event.state.absent) == ([first[0], *second[1:], "Kim"], ["Ann"])
    post(client, "players", names="Zed")
    page = client.get("/event/tables?event=cup").text
    assert "still in this round: Ann." in page
    assert re.findall(r'name="name" value="(.*?)"', page)[:2] == ["Zed", "Ann"]


def test_saving_the_settings_changes_only_what_was_changed(client, event):
    before = (event.path / "event.toml").read_text()
    assert 'value="10, 6, 3, 1"' in client.get("/event/settings?event=cup").text
    post(client, "settings", seating="swiss")
    assert (event.path / "event.toml").read_text() == before.replace('"mixed"', '"swiss"')


def test_a_pad_leads_back_to_its_event(client, event):
    page = client.get(post(client, "record?round=1&table=2", kind="pad").location).text
    assert "/event/tables?event=cup&amp;round=1" in page


def test_a_file_of_names_is_shown_before_anything_is_saved(client, home):
    page = client.post("/event/", data={"roster": (io.BytesIO("桌;姓名\n1;王小明\n2;Bo\n".encode()), "a.csv")})
    assert ">王小明\nBo</textarea>" in page.text and not list(home.iterdir())
    assert client.get("/event/tables?event=../cup").status_code == 403


def test_the_check_page_ranks_several_games(client, home):
    for name, result in (("a", "Ann 32, Bo 32"), ("b", "Ann 40, Bo 24")):
        (home / f"{name}.log").write_text(f"Game: reversi\nRecord: result\nPlayers: Ann, Bo\nResult: {result}\n")
    assert ">1.5<" in client.get("/check/results?all=1").text
    sheet = openpyxl.load_workbook(io.BytesIO(client.get("/check/results?all=1&format=xlsx").data)).active
    assert [(row[1], row[6]) for row in sheet.values][1:] == [("Ann", 1.5), ("Bo", 0.5)]
