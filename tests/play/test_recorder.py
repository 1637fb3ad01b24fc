import pytest

from ruleloom.errors import RuleloomError
from ruleloom.files import previous_versions
from ruleloom.files.folder import Changed, Folder
from ruleloom.play.recorder import Recording

HEADER = "Game: reversi\nPlayers: Ann, Bob\n"
DUCKS = "Game: duck-duck-go\nBox: practice\nBoard: pond\nPlayers: Pip, Dot\n"


def opened(tmp_path, text):
    (tmp_path / "a.log").write_bytes(text if isinstance(text, bytes) else text.encode())
    return Recording(Folder(tmp_path), "a.log")


@pytest.mark.parametrize(
    ("header", "before", "after"),
    [
        (HEADER, "Ann F5\nBob D6\n", "Ann F5\n"),
        (HEADER, "Ann F5, Bob D6 # slow\n# break\n", "Ann F5 # slow\n# break\n"),
        (HEADER, "Ann F5 # first\n", "# first\n"),
        (HEADER, "1. f5 d6 2. c5\n", "1. f5 d6\n"),
        (HEADER, "f5d6c5\n", "f5d6\n"),
        (HEADER, "Ann F5；Bob D6。＃慢\n", "Ann F5 ＃慢\n"),
        (HEADER, "Ann A1\nruling undo\n", "Ann A1\n"),
        (HEADER, "Ann F5\nScore: Ann 4, Bob 1\n", "Ann F5\n"),
        (HEADER, "Ann F5\nnonsense # kept\n", "Ann F5\n# kept\n"),
        (DUCKS, "Bid: Pip 33, Dot 24\n", "Bid: Pip 33\n"),
        (DUCKS, "Round 1: Pip bid 33\n", "Round 1\n"),
    ],
)
def test_undo_takes_just_the_last_event(tmp_path, header, before, after):
    recording = opened(tmp_path, header + before)
    recording.undo(recording.stamp)
    assert (tmp_path / "a.log").read_text() == header + after


def test_undo_leaves_the_header_and_earlier_games(tmp_path):
    recording = opened(tmp_path, f"{HEADER}Ann F5\n{HEADER}Note: second\n")
    with pytest.raises(RuleloomError, match="nothing to take back"):
        recording.undo(recording.stamp)


def test_taking_back_a_disputed_event_keeps_a_later_penalty(tmp_path):
    recording = opened(tmp_path, HEADER + "Ann F5, Bob A1 # oops\nruling Bob -1\n")
    recording.take_back(recording.stamp)
    assert (tmp_path / "a.log").read_text() == HEADER + "Ann F5 # oops\nruling Bob -1\n"


@pytest.mark.parametrize("line", ["Ann Z9", "plaec F5", "Game: reversi", "Ann F5\nBob D6", " ", "ruling stands"])
def test_what_cannot_be_read_is_not_saved(tmp_path, line):
    recording = opened(tmp_path, HEADER)
    with pytest.raises(RuleloomError):
        recording.add(line, recording.stamp)
    assert (tmp_path / "a.log").read_text() == HEADER


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "big5", "gb18030"])
def test_a_log_from_any_editor_goes_on(tmp_path, encoding):
    text = "遊戲：reversi\r\n玩家：小蓋、阿帆\r\n小蓋 F5 # 很快"
    recording = opened(tmp_path, text.encode(encoding))
    recording.add("阿帆 D6", recording.stamp)
    assert (tmp_path / "a.log").read_bytes().decode("utf-8-sig") == text + "\r\n阿帆 D6\r\n"
    originals = [version.copy.read_bytes() for version in previous_versions(tmp_path)]
    assert originals == [text.encode(encoding)]


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("Red visit Gol", "Red visit Golden Hind "),
        ("Red visit golden h", "Red visit Golden Hind "),
        ("Red前往酒", "Red前往酒館 "),
    ],
)
def test_completion_replaces_what_was_begun(tmp_path, typed, line):
    recording = opened(tmp_path, "Game: francis-drake\nBox: practice\nPlayers: Red, Blue, Green\n")
    assert line in [whole for _, whole in recording.completions(typed)]


def test_redo_brings_back_what_undo_took_until_something_else_is_written(tmp_path):
    texts = [opened(tmp_path, HEADER + "Ann F5, Bob D6 # slow\nAnn C5\n").path.read_text()]

    def step(method):
        recording = Recording(Folder(tmp_path), "a.log")
        method(recording, recording.stamp)
        return recording.path.read_text()

    texts += [step(Recording.undo) for _ in range(3)]
    assert [step(Recording.redo) for _ in range(3)] == texts[-2::-1]
    step(Recording.undo)
    step(lambda recording, seen: recording.add("Ann C3", seen))
    with pytest.raises(RuleloomError, match="nothing to bring back"):
        step(Recording.redo)


def test_a_change_that_is_sent_twice_is_made_once(tmp_path):
    for change, body in [(lambda log, seen: log.add("Ann C5", seen), "F5 D6\nAnn C5\n"), (Recording.undo, "F5\n")]:
        seen = opened(tmp_path, HEADER + "F5 D6\n").stamp
        for _ in range(3):
            change(Recording(Folder(tmp_path), "a.log", resent=seen), seen)
        with pytest.raises(Changed):
            Recording(Folder(tmp_path), "a.log", resent=seen).add("Ann C3", seen)
        assert (tmp_path / "a.log").read_text() == HEADER + body


@pytest.mark.parametrize(
    ("kind", "after"),
    [("undo", "Ann F5, Bob A1 # oops\nruling undo\nBob D6\n"), (None, "Ann F5 # oops\nBob D6\n")],
)
def test_an_earlier_illegal_event_is_settled_in_the_middle_of_its_line(tmp_path, kind, after):
    recording = opened(tmp_path, HEADER + "Ann F5, Bob A1, Bob D6 # oops\nAnn C5\n")
    if kind:
        recording.rule(kind, recording.report.voice(), recording.stamp, 1)
    else:
        recording.take_back(recording.stamp, 1)
    assert recording.path.read_text() == HEADER + after + "Ann C5\n"


def test_a_line_edit_cannot_reach_the_header(tmp_path):
    recording = opened(tmp_path, HEADER + "Ann F5\n")
    for number, line in [(1, "Ann F5"), (3, "Edition: x"), (3, "Players: Cy, Di"), (3, "Game: reversi"), (9, "F5")]:
        with pytest.raises(RuleloomError):
            recording.replace(number, line, recording.stamp)
    assert recording.path.read_text() == HEADER + "Ann F5\n"
