"""`ruleloom box`: a user's own component values."""

from argparse import ArgumentParser, Namespace

from ruleloom import box_editor
from ruleloom.box_editor.find_game import locate_box
from ruleloom.cli import options
from ruleloom.cli.output import print_line

_PURPOSES = {
    "new": "write a box to fill in",
    "check": "name each wrong cell, and what is still empty",
    "show": "draw the box, to hold against the real components",
}


def describe(parser: ArgumentParser) -> None:
    commands = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    new, check, show = (commands.add_parser(name, help=text, description=text) for name, text in _PURPOSES.items())
    options.add_game(new)
    new.add_argument("path", metavar="PATH", help="a workbook if it ends in .xlsx, else a folder of CSV files")
    for command in (check, show):
        command.add_argument("game_argument", nargs="?", metavar="GAME", help="as --game")
        command.add_argument("path", metavar="PATH", help="a box's folder or workbook, or `practice`")
        command.add_argument("--game", help="a game's id or spec folder; by default, the one that the box names")
    show.add_argument("--out", metavar="FILE", help="an .html or .pdf file, or - to print HTML; default: NAME.html")
    for command in (new, check, show):
        options.add_language(command)
        options.add_encoding(command)
    options.add_force(new)
    options.add_force(show)


def run(args: Namespace) -> int:
    if args.action == "new":
        game = options.game_of(args)
        box_editor.new_box(game, args.path, args.lang, force=args.force)
        print_line(game.voice(args.lang).text("boxing.written", path=args.path))
        return 0
    names = [name for name in (args.game_argument, args.game) if name]
    game, path = locate_box(args.path, names, args.text, args.encoding)
    voice = game.voice(args.lang)
    if args.action == "check":
        audit = box_editor.audit_box(game, path)
        print("\n".join(audit.lines(voice)))
        return 0 if audit.sound else 2
    if args.out == "-":
        print(box_editor.box_html(game, path, args.lang))
    else:
        out = args.out or f"{path.resolve().stem}.html"
        box_editor.show_box(game, path, out, args.lang, force=args.force)
        print_line(voice.text("boxing.drawn", path=out))
    return 0
