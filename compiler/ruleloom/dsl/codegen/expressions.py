"""Writes expressions as Python."""

from collections.abc import Iterable

from ruleloom import limits
from ruleloom.dsl.analysis.flow import expression_depth
from ruleloom.dsl.analysis.ir import Expr, Reads
from ruleloom.dsl.codegen.functions import Function, is_memoised, state_argument
from ruleloom.dsl.codegen.writer import as_call, as_tuple
from ruleloom.runtime.board import DIRECTIONS

# How tightly each form of Python binds, so that only the needed brackets are written.
_ANY, _OR, _AND, _NOT, _COMPARE, _BIT_OR, _BIT_AND, _SUM, _PRODUCT, _SIGN, _ATOM = range(11)

# Each operation's Python, how tightly it binds, and how tightly its arguments must.
_FORMS: dict[str, tuple[str, int, tuple[int, ...]]] = {
    "or": ("{} or {}", _OR, (_OR, _OR)),
    "and": ("{} and {}", _AND, (_AND, _AND)),
    "times": ("times({}, {})", _ATOM, ()),
    "divide": ("{} // {}", _PRODUCT, (_PRODUCT, _SIGN)),
    "mod": ("{} % {}", _PRODUCT, (_PRODUCT, _SIGN)),
    "negative": ("-{}", _SIGN, (_SIGN,)),
    "in_list": ("{} in {}", _COMPARE, (_BIT_OR, _BIT_OR)),
    "in_zone": ("lies_in(s, {}, {})", _ATOM, ()),
    "set_plus": ("{} | {}", _BIT_OR, (_BIT_OR, _BIT_OR)),
    "list_plus": ("joined({}, {})", _ATOM, ()),
    "list_minus": ("without({}, {})", _ATOM, ()),
    "members": ("members({})", _ATOM, ()),
    "named": ("named({})", _ATOM, ()),
    "contents": ("contents(s, {})", _ATOM, ()),
    "nth": ("nth({}, {})", _ATOM, ()),
    "range": ("BUDGET.numbers({}, {})", _ATOM, ()),
    "copies": ("BUDGET.copies({}, {})", _ATOM, ()),
    "count_list": ("len({})", _ATOM, ()),
    "count_set": ("{}.bit_count()", _ATOM, (_ATOM,)),
    "count_zone": ("s[{}.size]", _ATOM, (_ATOM,)),
    "first": ("first({})", _ATOM, ()),
    "sum": ("bounded(sum({}))", _ATOM, ()),
    "highest": ("max({}, default=0)", _ATOM, ()),
    "lowest": ("min({}, default=0)", _ATOM, ()),
    "position": ("position({}, {})", _ATOM, ()),
    "clockwise_from": ("CLOCKWISE[{}]", _ATOM, ()),
    "team_of": ("TEAM_OF[{}]", _ATOM, ()),
    "left_of": ("({} + 1) % PLAYERS", _PRODUCT, (_SUM,)),
    "right_of": ("({} - 1) % PLAYERS", _PRODUCT, (_SUM,)),
    "abs": ("abs({})", _ATOM, ()),
    "last": ("first({}[-1:])", _ATOM, (_ATOM,)),
    "reversed": ("{}[::-1]", _ATOM, (_ATOM,)),
    "among": ("among({}, {})", _ATOM, ()),
    "cells": ("CELLS", _ATOM, ()),
    "neighbour": ("NEIGHBOURS[{}][{}]", _ATOM, ()),
    "ray": ("BOARD.rays[{}][{}]", _ATOM, ()),
    "lines_through": ("BOARD.lines_through({}, {})", _ATOM, ()),
    "cell_at": ("BOARD.cell_at({}, {})", _ATOM, ()),
    "reveal": ("reveal(s, {}, {})", _ATOM, ()),
    "reveal_none": ("reveal_none(s, {}, {})", _ATOM, ()),
    "reveal_count": ("reveal_count(s, {}, {}, {}, {})", _ATOM, ()),
    "reveal_match": ("reveal_match(s, {}, {}, {}, {})", _ATOM, ()),
}

Code = tuple[str, int]  # Python, and how tightly it binds
BUDGETED_DEPTH = 2  # each round of a loop counts against the budget if it holds loops this deep


