"""Referee random games of Hearts from OpenSpiel, from logs that hold no hands: the scores, and seeded revokes.

usage: hearts.py [GAMES]
"""

import random
import re
import sys
import tempfile
from collections import Counter
from itertools import combinations
from pathlib import Path

import pyspiel

import ruleloom

SPEC = Path(__file__).parents[2] / "examples" / "hearts"
PLAYERS = ["North", "East", "South", "West"]
MOST_POINTS = 26  # OpenSpiel returns this less a player's points


def play(peer, chance):
    """The lines before the first trick, each card played with its player, and the points."""
    state, moves = peer.new_initial_state(), []
    while not state.is_terminal():
        action = chance.choice(state.legal_actions())
        moves.append((state.current_player(), state.action_to_string(action)))
        state.apply_action(action)
    opening = [f"Players: {', '.join(PLAYERS)}"]
    if passes := [(seat, card) for seat, card in moves[:-52] if seat >= 0]:
        opening.append(f"passing {moves[0][1].lower()}")
        opening += [f"{PLAYERS[seat]} pass ? ? ?" for seat in dict(passes)]
    return opening, moves[-52:], [MOST_POINTS - int(value) for value in state.returns()]


def revokes(cards):
    """Pairs of one player's cards whose swap makes a revoke, and changes no trick's winner or points."""

    def led(at):
        return cards[at - at % 4][1][1]

    def is_spare(at):
        seat, card = cards[at]
        return at % 4 and at < 48 and seat != cards[at - at % 4 + 4][0] and card[1] != "H" and card != "QS"

    return [
        (early, late)
        for early, late in combinations(filter(is_spare, range(52)), 2)
        if cards[early][0] == cards[late][0]
        and cards[early][1][1] == led(early)
        and led(early) not in (cards[late][1][1], led(late))
    ]


def referee(path, opening, cards):
    path.write_text("\n".join([*opening, *(f"{PLAYERS[seat]} {card}" for seat, card in cards)]), encoding="utf-8")
    (review,) = ruleloom.check_logs(path, SPEC, questions=False)
    return review


def main(games=1000):
    peer, chance, seen = pyspiel.load_game("hearts"), random.Random(1), Counter()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "hearts.log"
        for _ in range(games):
            opening, cards, points = play(peer, chance)
            review = referee(path, opening, cards)
            assert (review.verdict, review.report.judgement.scores) == ("legal", points), path.read_text()
            seen["games"] += 1
            seen["moons shot"] += sum(points) > MOST_POINTS
            if not (pairs := revokes(cards)):
                continue
            early, late = chance.choice(pairs)
            cards[early], cards[late] = cards[late], cards[early]
            review = referee(path, opening, cards)
            finding = review.as_json()["findings"][0]
            revoke, shown = (len(opening) + 1 + at for at in (early, late))
            assert review.verdict == "illegal" and revoke <= finding["line"] <= shown, path.read_text()
            named = [finding["line"], *map(int, re.findall(r"line (\d+)", finding["message"]))]
            assert revoke in named, (finding, path.read_text())
            seen["revokes caught and traced to their line"] += 1
    print("Hearts agrees with OpenSpiel:", ", ".join(f"{count:,} {what}" for what, count in seen.items()))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
