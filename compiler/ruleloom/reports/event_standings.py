"""An event's standings as text, JSON, CSV and a workbook. Pages and printed lists show the same cells."""

import json
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ruleloom.batch.ranking import PlayerStanding, as_number
from ruleloom.events import EventFolder, EventTable
from ruleloom.events.headers import round_name, table_name
from ruleloom.files import csv_bytes
from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message
from ruleloom.reports import text_table
from ruleloom.reports.workbook import SheetRows, workbook_bytes
from ruleloom.strings import printable

_SHARES = ("table-share", "winner-share")


class RoundCell(NamedTuple):
    """A player's round. `status` is the table's, or "bye", or "absent"."""

    round: int
    status: str
    table: int | None = None
    place: int | None = None
    score: int | None = None
    points: Fraction | None = None

    def text(self, voice: Voice) -> str:
        if self.points is None:
            return "–" if self.status == "absent" else voice.text(f"standings.game-{self.status}")
        id = "game-bye" if self.status == "bye" else "game" if self.score is None else "game-score"
        text = voice.text(f"standings.{id}", points=shown(self.points), place=self.place, score=self.score)
        return text + "*" * (self.status == "reported")


def shown(value: Fraction | None, tie_break: str = "") -> str:
    if value is None:
        return ""
    return f"{float(value):.1%}" if tie_break in _SHARES else f"{float(value):.2f}".rstrip("0").rstrip(".")