class ExpressionWriter:
    """Writes the expressions of one function. An operation that is not in `_FORMS` has a method of its name."""

    def __init__(self, function: Function, siblings: dict[str, str] | None = None) -> None:
        self.function = function
        self.module = function.module
        self.siblings = siblings or {}  # for `can`: the code that asks about each offer

    def code(self, value: Expr, within: int = _ANY) -> str:
        return _bracket(self._form(value), within)

    def codes(self, values: Iterable[Expr]) -> list[str]:
        return [self.code(value) for value in values]

    def operand(self, value: Expr) -> str:
        return self.code(value, _BIT_OR)

    def test(self, value: Expr, holds: bool = True, within: int = _ANY) -> str:
        """Code for an `if`, where any true value will do. With `holds` false, it is negated."""
        return _bracket(self._truth(value, holds), within)

    def _truth(self, value: Expr, holds: bool) -> Code:
        op, args = value.op, value.args
        if op == "not":
            return self._truth(args[0], not holds)
        if op in ("and", "or"):
            word, level = ("and", _AND) if (op == "and") == holds else ("or", _OR)
            return f" {word} ".join(self.test(arg, holds, level) for arg in args), level
        if op in ("is", "is_not"):
            return self._equal(value, (op == "is") == holds)
        if op == "call" and (body := self._inlined(value)):
            return self._truth(body, holds)
        if op == "in_list" and not holds:
            return " not in ".join(map(self.operand, args)), _COMPARE
        if op == "in_set":
            code = f"{self.code(args[1], _BIT_AND)} & {self._bit(args[0])}", _BIT_AND
        else:
            code = self._form(args[0] if op == "any" else value)
        return code if holds else (f"not {_bracket(code, _NOT)}", _NOT)

    def _form(self, value: Expr) -> Code:
        if value.op not in _FORMS:
            code: Code | str = getattr(self, f"_{value.op}")(value)
            return (code, _ATOM) if isinstance(code, str) else code
        form, level, levels = _FORMS[value.op]
        return form.format(*map(self.code, value.args, levels or [_ANY] * len(value.args))), level

    def _literal(self, value: Expr) -> Code:
        return repr(value.value), _SIGN if (value.value or 0) < 0 else _ATOM

    def _local(self, value: Expr) -> str:
        return self.function.read(value.value)

    def _member(self, value: Expr) -> str:
        index, name = value.value
        member = self.module.names.of((value.type, index, name), "THE", f"{value.type}_{name}")
        self.module.members[member] = index
        return member

    def _constant(self, value: Expr) -> str:
        return self.module.names.of(value.value, "K", value.value)

    def _setting(self, value: Expr) -> str:
        return self.module.names.of(value.value, "SET", value.value)

    def _every(self, value: Expr) -> str:
        if value.type.item.kind in ("row", "numbered"):
            return f"BOX.rows[{value.value!r}]"
        return self.module.all_of(value.value)

    def _entered(self, value: Expr) -> str:
        return as_call("BOX.entered", *map(repr, value.value), *self.codes(value.args))

    def _holding(self, value: Expr) -> str:
        slot = self.module.names.of(value.value, "AT", value.value.name)
        return f"s[{slot} + {self.code(value.args[0], _PRODUCT)}]" if value.args else f"s[{slot}]"

    def _zone(self, value: Expr) -> str:
        zone = self.module.names.of(value.value, "ZONE", value.value.name)
        return f"{zone}[{self.code(value.args[0])}]" if value.args else zone

    def _zone_part(self, value: Expr) -> str:
        return as_call("ZonePart", *self.codes(value.args))

    def _points(self, value: Expr) -> str:
        return f"points_of(s, {self.code(value.args[0])})"

    def _column(self, value: Expr) -> str:
        return f"{self.whole_column(value)}[{self.code(value.args[0])}]"

    _worth = _column

    def whole_column(self, value: Expr) -> str:
        """The global that holds one part of every member or row."""
        if value.op == "worth":
            return self._constant(value)
        type, name = value.value
        applies = dict(self.module.checked.hooks.get("applies", ())).get(value.value)
        arguments = [repr(type), repr(name)]
        if applies:
            default = {"number": 0, "list": (), "flag": False}.get(value.type.kind)
            arguments += [self.module.routine_name(applies), repr(default)]
        column = self.module.names.of(value.value, "COLUMN", f"{type}_{name}")
        self.module.bound.setdefault(column, as_call("box.column", *arguments))
        return column

    def _on_places(self, value: Expr) -> str:
        name, place = value.value
        graph = "BOARD" if place.kind == "cell" else self.module.names.of(place, "MAP", place.name)
        return as_call(f"{graph}.{'around' if name == 'neighbours' else name}", *self.codes(value.args))

    def _keyed(self, value: Expr) -> str:
        return f"BOX.find({value.type.name!r}, {value.value!a})"

    def _part(self, value: Expr) -> str:
        (record,) = value.args
        return f"{self.code(record, _ATOM)}[{self.module.part(record.type, value.value)}]"

    def _list(self, value: Expr) -> str:
        return as_tuple(self.codes(value.args))

    _record = _list

    def _piece(self, value: Expr) -> str:
        return f"{self.module.names.of(value.type, 'PIECE', value.type.name)}[{self._list(value)}]"

    def _bit(self, item: Expr) -> str:
        code = self.code(item)
        return self.function.bits.get(code) or f"BIT[{code}]"

    def _set(self, value: Expr) -> Code:
        (items,) = value.args
        if items.op == "members":
            return self._form(items.args[0])
        if items.op != "list":
            return f"as_set({self.code(items)})", _ATOM
        bits = list(map(self._bit, items.args))
        return " | ".join(bits) or "0", _ATOM if len(bits) == 1 else _BIT_OR

    def _set_minus(self, value: Expr) -> Code:
        left, right = self.code(value.args[0], _BIT_AND), self.code(value.args[1], _SIGN)
        # `~right` is a negative number of many digits, which is slow: avoid it where `right` is cheap to repeat.
        return (f"({left} | {right}) ^ {right}", _BIT_OR) if right.isidentifier() else (f"{left} & ~{right}", _BIT_AND)

    def _plus(self, value: Expr) -> Code:
        """Only the result of a chain such as `a + b - c` is checked against the limit on numbers."""
        return (
            (self.unchecked_sum(value), _SUM) if _is_small(value) else (f"bounded({self.unchecked_sum(value)})", _ATOM)
        )

    _minus = _plus

    def unchecked_sum(self, value: Expr) -> str:
        if value.op not in ("plus", "minus"):
            return self.code(value, _SUM)
        left, right = value.args
        return f"{self.unchecked_sum(left)} {'+' if value.op == 'plus' else '-'} {self.code(right, _PRODUCT)}"

    def loop_source(self, items: Expr) -> str:
        """The items of a loop, charged to the budget if they can be many."""
        return self.code(items) if _is_short(items) else f"BUDGET.over({self.code(items)})"

    def _not(self, value: Expr) -> Code:
        return f"not {self.test(value.args[0], within=_NOT)}", _NOT

    def _any(self, value: Expr) -> str:
        return f"bool({self.test(value)})"

    _in_set = _any

    def _is(self, value: Expr) -> Code:
        return self._equal(value, value.op == "is")

    _is_not = _is

    def _equal(self, value: Expr, equal: bool) -> Code:
        left, right = map(self.operand, value.args)
        if left == "None":
            left, right = right, left
        # Python warns of `is` after a literal, and arithmetic on literals counts as one.
        if right == "None" and any(map(str.isalpha, left)) and not all(arg.op == "literal" for arg in value.args):
            return f"{left} {'is' if equal else 'is not'} None", _COMPARE
        return f"{left} {'==' if equal else '!='} {right}", _COMPARE

    def _compare(self, value: Expr) -> Code:
        return f" {value.value} ".join(map(self.operand, value.args)), _COMPARE

    def _conditional(self, value: Expr) -> Code:
        test, yes, no = value.args
        return f"{self.code(yes, _OR)} if {self.test(test, within=_OR)} else {self.code(no)}", _ANY

    def _highest_of(self, value: Expr) -> str:
        return as_call("max" if value.op == "highest_of" else "min", *self.codes(value.args))

    _lowest_of = _highest_of

    def _turned(self, value: Expr) -> Code:
        board = self.module.checked.rules["board"]
        sides = len(DIRECTIONS[board["shape"]]) if board else 1
        return f"({self.code(value.args[0], _SUM)} + {self.code(value.args[1], _PRODUCT)}) % {sides}", _PRODUCT

    def _last_moved(self, value: Expr) -> str:
        return f"s[RECORDER].line(last_moved(s, {self.code(value.args[0])}, {value.value!r}))"

    def _can(self, value: Expr) -> str:
        return self.siblings[value.value]

    def _call(self, value: Expr) -> Code:
        if body := self._inlined(value):
            return self._form(body)
        routine = value.value
        return as_call(self.module.routine_name(routine), *state_argument(routine), *self.codes(value.args)), _ATOM

    def _inlined(self, call: Expr) -> Expr | None:
        """The expression of a short `define`, to write in place of a call whose arguments are plain names."""
        routine = call.value
        plain = all(arg.op in ("local", "member", "constant") for arg in call.args)
        if not (plain and routine.body[0].op == "return" and self.function.can_inline(routine)) or is_memoised(routine):
            return None
        self.function.pass_arguments(routine, self.codes(call.args))
        body: Expr = routine.body[0].args[0]
        return body

    def _query(self, value: Expr) -> str:
        """Call a function with a plain loop: a comprehension is slower, and slows the locals that it captures."""
        items, test, given, *keys = value.args
        query, module, routine = value.value, self.module, self.function.routine
        if query.quantifier == "each" and _is_true(test) and given.value is query.local and not keys:
            return self.code(items, _ATOM)
        own = {inner.value.local for inner in value.walk() if inner.op == "query"}
        used = dict.fromkeys(inner.value for inner in value.walk() if inner.op == "local")
        captured = [local for local in used if local not in own]
        state = ["s"] if value.reads == Reads.POSITION else []
        name = module.names.of(value, query.quantifier + "_of", f"{query.local.name}_in_{routine.name}")
        if name not in module.queries:
            module.queries.add(name)
            with module.function(routine, name, self.function.out.span or routine.span, state, captured) as function:
                _write_query(ExpressionWriter(function, self.siblings), value)
        return as_call(name, *state, *map(self.function.read, captured))


