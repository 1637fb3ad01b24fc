"""Counting the ways that a game can begin."""

from __future__ import annotations

from ruleloom import limits
from ruleloom.game.setup import Setup
from ruleloom.play.errors import playing
from ruleloom.referee.search.walker import Move, Walker
from ruleloom.runtime.state import STEP, State


def count_sequences(setup: Setup, depth: int) -> int:
    """How many sequences of `depth` events there are, with every forced and inferred step written."""
    walker, verbs = Walker(setup.machine), setup.rules["verbs"]
    by_player = [verb["by_player"] for verb in verbs]

    def successors(s: State) -> list[State]:
        found: dict[Move, State] = {}
        steps = [s]
        walker.allowance = limits.SEARCH_STEPS
        setup.machine.refuel()
        for s in map(walker.resolve, steps):  # grows with each step that is declined
            for offer, who in walker.offers(s, by_player):
                assert offer.verb is not None
                for details in walker.forms(s, offer, who, verbs[offer.verb]["unordered"]):
                    move = Move(offer.verb, who, details)
                    if move not in found and not isinstance(after := walker.take(s, move, 0), int):
                        found[move] = after
            declines = [
                fill for fill in (s[STEP].implicit_moves(s) if s[STEP].implicit_moves else ()) if fill[0].verb is None
            ]
            steps += filter(None, (walker.fill(s, fill) for fill in declines))
        return list(found.values())

    total = 0
    with playing(setup):
        stack = [(setup.machine.start(), depth)]
        while stack:
            s, left = stack.pop()
            if left:
                stack += [(after, left - 1) for after in successors(s)]
            else:
                total += 1
    return total
