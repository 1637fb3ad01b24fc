"""For those who write games: starting one, and seeing what it compiles to."""

from ruleloom.authoring.export import write_compiled
from ruleloom.authoring.scaffold import copy_game

__all__ = ["copy_game", "write_compiled"]
