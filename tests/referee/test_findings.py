import pytest

from refereeing import CASES, check, copy_of, edit, errors, example_log, said
from ruleloom.batch.checker import Checker, CheckOptions

DUCKS = """Game: duck-duck-go
Box: practice
Board: pond
Players: Pip, Dot
Bids: Pip 12, Dot 47
Dot start D7 N
Pip start B5 NE
"""
REVERSI = "Game: reversi\nF5, D6\n"


def case(name):
    return (CASES / name).read_text(encoding="utf-8")


def test_a_finding_gives_the_numbers_the_sentence_and_the_alternatives():
    (finding,) = check(example_log("francis-drake", "illegal")).as_json()["findings"]
    assert finding["rule"] == "attack-crew"
    assert "from the counter" in finding["message"]
    assert finding["sentence"].startswith("Pay one crew for each troop there")
    assert finding["notes"][0].endswith("could: skip, home")


def test_a_discarded_card_is_traced_to_its_line():
    report = check(DUCKS + "Cards: Pip 13, Dot 31\nPip D4 NE\nDot D5 S\nCards: Pip 13\n")
    assert said(report) == ["Card 13 was discarded on line 9, and the deck has not been reshuffled since."]
    assert said(report, "zh-Hant") == ["第 13 號牌已在第 9 行棄掉，之後牌庫還沒有重洗過。"]


def test_a_card_on_the_table_is_traced_to_its_line():
    assert "was shown on line 8" in said(check(DUCKS + "Pip card 13\nDot card 13\n"))[0]


def test_later_errors_are_marked_as_following():
    report = check(REVERSI + "A1\nB8\n")
    assert [(finding.line, finding.rule, finding.follows) for finding in report.findings] == [
        (3, "must-flip", None),
        (4, "must-flip", 3),
    ]


def test_nothing_is_checked_after_an_event_that_cannot_stand():
    assert errors(check(REVERSI + "F5\nB8\n")) == [(3, "cell-empty")]


@pytest.mark.parametrize(
    ("lines", "verdict", "scores"),
    [
        ("A1\nruling undo", "unfinished", [3, 3]),
        ("A1\nruling stands", "unfinished", [4, 3]),
        ("A1\nruling Black -2\nruling stands", "unfinished", [2, 3]),
        ("C3\nruling undo", "unfinished", [3, 3]),
        ("F5\nruling stands", "undecided", [3, 3]),
        ("C3\nruling end", "legal", [62, 2]),
        ("ruling end\nC3", "illegal", [32, 32]),
        ("ruling White +5\nScore: Black 3, White 8", "unfinished", [3, 8]),
    ],
)
def test_rulings(lines, verdict, scores):
    report = check(REVERSI + lines)
    assert (report.verdict, list(report.scores.values())) == (verdict, scores)
    assert any(finding.severity == "ruled" for finding in report.findings)


def test_a_pgn_result_does_not_come_before_the_error_that_upsets_it():
    moves = " ".join(line.split()[-1] for line in example_log("reversi", "legal").split("\n") if " place " in line)
    report = check(f'[Result "1-63"]\n\n{moves}\n', Checker(CheckOptions("reversi")))
    assert errors(report) == [(1, "result")]
    report = check('[Result "1-63"]\n\n1. F5 A1\n', Checker(CheckOptions("reversi")))
    assert errors(report) == [(3, "must-flip")]


def test_a_log_of_another_game_is_judged_by_its_own():
    assert check(DUCKS, Checker(CheckOptions("reversi"))).game.id == "duck-duck-go"


def test_a_ruling_needs_an_event():
    assert check("Game: reversi\nruling undo").verdict == "unreadable"


def test_a_wrong_count_and_an_early_result_are_only_warnings():
    report = check(DUCKS + "Round 2\nCards: Pip 13, Dot 31\nWinner: Pip\n")
    assert report.verdict == "unfinished"
    assert [(finding.line, finding.severity) for finding in report.findings] == [(8, "warning"), (10, "warning")]


def test_a_missed_detail_that_nothing_fits_is_illegal():
    assert errors(check(DUCKS + "Cards: Pip 13, Dot 31\nPip move J9 ?\n")) == [(9, "move-result")]


def test_many_missed_details_end_at_the_search_limit():
    report = check(DUCKS + "Cards: Pip ?, Dot ?\n" * 6)
    assert (report.verdict, errors(report)[0][1]) == ("undecided", "search-limit")


@pytest.mark.parametrize(
    "name",
    ["drake/legal-hero-2-full.log", "ducks-advanced/legal-win-step-terse.log", "reversi/legal-empty-cells-bare.log"],
)
def test_the_ledger_adds_up(name):
    report = check(case(name))
    totals = [sum(line.points for line in report.ledger if line.seat == seat) for seat in range(len(report.players))]
    assert totals == list(report.scores.values())
    assert {line.rule for line in report.ledger} <= set(report.game.rule)


