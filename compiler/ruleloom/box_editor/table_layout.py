"""How a box is arranged for editing: which sheet is open, which rows make up a card, and what is drawn beside them."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ruleloom.box_editor.audit import every_table, loose_setup
from ruleloom.box_editor.edit import add_row
from ruleloom.box_editor.forms import BoxForm, FormRow, open_box
from ruleloom.box_editor.route_columns import turnings
from ruleloom.drawing import Artist
from ruleloom.errors import RuleloomError
from ruleloom.game.boxes.sheets import Sheets
from ruleloom.game.game import Game
from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message
from ruleloom.strings import fold


def locate_part(game: Game, path: Path, sheet: str | None, board: str | None) -> tuple[str | None, str | None, Path]:
    """Choose the board or else the sheet to edit, by default the box's first. Return both, and the file to write."""
    sheets = Sheets(game, path)
    names = [table["sheet"] for table in game.rules["tables"] if fold(table["sheet"]) in sheets.tables]
    sheet = None if board else sheet or next(iter(names), None)
    board = None if sheet else board or next(iter(sheets.boards), None)
    part = sheets.tables.get(fold(sheet)) if sheet else sheets.boards.get(board or "")
    return sheet, board, part.path if part else path


class TableView(NamedTuple):
    """A table as it is shown for one number of players."""

    counts: list[str]  # the numbers to choose from; empty if no row depends on them
    players: str
    rows: list[FormRow]
    cards: dict[str, list[FormRow]]  # the rows by card, if the table is drawn as routes
    diagrams: dict[str, str]  # each card's routes as SVG
    faces: list[str]  # for any other table, its components as SVG


class TableLayout:
    """One table of an open box. Rows that have the same values in `card_keys` belong to one card."""

    def __init__(self, game: Game, box: BoxForm, sheet: str) -> None:
        self.game = game
        self.box = box.audit.box
        self.form = next(form for form in box.tables if form.sheet == sheet)
        table = next(table for table in game.rules["tables"] if table["sheet"] == sheet)
        self.types = {column["name"]: column["type"] for column in table["columns"]}
        self.turnings = turnings(game, self.box, table)
        self.drawn = [turning.column for turning in self.turnings.values()]
        self.keys = [heading for heading in self.form.headings if heading.key]
        numbered = [key.name for key in self.keys if self.types[key.name] in game.rules["types"] and not key.choices]
        self.card_keys = numbered[:1] or [key.name for key in self.keys]
        self.count_key = next((key.name for key in self.keys if self.types[key.name] == "Players"), None)

    def card_of(self, row: FormRow) -> str:
        return " ".join(row.cells[name].strip() for name in self.card_keys)

    def card_at(self, line: int) -> str | None:
        """Name the card that a row belongs to, if the table is drawn as routes."""
        return next((self.card_of(row) for row in self.form.rows if row.line == line and self.turnings), None)

    def first_keys(self, players: str) -> dict[str, str]:
        """Suggest keys for a new row. A key that numbers the rows of one card starts at its lowest value."""
        keys = {key.name: str(key.bounds[0]) for key in self.keys if key.bounds and key.name not in self.card_keys}
        return keys | {self.count_key: players} if self.count_key else keys

    def spelling(self) -> dict[str, object]:
        """For each drawn column, give the turn that each word means and the word to write for each turn."""
        choices = {heading.name: heading.choices for heading in self.form.headings}
        return {
            role: {
                "means": {fold(word): turns[choice.id] for choice in choices[column] for word in choice},
                "words": {turns[choice.id]: choice.word for choice in reversed(choices[column])},
            }
            for role, (column, turns) in self.turnings.items()
        }

    def view(self, players: str, voice: Voice) -> TableView:
        """Select and draw the rows for a number of players, or for the fewest if the game has no such number."""
        by_count = {str(settings.players): settings for settings in reversed(list(every_table(self.game)))}
        counts = sorted(by_count, key=int)
        players = players if players in counts else counts[0]
        rows = self.form.rows
        if self.count_key:
            rows = [row for row in rows if row.cells[self.count_key].strip() not in set(counts) - {players}]
        view = TableView(counts if self.count_key else [], players, rows, {}, {}, [])
        if self.turnings:
            for row in rows:
                view.cards.setdefault(self.card_of(row), []).append(row)
        if setup := loose_setup(by_count[players], self.box):
            with suppress(RuleloomError):  # the box's audit reports the fault
                artist = Artist(setup, voice)
                if view.cards:
                    paths = [path for path in artist.views if path["shape"] == "path"]
                    view.diagrams.update({route.label: route.svg for path in paths for route in artist.paths(path)})
                else:
                    kits = [kit for kit in artist.components() if kit.sheet == self.form.sheet]
                    view.faces.extend(face.svg for kit in kits for face in kit.faces)
        return view


def add_sibling_row(game: Game, path: Path, sheet: str, line: int, counter: str) -> None:
    """Add a row with the same keys as the row at `line`, except for the next free number in the key `counter`."""
    for table in open_box(game, path).tables:
        for original in table.rows:
            if (table.sheet, original.line) == (sheet, line):
                keys = {key.name: original.cells[key.name] for key in table.headings if key.key and key.name != counter}
                taken = [row.cells.get(counter, "").strip() for row in table.rows if keys.items() <= row.cells.items()]
                highest = max((int(text) for text in taken if text.isdecimal()), default=0)
                add_row(game, path, sheet, {**keys, counter: highest + 1})
                return
    raise RuleloomError(Message("web.bad-request"))
