"""Recognises a game that is present twice, as a copy or as a corrected log, so that standings count it once."""

from array import array
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar
from zlib import crc32

from ruleloom import limits
from ruleloom.batch.report import Report
from ruleloom.files import Source
from ruleloom.logs import Event
from ruleloom.strings import fold

T = TypeVar("T")
_END = 6  # events; a correction leaves either the first or the last so many alone
_CHANGED_PAIRS = 6  # of neighbouring events; correcting one event changes two
_CANDIDATES = 20  # earlier games with the same start or end that are compared


class Likeness(NamedTuple):
    """What tells one game from another. Comments, spellings, score checks and rulings do not."""

    sitting: str  # the game, the players, and when and where they played
    events: "array[int]"  # a checksum of each
    file: str
    saved: float  # the file's time


def likeness_of(report: Report, source: Source) -> Likeness | None:
    """None if too little is known.

    A forfeit, one move or a winner alone may well happen twice, unless the record names its event and table.
    """
    if not (report.game and report.record and report.judgement):
        return None
    entries = report.judgement.body.entries
    played = [_checksum(entry) for entry in entries if isinstance(entry, Event)]
    if report.kind == "result":
        played = [crc32(b"%d" % total) for total in report.scores.values()]
    if len(played) < 2:
        if not (report.winners and {"event", "table"} <= report.about.keys()):
            return None
        played += report.judgement.winners
    occasion = [report.about.get(key, "") for key in ("event", "date", "table")]
    occasion += [tag.text for name, tag in report.record.tags.items() if fold(name) == "round"]
    saved = 0.0
    with suppress(OSError):
        saved = (source.path or Path(source.name)).stat().st_mtime
    sitting = fold("|".join([report.game.id, report.kind, *report.players, *occasion]))
    return Likeness(sitting, array("I", played), report.file, saved)


@lru_cache(maxsize=4096)  # an archive's games share their events
def _checksum(event: Event) -> int:
    return crc32(repr((event.verb, event.who, event.details)).encode())


class SeenGames(Generic[T]):
    """Remembers a value for each game, up to a limit."""

    def __init__(self) -> None:
        self._games: list[tuple[Likeness, T]] = []
        self._by_end: dict[int, list[int]] = {}

    def repeated(self, game: Likeness, value: T) -> tuple[T, T] | None:
        """Add a game. If it was seen before, give the value of the record that counts, and that of the other.

        Of two files that differ, the one saved later counts.
        """
        ends = [hash((game.sitting, *events)) for events in (game.events[:_END], game.events[-_END:])]
        for number in (number for end in ends for number in self._by_end.get(end, [])[-_CANDIDATES:]):
            earlier, earlier_value = self._games[number]
            if _is_same_game(game, earlier):
                if game.file == earlier.file or game.saved <= earlier.saved:
                    return earlier_value, value
                self._games[number] = game, value
                return value, earlier_value
        if len(self._games) < limits.COMPARED_GAMES:
            for end in ends:
                self._by_end.setdefault(end, []).append(len(self._games))
            self._games.append((game, value))
        return None


def _is_same_game(game: Likeness, other: Likeness) -> bool:
    """Within one file, only an exact copy is the same game."""
    if game.sitting != other.sitting or game.file == other.file or game.events == other.events:
        return (game.sitting, game.events) == (other.sitting, other.events)
    pairs, other_pairs = set(pairwise(game.events)), set(pairwise(other.events))
    changed = max(len(pairs - other_pairs), len(other_pairs - pairs))
    return changed <= min(_CHANGED_PAIRS, len(pairs) // 4)
