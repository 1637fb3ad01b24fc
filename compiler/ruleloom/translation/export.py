"""A language as one file for its translator: a catalogue for a PO editor, or a sheet."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ruleloom.errors import RuleloomError
from ruleloom.files import csv_bytes, set_text, write_file
from ruleloom.game.catalogues.entries import Original, text_hash
from ruleloom.game.languages import chosen_language
from ruleloom.i18n import Voice, engine_voice, language_name
from ruleloom.i18n.message import Message
from ruleloom.translation.items import STATES, Item, State, why_stale
from ruleloom.translation.notes import Notes
from ruleloom.translation.session import Translation, finished_texts
from ruleloom.translation.sheet_reader import stamp
from ruleloom.translation.side_by_side import changed_lines, changed_words

FORMATS = ("xlsx", "po", "csv")
_COLUMN_WIDTHS = {
    "id": 24,
    "english": 48,
    "beside": 48,
    "translation": 48,
    "state": 10,
    "reviewed": 11,
    "comment": 22,
    "changed": 44,
    "where": 36,
    "marks": 40,
    "room": 24,
    "stamp": 12,
}
_EDITABLE = ("translation", "state", "reviewed", "comment")
_COLOURS = {"missing": "FDE2E0", "stale": "FFF1C2"}


def export_file(
    translation: Translation,
    path: str | Path,
    voice: Voice | None = None,
    only: Sequence[State] = STATES,
    force: bool = False,
    beside: str | None = None,
) -> None:
    """Write the format that the file's suffix names. The notes are in the language of `voice`.

    `beside` is another of the game's languages, whose finished texts are shown next to the English.
    """
    format = Path(path).suffix.lower().lstrip(".")
    if format not in FORMATS:
        raise RuleloomError(Message("text.format", options=[f".{suffix}" for suffix in FORMATS]), str(path))
    if Path(path).is_file() and not force:
        raise RuleloomError(Message("files.exists"), str(path))
    if translation.exists and Path(path).resolve() == translation.path.resolve():
        raise RuleloomError(Message("text.export-over"), str(path))
    write_file(path, export_bytes(translation, format, voice, only, beside), force=force)


def export_bytes(
    translation: Translation,
    format: str,
    voice: Voice | None = None,
    only: Sequence[State] = STATES,
    beside: str | None = None,
) -> bytes:
    voice = voice or engine_voice()
    others = finished_texts(translation.game, beside) if beside else {}
    other_name = language_name(chosen_language(beside), voice.language) if beside else ""
    notes, offers = Notes(translation, voice), translation.offers()
    items = [item for item in translation.items() if item.state in only]
    changes = {item.id: list(_what_changed(item, offers.get(item.id), voice)) for item in items}

    def comments(original: Original) -> list[str]:
        note, other = notes.of(original.id), others.get(original.id)
        shown_beside = [voice.text("words.labelled", label=other_name, text=other)] if other else []
        return [*shown_beside, note.where, *note.marks, note.room, *changes[original.id]]

    if format == "po":
        entries = {item.id: translation.entry(item.id)._replace(exported=text_hash(item.text)) for item in items}
        return translation.as_po(entries, comments).encode()
    headings = {key: voice.text(f"text.column-{key}") for key in _COLUMN_WIDTHS if beside or key != "beside"}
    headings["translation"] += f" ({translation.language})"
    if beside:
        headings["beside"] += f" ({other_name})"
    rows = [headings]
    for item in items:
        cells = _cells(translation, item, notes, voice)
        cells |= {"beside": others.get(item.id, ""), "changed": "\n".join(changes[item.id])}
        rows.append({key: cells[key] for key in headings})
    if format == "csv":
        return csv_bytes([list(row.values()) for row in rows])
    return _workbook(translation, rows, items, voice)


def _what_changed(item: Item, offer: str | None, voice: Voice) -> Iterator[str]:
    yield from map(voice.say, why_stale(item))
    if item.old_source is not None:
        yield voice.text("words.labelled", label=Message("text.old-english"), text=item.old_source)
        yield voice.text("editor.changed-words", words=changed_words(item.old_source, item.source))
    if offer:
        yield voice.text("words.labelled", label=Message("editor.offer"), text=offer)
    for change in item.changes:
        yield voice.text("text.logic-of", rule=change.rule)
        yield from changed_lines(change.old, change.new)[:24]


def _cells(translation: Translation, item: Item, notes: Notes, voice: Voice) -> dict[str, str]:
    note = notes.of(item.id)
    return {
        "id": item.id,
        "english": item.source,
        "translation": item.text,
        "state": voice.text(f"text.{item.state}"),
        "reviewed": voice.say(True) if item.reviewed else "",
        "comment": item.comment,
        "where": note.where,
        "marks": "\n".join(note.marks),
        "room": note.room,
        "stamp": stamp(translation, item),
    }


def _workbook(
    translation: Translation, rows: Sequence[Mapping[str, str]], items: Sequence[Item], voice: Voice
) -> bytes:
    import openpyxl
    from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
    from openpyxl.utils import get_column_letter

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title = translation.language
    wrapped, ruled = Alignment(wrap_text=True, vertical="top"), Border(bottom=Side("thin", color="D0D0D0"))
    clipped = Alignment(vertical="top", horizontal="fill")
    fills = {state: PatternFill("solid", fgColor=colour) for state, colour in _COLOURS.items()}
    plain, grey = Font(name="Calibri", size=11), Font(name="Calibri", size=9, color="555555")
    for number, row in enumerate(rows, 1):
        for column, (key, text) in enumerate(row.items(), 1):
            cell = sheet.cell(number, column)
            set_text(cell, text)
            cell.alignment = clipped if key == "stamp" else wrapped
            cell.border, cell.font = ruled, plain if key in (*_EDITABLE, "english", "beside") else grey
            if number == 1:
                cell.font = Font(name="Calibri", bold=True, color="FFFFFF")
                cell.fill = PatternFill("solid", fgColor="1F6F54" if key in _EDITABLE else "444444")
                sheet.column_dimensions[get_column_letter(column)].width = _COLUMN_WIDTHS[key]
            elif key in ("translation", "state") and items[number - 2].state in fills:
                cell.fill = fills[items[number - 2].state]
    sheet.freeze_panes, sheet.auto_filter.ref = "B2", sheet.dimensions
    guide = book.create_sheet(re.sub(r"[][\\/*?:']", " ", voice.text("notes.guide"))[:31])
    guide.column_dimensions["A"].width = 110
    for number, key in enumerate(("fill", "marks", "words", "stale", "review", "free"), 1):
        set_text(guide.cell(number, 1), voice.text(f"notes.guide-{key}"))
        guide.cell(number, 1).alignment = wrapped
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()
