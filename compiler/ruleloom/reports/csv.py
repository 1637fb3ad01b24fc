"""A report as CSV: one row for each game."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ruleloom.batch.report import FREE_TEXT
from ruleloom.files import csv_bytes
from ruleloom.i18n import Voice, engine_voice
from ruleloom.referee.findings import Finding
from ruleloom.reports import fields
from ruleloom.reports.review import Review
from ruleloom.reports.spool import Spool
from ruleloom.reports.style import Style
from ruleloom.strings import printable
from ruleloom.version import __version__

Cells = list[object]
GameCells = tuple[Cells, Cells, Cells]  # before the players', the players' own, and after
_BEFORE = ("report.file", "report.number", "log.game", "report.verdict", "report.winners")
_QUESTIONS = ("report.ask-mattered", "report.ask-slip", "report.ask-reading")
_SETTINGS = ("variant", "edition", "readings", "box", "board")
_AFTER = (
    *("report.line", "report.rule-id", "report.findings", *_QUESTIONS, "report.title"),
    *(f"log.{key}" for key in (*FREE_TEXT, *_SETTINGS)),
    *("report.remarks", "report.fingerprints"),
)
_CELL = 32_000  # characters; Excel spills a longer cell into the rows below
_ROWS_AT_A_TIME = 200


class CsvFormat:
    def __init__(self, style: Style) -> None:
        self._language = style.language

    def piece(self, review: Review) -> GameCells:
        report = review.report
        voice = report.voice(self._language)
        chosen, about = fields.settings(report, voice), report.about
        winners = voice.say(report.winners) if report.winners else ""
        verdict = voice.text(f"report.{report.verdict}")
        before = [fields.file_of(report), report.index, chosen.get("game", ""), verdict, winners]
        scores = report.scores
        players = [cell for name in report.players for cell in (name, scores.get(name, ""))] if report.setup else []
        error = report.first_error
        answers = {
            answer.question: "\n".join(filter(None, [answer.text, *answer.items])) for answer in review.answers(voice)
        }
        remarks = [fields.waiting(report, voice), *map(voice.say, report.unchecked), *fields.warnings(report, voice)]
        after = [
            *([error.line, error.rule] if error else ["", ""]),
            "\n".join(_finding(finding, voice) for finding in report.findings),
            *(answers.get(voice.text(question), "") for question in _QUESTIONS),
            *(about.get(key, "") for key in ("title", *FREE_TEXT)),
            *(chosen.get(key, "") for key in _SETTINGS),
            "\n".join(filter(None, [*remarks, *fields.fallback_note(voice, self._language)])),
            " · ".join(fields.fingerprints(report, voice)),
            __version__,
        ]
        return _safe(before), _safe(players), _safe(after)

    def report(self, pieces: Iterable[GameCells]) -> Iterator[str]:
        rows = self.rows(pieces)
        yield csv_bytes([next(rows)]).decode()
        while batch := list(islice(rows, _ROWS_AT_A_TIME)):
            yield csv_bytes(batch).decode("utf-8-sig")

    def rows(self, pieces: Iterable[GameCells]) -> Iterator[Cells]:
        """The headings, and then the games."""
        spool, widest = Spool(), 0
        for piece in pieces:
            spool.append(piece)
            widest = max(widest, len(piece[1]))
        say = engine_voice(self._language).text
        players = [say(f"report.nth-{part}", number=n + 1) for n in range(widest // 2) for part in ("player", "score")]
        # batch/discovery.py recognises a saved report by its last heading.
        yield [*(say(id, count=1) for id in _BEFORE), *players, *map(say, _AFTER), "ruleloom"]
        for before, player_cells, after in spool.drain():
            yield [*before, *player_cells, *[""] * (widest - len(player_cells)), *after]


def _finding(finding: Finding, voice: Voice) -> str:
    place, kind = voice.text("report.at-line", line=finding.line), voice.text(f"report.{fields.kind_of(finding)}")
    parts = [finding.event, voice.say(finding.message), *fields.explanation(finding, voice)]
    return f"{place}: {kind} [{finding.rule}] " + " | ".join(filter(None, parts))


def _safe(cells: Sequence[object]) -> Cells:
    return [_text(cell) if isinstance(cell, str) else cell for cell in cells]


def _text(text: str) -> str:
    text = "\n".join(map(printable, text.split("\n")))
    return text if len(text) <= _CELL else text[:_CELL] + "…"
