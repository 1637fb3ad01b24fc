"""Works out expressions on a position that is known only as far as questions have been answered."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ruleloom.disputes.fact_reader import FactReader
from ruleloom.disputes.facts import SCORE, BoxColumn, Enquiry, FactKey
from ruleloom.disputes.frames import Deferred, Frame, primitive
from ruleloom.disputes.interview import Unknowable
from ruleloom.disputes.logic import SCORES
from ruleloom.dsl.analysis.ir import Expr, Holding, ZoneNode
from ruleloom.dsl.analysis.types import NUMBER
from ruleloom.game.boxes.components import counting_key
from ruleloom.i18n import Joined
from ruleloom.i18n.message import Message
from ruleloom.runtime.components import EmptyCell
from ruleloom.runtime.values import nth

_BY_SEATING = ("left_of", "right_of", "clockwise_from")
_WHOLE_BOARD = ("cells", "ray", "lines_through")


class Evaluator(FactReader):
    """An operation that may leave an argument unread, or that reads a fact, has a method of its name."""

    def value(self, expr: Expr, frame: Frame) -> Any:
        if method := getattr(self, f"_{expr.op}", None):
            return method(expr, frame)
        if expr.op in _BY_SEATING:
            self.need("players")
        searched = "Cell" if expr.op in _WHOLE_BOARD else expr.value[1].name if expr.op == "on_places" else None
        if searched in self.table.open_types and not self._listing:
            raise Unknowable(Message("dispute.needs-box"))
        return primitive(expr, self.table.setup)(*(self.value(arg, frame) for arg in expr.args))

    # Lists, sets and zones.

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
