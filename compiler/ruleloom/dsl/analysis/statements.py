"""Resolves names and checks types in statements."""

from dataclasses import replace
from typing import Any

from ruleloom.dsl.analysis import flow, secrecy, texts, zone_statements
from ruleloom.dsl.analysis.calls import check_anyway, check_arguments
from ruleloom.dsl.analysis.context import BROKEN, ENGINE_RULES, Context, Scope
from ruleloom.dsl.analysis.conversions import as_list, convert, literal
from ruleloom.dsl.analysis.drawings import check_drawing
from ruleloom.dsl.analysis.expressions import Expressions
from ruleloom.dsl.analysis.ir import ChoiceNode, Expr, Local, OfferNode, Routine, Statement
from ruleloom.dsl.analysis.types import FLAG, INVALID, NONE, NUMBER, PLAYER, list_of
from ruleloom.dsl.syntax.diagnostics import counted
from ruleloom.dsl.syntax.tree import Node
from ruleloom.runtime.state import NOBODY

_PURE = {"let", "assign", "if", "for", "while", "repeat", "stop", "return"}
_PURE_OR_GUARD = _PURE | {"require", "refuse"}
# The statements allowed in routines that must not change the game.
_ALLOWED = {"define": _PURE, "off_turn": _PURE_OR_GUARD, "valid_box": _PURE_OR_GUARD}
_BLOCK_NAMES = {"define": "a `define`", "off_turn": "`out of turn`", "valid_box": "`valid box`"}


