"""What was found in one game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ruleloom.game.game import Game
from ruleloom.game.setup import Setup
from ruleloom.i18n import Voice, engine_voice, language_tag
from ruleloom.i18n.message import Message
from ruleloom.logs import Record
from ruleloom.referee.findings import Finding, Points, Verdict
from ruleloom.referee.judge import Judgement
from ruleloom.version import __version__

_FREE_TEXT = ("event", "date", "table", "note")


class Report:
    """`game`, `setup` and `judgement` are None as far as the log could not be read."""

    def __init__(self, file: str, record: Record | None = None) -> None:
        self.file = file
        self.record = record
        self.index = record.index if record else 1
        self.game: Game | None = None
        self.setup: Setup | None = None
        self.judgement: Judgement | None = None
        self.players: Sequence[str] = ()
        self.findings: list[Finding] = []
        self.verdict: Verdict = "unreadable"

    def __repr__(self) -> str:
        return f"<Report {self.file} #{self.index} {self.verdict}>"

    @property
    def scores(self) -> dict[str, int]:
        """The final totals of a game that ended, else the running scores."""
        return dict(zip(self.players, self.judgement.scores, strict=False)) if self.judgement else {}

    @property
    def winners(self) -> list[str]:
        return [self.players[seat] for seat in self.judgement.winners] if self.judgement else []

    @property
    def ledger(self) -> list[Points]:
        return self.judgement.ledger() if self.judgement else []

    @property
    def about(self) -> dict[str, str]:
        """The log's title and free text."""
        if self.record is None:
            return {}
        found = {key: self.record.header[key].text for key in _FREE_TEXT if key in self.record.header}
        return {**found, "title": "\n".join(self.record.title)} if self.record.title else found

    def voice(self, language: str = "en") -> Voice:
        if self.game is None:
            return engine_voice(language)
        spoken = language_tag(language) in self.game.languages or engine_voice(language).language != "en"
        return self.game.voice(language if spoken else "en", self.setup.settings if self.setup else None)

    def as_json(self, language: str = "en") -> dict[str, Any]:
        voice = self.voice(language) if self.findings else None
        found: dict[str, Any] = {
            "file": self.file,
            "index": self.index,
            "game": self.game.id if self.game else None,
            "verdict": self.verdict,
            "scores": self.scores,
            "winners": self.winners,
            "findings": [_as_json(finding, voice) for finding in self.findings] if voice else [],
            "version": __version__,
            **self.about,
        }
        if self.record and self.record.sheet:
            found["sheet"] = self.record.sheet
        if setup := self.setup:
            settings, box = setup.settings, setup.box
            found |= {"rules": setup.game.fingerprint, "variant": settings.variant, "edition": settings.edition}
            found |= {"readings": settings.readings, "board": setup.board}
            found["box"] = box and {
                "name": box.name,
                "path": box.path,
                "fingerprint": box.fingerprint,
                "invented": box.invented,
            }
        return found


def _as_json(finding: Finding, voice: Voice) -> dict[str, Any]:
    return {
        "line": finding.line,
        "severity": finding.severity,
        "rule": finding.rule,
        "message": voice.say(finding.message),
        "event": finding.event or None,
        "sentence": finding.sentence and voice.say(finding.sentence),
        "notes": [voice.say(note) for note in finding.notes],
        "follows": finding.follows,
    }


def unreadable(line: int, message: Message, text: str = "", notes: Sequence[Message] = ()) -> Finding:
    return Finding(line, "error", "unreadable", message, "unreadable", text, notes=notes)
