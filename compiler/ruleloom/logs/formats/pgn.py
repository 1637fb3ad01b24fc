"""Splits a PGN file into games, and reads their tags."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.i18n.message import Message
from ruleloom.logs.body import MAX_PROBLEMS
from ruleloom.logs.formats.text import split_games
from ruleloom.logs.headers import CHECKS, FREE_TEXT, Headers, add_field
from ruleloom.logs.model import HeaderField, ReadProblem
from ruleloom.logs.punctuation import pattern
from ruleloom.logs.record import Record
from ruleloom.strings import tidy

TAG = r'\[\s*(\w+)\s*["“]((?:\\.|[^\\])*?)["”]\s*\]'
# A comment may quote a tag. But where a brace was left open, the comment ends at the next game's tags.
COMMENT = r'\{[^{}]*+\}|\{(?:(?!\n\[\w+ ")[^}])*+\}?|;.*|(?<![^\n])%.*'
_GAP = rf"(?:[\s\ufeff]++|{COMMENT})*+"
_WHOLE_TAG = r'\[\s*+\w++\s*+"(?:[^"\\\n]++|\\.)*+"\s*+\]'
_TAG_START = r'(?<![^\n])\[(?!%)|\[\s*\w+\s*["“]'
# A result ends a game, but 2025-26 does not. Looking for one is needed only where the next game has no tags.
_LAST_RESULT = rf"(?:\*|-(?<=\d-)(?<!\d\d\d\d-)\d++(?:/2)?){_GAP}(?=1\s*\.|(?:1\s+)?[^\W\d])"
_TAGS = rf'(?:\[\w++ "[^"\\\n]*+"\]\n|{_GAP}(?:{_WHOLE_TAG}|\[(?!%).*)(?:[ \t]*\n)?)*+'
_MOVES = rf"(?:[^\[{{;%*-]++|{COMMENT}|(?!{_LAST_RESULT})[%*-]|(?!{_TAG_START})\[)*+(?:{_LAST_RESULT})?"
_LOOKAHEAD = 2**14  # characters that must follow a game before it is known to be whole
_SET_UP = "set-up"  # in place of a header key, for the tags that state a starting position
_MEMO_SIZE = 2_000
_GAME_SIZE = 2 * 2**20  # characters

_Tags = list[tuple[str, str, tuple[str], str | None]]  # name, value, items, header key


def pgn_games(blocks: Iterable[str], headers: Headers) -> Iterator[Record]:
    memo: dict[str, _Tags] = {}  # by line: most tag lines recur all through an archive
    line = 1
    title = ""
    for tags, moves in _sections(blocks):
        lines = tags.split("\n")
        start, line = line, line + len(lines) - 1 + moves.count("\n")
        if (
            not tags
            and start == 1
            and not title
            and not pattern(r"(?m)^\s*1\s*\.|\d\s+(?:\*|\d{1,3}-\d{1,3})\s*\Z").search(moves)
        ):
            title = moves
            continue
        record = Record(start, pgn=True)
        if title:
            record.take_title(enumerate(pattern(COMMENT).sub(_line_breaks, title).split("\n"), 1))
            title = ""
        is_plain = tags.count('"]\n') == len(lines) - 1 and not (lines[-1] or "{" in tags or ";" in tags or "%" in tags)
        after_blank = False
        for number, text in enumerate(lines[:-1] if is_plain else _tag_lines(tags), start):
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
                elif key == _SET_UP:
                    _refuse_set_up(record, number, name, value)
                elif key and value not in ("", "?"):
                    add_field(record, key, number, name, value)
            after_blank = not line_tags
        if record.line != start:
            tags = "\n".join(lines[record.line - start :])
        del record.problems[MAX_PROBLEMS:]
        record.transcript, record.movetext, record.movetext_line = tags + moves, moves, start + len(lines) - 1
        yield record
    # If no game followed, the text was not a title but moves without tags.
    if title and not pattern(r"[{(;%$!?]|\s\d+ +[^\W\d]").search(title):
        yield from split_games(enumerate(title.split("\n"), 1), headers)
    elif pattern(COMMENT).sub("", title).strip():
        record = Record(1, pgn=True)
        record.transcript = record.movetext = title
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
        value = tidy(pattern(r'\\(["\\])').sub(r"\1", value))
        key = headers.word_key(name)
        if key == "result":
            name = "Result"
        elif name.lower() in ("setup", "fen"):
            key = _SET_UP
        # PGN's Board tag is a table's number, and its players are in the seats' tags.
        tags.append((name, value, (value,), None if key in CHECKS or key in ("board", "players") else key))
    if tidy("".join(parts[::3]) + rest):
        record.problems.append(ReadProblem(number, Message("notation.bad-tag")))
    else:
        if len(memo) > 2 * _MEMO_SIZE:
            memo.clear()
        memo[text] = tags
        if len(tags) == 1 and opening.rstrip().endswith(parts[1]):
            memo[opening + '""]'] = [(tags[0][0], "", ("",), tags[0][3])]
    return tags


def _refuse_set_up(record: Record, line: int, name: str, value: str) -> None:
    if value not in ("", "0"):
        record.problems.append(ReadProblem(line, Message("formats.set-up-tag", tag=name)))


def _tag_lines(tags: str) -> list[str]:
    """The lines without their comments. A tag that spans lines is moved to the first of them."""

    def on_one_line(match: re.Match[str]) -> str:
        tag = match[0].replace("\n", " ") if match[0].startswith("[") else ""
        return tag + _line_breaks(match)

    return re.sub(rf"{_WHOLE_TAG}|\[.*\]|{COMMENT}", on_one_line, tags).split("\n")


def _line_breaks(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")


def _sections(blocks: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each game's tags and moves. Text above the first tags comes as moves with no tags."""
    next_game = pattern(f"({_TAGS})({_MOVES})").match
    text, line = "", 1
    for block in chain(blocks, [""]):
        text += block
        offset = 0
        while offset < len(text) and (game := next_game(text, offset)):
            if block and len(text) - game.end() < _LOOKAHEAD:
                break
            if game[1] or "{" in game[2] or "(" in game[2]:
                yield game[1], game[2]
            else:  # with no tags and no result, only move 1 shows where a game starts
                yield from (("", moves) for moves in pattern(r"(?<=\n)(?=1\s*\.(?!\.))").split(game[2]))
            offset = game.end()
        line += text.count("\n", 0, offset)
        text = text[offset:]
        if len(text) > _GAME_SIZE:
            message = Message("notation.large-game", events=limits.EVENTS, limit=_GAME_SIZE // 2**20)
            raise RuleloomError(message, line=line)
