"""An empty cell or table matters only to a game that needs it."""

import csv
import shutil

import pytest

import ruleloom
from refereeing import example_log
from ruleloom import resources
from ruleloom.files import Source

TOKENS = ["again", "step", "turn", "swap"]


def box_without(folder, game, sheet, cells=None):
    """The practice box with these cells emptied, each a row's id and a column, or else the whole sheet."""
    box = shutil.copytree(resources.SPECS / game / "boxes" / "practice", folder / "club", dirs_exist_ok=True)
    path = box / f"{sheet}.csv"
    headings, *rows = csv.reader(path.read_text("utf-8").splitlines())
    for id, column in cells or ():
        next(row for row in rows if row[0] == id)[headings.index(column)] = ""
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([headings, *rows] if cells else [headings])
    return box


def judged(log, box="practice"):
    (review,) = ruleloom.check_logs([Source("game.log", data=log.encode())], box=box, questions=False)
    return review.as_json()


def outcome(log, box="practice"):
    result = judged(log, box)
    return result["verdict"], result["scores"]


@pytest.fixture(scope="module")
def voyage():
    """One voyage, in which every ship has places enough in range for all its discs."""
    log = next(ruleloom.simulate("francis-drake", 3, box="practice", seed=1))
    return log.partition("Voyage 2")[0]


@pytest.mark.parametrize("column", ["zone", "kind"])
def test_an_unvisited_place_may_be_empty(tmp_path, voyage, column):
    assert "Campeche" not in voyage
    box = box_without(tmp_path, "francis-drake", "map", [("campeche", column)])
    assert outcome(voyage, box) == outcome(voyage)


def test_an_empty_cell_of_the_map_never_changes_a_result(tmp_path, voyage):
    rows = csv.reader((resources.SPECS / "francis-drake/boxes/practice/map.csv").read_text("utf-8").splitlines()[1:])
    for id, *_ in rows:
        result = judged(voyage, box_without(tmp_path, "francis-drake", "map", [(id, "zone"), (id, "kind")]))
        if (result["verdict"], result["scores"]) != outcome(voyage):
            assert result["verdict"] == "undecided" and f"of {id} " in result["findings"][0]["message"]


def before_token(number):
    """An advanced race, up to the line that uses its token of this number."""
    lines = example_log("duck-duck-go", "legal-advanced").splitlines(keepends=True)
    uses = [(at, kind) for at, line in enumerate(lines) for kind in TOKENS if kind in line.split()]
    return "".join(lines[: uses[number - 1][0]]), uses[0][1]


def test_only_the_counts_of_tokens_that_are_used_are_needed(tmp_path):
    log, used = before_token(2)
    unused = [(kind, "count") for kind in TOKENS if kind != used]
    assert outcome(log, box_without(tmp_path, "duck-duck-go", "tokens", unused)) == outcome(log)
    result = judged(log, box_without(tmp_path, "duck-duck-go", "tokens", [(used, "count")]))
    assert result["verdict"] == "undecided" and f"“count” of {used}" in result["findings"][0]["message"]


def test_tokens_may_be_drawn_with_no_counts_at_all(tmp_path):
    log, _ = before_token(1)
    verdict, scores = outcome(log, box_without(tmp_path, "duck-duck-go", "tokens"))
    assert (verdict, scores) == outcome(log) and any(scores.values())


@pytest.mark.parametrize("sheet", ["map", "galleons"])
def test_a_table_with_no_rows_is_needed_only_once_it_is_read(tmp_path, voyage, sheet):
    box = box_without(tmp_path, "francis-drake", sheet)
    street = voyage[: voyage.index(" sail")].rpartition("\n")[0] + "\nruling end\n"
    assert outcome(street, box)[1] == outcome(street)[1] != {}
    result = judged(voyage, box)
    assert result["verdict"] == "undecided" and f"“{sheet}”" in result["findings"][0]["message"]
