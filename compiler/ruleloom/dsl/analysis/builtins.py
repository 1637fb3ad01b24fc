"""The built-in functions. A spec's `define` of the same name wins, so adding one here breaks no spec."""

from ruleloom.dsl.analysis.ir import Reads
from ruleloom.dsl.analysis.types import CELL, DIRECTION, LINE, NUMBER, PLAYER, Type, list_of, set_of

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
    "distance": ((CELL, CELL, set_of(CELL)), NUMBER, Reads.BOX),
}

# These work on any type of item: how many values each takes, and how it is written.
ON_LISTS = {
    "set": (1, "set(LIST)"),
    "last": (1, "last(LIST)"),
    "reversed": (1, "reversed(LIST)"),
    "position": (2, "position(ITEM, LIST)"),
    "copies": (2, "copies(ITEM, NUMBER)"),
    "entered": (1, "entered(ROW.COLUMN)"),
    "last_moved": (1, "last_moved(PIECE)"),
}

FOREIGN_NAME_HINTS = {
    **dict.fromkeys(("len", "length", "size"), "Write `count(...)`."),
    "max": "Write `highest(...)`.",
    "min": "Write `lowest(...)`.",
    "range": "Write `1 to 10`.",
    **dict.fromkeys(("sort", "sorted"), "Write `each x in LIST sort by NUMBER`."),
    **dict.fromkeys(("random", "roll"), "Chance is an event in the log: declare a verb `at random`, and `choose` it."),
}
