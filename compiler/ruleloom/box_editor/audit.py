"""All that is wrong in a box, and all that is still empty."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ruleloom.box_editor.find_game import require_box
from ruleloom.box_editor.tiles import TileSet, has_tiles
from ruleloom.errors import RuleloomError, describe_error
from ruleloom.game.boxes.components import applies, component_keys, component_name, gaps, gaps_for, rows_for
from ruleloom.game.boxes.model import Box, Row, WrongCell
from ruleloom.game.boxes.reader import survey_box
from ruleloom.game.boxes.sheets import TILE_FACES, Sheets
from ruleloom.game.game import Game, Settings
from ruleloom.game.setup import Setup
from ruleloom.i18n import Joined, Voice
from ruleloom.i18n.message import Message
from ruleloom.model import ComponentTable
from ruleloom.referee.box_validation import box_faults
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.strings import fold, printable

_Choices = dict[str, object]  # one table's number of players, variant, edition and board


class Empty(NamedTuple):
    """The cells of one row that still need a value."""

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
    gaps: list[Message]  # boards and tables with nothing in them, or too little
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
            Message("boxing.when", cause=demand.message, when=Joined(demand.when, " · "))
            if demand.when
            else demand.message
            for demand in self.demands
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


def audit_box(game: Game, path: Path | str, players: int | None = None) -> Audit:
    """Look at what `players` need, or by default any number. Raises RuleloomError if this is no box of the game."""
    require_box(game)
    return audit_sheets(game, Path(path), Sheets(game, Path(path)), players)


def audit_sheets(game: Game, path: Path, sheets: Sheets, players: int | None = None) -> Audit:
    reader = survey_box(game, path, sheets)
    box = reader.box
    wrong = {(error.file, error.line, error.column) for error in reader.errors if isinstance(error, WrongCell)}
    empties = [
        empty._replace(columns=columns)
        for empty in audit_tables(game, box, players)
        if (columns := tuple(name for name in empty.columns if (empty.file, empty.line, name) not in wrong))
    ]
    # If a row could not be read, a demand that counts rows would fail only because of that.
    demands, lacking = _demands(game, box, players) if reader.intact else ([], [])
    boards: list[str | None] = [*box.boards] or [None]
    lacking = [gap for board in boards for gap in gaps(game, box, board)] + lacking
    lacking += _shortfalls(game, box, players) if reader.intact else []
    distinct_gaps = list({repr(gap): gap for gap in lacking}.values())
    warnings = list(_shared_names(game, box))
    if box.invented:
        warnings.append(RuleloomError(Message("boxing.invented")))
    tile_errors = TileSet(game, sheets).errors if TILE_FACES in sheets.tables and has_tiles(game) else []
    return Audit(game, box, reader.errors + tile_errors, demands, distinct_gaps, empties, warnings)


def every_table(game: Game, players: int | None = None) -> Iterator[Settings]:
    """The settings of every table that could play: each variant, edition and number of players, or `players`."""
    if players is not None and not any(low <= players <= high for low, high in game.player_ranges.values()):
        game.settings(players)  # says how many may play
    rules = game.rules
    editions: list[str | None] = [edition["id"] for edition in rules["editions"]]
    for variant, (fewest, most) in game.player_ranges.items():
        for edition in editions or [None]:
            counts = (count for count in range(fewest, most + 1) if players in (None, count))
            yield from (game.settings(count, variant, edition) for count in counts)


def loose_setup(settings: Settings, box: Box, board: str | None = None) -> Setup | None:
    """The box laid out as it is, valid or not. None if too much is missing even for that."""
    with suppress(MissingBoxValue, RuleloomError):
        return Setup(
            settings, box, board or max(box.boards, key=lambda name: len(box.boards[name].cells), default=None)
        )
    return None


def audit_tables(game: Game, box: Box, players: int | None = None) -> list[Empty]:
    """The empty cells that some game could need."""
    needed: set[tuple[str, int, str]] = set()
    conditional = any(column["conditional"] for table in game.rules["tables"] for column in table["columns"])
    for settings in every_table(game, players):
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


def _shortfalls(game: Game, box: Box, players: int | None) -> Iterator[Message]:
    """The tables that have fewer components than the spec's `holds` says."""
    for table in game.rules["tables"]:
        if table["holds"] and table["sheet"] not in box.empty_sheets:
            keys = component_keys(table)
            name = component_name(game, table)
            for count in {settings.players for settings in every_table(game, players)}:
                held = len({tuple(row.cells[key["name"]] for key in keys) for row in rows_for(table, box, count)})
                if held < table["holds"]:
                    yield Message("boxes.too-few", name=name, held=held, wanted=table["holds"])


def _demands(game: Game, box: Box, players: int | None) -> tuple[list[Demand], list[Message]]:
    """The demands that fail, each once however many tables it fails at, and the player counts that have no rows."""
    voice, lacking = game.voice(), []
    tried: list[_Choices] = []
    failures: dict[str, tuple[Message, list[_Choices]]] = {}
    boards: list[str | None] = [name for name, layout in box.boards.items() if layout.cells]
    for settings in every_table(game, players):
        for board in boards or [None]:
            tried.append(
                {"players": settings.players, "variant": settings.variant, "edition": settings.edition, "board": board}
            )
            faults = _faults(settings, box, board)
            if faults and (no_rows := gaps_for(game, box, settings.players)):
                lacking += no_rows
                continue
            for fault in faults:
                failures.setdefault(voice.say(fault), (fault, []))[1].append(tried[-1])
    demands = [
        Demand(message, _limited_to(group, tried))
        for message, tables in failures.values()
        for group in _groups(tables, tried)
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


def _groups(tables: list[_Choices], tried: Sequence[_Choices]) -> list[list[_Choices]]:
    """Group the tables where a demand fails, so that each group can be described by listing its values.

    "3 or 4 players, on the pond or the tub" names four tables. If it fails at only three, split them by player count.
    """
    implied = [
        other for other in tried if all(any(other[choice] == table[choice] for table in tables) for choice in other)
    ]
    if all(other in tables for other in implied):
        return [tables]
    counts = dict.fromkeys(table["players"] for table in tables)
    return [[table for table in tables if table["players"] == count] for count in counts]


def _limited_to(tables: Sequence[_Choices], tried: Sequence[_Choices]) -> list[Message]:
    """Describe these tables by the choices in which they are fewer than all that were tried."""
    when = []
    for choice in tried[0]:
        values = list(dict.fromkeys(table[choice] for table in tables))
        if len(values) < len({table[choice] for table in tried}):
            named = [Message(f"{choice}.{value}") if choice in ("variant", "edition") else value for value in values]
            when.append(Message(f"boxing.when-{choice}", values=named))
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
