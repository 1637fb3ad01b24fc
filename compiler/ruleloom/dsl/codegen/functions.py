"""The functions of the generated module, and the locals that outlive one of them.

A procedure that waits is cut into several functions. A local that one sets and another reads is also kept in a slot
of the state: each function loads it first, and writes it through. Which locals those are is known only once all has
been written, so the module is written twice.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ruleloom.dsl.analysis.ir import Checked, Local, Reads, Routine
from ruleloom.dsl.analysis.types import CELL, NONE, set_of
from ruleloom.dsl.codegen.writer import CodeWriter, Names
from ruleloom.dsl.syntax.tree import Span

_PREFIXES = {"define": "get", "procedure": "do", "formula": "ask", "test": "ask"}
_INLINED = 90  # parts of a routine
_DEEPEST = 6


class Module:
    def __init__(self, checked: Checked, draft: Module | None = None) -> None:
        self.checked = checked
        self.kept: dict[Local, Routine] = draft.loaded if draft else {}
        self._own: dict[object, Local] = draft._own if draft else {}
        self.loaded: dict[Local, Routine] = {}
        self.names = Names()
        self.functions = CodeWriter()
        self.steps = CodeWriter()
        self.step_names: list[str] = []
        self.any_time: list[str] = []
        self.bound: dict[str, str] = {}  # globals that the box settles, with their values
        self.bound_last: dict[str, str] = {}  # those that need the others
        self.members: dict[str, int] = {}
        self.written: set[str] = set()
        self._locals: dict[Routine, Names] = {}

    def routine_name(self, routine: Routine) -> str:
        return self.names.of(routine, _PREFIXES.get(routine.kind, routine.kind), routine.name)

    def slot(self, local: Local, routine: Routine) -> str:
        return self.names.of(local, "IN", f"{routine.name}_{local.name}")

    def local_name(self, local: Local, routine: Routine) -> str:
        return self._locals.setdefault(routine, Names()).of(local, "v", local.name)

    def own_local(self, owner: object, name: str) -> Local:
        """A local that the spec does not name; it is the same in both writings."""
        return self._own.setdefault(owner, Local(name, NONE))

    def bind(self, key: object, prefix: str, name: str, value: str) -> str:
        found = self.names.of(key, prefix, name)
        self.bound.setdefault(found, value)
        return found

    @contextmanager
    def function(
        self, routine: Routine, name: str, span: Span, given: Sequence[str], parameters: Sequence[Local] = ()
    ) -> Iterator[Function]:
        function = Function(self, routine)
        function.out.span = span
        function.set.update(parameters)
        yield function
        out = CodeWriter()
        out.span = span
        out.line()
        out.line()
        if name == self.routine_name(routine) and is_tabled(routine):
            out.line("@lru_cache(maxsize=4096)")
        names = [*given, *(self.local_name(local, routine) for local in parameters)]
        with out.block(f"def {name}({', '.join(names)}):  # {span.file!a}, line {span.line}"):
            for local in function.loads:
                out.line(f"{self.local_name(local, routine)} = s[{self.slot(local, routine)}]")
            out.extend(function.out)
        self.functions.extend(out)


class Function:
    def __init__(self, module: Module, routine: Routine) -> None:
        self.module = module
        self.routine = routine
        self.out = CodeWriter()
        self.set: set[Local] = set()  # those that surely have a value at this point
        self.loads: dict[Local, None] = {}
        self.inlines = True
        self.bits: dict[str, str] = {}  # the code of an item, and the local that holds it as a set
        self._aliases: dict[Local, str] = {}

    def has_room(self, routine: Routine) -> bool:
        """Whether a routine may be written out here in place of a call, which costs as much as a few lines do."""
        return self.inlines and routine.size <= _INLINED and self.out.depth + routine.loops < _DEEPEST

    def give(self, parameter: Local, code: str) -> None:
        """Pass a value to a routine that is being written out here."""
        if code.isidentifier():
            self._aliases[parameter] = code
        else:
            self._aliases.pop(parameter, None)
            self.write(parameter, code)

    def read(self, local: Local) -> str:
        if local in self._aliases:
            return self._aliases[local]
        if local not in self.set:
            self.loads[local] = None
            self.module.loaded[local] = self.routine
        return self.module.local_name(local, self.routine)

    def target(self, local: Local) -> str:
        self.set.add(local)
        return self.module.local_name(local, self.routine)

    def write(self, local: Local, value: str) -> None:
        name = self.target(local)
        targets = [name] if name != value else []
        if local in self.module.kept:
            targets.append(f"s[{self.module.slot(local, self.routine)}]")
        if targets:
            self.out.line(" = ".join([*targets, value]))

    @contextmanager
    def branch(self, heading: str) -> Iterator[None]:
        before = set(self.set)
        with self.out.block(heading):
            yield
        self.set = before


def takes_state(routine: Routine) -> bool:
    if routine.kind == "test":
        return False
    return routine.kind != "define" or routine.reads == Reads.POSITION


def is_tabled(routine: Routine) -> bool:
    """A `define` that cannot see the position is worked out once for each of the few things it can be asked."""
    varied = any(local.type == set_of(CELL) for local in routine.parameters)
    return routine.kind == "define" and routine.reads < Reads.POSITION and not varied
