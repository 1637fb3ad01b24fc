"""Starting an event, and changing its settings and its list of players."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import randrange

from ruleloom.errors import RuleloomError
from ruleloom.events.event_file import EVENT_FILE, EventState, event_text
from ruleloom.events.folder import EventFolder, path_from, setup_for_names, table_setup
from ruleloom.events.headers import write_header
from ruleloom.events.roster import check_players, read_players
from ruleloom.events.settings import EventSettings, checked_settings, table_limits
from ruleloom.files import Source, check_suffix, write_file
from ruleloom.game.boxes.reader import find_box
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.loading import load_game
from ruleloom.strings import tidy

_IN_HEADERS = ("name", "language", "variant", "edition", "readings", "box", "board")


def create_event(
    path: str | Path, settings: EventSettings, players: Source | Sequence[str], within: Path | None = None
) -> EventFolder:
    """Write the event's file into a folder. The paths of the game and the box start from the working folder."""
    folder = Path(path)
    if os.path.lexists(folder / EVENT_FILE):
        raise RuleloomError(Message("event.exists"), str(path))
    check_suffix(folder, "folder")
    game = load_game(settings.game)
    file = players.name if isinstance(players, Source) else None
    names = read_players(players) if isinstance(players, Source) else [(None, tidy(name)) for name in players]
    settings = checked_settings(settings, game)
    check_players(names, setup_for_names(settings, game, Path(), within), file)
    settings = replace(
        settings,
        game=path_from(folder, game.folder, within),
        box=stored_box(folder, game, settings.box, within),
        seed=randrange(1_000_000) if settings.seed is None else settings.seed,
    )
    if len(names) < (fewest := table_limits(settings, game)[1]):
        raise RuleloomError(Message("event.too-few", fewest=fewest, count=len(names)), file)
    write_file(folder / EVENT_FILE, event_text(EventState(settings, [name for _, name in names], [], [])))
    return EventFolder(folder, within)


def stored_box(folder: Path, game: Game, box: str | Path | None, within: Path | None = None) -> str | None:
    """How the event in `folder` names a box that is given by a path from the working folder."""
    if not (box and game.has_box):
        return None
    path = find_box(game, str(box))
    return path.name if path.parent.resolve() == (game.folder / "boxes").resolve() else path_from(folder, path, within)


def change_settings(event: EventFolder, **changes: object) -> None:
    """Change fields of `EventSettings`, other than the game. Blank tables get the new header; other records stand."""
    with event.changing() as state:
        if "box" in changes:
            changes["box"] = stored_box(event.path, event.game, str(changes["box"] or ""), event.within)
        if changes.get("points") and not changes.get("scoring"):
            changes["scoring"] = "places"
        elif changes.get("scoring") == "wins":
            changes.setdefault("points", {})
        if changes.get("seed", 0) is None:
            changes["seed"] = randrange(1_000_000)
        old, blank = event.settings, [table for table in event.tables if table.blank]
        new = checked_settings(replace(old, game=old.game, **changes), event.game)  # type: ignore[arg-type]
        if new.rounds < (drawn := sum(not seated.final for seated in state.rounds)):
            raise RuleloomError(Message("event.fewer-rounds", count=drawn))
        for size in {None, *(len(table.players) for table in blank)}:
            table_setup(new, event.game, event.path, event.within, size)
        event.settings = state.settings = new
        if any(getattr(old, key) != getattr(new, key) for key in _IN_HEADERS):
            for table in blank:
                write_header(event, table)


def add_players(event: EventFolder, names: Sequence[str]) -> None:
    """Add late arrivals, or bring back players who dropped out. They are in the next draw."""
    with event.changing() as state:
        for name in map(tidy, names):
            name = event.roster.find(name) if name in event.roster else name
            if name in state.absent:
                state.absent.remove(name)
            else:
                state.players.append(name)
        setup = setup_for_names(event.settings, event.game, event.path, event.within)
        check_players([(None, name) for name in state.players], setup)


def drop_players(event: EventFolder, names: Sequence[str]) -> None:
    """Leave players out of later draws. Their games stand, and one who never had a place leaves the list."""
    with event.changing() as state:
        placed = {name for seated in event.seating for names in (*seated.tables, seated.byes) for name in names}
        for name in map(event.roster.find, names):
            if name in event.present and name in placed:
                state.absent.append(name)
            elif name in event.present:
                state.players.remove(name)
