"""Statements that never wait, as plain Python."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ruleloom.dsl.analysis.flow import expression_depth, loop_depth
from ruleloom.dsl.analysis.ir import Expr, Routine, Statement, walk
from ruleloom.dsl.codegen.expressions import BURNS_FROM, Values
from ruleloom.dsl.codegen.functions import Function, is_tabled

Jump = Callable[[Function], None]


def saying(line: str) -> Jump:
    return lambda function: function.out.line(line)


class Exits(NamedTuple):
    """How `stop` and `return` are written."""

    stop: Jump
    leave: Jump


PLAIN = Exits(saying("return None"), saying("return None"))


class Plain:
    def __init__(self, function: Function, exits: Exits = PLAIN) -> None:
        self.function = function
        self.out = function.out
        self.values = Values(function)
        self.exits = exits

    def block(self, statements: list[Statement]) -> None:
        for statement in statements:
            self.out.span = statement.span
            getattr(self, f"_{statement.op}")(statement)

    def _args(self, statement: Statement) -> list[str]:
        return [self.values.code(arg) for arg in statement.args]

    def _let(self, statement: Statement) -> None:
        (value,) = statement.args
        if value.op == "call" and len(value.value.body) > 1 and not is_tabled(value.value):
            *steps, last = value.value.body
            if last.op == "return" and self._write_out(value.value, value.args, steps):
                (value,) = last.args
        self.function.write(statement.subject, self.values.code(value))

    def _write_out(self, routine: Routine, args: tuple[Expr, ...], statements: list[Statement]) -> bool:
        """Write a short routine's statements in place of a call, if they have one way out."""
        if not self.function.has_room(routine) or any(inner.op == "return" for inner in walk(statements)):
            return False
        self.out.line(f"# {routine.name}")
        for parameter, code in zip(routine.parameters, [self.values.code(arg) for arg in args], strict=True):
            self.function.give(parameter, code)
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
            self.out.line(f"{self.values.code(place)} = {code if floor is None else f'max({code}, {floor})'}")

    def _perform(self, statement: Statement) -> None:
        if self._write_out(statement.subject, statement.args, statement.subject.body):
            return
        call = f"{self.function.module.routine_name(statement.subject)}({', '.join(['s', *self._args(statement)])})"
        if statement.refuses:
            with self.out.block(f"if refusal := {call}:"):
                self.out.line("return refusal")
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
        with self.function.branch(f"if {self.values.test(statement.args[0], False)}:"):
            self.block(statement.blocks[0])

    def _for(self, statement: Statement) -> None:
        items, *tests = statement.args
        with self._each(statement, items):
            if max([loop_depth(statement.blocks[0]), *map(expression_depth, tests)]) >= BURNS_FROM:
                self.out.line("BUDGET.burn()")
            for test in tests:
                with self.out.block(f"if {self.values.test(test, False)}:"):
                    self.out.line("continue")
            self._loop_body(statement)

    @contextmanager
    def _each(self, statement: Statement, items: Expr) -> Iterator[None]:
        function, out = self.function, self.out
        if items.op != "lines_through":
            source = self.values.code(items)
            with function.branch(f"for {function.target(statement.subject)} in {source}:"):
                yield
            return
        # Walk the rays here, and build no list of lines.
        cell, filled = map(self.values.code, items.args)
        function.module.bound.setdefault("RAYS", "BOARD.lines")
        out.line(f"near, rays = RAYS[{cell}]")
        if not filled.isidentifier() or any(
            inner.op == "assign" and inner.args[0].value is items.args[1].value for inner in statement.walk()
        ):
            out.line(f"filled_{out.depth} = {filled}")
            filled = f"filled_{out.depth}"
        line, bit = function.target(statement.subject), f"beyond_{out.depth}"
        with function.branch(f"for ray in rays[{filled} & near]:"):
            with out.block(f"for {bit}, {line} in ray:"), out.block(f"if not {filled} & {bit}:"):
                out.line("break")
            with out.block("else:"):
                out.line("continue")
            function.bits[f"{line}[1]"] = bit
            yield
            del function.bits[f"{line}[1]"]

    def _while(self, statement: Statement) -> None:
        with self.function.branch("for _ in BUDGET.rounds():"):
            for test in statement.args:
                with self.out.block(f"if {self.values.test(test, False)}:"):
                    self.out.line("break")
            self._loop_body(statement)

    def _loop_body(self, statement: Statement) -> None:
        Plain(self.function, self.exits._replace(stop=saying("break"))).block(statement.blocks[0])

    def _stop(self, statement: Statement) -> None:
        self.exits.stop(self.function)

    def _return(self, statement: Statement) -> None:
        if statement.args:
            self.out.line(f"return {self.values.code(statement.args[0])}")
        else:
            self.exits.leave(self.function)

    def _require(self, statement: Statement) -> None:
        code = statement.subject
        test, *values = statement.args
        rule = self.function.module.checked.rules["guards"][code - 1]["rule"]
        with self.out.block(f"if {self.values.test(test, False)}:  # {rule}"):
            heard = ", ".join([str(code), *map(self.values.code, values)])
            with self.out.block(f"if not s[RECORDER] or s[RECORDER]({heard}):"):
                self.out.line(f"return {code}")

    def _score(self, statement: Statement) -> None:
        self.out.line(f"score(s, {', '.join(self._args(statement))}, {statement.subject!r})")

    def _next(self, statement: Statement) -> None:
        self.out.line(f"{self.function.module.names.of(statement.subject, 'next', statement.subject)}(s)")

    def _expect(self, statement: Statement) -> None:
        (test,) = statement.args
        if test.op == "and":
            self.block([Statement("expect", statement.span, (side,)) for side in test.args])
            return
        numbers = test.op in ("is", "compare") and test.args[0].type.kind == "number"
        self.out.line(f"expect({', '.join(map(self.values.code, (test, *(test.args if numbers else ()))))})")

    def _put(self, statement: Statement) -> None:
        self.out.line(f"{statement.op}({', '.join(['s', *self._args(statement)])})")

    _shuffle = _deal = _report = _put
