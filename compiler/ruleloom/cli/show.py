"""`ruleloom show`: a log's position."""

from argparse import ArgumentParser, Namespace

from ruleloom.cli import options
from ruleloom.reports.position import Position


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("log", metavar="LOG")
    parser.add_argument("--line", type=options.at_least(1), metavar="N", help="stop after this line of the file")
    parser.add_argument("--index", type=options.at_least(1), metavar="K", help="which of the file's games")
    parser.add_argument("--game", metavar="G", help="a bundled game or a spec folder, for a log that names none")
    parser.add_argument("--box", metavar="PATH", help="`practice` or a box's path, in place of the log's own")
    parser.add_argument("--format", choices=("text", "log"), default="text", help="`log` writes a log to go on from")
    options.add_language(parser)
    options.add_encoding(parser)


def run(args: Namespace) -> int:
    position = Position(args.log, args.line, args.index, args.game, args.box, args.text, args.encoding)
    print(position.as_log(args.lang) if args.format == "log" else position.as_text(args.lang), end="")
    return 2 if position.report.verdict == "unreadable" else 0
