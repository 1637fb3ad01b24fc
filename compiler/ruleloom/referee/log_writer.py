"""Events and headers as the lines of a log."""

from collections.abc import Sequence
from pathlib import Path

from ruleloom import resources
from ruleloom.game.setup import Setup
from ruleloom.i18n import Voice
from ruleloom.referee.search.walker import Move
from ruleloom.strings import tidy


def default_names(setup: Setup) -> list[str]:
    seats = setup.rules["types"]["Player"]["members"]
    return seats or [f"Seat{number}" for number in range(1, setup.settings.players + 1)]


def event_line(setup: Setup, move: Move, players: Sequence[str], voice: Voice) -> str:
    phrase = voice.say(setup.phrase(move.verb, move.details, players))
    return phrase if move.who is None else f"{players[move.who]} {phrase}"


def ruling_line(kind: str, voice: Voice) -> str:
    """Word a ruling of the kind `stands`, `undo` or `end`."""
    return f"{voice.text('log.ruling')} {voice.text(f'log.{kind}')}"


def score_ruling_line(player: str, points: str, voice: Voice) -> str:
    points = tidy(points)
    sign = "+" if points[:1].isdigit() else ""
    return f"{voice.text('log.ruling')} {player} {sign}{points}"


def resignation_line(player: str, voice: Voice) -> str:
    return f"{player} {voice.text('log.resigns')}"


def forfeit_line(player: str, voice: Voice) -> str:
    return f"{voice.text('log.ruling')} {player} {voice.text('log.forfeits')}"


def header_line(key: str, items: Sequence[str], voice: Voice) -> str:
    return voice.text("words.labelled", label=voice.text(f"log.{key}"), text=list(items))


def header_lines(setup: Setup, players: Sequence[str], voice: Voice, game: str, box: str | None) -> list[str]:
    """`game` and `box` are written as they are given: an id, or a path from where the log will lie."""
    settings = setup.settings
    preset = setup.game.settings(edition=settings.edition).readings
    differing = [(name, value) for name, value in settings.readings.items() if preset[name] != value]
    fields = {
        "game": [game],
        "box": [box] if box and setup.box else [],
        "players": list(players),
        "variant": [voice.text(f"variant.{settings.variant}")] if settings.variant else [],
        "board": [setup.board] if setup.board else [],
        "edition": [voice.text(f"edition.{settings.edition}")] if settings.edition else [],
        "readings": [
            f"{voice.text(f'reading.{name}')} {voice.text(f'reading.{name}.{value}')}" for name, value in differing
        ],
    }
    return [header_line(key, items, voice) for key, items in fields.items() if items]


def reference(setup: Setup) -> tuple[str, str | None]:
    """How a log that may be saved anywhere names this game and box."""
    folder, box = setup.game.folder, Path(setup.box.path).absolute() if setup.box else None
    game = folder.name if folder.parent == resources.SPECS else str(folder)
    if box is None:
        return game, None
    return game, box.name if box == folder / "boxes" / "practice" else str(box)
