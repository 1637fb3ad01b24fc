import shutil
from pathlib import Path

import pytest

from ruleloom import resources
from ruleloom.errors import RuleloomError
from ruleloom.files.folder import Folder
from ruleloom.loading import load_game
from ruleloom.play.move_menu import MoveMenu
from ruleloom.play.recorder import Recording, begin
from ruleloom.play.simulate import Simulation
from ruleloom.referee.box_validation import lay_out


def reached(choices, move):
    """Whether taps on what is offered lead to this event."""
    begun = None
    for _ in range(len(move.details) + 2):
        menu = choices.menu(begun)
        offered = [*menu.verbs, *menu.earlier, *menu.more, *(item for group in menu.groups for item in group.choices)]
        moves = [choices.move(choice.code) for choice in offered if choice.legal]
        begun = next((step for step in moves if step == move._replace(details=move.details[: len(step.details)])), None)
        if begun is None or begun == move:
            break
    return begun == move


@pytest.mark.parametrize("variant", ["advanced", "two-ducks"])
def test_every_event_of_a_simulated_game_can_be_tapped(tmp_path, variant):
    game, players = load_game("duck-duck-go"), ["Pip", "Dot"]
    setup = lay_out(game.settings(2, variant), "practice", "pond")
    name = begin(Folder(tmp_path), "a", setup, players, "zh-Hant", {"table": "3"})
    for played in Simulation(setup, 3).played[:20]:
        recording = Recording(Folder(tmp_path), name)
        choices = MoveMenu(recording.report.judgement, players, game.voice("zh-Hant"))
        unordered = game.rules["verbs"][played.move.verb]["unordered"]
        move = played.move._replace(details=tuple(sorted(played.move.details))) if unordered else played.move
        assert reached(choices, move), choices.line(move)
        recording.add(choices.line(move), recording.stamp)
    assert Recording(Folder(tmp_path), name).report.findings == []


def test_the_next_real_choice_is_offered_past_a_step_that_need_not_be_written(tmp_path):
    example = (resources.SPECS / "duck-duck-go/logs/legal.log").read_text().splitlines()
    for end in range(8, 40):
        (tmp_path / "a.log").write_text("\n".join(example[:end]))
        report = Recording(Folder(tmp_path), "a.log").report
        menu = MoveMenu(report.judgement, report.players, report.voice()).menu()
        if any(" move " in choice.label for choice in menu.earlier):
            assert menu.groups[0].choices
            return
    pytest.fail("the example has no forced move")


def test_a_list_is_gathered_a_member_at_a_time(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "dsl/good/melds", tmp_path / "melds")
    (tmp_path / "a.log").write_text("Game: ./melds\nPlayers: Ann, Bob\nAnn pass ? ? ?\nBob pass ? ? ?\n")
    report = Recording(Folder(tmp_path), "a.log").report
    choices = MoveMenu(report.judgement, report.players, report.voice())
    pay = choices.move("3.0")
    assert [choice.label for choice in choices.group(pay).choices] == ["wood", "brick", "gold"]
    assert choices.may_follow(pay, "2") == ([0, 1], False)
    assert choices.may_follow(pay, "2,0") == ([0, 1], True)
    assert choices.line(choices.move("3.0.[2,0].2")) == "Ann pay wood gold 2"
    assert choices.line(choices.move("0.1.[?,4,?]")) == "Bob pass 2 C ? ?"
    for wrong in ("0.0.[1,2]", "0.0.[1,1,2]", "1.0.[1,2,?]", "1.0.[1,2,99]", "1.0.3", "2.0.[3]", "3.0.[0].1.1"):
        with pytest.raises(RuleloomError):
            choices.move(wrong)
