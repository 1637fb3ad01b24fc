"""A game that is being recorded. Its log file is the only state, so any editor may take a turn at it."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from ruleloom import limits, resources
from ruleloom.batch.checker import Checker, CheckOptions
from ruleloom.batch.report import Report
from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.files import Source, read_text, write_file
from ruleloom.files.csv_reader import is_workbook
from ruleloom.files.folder import Folder, stamp_of
from ruleloom.game.setup import Setup
from ruleloom.i18n.message import Message
from ruleloom.logs import Entry, Event, Reader, punctuation
from ruleloom.referee import log_writer
from ruleloom.referee.findings import Finding
from ruleloom.strings import fold

SUFFIXES = (".log", ".txt")
_CUTS = re.compile(rf"[\s{punctuation.COMMAS}{punctuation.COLONS}]")
_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")


class Recording:
    """A log as it stood when it was read. Of several games in one file, the last is recorded."""

    def __init__(self, folder: Folder, name: str) -> None:
        self.folder = folder
        self.name = name
        self.path = folder.path(name)
        self._checker = Checker(CheckOptions(within=folder.root))
        with folder.source(name).open() as stream:
            self._data = stream.read()
        self.stamp = stamp_of(self._data)
        source = Source(name, self.path, self._data)
        self._records = list(self._checker.records(source))
        if source.suffix not in SUFFIXES or is_workbook(source) or self._records[-1].pgn:
            raise source.error(Message("web.not-recordable"))
        text = read_text(source)
        self.lines = text.rstrip("\n").split("\n")

    @cached_property
    def report(self) -> Report:
        return self._checker.check_record(Source(self.name, self.path, self._data), self._records[-1], trace=True)

    @property
    def _reader(self) -> Reader | None:
        return self.report.setup.reader(self.report.players) if self.report.setup else None

    @property
    def dispute(self) -> Finding | None:
        """The error that waits for a ruling: that of the last event."""
        judgement = self.report.judgement
        events = [at for at, one in enumerate(judgement.body.entries) if isinstance(one, Event)] if judgement else []
        return next(
            (one for one in self.report.findings if one.verdict == "illegal" and [one.entry] == events[-1:]), None
        )

    def completions(self, typed: str) -> list[tuple[str, str]]:
        """Each word that may come, with the line as it would then stand."""
        words = self._reader.complete(typed, self.report.players) if self._reader else []
        return [(word, _completed(typed, word)) for word in words]

    def attempt(self, line: str) -> Report:
        """The game as it would be with one more line. A line that cannot be read raises: it is no foul play."""
        if not line.strip() or _LINE_BREAK.search(line):
            raise RuleloomError(Message("web.one-line"))
        source = Source(self.name, self.path, self._encode([*self.lines, line]))
        records = list(self._checker.records(source))
        if len(records) != len(self._records):
            raise RuleloomError(Message("web.one-line"))
        report = self._checker.check_record(source, records[-1])
        faults = [one for one in report.findings if one.verdict == "unreadable" and one.line > len(self.lines)]
        if faults:
            raise ManyErrors([RuleloomError(fault.message) for fault in faults])
        return report

    def add(self, line: str, seen: str) -> None:
        """An illegal event is saved too, since it happened. `seen` is the stamp of the log that the user saw."""
        with self.folder.unchanged(self.path, seen):
            self.attempt(line)
            self._save([*self.lines, line.strip()])

    @cached_property
    def last(self) -> tuple[int, str] | None:
        """What `undo` would take back: its line, and its text."""
        record, reader = self._records[-1], self._reader
        written = [(n, line) for n, line in zip(record.numbers, record.body, strict=True) if punctuation.content(line)]
        if not written or reader is None:
            return None
        number, line = written[-1]
        entries = reader.read_line(line, self.report.players).entries
        return number, entries[-1].text if entries else punctuation.content(line)

    def undo(self, seen: str) -> None:
        """Take back the last event, check or ruling. The rest of its line stays, and so does every comment."""
        with self.folder.unchanged(self.path, seen):
            if self.last is None:
                raise RuleloomError(Message("web.nothing-to-undo"))
            self._cut(self.last[0], 1)

    def take_back(self, seen: str) -> None:
        """Remove the disputed event, and what follows it on its line. A later line, such as a penalty, stays."""
        with self.folder.unchanged(self.path, seen):
            dispute, judgement = self.dispute, self.report.judgement
            if dispute is None or judgement is None:
                raise RuleloomError(Message("web.nothing-to-undo"))
            self._cut(dispute.line, list(judgement.body.lines)[dispute.entry :].count(dispute.line))

    def _cut(self, number: int, entries: int) -> None:
        line = self.lines[number - 1]
        written = punctuation.without_comment(line)
        kept = " ".join(filter(None, [self._without_last(written, entries), line[len(written) :]]))
        self._save([*self.lines[: number - 1], *filter(None, [kept]), *self.lines[number:]])

    def rewrite(self, text: str, seen: str) -> None:
        """Replace the whole log. It may have faults, but it must still be a log."""
        lines = _LINE_BREAK.split(text.rstrip())
        list(self._checker.records(Source(self.name, self.path, self._encode(lines))))
        with self.folder.unchanged(self.path, seen):
            self._save(lines)

    def _without_last(self, written: str, entries: int) -> str:
        """The shortest start of the line that still says all but its last entries."""
        reader, players = self._reader, self.report.players
        assert reader
        wanted = [_meaning(entry) for entry in reader.read_line(written, players).entries[:-entries]]
        cuts = [0, *(cut.start() for cut in _CUTS.finditer(written)), *range(len(written))]
        for cut in cuts:
            if [_meaning(entry) for entry in reader.read_line(written[:cut], players).entries] == wanted:
                return written[:cut].rstrip()
        raise RuleloomError(Message("web.cannot-undo"))

    def _encode(self, lines: Sequence[str]) -> bytes:
        """As UTF-8, with the line ends and the mark that the file had."""
        end = "\r\n" if b"\r\n" in self._data or b"\r\0\n" in self._data else "\n"
        mark = codecs.BOM_UTF8 if self._data.startswith(codecs.BOM_UTF8) else b""
        return mark + "".join(line + end for line in lines).encode("utf-8", "backslashreplace")

    def _save(self, lines: Sequence[str]) -> None:
        with self.folder.unchanged(self.path, self.stamp):
            write_file(self.path, self._encode(lines), force=True)


def _meaning(entry: Entry) -> object:
    return (entry.verb, entry.who, entry.details) if isinstance(entry, Event) else entry._replace(text="")


def _completed(typed: str, word: str) -> str:
    """The word takes the place of the longest end of the line that it starts with."""
    for at in range(max(len(typed) - 2 * len(word), 0), len(typed)):
        begins = (
            at == 0
            or not typed[at - 1].isalnum()
            or punctuation.is_unspaced(typed[at - 1])
            or punctuation.is_unspaced(typed[at])
        )
        start = fold(typed[at:]) + " " * typed[-1].isspace()
        if begins and not typed[at].isspace() and fold(word).startswith(start):
            return f"{typed[:at]}{word} "
    return f"{typed}{word} "


def begin(
    folder: Folder, title: str, setup: Setup, players: Sequence[str], language: str, about: Mapping[str, str]
) -> str:
    """Write the header of a new log, and give its name. `about` holds free text: event, date, table or note."""
    for text in (*players, *about.values()):
        if _LINE_BREAK.search(text) or len(text) > limits.LINE_LENGTH // (limits.PLAYERS + 1):
            raise RuleloomError(Message("web.one-line"))
    if problems := setup.reader(players).name_problems(players):
        raise ManyErrors([RuleloomError(problem) for problem in problems])
    voice = setup.game.voice(language if language in setup.game.languages else "en", setup.settings)
    lines = log_writer.header_lines(setup, players, voice, *_reference(folder, setup))
    lines += [log_writer.header_line(key, [text], voice) for key, text in about.items() if text.strip()]
    with folder.lock:
        name = folder.free_name(title, ".log")
        write_file(folder.path(name), "\n".join([*lines, ""]))
    return name


def _reference(folder: Folder, setup: Setup) -> tuple[str, str | None]:
    """Paths are relative, so that the whole folder can be moved or sent."""
    game, box = log_writer.reference(setup)
    if setup.game.folder.parent != resources.SPECS:
        game = f"./{folder.name(setup.game.folder)}"
    if box and os.path.isabs(box):
        box = f"./{folder.name(box)}" if folder.owns(box) else Path(box).name
    return game, box
