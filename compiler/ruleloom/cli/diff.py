"""`ruleloom diff`: what a change to a game touches."""

from __future__ import annotations

import json
import shutil
from argparse import ArgumentParser, Namespace

from ruleloom.cli.options import add_encoding
from ruleloom.diff.compare import compare
from ruleloom.diff.output import comparison_json, comparison_lines
from ruleloom.loading import load_game
from ruleloom.strings import printable
from ruleloom.translation import answering_voice


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD", help="a bundled game's id, or the path of a spec folder")
    parser.add_argument("new", metavar="NEW", help="the changed version")
    parser.add_argument("logs", nargs="*", metavar="LOG", help="logs or folders to referee under both")
    parser.add_argument("--box", metavar="PATH", help="a box to stand in for the one that each log names")
    add_encoding(parser)
    parser.add_argument("--lang", default="en", metavar="L", help="the language in which the command answers")
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(args: Namespace) -> int:
    old, new = load_game(args.old, encoding=args.encoding), load_game(args.new, encoding=args.encoding)
    voice = answering_voice(new, args.lang)
    found = compare(old, new, args.logs, args.box)
    if args.format == "json":
        print(json.dumps(comparison_json(found, voice), ensure_ascii=False, indent=1))
    else:
        for line in comparison_lines(found, voice, shutil.get_terminal_size((110, 24)).columns):
            print(printable(line))
    return 2 if found.unreadable else 0
