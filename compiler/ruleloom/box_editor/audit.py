"""All that is wrong in a box, and all that is still empty."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ruleloom.box_editor.find_game import require_box
from ruleloom.errors import RuleloomError, describe_error
from ruleloom.game.boxes.components import applies, gaps, gaps_for, rows_for
from ruleloom.game.boxes.model import Box, Row, WrongCell
from ruleloom.game.boxes.reader import survey_box
from ruleloom.game.boxes.sheets import Sheets
from ruleloom.game.game import Game, Settings
from ruleloom.game.setup import Setup
from ruleloom.i18n import Joined, Voice
from ruleloom.i18n.message import Message
from ruleloom.model import ComponentTable
from ruleloom.referee.box_validation import box_faults
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.strings import fold, printable


class Empty(NamedTuple):
    """The cells of one row that await a value."""

    sheet: str
    file: str
    line: int
    row: str
    columns: tuple[str, ...]


class Demand(NamedTuple):
    """Something that the spec's `valid box` asks for, and the box does not give."""

    message: Message
    when: list[Message]  # the player counts, variants, editions and boards that it is limited to


class Audit(NamedTuple):
    game: Game
    box: Box
    wrong: list[RuleloomError]  # each with its file and line
    demands: list[Demand]
    gaps: list[Message]  # boards and tables with nothing in them
    empty: list[Empty]
    warnings: list[RuleloomError]

    @property
    def sound(self) -> bool:
        """Nothing is wrong, though cells may be empty."""
        return not (self.wrong or self.demands)

    def lines(self, voice: Voice) -> list[str]:
        """The report, safe for a terminal."""
        count = sum(len(empty.columns) for empty in self.empty)
        demands = [
            Message("boxing.when", cause=one.message, when=Joined(one.when, " · ")) if one.when else one.message
            for one in self.demands
        ]
        parts: dict[str, Sequence[Message | RuleloomError]] = {
            "wrong": self.wrong,
            "demands": demands,
            "warnings": self.warnings,
            "empty": [*self.gaps, *empty_lines(self.empty)],
        }
        lines = [voice.text("boxing.title", name=self.box.name, game=Message("game.title"), path=self.box.path)]
        for id, items in parts.items():
            said = [voice.say(item) if isinstance(item, Message) else describe_error(item, voice) for item in items]
            lines += ["", voice.text(f"boxing.{id}"), *(f"  {line}" for line in said)] if said else []
        verdict = "faulty" if not self.sound else "partial" if count else "unbegun" if self.gaps else "complete"
        lines += ["", voice.text(f"boxing.is-{verdict}", faults=len(self.wrong) + len(self.demands), cells=count)]
        return list(map(printable, lines))


def empty_lines(empties: Sequence[Empty]) -> Iterator[Message]:
    """Rows that follow each other and lack the same cells share a line."""
    runs = groupby(enumerate(empties), lambda pair: (pair[1].sheet, pair[1].columns, pair[1].line - pair[0]))
    for (sheet, columns, _), run in runs:
        rows = [empty for _, empty in run]
        first, last = rows[0], rows[-1]
        names = [row.row for row in rows] if len(rows) < 13 else f"{first.row} … {last.row}"
        id = "boxing.empty-row" if first is last else "boxing.empty-rows"
        yield Message(id, sheet=sheet, line=first.line, last=last.line, rows=names, columns=list(columns))


def audit_box(game: Game, path: Path | str) -> Audit:
    """Raises RuleloomError only if this is no box of the game at all."""
    require_box(game)
    return audit_sheets(game, Path(path), Sheets(game, Path(path)))


def audit_sheets(game: Game, path: Path, sheets: Sheets) -> Audit:
    reading = survey_box(game, path, sheets)
    box = reading.box
    wrong = {(one.file, one.line, one.column) for one in reading.errors if isinstance(one, WrongCell)}
    empties = [
        empty._replace(columns=columns)
        for empty in audit_tables(game, box)
        if (columns := tuple(name for name in empty.columns if (empty.file, empty.line, name) not in wrong))
    ]
    # With a row left out, a count of rows would be blamed for nothing.
    demands, lacking = _demands(game, box) if reading.intact else ([], [])
    boards: list[str | None] = [*box.boards] or [None]
    lacking = [gap for board in boards for gap in gaps(game, box, board)] + lacking
    warnings = [*_shared_names(game, box), *[RuleloomError(Message("boxing.invented"))] * box.invented]
    return Audit(
        game, box, reading.errors, demands, list({repr(gap): gap for gap in lacking}.values()), empties, warnings
    )


