"""The places at which a verb is on offer, and the way that the game takes to each."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ruleloom.disputes.logic import leaves, writes
from ruleloom.dsl.analysis.flow import ends
from ruleloom.dsl.analysis.ir import Checked, ChoiceNode, Expr, OfferNode, Routine, Statement


class Ran(NamedTuple):
    """A statement that has run to its end."""

    statement: Statement


class Entered(NamedTuple):
    """A loop that is running, or a choice whose `offer` has been taken."""

    statement: Statement
    offer: OfferNode | None = None


class Tested(NamedTuple):
    test: Expr
    holds: bool


Way = tuple[Ran | Entered | Tested, ...]


class Spot(NamedTuple):
    """A `choose` or a call, with the way to it from the start of its routine."""

    routine: Routine
    statement: Statement
    way: Way


class Site(NamedTuple):
    spot: Spot
    choice: ChoiceNode
    offer: OfferNode


def from_inferred(spots: list[Spot]) -> tuple[list[Spot], OfferNode | None]:
    """If the way passes through an `inferred` offer: the way up to the last such, and that offer.

    The table sees no such event, so the position that it can describe is the one before it.
    """
    for index, spot in reversed(list(enumerate(spots))):
        for at, step in reversed(list(enumerate(spot.way))):
            if isinstance(step, Entered) and step.offer and step.offer.inferred:
                return [*spots[:index], Spot(spot.routine, step.statement, (*spot.way[:at], step))], step.offer
    return spots, None


class Sites:
    """Holds only what these settings can reach. `fixed` gives a test's value, or None if that depends on the game."""

    def __init__(self, checked: Checked, fixed: Callable[[Expr], bool | None]) -> None:
        self._checked = checked
        self._fixed = fixed
        self._writes: dict[Statement, set[object]] = {}
        self.callers: dict[Routine, list[Spot]] = {}
        self.by_verb: dict[int | None, list[Site]] = {}
        routines = [routine for routine in checked.routines if routine.kind in ("play", "any_time")]
        self._any_time = [routine.body[0] for routine in routines if routine.kind == "any_time"]
        for routine in routines:  # grows as calls are found
            for statement, way in self._walk(routine.body, ()):
                spot = Spot(routine, statement, way)
                if statement.op == "choose":
                    for offer in self._open_offers(statement):
                        self.by_verb.setdefault(offer.verb, []).append(Site(spot, statement.subject, offer))
                elif statement.op == "perform" and statement.subject.waits:
                    if statement.subject not in self.callers:
                        routines.append(statement.subject)
                    self.callers.setdefault(statement.subject, []).append(spot)

    def _open_offers(self, choose: Statement) -> list[OfferNode]:
        offers: list[OfferNode] = choose.subject.branches
        return [offer for offer in offers if not offer.condition or self._fixed(offer.condition) is not False]

    def _walk(self, block: list[Statement], way: Way) -> Iterator[tuple[Statement, Way]]:
        for statement in block:
            yield statement, way
            if statement.op == "if":
                test = statement.args[0]
                for branch, holds in zip(statement.blocks, (True, False), strict=True):
                    if self._fixed(test) in (None, holds):
                        yield from self._walk(branch, (*way, Tested(test, holds)))
                way += tuple(Tested(test, index == 1) for index in (0, 1) if ends(statement.blocks[index]))
            elif statement.op == "choose":
                for offer in self._open_offers(statement):
                    yield from self._walk(offer.body, (*way, Entered(statement, offer)))
            elif statement.blocks:
                tests = statement.args[statement.op == "for" :]
                if all(self._fixed(test) is not False for test in tests):
                    inside = (*way, Entered(statement), *(Tested(test, True) for test in tests))
                    yield from self._walk(statement.blocks[0], inside)
            way += (Ran(statement),)

    def changed_on(self, way: Way) -> set[object]:
        """What may have changed along a way that ends at a wait."""
        statements = list(self._any_time)
        for step in way:
            if isinstance(step, Ran) and step.statement.op == "if":
                statements += [inner for branch in step.statement.blocks if not leaves(branch) for inner in branch]
            elif isinstance(step, Ran) or (isinstance(step, Entered) and not step.offer):
                statements.append(step.statement)
        for statement in statements:
            if statement not in self._writes:
                self._writes[statement] = writes(self._checked, statement)
        return set().union(*(self._writes[statement] for statement in statements))
