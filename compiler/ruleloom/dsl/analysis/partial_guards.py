"""Derives, from an offer's statements, guards that can refuse a list before all its members are chosen.

The statements are copied, and each test is replaced by one that fails only if the real test must fail, whatever members
are still to come. With `cards` only begun, and its final length in `length`:

    require all card in cards where card.suit is first(cards).suit    kept: one stray suit already settles it
    require (sum card in cards give card.rank) <= 9                   the sum so far, plus the least that can come
    require last(cards).rank is 13                                    dropped
    for card in cards                                                 kept, but the position is then unknown,
      reveal card from player.hand                                    so later guards that read it are dropped

Dropping is always safe. It only makes the search (runtime/list_details.py) try more lists.
"""

from collections.abc import Iterator
from dataclasses import replace

from ruleloom.dsl.analysis import flow
from ruleloom.dsl.analysis.context import Context
from ruleloom.dsl.analysis.ir import Expr, Local, Reads, Routine, Statement, walk
from ruleloom.dsl.analysis.partial_values import FALSE, TRUE, UNKNOWN, Estimate, PartialValues, exactly, negated
from ruleloom.dsl.analysis.types import FLAG

_DEEPEST = 8  # blocks, with those of the procedures that are copied in; Python refuses many more
_HARMLESS = ("let", "if", "for", "while", "stop", "return")
_STEADY = {"zone", "holding", "left_of", "right_of"}  # these read the position, but change only by assignment


class PartialGuards:
    def __init__(self, context: Context) -> None:
        self.context = context
        self._defines: dict[object, Routine] = {}

    def of(self, body: list[Statement], known: dict[Local, Estimate]) -> list[Statement]:
        """The statements up to the last that may refuse."""
        copied = _Copier(PartialValues(known, self._bound_block)).block(body)
        while copied and not any(inner.refuses for inner in copied[-1].walk()):
            copied.pop()
        return copied

    def _bound_block(self, values: PartialValues, routine: Routine) -> Estimate:
        """Call two copies of a `define`: one says whether it must hold, and the other whether it may."""
        arguments = [values.known[parameter] for parameter in routine.parameters]
        given = tuple(part for bounds in arguments for part in _parts(bounds))
        shape = tuple((*map(bool, bounds), bool(bounds.exact)) for bounds in arguments)
        calls = []
        for doubt in (FALSE, TRUE):
            if (routine, shape, doubt) not in self._defines:
                copy = Routine(
                    "define", f"{routine.name}_{'may' if doubt.value else 'must'}", routine.span, result=FLAG
                )
                known = {local: _renamed(local, values.known[local]) for local in routine.parameters}
                copy.parameters = [part.value for bounds in known.values() for part in _parts(bounds)]
                copy.body = _Copier(PartialValues(known, self._bound_block), doubt).block(routine.body)
                if not flow.ends(copy.body):
                    copy.body.append(Statement("return", routine.span, (doubt,)))
                flow.settle(self.context, copy)
                self.context.checked.routines.append(copy)
                self._defines[routine, shape, doubt] = copy
            copy = self._defines[routine, shape, doubt]
            calls.append(Expr("call", FLAG, given, copy, copy.reads))
        return Estimate(calls[0], calls[1])


def _unknown(values: PartialValues) -> set[Local]:
    return {local for local, bounds in values.known.items() if not (bounds.low or bounds.high)}


def _parts(bounds: Estimate) -> list[Expr]:
    return list(dict.fromkeys(part for part in (bounds.low, bounds.high, bounds.pool) if part))


def _renamed(local: Local, bounds: Estimate) -> Estimate:
    """The same bounds, each held in a local of its own."""
    endings = ("_so_far", "_length", "_pool") if local.type.collection else ("_low", "_high", "")
    low, high, pool = (
        part and Expr("local", part.type, value=Local(local.name + ("" if bounds.exact else ending), part.type))
        for part, ending in zip((bounds.low, bounds.high, bounds.pool), endings, strict=True)
    )
    return Estimate(low, low if bounds.exact else high, pool, bounds.ordered)


