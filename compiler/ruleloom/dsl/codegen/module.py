"""The whole of `referee.py`."""

from __future__ import annotations

from collections.abc import Iterable

from ruleloom.dsl.analysis.ir import Checked, Routine
from ruleloom.dsl.codegen.continuations import Waiting
from ruleloom.dsl.codegen.expressions import Values, every
from ruleloom.dsl.codegen.functions import Function, Module, takes_state
from ruleloom.dsl.codegen.statements import Plain
from ruleloom.dsl.codegen.writer import CodeWriter, as_tuple
from ruleloom.dsl.syntax.tree import Span
from ruleloom.runtime.state import POINTS

_SCORING = ("final", "running", "winners")
_ROLES = ("play", *_SCORING, "progress", "off_turn", "valid_box", "needs", "view", "example", "applies")
_OPENING = '''"""The referee of {id}, rules {fingerprint}. Generated: change the spec, not this file.

`s` is the position, one flat list. An `on_` function takes an event: it gives the number of the guard that refuses it,
or runs on to the next step. Load this once for each table, then call `bind_settings` and `bind_box`.
"""

from functools import lru_cache

from ruleloom.runtime.components import Slots
from ruleloom.runtime.hidden import contents, deal, last_moved, lies_in, put, reveal, reveal_none, shuffle
from ruleloom.runtime.state import RECORDER, NOT_ON_OFFER, POINTS, STEP, Offer, Step, can, end_game, only_form
from ruleloom.runtime.state import every_form, report, score
from ruleloom.runtime.values import LoopBudget, among, as_set, bits, expect, first, joined, members, nth, position
from ruleloom.runtime.values import times, without

BUDGET = LoopBudget()'''


def python_source(checked: Checked) -> str:
    return _write(Module(checked, _routines(Module(checked))))


def _routines(module: Module) -> Module:
    for routine in module.checked.routines:
        if routine.pauses or routine.kind in ("play", "example"):
            Waiting(module, routine).write()
            continue
        name, given = module.routine_name(routine), ["s"] * takes_state(routine)
        with module.function(routine, name, routine.span, given, routine.parameters) as function:
            Plain(function).block(routine.body)
    return module


def _write(module: Module) -> str:
    rules = module.checked.rules
    _routines(module)
    first_local = POINTS + rules["players"][1]
    owners = list(dict.fromkeys(module.kept.values()))
    slots = [module.slot(local, owner) for owner in owners for local, its in module.kept.items() if its is owner]
    binding = _Binding(module, first_local + len(slots))
    out = CodeWriter()
    _text(out, _OPENING.format(id=rules["id"], fingerprint=rules["fingerprint"]))
    _section(out, "Members of enums", (f"{name} = {index}" for name, index in module.members.items()))
    _section(
        out, "Slots of the locals that outlive a step", (f"{n} = {first_local + at}" for at, n in enumerate(slots))
    )
    out.extend(binding.out)
    out.extend(module.functions)
    out.line()
    _section(out, "The steps at which the game waits", ())
    out.extend(module.steps)
    _listing(out, "STEPS = [", module.step_names, "]")
    _listing(out, "ANY_TIME = [", module.any_time, "]")
    hooks = {role: module.checked.hooks.get(role, []) for role in _ROLES}
    with out.block("HOOKS = {"):
        for role, pairs in hooks.items():
            _listing(out, f"{role!r}: [", [f"({key!r}, {module.routine_name(one)})" for key, one in pairs], "],")
    out.line("}")
    counters = [
        holding for holding in module.checked.holdings if holding.name in rules["counters"] and not holding.owner
    ]
    out.line(f"COUNTERS = {[module.names.of(holding, 'AT', holding.name) for holding in counters]!r}")
    places = [f"{line}: {place!a}" for line, place in out.line_map().items()]
    _section(out, "From each of these lines on, the file and line of the spec", ())
    _listing(out, "LINES = {", [", ".join(places[at : at + 3]) for at in range(0, len(places), 3)], "}")
    return out.text()


def _text(out: CodeWriter, text: str) -> None:
    for line in text.split("\n"):
        out.line(line)


def _section(out: CodeWriter, title: str, lines: Iterable[str]) -> None:
    _text(out, "\n".join(["", f"# {title}", *lines]))


def _listing(out: CodeWriter, opening: str, items: list[str], closing: str) -> None:
    if not items:
        out.line(opening + closing)
        return
    with out.block(opening):
        for item in items:
            out.line(f"{item},")
    out.line(closing)


