"""Resolves names and checks types in expressions."""

from dataclasses import replace

from ruleloom import limits
from ruleloom.dsl.analysis.calls import check_call
from ruleloom.dsl.analysis.context import BROKEN, Context, Scope
from ruleloom.dsl.analysis.conversions import as_collection, as_list, convert, every_value, literal
from ruleloom.dsl.analysis.ir import Expr, Local, Query, Reads
from ruleloom.dsl.analysis.types import FLAG, NONE, NUMBER, PLAYER, Type, list_of
from ruleloom.dsl.syntax.soft_keywords import QUANTIFIERS
from ruleloom.dsl.syntax.tree import Node

_SPACED_MINUS = "To subtract, put spaces round the minus."


class Expressions:
    """Checks expressions in one scope, with a method `_KIND` for each kind of node in the grammar.

    `hint` is the type that the surrounding code expects. It picks the enum when several have a member of one name.
    """

    def __init__(self, context: Context, scope: Scope) -> None:
        self.context = context
        self.scope = scope

    def check(self, node: Node, hint: Type | None = None) -> Expr:
        result: Expr = getattr(self, f"_{node.kind}")(node, hint)
        if result.type.depth > limits.LIST_DEPTH:
            message = f"this has lists within lists more than {limits.LIST_DEPTH} deep, which is the limit"
            advice = "Flatten it, or use a `record`."
            return BROKEN if result.type.invalid else self.context.error(node, message, advice)
        return result

    def expect(self, node: Node, wanted: Type | None) -> Expr:
        """Check an expression, and convert it to the wanted type if there is one."""
        value = self.check(node, wanted)
        return convert(self.context, node, value, wanted) if wanted else value

    def collection(self, node: Node, hint: Type | None = None) -> Expr:
        return as_collection(self.context, node, self.check(node, hint))

    def zone(self, node: Node) -> Expr:
        zone = self.check(node)
        if zone.type.zone or zone.type.invalid:
            return zone
        return self.context.error(node, f"this is {zone.type.a}, not a zone", "Declare one with `zone`.")

    def ordered_zone(self, node: Node) -> Expr:
        """A zone whose positions are asked for. If it is a parameter, that is checked in play."""
        zone = self.zone(node)
        if zone.op == "zone" and not zone.value.ordered:
            return self.context.error(node, "this zone has no order", "End its declaration with `in order`.")
        return zone

    def end_named(self, node: Node) -> str | None:
        """Which of `top(ZONE)` and `bottom(ZONE)` this is, if either."""
        name = node[0].text if node.kind == "call" and len(node.items(1)) == 1 else None
        return name if name in ("top", "bottom") and name not in self.context.routines else None

    def _number(self, node: Node, hint: Type | None) -> Expr:
        return literal(int(node[0].text), NUMBER)

    def _true(self, node: Node, hint: Type | None) -> Expr:
        return literal(node.kind == "true", FLAG)

    _false = _true

    def _none(self, node: Node, hint: Type | None) -> Expr:
        # Settings have lower-case type names, and one of their values may be called `none`.
        if hint and hint.name[0].islower() and "none" in self.context.members.get(hint, ()):
            return Expr("member", hint, value=(self.context.members[hint].index("none"), "none"))
        return literal(None, NONE)

    def _word(self, node: Node, hint: Type | None) -> Expr:
        advice = 'Name a member of an enum without quotes. For a cell or a row, write Cell("A1") or Type("id").'
        return self.context.error(node, "text is not a value", advice)

    def _written(self, node: Node, hint: Type | None) -> Expr:
        if "written" in self.context.misused_keywords:
            return BROKEN
        if not self.scope.in_offer:
            return self.context.error(node, "`written` is about an event", "Use it under an `on`.")
        return Expr("local", FLAG, value=self.scope.locals["written"], reads=Reads.POSITION)

    def _can(self, node: Node, hint: Type | None) -> Expr:
        if not self.scope.siblings:
            advice = "Use it after `forced when` or `otherwise when`, outside any query."
            return self.context.error(node, "`can` asks about another `on`", advice)
        if not self.context.check_known(node[0], "offer in this choice named", self.scope.siblings):
            return BROKEN
        return Expr("can", FLAG, value=node[0].text, reads=Reads.POSITION)

    def _name(self, node: Node, hint: Type | None) -> Expr:
        context, name = self.context, node[0].text
        if name in self.scope.locals:
            return Expr("local", self.scope.locals[name].type, value=self.scope.locals[name])
        if name in self.scope.seats:
            return Expr("member", PLAYER, value=(self.scope.seats.index(name), name))
        while hint and hint.of:
            hint = hint.of
        owners = [type for type, members in context.members.items() if name in members]
        if hint in owners:
            owners = [hint]
        elif name in context.values:
            return context.value(context.values[name], node)
        elif name in context.types:
            return every_value(context, node, context.types[name])
        if len(owners) == 1:
            return Expr("member", owners[0], value=(context.members[owners[0]].index(name), name))
        if name in context.lost or (owners and hint and hint.invalid):
            return BROKEN
        if owners:
            choices = " or ".join(f"`{type}.{name}`" for type in owners)
            return context.error(node, f"`{name}` has more than one meaning here", f"Write {choices}.")
        members = (member for names in context.members.values() for member in names)
        names = {*self.scope.locals, *self.scope.seats, *context.values, *context.types, *members}
        if advice := self._misuse_hint(name, names):
            return context.error(node, f"there is no name `{name}`", advice)
        advice = "Declare it with `let`, `var` or `const`."
        if self.scope.in_reason:
            advice = f"Give it a value after the text: `with {name} = ...`."
        return context.unknown(node[0], "name", [*names, "true", "false", "none"], advice)

    def _misuse_hint(self, name: str, names: set[str]) -> str | None:
        owner = next((type for type, parts in self.context.attributes.items() if name in parts), None)
        if name.partition("-")[0] in names:
            return _SPACED_MINUS
        if owner:
            return f"Each {owner} has one. Say whose, as in `{owner.name.lower()}.{name}`."
        if name in self.context.routines:
            return f"To use it, add brackets: `{name}(...)`."
        if name in QUANTIFIERS:
            return f"Write `{name} NAME in LIST`."
        return "For all the players, write `Player`." if name == "players" else None

    def _attribute(self, node: Node, hint: Type | None) -> Expr:
        context, name = self.context, node[1]
        named = context.types.get(node[0][0].text) if node[0].kind == "name" else None
        if named in context.members and named is not None:
            if not context.check_known(name, f"{named} named", context.members[named]):
                return BROKEN
            return Expr("member", named, value=(context.members[named].index(name.text), name.text))
        owner = self.check(node[0])
        if owner.type.invalid:
            return BROKEN
        attributes = context.attributes.get(owner.type, {})
        if owner.type.kind == "number":  # any number may be one of a `numbers` type that has zones
            named_ranges = (parts for type, parts in context.attributes.items() if type.kind == "number")
            attributes = {name: part for parts in named_ranges for name, part in parts.items()}
        if name.text not in attributes:
            otherwise = f"It has: {', '.join(attributes)}." if attributes else f"{owner.type} has no parts."
            if name.text.partition("-")[0] in attributes:
                return context.error(name, f"there is no part of {owner.type} named `{name.text}`", _SPACED_MINUS)
            if owner.type.kind == "number" and not attributes:
                otherwise += " For the item with the highest value, write `first x in LIST sort by -VALUE`."
            return context.unknown(name, f"part of {owner.type} named", attributes, otherwise)
        return replace(context.value(attributes[name.text], name), args=(owner,))

    def _item(self, node: Node, hint: Type | None) -> Expr:
        items = as_list(self.collection(node[0]))
        return Expr("nth", items.type.item, (items, self.expect(node[1], NUMBER)))

    def _list(self, node: Node, hint: Type | None) -> Expr:
        nodes = node.items(0)
        if not nodes:
            return Expr("list", list_of(NONE))
        first = self.check(nodes[0], hint.item if hint and hint.collection else hint)
        if first.type == NONE and hint and hint.collection and hint.item.accepts(NONE):
            first = replace(first, type=hint.item)
        if first.type.zone:
            return self.context.error(node, "a list cannot hold zones", "Name each zone where it is used.")
        return Expr("list", list_of(first.type), (first, *(self.expect(item, first.type) for item in nodes[1:])))

    def _range(self, node: Node, hint: Type | None) -> Expr:
        return Expr("range", list_of(NUMBER), (self.expect(node[0], NUMBER), self.expect(node[1], NUMBER)))

    def _conditional(self, node: Node, hint: Type | None) -> Expr:
        test = self.expect(node[0], FLAG)
        yes = self.check(node[1], hint)
        no = self.check(node[2], hint if yes.type == NONE else yes.type)
        type = no.type if yes.type in (NONE, list_of(NONE)) else yes.type
        branches = convert(self.context, node[1], yes, type), convert(self.context, node[2], no, type)
        return Expr("conditional", type, (test, *branches))

    def _or(self, node: Node, hint: Type | None) -> Expr:
        return Expr(node.kind, FLAG, tuple(self.expect(side, FLAG) for side in node))

    _and = _not = _or

    def _times(self, node: Node, hint: Type | None) -> Expr:
        sides = tuple(self.expect(side, NUMBER) for side in node)
        if node.kind in ("divide", "mod") and sides[1].op == "literal" and sides[1].value == 0:
            return self.context.error(node[1], "this divides by zero", "Divide by another number.")
        return Expr(node.kind, NUMBER, sides)

    _divide = _mod = _negative = _times

    def _compare(self, node: Node, hint: Type | None) -> Expr:
        return Expr("compare", FLAG, (self.expect(node[0], NUMBER), self.expect(node[2], NUMBER)), node[1].text)

    def _sides(self, node: Node) -> tuple[Expr, Expr]:
        """Check both operands, starting with the one whose type can resolve an enum member in the other."""
        name = node[0][0].text if node[0].kind == "name" else None
        if name is None or name in self.scope.locals or name in self.context.values:
            left = self.check(node[0])
            return left, self.check(node[1], left.type)
        right = self.check(node[1])
        return self.check(node[0], right.type), right

    def _is(self, node: Node, hint: Type | None) -> Expr:
        left, right = self._sides(node)
        left_node, right_node = node
        # The right side takes the left's type. So that order does not matter, a set on either side makes both sets.
        if left.type in (NONE, list_of(NONE)) or (right.type.kind == "set" and left.type.kind in ("list", "face-up")):
            left, right, left_node, right_node = right, left, right_node, left_node
        if left.type.zone:
            left = as_collection(self.context, left_node, left)
        return Expr(node.kind, FLAG, (left, convert(self.context, right_node, right, left.type)))

    _is_not = _is

    def _in(self, node: Node, hint: Type | None) -> Expr:
        item, items = self._sides(node)
        if items.type.kind != "face-up":
            items = as_collection(self.context, node[1], items)
        item = convert(self.context, node[0], item, items.type.item)
        if items.type.kind == "face-up" and item.type.kind == "number":
            items = as_collection(self.context, node[1], items)
        op = {"set": "in_set", "face-up": "in_zone"}.get(items.type.kind, "in_list")
        test = Expr(op, FLAG, (item, items), reads=Reads.POSITION if items.type.zone else Reads.SETTINGS)
        return test if node.kind == "in" else Expr("not", FLAG, (test,))

    _not_in = _in

    def _plus(self, node: Node, hint: Type | None) -> Expr:
        return self.combine(node.kind, node[0], self.check(node[0], hint), node[1])

    _minus = _plus

    def combine(self, sign: str, left_node: Node, left: Expr, node: Node) -> Expr:
        """Check `+` or `-`, on numbers or on a collection and its items."""
        if left.type.zone:
            left = as_collection(self.context, left_node, left)
        if not left.type.collection:
            if left.type.invalid:
                self.check(node, left.type)
                return BROKEN
            return Expr(sign, NUMBER, (convert(self.context, left_node, left, NUMBER), self.expect(node, NUMBER)))
        right = self.check(node, left.type)
        if left.type.item.accepts(right.type):
            right = Expr("list", list_of(left.type.item), (right,))
        return Expr(f"{left.type.kind}_{sign}", left.type, (left, convert(self.context, node, right, left.type)))

    def _query(self, node: Node, hint: Type | None) -> Expr:
        return self.query(node[0][0].text, node[1], node[2], node, hint)

    def query(self, quantifier: str, name: Node, source: Node, clauses: Node, hint: Type | None = None) -> Expr:
        items = as_list(self.collection(source))
        local = Local(name.text, items.type.item, fixed=True)
        inner = Expressions(self.context, replace(self.scope.inner(local), siblings=()))
        where, order, give = clauses.find("where"), clauses.find("order"), clauses.find("give")
        test = inner.expect(where[0], FLAG) if where else literal(True, FLAG)
        given = inner.check(give[0], hint) if give else Expr("local", local.type, value=local)
        if quantifier in ("sum", "highest", "lowest"):
            given = convert(self.context, give or source, given, NUMBER)
        elif give and quantifier in ("any", "all", "no", "count"):
            self.context.error(give, f"`{quantifier}` has no use for `give`", "Put the test after `where`.")
        if quantifier == "all":
            if not (where or give):
                self.context.error(clauses, "`all` needs a test", "Add `where TEST`. For the items, write `each`.")
            quantifier, test = "no", Expr("not", FLAG, (test,))
        keys = [inner.expect(key, NUMBER) for key in order or ()]
        type = {"each": list_of(given.type), "first": given.type, "any": FLAG, "no": FLAG}.get(quantifier, NUMBER)
        return Expr("query", type, (items, test, given, *keys), Query(quantifier, local))

    def _summary(self, node: Node, hint: Type | None) -> Expr:
        quantifier, nodes = node[0][0].text, node.items(1)
        if len(nodes) > 1 and quantifier in ("highest", "lowest"):
            return Expr(f"{quantifier}_of", NUMBER, tuple(self.expect(item, NUMBER) for item in nodes))
        if len(nodes) > 1 or quantifier in ("each", "all"):
            return self.context.error(node, f"`{quantifier}` cannot be used so", f"Write `{quantifier} x in LIST`.")
        items = self.check(nodes[0])
        if items.type.zone and quantifier in ("count", "any", "no"):
            size = Expr("count_zone", NUMBER, (items,), reads=Reads.POSITION)
            if quantifier == "count":
                return size
            return Expr("is_not" if quantifier == "any" else "is", FLAG, (size, literal(0, NUMBER)))
        items = as_collection(self.context, nodes[0], items)
        if quantifier == "count":
            return Expr(f"count_{items.type.kind}", NUMBER, (items,))
        if quantifier in ("any", "no"):
            test = Expr("any", FLAG, (items,))
            return test if quantifier == "any" else Expr("not", FLAG, (test,))
        if quantifier == "first":
            return Expr("first", items.type.item, (as_list(items),))
        return Expr(quantifier, NUMBER, (convert(self.context, nodes[0], items, list_of(NUMBER)),))

    def _call(self, node: Node, hint: Type | None) -> Expr:
        return check_call(self, node, hint)
