"""Writes a step and its offers: the functions that take an event, check its guards, and list the unwritten moves."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ruleloom.dsl.analysis.conversions import as_list
from ruleloom.dsl.analysis.ir import ChoiceNode, Local, OfferNode, Routine, Statement
from ruleloom.dsl.codegen.effects import mutates_before_refusing
from ruleloom.dsl.codegen.expressions import ExpressionWriter
from ruleloom.dsl.codegen.functions import Function, Module
from ruleloom.dsl.codegen.statements import StatementWriter
from ruleloom.dsl.codegen.writer import as_call, as_tuple

_EVENT = ("s", "who", "details")


@contextmanager
def taking(module: Module, routine: Routine, choice: ChoiceNode, offer: OfferNode, name: str) -> Iterator[Function]:
    """Open the function that takes an offer. The caller writes the offer's statements and what follows them."""
    with module.function(routine, name, offer.span, [*_EVENT, "written=True"]) as function:
        _refuse_unless_offered(function, choice, offer)
        _read_details(function, offer, offer.body, "written")
        yield function


def _read_details(function: Function, offer: OfferNode, statements: list[Statement], written: str) -> None:
    used = _locals_in(statements)
    for index, local in enumerate(offer.details):
        if local in used:
            # The last local of every offer is `written`, which is no detail of the event.
            function.write(local, written if local is offer.details[-1] else _detail(index, local))


def _detail(index: int, local: Local) -> str:
    return f"as_set(details[{index}])" if local.type.kind == "set" else f"details[{index}]"


def _locals_in(statements: list[Statement]) -> set[Local]:
    return {value.value for statement in statements for value in statement.expressions() if value.op == "local"}


def _refuse_unless_offered(function: Function, choice: ChoiceNode, offer: OfferNode) -> None:
    values, rules = ExpressionWriter(function), function.module.checked.rules
    refusal = "return NOT_ON_OFFER"
    if offer.verb is not None and rules["verbs"][offer.verb]["by_player"]:
        if choice.chooser:
            unless_nameless = " and who is not None" if rules["nameless"] else ""
            function.exit_if(f"who != {values.operand(choice.chooser)}{unless_nameless}", refusal)
        elif choice.anyone:
            if rules["nameless"]:
                function.exit_if("who is None", refusal)
            function.write(choice.anyone, "who")
    if offer.condition:
        if offer is choice.otherwise and any(value.op == "can" for value in offer.condition.walk()):
            values = _asking_about_offers(function, choice)
        function.exit_if(values.test(offer.condition, holds=False), refusal)


def _asking_about_offers(function: Function, choice: ChoiceNode) -> ExpressionWriter:
    """Set `who` to the chooser, and give a writer that knows the code of `can` for each offer of the choice."""
    module, asks = function.module, {}
    function.out.line(f"who = {ExpressionWriter(function).code(choice.chooser) if choice.chooser else None}")
    for offer in choice.offers:
        if offer.verb is not None:
            ask = f"can({_search_arguments(module, offer)})"
            anyone = choice.anyone and module.checked.rules["verbs"][offer.verb]["by_player"]
            asks[offer.name] = f"any({ask} for who in range(PLAYERS))" if anyone else ask
    return ExpressionWriter(function, asks)


def _search_arguments(module: Module, offer: OfferNode) -> str:
    assert offer.verb is not None
    return f"s, {module.names.of(offer, 'OFFER', offer.name)}, who, DOMAINS[{module.verb(offer.verb)}]"


def write_offer(module: Module, routine: Routine, choice: ChoiceNode, offer: OfferNode, take: str) -> str:
    """Define the `Offer`, with the function that runs only its guards, and give its name."""
    stem = take.removeprefix("on_")
    arguments = ["None", take]
    if offer.verb is not None:
        # The guards can be checked up to the last statement that refuses, but not beyond one that waits.
        guarded = max((count for count, statement in enumerate(offer.body, 1) if statement.refuses), default=0)
        checkable = next((index for index, statement in enumerate(offer.body[:guarded]) if statement.pauses), guarded)
        check = module.names.of(offer, "check", stem)
        with module.function(routine, check, offer.span, _EVENT) as function:
            function.inlines = False
            _refuse_unless_offered(function, choice, offer)
            _check_guards(function, offer, offer.body[:checkable])
        flags = {
            "exact=False": checkable < guarded,
            "inferred=True": offer.inferred,
            "forced=True": offer.forced,
            "mutates_before_refusing=True": mutates_before_refusing(offer.body),
        }
        lists = ["BUDGET", _partial_checks(module, routine, choice, offer, stem)] if offer.partial_checks else []
        arguments = [module.verb(offer.verb), take, check, *lists, *(flag for flag, holds in flags.items() if holds)]
    name = module.names.of(offer, "OFFER", stem)
    module.steps.span = offer.span
    module.steps.line(f"{name} = {as_call('ListOffer' if offer.partial_checks else 'Offer', *arguments)}")
    return name


