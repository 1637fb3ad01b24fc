"""An event's documents: for each round a seating list, table signs, result slips and pads; and the standings."""

from markupsafe import Markup

from ruleloom.events import EventFolder, table_links
from ruleloom.events.headers import round_name, table_name
from ruleloom.printing.documents.scorepad import pad_values
from ruleloom.printing.job import Job
from ruleloom.printing.layout.pages import Flow
from ruleloom.reports.event_standings import EventStandings, shown
from ruleloom.strings import display_width, fold

EVENT_DOCUMENTS = ("seating", "signs", "slips", "pads", "standings")

# The standings' widths in mm. A name can give up some of its room if they fall short.
_FIXED_WIDTH = 76  # the margins, the rank, a name and the points
_TIE_BREAK_WIDTH = 13.5
_LETTER_WIDTH = 1.45
_PADDING = 2.2


def qr_code(link: str) -> Markup:
    """An SVG that fills its box. It is black on white in any theme, and its quiet margin is part of it."""
    import segno

    code = segno.make_qr(link, error="m")
    return Markup(code.svg_inline(omitsize=True, border=4, light="#fff", svgclass="qr", lineclass=None))


def event_pages(job: Job, event: EventFolder, round: int | None, share_url: str | None) -> Flow:
    """The document that the job asks for."""
    doc = job.request.doc
    values: dict[str, object] = {"event": event.name}
    if doc == "standings":
        standings = EventStandings(event)
        values |= {"standings": standings, "shown": shown, "voice": job.writer.voice}
        return Flow("event-standings.html", values | {"beside": _rounds_fit_beside(job, standings)})
    tables = event.round(round)
    if doc == "pads":
        pads = [pad_values(job, table.players, {"event": event.name, "table": table_name(table)}) for table in tables]
        return Flow("event-pads.html", values | {"pads": pads})
    byes = event.seating[tables[0].round - 1].byes
    places = [(name, table.number) for table in tables for name in table.players]
    values |= {
        "round": round_name(tables[0].round, tables[0].final),
        "tables": tables,
        "byes": byes,
        "places": sorted([*places, *((name, 0) for name in byes)], key=lambda place: fold(place[0])),
        "seats": [job.game.member("Player", seat) for seat in range(len(job.rules["types"]["Player"]["members"]))],
        "table_name": table_name,
        "links": table_links(event, share_url) if share_url and doc == "signs" else {},
        "qr_code": qr_code,
    }
    return Flow(f"event-{doc}.html", values)


def _rounds_fit_beside(job: Job, standings: EventStandings) -> bool:
    """Whether each round can have a column. If not, a player's rounds go on a line of their own."""
    voice = job.writer.voice
    rows = [list(map(voice.say, standings.round_names))]
    rows += [[cell.text(voice) for cell in standings.cells(row.player)] for row in standings.rows]
    rounds = sum(max(map(display_width, column)) * _LETTER_WIDTH + _PADDING for column in zip(*rows, strict=True))
    return _FIXED_WIDTH + _TIE_BREAK_WIDTH * len(standings.tie_breaks) + rounds <= job.page_size.width
