"""`ruleloom diff`: what a change to a game touches."""

from argparse import ArgumentParser, Namespace

from ruleloom.cli import options
from ruleloom.cli.output import print_json, print_lines, terminal_width
from ruleloom.diff.compare import compare
from ruleloom.diff.output import comparison_json, comparison_lines
from ruleloom.loading import load_game
from ruleloom.translation import answering_voice


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD", help="a bundled game's id, or the path of a spec folder")
    parser.add_argument("new", metavar="NEW", help="the changed version")
    parser.add_argument("logs", nargs="*", metavar="LOG", help="logs or folders to referee under both")
    parser.add_argument("--box", metavar="PATH", help="a box to stand in for the one that each log names")
    options.add_notes(parser)
    options.add_encoding(parser)
    options.add_answer_language(parser)
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(args: Namespace) -> int:
    old, new = load_game(args.old, encoding=args.encoding), load_game(args.new, encoding=args.encoding)
    voice = answering_voice(new, args.lang)
    comparison = compare(old, new, args.logs, args.box, args.notes)
    if args.format == "json":
        print_json(comparison_json(comparison, voice))
    else:
        print_lines(comparison_lines(comparison, voice, terminal_width()))
    return 2 if comparison.unreadable else 0
