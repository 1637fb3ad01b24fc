"""Runs an event's statements: its guards, and its effects as far as the next wait."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from ruleloom.disputes.evaluation import Evaluator
from ruleloom.disputes.frames import ALL, PENDING, Deferred, Frame
from ruleloom.disputes.interview import Interview, NotAsked, Unknowable
from ruleloom.disputes.logic import SCORES, with_callees, writes
from ruleloom.disputes.table import DisputedTable
from ruleloom.dsl.analysis.ir import DisputeHints, Expr, Holding, Local, Routine, Statement
from ruleloom.i18n.message import Message
from ruleloom.model import Guard


class GuardFailed(Exception):
    def __init__(self, guard: Guard, statement: Statement, frame: Frame) -> None:
        super().__init__(guard["rule"])
        self.guard = guard
        self.statement = statement
        self.frame = frame


class Halted(Exception):
    """The event has run as far as it can: to a `choose`, to the end of the game, or to what cannot be known."""

    def __init__(self, statement: Statement, frame: Frame) -> None:
        super().__init__(statement.op)
        self.statement = statement
        self.frame = frame


class _Stop(Exception):
    pass


class _Return(Exception):
    pass


class Assignment(NamedTuple):
    """`sign` is 1 or -1 if `value` is added or taken away, and 0 if it replaces the old value."""

    holding: Holding
    owner: int | None
    sign: int
    value: Expr
    frame: Frame


class Trial:
    """Each kind of statement has a method of its name."""

    def __init__(self, table: DisputedTable, interview: Interview, need: Callable[[str], None]) -> None:
        self.table = table
        self.values = Evaluator(table, interview, need, self._run_define)
        self.aim: Callable[[Expr, Frame], bool] = lambda test, frame: False
        self.assignments: list[Assignment] = []
        self.scores: list[tuple[Statement, Frame]] = []
        self.told: list[Message] = []
        self.unchecked: list[Message] = []  # why a guard could not be run
        self.unfinished: list[Message] = []  # why an effect could not be worked out
        self._defines = 0  # how many are running

    def is_shown(self, holding: Holding) -> bool:
        hints = self.table.checked.hints
        return holding in hints.shown or (hints == DisputeHints() and holding.name not in self.table.rules["counters"])

    def _run_define(self, routine: Routine, frame: Frame) -> Any:
        self._defines += 1
        try:
            self.run(routine.body, replace(frame))
        except _Return as returned:
            return returned.args[0]
        finally:
            self._defines -= 1

    def run_offer(self, block: list[Statement], frame: Frame) -> None:
        with suppress(_Stop, _Return):
            self.run(block, frame)

    def run(self, block: list[Statement], frame: Frame) -> None:
        for statement in block:
            step = getattr(self, f"_{statement.op}", self._forget)
            if self._defines:
                step(statement, frame)
            elif statement.blocks and not self._matters(statement):
                before = replace(frame)
                try:
                    with self.values.interview.quietly():
                        step(statement, frame)
                except (NotAsked, Unknowable):
                    frame.changes = before.changes
                    self._forget(statement, frame)
            else:
                try:
                    step(statement, frame)
                except Unknowable as unknown:
                    self._give_up(statement, frame, unknown.cause)

    def _matters(self, statement: Statement) -> bool:
        """Whether a branch or loop is worth a question. One that only keeps the referee's own books is not."""
        if statement.pauses or statement.refuses or _jumps(statement):
            return True
        own = {inner.subject for inner in with_callees([statement]) if inner.op == "let"}
        return any(
            changed == SCORES
            or (isinstance(changed, Holding) and self.is_shown(changed))
            or (isinstance(changed, Local) and changed not in own)
            for changed in writes(self.table.checked, statement)
        )

    def _give_up(self, statement: Statement, frame: Frame, cause: Message) -> None:
        (self.unchecked if statement.refuses else self.unfinished).append(cause)
        if statement.pauses or _jumps(statement):
            raise Halted(replace(statement, op="unknown"), frame)
        self._forget(statement, frame, cause)

    def _forget(self, statement: Statement, frame: Frame, cause: Message | None = None) -> None:
        """Pass over a statement. What it may change can then not be read."""

        def unknown() -> None:
            raise Unknowable(cause or Message("dispute.pieces-moved"))

        for changed in writes(self.table.checked, statement):
            if isinstance(changed, Local):
                frame.bind(changed, Deferred(compute=unknown))
            else:
                frame.change(changed, ALL, Deferred(compute=unknown))

    def _let(self, statement: Statement, frame: Frame) -> None:
        frame.bind(statement.subject, frame.defer(statement.args[0]))

    def _assign(self, statement: Statement, frame: Frame) -> None:
        place, value = statement.args
        deferred = frame.defer(value)
        if place.op == "local":
            # Worked out at once where it can be, so that a long loop leaves no long chain of deferred values.
            with suppress(NotAsked, Unknowable), self.values.interview.quietly():
                self.values.force(deferred)
            frame.bind(place.value, deferred)
            return
        owner = int(self.values.value(place.args[0], frame)) if place.args else None
        sign = {"plus": 1, "minus": -1}.get(value.op.rpartition("_")[2], 0) if value.args[:1] == (place,) else 0
        if self.is_shown(place.value):
            shown = value.args[1] if sign else value
            self.assignments.append(Assignment(place.value, owner, sign, shown, replace(frame)))
        frame.change(place.value, owner, deferred)

    def _perform(self, statement: Statement, frame: Frame) -> None:
        inner = frame.calling(statement.subject, statement.args)
        try:
            with suppress(_Return):
                self.run(statement.subject.body, inner)
        finally:
            frame.changes = inner.changes

    def _if(self, statement: Statement, frame: Frame) -> None:
        self.run(statement.blocks[0 if self.values.value(statement.args[0], frame) else 1], frame)

    def _for(self, statement: Statement, frame: Frame) -> None:
        with suppress(_Stop):
            for item in self.values.value(statement.args[0], frame):
                self.table.setup.machine.module["BUDGET"].burn()
                frame.bind(statement.subject, Deferred(value=item))
                if all(self.values.value(test, frame) for test in statement.args[1:]):
                    self.run(statement.blocks[0], frame)

    def _while(self, statement: Statement, frame: Frame) -> None:
        with suppress(_Stop):
            for _ in self.table.setup.machine.module["BUDGET"].rounds():
                if not all(self.values.value(test, frame) for test in statement.args):
                    break
                self.run(statement.blocks[0], frame)

    def _stop(self, statement: Statement, frame: Frame) -> None:
        raise _Stop

    def _return(self, statement: Statement, frame: Frame) -> None:
        raise _Return(*(self.values.value(value, frame) for value in statement.args))

    def _choose(self, statement: Statement, frame: Frame) -> None:
        raise Halted(statement, replace(frame))

    _end = _choose

    def _score(self, statement: Statement, frame: Frame) -> None:
        self.scores.append((statement, replace(frame)))
        seat, points = self.values.value(statement.args[1], frame), frame.defer(statement.args[0])
        earlier = frame.changed(SCORES, seat) or Deferred(value=0)
        frame.change(SCORES, seat, Deferred(compute=lambda: self.values.force(earlier) + self.values.force(points)))

    def _tell(self, statement: Statement, frame: Frame) -> None:
        if self.values.value(statement.args[0], frame):
            self.told.append(self.values.say(statement.subject, frame))

    def _require(self, statement: Statement, frame: Frame) -> None:
        values, guard, test = self.values, self.table.rules["guards"][statement.subject - 1], statement.args[0]
        own = guard["rule"] in self.table.game.rule
        kept = Message("dispute.rule-kept", title=Message(f"rule.{guard['rule']}.title")) if own else None
        # `named` is in the guard of `deal PIECES` that the zone has enough for those that are left unnamed.
        if guard["hidden"] or any(part.op == "named" for part in test.walk()):
            values.trust(Message("dispute.hidden"))
            self._forget(statement, frame)
            return
        if guard["rule"] in self.table.checked.hints.trusted and values.if_known(test, frame) is PENDING:
            values.trust(kept or Message("dispute.in-turn"))
            return
        if guard["target"] and self.aim(test, frame):
            values.trust(kept or Message("dispute.in-turn"))
        before = values.assumptions_read
        if values.value(test, frame):
            return
        if values.assumptions_read == before:
            raise GuardFailed(guard, statement, replace(frame))
        values.trust(kept or Message("dispute.in-turn"))  # nobody is accused on an assumption


def _jumps(statement: Statement) -> bool:
    return any(inner.op in ("return", "stop") for inner in statement.walk())
