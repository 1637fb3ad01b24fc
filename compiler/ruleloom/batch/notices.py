"""Findings about the parts of a file, and of the command, that had no part in a game's verdict.

Text that looks like play is an error, so that a game which was passed over never leaves the exit status at 0.
"""

from collections.abc import Callable, Iterator

from ruleloom.batch.log_header import has_foreign_variant
from ruleloom.batch.report import Report, unreadable
from ruleloom.errors import RuleloomError
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.loading import find_game
from ruleloom.logs import Reader, punctuation
from ruleloom.logs.formats.grid import is_grid_row
from ruleloom.logs.formats.pasted import count_events, hash_numbered
from ruleloom.logs.headers import SETTINGS
from ruleloom.logs.word_index import Words
from ruleloom.referee.findings import Finding
from ruleloom.strings import fold, nearest

_EXAMINED = 200  # lines of a title or a sheet

_Lines = list[tuple[int, str]]


def notices_of(report: Report, given: Game | None, reader: Reader | None) -> Iterator[Finding]:
    """`given` is the game that `--game` names. `reader` is None if the header could not be resolved."""
    record, game = report.record, report.game
    assert record
    if record.encoding_warning:
        yield Finding(record.line, "warning", "encoding", record.encoding_warning)
    if game is None or reader is None:
        return
    if given and game is not given:
        yield _warning(record.header["game"].line, Message("formats.game-not-used", given=given.id, game=game.id))
    if has_foreign_variant(game, record):
        variant = record.header["variant"]
        yield _warning(variant.line, Message("formats.variant-tag", variant=variant.text[:60]))

    def events_in(text: str) -> int:
        return count_events(reader.read_line(text, report.players))

    for index, _, text in hash_numbered(record):
        if events_in(text):
            yield _warning(record.numbers[index], Message("formats.numbered-comment"), record.body[index].strip())
            break
    if record.title:
        yield from _title_findings(list(zip(record.title_numbers, record.title, strict=True)), report, events_in)
    for sheet, lines in record.unread_sheets.items():
        if _holds_header(lines, game) or 2 * len(_play_in(lines, report, events_in)) >= len(lines[:_EXAMINED]):
            yield unreadable(record.line, Message("formats.sheet-of-play", sheet=sheet))
        else:
            yield _warning(record.line, Message("formats.sheet-not-read", sheet=sheet))


def _warning(line: int, message: Message, text: str = "") -> Finding:
    return Finding(line, "warning", "not-read", message, None, text)


def _title_findings(lines: _Lines, report: Report, events_in: Callable[[str], int]) -> Iterator[Finding]:
    assert report.game
    game = report.game
    events = [(number, text, count) for number, text in lines[:_EXAMINED] if (count := events_in(text))]
    is_play = sum(count for _, _, count in events) > 1 or len(_play_in(lines, report, events_in)) > 2
    if is_play or _holds_header(lines, game):
        message = Message("formats.game-above-header", last=lines[-1][0])
        yield unreadable(lines[0][0], message, lines[0][1])
        return
    for number, text, _ in events:
        yield _warning(number, Message("formats.event-above-header"), text)
    for number, text in lines[:_EXAMINED]:
        if setting := _as_setting(text, game):
            key, value = setting
            message = Message("formats.header-like", word=game.keywords[key][0])
            yield unreadable(number, message, text) if _is_option(game, key, value) else _warning(number, message, text)


def _play_in(lines: _Lines, report: Report, events_in: Callable[[str], int]) -> list[str]:
    """The lines that read as play, whoever their players are."""

    def is_play(text: str) -> bool:
        words = punctuation.content(text).split()
        renamed = (" ".join([report.players[0], *words[size:]]) for size in (1, 2) if words[size:])
        is_board_row = len(words) > 5 and is_grid_row(words)
        glued_moves = any(events_in(word) > 2 for word in words[:1])
        return is_board_row or glued_moves or any(map(events_in, [text, *renamed]))

    return [text for _, text in lines[:_EXAMINED] if is_play(text)]


def _holds_header(lines: _Lines, game: Game) -> bool:
    """Whether the lines look like a mistyped header with something under it."""
    settings = dict(filter(None, (_as_setting(text, game) for _, text in lines[:_EXAMINED])))
    has_more = len(lines) > len(settings)
    has_names = len(settings.get("players", "").replace(",", " ").split()) > 1
    return has_more and "game" in settings and (has_names or _is_game(settings["game"]))


def _as_setting(text: str, game: Game) -> tuple[str, str] | None:
    """The key and value of a header line whose colon is missing, or whose word is misspelt."""
    words = Words((word, key) for key in SETTINGS for word in game.keywords[key])
    folded = fold(punctuation.content(text))
    for _, key, value in words.starts(folded):
        return key, value.strip(" =-;,.")
    head, value = punctuation.split_head(folded) or ("", "")
    near = nearest(head, words.printed)
    return (words.meanings[fold(near)], value.strip()) if near else None


def _is_game(name: str) -> bool:
    try:
        find_game(name)
    except RuleloomError:
        return False
    return True


def _is_option(game: Game, key: str, value: str) -> bool:
    """Whether the line would have chosen the rules, so that judging without it could accuse a player falsely."""
    try:
        if key == "readings":
            return bool(game.pick_reading(*value.partition(",")[0].partition(" ")[::2]))
        return key in ("variant", "edition") and game.pick(key, value) is not None
    except RuleloomError:
        return False
