import json
import os
from pathlib import Path

import jsonschema
import pytest

from dsl.games import HEADING, HERE, refereed, simulated, written
from ruleloom.authoring import copy_game, write_compiled
from ruleloom.batch.checker import Checker, CheckOptions
from ruleloom.cli import main
from ruleloom.errors import RuleloomError
from ruleloom.files import Source
from ruleloom.loading import bundled_games, load_game


@pytest.fixture(autouse=True)
def _in_tmp_path(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("game", [*bundled_games(), HERE / "format1" / "fair"], ids=lambda game: Path(game).name)
def test_rules_json_fits_its_schema(game: str | Path) -> None:
    _, rules, schema = (path.read_text(encoding="utf-8") for path in write_compiled(game, "out"))
    jsonschema.validate(json.loads(rules), json.loads(schema))
    assert not jsonschema.Draft202012Validator(json.loads(schema)).is_valid({**json.loads(rules), "verbs": [{}]})


def test_compile_replaces_only_its_own_files(capsys: pytest.CaptureFixture[str]) -> None:
    folder = Path("output", "reversi")
    assert main(["compile", "reversi"]) == 0
    first = {path.name: path.read_bytes() for path in folder.iterdir()}
    assert sorted(first) == ["referee.py", "rules.json", "rules.schema.json"]
    assert main(["compile", "reversi"]) == 0

    (folder / "referee.py").unlink()
    (folder / "rules.json").write_text('{"mine": true}')
    assert main(["compile", "reversi"]) == 2
    assert "--force" in capsys.readouterr().err
    assert (folder / "rules.json").read_text() == '{"mine": true}'
    assert not (folder / "referee.py").exists()

    assert main(["compile", "reversi", "--force"]) == 0
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == first


@pytest.mark.parametrize(
    ("ending", "place"),
    [
        ("    let x = [1][2]\n", "game.rules:7: "),
        ('    return\naid\n  fase front "Front"\n', "game.rules:9: "),
        ("    let x = y\n", "game.rules:7:13: error"),
    ],
)
def test_compile_writes_nothing_for_a_broken_spec(ending: str, place: str, capsys: pytest.CaptureFixture[str]) -> None:
    written(Path("toy"), HEADING + 'rule r "R"\n  say "S."\n  play\n' + ending)
    assert main(["compile", "toy"]) == 2
    assert place in capsys.readouterr().err
    assert not Path("output").exists()


def test_the_skeleton_plays_and_prints(tmp_path: Path) -> None:
    assert main(["new", "stone-age"]) == 0
    game = load_game("stone-age")
    assert (game.id, game.voice().text("game.title")) == ("stone-age", "Stone Age")
    assert refereed(game, simulated(game, 1), tmp_path)[0].verdict == "legal"
    assert main(["check", "stone-age/logs"]) == 0
    assert main(["print", "stone-age", "--doc", "aid", "--out", "aid.pdf"]) == 0


@pytest.mark.parametrize(
    ("folder", "id", "title"),
    [("7 été_{x}", "ete-x", "7 Été X"), ("鴨子", "my-game", "鴨子"), ('"', "my-game", "My Game")],
)
def test_any_folder_name_gives_a_sound_game(folder: str, id: str, title: str) -> None:
    copy_game(folder)
    game = load_game(folder)
    assert (game.id, game.voice().text("game.title")) == (id, title)


def test_a_copy_is_writable_and_its_logs_are_its_own() -> None:
    paths = copy_game("house", "reversi")
    assert all(os.access(path, os.W_OK) for path in paths)
    assert load_game("house").languages == load_game("reversi").languages
    logs = [path for path in paths if path.suffix == ".log"]
    reports = [report for path in logs for report in Checker(CheckOptions()).check(Source(str(path)))]
    assert {report.game.folder.resolve() for report in reports} == {Path("house").resolve()}


def test_new_overwrites_nothing() -> None:
    written(Path("taken"), "mine")
    written(Path("other"), "mine", "other.rules")
    Path("file").write_text("mine")
    for folder in ("taken", "other", "file"):
        with pytest.raises(RuleloomError):
            copy_game(folder)
    assert [path.read_text() for path in Path().rglob("*") if path.is_file()] == ["mine"] * 3
    copy_game("taken", force=True)
    assert load_game("taken").id == "taken"


def test_force_does_not_mix_two_games() -> None:
    copy_game("house", "francis-drake")
    with pytest.raises(RuleloomError, match=r"has-a-game|already holds"):
        copy_game("house", "reversi", force=True)
    assert load_game("house").fingerprint == load_game("francis-drake").fingerprint
