"""Recording a game as it is played. The log file is the only state, so it may also be changed in a text editor."""

import codecs
import os
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from ruleloom import limits
from ruleloom.batch.checker import Checker, CheckOptions
from ruleloom.batch.report import Report
from ruleloom.batch.saved_logs import TEXT_SUFFIXES
from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.files import Source, encoding_of, is_workbook, read_text, rewrite_file, write_file
from ruleloom.files.folder import Folder, stamp_of
from ruleloom.game.setup import Setup
from ruleloom.i18n import Voice
from ruleloom.i18n.chinese import simplified_spellings
from ruleloom.i18n.message import Message
from ruleloom.loading.folder_index import FolderIndex
from ruleloom.logs import Entry, Event, Reader, Record, Start, punctuation
from ruleloom.referee import log_writer
from ruleloom.referee.findings import Finding
from ruleloom.referee.judge import Judgement
from ruleloom.strings import fold, tidy

_SEPARATORS = re.compile(rf"[\s{punctuation.COMMAS}{punctuation.COLONS}]")
_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")


def is_recordable(source: Source, record: Record) -> bool:
    """Whether lines can be added to this log. A sheet or a PGN file cannot take them."""
    return source.suffix in TEXT_SUFFIXES and not record.pgn and not is_workbook(source)


class Recording:
    """A snapshot of a log. If the file holds several games, the last is the one being recorded.

    Methods that write take `seen`, the `stamp` of the snapshot that the user saw, and refuse if the file has changed.
    """

    def __init__(self, folder: Folder, name: str) -> None:
        self.folder = folder
        self.name = name
        self.path = folder.path(name)
        self._checker = Checker(CheckOptions(within=folder.root))
        with folder.source(name).open() as stream:
            self._data = stream.read()
        self.stamp = stamp_of(self._data)
        self._source = Source(name, self.path, self._data)
        self._records = list(self._checker.records(self._source))
        if not is_recordable(self._source, self._records[-1]):
            raise self._source.error(Message("web.not-recordable"))
        text = read_text(self._source._replace(encoding=encoding_of(self._source)))  # the report warns of a guess
        self.lines = text.rstrip("\n").split("\n")

    @cached_property
    def report(self) -> Report:
        return self._checker.check_record(self._source, self._records[-1], trace=True)

    @property
    def judgement(self) -> Judgement:
        if self.report.judgement is None:
            raise RuleloomError(Message("web.mend-first"))
        return self.report.judgement

    @property
    def _reader(self) -> Reader | None:
        return self.report.setup.reader(self.report.players) if self.report.setup else None

    @property
    def dispute(self) -> Finding | None:
        """The finding against the last event, if that event is illegal and so needs a ruling."""
        entries = self.report.judgement.body.entries if self.report.judgement else []
        last = max((index for index, entry in enumerate(entries) if isinstance(entry, Event | Start)), default=-1)
        illegal = (finding for finding in self.report.findings if finding.verdict == "illegal")
        return next((finding for finding in illegal if last >= 0 and finding.entry == last), None)

    def can_stand(self, voice: Voice) -> bool:
        """Whether there is a disputed event, and a ruling could let it stand."""
        if not self.dispute:
            return False
        findings = self.attempt(ruling_line("stands", voice)).findings
        return not any(finding.rule == "ruling" and finding.severity == "error" for finding in findings)

    def counters(self) -> dict[str, int]:
        """The game's counters that are above zero, such as the round."""
        setup, position = self.judgement.setup, self.judgement.position
        slots = zip(setup.rules["counters"], setup.machine.counters, strict=True)
        return {id: position[slot] for id, slot in slots if position and position[slot]}

    def completions(self, typed: str) -> list[tuple[str, str]]:
        """List each word that may come next, with the line that choosing it would give."""
        words = self._reader.complete(typed, self.report.players) if self._reader else []
        return [(word, _completed(typed, word)) for word in words]

    def completions_in(self, language: str, typed: str) -> list[tuple[str, str]]:
        """List completions with the language's own script first, and each Chinese word in only one spelling."""
        lines = dict(self.completions(typed))
        for word in [word for word in lines if not word.isascii()]:
            for simplified in simplified_spellings(word):
                if simplified != word and simplified in lines:
                    lines.pop(word if language == "zh-Hans" else simplified, None)
        return sorted(lines.items(), key=lambda pair: pair[0].isascii() != (language == "en"))

    def attempt(self, line: str) -> Report:
        """Check the game with one more line, without saving it. An unreadable line raises."""
        if not line.strip() or _LINE_BREAK.search(line):
            raise RuleloomError(Message("web.one-line"))
        source = Source(self.name, self.path, self._encode([*self.lines, line]))
        records = list(self._checker.records(source))
        if len(records) != len(self._records):
            raise RuleloomError(Message("web.one-line"))
        report = self._checker.check_record(source, records[-1])
        faults = [fault for fault in report.findings if fault.verdict == "unreadable" and fault.line > len(self.lines)]
        if faults:
            raise ManyErrors([RuleloomError(fault.message) for fault in faults])
        return report

    def add(self, line: str, seen: str) -> None:
        """Append a line. An illegal event is saved too, since it happened."""
        with self.folder.unchanged(self.path, seen):
            self.attempt(line)
            self._save([*self.lines, line.strip()])

    @cached_property
    def last(self) -> tuple[int, str] | None:
        """The line number and text of the entry that `undo` would remove."""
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
        """Remove the last entries of a line, and the line itself if nothing is left on it."""
        line = self.lines[number - 1]
        written = punctuation.without_comment(line)
        kept = " ".join(part for part in (self._without_last(written, entries), line[len(written) :]) if part)
        lines = self.lines.copy()
        lines[number - 1 : number] = [kept] if kept else []
        self._save(lines)

    def rewrite(self, text: str, seen: str) -> None:
        """Replace the whole log. It may have faults, but it must still be a log."""
        lines = _LINE_BREAK.split(text.rstrip())
        list(self._checker.records(Source(self.name, self.path, self._encode(lines))))
        with self.folder.unchanged(self.path, seen):
            self._save(lines)

    def _without_last(self, written: str, entries: int) -> str:
        """Find the shortest start of a line that holds all but its last entries. Cuts at separators are tried first."""
        reader, players = self._reader, self.report.players
        assert reader
        wanted = [_meaning(entry) for entry in reader.read_line(written, players).entries[:-entries]]
        cuts = [0, *(cut.start() for cut in _SEPARATORS.finditer(written)), *range(len(written))]
        for cut in cuts:
            if [_meaning(entry) for entry in reader.read_line(written[:cut], players).entries] == wanted:
                return written[:cut].rstrip()
        raise RuleloomError(Message("web.cannot-undo"))

    def _encode(self, lines: Sequence[str]) -> bytes:
        """Encode as UTF-8, with the line ends and the byte-order mark that the file had."""
        end = "\r\n" if b"\r\n" in self._data or b"\r\0\n" in self._data else "\n"
        mark = codecs.BOM_UTF8 if self._data.startswith(codecs.BOM_UTF8) else b""
        return mark + "".join(line + end for line in lines).encode("utf-8", "backslashreplace")

    def _save(self, lines: Sequence[str]) -> None:
        with self.folder.unchanged(self.path, self.stamp):
            rewrite_file(self._source, self._encode(lines))


