import os
import pty
import subprocess
import sys

import pytest

HEAD = "Game: reversi\nPlayers: Ann, Bo\n"


def test_no_file_is_overwritten_without_force_and_never_a_log(command, save, tmp_path):
    log, out = save("a.log", HEAD), save("r.txt", "mine")
    assert command("check", log, "--out", out)[0] == 2
    assert (tmp_path / out).read_text() == "mine"
    assert command("check", log, "--out", out, "--force") == (3, "")
    assert (tmp_path / out).read_text() == command("check", log)[1]
    assert command("check", log, "--out", log, "--force")[0] == 2
    assert command("check", ".", "--out", log, "--force")[0] == 2
    assert (tmp_path / log).read_text() == HEAD


def test_checking_one_log_loads_nothing_heavy(command, save):
    log = save("a.log", HEAD + "Ann A1\n")
    command("check", log)  # so that the game is cached
    code = f"import sys; from ruleloom.cli import main; main(['check', {log!r}]); print(*sys.modules, file=sys.stderr)"
    loaded = set(subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr.split())
    heavy = {"lark", "weasyprint", "jinja2", "babel", "polib", "opencc", "importlib.metadata"}
    assert "ruleloom.referee.diagnosis.scorer_slips" in loaded and not loaded & {*heavy, "multiprocessing"}


def test_progress_goes_to_a_terminal_and_is_wiped(command, save, monkeypatch):
    save("cup/a.log", HEAD)
    save("cup/b.log", HEAD)
    screen, terminal = pty.openpty()
    with open(terminal, "w") as stream, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", stream)
        text = command("check", "cup")[1]
        print(end="!", file=stream, flush=True)
        shown = ""
        while not shown.endswith("!"):
            shown += os.read(screen, 4096).decode()
    os.close(screen)
    assert shown.startswith("\rFile 1 of 2") and shown.endswith(" \r!") and "File 1" not in text


@pytest.mark.parametrize("out", ["club.ods", "report.PDF"])
def test_a_report_is_not_saved_under_a_name_that_no_program_could_open(command, save, tmp_path, out):
    save(out, "mine")
    assert command("check", save("a.log", HEAD), "--out", out, "--force")[0] == 2
    assert (tmp_path / out).read_text() == "mine"
