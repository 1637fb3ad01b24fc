"""A report as one HTML file."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import sha256
from pathlib import PurePath
from typing import Any, NamedTuple

from jinja2 import Environment

from ruleloom import resources
from ruleloom.batch.report import Report
from ruleloom.batch.standings import STANDING_HEADINGS, Result, Tally
from ruleloom.drawing import STYLE, Artist, Theme, seats_of
from ruleloom.errors import RuleloomError, describe_error
from ruleloom.game.setup import Setup
from ruleloom.i18n import Voice, engine_voice
from ruleloom.referee.findings import Finding
from ruleloom.reports import fields
from ruleloom.reports.chart import Chart
from ruleloom.reports.replay import Replay
from ruleloom.reports.results import result_of
from ruleloom.reports.review import Review
from ruleloom.reports.style import Style
from ruleloom.strings import printable
from ruleloom.templating import jinja_environment
from ruleloom.version import __version__

IN_FULL = {True: 60, False: 120}  # how many games get their log and replay, by whether they are clean
_FOLDER = resources.TEMPLATES / "report"
_LOG_LINES = 5_000  # of one game; beyond them, only lines with a finding are shown
_ROWS = 600  # findings, or lines of the ledger, of one game
_ARTISTS = 32


class GamePage(NamedTuple):
    result: Result
    clean: bool  # legal, with no finding
    brief: str  # empty for a clean game, whose row in the table says all
    full: str
    picture: str  # the full form with a position that needs no script; only for the first game
    provenance: tuple[str, ...]  # for the foot of the page, if the game is only a row
    warnings: list[str]


@cache
def _templates() -> Environment:
    return jinja_environment("report", finalize=_harmless)


def _harmless(value: object) -> object:
    """Control and direction characters are spelled out. Markup is a subclass of str, and passes."""
    return "\n".join(map(printable, value.split("\n"))) if type(value) is str else value


class HtmlFormat:
    """Shows the first games in full, up to IN_FULL, and the rest in brief.

    Under `--jobs` a worker counts only its own games. It may render more in full than are needed, and `report` drops
    those.
    """

    def __init__(self, style: Style) -> None:
        self._style = style
        self._seen: Counter[bool] = Counter()
        self._artists: dict[Setup, Artist] = {}

    def piece(self, review: Review) -> GamePage:
        report, language = review.report, self._style.language
        voice = report.voice(language)
        clean = report.verdict == "legal" and not (report.findings or report.unchecked)
        result = result_of(report, review.source, voice)
        brief = "" if clean else self._game(review, voice, {})
        provenance = tuple(fields.provenance(report, voice, language))
        full = picture = ""
        if self._seen[clean] < IN_FULL[clean]:
            details = self._details(report, voice)
            full = self._game(review, voice, details)
            picture = self._game(review, voice, details, still=True) if not self._seen else ""
        self._seen[clean] += 1
        return GamePage(result, clean, brief, full, picture, provenance, fields.warnings(report, voice))

    def report(self, pieces: Iterable[GamePage]) -> Iterator[str]:
        tally, seen = Tally(), Counter[bool]()
        games: list[tuple[Result, str]] = []
        provenance: dict[tuple[str, ...], None] = {}
        warnings: dict[str, None] = {}
        first = ""
        for piece in pieces:
            tally.add(piece.result)
            seen[piece.clean] += 1
            body = piece.full if seen[piece.clean] <= IN_FULL[piece.clean] else piece.brief
            games.append((piece.result, body))
            if not body:
                provenance[piece.provenance] = None
            warnings.update(dict.fromkeys(piece.warnings))
            first = first or piece.picture
        voice = engine_voice(self._style.language)
        script, style = ((_FOLDER / name).read_text(encoding="utf-8") for name in ("replay.js", "report.css"))
        page = _templates().get_template("page.html")
        yield page.render(
            voice=voice,
            say=voice.text,
            games=games,
            alone=first if len(games) == 1 else "",
            tally=tally,
            standing_headings=STANDING_HEADINGS,
            in_brief=sum(max(count - IN_FULL[clean], 0) for clean, count in seen.items()),
            passed_over=self._style.named_files(),
            provenance=provenance,
            warnings=warnings,
            version=__version__,
            style=STYLE + style,
            script=script,
            script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        )

    def _game(self, review: Review, voice: Voice, details: dict[str, Any], still: bool = False) -> str:
        report = review.report
        theme = details.get("theme", Theme())
        return (
            _templates()
            .get_template("game.html")
            .render(
                {"replay": None, "chart": None, "log": [], "ledger": None, "trouble": "", "theme": theme, **details},
                report=report,
                voice=voice,
                say=voice.text,
                fields=fields,
                language=self._style.language,
                answers=review.answers(voice),
                seats=seats_of(report.game, theme, report.players) if report.game and report.judgement else [],
                still=still,
                findings=_findings(report),
                rows=_ROWS,
                short_name=PurePath(report.file).name,
            )
        )

    def _details(self, report: Report, voice: Voice) -> dict[str, Any]:
        details: dict[str, Any] = {"log": (log := _log(report)), "log_cut": len(log) >= _LOG_LINES}
        if report.judgement and (report.judgement.position or report.kind == "pad"):
            details["ledger"] = fields.ledger_lines(report, voice)
        if not (report.setup and report.judgement and report.judgement.position):
            return details
        try:
            artist = self._artist(report.setup, report)
            replay = Replay(report, artist, voice)
            details |= {"packed": replay.packed(), "replay": replay, "theme": artist.theme}
            voice.fell_back |= artist.voice.fell_back
        except RuleloomError as error:  # a broken icon or view costs the replay, not the verdict
            return {**details, "trouble": describe_error(error, voice)}
        if any(any(step.scores) for step in replay.steps):
            details["chart"] = Chart([step.scores for step in replay.steps], artist.seats(report.players))
        return details

    def _artist(self, setup: Setup, report: Report) -> Artist:
        if setup not in self._artists:
            if len(self._artists) >= _ARTISTS:
                self._artists.clear()
            self._artists[setup] = Artist(setup, report.voice(self._style.language))
        self._artists[setup].voice.fell_back.clear()
        return self._artists[setup]


def _findings(report: Report) -> list[Finding]:
    """At most _ROWS findings, in the order of their lines. Errors are kept in preference to warnings."""
    kept = sorted(report.findings, key=lambda finding: finding.severity != "error")[:_ROWS]
    return report.findings if len(report.findings) <= _ROWS else sorted(kept, key=lambda finding: finding.line)


def _log(report: Report) -> list[tuple[int, str, list[Finding]]]:
    by_line: dict[int, list[Finding]] = {}
    for finding in _findings(report):
        by_line.setdefault(finding.line, []).append(finding)
    lines = [(number, text) for number, text in report.record.source_lines() if text.strip()] if report.record else []
    return [
        (number, text, by_line.get(number, []))
        for at, (number, text) in enumerate(lines)
        if at < _LOG_LINES or number in by_line
    ]
