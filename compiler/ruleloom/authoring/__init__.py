"""Tools for authors of games: start a new spec, and write out what it compiles to."""

from ruleloom.authoring.export import write_compiled
from ruleloom.authoring.scaffold import copy_game

__all__ = ["copy_game", "write_compiled"]
