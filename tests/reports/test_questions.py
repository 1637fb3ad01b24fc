import random

import pytest

from ruleloom.files import Source
from ruleloom.referee.diagnosis.scorer_slips import find_slips
from ruleloom.reports import check_logs

REVERSI = "Game: reversi\nPlayers: Ann, Bo\n"


def review(lines, **options):
    text = lines if isinstance(lines, str) else "\n".join(lines)
    (result,) = check_logs(Source("t.log", data=text.encode()), **options)
    return result


def mended(lines, slip):
    lines = lines.copy()
    if slip["kind"] == "missing":
        lines.insert(slip["line"] - 1, slip["event"])
    else:
        first, second = (line - 1 for line in slip["lines"])
        lines[first], lines[second] = lines[second], lines[first]
    return lines


def events_in(lines):
    return [
        at for at, line in enumerate(lines) if line and ":" not in line and not line.startswith(("Round", "Voyage"))
    ]


@pytest.mark.parametrize("game", ["reversi", "francis-drake", "duck-duck-go"])
def test_a_lost_or_swapped_event_is_found_and_each_suggestion_mends_the_log(simulated, game):
    lines = simulated(game).splitlines()
    events, chance, faulty = events_in(lines), random.Random(3), 0
    for trial in range(6):
        at = chance.randrange(len(events) - 1)
        one, other = events[at : at + 2]
        changed = lines.copy()
        if trial % 2:
            del changed[one]
        else:
            changed[one], changed[other] = changed[other], changed[one]
        found = review(changed).as_json()
        if found["verdict"] in ("illegal", "score-differs"):
            faulty += 1
            assert found["slips"], (trial, lines[one])
            for slip in found["slips"]:
                again = review(mended(changed, slip)).report
                assert (again.verdict, again.scores) == ("legal", slip["scores"])
    assert faulty >= 2


def test_a_slip_well_before_its_error(simulated):
    lines = simulated("francis-drake").splitlines()
    shortened = {at: review(lines[:at] + lines[at + 1 :]) for at, line in enumerate(lines) if " mission " in line}
    distances = {at: one.report.findings[0].line - at for at, one in shortened.items() if one.verdict == "illegal"}
    at = max(distances, key=distances.get)
    assert distances[at] > 5
    assert lines[at] in [slip["event"] for slip in shortened[at].as_json()["slips"]]


def test_a_change_that_leaves_a_check_wrong_is_no_answer():
    log = REVERSI + "Ann F5\nAnn C5\nScore: Ann {}, Bo 2\n"
    assert [slip["event"] for slip in review(log.format(5)).as_json()["slips"]] == ["Bo place D6"]
    found = review(log.format(9)).as_json()
    assert (found["slips"], found["slips_complete"]) == ([], True)


def test_a_score_written_one_event_early():
    slips = review(REVERSI + "Ann F5\nScore: Ann 3, Bo 3\nBo D6\n").as_json()["slips"]
    assert [(slip["kind"], slip["lines"]) for slip in slips] == [("swapped", [4, 5])]


def test_a_slip_among_rulings():
    log = REVERSI + "Ann F5\nBo A1\nruling undo\nruling Bo -1\nAnn C5\n"
    assert review(log).as_json()["slips"][0]["event"] == "Bo place D6"
    log = REVERSI + "Ann F5\nAnn C5\nBo A1\nruling undo\nBo F4\n"
    assert [slip["line"] for slip in review(log).as_json()["slips"]] == [4]


def test_undone_events_cost_the_search_nothing():
    report = review(REVERSI + "Ann F5\n" + "Bo A1\nruling undo\n" * 200 + "Ann C5\n").report
    slips, complete = find_slips(report.judgement, report.players, steps=2_000)
    assert complete and [slip.at for slip in slips] == [401]


def test_a_transcript_is_mended_in_its_own_notation():
    found = review('[Black "Ann"]\n[White "Bo"]\n1. F5 C5\n2. F4 E3\n', game="reversi").as_json()
    assert "Add “D6” on line 3, before “C5”." in [slip["message"] for slip in found["slips"]]


def test_a_search_that_is_cut_short_says_so(simulated):
    report = review(simulated("reversi") + "Ann A1\n").report
    assert find_slips(report.judgement, report.players) == ([], True)
    assert find_slips(report.judgement, report.players, steps=50) == ([], False)


def test_nothing_is_searched_for_a_legal_game_or_when_told_not_to(simulated):
    assert review(simulated("reversi")).questions is None
    assert "slips" not in review(REVERSI + "Ann A1\n", questions=False).as_json()


@pytest.mark.parametrize("language", ["en", "zh-Hant"])
def test_another_edition_and_the_header_line_that_mends_it(simulated, language):
    lines = simulated("francis-drake", edition="rulebook").replace("Edition: rulebook", "Edition: summary").splitlines()
    others = review(lines).as_json(language)["other_rules"]
    assert others[0]["edition"] == "rulebook"
    assert lines[others[0]["replaces"] - 1] == "Edition: summary"
    lines[others[0]["replaces"] - 1] = others[0]["header"]
    assert review(lines).verdict == "legal"


def test_another_reading_keeps_those_that_the_header_names(simulated):
    readings = (("dockside", "docks-at-once"), ("sets", "best-set"))
    logs = (simulated("francis-drake", seed, readings=readings) for seed in range(1, 20))
    changed = (review(log.replace("dockside docks-at-once, ", "")) for log in logs)
    others = next(one for one in changed if one.verdict == "illegal").as_json()["other_rules"]
    assert others[-1]["reading"] == {"dockside": "docks-at-once"}
    assert others[-1]["header"] == "Readings: sets best-set, dockside docks-at-once"


def test_did_it_matter_counts_points_that_stand_in_the_position():
    found = review(REVERSI + "Ann F5\nBo A1\n").as_json()
    (mattered,) = found["mattered"]
    assert (mattered["line"], mattered["scores"], mattered["ended"]) == (4, {"Ann": 4, "Bo": 2}, False)
    assert [(points["player"], points["points"]) for points in mattered["ledger"]] == [("Bo", 1)]


def test_a_game_that_cannot_be_followed_has_no_totals_as_played():
    assert review(REVERSI + "Ann F5\nAnn D6\nBo C3\n").as_json()["mattered"] == []
