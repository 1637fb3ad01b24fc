"""Trying a changed log within a budget. The budget counts steps, not seconds, so every run gives the same answer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ruleloom.errors import RuleloomError
from ruleloom.game.setup import Setup
from ruleloom.logs import Body, Check, Entry, Event, Ruling
from ruleloom.referee.judge import Judgement
from ruleloom.referee.search.frontier import Frontier, advance, guesses, known, merged
from ruleloom.referee.search.score_checks import compare
from ruleloom.referee.search.walker import Key, Move, Walker, key
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.machine import FAULTS
from ruleloom.runtime.state import DIFFERS, Details, Offer, SearchLimit, State

Checks = Sequence[tuple[int, Check]]
# A play that nobody made may meet an empty cell, or a fault of the spec.
UNTELLABLE = (MissingBoxValue, RuleloomError, *FAULTS)
_FORMS_A_STEP = 8


class _Walker(Walker):
    """Listing forms costs steps too: a verb may have millions, and none of them legal."""

    listed = 0

    def forms(self, s: State, offer: Offer, who: int | None, unordered: bool, known: Details = ()) -> Iterator[Details]:
        self.listed += 1
        if not self.listed % _FORMS_A_STEP:
            self.spend()
        return super().forms(s, offer, who, unordered, known)


class Trials:
    """A quick test that lets through every sound log, and then the referee's own. Both may raise SearchLimit."""

    def __init__(self, setup: Setup, body: Body, players: Sequence[str], steps: int) -> None:
        self.setup = setup
        self.body = body
        self.players = players
        self.walker = _Walker(setup.machine)
        self.walker.allowance = steps
        self.sure = True  # nothing has been refused merely because it could not be followed
        self.ruled = _ruled(body.entries)
        self._dead_ends: set[tuple[int, Key]] = set()

    def spend(self, steps: int) -> None:
        self.walker.allowance -= steps
        if self.walker.allowance < 0:
            raise SearchLimit

    def reach(self, frontier: Sequence[State]) -> list[State]:
        return self._known(list(self.walker.reach(frontier)))

    def _known(self, frontier: Frontier) -> list[State]:
        found = known(frontier)
        self.sure &= len(found) == len(frontier)
        return found

    def offered(self, reached: Sequence[State]) -> dict[tuple[int, int | None], Iterator[Move]]:
        """By verb and player, each event that may be written at one of these positions."""
        by_player = [verb["by_player"] for verb in self.setup.rules["verbs"]]
        found: dict[tuple[int, int | None], list[tuple[State, Offer]]] = {}
        self.spend(len(reached))
        for s in reached:
            try:
                for offer, who in self.walker.offers(s, by_player):
                    assert offer.verb is not None
                    found.setdefault((offer.verb, who), []).append((s, offer))
            except MissingBoxValue:
                self.sure = False
        return {(verb, who): self._forms(verb, who, offers) for (verb, who), offers in found.items()}

    def _forms(self, verb: int, who: int | None, offers: list[tuple[State, Offer]]) -> Iterator[Move]:
        seen: set[Details] = set()
        for s, offer in offers:
            for details in self.walker.forms(s, offer, who, self.setup.rules["verbs"][verb]["unordered"]):
                if details not in seen:
                    seen.add(details)
                    yield Move(verb, who, details)

    def take(self, reached: Sequence[State], event: Event, at: int, checks: Checks) -> list[State]:
        """The positions after an event, with any value for a `?`, in which the scorer's checks agree."""
        scores = [pair for pair in checks if pair[1].kind == "score"]
        self.spend(len(scores))
        after: Frontier = []
        for moves in guesses(self.walker, event):
            after += (s for s in self._known(advance(self.walker, [*reached], moves, at, scores)) if not s[DIFFERS])
        return known(merged(after)) if event.missed else known(after)

    def may_go_on(self, frontier: list[State], start: int, checks: Checks = ()) -> bool:
        """Whether some filling takes the entries from `start` on. Rulings are left to `confirm`."""
        entries = self.body.entries
        passed: list[tuple[int, Key]] = []
        waiting = list(checks)
        for at in range(start, len(entries)):
            entry = entries[at]
            if not frontier:
                break
            if at in self.ruled:
                return True
            if isinstance(entry, Check):
                waiting.append((at, entry))
                self.spend(len(waiting))
            elif isinstance(entry, Event):
                after = {(at, key(s)): s for s in self.take(self.reach(frontier), entry, at, waiting)}
                fresh = [mark for mark in after if mark not in self._dead_ends]
                passed += fresh
                frontier, waiting = [after[mark] for mark in fresh], []
        waiting = [pair for pair in waiting if pair[1].kind != "counter"]
        if any(not compare(self.walker, self.walker.settle(s), waiting)[DIFFERS] for s in frontier):
            return True
        self._dead_ends.update(passed)
        return False

    def confirm(self, entries: list[Entry]) -> Judgement | None:
        """The referee's judgement, if it leaves no error. A log that gives a result must also end."""
        self.spend(len(entries) // 2 + 1)
        judgement = Judgement(self.setup, Body(entries, range(1, len(entries) + 1), []), self.players)
        self.sure &= judgement.verdict != "undecided"
        concluded = any(isinstance(entry, Check) and entry.kind in ("result", "winner") for entry in entries)
        return (
            judgement if judgement.verdict == "legal" or (judgement.verdict == "unfinished" and not concluded) else None
        )


def _ruled(entries: Sequence[Entry]) -> set[int]:
    """Each ruling, and all from an event to the ruling on it."""
    found: set[int] = set()
    event = 0
    for at, entry in enumerate(entries):
        if isinstance(entry, Event):
            event = at
        elif isinstance(entry, Ruling):
            found.update(range(event, at + 1) if entry.kind in ("stands", "undo") else [at])
            event = at if entry.kind in ("stands", "undo") else event
    return found
