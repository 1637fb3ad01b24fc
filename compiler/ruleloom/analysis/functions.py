"""The functions that every spec has."""

from ruleloom.analysis.checked import Reads
from ruleloom.analysis.types import CELL, DIRECTION, LINE, NUMBER, PLAYER, Type, list_of, set_of

FIXED: dict[str, tuple[tuple[Type, ...], Type, Reads]] = {
    "clockwise_from": ((PLAYER,), list_of(PLAYER), Reads.SETTINGS),
    "left_of": ((PLAYER,), PLAYER, Reads.SETTINGS),
    "neighbour": ((CELL, DIRECTION), CELL, Reads.BOX),
    "turned": ((DIRECTION, NUMBER), DIRECTION, Reads.BOX),
    "ray": ((CELL, DIRECTION), list_of(CELL), Reads.BOX),
    "lines_through": ((CELL, set_of(CELL)), list_of(LINE), Reads.BOX),
    "distance": ((CELL, CELL, set_of(CELL)), NUMBER, Reads.BOX),
}

# These work on any type of item: how many values each takes, and how it is written.
ON_LISTS = {
    "set": (1, "set(LIST)"),
    "position": (2, "position(ITEM, LIST)"),
    "copies": (2, "copies(ITEM, NUMBER)"),
    "last_moved": (1, "last_moved(PIECE)"),
}
