"""The generated `referee.py` is fit to be read."""

import ast
import re
import subprocess
import sys

import pytest

from dsl.games import GOOD, HEADING, HERE, ROOT, compiled
from ruleloom.dsl.codegen.wrapping import WIDTH, wrap
from ruleloom.errors import RuleloomError
from ruleloom.loading import load_game
from ruleloom.play.match import Match

FOLDERS = [*(spec.parent for spec in ROOT.glob("specs/*/text")), *(HERE / "good" / name for name in GOOD)]
FOLDERS += (HERE / "format1").iterdir()


@pytest.fixture(scope="module")
def referees():
    return {folder.name: load_game(folder).python for folder in FOLDERS}


def test_ruff_finds_nothing_in_any_referee(referees, tmp_path):
    assert {"reversi", "francis-drake", "duck-duck-go"} < set(referees)
    for name, python in referees.items():
        (tmp_path / f"{name}.py").write_text(python, encoding="utf-8")
    options = ["--isolated", "--no-cache", "--select", "E,F,W", "--line-length", str(WIDTH)]
    ruff = subprocess.run([sys.executable, "-m", "ruff", "check", *options, tmp_path], capture_output=True, text=True)
    assert ruff.returncode == 0, ruff.stdout + ruff.stderr


def test_every_function_has_a_comment_above_it(referees):
    for python in referees.values():
        commented = re.findall(r"^# .*\n(?:@.*\n)?def ", python, re.MULTILINE)
        assert len(commented) == python.count("\ndef ")


def test_rules_guards_steps_and_parts_go_by_name(referees):
    python = referees["reversi"]
    assert re.search(r"# Rule must-flip: 'reversi.rules', line \d+\ndef do_flip_from\(", python)
    for code in ("return GUARD_must_flip\n", "v_line[PART_Line_cells]", "s[STEP] = STEP_place_or_pass_in_turns\n"):
        assert code in python


LONG = [f"v_a_rather_long_name_{number}" for number in range(8)]


@pytest.mark.parametrize(
    "line",
    [
        f"if {' or '.join(LONG)}:",
        f"if refusal := do_it({', '.join(LONG)}):",
        f"for v_x in ({', '.join(LONG * 5)}):",
        f"v_x = s[IN_x] = {' + '.join(LONG)} if f({', '.join(LONG)}) else ({' - '.join(LONG)}).bit_count()",
        f"f('(, or \\' = ]', \"' if \", g({' & '.join(LONG)})[0], key=({LONG[0]},))",
        f"from somewhere import {', '.join(LONG)}",
    ],
)
def test_a_wrapped_line_fits_and_means_the_same(line):
    body = "\n    pass" if line.endswith(":") else ""
    lines = wrap(line)
    assert len(line) > WIDTH >= max(map(len, lines))
    assert ast.dump(ast.parse("\n".join(lines) + body)) == ast.dump(ast.parse(line + body))


def test_a_fault_keeps_its_line_among_wrapped_lines(tmp_path):
    long_sum = " + ".join(["a_rather_long_name"] * 9)
    spec = HEADING + 'rule r "R"\n  say "S."\n  play\n    let a_rather_long_name = 0\n'
    spec += f"    let fine = {long_sum}\n    let faulty = {long_sum} + 1 / fine\n    let later = {long_sum}\n"
    with pytest.raises(RuleloomError) as raised:
        Match(compiled(tmp_path, spec))
    assert raised.value.line == 9
