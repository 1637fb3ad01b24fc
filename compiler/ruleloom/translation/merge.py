"""Merging a translator's file into a language, by id."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from ruleloom.errors import RuleloomError
from ruleloom.files import Source, is_workbook, read_lines
from ruleloom.game.catalogues.entries import ENGLISH, CatalogueEntry, same_english, same_logic, text_hash
from ruleloom.game.catalogues.layers import game_mismatch, require_valid
from ruleloom.game.catalogues.leftovers import MANY_COPIES, is_copied_sentence, is_copy
from ruleloom.game.catalogues.po import read_catalogue, recover_logic
from ruleloom.i18n import language_tag
from ruleloom.i18n.locales import matching_tag
from ruleloom.i18n.message import Message
from ruleloom.translation.damage import require_intact
from ruleloom.translation.items import LEFTOVER_REASONS, Item
from ruleloom.translation.session import Translation
from ruleloom.translation.sheet_reader import ImportedRow, read_rows

Outcome = Literal[
    "added", "changed", "confirmed", "reviewed", "unreviewed", "marked", "commented", "set-aside", "english"
]


class Change(NamedTuple):
    """What an import did to one text. A `set-aside` row was for an outdated rule, and is kept as a comment.

    An `english` row was a copy of the English, which does not replace a translation.
    """

    outcome: Outcome
    before: Item
    after: Item


class Merged(NamedTuple):
    changes: list[Change]
    unchanged: list[Item]
    unknown: list[RuleloomError]  # rows whose id the game does not have


def import_file(translation: Translation, source: Source) -> Merged:
    """Merge a PO, XLSX or CSV file. An empty cell changes nothing. Call `save` to keep the result."""
    rows = list(_po_rows(translation, source)) if _is_po(source) else read_rows(translation, source)
    require_intact(translation, source, rows)
    copies = _copies(translation, rows)
    merged = Merged([], [], [])
    for row in rows:
        try:
            before = translation.item(row.id)
        except RuleloomError as error:
            if row.text or row.comment:
                merged.unknown.append(source.error(error.message, row.line))
            continue
        try:
            if row.id in copies and before.text and not is_copy(before.text, before.source):
                _merge(translation, row._replace(text=""), before)
                outcome: Outcome | None = "english"
            else:
                outcome = _merge(translation, row, before, doubted=(ENGLISH,) if row.id in copies else ())
        except RuleloomError as error:
            raise source.error(error.message, row.line) from None
        if outcome:
            merged.changes.append(Change(outcome, before, translation.item(row.id)))
        elif row.text:
            merged.unchanged.append(before)
    return merged


def _copies(translation: Translation, rows: Sequence[ImportedRow]) -> set[str]:
    """The ids of the rows that only repeat the English. Among many copied sentences, that includes single words."""
    if translation.language.startswith("en-"):
        return set()
    known = translation.originals
    unchecked = [row for row in rows if row.id in known and not (row.reviewed or ENGLISH in (row.kept or ()))]
    pairs = {row.id: (row.text, row.source or known[row.id].source) for row in unchecked}
    sentences = {id for id, pair in pairs.items() if is_copied_sentence(*pair)}
    return {id for id, pair in pairs.items() if is_copy(*pair)} if len(sentences) >= MANY_COPIES else sentences


def _is_po(source: Source) -> bool:
    if source.suffix in (".po", ".pot") or is_workbook(source):
        return not is_workbook(source)
    return any(line.startswith('msgid "') for line in read_lines(source))


def _po_rows(translation: Translation, source: Source) -> Iterable[ImportedRow]:
    catalogue = require_valid(read_catalogue(source))
    language = language_tag(catalogue.header.get("Language") or translation.language)
    if matching_tag(language, [translation.language]) != translation.language:
        raise source.error(Message("catalogue.other-language", found=language, language=translation.language))
    if fault := game_mismatch(catalogue, translation.game.rules):
        raise source.error(fault)
    recover_logic(catalogue, translation.originals)
    translation.keep_logic(catalogue.logic)
    for id, entry in catalogue.entries.items():
        if id in catalogue.obsolete:
            continue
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
            kept=entry.kept,
        )


def _merge(translation: Translation, row: ImportedRow, before: Item, doubted: tuple[str, ...] = ()) -> Outcome | None:
    """Apply one row to the translation, and return what that changed, if anything."""
    old = translation.entry(row.id)
    new = old._replace(comment=_joined(old.comment, row.comment))
    text = translation.as_stored(row.id, row.text)
    untouched = row.exported == text_hash(text) and bool(old.text)  # an unedited row must not undo newer work
    imported = new._replace(
        source=before.source if row.source is None else row.source,
        logic=before.original.logic if row.logic is None else row.logic,
        text=text,
        marked=row.marked,
        reviewed=False,
        spellings=tuple(dict.fromkeys([*old.spellings, *row.spellings])),
        doubted=doubted,
    )
    kept = translation.leftovers(row.id, imported) if row.kept is None and row.confirmed else row.kept or ()
    imported = imported._replace(kept=tuple(dict.fromkeys([*old.kept, *kept])))
    current = same_english(imported.source, before.source) and same_logic(imported.logic, before.original.logic)
    outcome: Outcome | None = None
    if text and text != old.text and not untouched:
        if before.state == "done" and not current:
            new, outcome = new._replace(comment=_joined(new.comment, text)), "set-aside"
        else:
            new, outcome = imported, "changed" if old.text else "added"
    elif text and text == old.text and current:
        if row.marked and before.state == "done":
            new, outcome = imported, "marked"
        elif row.confirmed and (
            set(before.reasons) - {"faulty", *LEFTOVER_REASONS} or set(before.leftovers) & set(kept)
        ):
            new, outcome = imported, "confirmed"
    new, outcome = _reviewed(new, row, text == new.text and current, outcome)
    if new == old:
        return None
    translation.put(row.id, new)
    return outcome or "commented"


def _reviewed(
    entry: CatalogueEntry, row: ImportedRow, seen: bool, outcome: Outcome | None
) -> tuple[CatalogueEntry, Outcome | None]:
    """Apply the row's reviewed mark, but only if the reviewer has `seen` the very text that is stored."""
    if row.reviewed is None or row.reviewed == entry.reviewed or not (seen and entry.text):
        return entry, outcome
    return entry._replace(reviewed=row.reviewed), outcome or ("reviewed" if row.reviewed else "unreviewed")


def _joined(old: str, new: str) -> str:
    """Add a new comment to an old one, without repeating what it already says."""
    plain_old, plain_new = " ".join(old.split()), " ".join(new.split())
    if plain_new in plain_old:
        return old
    if plain_old in plain_new:
        return new
    return "\n".join([old, *(line for line in new.splitlines() if line.strip() not in old)])
