"""The types of the language."""

from __future__ import annotations

from dataclasses import dataclass

# Values of these are numbered from 0, so they can index a table or be a bit in a set.
_FINITE = ("enum", "row", "numbered", "piece", "player", "cell")


@dataclass(frozen=True)
class Type:
    kind: str
    name: str = ""
    of: Type | None = None

    def __str__(self) -> str:
        return f"{self.name} of {self.of}" if self.of else self.name

    @property
    def a(self) -> str:
        """The type with its article, for error messages: "a Card", "an Ending"."""
        if self.kind == "none":
            return "`none`"
        if self.of == NONE:
            return "an empty list"
        if self.kind == "enum" and self.name[0].islower():
            return f"a value of `{self.name.removeprefix('reading.')}`"
        return f"{'an' if self.name[0] in 'AEIO' else 'a'} {self}"

    @property
    def item(self) -> Type:
        return self.of or INVALID

    @property
    def depth(self) -> int:
        return 1 + self.of.depth if self.of else 0

    @property
    def finite(self) -> bool:
        return self.kind in _FINITE

    @property
    def collection(self) -> bool:
        return self.kind in ("list", "set")

    @property
    def zone(self) -> bool:
        return self.kind in ("face-down", "face-up")

    @property
    def invalid(self) -> bool:
        """Whether this comes from an error that was already reported, and so should cause no more."""
        return self.kind == "invalid" or bool(self.of and self.of.invalid)

    def accepts(self, other: Type) -> bool:
        if self.invalid or other.invalid or self == other:
            return True
        if other.kind == "none":
            return self.finite or self.kind in ("number", "record")
        if self.kind != other.kind:
            return False
        return self.kind == "number" or (self.collection and (other.item == NONE or self.item.accepts(other.item)))


INVALID = Type("invalid", "?")
NONE = Type("none", "none")
NUMBER = Type("number", "Number")
FLAG = Type("flag", "Flag")
PLAYER = Type("player", "Player")
CELL = Type("cell", "Cell")
DIRECTION = Type("enum", "Direction")
LINE = Type("record", "Line")


def list_of(item: Type) -> Type:
    return Type("list", "list", item)


def set_of(item: Type) -> Type:
    return Type("set", "set", item)


def zone_of(item: Type, face: str = "down") -> Type:
    return Type(f"face-{face}", "Zone" if face == "down" else "face-up Zone", item)
