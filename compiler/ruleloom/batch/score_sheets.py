"""Rewrites a typed-in score sheet as an ordinary log, and names the cell in each finding about it."""

from collections.abc import Sequence
from contextlib import suppress

from ruleloom.batch.report import Report, cause_of
from ruleloom.errors import RuleloomError
from ruleloom.game.setup import Setup
from ruleloom.game.sheet_form import SheetForm
from ruleloom.i18n.message import Message
from ruleloom.logs import Reader, ReadProblem, Record
from ruleloom.logs.body import MAX_PROBLEMS
from ruleloom.logs.formats.score_sheet import CellLine
from ruleloom.referee.findings import VERDICTS, Finding
from ruleloom.referee.score_sheets.cells import CellFinder
from ruleloom.referee.score_sheets.doubts import SheetLog
from ruleloom.referee.score_sheets.spelling import Speller

_EMPTY_BOXES = {
    "setup.no-players": "sheet.no-players",
    "setup.which-box": "sheet.which-box",
    "formats.which-board": "sheet.which-board",
}


def write_out(record: Record, setup: Setup, reader: Reader, names: Sequence[str]) -> None:
    """Add a line to the record for each event of its score sheet, in the order of play."""
    try:
        finder = CellFinder(SheetForm(setup.settings), reader, names, record.score_sheet or [])
    except RuleloomError as error:
        record.problems.append(ReadProblem(record.line, cause_of(error)))
        return
    speller, problems = Speller(setup, reader, names), finder.problems
    spelt: dict[str, list[str]] = {}
    for cell in (cell for group in finder.groups for cell in group.cells):
        lines = speller.lines(cell) if len(problems) < MAX_PROBLEMS else []
        if isinstance(lines, Message):
            problems.append(ReadProblem(cell.line, lines))
        spelt[cell.line.cell] = [] if isinstance(lines, Message) else lines
    record.problems += problems[:MAX_PROBLEMS]
    cells = (cell for group in finder.groups for cell in group.in_order())
    written = [(cell.line, line) for cell in cells for line in spelt[cell.line.cell]]
    if not record.problems:
        with suppress(RuleloomError):  # a fault of the spec, which is reported when the game is judged
            log = SheetLog(setup, reader, names, finder.groups, spelt)
            written, record.doubt = log.lines, log.doubt and (log.doubt.line, log.doubt.message, log.doubt.event)
    record.numbers = [*record.numbers, *(number for number, _ in written)]
    record.typed = [*record.typed, *(line for _, line in written)]
    record.body = [*record.body, *(line for _, line in written)]


def name_cells(report: Report, record: Record) -> None:
    """Put the findings in the order of play, which is not that of the rows, and say the cell in each."""
    findings = sorted(report.findings, key=lambda finding: finding.entry or 0)
    if record.doubt and report.judgement:
        line, message, event = record.doubt
        findings.append(Finding(line, "error", "sheet-gap", message, "undecided", event))
        report.verdict = min(report.verdict, "undecided", key=VERDICTS.index)
    report.findings = [
        finding._replace(message=Message("sheet.in-cell", cell=finding.line.cell, cause=_for_a_sheet(finding.message)))
        if isinstance(finding.line, CellLine)
        else finding
        for finding in findings
    ]


def _for_a_sheet(message: Message) -> Message:
    """A log lacks a line where a sheet has an empty box."""
    return Message(_EMPTY_BOXES[message.id], **message.values) if message.id in _EMPTY_BOXES else message
