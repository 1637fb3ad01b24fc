"""Tells whether a file is a text log, a sheet or PGN, and splits it into games accordingly."""

from collections.abc import Iterator
from itertools import chain

from ruleloom.errors import RuleloomError
from ruleloom.files.csv_reader import separated_rows
from ruleloom.files.rows import Row
from ruleloom.files.source import Source, is_workbook
from ruleloom.files.text import encoding_of, guess_warning, read_blocks, split_block
from ruleloom.i18n.message import Message
from ruleloom.logs import punctuation
from ruleloom.logs.formats.chat import is_chat, message_of
from ruleloom.logs.formats.foreign import foreign_format
from ruleloom.logs.formats.text import split_games
from ruleloom.logs.headers import SETTINGS, Headers, KeywordsOf
from ruleloom.logs.model import Keywords, ReadProblem
from ruleloom.logs.record import Record

_OPENING = 40  # lines that are looked at to tell what a file is
_CELL_BREAK = '"?[,;\t|]"?'


def read_records(source: Source, keywords: Keywords, keywords_of: KeywordsOf | None = None) -> Iterator[Record]:
    """The file's games, one at a time. A fault of the file raises; a fault of one game is among its problems.

    `keywords_of` gives the keywords of the game that a `Game:` line names, or None if that is no game. It is also
    tried on other lines, since `Game` may be written in a language that only that game has.
    """
    headers = Headers(keywords, keywords_of)
    warning = None
    if refusal := foreign_format(source):
        raise source.error(refusal)
    if is_workbook(source):
        records = _workbook_games(source, headers)
    else:
        encoding = encoding_of(source)
        warning = guess_warning(source, encoding)
        records = _text_games(source._replace(encoding=encoding), headers)
    index = 0
    try:
        for index, record in enumerate(records, 1):
            record.index = index
            if index == 1:
                record.encoding_warning = warning
            yield record
    except RuleloomError as error:
        raise source.error(error.message, error.line) from None  # the splitters do not know the file's name
    if not index:
        raise source.error(Message("notation.no-game"))


def _text_games(source: Source, headers: Headers) -> Iterator[Record]:
    blocks = read_blocks(source)
    first = next(blocks)
    blocks = chain([first], blocks)
    if first.lstrip().startswith("```"):  # the fence that a chat or a forum puts around code
        blocks = (punctuation.pattern(r"(?m)^```\w*$").sub("", block) for block in blocks)
    opening = first.lstrip().split("\n", _OPENING)[:_OPENING]
    kind = _kind(source, opening, headers)
    if kind == "pgn":
        from ruleloom.logs.formats.pgn import pgn_games

        return pgn_games(blocks, headers)
    lines: Iterator[str] = chain.from_iterable(map(split_block, blocks))
    if kind == "sheet":
        from ruleloom.logs.formats.sheet import sheet_games

        _learn_language([punctuation.pattern(_CELL_BREAK).split(line.lstrip('"')) for line in opening], headers)
        return sheet_games(separated_rows(source, lines), headers)
    if is_chat(opening):
        opening = [message_of(line, headers) for line in opening]
        lines = (message_of(line, headers) for line in lines)
    elif _has_hash_numbers(opening, headers):
        opening = list(map(_without_hash_number, opening))
        lines = map(_without_hash_number, lines)
    _learn_language([[line] for line in opening], headers)
    return split_games(enumerate(lines, 1), headers)


def _has_hash_numbers(opening: list[str], headers: Headers) -> bool:
    """Whether the header's own lines are numbered `#1`, `#2`..., which would make comments of them all."""
    numbered = [_without_hash_number(line) for line in opening if line.startswith(("#", "＃"))]
    has_header = any(headers.line_key(line) in SETTINGS for line in numbered)
    return has_header and not any(headers.line_key(line) in SETTINGS for line in opening)


def _without_hash_number(line: str) -> str:
    number = punctuation.pattern(punctuation.HASH_NUMBER).match(line)
    return line[number.end() :] if number else line


def _kind(source: Source, opening: list[str], headers: Headers) -> str:
    """Decide by the first line that only one kind of file could hold, or else by the suffix."""
    if source.suffix in (".csv", ".tsv", ".tab"):
        return "sheet"
    for line in opening:
        if line.lstrip().startswith("[") and punctuation.pattern(r'\s*\[\s*\w+\s*["“]').match(line):
            return "pgn"
        if headers.line_key(line) in SETTINGS:
            return "log"
        cells = punctuation.pattern(_CELL_BREAK).split(line.lstrip('"'), 1)
        if line.startswith("sep=") or (len(cells) > 1 and headers.word_key(cells[0].rstrip(":")) in SETTINGS):
            return "sheet"
    has_comments = opening[0].startswith("1.") and any("{" in punctuation.without_comment(line) for line in opening)
    return "pgn" if source.suffix == ".pgn" or has_comments else "log"


def _learn_language(opening: list[list[str]], headers: Headers) -> None:
    """Load the first game's keywords in advance, since header lines above `Game:` may be in its language."""
    pairs = []
    for cells in opening:
        head, value = punctuation.split_head(cells[0]) or (cells[0], "")
        pairs.append((head, value.strip() or "".join(cells[1:2]).strip('"')))
    named = [pair for pair in pairs if headers.word_key(pair[0]) == "game"]
    for head, value in named[:1] or [pair for pair in pairs[:12] if not headers.word_key(pair[0])]:
        if headers.learn(head, value):
            return


def _workbook_games(source: Source, headers: Headers) -> Iterator[Record]:
    from ruleloom.files.xlsx_reader import read_workbook
    from ruleloom.logs.formats.sheet import has_header, sheet_games, sheet_lines

    sheets = read_workbook(source)
    for sheet, _ in sheets:
        _learn_language(_filled(sheet.rows[:_OPENING]), headers)
    # Where no sheet has a header, the game was left to the command line.
    logs = [pair for pair in sheets if has_header(pair[0].rows, headers)] or sheets
    unread: dict[str, dict[str, list[tuple[int, str]]]] = {sheet.name: {} for sheet, _ in logs}
    log_before = next(iter(unread), "")
    for sheet, _ in sheets:
        if sheet.name in unread:
            log_before = sheet.name
        elif lines := sheet_lines(sheet.rows, headers):
            unread[log_before][sheet.name] = lines
    for sheet, fault in logs:
        records = list(sheet_games(sheet.rows, headers))
        for record in records:
            record.sheet = sheet.name
            if record is records[-1]:
                record.unread_sheets = unread[sheet.name]
            if fault:
                # Only the first faulty cell is known, so no game of the sheet can be trusted.
                record.problems.append(ReadProblem(fault.line or record.line, fault.message))
            yield record


def _filled(rows: list[Row]) -> list[list[str]]:
    return [[cell for cell in cells if cell.strip()] for _, cells in rows]
