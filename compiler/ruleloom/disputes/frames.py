"""Values that are worked out only when read, and the names and changes that they are worked out from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from ruleloom.disputes.logic import checked_spec
from ruleloom.dsl.analysis.ir import Expr, Local, Routine
from ruleloom.dsl.codegen.expressions import ExpressionWriter
from ruleloom.dsl.codegen.functions import Function, Module
from ruleloom.dsl.syntax.tree import Span
from ruleloom.game.setup import Setup
from ruleloom.runtime import values

PENDING = object()
ALL = object()


@dataclass(eq=False)
class Deferred:
    """An expression in its frame, or else a function that gives the value."""

    expr: Expr | None = None
    frame: "Frame | None" = None
    compute: Callable[[], Any] | None = None
    value: Any = PENDING
    assumed: bool = False  # the value rests on an `assume`


@dataclass
class Frame:
    """Both mappings are replaced rather than changed, so that a copy keeps the moment at which it was made.

    `changes` holds what the event has assigned, by variable and owner. The owner ALL stands for every owner.
    """

    names: Mapping[Local, Deferred] = field(default_factory=dict)
    changes: Mapping[tuple[object, object], Deferred] = field(default_factory=dict)

    def bind(self, local: Local, value: Deferred) -> None:
        self.names = {**self.names, local: value}

    def change(self, variable: object, owner: object, value: Deferred) -> None:
        kept = {key: old for key, old in self.changes.items() if owner is not ALL or key[0] != variable}
        self.changes = {**kept, (variable, owner): value}

    def changed(self, variable: object, owner: object) -> Deferred | None:
        return self.changes.get((variable, owner)) or self.changes.get((variable, ALL))

    def defer(self, expr: Expr) -> Deferred:
        return self.names[expr.value] if expr.op == "local" else Deferred(expr, replace(self))

    def calling(self, routine: Routine, args: tuple[Expr, ...]) -> "Frame":
        return Frame(dict(zip(routine.parameters, map(self.defer, args), strict=True)), self.changes)


@lru_cache(maxsize=4096)
def primitive(expr: Expr, setup: Setup) -> Callable[..., Any]:
    """One operation as a function of its arguments. It is the code that the generated referee has for it."""
    span = Span("", 1, 1)
    function = Function(Module(checked_spec(setup.game)), Routine("formula", "primitive", span), span)
    arguments = [Local(f"a{index}", arg.type) for index, arg in enumerate(expr.args)]
    names = ", ".join(map(function.target, arguments))
    operation = replace(expr, args=tuple(Expr("local", local.type, value=local) for local in arguments))
    code = f"lambda {names}: {ExpressionWriter(function).code(operation)}"
    result: Callable[..., Any] = eval(code, {**vars(values), **setup.machine.module})
    return result
