"""`ruleloom ask`: settle a dispute about one event."""

import json
import re
import sys
from argparse import ArgumentParser, Namespace
from functools import partial

from ruleloom.cli import options
from ruleloom.cli.output import print_lines
from ruleloom.disputes import Inquiry, ask
from ruleloom.errors import RuleloomError
from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message
from ruleloom.referee.findings import exit_status
from ruleloom.reports.dispute import inquiry_lines, question_lines
from ruleloom.strings import printable

_NAMED = re.compile(r"\s*([^=＝]+?)\s*[=＝]\s*(.*?)\s*", re.DOTALL)


def describe(parser: ArgumentParser) -> None:
    options.add_game(parser)
    parser.add_argument("event", metavar="EVENT", help='as a log would have it: "Green attack Cartagena"')
    parser.add_argument("answers", nargs="*", metavar="NAME=VALUE", help="answers; each question shows its name")
    parser.add_argument("--format", choices=["text", "json"], default="text")
    options.add_table(parser)
    options.add_language(parser)
    options.add_encoding(parser)


def run(args: Namespace) -> int:
    game = options.game_of(args)
    voice = game.voice(args.lang)
    words, answers = [args.event], dict[str, str]()
    for argument in args.answers:
        if named := _NAMED.fullmatch(argument):
            if answers.setdefault(named[1], named[2]) != named[2]:
                raise RuleloomError(Message("dispute.answered-twice", name=named[1]))
        elif answers:
            raise RuleloomError(Message("dispute.no-name", word=argument))
        else:
            words.append(argument)  # the event, typed without quotes
    table = {name: getattr(args, name) for name in ("box", "board", "players", "variant", "edition")}
    inquire = partial(ask, game, " ".join(words), answers, args.lang, readings=dict(args.reading), **table)
    at_terminal = bool(sys.stdin and sys.stdin.isatty())
    inquiry = inquire()
    while inquiry.question and (at_terminal or not inquiry.problem):
        if (line := _next_answer(inquiry, voice, at_terminal)) is None:
            break
        named = _NAMED.fullmatch(line)
        answers[named[1] if named else inquiry.question.name] = named[2] if named else line
        inquiry = inquire()
    if args.format == "json":
        print(json.dumps(inquiry.as_json(), ensure_ascii=False))
    elif inquiry.problem and inquiry.question:
        raise RuleloomError(Message("dispute.bad-answer", question=inquiry.question.text, cause=inquiry.problem))
    else:
        print_lines(inquiry_lines(inquiry, voice))
    return exit_status(["unreadable" if inquiry.problem else inquiry.verdict])


def _next_answer(inquiry: Inquiry, voice: Voice, at_terminal: bool) -> str | None:
    """The next line that is not blank, or None at the end of the input. Prompts keep off the standard output."""
    assert inquiry.question
    if at_terminal:
        for line in filter(None, [inquiry.problem, *question_lines(inquiry.question, voice)]):
            print(printable(line), file=sys.stderr)
    while sys.stdin:
        if at_terminal:
            print(f"  {printable(inquiry.question.name)}=", end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            break
        if line := line.strip().lstrip("\ufeff"):
            return line
    if at_terminal:
        print(file=sys.stderr)
    return None