class _Binding:
    """The functions that settle the module's globals for one table."""

    def __init__(self, module: Module, fixed_slots: int) -> None:
        self.module = module
        self.checked = module.checked
        self.out = CodeWriter()
        play = self.checked.hooks["play"][0][1]
        self.out.span = Span(play.span.file, 1, 1)
        self.values = Values(Function(module, Routine("binding", "binding", self.out.span)))
        self._places: dict[str, Span | None] = {}  # so that a fault in a constant has its line
        self._settings()
        self._box(fixed_slots)
        self._counters()
        self._function("points_of(s, player)", {}, self._points())

    def _function(self, heading: str, settled: dict[str, str], ending: list[str]) -> None:
        _text(self.out, "\n")
        names = list(settled)
        with self.out.block(f"def {heading}:"):
            for at in range(0, len(names), 4):
                self.out.line(f"global {', '.join(names[at : at + 4])}")
            usual = self.out.span
            for name, value in settled.items():
                self.out.span = self._places.get(name) or usual
                _text(self.out, f"{name} = {value}")
            self.out.span = usual
            _text(self.out, "\n".join(ending))

    def _points(self) -> list[str]:
        running = [f"{self.module.routine_name(one)}(s, player)" for _, one in self.checked.hooks.get("running", ())]
        return ["return " + " + ".join(["s[POINTS + player]", *running])]

    def _settings(self) -> None:
        module, rules, code = self.module, self.checked.rules, self.values.code
        settled = {"PLAYERS": "players", every(module, "Player"): "tuple(range(players))"}
        settled["CLOCKWISE"] = "[tuple(range(seat, players)) + tuple(range(seat)) for seat in range(players)]"
        enums = {name: len(kind["members"]) for name, kind in rules["types"].items() if kind["kind"] == "enum"}
        settled["BIT"] = f"bits({max([rules['players'][1], *enums.values()])})"
        for name in [*(["variant"] if rules["variants"] else []), *(reading["id"] for reading in rules["readings"])]:
            settled[module.names.of(name, "SET", name)] = f"settings[{name!r}]"
        settled |= {every(module, name): f"tuple(range({size}))" for name, size in enums.items() if name[0].isupper()}
        settled |= {module.names.of(name, "K", name): code(value) for name, value in self.checked.constants.items()}
        for name, value in self.checked.constants.items():
            self._places[module.names.of(name, "K", name)] = self.checked.places.get(value)
        ending = CodeWriter()
        constants = [f"{name!r}: {module.names.of(name, 'K', name)}" for name in rules["constants"]]
        _listing(ending, "constants = {", constants, "}")
        _listing(ending, "conditions = [", [code(test) for test in self.checked.conditions], "]")
        self._function("bind_settings(settings, players)", settled, [ending.text() + "return constants, conditions"])

    def _box(self, fixed_slots: int) -> None:
        module, checked, code = self.module, self.checked, self.values.code
        settled = {"BOX": "box", "SLOTS": f"Slots({fixed_slots}, PLAYERS)"}
        if checked.rules["board"]:
            settled |= {"BOARD": "box.board", "CELLS": "BOARD.cells", "NEIGHBOURS": "BOARD.neighbours"}
        settled |= {every(module, name): code(values) for name, values in checked.ranges.items()}
        for name, kind in checked.rules["types"].items():
            if kind["kind"] in ("row", "numbered", "cell"):
                settled[every(module, name)] = f"box.every({name!r})"
        for piece in checked.pieces:
            name = piece.type.name
            parts = ", ".join(f"{part.name!r}: {every(module, part.type)}" for part in piece.parts)
            in_play = module.routine_name(piece.in_play) if piece.in_play else None
            settled[module.names.of(piece.type, "PIECE", name)] = f"box.pieces({name!r}, {{{parts}}}, {in_play})"
            settled[every(module, name)] = f"box.every({name!r})"
        settled["BIT"] = "bits(max([len(BIT), *map(len, box.ids.values())]))"
        state = self._state()
        domains = CodeWriter()
        details = [
            as_tuple(
                [
                    self._domain(code(values), detail["when"])
                    for values, detail in zip(each, verb["details"], strict=True)
                ]
            )
            for each, verb in zip(checked.domains, checked.rules["verbs"], strict=True)
        ]
        _listing(domains, "[", details, "]")
        settled |= {**module.bound, **state, "DOMAINS": domains.text().rstrip()}
        settled |= module.bound_last
        self._function("bind_box(box)", settled, ["return SLOTS, DOMAINS"])

    def _domain(self, values: str, when: int | None) -> str:
        if when is None:
            return values
        return f"{values} if ({self.values.test(self.checked.conditions[when])}) else {values}[:1]"

    def _state(self) -> dict[str, str]:
        module, settled = self.module, {}
        for holding in self.checked.holdings:
            self._places[module.names.of(holding, "AT", holding.name)] = self.checked.places.get(holding.start)
            count = f", len({every(module, holding.owner)})" if holding.owner else ""
            settled[module.names.of(holding, "AT", holding.name)] = (
                f"SLOTS.add({self.values.code(holding.start)}{count})"
            )
        for zone in self.checked.zones:
            made = f"SLOTS.zone({zone.name!r}, {zone.type.item.name!r}, {zone.type.kind == 'face-up'}"
            owned = f"[{made}, owner) for owner in {every(module, zone.owner)}]" if zone.owner else f"{made})"
            settled[module.names.of(zone, "ZONE", zone.name)] = owned
        return settled

    def _counters(self) -> None:
        module = self.module
        for counter in self.checked.rules["counters"]:
            lines = []
            for holding in self.checked.holdings:
                slot = module.names.of(holding, "AT", holding.name)
                if holding.name == counter and not holding.owner:
                    lines.append(f"s[{slot}] += 1")
                elif holding.lifetime == counter:
                    span = f"{slot} : {slot} + len({every(module, holding.owner)})" if holding.owner else slot
                    lines.append(f"s[{span}] = SLOTS.start[{span}]")
            self._function(f"{module.names.of(counter, 'next', counter)}(s)", {}, lines)