class _Copier:
    """Copies statements. `doubt` is what a `define` returns where it cannot tell; an offer then refuses nothing."""

    def __init__(self, values: PartialValues, doubt: Expr | None = None) -> None:
        self.values = values
        self.doubt = doubt
        self._depth = 0

    def block(self, statements: list[Statement]) -> list[Statement]:
        copied: list[Statement] = []
        self._depth += 1
        for statement in statements:
            method = getattr(self, f"_{statement.op}", self._effect) if self._depth < _DEEPEST else self._skip
            copied += method(statement)
            if flow.ends(copied):
                break
        self._depth -= 1
        return copied

    def _give_up(self, statement: Statement) -> list[Statement]:
        return [Statement("return", statement.span, (self.doubt,) if self.doubt else ())]

    def _skip(self, statement: Statement) -> list[Statement]:
        """Leave a statement out, and forget whatever it may change."""
        for inner in statement.walk():
            if inner.op == "let":
                self.values.known[inner.subject] = UNKNOWN
            elif inner.op == "assign" and inner.args[0].op == "local":
                self.values.known[inner.args[0].value] = UNKNOWN
        self.values.moved |= _moves([statement])
        return self._give_up(statement) if statement.pauses or self._escapes([statement]) else []

    def _escapes(self, block: list[Statement], in_loop: bool = False) -> bool:
        """Whether the statements may jump past later ones, other than to an answer that is safe to overlook."""
        for statement in block:
            if statement.op == "return":
                answer = statement.args[0] if statement.args else None
                if not (answer and self.doubt and answer.op == "literal" and answer.value != self.doubt.value):
                    return True
            if statement.op == "stop" and not in_loop:
                return True
            if any(self._escapes(inner, in_loop or statement.op in ("for", "while")) for inner in statement.blocks):
                return True
        return False

    def _exact_args(self, statement: Statement) -> tuple[Expr, ...] | None:
        args = tuple(exact for arg in statement.args if (exact := self.values.of(arg).exact))
        return args if len(args) == len(statement.args) else None

    def _effect(self, statement: Statement) -> list[Statement]:
        args = self._exact_args(statement)
        if args is None or statement.pauses or statement.blocks or (self.values.moved and _moves([statement])):
            return self._skip(statement)
        return [replace(statement, args=args)]

    def _let(self, statement: Statement) -> list[Statement]:
        return self._bind(statement, statement.subject, self.values.of(statement.args[0]))

    def _bind(self, statement: Statement, local: Local, bounds: Estimate) -> list[Statement]:
        held = self.values.known[local] = _renamed(local, bounds)
        pairs = zip(_parts(held), _parts(bounds), strict=True)
        return [Statement("let", statement.span, (value,), name.value) for name, value in pairs]

    def _require(self, statement: Statement) -> list[Statement]:
        test = self.values.of(statement.args[0])
        if _moves([statement]) and not test.exact:
            return self._skip(statement)
        return [replace(statement, args=(test.high,))] if test.high else []

    def _return(self, statement: Statement) -> list[Statement]:
        if not self.doubt:
            return [statement]
        answer = self.values.of(statement.args[0])
        return [replace(statement, args=((answer.high if self.doubt.value else answer.low) or self.doubt,))]

    def _perform(self, statement: Statement) -> list[Statement]:
        """Copy the procedure's statements in. A `return` in them ends the whole check, which is safe."""
        arguments = list(map(self.values.of, statement.args))
        if all(bounds.exact for bounds in arguments) and not (statement.pauses or self.values.moved):
            return self._effect(statement)
        copied = []
        for parameter, bounds in zip(statement.subject.parameters, arguments, strict=True):
            self.values.known[parameter] = bounds
            if any(part.op != "local" for part in _parts(bounds)):
                copied += self._bind(statement, parameter, bounds)
        return copied + self.block(statement.subject.body)

    def _if(self, statement: Statement) -> list[Statement]:
        test, before = self.values.of(statement.args[0]), self.values
        branches, afters = [], []
        for block in statement.blocks:
            self.values = replace(before, known=dict(before.known))
            branches.append(self.block(block))
            afters.append(self.values)
        self.values = before
        before.moved = any(after.moved for after in afters)
        before.known.update((local, UNKNOWN) for after in afters for local in _unknown(after))
        if test.exact:
            return [Statement("if", statement.span, (test.exact,), blocks=tuple(branches))]
        copied = self._skip(statement)
        for sure, branch in ((negated(test.high), branches[1]), (test.low, branches[0])):
            if sure and (branch or copied):
                copied = [Statement("if", statement.span, (sure,), blocks=(branch, copied))]
        return copied

    def _for(self, statement: Statement) -> list[Statement]:
        items, (body,) = self.values.of(statement.args[0]), statement.blocks
        if not items.low:
            return self._skip(statement)
        item = self.values.known[statement.subject] = _renamed(statement.subject, _any_value(statement.subject))
        assert item.exact
        if len(statement.args) > 1:
            body = [Statement("if", statement.span, statement.args[1:], blocks=(body, []), pauses=statement.pauses)]
        copied = self._rounds(body) if items.ordered else self._any_round(statement, body)
        loop = [Statement("for", statement.span, (items.low,), item.exact.value, (copied,))] if copied else []
        return loop if items.exact else loop + self._skip(statement)

    def _while(self, statement: Statement) -> list[Statement]:
        leave = [Statement("stop", statement.span)]
        tests = [Statement("if", statement.span, (test,), blocks=([], leave)) for test in statement.args]
        return [Statement("while", statement.span, blocks=(self._rounds([*tests, *statement.blocks[0]]),))]

    def _rounds(self, body: list[Statement]) -> list[Statement]:
        """Copy a loop's block, and again for as long as one round leaves the next with less to go by."""
        while True:
            before = self._forgotten()
            copied = self.block(body)
            if self._forgotten() == before:
                return copied

    def _forgotten(self) -> tuple[bool, set[Local]]:
        return self.values.moved, _unknown(self.values)

    def _any_round(self, loop: Statement, body: list[Statement]) -> list[Statement]:
        """Copy a loop's block for an item that may come up in any round, after other items have had their effects."""
        unmoved = replace(self.values, known=dict(self.values.known))
        if self._skip(loop) or self._escapes(body):
            return []
        changed = {line.args[0].value for line in _unfolded(body) if line.op == "assign"}
        return self.block(body) + _taking(unmoved, loop.subject, body, changed)


