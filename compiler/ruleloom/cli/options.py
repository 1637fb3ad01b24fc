"""Options that several commands share."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable

from ruleloom.game.game import Game, Settings
from ruleloom.loading import load_game

_USUAL_JOBS = 4  # at most, since each holds its own copy of the game and the fonts


def at_least(lowest: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and len(text) < 12) or int(text) < lowest:
            raise ArgumentTypeError(f"{text!r} is not a whole number of {lowest} or more")
        return int(text)

    return number


def _reading(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"write {text!r} as NAME=VALUE")
    return name, value


def add_game(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="a bundled game's id, or the path of a spec folder")


def add_language(parser: ArgumentParser) -> None:
    parser.add_argument("--lang", default="en", metavar="L", help="the language: en, zh-Hant, zh-Hans, ...")
    parser.add_argument(
        "--text", action="append", default=[], metavar="FILE", help="a catalogue to lay over the game's"
    )


def add_notes(parser: ArgumentParser) -> None:
    parser.add_argument("--notes", metavar="FILE", help="a translator's Markdown notes (default: GAME/notes/LANG.md)")


def add_answer_language(parser: ArgumentParser) -> None:
    parser.add_argument("--lang", default="en", metavar="L", help="the language in which the command answers")


def add_settings(parser: ArgumentParser) -> None:
    parser.add_argument("--players", type=at_least(1), metavar="N", help="how many play")
    parser.add_argument("--variant")
    parser.add_argument("--edition")
    add_readings(parser)


def add_readings(parser: ArgumentParser) -> None:
    parser.add_argument("--reading", action="append", default=[], type=_reading, metavar="NAME=VALUE")


def add_table(parser: ArgumentParser) -> None:
    add_settings(parser)
    parser.add_argument("--box", metavar="PATH", help="`practice`, or the path of a box")
    parser.add_argument("--board", help="one of the box's boards")


def add_encoding(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", metavar="NAME", help="such as big5, gb18030 or cp1252 (default: detected)")


def add_share(parser: ArgumentParser, purpose: str) -> None:
    parser.add_argument("--share", nargs="?", const="", metavar="ADDRESS", help=purpose)


def add_jobs(parser: ArgumentParser, purpose: str) -> None:
    parser.add_argument("--jobs", type=at_least(1), metavar="N", help=f"{purpose} (default: up to {usual_jobs()})")


def usual_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _USUAL_JOBS)


def add_force(parser: ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="overwrite a file that is already there")


def game_of(args: Namespace) -> Game:
    game = load_game(args.game, getattr(args, "text", ()), getattr(args, "encoding", None))
    for path in getattr(args, "text", ()):
        from ruleloom.game.catalogues.layers import require_own

        require_own(path, game.rules, game.encoding)
    return game


def settings_of(args: Namespace) -> Settings:
    return game_of(args).settings(args.players, args.variant, args.edition, dict(args.reading))
