from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace

from ruleloom.checking.checker import Checker, Options
from ruleloom.cli import options
from ruleloom.files import Source
from ruleloom.referee.findings import Verdict, exit_status


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("logs", nargs="+", metavar="LOG_OR_DIR")
    parser.add_argument("--game", metavar="G")
    parser.add_argument("--box", metavar="PATH")
    parser.add_argument("--format", choices=["json"], default="json")
    options.add_language(parser)


def run(args: Namespace) -> int:
    checker = Checker(Options(args.game, args.box, args.text))
    verdicts: set[Verdict] = set()
    for log in args.logs:
        for report in checker.check(Source(log)):
            verdicts.add(report.verdict)
            print(json.dumps(report.as_json(args.lang), ensure_ascii=False))
    return exit_status(verdicts)
