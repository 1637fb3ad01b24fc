"""`ruleloom event`: a tournament, from a list of names to the standings."""

import sys
import warnings
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Callable
from dataclasses import fields
from typing import Any

from ruleloom import events
from ruleloom.batch.ranking import TIE_BREAKS
from ruleloom.cli import options
from ruleloom.cli.output import print_line, print_lines
from ruleloom.errors import ManyErrors, RuleloomError, RuleloomWarning
from ruleloom.events import EventFolder, EventSettings
from ruleloom.events.settings import SCORINGS, SEATINGS, parse_number, parse_points
from ruleloom.files import Source
from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message
from ruleloom.logs.punctuation import split_items
from ruleloom.reports.event_seating import seating_lines
from ruleloom.reports.event_standings import EventStandings

_PURPOSES = {
    "new": "start an event in a folder",
    "draw": "seat the next round, and write its tables' files",
    "tables": "list a round's tables, and how each stands",
    "standings": "rank the players",
    "print": "print a round's seating list, table signs, result slips and pads",
    "links": "list, withdraw or renew the tables' links for phones",
    "undraw": "take back the latest draw",
    "add": "add late arrivals, or bring back players who dropped out",
    "drop": "leave players out of later draws",
    "swap": "let two players change places in the latest round",
    "seat": "move players to a table of the latest round, give them a bye, or take them out",
    "set": "change the event's settings",
}


def describe(parser: ArgumentParser) -> None:
    commands = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    actions = {name: commands.add_parser(name, help=text, description=text) for name, text in _PURPOSES.items()}
    for action in actions.values():
        action.add_argument("folder", metavar="DIR", help="the event's folder")
        action.add_argument("--lang", metavar="L", help="the language: en, zh-Hant, ... (default: the event's)")
        options.add_encoding(action)
    new, draw, seat = actions["new"], actions["draw"], actions["seat"]
    new.add_argument("--game", required=True, metavar="G", help="a bundled game's id, or the path of a spec folder")
    new.add_argument("--players", required=True, metavar="FILE", help="names, one a line, or a CSV or XLSX sheet")
    _add_settings(new, rounds_required=True)
    _add_settings(actions["set"], rounds_required=False)
    draw.add_argument("--final", action="store_true", help="seat the top table, which ends the event")
    draw.add_argument("--seed", type=int, metavar="N", help="in place of the event's own")
    draw.add_argument("--round", type=options.at_least(1), metavar="N", help="refuse to draw any other round")
    draw.add_argument("--force", action="store_true", help="seat by standing although results are missing")
    for name in ("tables", "print"):
        actions[name].add_argument("--round", type=options.at_least(1), metavar="N", help="default: the latest")
    for name in ("add", "drop", "seat", "swap"):
        actions[name].add_argument("names", nargs=2 if name == "swap" else "+", metavar="NAME")
    place = seat.add_mutually_exclusive_group(required=True)
    place.add_argument("--table", dest="place", type=options.at_least(1), metavar="M", help="the next number adds one")
    place.add_argument("--bye", dest="place", action="store_const", const="bye")
    place.add_argument("--out", dest="place", action="store_const", const="out", help="no seat, and no points")
    _add_outputs(actions["standings"], actions["print"])
    change = actions["links"].add_mutually_exclusive_group()
    for flag, text in (("--withdraw", "stop these tables' links"), ("--renew", "give these tables new links")):
        change.add_argument(flag, nargs="*", type=options.at_least(1), metavar="M", help=f"{text} (default: all)")
    where = "(default: where `serve --share` last listened)"
    options.add_share(actions["links"], f"the address in the links {where}")
    options.add_share(actions["print"], f"put each table's link on its sign, as a QR code {where}")


def _add_settings(parser: ArgumentParser, rounds_required: bool) -> None:
    parser.add_argument("--rounds", type=options.at_least(1), required=rounds_required, metavar="N")
    parser.add_argument("--name", help="the event's name (default: the folder's)")
    parser.add_argument("--variant")
    parser.add_argument("--edition")
    options.add_readings(parser)
    parser.add_argument("--box", metavar="PATH", help="`practice`, or the path of a box; only full logs need one")
    parser.add_argument("--board", help="one of the box's boards")
    parser.add_argument("--table-size", type=options.at_least(1), metavar="N", help="default: 4, if the game allows")
    parser.add_argument("--seating", choices=SEATINGS, help="mixed: meet again seldom (default); swiss: by standing")
    parser.add_argument("--final", action=BooleanOptionalAction, help="end with a top table, after the rounds")
    parser.add_argument("--seed", type=int, metavar="N", help="makes the draws repeatable")
    parser.add_argument("--scoring", choices=SCORINGS, help="default: places, or wins at tables of two")
    parser.add_argument("--points", action="append", metavar="5,3,2,1", help="by place; once for each table size")
    parser.add_argument("--bye-points", metavar="N", help="default: as much as a win")
    parser.add_argument("--tie-breaks", metavar="A,B", help=f"in order, from: {', '.join(TIE_BREAKS)}")