def test_one_constant_changes_the_scores_and_both_languages(tmp_path):
    game = copy_of("francis-drake", tmp_path)
    edit(game / "2-street.rules", "investor_cost = 4", "investor_cost = 3")
    log = case("drake/legal-investor-galleon-full.log")
    report = check(log, Checker(CheckOptions(game)))
    assert {line.points for line in report.ledger if line.rule == "investor"} == {-3}
    assert "Pay 3 points" in report.voice().text("rule.investor")
    assert "支付 3 分" in report.voice("zh-Hant").text("rule.investor")


class TestEmptyCells:
    """Red's disc 1 lies at Panama, whose troops are not known."""

    def referee(self, tmp_path, ending):
        box = copy_of("francis-drake", tmp_path) / "boxes" / "practice"
        edit(box / "map.csv", "panama,fort,1,1,", "panama,fort,1,,")
        edit(box / "map.csv", "portobelo,town,1,1,0,1", "portobelo,town,1,1,0,")
        return check(
            f"Game: francis-drake\nBox: {box}\nPlayers: Red, Blue, Green\n"
            "Street: supplies-a, crew-a, crew-b, guns-a, guns-b, supplies-b, goods, tavern, shipyard, pinnace\n"
            "Street: drake, queen, admiral, governor, informer, hind\n"
            "Red dockside, take supplies, Blue sail, Green sail\n"
            "Red missions: 1 panama, 2 portobelo, 3 san-juan\n"
            "Galleons: fleet-a small, fleet-b medium, fleet-c large\n"
            "Troops: panama 0, cartagena 0, puerto-cabello 1, veracruz 2\n"
            "Frigates: fleet-a 0, fleet-b 1, fleet-c 2\n" + ending
        )

    def test_are_named_with_the_others_that_the_log_needs(self, tmp_path):
        report = self.referee(tmp_path, "Red attack panama\nRed attack portobelo\n")
        assert (report.verdict, errors(report)) == ("undecided", [(11, "box-value")])
        assert [(blank.row, blank.column) for blank in report.judgement.blanks] == [
            ("panama", "troops"),
            ("portobelo", "points"),
        ]

    def test_are_needed_to_tell_whether_a_skip_was_forced(self, tmp_path):
        assert self.referee(tmp_path, "Street: queen\n").verdict == "undecided"

    def test_do_not_hide_an_error_that_stands_without_them(self, tmp_path):
        assert errors(self.referee(tmp_path, "Red skip\nBlue attack panama\n")) == [(12, "turn-order")]


PLANNED = """Game: francis-drake
Box: practice
Players: Red, Blue, Green
Street: drake, informer, supplies-a, crew-a, crew-b, guns-a, guns-b, supplies-b, goods, tavern, shipyard, pinnace
Street: queen, admiral, governor, hind
"""
COUNTERS = """Galleons: fleet-a small, fleet-b medium, fleet-c large
Troops: panama 0, cartagena 0, puerto-cabello 1, veracruz 2
Frigates: fleet-a 0, fleet-b 1, fleet-c 2
"""
IN_ZONE_ONE = "Red informer, Blue sail, Green sail, Red dockside, take supplies\n"
MISSIONS = "Red missions: 1 panama, 2 portobelo, 3 san-juan\n"


@pytest.mark.parametrize(
    "events",
    [
        "Red drake, Blue sail, Green sail, Red sail\nruling stands\n" + COUNTERS,
        IN_ZONE_ONE + "Red look veracruz\nruling stands\n" + MISSIONS + COUNTERS + "Red skip",
        IN_ZONE_ONE + "Red mission 4 veracruz\nruling stands\n" + COUNTERS + MISSIONS + "Red skip",
        IN_ZONE_ONE
        + "Red mission 4 veracruz\nruling stands\nRed missions: 1 panama, 2 portobelo\n"
        + COUNTERS
        + "Red skip",
        IN_ZONE_ONE + "Red disc veracruz\nruling stands\nRed discs: panama, portobelo\nRed mission 1 veracruz",
    ],
)
def test_an_event_that_stands_leads_to_no_further_accusation(events):
    report = check(PLANNED + events)
    assert (report.verdict, [finding.severity for finding in report.findings]) == ("unfinished", ["ruled"])


def test_only_the_controller_moves_the_dog():
    log = DUCKS.replace("Players", "Variant: advanced\nPlayers") + "Cards: Pip 13, Dot 31\nDot release N, dog 1\n"
    assert errors(check(log + "Pip move E4 N")) == [(11, "dog-controller")]


def test_a_lettered_tile_needs_no_names(tmp_path):
    box = copy_of("francis-drake", tmp_path) / "boxes" / "practice"
    edit(box / "street.csv", "Crew B,船員乙", ",")
    report = check(f"Game: francis-drake\nBox: {box}\nPlayers: Red, Blue, Green\n街道：船員乙")
    assert said(report) == ["Crew A is better than Crew B, and has not been laid yet."]


def test_a_line_of_a_pgn_comment_may_start_with_a_bracket():
    report = check('[Event "x"]\n\n1. F5 {see\n[1] above} D6\n', Checker(CheckOptions("reversi")))
    assert (report.verdict, report.scores) == ("unfinished", {"Black": 3, "White": 3})
