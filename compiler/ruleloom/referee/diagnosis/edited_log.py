"""Testing edited versions of a log within a budget. It counts work, not seconds, so every run gives one answer."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager

from ruleloom.errors import RuleloomError
from ruleloom.game.setup import Setup
from ruleloom.logs import Body, Check, Entry, Event, Ruling, Start
from ruleloom.referee.judge import Judgement
from ruleloom.referee.search.cursor import Cursor, known, merged
from ruleloom.referee.search.follower import EVENT_RULINGS, ruling_on
from ruleloom.referee.search.score_checks import compare
from ruleloom.referee.search.walker import Frontier, Key, Move, Walker, key
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.machine import FAULTS
from ruleloom.runtime.state import DIFFERS, State

# Errors that leave a trial without an answer: an event that nobody played may need an empty cell, or hit a spec's bug.
UNTELLABLE = (MissingBoxValue, RuleloomError, *FAULTS)
_FORMS_PER_STEP = 8


class _MeteredWalker(Walker):
    """Also charges for listing forms, since a verb may have millions with none of them legal."""

    _listed = 0

    def count_list(self) -> None:
        self.spend()

    def _count_form(self) -> None:
        self._listed += 1
        if self._listed % _FORMS_PER_STEP == 0:
            self.spend()


class Trials:
    """Tests an edit in two stages: `allows_rest` cheaply rejects most bad ones, and `confirm` referees the rest.

    Both raise SearchLimit when the budget runs out. Events that were undone play no part, so `body` leaves them out,
    and `kept` has the original index of each of its entries.
    """

    def __init__(self, setup: Setup, body: Body, players: Sequence[str], steps: int) -> None:
        self.setup = setup
        self.kept = _not_undone(body.entries)
        self.body = Body([body.entries[at] for at in self.kept], [body.lines[at] for at in self.kept], [])
        self.players = players
        self.walker = _MeteredWalker(setup, steps=steps)
        self.sure = True  # False once an edit was rejected only because it could not be followed
        self.ruled = _ruled_entries(self.body.entries)
        self._dead_ends: set[tuple[int, Key]] = set()  # positions after an entry from which the rest is known to fail

    def metering(self) -> AbstractContextManager[None]:
        """Within this, the budget also pays for the work that each step sets off."""
        return self.setup.machine.metering(self.walker.spend)

    def _known(self, worlds: Sequence[Frontier]) -> list[State]:
        positions = [s for world in worlds for s in known(world)]
        self.sure &= len(positions) == sum(map(len, worlds))
        return positions

    def offered(self, cursor: Cursor) -> dict[Move, Iterator[Move]]:
        """For each verb and player, the moves that may be written next."""
        reached = self._known(cursor.reached())
        self.walker.spend(len(reached))
        groups, complete = self.walker.group_offers(reached)
        self.sure &= complete
        return {start: self.walker.moves(start, offers) for start, offers in groups.items()}

    def feed(self, cursor: Cursor, index: int, entry: Event | Check) -> Cursor:
        """Feed the cursor, but keep only positions that agree with the written scores, and all in one world."""
        if isinstance(entry, Check):
            self.walker.spend(len(cursor.checks) + 1)
            return cursor.feed(index, entry)
        scores = [(at, check) for at, check in cursor.checks if check.kind == "score"]
        self.walker.spend(len(scores))
        after = cursor.with_checks(scores).feed(index, entry)
        agreeing = [s for s in self._known(after.worlds) if not s[DIFFERS]]
        return Cursor(self.walker, [merged(agreeing) if entry.missed else agreeing])

    def allows_rest(self, cursor: Cursor, start: int) -> bool:
        """Whether some filling allows the entries from `start` on. From a ruling or a gap, `confirm` decides."""
        visited: list[tuple[int, Key]] = []
        for index in range(start, len(self.body.entries)):
            entry = self.body.entries[index]
            if not cursor.worlds:
                break
            if index in self.ruled or isinstance(entry, Ruling | Start):
                return True
            cursor = self.feed(cursor, index, entry)
            if isinstance(entry, Event):
                after = {(index, key(s)): s for s in cursor.positions}
                untried = [mark for mark in after if mark not in self._dead_ends]
                visited += untried
                cursor = Cursor.at(self.walker, *(after[mark] for mark in untried))
        checks = [(at, check) for at, check in cursor.checks if check.kind != "counter"]
        if any(not compare(self.walker, self.walker.settle(s), checks)[DIFFERS] for s in cursor.positions):
            return True
        self._dead_ends.update(visited)
        return False

    def confirm(self, entries: list[Entry]) -> Judgement | None:
        """The referee's judgement, if it has no error. A log that states a result must also reach the game's end."""
        self.walker.spend(len(entries) // 2 + 1)
        judgement = Judgement(self.setup, Body(entries, range(1, len(entries) + 1), []), self.players)
        self.sure &= judgement.verdict != "undecided"
        concluded = any(isinstance(entry, Check) and entry.kind in ("result", "winner") for entry in entries)
        if judgement.verdict == "legal" or (judgement.verdict == "unfinished" and not concluded):
            return judgement
        return None

    def as_written(self) -> Judgement | None:
        """Put the unedited log through both stages."""
        start = Cursor.at(self.walker, self.walker.start())
        with self.metering():
            return self.confirm(self.body.entries) if self.allows_rest(start, 0) else None


def _not_undone(entries: Sequence[Entry]) -> list[int]:
    undone: set[int | None] = set()
    for index, entry in enumerate(entries):
        if isinstance(entry, Event):
            ruling, kind = ruling_on(entries, index)
            if kind == "undo":
                undone |= {index, ruling}
    return [index for index in range(len(entries)) if index not in undone]


def _ruled_entries(entries: Sequence[Entry]) -> set[int]:
    """The indexes of all rulings and `From:` blocks, and of everything from an event up to the ruling on it."""
    ruled: set[int] = set()
    event = 0
    for index, entry in enumerate(entries):
        if isinstance(entry, Event):
            event = index
        elif isinstance(entry, Ruling) and entry.kind in EVENT_RULINGS:
            ruled.update(range(event, index + 1))
            event = index
        elif isinstance(entry, Ruling | Start):
            ruled.add(index)
    return ruled
