"""The verdict, findings and scores of one game."""

from collections.abc import Sequence
from typing import Any

from ruleloom.errors import RuleloomError
from ruleloom.game.game import Game
from ruleloom.game.setup import Setup
from ruleloom.i18n import Voice, engine_voice, language_tag
from ruleloom.i18n.message import Message
from ruleloom.logs import Record
from ruleloom.logs.formats.score_sheet import CellLine
from ruleloom.logs.model import Event, Start
from ruleloom.referee.findings import Finding, Points, Verdict
from ruleloom.referee.judge import Judgement
from ruleloom.referee.pads.result import ReportedResult
from ruleloom.version import __version__

FREE_TEXT = ("event", "date", "table", "note")


class Report:
    """The result of refereeing one game. `game`, `setup` and `judgement` are None if reading stopped before them."""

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
        if isinstance(self.judgement, ReportedResult):
            return {self.players[seat]: total for seat, total in sorted(self.judgement.totals.items())}
        return dict(zip(self.players, self.judgement.scores, strict=False)) if self.judgement else {}

    @property
    def winners(self) -> list[str]:
        return [self.players[seat] for seat in self.judgement.winners] if self.judgement else []

    @property
    def teams(self) -> list[list[str]]:
        """Who plays with whom, or nothing if the game has no teams."""
        teams = self.judgement.setup.machine.teams if self.judgement else []
        return [[self.players[seat] for seat in team] for team in teams]

    @property
    def sole_win(self) -> bool:
        """Whether one player, or one team, won alone."""
        return len(self.winners) == 1 or self.winners in self.teams

    @property
    def nobody_won(self) -> bool:
        return bool(self.judgement and self.judgement.ended) and not self.winners and self.verdict != "undecided"

    @property
    def kind(self) -> str:
        """The kind of record: "log", "pad" or "result"."""
        return self.record.kind if self.record else "log"

    @property
    def resigned(self) -> list[str]:
        """Those who resigned or forfeited."""
        return [self.players[seat] for seat in self.judgement.resigned] if self.judgement else []

    @property
    def walkover(self) -> bool:
        """Whether a log was given up before its first event, so that its totals are only those of the set-up."""
        if not (self.judgement and self.judgement.resigned and self.kind == "log"):
            return False
        return not any(isinstance(entry, Event | Start) for entry in self.judgement.body.entries)

    @property
    def lowest_wins(self) -> bool:
        return bool(self.setup and self.setup.lowest_wins)

    @property
    def places(self) -> dict[str, int]:
        """Each player's place, from 1, or nothing if the game has not ended.

        The winners are first and those who gave up are last. The others go by their totals, and equals share a place.
        """
        if not (self.judgement and self.judgement.ended):
            return {}
        scores, winners, resigned = self.scores, self.winners, self.resigned
        resigned += [name for team in self.teams if not set(team).isdisjoint(resigned) for name in team]
        sign = 1 if self.lowest_wins else -1

        def rank(name: str) -> tuple[int, int]:
            if name in winners or name in resigned:
                return (0 if name in winners else 3), 0
            return (1, sign * scores[name]) if name in scores else (2, 0)

        ranks = sorted(map(rank, self.players))
        return {name: ranks.index(rank(name)) + 1 for name in self.players}

    @property
    def ledger(self) -> list[Points]:
        return self.judgement.ledger() if self.judgement else []

    @property
    def unchecked(self) -> list[Message]:
        """A sentence for each stretch of the game that the log leaves out."""
        return self.judgement.unchecked() if self.judgement else []

    @property
    def first_error(self) -> Finding | None:
        return next((finding for finding in self.findings if finding.severity == "error"), None)

    @property
    def about(self) -> dict[str, str]:
        """The log's title and free text."""
        if self.record is None:
            return {}
        texts = {key: self.record.header[key].text for key in FREE_TEXT if key in self.record.header}
        return {**texts, "title": "\n".join(self.record.title)} if self.record.title else texts

    def voice(self, language: str = "en") -> Voice:
        """The game's voice in `language`, or in English if neither the game nor the engine has that language."""
        if self.game is None:
            return engine_voice(language)
        spoken = language_tag(language) in self.game.languages or engine_voice(language).language != "en"
        return self.game.voice(language if spoken else "en", self.setup.settings if self.setup else None)

    def as_json(self, language: str = "en") -> dict[str, Any]:
        unchecked = self.unchecked
        voice = self.voice(language) if self.findings or unchecked else None
        data: dict[str, Any] = {
            "file": self.file,
            "index": self.index,
            "game": self.game.id if self.game else None,
            "verdict": self.verdict,
            "scores": self.scores,
            "winners": self.winners,
            "resigned": self.resigned,
            "record": self.kind,
            "findings": [_as_json(finding, voice) for finding in self.findings] if voice else [],
            "complete": not unchecked,
            "unchecked": [voice.say(stretch) for stretch in unchecked] if voice else [],
            "version": __version__,
            **self.about,
        }
        if teams := self.teams:
            data["teams"] = teams
        if self.record and self.record.sheet:
            data["sheet"] = self.record.sheet
        if setup := self.setup:
            settings, box = setup.settings, setup.box
            data |= {"rules": setup.game.fingerprint, "variant": settings.variant, "edition": settings.edition}
            data |= {"readings": settings.readings, "board": setup.board}
            data["box"] = box and {
                "name": box.name,
                "path": box.path,
                "fingerprint": box.fingerprint,
                "invented": box.invented,
            }
        return data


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
        **({"cell": finding.line.cell} if isinstance(finding.line, CellLine) else {}),
    }


def unreadable(line: int, message: Message, text: str = "", notes: Sequence[Message] = ()) -> Finding:
    return Finding(line, "error", "unreadable", message, "unreadable", text, notes=notes)


def cause_of(error: Exception) -> Message:
    """An error as a finding's message, with its place. Any error but a RuleloomError is a bug in ruleloom."""
    if not isinstance(error, RuleloomError):
        return Message("report.own-fault", cause=f"{type(error).__name__}: {error}"[:200])
    return Message("setup.at", place=error.place, cause=error.message) if error.place else error.message


def failed_game(file: str, record: Record | None, error: Exception) -> Report:
    """The report of a game that raised an error while it was judged or formatted."""
    report = Report(file, record)
    report.findings.append(unreadable(record.line if record else 1, cause_of(error)))
    return report


def failed_file(file: str, error: Exception, index: int = 1) -> Report:
    """The report of a file that could not be read from game number `index` on."""
    report = Report(file)
    report.index = index
    line, message = (error.line, error.message) if isinstance(error, RuleloomError) else (1, cause_of(error))
    report.findings.append(unreadable(line or 1, message))
    return report
