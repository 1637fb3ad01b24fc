"""The generated functions that set the module's globals for one table, and those that advance a counter."""

import textwrap

from ruleloom.dsl.analysis.ir import Expr, ListDetail, Routine
from ruleloom.dsl.codegen.expressions import ExpressionWriter
from ruleloom.dsl.codegen.functions import Function, Module
from ruleloom.dsl.codegen.wrapping import WIDTH
from ruleloom.dsl.codegen.writer import CodeWriter, as_call, as_dict, as_list, as_tuple
from ruleloom.dsl.syntax.tree import Span


class Binding:
    def __init__(self, module: Module, fixed_slots: int) -> None:
        self.module = module
        self.checked = module.checked
        _, play = self.checked.hooks["play"][0]
        self._span = Span(play.span.file, 1, 1)
        self.out = CodeWriter(self._span)
        self.values = ExpressionWriter(Function(module, Routine("binding", "binding", self._span), self._span))
        self._places: dict[str, Span | None] = {}  # by global, so that a fault in a constant has its line
        self._settings()
        self._box(fixed_slots)
        self._counters()
        running = [f"{module.routine_name(score)}(s, player)" for _, score in self.checked.hooks.get("running", ())]
        total = " + ".join(["s[POINTS + player]", *running])
        self._function("A player's score so far", "points_of(s, player)", {}, [f"return {total}"])

    def _function(self, comment: str, heading: str, assigned: dict[str, str], ending: list[str]) -> None:
        """Write a function that assigns some globals, and then runs the `ending` lines."""
        self.out.line("", "", f"# {comment}")
        with self.out.block(f"def {heading}:"):
            for names in textwrap.wrap(", ".join(assigned), WIDTH - len("    global "), break_long_words=False):
                self.out.line(f"global {names.removesuffix(',')}")
            for name, value in assigned.items():
                self.out.span = self._places.get(name) or self._span
                self.out.line(f"{name} = {value}")
            self.out.span = self._span
            self.out.line(*ending)

    def _settings(self) -> None:
        module, rules, code = self.module, self.checked.rules, self.values.code
        enums = {name: len(kind["members"]) for name, kind in rules["types"].items() if kind["kind"] == "enum"}
        assigned = {
            "PLAYERS": "players",
            module.all_of("Player"): "tuple(range(players))",
            "CLOCKWISE": "[tuple(range(seat, players)) + tuple(range(seat)) for seat in range(players)]",
            "BIT": f"bits({max([rules['players'][1], *enums.values()])})",
        }
        settings = ["variant"] if rules["variants"] else []
        for name in settings + [reading["id"] for reading in rules["readings"]]:
            assigned[module.names.of(name, "SET", name)] = f"settings[{name!r}]"
        assigned |= {module.all_of(name): f"tuple(range({size}))" for name, size in enums.items() if name[0].isupper()}
        for name, value in self.checked.constants.items():
            constant = module.names.of(name, "K", name)
            assigned[constant] = code(value)
            self._places[constant] = self.checked.places.get(value)
        if teams := self.checked.teams:
            assigned["TEAM_OF"] = f"teams_by_seat({code(teams)}, players)"
            self._places["TEAM_OF"] = self.checked.places.get(teams)
        ending = [
            f"constants = {as_dict({name: module.names.of(name, 'K', name) for name in rules['constants']})}",
            f"conditions = {as_list(map(code, self.checked.conditions))}",
            "return constants, conditions",
        ]
        self._function("Sets what depends on the table", "bind_settings(settings, players)", assigned, ending)

    def _box(self, fixed_slots: int) -> None:
        module, checked = self.module, self.checked
        assigned = {"BOX": "box", "SLOTS": f"Slots({fixed_slots}, PLAYERS)"}
        if checked.rules["board"]:
            assigned |= {"BOARD": "box.board", "CELLS": "BOARD.cells", "NEIGHBOURS": "BOARD.neighbours"}
        assigned |= {module.all_of(name): self.values.code(values) for name, values in checked.ranges.items()}
        for name, kind in checked.rules["types"].items():
            if kind["kind"] in ("row", "numbered", "cell"):
                assigned[module.all_of(name)] = f"box.every({name!r})"
        for piece in checked.pieces:
            name = piece.type.name
            parts = as_dict({part.name: module.all_of(part.type) for part in piece.parts})
            in_play = module.routine_name(piece.in_play) if piece.in_play else None
            assigned[module.names.of(piece.type, "PIECE", name)] = f"box.pieces({name!r}, {parts}, {in_play})"
            assigned[module.all_of(name)] = f"box.every({name!r})"
        assigned["BIT"] = "bits(max([len(BIT), *map(len, box.ids.values())]))"
        maps, state, domains = self._maps(), self._state(), self._domains()  # first, as they may add to `module.bound`
        assigned |= {**module.bound, **maps, **state, "DOMAINS": domains, **module.bound_last}
        self._function("Sets what depends on the box", "bind_box(box)", assigned, ["return SLOTS, DOMAINS"])

    def _maps(self) -> dict[str, str]:
        module, assigned = self.module, {}
        for places, found in self.checked.maps.items():
            listed = [module.all_of(type) for type in (places, found.links) if type]
            parts = [f"{name}={self.values.whole_column(part)}" for name, part in found.parts.items()]
            made = as_call("Map", *listed, *parts)
            links = f", {found.links.name!r}" if found.links else ""
            assigned[module.names.of(places, "MAP", places.name)] = f"box.add_map({places.name!r}, {made}{links})"
        return assigned

    def _domains(self) -> str:
        """For each verb, the values of each detail. A detail that is not in use at this table has just one."""
        verbs = []
        for domains, verb in zip(self.checked.domains, self.checked.rules["verbs"], strict=True):
            details = []
            for domain, detail in zip(domains, verb["details"], strict=True):
                several = isinstance(domain, ListDetail)
                values = self._list_domain(domain) if isinstance(domain, ListDetail) else self._values(domain)
                if detail["when"] is not None:
                    in_use = self.values.test(self.checked.conditions[detail["when"]])
                    unused = "ListDomain((), 0, 0)" if several else f"{values}[:1]"
                    values = f"{values} if ({in_use}) else {unused}"
                details.append(values)
            verbs.append(as_tuple(details))
        return as_list(verbs)

    def _values(self, domain: Expr) -> str:
        return self.module.all_of(domain.value) if domain.op == "every" else self.values.code(domain)

    def _list_domain(self, domain: ListDetail) -> str:
        flags = [f"{flag}=True" for flag in ("repeats", "ordered", "unseen") if getattr(domain, flag)]
        lengths = self.values.codes([domain.fewest, domain.most])
        return as_call("ListDomain", self._values(domain.values), *lengths, *flags)

    def _state(self) -> dict[str, str]:
        module, assigned = self.module, {}
        for holding in self.checked.holdings:
            slot = module.names.of(holding, "AT", holding.name)
            count = f", len({module.all_of(holding.owner)})" if holding.owner else ""
            assigned[slot] = f"SLOTS.add({self.values.code(holding.start)}{count})"
            self._places[slot] = self.checked.places.get(holding.start)
        for zone in self.checked.zones:
            arguments = [repr(zone.name), repr(zone.type.item.name), str(zone.type.kind == "face-up")]
            value = as_call("SLOTS.zone", *arguments, *["owner"] * bool(zone.owner), *["ordered=True"] * zone.ordered)
            if zone.owner and zone.owner.kind == "number":
                value = f"ZonesByNumber((owner, {value}) for owner in {module.all_of(zone.owner)})"
            elif zone.owner:
                value = f"[{value} for owner in {module.all_of(zone.owner)}]"
            assigned[module.names.of(zone, "ZONE", zone.name)] = value
        return assigned

    def _counters(self) -> None:
        module = self.module
        for counter in self.checked.rules["counters"]:
            lines = []
            for holding in self.checked.holdings:
                slot = module.names.of(holding, "AT", holding.name)
                if holding.name == counter and not holding.owner:
                    lines.append(f"s[{slot}] += 1")
                elif holding.lifetime == counter:
                    slots = f"{slot} : {slot} + len({module.all_of(holding.owner)})" if holding.owner else slot
                    lines.append(f"s[{slots}] = SLOTS.start[{slots}]")
            comment = f"Starts the next {counter}, and resets the variables that last for one"
            self._function(comment, f"{module.names.of(counter, 'next', counter)}(s)", {}, lines)
