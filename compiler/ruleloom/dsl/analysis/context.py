"""The checker's state: `Context` for the whole spec, and `Scope` for the names visible at one place."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace

from ruleloom.dsl.analysis import types
from ruleloom.dsl.analysis.ir import Checked, Expr, Local, Reads, Routine
from ruleloom.dsl.analysis.types import INVALID, Type
from ruleloom.dsl.syntax.diagnostics import Diagnostic, suggest
from ruleloom.dsl.syntax.tree import Node, Span
from ruleloom.model import FORMAT, Drawing, Rules

BROKEN = Expr("literal", INVALID)
_SCORE = Expr("points", types.NUMBER, reads=Reads.POSITION)
_BOARD_NAMES = ("Cell", "Direction", "Line", "cells")
ENGINE_RULES = ("turn-order", "game-over", "score", "result", "winner")
_TYPE_HINT = "Use Number, Flag or Player, or declare it with `enum`, `numbers`, `piece`, `table` or `record`."
MAX_CHAIN = 40
CHAIN_TOO_DEEP = f"declarations use one another more than {MAX_CHAIN} deep here, which is the limit"
_MAX_SUGGESTIONS = 200  # later errors get none, because each costs a search


@dataclass(eq=False)
class Lazy:
    """A declaration that is checked when first used, so that the order in a spec does not matter."""

    name: Node
    check: Callable[[], Expr | Routine]
    result: Expr | Routine | None = None
    type: Type = INVALID  # if it is known beforehand


@dataclass
class Scope:
    rule: str | None = None
    kind: str = "formula"  # of the routine
    locals: dict[str, Local] = field(default_factory=dict)
    seats: tuple[str, ...] = ()  # an example's players
    example: str | None = None  # its id
    in_loop: bool = False
    in_offer: bool = False
    in_reason: bool = False
    siblings: tuple[str, ...] = ()  # the verbs that `can` may ask about
    routine: Routine | None = None

    def inner(self, *locals: Local) -> Scope:
        return replace(self, locals={**self.locals, **{local.name: local for local in locals}})


def _empty_rules() -> Rules:
    return {
        "format": FORMAT,
        "id": "",
        "fingerprint": "",
        "players": [1, 1],
        "nameless": False,
        "variants": [],
        "readings": [],
        "editions": [],
        "constants": {},
        "types": {"Player": {"kind": "player", "members": [], "parts": {}}},
        "tables": [],
        "board": None,
        "counters": [],
        "verbs": [],
        "starts": [],
        "facts": [],
        "sections": [],
        "rules": [],
        "guards": [],
        "examples": [],
        "views": [],
        "aid": [],
        "summary": [],
        "pad": None,
        "glossary": [],
        "terms": {},
        "texts": {},
    }


class Context:
    def __init__(self, lost: set[str]) -> None:
        self.checked = Checked(_empty_rules())
        self.rules = self.checked.rules
        self.diagnostics: list[Diagnostic] = []
        self.lost = lost  # names whose declarations had errors, so they are not reported as unknown
        self.types = self.checked.types
        self.types.update(Number=types.NUMBER, Flag=types.FLAG, Player=types.PLAYER)
        self.members: dict[Type, list[str]] = {}
        self.values: dict[str, Expr | Lazy] = {}
        self.routines: dict[str, Lazy] = {}
        # An attribute is stored without its argument, the owner, which is filled in at each use.
        self.attributes: dict[Type, dict[str, Expr | Lazy]] = {types.PLAYER: {"score": _SCORE}}
        self.parts = self.checked.parts
        self.details: dict[str, list[Type]] = {}  # by verb
        self.rule_ids: set[str] = set(ENGINE_RULES)
        self.start_marks: dict[str, tuple[Node, list[Local]]] = {}  # each `start here`, with the names in reach
        self.drawings: list[Drawing] = []  # of the example that is being checked
        self.text_nodes: dict[str, Node] = {}
        self.later: list[Callable[[], None]] = []  # checks that must wait until every name is known
        self.after_rules: list[Callable[[], None]] = []  # and those that must wait until every rule is checked
        self.misused_keywords: set[str] = set()  # words of the language that the spec has tried to use as names
        self.declared: dict[tuple[str, str], Span] = {}
        self._checking: list[Lazy] = []

    def error(self, where: Node | Span, message: str, hint: str) -> Expr:
        self.diagnostics.append(Diagnostic(where.span if isinstance(where, Node) else where, message, hint))
        return BROKEN

    def unknown(self, name: Node, what: str, names: Iterable[str], otherwise: str = "") -> Expr:
        if name.text in self.lost:
            return BROKEN
        if name.text in _BOARD_NAMES and not self.rules["board"]:
            return self.needs_board(name)
        if len(self.diagnostics) > _MAX_SUGGESTIONS:
            names = ()
        known = sorted(other for other in names if not other.startswith("Unread"))  # the parser's stand-ins
        shown = [*known[:12], "..."] if len(known) > 12 else known
        listed = f"There is: {', '.join(shown)}." if known else "Declare it first."
        return self.error(name, f"there is no {what} `{name.text}`", suggest(name.text, known, otherwise or listed))

    def needs_board(self, name: Node) -> Expr:
        if "board" not in self.lost:
            self.error(name, f"`{name.text}` needs a board", "Declare one: `board square 8 by 8`.")
        self.lost.add("board")
        return BROKEN

    def lose(self, node: Node) -> None:
        """Mark the names in a refused declaration as lost, so that their uses cause no further errors."""
        self.lost.update(part.text for part in node.walk() if part.kind == "NAME")

    def declare(self, what: str, name: Node) -> bool:
        """Register a name, or report it as a duplicate and return False."""
        first = self.declared.setdefault((what, name.text), name.span)
        if first is not name.span:
            self.error(name, f"the {what} `{name.text}` is declared twice", f"The first is at {first}. Rename one.")
        return first is name.span

    def check_known(self, name: Node, what: str, names: Collection[str]) -> bool:
        if name.text not in names:
            self.unknown(name, what, names)
        return name.text in names

    def force(self, lazy: Lazy, use: Node) -> Expr | Routine:
        """Check a lazy declaration once, and report circular or too deep chains at `use`."""
        if lazy.result is None:
            if lazy in self._checking:
                hint = "Nothing may use itself, directly or through others. Use a loop instead."
                return self.error(use, f"`{lazy.name.text}` depends on itself", hint)
            if len(self._checking) >= MAX_CHAIN:
                return self.error(use, CHAIN_TOO_DEEP, "Shorten the chain.")
            self._checking.append(lazy)
            lazy.result = lazy.check()
            self._checking.pop()
        return lazy.result

    def value(self, declared: Expr | Lazy, use: Node) -> Expr:
        result = self.force(declared, use) if isinstance(declared, Lazy) else declared
        assert isinstance(result, Expr)
        return result

    def inlined(self, value: Expr) -> Expr:
        """The definition of a constant, or any other value as it is."""
        return self.checked.constants.get(value.value, value) if value.op == "constant" else value

    def type_named(self, name: Node) -> Type:
        return self.types.get(name.text) or self.unknown(name, "type", self.types, _TYPE_HINT).type

    def type(self, node: Node) -> Type:
        if node.kind == "span":
            return types.NUMBER
        if node.kind == "named_type":
            return self.type_named(node[0])
        if node.kind == "zone_type":
            return types.zone_of(self.type_named(node[0]), self.face(node.optional(1)))
        item = self.type(node[0])
        if node.kind == "list_type":
            return types.list_of(item)
        if not (item.finite or item.invalid):
            return self.error(node, f"a set cannot hold {item}", f"Write `list of {item}`.").type
        return types.set_of(item)

    def face(self, name: Node | None) -> str:
        if name and name.text not in ("up", "down"):
            self.error(name, f"a zone cannot lie face `{name.text}`", "Write `face up` or `face down`.")
        return "up" if name and name.text == "up" else "down"

    def parameters(self, node: Node | None, conditional: bool = False, lists: bool = False) -> list[Local]:
        """With `lists`, they are the details of a verb, whose lists and sets may state their lengths."""
        locals: list[Local] = []
        for parameter in node or ():
            if any(local.name == parameter[0].text for local in locals):
                self.error(parameter[0], f"`{parameter[0].text}` is named twice", "Rename one.")
            if parameter.find("when") and not conditional:
                self.error(parameter, "only a verb's detail can have a `when`", "Remove the `when`.")
            type = self._detail_type(parameter[1]) if lists else self.type(parameter[1])
            if (size := parameter.find("exactly", "fewest", "most")) and not (lists and type.collection):
                hint = "Write `set of TYPE` or `list of TYPE` before it. For one number, give a range: `1 to 6`."
                self.error(size, "only a verb's list or set has a length", hint if lists else "Remove it.")
            locals.append(Local(parameter[0].text, type, fixed=True))
        return locals

    def _detail_type(self, node: Node) -> Type:
        """A set cannot hold numbers, so the rules get such a detail as an ascending list."""
        if node.kind != "set_type":
            return self.type(node)
        item = self.type(node[0])
        return types.set_of(item) if item.finite else types.list_of(item)