def _partial_checks(module: Module, routine: Routine, choice: ChoiceNode, offer: OfferNode, stem: str) -> str:
    """Write the functions that refuse a list before it is whole, and give their names by the place of its detail."""

    def write(kind: str, at: int, body: list[Statement], parameters: list[Local]) -> str:
        if not body:
            return "None"
        name = module.names.of((offer, at), kind, f"of_{offer.details[at].name}_for_{stem}")
        with module.function(routine, name, offer.span, _EVENT, parameters) as function:
            function.inlines = False
            _refuse_unless_offered(function, choice, offer)
            _read_details(function, offer, body, "True")
            StatementWriter(function).block(body)
        return name

    entries = (
        f"{at}: ({write('member', at, checks.member, [])}, {write('opening', at, checks.opening, checks.parameters)})"
        for at, checks in offer.partial_checks.items()
    )
    return f"{{{', '.join(entries)}}}"


def _check_guards(function: Function, offer: OfferNode, statements: list[Statement]) -> None:
    """Write the statements so that they stop, with no refusal, where they first need a detail that was not given."""
    for statement in statements:
        needed = _locals_in([statement]) - function.assigned
        for index, local in enumerate(offer.details):
            if local not in needed:
                continue
            if local is offer.details[-1]:
                function.write(local, "True")
            else:
                function.exit_if(f"len(details) < {index + 1}", "return None")
                function.write(local, _detail(index, local))
        StatementWriter(function).block([statement])


def write_step(
    module: Module, routine: Routine, statement: Statement, name: str, write_take: Callable[[OfferNode], str]
) -> None:
    """Define the `Step` of a `choose`. `write_take` writes the function that takes an offer, and gives its name."""
    choice: ChoiceNode = statement.subject
    offers = {offer: write_offer(module, routine, choice, offer, write_take(offer)) for offer in choice.offers}
    stem = name.removeprefix("STEP_")
    declines = any(offer.verb is None for offer in offers)
    arguments = [repr(choice.rule), as_tuple([offers[offer] for offer in offers if offer.verb is not None])]
    if choice.chooser:
        chooser = module.names.of(choice, "chooser", stem)
        arguments.append(f"chooser={chooser}")
        with module.function(routine, chooser, statement.span, ["s"]) as function:
            function.out.line(f"return {ExpressionWriter(function).code(choice.chooser)}")
    if declines or any(offer.forced or offer.inferred for offer in offers):
        unwritten = module.names.of(choice, "unwritten", stem)
        arguments.append(f"implicit_moves={unwritten}")
        with module.function(routine, unwritten, statement.span, ["s"]) as function:
            _implicit_moves(function, choice, offers)
    if declines:
        arguments.append("declines=True")
    if choice.otherwise:
        arguments.append(f"otherwise={write_take(choice.otherwise)}")
    module.steps.line(f"{name} = {as_call('Step', *arguments)}")
    module.step_names.append(name)


def _implicit_moves(function: Function, choice: ChoiceNode, offers: dict[OfferNode, str]) -> None:
    """List the moves that a log may leave out: the inferred and forced ones, then the ways to decline."""
    module, out = function.module, function.out
    declines = [f"({name}, None, ())" for offer, name in offers.items() if offer.verb is None]
    if not any(offer.forced or offer.inferred for offer in offers):
        constant = module.names.of(choice, "PASSES", function.routine.name)
        module.steps.line(f"{constant} = {as_tuple(declines)}")
        out.line(f"return {constant}")
        return
    arguments = {offer: _search_arguments(module, offer) for offer in offers if offer.verb is not None}
    values = _asking_about_offers(function, choice)
    out.line("moves = []")
    for offer in arguments:
        out.span = offer.span
        if offer.inferred and offer.partial_checks:
            out.line(f"moves += legal_fills({arguments[offer]})")
        elif offer.inferred:
            forms = module.names.of(offer, "FORMS", offer.name)
            module.bound_last[forms] = f"every_form({offers[offer]}, DOMAINS, PLAYERS)"
            out.line(f"moves += {forms}[who]")
        elif offer.forced:
            with function.branch(f"if {values.test(offer.forced)}:"):
                if offer.forced_as is None and len(offer.details) > 1:
                    out.line(f"moves += only_form({arguments[offer]})")
                else:
                    details = [values.code(as_list(detail)) for detail in offer.forced_as or ()]
                    for at in offer.partial_checks:
                        details[at] = f"DOMAINS[{module.verb(offer.verb or 0)}][{at}].tidied({details[at]})"
                    out.line(f"moves.append(({offers[offer]}, who, {as_tuple(details)}))")
    out.line(*(f"moves.append({move})" for move in declines), "return moves")
