"""One source for a board game's referee, player aids and translations. docs/api.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING

from ruleloom.version import __version__

if TYPE_CHECKING:
    from ruleloom.checking.report import Report
    from ruleloom.errors import RuleloomError, SpecError
    from ruleloom.game import Game
    from ruleloom.loading import bundled_games, load_game
    from ruleloom.play.calls import perft, simulate
    from ruleloom.play.guarding import Undecided
    from ruleloom.play.match import IllegalEvent, Match, Outcome, UnreadableEvent
    from ruleloom.reports import check_logs

__all__ = [
    "Game",
    "IllegalEvent",
    "Match",
    "Outcome",
    "Report",
    "RuleloomError",
    "SpecError",
    "Undecided",
    "UnreadableEvent",
    "__version__",
    "bundled_games",
    "check_logs",
    "load_game",
    "perft",
    "simulate",
]
_HOMES = ("errors", "game", "loading", "checking.report", "play.guarding", "play.match", "play.calls", "reports")

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Each name is imported when first used, so that a command loads only what it needs."""
        for home in _HOMES if name in __all__ else ():
            if found := getattr(import_module(f"ruleloom.{home}"), name, None):
                return found
        raise AttributeError(f"module 'ruleloom' has no attribute {name!r}")
