"""The application that a table's link opens: what a link may do, and all that it may not."""

import os
import re
import shutil

import pytest

from ruleloom import events, resources
from ruleloom.events import EventFolder, EventSettings
from ruleloom.web import create_app, create_phone_app

LIVE = {"X-Live": "1"}
URL = "http://127.0.0.1:8766/"


def new_event(home, game="reversi", players=4, name="cup", **settings):
    names = [f"Ann{letter}" for letter in "abcdefgh"[:players]]
    event = events.create_event(home / name, EventSettings(game, rounds=2, seed=1, **settings), names)
    events.draw_round(event)
    return event


def links(event):
    return events.table_links(event, "/")


def records(home):
    return {path.relative_to(home).as_posix(): path.read_text() for path in home.glob("*/round-*/*.log")}


def stamp_on(page):
    return re.search(r'data-stamp="(\w+)"', page.text)[1]


def write(phone, link, line):
    stamp = stamp_on(phone.get(f"{link}1/record/game"))
    return phone.post(f"{link}1/record/line", data={"line": line, "stamp": stamp}, headers=LIVE)


def report(phone, link, round=1, **totals):
    stamp = stamp_on(phone.get(f"{link}{round}/result"))
    form = {"total-1": "40", "total-2": "24", "stamp": stamp} | totals
    return phone.post(f"{link}{round}/result", data=form, headers=LIVE)


@pytest.fixture
def event(home):
    return new_event(home)


@pytest.fixture(scope="module")
def phone(tmp_path_factory):
    """One application serves every test, since it costs more to compile its templates than to run them."""
    return create_phone_app(tmp_path_factory.mktemp("phones")).test_client()


@pytest.fixture
def home(phone):
    root = phone.application.config["FOLDER"].root
    shutil.rmtree(root)
    root.mkdir()
    return root


def routes(phone):
    """Each method and path of the application that takes a link, with `{}` for the key."""
    rules = list(phone.application.url_map.iter_rules())
    assert {rule.rule for rule in rules if "key" not in rule.arguments} == {"/static/<path:filename>", "/drawing.css"}
    return [
        (method, re.sub("<int.*>", "1", rule.rule.replace("<key>", "{}")))
        for rule in rules
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"})
        if "key" in rule.arguments
    ]


def test_every_route_refuses_no_link_a_wrong_one_and_a_withdrawn_one(home, event, phone):
    first, second = (link.split("/")[2] for link in links(event).values())
    assert [phone.get(f"/t/{key}").status_code for key in (first, second)] == [200, 200]
    events.withdraw_links(event, [1])
    events.renew_links(event, [2])
    before = records(home)
    assert len(routes(phone)) > 20
    for method, path in routes(phone):
        paths = [path.removeprefix("/t/{}"), *map(path.format, ("", "a" * 26, "None", "桌", first, second))]
        answers = [phone.open(path, method=method, headers=LIVE) for path in paths]
        assert {(answer.status_code, answer.json["problems"][0][:24]) for answer in answers} == {
            (403, "This link opens no table")
        }
    assert "/t/" not in phone.get("/").text
    assert records(home) == before
    assert phone.get(links(event)[2]).status_code == 200


@pytest.mark.parametrize("kind", ["log", "pad"])
def test_no_route_reaches_another_table_or_names_a_path(home, phone, kind):
    shutil.copytree(resources.SPECS / "francis-drake/boxes/practice", home / "hideaway")
    event = new_event(home, "francis-drake", 8, box=str(home / "hideaway"))
    (home / "cup/round-1/hideaway.log").write_text("a stray copy")
    own, other = (link.split("/")[2] for link in links(event).values())
    before, aimed = records(home), {"log": "cup/round-1/table-2.log", "table": 2, "key": other, "event": "cup"}
    phone.post(f"/t/{own}/1/begin", data={"kind": kind})
    stamp = stamp_on(phone.get(f"/t/{own}/1/result"))
    form = aimed | {"kind": kind, "line": "# a note", "stamp": stamp, "player": "Anna", "points": 1, "tap": "0"}
    for method, path in routes(phone):
        body = {"json": {"round": 1, "row": 0, "items": []}} if "/pad/" in path else {"data": form}
        query = aimed | {"typed": "", "q": "gold"}
        answer = phone.open(path.format(own), method=method, query_string=query, follow_redirects=True, **body)
        assert answer.status_code < 500, path
        text = re.sub(r'href="[^"]*ui=[^"]*"', "", answer.text)  # the language links repeat the query
        assert [word for word in (other, str(home), "hideaway", "round-1/", ".log") if word in text] == [], path
        assert answer.headers["Referrer-Policy"] == "same-origin"
    assert [name for name, text in records(home).items() if text != before[name]] == ["cup/round-1/table-1.log"]


def test_the_organisers_pages_are_not_there(home, event, phone):
    link = links(event)[1]
    paths = {rule.rule for rule in create_app(home, URL).url_map.iter_rules()} - {"/drawing.css"}
    for path in paths - {"/static/<path:filename>"}:
        assert {phone.open(path, method=method).status_code for method in ("GET", "POST")} == {403}
    for path in ("1/record/text", "1/record/value", "1/record/from", "event/phones", "2/result", "0/result"):
        assert phone.post(link + path).status_code == 403
    assert (
        phone.post(f"{link}1/begin", data={"kind": "log"}, headers={"Origin": "http://example.org"}).status_code == 403
    )


