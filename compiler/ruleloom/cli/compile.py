"""`ruleloom compile`: check a spec and write what it compiles to."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ruleloom import resources
from ruleloom.authoring import write_compiled
from ruleloom.cli import options
from ruleloom.i18n import engine_voice
from ruleloom.strings import printable


def describe(parser: ArgumentParser) -> None:
    options.add_game(parser)
    parser.add_argument("--out", type=Path, metavar="DIR", help="where to write; by default output/GAME/")
    options.add_language(parser)
    options.add_force(parser)


def run(args: Namespace) -> int:
    game = options.game_of(args)
    # Printing is slow to import, and the bundled games are known to be sound.
    if game.folder.parent != resources.SPECS:
        from ruleloom.printing.spec_checks import check_printable

        check_printable(game)
    paths = write_compiled(game, args.out or Path("output", game.id), force=args.force)
    rules, examples = len(game.rules["rules"]), len(game.rules["examples"])
    print(engine_voice(args.lang).text("authoring.compiled", game=game.id, rules=rules, examples=examples))
    for path in paths:
        print(f"  {printable(str(path))}")
    return 0
