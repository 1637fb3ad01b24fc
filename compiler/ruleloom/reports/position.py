"""A log's position, its ledger, and what may be written next."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import islice, takewhile
from pathlib import Path

from ruleloom.batch.checker import Checker, CheckOptions
from ruleloom.batch.report import Report
from ruleloom.files import Source
from ruleloom.game.views import views_in_play
from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message
from ruleloom.logs import Record
from ruleloom.referee.log_writer import event_line
from ruleloom.referee.search.legal_moves import LegalMoves
from ruleloom.reports import fields
from ruleloom.reports.ascii_views import view_lines
from ruleloom.reports.text import finding_text, indented, labelled, provenance
from ruleloom.reports.text_table import table, width
from ruleloom.runtime.state import SearchLimit, notes
from ruleloom.strings import printable

_FORMS = 24  # of one verb for one player
_FORMS_OF_MANY = 10  # where they cannot all be listed
_PAGE = 96


class Position:
    """The log up to and including `line`, or all of it. Of several games: the one with that line, or `index`."""

    def __init__(
        self,
        log: str | Path | Source,
        line: int | None = None,
        index: int | None = None,
        game: str | Path | None = None,
        box: str | Path | None = None,
        text: Sequence[str | Path] = (),
        encoding: str | None = None,
    ) -> None:
        source = log if isinstance(log, Source) else Source(str(log))
        checker = Checker(CheckOptions(game, box, text, encoding=encoding))
        records = checker.records(source)
        record = _choose(source, records, line, index)
        self._more = line is None and index is None and next(records, None) is not None
        self.report: Report = checker.check_record(source, _up_to(record, line) if line else record, trace=True)

    def next_events(self, language: str = "en", most: int = _FORMS) -> list[list[str]]:
        """For each verb and player, the events that may be written next. Of more than `most`: a few, then "…"."""
        return self._next(self.report.voice(language), most)

    def _next(self, voice: Voice, most: int) -> list[list[str]]:
        judgement, found = self.report.judgement, []
        if judgement is None or judgement.position is None:
            return []
        try:
            options = LegalMoves(judgement.setup, judgement.frontier or [judgement.position])
            for verb in options.verbs():
                moves = list(islice(options.forms(verb), most + 1))
                listed = moves if len(moves) <= most else moves[: min(most, _FORMS_OF_MANY)]
                events = [event_line(judgement.setup, move, self.report.players, voice) for move in listed]
                found.append(events + ["…"] * (len(moves) > most))
        except SearchLimit:
            return found
        return found

    def as_text(self, language: str = "en") -> str:
        report = self.report
        voice = report.voice(language)
        blocks = [finding_text(report, finding, voice) for finding in report.findings]
        if report.judgement and report.judgement.position:
            blocks += ["\n".join([printable(title), *indented(lines)]) for title, lines in self._sections(voice)]
        closing = [voice.text("report.more-games")] * self._more + provenance(report, voice, language)
        heading = f"{fields.name_of(report, voice)}: {voice.text(f'report.{report.verdict}')}"
        return "\n\n".join([*blocks, "\n".join([printable(heading), *indented(closing)])]) + "\n"

    def _sections(self, voice: Voice) -> Iterator[tuple[str, list[str]]]:
        report, judgement = self.report, self.report.judgement
        assert judgement and judgement.position
        setup, position = judgement.setup, judgement.position
        outcome = labelled(fields.outcome(report, voice), voice)
        yield voice.say(self._heading()), [*self._filled_in(voice), *outcome, fields.waiting(report, voice)]
        for view in views_in_play(setup, [position]):
            yield (
                voice.text(f"view.{view['id']}"),
                ["\n".join(view_lines(setup, position, view, report.players, voice))],
            )
        rows = [
            [one.line or "", one.event, report.players[one.seat], f"{one.points:+}", one.reason, one.total]
            for one in fields.ledger_lines(report, voice)
        ]
        headings = [voice.text(f"report.{id}") for id in ("line", "event", "player", "points", "reason", "total")]
        yield voice.text("report.ledger"), table(headings, rows) if rows else [voice.text("report.no-points")]
        comma = voice.text("words.comma")
        lines = [line for events in self._next(voice, _FORMS) for line in _wrapped(events, comma)]
        if judgement.ended:
            lines.append(voice.text("report.over"))
        yield voice.text("report.next"), lines or [voice.text("report.nothing-next")]

    def _filled_in(self, voice: Voice) -> list[str]:
        """The position lies beyond any forced steps after the last event, though they may still be written."""
        judgement, players = self.report.judgement, self.report.players
        assert judgement and judgement.position
        unwritten = takewhile(lambda note: not note[3], reversed(notes(judgement.position, "event")))
        events = [event_line(judgement.setup, move, players, voice) for _, _, move, _, _ in unwritten]
        return [voice.text("report.filled-in", events=events[::-1])] if events else []

    def _heading(self) -> Message:
        judgement = self.report.judgement
        assert judgement
        errors = [finding.line for finding in judgement.findings if finding.verdict in ("illegal", "undecided")]
        if errors and not judgement.followed:
            return Message("report.stopped-at", line=errors[-1])
        if not judgement.body.entries:
            return Message("report.at-start")
        return Message("report.after-line", line=max(judgement.body.lines))


def _choose(source: Source, records: Iterator[Record], line: int | None, index: int | None) -> Record:
    last = games = 0
    for games, record in enumerate(records, 1):  # noqa: B007
        if index in (None, record.index):
            last = max(number for number, _ in record.source_lines())
            if line is None or line <= last:
                return record
    if last:
        raise source.error(Message("report.no-such-line", line=line, last=last))
    raise source.error(Message("report.no-such-game", number=index, games=games))


def _up_to(record: Record, line: int) -> Record:
    """The whole header, and the body as far as `line`. What comes later need not even be readable."""
    cut = copy(record)
    if record.pgn:
        moves = record.movetext.rstrip().split("\n")
        kept = max(line - record.movetext_line + 1, 0)
        if kept < len(moves):
            text = "\n".join(moves[:kept])
            # The cut may fall inside a comment.
            text += "}" * (text.rfind("{") > text.rfind("}")) + "\n"
            cut.movetext = text
            cut.tags = {name: field for name, field in record.tags.items() if name != "Result"}
    else:
        cut.body = [text if number <= line else "" for number, text in zip(record.numbers, record.body, strict=True)]
    return cut


def _wrapped(items: Sequence[str], comma: str) -> list[str]:
    lines = [items[0]]
    for item in items[1:]:
        if width(lines[-1] + comma + item) <= _PAGE:
            lines[-1] += comma + item
        else:
            lines[-1] += comma.rstrip()
            lines.append(f"  {item}")
    return lines
