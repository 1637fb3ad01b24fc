import errno
import os
import subprocess
import sys

import pytest

from ruleloom import resources
from ruleloom.cli import main
from ruleloom.errors import RuleloomError
from ruleloom.files import write_files

LOG = resources.SPECS / "reversi" / "logs" / "illegal.log"


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize(
    ("rest", "lines"), [(f'check "{LOG}" >/dev/full', 1), ("--version >&-", 1), ("check missing.log x 2>&- >&-", 0)]
)
def test_a_stream_that_fails_gives_one_line_and_status_2(rest, lines):
    done = subprocess.run(f'"{sys.executable}" -m ruleloom {rest}', shell=True, capture_output=True, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, lines)


def test_a_full_disk_leaves_every_file_as_it_was(tmp_path):
    def too_much():
        yield b"start"
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "a").write_text("old")
    with pytest.raises(RuleloomError, match="No space"):
        write_files([(tmp_path / "a", "new"), (tmp_path / "more" / "b", too_much())], force=True)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a", "old")]


@pytest.mark.parametrize(
    "command",
    [
        "print reversi --out x.md",
        "print reversi --format html --out x.json",
        "check a.log --out x.png",
        "check a.log --format json --out x.csv",
        "compile reversi --out x.py",
        "build reversi --out x.pdf",
        "box new duck-duck-go x.zip",
    ],
)
def test_a_suffix_that_belies_the_content_is_refused(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(command.split()) == 2
    assert f"not a .{command.rpartition('.')[2]} file" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
