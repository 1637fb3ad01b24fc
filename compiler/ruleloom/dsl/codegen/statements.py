"""Writes the statements that never wait as plain Python."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ruleloom.dsl.analysis.flow import expression_depth, loop_depth
from ruleloom.dsl.analysis.ir import Expr, Routine, Statement, walk
from ruleloom.dsl.analysis.types import LINE
from ruleloom.dsl.codegen.expressions import BUDGETED_DEPTH, ExpressionWriter
from ruleloom.dsl.codegen.functions import Function, is_memoised
from ruleloom.dsl.codegen.writer import as_call


class Exits(NamedTuple):
    """The functions that write `stop` and a bare `return`."""

    stop: Callable[[], None]
    leave: Callable[[], None]


class StatementWriter:
    """Writes statements into one function. Each kind of statement has a method of its name."""

    def __init__(self, function: Function, exits: Exits | None = None) -> None:
        self.function = function
        self.module = function.module
        self.out = function.out
        self.values = ExpressionWriter(function)
        self.exits = exits or Exits(self._return_none, self._return_none)

    def _return_none(self) -> None:
        self.out.line("return None")

    def block(self, statements: list[Statement]) -> None:
        for statement in statements:
            self.out.span = statement.span
            getattr(self, f"_{statement.op}")(statement)

    def _let(self, statement: Statement) -> None:
        (value,) = statement.args
        if value.op == "call" and len(value.value.body) > 1 and not is_memoised(value.value):
            *steps, last = value.value.body
            if last.op == "return" and self._inline(value.value, value.args, steps):
                (value,) = last.args
        self.function.write(statement.subject, self.values.code(value))

    def _inline(self, routine: Routine, args: tuple[Expr, ...], statements: list[Statement]) -> bool:
        """Write a short routine's statements in place of a call, unless they return early. Says whether it did."""
        if not self.function.can_inline(routine) or any(inner.op == "return" for inner in walk(statements)):
            return False
        self.out.line(f"# Inlined: {routine.name}")
        self.function.pass_arguments(routine, self.values.codes(args))
        span = self.out.span
        self.block(statements)
        self.out.span = span
        return True

    def _assign(self, statement: Statement) -> None:
        place, value = statement.args
        code = self.values.code(value)
        if place.op == "local":
            self.function.write(place.value, code)
        else:
            floor = place.value.floor
            if floor is not None:
                # `at_least` checks the limit on numbers itself, and one call is much quicker than two.
                is_sum = value.op in ("plus", "minus")
                code = f"at_least({floor}, {self.values.unchecked_sum(value) if is_sum else code})"
            self.out.line(f"{self.values.code(place)} = {code}")

    def _perform(self, statement: Statement) -> None:
        if self._inline(statement.subject, statement.args, statement.subject.body):
            return
        call = as_call(self.module.routine_name(statement.subject), "s", *self.values.codes(statement.args))
        if statement.refuses:
            self.function.exit_if(f"refusal := {call}", "return refusal")
        else:
            self.out.line(call)

    def _if(self, statement: Statement, word: str = "if") -> None:
        yes, no = statement.blocks
        self.out.span = statement.span
        with self.function.branch(f"{word} {self.values.test(statement.args[0])}:"):
            self.block(yes)
        if len(no) == 1 and no[0].op == "if":
            self._if(no[0], "elif")
        elif no:
            with self.function.branch("else:"):
                self.block(no)

    def _unless(self, statement: Statement) -> None:
        with self.function.branch(f"if {self.values.test(statement.args[0], holds=False)}:"):
            self.block(statement.blocks[0])

    def _for(self, statement: Statement) -> None:
        items, *tests = statement.args
        if items.op == "lines_through":
            loop = self._over_lines(statement, items)
        else:
            source = self.values.loop_source(items)
            loop = self.function.branch(f"for {self.function.target(statement.subject)} in {source}:")
        with loop:
            if max([loop_depth(statement.blocks[0]), *map(expression_depth, tests)]) >= BUDGETED_DEPTH:
                self.out.line("BUDGET.burn()")
            for test in tests:
                self.function.exit_if(self.values.test(test, holds=False), "continue")
            self._loop_body(statement)

    @contextmanager
    def _over_lines(self, statement: Statement, lines: Expr) -> Iterator[None]:
        """Open a loop over `lines_through` that walks the board's rays itself, and so builds no list of lines."""
        function, out = self.function, self.out
        cell, filled = self.values.codes(lines.args)
        self.module.bound.setdefault("RAYS", "BOARD.lines")
        out.line(f"near, rays = RAYS[{cell}]")
        assigned = [inner.args[0].value for inner in statement.walk() if inner.op == "assign"]
        if not filled.isidentifier() or lines.args[1].value in assigned:
            out.line(f"filled_{out.depth} = {filled}")
            filled = f"filled_{out.depth}"
        line, beyond_bit = function.target(statement.subject), f"beyond_{out.depth}"
        beyond = f"{line}[{self.module.part(LINE, 1)}]"
        with function.branch(f"for ray in rays[{filled} & near]:"):
            with out.block(f"for {beyond_bit}, {line} in ray:"):
                function.exit_if(f"not {filled} & {beyond_bit}", "break")
            with out.block("else:"):
                out.line("continue")
            function.bits[beyond] = beyond_bit
            yield
            del function.bits[beyond]

    def _while(self, statement: Statement) -> None:
        with self.function.branch("for _ in BUDGET.rounds():"):
            for test in statement.args:
                self.function.exit_if(self.values.test(test, holds=False), "break")
            self._loop_body(statement)

    def _loop_body(self, statement: Statement) -> None:
        exits = Exits(lambda: self.out.line("break"), self.exits.leave)
        StatementWriter(self.function, exits).block(statement.blocks[0])

    def _stop(self, statement: Statement) -> None:
        self.exits.stop()

    def _return(self, statement: Statement) -> None:
        if statement.args:
            self.out.line(f"return {self.values.code(statement.args[0])}")
        else:
            self.exits.leave()

    def _require(self, statement: Statement) -> None:
        guard = self.module.guard(statement.subject)
        test, *reported = statement.args
        with self.out.block(f"if {self.values.test(test, holds=False)}:"):
            record = as_call("s[RECORDER]", guard, *self.values.codes(reported))
            self.function.exit_if(f"not s[RECORDER] or {record}", f"return {guard}")

    def _score(self, statement: Statement) -> None:
        points, player = self.values.codes(statement.args)
        call, who = ("score_team", f"TEAM_OF[{player}]") if self.module.checked.teams else ("score", player)
        self.out.line(as_call(call, "s", points, who, repr(statement.subject)))

    def _next(self, statement: Statement) -> None:
        self.out.line(f"{self.module.names.of(statement.subject, 'next', statement.subject)}(s)")

    def _start_here(self, statement: Statement) -> None:
        with self.out.block("if MARKING:"):
            self.out.line(f"mark_start(s, {statement.subject!r})")

    def _guess(self, statement: Statement) -> None:
        self.function.write(statement.subject, f"GUESSES.pick({self.values.code(statement.args[0])})")

    def _expect(self, statement: Statement) -> None:
        (test,) = statement.args
        if test.op == "and":
            self.block([Statement("expect", statement.span, (side,)) for side in test.args])
            return
        sides = test.args if test.op in ("is", "compare") and test.args[0].type.kind == "number" else ()
        self.out.line(as_call("expect", *self.values.codes([test, *sides])))

    def _call_runtime(self, statement: Statement) -> None:
        self.out.line(as_call(statement.op, "s", *self.values.codes(statement.args)))

    _put = _shuffle = _deal = _hand_over = _report = _snapshot = _call_runtime
