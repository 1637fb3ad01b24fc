"""The functions of the generated module, and the locals that outlive one of them.

A procedure that waits is cut into several functions (see `continuations`). A local that one of them sets and another
reads is also saved in a slot of the state: a function that reads it loads it first, and one that sets it stores it.
Which locals those are is known only once every function has been written, so the module is written twice. The first
writing, the draft, serves only to find them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ruleloom.dsl.analysis.ir import Checked, Local, Reads, Routine
from ruleloom.dsl.analysis.types import CELL, NONE, Type, set_of
from ruleloom.dsl.codegen.writer import CodeWriter, Names, as_call, words_in
from ruleloom.dsl.syntax.tree import Span

_PREFIXES = {"define": "get", "procedure": "do", "formula": "ask", "test": "ask"}
_LARGEST_INLINED = 90  # as `Routine.size` counts
_DEEPEST_INLINED = 6  # Python refuses blocks that nest too deeply
_ASSIGNED_LOCAL = re.compile(r"^( *)(v_\w+) = (?=(s\[IN_\w+\] = )?)", re.MULTILINE)


class Module:
    """The parts of `referee.py`, as they are gathered."""

    def __init__(self, checked: Checked, draft: Module | None = None) -> None:
        self.checked = checked
        self.is_draft = draft is None
        self.loaded: dict[Local, Routine] = {}  # the locals that some function reads without having set them
        self.saved: dict[Local, Routine] = draft.loaded if draft else {}
        self.names = Names()
        self.functions = CodeWriter()
        self.steps = CodeWriter()
        self.step_names: list[str] = []
        self.any_time: list[str] = []
        self.resumes: dict[str, str] = {}  # by start: the function with which `play` goes on from there
        self.bound: dict[str, str] = {}  # globals that `bind_box` sets, with their values
        self.bound_last: dict[str, str] = {}  # those that need the others
        self.members: dict[str, int] = {}
        self.parts: dict[str, int] = {}
        self.queries: set[str] = set()  # the query functions that are already written
        self._internal: dict[object, Local] = draft._internal if draft else {}
        self._locals: dict[Routine, Names] = {}

    def routine_name(self, routine: Routine) -> str:
        return self.names.of(routine, _PREFIXES.get(routine.kind, routine.kind), routine.name)

    def guard(self, number: int) -> str:
        return self.names.of(number, "GUARD", self.checked.rules["guards"][number - 1]["rule"])

    def verb(self, index: int) -> str:
        return self.names.of(index, "VERB", self.checked.rules["verbs"][index]["id"])

    def part(self, record: Type, index: int) -> str:
        name = self.names.of((record, index), "PART", f"{record}_{self.checked.parts[record][index].name}")
        self.parts[name] = index
        return name

    def all_of(self, type: Type | str) -> str:
        return self.names.of(str(type), "ALL", str(type))

    def slot(self, local: Local, routine: Routine) -> str:
        return self.names.of(local, "IN", f"{routine.name}_{local.name}")

    def slots_of(self, routine: Routine) -> list[str]:
        return [self.slot(local, routine) for local, owner in self.saved.items() if owner is routine]

    def local_name(self, local: Local, routine: Routine) -> str:
        return self._locals.setdefault(routine, Names()).of(local, "v", local.name)

    def internal_local(self, owner: object, name: str) -> Local:
        """A local that the spec does not name. It is the same object in both writings."""
        return self._internal.setdefault(owner, Local(name, NONE))

    @contextmanager
    def function(
        self, routine: Routine, name: str, span: Span, given: Sequence[str], parameters: Sequence[Local] = ()
    ) -> Iterator[Function]:
        """Add a function whose body the caller writes. It takes the `given` names, then the spec's `parameters`."""
        function = Function(self, routine, span)
        function.assigned.update(parameters)
        yield function
        if self.is_draft:
            return
        out = CodeWriter(span)
        rule = self.checked.rule_at.get((span.file, span.line))
        place = f"{span.file!a}, line {span.line}"
        out.line("", "", f"# Rule {rule}: {place}" if rule else f"# Outside any rule: {place}")
        if name == self.routine_name(routine) and is_memoised(routine):
            out.line("@lru_cache(maxsize=4096)")
        names = [self.local_name(local, routine) for local in parameters]
        with out.block(f"def {as_call(name, *given, *names)}:"):
            for local in function.loads:
                out.line(f"{self.local_name(local, routine)} = s[{self.slot(local, routine)}]")
            out.extend(function.out)
        _drop_unread_locals(out)
        self.functions.extend(out)


