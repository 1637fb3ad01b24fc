import json
import shutil
import warnings

import pytest

from ruleloom import RuleloomError, check_logs, resources
from ruleloom.cli import main
from ruleloom.drawing import load_theme
from ruleloom.loading import load_game

LOG = "Game: reversi\nPlayers: {0}, Ann\n{0} f5\n"
OVERLAY = 'msgid ""\nmsgstr "Language: ru\\n"\n\nmsgctxt "game.title"\nmsgid "Reversi"\nmsgstr "Реверси"\n'


def checked(capsys, path, *options):
    main(["check", str(path), "--format", "json", *options])
    return json.loads(capsys.readouterr().out)


def test_a_guess_is_a_warning_that_leaves_the_verdict(tmp_path, capsys):
    log = tmp_path / "a.log"
    log.write_bytes(LOG.format("Renée").encode("cp1252"))
    guessed, stated = checked(capsys, log), checked(capsys, log, "--encoding", "cp1252")
    [warning] = guessed["findings"]
    assert (warning["severity"], warning["rule"]) == ("warning", "encoding")
    assert "cp1252" in warning["message"]
    assert stated == {**guessed, "findings": []}


def test_a_stated_encoding_reads_what_no_guess_would(tmp_path, capsys):
    log = tmp_path / "a.log"
    log.write_bytes(LOG.format("Юлия").encode("koi8-r"))
    assert "Юлия" in checked(capsys, tmp_path, "--encoding", "koi8-r")["scores"]
    assert main(["show", str(log), "--encoding", "koi8-r"]) == 0
    assert "Юлия" in capsys.readouterr().out
    [review] = check_logs(log, encoding="utf-8")
    assert (review.report.verdict, review.report.findings[0].line) == ("unreadable", 2)


@pytest.mark.parametrize("name", ["klingon", "", "hex", "rot13", "idna"])
def test_an_unknown_encoding_is_named(name):
    with pytest.raises(RuleloomError, match=f"“{name}” is not a known text encoding"):
        check_logs([], encoding=name)


def test_a_box_that_mixes_unicode_with_an_old_encoding(tmp_path, capsys):
    box = shutil.copytree(resources.SPECS / "duck-duck-go" / "boxes" / "practice", tmp_path / "box")
    (box / "box.csv").write_bytes("key,value\ngame,duck-duck-go\ntitle,Renée’s café box\n".encode("cp1252"))
    assert main(["box", "check", str(box)]) == 0
    [line] = capsys.readouterr().err.splitlines()
    assert "box.csv" in line and "cp1252" in line
    assert main(["box", "check", str(box), "--encoding", "cp1252"]) == 0
    assert not capsys.readouterr().err


def test_an_overlay_in_a_stated_encoding(tmp_path, capsys):
    overlay = tmp_path / "ru.po"
    overlay.write_bytes(OVERLAY.encode("koi8-r"))
    out = tmp_path / "ru.csv"
    assert (
        main(["text", "export", "reversi", "ru", "--text", str(overlay), "--encoding", "koi8-r", "--out", str(out)])
        == 0
    )
    assert "Реверси" in out.read_text("utf-8")
    assert not capsys.readouterr().err


def test_a_theme_is_read_in_the_stated_encoding(tmp_path):
    theme = tmp_path / "theme.toml"
    theme.write_bytes('# 深紅色\naccent = "#800000"\n'.encode("big5"))
    with warnings.catch_warnings(action="error"):
        assert load_theme(load_game("reversi", encoding="big5"), theme).accent == "#800000"
