from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ruleloom.batch.checker import CheckOptions
from ruleloom.cli import options
from ruleloom.errors import RuleloomError
from ruleloom.files import write_file
from ruleloom.i18n.message import Message
from ruleloom.reports import Run, Style
from ruleloom.reports.style import Kind

if TYPE_CHECKING:
    from ruleloom.cli.progress import ProgressLine

_BY_SUFFIX: dict[str, Kind] = {".json": "json", ".jsonl": "json", ".csv": "csv", ".html": "html", ".htm": "html"}
_NOT_TEXT = (".xlsx", ".xlsm", ".xls", ".ods", ".pdf", ".docx", ".doc")
_STDOUT = 1


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("logs", nargs="+", metavar="LOG_OR_DIR", help="a log, sheet or PGN file, or a folder of them")
    parser.add_argument("--game", metavar="G", help="a bundled game or a spec folder, for logs that name none")
    parser.add_argument("--box", metavar="PATH", help="`practice` or a box's path, in place of the logs' own")
    options.add_language(parser)
    options.add_encoding(parser)
    parser.add_argument("--format", choices=["text", "json", "csv", "html"], help="default: by --out's suffix, or text")
    parser.add_argument("--out", metavar="PATH", help="write the report to this file")
    options.add_force(parser)
    parser.add_argument("--jobs", type=options.at_least(1), default=1, metavar="N", help="check in N processes")
    parser.add_argument("--ledger", action="store_true", help="add every point and its reason to the JSON")
    parser.add_argument("--no-questions", action="store_true", help="do not search for slips and other editions")


def run(args: Namespace) -> int:
    suffix = os.path.splitext(args.out or "")[1].lower()
    if suffix in _NOT_TEXT:
        raise RuleloomError(Message("report.out-kind", suffix=suffix), args.out)
    kind = args.format or _BY_SUFFIX.get(suffix, "text")
    on_screen = not args.out and sys.stdout.isatty()
    colour = on_screen and os.name == "posix" and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    checks = Run(
        args.logs,
        CheckOptions(args.game, args.box, args.text, encoding=args.encoding),
        not args.no_questions,
        args.out or _STDOUT,
    )
    if args.out and checks.reads(args.out):
        raise RuleloomError(Message("report.out-is-log"), args.out)
    progress = None
    if sys.stderr.isatty():
        from ruleloom.cli.progress import ProgressLine

        progress = ProgressLine(args.lang)
    report = checks.report(Style(kind, args.lang, args.ledger, colour), args.jobs, progress)
    try:
        if args.out:
            write_file(args.out, (text.encode("utf-8", "backslashreplace") for text in report), force=args.force)
        elif kind == "csv" and not on_screen:
            sys.stdout.buffer.writelines(text.encode() for text in report)  # its line ends are its own
        else:
            sys.stdout.writelines(_around(progress, report) if progress and on_screen else report)
    finally:
        if progress:
            progress.clear()
    return checks.status


def _around(progress: ProgressLine, report: Iterator[str]) -> Iterator[str]:
    for text in report:
        progress.clear()
        yield text
        if text.endswith("\n"):
            progress.draw()
