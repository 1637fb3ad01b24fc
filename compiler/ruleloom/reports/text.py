"""One game as text for a terminal."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ruleloom.batch.report import Report
from ruleloom.i18n import Voice
from ruleloom.referee.findings import Finding
from ruleloom.reports import fields
from ruleloom.strings import printable

if TYPE_CHECKING:
    from ruleloom.reports.questions import Answer

_COLOURS = {"legal": 32, "reported": 36, "illegal": 31, "unreadable": 31, "score-differs": 31, "ruled": 36}
_AMBER = 33


def game_text(report: Report, answers: Iterable[Answer], voice: Voice, language: str, colour: bool = False) -> str:
    blocks = [finding_text(report, finding, voice, colour) for finding in report.findings]
    for answer in answers:
        items = [f"- {item}".replace("\n", "\n  ") for item in answer.items]
        blocks.append("\n".join([answer.question, *indented([answer.text]), *indented(items)]))
    facts = fields.labelled([*fields.free_text(report, voice), *fields.outcome(report, voice)], voice)
    title, waiting = report.about.get("title", ""), fields.waiting(report, voice)
    lines = [title, *facts, waiting, *fields.provenance(report, voice, language)]
    heading = f"{printable(fields.name_of(report, voice))}: {_verdict_word(report.verdict, voice, colour)}"
    return "\n\n".join([*blocks, "\n".join([heading, *indented(lines)])]) + "\n"


def finding_text(report: Report, finding: Finding, voice: Voice, colour: bool = False) -> str:
    rule = "" if finding.rule == finding.verdict else f" [{finding.rule}]"
    place = f"{printable(fields.file_of(report))}:{finding.line}"
    lines = [finding.event, voice.say(finding.message), *fields.explanation(finding, voice)]
    return "\n".join([f"{place}: {_verdict_word(fields.kind_of(finding), voice, colour)}{rule}", *indented(lines)])


def indented(texts: Iterable[str]) -> list[str]:
    """Indent and escape each line, so that a user's text cannot pose as a finding or control the terminal."""
    return [f"  {printable(line)}".rstrip() for text in texts if text for line in text.split("\n")]


def _verdict_word(kind: str, voice: Voice, colour: bool) -> str:
    word = printable(voice.text(f"report.{kind}"))
    return f"\x1b[1;{_COLOURS.get(kind, _AMBER)}m{word}\x1b[0m" if colour else word
