"""What can be said of an expression while only some members of a list are known. See `partial_guards`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from ruleloom.dsl.analysis.conversions import literal
from ruleloom.dsl.analysis.ir import Expr, Local, Query, Reads, Routine
from ruleloom.dsl.analysis.types import FLAG, NUMBER, list_of

TRUE, FALSE = literal(True, FLAG), literal(False, FLAG)


class Estimate(NamedTuple):
    """Expressions that can be worked out now, each None if there is none.

    For a number, the least and the most that it will be. For a test, whether it must hold and whether it may.
    For a list or a set, the members so far and how many there will be; if that is known, there is at least one so far.
    """

    low: Expr | None = None
    high: Expr | None = None
    pool: Expr | None = None  # the values that further members may have
    ordered: bool = False  # further members come after those so far

    @property
    def exact(self) -> Expr | None:
        return self.low if self.low is self.high else None


UNKNOWN = Estimate()


def exactly(value: Expr) -> Estimate:
    return Estimate(value, value, ordered=True)


def negated(test: Expr | None) -> Expr | None:
    return test and (test.args[0] if test.op == "not" else Expr("not", FLAG, (test,)))


def _applied(like: Expr, *args: Expr | None) -> Expr | None:
    """The operation of `like` on other arguments, if all are known."""
    known = tuple(arg for arg in args if arg)
    return replace(like, args=known) if len(known) == len(args) else None


def _number(op: str, *args: Expr | None) -> Expr | None:
    return _applied(Expr(op, NUMBER), *args)


def _compared(sign: str, left: Expr | None, right: Expr | None) -> Expr | None:
    return _applied(Expr("compare", FLAG, value=sign), left, right)


def _either(op: str, left: Expr | None, right: Expr | None) -> Expr | None:
    """`and` or `or`, leaving out a side that is not known."""
    return Expr(op, FLAG, (left, right)) if left and right else left or right


def _length(items: Expr | None) -> Expr | None:
    return items and Expr(f"count_{items.type.kind}", NUMBER, (items,))


@dataclass
class PartialValues:
    """Has a method for each operation that can be bounded. Any other is known only if all its arguments are."""

    known: dict[Local, Estimate]  # any other local has its real value
    bound_block: Callable[["PartialValues", Routine], Estimate]  # bounds a call of a `define` with a block
    moved: bool = False  # the position is not what it will really be here

    def calling(self, routine: Routine, args: tuple[Expr, ...]) -> "PartialValues":
        return replace(self, known={**self.known, **dict(zip(routine.parameters, map(self.of, args), strict=True))})

    def of(self, value: Expr) -> Estimate:
        if value.op == "local":
            return self.known.get(value.value, exactly(value))
        if self.moved and value.reads == Reads.POSITION and value.op not in ("and", "or", "not"):
            return UNKNOWN
        args = [self.of(arg) for arg in value.args]
        if all(arg.exact is old for arg, old in zip(args, value.args, strict=True)):
            return exactly(value)
        if whole := _applied(value, *(arg.exact for arg in args)):
            return exactly(whole)
        method: Callable[..., Estimate] | None = getattr(self, f"_{value.op}", None)
        return method(value, *args) if method else UNKNOWN

    def _not(self, value: Expr, test: Estimate) -> Estimate:
        return Estimate(negated(test.high), negated(test.low))

    def _and(self, value: Expr, left: Estimate, right: Estimate) -> Estimate:
        return Estimate(_applied(value, left.low, right.low), _either("and", left.high, right.high))

    def _or(self, value: Expr, left: Estimate, right: Estimate) -> Estimate:
        return Estimate(_either("or", left.low, right.low), _applied(value, left.high, right.high))

    def _conditional(self, value: Expr, test: Estimate, yes: Estimate, no: Estimate) -> Estimate:
        if value.type.kind not in ("number", "flag"):
            return UNKNOWN
        return Estimate(_applied(value, test.exact, yes.low, no.low), _applied(value, test.exact, yes.high, no.high))

    def _plus(self, value: Expr, left: Estimate, right: Estimate) -> Estimate:
        return Estimate(_applied(value, left.low, right.low), _applied(value, left.high, right.high))

    def _minus(self, value: Expr, left: Estimate, right: Estimate) -> Estimate:
        return Estimate(_applied(value, left.low, right.high), _applied(value, left.high, right.low))

    def _compare(self, value: Expr, left: Estimate, right: Estimate) -> Estimate:
        widest, narrowest = _applied(value, left.high, right.low), _applied(value, left.low, right.high)
        return Estimate(widest, narrowest) if "<" in value.value else Estimate(narrowest, widest)

    def _is(self, value: Expr, left: Estimate, right: Estimate) -> Estimate:
        type, may = value.args[0].type, None
        part, whole = (right, left.exact) if left.exact else (left, right.exact)
        if type.kind == "number":
            may = _either("and", _compared("<=", left.low, right.high), _compared(">=", left.high, right.low))
        elif type.collection and whole and part.low:
            strays = Expr("any", FLAG, (Expr(f"{type.kind}_minus", type, (part.low, whole)),))
            may = _either("and", _applied(Expr("is", FLAG), part.high, _length(whole)), negated(strays))
        return Estimate(None, may) if value.op == "is" else Estimate(negated(may))

    _is_not = _is

    def _any(self, value: Expr, items: Estimate) -> Estimate:
        return Estimate(_applied(value, items.low))

    def _in_list(self, value: Expr, item: Estimate, items: Estimate) -> Estimate:
        return Estimate(_applied(value, item.exact, items.low))

    _in_set = _in_list

    def _count_list(self, value: Expr, items: Estimate) -> Estimate:
        return exactly(items.high) if items.high else Estimate(_applied(value, items.low))

    _count_set = _count_list

    def _members(self, value: Expr, items: Estimate) -> Estimate:
        return items._replace(low=_applied(value, items.low))

    def _named(self, value: Expr, items: Estimate) -> Estimate:
        return items  # the search names every member

    def _set(self, value: Expr, items: Estimate) -> Estimate:
        return Estimate(_applied(value, items.low))

    def _list_plus(self, value: Expr, left: Estimate, right: Estimate) -> Estimate:
        return Estimate(_applied(value, left.low, right.low))

    def _list_minus(self, value: Expr, left: Estimate, right: Estimate) -> Estimate:
        return Estimate(_applied(value, left.low, right.exact))

    _set_plus, _set_minus = _list_plus, _list_minus

    def _first(self, value: Expr, items: Estimate, *number: Estimate) -> Estimate:
        """An item that is not there yet is a fault, which ends the check with no refusal."""
        item = _applied(value, items.low, *(bounds.exact for bounds in number))
        return exactly(item) if item and items.ordered and items.high else UNKNOWN

    _nth = _first

    def _sum(self, value: Expr, items: Estimate) -> Estimate:
        number = Expr("local", NUMBER, value=Local("number", NUMBER))
        return self.of(Expr("query", NUMBER, (value.args[0], TRUE, number), Query(value.op, number.value)))

    _highest = _lowest = _sum

    def _call(self, value: Expr, *args: Estimate) -> Estimate:
        routine = value.value
        inner = self.calling(routine, value.args)
        if routine.body[0].op == "return":
            return inner.of(routine.body[0].args[0])
        return self.bound_block(inner, routine) if value.type == FLAG else UNKNOWN

    def _query(self, value: Expr, items: Estimate, test: Estimate, given: Estimate, *keys: Estimate) -> Estimate:
        kind, item = value.value.quantifier, given.exact

        def over(source: Expr | None, where: Expr | None, word: str = kind, give: Expr | None = item) -> Expr | None:
            type = list_of(give.type) if give and word == "each" else value.type
            return _applied(Expr("query", type, value=Query(word, value.value.local)), source, where, give)

        if kind in ("any", "no"):
            found = Estimate(over(items.low, test.low, "any"), over(items.exact, test.high, "any"))
            return found if kind == "any" else self._not(value, found)
        to_come = literal(0, NUMBER) if items.exact else _number("minus", items.high, _length(items.low))
        if kind == "count":
            return Estimate(over(items.low, test.low), _number("plus", over(items.low, test.high or TRUE), to_come))
        if not (test.exact and item) or items.exact:
            return UNKNOWN
        so_far = over(items.low, test.exact)
        unfiltered = test.exact.op == "literal" and test.exact.value
        length, ordered = items.high if unfiltered else None, items.ordered and not keys
        if kind == "each":
            return Estimate(so_far, length, over(items.pool, test.exact), ordered)
        if kind == "first":
            return exactly(so_far) if so_far and length and ordered else UNKNOWN
        if kind != "sum":
            return UNKNOWN if not length else Estimate(so_far) if kind == "highest" else Estimate(None, so_far)
        worth = item if unfiltered else Expr("conditional", NUMBER, (test.exact, item, literal(0, NUMBER)))
        least, most = (_number("times", to_come, over(items.pool, TRUE, word, worth)) for word in ("lowest", "highest"))
        return Estimate(_number("plus", so_far, least), _number("plus", so_far, most))
