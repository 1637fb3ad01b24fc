"""Tracks, tables and rows of diagrams as HTML."""

from collections.abc import Sequence
from itertools import groupby

from ruleloom.drawing.context import DrawingContext
from ruleloom.drawing.panels import Chip, Entry, Field, Panel
from ruleloom.drawing.routes import Diagram
from ruleloom.drawing.svg import safe
from ruleloom.drawing.theme import Seat

# Lines and tints are translucent greys, so that they suit any page.
STYLE = """
.rl-view svg.icon { width: 1.3em; height: 1.3em; vertical-align: -0.3em }
.rl-view > svg { display: block; width: 100%; max-width: 34em; margin: 0 auto }
.rl-scroll { overflow-x: auto }
.rl-view table { border-collapse: collapse; width: 100% }
.rl-view th, .rl-view td { padding: 0.25em 0.45em; text-align: left; border-bottom: 1px solid rgba(128,128,128,.35) }
.rl-view thead th, .rl-group { font-size: 0.85em; font-weight: 600 }
.rl-view thead th { vertical-align: bottom; word-break: keep-all }
.rl-group { margin: 0.5em 0 0.2em }
.rl-stop { display: inline-block; vertical-align: top; box-sizing: border-box; width: 9.2em; min-height: 3.9em;
  margin: 0 0.3em 0.3em 0; padding: 0.3em 0.45em; border: 1px solid rgba(128,128,128,.5); border-radius: 0.4em;
  font-size: 0.88em; line-height: 1.5; overflow-wrap: anywhere; break-inside: avoid }
.rl-stop > b { display: block }
.rl-stop small { opacity: 0.8 }
.rl-chip { white-space: nowrap }
.rl-seat { display: inline-block; padding: 0 0.5em; border: 1px solid rgba(0,0,0,.55); border-radius: 0.8em;
  line-height: 1.3; font-weight: 600; print-color-adjust: exact }
.rl-key { margin: 0.3em 0 0; text-align: center; font-size: 0.88em }
.rl-path { display: inline-block; margin: 0.2em; text-align: center; vertical-align: bottom; break-inside: avoid }
.rl-path svg { display: block; max-width: 100% }
"""


def seat_html(seat: Seat, words: str) -> str:
    return f'<span class="rl-seat" style="background:{seat.colour};color:{seat.on_colour}">{safe(words)}</span>'


def key_html(seats: Sequence[Seat]) -> str:
    return '<p class="rl-key">' + " ".join(seat_html(seat, _marked(seat)) for seat in seats) + "</p>"


def _marked(seat: Seat) -> str:
    return seat.name if seat.name.upper().startswith(seat.mark) else f"{seat.mark} {seat.name}"


def diagrams_html(diagrams: Sequence[Diagram]) -> str:
    return "".join(f'<div class="rl-path">{path.svg}<b>{safe(path.label)}</b></div>' for path in diagrams)


def panel_html(context: DrawingContext, panel: Panel) -> str:
    if not panel.entries:
        return f"<p>{safe(context.voice.say(None))}</p>"
    groups = groupby(panel.entries, lambda entry: entry.group)
    if panel.shape == "track":
        return "".join(
            (f'<p class="rl-group">{safe(group)}</p>' if group else "")
            + f"<div>{''.join(_stop(context, entry) for entry in entries)}</div>"
            for group, entries in groups
        )
    fields = panel.entries[0].fields
    head = "".join(f'<th scope="col">{_icon(context, field.icon)}{safe(field.heading)}</th>' for field in fields)
    rows = "".join(
        (f'<tr><th class="rl-group" colspan="{len(fields)}">{safe(group)}</th></tr>' if group else "")
        + "".join(_row(context, entry) for entry in entries)
        for group, entries in groups
    )
    return f'<div class="rl-scroll"><table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table></div>'


def _icon(context: DrawingContext, name: str | None) -> str:
    return context.icons.svg(name) + " " if name else ""


def _chips(context: DrawingContext, field: Field) -> str:
    """Render a field's values. If there are several, those with an icon show only the icon."""

    def chip_html(chip: Chip) -> str:
        if chip.seat:
            return seat_html(chip.seat, chip.text)
        if chip.icon and len(field.chips) > 1:
            return f'<span title="{safe(chip.text)}">{context.icons.svg(chip.icon, label=chip.text)}</span>'
        return f'<span class="rl-chip">{_icon(context, chip.icon)}{safe(chip.text)}</span>'

    plain = not all(chip.seat or chip.icon for chip in field.chips)
    return (safe(context.voice.text("words.comma")) if plain else " ").join(map(chip_html, field.chips))


def _name(context: DrawingContext, entry: Entry) -> str:
    chips = entry.fields[0].chips if entry.fields else []
    words = context.voice.text("words.comma").join(chip.text for chip in chips)
    icon = _icon(context, entry.icon or (chips[0].icon if chips else None))
    if entry.owner and entry.owner.name not in words:
        return f"{icon}{safe(words)} {seat_html(entry.owner, entry.owner.name)}"
    return icon + (seat_html(entry.owner, words) if entry.owner else safe(words))


def _subject(entry: Entry) -> str:
    """Lets a page tie a tile to the button that chooses the same thing."""
    return f' data-subject="{safe(entry.subject)}"'


def _stop(context: DrawingContext, entry: Entry) -> str:
    fields = [field for field in entry.fields[1:] if field.chips]
    lines = "".join(f"<div><small>{safe(field.heading)}</small> {_chips(context, field)}</div>" for field in fields)
    return f'<div class="rl-stop"{_subject(entry)}><b>{_name(context, entry)}</b>{lines}</div>'


def _row(context: DrawingContext, entry: Entry) -> str:
    cells = "".join(f"<td>{_chips(context, field) or '–'}</td>" for field in entry.fields[1:])
    return f'<tr{_subject(entry)}><th scope="row">{_name(context, entry)}</th>{cells}</tr>'
