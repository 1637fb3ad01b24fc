"""The positions that a `From:` block stands for, and whether it may follow what was written before it."""

from collections.abc import Callable, Sequence

from ruleloom.i18n.message import Message
from ruleloom.logs import Body, Event, Start
from ruleloom.logs.model import HasLine
from ruleloom.model import FROM_RULE
from ruleloom.referee.explain import RIGHT_TARGET, Explainer, Refusal, RefusalRecorder
from ruleloom.referee.findings import Finding
from ruleloom.referee.search.walker import Move, Walker
from ruleloom.runtime import hidden
from ruleloom.runtime.state import ENTRY, OVER, POINTS, RECORDER, STEP, TRAIL, State, notes, run_on, score


class BadStart(Exception):
    """The block states too little, or a position that cannot be."""

    def __init__(self, findings: list[Finding]) -> None:
        super().__init__(findings)
        self.findings = findings


class LateStart:
    """The `From:` block that is the log's entry number `index`."""

    def __init__(self, walker: Walker, body: Body, players: Sequence[object], index: int) -> None:
        start = body.entries[index]
        assert isinstance(start, Start)
        self.walker, self.body, self.players, self.index, self.start = walker, body, players, index, start
        self.machine = walker.machine
        self.points = walker.setup.start_points
        self.facts = walker.setup.rules["facts"]

    def positions(self, before: State | None) -> list[State]:
        """One position for each way to guess what is not stated. They carry on the trail of `before`."""
        self.machine.reset_budget()
        stated = self._stated()
        id = self.walker.setup.rules["starts"][self.start.point]["id"]
        positions, refusals = [], []
        for _ in self.machine.guesses.runs():
            self.walker.spend()
            s = stated[:]
            if refusal := self._run(self.machine.hook("start", id), s):
                refusals.append(refusal)
                continue
            self._carry_on(s, before)
            run_on(s, self.machine.hook("resume", id)(s))
            if self.walker.trace:
                s[TRAIL] = (("event", self.index, None, True, s[:]), s[TRAIL])
            positions.append(s)
        if not positions:
            raise BadStart([self._finding(refusals[0])])
        return positions

    def require_later_than(self, positions: Sequence[State]) -> None:
        """Raise BadStart if, whichever of these positions the log has reached, it has already passed this point."""
        if positions and all(s[STEP] is OVER for s in positions):
            raise BadStart([self._finding(Message("partial.after-end"))])
        if positions and all(map(self._has_passed, positions)):
            raise BadStart([self._finding(Message("partial.too-early"))])

    def _has_passed(self, s: State) -> bool:
        counter = self.points.counter(self.start.point)
        if counter is None:
            return False
        ids = [point["id"] for point in self.walker.setup.rules["starts"]]
        # What can be done at any time may just as well have come before the point.
        any_time = {offer.verb for offer in self.machine.any_time}
        taken = enumerate(self.body.entries[: s[ENTRY] + 1])
        last = max((at for at, entry in taken if isinstance(entry, Event) and entry.verb not in any_time), default=-1)
        own = self.start.number, self.start.point
        for _, entry, id, position in notes(s, "start"):
            passed = position[self.machine.counters[counter]], ids.index(id)
            if self.points.counter(passed[1]) == counter and (passed > own or (passed == own and entry < last)):
                return True
        return False

    def _stated(self) -> State:
        """An empty position, with the counter and the facts of the `has` lines."""
        s = self.machine.blank[:]
        s[ENTRY] = self.index
        if (counter := self.points.counter(self.start.point)) is not None:
            s[self.machine.counters[counter]] = self.start.number
        seen: set[object] = set()
        for has in self.start.has:
            for fact, details in sorted(has.facts, key=lambda stated: stated.fact):
                if None in details:
                    continue
                refusal = self._repeated(has.seat, fact, details, seen)
                if refusal := refusal or self._run(self.machine.hook("fact", fact), s, has.seat, *details):
                    raise BadStart([self._finding(refusal, has)])
        if missing := self._missing(s):
            raise BadStart(missing)
        return s

    def _repeated(self, seat: int, fact: int, details: Sequence[object], seen: set[object]) -> Message | None:
        """Refuse a fact that was stated before. An amount does not tell two apart, but any other detail does."""
        described = self.facts[fact]
        kinds = zip(described["details"], details, strict=True)
        subject = [value for detail, value in kinds if detail["type"] != "Number" or described["several"]]
        key = (fact,) if described["one_player"] else (fact, seat, *subject)
        if key in seen:
            id = "partial.one-player" if described["one_player"] else "partial.fact-twice"
            return Message(id, fact=self.points.fact_label(fact))
        seen.add(key)
        return None

    def _missing(self, s: State) -> list[Finding]:
        """A finding for each line and value that must be stated, and is not."""
        seats = {has.seat for has in self.start.has}
        if absent := [player for seat, player in enumerate(self.players) if seat not in seats]:
            return [self._finding(Message("partial.no-line", players=absent), undecided=True)]
        findings = []
        in_play = self.points.facts(self.start.point)
        for has in self.start.has:
            missed = {fact for fact, details in has.facts if None in details}
            lacking = [fact for fact in in_play if fact in missed or self._lacks(s, has, fact)]
            if lacking:
                labels = [self.points.fact_label(fact) for fact in lacking]
                message = Message("partial.no-value", player=self.players[has.seat], facts=labels)
                findings.append(self._finding(message, has, undecided=True))
        for fact in in_play:
            stated = any(other.fact == fact for has in self.start.has for other in has.facts)
            if self.facts[fact]["one_player"] and not stated and self._needed(s, fact, 0):
                message = Message("partial.nobody-has", fact=self.points.fact_label(fact))
                findings.append(self._finding(message, undecided=True))
        return findings

    def _needed(self, s: State, fact: int, seat: int) -> bool:
        test = dict(self.machine.hooks["fact_needed"]).get(fact)
        return bool(test(s, seat)) if test else self.facts[fact]["needed"]

    def _lacks(self, s: State, has: HasLine, fact: int) -> bool:
        if self.facts[fact]["one_player"] or not self._needed(s, fact, has.seat):
            return False
        return fact in dict(self.machine.hooks["fact_needed"]) or all(other.fact != fact for other in has.facts)

    def _run(self, routine: Callable[..., int | None], s: State, *arguments: object) -> Message | None:
        """Run a routine of the spec on `s`, and give the reason if one of its guards refuses."""
        recorder = s[RECORDER] = RefusalRecorder(self.walker.setup, self.body.lines)
        refused = routine(s, *arguments)
        s[RECORDER] = None
        if not refused:
            return None
        code, values, attempt = recorder.failed[-1]
        guard = self.walker.setup.rules["guards"][code - 1]
        if guard["rule"] == FROM_RULE and not (guard["text"] or attempt):
            return Message("partial.cannot-arise")
        refusal = Refusal(RIGHT_TARGET, guard["rule"], s, Move(-1, None, ()), code, values, attempt)
        return Explainer(self.walker, self.players, self.body.lines).reason(refusal, [s])

    def _carry_on(self, s: State, before: State | None) -> None:
        """Put the earlier trail under this one. The points of the unwritten stretch become one line for each player."""
        moves = notes(s, hidden.NOTE)
        s[TRAIL] = before[TRAIL] if before else None
        for note in [(hidden.NOTE, self.index, None), *moves]:
            s[TRAIL] = (note, s[TRAIL])
        for seat in range(self.machine.players):
            stated, s[POINTS + seat] = s[POINTS + seat], before[POINTS + seat] if before else 0
            score(s, stated - s[POINTS + seat], seat, FROM_RULE)

    def _finding(self, message: Message, has: HasLine | None = None, undecided: bool = False) -> Finding:
        line, text = (has.line, has.text) if has else (self.body.lines[self.index], self.start.text)
        if undecided:
            return Finding(line, "error", "not-stated", message, "undecided", text, self.index)
        return Finding(line, "error", "unreadable", message, "unreadable", text, self.index)
