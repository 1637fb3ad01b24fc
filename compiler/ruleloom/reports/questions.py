"""The three questions that a referee asks of a faulty game, and their answers in words and as data."""

from __future__ import annotations

from contextlib import suppress
from typing import Any, NamedTuple

from ruleloom.batch.checker import Checker
from ruleloom.batch.other_editions import OtherRules, find_editions
from ruleloom.batch.report import Report
from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message
from ruleloom.referee.diagnosis.edited_log import UNTELLABLE
from ruleloom.referee.diagnosis.scorer_slips import Slip, find_slips
from ruleloom.referee.findings import Finding, Points
from ruleloom.referee.judge import Judgement
from ruleloom.referee.log_writer import event_line, header_line
from ruleloom.reports.fields import points_json, reason_of, scores_of
from ruleloom.runtime.state import notes


class Answer(NamedTuple):
    question: str
    text: str
    items: list[str]
    helps: bool  # it found something


def _standing_points(judgement: Judgement, faults: list[Finding]) -> list[Points]:
    """What these events did to points that are counted from the position, which the ledger gives only in total."""
    machine, found = judgement.setup.machine, list[Points]()
    if not machine.hooks["running"]:
        return found
    lines = {fault.entry: fault.line for fault in faults}
    entries = judgement.body.entries[: max(fault.entry or 0 for fault in faults) + 1]
    traced = Judgement(judgement.setup, judgement.body._replace(entries=entries), judgement.players, trace=True)
    before = traced.start
    for _, entry, _, written, after in notes(traced.position, "event") if traced.position else ():
        for rule, running in machine.hooks["running"] if written and entry in lines else ():
            with suppress(*UNTELLABLE):
                changes = [(seat, running(after, seat) - running(before, seat)) for seat in range(machine.players)]
                found += [Points(lines[entry], entry, seat, points, rule) for seat, points in changes if points]
        before = after
    return found


