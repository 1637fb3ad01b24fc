"""Fixtures for the tests of batch, reports and cli."""

import json
from functools import cache

import pytest

from ruleloom.cli import main
from ruleloom.loading import load_game
from ruleloom.play.simulate import simulated_logs
from ruleloom.referee.box_validation import lay_out

NAMES = {"reversi": ["Ann", "Bo"], "francis-drake": ["Red", "Blue", "Green"], "duck-duck-go": ["Pip", "Dot"]}


@cache
def _simulated(game, seed=1, edition=None, readings=()):
    settings = load_game(game).settings(len(NAMES[game]), edition=edition, readings=dict(readings))
    setup = lay_out(settings, "practice", "pond" if game == "duck-duck-go" else None)
    return next(simulated_logs(setup, seed, 1, players=NAMES[game])).strip() + "\n"


@pytest.fixture(scope="session")
def simulated():
    return _simulated


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Runs `ruleloom` in tmp_path, and gives its status and all that it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, "".join(capsys.readouterr())

    return run


@pytest.fixture
def as_json(command):
    def run(*arguments):
        return [json.loads(line) for line in command("check", *arguments, "--format", "json")[1].splitlines()]

    return run


@pytest.fixture
def save(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return name

    return write
