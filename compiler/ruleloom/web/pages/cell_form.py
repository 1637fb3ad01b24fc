"""A box's cells as the fields of a form, on the box's own pages and in the recorder."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from flask import abort, request, url_for

from ruleloom.box_editor import BoxForm, FormRow, Heading, TableForm, add_row, open_box, set_cells
from ruleloom.box_editor.route_columns import turnings
from ruleloom.errors import RuleloomError
from ruleloom.files.folder import stamp
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.referee.judge import Judgement
from ruleloom.resources import SPECS
from ruleloom.strings import fold
from ruleloom.web.pages.settings_form import language_title
from ruleloom.web.request_context import folder, language, t, voice

_FIELD = re.compile(r"cell:([^:]+):([0-9]{1,7}):(.+)")


class Cell(NamedTuple):
    name: str  # of the field
    label: str
    heading: Heading
    text: str
    wrong: str = ""
    awaited: bool = False

    @property
    def options(self) -> list[tuple[str, str]]:
        """What is already typed keeps its spelling, so that saving changes only what the user changed."""
        found = [
            (self.text if fold(self.text) in map(fold, choice) else choice.word, choice.label)
            for choice in self.heading.choices
        ]
        return [("", ""), *found, *[(self.text, self.text)] * (self.text not in ["", *dict(found)])]


class TableEditor:
    """One table of a box."""

    def __init__(self, game: Game, box: BoxForm, form: TableForm) -> None:
        self.game = game
        self.form = form
        self.table = next(table for table in game.rules["tables"] if table["sheet"] == form.sheet)
        self.types = {column["name"]: column["type"] for column in self.table["columns"]}
        self.turnings = turnings(game, box.audit.box, self.table)
        self.keys = [heading for heading in form.headings if heading.key]
        self.labels = {heading.name: self._label(heading.name) for heading in form.headings}
        kinds = {name: type for name, type in self.types.items() if type in game.rules["types"]}
        numbered = [key.name for key in self.keys if key.name in kinds and not key.choices]
        self.card_keys = numbered[:1] or [key.name for key in self.keys]
        self.count_key = next((key.name for key in self.keys if self.types[key.name] == "Players"), None)

    def _label(self, name: str) -> str:
        type = self.types.get(name)
        if type is None:
            return t("name-in", language=language_title(name.partition(".")[2]))
        if type in ("Players", "Word"):
            return t("player-count" if type == "Players" else "row-id")
        return voice().say(self.game.column_title(self.form.sheet, name))

    def cells(self, row: FormRow) -> dict[str, Cell]:
        return {
            one.name: Cell(
                f"cell:{self.form.sheet}:{row.line}:{one.name}",
                self.labels[one.name],
                one,
                row.cells[one.name],
                row.wrong.get(one.name, ""),
                one.name in row.empty,
            )
            for one in self.form.headings
        }

    def new_keys(self, count: str) -> list[Cell]:
        """The fields that name a new row. A further key that counts a card's rows starts at its lowest."""
        starts = {key.name: str(key.bounds[0]) for key in self.keys if key.bounds and key.name not in self.card_keys}
        starts[self.count_key or ""] = count
        return [Cell(f"key:{key.name}", self.labels[key.name], key, starts.get(key.name, "")) for key in self.keys]

    def card_of(self, row: FormRow) -> str:
        return " ".join(row.cells[name].strip() for name in self.card_keys)

    def title_of(self, row: FormRow) -> str:
        name = row.cells.get(f"name.{language()}") or row.cells.get("name.en")
        return name or " · ".join(f"{self.labels[key.name]} {row.cells[key.name]}" for key in self.keys)

    @property
    def drawn(self) -> list[str]:
        return [turning.column for turning in self.turnings.values()]

    @property
    def spelling(self) -> dict[str, object]:
        """For the page's script: for each drawn column, the turn that each word means, and the word for each turn."""
        choices = {heading.name: heading.choices for heading in self.form.headings}
        return {
            role: {
                "means": {fold(word): turns[one.id] for one in choices[column] for word in one},
                "words": {turns[one.id]: one.word for one in reversed(choices[column])},
            }
            for role, (column, turns) in self.turnings.items()
        }


def save_typed(game: Game, path: Path) -> None:
    """Write the cells that the form holds, then add the row that it asks for."""
    typed: dict[str, dict[int, dict[str, object]]] = {}
    for name, text in request.form.items():
        if field := _FIELD.fullmatch(name):
            typed.setdefault(field[1], {}).setdefault(int(field[2]), {})[field[3]] = text
    for sheet, rows in typed.items():
        set_cells(game, path, sheet, rows)
    if field := _FIELD.fullmatch(request.form.get("another", "")):
        _add_another(game, path, field[1], int(field[2]), field[3])


def _add_another(game: Game, path: Path, sheet: str, line: int, counted: str) -> None:
    """A further row of the same card, in which the key `counted` counts on."""
    table = next((one for one in open_box(game, path).tables if one.sheet == sheet), None) or abort(400)
    row = next((one for one in table.rows if one.line == line), None) or abort(400)
    keys = {one.name: row.cells[one.name] for one in table.headings if one.key and one.name != counted}
    taken = [one.cells.get(counted, "").strip() for one in table.rows if keys.items() <= one.cells.items()]
    add_row(game, path, sheet, {**keys, counted: max(map(int, filter(str.isdecimal, taken)), default=0) + 1})


def game_name(game: Game) -> str:
    return game.folder.name if game.folder.parent == SPECS else f"./{folder().name(game.folder)}"


class Asked(NamedTuple):
    """The empty cells that a recorded game needs, by row."""

    rows: list[tuple[TableEditor, FormRow, list[str]]]
    stamp: str
    writable: bool
    link: str


def asked_cells(judgement: Judgement) -> Asked | None:
    game, box = judgement.setup.game, judgement.setup.box
    if not judgement.blanks or box is None:
        return None
    seen = stamp(Path(box.path))
    form = open_box(game, box.path, language())
    rows = []
    for table in form.tables:
        sheet = TableEditor(game, form, table)
        for row in table.rows:
            if columns := [one.column for one in judgement.blanks if (one.sheet, one.line) == (table.sheet, row.line)]:
                rows.append((sheet, row, columns))
    card = rows[0][0].card_of(rows[0][1]) if rows and rows[0][0].turnings else None
    name = f"./{folder().name(box.path)}"
    link = url_for("box.show", game=game_name(game), box=name, sheet=judgement.blanks[0].sheet, card=card)
    return Asked(rows, seen, form.editable, link)


def save_cells(judgement: Judgement) -> None:
    if judgement.setup.box is None:
        raise RuleloomError(Message("web.bad-request"))
    path = Path(judgement.setup.box.path)
    if not folder().owns(path):
        raise RuleloomError(Message("web.box-read-only"))
    with folder().unchanged(folder().path(folder().name(path)), request.form["stamp"]):
        save_typed(judgement.setup.game, path)
