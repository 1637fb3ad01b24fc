"""What every format says about a game, as plain text. Whoever shows it must escape it."""

from __future__ import annotations

from pathlib import Path
from typing import Any, NamedTuple

from ruleloom.batch.report import Report
from ruleloom.i18n import Joined, Voice, language_tag
from ruleloom.i18n.message import Message
from ruleloom.referee.findings import Finding, Points
from ruleloom.version import __version__

FREE_TEXT = ("event", "date", "table", "note")
Labelled = tuple[str, str]


class LedgerLine(NamedTuple):
    line: int | None
    event: str  # or the part of the game, where no event scored
    seat: int
    points: int
    reason: str
    total: int  # the player's, so far


def file_of(report: Report) -> str:
    sheet = report.record and report.record.sheet
    return f"{report.file}[{sheet}]" if sheet else report.file


def name_of(report: Report, voice: Voice) -> str:
    if report.index > 1 or (report.record and report.record.pgn):
        return voice.text("report.numbered", file=file_of(report), number=report.index)
    return file_of(report)


def kind_of(finding: Finding) -> str:
    """The verdict that it leads to, or else its severity."""
    return finding.verdict or finding.severity


def explanation(finding: Finding, voice: Voice) -> list[str]:
    """All that follows a finding's own message."""
    lines = [voice.text("report.rule", sentence=finding.sentence)] if finding.sentence else []
    lines += map(voice.say, finding.notes)
    if finding.follows:
        lines.append(voice.text("report.follows", line=finding.follows))
    return lines


def scores_of(report: Report) -> list[Joined]:
    return [Joined(pair) for pair in report.scores.items()]


def scores_label(report: Report) -> str:
    judgement = report.judgement
    if judgement is None or not judgement.followed:
        return "report.scores-when-stopped"
    if not judgement.ended:
        return "report.scores-so-far"
    return "report.totals-as-played" if report.verdict == "illegal" else "report.totals"


def outcome(report: Report, voice: Voice) -> list[Labelled]:
    found = [(voice.text(scores_label(report)), voice.say(scores))] if (scores := scores_of(report)) else []
    if winners := report.winners:
        label = "report.winners-as-played" if report.verdict == "illegal" else "report.winners"
        found.append((voice.text(label, count=len(winners)), voice.say(winners)))
    return found


def waiting(report: Report, voice: Voice) -> str:
    message = report.judgement and report.judgement.waiting_for()
    return voice.say(message) if message else ""


def free_text(report: Report, voice: Voice) -> list[Labelled]:
    about = report.about
    return [(voice.text(f"log.{key}"), about[key]) for key in FREE_TEXT if about.get(key)]


def settings(report: Report, voice: Voice) -> dict[str, str]:
    """The header that would give this verdict again, by keyword."""
    found = {"game": voice.text("game.title")} if report.game else {}
    if (setup := report.setup) is None:
        return found
    chosen = setup.settings
    if chosen.variant:
        found["variant"] = voice.text(f"variant.{chosen.variant}")
    if chosen.edition:
        found["edition"] = voice.text(f"edition.{chosen.edition}")
    preset = setup.game.settings(edition=chosen.edition).readings if chosen.readings else {}
    if readings := [(name, value) for name, value in chosen.readings.items() if preset[name] != value]:
        pairs = [Joined([Message(f"reading.{name}"), Message(f"reading.{name}.{value}")]) for name, value in readings]
        found["readings"] = voice.say(pairs)
    if box := setup.box:
        if Path(box.path) == setup.game.folder / "boxes" / "practice":
            found["box"] = voice.text("log.practice")
        else:
            found["box"] = voice.text("report.named-box", name=box.name, path=box.path) if box.name else box.path
    if setup.board:
        found["board"] = setup.board
    return found


def warnings(report: Report, voice: Voice) -> list[str]:
    invented = report.setup and report.setup.box and report.setup.box.invented
    return [voice.text("report.invented")] if invented else []


def fallback_note(voice: Voice, language: str) -> list[str]:
    """Ask for it last, once everything else has been said."""
    if language == "en" or not (voice.fell_back or voice.language != language_tag(language)):
        return []
    return [voice.text("report.fell-back", language=language)]


def fingerprints(report: Report, voice: Voice) -> list[str]:
    found = [voice.text("report.rules-fingerprint", fingerprint=report.game.fingerprint)] if report.game else []
    if report.setup and report.setup.box:
        found.append(voice.text("report.box-fingerprint", fingerprint=report.setup.box.fingerprint))
    return found


def signature(report: Report, voice: Voice) -> str:
    """A folder search knows a saved report by this line."""
    return " · ".join([f"ruleloom {__version__}", *fingerprints(report, voice)])


def reason_of(report: Report, rule: str) -> Message:
    return Message(f"rule.{rule}.title" if report.game and rule in report.game.rule else f"referee.rule-{rule}")


def points_json(report: Report, points: Points, voice: Voice) -> dict[str, Any]:
    return {
        "line": points.line,
        "player": report.players[points.seat],
        "points": points.points,
        "rule": points.rule,
        "reason": voice.say(reason_of(report, points.rule)),
        "final": points.final,
    }


def ledger_lines(report: Report, voice: Voice) -> list[LedgerLine]:
    if report.judgement is None:
        return []
    running = {rule for rule, _ in report.judgement.setup.machine.hooks["running"]}
    totals = [0] * len(report.players)
    found = []
    for one in report.ledger:
        if one.entry is not None:
            event = report.judgement.body.entries[one.entry].text
        else:
            part = "final-scoring" if one.final else "in-position" if one.rule in running else "set-up"
            event = voice.text(f"report.{part}")
        totals[one.seat] += one.points
        reason = voice.say(reason_of(report, one.rule))
        found.append(LedgerLine(one.line, event, one.seat, one.points, reason, totals[one.seat]))
    return found
