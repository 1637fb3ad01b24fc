"""`ruleloom text`: start, export, import, check and proof a translation."""

from __future__ import annotations

import json
import os
import shutil
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from ruleloom.cli.options import add_encoding, add_force, add_game
from ruleloom.errors import RuleloomError, describe_error
from ruleloom.files import Source
from ruleloom.game.game import Game
from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message
from ruleloom.loading import load_game
from ruleloom.strings import printable
from ruleloom.translation import (
    STATES,
    Translation,
    answering_voice,
    export_file,
    import_file,
    lint,
    lint_file,
    start_language,
    text_output,
)

_PLAIN = (".txt", ".md")
_ACTIONS = {
    "new": "start a language in your own copy of a game, or an overlay with --text",
    "status": "count done, missing and stale entries, and show what changed",
    "export": "write an XLSX, PO or CSV file for a translator",
    "import": "merge a translator's XLSX, PO or CSV file",
    "confirm": "say that stale entries are still right",
    "review": "mark entries as reviewed",
    "lint": "find faults in a translation, or departures from the glossary in any text",
    "proof": "print English and translation side by side, with the cards",
}


def describe(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    each = {name: actions.add_parser(name, help=text, description=text) for name, text in _ACTIONS.items()}
    for name, one in each.items():
        add_game(one)
        add_encoding(one)
        optional = "?" if name in ("status", "lint") else None
        one.add_argument(
            "language", metavar="LANG", nargs=optional, help="the translation's language: de, zh-Hant, ..."
        )
        one.add_argument("--lang", default="en", metavar="L", help="the language in which the command answers")
        one.add_argument("--text", action="append", default=[], metavar="FILE", help="work on this overlay instead")
    for name in ("status", "lint"):
        each[name].add_argument("--format", choices=("text", "json"), default="text")
    each["status"].add_argument("--missing", action="store_true", help="list the missing entries too")
    each["export"].add_argument("--out", required=True, metavar="FILE", help="ending in .xlsx, .po or .csv")
    each["export"].add_argument("--todo", action="store_true", help="only the missing and the stale entries")
    each["import"].add_argument("file", metavar="FILE")
    each["import"].add_argument("--dry-run", action="store_true", help="show what would change, and change nothing")
    for name in ("confirm", "review"):
        each[name].add_argument("ids", nargs="*", metavar="ID", help="an entry's id, or a rule's for all its entries")
        each[name].add_argument("--all", action="store_true", help="every entry that can be")
    each["review"].add_argument("--undo", action="store_true", help="take the mark away")
    each["lint"].add_argument("--file", metavar="PATH", help="check a plain text, or a folder of them, instead")
    each["lint"].add_argument("--quick", action="store_true", help="do not lay out the cards")
    each["lint"].add_argument("--size", help="try the aids on this size of card instead of their own")
    each["proof"].add_argument("--all", action="store_true", help="with every message that ruleloom itself brings")
    each["proof"].add_argument("--out", metavar="FILE", help="a PDF, or a page if it ends in .html")
    for name in ("export", "proof"):
        add_force(each[name])


def run(args: Namespace) -> int:
    game = load_game(args.game, encoding=args.encoding)
    voice = answering_voice(game, args.lang)
    actions = {"new": _new, "status": _status, "export": _export, "import": _import, "lint": _lint, "proof": _proof}
    return actions.get(args.action, _mark)(args, game, voice)


def _say(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line))


def _writable(args: Namespace, game: Game) -> Translation:
    translation = Translation(game, args.language, args.text)
    if translation.is_bundled and not any(mark in args.game for mark in "/\\."):
        raise RuleloomError(Message("text.bundled", game=game.id, folder=str(game.folder)))
    return translation


def _readable(args: Namespace, game: Game, language: str) -> Translation:
    for path in args.text:
        Source(path).head()  # only a command that writes may name an overlay that is not there yet
    return Translation(game, language, args.text)


def _chosen(args: Namespace, game: Game) -> list[Translation]:
    """The language that was named, or else that of the overlay, or else all of the game's."""
    if args.language:
        return [_readable(args, game, args.language).require_started()]
    if args.text:
        from ruleloom.game.catalogues.layers import read_overlay

        return [_readable(args, game, read_overlay(args.text[-1], game.encoding).language)]
    return [Translation(game, tag) for tag in game.languages if tag != "en"]


