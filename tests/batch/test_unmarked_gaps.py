"""A log that has lost some lines is told about `From:`."""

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
