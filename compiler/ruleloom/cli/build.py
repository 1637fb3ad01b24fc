"""`ruleloom build`: compile games, referee their example logs and print their documents."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ruleloom.cli import options
from ruleloom.cli.output import print_line
from ruleloom.errors import describe_error
from ruleloom.i18n import engine_voice
from ruleloom.printing.build import BuildResult, build_games
from ruleloom.strings import printable


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("games", nargs="*", metavar="GAME", help="ids or spec folders (default: every bundled game)")
    parser.add_argument("--out", default="output", metavar="DIR", help="each game gets a folder here (default: output)")
    parser.add_argument("--ready-made", action="store_true", help="only print what players and referees are handed")
    options.add_jobs(parser, "print in N processes")
    options.add_answer_language(parser)
    options.add_force(parser)


def run(args: Namespace) -> int:
    voice = engine_voice(args.lang)
    failures: list[BuildResult] = []
    jobs = args.jobs or options.usual_jobs()
    steps = build_games(args.games, Path(args.out), only_ready_made=args.ready_made, force=args.force, jobs=jobs)
    for step in steps:
        print(printable(f"{step.path}: {voice.say(step.outcome)}"), flush=True)
        if step.error:
            print(describe_error(step.error, voice), file=sys.stderr, flush=True)
        if step.error or step.wrong_verdict:
            failures.append(step)
    print_line(voice.text("build.faults" if failures else "build.done", count=len(failures), folder=args.out))
    if any(step.error for step in failures):
        return 2
    return 1 if failures else 0
