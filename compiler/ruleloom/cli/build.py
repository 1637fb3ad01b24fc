"""ruleloom build"""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from ruleloom.cli import options
from ruleloom.errors import RuleloomError, describe_error
from ruleloom.i18n import engine_voice
from ruleloom.i18n.message import Message
from ruleloom.loading import bundled_games, load_game
from ruleloom.printing.build import BuildResult, build, ready_made
from ruleloom.strings import printable


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("games", nargs="*", metavar="GAME", help="ids or spec folders (default: every bundled game)")
    parser.add_argument("--out", default="output", metavar="DIR", help="each game gets a folder here (default: output)")
    parser.add_argument(
        "--ready-made", action="store_true", help="only print the aids, summaries and score sheets, to hand on"
    )
    parser.add_argument("--lang", default="en", metavar="L", help="the language in which the command answers")
    options.add_force(parser)


def _steps(args: Namespace) -> Iterator[BuildResult]:
    """A game that does not compile does not stop the others."""
    built: dict[str, Path] = {}
    for name in dict.fromkeys(args.games or bundled_games()):
        try:
            game = load_game(name)
            if built.setdefault(game.id, game.folder) != game.folder:
                raise RuleloomError(Message("build.same-id", id=game.id, other=str(built[game.id])))
            yield from (ready_made if args.ready_made else build)(game, Path(args.out, game.id), force=args.force)
        except RuleloomError as error:
            yield BuildResult(Path(name), Message("build.failed"), error)


def run(args: Namespace) -> int:
    voice = engine_voice(args.lang)
    failures: list[BuildResult] = []
    for step in _steps(args):
        print(printable(f"{step.path}: {voice.say(step.outcome)}"), flush=True)
        if step.error:
            print(describe_error(step.error, voice), file=sys.stderr, flush=True)
        failures += [step] * bool(step.error or step.wrong_verdict)
    print(printable(voice.text("build.faults" if failures else "build.done", count=len(failures), folder=args.out)))
    return 2 if any(step.error for step in failures) else 1 if failures else 0
