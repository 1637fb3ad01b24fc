"""Keeping a score pad as it is tapped in, and saving a bare result. As in the recorder, the file is the only state."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from ruleloom.batch.checker import Checker, CheckOptions
from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.files import Source, write_file
from ruleloom.files.folder import Folder
from ruleloom.game.game import Settings
from ruleloom.game.pad import PadMark, boxless_setup
from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message
from ruleloom.loading.folder_index import FolderIndex
from ruleloom.logs import Check, Entry, Event, Ruling, punctuation
from ruleloom.play.recorder import Recording
from ruleloom.referee.log_writer import header_line, header_lines, resignation_line
from ruleloom.referee.pads.judge import PadJudgement, ends_game
from ruleloom.referee.pads.reader import PadReader, reader_without_verbs


class BadPadChange(RuleloomError):
    """The pad has no such line, or the line cannot hold these items."""


class PadRecording(Recording):
    """A snapshot of a pad. Each change states a whole line, so it may be sent twice, or beside another scorer's.

    A line is known by its round, from 1, and its *row*: the players by seat, and then the table's own lines.
    """

    @property
    def pad(self) -> PadJudgement:
        if not isinstance(judgement := self.judgement, PadJudgement):
            raise RuleloomError(Message("pad.not-a-pad"), self.name)
        return judgement

    @property
    def rows(self) -> list[tuple[int, int | None]]:
        """For each row, the number of its kind of line, and its seat."""
        seats: list[tuple[int, int | None]] = [(0, seat) for seat in range(len(self.report.players))]
        return seats + [(line, None) for line in self.pad.form.in_use if line]

    def row_name(self, row: int, voice: Voice) -> str:
        line, seat = self.rows[row]
        return voice.text(self.pad.form.lines[line]["text"] or "") if seat is None else self.report.players[seat]

    def buttons(self, voice: Voice) -> dict[int, list[list[tuple[PadMark, str]]]]:
        """For each kind of line and each of its items, the marks with their written forms. A rare 0 comes last."""
        form = self.pad.form
        buttons = {}
        for line in form.in_use:
            marks = sorted(form.marks[line], key=lambda mark: mark.number == 0)
            items = range(len(form.lines[line]["items"]))
            buttons[line] = [[(mark, mark.text(voice)) for mark in marks if mark.item == item] for item in items]
        return buttons

    def state(self, voice: Voice) -> dict[str, Any]:
        """All that changes with a tap, as JSON. `lines` has each written line's items, by "ROUND:ROW"."""
        report, marks = self.report, self.pad.form.marks
        lines = {
            f"{round}:{row}": [marks[entry.verb][index or 0].text(voice) for index in entry.details]
            for (round, row), (_, entry) in self._written().items()
        }
        findings = [
            {"verdict": finding.verdict, "text": voice.say(finding.message)}
            for finding in sorted(report.findings, key=lambda finding: finding.verdict != "illegal")
            if finding.verdict != "unfinished"  # the page shows missing lines as empty ones
        ]
        return {
            "lines": lines,
            "scores": list(report.scores.values()),
            "winners": self.pad.winners,
            "resigned": self.pad.resigned,
            "verdict": report.verdict,
            "findings": findings,
        }

    def write_line(self, round: int, row: int, items: Sequence[str] | None, voice: Voice) -> None:
        """Set a line to these items, as a log writes them. An empty list is `nothing`, and None removes the line."""
        form = self.pad.form
        if not (1 <= round <= form.rounds and 0 <= row < len(self.rows)):
            raise BadPadChange(Message("web.bad-request"))
        text = "" if items is None else self._line(row, items, voice)
        lines = self.lines.copy()
        if written := self._written().get((round, row)):
            number, old = written
            before = lines[number - 1].partition(old.text)[0] if old.text in lines[number - 1] else ""
            comment = lines[number - 1][len(punctuation.without_comment(lines[number - 1])) :]
            changed = f"{before}{text} {comment}".strip()
            lines[number - 1 : number] = [changed] if changed else []
        elif text:
            begun = max((within for within, _, _ in self._entries()), default=0) if form.counter else 1
            headings = [voice.say(form.heading(later)) for later in range(begun + 1, round + 1)]
            at = self._place_for(round, bool(headings))
            lines[at:at] = [*headings, text]
        self._save(lines)

    def set_resigned(self, seat: int, resigned: bool, voice: Voice) -> None:
        if not 0 <= seat < len(self.report.players):
            raise BadPadChange(Message("web.bad-request"))
        body = self.pad.body
        numbers = [
            number
            for number, entry in zip(body.lines, body.entries, strict=True)
            if isinstance(entry, Ruling) and entry.gives_up and entry.who == seat
        ]
        if resigned and not numbers:
            self._save([*self.lines, resignation_line(self.report.players[seat], voice)])
        elif numbers and not resigned:
            self._save([line for number, line in enumerate(self.lines, 1) if number not in numbers])

    def _line(self, row: int, items: Sequence[str], voice: Voice) -> str:
        text = voice.text("words.labelled", label=self.row_name(row, voice), text=list(items) or Message("log.nothing"))
        if any(not item.isprintable() for item in items):
            raise BadPadChange(Message("web.one-line"))
        try:
            PadReader(self.pad.form, self.report.players).pad_line(text, Message("web.bad-request"))
        except RuleloomError as error:
            raise BadPadChange(error.message) from None
        return text

    def _entries(self) -> list[tuple[int, int, Entry]]:
        """Each entry, after its round and the number of its line in the file."""
        round = 0 if self.pad.form.counter else 1
        entries = []
        for number, entry in zip(self.pad.body.lines, self.pad.body.entries, strict=True):
            round += isinstance(entry, Check) and entry.kind == "counter"
            entries.append((round, number, entry))
        return entries

    def _written(self) -> dict[tuple[int, int], tuple[int, Event]]:
        rows = self.rows
        return {
            (round, rows.index((entry.verb, entry.who))): (number, entry)
            for round, number, entry in self._entries()
            if isinstance(entry, Event) and (entry.verb, entry.who) in rows
        }

    def _place_for(self, round: int, new_round: bool) -> int:
        """The number of the file's line that a new line goes under: above the checks and endings that close it."""
        entries = [(number, entry) for within, number, entry in self._entries() if within <= round]
        place = entries[-1][0] if entries else len(self.lines)
        for number, entry in reversed(entries):
            closing = ("result", "winner") if new_round else ("result", "winner", "score")
            if not (ends_game(entry) or (isinstance(entry, Check) and entry.kind in closing)):
                break
            place = number - 1
        return place


