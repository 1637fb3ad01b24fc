"""`ruleloom simulate`: random legal logs."""

from argparse import ArgumentParser, Namespace

from ruleloom.cli import options
from ruleloom.play.simulate import simulated_logs
from ruleloom.referee.box_validation import lay_out


def describe(parser: ArgumentParser) -> None:
    options.add_game(parser)
    parser.add_argument("--seed", type=int, default=1, metavar="N")
    parser.add_argument("--games", type=options.at_least(1), default=1, metavar="K")
    parser.add_argument("--terse", action="store_true", help="leave forced steps unwritten")
    options.add_table(parser)
    options.add_language(parser)
    options.add_encoding(parser)


def run(args: Namespace) -> int:
    setup = lay_out(options.settings_of(args), args.box, args.board)
    for log in simulated_logs(setup, args.seed, args.games, args.lang, args.terse):
        print(log)
    return 0
