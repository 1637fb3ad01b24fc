"""An event's folder: its settings and players, its rounds as the tables' files have them, and its standings."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from ruleloom import resources
from ruleloom.batch.checker import Checker, CheckOptions
from ruleloom.batch.library import Library
from ruleloom.batch.ranking import PlayerStanding, rank_players
from ruleloom.errors import ManyErrors, RuleloomError, SpecError
from ruleloom.events.event_file import EVENT_FILE, EventState, event_text, parse_event
from ruleloom.events.roster import Roster
from ruleloom.events.seating import SeatedRound
from ruleloom.events.settings import EventSettings, checked_settings, scoring_of, table_limits
from ruleloom.events.tables import EventTable, TableReader
from ruleloom.files import Source, locked, read_text, rewrite_file
from ruleloom.game.boxes.components import pick_board
from ruleloom.game.game import Game
from ruleloom.game.pad import boxless_setup
from ruleloom.game.setup import Setup
from ruleloom.i18n.message import Message
from ruleloom.strings import tidy


class EventFolder:
    """A snapshot of an event. A change made through it reads the folder again, before and after.

    With `within`, the event and its records may name no game or box outside that folder.
    """

    def __init__(self, path: str | Path, within: Path | None = None, encoding: str | None = None) -> None:
        self.path = Path(path)
        self.within = within
        self.encoding = encoding
        self.reload()

    def reload(self) -> None:
        vars(self).pop("rounds", None)
        self._source = Source(str(self.path / EVENT_FILE), encoding=self.encoding)
        if not os.path.lexists(self._source.name):
            raise RuleloomError(Message("event.not-an-event"), str(self.path))
        self._text = read_text(self._source)
        try:
            state = parse_event(self._text)
            self.game = Library(CheckOptions(within=self.within)).game(state.settings.game, self.path)
            self.state = _checked(state, self.game)
        except (SpecError, ManyErrors):
            raise
        except RuleloomError as error:
            raise RuleloomError(error.message, error.file or self._source.name, error.line) from None
        self.settings = self.state.settings
        self.checker = Checker(CheckOptions(self.game.folder, within=self.within, encoding=self.encoding))
        self.scoring = scoring_of(self.settings, self.game)
        seated = (name for drawn in state.rounds for names in (*drawn.tables, drawn.byes) for name in names)
        self.roster = Roster([*state.players, *seated])

    @contextmanager
    def changing(self, round: int | None = None) -> Iterator[EventState]:
        """Lock the event and a round, by default the latest, and save the state as the block leaves it."""
        with locked(self.path):
            self.reload()
            try:
                with locked(self.path / f"round-{round or len(self.state.rounds)}"):  # as a scorer's save does
                    yield self.state
                if (text := event_text(self.state, self._text)) != self._text:
                    rewrite_file(self._source, text)
            finally:
                self.reload()

    @property
    def name(self) -> str:
        return self.settings.name or tidy(self.path.resolve().name)

    @property
    def present(self) -> list[str]:
        """Those who take part in the next draw."""
        return [name for name in self.state.players if name not in self.state.absent]

    @cached_property
    def rounds(self) -> list[list[EventTable]]:
        """Each round's tables, with their records refereed."""
        reader = TableReader(self.path, self.checker, self.roster)
        return [reader.read_round(round, drawn) for round, drawn in enumerate(self.state.rounds, 1)]

    @property
    def tables(self) -> list[EventTable]:
        return [table for tables in self.rounds for table in tables]

    def round(self, number: int | None = None) -> list[EventTable]:
        """The tables of a round, by default the latest."""
        if not self.rounds:
            raise RuleloomError(Message("event.not-drawn"))
        if number is not None and not 1 <= number <= len(self.rounds):
            raise RuleloomError(Message("event.no-round", round=number, count=len(self.rounds)))
        return self.rounds[(number or len(self.rounds)) - 1]

    def table(self, round: int | None, number: int) -> EventTable:
        tables = self.round(round)
        if not 1 <= number <= len(tables):
            raise RuleloomError(Message("event.no-table", table=number, count=len(tables)))
        return tables[number - 1]

    @property
    def seating(self) -> list[SeatedRound]:
        """The rounds as they are played. A player who was given a seat by hand has no bye."""
        seating = []
        for drawn, tables in zip(self.state.rounds, self.rounds, strict=True):
            byes = [name for name in drawn.byes if not any(name in table.players for table in tables)]
            seating.append(SeatedRound([list(table.players) for table in tables], byes, drawn.final))
        return seating

    @property
    def next_draw(self) -> str | None:
        """What a draw would seat: a "round", the "final", or None if all are drawn."""
        if any(drawn.final for drawn in self.state.rounds):
            return None
        if len(self.state.rounds) < self.settings.rounds:
            return "round"
        return "final" if self.settings.final else None

    @property
    def open_tables(self) -> list[EventTable]:
        """Those still playing, or waiting for a ruling."""
        return [table for table in self.tables if not table.game]

    @property
    def dropped_but_seated(self) -> list[str]:
        """Those who dropped out, yet have a bye in the latest round or a seat at a table that has not begun."""
        if not self.rounds:
            return []
        seated = [name for table in self.round() if table.blank for name in table.players]
        return [name for name in (*seated, *self.seating[-1].byes) if name in self.state.absent]

    @property
    def finished(self) -> bool:
        return not (self.next_draw or self.open_tables)

    def standings(self) -> list[PlayerStanding]:
        games = [table.game for table in self.tables if table.game]
        byes = [name for seated in self.seating for name in seated.byes]
        return rank_players(games, self.scoring, self.roster.names, byes)

    def stray_files(self) -> list[str]:
        """The files in the rounds' folders that are no table's record, such as copies. They count for nothing."""
        records = {self.path / table.file for table in self.tables}
        files = {*self.path.glob("round-*/[!.~]*"), *self.path.glob("table-*")} - records
        strays = (file for file in files if file.suffix.lower() not in (".pdf", ".html", ".ini", ".db", ".jpg", ".png"))
        return sorted(file.relative_to(self.path).as_posix() for file in strays)

    def setup(self, players: int | None = None) -> Setup:
        return table_setup(self.settings, self.game, self.path, self.within, players)