def _new(args: Namespace, game: Game, voice: Voice) -> int:
    _writable(args, game)
    translation = start_language(game, args.language, args.text[-1] if args.text else None)
    missing = len(translation.items("missing"))
    _say([voice.text("text.created", file=translation.name, missing=missing)])
    return 0


def _status(args: Namespace, game: Game, voice: Voice) -> int:
    translations = _chosen(args, game)
    if args.format == "json":
        print(json.dumps([text_output.status_json(one) for one in translations], ensure_ascii=False, indent=1))
        return 0
    for one in translations:
        shown = bool(args.language or args.text)
        _say(text_output.status_lines(one, voice, shutil.get_terminal_size((110, 24)).columns, shown, args.missing))
    _say(text_output.unread_files(game, voice))
    if not translations:
        _say([voice.text("text.only-english", game=game.id)])
    return 0


def _export(args: Namespace, game: Game, voice: Voice) -> int:
    translation = _readable(args, game, args.language)
    only = STATES[1:] if args.todo else STATES
    export_file(translation, args.out, voice, only, args.force)
    _say([voice.text("text.exported", file=args.out, entries=sum(item.state in only for item in translation.items()))])
    return 0


def _import(args: Namespace, game: Game, voice: Voice) -> int:
    translation = Translation(game, args.language, args.text) if args.dry_run else _writable(args, game)
    merged = import_file(translation, Source(args.file, encoding=args.encoding))
    if (merged.changes or not translation.exists) and not args.dry_run:
        translation.save()
    _say(text_output.import_lines(translation, merged, voice, saved=not args.dry_run))
    for error in merged.unknown:
        print(describe_error(error, voice), file=sys.stderr)
    return 1 if merged.unknown else 0


def _mark(args: Namespace, game: Game, voice: Voice) -> int:
    translation = _writable(args, game).require_started()
    confirming = args.action == "confirm"
    if bool(args.ids) == args.all:
        raise RuleloomError(Message("text.which-entries"))
    ids = translation.select(args.ids or None, "stale" if confirming else "done")
    items = [translation.confirm(id) if confirming else translation.review(id, not args.undo) for id in ids]
    if items or translation.exists:
        translation.save()  # which also ties bare entries to their rules' logic
    key = "text.confirmed-count" if confirming else "text.unreviewed-count" if args.undo else "text.reviewed-count"
    faulty = [item for item in items if item.state == "stale"] if confirming else []
    _say([*text_output.fault_lines(translation, faulty, voice), voice.text(key, entries=len(items) - len(faulty))])
    return 1 if faulty else 0


def _texts_at(path: str, encoding: str | None) -> list[Source]:
    if not os.path.isdir(path):
        return [Source(path, encoding=encoding)]
    found = sorted(one for one in Path(path).glob("[!.]*") if one.suffix.lower() in _PLAIN and one.is_file())
    if not found:
        raise RuleloomError(Message("lint.no-texts", suffixes=list(_PLAIN)), path)
    return [Source(str(one), encoding=encoding) for one in found]


def _lint(args: Namespace, game: Game, voice: Voice) -> int:
    if args.file:
        language = args.language or "en"
        problems = [
            one for text in _texts_at(args.file, args.encoding) for one in lint_file(game, language, text, args.text)
        ]
    else:
        from ruleloom.printing import can_typeset

        printed = not args.quick and can_typeset()
        if not (printed or args.quick):
            print(voice.text("lint.no-pango"), file=sys.stderr)
        found = (problem for one in _chosen(args, game) for problem in lint(one, printed, args.size))
        problems = list({repr(problem): problem for problem in found}.values())
    if args.format == "json":
        print(json.dumps([text_output.problem_json(one, voice) for one in problems], ensure_ascii=False, indent=1))
    else:
        _say(text_output.lint_lines(problems, voice))
    return 1 if problems else 0


def _proof(args: Namespace, game: Game, voice: Voice) -> int:
    from ruleloom.translation.proof import write_proof

    translation = _readable(args, game, args.language).require_started()
    out = args.out or f"{game.id}.proof.{translation.language}.pdf"
    write_proof(translation, out, voice, args.force, args.all)
    _say([out])
    return 0
