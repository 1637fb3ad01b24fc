"""Mistakes in a spec's `start`."""

import pytest

from ruleloom.dsl.analysis.passes import analyse

SPEC = """format 1
game tiny "Tiny"
  players 2
counter round "Round {n}"
verb go "go"
rule go "Go"
  say "Go."
  play
    let mover = first(Player)
    repeat
      next round
      start here round
      choose by mover
        on go
start round at round 2 to 9 for each player
  has turn "turn"
    write where player is mover
    mover = player
"""


def test_a_start_leaves_the_fingerprints_of_the_rules_alone():
    plain = SPEC.partition("start round at")[0].replace("      start here round\n", "")
    (first, faults), (second, more_faults) = analyse({"a": SPEC}), analyse({"a": plain})
    assert faults == more_faults == []
    assert first.rules["rules"][0]["fingerprint"] == second.rules["rules"][0]["fingerprint"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("      start here round\n", "", "`play` never passes this start"),
        ("    mover = player\n", "", "`play` goes on with `mover`, which this start does not set"),
        ("    write where player is mover\n", "", "this fact does not say how to write it from a position"),
        ("write where", "write 3 where", "`write` takes 0 values, and is given 1"),
        ('turn "turn"', "turn", "a log could not state this fact"),
        (" at round 2 to 9", "", "a log could not name this start"),
        ("    write", "    several\n    write", "a fact with `several` has one detail"),
        ("    mover = player\n", "    mover = player\n    win player\n", "nothing here may wait for an event or end"),
        ("    write", "    guess n in 1 to 2\n    write", "`guess` belongs under the `then` of a `start`"),
    ],
)
def test_a_mistake_is_reported_once(old, new, message):
    _, (fault,) = analyse({"a": SPEC.replace(old, new)})
    assert fault.message.startswith(message)
