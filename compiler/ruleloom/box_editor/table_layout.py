"""How a box is arranged for editing: which rows make up a component, and how each is drawn."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ruleloom.box_editor.audit import every_table, loose_setup
from ruleloom.box_editor.edit import add_row
from ruleloom.box_editor.forms import BoxForm, FormRow, open_box
from ruleloom.box_editor.route_columns import turnings
from ruleloom.drawing import Artist
from ruleloom.drawing.components import rows_by_face
from ruleloom.errors import RuleloomError
from ruleloom.game.boxes.cells import names_rows
from ruleloom.game.boxes.components import component_keys, counting_key, rows_for
from ruleloom.game.game import Game
from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message
from ruleloom.strings import fold


class TableView(NamedTuple):
    """A table as it is shown for one number of players."""

    cards: dict[str, list[FormRow]]  # the rows by component
    pictures: dict[str, str]  # each component as SVG, if enough is entered to draw it

    def awaited(self) -> list[str]:
        """The components that lack a value, or have a wrong one."""
        return [name for name, rows in self.cards.items() if any(row.empty or row.wrong for row in rows)]

    def following(self, card: str) -> str | None:
        """The next component to enter or, once all are entered, simply the next."""
        later, awaited = list(self.cards)[list(self.cards).index(card) + 1 :], self.awaited()
        return next((name for name in later if name in awaited or not awaited), None)


def player_counts(game: Game) -> list[int]:
    """The numbers of players to choose from; none if no component depends on them."""
    if not any(column["type"] == "Players" for table in game.rules["tables"] for column in table["columns"]):
        return []
    return sorted({settings.players for settings in every_table(game)})


class TableLayout:
    """One table of an open box. Rows that have the same values in `card_keys` belong to one card."""

    def __init__(self, game: Game, box: BoxForm, sheet: str) -> None:
        self.game = game
        self.box = box.audit.box
        self.form = next(form for form in box.tables if form.sheet == sheet)
        table = self.table = next(table for table in game.rules["tables"] if table["sheet"] == sheet)
        self.types = {column["name"]: column["type"] for column in table["columns"]}
        self.turnings = turnings(game, self.box, table)
        self.drawn = [turning.column for turning in self.turnings.values()]
        self.links = [column["name"] for column in table["columns"] if names_rows(game, column)]
        self.keys = [heading for heading in self.form.headings if heading.key]
        self.card_keys = [key["name"] for key in component_keys(table)]
        self.counter = counter["name"] if (counter := counting_key(table)) else None
        self.count_key = next((key.name for key in self.keys if self.types[key.name] == "Players"), None)

    def card_of(self, row: FormRow) -> str:
        return " ".join(row.cells[name].strip() for name in self.card_keys)

    def card_at(self, line: int) -> str | None:
        """Name the component that a row belongs to."""
        return next((self.card_of(row) for row in self.form.rows if row.line == line), None)

    def first_keys(self, players: str) -> dict[str, str]:
        """Suggest keys for a new row. A key that numbers the rows of one card starts at its lowest value."""
        keys = {key.name: str(key.bounds[0]) for key in self.keys if key.bounds and key.name not in self.card_keys}
        return keys | {self.count_key: players} if self.count_key else keys

    def spelling(self) -> dict[str, object]:
        """For each drawn column, give the turn that each word means and the word to write for each turn."""
        choices = {heading.name: heading.choices for heading in self.form.headings}
        fewest = {column["name"]: column["fewest"] for column in self.table["columns"]}
        return {
            role: {
                "means": {fold(word): turns[choice.id] for choice in choices[column] for word in choice},
                "words": {turns[choice.id]: choice.word for choice in reversed(choices[column])},
                "may_be_none": not fewest[column],
            }
            for role, (column, turns) in self.turnings.items()
        }

    def route_help(self, voice: Voice) -> str:
        """How the spec says that a card is to be held and read."""
        ids = (f"view.{view['id']}.about" for view in self.game.rules["views"] if view["shape"] == "path")
        return voice.text(next((id for id in ids if id in self.game.rules["texts"]), "web.route-help"))

    def view(self, players: int | None, voice: Voice) -> TableView:
        """Select and draw the components for a number of players, by default the fewest."""
        settings = next(every_table(self.game, players))
        others = {str(count) for count in player_counts(self.game) if count != settings.players}
        view = TableView({}, {})
        for row in self.form.rows:
            if not (self.count_key and row.cells[self.count_key].strip() in others):
                view.cards.setdefault(self.card_of(row), []).append(row)
        if setup := loose_setup(settings, self.box):
            with suppress(RuleloomError):  # the box's audit reports the fault
                view.pictures.update(self._pictures(Artist(setup, voice), view))
        return view

    def _pictures(self, artist: Artist, view: TableView) -> dict[str, str]:
        if self.turnings:
            paths = [path for path in artist.views if path["shape"] == "path"]
            return {route.label: route.svg for path in paths for route in artist.paths(path)}
        kit = next(kit for kit in artist.components() if kit.sheet == self.form.sheet)
        groups = rows_by_face(artist.setup, self.table).values()
        rows = rows_for(self.table, self.box, artist.setup.settings.players)
        faces = {rows[row].line: face.svg for face, group in zip(kit.faces, groups, strict=True) for row in group}
        return {card: faces[first.line] for card, (first, *_) in view.cards.items() if first.line in faces}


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