def _checked(state: EventState, game: Game) -> EventState:
    """Spell each name as the list of players does, and refuse what a hand may have got wrong."""
    roster = Roster(map(tidy, state.players))
    for name, count in Counter(map(roster.find, state.players)).items():
        if count > 1:
            raise RuleloomError(Message("notation.name-twice", name=name))

    def spelt(names: list[str]) -> list[str]:
        return [roster.find(name) if name in roster else tidy(name) for name in names]

    rounds = [SeatedRound(list(map(spelt, drawn.tables)), spelt(drawn.byes), drawn.final) for drawn in state.rounds]
    for number, drawn in enumerate(rounds, 1):
        seats = Counter(name for names in (*drawn.tables, drawn.byes) for name in names)
        if twice := [name for name, count in seats.items() if count > 1]:
            raise RuleloomError(Message("event.drawn-twice", name=twice[0], round=number))
        if not (drawn.tables and all(drawn.tables)):
            raise RuleloomError(Message("event.key-shape", key="tables", example='[["...", "..."]]'))
    absent = list(map(roster.find, state.absent))
    return EventState(checked_settings(state.settings, game), roster.names, absent, rounds)


def table_setup(
    settings: EventSettings, game: Game, folder: Path, within: Path | None = None, players: int | None = None
) -> Setup:
    """The setup of a table of the usual size, or of `players`. Without a box it serves only for a header."""
    size = players or table_limits(settings, game)[0]
    played = game.settings(size, settings.variant, settings.edition, settings.readings)
    if game.has_box and not settings.box:
        return boxless_setup(played, "result")
    library = Library(CheckOptions(within=within))
    box = library.box(game, settings.box, folder)
    return library.setup(played, box, pick_board(game, box, settings.board))


def setup_for_names(settings: EventSettings, game: Game, folder: Path, within: Path | None = None) -> Setup:
    """With no box chosen, the practice box stands in, since its words are mostly those of any other."""
    if game.has_box and not settings.box:
        with suppress(RuleloomError):
            boards = sorted(path.stem for path in (game.folder / "boxes" / "practice").glob("*/*"))
            return table_setup(replace(settings, box="practice", board=next(iter(boards), None)), game, folder, within)
    return table_setup(settings, game, folder, within)


def path_from(folder: Path, target: Path, within: Path | None = None) -> str:
    """How an event names a game or a box: by id if it is bundled, by a relative path if it is near, else in full."""
    folder, target = folder.resolve(), target.resolve()
    if target.is_relative_to(resources.SPECS.resolve()):
        return target.name
    near = target.is_relative_to(within or folder.parent)
    path = Path(os.path.relpath(target, folder) if near else target).as_posix()
    if "#" in path:
        raise RuleloomError(Message("event.path-mark"), str(target))
    return f"./{path}" if "/" not in path and path != "." else path
