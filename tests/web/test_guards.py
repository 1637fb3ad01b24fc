import io
import re
import shutil
import socket

import pytest

from ruleloom import limits, resources
from ruleloom.cli import main
from ruleloom.i18n.builtin import engine_entries

LOG = "Game: reversi\nPlayers: Ann, Bob\nAnn F5\n"
LIVE = {"X-Live": "1"}


def stamp_on(client, address):
    return re.search(r'name="stamp" value="(\w+)"', client.get(address).text)[1]


@pytest.mark.parametrize("host", ["example.test", "localhost.example.test", "127.0.0.1.example.test:80", "x@localhost"])
def test_a_foreign_host_is_refused(client, home, host):
    response = client.get("/", headers={"Host": host})
    assert response.status_code == 403
    assert str(home) not in response.text


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://example.test"},
        {"Origin": "null"},
        {"Origin": "http://localhost:1"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_cannot_write(client, home, headers):
    assert client.post("/check/", data={"text": LOG}, headers=headers).status_code == 403
    assert list(home.iterdir()) == []


def test_its_own_pages_can_write_and_others_can_link(client, home):
    assert client.post("/check/", data={"text": LOG}, headers={"Origin": "http://localhost"}).status_code == 303
    assert (home / "pasted.log").read_text() == LOG
    response = client.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})
    assert "script-src 'self';" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "name", ["../away.log", "a/../../away.log", "{away}", "link.log", "up/away.log", ".a.log", "\0"]
)
def test_no_path_leaves_the_folder(client, home, name):
    away = home.parent / "away.log"
    away.write_text(LOG)
    (home / ".a.log").write_text(LOG)
    (home / "link.log").symlink_to(away)
    (home / "up").symlink_to(home.parent)
    query = {"log": name.format(away=away)}
    for address in ("/record/game", "/check/results", "/check/report"):
        assert client.get(address, query_string=query).status_code == 403
    assert client.post("/record/line", query_string=query, data={"line": "Bob D6", "stamp": ""}).status_code == 403
    assert away.read_text() == LOG
    assert ".log" not in client.get("/").text


@pytest.mark.parametrize("box", ["../away", "linked"])
def test_a_log_names_no_box_outside(client, home, box):
    practice = resources.SPECS / "francis-drake/boxes/practice"
    shutil.copytree(practice, home.parent / "away")
    shutil.copytree(practice, home / "linked")
    (home / "linked/map.csv").unlink()
    (home / "linked/map.csv").symlink_to(home.parent / "away/map.csv")
    (home / "a.log").write_text(f"Game: francis-drake\nBox: {box}\nPlayers: Ann, Bob, Cy\n")
    text = client.get("/check/results?log=a.log").text
    assert 'data-verdict="unreadable"' in text
    assert "outside" in text
    assert client.get(f"/box/open?game=francis-drake&box=./{box}").status_code == 403


def test_a_catalogue_that_links_outside_is_not_written(client, home):
    shutil.copytree(resources.SPECS / "reversi", home / "mine")
    (home / "mine/text/de.po").symlink_to(home.parent / "away.po")
    response = client.post("/translate/entry?game=./mine&lang=de", data={"id": "game.title", "text": "x", "stamp": ""})
    assert response.status_code == 403
    assert not (home.parent / "away.po").exists()


def test_an_upload_keeps_to_the_folder_and_replaces_nothing(client, home):
    for name, text in [("../../a.log", LOG), ("/x/a.log", LOG), ("a.log", LOG + "Bob D6\n"), ("b.rules", LOG)]:
        client.post("/check/", data={"files": (io.BytesIO(text.encode()), name)})
    assert sorted(path.name for path in home.iterdir()) == ["a-2.log", "a.log", "b.log"]
    assert (home / "a.log").read_text() == LOG


def test_an_upload_over_the_limit_is_refused_by_name(client, home):
    body = b"text=" + b"x" * limits.UPLOAD_BYTES
    response = client.post("/check/", data=body, content_type="application/x-www-form-urlencoded")
    assert (response.status_code, "more than 16 MB" in response.text) == (413, True)
    assert list(home.iterdir()) == []


@pytest.mark.parametrize("route", ["line", "undo", "text", "tap"])
def test_a_log_that_changed_is_not_overwritten(client, home, route):
    (home / "a.log").write_text(LOG)
    data = {"stamp": stamp_on(client, "/record/game?log=a.log"), "line": "Bob D6", "text": LOG, "tap": "0.1.43"}
    (home / "a.log").write_text(LOG + "# edited\n")
    response = client.post(f"/record/{route}?log=a.log", data=data, headers=LIVE)
    assert response.status_code == 409
    assert "another tab" in response.json["problems"][0]
    assert (home / "a.log").read_text() == LOG + "# edited\n"


def test_users_text_stays_text(client, home):
    (home / "<u>.log").write_text("Game: reversi\nPlayers: <i>Ann, '\"><u>\nNote: <u>\n<i>Ann A1 # </textarea><u>\n")
    for address in ("/", "/check/results", "/record/game", "/check/report"):
        response = client.get(address, query_string={"log": "<u>.log"})
        assert response.status_code == 200
        assert "<u>" not in response.text
        assert "<i>Ann" not in response.text


@pytest.mark.parametrize(
    ("address", "data"),
    [
        ("/nowhere", None),
        ("/record/game", None),
        ("/record/game?log=none.log", None),
        ("/record/game?log=a.log&at=9.9", None),
        ("/record/tap?log=a.log", {"tap": "0.-1.3", "stamp": ""}),
        ("/record/", {"game": "reversi", "player-1": "F5"}),
        ("/record/", {"game": "gone"}),
        ("/check/", {}),
        ("/check/report?log=a.log&index=2", None),
        ("/print/pack?tables=0", None),
        ("/print/pack?size=huge", None),
        ("/print/document?lang=xx", None),
        ("/translate/entries?game=reversi&lang=../x", None),
        ("/translate/entries?game=reversi&lang=ar", None),
        ("/translate/entry?game=reversi&lang=de", {"id": "nothing", "stamp": ""}),
        ("/box/open?game=reversi&box=../x", None),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(client, home, address, data):
    (home / "a.log").write_text(LOG)
    response = client.open(address, method="GET" if data is None else "POST", data=data, headers=LIVE)
    assert response.status_code in (400, 404)
    assert response.json["problems"][0]
    assert [path.name for path in home.rglob("*") if path.is_file()] == ["a.log"]


def test_a_port_in_use_is_named(home, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", str(home), "--port", str(port)]) == 2
    assert f"Port {port} is in use" in capsys.readouterr().err


def test_the_language_follows_the_browser_until_one_is_chosen(client):
    assert '<html lang="zh-Hant">' in client.get("/", headers={"Accept-Language": "fr, zh-TW;q=0.9, en;q=0.8"}).text
    client.get("/?ui=en")
    assert '<html lang="en">' in client.get("/", headers={"Accept-Language": "zh-TW"}).text


def test_every_word_of_the_pages_is_in_both_languages():
    files = [*(resources.TEMPLATES / "web").glob("*.html"), *resources.PACKAGE.rglob("*.py")]
    used = {
        key for file in files for key in re.findall(r"""(?:\bt\(["']|"web\.)([a-z-]*[a-z])["']""", file.read_text())
    }
    entries = engine_entries()
    assert len(used) > 100
    assert [key for key in used if not {"en", "zh-Hant"} <= set(entries.get(f"web.{key}", ()))] == []
