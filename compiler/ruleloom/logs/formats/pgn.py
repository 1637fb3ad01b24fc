"""A PGN file to its games."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.i18n.message import Message
from ruleloom.logs.body import PROBLEMS
from ruleloom.logs.headers import CHECKS, FREE_TEXT, Headers, add_field
from ruleloom.logs.model import HeaderField, ReadProblem
from ruleloom.logs.punctuation import pattern
from ruleloom.logs.record import Record
from ruleloom.strings import tidy

TAG = r'\[\s*(\w+)\s*["“](.*?)(?<!\\)["”]\s*\]'
_OPENS = r"[ \t\ufeff]*\[(?!%)"  # a comment may hold `[%clk 0:10]`
_REMEMBERED = 2_000
_GAME_SIZE = 2 * 2**20  # characters

_Tags = list[tuple[str, str, tuple[str], str | None]]  # name, value, items, header key


def pgn_games(blocks: Iterable[str], headers: Headers) -> Iterator[Record]:
    known: dict[str, _Tags] = {}  # by line: most tag lines recur all through an archive
    line = 1
    title: list[str] = []
    for tags, moves in _sections(blocks):
        start, line = line, line + tags.count("\n") + moves.count("\n")
        if not tags and not pattern(r"(?m)^\s*1\s*\.").search(moves):
            title = [text.strip() for text in moves.split("\n") if tidy(text)]
            continue
        record = Record(start, pgn=True)
        record.title, title = title, []
        lines = tags.split("\n")
        lines.pop()
        gap = False
        for number, text in enumerate(lines, start):
            found = known.get(text)
            if found is None:
                found = _read_tags(text, number, record, headers, known)
            for name, value, items, key in found:
                if name in record.tags:
                    if not gap:
                        message = Message("notation.header-twice", word=name, line=record.tags[name].line)
                        record.problems.append(ReadProblem(number, message))
                        continue
                    # The game before had tags and no moves.
                    record.transcript = "\n".join(lines[record.line - start : number - start])
                    yield record
                    record = Record(number, pgn=True)
                field = record.tags[name] = tuple.__new__(
                    HeaderField, (number, value, items)
                )  # twice as fast as Field()
                if key in FREE_TEXT:
                    record.header[key] = field
                elif key:
                    add_field(record, key, number, name, value)
            gap = not found
        if record.line != start:
            tags = "\n".join(lines[record.line - start :]) + "\n"
        del record.problems[PROBLEMS:]
        record.transcript, record.movetext, record.movetext_line = tags + moves, moves, start + len(lines)
        yield record
    if title:  # with no game under it, it was a game's bare moves
        record = Record(1, pgn=True)
        record.transcript = record.movetext = moves
        yield record


def _read_tags(text: str, number: int, record: Record, headers: Headers, known: dict[str, _Tags]) -> _Tags:
    # A line that differs from an earlier one only in its value, as players' names do, needs no pattern.
    opening, _, value = text.partition('"')
    like = known.get(opening + '""]')
    if like and value.find('"') == len(value) - 2 and value.endswith('"]') and "\\" not in value:
        value = tidy(value[:-2])
        found = [(like[0][0], value, (value,), like[0][3])]
        if len(known) < _REMEMBERED:
            known[text] = found
        return found
    found = []
    *parts, rest = pattern(TAG).split(text)
    for name, value in zip(parts[1::3], parts[2::3], strict=True):
        value = tidy(value.replace('\\"', '"').replace("\\\\", "\\"))
        key = headers.word_key(name)
        if key == "result":
            name = "Result"
        # PGN's Board tag is a table's number, and its players are in the seats' tags.
        found.append((name, value, (value,), None if key in CHECKS or key in ("board", "players") else key))
    if tidy("".join(parts[::3]) + rest.partition(";")[0]):
        record.problems.append(ReadProblem(number, Message("notation.bad-tag")))
    else:
        if len(known) > 2 * _REMEMBERED:
            known.clear()
        known[text] = found
        if len(found) == 1 and opening.rstrip().endswith(parts[1]):
            known[opening + '""]'] = [(found[0][0], "", ("",), found[0][3])]
    return found


def _sections(blocks: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each run of tag lines with the text under it. What stands above the first has no tags."""
    tag_run = pattern(rf"(?:{_OPENS}.*\n(?:[ \t]*\n)*)*").match
    next_tag = pattern(rf"\n{_OPENS}").search
    tags: list[str] = []
    moves: list[str] = []
    line = 1
    for block in blocks:
        if sum(map(len, tags + moves)) > _GAME_SIZE:
            line -= sum(text.count("\n") for text in tags + moves)
            message = Message("notation.large-game", events=limits.EVENTS, limit=_GAME_SIZE // 2**20)
            raise RuleloomError(message, line=line)
        line += block.count("\n")
        place = 0
        while place < len(block):
            run = tag_run(block, place)
            if run and run.end() > place and not (moves and "{" in moves[-1] and _in_comment(moves, run.group())):
                if moves:
                    yield "".join(tags), "".join(moves)
                    tags, moves = [], []
                tags.append(run.group())
                place = run.end()
            following = next_tag(block, place)
            end = following.start() + 1 if following else len(block)
            if end > place:
                moves.append(moves.pop() + block[place:end] if moves and "{" in moves[-1] else block[place:end])
            place = end
    yield "".join(tags), "".join(moves)


def _in_comment(moves: list[str], line: str) -> bool:
    """A line of a comment may start with a bracket. A whole tag still starts a game, should a brace be left open."""
    return moves[-1].rfind("{") > moves[-1].rfind("}") and not pattern(TAG).match(line.lstrip())
