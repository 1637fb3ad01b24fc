"""Splits a PGN file into games, and reads their tags."""

from collections.abc import Iterable, Iterator

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.i18n.message import Message
from ruleloom.logs.body import MAX_PROBLEMS
from ruleloom.logs.headers import CHECKS, FREE_TEXT, Headers, add_field
from ruleloom.logs.model import HeaderField, ReadProblem
from ruleloom.logs.punctuation import pattern
from ruleloom.logs.record import Record
from ruleloom.strings import tidy

TAG = r'\[\s*(\w+)\s*["“](.*?)(?<!\\)["”]\s*\]'
_OPENS = r"[ \t\ufeff]*\[(?!%)"  # a comment may hold `[%clk 0:10]`
_MEMO_SIZE = 2_000
_GAME_SIZE = 2 * 2**20  # characters

_Tags = list[tuple[str, str, tuple[str], str | None]]  # name, value, items, header key


def pgn_games(blocks: Iterable[str], headers: Headers) -> Iterator[Record]:
    memo: dict[str, _Tags] = {}  # by line: most tag lines recur all through an archive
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
        after_blank = False
        for number, text in enumerate(lines, start):
            line_tags = memo.get(text)
            if line_tags is None:
                line_tags = _read_tags(text, number, record, headers, memo)
            for name, value, items, key in line_tags:
                if name in record.tags:
                    if not after_blank:
                        message = Message("notation.header-twice", word=name, line=record.tags[name].line)
                        record.problems.append(ReadProblem(number, message))
                        continue
                    # The game before had tags and no moves.
                    record.transcript = "\n".join(lines[record.line - start : number - start])
                    yield record
                    record = Record(number, pgn=True)
                # Twice as fast as calling HeaderField, and an archive has many tags.
                field = record.tags[name] = tuple.__new__(HeaderField, (number, value, items))
                if key in FREE_TEXT:
                    record.header[key] = field
                elif key:
                    add_field(record, key, number, name, value)
            after_blank = not line_tags
        if record.line != start:
            tags = "\n".join(lines[record.line - start :]) + "\n"
        del record.problems[MAX_PROBLEMS:]
        record.transcript, record.movetext, record.movetext_line = tags + moves, moves, start + len(lines)
        yield record
    if title:  # no game followed, so this text was the moves of a game without tags
        record = Record(1, pgn=True)
        record.transcript = record.movetext = moves
        yield record


def _read_tags(text: str, number: int, record: Record, headers: Headers, memo: dict[str, _Tags]) -> _Tags:
    """Parse a line of tags, and add it to the memo."""
    # The memo also holds each tag with an empty value, so that a line with only a new value skips the regex.
    opening, _, value = text.partition('"')
    same_tag = memo.get(opening + '""]')
    if same_tag and value.find('"') == len(value) - 2 and value.endswith('"]') and "\\" not in value:
        value = tidy(value[:-2])
        tags = [(same_tag[0][0], value, (value,), same_tag[0][3])]
        if len(memo) < _MEMO_SIZE:
            memo[text] = tags
        return tags
    tags = []
    *parts, rest = pattern(TAG).split(text)
    for name, value in zip(parts[1::3], parts[2::3], strict=True):
        value = tidy(value.replace('\\"', '"').replace("\\\\", "\\"))
        key = headers.word_key(name)
        if key == "result":
            name = "Result"
        # PGN's Board tag is a table's number, and its players are in the seats' tags.
        tags.append((name, value, (value,), None if key in CHECKS or key in ("board", "players") else key))
    if tidy("".join(parts[::3]) + rest.partition(";")[0]):
        record.problems.append(ReadProblem(number, Message("notation.bad-tag")))
    else:
        if len(memo) > 2 * _MEMO_SIZE:
            memo.clear()
        memo[text] = tags
        if len(tags) == 1 and opening.rstrip().endswith(parts[1]):
            memo[opening + '""]'] = [(tags[0][0], "", ("",), tags[0][3])]
    return tags


def _sections(blocks: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each run of tag lines, with the text under it. Text above the first run comes with no tags."""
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
        offset = 0
        while offset < len(block):
            run = tag_run(block, offset)
            if run and run.end() > offset and not (moves and "{" in moves[-1] and _in_comment(moves, run.group())):
                if moves:
                    yield "".join(tags), "".join(moves)
                    tags, moves = [], []
                tags.append(run.group())
                offset = run.end()
            following = next_tag(block, offset)
            end = following.start() + 1 if following else len(block)
            if end > offset:
                moves.append(moves.pop() + block[offset:end] if moves and "{" in moves[-1] else block[offset:end])
            offset = end
    yield "".join(tags), "".join(moves)


def _in_comment(moves: list[str], line: str) -> bool:
    """Whether a line that starts with `[` continues a comment. A whole tag never does: the brace was left open."""
    return moves[-1].rfind("{") > moves[-1].rfind("}") and not pattern(TAG).match(line.lstrip())
