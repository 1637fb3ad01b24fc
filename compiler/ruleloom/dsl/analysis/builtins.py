"""The built-in functions. A spec's `define` of the same name wins, so adding one here breaks no spec."""

from dataclasses import replace

from ruleloom.dsl.analysis.ir import Reads
from ruleloom.dsl.analysis.types import CELL, DIRECTION, FLAG, LINE, NUMBER, PLAYER, Type, list_of, set_of

# The parameter types, the result type, and what the result depends on.
FIXED: dict[str, tuple[tuple[Type, ...], Type, Reads]] = {
    "clockwise_from": ((PLAYER,), list_of(PLAYER), Reads.SETTINGS),
    "left_of": ((PLAYER,), PLAYER, Reads.SETTINGS),
    "right_of": ((PLAYER,), PLAYER, Reads.SETTINGS),
    "team_of": ((PLAYER,), list_of(PLAYER), Reads.POSITION),  # so that the teams cannot depend on it
    "abs": ((NUMBER,), NUMBER, Reads.SETTINGS),
    "neighbour": ((CELL, DIRECTION), CELL, Reads.BOX),
    "turned": ((DIRECTION, NUMBER), DIRECTION, Reads.BOX),
    "ray": ((CELL, DIRECTION), list_of(CELL), Reads.BOX),
    "lines_through": ((CELL, set_of(CELL)), list_of(LINE), Reads.BOX),
}

PLACE = Type("place", "PLACE")
LINK = Type("link", "LINK")
_PLACES = set_of(PLACE)

# These work on a board's cells and on any map's places: the parameter types and the result type.
# All but `links` may be given the ways to go as one more value.
ON_PLACES: dict[str, tuple[tuple[Type, ...], Type]] = {
    "neighbours": ((_PLACES,), _PLACES),
    "group": ((PLACE, _PLACES), _PLACES),
    "groups": ((_PLACES,), list_of(_PLACES)),
    "connected": ((PLACE, PLACE, _PLACES), FLAG),
    "distance": ((PLACE, PLACE, _PLACES), NUMBER),
    "shortest_path": ((PLACE, PLACE, _PLACES), list_of(PLACE)),
    "longest_path": ((_PLACES,), list_of(PLACE)),
    "longest_trail": ((_PLACES,), NUMBER),
    "links": ((PLACE,), set_of(LINK)),
}


def filled(type: Type, place: Type, link: Type) -> Type:
    """A type of `ON_PLACES`, for one board or map."""
    return replace(type, of=filled(type.of, place, link)) if type.of else {PLACE: place, LINK: link}.get(type, type)


# These work on any type of item: how many values each takes, and how it is written.
ON_LISTS = {
    "set": (1, "set(LIST)"),
    "last": (1, "last(LIST)"),
    "top": (1, "top(ZONE)"),
    "bottom": (1, "bottom(ZONE)"),
    "reversed": (1, "reversed(LIST)"),
    "position": (2, "position(ITEM, LIST)"),
    "copies": (2, "copies(ITEM, NUMBER)"),
    "entered": (1, "entered(ROW.COLUMN)"),
    "last_moved": (1, "last_moved(PIECE)"),
}

NAMES = (*FIXED, *ON_PLACES, *ON_LISTS)

FOREIGN_NAME_HINTS = {
    **dict.fromkeys(("len", "length", "size"), "Write `count(...)`."),
    "max": "Write `highest(...)`.",
    "min": "Write `lowest(...)`.",
    "range": "Write `1 to 10`.",
    **dict.fromkeys(("sort", "sorted"), "Write `each x in LIST sort by NUMBER`."),
    **dict.fromkeys(("random", "roll"), "Chance is an event in the log: declare a verb `at random`, and `choose` it."),
}