class EventStandings:
    """The ranked players, each with a cell for every round, and the sentences that explain them."""

    def __init__(self, event: EventFolder) -> None:
        self.event = event
        self.rows = event.standings()
        self.tie_breaks = event.scoring.tie_breaks
        self.title = Message("standings.final-title" if event.finished else "standings.so-far")
        self.round_names = [round_name(number, drawn.final) for number, drawn in enumerate(event.state.rounds, 1)]
        self._tables = {(table.round, name): table for table in event.tables for name in table.players}
        self._byes = [seated.byes for seated in event.seating]

    def cells(self, player: str) -> list[RoundCell]:
        return [self._cell(round, player) for round in range(1, len(self.round_names) + 1)]

    def _cell(self, round: int, player: str) -> RoundCell:
        table, scoring = self._tables.get((round, player)), self.event.scoring
        if table is None:
            has_bye = player in self._byes[round - 1]
            return RoundCell(round, "bye", points=scoring.bye) if has_bye else RoundCell(round, "absent")
        if not (game := table.game):
            return RoundCell(round, table.status, table.number)
        points = scoring.points(game, player)
        return RoundCell(round, table.status, table.number, game.places[player], game.scores.get(player), points)

    def has_dropped(self, player: str) -> bool:
        return player not in self.event.present

    def reason(self, row: PlayerStanding) -> Message | None:
        """What set the player apart from others with the same points."""
        if row.decided_by:
            return Message(f"standings.{row.decided_by}")
        return Message("standings.level") if sum(other.rank == row.rank for other in self.rows) > 1 else None

    def scoring_notes(self) -> list[Message]:
        event, by_place = self.event, self.event.scoring.by_place
        notes = [Message("standings.by-wins")]
        if by_place:
            sizes = {len(table.players) for table in event.tables} or {event.settings.table_size or 0}
            scales = [(size, by_place[size]) for size in sorted(sizes & by_place.keys(), reverse=True)]
            notes = [Message("standings.by-place", size=size, points=list(map(shown, scale))) for size, scale in scales]
            together = any(table.game and len(table.game.teams) == 1 for table in event.tables)
            notes.append(Message("standings.together" if together else "standings.shared-places"))
        if any(self._byes):
            notes.append(Message("standings.bye-points", points=shown(event.scoring.bye)))
        if any(table.final for table in event.tables):
            notes.append(Message("standings.final-first"))
        return notes

    def tie_break_notes(self) -> list[Message]:
        return [
            Message("words.labelled", label=Message(f"standings.{id}"), text=Message(f"standings.{id}-about"))
            for id in self.tie_breaks
        ]

    def game_notes(self, public: bool = False) -> list[Message]:
        """How many games were checked or only reported, and which tables do not count yet.

        `public` leaves out what is for the organiser alone: the findings against a table, and the names of files.
        """
        statuses = [table.status for table in self.event.tables]
        counted = (status for status in ("checked", "reported") if status in statuses)
        notes = [Message(f"standings.{status}-key", count=statuses.count(status)) for status in counted]
        if playing := [table_name(table) for table in self.event.tables if table.status == "playing"]:
            notes.append(Message("standings.still-playing", tables=playing))
        if public:
            return notes
        notes += [note for table in self.event.tables for note in table_notes(table)]
        if strays := self.event.stray_files():
            notes.append(Message("event.stray-files", files=strays))
        return notes

    def _headings(self, voice: Voice) -> list[str]:
        ids = ["standings.rank", "report.player", "standings.points", *(f"standings.{id}" for id in self.tie_breaks)]
        return [*map(voice.text, ids), voice.text("standings.decided-by"), *map(voice.say, self.round_names)]

    def _ending(self, row: PlayerStanding, voice: Voice) -> list[str]:
        reason = self.reason(row)
        return [voice.say(reason) if reason else "", *(cell.text(voice) for cell in self.cells(row.player))]

    def as_text(self, voice: Voice) -> str:
        rows = []
        for row in self.rows:
            name = row.player + (f" ({voice.text('standings.dropped')})" if self.has_dropped(row.player) else "")
            tie_breaks = [shown(row.tie_breaks[id], id) for id in self.tie_breaks]
            rows.append([row.rank, name, shown(row.points), *tie_breaks, *self._ending(row, voice)])
        columns = text_table.Columns(self._headings(voice), [0, *range(2, 3 + len(self.tie_breaks))])
        for cells in rows:
            columns.measure(cells)
        lines = [voice.text("words.labelled", label=self.event.name, text=self.title), ""]
        lines += [*columns.head(), *map(columns.line, rows), "", *self._explanation(voice)]
        return "".join(f"{printable(line)}\n" for line in lines)

    def _explanation(self, voice: Voice) -> list[str]:
        lines = [voice.text("standings.round-key"), *map(voice.say, self.scoring_notes())]
        if self.tie_breaks:
            lines += [voice.text("standings.tie-breaks"), *(f"  {voice.say(note)}" for note in self.tie_break_notes())]
        return [*lines, *map(voice.say, self.game_notes())]

    def as_json(self) -> str:
        return "".join(json.dumps(self._object(row), ensure_ascii=False) + "\n" for row in self.rows)

    def _object(self, row: PlayerStanding) -> dict[str, Any]:
        cells = self.cells(row.player)
        return {
            "rank": row.rank,
            "player": row.player,
            "points": as_number(row.points),
            "played": row.played,
            "reported": row.reported,
            "waiting": sum(cell.status == "waiting" for cell in cells),
            "byes": row.byes,
            "dropped": self.has_dropped(row.player),
            "tie_breaks": {id: _number(value) for id, value in row.tie_breaks.items()},
            "decided_by": row.decided_by,
            "rounds": [cell._asdict() | {"points": _number(cell.points)} for cell in cells],
        }

    def _sheet(self, voice: Voice) -> SheetRows:
        rows: list[Sequence[object]] = [self._headings(voice)]
        for row in self.rows:
            tie_breaks = [_number(row.tie_breaks[id]) for id in self.tie_breaks]
            rows.append([row.rank, row.player, as_number(row.points), *tie_breaks, *self._ending(row, voice)])
        return rows

    def as_csv(self, voice: Voice) -> bytes:
        return csv_bytes(self._sheet(voice))

    def as_workbook(self, voice: Voice) -> bytes:
        """The standings, a row for each seat of each game, and the explanation."""
        ids = "standings.round log.table report.player report.place log.score standings.points standings.status"
        games: list[Sequence[object]] = [list(map(voice.text, ids.split()))]
        for (round, name), table in self._tables.items():
            cell, status = self._cell(round, name), voice.text(f"event.{table.status}")
            games.append([round, table.number, name, cell.place, cell.score, _number(cell.points), status])
        notes = [[self.event.name], *([line] for line in self._explanation(voice))]
        sheets = {"standings.title": self._sheet(voice), "standings.games": games, "log.note": notes}
        return workbook_bytes({voice.text(id): rows for id, rows in sheets.items()})


def table_notes(table: EventTable) -> list[Message]:
    name, status = table_name(table), Message(f"event.{table.status}")
    return [
        Message("standings.table-note", table=name, players=table.players, status=status, note=note)
        for note in table.notes
    ]


def _number(value: Fraction | None) -> float | None:
    return None if value is None else as_number(value)
