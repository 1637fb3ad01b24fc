"""`ruleloom box`: a user's own component values."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ruleloom import box_editor
from ruleloom.box_editor.find_game import locate_box
from ruleloom.box_editor.recorded_games import Edit, RecordedGame, games_near, refuse_if_lost, refuse_if_results_change
from ruleloom.cli import options
from ruleloom.cli.output import print_line
from ruleloom.game.game import Game
from ruleloom.i18n import engine_voice
from ruleloom.i18n.message import Message

_PURPOSES = {
    "new": "write a box to fill in",
    "check": "name each wrong cell, and what is still empty",
    "show": "draw the box, to hold against the real components",
    "lay": "lay a board from the box's tiles",
    "copy": "copy a box, or one of its boards",
    "rename": "rename a box, or one of its boards",
    "delete": "delete a box, or one of its boards, in a way that can be undone",
    "restore": "bring back a deleted box",
    "export": "write a box, or one of its boards, as one file for another club",
    "import": "take in another club's file, as a new box or as a board of yours",
}


def describe(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    commands = {name: actions.add_parser(name, help=text, description=text) for name, text in _PURPOSES.items()}

    def add(names: str, *flags: str, **details: object) -> None:
        for name in names.split():
            commands[name].add_argument(*flags, **details)  # type: ignore[arg-type]

    of_a_box = "check show lay copy rename delete export"
    options.add_game(commands["new"])
    add("import", "file", metavar="FILE", help="what `box export` wrote")
    add("new", "path", metavar="PATH", help="a workbook if it ends in .xlsx, else a folder of CSV files")
    add("check show", "game_argument", nargs="?", metavar="GAME", help="as --game")
    add(of_a_box, "path", metavar="PATH", help="a box's folder or workbook, or `practice`")
    add("import", "path", metavar="PATH", help="the new box, or the box that is to have the board")
    add("restore", "path", metavar="PATH", help="where the box was")
    add("lay", "board", metavar="BOARD", help="a board of the box, or a name for one")
    add("lay", "tiles", nargs="+", metavar="TILE", help='its face, the cell of its middle and its turns: "3B D4 2"')
    add("copy", "name", metavar="NEW", help="the copy's path, or with --board its name")
    add("rename", "name", metavar="NAME")
    add("export", "out", metavar="FILE", help="ending in .xlsx, or with --board in .csv")
    add(f"{of_a_box} import", "--game", help="a game's id or spec folder; by default, the one that the box names")
    add("copy rename delete export", "--board", help="only this board")
    add("import", "--board", help="the name to give the board; by default, the file's")
    add("check", "--players", type=options.at_least(1), metavar="N", help="only what this many players need")
    add("show", "--out", metavar="FILE", help="an .html or .pdf file, or - to print HTML; default: NAME.html")
    add("lay copy rename delete import", "--force", action="store_true", help="even if recorded games are affected")
    for name, command in commands.items():
        options.add_language(command)
        options.add_encoding(command)
        if name in ("new", "show", "export"):
            options.add_force(command)


def run(args: Namespace) -> int:
    if args.action == "new":
        game = options.game_of(args)
        box_editor.new_box(game, args.path, args.lang, force=args.force)
        print_line(game.voice(args.lang).text("boxing.written", path=args.path))
        return 0
    if args.action == "restore":
        print_line(engine_voice(args.lang).text("boxes.restored", path=box_editor.restore_box(args.path)))
        return 0
    names = [name for name in (getattr(args, "game_argument", None), args.game) if name]
    takes_box = args.action == "import" and not args.board and args.file.lower().endswith(".xlsx")
    game, path = locate_box(args.file if takes_box else args.path, names, args.text, args.encoding)
    voice = game.voice(args.lang)
    if args.action == "check":
        audit = box_editor.audit_box(game, path, args.players)
        print("\n".join(audit.lines(voice)))
        return 0 if audit.sound else 2
    if args.action == "show" and args.out == "-":
        print(box_editor.box_html(game, path, args.lang))
    elif args.action == "show":
        out = args.out or f"{path.resolve().stem}.html"
        box_editor.show_box(game, path, out, args.lang, force=args.force)
        print_line(voice.text("boxing.drawn", path=out))
    elif args.action == "export":
        box_editor.export_box(game, path, args.out, args.board, force=args.force)
        print_line(voice.text("boxes.exported", path=args.out))
    elif takes_box:
        box_editor.copy_box(game, path, args.path)
        print_line(voice.text("boxes.copied", path=args.path))
    else:
        games = [] if args.force else games_near(path)
        change = _change_board if args.board or args.action == "import" else _change_box
        print_line(voice.say(change(args, game, path, games)))
    return 0


def _change_box(args: Namespace, game: Game, path: Path, games: list[RecordedGame]) -> Message:
    if args.action == "copy":
        box_editor.copy_box(game, path, args.name)
        return Message("boxes.copied", path=args.name)
    if args.action == "rename":
        refuse_if_lost([used for used in games if used.by_name])
        box_editor.rename_box(game, path, args.name)
        return Message("boxes.renamed", path=args.path, name=args.name)
    refuse_if_lost(games)
    box_editor.delete_box(game, path)
    return Message("boxes.deleted", path=args.path)


def _change_board(args: Namespace, game: Game, path: Path, games: list[RecordedGame]) -> Message:
    edits: dict[str, Edit] = {
        "lay": lambda box: box_editor.lay_board(game, box, args.board, args.tiles),
        "copy": lambda box: box_editor.copy_board(game, box, args.board, args.name),
        "rename": lambda box: box_editor.rename_board(game, box, args.board, args.name),
        "delete": lambda box: box_editor.delete_board(game, box, args.board),
        "import": lambda box: box_editor.import_board(game, box, args.file, args.board),
    }
    refuse_if_results_change(game, path, games, edits[args.action])
    name = edits[args.action](path) or getattr(args, "name", args.board)
    return Message("boxes.board-deleted" if args.action == "delete" else "boxes.board-saved", name=name, path=args.path)
