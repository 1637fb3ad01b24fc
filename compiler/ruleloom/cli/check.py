"""`ruleloom check`: referee logs."""

import os
import sys
from argparse import ArgumentParser, Namespace
from typing import get_args

from ruleloom.batch.checker import CheckOptions
from ruleloom.cli import options
from ruleloom.cli.progress import ProgressLine
from ruleloom.reports import Run, Style
from ruleloom.reports.style import Kind, kind_for

_STDOUT = 1


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("logs", nargs="+", metavar="LOG_OR_DIR", help="a log, sheet or PGN file, or a folder of them")
    parser.add_argument("--game", metavar="G", help="a bundled game or a spec folder, for logs that name none")
    parser.add_argument("--box", metavar="PATH", help="`practice` or a box's path, in place of the logs' own")
    options.add_language(parser)
    options.add_encoding(parser)
    parser.add_argument("--format", choices=get_args(Kind), help="default: by --out's suffix, or text")
    parser.add_argument("--out", metavar="PATH", help="write the report to this file")
    options.add_force(parser)
    options.add_jobs(parser, "check in N processes")
    parser.add_argument("--ledger", action="store_true", help="add every point and its reason to the JSON")
    parser.add_argument("--no-questions", action="store_true", help="do not search for slips and other editions")


def run(args: Namespace) -> int:
    kind = kind_for(args.out, args.format)
    on_screen = not args.out and sys.stdout.isatty()
    colour = on_screen and os.name == "posix" and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    check_options = CheckOptions(args.game, args.box, args.text, encoding=args.encoding)
    checks = Run(args.logs, check_options, not args.no_questions, args.out or _STDOUT)
    progress = ProgressLine(args.lang) if sys.stderr.isatty() else None
    jobs = args.jobs or min(options.usual_jobs(), checks.useful_jobs)
    report = checks.report(Style(kind, args.lang, args.ledger, colour), jobs, progress)
    try:
        if args.out:
            checks.save(report, args.out, force=args.force)
        elif kind == "csv" and not on_screen:
            sys.stdout.buffer.writelines(text.encode() for text in report)  # as bytes, to keep CSV's line ends
        else:
            sys.stdout.writelines(progress.around(report) if progress and on_screen else report)
    finally:
        if progress:
            progress.clear()
    return checks.status
