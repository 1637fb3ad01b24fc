import os
import subprocess
import sys

import pytest

import ruleloom
from refereeing import copy_of, edit
from ruleloom import cache, resources


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("RULELOOM_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_result_is_made_once_for_each_input_and_engine(folder, monkeypatch):
    assert [cache.cached([key], lambda value=value: value) for key, value in ["a1", "a2", "b3"]] == ["1", "1", "3"]
    monkeypatch.setattr(cache, "engine_stamp", lambda: "upgraded")
    assert cache.cached(["a"], lambda: "4") == "4"


def test_an_entry_in_use_outlasts_newer_ones(folder, monkeypatch):
    monkeypatch.setattr(cache, "_MAX_ENTRIES", 2)
    for age, key in enumerate("ab"):
        cache.cached([key], lambda: "kept")
        os.utime(max(folder.iterdir(), key=os.path.getmtime), (age, age))
    assert [cache.cached([key], lambda: "made") for key in "acab"] == ["kept", "made", "kept", "made"]


@pytest.mark.parametrize("name", ["package/cache.py", "package/new/deep/module.py", "grammar/rules.lark"])
def test_any_file_of_the_engine_changes_the_stamp(name, tmp_path, monkeypatch):
    monkeypatch.setattr(resources, "PACKAGE", tmp_path / "package")
    monkeypatch.setattr(resources, "GRAMMAR", tmp_path / "grammar")
    stamp = cache.engine_stamp.__wrapped__
    file = tmp_path / name
    file.parent.mkdir(parents=True)
    stamps = [stamp()]
    for text in ("added", "and edited"):
        file.write_text(text)
        stamps.append(stamp())
    assert len(set(stamps)) == 3

    (file.parent / "__pycache__").mkdir()
    (file.parent / "__pycache__" / "module.pyc").write_bytes(b"")
    assert stamp() == stamps[-1]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-1], lambda data: data.replace(b"old", b"odd")]
)
def test_a_damaged_entry_is_made_again(folder, damage):
    cache.cached(["a"], lambda: "old")
    (entry,) = folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [cache.cached(["a"], lambda: "new"), cache.cached(["a"], lambda: "newer")] == ["new", "new"]


def test_a_cache_that_cannot_be_written_is_done_without(folder):
    folder.write_text("in the way")
    assert cache.cached(["a"], lambda: 1) == 1


def test_an_edited_spec_is_compiled_again(tmp_path):
    game = copy_of("reversi", tmp_path)
    before = ruleloom.load_game(game)
    edit(game / "reversi.rules", '"Reversi"', '"Isrever"')
    assert (before.voice().text("game.title"), ruleloom.load_game(game).voice().text("game.title")) == (
        "Reversi",
        "Isrever",
    )


def test_two_processes_can_fill_the_cache_at_once(folder):
    command = [sys.executable, "-m", "ruleloom", "perft", "reversi", "2"]
    running = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    assert [process.communicate()[0] for process in running] == ["12\n"] * 2
    assert {path.suffix for path in folder.iterdir()} == {".bin"}