class Questions:
    """`mattered` is empty unless the game could be followed to the end of its log."""

    def __init__(self, report: Report, checker: Checker) -> None:
        assert report.judgement
        self.report = report
        self.judgement = report.judgement
        faults = [one for one in report.findings if one.verdict == "illegal"] if self.judgement.followed else []
        ledger = [*report.ledger, *_standing_points(self.judgement, faults)] if faults else []
        self.mattered: list[tuple[Finding, list[Points]]] = [
            (fault, [points for points in ledger if points.entry == fault.entry]) for fault in faults
        ]
        self.slips = find_slips(self.judgement, report.players)
        self.editions = find_editions(report, checker)

    def answers(self, voice: Voice) -> list[Answer]:
        found = [self._mattered(voice)] if self.mattered else []
        found.append(self._slipped(voice))
        if self.editions:
            items = [self._other_rules(one, voice) for one in self.editions.found]
            none = "report.no-reading" if self.editions.complete else "report.readings-cut-short"
            found.append(
                Answer(voice.text("report.ask-reading"), "" if items else voice.text(none), items, bool(items))
            )
        return found

    def as_json(self, voice: Voice) -> dict[str, Any]:
        report = self.report
        mattered = [
            {
                "line": fault.line,
                "rule": fault.rule,
                **self._outcome(self.judgement),
                "ledger": [points_json(report, one, voice) for one in ledger],
                "message": self._scored(fault, ledger, voice),
            }
            for fault, ledger in self.mattered
        ]
        return {
            "mattered": mattered,
            "slips": [self._slip_json(slip, voice) for slip in self.slips.found],
            "slips_complete": self.slips.complete,
            "other_rules": [self._other_json(one, voice) for one in self.editions.found] if self.editions else [],
            "other_rules_complete": self.editions.complete if self.editions else True,
        }

    def _outcome(self, judgement: Judgement) -> dict[str, Any]:
        players = self.report.players
        return {
            "ended": judgement.ended,
            "scores": dict(zip(players, judgement.scores, strict=False)),
            "winners": [players[seat] for seat in judgement.winners],
        }

    def _mattered(self, voice: Voice) -> Answer:
        id = "report.played-out" if self.judgement.ended else "report.played-so-far"
        items = [self._scored(fault, ledger, voice) for fault, ledger in self.mattered]
        return Answer(voice.text("report.ask-mattered"), voice.text(id, totals=scores_of(self.report)), items, False)

    def _scored(self, fault: Finding, ledger: list[Points], voice: Voice) -> str:
        points = [
            Message(
                "report.points-for",
                player=self.report.players[one.seat],
                points=f"{one.points:+}",
                reason=reason_of(self.report, one.rule),
            )
            for one in ledger
        ]
        id = "report.scored" if points else "report.scored-nothing"
        return voice.text(id, line=fault.line, event=fault.event, points=points)

    def _slipped(self, voice: Voice) -> Answer:
        question, (found, complete) = voice.text("report.ask-slip"), self.slips
        if not found:
            return Answer(question, voice.text("report.no-slip" if complete else "report.slips-cut-short"), [], False)
        items = [self._slip(slip, voice) for slip in found]
        text = voice.text("report.slips" if found[0].judgement.ended else "report.slips-so-far", count=len(found))
        return Answer(question, text, items if complete else [*items, voice.text("report.more-slips")], True)

    def _slip(self, slip: Slip, voice: Voice) -> str:
        entries, lines, _ = self.judgement.body
        at = slip.at
        if slip.other is not None:
            id = "report.swap-within" if lines[at] == lines[slip.other] else "report.swap"
            texts = {"event": entries[at].text, "next": entries[slip.other].text}
            return voice.text(id, line=lines[at], other=lines[slip.other], **texts)
        if self._goes_last(slip):
            id, at = "report.add-after", at - 1
        else:
            id = "report.add-within" if at and lines[at - 1] == lines[at] else "report.add-before"
        return voice.text(id, event=self._missing(slip, voice), line=lines[at], next=entries[at].text)

    def _goes_last(self, slip: Slip) -> bool:
        """A transcript's result is its last entry, but stands above its moves."""
        lines = self.judgement.body.lines
        return slip.at > 0 and (slip.at == len(lines) or lines[slip.at] < lines[slip.at - 1])

    def _missing(self, slip: Slip, voice: Voice) -> str:
        setup, players = self.judgement.setup, self.report.players
        assert slip.move and self.report.record
        if not self.report.record.pgn:
            return event_line(setup, slip.move, players, voice)
        words = setup.phrase(slip.move.verb, slip.move.details, players)
        plain = setup.rules["verbs"][slip.move.verb]["plain"] and len(words.values) > 1
        return voice.say(words._replace(values=words.values[plain:]))

    def _slip_json(self, slip: Slip, voice: Voice) -> dict[str, Any]:
        entries, lines, _ = self.judgement.body
        found: dict[str, Any]
        if slip.other is not None:
            pair = (slip.at, slip.other)
            found = {"lines": [lines[at] for at in pair], "events": [entries[at].text for at in pair]}
        else:
            last = self._goes_last(slip)
            found = {
                "event": self._missing(slip, voice),
                "line": lines[slip.at - 1] + 1 if last else lines[slip.at],
                "before": None if last else entries[slip.at].text,
            }
        return {"kind": slip.kind, **found, **self._outcome(slip.judgement), "message": self._slip(slip, voice)}

    def _header(self, other: OtherRules, voice: Voice) -> tuple[str, int | None]:
        """The line to write, and the number of the one that it replaces."""
        record = self.report.record
        assert record
        key = "edition" if other.edition else "readings"
        items = [voice.text(f"edition.{other.edition}")] if other.edition else []
        items = items or [
            f"{voice.text(f'reading.{name}')} {voice.text(f'reading.{name}.{value}')}"
            for name, value in other.written.items()
        ]
        line = f'[{key.title()} "{voice.say(items)}"]' if record.pgn else header_line(key, items, voice)
        return line, record.header[key].line if key in record.header else None

    def _other_rules(self, other: OtherRules, voice: Voice) -> str:
        if other.reading:
            name, value = other.reading
            about, says = Message(f"reading.{name}.about"), Message(f"reading.{name}.{value}.says")
            which = Message("report.other-reading", about=about, says=says)
        else:
            which = Message("report.other-edition", edition=Message(f"edition.{other.edition}"))
        header, line = self._header(other, voice)
        advice = voice.text("report.change-header" if line else "report.add-header", header=header, line=line)
        return f"{voice.say(which)}\n{advice}"

    def _other_json(self, other: OtherRules, voice: Voice) -> dict[str, Any]:
        header, line = self._header(other, voice)
        return {
            "edition": other.edition,
            "reading": other.reading and dict([other.reading]),
            "header": header,
            "replaces": line,
            **self._outcome(other.judgement),
            "message": self._other_rules(other, voice),
        }
