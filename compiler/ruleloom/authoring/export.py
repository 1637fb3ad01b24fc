"""Writes a compiled game as files that a person or another program can read."""

import json
import re
from pathlib import Path

from ruleloom.dsl.codegen.json_schema import schema
from ruleloom.errors import RuleloomError
from ruleloom.files import check_suffix, write_files
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.loading import load_game
from ruleloom.play.errors import playing
from ruleloom.referee.box_validation import lay_out
from ruleloom.referee.search.walker import Walker

# How each generated file begins. A file of that name that begins otherwise is the user's.
_OPENINGS = {
    "referee.py": rb'"""The referee of \S+, rules [0-9a-f]+\.\s+Generated',
    "rules.json": rb'\{\s*"format": \d+,\s*"id": "[^"]*",\s*"fingerprint": "[0-9a-f]+"',
    "rules.schema.json": rb'\{\s*"\$schema": "[^"]*",\s*"title": "ruleloom rules\.json"',
}


def write_compiled(game: Game | str | Path, folder: Path | str, *, force: bool = False) -> list[Path]:
    """Write referee.py, rules.json and rules.schema.json. Without `force`, only generated files are replaced."""
    game = game if isinstance(game, Game) else load_game(game)
    check_suffix(folder, "folder")
    _try_out(game)
    contents = {"referee.py": game.python, "rules.json": _json(game.rules), "rules.schema.json": _json(schema())}
    paths = [Path(folder) / name for name in contents]
    for path in paths:
        if not force and _is_users_file(path):
            raise RuleloomError(Message("files.exists"), str(path))
    write_files([(path, contents[path.name]) for path in paths], force=True)
    return paths


def _try_out(game: Game) -> None:
    """Start each variant, so that an error in a constant or in the set-up shows now rather than at the first log."""
    for variant, fewest_and_most in game.player_ranges.items():
        for players in set(fewest_and_most):
            settings = game.settings(players, variant)
            if game.has_box:
                settings.new_machine()
                continue
            setup = lay_out(settings)
            with playing(Walker(setup)) as walker:
                walker.start()


def _json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, indent=2) + "\n"


def _is_users_file(path: Path) -> bool:
    try:
        if not path.is_file():
            return path.exists()
        with path.open("rb") as stream:
            return not re.match(_OPENINGS[path.name], stream.read(20_000))
    except OSError:
        return True