def _add_outputs(standings: ArgumentParser, printing: ArgumentParser) -> None:
    formats = ("text", "json", "csv", "xlsx", "html", "pdf")
    standings.add_argument("--format", choices=formats, help="default: by --out's suffix, or text")
    documents = ("pack", "seating", "signs", "slips", "pads", "standings")
    printing.add_argument("--doc", choices=documents, default="pack", help="default: the pack, which has them all")
    printing.add_argument("--aids", action="store_true", help="add an aid for each seat to the pack")
    printing.add_argument("--ink-saver", action="store_true", help="black on white")
    printing.add_argument("--format", choices=("pdf", "html"), help="html is printed from a browser")
    for parser in (standings, printing):
        parser.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4")
        parser.add_argument("--out", metavar="FILE", help="default for a PDF or a workbook: a file in DIR/print/")
        options.add_force(parser)


def _settings(args: Namespace) -> dict[str, Any]:
    """The settings that the arguments give."""
    given = {**vars(args), "language": args.lang, "readings": dict(args.reading) or None}
    readers: dict[str, Callable[[Any], object]] = {
        "points": parse_points,
        "bye_points": parse_number,
        "tie_breaks": lambda text: [word.strip() for word in split_items(text) if word.strip()],
    }
    names = [field.name for field in fields(EventSettings) if given.get(field.name) is not None]
    return {name: readers[name](given[name]) if name in readers else given[name] for name in names}


def run(args: Namespace) -> int:
    if args.action == "new":
        players = Source(args.players, encoding=args.encoding)
        event = events.create_event(args.folder, EventSettings(**_settings(args)), players)
    else:
        event = EventFolder(args.folder, encoding=args.encoding)
    changes = _settings(args) if args.action == "set" else {}
    args.lang = args.lang or event.settings.language  # for errors too
    voice = event.game.voice(args.lang.split(",")[0])
    match args.action:
        case "new":
            print_line(voice.text("words.labelled", label=voice.text("log.players"), text=event.present))
            summary = Message("event.created", players=len(event.present), rounds=event.settings.rounds)
            print_line(voice.text("words.labelled", label=args.folder, text=summary))
        case "set":
            events.change_settings(event, **changes)
            print_line(voice.text("event.saved"))
        case "undraw":
            events.undraw_round(event)
            print_line(voice.text("event.undrawn"))
        case "add" | "drop":
            (events.add_players if args.action == "add" else events.drop_players)(event, args.names)
            print_line(voice.text("event.in-next-draw", count=len(event.present)))
            if args.action == "drop" and (seated := event.dropped_but_seated):
                print_line(voice.text("event.still-seated", players=seated))
        case "links":
            _links(event, args, voice)
        case "standings" | "print":
            _write(event, args, voice)
        case _:
            _seat(event, args, voice)
    return 0


def _seat(event: EventFolder, args: Namespace, voice: Voice) -> None:
    if args.action == "draw":
        cautions = events.draw_cautions(event, args.final)
        try:
            events.draw_round(event, round=args.round, final=args.final, seed=args.seed, force=args.force)
        except events.ResultsMissing as error:
            raise ManyErrors([error, RuleloomError(Message("event.force-draw"))]) from None
        for caution in cautions:
            warnings.warn(RuleloomWarning(caution), stacklevel=1)
    elif args.action == "swap":
        events.swap_players(event, *args.names)
    elif args.action == "seat":
        events.seat_players(event, args.names, args.place)
    print_lines(seating_lines(event, getattr(args, "round", None), voice))
    if args.action == "draw":
        print_line(voice.text("event.how-to-fill", file=event.path / event.round()[0].file))
        if event.game.rules["pad"]:
            print_line(voice.text("event.how-to-pad"))


def _links(event: EventFolder, args: Namespace, voice: Voice) -> None:
    if args.withdraw is not None:
        events.withdraw_links(event, args.withdraw)
        print_line(voice.text("phones.now-withdrawn"))
        return
    url = events.shared_url(event.path, args.share or "")
    event.round()  # refuses an event that has no tables yet
    if args.renew is not None:
        events.renew_links(event, args.renew)
        print_line(voice.text("phones.now-renewed"))
    for number, link in events.table_links(event, url).items():
        label = Message("event.table", table=number)
        print_line(voice.text("words.labelled", label=label, text=link or Message("phones.withdrawn")))
    print_line(voice.text("phones.plain-http"))


def _write(event: EventFolder, args: Namespace, voice: Voice) -> None:
    if args.action == "standings" and not args.out and args.format in (None, "text", "json"):
        standings = EventStandings(event)
        sys.stdout.write(standings.as_json() if args.format == "json" else standings.as_text(voice))
        return
    from ruleloom.printing.event_files import EventRequest, event_file, save_event_file  # slow to import

    given = {name: getattr(args, name) for name in EventRequest._fields if hasattr(args, name)}
    if getattr(args, "share", None) is not None:
        given["share_url"] = events.shared_url(event.path, args.share)
    request = EventRequest(event, languages=args.lang.split(","), **given)
    if args.action == "standings" and not args.out and args.format in ("csv", "html"):
        sys.stdout.buffer.write(event_file(request, args.format))
    else:
        usual = "text" if args.action == "standings" else "pdf"
        print_line(str(save_event_file(request, args.out, args.format, usual, force=args.force)))
