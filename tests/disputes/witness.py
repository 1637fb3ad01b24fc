"""Plays simulated games, and answers a dispute's questions from the true position."""

import random
from typing import NamedTuple
from unittest import mock

from ruleloom.disputes import ask, settle
from ruleloom.disputes.facts import SCORE, BoxColumn, FactKey
from ruleloom.disputes.interview import Interview
from ruleloom.dsl.analysis.ir import Holding, ZoneNode
from ruleloom.model import parse_type
from ruleloom.play.simulate import Simulation
from ruleloom.referee import log_writer
from ruleloom.referee.search.walker import Move
from ruleloom.runtime import hidden
from ruleloom.runtime.state import STEP, run_on
from ruleloom.runtime.values import members, nth, position


class Case(NamedTuple):
    rule: str  # of the step
    s: list  # as the table would describe it: before any step that it does not see
    names: dict  # the latest value of each local and each event's detail
    move: Move
    after: list
    guard: dict | None  # that refuses the move


class WatchedGame(Simulation):
    """`cases` has each step's real move, and a random form of each verb on offer there."""

    def __init__(self, setup, seed):
        self.cases, self._names, self._seen, self._chance = [], {}, None, random.Random(seed)
        slots = [(name.split("_"), slot) for name, slot in setup.machine.module.items() if name.startswith("IN_")]
        self._slots = [("_".join(words[-n:]), slot) for words, slot in slots for n in (1, 2)]  # IN_routine_local
        super().__init__(setup, seed)

    def _step(self, s):
        held = {name: s[slot] for name, slot in self._slots if s[slot] is not None}
        self._names = names = self._names | held
        count, after = len(self.played), super()._step(s)
        played = [event.move for event in self.played[count:]]
        tried = [
            start._replace(details=tuple(map(self._chance.choice, self._machine.domains[start.verb])))
            for _, start in self._walker.offers(s)
        ]
        for move in played + tried:
            # A dispute seats its player first, unless the seats have names.
            if s[STEP].takes[move.verb] and (not move.who or self.setup.rules["types"]["Player"]["members"]):
                refusal = run_on(end := s[:], s[STEP].takes[move.verb](end, move.who, move.details))
                if refusal != 0:
                    guard = refusal and self.setup.rules["guards"][refusal - 1]
                    self.cases.append(Case(s[STEP].rule, self._seen or s, names, move, end, guard))
        for move in played:
            if any(offer.inferred for offer in s[STEP].offers):
                self._seen = s
            elif s[STEP].rule != "send-ring":  # the dog's run goes on after a duck is sent off
                self._seen = None
            details = [detail["name"] for detail in self._verbs[move.verb]["details"]]
            self._names = names | dict(zip(details, move.details, strict=True))
        return after


class Witness:
    """Without a box, a dispute has rows of its own. Each is matched with a true row when it first comes up."""

    def __init__(self, setup, case):
        self.setup, self.case, self.rows = setup, case, {}

    def inquire(self, box):
        setup, settings, witness = self.setup, self.setup.settings, self
        real_read = settle.read_event

        class Answering(Interview):
            def ask(self, key, make_prompt):
                if key not in self.known and not self._quiet:
                    prompt = make_prompt()
                    self._given = Interview({prompt.name: witness.answer(key, prompt)}, self.voice)._given
                    prompt.aliases = [prompt.name]
                    return super().ask(key, lambda: prompt)
                return super().ask(key, make_prompt)

        def read_event(table, text):
            self.table, event = table, real_read(table, text)
            details = setup.rules["verbs"][event.verb]["details"]
            for detail, value, true in zip(details, event.details, self.case.move.details, strict=True):
                self.rows[parse_type(detail["type"])[2], value] = true
            return event

        names = log_writer.default_names(setup)
        event = log_writer.event_line(setup, self.case.move, names, setup.game.voice("en"))
        table = {"players": settings.players, "variant": settings.variant, "readings": settings.readings}
        with mock.patch.multiple(settle, Interview=Answering, read_event=read_event):
            return ask(setup.game, event, box=box, board=setup.board if box else None, **table)

    def true_row(self, type, value):
        if type not in self.table.open_types or value is None:
            return value
        if (type, value) in self.rows:
            return self.rows[type, value]
        ids, id = list(self.setup.components.ids[type]), self.table.components.ids[type][value]
        if type == "Route":
            card, number = (self.table.components.cells[type, key][value] for key in ("card", "route"))
            cells = self.setup.components.cells
            return list(zip(cells[type, "card"], cells[type, "route"], strict=True)).index(
                (self.true_row("Card", card), number)
            )
        return ids.index(id) if id in ids else -1

    def answer(self, key, prompt):
        if key == "verb":
            return self.setup.rules["verbs"][self.case.move.verb]["id"]
        if not isinstance(key, FactKey):
            rule = self.case.rule
            return rule if key[0] == "moment" and rule in key else "?"
        value, type = self.truth(key), key.answer_type
        if type.collection:
            return [self.option(prompt, type.item.name, item) for item in value]
        return value if prompt.bounds else self.option(prompt, type.name, value)

    def option(self, prompt, type, true):
        for option in prompt.options:
            if self.true_row(type, option.value) == true:
                return option.id
        spare = prompt.options[-1 - (prompt.options[-1].value is None)]
        assert self.table.is_spare(type, spare.value), f"{prompt.name} does not offer the truth, {true}"
        self.rows[type, spare.value] = true
        return spare.id

    def truth(self, fact):
        s, source, machine, cells = self.case.s, fact.source, self.setup.machine, self.setup.components.cells
        owner = self.true_row(fact.owner_type, fact.owner)
        if isinstance(source, ZoneNode):
            (zone,) = (zone for zone in machine.zones if (zone.name, zone.owner) == (source.name, owner))
            whole = [None] * s[zone.size] if fact.part == "count" else hidden.contents(s, zone)
        elif isinstance(source, Holding):
            whole = s[self.slot(source, owner)]
        elif isinstance(source, BoxColumn) and source in cells:
            whole = None if owner == -1 else cells[source][owner]
        elif isinstance(source, BoxColumn):  # how many rows one component has
            whole = list(cells[source.name[:-1].title(), source.type.lower()]).count(owner)
        else:
            whole = machine.scores(s)[owner] if source == SCORE else self.case.names[source.name]
        if fact.type.kind == "set":
            whole = members(whole)
        if fact.part in ("whole", "count", "nth"):
            return whole if fact.part == "whole" else len(whole) if fact.part == "count" else nth(whole, fact.item)
        item = self.true_row(fact.type.item.name, fact.item)
        return item in whole if fact.part == "has" else position(item, whole)

    def slot(self, holding, owner):
        index = [other for other in self.table.checked.holdings if other.name == holding.name].index(holding)
        return self.setup.machine.module[f"AT_{holding.name}" + (f"_{index + 1}" if index else "")] + (owner or 0)
