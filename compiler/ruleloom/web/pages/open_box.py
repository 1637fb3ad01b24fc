"""The box that a request names: its open part, the games that use it, and its faults in a page's words."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from flask import request
from werkzeug import Response

from ruleloom.box_editor.recorded_games import Edit, RecordedGame, games_using, refuse_if_results_change
from ruleloom.box_editor.table_layout import player_counts
from ruleloom.box_editor.tiles import has_tiles
from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.files.folder import Changed
from ruleloom.game.boxes.components import component_name
from ruleloom.game.boxes.model import WrongCell
from ruleloom.game.boxes.sheets import TILE_FACES, Sheets
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.strings import fold
from ruleloom.web.pages.cell_form import require_own_box
from ruleloom.web.request_context import faults, folder, index, redirect_to, t, use_game_texts, voice


class _UnplacedCell(WrongCell):
    """Its field is marked on the page, so its file and line are not said."""

    @property
    def place(self) -> str:
        return ""


class OpenBox:
    """One of `sheet`, `board` and `tiles` is open. By default it is the box's first sheet."""

    def __init__(self) -> None:
        self.game = game = index().game(request.args["game"])
        use_game_texts(game)
        self.path = index().box(game, request.args["box"])
        self.sheets = sheets = Sheets(game, self.path)
        self.titles = {table["sheet"]: title_of(component_name(game, table)) for table in game.rules["tables"]}
        self.counts = player_counts(game)
        self.players = next((count for count in self.counts if str(count) == request.args.get("count")), None)
        self.tiles = "tiles" in request.args and has_tiles(game)
        self.board = None if self.tiles else request.args.get("board")
        self.sheet = None
        if not (self.tiles or self.board):
            names = (sheet for sheet in self.titles if fold(sheet) in sheets.tables)
            self.sheet = request.args.get("sheet") or next(names, None)
            self.board = None if self.sheet else next(iter(sheets.boards), None)

    @property
    def file(self) -> Path:
        """The open part's file. Each has its own stamp, so that two tabs can work on different sheets of a folder."""
        sheets = Sheets(self.game, self.path) if self.tiles else self.sheets  # the first save creates the tiles' sheet
        part = sheets.boards.get(self.board) if self.board else sheets.tables.get(fold(self.sheet or TILE_FACES))
        return part.path if part else self.path / f"{TILE_FACES}.csv" if self.path.is_dir() else self.path

    @property
    def sheet_by_count(self) -> str | None:
        """The first sheet that depends on the number of players, and so asks for it."""
        tables = self.game.rules["tables"]
        return next((table["sheet"] for table in tables for key in table["columns"] if key["type"] == "Players"), None)

    def address(self, **changes: object) -> dict[str, Any]:
        kept = {key: request.args.get(key) for key in ("game", "box", "count", "card", "line", "side", "way")}
        here = {"sheet": self.sheet, "board": self.board, "tiles": "1" if self.tiles else None}
        if changes.keys() & here.keys():  # another part
            return {key: kept[key] for key in ("game", "box", "count")} | changes
        return kept | here | ({"line": None} if "card" in changes else {}) | changes

    def show(self, **changes: object) -> Response:
        return redirect_to(".show", **self.address(**changes))

    @cached_property
    def games(self) -> list[RecordedGame]:
        return games_using(self.path, folder().root, folder().root) if folder().owns(self.path) else []

    @property
    def games_at_stake(self) -> list[RecordedGame]:
        """A game with no `Board:` line is on the only board that has cells, so any board may concern it."""
        games = [] if self.tiles else self.games
        return [game for game in games if self.board in (None, game.board) or "board" not in game.record.header]

    def change(self, edit: Edit, stamp: str | None = None) -> None:
        """Make an edit under the lock, unless it changes the result of a game and the form does not say `anyway`."""
        require_own_box(self.path)
        with self.plain_faults(), folder().lock if stamp is None else folder().unchanged(self.file, stamp):
            if "anyway" not in request.form and not self.tiles:
                refuse_if_results_change(self.game, self.path, self.games, edit)
            edit(self.path)

    @contextmanager
    def plain_faults(self) -> Iterator[None]:
        try:
            yield
        except Changed:
            raise Changed(Message("boxes.changed")) from None
        except RuleloomError as error:
            raise ManyErrors([self._beside_field(fault) for fault in faults(error)]) from None

    def _beside_field(self, error: RuleloomError) -> RuleloomError:
        if isinstance(error, WrongCell) and error.message.id == "words.labelled":
            label = self._column_title(self.sheet, error.column)
            message = Message("words.labelled", label=label, text=error.message.values["text"])
            return _UnplacedCell(message, "", error.line, error.column)
        if error.line or error.file in [fault.file for fault in self.sheets.errors]:
            return RuleloomError(Message("words.as-is", text=self.describe(error)))
        return RuleloomError(self.reworded(error.message))

    def _column_title(self, sheet: str | None, column: str) -> object:
        return t("name") if column.startswith("name.") or not sheet else self.game.column_title(sheet, column)

    def reworded(self, message: Message) -> Message:
        """A message's version for pages, if it has one. That names no file, and calls a sheet by its title."""
        id = f"boxes.for-{message.id.replace('.', '-')}"
        titles = {"sheet": self.titles[sheet]} if (sheet := str(message.values.get("sheet"))) in self.titles else {}
        return Message(id, **{**message.values, **titles}) if voice().has(id) else message

    def describe(self, error: RuleloomError) -> str:
        """A fault of the box, at its sheet's title and its row."""
        files = {stored.file: name for name, stored in self.sheets.tables.items()}
        sheet = next((sheet for sheet in self.titles if fold(sheet) == files.get(error.file or "")), None)
        titles = {stored.file: t("board-named", name=name) for name, stored in self.sheets.boards.items()}
        titles |= {file: voice().text("boxes.tiles") for file, name in files.items() if name == TILE_FACES}
        title = self.titles[sheet] if sheet else titles.get(error.file or "") or Path(error.file or "").stem
        cause = self.reworded(error.message)
        if isinstance(error, WrongCell) and sheet and "cause" in cause.values:
            cause = Message("words.labelled", label=self._column_title(sheet, error.column), text=cause.values["cause"])
        place = Message("boxes.in-row", part=title, line=error.line) if error.line else title
        return voice().say(Message("words.labelled", label=place, text=cause) if title else cause)


def title_of(name: Message) -> str:
    words = voice().say(name)
    return words[:1].upper() + words[1:]


def new_box_path(game: Game, name: str) -> Path:
    """Where a page puts a box. Hold the folder's lock until it is written."""
    return folder().path(folder().free_name(name or game.id, within="boxes/"))
