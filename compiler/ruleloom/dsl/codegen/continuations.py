"""Cuts a routine that waits for events into functions that each run from one step to the next.

A generator could wait in the middle of a routine, but it cannot be copied, and the search copies positions all the
time. So the routine is cut wherever it may wait, and the position says where to go on: `s[STEP]` holds the step, and
other slots hold the locals that are needed later. The statements left to do at a cut are its *continuation*.

    to take_turn(player: Player)        def do_take_turn(s, v_back, v_player):
      choose by player                      s[IN_take_turn_back] = v_back
        on draw                             s[IN_take_turn_player] = v_player
          deal 1 from deck to ...           s[STEP] = STEP_draw_or_rest_in_take_turn
        on rest                             return None
      score 1 for player
                                        def on_draw_in_take_turn(s, who, details, written=True):
                                            ...  # refuse anyone but the player, then deal
                                            return after_draw_or_rest_in_take_turn(s)

                                        def after_draw_or_rest_in_take_turn(s):
                                            ...  # load v_player and v_back from their slots, then score
                                            s[IN_take_turn_player] = None
                                            s[IN_take_turn_back] = None
                                            return v_back(s)

A `choose` sets the step and returns None. Each of its offers becomes a function that runs the offer's statements and
then the continuation, which is a function of its own unless it is short enough to repeat. A procedure is passed its
caller's continuation as `v_back`; one slot is enough for that, as a spec cannot recurse. A loop is a continuation
whose `after` is itself.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from ruleloom.dsl.analysis.flow import ends
from ruleloom.dsl.analysis.ir import ChoiceNode, OfferNode, Routine, Statement
from ruleloom.dsl.codegen import offers
from ruleloom.dsl.codegen.expressions import ExpressionWriter
from ruleloom.dsl.codegen.functions import Function, Module
from ruleloom.dsl.codegen.statements import Exits, StatementWriter
from ruleloom.dsl.codegen.writer import as_call
from ruleloom.dsl.syntax.tree import Span

_MOST_REPEATED = 4  # statements that are written again, rather than called


@dataclass(eq=False)
class Continuation:
    """What is left to do: some statements, then `after`. With no `after`, the routine ends."""

    statements: list[Statement]
    span: Span
    after: Continuation | None = None
    stop: Continuation | None = None  # where `stop` goes: the continuation of the nearest loop
    name: str = ""  # the start of its function's name, if it may need a function
    # A loop that might never wait would pile up calls, so its function is returned for `run_on` to call.
    trampolined: bool = False


Next = Continuation | None


class WaitingRoutine:
    def __init__(self, module: Module, routine: Routine) -> None:
        self.module = module
        self.routine = routine
        self.back = module.internal_local(routine, "back")
        self._pending: list[Callable[[], None]] = []  # each writes a function that has been named
        self._function_names: dict[Continuation, str] = {}
        self._steps: dict[ChoiceNode, str] = {}
        # A statement may be written more than once, but has one of each of these.
        self._afters: dict[Statement, Continuation] = {}
        self._loops: dict[Statement, Continuation] = {}

    def write(self) -> None:
        routine, module = self.routine, self.module
        if routine.kind == "any_time":
            self._any_time(routine.body[0].subject)
            return
        parameters = [self.back, *routine.parameters] if routine.kind == "procedure" else routine.parameters
        with module.function(routine, module.routine_name(routine), routine.span, ["s"], parameters) as function:
            for local in parameters:
                function.write(local, function.read(local))
            self._run(function, Continuation(routine.body, routine.span))
        for write_function in self._pending:  # each may add more
            write_function()

    def _any_time(self, choice: ChoiceNode) -> None:
        for offer in choice.offers:
            name = self.module.names.of(offer, "on", offer.name)
            with offers.taking(self.module, self.routine, choice, offer, name) as function:
                StatementWriter(function).block(offer.body)
            self.module.any_time.append(offers.write_offer(self.module, self.routine, choice, offer, name))

    def _run(self, function: Function, rest: Continuation) -> None:
        """Write the statements up to the first that may wait, which is given the others as its continuation."""
        exits = Exits(lambda: self._go(function, rest.stop), lambda: self._go(function, None))
        for index, statement in enumerate(rest.statements):
            function.out.span = statement.span
            if statement.op == "advance":
                self._advance(function, statement, rest)
            elif statement.op == "start_here":
                resumed = self._after(statement, rest.statements[index:], rest.after, rest.stop)
                self.module.resumes[statement.subject] = self._function_of(resumed)
                StatementWriter(function).block([statement])
            elif statement.pauses:
                after = rest.after
                if later := rest.statements[index + 1 :]:
                    after = self._after(statement, later, rest.after, rest.stop)
                getattr(self, f"_{statement.op}")(function, statement, after, rest.stop)
                return
            else:
                StatementWriter(function, exits).block([statement])
        if not ends(rest.statements):
            self._go(function, rest.after)

    def _after(self, statement: Statement, later: list[Statement], after: Next, stop: Next) -> Continuation:
        span = later[0].span if later else statement.span
        return self._afters.setdefault(statement, Continuation(later, span, after, stop, f"after_{_gist(statement)}"))

    def _go(self, function: Function, rest: Next) -> None:
        """Write the jump to a continuation, or out of the routine."""
        if rest is None and self.routine.kind == "procedure":
            function.out.line(f"return {self._clear_slots(function)}(s)")
        elif rest is None:
            function.out.line("return end_game(s, None)")
        elif rest.trampolined:
            function.out.line(f"return {self._function_of(rest)}")
        elif _is_short(rest.statements):
            self._run(function, rest)
        else:
            function.out.line(f"return {self._function_of(rest)}(s)")

    def _function_of(self, rest: Continuation) -> str:
        def write_function() -> None:
            with self.module.function(self.routine, self._function_names[rest], rest.span, ["s"]) as function:
                self._run(function, rest)

        if rest not in self._function_names:
            prefix, _, name = f"{rest.name}_in_{self.routine.name}".partition("_")
            self._function_names[rest] = self.module.names.of(rest, prefix, name)
            self._pending.append(write_function)
        return self._function_names[rest]

    def _clear_slots(self, function: Function) -> str:
        """Empty the routine's slots, so that equal positions compare equal. Gives the caller's continuation."""
        function.out.line(*(f"s[{slot}] = None" for slot in self.module.slots_of(self.routine)))
        return function.read(self.back)

    def _perform(self, function: Function, statement: Statement, after: Next, stop: Next) -> None:
        arguments = ExpressionWriter(function).codes(statement.args)
        if after is None and self.routine.kind == "procedure":
            back = self._clear_slots(function)  # a tail call goes straight back to this routine's caller
        else:
            back = self._function_of(after or self._after(statement, [], None, None))
        function.out.line(f"return {as_call(self.module.routine_name(statement.subject), 's', back, *arguments)}")

    def _end(self, function: Function, statement: Statement, after: Next, stop: Next) -> None:
        function.out.line(f"return end_game(s, {ExpressionWriter(function).code(statement.args[0])})")

    def _if(self, function: Function, statement: Statement, after: Next, stop: Next) -> None:
        with function.branch(f"if {ExpressionWriter(function).test(statement.args[0])}:"):
            self._run(function, Continuation(statement.blocks[0], statement.span, after, stop))
        self._run(function, Continuation(statement.blocks[1], statement.span, after, stop))

    def _while(self, function: Function, statement: Statement, after: Next, stop: Next) -> None:
        leave = [Statement("stop", statement.span)]
        tests = [Statement("unless", statement.span, (test,), blocks=(leave,)) for test in statement.args]
        self._loop(function, statement, tests, after)

    def _for(self, function: Function, statement: Statement, after: Next, stop: Next) -> None:
        items_left = self.module.internal_local(statement, f"{statement.subject.name}_left")
        function.write(items_left, ExpressionWriter(function).code(statement.args[0]))
        advance = Statement("advance", statement.span, statement.args[1:], (statement.subject, items_left))
        self._loop(function, statement, [advance], after)

    def _loop(self, function: Function, statement: Statement, opening: list[Statement], after: Next) -> None:
        """Enter a loop. `opening` starts each round, and leaves the loop when it is done."""
        body = statement.blocks[0]
        head = Continuation([*opening, *body], statement.span, None, after, _gist(statement), not _must_wait(body))
        head.after = head
        head = self._loops.setdefault(statement, head)
        if head.trampolined:
            function.out.line(f"return {self._function_of(head)}(s)")
        else:
            self._go(function, head)

    def _advance(self, function: Function, statement: Statement, rest: Continuation) -> None:
        """Take the next item of a `for` that passes its test, or leave the loop."""
        local, items_left = statement.subject
        left = function.read(items_left)
        if not statement.args:
            with function.branch(f"if not {left}:"):
                self._go(function, rest.stop)
            function.write(local, f"{left}[0]")
            function.write(items_left, f"{left}[1:]")
            return
        with function.branch("while True:"):
            with function.branch(f"if not {left}:"):
                self._go(function, rest.stop)
            function.out.line(f"{function.target(local)}, {left} = {left}[0], {left}[1:]")
            function.exit_if(ExpressionWriter(function).test(statement.args[0]), "break")
        function.write(local, function.target(local))
        function.write(items_left, left)

    def _choose(self, function: Function, statement: Statement, after: Next, stop: Next) -> None:
        choice, module = statement.subject, self.module

        def write_take(offer: OfferNode) -> str:
            name = module.names.of(offer, "on", f"{offer.name}_in_{self.routine.name}")
            with offers.taking(module, self.routine, choice, offer, name) as take:
                self._run(take, Continuation(offer.body, offer.span, after, stop))
            return name

        if choice not in self._steps:
            step = self._steps[choice] = module.names.of(choice, "STEP", f"{_gist(statement)}_in_{self.routine.name}")
            self._pending.append(lambda: offers.write_step(module, self.routine, statement, step, write_take))
        function.out.line(f"s[STEP] = {self._steps[choice]}", "return None")


def _gist(statement: Statement) -> str:
    """A few words for a statement that may wait, from which names are made."""
    if statement.op == "choose":
        verbs = [offer.name for offer in statement.subject.offers if offer.verb is not None]
        return "_or_".join(verbs) if 1 <= len(verbs) <= 2 else str(statement.subject.rule)
    if statement.op == "start_here":
        return f"start_{statement.subject}"
    if statement.op == "perform":
        return str(statement.subject.name)
    if statement.op == "for":
        return f"loop_over_{statement.subject.name}"
    return "loop" if statement.op == "while" else statement.op


def _is_short(statements: list[Statement]) -> bool:
    for count, statement in enumerate(line for line in statements if line.op != "start_here"):
        if statement.op in ("choose", "end", "stop", "return"):
            return True
        simple = statement.op in ("let", "assign", "put", "deal", "unless") and not statement.pauses
        if count >= _MOST_REPEATED or not simple:
            return False
    return True


def _must_wait(block: list[Statement]) -> bool:
    for statement in block:
        if statement.op == "choose" or (statement.op == "perform" and _must_wait(statement.subject.body)):
            return True
        if any(inner.op == "return" for inner in statement.walk()):
            return False
    return False
