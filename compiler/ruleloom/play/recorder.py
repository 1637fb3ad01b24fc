"""Recording a game as it is played. The log file is the only state, so it may also be changed in a text editor."""

import codecs
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from ruleloom import limits
from ruleloom.batch.checker import Checker, CheckOptions
from ruleloom.batch.report import Report
from ruleloom.batch.saved_logs import TEXT_SUFFIXES
from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.files import Source, encoding_of, is_workbook, previous_versions, read_text, rewrite_file
from ruleloom.files.folder import Changed, Folder, stamp_of
from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message
from ruleloom.logs import Event, Record, Start, punctuation
from ruleloom.play.completion import completed
from ruleloom.play.line_cutter import LineCutter
from ruleloom.play.memory import LogMemory
from ruleloom.play.new_log import LINE_BREAK, begin
from ruleloom.referee.findings import Finding
from ruleloom.referee.judge import Judgement
from ruleloom.referee.log_writer import ruling_line

__all__ = ["Recording", "begin", "is_recordable"]


def is_recordable(source: Source, record: Record) -> bool:
    """Whether lines can be added to this log. A sheet or a PGN file cannot take them."""
    return source.suffix in TEXT_SUFFIXES and not record.pgn and not is_workbook(source)


class Recording:
    """A snapshot of one game of a log: number `index`, or else the last. `lines` run up to that game's end.

    Methods that write take `seen`, the `stamp` of the snapshot that the user saw, and refuse if the file has changed.
    Give that stamp as `resent` for a change that may have been saved already. If it was, the change does nothing.
    """

    def __init__(
        self,
        folder: Folder,
        name: str,
        index: int | None = None,
        *,
        memory: LogMemory | None = None,
        resent: str | None = None,
    ) -> None:
        self.folder = folder
        self.name = name
        self.path = folder.path(name)
        self._memory = memory or LogMemory(folder)
        self._checker = Checker(CheckOptions(within=folder.root))
        with folder.source(name).open() as stream:
            self._data = stream.read()
        self._outcome: bytes | None = None  # what the file holds, if this is the snapshot from before its last save
        if resent and resent != stamp_of(self._data):
            for version in previous_versions(self.path)[:1]:
                self._outcome, self._data = self._data, Source(str(version.copy)).read_bytes()
        self.stamp = stamp_of(self._data)
        self._source = Source(name, self.path, self._data)
        records = list(self._checker.records(self._source))
        self._games, self.index = len(records), index or len(records)
        if self.index > self._games:
            raise self._source.error(Message("recorder.no-such-game", n=self.index))
        self._record = records[self.index - 1]
        if not is_recordable(self._source, self._record):
            raise self._source.error(Message("web.not-recordable"))
        text = read_text(self._source._replace(encoding=encoding_of(self._source)))  # the report warns of a guess
        lines = text.rstrip("\n").split("\n")
        end = len(lines) if self.index == self._games else records[self.index].line - 1
        while self.index < self._games and not lines[end - 1].strip():
            end -= 1
        self.lines, self.later_games = lines[:end], lines[end:]
        self.first_line = self._record.line if self.index > 1 else 1

    @cached_property
    def report(self) -> Report:
        return self._memory.check(self._source, self._record)

    @property
    def judgement(self) -> Judgement:
        if self.report.judgement is None:
            raise RuleloomError(Message("web.mend-first"))
        return self.report.judgement

    @cached_property
    def disputes(self) -> dict[int, Finding]:
        """The finding against each illegal event that has no ruling, by the index of its entry."""
        illegal = [finding for finding in self.report.findings if finding.verdict == "illegal"]
        by_entry = {finding.entry: finding for finding in illegal if finding.entry is not None}
        return {at: finding for at, finding in by_entry.items() if isinstance(self.judgement.body.entries[at], Event)}

    @cached_property
    def dispute(self) -> Finding | None:
        """The one that must be settled before play goes on: it is the last event, or the referee stopped there."""
        if not self.disputes:
            return None
        last, judgement = max(self.disputes), self.judgement
        is_last = not any(isinstance(entry, Event | Start) for entry in judgement.body.entries[last + 1 :])
        stopped = _has_note(self.disputes[last], "referee.stopped") and last >= max(judgement.starts, default=0)
        return self.disputes[last] if is_last or stopped else None

    def can_stand(self, dispute: Finding, voice: Voice) -> bool:
        """Whether a ruling could let this event stand."""
        if dispute is not self.dispute:
            return _has_note(dispute, "referee.went-on")
        with suppress(RuleloomError):
            findings = self._attempt(self._ruled(dispute, "stands", voice)).findings
            return not any(found.rule == "ruling" and found.severity == "error" for found in findings)
        return False

    def counters(self) -> dict[str, int]:
        """The game's counters that are above zero, such as the round."""
        setup, position = self.judgement.setup, self.judgement.position
        slots = zip(setup.rules["counters"], setup.machine.counters, strict=True)
        return {id: position[slot] for id, slot in slots if position and position[slot]}

    def completions(self, typed: str) -> list[tuple[str, str]]:
        """List each word that may come next, with the line that choosing it would give."""
        setup, players = self.report.setup, self.report.players
        words = setup.reader(players).complete(typed, players) if setup else []
        return [(word, completed(typed, word)) for word in words]

    def add(self, line: str, seen: str) -> None:
        """Append a line. An illegal event is saved too, since it happened."""
        self.insert(len(self.lines) + 1, line, seen)

    def insert(self, number: int, line: str, seen: str) -> None:
        """Add a line before line `number`."""
        self._write(number, 0, line, seen)

    def replace(self, number: int, line: str, seen: str) -> None:
        """Replace a line of play. An empty one removes it."""
        self._write(number, 1, line, seen)

    @cached_property
    def played_lines(self) -> set[int]:
        """The numbers of the lines that are neither blank nor part of the header."""
        return {number for number, line in zip(self._record.numbers, self._record.body, strict=True) if line.strip()}

    def _write(self, number: int, removed: int, line: str, seen: str) -> None:
        self.require(seen)
        if number not in self.played_lines and (removed or number != len(self.lines) + 1):
            raise RuleloomError(Message("web.bad-request"))
        if not (line.strip() or removed) or LINE_BREAK.search(line):
            raise RuleloomError(Message("web.one-line"))
        lines = self._with(number, [line.strip()] if line.strip() else [], removed)
        faults = [fault for fault in self._attempt(lines).findings if fault.verdict == "unreadable"]
        if line.strip() and (own := [RuleloomError(fault.message) for fault in faults if fault.line == number]):
            raise ManyErrors(own)
        self._save(lines)

    def _with(self, number: int, lines: Sequence[str], removed: int = 1) -> list[str]:
        return [*self.lines[: number - 1], *lines, *self.lines[number - 1 + removed :]]

    def _attempt(self, lines: Sequence[str]) -> Report:
        """Check the game with these lines in place of its own, without saving them."""
        source = Source(self.name, self.path, self._encode([*lines, *self.later_games]))
        records = list(self._checker.records(source))
        if len(records) != self._games:
            raise RuleloomError(Message("web.one-line"))
        if records[self.index - 1].header != self._record.header:
            raise RuleloomError(Message("recorder.header-line"))
        return self._memory.check(source, records[self.index - 1])

    def _cutter(self, line: str) -> LineCutter:
        assert self.report.setup
        return LineCutter(line, self.report.setup.reader(self.report.players), self.report.players)

    @cached_property
    def last(self) -> tuple[int, str] | None:
        """The line number and text of the entry that `undo` would remove."""
        written = zip(reversed(self._record.numbers), reversed(self._record.body), strict=True)
        number, line = next(((number, line) for number, line in written if punctuation.content(line)), (0, ""))
        if not number or self.report.setup is None:
            return None
        entries = self._cutter(line).entries
        return number, entries[-1].text if entries else punctuation.content(line)

    def undo(self, seen: str) -> None:
        """Take back the last event, check or ruling. The rest of its line stays, and so does every comment."""
        self.require(seen)
        if self.last is None:
            raise RuleloomError(Message("web.nothing-to-undo"))
        self._save(self._with(self.last[0], self._shortened(self.lines[self.last[0] - 1])))

    def _shortened(self, line: str) -> list[str]:
        cutter = self._cutter(line)
        return cutter.head(max(len(cutter.entries) - 1, 0))

    @cached_property
    def undone(self) -> list[str] | None:
        """The lines that `redo` would bring back: those of the latest previous version from which undo leads here."""
        own = [*self.lines, *self.later_games]
        for version in previous_versions(self.path)[: limits.VERSIONS] if self.report.setup else []:
            with suppress(RuleloomError, OSError):
                if version.copy.stat().st_size <= len(self._data):
                    continue
                old = read_text(Source(str(version.copy), encoding="utf-8")).rstrip("\n").split("\n")
                at = next((at for at, (a, b) in enumerate(zip(old, own, strict=False)) if a != b), len(own))
                is_last = (self.last[0] if self.last else self.first_line) <= at + 1
                if is_last and at < len(old) and own == [*old[:at], *self._shortened(old[at]), *old[at + 1 :]]:
                    return old[: len(old) - len(self.later_games)] if at <= len(self.lines) else None
        return None

    def redo(self, seen: str) -> None:
        self.require(seen)
        if self.undone is None:
            raise RuleloomError(Message("recorder.nothing-to-redo"))
        self._save(self.undone)

    def take_back(self, seen: str, entry: int | None = None) -> None:
        """Remove an illegal event, by default the one in `dispute`. All else stays, such as a penalty after it."""
        self.require(seen)
        dispute = self._disputed(entry)
        cutter, before = self._cut_at(dispute)
        self._save(self._with(dispute.line, [*cutter.head(before), *cutter.tail(before + 1)]))

    def rule(self, kind: str, voice: Voice, seen: str, entry: int | None = None) -> None:
        """Write the ruling `stands` or `undo` under an illegal event, by default the one in `dispute`."""
        self.require(seen)
        self._save(self._ruled(self._disputed(entry), kind, voice))

    def _ruled(self, dispute: Finding, kind: str, voice: Voice) -> list[str]:
        cutter, before = self._cut_at(dispute)
        return self._with(dispute.line, [*cutter.head(before + 1), ruling_line(kind, voice), *cutter.tail(before + 1)])

    def _disputed(self, entry: int | None) -> Finding:
        if dispute := self.dispute if entry is None else self.disputes.get(entry):
            return dispute
        raise RuleloomError(Message("web.nothing-to-undo"))

    def _cut_at(self, dispute: Finding) -> tuple[LineCutter, int]:
        """The event's line, and how many entries come before it there."""
        before = list(self.judgement.body.lines)[: dispute.entry].count(dispute.line)
        return self._cutter(self.lines[dispute.line - 1]), before

    def rewrite(self, text: str, seen: str) -> None:
        """Replace the whole file. It may have faults, but it must still be a log. What it held is kept for long."""
        lines = LINE_BREAK.split(text.rstrip())
        data = self._encode(lines)
        list(self._checker.records(Source(self.name, self.path, data)))
        with self.folder.unchanged(self.path, seen):
            rewrite_file(self._source, data, major=True)

    def require(self, seen: str) -> None:
        """Raise Changed unless this is the snapshot that the user saw."""
        if seen != self.stamp:
            raise Changed(Message("web.changed", file=self.name))

    def _encode(self, lines: Sequence[str]) -> bytes:
        """Encode as UTF-8, with the line ends and the byte-order mark that the file had."""
        end = "\r\n" if b"\r\n" in self._data or b"\r\0\n" in self._data else "\n"
        mark = codecs.BOM_UTF8 if self._data.startswith(codecs.BOM_UTF8) else b""
        return mark + "".join(line + end for line in lines).encode("utf-8", "backslashreplace")

    def _save(self, lines: Sequence[str]) -> None:
        data = self._encode([*lines, *self.later_games])
        if data != self._outcome:
            with self.folder.unchanged(self.path, self.stamp):
                rewrite_file(self._source, data)


def _has_note(finding: Finding, id: str) -> bool:
    return any(note.id == id for note in finding.notes)
