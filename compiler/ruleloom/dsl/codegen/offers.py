"""A step and its offers: taking one, asking about one, and what may be left unwritten."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ruleloom.dsl.analysis.ir import ChoiceNode, OfferNode, Routine, Statement
from ruleloom.dsl.codegen.effects import spoils
from ruleloom.dsl.codegen.expressions import Values
from ruleloom.dsl.codegen.functions import Function, Module
from ruleloom.dsl.codegen.statements import Plain
from ruleloom.dsl.codegen.writer import as_tuple

_GIVEN = ["s", "who", "details", "written=True"]


@contextmanager
def taking(module: Module, routine: Routine, choice: ChoiceNode, offer: OfferNode, name: str) -> Iterator[Function]:
    """The function that takes an offer; the caller writes what follows from it."""
    with module.function(routine, name, offer.span, _GIVEN) as function:
        _on_offer(function, choice, offer)
        used = {inner.value for statement in offer.body for inner in statement.expressions() if inner.op == "local"}
        for at, local in enumerate(offer.details):
            if local in used:
                function.write(local, "written" if local is offer.details[-1] else f"details[{at}]")
        yield function


def _on_offer(function: Function, choice: ChoiceNode, offer: OfferNode) -> None:
    values, rules = Values(function), function.module.checked.rules
    if offer.verb is not None and rules["verbs"][offer.verb]["by_player"]:
        if choice.chooser:
            nameless = " and who is not None" if rules["nameless"] else ""
            _refuse_if(function, f"who != {values.operand(choice.chooser)}{nameless}")
        elif choice.anyone:
            if rules["nameless"]:
                _refuse_if(function, "who is None")
            function.write(choice.anyone, "who")
    if offer.condition:
        _refuse_if(function, values.test(offer.condition, False))


def _refuse_if(function: Function, test: str) -> None:
    with function.out.block(f"if {test}:"):
        function.out.line("return NOT_ON_OFFER")


def describe(module: Module, routine: Routine, choice: ChoiceNode, offer: OfferNode, take: str) -> str:
    """Define the offer, with the function that runs only its guards."""
    name = module.names.of(offer, "OFFER", take.removeprefix("on_"))
    parts = [str(offer.verb), take]
    if offer.verb is not None:
        guarded = max((at + 1 for at, statement in enumerate(offer.body) if statement.refuses), default=0)
        plain = next((at for at, statement in enumerate(offer.body[:guarded]) if statement.pauses), guarded)
        parts.append(module.names.of(offer, "may", take.removeprefix("on_")))
        with module.function(routine, parts[-1], offer.span, _GIVEN[:3]) as function:
            function.inlines = False
            _on_offer(function, choice, offer)
            _guards(function, offer, offer.body[:plain])
        flags = {
            "exact=False": plain < guarded,
            "inferred=True": offer.inferred,
            "forced=True": offer.forced,
            "mutates_before_refusing=True": spoils(offer.body),
        }
        parts += [flag for flag, holds in flags.items() if holds]
    module.steps.span = offer.span
    module.steps.line(f"{name} = Offer({', '.join(parts)})")
    return name


def _guards(function: Function, offer: OfferNode, statements: list[Statement]) -> None:
    for statement in statements:
        used = {inner.value for inner in statement.expressions() if inner.op == "local"}
        for at, local in enumerate(offer.details):
            if local not in used or local in function.set:
                continue
            if local is offer.details[-1]:
                function.write(local, "True")
                continue
            with function.out.block(f"if len(details) < {at + 1}:"):
                function.out.line("return None")
            function.write(local, f"details[{at}]")
        Plain(function).block([statement])


def write_step(
    module: Module, routine: Routine, statement: Statement, name: str, take: Callable[[OfferNode], str]
) -> None:
    choice: ChoiceNode = statement.subject
    described = {offer: describe(module, routine, choice, offer, take(offer)) for offer in choice.offers}
    stem = name.removeprefix("STEP_")
    parts = [repr(choice.rule), as_tuple([described[offer] for offer in choice.offers if offer.verb is not None])]
    if choice.chooser:
        parts.append("chooser=" + (chooser := module.names.of(choice, "chooser", stem)))
        with module.function(routine, chooser, statement.span, ["s"]) as function:
            function.out.line(f"return {Values(function).code(choice.chooser)}")
    if any(offer.forced or offer.inferred or offer.verb is None for offer in choice.offers):
        parts.append("implicit_moves=" + (fills := module.names.of(choice, "unwritten", stem)))
        with module.function(routine, fills, statement.span, ["s"]) as function:
            _fills(function, choice, described)
    parts += ["declines=True"] * any(offer.verb is None for offer in choice.offers)
    if choice.otherwise:
        parts.append(f"otherwise={take(choice.otherwise)}")
    module.steps.line(f"{name} = Step({', '.join(parts)})")
    module.step_names.append(name)


def _fills(function: Function, choice: ChoiceNode, described: dict[OfferNode, str]) -> None:
    out = function.out
    chosen = any(offer.forced or offer.inferred for offer in choice.offers)
    if not chosen:
        passes = function.module.names.of(choice, "PASSES", function.routine.name)
        fills = [f"({described[offer]}, None, ())" for offer in choice.offers if offer.verb is None]
        function.module.steps.line(f"{passes} = {as_tuple(fills)}")
        out.line(f"return {passes}")
        return
    who = Values(function).code(choice.chooser) if choice.chooser else "None"
    asked = {offer: f"s, {described[offer]}, who, DOMAINS[{offer.verb}]" for offer in choice.offers}
    values = Values(function, {offer.name: f"can({asked[offer]})" for offer in choice.offers})
    out.line(f"who = {who}")
    out.line("found = []")
    for offer in sorted(choice.offers, key=lambda offer: offer.verb is None):
        out.span = offer.span
        name = described[offer]
        if offer.verb is None:
            out.line(f"found.append(({name}, None, ()))")
        elif offer.inferred:
            every_form = function.module.names.of(offer, "FORMS", offer.name)
            function.module.bound_last[every_form] = f"every_form({name}, DOMAINS, PLAYERS)"
            out.line(f"found += {every_form}[who]")
        elif offer.forced:
            with function.branch(f"if {values.test(offer.forced)}:"):
                if offer.forced_as is None and len(offer.details) > 1:
                    out.line(f"found += only_form({asked[offer]})")
                else:
                    details = as_tuple([values.code(detail) for detail in offer.forced_as or ()])
                    out.line(f"found.append(({name}, who, {details}))")
    out.line("return found")
