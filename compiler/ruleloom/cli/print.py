"""`ruleloom print`: one document."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from ruleloom.cli import options
from ruleloom.cli.output import print_line
from ruleloom.i18n import engine_voice
from ruleloom.logs.punctuation import split_names
from ruleloom.printing import DOCUMENTS, EDGES, LAYOUTS, PAPERS, Request
from ruleloom.printing.save import FORMATS, save_document


def _offset(text: str) -> tuple[float, float]:
    try:
        right, down = map(float, text.replace("mm", "").split(","))
    except ValueError:
        raise ArgumentTypeError(f"write {text!r} as RIGHT,DOWN in millimetres, such as 0.5,-1") from None
    return right, down


def describe(parser: ArgumentParser) -> None:
    options.add_game(parser)
    parser.add_argument("--doc", choices=DOCUMENTS, default="aid", help="what to print (default: aid)")
    options.add_language(parser)
    options.add_notes(parser)
    options.add_encoding(parser)
    options.add_table(parser)
    parser.add_argument(
        "--names", type=split_names, default=(), metavar="A,B,C", help="the players, for a pad or a sheet"
    )
    parser.add_argument("--size", help="poker, tarot, a6, a5, a4, or WxH in mm (default: the game's own)")
    parser.add_argument("--paper", type=str.lower, choices=list(PAPERS), default="a4")
    parser.add_argument(
        "--layout",
        choices=LAYOUTS,
        default="duplex",
        help="single: one face a page, with bleed; duplex: two-sided sheets (default); fold: for a one-sided printer",
    )
    parser.add_argument("--flip", choices=EDGES, default="long", help="the edge on which the printer turns the sheet")
    parser.add_argument(
        "--back-offset", type=_offset, default=(0, 0), metavar="RIGHT,DOWN", help="move the backs by so many mm"
    )
    parser.add_argument("--copies", type=options.at_least(1), metavar="N", help="default: one full sheet of aids")
    parser.add_argument("--ink-saver", action="store_true", help="black on white")
    parser.add_argument("--draft", action="store_true", help="print English, marked, where a text is missing or stale")
    parser.add_argument("--theme", metavar="FILE", help="a theme.toml to lay over the game's")
    parser.add_argument("--templates", metavar="DIR", help="a folder of templates that replace those of the same name")
    parser.add_argument(
        "--format",
        choices=FORMATS,
        help="default: by the suffix of --out, or else pdf. html is printed from a browser, and needs no Pango; "
        "docx, md and web (for a phone or a blog) are for a summary or a reference; png is for cards; "
        "xlsx and csv are for a score sheet",
    )
    parser.add_argument("--out", metavar="FILE", help="default: a file in output/GAME/")
    options.add_force(parser)
    # Lets `--back-offset -1,0.5` through, which argparse would take for an option.
    parser._negative_number_matcher = re.compile(r"^-[\d.]")


def run(args: Namespace) -> int:
    given = {name: getattr(args, name) for name in Request._fields if name != "game" and hasattr(args, name)}
    request = Request(options.game_of(args), languages=args.lang.split(","), readings=dict(args.reading), **given)
    path, summary = save_document(request, args.out, args.format, force=args.force)
    print_line(f"{path}: {engine_voice(request.languages[0]).say(summary)}")
    return 0