def _meaning(entry: Entry) -> object:
    return (entry.verb, entry.who, entry.details) if isinstance(entry, Event) else entry._replace(text="")


def _completed(typed: str, word: str) -> str:
    """Replace the longest end of `typed` that begins `word`: "visit old t" becomes "visit Old Town "."""
    for start in range(max(len(typed) - 2 * len(word), 0), len(typed)):
        before, first = typed[start - 1] if start else " ", typed[start]
        at_boundary = not before.isalnum() or punctuation.is_unspaced(before) or punctuation.is_unspaced(first)
        prefix = fold(typed[start:]) + (" " if typed[-1].isspace() else "")
        if at_boundary and not first.isspace() and fold(word).startswith(prefix):
            return f"{typed[:start]}{word} "
    return f"{typed}{word} "


def ruling_line(kind: str, voice: Voice) -> str:
    """Word a ruling of the kind `stands`, `undo` or `end`."""
    return f"{voice.text('log.ruling')} {voice.text(f'log.{kind}')}"


def score_ruling_line(player: str, points: str, voice: Voice) -> str:
    points = tidy(points)
    sign = "+" if points[:1].isdigit() else ""
    return f"{voice.text('log.ruling')} {player} {sign}{points}"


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
    """Name the game and the box by relative paths, so that the whole folder can be moved or sent."""
    index, box = FolderIndex(folder), log_writer.reference(setup)[1]
    if box and os.path.isabs(box):
        box = index.own_name(box) if folder.owns(box) else Path(box).name
    return index.game_name(setup.game), box
