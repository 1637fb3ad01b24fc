"""Decides what to ask when an expression reads the position: a whole fact, a part of a list, or nothing at all."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from ruleloom.disputes.facts import Enquiry, FactKey, Prompter
from ruleloom.disputes.frames import PENDING, Deferred, Frame
from ruleloom.disputes.interview import Interview, NotAsked, Prompt, Unknowable
from ruleloom.disputes.logic import ZONES, reads
from ruleloom.disputes.table import DisputedTable
from ruleloom.dsl.analysis.ir import Expr, Hint, Holding, Local, Phrase, Routine
from ruleloom.dsl.analysis.types import list_of
from ruleloom.i18n.message import Message
from ruleloom.runtime.machine import FAULTS
from ruleloom.runtime.values import as_set, members, nth, position


class FactReader(ABC):
    """`need` asks for a setting, by "players" or a reading's id. `run_define` gives the result of a `define`."""

    def __init__(
        self,
        table: DisputedTable,
        interview: Interview,
        need: Callable[[str], None],
        run_define: Callable[[Routine, Frame], Any],
    ) -> None:
        self.table = table
        self.checked = table.checked
        self.interview = interview
        self.need = need
        self.run_define = run_define
        self.prompter = Prompter(table, interview.voice, lambda: need("players"))
        self.trusted: list[Message] = []
        self.assumptions_read = 0
        self.supposing = False  # a name holds a trial value, so no result may be kept
        self._listing = False  # choices are being listed, for which a stand-in's rows will do

    @abstractmethod
    def value(self, expr: Expr, frame: Frame) -> Any:
        """Work out an expression. A hint has expressions of its own, so reading a fact may need this."""

    def force(self, deferred: Deferred) -> Any:
        if deferred.value is not PENDING:
            self.assumptions_read += deferred.assumed
            return deferred.value
        before = self.assumptions_read
        if deferred.compute:
            value = deferred.compute()
        else:
            assert deferred.expr and deferred.frame
            value = self.value(deferred.expr, deferred.frame)
        if not self.supposing:
            deferred.value, deferred.assumed = value, self.assumptions_read > before
        return value

    def if_known(self, expr: Expr, frame: Frame) -> Any:
        """The value if it needs no further question, or else PENDING."""
        with suppress(NotAsked, Unknowable), self.interview.quietly():
            return self.value(expr, frame)
        return PENDING

    def trust(self, what: Message) -> None:
        if what not in self.trusted:
            self.trusted.append(what)

    # Facts, and the spec's hints about them.

    def fact(self, fact: FactKey, scope: Mapping[Local, Deferred] = {}, choices: Sequence[Any] | None = None) -> Any:
        """`scope` has the names that a hint may use."""
        source = (fact.word, fact.type) if isinstance(fact.source, Local) else fact.source
        if assumed := self._assumption(source):
            assert assumed.value
            frame = self._hint_frame(assumed, fact, scope)
            if assumed.phrase:
                self.assumptions_read += 1
                self.trust(self.say(assumed.phrase, frame))
            return self.value(assumed.value, frame)
        hint = self.checked.hints.questions.get((source, fact.part))

        def wording() -> Enquiry:
            if not (hint and hint.phrase):
                return Enquiry(None, choices)
            frame = self._hint_frame(hint, fact, scope)
            listed = self._choices(hint.value, frame) if hint.value else choices
            if listed is not None and choices is not None:
                listed = [value for value in listed if value in choices]
            return Enquiry(self.say(hint.phrase, frame), listed, Message(hint.none) if hint.none else None)

        def prompt() -> Prompt:
            return replace(self.prompter.prompt(fact, wording()), objection=partial(self._objection, fact))

        value, type = self.interview.ask(fact, prompt), fact.answer_type
        if isinstance(value, int) and type.name in self.table.open_types:
            self.prompter.mentioned.append((type.name, value))
        return as_set(value) if type.kind == "set" else value

    def _objection(self, fact: FactKey, value: object) -> Message | None:
        """The first of the spec's `impossible` lines that this answer would make true. It asks nothing."""
        known = self.interview.known
        kept = self.prompter.mentioned[:], self.trusted[:], self.assumptions_read
        known[fact] = value
        try:
            for test, phrase in self.checked.hints.impossible:
                for frame in self._cases(test, phrase):
                    with suppress(NotAsked, Unknowable, *FAULTS), self.interview.quietly():
                        if self.value(test, frame):
                            return self.say(phrase, frame)
            return None
        finally:
            del known[fact]
            self.prompter.mentioned, self.trusted, self.assumptions_read = kept

    def _cases(self, test: Expr, phrase: Phrase) -> Iterator[Frame]:
        """Each way to give the line's names values that have come up in the answers."""
        used = set().union(reads(test), *(reads(value) for _, value in phrase.values))
        names = [local for local in self.checked.hints.names if local in used]
        seen = dict.fromkeys(
            pair
            for fact, value in self.interview.known.items()
            if isinstance(fact, FactKey)
            for pair in fact.about(value)
        )
        for values in product(*([value for type, value in seen if type == local.type.name] for local in names)):
            yield Frame({local: Deferred(value=value) for local, value in zip(names, values, strict=True)})

    def _assumption(self, source: object) -> Hint | None:
        hint = self.checked.hints.assumed.get((source, "whole"))
        return hint if hint and (not hint.when or self.value(hint.when, Frame())) else None

    def _choices(self, expr: Expr, frame: Frame) -> Sequence[Any]:
        before, self._listing = self._listing, True
        try:
            return tuple(self.value(expr, frame))
        finally:
            self._listing = before

    def hint_names(self, scope: Mapping[Local, Deferred]) -> Frame:
        """Each name of `dispute for` means the name in reach that is spelled the same. Any other is asked for."""
        in_reach = {(local.name, local.type): value for local, value in scope.items()}

        def asked(local: Local) -> Deferred:
            return Deferred(compute=lambda: self.fact(FactKey(local, local.type), scope))

        names = self.checked.hints.names
        return Frame({local: in_reach.get((local.name, local.type)) or asked(local) for local in names})

    def _hint_frame(self, hint: Hint, fact: FactKey, scope: Mapping[Local, Deferred]) -> Frame:
        frame = self.hint_names(scope)
        for local, value in ((hint.owner, fact.owner), (hint.item, fact.item)):
            if local:
                frame.bind(local, Deferred(value=value))
        return frame

    def say(self, phrase: Phrase, frame: Frame) -> Message:
        return Message(phrase.text, **{name: self.named(value, frame) for name, value in phrase.values})

    def named(self, expr: Expr, frame: Frame) -> object:
        """A value for a text. Players who were only counted are not asked for by name."""
        fact = self.unread_fact(expr, frame) if expr.type.item.kind == "player" else None
        if fact and fact not in self.interview.known and fact._replace(part="count") in self.interview.known:
            return Message("dispute.some-players", n=self.fact(fact._replace(part="count")))
        return self.table.name(str(expr.type), self.value(expr, frame))

    # Lists, sets and zones, of which a guard seldom needs the whole.

    def _unwrapped(self, expr: Expr, frame: Frame) -> tuple[Expr, Frame]:
        """The expression that a name, a changed variable or a one-line `define` stands for."""
        deferred = None
        if expr.op == "local":
            deferred = frame.names[expr.value]
        elif expr.op == "holding":
            deferred = frame.changed(expr.value, self._owner(expr, frame))
        elif expr.op == "call" and expr.value.body[0].op == "return":
            deferred = Deferred(expr.value.body[0].args[0], frame.calling(expr.value, expr.args))
        if deferred and deferred.expr and deferred.frame and deferred.value is PENDING:
            return self._unwrapped(deferred.expr, deferred.frame)
        return expr, frame

    def unread_fact(self, expr: Expr, frame: Frame) -> FactKey | None:
        """The fact that an expression is, if the event has not changed it."""
        expr, frame = self._unwrapped(expr, frame)
        if expr.type.zone:
            if frame.changed(ZONES, None):
                raise Unknowable(Message("dispute.pieces-moved"))
            zone, owner = self.value(expr, frame)
            return FactKey(zone, list_of(expr.type.item), owner)
        if expr.op == "holding" and not frame.changed(expr.value, owner := self._owner(expr, frame)):
            return FactKey(expr.value, expr.type, owner)
        return None

    def _part_of(self, expr: Expr, frame: Frame, part: str, item: Any = None) -> Any:
        expr, frame = self._unwrapped(expr, frame)
        sides = sorted(expr.args, key=lambda side: side.reads)
        if expr.op == "contents" or (expr.op, part) in (("members", "count"), ("members", "has"), ("set", "has")):
            return self._part_of(expr.args[0], frame, part, item)
        if (expr.op, part) == ("list_plus", "count"):
            return sum(self._part_of(side, frame, part) for side in sides)
        if expr.op in ("list_plus", "set_plus") and part == "has":
            return any(self._part_of(side, frame, part, item) for side in sides)
        if part == "has" and (has := self._has_without_listing(expr, frame, item)) is not None:
            return has
        fact = self.unread_fact(expr, frame)
        if fact and not self._is_asked_whole(fact, part):
            return False if part == "has" and item is None else self.fact(fact._replace(part=part, item=item))
        whole = self._whole(fact) if fact else self.value(expr, frame)
        items = members(whole) if expr.type.kind == "set" else whole
        if part in ("count", "has"):
            return len(items) if part == "count" else item in items
        return position(item, items) if part == "position" else nth(items, item)

    def _has_without_listing(self, expr: Expr, frame: Frame, item: Any) -> bool | None:
        """Whether a filtered collection has an item is a question about that item alone. None for any other."""
        if expr.op == "cells":
            return item is not None
        if expr.op == "set_minus":
            left, right = expr.args
            return bool(self._part_of(left, frame, "has", item) and not self._part_of(right, frame, "has", item))
        if expr.op == "query" and expr.value.quantifier == "each":
            source, test, given = expr.args[:3]
            if given.op == "local" and given.value is expr.value.local:
                inner = replace(frame)
                inner.bind(given.value, Deferred(value=item))
                return bool(self._part_of(source, frame, "has", item) and self.value(test, inner))
        return None

    def _is_asked_whole(self, fact: FactKey, part: str) -> bool:
        known, questions = self.interview.known, self.checked.hints.questions
        if fact in known or known.get(fact._replace(part="count")) == 0 or self._assumption(fact.source):
            return True
        if (fact.source, part) in questions:
            return False
        if isinstance(fact.source, Holding) and self.interview.is_given_in_words(self.prompter.aliases(fact)):
            return True  # the whole list was given, which answers every question about a part of it
        return (fact.source, "whole") in questions or (fact.type.item.kind == "cell" and part != "count")

    def _whole(self, fact: FactKey) -> Any:
        if self.interview.known.get(fact._replace(part="count")) == 0:
            return 0 if fact.type.kind == "set" else ()
        return self.fact(fact)

    def _owner(self, expr: Expr, frame: Frame) -> int | None:
        return int(self.value(expr.args[0], frame)) if expr.args else None  # raises for `none`, as the referee does