def result_lines(
    totals: Mapping[str, str], winners: Sequence[str], resigned: Collection[str], voice: Voice
) -> list[str]:
    """The lines of a bare result. `totals` are as typed, and an empty one is left out."""
    given = [f"{name} {total}" for name, total in totals.items() if total]
    lines = [header_line(key, items, voice) for key, items in (("result", given), ("winner", winners)) if items]
    return lines + [resignation_line(name, voice) for name in resigned]


def begin_record(
    folder: Folder,
    title: str,
    settings: Settings,
    kind: str,
    players: Sequence[str],
    voice: Voice,
    about: Mapping[str, str] | None = None,
    body: Sequence[str] = (),
) -> str:
    """Save a new record of the kind "pad" or "result", and give its name. A result must be whole."""
    if problems := reader_without_verbs(settings.game).name_problems(players):
        raise ManyErrors([RuleloomError(problem) for problem in problems])
    game, *lines = header_lines(
        boxless_setup(settings, kind), players, voice, FolderIndex(folder).game_name(settings.game), None
    )
    word = voice.text("log.pad" if kind == "pad" else "log.bare-result")
    lines = [game, header_line("record", [word], voice), *lines]
    lines += [header_line(key, [text], voice) for key, text in (about or {}).items() if text.strip()]
    if not all(line.isprintable() for line in (*lines, *body)):
        raise RuleloomError(Message("web.one-line"))
    data = "\n".join([*lines, "", *body, ""]).encode()
    with folder.lock:
        name = folder.free_name(title, ".log")
        _require_readable(folder.root, Source(name, folder.path(name), data))
        write_file(folder.path(name), data)
    return name


def _require_readable(root: Path, source: Source) -> None:
    for report in Checker(CheckOptions(within=root)).check(source):
        if faults := [finding for finding in report.findings if finding.verdict]:
            raise ManyErrors([RuleloomError(fault.message) for fault in faults])
