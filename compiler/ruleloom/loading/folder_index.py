"""The games and boxes in a user's working folder."""

from functools import cached_property
from pathlib import Path

from ruleloom import resources
from ruleloom.errors import RuleloomError
from ruleloom.files.folder import Folder
from ruleloom.game.boxes.reader import survey_box
from ruleloom.game.boxes.sheets import Sheets
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.loading.loader import bundled_games, load_game
from ruleloom.strings import fold


class FolderIndex:
    """A snapshot of a folder. A bundled game or box is named by its id, and the user's own by `./` and its path."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder

    @cached_property
    def _files(self) -> list[Path]:
        return self.folder.files()

    @cached_property
    def _specs(self) -> list[Path]:
        folders = (path.parent for path in self._files if path.suffix == ".rules")
        return [spec for spec in dict.fromkeys(folders) if not spec.is_relative_to(resources.TEMPLATES)]

    def game(self, name: str) -> Game:
        return load_game(name if name in bundled_games() else self.folder.path(name))

    def own_name(self, path: Path | str) -> str:
        return f"./{self.folder.name(path)}"

    def game_name(self, game: Game) -> str:
        return game.folder.name if game.folder.parent == resources.SPECS else self.own_name(game.folder)

    def games(self) -> list[str]:
        """Name every game, the user's own first."""
        return [self.own_name(spec) for spec in self._specs if spec.parent != resources.SPECS] + bundled_games()

    def needs_box(self, name: str) -> bool:
        try:
            return self.game(name).has_box
        except RuleloomError:
            return False

    def boxes(self, game: Game) -> list[str]:
        """Name the game's boxes, the user's own first. One with wrong cells is listed too, to be mended."""
        if not game.has_box:
            return []
        sheets = {"box", *(fold(table["sheet"]) for table in game.rules["tables"])}
        paths = [path.parent for path in self._files if path.suffix in (".csv", ".tsv") and fold(path.stem) in sheets]
        paths += [path for path in self._files if path.suffix.lower() == ".xlsx"]
        paths = [path for path in dict.fromkeys(paths) if not any(map(path.is_relative_to, self._specs))]
        return [self.own_name(path) for path in paths if self._is_box(game, path)] + _boxes_in_spec(game)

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
        if name in _boxes_in_spec(game):
            return game.folder / "boxes" / name
        raise RuleloomError(Message("box.missing", path=name))


def _boxes_in_spec(game: Game) -> list[str]:
    return sorted(path.name for path in (game.folder / "boxes").glob("[!.~]*"))
