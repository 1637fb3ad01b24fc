"""`ruleloom rule`: find the rules that answer a question."""

import json
import sys
from argparse import ArgumentParser, Namespace

from ruleloom.cli import options
from ruleloom.cli.output import print_lines
from ruleloom.i18n.message import Message
from ruleloom.rule_search import find_rules
from ruleloom.rule_search.search import better_variant


def describe(parser: ArgumentParser) -> None:
    options.add_game(parser)
    parser.add_argument("words", nargs="+", metavar="WORDS", help="the question, in any of the game's languages")
    parser.add_argument("--most", type=options.at_least(1), default=5, metavar="N", help="how many rules to show")
    parser.add_argument("--format", choices=["text", "json"], default="text")
    options.add_settings(parser)
    options.add_language(parser)
    options.add_notes(parser)
    options.add_encoding(parser)


def run(args: Namespace) -> int:
    game = options.game_of(args)
    table = {"players": args.players, "variant": args.variant, "edition": args.edition, "readings": dict(args.reading)}
    rules = find_rules(game, " ".join(args.words), args.lang, most=args.most, notes=args.notes, **table)
    for rule in rules:
        if args.format == "json":
            print(json.dumps(rule._asdict(), ensure_ascii=False))
        else:
            lines = filter(None, [*rule.sentences, *rule.examples, *rule.readings, rule.source])
            print_lines(
                [f"{rule.title} [{rule.rule}]" if rule.rule else rule.title, *(f"  {line}" for line in lines), ""]
            )
    if not rules:
        print(game.voice(args.lang).text("search.none"), file=sys.stderr)
    settings = game.settings(args.players, args.variant, args.edition, dict(args.reading))
    if args.format == "text" and not args.variant and (other := better_variant(settings, " ".join(args.words))):
        advice = Message("search.other-variant", variant=Message(f"variant.{other}"))
        print(game.voice(args.lang).say(advice), f"--variant {other}", file=sys.stderr)
    return 0 if rules else 1
