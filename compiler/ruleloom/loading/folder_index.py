"""The games, boxes and logs that the folder holds."""

from __future__ import annotations

import time
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ruleloom import resources
from ruleloom.errors import RuleloomError
from ruleloom.files.folder import Folder
from ruleloom.game.boxes.reader import survey_box
from ruleloom.game.boxes.sheets import Sheets
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.loading.loader import bundled_games, load_game
from ruleloom.strings import fold

TEXT_SUFFIXES = (".log", ".txt")
LOG_SUFFIXES = (*TEXT_SUFFIXES, ".pgn", ".csv", ".tsv", ".xlsx")
PRACTICE = "practice"


class Log(NamedTuple):
    name: str
    saved: str
    recordable: bool


class FolderIndex:
    """The folder as it stands now. A bundled game or box goes by its id, and the user's own by `./` and its name."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder

    @cached_property
    def _files(self) -> list[Path]:
        return self.folder.files()

    @cached_property
    def _specs(self) -> list[Path]:
        folders = (path.parent for path in self._files if path.suffix == ".rules")
        return [one for one in dict.fromkeys(folders) if not one.is_relative_to(resources.TEMPLATES)]

    def game(self, name: str) -> Game:
        return load_game(name if name in bundled_games() else self.folder.path(name))

    def games(self) -> list[str]:
        """The user's own come first."""
        return [f"./{self.folder.name(one)}" for one in self._specs if one.parent != resources.SPECS] + bundled_games()

    def boxes(self, game: Game) -> list[str]:
        """The user's own come first. One with a wrong cell is listed too, so that it can be mended."""
        if not game.has_box:
            return []
        sheets = {"box", *(fold(table["sheet"]) for table in game.rules["tables"])}
        found = [path.parent for path in self._files if path.suffix in (".csv", ".tsv") and fold(path.stem) in sheets]
        found += [path for path in self._files if path.suffix.lower() == ".xlsx"]
        found = [path for path in dict.fromkeys(found) if not any(map(path.is_relative_to, self._specs))]
        own = [f"./{self.folder.name(path)}" for path in found if self._is_box(game, path)]
        return own + [path.name for path in sorted((game.folder / "boxes").glob("[!.~]*"))]

    def _is_box(self, game: Game, path: Path) -> bool:
        try:
            sheets = Sheets(game, self.folder.path(self.folder.name(path)))
            survey_box(game, path, sheets)  # refuses another game's box
        except RuleloomError:
            return False
        return bool(sheets.tables or sheets.boards)

    def box(self, game: Game, name: str) -> Path:
        if name.startswith("./"):
            return self.folder.path(name)
        if name in [path.name for path in (game.folder / "boxes").glob("[!.~]*")]:
            return game.folder / "boxes" / name
        raise RuleloomError(Message("box.missing", path=name))

    def logs(self) -> list[Log]:
        """The latest first. Sheets are left out, since one may be anything."""
        found = []
        for path in self._files:
            if path.suffix.lower() in (*TEXT_SUFFIXES, ".pgn") and not self._is_example(path):
                with suppress(OSError):
                    found.append((path.stat().st_mtime, path))
        return [
            Log(self.folder.name(path), time.strftime("%Y-%m-%d %H:%M", time.localtime(when)), path.suffix != ".pgn")
            for when, path in sorted(found, reverse=True)
        ]

    def _is_example(self, path: Path) -> bool:
        return any(path.is_relative_to(spec / "logs") for spec in self._specs)
