"""Works out expressions on a position that is known only as far as questions have been answered."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ruleloom.disputes.facts import SCORE, BoxColumn, Enquiry, FactKey, Prompter
from ruleloom.disputes.frames import PENDING, Deferred, Frame, primitive
from ruleloom.disputes.interview import Interview, NotAsked, Prompt, Unknowable
from ruleloom.disputes.logic import SCORES, ZONES
from ruleloom.disputes.table import DisputedTable
from ruleloom.dsl.analysis.ir import Expr, Hint, Holding, Local, Phrase, Routine, ZoneNode
from ruleloom.dsl.analysis.types import NUMBER, list_of
from ruleloom.game.boxes.components import counting_key
from ruleloom.i18n import Joined
from ruleloom.i18n.message import Message
from ruleloom.runtime.components import EmptyCell
from ruleloom.runtime.values import as_set, members, nth, position

_BY_SEATING = ("left_of", "right_of", "clockwise_from")
_WHOLE_BOARD = ("cells", "ray", "lines_through")


class Evaluator:
    """An operation that may leave an argument unread, or that reads a fact, has a method of its name.

    `need` asks for a setting, by "players" or a reading's id. `run_define` gives the result of a `define`.
    """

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

    def value(self, expr: Expr, frame: Frame) -> Any:
        if method := getattr(self, f"_{expr.op}", None):
            return method(expr, frame)
        if expr.op in _BY_SEATING:
            self.need("players")
        searched = "Cell" if expr.op in _WHOLE_BOARD else expr.value[1].name if expr.op == "on_places" else None
        if searched in self.table.open_types and not self._listing:
            raise Unknowable(Message("dispute.needs-box"))
        return primitive(expr, self.table.setup)(*(self.value(arg, frame) for arg in expr.args))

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

        def prompt() -> Prompt:
            if not (hint and hint.phrase):
                return self.prompter.prompt(fact, Enquiry(None, choices))
            frame = self._hint_frame(hint, fact, scope)
            listed = self._choices(hint.value, frame) if hint.value else choices
            if listed is not None and choices is not None:
                listed = [value for value in listed if value in choices]
            wording = Enquiry(self.say(hint.phrase, frame), listed, Message(hint.none) if hint.none else None)
            return self.prompter.prompt(fact, wording)

        value, type = self.interview.ask(fact, prompt), fact.answer_type
        if isinstance(value, int) and type.name in self.table.open_types:
            self.prompter.mentioned.append((type.name, value))
        return as_set(value) if type.kind == "set" else value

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
        fact = self.unread_fact(expr, frame)
        if fact and not self._is_asked_whole(fact, part):
            return False if part == "has" and item is None else self.fact(fact._replace(part=part, item=item))
        whole = self._whole(fact) if fact else self.value(expr, frame)
        items = members(whole) if expr.type.kind == "set" else whole
        if part in ("count", "has"):
            return len(items) if part == "count" else item in items
        return position(item, items) if part == "position" else nth(items, item)

    def _is_asked_whole(self, fact: FactKey, part: str) -> bool:
        known, questions = self.interview.known, self.checked.hints.questions
        if fact in known or known.get(fact._replace(part="count")) == 0 or self._assumption(fact.source):
            return True
        if (fact.source, part) in questions:
            return False
        return (fact.source, "whole") in questions or (fact.type.item.kind == "cell" and part != "count")

    def _whole(self, fact: FactKey) -> Any:
        if self.interview.known.get(fact._replace(part="count")) == 0:
            return 0 if fact.type.kind == "set" else ()
        return self.fact(fact)

    def _count_list(self, expr: Expr, frame: Frame) -> Any:
        return self._part_of(expr.args[0], frame, "count")

    _count_set = _count_zone = _count_list

    def _any(self, expr: Expr, frame: Frame) -> bool:
        return bool(self._count_list(expr, frame))

    def _in_list(self, expr: Expr, frame: Frame) -> Any:
        part = "position" if expr.op == "position" else "has"
        return self._part_of(expr.args[1], frame, part, self.value(expr.args[0], frame))

    _in_set = _in_zone = _position = _in_list

    def _nth(self, expr: Expr, frame: Frame) -> Any:
        if not self.unread_fact(expr.args[0], frame):
            return nth(*(self.value(arg, frame) for arg in expr.args))
        return self._part_of(expr.args[0], frame, "nth", self.value(expr.args[1], frame))

    def _set_minus(self, expr: Expr, frame: Frame) -> Any:
        left = self.value(expr.args[0], frame)
        return left and primitive(expr, self.table.setup)(left, self.value(expr.args[1], frame))

    _list_minus = _set_minus

    def _contents(self, expr: Expr, frame: Frame) -> Any:
        fact = self.unread_fact(expr.args[0], frame)
        assert fact
        return self._whole(fact)

    # The position.

    def _owner(self, expr: Expr, frame: Frame) -> int | None:
        return int(self.value(expr.args[0], frame)) if expr.args else None  # raises for `none`, as the referee does

    def _holding(self, expr: Expr, frame: Frame) -> Any:
        holding: Holding = expr.value
        owner = self._owner(expr, frame)
        if not (changed := frame.changed(holding, owner)):
            return self._whole(FactKey(holding, holding.type, owner))
        value = self.force(changed)
        return value if holding.floor is None else max(value, holding.floor)

    def _zone(self, expr: Expr, frame: Frame) -> tuple[ZoneNode, int | None]:
        return expr.value, self._owner(expr, frame)

    def _points(self, expr: Expr, frame: Frame) -> Any:
        seat = self._owner(expr, frame)
        scored = frame.changed(SCORES, seat)
        before = self.fact(FactKey(SCORE, NUMBER, seat))
        return before + (self.force(scored) if scored else 0) + self.running_gain(seat, frame)

    def running_gain(self, seat: int | None, frame: Frame) -> int:
        """What the event has added to a player's running score."""
        gain = 0
        for _, routine in self.checked.hooks.get("running", ()):
            before = Frame({routine.parameters[0]: Deferred(value=seat)})
            gain += self.run_define(routine, replace(before, changes=frame.changes)) - self.run_define(routine, before)
        return gain

    def _last_moved(self, expr: Expr, frame: Frame) -> str:
        return "?"  # a line of the log, and there is no log

    # Names and control.

    def _literal(self, expr: Expr, frame: Frame) -> Any:
        return expr.value

    def _member(self, expr: Expr, frame: Frame) -> Any:
        return expr.value[0]

    def _local(self, expr: Expr, frame: Frame) -> Any:
        return self.force(frame.names[expr.value])

    def _constant(self, expr: Expr, frame: Frame) -> Any:
        return self.value(self.checked.constants[expr.value], frame)

    def _worth(self, expr: Expr, frame: Frame) -> Any:
        return self._constant(expr, frame)[self.value(expr.args[0], frame)]

    def _setting(self, expr: Expr, frame: Frame) -> int:
        self.need(expr.value)
        settings = self.table.setup.settings
        chosen = settings.readings.get(expr.value) or settings.variant or ""
        return self.table.rules["types"][expr.type.name]["members"].index(chosen)

    def _and(self, expr: Expr, frame: Frame) -> bool:
        return all(self.value(side, frame) for side in expr.args)

    def _or(self, expr: Expr, frame: Frame) -> bool:
        return any(self.value(side, frame) for side in expr.args)

    def _conditional(self, expr: Expr, frame: Frame) -> Any:
        return self.value(expr.args[1 if self.value(expr.args[0], frame) else 2], frame)

    def _call(self, expr: Expr, frame: Frame) -> Any:
        return self.run_define(expr.value, frame.calling(expr.value, expr.args))

    def _part(self, expr: Expr, frame: Frame) -> Any:
        return self.value(expr.args[0], frame)[expr.value]

    def _query(self, expr: Expr, frame: Frame) -> Any:
        quantifier, given, keys = expr.value.quantifier, expr.args[2], expr.args[3:]
        passing = self._passing(expr, frame)
        if keys and quantifier in ("each", "first"):
            passing = iter(sorted(passing, key=lambda inner: [self.value(key, inner) for key in keys]))
        if quantifier in ("any", "no"):
            return (next(passing, None) is None) == (quantifier == "no")
        values = (1 if quantifier == "count" else self.value(given, inner) for inner in passing)
        if quantifier in ("highest", "lowest"):
            return (max if quantifier == "highest" else min)(values, default=0)
        return next(values, None) if quantifier == "first" else tuple(values) if quantifier == "each" else sum(values)

    def _passing(self, query: Expr, frame: Frame) -> Iterator[Frame]:
        """A frame for each item that passes the query's test."""
        source, test = query.args[:2]
        is_open = source.op == "every" and source.value in self.table.open_types
        rows = self._rows_by_key(query, frame) if is_open else None
        for item in self.value(source, frame) if rows is None else rows:
            self.table.setup.machine.module["BUDGET"].burn()
            inner = replace(frame)
            inner.bind(query.value.local, Deferred(value=item))
            if self.if_known(test, inner) is True if is_open and rows is None else self.value(test, inner):
                yield inner

    # The box.

    def _every(self, expr: Expr, frame: Frame) -> Any:
        type = expr.value
        if type in self.checked.ranges:
            return self.value(self.checked.ranges[type], frame)
        if type in self.table.open_types and not self._listing:
            raise Unknowable(Message("dispute.needs-box"))
        if self.table.varies_with_players(type):
            self.need("players")
        return tuple(self.table.every(type))

    def _rows_by_key(self, query: Expr, frame: Frame) -> list[int] | None:
        """Rows of an open table can still be gone through if the test is `row.key is VALUE`."""
        type, test = query.args[0].value, query.args[1]
        table = next((table for table in self.table.rules["tables"] if table["type"] == type), None)
        if not (table and test.op == "is" and test.args[0].op == "column"):
            return None
        column, wanted = test.args
        keys = {key["name"]: key for key in table["columns"] if key["key"] and key["type"] != "Players"}
        counted = counting_key(table)
        uses_row = any(inner.value is query.value.local for inner in wanted.walk())
        if uses_row or set(keys) != {column.value[1], (counted or {"name": column.value[1]})["name"]}:
            return None
        key = self.value(wanted, frame)
        rows = [row for row, cell in enumerate(self.table.components.cells[column.value]) if cell == key]
        if not counted or counted["name"] == column.value[1]:
            return rows
        fact = FactKey(BoxColumn(str(column.type), f"{type.lower()}s"), NUMBER, key)
        owner = self.table.name(fact.owner_type, key)
        if not self.table.is_spare(fact.owner_type, key):
            owner = Joined([self.table.words.label(fact.owner_type), owner])
        text = Message("dispute.ask-rows", owner=owner, what=self.prompter.label(fact))
        wording = Enquiry(text, range(1, len(rows) + 1))
        return rows[: self.interview.ask(fact, lambda: self.prompter.prompt(fact, wording))]

    def _entered(self, expr: Expr, frame: Frame) -> bool:
        return self.table.components.entered(expr.value[0], expr.value[1], self.value(expr.args[0], frame))

    def _column(self, expr: Expr, frame: Frame) -> Any:
        column, row = BoxColumn(*expr.value), self.value(expr.args[0], frame)
        if self.table.kind(column.type) == "row" and self.table.varies_with_players(column.type):
            self.need("players")
        if self.table.kind(column.type) == "numbered" and self.table.is_spare(column.type, row):
            return self.fact(FactKey(column, expr.type, row))
        cell = self.table.components.cells[column][row]
        if not isinstance(cell, EmptyCell) and not (column == ("Cell", "kind") and "Cell" in self.table.open_types):
            return cell
        applies = dict(self.checked.hooks.get("applies", ())).get(column)
        if applies and not self.run_define(applies, Frame({applies.parameters[0]: Deferred(value=row)})):
            return {"number": 0, "list": (), "flag": False}.get(expr.type.kind)
        return self.fact(FactKey(column, expr.type, row))

    def _neighbour(self, expr: Expr, frame: Frame) -> Any:
        cell = primitive(expr, self.table.setup)(*(self.value(arg, frame) for arg in expr.args))
        if cell is None or "Cell" not in self.table.open_types:
            return cell
        ground = self.checked.types[(self.table.rules["board"] or {"ground": ""})["ground"] or ""]
        return None if self.fact(FactKey(BoxColumn("Cell", "kind"), ground, cell)) is None else cell

    def _piece(self, expr: Expr, frame: Frame) -> int:
        type, parts = expr.type.name, [self.value(arg, frame) for arg in expr.args]
        pieces = [[part for _, part in self.table.parts(type, piece)] for piece in self.table.every(type)]
        return pieces.index(parts)
