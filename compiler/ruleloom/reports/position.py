"""A log's position, its ledger, and what may be written next."""

from collections.abc import Iterator, Sequence

from ruleloom.batch.snapshot import Snapshot
from ruleloom.game.views import views_in_play
from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message
from ruleloom.referee.log_writer import event_line
from ruleloom.referee.search.walker import Move
from ruleloom.reports import fields
from ruleloom.reports.ascii_views import view_lines
from ruleloom.reports.text import finding_text, indented
from ruleloom.reports.text_table import table
from ruleloom.strings import display_width, printable

_FORMS = 24  # of one verb for one player
_FORMS_OF_MANY = 10  # where they cannot all be listed
_LINE_WIDTH = 96


class Position(Snapshot):
    """Puts a snapshot into words."""

    def next_events(self, language: str = "en", most: int = _FORMS) -> list[list[str]]:
        """For each verb and player, the events that may be written next. Of more than `most`: a few, then "…"."""
        return self._next(self.report.voice(language), most)

    def _next(self, voice: Voice, most: int) -> list[list[str]]:
        groups = []
        for moves in self.next_moves(most + 1):
            if len(moves) <= most:
                groups.append(self._lines(moves, voice))
            else:
                groups.append([*self._lines(moves[: min(most, _FORMS_OF_MANY)], voice), "…"])
        return groups

    def _lines(self, moves: Sequence[Move], voice: Voice) -> list[str]:
        assert self.report.setup
        return [event_line(self.report.setup, move, self.report.players, voice) for move in moves]

    def as_text(self, language: str = "en") -> str:
        report = self.report
        voice = report.voice(language)
        blocks = [finding_text(report, finding, voice) for finding in report.findings]
        if report.judgement and report.judgement.position:
            blocks += ["\n".join([printable(title), *indented(lines)]) for title, lines in self._sections(voice)]
        closing = [voice.text("report.more-games")] if self.more_games else []
        closing += fields.provenance(report, voice, language)
        heading = f"{fields.name_of(report, voice)}: {voice.text(f'report.{report.verdict}')}"
        return "\n\n".join([*blocks, "\n".join([printable(heading), *indented(closing)])]) + "\n"

    def _sections(self, voice: Voice) -> Iterator[tuple[str, list[str]]]:
        report, judgement = self.report, self.report.judgement
        assert judgement and judgement.position
        setup, position = judgement.setup, judgement.position
        outcome = fields.labelled(fields.outcome(report, voice), voice)
        yield voice.say(self._heading()), [*self._filled_in(voice), *outcome, fields.waiting(report, voice)]
        for view in views_in_play(setup, [position]):
            yield (
                voice.text(f"view.{view['id']}"),
                ["\n".join(view_lines(setup, position, view, report.players, voice))],
            )
        rows = [
            [line or "", event, fields.team_name(report, seats), f"{points:+}", reason, total]
            for line, event, seats, points, reason, total in fields.ledger_lines(report, voice)
        ]
        headings = [voice.text(f"report.{id}") for id in ("line", "event", "player", "points", "reason", "total")]
        yield voice.text("report.ledger"), table(headings, rows) if rows else [voice.text("report.no-points")]
        comma = voice.text("words.comma")
        lines = [line for events in self._next(voice, _FORMS) for line in _wrapped(events, comma)]
        if judgement.ended:
            lines.append(voice.text("report.over"))
        yield voice.text("report.next"), lines or [voice.text("report.nothing-next")]

    def _filled_in(self, voice: Voice) -> list[str]:
        events = self._lines(self.unwritten_moves(), voice)
        return [voice.text("report.filled-in", events=events)] if events else []

    def _heading(self) -> Message:
        judgement = self.report.judgement
        assert judgement
        errors = [finding.line for finding in judgement.findings if finding.verdict in ("illegal", "undecided")]
        if errors and not judgement.followed:
            return Message("report.stopped-at", line=errors[-1])
        if not judgement.body.entries:
            return Message("report.at-start")
        return Message("report.after-line", line=max(judgement.body.lines))


def _wrapped(items: Sequence[str], comma: str) -> list[str]:
    lines = [items[0]]
    for item in items[1:]:
        if display_width(lines[-1] + comma + item) <= _LINE_WIDTH:
            lines[-1] += comma + item
        else:
            lines[-1] += comma.rstrip()
            lines.append(f"  {item}")
    return lines
