"""A PGN file to its games."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ruleloom.errors import Message
from ruleloom.files.folding import tidy
from ruleloom.notation.headers import CHECKS, FREE_TEXT, Headers, add_field
from ruleloom.notation.marks import pattern
from ruleloom.notation.model import Field, Problem
from ruleloom.notation.record import Record

TAG = r'\[\s*(\w+)\s*["“](.*?)(?<!\\)["”]\s*\]'
_OPENS = r"[ \t\ufeff]*\[(?!%)"  # a comment may hold `[%clk 0:10]`
_REMEMBERED = 2_000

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
                        record.problems.append(Problem(number, message))
                        continue
                    # The game before had tags and no moves.
                    record.transcript = "\n".join(lines[record.line - start : number - start])
                    yield record
                    record = Record(number, pgn=True)
                field = record.tags[name] = tuple.__new__(Field, (number, value, items))  # twice as fast as Field()
                if key in FREE_TEXT:
                    record.header[key] = field
                elif key:
                    add_field(record, key, number, name, value)
            gap = not found
        if record.line != start:
            tags = "\n".join(lines[record.line - start :]) + "\n"
        record.transcript, record.movetext, record.movetext_line = tags + moves, moves, start + len(lines)
        yield record


def _read_tags(text: str, number: int, record: Record, headers: Headers, known: dict[str, _Tags]) -> _Tags:
    found: _Tags = []
    *parts, rest = pattern(TAG).split(text)
    for name, value in zip(parts[1::3], parts[2::3], strict=True):
        value = tidy(value.replace('\\"', '"').replace("\\\\", "\\"))
        key = headers.word_key(name)
        if key == "result":
            name = "Result"
        # PGN's Board tag is a table's number, and its players are in the seats' tags.
        found.append((name, value, (value,), None if key in CHECKS or key in ("board", "players") else key))
    if tidy("".join(parts[::3]) + rest.partition(";")[0]):
        record.problems.append(Problem(number, Message("notation.bad-tag")))
    else:
        if len(known) > _REMEMBERED:
            known.clear()
        known[text] = found
    return found


def _sections(blocks: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each run of tag lines with the text under it. What stands above the first has no tags."""
    tag_run = pattern(rf"(?:{_OPENS}.*\n(?:[ \t]*\n)*)*").match
    next_tag = pattern(rf"\n{_OPENS}").search
    tags: list[str] = []
    moves: list[str] = []
    for block in blocks:
        place = 0
        while place < len(block):
            run = tag_run(block, place)
            if run and run.end() > place:
                if moves:
                    yield "".join(tags), "".join(moves)
                    tags, moves = [], []
                tags.append(run.group())
                place = run.end()
            following = next_tag(block, place)
            end = following.start() + 1 if following else len(block)
            if end > place:
                moves.append(block[place:end])
            place = end
    yield "".join(tags), "".join(moves)
