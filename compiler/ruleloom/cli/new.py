"""`ruleloom new`: start a game or copy one."""

import os
import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ruleloom.authoring import copy_game
from ruleloom.cli import options
from ruleloom.cli.output import print_line
from ruleloom.i18n import engine_voice
from ruleloom.loading import bundled_games
from ruleloom.strings import fold


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="the folder to make")
    parser.add_argument("--from", dest="game", metavar="GAME", help="a game to copy, in place of the skeleton")
    options.add_answer_language(parser)
    options.add_force(parser)


def run(args: Namespace) -> int:
    voice = engine_voice(args.lang)
    paths = copy_game(args.folder, args.game, force=args.force)
    folder = str(args.folder)
    # A bare id always means the bundled game.
    if fold(folder) in bundled_games() or folder.startswith("-"):
        folder = os.path.join(os.curdir, folder)
    print_line(voice.text("authoring.made", count=len(paths), folder=folder))
    commands = [["compile", folder], ["build", folder]]
    if (args.folder / "logs").is_dir():
        commands.insert(1, ["check", os.path.join(folder, "logs")])
    for command in commands:
        print_line(f"  ruleloom {shlex.join(command)}")
    return 0
