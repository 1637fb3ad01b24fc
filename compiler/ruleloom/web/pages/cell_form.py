"""A box's cells as the fields of a form, on the box's own pages and in the recorder."""

import re
from pathlib import Path
from typing import NamedTuple

from flask import abort, request, url_for

from ruleloom.box_editor import BoxForm, FormRow, Heading, open_box, set_cells
from ruleloom.box_editor.edit import remove_part
from ruleloom.box_editor.likely_values import offered_numbers, similar_row
from ruleloom.box_editor.table_layout import TableLayout, add_sibling_row
from ruleloom.errors import RuleloomError
from ruleloom.files.folder import stamp
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.referee.judge import Judgement
from ruleloom.strings import fold
from ruleloom.web.pages.settings_form import language_title
from ruleloom.web.request_context import (
    folder,
    index,
    language,
    t,
    voice,
)

_FIELD = re.compile(r"cell:([^:]+):([0-9]{1,7}):(.+)")  # sheet, line and column


class CellField(NamedTuple):
    name: str
    label: str
    heading: Heading
    text: str
    wrong: str = ""
    awaited: bool = False
    likely: str = ""  # what a similar component has

    @property
    def chosen(self) -> str:
        """The text, spelled as its button is."""
        return next((choice.word for choice in self.heading.choices if fold(self.text) in map(fold, choice)), self.text)

    @property
    def options(self) -> list[tuple[str, str]]:
        """List a menu's options. The current text keeps its spelling, so that saving changes only what was edited."""
        options = [("", "")]
        for choice in self.heading.choices:
            options.append((self.text if fold(self.text) in map(fold, choice) else choice.word, choice.label))
        if self.text not in dict(options):
            options.append((self.text, self.text))
        return options


class TableFields(TableLayout):
    """One table of a box, with its labels and form fields."""

    def __init__(self, game: Game, box: BoxForm, sheet: str) -> None:
        super().__init__(game, box, sheet)
        self.labels = {heading.name: self._label(heading.name) for heading in self.form.headings}

    def _label(self, name: str) -> str:
        type = self.types.get(name)
        if type is None:
            return t("name-in", language=language_title(name.partition(".")[2]))
        if type in ("Players", "Word"):
            return t("player-count" if type == "Players" else "row-id")
        return voice().say(self.game.column_title(self.form.sheet, name))

    def cells(self, row: FormRow, like: FormRow | None = None) -> dict[str, CellField]:
        fields = {}
        for heading in self.form.headings:
            column = heading.name
            name, wrong = f"cell:{self.form.sheet}:{row.line}:{column}", row.wrong.get(column, "")
            field = CellField(name, self.labels[column], heading, row.cells[column], wrong, column in row.empty)
            if like and field.awaited and column not in self.links:
                field = field._replace(likely=field._replace(text=like.cells[column]).chosen)
            fields[column] = field
        return fields

    def like(self, row: FormRow) -> FormRow | None:
        return None if self.turnings else similar_row(self, row)

    def buttons(self, heading: Heading) -> list[tuple[str, str]]:
        """The values that are a tap away, each with its label."""
        numbers = [(str(number), str(number)) for number in offered_numbers(self, heading)]
        return numbers or [(choice.word, choice.label) for choice in heading.choices]

    def is_settled(self, cell: CellField) -> bool:
        """Whether a field is seldom changed: a key, a name, or a value that a new box already has."""
        column = next((column for column in self.table["columns"] if column["name"] == cell.heading.name), None)
        given = column and cell.text and (column["known"] or column["name"] == self.table["named_after"])
        return not cell.wrong and bool(column is None or column["key"] or given)

    def is_spare(self, row: FormRow) -> bool:
        """Whether a row has no route, and its card has another row."""
        others = (other for other in self.form.rows if other.line != row.line)
        return not any(row.cells[name] for name in self.drawn) and self.card_of(row) in map(self.card_of, others)

    @property
    def help_for_routes(self) -> str:
        return self.route_help(voice())

    def new_keys(self, players: str) -> list[CellField]:
        """Give the fields that identify a new row."""
        texts = self.first_keys(players)
        return [CellField(f"key:{key.name}", self.labels[key.name], key, texts.get(key.name, "")) for key in self.keys]

    def title_of(self, row: FormRow, whole: bool = False) -> str:
        """Name a row, or the `whole` component that it is part of."""
        headings = {heading.name: heading for heading in self.form.headings}

        def words(column: str) -> str:
            text = row.cells[column]
            labels = (choice.label for choice in headings[column].choices if fold(text) in map(fold, choice))
            return next(labels, text if self.types[column] == "Word" else f"{self.labels[column]} {text}")

        names = (row.cells.get(f"name.{tag}") for tag in (language(), language().replace("Hans", "Hant"), "en"))
        name, kind = next(filter(None, names), ""), self.table["named_after"]
        if not name and kind and row.cells[kind]:
            letter = re.search("-([a-f])$", fold(self.card_of(row)))
            name = f"{words(kind)} {letter[1].upper()}" if letter else words(kind)
        parts = [name] if name else [words(key) for key in self.card_keys]
        title = " · ".join(parts if whole or not self.counter else [*parts, words(self.counter)])
        return title[:1].upper() + title[1:]


def save_typed(game: Game, path: Path) -> None:
    """Write the cells that the form holds, then add or remove the row that it asks to."""
    typed: dict[str, dict[int, dict[str, object]]] = {}
    for name, text in request.form.items():
        if field := _FIELD.fullmatch(name):
            typed.setdefault(field[1], {}).setdefault(int(field[2]), {})[field[3]] = text
    for sheet, rows in typed.items():
        set_cells(game, path, sheet, rows)
    if field := _FIELD.fullmatch(request.form.get("another", "")):
        add_sibling_row(game, path, field[1], int(field[2]), field[3])
    if field := _FIELD.fullmatch(request.form.get("drop", "")):
        remove_part(game, path, field[1], int(field[2]))


def require_own_box(path: Path | str) -> None:
    if not folder().owns(path):
        raise RuleloomError(Message("web.box-read-only"))


class MissingCells(NamedTuple):
    """The empty cells that a recorded game needs, by row."""

    rows: list[tuple[TableFields, FormRow, list[str]]]
    stamp: str
    writable: bool
    link: str


def missing_cells(judgement: Judgement) -> MissingCells | None:
    game, box = judgement.setup.game, judgement.setup.box
    blanks = [blank for blank in judgement.blanks if blank.column]  # a whole table is entered on its own page
    if not blanks or box is None:
        return None
    seen = stamp(Path(box.path))
    form = open_box(game, box.path, language())
    rows = []
    for table in form.tables:
        fields = TableFields(game, form, table.sheet)
        for row in table.rows:
            if columns := [blank.column for blank in blanks if (blank.sheet, blank.line) == (table.sheet, row.line)]:
                rows.append((fields, row, columns))
    card = next((fields.card_at(row.line) for fields, row, _ in rows), None)
    game_name, box_name = index().game_name(game), index().own_name(box.path)
    players = judgement.setup.settings.players
    link = url_for("box.show", game=game_name, box=box_name, sheet=blanks[0].sheet, card=card, count=players)
    return MissingCells(rows, seen, form.editable, link)


def save_missing_cells(judgement: Judgement) -> None:
    box = judgement.setup.box or abort(400)
    require_own_box(box.path)
    with folder().unchanged(folder().path(folder().name(box.path)), request.form["stamp"]):
        save_typed(judgement.setup.game, Path(box.path))
        if stamp(Path(box.path)) == request.form["stamp"]:
            raise RuleloomError(Message("recorder.nothing-entered"))
