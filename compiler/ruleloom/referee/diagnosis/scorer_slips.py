"""Searching for a scorer's slip that explains a faulty log: an event left out, or two entries in the wrong order.

The log is followed up to its first error, keeping a cursor for each gap between entries. From the last gap backwards,
each swap and then each legal event is tried there, and kept if the rest of the log is then free of errors.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from math import prod
from typing import Literal, NamedTuple

from ruleloom.logs import Body, Check, Entry, Event, Ruling, Start
from ruleloom.referee.diagnosis.edited_log import UNTELLABLE, Trials
from ruleloom.referee.judge import Judgement
from ruleloom.referee.search.cursor import Cursor
from ruleloom.referee.search.walker import Move
from ruleloom.runtime.list_details import ListDomain
from ruleloom.runtime.state import DIFFERS, SearchLimit

STEPS = 60_000
_STEPS_FOR_OTHERS = 8_000  # once a slip has been found
_MOST_SLIPS = 6
# Forms of one verb that are tried at one place before the other places have their turn.
_FORMS = 80
_FORMS_OF_MANY = 3  # of a verb that has thousands
_MANY = 2_000


class Slip(NamedTuple):
    """An edit that mends the log. `at` and `other` are indexes of its entries."""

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
    cursor: Cursor


class _Enough(Exception):
    """Ends the search when as many slips are known as will be shown."""


def find_slips(judgement: Judgement, players: Sequence[str], steps: int = STEPS) -> Slips:
    search = _Search(judgement, players, steps)
    try:
        with search.trials.metering():
            search.run()
        complete = search.trials.sure
    except (SearchLimit, _Enough, *UNTELLABLE):
        complete = False
    slips = sorted(search.slips.values(), key=lambda slip: -slip.at)
    return Slips([slip for slip in slips if slip.judgement.ended] or slips, complete)


class _Search:
    def __init__(self, judgement: Judgement, players: Sequence[str], steps: int) -> None:
        self.judgement = judgement
        self.trials = Trials(judgement.setup, judgement.body, players, steps)
        self.entries = self.trials.body.entries
        self.slips: dict[object, Slip] = {}

    def run(self) -> None:
        gaps = list(self._gaps())[::-1]
        # A `From:` block overrides all that came before it, so no earlier edit can mend a fault after it.
        before_fault = self.entries[: gaps[0].at] if gaps else []
        opening = max((at for at, entry in enumerate(before_fault) if isinstance(entry, Start)), default=-1)
        gaps = [gap for gap in gaps if gap.at > opening]
        later: deque[tuple[_Gap, Iterator[Move]]] = deque()
        for gap in gaps:
            self._try_swaps(gap)
        for gap in gaps:
            for start, forms in self.trials.offered(gap.cursor).items():
                domains = self.trials.setup.machine.domains[start.verb]
                many = prod(map(len, domains)) > _MANY or any(isinstance(domain, ListDomain) for domain in domains)
                if self._try_additions(gap, forms, _FORMS_OF_MANY if many else _FORMS):
                    later.append((gap, forms))
        while later:
            gap, forms = later.popleft()
            if self._try_additions(gap, forms):
                later.append((gap, forms))

    def _gaps(self) -> Iterator[_Gap]:
        """Each place up to the first error. No change after that can mend it."""
        trials, start = self.trials, self.judgement.start
        if start is None:
            return
        trials.setup.machine.reset_budget()
        cursor = Cursor.at(trials.walker, start)
        for at, entry in enumerate(self.entries):
            if at - 1 not in trials.ruled or not self._within_ruling(at):
                yield _Gap(at, cursor)
            if at not in trials.ruled and not isinstance(entry, Ruling | Start):
                cursor = trials.feed(cursor, at, entry)
            elif not self._within_ruling(at + 1):
                cursor = self._after_ruling(at + 1)
            if not cursor.worlds:
                return
        yield _Gap(len(self.entries), cursor)

    def _within_ruling(self, at: int) -> bool:
        return at in self.trials.ruled and not isinstance(self.entries[at], Event)

    def _after_ruling(self, end: int) -> Cursor:
        """Only the referee can apply a ruling or a `From:` block, so judge the log up to `end` and go on from there."""
        self.trials.walker.spend(2 * end)
        body = Body(self.entries[:end], self.trials.body.lines[:end], [])
        so_far = Judgement(self.trials.setup, body, self.trials.players, trace=True)
        if so_far.verdict not in ("legal", "unfinished"):
            return Cursor.at(self.trials.walker)
        without_mismatches = [[*s[:DIFFERS], (), *s[DIFFERS + 1 :]] for s in so_far.frontier]
        return Cursor.at(self.trials.walker, *without_mismatches)

    def _try_swaps(self, gap: _Gap) -> None:
        """Try swapping the entry after the gap with the next event, or with a score written beside it."""
        entries, at = self.entries, gap.at
        others = set()
        if any(isinstance(entry, Check) and entry.kind == "score" for entry in entries[at : at + 2]):
            others.add(at + 1)
        after = (later for later in range(at + 1, len(entries)) if not isinstance(entries[later], Check))
        if at < len(entries) and isinstance(entries[at], Event):
            others.update(islice(after, 1))
        for other in sorted(others):
            pair = entries[at : other + 1]
            if other < len(entries) and self.trials.ruled.isdisjoint((at, other)):
                pair[0], pair[-1] = pair[-1], pair[0]
                if judgement := self._try(gap, pair, other + 1):
                    self._keep((at, other), Slip("swapped", at, other, None, judgement))

    def _try_additions(self, gap: _Gap, forms: Iterator[Move], most: int = _FORMS) -> bool:
        """Try up to `most` moves as the missing event. Return whether there may be more."""
        count = 0
        for move in islice(forms, most):
            count += 1
            # An event often fits at several places. Another is better only if it also mends a round's number.
            earlier = self.slips.get(move)
            if earlier and not earlier.judgement.findings:
                continue
            judgement = self._try(gap, [Event(move.verb, move.who, move.details, "")], gap.at)
            if judgement and (not earlier or len(judgement.findings) < len(earlier.judgement.findings)):
                self._keep(move, Slip("missing", gap.at, None, move, judgement))
        return count == most

    def _try(self, gap: _Gap, written: list[Entry], resume: int) -> Judgement | None:
        """The judgement with `written` in place of the entries from the gap up to `resume`, if that mends the log."""
        trials = self.trials
        trials.setup.machine.reset_budget()
        cursor = gap.cursor
        try:
            for entry in written:
                if not isinstance(entry, Ruling | Start):
                    cursor = trials.feed(cursor, gap.at, entry)
            if trials.allows_rest(cursor, resume):
                return trials.confirm([*self.entries[: gap.at], *written, *self.entries[resume:]])
        except UNTELLABLE:
            trials.sure = False
        return None

    def _keep(self, name: object, slip: Slip) -> None:
        original = [*self.trials.kept, len(self.judgement.body.entries)]
        other = None if slip.other is None else original[slip.other]
        self.slips[name] = slip._replace(at=original[slip.at], other=other)
        if len(self.slips) >= _MOST_SLIPS:
            raise _Enough
        if slip.judgement.ended or not self.judgement.ended:
            walker = self.trials.walker
            walker.allowance = min(walker.allowance, _STEPS_FOR_OTHERS)
