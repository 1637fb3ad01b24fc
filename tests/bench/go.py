"""Referee random 9×9 games of Go from OpenSpiel: the legal moves at every step, the winner, and seeded faults.

usage: go.py [GAMES]
"""

import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

import pyspiel

import ruleloom

SPEC = Path(__file__).parents[2] / "examples" / "go"
SIDE = 9
POINTS = range(SIDE * SIDE)
PLAYERS = ["Black", "White"]


def line(player, action):
    row, column = divmod(action, SIDE)
    return f"{PLAYERS[player]} " + (f"place {chr(ord('A') + column)}{SIDE - row}" if action in POINTS else "pass")


def beside(point):
    return {other for other in POINTS if abs(other // SIDE - point // SIDE) + abs(other % SIDE - point % SIDE) == 1}


def faults(state):
    """The empty points that OpenSpiel forbids, by rule. One that would capture the last stone is a ko."""
    planes, size = state.observation_tensor(0), len(POINTS)
    mover = {point for point in POINTS if planes[state.current_player() * size + point]}
    forbidden = {point for point in POINTS if planes[2 * size + point]} - set(state.legal_actions())
    last = state.history()[-1] if forbidden else None
    return {"ko" if last in POINTS and beside(last) - mover == {point} else "suicide": point for point in forbidden}


def play(peer, game, chance, seen):
    """One game's log, and that log up to a fault of each kind that it gives a chance for."""
    state, match, faulty = peer.new_initial_state(), ruleloom.Match(game), {}
    while not state.is_terminal():
        player, legal = state.current_player(), state.legal_actions()
        assert set(match.legal_events(None)) == {line(player, action) for action in legal}, match.log()
        seen["positions"] += 1
        for rule, point in faults(state).items():
            faulty[rule] = len(match.events), line(player, point)
        action = chance.choice(legal)
        state.apply_action(action)
        match.push(line(player, action))
    # OpenSpiel also stops after 162 moves, and calls a repeated position a draw.
    played = list(match.events)
    while match.outcome() is None:
        match.push(match.legal_events(None)[-1])
    if any(state.returns()):
        assert list(match.outcome().winners) == [PLAYERS[state.returns().index(1)]], match.log()
        seen["winners"] += 1
    return {None: match.events, **{rule: [*played[:at], move] for rule, (at, move) in faulty.items()}}


def main(games=1000):
    peer, game, chance = pyspiel.load_game("go", {"board_size": SIDE}), ruleloom.load_game(SPEC), random.Random(1)
    seen = Counter()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "go.log"
        for _ in range(games):
            for rule, events in play(peer, game, chance, seen).items():
                path.write_text("\n".join(events), encoding="utf-8")
                (review,) = ruleloom.check_logs(path, SPEC, questions=False)
                found = [(finding["line"], finding["rule"]) for finding in review.as_json()["findings"]]
                assert found == ([(len(events), rule)] if rule else []), (found, events)
                seen[rule or "games"] += 1
    print("Go agrees with OpenSpiel:", ", ".join(f"{count:,} {what}" for what, count in seen.items()))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
