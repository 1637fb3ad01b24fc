"""Writing catalogues as PO files, in the form that `po` describes."""

from collections.abc import Callable, Iterable, Mapping

import polib

from ruleloom.game.catalogues.entries import CatalogueEntry, Original, same_english, same_logic, text_hash
from ruleloom.game.catalogues.po import LOGIC_PREFIX, PoCatalogue, write_logic
from ruleloom.model import Rules


def catalogue_text(
    catalogue: PoCatalogue, rules: Rules, known: Mapping[str, Original], notes: Callable[[Original], Iterable[str]]
) -> str:
    """The text of a PO file. Entries that the game no longer has are kept as obsolete, in case they come back."""
    head = polib.POFile(wrapwidth=0)
    head.header, head.metadata = catalogue.comment, catalogue.header
    entries = []
    for id, original in known.items():
        if id in catalogue.entries:
            entries.append(_po_entry(catalogue.entries[id], original, notes(original)))
    for id, entry in catalogue.entries.items():
        if id not in known and (entry.text or entry.comment):
            entries.append(_po_entry(entry, Original(id, entry.source, "", entry.logic or {}), ()))
            entries[-1].obsolete = True
    logic = catalogue.logic | {rule["fingerprint"]: (rule["id"], rule["logic"]) for rule in rules["rules"]}
    translated = [entry for entry in catalogue.entries.values() if entry.text]
    used = {fingerprint for entry in translated for fingerprint in (entry.logic or {}).values()}
    for fingerprint, (rule, text) in sorted(logic.items(), key=lambda pair: pair[1]):
        if fingerprint in used and text.strip():
            entries.append(
                polib.POEntry(msgctxt=LOGIC_PREFIX + rule, msgid=fingerprint, msgstr=text.strip("\n"), obsolete=True)
            )
    return "\n".join([str(head), *(entry.__unicode__(0) for entry in entries)])


def _po_entry(entry: CatalogueEntry, original: Original, notes: Iterable[str]) -> polib.POEntry:
    new_english = bool(entry.text) and not same_english(entry.source, original.source)
    new_logic = bool(entry.text) and not same_logic(entry.logic, original.logic)
    fields = {
        "english": " ".join(entry.source.split()) if entry.text else "",
        "logic": write_logic(original.logic) if original.logic else "",
        "old-logic": write_logic(entry.logic or {}) if new_logic else "",
        "spellings": " / ".join(entry.every_spelling if original.keeps_spellings else entry.spellings),
        "kept": " / ".join(entry.kept),
        "doubted": " / ".join(entry.doubted),
        "reviewed": text_hash(entry.text) if entry.reviewed and entry.text else "",
        "exported": entry.exported,
    }
    records = [f'ruleloom {key}: "{polib.escape(value)}"' for key, value in fields.items() if value]
    needs_work = new_english or new_logic or entry.marked or entry.doubted
    return polib.POEntry(
        msgctxt=original.id,
        msgid=original.source,
        msgstr=entry.text,
        comment="\n".join(notes),
        tcomment="\n".join(filter(None, [entry.comment, *records])),
        flags=["fuzzy", *entry.flags] if needs_work else list(entry.flags),
        previous_msgid=entry.source if new_english else None,
    )
