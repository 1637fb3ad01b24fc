"""Taking a translator's file into a language, by id."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

from ruleloom.errors import RuleloomError
from ruleloom.files import Source, read_lines
from ruleloom.files.csv_reader import is_workbook
from ruleloom.game.catalogues.entries import CatalogueEntry, seal
from ruleloom.game.catalogues.layers import foreign, sound
from ruleloom.game.catalogues.po import read_book
from ruleloom.i18n import language_tag
from ruleloom.i18n.message import Message
from ruleloom.translation.session import Item, Translation, is_current
from ruleloom.translation.sheet_reader import ImportedRow, read_offers
from ruleloom.translation.typed_text import as_stored

Outcome = Literal["added", "changed", "confirmed", "reviewed", "unreviewed", "marked", "commented", "set-aside"]


class Change(NamedTuple):
    """`set-aside`: it translates an older rule than the one that is done already, so it is kept as a comment."""

    outcome: Outcome
    before: Item
    after: Item


class Merged(NamedTuple):
    changes: list[Change]
    unchanged: list[Item]
    unknown: list[RuleloomError]  # rows whose id the game does not have


def import_file(translation: Translation, source: Source) -> Merged:
    """Merge a PO, XLSX or CSV file. An empty cell changes nothing. Call `save` to keep the result."""
    offers = _po_offers(translation, source) if _is_po(source) else read_offers(translation, source)
    merged = Merged([], [], [])
    for offer in offers:
        try:
            before = translation.item(offer.id)
        except RuleloomError as error:
            if offer.text or offer.comment:
                merged.unknown.append(source.error(error.message, offer.line))
            continue
        try:
            outcome = _merge(translation, offer, before)
        except RuleloomError as error:
            raise source.error(error.message, offer.line) from None
        if outcome:
            merged.changes.append(Change(outcome, before, translation.item(offer.id)))
        elif offer.text:
            merged.unchanged.append(before)
    return merged


def _is_po(source: Source) -> bool:
    if source.suffix in (".po", ".pot") or is_workbook(source):
        return not is_workbook(source)
    return any(line.startswith('msgid "') for line in read_lines(source))


def _po_offers(translation: Translation, source: Source) -> Iterable[ImportedRow]:
    book = sound(read_book(source))
    language = language_tag(book.header.get("Language") or translation.language)
    if language != translation.language:
        raise source.error(Message("catalogue.other-language", found=language, language=translation.language))
    if fault := foreign(book, translation.game.rules):
        raise source.error(fault)
    translation.keep_logic(book.logic)
    for id, entry in book.entries.items():
        # Without its comments, an entry still says which English it translates, but not which logic.
        tied = entry.logic is not None or not (id in translation.originals and translation.originals[id].logic)
        yield ImportedRow(
            id,
            entry.text,
            entry.line,
            entry.source,
            entry.logic,
            entry.exported,
            confirmed=tied and not entry.marked,
            marked=entry.marked,
            reviewed=entry.reviewed or None,
            comment=entry.comment,
            spellings=entry.spellings,
        )


def _merge(translation: Translation, offer: ImportedRow, before: Item) -> Outcome | None:
    old = translation.entry(offer.id)
    new = old._replace(comment=_joined(old.comment, offer.comment))
    text = as_stored(offer.text, before.source)
    untouched = offer.exported == seal(text) and bool(old.text)  # so it must not undo what was done since
    made = new._replace(
        source=before.source if offer.source is None else offer.source,
        logic=before.original.logic if offer.logic is None else offer.logic,
        text=text,
        marked=offer.marked,
        reviewed=False,
        spellings=tuple(dict.fromkeys([*old.spellings, *offer.spellings])),
    )
    current = is_current(made, before.original)
    outcome: Outcome | None = None
    if text and text != old.text and not untouched:
        if before.state == "done" and not current:
            new, outcome = new._replace(comment=_joined(new.comment, text)), "set-aside"
        else:
            new, outcome = made, "changed" if old.text else "added"
    elif text and text == old.text and current:
        if offer.marked and before.state == "done":
            new, outcome = made, "marked"
        elif offer.confirmed and set(before.reasons) - {"faulty"}:
            new, outcome = made, "confirmed"
    new, outcome = _reviewed(new, offer, text == new.text and current, outcome)
    if new == old:
        return None
    translation.put(offer.id, new)
    return outcome or "commented"


def _reviewed(
    entry: CatalogueEntry, offer: ImportedRow, seen: bool, outcome: Outcome | None
) -> tuple[CatalogueEntry, Outcome | None]:
    """A mark counts only for the very text that the reviewer saw."""
    if offer.reviewed is None or offer.reviewed == entry.reviewed or not (seen and entry.text):
        return entry, outcome
    return entry._replace(reviewed=offer.reviewed), outcome or ("reviewed" if offer.reviewed else "unreviewed")


def _joined(old: str, new: str) -> str:
    """Two comments, with nothing lost and nothing said twice."""
    plain_old, plain_new = " ".join(old.split()), " ".join(new.split())
    if plain_new in plain_old:
        return old
    if plain_old in plain_new:
        return new
    return "\n".join([old, *(line for line in new.splitlines() if line.strip() not in old)])
