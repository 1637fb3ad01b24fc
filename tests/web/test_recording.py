import pytest

from ruleloom import resources
from ruleloom.errors import RuleloomError
from ruleloom.files.folder import Folder
from ruleloom.loading import load_game
from ruleloom.play.move_menu import Choices
from ruleloom.play.recorder import Recording, begin
from ruleloom.play.simulate import Simulation
from ruleloom.referee.box_validation import lay_out

HEADER = "Game: reversi\nPlayers: Ann, Bob\n"
DUCKS = "Game: duck-duck-go\nBox: practice\nBoard: pond\nPlayers: Pip, Dot\n"


def opened(home, text=None):
    if text is not None:
        (home / "a.log").write_bytes(text if isinstance(text, bytes) else text.encode())
    return Recording(Folder(home), "a.log")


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
def test_undo_takes_just_the_last_event(home, header, before, after):
    recording = opened(home, header + before)
    recording.undo(recording.stamp)
    assert (home / "a.log").read_text() == header + after


def test_undo_leaves_the_header_and_earlier_games(home):
    recording = opened(home, f"{HEADER}Ann F5\n{HEADER}Note: second\n")
    with pytest.raises(RuleloomError, match="nothing to take back"):
        recording.undo(recording.stamp)


def test_taking_back_a_disputed_event_keeps_a_later_penalty(home):
    recording = opened(home, HEADER + "Ann F5, Bob A1 # oops\nruling Bob -1\n")
    recording.take_back(recording.stamp)
    assert (home / "a.log").read_text() == HEADER + "Ann F5 # oops\nruling Bob -1\n"


@pytest.mark.parametrize("line", ["Ann Z9", "plaec F5", "Game: reversi", "Ann F5\nBob D6", " ", "ruling stands"])
def test_what_cannot_be_read_is_not_saved(home, line):
    recording = opened(home, HEADER)
    with pytest.raises(RuleloomError):
        recording.add(line, recording.stamp)
    assert (home / "a.log").read_text() == HEADER


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "big5", "gb18030"])
def test_a_log_from_any_editor_goes_on(home, encoding):
    text = "遊戲：reversi\r\n玩家：小蓋、阿帆\r\n小蓋 F5 # 很快"
    recording = opened(home, text.encode(encoding))
    recording.add("阿帆 D6", recording.stamp)
    assert (home / "a.log").read_bytes().decode("utf-8-sig") == text + "\r\n阿帆 D6\r\n"


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("Red visit Gol", "Red visit Golden Hind "),
        ("Red visit golden h", "Red visit Golden Hind "),
        ("Red前往酒", "Red前往酒館 "),
    ],
)
def test_completion_replaces_what_was_begun(home, typed, line):
    recording = opened(home, "Game: francis-drake\nBox: practice\nPlayers: Red, Blue, Green\n")
    assert line in [whole for _, whole in recording.completions(typed)]


def reached(choices, move):
    """Whether taps on what is offered lead to this event."""
    begun = None
    for _ in range(len(move.details) + 2):
        menu = choices.menu(begun)
        offered = [*menu.earlier, *menu.more, *(choice for group in menu.groups for choice in group.choices)]
        moves = [choices.move(choice.code) for choice in offered]
        begun = next((one for one in moves if one == move._replace(details=move.details[: len(one.details)])), None)
        if begun is None or begun == move:
            break
    return begun == move


@pytest.mark.parametrize("variant", ["advanced", "two-ducks"])
def test_every_event_of_a_simulated_game_can_be_tapped(home, variant):
    game, players = load_game("duck-duck-go"), ["Pip", "Dot"]
    setup = lay_out(game.settings(2, variant), "practice", "pond")
    name = begin(Folder(home), "a", setup, players, "zh-Hant", {"table": "3"})
    for played in Simulation(setup, 3).played[:20]:
        recording = Recording(Folder(home), name)
        choices = Choices(recording.report.judgement, players, game.voice("zh-Hant"))
        unordered = game.rules["verbs"][played.move.verb]["unordered"]
        move = played.move._replace(details=tuple(sorted(played.move.details))) if unordered else played.move
        assert reached(choices, move), choices.line(move)
        recording.add(choices.line(move), recording.stamp)
    assert Recording(Folder(home), name).report.findings == []


def test_the_next_real_choice_is_offered_past_a_step_that_need_not_be_written(home):
    example = (resources.SPECS / "duck-duck-go/logs/legal.log").read_text().splitlines()
    for end in range(8, 40):
        recording = opened(home, "\n".join(example[:end]))
        report = recording.report
        menu = Choices(report.judgement, report.players, report.voice()).menu()
        if any(" move " in choice.label for choice in menu.earlier):
            assert menu.groups[0].choices
            return
    pytest.fail("the example has no forced move")
