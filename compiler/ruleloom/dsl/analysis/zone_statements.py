"""Checks the statements that move pieces between zones, or make claims about them."""

from collections.abc import Callable
from dataclasses import replace

from ruleloom import limits
from ruleloom.dsl.analysis.conversions import convert, every_value, in_range, literal
from ruleloom.dsl.analysis.expressions import Expressions
from ruleloom.dsl.analysis.ir import Expr, Local, Query, Statement
from ruleloom.dsl.analysis.types import FLAG, NUMBER, Type, list_of
from ruleloom.dsl.syntax.tree import Node

KINDS = ("put", "shuffle", "deal", "reveal", "reveal_none", "reveal_count", "reveal_match")
# Makes a guard from its node, its test, and the named values that explain a refusal about a zone.
MakeGuard = Callable[[Node, Expr, list[tuple[str, Expr]]], Statement]


class ZoneStatements:
    """Has a method for each of the `KINDS` of statement."""

    def __init__(self, values: Expressions, guard: MakeGuard) -> None:
        self.context = values.context
        self.values = values
        self.guard = guard

    def put(self, node: Node) -> Statement:
        goal = self._place(node[1])
        return Statement("put", node.span, (self._pieces(node[0], goal.type.item), goal))

    def shuffle(self, node: Node) -> Statement:
        source, goal = self._source_and_goal(node[0], node[1])
        if source.op == "zone_part":
            hint = "`deal` those pieces into a zone of their own, and shuffle that back."
            source = self.context.error(node[0], "only a whole zone can be shuffled", hint)
        return Statement("shuffle", node.span, (source, goal))

    def deal(self, node: Node) -> Statement | list[Statement]:
        count = self.values.check(node[0])
        if count.type.collection:
            return self._deal_named(node, count)
        source, goal = self._source_and_goal(node[1], node[2])
        if source.type.kind == "face-up":
            hint = "First `shuffle` it into a face-down zone."
            source = self.context.error(node[1], "unseen pieces cannot be dealt from a face-up zone", hint)
        return Statement("deal", node.span, (convert(self.context, node[0], count, NUMBER), source, goal))

    def _deal_named(self, node: Node, pieces: Expr) -> list[Statement]:
        """Move the pieces that the log names. Between face-down zones, any that it gives as `?` move unseen."""
        source, goal = self._source_and_goal(node[1], node[2], unseen=False)
        pieces = convert(self.context, node[0], pieces, list_of(source.type.item))
        named, unseen, enough = pieces, literal(0, NUMBER), None
        if source.type.kind == goal.type.kind == "face-down" and source.op != "zone_part":
            named = Expr("named", pieces.type, (pieces,))
            unseen = Expr("minus", NUMBER, tuple(Expr("count_list", NUMBER, (items,)) for items in (pieces, named)))
            enough = Expr("compare", FLAG, (unseen, Expr("count_zone", NUMBER, (source,))), "<=")
        # A zone may be a parameter, so any zone of these pieces that has an order may be one of the two.
        if any(zone.ordered and zone.type.item == goal.type.item for zone in self.context.checked.zones):
            held = Expr("local", named.type, value=Local("moved", named.type))
            taking = [Statement("let", node.span, (named,), held.value), self._reveal_each(node, held, source)]
            laying = [Statement("hand_over", node.span, (held, unseen, source, goal))]
            if goal.type.kind == "face-up":
                laying = [Statement("put", node.span, (held, goal))]
        else:
            taking = [self._reveal_each(node, named, source, goal)]
            laying = [Statement("deal", node.span, (unseen, source, goal))] if enough else []
        return [*taking, *([self.guard(node, enough, [])] if enough else []), *laying]

    def reveal(self, node: Node) -> Statement:
        place = self._place(node[1])
        pieces = self.values.check(node[0], place.type.item)
        if pieces.type.collection:
            return self._reveal_each(node, convert(self.context, node[0], pieces, list_of(place.type.item)), place)
        return self._reveal_one(node, convert(self.context, node[0], pieces, place.type.item), place)

    def _reveal_one(self, node: Node, piece: Expr, place: Expr) -> Statement:
        test = Expr("reveal", FLAG, (in_range(piece, place.type.item), place))
        return self.guard(replace(node, kind="reveal"), test, [("piece", piece), ("zone", place)])

    def _reveal_each(self, node: Node, pieces: Expr, place: Expr, goal: Expr | None = None) -> Statement:
        """A loop that takes each of the pieces out of the place, and puts it into `goal` if there is one."""
        piece = Expr("local", place.type.item, value=Local("piece", place.type.item, fixed=True))
        body = [self._reveal_one(node, piece, place)]
        if goal:
            body.append(Statement("put", node.span, (Expr("list", pieces.type, (piece,)), goal)))
        return Statement("for", node.span, (pieces,), piece.value, (body,))

    def reveal_none(self, node: Node) -> Statement:
        return self._claim(node, "reveal_none", node[0], node[1])

    def reveal_count(self, node: Node) -> Statement:
        count, word = self.values.expect(node[1], NUMBER), node[0][-1].text
        least = literal(0, NUMBER) if word == "most" else count
        most = literal(limits.NUMBER, NUMBER) if word == "least" else count
        return self._claim(node, "reveal_count", node[2], node[3], least, most)

    def _claim(self, node: Node, op: str, which: Node, where: Node, *bounds: Expr) -> Statement:
        place = self._place(where, several=True)
        pieces = self._pieces(which, place.type.item)
        return self.guard(node, Expr(op, FLAG, (pieces, place, *bounds)), [("piece", pieces), ("zone", place)])

    def reveal_match(self, node: Node) -> Statement:
        context = self.context
        one, other = self._source_and_goal(node[0], node[1], unseen=False, several=True)
        kind = one.type.item
        keys = pieces = one if kind.invalid else every_value(context, node, kind)
        if (part := node.optional(2)) and not kind.invalid:
            parts = context.attributes.get(kind, {})
            if context.check_known(part, f"part of {kind} named", parts):
                piece = Expr("local", kind, value=Local("piece", kind, fixed=True))
                key = replace(context.value(parts[part.text], part), args=(piece,))
                keys = Expr("query", list_of(key.type), (pieces, literal(True, FLAG), key), Query("each", piece.value))
        test = Expr("reveal_match", FLAG, (pieces, keys, one, other))
        return self.guard(node, test, [("other", one), ("zone", other)])

    def _pieces(self, node: Node, kind: Type) -> Expr:
        """One piece or several, as a list."""
        pieces = self.values.check(node, kind)
        if kind.accepts(pieces.type):
            pieces = Expr("list", list_of(kind), (pieces,))
        return in_range(convert(self.context, node, pieces, list_of(kind)), kind)

    def _place(self, node: Node, several: bool = False) -> Expr:
        """A zone, or one position of it: `deck[2]`, `top(deck)`, `bottom(deck)`. With `several`, also `deck[LIST]`."""
        if end := self.values.end_named(node):
            zone = self.values.ordered_zone(node.items(1)[0])
            top = [Expr("list", list_of(NUMBER), (literal(1, NUMBER),))] if end == "top" else []
            return Expr("zone_part", zone.type, (zone, *top))
        if node.kind != "item":
            return self.values.zone(node)
        zone, positions = self.values.ordered_zone(node[0]), self.values.check(node[1])
        if not positions.type.collection:
            positions = Expr("list", list_of(NUMBER), (convert(self.context, node[1], positions, NUMBER),))
        elif not several:
            hint = "Name one position. Only a claim, such as `reveal none of`, can be about several."
            positions = self.context.error(node[1], "pieces move from and to one position", hint)
        return Expr("zone_part", zone.type, (zone, convert(self.context, node[1], positions, list_of(NUMBER))))

    def _source_and_goal(
        self, source: Node, goal: Node, unseen: bool = True, several: bool = False
    ) -> tuple[Expr, Expr]:
        origin, target = self._place(source, several), self._place(goal, several)
        if origin.type.item != target.type.item and not (origin.type.invalid or target.type.invalid):
            return origin, self.context.error(
                goal, f"this zone holds {target.type.item}", f"Name one of {origin.type.item}."
            )
        if unseen and origin.type.kind == "face-down" and target.type.kind == "face-up":
            hint = "Let an event name the piece, `reveal` it, then `put` it there."
            self.context.error(goal, "this would turn hidden pieces face up without the log saying which", hint)
        return origin, target
