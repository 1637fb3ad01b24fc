"""The games and boxes that logs name. Each is loaded once, however many logs need it."""

import os
from collections.abc import Callable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ruleloom import resources
from ruleloom.errors import RuleloomError, SpecError
from ruleloom.files import Source, read_lines
from ruleloom.game.boxes.model import Box
from ruleloom.game.boxes.reader import find_box, read_box
from ruleloom.game.game import Game, Settings
from ruleloom.game.setup import Setup
from ruleloom.i18n.message import Message
from ruleloom.loading import bundled_games, find_game, load_game
from ruleloom.loading.spec_folder import catalogue_files, spec_files
from ruleloom.logs import Record
from ruleloom.referee.box_validation import valid_setup
from ruleloom.strings import fold

T = TypeVar("T")
MAX_CACHED = 256


class CheckOptions(NamedTuple):
    """`game` and `box` replace those that a log names. `text` lists catalogues to lay over the game's."""

    game: str | Path | None = None
    box: str | Path | None = None
    text: Sequence[str | Path] = ()
    within: Path | None = None  # if set, a log may name no path outside this folder
    encoding: str | None = None  # of the logs, and of any box or catalogue that is not Unicode
    replaces: Sequence[str] = ()  # ids of other games whose logs `game` is to judge


class Library:
    """In its methods, `written` is a header's text, and `beside` is the folder that a relative path starts from."""

    def __init__(self, options: CheckOptions) -> None:
        self.options = options
        self.given = self._load(find_game(options.game), None) if options.game else None
        self._cache: dict[object, Any] = {}

    def _cached(self, key: object, load: Callable[[], T]) -> T:
        """Errors are cached too, so that a broken spec is not compiled again for every log."""
        if key not in self._cache:
            if len(self._cache) >= MAX_CACHED:
                self._cache.clear()
            try:
                self._cache[key] = load()
            except RuleloomError as error:
                self._cache[key] = error
        loaded: T | RuleloomError = self._cache[key]
        if isinstance(loaded, RuleloomError):
            raise loaded.with_traceback(None)
        return loaded

    def setup(self, settings: Settings, box: Box | None, board: str | None) -> Setup:
        return self._cached(
            ("setup", settings.game, settings.key, box, board), lambda: valid_setup(settings, box, board, whole=False)
        )

    def game_of(self, record: Record, beside: Path) -> Game:
        field = record.header.get("game")
        if self.given:
            return self._choose(self.given, field.text, beside) if field else self.given
        if field is None:
            raise RuleloomError(Message("setup.which-game"))
        return self.game(field.text, beside)

    def _choose(self, given: Game, written: str, beside: Path) -> Game:
        """The given game replaces any copy of the same game, but a log of another game is judged by its own."""
        if fold(written) == given.id or fold(written) in self.options.replaces:
            return given
        try:
            named = self.game(written, beside)
        except RuleloomError:
            return given
        is_copy = named.id in (given.id, *self.options.replaces) or named.rules["verbs"] == given.rules["verbs"]
        return given if is_copy else named

    def game(self, written: str, beside: Path) -> Game:
        def load() -> Game:
            folder = find_game(written, beside)
            if folder.parent != resources.SPECS:
                self._confine(folder, written)
            try:
                return self._load(folder, beside)
            except SpecError:
                if _is_spec(folder):
                    raise
            raise RuleloomError(Message("setup.no-game", word=written, options=bundled_games()))

        return self._cached(("game", written, beside), load)

    def _load(self, folder: Path, beside: Path | None) -> Game:
        """A bundled game keeps its rules, but takes its words from a translator's copy in the working folder."""
        corrected: list[Path] = []
        home = self.options.within or beside
        if home and folder.parent == resources.SPECS and (copy := home / "games" / folder.name).is_dir():
            self._confine(copy, f"games/{folder.name}")
            corrected = catalogue_files(copy)
        return load_game(folder, [*corrected, *self.options.text], self.options.encoding)

    def box(self, game: Game, written: str | None, beside: Path) -> Box | None:
        if not game.has_box:
            return None
        if self.options.box:
            path = self._find_box(game, str(self.options.box), Path())
        elif written:
            path = self._find_box(game, written, beside)
            if path.parent != game.folder / "boxes":
                self._confine(path, written)
        else:
            raise RuleloomError(Message("setup.which-box"))
        return self._cached(("box", game, path), lambda: read_box(game, path))

    def _find_box(self, game: Game, written: str, beside: Path) -> Path:
        """Find a box by its path or, failing that, by its own name."""
        try:
            return find_box(game, written, beside)
        except RuleloomError:
            from ruleloom.batch.box_names import box_named

            folders = [beside, self.options.within or beside / "..", game.folder]
            names = set(map(fold, [game.id, game.folder.name, *game.words("game.title")]))
            if path := self._cached(("box name", game, written, beside), lambda: box_named(written, names, folders)):
                return path
            raise

    def _confine(self, path: Path, written: str) -> None:
        """Refuse a path outside `options.within`, also where one of its files is a link that leads out."""
        if not self.options.within:
            return
        root = self.options.within.resolve()
        files = chain([path], path.glob("[!.]*"), path.glob("[!.]*/*"))
        if not all(Path(os.path.realpath(file)).is_relative_to(root) for file in files):
            raise RuleloomError(Message("setup.outside", path=written))


def _is_spec(folder: Path) -> bool:
    """Whether the folder holds a ruleloom spec, even a broken one.

    Compiler errors quote the source, so a log must not get them for another program's `.rules` file or through a link.
    """
    files = spec_files(folder)
    lines = (line.split() for file in files for line in read_lines(Source(str(file))))
    own = all(file.resolve().suffix == ".rules" for file in files)
    return own and any(words[:2] == ["format", "1"] or (words[:1] == ["game"] and '"' in words[-1]) for words in lines)