# For each quantifier: what to start with, what to do with an item, and what to give at the end.
_QUERIES = {
    "any": ("", "return True", "False"),
    "no": ("", "return False", "True"),
    "first": ("", "return {}", "None"),
    "count": ("total = 0", "total += 1", "total"),
    "sum": ("total = 0", "total += {}", "bounded(total)"),
    "each": ("items = []", "items.append({})", "tuple(items)"),
    "highest": ("items = []", "items.append({})", "max(items, default=0)"),
    "lowest": ("items = []", "items.append({})", "min(items, default=0)"),
}
# With sort keys, each item is gathered as (keys..., place in the source, item), so that ties keep their order.
_SORTED = {"first": "min(items)[-1] if items else None", "each": "tuple([item[-1] for item in sorted(items)])"}


def _write_query(values: ExpressionWriter, value: Expr) -> None:
    items, test, given, *keys = value.args
    function, quantifier = values.function, value.value.quantifier
    start, step, end = _QUERIES[quantifier]
    source = values.loop_source(items)
    name = function.target(value.value.local)
    item = values.code(given)
    if keys and quantifier in _SORTED:
        start, step, end = "items = []", "items.append({})", _SORTED[quantifier]
        item = as_tuple([*values.codes(keys), "len(items)", item])
    if start:
        function.out.line(start)
    with function.branch(f"for {name} in {source}:"):
        if max(map(expression_depth, value.args[1:])) >= BUDGETED_DEPTH:
            function.out.line("BUDGET.burn()")
        if _is_true(test):
            function.out.line(step.format(item))
        else:
            with function.branch(f"if {values.test(test)}:"):
                function.out.line(step.format(item))
    function.out.line(f"return {end}")


def _is_small(number: Expr) -> bool:
    """Whether a sum is made only of counts and small literals, and so cannot reach the limit."""
    if number.op in ("plus", "minus"):
        return all(map(_is_small, number.args))
    return number.op.startswith("count_") or (number.op == "literal" and (number.value or 0) <= limits.LIST_LENGTH)


def _is_short(items: Expr) -> bool:
    """Whether a list is short with any box, or was charged to the budget when it was made."""
    if items.op in ("every", "members"):
        return items.type.item.kind == "player"
    return items.op in ("ray", "lines_through", "clockwise_from", "range", "copies")


def _is_true(test: Expr) -> bool:
    return test.op == "literal" and bool(test.value)


def _bracket(code: Code, within: int) -> str:
    text, level = code
    # Python reads `0.bit_count()` as a broken number.
    return f"({text})" if level < within or (within == _ATOM and text.isdigit()) else text
