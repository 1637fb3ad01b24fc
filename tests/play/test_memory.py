import random
import shutil

import pytest

from ruleloom import resources
from ruleloom.files.folder import Folder
from ruleloom.play.memory import LogMemory
from ruleloom.play.recorder import Recording
from ruleloom.referee.search.cursor import Cursor

DRAKE = (resources.SPECS / "francis-drake/logs/legal.log").read_text()


def report_of(folder, lines, memory=None):
    (folder.root / "a.log").write_text("\n".join(lines))
    return Recording(folder, "a.log", memory=memory).report


def outcome(report):
    judgement = report.judgement
    return repr((report.verdict, report.findings, report.scores, judgement and judgement.ledger()))


@pytest.mark.parametrize("game", ["reversi", "duck-duck-go"])
def test_going_on_gives_what_starting_afresh_gives(tmp_path, game):
    folder, chance = Folder(tmp_path), random.Random(1)
    memory = LogMemory(folder)
    whole = (resources.SPECS / game / "logs/legal.log").read_text().splitlines()
    lines, at = whole[:14], 14
    for _ in range(25):
        change = chance.choice(["play", "play", "play", "stray", "ruling", "undo", "cut"])
        if change == "play":
            lines, at = [*lines, whole[at]], at + 1
        elif change in ("stray", "ruling"):
            lines = [*lines, chance.choice(whole[14:30] if change == "stray" else ["ruling undo", "ruling stands"])]
        elif len(lines) > 14:
            del lines[-1 if change == "undo" else chance.randrange(14, len(lines))]
        assert outcome(report_of(folder, lines, memory)) == outcome(report_of(folder, lines)), lines


def test_a_late_event_is_followed_alone_until_the_box_changes(tmp_path, monkeypatch):
    shutil.copytree(resources.SPECS / "francis-drake/boxes/practice", tmp_path / "club")
    folder, lines = Folder(tmp_path), DRAKE.replace("Box: practice", "Box: club").splitlines()[:-2]
    memory = LogMemory(folder)
    for end in (-3, -2, -1):
        report_of(folder, lines[:end], memory)
    report = report_of(folder, lines[:-1], memory)
    for line in lines[10:20]:  # the page reads lines again, which gives new objects for the same events
        report.setup.reader(report.players).read_line(line, report.players)
    fed, feed = [], Cursor.feed
    monkeypatch.setattr(Cursor, "feed", lambda cursor, *entry: fed.append(entry) or feed(cursor, *entry))
    assert report_of(folder, lines, memory).verdict == "legal"
    assert len(fed) == 2
    street = tmp_path / "club/street.csv"
    street.write_text(street.read_text().replace("3,crew-a,crew,2,3,2", "3,crew-a,crew,2,,2"))
    assert report_of(folder, lines, memory).verdict == "undecided"
