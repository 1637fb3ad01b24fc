"""The `ruleloom` command. Each subcommand is a module with `describe(parser)` and `run(args)`, loaded on demand."""

import argparse
import gc
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from typing import Any

from ruleloom.cli.streams import discard_unwritable, prepare_streams, report_failure
from ruleloom.errors import RuleloomError, RuleloomWarning, describe_error
from ruleloom.files.writer import system_failure
from ruleloom.game.languages import chosen_language
from ruleloom.i18n import Voice, engine_voice
from ruleloom.version import __version__

COMMANDS = {
    "build": "compile games, referee their example logs and print every document",
    "compile": "check a spec, and write referee.py and rules.json",
    "check": "referee logs",
    "show": "show a log's position, its ledger, and what may be written next",
    "ask": "settle a dispute about one event, with no log",
    "rule": "find the rules that answer a question",
    "event": "run a tournament: seat each round, and rank the players",
    "simulate": "write random legal logs",
    "perft": "count the sequences of events from the start",
    "print": "print an aid, a summary, a reference, a score sheet, a board or components",
    "new": "start a game, or copy one",
    "box": "enter, check and draw the values of your own copy of a game",
    "text": "translate a game",
    "notes": "add your own name, notes, FAQ and photos to a game's summary",
    "diff": "compare two versions of a game",
    "restore": "list the previous versions of a log, box or catalogue, or put one back",
    "serve": "open the local web pages",
    "doctor": "say what is missing on this machine",
}


class _Parser(argparse.ArgumentParser):
    """Allows options between positional arguments, and reports an unknown one with its own subcommand's usage."""

    _mixing = False

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        parsed, unknown = super().parse_known_args(args, namespace)
        if not unknown or self._mixing or self._subparsers:
            return parsed, unknown
        self._mixing = True  # parse_intermixed_args calls this method again
        return self.parse_intermixed_args(args), []

    def _print_message(self, message: str, file: Any = None) -> None:
        (file or sys.stderr).write(message)  # argparse's own ignores a failure to write


def start() -> int:
    """The entry point. It saves time by collecting garbage seldom, and not at all on exit."""
    gc.set_threshold(50_000)
    status = main()
    gc.freeze()
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and give its exit status. A failure to write is 2, so that it is never taken for a verdict."""
    prepare_streams()
    args = argparse.Namespace()
    try:
        try:
            return _run(list(sys.argv[1:] if arguments is None else arguments), args)
        finally:
            sys.stdout.flush()
            sys.stderr.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader has seen enough, as with `| head`
        return 141
    except (RuleloomError, OSError) as error:
        fault = error if isinstance(error, RuleloomError) else system_failure(error)
        report_failure(describe_error(fault, _voice(args)))
        return 2
    finally:
        discard_unwritable()


def _run(arguments: list[str], args: argparse.Namespace) -> int:
    """Parse the arguments into `args`, and run the command."""
    if not arguments or arguments[0] not in COMMANDS:
        return _overview(arguments)
    name = arguments[0]
    command = import_module(f"ruleloom.cli.{name}")
    # Left to itself, argparse imports shutil to ask for the terminal's width.
    layout = partial(argparse.HelpFormatter, width=100)
    parser = _Parser(f"ruleloom {name}", None, COMMANDS[name].capitalize() + ".", formatter_class=layout)
    command.describe(parser)
    vars(args).update(vars(parser.parse_args(arguments[1:])))
    for language in _languages(args):
        chosen_language(language)
    with _warnings_on_stderr(_languages(args)[0]):
        status: int = command.run(args)
    return status


def _languages(args: argparse.Namespace) -> list[str]:
    return (getattr(args, "lang", None) or "en").split(",")


@contextmanager
def _warnings_on_stderr(language: str) -> Iterator[None]:
    """Show each warning once, as a plain line in the user's language."""
    shown: set[str] = set()
    show_other = warnings.showwarning

    def show(warning: Warning | str, *details: Any) -> None:
        if not isinstance(warning, RuleloomWarning):
            show_other(warning, *details)
        elif (line := describe_error(warning, engine_voice(language))) not in shown:
            shown.add(line)
            sys.stderr.write(line + "\n")

    with warnings.catch_warnings(action="always", category=RuleloomWarning):
        warnings.showwarning = show  # type: ignore[assignment]
        yield


def _voice(args: argparse.Namespace) -> Voice:
    """The voice for an error: the game's if it loads, since its catalogue may translate the engine's messages."""
    language = _languages(args)[0]
    if language != "en" and getattr(args, "game", None):
        from ruleloom.loading import load_game

        with suppress(RuleloomError):
            return load_game(args.game, getattr(args, "text", ()), getattr(args, "encoding", None)).voice(language)
    return engine_voice(language)


def _overview(arguments: list[str]) -> int:
    parser = _Parser("ruleloom", description="One source for a game's referee, aids and translations.")
    parser.add_argument("--version", action="version", version=f"ruleloom {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND")
    for name, purpose in COMMANDS.items():
        commands.add_parser(name, help=purpose)
    parser.parse_args(arguments)
    parser.print_help(sys.stderr)
    return 2
