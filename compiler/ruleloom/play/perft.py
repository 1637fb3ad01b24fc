"""Perft: counting the sequences of legal events from the start, to compare a spec with published figures."""

from ruleloom.game.setup import Setup
from ruleloom.play.errors import playing, require_count
from ruleloom.referee.search.walker import Move, Walker
from ruleloom.runtime.state import State


def count_sequences(setup: Setup, depth: int) -> int:
    """How many sequences of `depth` events there are, with every forced and inferred step written."""
    require_count("depth", depth)
    total = 0
    with playing(Walker(setup)) as walker:
        stack = [(walker.start(), depth)]
        while stack:
            s, left = stack.pop()
            if left:
                stack += [(after, left - 1) for after in _successors(walker, s)]
            else:
                total += 1
    return total


def _successors(walker: Walker, position: State) -> list[State]:
    """The position after each legal event, taken at the earliest step where it fits."""
    walker.renew()
    successors: dict[Move, State] = {}
    steps = [position]
    for s in map(walker.resolve, steps):  # the list grows with each step that can be declined
        for offer, start in walker.offers(s):
            for move in walker.moves(start, [(s, offer)]):
                if move not in successors and (after := walker.take(s, move, 0)):
                    successors[move] = after
        steps += walker.declined(s)
    return list(successors.values())
