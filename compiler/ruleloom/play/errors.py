"""Outside a referee's verdict, a game that cannot go on is an error."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.game.setup import Setup
from ruleloom.i18n.message import Message
from ruleloom.referee.judge import describe
from ruleloom.referee.search.walker import Walker
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.machine import FAULTS
from ruleloom.runtime.state import SearchLimit


class Undecided(RuleloomError):
    """The box lacks a value that is needed, or the search reached its limit."""


@contextmanager
def playing(setup: Setup) -> Iterator[Walker]:
    setup.machine.refuel()
    try:
        yield Walker(setup.machine)
    except MissingBoxValue as unknown:
        raise Undecided(Message("referee.needs", cell=describe(unknown.blank))) from None
    except SearchLimit:
        raise Undecided(Message("referee.search-limit", limit=limits.SEARCH_STEPS)) from None
    except FAULTS as error:
        raise setup.machine.blame(error) from None
