"""From a log's header to its game, players and setup. Each fault is reported at the header line that caused it."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ruleloom.batch.library import MAX_CACHED, Library
from ruleloom.batch.report import Report, cause_of, unreadable
from ruleloom.errors import ManyErrors, RuleloomError, SpecError
from ruleloom.game.boxes.components import pick_board
from ruleloom.game.boxes.model import Box, Unfilled
from ruleloom.game.game import Game
from ruleloom.game.pad import boxless_setup
from ruleloom.game.setup import Setup
from ruleloom.i18n.message import Message
from ruleloom.logs import Record
from ruleloom.referee.findings import Finding
from ruleloom.strings import fold

T = TypeVar("T")
_SETTINGS = ("box", "board", "variant", "edition", "readings")


class HeaderResolver:
    """Remembers the setup of each header, since the games of an archive mostly share one."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._setups: dict[object, Setup | None] = {}

    def resolve(self, report: Report, record: Record, beside: Path) -> Setup | None:
        """Fill in the report's game and players, and return the setup. On a fault, add findings and return None."""
        game = report.game = attempt(report, "game", lambda: self._library.game_of(record, beside))
        if game is None:
            return None
        players = attempt(report, "players", lambda: players_of(game, record))
        if players is None:
            return None
        report.players = players
        texts = {key: record.header[key].text for key in _SETTINGS if key in record.header}
        if has_foreign_variant(game, record):
            del texts["variant"]
        key = (game, beside, record.kind, len(players), *texts.items())
        if self._setups.get(key) is None:
            if len(self._setups) >= MAX_CACHED:
                self._setups.clear()
            self._setups[key] = self._new_setup(report, record, game, texts, beside)
        return self._setups[key]

    def _new_setup(
        self, report: Report, record: Record, game: Game, texts: dict[str, str], beside: Path
    ) -> Setup | None:
        earlier_findings = len(report.findings)
        # These four lines do not depend on each other, so all their faults are reported together.
        variant = attempt(report, "variant", lambda: game.pick("variant", texts.get("variant")))
        edition = attempt(report, "edition", lambda: game.pick("edition", texts.get("edition")))
        readings = attempt(report, "readings", lambda: readings_of(game, record))
        box = None
        if record.kind == "log":
            box = attempt(report, "box", lambda: self._library.box(game, texts.get("box"), beside))
        if len(report.findings) > earlier_findings:
            return None
        settings = attempt(report, "players", lambda: game.settings(len(report.players), variant, edition, readings))
        if settings is None:
            return None
        if record.kind != "log":
            return attempt(report, "record", lambda: boxless_setup(settings, record.kind))
        board = attempt(report, "board", lambda: _board_of(game, box, texts.get("board")))
        if len(report.findings) > earlier_findings:
            return None
        return attempt(report, "box", lambda: self._library.setup(settings, box, board))


def has_foreign_variant(game: Game, record: Record) -> bool:
    """Whether a PGN `Variant` tag is a site's own label, such as "xot". Where there is a choice, it must be known."""
    if not record.pgn or "variant" not in record.header:
        return False
    try:
        game.pick("variant", record.header["variant"].text)
    except RuleloomError:
        return len(game.rules["variants"]) < 2 or fold(record.header["variant"].text) == "standard"
    return False


def _board_of(game: Game, box: Box | None, written: str | None) -> str | None:
    try:
        return pick_board(game, box, written)
    except RuleloomError as error:
        if error.message.id != "setup.which-board":
            raise
        # The commands that read logs have no --board to advise.
        raise RuleloomError(Message("formats.which-board", **error.message.values)) from None


def attempt(report: Report, key: str, step: Callable[[], T]) -> T | None:
    """Run a step that depends on the header line `key`. If it fails, add findings at that line and return None."""
    try:
        return step()
    except RuleloomError as error:
        blame(report, key, error)
        return None


def blame(report: Report, key: str, error: RuleloomError) -> None:
    assert report.record
    field = report.record.header.get(key) or report.record.header.get("game")
    line = report.record.blank_labels.get(key) or (field.line if field else report.record.line)
    if isinstance(error, Unfilled):
        report.verdict = "unreadable" if report.findings else "undecided"
        report.findings.append(Finding(line, "error", "box-value", error.message, "undecided"))
        return
    for fault in error.errors if isinstance(error, ManyErrors) else [error]:
        notes = [Message("words.as-is", text=text) for text in fault.reports] if isinstance(fault, SpecError) else []
        if fault.message.id == "setup.which-box" and report.game and report.game.rules["pad"]:
            notes += [] if report.record.score_sheet else [Message("pad.needs-no-box")]
        report.findings.append(unreadable(line, cause_of(fault), notes=notes))


def players_of(game: Game, record: Record) -> list[str]:
    if "players" in record.header:
        return list(record.header["players"].items)
    seats = game.rules["types"]["Player"]["members"]
    if not seats:
        raise RuleloomError(Message("setup.no-players"))
    names = [_name_in_tags(record, seat) for seat in seats]
    # Scores are keyed by name, and an archive may give both seats the same one.
    if len(set(names)) < len(names):
        return [f"{name} ({seat})" for name, seat in zip(names, seats, strict=True)]
    return names


def _name_in_tags(record: Record, seat: str) -> str:
    tag = record.tags.get(seat) or next((tag for name, tag in record.tags.items() if fold(name) == fold(seat)), None)
    return tag.text if tag and tag.text not in ("", "?") else seat


def readings_of(game: Game, record: Record) -> dict[str, str]:
    """Parse the `Readings:` line. A name and its value are separated by a space, `=`, `:` or, in Chinese, nothing."""
    if "readings" not in record.header:
        return {}
    ids = [reading["id"] for reading in game.rules["readings"]]
    words = [word for id in ids for word in (id, *game.words(f"reading.{id}"))]
    names = sorted(map(fold, words), key=len, reverse=True)
    items = [fold(item) for item in record.header["readings"].items]
    chosen: dict[str, str] = {}
    while items:
        item = items.pop(0)
        name = next((name for name in names if item.startswith(name)), item.partition(" ")[0])
        # A sheet may hold the name and the value in two cells.
        value = item[len(name) :].strip(" =:") or (items.pop(0) if items else "")
        id, value = game.pick_reading(name, value)
        if chosen.setdefault(id, value) != value:
            raise RuleloomError(Message("setup.reading-twice", reading=name))
    return chosen