class Statements:
    """Checks one block, with a method `_KIND` for each kind of statement in the grammar."""

    def __init__(self, context: Context, scope: Scope) -> None:
        self.context = context
        self.scope = scope.inner()
        self.values = Expressions(context, self.scope)
        self._declared: set[str] = set()  # the names declared in this block

    def block(self, nodes: Node | list[Node] | None) -> list[Statement]:
        checked: list[Statement] = []
        for node in nodes or ():
            allowed = _ALLOWED.get(self.scope.kind)
            if allowed and node.kind not in allowed:
                hint = "This block only works something out. Move the statement into a `to`."
                self.context.error(node, f"{_BLOCK_NAMES[self.scope.kind]} cannot hold this statement", hint)
            elif result := self._statement(node):
                checked += result if isinstance(result, list) else [result]
        return checked

    def _statement(self, node: Node) -> Any:
        if node.kind in zone_statements.KINDS:
            return getattr(zone_statements.ZoneStatements(self.values, self._guard), node.kind)(node)
        return getattr(self, f"_{node.kind}")(node)

    def _nested(self, nodes: Node | list[Node] | None, *locals: Local, loop: bool = False) -> list[Statement]:
        scope = replace(self.scope.inner(*locals), in_loop=loop or self.scope.in_loop)
        return Statements(self.context, scope).block(nodes)

    def _let(self, node: Node) -> Statement:
        name, declared = node[0], node.optional(1)
        if name.text in self._declared:
            self.context.error(name, f"`{name.text}` is already a name here", "To change it, leave out `let`.")
        type = self.context.type(declared) if declared else None
        value = self.values.expect(node[2], type)
        if type is None and value.type in (NONE, list_of(NONE)):
            hint = f"Write `let {name.text}: TYPE = ...`."
            value = self.context.error(node[2], "the type of this is not known", hint)
        local = self.scope.locals[name.text] = Local(name.text, type or value.type)
        self._declared.add(name.text)
        return Statement("let", node.span, (value,), local)

    def _assign(self, node: Node) -> Statement | None:
        place = self.values.check(node[0])
        if place.type.zone:
            hint = "Move pieces with `put`, `deal`, `shuffle` or `reveal`."
            self.context.error(node[0], "a zone cannot be set", hint)
            return None
        if node[1].kind == "equals":
            value = self.values.expect(node[2], place.type)
        else:
            value = self.values.combine("plus" if node[1].text == "+=" else "minus", node[0], place, node[2])
        if place.type.invalid:
            return None
        if place.op == "holding" and self.scope.kind in _ALLOWED:
            self.context.error(node[0], "this block cannot change the game", "Move the change into a `to`.")
        elif place.op == "points":
            self.context.error(node[0], "a score cannot be set", "Write `score N for PLAYER`, which keeps the reason.")
        elif place.op != "holding" and (place.op != "local" or place.value.fixed):
            hint = "Only a `var`, a `let` or something that is listed under `has` can change."
            if place.op == "local":
                hint = f"Make a copy that can: `let my_{place.value.name} = {place.value.name}`."
            elif node[0].kind == "item":
                hint = "A list changes with `+=` and `-=`. For values that change one by one, write `each TYPE has`."
            self.context.error(node[0], "this cannot be changed", hint)
        return Statement("assign", node.span, (place, value))

    def _perform(self, node: Node) -> Statement | None:
        context, name = self.context, node[0]
        if name.text not in context.routines:
            context.unknown(name, "procedure", context.routines, f"Declare it under a rule: `to {name.text}(...)`.")
            check_anyway(self.values, node.items(1))
            return None
        routine = context.force(context.routines[name.text], name)
        if not isinstance(routine, Routine):
            return None
        if routine.result:
            context.error(name, f"`{name.text}` only gives a value", "Use the value, as in `let x = ...`.")
        args = check_arguments(self.values, node, node.items(1), [local.type for local in routine.parameters])
        return Statement("perform", node.span, args or (), routine, pauses=routine.pauses, refuses=routine.refuses)

    def _if(self, node: Node) -> Statement:
        otherwise = node.optional(2)
        rest = [otherwise] if otherwise and otherwise.kind == "if" else otherwise
        blocks = self._nested(node[1]), self._nested(rest)
        return Statement("if", node.span, (self.values.expect(node[0], FLAG),), blocks=blocks)

    def _for(self, node: Node) -> Statement:
        where = node.find("where")
        if node.find("order"):
            items, where = self.values.query("each", node[0], node[1], node), None
        else:
            items = as_list(self.values.collection(node[1]))
        local = Local(node[0].text, items.type.item, fixed=True)
        test = [Expressions(self.context, self.scope.inner(local)).expect(where[0], FLAG)] if where else []
        return Statement("for", node.span, (items, *test), local, (self._nested(node[4], local, loop=True),))

    def _while(self, node: Node) -> Statement:
        test = (self.values.expect(node[0], FLAG),) if node.kind == "while" else ()
        return Statement("while", node.span, test, blocks=(self._nested(node[-1], loop=True),))

    _repeat = _while

    def _stop(self, node: Node) -> Statement:
        if not self.scope.in_loop and self.context.lost.isdisjoint(("for", "while", "repeat")):
            self.context.error(node, "`stop` leaves a loop, and there is none here", "To leave a `to`, write `return`.")
        return Statement("stop", node.span)

    def _return(self, node: Node) -> Statement:
        routine, value = self.scope.routine, node.optional(0)
        if routine and routine.result and value:
            return Statement("return", node.span, (self.values.expect(value, routine.result),))
        if value or self.scope.kind == "define":
            hint = "A `define` returns a value of its type; nothing else returns one."
            self.context.error(node, "this `return` does not fit its block", hint)
        return Statement("return", node.span)

    def _choose(self, node: Node) -> Statement:
        choice = ChoiceNode(self.scope.rule or "")
        if chooser := node.find("chooser"):
            choice.chooser = self.values.expect(chooser[0], PLAYER)
        elif anyone := node.find("anyone"):
            choice.anyone = Local(anyone[0].text, PLAYER, fixed=True)
        return self.choice(node, choice)

    def choice(self, node: Node, choice: ChoiceNode) -> Statement:
        verbs = tuple(line[0].text for line in node.every("offer"))
        for line in node.every("offer", "decline", "otherwise"):
            offer = self._offer(line, choice, verbs) if line.kind == "offer" else self._offer_without_verb(line, verbs)
            if offer is None:
                continue
            if any(other.name == offer.name for other in choice.branches):
                self.context.error(line, f"this choice has `{offer.name}` twice", "Keep one, with an `if` inside.")
            if line.kind == "otherwise":
                choice.otherwise = offer
            else:
                choice.offers.append(offer)
        secrecy.check_choice(self.context, node, choice)
        parts = [choice.chooser]
        for offer in choice.branches:
            parts += [offer.condition, offer.forced, *(offer.forced_as or ())]
        args, blocks = tuple(part for part in parts if part), tuple(offer.body for offer in choice.branches)
        return Statement("choose", node.span, args, choice, blocks, pauses=True)

    def _offer_without_verb(self, node: Node, verbs: tuple[str, ...]) -> OfferNode:
        test = node[0][0] if node.kind == "otherwise" else node.optional(0)
        values = Expressions(self.context, replace(self.scope, siblings=verbs if node.kind == "otherwise" else ()))
        condition = values.expect(test, FLAG) if test else None
        name = "otherwise" if node.kind == "otherwise" else "nothing"
        return OfferNode(None, name, node.span, [], self._nested(node.find("block")), condition)

    def _offer(self, node: Node, choice: ChoiceNode, verbs: tuple[str, ...]) -> OfferNode | None:
        context, name = self.context, node[0]
        choosers = [choice.anyone] if choice.anyone else []
        if name.text not in context.details:
            context.unknown(name, "verb", context.details, f'Declare it: `verb {name.text} "{name.text}"`.')
            unknown = [Local(detail.text, INVALID) for detail in node.items(1)]
            scope = self.scope.inner(*unknown, Local("written", FLAG), *choosers)
            Statements(context, replace(scope, in_offer=True)).block(node.find("block"))
            return None
        index, wanted, names = list(context.details).index(name.text), context.details[name.text], node.items(1)
        verb = context.rules["verbs"][index]
        if len(names) != len(wanted):
            listed = ", ".join(detail["name"] for detail in verb["details"])
            usage = f"on {name.text}({listed})" if listed else f"on {name.text}"
            context.error(node[0], f"`{name.text}` has {counted(len(wanted), 'detail')}", f"Write `{usage}`.")
            wanted = [INVALID] * len(names)
            context.lost.update(detail["name"] for detail in verb["details"])
        for place, detail in enumerate(names):
            if any(detail.text == earlier.text for earlier in names[:place]):
                context.error(detail, f"`{detail.text}` is named twice", "Rename one.")
        if verb["by_player"] and not (choice.chooser or choice.anyone):
            hint = "Write `choose by PLAYER`, or mark the verb `by the table`."
            context.error(name, f"`{name.text}` is a player's verb, and this choice has no player", hint)
        details = [Local(detail.text, type, fixed=True) for detail, type in zip(names, wanted, strict=True)]
        outer = self.scope.inner(*choosers) if verb["by_player"] else self.scope
        written = Local("written", FLAG, fixed=True)
        body = Statements(context, replace(outer.inner(*details, written), in_offer=True)).block(node.find("block"))
        offer = OfferNode(index, name.text, node.span, [*details, written], body, inferred=bool(node.find("inferred")))
        if test := node.optional(2):
            offer.condition = Expressions(context, outer).expect(test, FLAG)
        mark = node.find("forced", "inferred")
        if mark and choice.anyone and verb["by_player"] and self.scope.kind != "any_time":
            context.error(mark, "an unwritten step needs one chooser", "Write `choose by PLAYER`.")
        if forced := node.find("forced"):
            values = Expressions(context, replace(self.scope, siblings=verbs))
            when = forced.find("when")
            offer.forced = values.expect(when[0], FLAG) if when else literal(True, FLAG)
            if forced.optional(0):
                offer.forced_as = list(check_arguments(values, node, forced.items(0), wanted) or ())
        return offer

    def _unrecorded(self, node: Node) -> Statement:
        """An `unrecorded` block becomes a choice between running it and skipping it."""
        errors = len(self.context.diagnostics)
        body = self._nested(node[0])
        no_errors = errors == len(self.context.diagnostics) and not self.context.lost
        first = next((line for line in body if flow.waits(line) or line.op in ("return", "stop", "end")), None)
        if no_errors and not (first and flow.waits(first)):
            hint = "Start it with a `choose`. For a rule that holds in some games only, use `if`."
            self.context.error(node, "no event could show whether this block is written", hint)
        offers = [OfferNode(None, "recorded", node.span, [], body), OfferNode(None, "nothing", node.span, [], [])]
        choice = ChoiceNode(self.scope.rule or "", offers=offers)
        return Statement("choose", node.span, (), choice, (body, offers[1].body), pauses=True)

    def _require(self, node: Node) -> Statement:
        test = self.values.expect(node[0], FLAG) if node.kind == "require" else literal(False, FLAG)
        return self._guard(node, test, [])

    _refuse = _require

    def _guard(self, node: Node, test: Expr, hidden: list[tuple[str, Expr]]) -> Statement:
        context, guards = self.context, self.context.rules["guards"]
        rule = self._rule(node.find("cite"))
        text, values = None, []
        if reason := node.find("reason"):
            about = self.scope.rule if rule in ENGINE_RULES else rule
            text = texts.add(context, f"refusal {reason.span}", reason[0], "refusal", [about])
            values = self._reason_values(text, reason)
        # Rename the piece and the zone if the refusal's text has placeholders of those names.
        hidden = [(f"hidden {name}" if name in dict(values) else name, value) for name, value in hidden]
        guards.append(
            {
                "rule": rule,
                "text": text,
                "values": [[name, str(value.type)] for name, value in values + hidden],
                "target": bool(node.find("target")),
                "stands": not (node.find("firm") or node.kind == "reveal" or self.scope.kind == "off_turn"),
                "hidden": bool(hidden),
                "place": str(node.span),
            }
        )
        args = (test, *(value for _, value in values + hidden))
        return Statement("require", node.span, args, len(guards), refuses=True)

    def _reason_values(self, text: str, reason: Node) -> list[tuple[str, Expr]]:
        """The values of a refusal's placeholders, with the names bound by `with` substituted."""
        scope = replace(self.scope, in_reason=True)
        bound: dict[Local, Expr] = {}
        for binding in reason.items(1):
            value = Expressions(self.context, scope).check(binding[1])
            bound[Local(binding[0].text, value.type)] = value

        def fill(value: Expr) -> Expr:
            if value.op == "local":
                return bound.get(value.value, value)
            return replace(value, args=tuple(map(fill, value.args))) if value.args else value

        return [(name, fill(value)) for name, value in texts.values(self.context, text, scope.inner(*bound))]

    def _rule(self, cited: Node | None) -> str:
        name = cited[0] if cited and cited.kind == "cite" else cited
        if name and self.context.check_known(name, "rule", self.context.rule_ids):
            return name.text
        return self.scope.rule or ""

    def _score(self, node: Node) -> Statement:
        args = self.values.expect(node[0], NUMBER), self.values.expect(node[1], PLAYER)
        return Statement("score", node.span, args, self._rule(node.optional(2)))

    def _win(self, node: Node) -> Statement:
        winner = self.values.check(node[0], PLAYER) if node.kind == "win" else literal(None, PLAYER)
        if winner.type.collection and not winner.type.invalid:
            hint = "For several, write `end the game`, and say who wins under a rule: `winners are PLAYERS`."
            winner = self.context.error(node[0], "`win` names one player", hint)
        return Statement("end", node.span, (convert(self.context, node, winner, PLAYER),), pauses=True)

    _end = _win

    def _nobody(self, node: Node) -> Statement:
        return Statement("end", node.span, (Expr("member", PLAYER, value=(NOBODY, "nobody")),), pauses=True)

    def _next(self, node: Node) -> Statement:
        self.context.check_known(node[0], "counter", self.context.rules["counters"])
        return Statement("next", node.span, subject=node[0].text)

    def _start_here(self, node: Node) -> Statement | None:
        if self.scope.kind != "play":
            self.context.error(node, "`start here` belongs in `play` itself", "Move it out of this block.")
            self.context.lost.add("start")
            return None
        if self.context.declare("place of the start", node[0]):
            self.context.start_marks[node[0].text] = node[0], list(self.scope.locals.values())
        return Statement("start_here", node.span, subject=node[0].text, pauses=True)

    def _guess(self, node: Node) -> Statement:
        if self.scope.kind != "start":
            self.context.error(node, "`guess` belongs under the `then` of a `start`", "In play, use `inferred`.")
        values = as_list(self.values.collection(node[1]))
        local = self.scope.locals[node[0].text] = Local(node[0].text, values.type.item, fixed=True)
        return Statement("guess", node.span, (values,), local)

    def _draw(self, node: Node) -> Statement | None:
        return check_drawing(self.context, node, self.scope)

    def _settle(self, node: Node) -> Statement | None:
        if self.scope.example is None:
            self.context.error(node, "only an example can run the `final scoring`", "Write `end the game`.")
            return None
        steps = [Statement("perform", node.span, (), final) for _, final in self.context.checked.hooks.get("final", ())]
        return Statement("if", node.span, (literal(True, FLAG),), blocks=(steps, []))

    def _expect(self, node: Node) -> Statement:
        test = self.values.expect(node[0], FLAG)
        if self.scope.kind != "example":
            test = BROKEN
            self.context.error(node, "`expect` belongs in an example", "To refuse an event, write `require`.")
        return Statement("expect", node.span, (test,))
