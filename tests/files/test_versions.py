import multiprocessing
from datetime import UTC, datetime, timedelta

from ruleloom import limits
from ruleloom.cli import main
from ruleloom.files import locked, previous_versions, rewrite_file
from ruleloom.files.folder import Folder


def kept(path):
    return [version.copy.read_bytes() for version in previous_versions(path)]


def count_up(path):
    for _ in range(10):
        with locked(path):
            rewrite_file(path, str(int(path.read_text()) + 1))


def test_processes_take_turns(tmp_path):
    path = tmp_path / "count.txt"
    path.write_text("0")
    workers = [multiprocessing.Process(target=count_up, args=(path,)) for _ in range(3)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    assert path.read_text() == "30"
    assert Folder(tmp_path).files() == [path]


def test_small_saves_push_out_neither_the_first_version_nor_one_before_a_large_change(tmp_path):
    path = tmp_path / "de.po"
    for text in ("first", "second", "good"):
        rewrite_file(path, text)
    rewrite_file(path, "imported", major=True)
    for number in range(limits.VERSIONS + 5):
        rewrite_file(path, f"save {number}")
    assert kept(path)[-2:] == [b"good", b"first"]
    assert len(kept(path)) <= limits.VERSIONS + 3  # one more if the hour turned meanwhile


def test_a_version_from_the_future_does_not_upset_the_order(tmp_path):
    path = tmp_path / "a.log"
    for text in ("one", "two"):
        rewrite_file(path, text)
    (version,) = previous_versions(path)
    version.copy.rename(version.copy.with_name(f"{datetime.now(UTC) + timedelta(days=1):%Y%m%d-%H%M%S-%f}"))
    rewrite_file(path, "three")
    assert kept(path) == [b"two", b"one"]


def test_restoring_can_be_undone(tmp_path, capsys):
    path = tmp_path / "round 1" / "a.log"
    for text in ("whole game", "whole game", "wiped"):
        rewrite_file(path, text)
    assert main(["restore", str(tmp_path)]) == 0
    assert capsys.readouterr().out.count("a.log  until ") == 1
    for text in ("whole game", "wiped"):
        assert main(["restore", str(path), "1"]) == 0
        assert path.read_text() == text
    assert main(["restore", str(path), "9"]) == 2
    path.unlink()
    assert main(["restore", str(path), "1"]) == 0
    assert path.read_text() == "whole game"
