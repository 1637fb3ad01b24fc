"""Following a log in every filling at once: errors, rulings, missed details and empty cells.

A *world* is the frontier for one set of values of the `?`s so far. A log with no `?` has one world.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from ruleloom import limits
from ruleloom.game.setup import Setup
from ruleloom.i18n.message import Message
from ruleloom.logs import Body, Check, Event, Ruling
from ruleloom.referee.explain import Explainer, Refusal
from ruleloom.referee.findings import Finding
from ruleloom.referee.search.frontier import Frontier, advance, guesses, known, merged
from ruleloom.referee.search.score_checks import compare
from ruleloom.referee.search.walker import Key, Walker, key
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.state import ASSUMED_CELL, DIFFERS, ENTRY, OVER, STEP, TRAIL, SearchLimit, State, end_game, score

_MOST_ERRORS = 20
_GUESSES_EXPLAINED = 500


class Follower:
    def __init__(self, setup: Setup, walker: Walker, start: State, body: Body, players: Sequence[object]) -> None:
        self.walker = walker
        self.body = body
        self.explainer = Explainer(setup, walker, players, body.lines)
        self.players = players
        self.worlds: list[Frontier] = [[start]]
        self.findings: list[Finding] = []
        self.first_error: int | None = None  # the line of the first that has no ruling
        self.at = 0
        self.last = start  # the latest position that counted
        self.unsettled: list[State] = []
        self._waiting: list[tuple[int, Check]] = []

    def follow(self) -> bool:
        """Whether the log could be followed to its end. Raises MissingBoxValue or SearchLimit at the entry `at`."""
        entries = self.body.entries
        ruled: set[int] = set()
        for self.at, entry in enumerate(entries):
            self.walker.allowance += limits.SEARCH_STEPS_PER_EVENT
            if isinstance(entry, Check):
                self._waiting.append((self.at, entry))
            elif isinstance(entry, Event):
                ruling = self._ruling_on(self.at)
                ruled.update(ruling[:1] if ruling else ())
                if not self._event(entry, ruling[1] if ruling else None):
                    return False
            elif self.at not in ruled:
                self._ruling(entry)
            for world in self.worlds:
                if isinstance(world[0], MissingBoxValue):
                    raise world[0]
                if world[0][ASSUMED_CELL] and all(isinstance(s, MissingBoxValue) or s[ASSUMED_CELL] for s in world):
                    raise MissingBoxValue(world[0][ASSUMED_CELL])
                self.last = world[0]
        self.unsettled = [s for world in self.worlds for s in known(world)]
        self._settle()
        return True

    def _settle(self) -> None:
        self.worlds = [
            [compare(self.walker, self.walker.settle(known(world)[0]), self._waiting)] for world in self.worlds
        ]
        self._waiting = []

    def _ruling_on(self, at: int) -> tuple[int, str] | None:
        """A penalty or a check may stand between an event and the ruling on it."""
        for later in range(at + 1, len(self.body.entries)):
            entry = self.body.entries[later]
            if isinstance(entry, Event):
                break
            if isinstance(entry, Ruling) and entry.kind in ("stands", "undo"):
                return later, entry.kind
        return None

    def _note(self, finding: Finding, text: str) -> None:
        follows = self.first_error if finding.severity == "error" else None
        self.findings.append(finding._replace(event=text, entry=self.at, follows=follows))

    def _event(self, event: Event, ruling: str | None) -> bool:
        line = self.body.lines[self.at]
        reached = [list(self.walker.reach(world)) for world in self.worlds]
        after: list[Frontier] = []
        count = 0
        for positions in reached:
            for moves in guesses(self.walker, event):
                if world := advance(self.walker, positions, moves, self.at, self._waiting):
                    after.append(world)
                    count += len(world)
                    if count > limits.POSITIONS:
                        raise SearchLimit
        if not after:
            return self._refused(event, ruling, [known(positions) for positions in reached])
        if ruling:
            self._note(Finding(line, "ruled", "ruling", Message(f"referee.legal-{ruling}")), event.text)
        if ruling != "undo":
            self._keep(after)
        return True

    def _keep(self, worlds: list[Frontier]) -> None:
        """Of worlds with the same future, keep the one that agrees best with the scorer's checks."""
        self._waiting = []
        if len(worlds) > 1:
            found: dict[tuple[Key, ...], Frontier] = {}
            for world in sorted(worlds, key=lambda world: sum(len(s[DIFFERS]) for s in known(world)[:1])):
                found.setdefault(tuple(() if isinstance(s, MissingBoxValue) else key(s) for s in world), world)
            worlds = list(found.values())
        self.worlds = worlds

    def _refused(self, event: Event, ruling: str | None, worlds: list[list[State]]) -> bool:
        explainer, line = self.explainer, self.body.lines[self.at]
        moves = [move for guess in islice(guesses(self.walker, event), _GUESSES_EXPLAINED) for move in guess]
        nearest = [explainer.nearest(positions, moves, self.at) for positions in worlds]
        misses, positions = min(zip(nearest, worlds, strict=True), key=lambda pair: pair[0][0].rank)
        miss = misses[0]
        reason = explainer.reason(miss, positions)
        if event.missed and miss.guard:
            reason = Message("referee.no-value-fits", cause=reason)
        notes = explainer.could(misses)
        finding = Finding(line, "error", miss.rule, reason, "illegal", sentence=explainer.sentence(miss.rule))
        stood = [] if ruling == "undo" or event.missed else [world for one in nearest if (world := self._stand(one))]
        if ruling:
            notes.append(Message(f"referee.ruled-{ruling}"))
            self._note(finding._replace(severity="ruled", verdict=None, notes=notes), event.text)
            if ruling == "stands" and not stood:
                self._note(Finding(line, "error", "ruling", Message("referee.cannot-stand"), "undecided"), event.text)
        else:
            if sum(one.severity == "error" for one in self.findings) + 1 >= _MOST_ERRORS:
                stood = []
            if any(isinstance(entry, Event) for entry in islice(self.body.entries, self.at + 1, None)):
                notes.append(Message("referee.went-on" if stood else "referee.stopped"))
            self._note(finding._replace(notes=notes), event.text)
            self.first_error = self.first_error or line
        if stood:
            self._keep(stood)
        return bool(stood) or ruling == "undo"

    def _stand(self, misses: list[Refusal]) -> Frontier:
        found: Frontier = []
        for miss in misses:
            try:
                checked = miss._replace(position=self._compare_kindly(miss.position))
                if (after := self.explainer.stand(checked, self.at)) is not None:
                    found.append(after)
            except MissingBoxValue as unknown:
                found.append(unknown)
        return merged(found)

    def _compare_kindly(self, s: State) -> State:
        """A faulty event or a penalty has no sure step, so a check before it differs only if it does at all."""
        positions = (
            [one for world in self.worlds for one in known(list(self.walker.reach(world)))] if self._waiting else []
        )
        wrong = [
            check for check in self._waiting if all(compare(self.walker, one, [check]) is not one for one in positions)
        ]
        return compare(self.walker, s, wrong)

    def _ruling(self, ruling: Ruling) -> None:
        line = self.body.lines[self.at]
        if ruling.kind in ("stands", "undo"):
            self._note(Finding(line, "error", "ruling", Message("referee.no-event"), "unreadable"), ruling.text)
            return
        if ruling.kind == "end":
            self._settle()
            message = Message("referee.ruled-end")
        else:
            assert ruling.who is not None
            message = Message("referee.ruled-points", player=self.players[ruling.who], points=f"{ruling.points:+}")
        self._note(Finding(line, "ruled", "ruling", message), ruling.text)
        self.worlds = [
            [s if isinstance(s, MissingBoxValue) else self._ruled(s, ruling) for s in world] for world in self.worlds
        ]
        self._waiting = []

    def _ruled(self, s: State, ruling: Ruling) -> State:
        s = self._compare_kindly(s)[:]
        s[ENTRY] = self.at
        if ruling.who is not None:
            score(s, ruling.points, ruling.who, "ruling")
        elif s[STEP] is not OVER:
            end_game(s, None)
        if self.walker.trace:
            s[TRAIL] = (("event", self.at, None, True, s[:]), s[TRAIL])
        return s
