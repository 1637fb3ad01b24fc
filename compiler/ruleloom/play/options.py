"""The choices that a log's header makes, as a program gives them."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypedDict

from ruleloom.errors import RuleloomError
from ruleloom.game.game import Game
from ruleloom.game.setup import Setup
from ruleloom.loading import load_game
from ruleloom.referee.box_validation import lay_out
from ruleloom.referee.log_writer import default_names


class MatchOptions(TypedDict, total=False):
    box: str | Path | None
    board: str | None
    variant: str | None
    edition: str | None
    readings: Mapping[str, str] | None


def prepare_match(
    game: Game | str | Path, players: Sequence[str] | int | None, table: MatchOptions
) -> tuple[Setup, list[str]]:
    """Set up the game and name its players. `players` is their names, or how many there are."""
    if unknown := table.keys() - MatchOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    loaded = game if isinstance(game, Game) else load_game(game)
    count = players if isinstance(players, int | None) else len(players)
    settings = loaded.settings(count, table.get("variant"), table.get("edition"), table.get("readings"))
    setup = lay_out(settings, table.get("box"), table.get("board"))
    names = default_names(setup) if isinstance(players, int | None) else list(players)
    if problem := next(iter(setup.reader(names).name_problems(names)), None):
        raise RuleloomError(problem)
    return setup, names