def _any_value(local: Local) -> Estimate:
    return exactly(Expr("local", local.type, value=local))


def _taking(values: PartialValues, item: Local, body: list[Statement], changed: set[object]) -> list[Statement]:
    """The `reveal` with which a loop's block takes its item, if no other round can bring that item into the zone."""

    def is_item(pieces: Expr) -> bool:
        return pieces.value is item or (pieces.op in ("first", "among", "list") and is_item(pieces.args[0]))

    def is_steady(value: Expr) -> bool:
        ops = (inner.op for inner in value.walk() if inner.reads == Reads.POSITION)
        return set(ops) <= _STEADY and changed.isdisjoint(inner.value for inner in value.walk())

    first, *others = [line for line in body if _moves([line]) or line.op != "require"] or body
    moves = (line for line in _unfolded(others) if line.op in ("put", "deal", "hand_over", "shuffle", "next"))
    if not all(line.op == "put" and is_item(line.args[0]) and len(line.args[0].args) == 1 for line in moves):
        return []
    if first.op == "perform" and all(map(is_steady, first.args)):
        routine = first.subject
        passed = [local for local, value in zip(routine.parameters, first.args, strict=True) if is_item(value)]
        return _taking(values.calling(routine, first.args), passed[0], routine.body, changed) if passed else []
    if first.op == "require" and first.args[0].op == "reveal":
        (piece, zone), test = first.args[0].args, values.of(first.args[0]).exact
        if test and is_item(piece) and is_steady(zone):
            return [replace(first, args=(test,)), Statement("stop", first.span)]
    return []


def _unfolded(block: list[Statement]) -> Iterator[Statement]:
    """The statements, with those of the procedures that they call."""
    for statement in walk(block):
        yield from _unfolded(statement.subject.body) if statement.op == "perform" else [statement]


def _moves(block: list[Statement]) -> bool:
    """Whether the statements may change the position."""
    return any(map(_changes_position, _unfolded(block)))


def _changes_position(statement: Statement) -> bool:
    if statement.op == "require":
        return statement.args[0].op.startswith("reveal")
    return statement.args[0].op != "local" if statement.op == "assign" else statement.op not in _HARMLESS
