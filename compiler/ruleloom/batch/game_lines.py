"""Splits bare moves that hold several games, as sites export them, one game to a line.

Only the rules can tell a new game from a long game that was wrapped. A line starts a new game if its first moves
cannot continue the game above, and either they are a legal opening or that game is over.
"""

from collections.abc import Iterator, Sequence
from copy import copy

from ruleloom.errors import RuleloomError
from ruleloom.game.setup import Setup
from ruleloom.logs import Body, Check, Entry, Event, Reader, Record
from ruleloom.logs.formats.pasted import read_body
from ruleloom.referee.judge import Judgement

_OPENING = 4  # moves; a line with fewer never starts a game
_LONGEST_GAME = 1_000  # moves; nothing is split off a longer one, since each test replays it


def games_by_line(record: Record, setup: Setup, reader: Reader, names: Sequence[str]) -> Iterator[Record]:
    read_body(reader, record, names)
    start = 0
    game: list[Entry] = []
    for index, line in enumerate(record.body):
        entries = _leading_entries(reader, line, names)
        if 0 < len(game) <= _LONGEST_GAME and _starts_game(setup, names, game, entries):
            yield _part(record, start, index)
            start, game = index, []
        game += entries
    yield _part(record, start, len(record.body)) if start else record


def _leading_entries(reader: Reader, line: str, names: Sequence[str]) -> list[Entry]:
    """The line's entries or, if it has a typing error, the moves before that."""
    body = reader.read_line(line, names)
    return list(reader.leading_moves(line, names)) if body.problems else body.entries


def _starts_game(setup: Setup, names: Sequence[str], game: list[Entry], line: list[Entry]) -> bool:
    opening = line[:_OPENING]
    if len(opening) < _OPENING or not all(isinstance(entry, Event) and entry.who is None for entry in opening):
        return False
    moves: list[Entry] = [entry for entry in game if isinstance(entry, Event)]

    def judged(entries: list[Entry]) -> Judgement:
        return Judgement(setup, Body(entries, [1] * len(entries), []), names)

    try:
        last = game[-1]
        if (isinstance(last, Check) and last.kind in ("result", "winner")) or (
            2 * len(line) >= len(moves) and judged(moves).ended
        ):
            return True
        return judged(opening).verdict != "illegal" and judged(moves + opening).verdict == "illegal"
    except RuleloomError:
        return False  # reported when the game is judged


def _part(record: Record, start: int, end: int) -> Record:
    """The game in these lines. It shares the header, but only the first game has what was found around it."""
    part = Record(record.numbers[start]) if start else copy(record)
    part.header, part.sheet, part.rereadings = record.header, record.sheet, record.rereadings
    part.cells, part.problems = record.cells, record.problems
    part.numbers, part.typed, part.body = record.numbers[start:end], record.typed[start:end], record.body[start:end]
    return part
