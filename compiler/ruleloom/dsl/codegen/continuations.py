"""Routines that wait for events, cut into functions that each run from one step to the next.

A generator would be simpler, but cannot be copied, and the search copies positions all the time.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from ruleloom.dsl.analysis.flow import ends
from ruleloom.dsl.analysis.ir import ChoiceNode, OfferNode, Routine, Statement
from ruleloom.dsl.codegen import offers
from ruleloom.dsl.codegen.expressions import Values
from ruleloom.dsl.codegen.functions import Function, Module
from ruleloom.dsl.codegen.statements import Exits, Plain
from ruleloom.dsl.syntax.tree import Span

_INLINED = 4  # statements that are written again, rather than jumped to


@dataclass(eq=False)
class Continuation:
    """What is left to do: some statements, then `after`. With no `after`, the routine ends."""

    statements: list[Statement]
    span: Span
    after: Continuation | None = None
    stop: Continuation | None = None
    bounce: bool = False  # a loop that might not wait must not pile up calls
    label: str = field(default="", init=False)


class Waiting:
    def __init__(self, module: Module, routine: Routine) -> None:
        self.module = module
        self.routine = routine
        self.back = module.own_local(routine, "back")
        self._todo: list[Callable[[], None]] = []
        self._steps: dict[ChoiceNode, str] = {}
        self._rests: dict[tuple[Statement, str], Continuation] = {}

    def write(self) -> None:
        routine, module = self.routine, self.module
        if routine.kind == "any_time":
            self._any_time(routine.body[0])
            return
        parameters = [self.back] * (routine.kind == "procedure") + routine.parameters
        with module.function(routine, module.routine_name(routine), routine.span, ["s"], parameters) as function:
            for local in parameters:
                function.write(local, function.read(local))
            self._run(function, Continuation(routine.body, routine.span))
        for task in self._todo:  # grows as it goes
            task()

    def _any_time(self, statement: Statement) -> None:
        choice = statement.subject
        for offer in choice.offers:
            name = self.module.names.of(offer, "on", offer.name)
            with offers.taking(self.module, self.routine, choice, offer, name) as function:
                Plain(function).block(offer.body)
            self.module.any_time.append(offers.describe(self.module, self.routine, choice, offer, name))

    def _run(self, function: Function, rest: Continuation) -> None:
        exits = Exits(lambda f: self._go(f, rest.stop), self._leave)
        for at, statement in enumerate(rest.statements):
            function.out.span = statement.span
            if statement.op == "advance":
                self._advance(function, statement, rest)
            elif statement.pauses:
                later = rest.statements[at + 1 :]
                after = rest.after
                if later:
                    after = self._rests.setdefault(
                        (statement, "after"), Continuation(later, later[0].span, after, rest.stop)
                    )
                getattr(self, f"_{statement.op}")(function, statement, after, rest.stop)
                return
            else:
                Plain(function, exits).block([statement])
        if not ends(rest.statements):
            self._go(function, rest.after)

    def _go(self, function: Function, rest: Continuation | None) -> None:
        if rest is None:
            self._leave(function)
        elif rest.bounce:
            function.out.line(f"return {self._label(rest)}")
        elif _is_short(rest.statements):
            self._run(function, rest)
        else:
            function.out.line(f"return {self._label(rest)}(s)")

    def _label(self, rest: Continuation) -> str:
        def write() -> None:
            with self.module.function(self.routine, rest.label, rest.span, ["s"]) as function:
                self._run(function, rest)

        if not rest.label:
            rest.label = self.module.names.of(rest, "at", f"{self.routine.name}_{rest.span.line}")
            self._todo.append(write)
        return rest.label

    def _leave(self, function: Function) -> None:
        if self.routine.kind == "procedure":
            function.out.line(f"return {self._forget(function)}(s)")
        else:
            function.out.line("return end_game(s, None)")

    def _forget(self, function: Function) -> str:
        """Empty the routine's slots, so that equal positions compare equal. Gives where to go back to."""
        slots = [self.module.slot(local, owner) for local, owner in self.module.kept.items() if owner is self.routine]
        if slots:
            function.out.line(" = ".join([*(f"s[{slot}]" for slot in slots), "None"]))
        return function.read(self.back)

    def _perform(
        self, function: Function, statement: Statement, after: Continuation | None, stop: Continuation | None
    ) -> None:
        args = [Values(function).code(arg) for arg in statement.args]
        if after is None and self.routine.kind == "procedure":
            back = self._forget(function)
        else:
            back = self._label(after or self._rests.setdefault((statement, "end"), Continuation([], statement.span)))
        function.out.line(f"return {self.module.routine_name(statement.subject)}({', '.join(['s', back, *args])})")

    def _end(
        self, function: Function, statement: Statement, after: Continuation | None, stop: Continuation | None
    ) -> None:
        function.out.line(f"return end_game(s, {Values(function).code(statement.args[0])})")

    def _if(
        self, function: Function, statement: Statement, after: Continuation | None, stop: Continuation | None
    ) -> None:
        with function.branch(f"if {Values(function).test(statement.args[0])}:"):
            self._run(function, Continuation(statement.blocks[0], statement.span, after, stop))
        self._run(function, Continuation(statement.blocks[1], statement.span, after, stop))

    def _while(
        self, function: Function, statement: Statement, after: Continuation | None, stop: Continuation | None
    ) -> None:
        leave = [Statement("stop", statement.span)]
        tests = [Statement("unless", statement.span, (test,), blocks=(leave,)) for test in statement.args]
        self._loop(function, statement, tests, after)

    def _for(
        self, function: Function, statement: Statement, after: Continuation | None, stop: Continuation | None
    ) -> None:
        items = self.module.own_local(statement, f"{statement.subject.name}_left")
        function.write(items, Values(function).code(statement.args[0]))
        advance = Statement("advance", statement.span, statement.args[1:], (statement.subject, items))
        self._loop(function, statement, [advance], after)

    def _loop(
        self, function: Function, statement: Statement, tests: list[Statement], after: Continuation | None
    ) -> None:
        body = statement.blocks[0]
        if (statement, "loop") not in self._rests:
            head = Continuation([*tests, *body], statement.span, stop=after, bounce=not _must_wait(body))
            head.after = self._rests[statement, "loop"] = head
        head = self._rests[statement, "loop"]
        if head.bounce:
            function.out.line(f"return {self._label(head)}(s)")
        else:
            self._go(function, head)

    def _advance(self, function: Function, statement: Statement, rest: Continuation) -> None:
        """Take the next item of a `for` that passes its test, or leave the loop."""
        local, items = statement.subject
        left, out = function.read(items), function.out
        with function.branch("while True:" if statement.args else f"if not {left}:"):
            if statement.args:
                with function.branch(f"if not {left}:"):
                    self._go(function, rest.stop)
                name = function.target(local)
                out.line(f"{name}, {left} = {left}[0], {left}[1:]")
                with out.block(f"if {Values(function).test(statement.args[0])}:"):
                    out.line("break")
            else:
                self._go(function, rest.stop)
        function.write(local, function.target(local) if statement.args else f"{left}[0]")
        function.write(items, left if statement.args else f"{left}[1:]")

    def _choose(
        self, function: Function, statement: Statement, after: Continuation | None, stop: Continuation | None
    ) -> None:
        choice, module = statement.subject, self.module

        def take(offer: OfferNode) -> str:
            name = module.names.of(offer, "on", f"{offer.name}_in_{self.routine.name}")
            with offers.taking(module, self.routine, choice, offer, name) as taker:
                self._run(taker, Continuation(offer.body, offer.span, after, stop))
            return name

        if choice not in self._steps:
            name = self._steps[choice] = module.names.of(choice, "STEP", f"{self.routine.name}_{statement.span.line}")
            self._todo.append(lambda: offers.write_step(module, self.routine, statement, name, take))
        function.out.line(f"s[STEP] = {self._steps[choice]}")
        function.out.line("return None")


def _is_short(statements: list[Statement]) -> bool:
    for count, statement in enumerate(statements):
        if statement.op in ("choose", "end", "stop", "return"):
            return True
        if count >= _INLINED or statement.pauses or statement.op not in ("let", "assign", "put", "deal", "unless"):
            return False
    return True


def _must_wait(block: list[Statement]) -> bool:
    for statement in block:
        if statement.op == "choose" or (statement.op == "perform" and _must_wait(statement.subject.body)):
            return True
        if any(inner.op == "return" for inner in statement.walk()):
            return False
    return False
