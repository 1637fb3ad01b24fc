"""Finding a game's spec, and compiling it or taking it from the cache."""

from ruleloom.loading.loader import bundled_games, find_game, load_game

__all__ = ["bundled_games", "find_game", "load_game"]
