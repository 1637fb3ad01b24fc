"""`ruleloom notes`: start, check and confirm a translator's own notes."""

from argparse import ArgumentParser, Namespace

from ruleloom.cli import options
from ruleloom.cli.output import print_json, print_line, print_lines, terminal_width
from ruleloom.errors import RuleloomError
from ruleloom.game.game import Game
from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message
from ruleloom.loading import load_game
from ruleloom.notes import confirm_notes, notes_of, start_notes
from ruleloom.translation import answering_voice
from ruleloom.translation.notes_output import notes_json, notes_lines
from ruleloom.translation.session import is_bundled


def describe(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    parsers = {name: actions.add_parser(name, help=text, description=text) for name, (_, text) in _ACTIONS.items()}
    for name, action in parsers.items():
        options.add_game(action)
        optional = "?" if name == "status" else None
        action.add_argument("language", metavar="LANG", nargs=optional, help="the language of the notes")
        options.add_notes(action)
        options.add_encoding(action)
        options.add_answer_language(action)
    parsers["status"].add_argument("--format", choices=("text", "json"), default="text")
    parsers["confirm"].add_argument("ids", nargs="*", metavar="ID", help="of a rule or a section")
    parsers["confirm"].add_argument("--all", action="store_true", help="every note")


def run(args: Namespace) -> int:
    game = load_game(args.game, encoding=args.encoding)
    perform, _ = _ACTIONS[args.action]
    return perform(args, game, answering_voice(game, args.lang))


def _new(args: Namespace, game: Game, voice: Voice) -> int:
    if is_bundled(game) and not args.notes:
        raise RuleloomError(Message("remarks.bundled", game=game.id))
    print_line(voice.text("remarks.started", file=str(start_notes(game, args.language, args.notes))))
    return 0


def _status(args: Namespace, game: Game, voice: Voice) -> int:
    files = notes_of(game, args.language, args.notes)
    if args.format == "json":
        print_json([notes_json(notes, voice) for notes in files])
    else:
        lines = [line for notes in files for line in notes_lines(notes, voice, terminal_width())]
        print_lines(lines or [voice.text("remarks.none", game=game.id)])
    return int(any(notes.problems or notes.stale for notes in files))


def _confirm(args: Namespace, game: Game, voice: Voice) -> int:
    if bool(args.ids) == args.all:
        raise RuleloomError(Message("text.which-entries"))
    remarks = confirm_notes(game, args.language, args.ids or None, args.notes)
    print_line(voice.text("remarks.confirmed", count=len(remarks)))
    return 0


_ACTIONS = {
    "new": (_new, "start the file, with a heading for each section and rule"),
    "status": (_status, "show the faults in the file, and the notes whose rules have changed"),
    "confirm": (_confirm, "say that stale notes are still right"),
}
