"""`ruleloom text`: start, export, import, check and proof a translation."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import AbstractContextManager, nullcontext

from ruleloom.cli.options import add_answer_language, add_encoding, add_force, add_game, add_notes
from ruleloom.cli.output import print_json, print_line, print_lines, terminal_width
from ruleloom.errors import RuleloomError, describe_error
from ruleloom.files import Source
from ruleloom.game.game import Game
from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message
from ruleloom.loading import load_game
from ruleloom.notes import notes_of
from ruleloom.translation import (
    STATES,
    Translation,
    answering_voice,
    commands,
    export_file,
    find_replacements,
    import_file,
    remove_language,
    start_language,
    text_output,
)
from ruleloom.translation.notes_output import notes_json, notes_lines


def describe(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    parsers = {name: actions.add_parser(name, help=text, description=text) for name, (_, text) in _ACTIONS.items()}
    for name, action in parsers.items():
        add_game(action)
        add_encoding(action)
        optional = "?" if name in ("status", "lint") else None
        action.add_argument(
            "language", metavar="LANG", nargs=optional, help="the translation's language: de, zh-Hant, Japanese, ..."
        )
        add_answer_language(action)
        if name != "remove":
            action.add_argument("--text", action="append", default=[], metavar="FILE", help="work on this overlay")
    for name in ("status", "lint"):
        parsers[name].add_argument("--format", choices=("text", "json"), default="text")
    add_notes(parsers["status"])
    parsers["status"].add_argument("--missing", action="store_true", help="list the missing entries too")
    parsers["export"].add_argument("--out", required=True, metavar="FILE", help="ending in .xlsx, .po or .csv")
    parsers["export"].add_argument("--todo", action="store_true", help="only the missing and the stale entries")
    parsers["export"].add_argument("--beside", metavar="LANG", help="show this finished language next to the English")
    parsers["import"].add_argument("file", metavar="FILE")
    parsers["replace"].add_argument("old", metavar="OLD")
    parsers["replace"].add_argument("new", metavar="NEW")
    for name in ("import", "replace"):
        parsers[name].add_argument("--dry-run", action="store_true", help="show what would change, and change nothing")
    for name in ("confirm", "review"):
        parsers[name].add_argument(
            "ids", nargs="*", metavar="ID", help="an entry's id, or a rule's for all its entries"
        )
        parsers[name].add_argument("--all", action="store_true", help="every entry that can be")
    parsers["review"].add_argument("--undo", action="store_true", help="take the mark away")
    parsers["lint"].add_argument("--file", metavar="PATH", help="check a plain text, or a folder of them, instead")
    parsers["lint"].add_argument("--quick", action="store_true", help="do not lay out the cards")
    parsers["lint"].add_argument("--size", help="try the aids on this size of card instead of their own")
    parsers["proof"].add_argument("--all", action="store_true", help="with every message that ruleloom itself brings")
    parsers["proof"].add_argument("--out", metavar="FILE", help="a PDF, or a page if it ends in .html")
    for name in ("export", "proof"):
        add_force(parsers[name])


def run(args: Namespace) -> int:
    game = load_game(args.game, encoding=args.encoding)
    perform, _ = _ACTIONS[args.action]
    return perform(args, game, answering_voice(game, args.lang))


def _named_by_path(args: Namespace) -> bool:
    return any(mark in args.game for mark in "/\\.")


def _writable(args: Namespace, game: Game) -> AbstractContextManager[Translation]:
    return commands.editing(game, args.language, args.text, allow_bundled=_named_by_path(args))


def _new(args: Namespace, game: Game, voice: Voice) -> int:
    with _writable(args, game):  # refuses a bundled game
        translation = start_language(game, args.language, args.text[-1] if args.text else None)
    missing = len(translation.items("missing"))
    print_line(voice.text("text.created", file=translation.name, missing=missing))
    return 0


def _status(args: Namespace, game: Game, voice: Voice) -> int:
    translations = commands.translations_of(game, args.language, args.text)
    files = notes_of(game, args.language, args.notes)
    if args.format == "json":
        notes = {notes.language: notes_json(notes, voice) for notes in files}
        print_json([{**text_output.status_json(one), "notes": notes.get(one.language)} for one in translations])
        return 0
    for translation in translations:
        list_stale = bool(args.language or args.text)
        print_lines(text_output.status_lines(translation, voice, terminal_width(), list_stale, args.missing))
    print_lines(line for notes in files for line in notes_lines(notes, voice, terminal_width()))
    print_lines(text_output.unread_files(game, voice))
    if not translations:
        print_line(voice.text("text.only-english", game=game.id))
    return 0


def _export(args: Namespace, game: Game, voice: Voice) -> int:
    translation = commands.open_to_read(game, args.language, args.text)
    only = STATES[1:] if args.todo else STATES
    export_file(translation, args.out, voice, only, args.force, args.beside)
    print_line(
        voice.text("text.exported", file=args.out, entries=sum(item.state in only for item in translation.items()))
    )
    return 0


def _import(args: Namespace, game: Game, voice: Voice) -> int:
    source = Source(args.file, encoding=args.encoding)
    if args.dry_run:
        translation = Translation(game, args.language, args.text)
        merged = import_file(translation, source)
    else:
        with _writable(args, game) as translation:
            merged = commands.import_and_save(translation, source)
    print_lines(text_output.import_lines(translation, merged, voice, saved=not args.dry_run))
    for error in merged.unknown:
        print(describe_error(error, voice), file=sys.stderr)
    return 1 if merged.unknown else 0


def _replace(args: Namespace, game: Game, voice: Voice) -> int:
    opened = nullcontext(Translation(game, args.language, args.text)) if args.dry_run else _writable(args, game)
    with opened as translation:
        replacements = find_replacements(translation.require_started(), args.old, args.new)
        if not args.dry_run:
            commands.replace_and_save(translation, replacements)
    print_lines(text_output.replacement_lines(replacements, voice, saved=not args.dry_run))
    return 0


def _remove(args: Namespace, game: Game, voice: Voice) -> int:
    if not _named_by_path(args):
        commands.require_own(game)
    for kept in remove_language(game, args.language):
        print_line(voice.text("editor.removed-file", file=str(kept.file)))
    return 0


def _named_entries(args: Namespace) -> list[str] | None:
    if bool(args.ids) == args.all:
        raise RuleloomError(Message("text.which-entries"))
    return args.ids or None


def _confirm(args: Namespace, game: Game, voice: Voice) -> int:
    with _writable(args, game) as translation:
        items = commands.confirm_and_save(translation.require_started(), _named_entries(args))
    faulty = [item for item in items if item.state == "stale"]
    print_lines(text_output.fault_lines(translation, faulty, voice))
    print_line(voice.text("text.confirmed-count", entries=len(items) - len(faulty)))
    return 1 if faulty else 0


def _review(args: Namespace, game: Game, voice: Voice) -> int:
    with _writable(args, game) as translation:
        items = commands.review_and_save(translation.require_started(), _named_entries(args), not args.undo)
    print_line(voice.text("text.unreviewed-count" if args.undo else "text.reviewed-count", entries=len(items)))
    return 0


def _lint(args: Namespace, game: Game, voice: Voice) -> int:
    if args.file:
        problems = commands.lint_path(game, args.language or "en", args.file, args.text)
    else:
        from ruleloom.printing import can_typeset

        printed = not args.quick and can_typeset()
        if not (printed or args.quick):
            print(voice.text("lint.no-pango"), file=sys.stderr)
        problems = commands.lint_all(commands.translations_of(game, args.language, args.text), printed, args.size)
    if args.format == "json":
        print_json([text_output.problem_json(problem, voice) for problem in problems])
    else:
        print_lines(text_output.lint_lines(problems, voice))
    return 1 if problems else 0


def _proof(args: Namespace, game: Game, voice: Voice) -> int:
    from ruleloom.translation.proof import write_proof

    translation = commands.open_to_read(game, args.language, args.text).require_started()
    out = args.out or f"{game.id}.proof.{translation.language}.pdf"
    write_proof(translation, out, voice, args.force, args.all)
    print_line(out)
    return 0


_ACTIONS = {
    "new": (_new, "start a language in your own copy of a game, or an overlay with --text"),
    "status": (_status, "count done, missing and stale entries, and show what changed"),
    "export": (_export, "write an XLSX, PO or CSV file for a translator"),
    "import": (_import, "merge a translator's XLSX, PO or CSV file"),
    "replace": (_replace, "replace some words in every translation"),
    "remove": (_remove, "remove a language; `ruleloom restore` brings it back"),
    "confirm": (_confirm, "say that stale entries are still right"),
    "review": (_review, "mark entries as reviewed"),
    "lint": (_lint, "find faults in a translation, or departures from the glossary in any text"),
    "proof": (_proof, "print English and translation side by side, with the cards"),
}
