"""The three questions that a referee asks of a faulty game, and their answers in words and as data."""

from typing import Any, NamedTuple

from ruleloom.batch.diagnosis import Diagnosis, OtherRules
from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message
from ruleloom.referee.diagnosis.scorer_slips import Slip
from ruleloom.referee.findings import Finding, Points
from ruleloom.referee.judge import Judgement
from ruleloom.referee.log_writer import event_line, header_line
from ruleloom.reports.fields import points_json, reason_of, scores_of, team_name


class Answer(NamedTuple):
    question: str
    text: str
    items: list[str]
    helps: bool  # whether the search found an explanation


class Questions(Diagnosis):
    """Puts a diagnosis into words and JSON."""

    def answers(self, voice: Voice) -> list[Answer]:
        answers = [self._mattered(voice)] if self.mattered else []
        answers.append(self._slipped(voice))
        if self.editions:
            items = [self._other_rules(other, voice) for other in self.editions.matches]
            no_answer = "report.no-reading" if self.editions.complete else "report.readings-cut-short"
            answers.append(
                Answer(voice.text("report.ask-reading"), "" if items else voice.text(no_answer), items, bool(items))
            )
        return answers

    def as_json(self, voice: Voice) -> dict[str, Any]:
        report = self.report
        mattered = [
            {
                "line": fault.line,
                "rule": fault.rule,
                **self._outcome(self.judgement),
                "ledger": [points_json(report, score, voice) for score in ledger],
                "message": self._scored(fault, ledger, voice),
            }
            for fault, ledger in self.mattered
        ]
        return {
            "mattered": mattered,
            "slips": [self._slip_json(slip, voice) for slip in self.slips.found],
            "slips_complete": self.slips.complete,
            "other_rules": [self._other_json(other, voice) for other in self.editions.matches] if self.editions else [],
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
                player=team_name(self.report, team),
                points=f"{score.points:+}",
                reason=reason_of(self.report, score.rule),
            )
            for score, team in self.judgement.per_team(ledger)
        ]
        id = "report.scored" if points else "report.scored-nothing"
        return voice.text(id, line=fault.line, event=fault.event, points=points)

    def _slipped(self, voice: Voice) -> Answer:
        question = voice.text("report.ask-slip")
        slips, complete = self.slips
        if not slips:
            return Answer(question, voice.text("report.no-slip" if complete else "report.slips-cut-short"), [], False)
        items = [self._slip(slip, voice) for slip in slips]
        text = voice.text("report.slips" if slips[0].judgement.ended else "report.slips-so-far", count=len(slips))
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
        """Whether the missing event follows every move. A PGN result is the last entry but is written above them."""
        lines = self.judgement.body.lines
        return slip.at > 0 and (slip.at == len(lines) or lines[slip.at] < lines[slip.at - 1])

    def _missing(self, slip: Slip, voice: Voice) -> str:
        setup, players = self.judgement.setup, self.report.players
        assert slip.move and self.report.record
        if not self.report.record.pgn:
            return event_line(setup, slip.move, players, voice)
        words = setup.phrase(slip.move.verb, slip.move.details, players)
        if setup.rules["verbs"][slip.move.verb]["plain"] and len(words.values) > 1:
            words = words._replace(values=words.values[1:])  # a transcript leaves the verb out
        return voice.say(words)

    def _slip_json(self, slip: Slip, voice: Voice) -> dict[str, Any]:
        entries, lines, _ = self.judgement.body
        change: dict[str, Any]
        if slip.other is not None:
            pair = (slip.at, slip.other)
            change = {"lines": [lines[at] for at in pair], "events": [entries[at].text for at in pair]}
        else:
            last = self._goes_last(slip)
            change = {
                "event": self._missing(slip, voice),
                "line": lines[slip.at - 1] + 1 if last else lines[slip.at],
                "before": None if last else entries[slip.at].text,
            }
        return {"kind": slip.kind, **change, **self._outcome(slip.judgement), "message": self._slip(slip, voice)}

    def _header(self, other: OtherRules, voice: Voice) -> tuple[str, int | None]:
        """The line to write, and the number of the one that it replaces."""
        record = self.report.record
        assert record
        key = "edition" if other.edition else "readings"
        if other.edition:
            items = [voice.text(f"edition.{other.edition}")]
        else:
            items = [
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
            "reading": dict([other.reading]) if other.reading else None,
            "header": header,
            "replaces": line,
            **self._outcome(other.judgement),
            "message": self._other_rules(other, voice),
        }
