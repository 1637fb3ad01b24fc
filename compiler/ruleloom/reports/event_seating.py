"""A round's tables as text."""

from ruleloom.events import EventFolder
from ruleloom.events.headers import round_name
from ruleloom.events.seating import repeat_meetings
from ruleloom.i18n import Voice
from ruleloom.reports import text_table
from ruleloom.reports.event_standings import table_notes


def seating_lines(event: EventFolder, round: int | None, voice: Voice) -> list[str]:
    """Each table's players in seat order, and how its game stands. The default round is the latest."""
    tables = event.round(round)
    seating = event.seating[: tables[0].round]
    rows = [[table.number, voice.say(table.players), voice.text(f"event.{table.status}")] for table in tables]
    lines = [voice.text("words.labelled", label=event.name, text=round_name(len(seating), tables[0].final)), ""]
    lines += [*text_table.table([voice.text(id) for id in ("log.table", "log.players", "standings.status")], rows), ""]
    if seating[-1].byes:
        lines.append(voice.text("words.labelled", label=voice.text("event.bye"), text=seating[-1].byes))
    if len(seating) > 1 and not tables[0].final:
        lines.append(voice.text("event.repeats", count=repeat_meetings(seating)))
    return lines + [voice.say(note) for table in tables for note in table_notes(table)]