def test_a_link_cannot_change_its_header(home, event, phone):
    link = links(event)[1]
    assert write(phone, link, f"{event.round()[0].players[0]} F5").status_code == 303
    before, stranger = records(home), event.round()[1].players[0]
    for line in ("Game: ../x", "Box: ../x", f"Players: {stranger}, Zed", "Record: result", "Table: 2", "#\u2028Box: x"):
        assert write(phone, link, line).status_code == 400, line
    stamp = stamp_on(phone.get(f"{link}1/record/game"))
    for action in ("remove", "insert", "save"):
        form = {"number": 2, "line": f"Players: {stranger}, Zed", "stamp": stamp, "action": action}
        assert phone.post(f"{link}1/record/edit", data=form).status_code == 400
    for total in (f"1\nPlayers: {stranger}, Zed", f"1, {stranger} 9", "1\u2028Box: x", "1; Game: x"):
        assert report(phone, link, **{"total-2": total}).status_code == 400, total
    assert records(home) == before


def test_a_link_follows_its_table_from_round_to_round(home, event, phone):
    link = links(event)[1]
    stamp = stamp_on(phone.get(f"{link}1/result"))
    assert [report(phone, link, stamp=stamp).status_code for _ in "ab"] == [303, 303]  # its answer was lost
    assert report(phone, link, stamp=stamp, **{"total-1": "30"}).status_code == 409
    events.draw_round(event)
    assert links(event)[1] == link
    assert re.findall(r'id="round-(\d)"', phone.get(link).text) == ["2", "1"]
    assert report(phone, link, **{"total-1": "39"}).status_code == 303  # the scorer may still be typing
    for path in home.glob("cup/round-1/*.log"):
        os.utime(path, (0, 0))
    assert re.findall(r'id="round-(\d)"', phone.get(link).text) == ["2"]
    assert "Only the organiser" in phone.post(f"{link}1/result", headers=LIVE).json["problems"][0]
    assert report(phone, links(event)[2]).status_code == 303  # a game with no result stays open
    assert report(phone, link, round=2).status_code == 303
    assert [table.status for table in EventFolder(event.path).tables] == ["reported"] * 3 + ["playing"]


def test_a_result_cannot_hide_a_dispute(event, phone):
    link = links(event)[1]
    write(phone, link, f"{event.round()[0].players[0]} A1")
    form = {"total-1": 64, "total-2": 0, "stamp": stamp_on(phone.get(f"{link}1/record/game"))}
    assert phone.post(f"{link}1/result", data=form).status_code == 403


def test_a_pads_taps_do_not_go_to_a_player_who_was_moved_in(home, phone):
    event = new_event(home, "francis-drake", 8)
    page = phone.post(f"{links(event)[1]}1/begin", data={"kind": "pad"}, follow_redirects=True)
    events.swap_players(event, *(table.players[0] for table in event.round()))
    save = re.search(r'data-save="([^"]+)"', page.text)[1]
    assert phone.post(save, json={"round": 1, "row": 0, "items": []}).status_code == 409


def test_a_copy_of_an_event_has_links_of_its_own_and_a_moved_one_keeps_its(home, event, phone):
    link = links(event)[1]
    shutil.copytree(home / "cup", home / "backup")
    assert report(phone, link).status_code == 303
    assert [name for name, text in records(home).items() if "Result" in text] == ["cup/round-1/table-1.log"]
    assert links(EventFolder(home / "backup"))[1] != link
    (home / "cup").rename(home / "final")
    assert phone.get(link).status_code == 200


def test_faults_in_the_organisers_files_name_nothing(home, event, phone, caplog):
    link, log = links(event)[1], home / "cup/round-1/table-1.log"
    log.write_text(log.read_text().replace("reversi", "../hideaway"))
    pages = [phone.get(link + path).text for path in ("1/record/game", "", "standings", "seating")]
    (home / "cup/event.toml").write_text("hideaway")
    pages.append(phone.get(link).text)
    assert phone.post(f"{link}1/record/line").status_code == 503  # so that the phone keeps its taps
    assert "tell the organiser" in pages[0] and "tell the organiser" in pages[-1]
    assert not any("hideaway" in page or "toml" in page for page in pages)
    assert "event.toml" in caplog.text


def test_a_crash_is_logged_without_the_link(event, phone, caplog, monkeypatch):
    monkeypatch.setattr("ruleloom.web.phones.pages.EventStandings", lambda event: 1 / 0)
    assert phone.get(f"{links(event)[1]}standings").status_code == 500
    assert "ZeroDivisionError" in caplog.text and links(event)[1] not in caplog.text


def test_the_event_page_shows_and_withdraws_links_only_when_sharing(home, event, client):
    signs = "/event/file?event=cup&doc=signs&format=html"
    assert client.get("/event/phones?event=cup").status_code == 404
    assert "/t/" not in client.get(signs).text and "phones" not in client.get("/event/tables?event=cup").text
    assert not list(home.rglob("links.json"))
    desk = create_app(home, URL).test_client()
    first, second = events.table_links(event, URL).values()
    desk.post("/event/phones?event=cup&table=1", data={"action": "withdraw"})
    for page in (desk.get("/event/phones?event=cup").text, desk.get(signs).text):
        assert first not in page and second in page and "lain HTTP" in page and 'class="qr"' in page
    desk.post("/event/phones?event=cup", data={"action": "renew"})
    assert not {first, second, None} & set(events.table_links(event, URL).values())
