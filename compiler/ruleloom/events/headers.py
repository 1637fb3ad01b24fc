"""Writes the header of a table's file. Nothing here touches a file in which play has been recorded."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path

from ruleloom.errors import RuleloomError
from ruleloom.events.folder import EventFolder
from ruleloom.events.tables import EventTable
from ruleloom.files import Source, read_text, rewrite_file
from ruleloom.files.folder import Changed, stamp, stamp_of
from ruleloom.game.pad import boxless_setup
from ruleloom.i18n.message import Message
from ruleloom.logs import punctuation
from ruleloom.logs.headers import SETTINGS, Headers
from ruleloom.referee.log_writer import header_line, header_lines


def round_name(round: int, final: bool) -> Message:
    return Message("event.final") if final else Message("event.round", round=round)


def table_name(table: EventTable) -> Message:
    return Message("event.final" if table.final else "event.round-table", round=table.round, table=table.number)


def table_header(event: EventFolder, table: EventTable) -> str:
    setup, settings = event.setup(len(table.players)), event.settings
    voice = event.game.voice(settings.language, setup.settings)
    players = list(table.players)
    if punctuation.without_stop(players[-1]) != players[-1]:
        players.append("")  # a comma after "Ann B." keeps the full stop in her name
    game, box = _from_round(event.path, settings.game), settings.box and _from_round(event.path, settings.box)
    lines = header_lines(setup, players, voice, game, box)
    lines += [header_line("event", [event.name], voice), header_line("table", [voice.say(table_name(table))], voice)]
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _from_round(folder: Path, written: str) -> str:
    is_relative = not os.path.isabs(written) and (folder / written).exists()
    return Path("..", written).as_posix() if is_relative else written


def require_blank(tables: Sequence[EventTable]) -> None:
    for table in tables:
        if not table.blank:
            raise RuleloomError(Message("event.begun", table=table_name(table)))


def write_header(event: EventFolder, table: EventTable, keys: Collection[str] = (*SETTINGS, "event", "table")) -> None:
    """Write the lines with these keys afresh. Other lines, such as a note or the kind of record, stay."""
    key_of = Headers(event.game.keywords, None).line_key
    fresh, old = table_header(event, table).splitlines(), _lines(event, table)
    kept = [line for line in old if key_of(line) not in keys]
    kept_keys = set(map(key_of, kept))
    _save(event, table, [line for line in fresh if key_of(line) not in kept_keys] + kept)


def choose_record(event: EventFolder, round: int, number: int, kind: str) -> None:
    """Make a table's blank file ready for a "log", a "pad" or a "result"."""
    with event.changing(round):
        table = event.table(round, number)
        if not table.blank:
            if table.kind == kind:
                return
            raise RuleloomError(Message("event.begun", table=table_name(table)))
        if kind != "log":
            boxless_setup(event.setup().settings, kind)
        elif event.game.has_box and not event.settings.box:
            raise RuleloomError(Message("event.needs-box"))
        _save(event, table, _header_for(event, table, kind))


def save_result(event: EventFolder, round: int, number: int, lines: Sequence[str], seen: str | None = None) -> None:
    """Make a table's record a bare result with these lines, or with none make it blank again.

    What it held is kept as a previous version. With `seen`, refuse if the file no longer has that stamp.
    """
    with event.changing(round):
        table = event.table(round, number)
        text = "\n".join([*_header_for(event, table, "result" if lines else "log"), "", *lines, ""])
        if stamp(event.path / table.file) == stamp_of(text.encode()):  # sent again, after its answer was lost
            return
        if seen not in (None, stamp(event.path / table.file)):
            raise Changed(Message("web.changed", file=table.file))
        if not all(line.isprintable() for line in lines):
            raise RuleloomError(Message("web.one-line"))
        source = Source(table.file, event.path / table.file, text.encode())
        for report in event.checker.check(source) if lines else ():
            if faults := [finding for finding in report.findings if finding.verdict]:
                raise RuleloomError(faults[0].message)
        rewrite_file(event.path / table.file, text, major=not table.blank)


def _header_for(event: EventFolder, table: EventTable, kind: str) -> list[str]:
    key_of, voice = Headers(event.game.keywords, None).line_key, event.game.voice(event.settings.language)
    lines = table_header(event, table).splitlines()
    if table.status != "waiting":  # keep what was written by hand
        old = _lines(event, table)
        lines = [line for line in old if key_of(line) != "record" and (table.blank or key_of(line))]
    if kind != "log":
        lines.append(header_line("record", [voice.text("log.pad" if kind == "pad" else "log.bare-result")], voice))
    return lines


def _lines(event: EventFolder, table: EventTable) -> list[str]:
    path = event.path / table.file
    if not (path.is_file() and path.stat().st_size):
        return []
    return read_text(Source(str(path), encoding=event.encoding)).rstrip().splitlines()


def _save(event: EventFolder, table: EventTable, lines: Sequence[str]) -> None:
    rewrite_file(event.path / table.file, "\n".join([*lines, ""]))
