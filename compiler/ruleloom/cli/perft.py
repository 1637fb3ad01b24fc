"""`ruleloom perft`: count the sequences of events."""

from argparse import ArgumentParser, Namespace

from ruleloom.cli import options
from ruleloom.play.perft import count_sequences
from ruleloom.referee.box_validation import lay_out


def describe(parser: ArgumentParser) -> None:
    options.add_game(parser)
    parser.add_argument("depth", type=options.at_least(0), metavar="DEPTH")
    options.add_table(parser)
    options.add_encoding(parser)


def run(args: Namespace) -> int:
    print(count_sequences(lay_out(options.settings_of(args), args.box, args.board), args.depth))
    return 0
