"""Checks the details that are lists or sets, and prepares the search for their legal values."""

from ruleloom import limits
from ruleloom.dsl.analysis import routines
from ruleloom.dsl.analysis.context import Context
from ruleloom.dsl.analysis.conversions import literal
from ruleloom.dsl.analysis.ir import Expr, ListDetail, Local, OfferNode, PartialChecks, Reads, Statement, walk
from ruleloom.dsl.analysis.partial_guards import PartialGuards
from ruleloom.dsl.analysis.partial_values import UNKNOWN, Estimate
from ruleloom.dsl.analysis.types import NUMBER, list_of
from ruleloom.dsl.syntax.tree import Node

_LENGTH_HINT = "Write `exactly N`, or `at least N`, `at most N` or both."


def check_lengths(context: Context, parameter: Node, values: Expr, any_order: bool) -> ListDetail:
    repeats = parameter[1].kind == "list_type"
    given: dict[str, Expr] = {}
    for size in parameter.every("exactly", "fewest", "most"):
        value = routines.amount(context, size[0], Reads.BOX)
        known, ends = context.inlined(value), ("fewest", "most") if size.kind == "exactly" else (size.kind,)
        if not given.keys().isdisjoint(ends):
            context.error(size, "this detail's length is given twice", _LENGTH_HINT)
        elif _is_number(known) and known.value > limits.MEMBERS:
            context.error(size, f"a detail holds at most {limits.MEMBERS} members, which is the limit", "Lower it.")
        given |= dict.fromkeys(ends, value)
    most = given.get("most", literal(limits.MEMBERS_UNLESS_STATED if repeats else limits.MEMBERS, NUMBER))
    fewest = given.get("fewest", literal(1, NUMBER))
    low, high = context.inlined(fewest), context.inlined(most)
    if _is_number(low) and _is_number(high) and low.value > high.value:
        context.error(parameter, f"no length is at least {low.value} and at most {high.value}", _LENGTH_HINT)
    return ListDetail(values, fewest, most, repeats, ordered=repeats and not any_order)


def _is_number(value: Expr) -> bool:
    return value.op == "literal" and value.type == NUMBER


def prepare_search(context: Context) -> None:
    """Give each offer its partial checks, and find the details whose members the table need not know."""
    checked, guards = context.checked, PartialGuards(context)
    steps = (line for routine in checked.routines[:] for line in walk(routine.body) if line.op == "choose")
    offers = [offer for step in steps for offer in step.subject.offers if offer.verb is not None]
    for verb, domains in enumerate(checked.domains):
        lists = {at: domain for at, domain in enumerate(domains) if isinstance(domain, ListDetail)}
        own = [offer for offer in offers if offer.verb == verb]
        for at, domain in lists.items():
            uses = set().union(*(_uses(offer.details[at], offer.body) for offer in own))
            domain.unseen = uses == {"dealt"}
            for offer in own:
                offer.partial_checks[at] = _partial_checks(guards, offer, at, [other for other in lists if other > at])


def _partial_checks(guards: PartialGuards, offer: OfferNode, at: int, later: list[int]) -> PartialChecks:
    detail = offer.details[at]
    length, pool = Local("length", NUMBER), Local("pool", list_of(detail.type.item))
    unknown = dict.fromkeys((offer.details[other] for other in later), UNKNOWN)
    member = Estimate(_read(detail))
    opening = Estimate(_read(detail), _read(length), _read(pool), ordered=True)
    bodies = (guards.of(offer.body, {**unknown, detail: bounds}) for bounds in (member, opening))
    return PartialChecks(next(bodies), next(bodies), [length, pool])


def _read(local: Local) -> Expr:
    return Expr("local", local.type, value=local)


def _uses(local: Local, block: list[Statement]) -> set[str]:
    """Whether a list is "dealt" unseen, "read", or both. To count it is neither."""

    def is_it(value: Expr) -> bool:
        return value.value is local or (value.op == "members" and is_it(value.args[0]))

    def uses_in(value: Expr) -> set[str]:
        if value.op in ("named", "count_list", "count_set") and is_it(value.args[0]):
            return {"dealt"} if value.op == "named" else set()
        return {"read"} if is_it(value) else set().union(*map(uses_in, value.args))

    uses: set[str] = set()
    for statement in walk(block):
        for at, value in enumerate(statement.args):
            passed = statement.op == "perform" and is_it(value)
            uses |= _uses(statement.subject.parameters[at], statement.subject.body) if passed else uses_in(value)
    return uses
