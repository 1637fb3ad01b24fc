"""Which game a box is for."""

import os
from collections.abc import Sequence
from pathlib import Path

from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.game.boxes.cells import engine_words
from ruleloom.game.boxes.reader import find_box
from ruleloom.game.boxes.sheets import ABOUT, Sheets, about
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.loading import bundled_games, find_game, load_game
from ruleloom.loading.spec_folder import spec_files
from ruleloom.strings import fold


def _home_of(path: Path) -> Path:
    """The folder from which the paths in a box are counted."""
    return path.resolve() if os.path.isdir(path) else path.resolve().parent


def locate_box(
    path: str, names: Sequence[str] = (), text: Sequence[str | Path] = (), encoding: str | None = None
) -> tuple[Game, Path]:
    """A box's game and real path. All of `names` must mean one game; with none, the box must say which."""
    games = [load_game(name, text, encoding) for name in names]
    if len({game.folder for game in games}) > 1:
        raise RuleloomError(Message("boxing.two-games", games=list(names)))
    if not games:
        return game_of_box(path, text, encoding), Path(path)
    return games[0], find_box(games[0], path) if games[0].has_box else Path(path)


def game_of_box(path: Path | str, text: Sequence[str | Path] = (), encoding: str | None = None) -> Game:
    """The game in whose boxes/ it lies, or else the one that its `box` sheet names by `spec` or by `game`."""
    path = Path(path)
    if not os.path.exists(path):
        if fold(str(path)) in bundled_games():
            raise RuleloomError(Message("boxing.game-alone", game=str(path)))
        if fold(str(path)) in map(fold, engine_words("log.practice")):
            raise RuleloomError(Message("boxing.whose-practice"))
        raise RuleloomError(Message("box.missing", path=str(path)))
    if spec_files(path):
        raise RuleloomError(Message("boxing.game-alone", game=str(path)))
    if path.is_file() and path.suffix.lower() in (".csv", ".tsv"):
        raise RuleloomError(Message("boxing.what-path"), str(path))
    if path.resolve().parent.name == "boxes" and spec_files(folder := path.resolve().parent.parent):
        return load_game(folder, text, encoding)
    sheets = Sheets(None, path, encoding)
    if sheets.errors:
        raise ManyErrors(sheets.errors)
    said = about(sheets.tables[ABOUT].sheet) if ABOUT in sheets.tables else {}
    line, written = said.get("spec") or said.get("game") or (0, "")
    if not written:
        raise RuleloomError(Message("boxing.which-game"), str(path))
    try:
        folder = find_game(written, _home_of(path)).resolve()
    except RuleloomError as error:
        raise RuleloomError(Message("boxing.no-game", cause=error.message), sheets.tables[ABOUT].file, line) from None
    return load_game(folder, text, encoding)


def require_box(game: Game) -> None:
    if not game.has_box:
        raise RuleloomError(Message("boxing.needs-none", game=game.id))
