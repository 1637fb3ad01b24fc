"""Turning the search's own exceptions into errors for callers that get no verdict, such as a Match."""

from collections.abc import Iterator
from contextlib import contextmanager

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.i18n.message import Message
from ruleloom.referee.judge import describe
from ruleloom.referee.search.walker import Walker
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.deals import TooManyDeals
from ruleloom.runtime.machine import FAULTS
from ruleloom.runtime.state import SearchLimit


class Undecided(RuleloomError):
    """The box lacks a value that is needed, or the search reached its limit."""


@contextmanager
def playing(walker: Walker) -> Iterator[Walker]:
    """Run the block with a fresh budget, and raise a RuleloomError if the game cannot go on."""
    walker.renew()
    try:
        yield walker
    except MissingBoxValue as missing:
        raise Undecided(Message("referee.needs", cell=describe(missing.blank))) from None
    except TooManyDeals:
        raise Undecided(Message("hidden.too-many-deals", limit=limits.DEALS)) from None
    except SearchLimit:
        raise Undecided(Message("referee.search-limit", limit=limits.SEARCH_STEPS)) from None
    except FAULTS as error:
        raise walker.machine.blame(error) from None


def require_count(name: str, number: int) -> None:
    if not isinstance(number, int) or number < 0:
        raise RuleloomError(Message("play.not-a-count", name=name, found=repr(number)))
