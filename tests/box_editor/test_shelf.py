from pathlib import Path

import openpyxl
import pytest

from ruleloom import box_editor
from ruleloom.cli import main
from ruleloom.files import previous_versions
from ruleloom.game.boxes.reader import read_box
from ruleloom.loading import load_game

GAME = "Game: duck-duck-go\nBox: {}\nBoard: pond\nPlayers: Pip, Dot\nBids: Pip 12, Dot 47\nDot start D7 N\n"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(command):
    return main(["box", *command.split()])


def read(path):
    return read_box(load_game("duck-duck-go"), Path(path))


@pytest.mark.parametrize("box", ["club", "club.xlsx"])
def test_boards_are_copied_renamed_deleted_and_handed_on(box, capsys):
    assert run(f"copy practice {box} --game duck-duck-go") == 0
    Path("final.log").write_text(GAME.format(box))
    assert run(f"rename {box} lake --board pond") == 2
    assert "final (Unfinished → Unreadable)" in capsys.readouterr().err
    for command in ("copy {} bath --board tub", "rename {} Lake --board bath", "export {} sea.csv --board tub"):
        assert run(command.format(box)) == 0
    assert run(f"import sea.csv {box}") == run(f"delete {box} --board tub") == 0
    boards = read(box).boards
    assert set(boards) == {"pond", "Lake", "sea"}
    if box.endswith("xlsx"):
        assert openpyxl.load_workbook(box).sheetnames[-3:] == ["board pond", "board Lake", "board sea"]
    assert main(["restore", box, "1"]) == 0
    assert read(box).boards["tub"].cells == boards["Lake"].cells == boards["sea"].cells


@pytest.mark.parametrize("box", ["club", "club.xlsx"])
def test_a_box_is_handed_on_and_deleted_without_loss(box):
    run(f"copy practice {box} --game duck-duck-go")
    Path("final.log").write_text(GAME.format(box))
    assert run(f"rename {box} =Ours") == run(f"export {box} sent.xlsx") == run("import sent.xlsx theirs") == 0
    assert run(f"copy {box} theirs") == run(f"delete {box}") == 2
    assert run(f"delete {box} --force") == 0
    assert not Path(box).exists()
    assert run(f"restore {box}") == 0
    assert (read(box).name, read("sent.xlsx").name, read("theirs").name) == ("=Ours", "=Ours", "theirs")
    assert read(box).fingerprint == read("theirs").fingerprint
    assert read("theirs").invented


def test_a_folder_with_logs_in_it_is_not_deleted():
    run("copy practice club --game duck-duck-go")
    Path("club/final.log").write_text(GAME.format("."))
    assert run("delete club --force") == 2
    assert Path("club/final.log").exists()


def test_a_new_box_keeps_what_it_overwrites():
    run("copy practice club --game duck-duck-go")
    cards = Path("club/cards.csv").read_bytes()
    box_editor.new_box(load_game("duck-duck-go"), "club", force=True)
    assert previous_versions("club/cards.csv")[0].copy.read_bytes() == cards


def test_a_box_is_checked_for_one_number_of_players():
    game = load_game("francis-drake")
    box_editor.new_box(game, "club")
    street = [empty.row for empty in box_editor.audit_box(game, "club", 4).empty if empty.sheet == "street"]
    assert street == ["crew-a", "crew-b", "guns-a", "guns-b", "supplies-a", "supplies-b", "goods"]
    assert run("check club --players 9") == 2
