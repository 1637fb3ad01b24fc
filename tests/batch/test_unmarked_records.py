"""A partial record that does not say what it is gets advice on how to say so."""

from ruleloom.loading import load_game
from ruleloom.reports import check_logs, text_report

ADVICE = "To go on after a gap"


def test_four_missing_moves_bring_the_advice_once(tmp_path):
    lines = (load_game("francis-drake").folder / "logs" / "legal.log").read_text("utf-8").splitlines()
    (tmp_path / "gap.log").write_text("\n".join(lines[:49] + lines[53:]), "utf-8")
    assert text_report(list(check_logs(tmp_path / "gap.log")), "en").count(ADVICE) == 1


def test_one_wrong_move_does_not():
    reviews = list(check_logs(load_game("francis-drake").folder / "logs" / "illegal.log"))
    assert ADVICE not in text_report(reviews, "en")


def test_a_pad_without_its_record_line_is_told_so(tmp_path):
    (tmp_path / "pad.log").write_text("Game: francis-drake\nPlayers: A, B, C\nVoyage 1\nA: town 1\n", "utf-8")
    assert "add “Record: pad”" in text_report(list(check_logs(tmp_path / "pad.log")), "en")
