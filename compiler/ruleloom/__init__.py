"""One source for a board game's referee, player aids and translations. docs/api.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING

from ruleloom import old_paths
from ruleloom.version import __version__

if TYPE_CHECKING:
    from ruleloom.batch.report import Report
    from ruleloom.errors import RuleloomError, SpecError
    from ruleloom.game.game import Game
    from ruleloom.loading import bundled_games, load_game
    from ruleloom.play.api import perft, simulate
    from ruleloom.play.errors import Undecided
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
# Each name is imported when first used, so that a command loads only what it needs.
_MODULE_OF = {
    "Game": "game.game",
    "IllegalEvent": "play.match",
    "Match": "play.match",
    "Outcome": "play.match",
    "Report": "batch.report",
    "RuleloomError": "errors",
    "SpecError": "errors",
    "Undecided": "play.errors",
    "UnreadableEvent": "play.match",
    "bundled_games": "loading",
    "check_logs": "reports",
    "load_game": "loading",
    "perft": "play.api",
    "simulate": "play.api",
}

old_paths.install()

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'ruleloom' has no attribute {name!r}")
        return getattr(import_module(f"ruleloom.{_MODULE_OF[name]}"), name)
