"""Seating a round, taking a draw back, and changing the latest round's seats by hand."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from ruleloom.errors import RuleloomError
from ruleloom.events.folder import EventFolder, setup_for_names
from ruleloom.events.headers import require_blank, table_header, table_name, write_header
from ruleloom.events.roster import check_players
from ruleloom.events.seating import SeatedRound, mixed_rounds, swiss_round, table_sizes
from ruleloom.events.settings import table_limits
from ruleloom.events.tables import EventTable, TableReader
from ruleloom.files import write_files
from ruleloom.i18n.message import Message


class ResultsMissing(RuleloomError):
    """The draw goes by the standings, and some tables do not count in them yet."""


def draw_round(
    event: EventFolder, *, round: int | None = None, final: bool = False, seed: int | None = None, force: bool = False
) -> list[EventTable]:
    """Seat the next round, and write its tables' files.

    With `round`, refuse to seat any other, so that asking twice draws once. `final` seats the top table, whatever
    rounds are left. `force` seats by standing although results are missing.
    """
    with event.changing() as state:
        number = len(state.rounds) + 1
        if round not in (None, number):
            raise RuleloomError(Message("event.not-next", round=round, count=number - 1))
        if any(drawn.final for drawn in state.rounds):
            raise RuleloomError(Message("event.after-final"))
        if not (final or event.next_draw):
            raise RuleloomError(Message("event.all-drawn", count=number - 1))
        final = final or event.next_draw == "final"
        if event.open_tables and (final or event.settings.seating == "swiss") and not force:
            raise ResultsMissing(Message("event.results-missing", tables=list(map(table_name, event.open_tables))))
        setup = setup_for_names(event.settings, event.game, event.path, event.within)
        check_players([(None, name) for name in event.present], setup)
        seated = _seated(event, final, Random(f"{event.settings.seed if seed is None else seed} {number}"))
        tables = [EventTable(number, index, names, final) for index, names in enumerate(seated.tables, 1)]
        for table in TableReader(event.path, event.checker, event.roster).read_round(number, seated):
            if not table.blank:
                raise RuleloomError(Message("event.in-the-way"), str(event.path / table.file))
        write_files([(event.path / table.file, table_header(event, table)) for table in tables], force=True)
        state.rounds.append(seated)
    return event.round()


def draw_cautions(event: EventFolder, final: bool = False) -> list[Message]:
    """What the organiser should know about the next draw."""
    if event.open_tables:
        return [Message("event.drawn-early", count=len(event.open_tables))]
    if final or event.next_draw == "final":
        size = table_limits(event.settings, event.game)[0]
        rows = [row for row in event.standings() if row.player in event.present]
        if len(rows) > size and (cut := rows[size].rank) == rows[size - 1].rank:
            return [Message("event.final-by-lot", players=[row.player for row in rows if row.rank == cut])]
    return []


def _seated(event: EventFolder, final: bool, chance: Random) -> SeatedRound:
    usual, fewest, most = table_limits(event.settings, event.game)
    players, earlier = event.present, event.seating
    if len(players) < fewest:
        raise RuleloomError(Message("event.too-few", fewest=fewest, count=len(players)))
    sizes = table_sizes(len(players), usual, fewest, most)
    if not final and (event.settings.seating == "mixed" or not earlier):
        ahead = event.settings.rounds - len(earlier) if event.settings.seating == "mixed" else 1
        return mixed_rounds(players, sizes, earlier, ahead, chance)[0]
    rows = [row for row in event.standings() if row.player in players]
    rows.sort(key=lambda row: (row.rank, chance.random()))
    if not final:
        return swiss_round({row.player: row.points for row in rows}, sizes, earlier, chance)
    return SeatedRound([[row.player for row in rows[:usual]]], [], final=True)


def undraw_round(event: EventFolder, round: int | None = None) -> None:
    """Take back the latest draw, if none of its tables has recorded anything. With `round`, refuse any other."""
    with event.changing() as state:
        tables = _latest(event, round)
        require_blank(tables)
        for table in tables:
            (event.path / table.file).unlink(missing_ok=True)
        with suppress(OSError):  # it holds other files
            (event.path / tables[0].file).parent.rmdir()
        state.rounds.pop()


def swap_players(event: EventFolder, first: str, second: str, round: int | None = None) -> None:
    """Two players change places in the latest round. One of them may have a bye, or no place at all."""
    with event.changing():
        _latest(event, round)
        first, second = event.roster.find(first), event.roster.find(second)
        seated, other = event.seating[-1], {first: second, second: first}
        *tables, byes = ([other.get(name, name) for name in names] for names in (*seated.tables, seated.byes))
        if seated == (tables, byes, seated.final):
            raise RuleloomError(Message("event.no-swap"))
        _reseat(event, SeatedRound(tables, byes, seated.final))


def seat_players(event: EventFolder, names: Sequence[str], place: int | str, round: int | None = None) -> None:
    """Move players in the latest round. `place` is a table's number, the next for a new table, "bye" or "out"."""
    with event.changing():
        _latest(event, round)
        moved = list(dict.fromkeys(map(event.roster.find, names)))
        if not moved:
            raise RuleloomError(Message("hosting.nobody-chosen"))
        seated = event.seating[-1]
        *tables, byes = ([name for name in old if name not in moved] for old in (*seated.tables, seated.byes))
        if place == len(tables) + 1 and not seated.final:
            tables.append(moved)
        elif isinstance(place, int):
            tables[event.table(None, place).number - 1] += moved
        elif place == "bye":
            byes += moved
        elif place != "out":
            raise RuleloomError(Message("event.no-table", table=place, count=len(tables)))
        _reseat(event, SeatedRound(tables, byes, seated.final))


def _latest(event: EventFolder, round: int | None) -> list[EventTable]:
    if event.round(round) is not event.round():
        raise RuleloomError(Message("event.not-latest", round=round))
    return event.round()


def _reseat(event: EventFolder, seated: SeatedRound) -> None:
    number, old = len(event.rounds), event.round()
    tables = [EventTable(number, index, names, seated.final) for index, names in enumerate(seated.tables, 1)]
    changed = [table for table in tables if table.number > len(old) or old[table.number - 1].players != table.players]
    now = TableReader(event.path, event.checker, event.roster).read_round(number, seated)
    require_blank([now[table.number - 1] for table in changed])
    fewest, most = event.game.player_ranges[event.settings.variant]
    for table in changed:
        if not fewest <= len(table.players) <= most:
            cause = "setup.players" if fewest < most else "setup.players-exact"
            why = Message(cause, fewest=fewest, most=most, found=len(table.players))
            raise RuleloomError(Message("words.labelled", label=table_name(table), text=why))
        event.setup(len(table.players))  # the box may lack this number of players
    for table in changed:
        write_header(event, table, ["players"])
    event.state.rounds[-1] = seated
