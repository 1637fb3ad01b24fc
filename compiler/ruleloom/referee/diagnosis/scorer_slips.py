"""Was it the scorer's slip? One event left out, or two neighbours written in the wrong order."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from math import prod
from typing import Literal, NamedTuple

from ruleloom.logs import Body, Check, Entry, Event
from ruleloom.referee.diagnosis.edited_log import UNTELLABLE, Checks, Trials
from ruleloom.referee.judge import Judgement
from ruleloom.referee.search.walker import Move
from ruleloom.runtime.state import DIFFERS, SearchLimit, State

STEPS = 60_000
_STEPS_FOR_OTHERS = 8_000  # once a slip has been found
_MOST = 6
# Forms of one verb that are tried at one place before the other places have their turn.
_FORMS = 80
_FORMS_OF_MANY = 3  # of a verb that has thousands
_MANY = 2_000


class Slip(NamedTuple):
    """`at` and `other` count the log's entries."""

    kind: Literal["missing", "swapped"]
    at: int  # the entry that the missing event goes before, or the first of the two
    other: int | None
    move: Move | None
    judgement: Judgement  # of the mended log


class Slips(NamedTuple):
    found: list[Slip]  # the nearest to the error first
    complete: bool  # every place and event was tried


class _Gap(NamedTuple):
    """The place before an entry."""

    at: int
    reached: list[State]
    checks: Checks  # written since the last event


class _Enough(Exception):
    pass


def find_slips(judgement: Judgement, players: Sequence[str], steps: int = STEPS) -> Slips:
    search = _Search(judgement, players, steps)
    try:
        search.run()
        complete = search.trials.sure
    except (SearchLimit, _Enough, *UNTELLABLE):
        complete = False
    found = sorted(search.found.values(), key=lambda slip: -slip.at)
    return Slips([slip for slip in found if slip.judgement.ended] or found, complete)


class _Search:
    def __init__(self, judgement: Judgement, players: Sequence[str], steps: int) -> None:
        self.judgement = judgement
        self.entries = judgement.body.entries
        self.trials = Trials(judgement.setup, judgement.body, players, steps)
        self.found: dict[object, Slip] = {}

    def run(self) -> None:
        gaps = list(self._gaps())[::-1]
        later: deque[tuple[_Gap, Iterator[Move]]] = deque()
        for gap in gaps:
            self._swaps(gap)
        for gap in gaps:
            for (verb, _), forms in self.trials.offered(gap.reached).items():
                many = prod(map(len, self.trials.setup.machine.domains[verb])) > _MANY
                if self._additions(gap, forms, _FORMS_OF_MANY if many else _FORMS):
                    later.append((gap, forms))
        while later:
            if self._additions(*(pair := later.popleft())):
                later.append(pair)

    def _gaps(self) -> Iterator[_Gap]:
        """Each place up to the first error. No change after that can mend it."""
        trials, start = self.trials, self.judgement.start
        trials.setup.machine.refuel()
        reached = trials.reach([start] if start else [])
        checks: list[tuple[int, Check]] = []
        for at, entry in enumerate(self.entries):
            if not reached:
                return
            if at - 1 not in trials.ruled or not self._within_ruling(at):
                yield _Gap(at, reached, checks)
            if at in trials.ruled:
                if not self._within_ruling(at + 1):
                    reached, checks = self._after_ruling(at + 1), []
            elif isinstance(entry, Check):
                checks = [*checks, (at, entry)]
                trials.spend(len(checks))
            elif isinstance(entry, Event):
                reached, checks = trials.reach(trials.take(reached, entry, at, checks)), []
        if reached:
            yield _Gap(len(self.entries), reached, checks)

    def _within_ruling(self, at: int) -> bool:
        return at in self.trials.ruled and not isinstance(self.entries[at], Event)

    def _after_ruling(self, end: int) -> list[State]:
        self.trials.spend(2 * end)
        body = Body(self.entries[:end], self.judgement.body.lines[:end], [])
        so_far = Judgement(self.trials.setup, body, self.trials.players, trace=True)
        if so_far.verdict not in ("legal", "unfinished"):
            return []
        return self.trials.reach([[*s[:DIFFERS], (), *s[DIFFERS + 1 :]] for s in so_far.frontier])

    def _swaps(self, gap: _Gap) -> None:
        """An event changes places with the next, or with a score that was written beside it."""
        entries, at = self.entries, gap.at
        others = (
            {at + 1} if any(isinstance(one, Check) and one.kind == "score" for one in entries[at : at + 2]) else set()
        )
        after = (later for later in range(at + 1, len(entries)) if not isinstance(entries[later], Check))
        if at < len(entries) and isinstance(entries[at], Event):
            others.update(islice(after, 1))
        for other in sorted(others):
            pair = entries[at : other + 1]
            if other < len(entries) and self.trials.ruled.isdisjoint((at, other)):
                pair[0], pair[-1] = pair[-1], pair[0]
                if judgement := self._try(gap, pair, other + 1):
                    self._keep((at, other), Slip("swapped", at, other, None, judgement))

    def _additions(self, gap: _Gap, forms: Iterator[Move], most: int = _FORMS) -> bool:
        """Whether there may be more forms to try."""
        count = 0
        for count, move in enumerate(islice(forms, most), 1):  # noqa: B007
            # An event often fits at several places. Another is better only if it also mends a round's number.
            known = self.found.get(move)
            if known and not known.judgement.findings:
                continue
            judgement = self._try(gap, [Event(move.verb, move.who, move.details, "")], gap.at)
            if judgement and (not known or len(judgement.findings) < len(known.judgement.findings)):
                self._keep(move, Slip("missing", gap.at, None, move, judgement))
        return count == most

    def _try(self, gap: _Gap, written: list[Entry], resume: int) -> Judgement | None:
        """Put `written` in place of the entries from the gap up to `resume`."""
        trials = self.trials
        trials.setup.machine.refuel()
        frontier, checks, moved = gap.reached, list(gap.checks), False
        try:
            for entry in written:
                if isinstance(entry, Check):
                    checks.append((gap.at, entry))
                elif isinstance(entry, Event):
                    frontier = trials.take(trials.reach(frontier) if moved else frontier, entry, gap.at, checks)
                    checks, moved = [], True
            if frontier and trials.may_go_on(frontier, resume, checks):
                return trials.confirm([*self.entries[: gap.at], *written, *self.entries[resume:]])
        except UNTELLABLE:
            trials.sure = False
        return None

    def _keep(self, name: object, slip: Slip) -> None:
        self.found[name] = slip
        if len(self.found) >= _MOST:
            raise _Enough
        if slip.judgement.ended or not self.judgement.ended:
            walker = self.trials.walker
            walker.allowance = min(walker.allowance, _STEPS_FOR_OTHERS)