def every_table(game: Game) -> Iterator[Settings]:
    """Each variant, edition and number of players."""
    rules = game.rules
    variants: list[tuple[str | None, list[int]]] = [(one["id"], one["players"]) for one in rules["variants"]]
    editions: list[str | None] = [one["id"] for one in rules["editions"]]
    for variant, (fewest, most) in variants or [(None, rules["players"])]:
        for edition in editions or [None]:
            yield from (game.settings(players, variant, edition) for players in range(fewest, most + 1))


def loose_setup(settings: Settings, box: Box, board: str | None = None) -> Setup | None:
    """The box laid out as it is, valid or not. None if too much is missing even for that."""
    with suppress(MissingBoxValue, RuleloomError):
        return Setup(
            settings, box, board or max(box.boards, key=lambda name: len(box.boards[name].cells), default=None)
        )
    return None


def audit_tables(game: Game, box: Box) -> list[Empty]:
    """The empty cells that some game could need."""
    needed: set[tuple[str, int, str]] = set()
    conditional = any(column["conditional"] for table in game.rules["tables"] for column in table["columns"])
    for settings in every_table(game):
        setup = loose_setup(settings, box) if conditional else None
        for table in game.rules["tables"]:
            needed.update(
                (table["sheet"], row.line, column["name"])
                for at, row in enumerate(rows_for(table, box, settings.players))
                for column in table["columns"]
                if row.line and row.cells[column["name"]] is None
                if setup is None or applies(setup.machine, table, column, at)
            )
    return [
        Empty(sheet, row.file, row.line, row.id, columns)
        for sheet, rows in box.tables.items()
        for row in rows
        if (columns := tuple(name for name in row.cells if (sheet, row.line, name) in needed))
    ]


def _demands(game: Game, box: Box) -> tuple[list[Demand], list[Message]]:
    """A demand that fails at several tables is given once. Also gives the player counts that have no rows."""
    voice, lacking = game.voice(), []
    tried: list[dict[str, object]] = []
    found: dict[str, tuple[Message, list[dict[str, object]]]] = {}
    boards: list[str | None] = [name for name, layout in box.boards.items() if layout.cells]
    for settings in every_table(game):
        for board in boards or [None]:
            table = {
                "players": settings.players,
                "variant": settings.variant,
                "edition": settings.edition,
                "board": board,
            }
            tried.append(dict(table))
            faults = _faults(settings, box, board)
            if faults and (none := gaps_for(game, box, settings.players)):
                lacking += none
                continue
            for fault in faults:
                found.setdefault(voice.say(fault), (fault, []))[1].append(tried[-1])
    demands = [
        Demand(message, _limited_to(part, tried))
        for message, tables in found.values()
        for part in _parts(tables, tried)
    ]
    return demands, lacking


def _faults(settings: Settings, box: Box, board: str | None) -> list[Message]:
    if gaps(settings.game, box, board):
        return []
    try:
        return [fault.message for fault in box_faults(Setup(settings, box, board))]
    except MissingBoxValue:
        return []
    except RuleloomError as error:  # the spec itself fails with these values
        return [Message("setup.at", place=error.place, cause=error.message) if error.place else error.message]


def _parts(tables: list[dict[str, object]], tried: Sequence[dict[str, object]]) -> list[list[dict[str, object]]]:
    """Split by player count, if listing the values of all these tables would take in others too."""
    implied = [one for one in tried if all(any(one[part] == table[part] for table in tables) for part in one)]
    if all(one in tables for one in implied):
        return [tables]
    counts = dict.fromkeys(table["players"] for table in tables)
    return [[table for table in tables if table["players"] == count] for count in counts]


def _limited_to(tables: Sequence[dict[str, object]], tried: Sequence[dict[str, object]]) -> list[Message]:
    when = []
    for part in tried[0] if len(tables) < len(tried) else ():
        values = list(dict.fromkeys(table[part] for table in tables))
        if len(values) < len({table[part] for table in tried}):
            named = [Message(f"{part}.{value}") if part in ("variant", "edition") else value for value in values]
            when.append(Message(f"boxing.when-{part}", values=named))
    return when


def _shared_names(game: Game, box: Box) -> Iterator[RuleloomError]:
    for table in game.rules["tables"]:
        seen: dict[tuple[object, str], Row] = {}
        for row in box.tables[table["sheet"]]:
            for name in dict.fromkeys([row.id, *row.names.values()]):
                first = seen.setdefault((_players(table, row), fold(name)), row)
                if first is not row and first.line and row.line and first.id != row.id:
                    yield RuleloomError(Message("boxing.shared-name", name=name, first=first.line), row.file, row.line)


def _players(table: ComponentTable, row: Row) -> object:
    return tuple(row.cells[column["name"]] for column in table["columns"] if column["type"] == "Players")