def _drop_unread_locals(out: CodeWriter) -> None:
    """Assign no local that this function never reads. Its value is still worked out, as that may raise a fault."""
    code = out.text()
    unread = {name for _, name, _ in _ASSIGNED_LOCAL.findall(code)} - words_in(_ASSIGNED_LOCAL.sub("", code))
    if not unread:
        return
    for index, (text, span) in enumerate(out.lines):
        if (match := _ASSIGNED_LOCAL.match(text)) and match[2] in unread:
            target = "" if match[3] else "_ = "
            out.lines[index] = (match[1] + target + text[match.end() :], span)


class Function:
    """The body of one function, and what is known of its locals at the line being written."""

    def __init__(self, module: Module, routine: Routine, span: Span) -> None:
        self.module = module
        self.routine = routine
        self.out = CodeWriter(span)
        self.assigned: set[Local] = set()  # those that surely have a value at this point
        self.loads: dict[Local, None] = {}  # an ordered set of those that must come from the state
        self.inlines = True
        self.bits: dict[str, str] = {}  # the code of an item, and the local that already holds it as a set
        self._aliases: dict[Local, str] = {}

    def can_inline(self, routine: Routine) -> bool:
        """Whether a routine may be written out here in place of a call, which costs as much as a few lines do."""
        return self.inlines and routine.size <= _LARGEST_INLINED and self.out.depth + routine.loops < _DEEPEST_INLINED

    def pass_arguments(self, routine: Routine, arguments: list[str]) -> None:
        """Give values to the parameters of a routine that is being inlined."""
        for parameter, code in zip(routine.parameters, arguments, strict=True):
            if code.isidentifier():
                self._aliases[parameter] = code
            else:
                self._aliases.pop(parameter, None)
                self.write(parameter, code)

    def read(self, local: Local) -> str:
        if local in self._aliases:
            return self._aliases[local]
        if local not in self.assigned:
            self.loads[local] = None
            self.module.loaded[local] = self.routine
        return self.module.local_name(local, self.routine)

    def target(self, local: Local) -> str:
        """The name of a local that the caller is about to assign."""
        self.assigned.add(local)
        return self.module.local_name(local, self.routine)

    def write(self, local: Local, value: str) -> None:
        name = self.target(local)
        targets = [name] if name != value else []
        if local in self.module.saved:
            targets.append(f"s[{self.module.slot(local, self.routine)}]")
        if targets:
            self.out.line(" = ".join([*targets, value]))

    def exit_if(self, test: str, jump: str) -> None:
        with self.out.block(f"if {test}:"):
            self.out.line(jump)

    @contextmanager
    def branch(self, heading: str) -> Iterator[None]:
        """A block that may not run, so that what it assigns does not count afterwards."""
        before = set(self.assigned)
        with self.out.block(heading):
            yield
        self.assigned = before


def state_argument(routine: Routine) -> list[str]:
    """`["s"]` if the routine's function takes the position."""
    if routine.kind == "test" or (routine.kind == "define" and routine.reads < Reads.POSITION):
        return []
    return ["s"]


def is_memoised(routine: Routine) -> bool:
    """A `define` that cannot see the position is cached, unless it takes a set of cells, which rarely repeats."""
    takes_cells = any(local.type == set_of(CELL) for local in routine.parameters)
    return routine.kind == "define" and routine.reads < Reads.POSITION and not takes_cells
