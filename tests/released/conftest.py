"""These tests stand for the users of release f24a848, and pass unchanged in every later release.

That release made `stored/` and gave the facts in `recorded/`. Neither is ever made again: if a test here fails, mend
the product. Later releases may add to anything and reword any message, so the tests ask only for what was there.
"""

import json
import shutil
from pathlib import Path

import pytest

from ruleloom.cli import main

HERE = Path(__file__).parent


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """A copy of the stored files, as the current folder."""
    folder = shutil.copytree(HERE / "stored", tmp_path / "stored")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def recorded():
    return lambda name: json.loads((HERE / "recorded" / f"{name}.json").read_text(encoding="utf-8"))


@pytest.fixture
def run(capsys):
    """Runs a command, checks its exit status and gives its output."""

    def run_command(command, status=0):
        capsys.readouterr()
        try:
            actual = main(command.split())
        except SystemExit as stop:
            actual = stop.code
        output = capsys.readouterr()
        assert actual == status, f"{command}: {output.err}"
        return output.out

    return run_command
