"""`simulate` and `perft` for a program."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Unpack

from ruleloom.game.game import Game
from ruleloom.play.errors import require_count
from ruleloom.play.options import MatchOptions, prepare_match
from ruleloom.play.perft import count_sequences
from ruleloom.play.simulate import simulated_logs


def simulate(
    game: Game | str | Path,
    players: Sequence[str] | int | None = None,
    *,
    seed: int = 1,
    games: int = 1,
    language: str = "en",
    terse: bool = False,
    **table: Unpack[MatchOptions],
) -> Iterator[str]:
    """Complete, legal logs, each played from a real deal. With `terse`, forced steps are left unwritten."""
    require_count("games", games)
    setup, names = prepare_match(game, players, table)
    return simulated_logs(setup, seed, games, language, terse, names)


def perft(game: Game | str | Path, depth: int, players: int | None = None, **table: Unpack[MatchOptions]) -> int:
    """How many sequences of `depth` events there are from the start."""
    return count_sequences(prepare_match(game, players, table)[0], depth)
