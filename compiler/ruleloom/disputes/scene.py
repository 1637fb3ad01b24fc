"""Gives values to the names that are in reach where an event is on offer, without playing the game up to there.

A name is worked out from its `let`, or from its caller's argument, if nothing that this reads can have changed since.
Any other is asked for, among the values that fit: the player who has the choice must be the one who made the event, and
the tests on the way must hold. Mostly just one value fits, and there is no question.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ruleloom.disputes.evaluation import Evaluator
from ruleloom.disputes.facts import FactKey
from ruleloom.disputes.frames import PENDING, Deferred, Frame
from ruleloom.disputes.logic import reads
from ruleloom.disputes.sites import Entered, Ran, Sites, Spot, Tested, Way
from ruleloom.dsl.analysis.ir import Expr, Local
from ruleloom.runtime.machine import FAULTS


class Scene:
    """`spots` lead from the outermost routine that matters, call by call, to a `choose`."""

    def __init__(self, values: Evaluator, sites: Sites, spots: Sequence[Spot], who: int | None) -> None:
        self._values = values
        self._sites = sites
        self._conditions: list[tuple[Expr, Frame, object]] = []  # each with the value that it must have
        self._outer: dict[Deferred, Local] = {}
        self.frame = Frame()
        call: tuple[Sequence[Expr], Frame] | None = None
        for index, spot in enumerate(spots):
            later = tuple(step for inner in spots[index + 1 :] for step in inner.way)
            self.frame = Frame()
            for at, local in enumerate(spot.routine.parameters):
                self._bind(local, spot.way + later, *((call[0][at], call[1]) if call else ()))
            self._follow(spot.way, later)
            call = spot.statement.args, self.frame
        choice = spots[-1].statement.subject
        if choice.anyone:
            self.frame.bind(choice.anyone, Deferred(value=who))
        if choice.chooser and who is not None:
            self._conditions.append((choice.chooser, replace(self.frame), who))
            self._settle(choice.chooser, self.frame, who)

    def _follow(self, way: Way, later: Way) -> None:
        for index, step in enumerate(way):
            rest = way[index + 1 :] + later
            if isinstance(step, Tested):
                if not reads(step.test) & self._sites.changed_on(rest):
                    self._conditions.append((step.test, replace(self.frame), step.holds))
            elif isinstance(step, Ran) and step.statement.op == "let":
                self._bind(step.statement.subject, rest, step.statement.args[0], self.frame)
            elif isinstance(step, Entered) and step.offer:
                self._bind_event(step)
            elif isinstance(step, Entered) and step.statement.op == "for":
                items = step.statement.args[0]
                stale = reads(items) & self._sites.changed_on((step, *rest))
                self._ask_for(step.statement.subject, None if stale else self.frame.defer(items))

    def _bind_event(self, step: Entered) -> None:
        """Name the details of an earlier event, inside whose offer the game now waits."""
        assert step.offer
        if anyone := step.statement.subject.anyone:
            self._ask_for(anyone)
        if step.offer.verb is not None:
            *details, written = step.offer.details
            for local, domain in zip(details, self._values.table.setup.machine.domains[step.offer.verb], strict=True):
                self._ask_for(local, Deferred(value=domain))
            self.frame.bind(written, Deferred(value=True))

    def _bind(self, local: Local, since: Way, expr: Expr | None = None, frame: Frame | None = None) -> None:
        if ((local.name, local.type), "whole") in self._values.checked.hints.questions and expr and expr.op != "local":
            expr = None  # the spec has a question for it
        if expr and frame and not (reads(expr) | {local}) & self._sites.changed_on(since):
            self.frame.bind(local, deferred := frame.defer(expr))
            self._outer[deferred] = local
        else:
            self._ask_for(local)

    def _ask_for(self, local: Local, among: Deferred | None = None) -> None:
        self.frame.bind(local, deferred := Deferred())
        self._outer[deferred] = local
        self._make_question(deferred, among)

    def _make_question(self, deferred: Deferred, among: Deferred | None = None) -> None:
        local, frame, values = self._outer[deferred], self.frame, self._values

        def ask() -> Any:
            fact = FactKey(local, local.type)
            if values.supposing or fact in values.interview.known:
                return values.fact(fact, frame.names)
            listed: Any = (
                PENDING
                if among is None
                else values.if_known(Expr("local", local.type, value=local), Frame({local: among}))
            )
            if listed is PENDING:
                listed = values.table.every(local.type.name) if local.type.finite else None
            fitting = listed and [value for value in listed if self._fits(deferred, value)]
            return values.fact(fact, frame.names, fitting or listed)

        deferred.expr, deferred.frame, deferred.compute = None, None, ask

    def _fits(self, deferred: Deferred, value: object) -> bool:
        deferred.value, self._values.supposing = value, True
        try:
            with suppress(*FAULTS):
                return not self.is_ruled_out()
            return False
        finally:
            deferred.value, self._values.supposing = PENDING, False

    def is_ruled_out(self) -> bool:
        """Whether the answers so far show that the game cannot be waiting here."""
        return any(self._values.if_known(test, frame) not in (PENDING, held) for test, frame, held in self._conditions)

    def _settle(self, expr: Expr, frame: Frame, value: int) -> None:
        """Take it that an expression has this value, and so too the name or variable that it comes from."""
        if self._values.if_known(expr, frame) is not PENDING:
            return
        if expr.op == "local":
            deferred = frame.names[expr.value]
            if deferred.expr and deferred.frame:
                self._settle(deferred.expr, deferred.frame, value)
            deferred.value = value
        elif expr.op == "holding" and not expr.args:
            self._values.interview.known[FactKey(expr.value, expr.type)] = value

    def aim(self, test: Expr, frame: Frame) -> bool:
        """Take it that a guard which `names the target` holds. Says whether that has narrowed any name."""
        used = dict.fromkeys(frame.names.get(inner.value) for inner in test.walk() if inner.op == "local")
        targets = [d for d in used if d and d in self._outer and d.value is PENDING and self._outer[d].type.finite]
        if not targets or self._values.if_known(test, frame) is not PENDING:
            return False
        self._conditions.append((test, replace(frame), True))
        for deferred in targets:
            if deferred.expr:
                self._make_question(deferred)
        return True
