"""Reads what is not quite the log notation: lines numbered with `#`, numbered boards, and moves pasted from a site.

These forms are told apart by the game's words, so they are rewritten only after the game is known.
"""

from collections.abc import Callable, Iterator, Sequence

from ruleloom.logs import punctuation
from ruleloom.logs.formats.grid import read_grids
from ruleloom.logs.formats.marks import pass_word, winning_seat, with_passes
from ruleloom.logs.model import Body, Event, Vocabulary
from ruleloom.logs.punctuation import HASH_NUMBER, pattern
from ruleloom.logs.reader import Reader
from ruleloom.logs.record import Record
from ruleloom.strings import fold

_LAST_SCORE = r"(?:^|(?<=\d)[ ,]+|(?<=\d)(?=\())\(?(\d+(?: ?[-:] ?| )\d+|1/2-1/2|\*)\)?$"
_LONGEST_PIECE = 5  # of a move that a line break cut in two


def read_body(reader: Reader, record: Record, names: Sequence[str]) -> Body:
    """Like `Reader.read`, but first rewrites `record.body` where it is in one of these forms."""
    body = reader.read(record, names)
    if record.pgn:
        return body
    lines = record.body.copy()
    _take_hash_numbers(reader, record, names, body)
    if body.problems and reader.vocabulary.nameless:
        if problems := read_grids(record, reader.vocabulary):
            record.body = lines
            return Body([], [], problems)
        _rewrite_moves(record.body, reader.vocabulary, names, lambda line: not reader.read_line(line, names).problems)
    return body if record.body == lines else reader.read(record, names)


def count_events(body: Body) -> int:
    return sum(isinstance(entry, Event) for entry in body.entries)


def hash_numbered(record: Record) -> Iterator[tuple[int, int, str]]:
    """The index, number and text of each line such as `#12 Ann F5`."""
    text = "".join(record.body)
    if "#" in text or "＃" in text:
        for index, line in enumerate(record.body):
            if number := pattern(HASH_NUMBER).match(line):
                yield index, int(number[1]), line[number.end() :]


def _take_hash_numbers(reader: Reader, record: Record, names: Sequence[str], body: Body) -> None:
    """Read `#1`, `#2`... as line numbers, unless they may be numbered lines that were turned into comments."""
    numbered = list(hash_numbered(record))
    playable = [number for _, number, text in numbered if count_events(reader.read_line(text, names))]
    if not playable:
        return
    has_other_numbers = any(line.lstrip()[:1].isdecimal() for line in record.body)
    if not count_events(body) or (playable[:2] == [1, 2] and not has_other_numbers):
        for index, _, text in numbered:
            record.body[index] = text


def _rewrite_moves(
    lines: list[str], vocabulary: Vocabulary, names: Sequence[str], readable: Callable[[str], bool]
) -> None:
    for index, line in enumerate(lines):
        if not line or readable(line):
            continue
        lines[index] = _in_notation(line, vocabulary, names)
        following = lines[index + 1].lstrip() if index + 1 < len(lines) else ""
        if not following or readable(lines[index]):
            continue
        for size in range(1, _LONGEST_PIECE + 1):
            joined = _in_notation(line.rstrip() + following[:size], vocabulary, names)
            if not following[size : size + 1].isdecimal() and readable(joined):
                lines[index], lines[index + 1] = joined, following[size:]
                break


def _in_notation(line: str, vocabulary: Vocabulary, names: Sequence[str]) -> str:
    """`f5-d6--c3 34-30` becomes `f5 d6 pass c3, Result: 34-30`. A line with none of these marks is kept."""
    typed = fold(punctuation.content(line))
    last_score = pattern(_LAST_SCORE).search(typed)
    moves = with_passes(typed[: last_score.start()] if last_score else typed, pass_word(vocabulary))
    moves = pattern(r"(?<=\d) ?[-/] ?(?=[a-z]\d)").sub(" ", moves)
    if not last_score or last_score[1] == "*":
        return line if moves == typed else moves
    score, seat = last_score[1], winning_seat(last_score[1])
    if seat is None and score != "1/2-1/2":
        return f"{moves}, {vocabulary.keywords['result'][0]}: {score.replace(':', ' ')}"
    winners = names if seat is None else names[seat : seat + 1]
    return f"{moves}, {vocabulary.keywords['winner'][0]}: {', '.join(winners)}"
