"""The Check page counts what the command counts."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect

from ruleloom import resources
from ruleloom.reports import check_logs, text_report

HEADER = "Game: reversi\nPlayers: Ann, Bob\n"
SHORTEST = "F5 D6 C5 F4 E7 F6 G5 E6 E3\n"
DRAKE = (resources.SPECS / "francis-drake/logs/legal.log").read_text()


def played(home):
    report = text_report(check_logs(home, questions=False))
    return int(re.search(r"(?m)^ *1 +\w+ +(\d+)", report)[1]), report


def test_check_all_finds_sheets_and_names_what_it_leaves_out(client, home):
    (home / "a.log").write_text(HEADER + SHORTEST)
    (home / "b.csv").write_text("Game,reversi\nPlayers,Cy,Di\nCy,F5\n")
    (home / "c.log").write_text(HEADER + SHORTEST)
    (home / "photo.png").write_bytes(b"\x89PNG")
    page = client.get("/check/results?all=1").text
    assert re.findall(r"<h2>(.*?)</h2>", page) == ["Standings: Reversi", "a.log", "b.csv", "c.log"]
    for text in (page, client.get("/check/results?all=1&format=html").text):
        assert "Not read as logs: photo.png" in text
        assert "is the same game as" in text
    assert "Check all 3" in client.get("/check/").text


@pytest.mark.parametrize(("second", "count"), [("", 1), ("Table: 2\n", 2)])
def test_a_game_twice_in_a_file_counts_once(home, second, count):
    (home / "a.log").write_text(HEADER + SHORTEST + HEADER + second + SHORTEST.lower())
    games, report = played(home)
    assert (games, "Not counted" in report) == (count, count == 1)


def test_a_corrected_log_replaces_the_older_one(home):
    (home / "new.log").write_text(DRAKE)
    lines = DRAKE.splitlines()
    del lines[max(at for at, line in enumerate(lines) if " attack " in line)]
    (home / "old.log").write_text("\n".join(lines))
    os.utime(home / "old.log", (1, 1))
    games, report = played(home)
    assert games == 1
    assert re.search(r"Not counted: \S*old.log is the same game as \S*new.log", report)


def test_a_translators_copy_words_the_check_and_the_recorder(client, home):
    shutil.copytree(resources.SPECS / "reversi", copy := home / "games/reversi")
    catalogue = copy / "text/zh-Hant.po"
    catalogue.write_text(catalogue.read_text().replace('msgstr "黑白棋"', 'msgstr "翻轉棋"'))
    (home / "a.log").write_text(HEADER)
    for url in ("/check/results?", "/check/results?game=reversi&", "/record/game?"):
        assert "翻轉棋" in client.get(f"{url}log=a.log&ui=zh-Hant").text


def test_a_dropped_folder_is_checked_with_its_box(page, tmp_path):
    shutil.copytree(resources.SPECS / "francis-drake/boxes/practice", tmp_path / "friday/club")
    (tmp_path / "friday/a.log").write_text(DRAKE.replace("Box: practice", "Box: club"))
    page.goto("/check/")
    browser = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(tmp_path / "friday")], "dragOperationsMask": 1}
    for type in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": type, "x": 500, "y": 300, "data": data})
    expect(page.locator(".result h2")).to_have_text(["friday/a.log"])
    expect(page.locator(".result .badge")).to_have_text(["Legal"])
