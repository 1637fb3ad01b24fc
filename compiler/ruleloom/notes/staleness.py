"""Which notes are about a rule that has changed since they were written.

A heading's `@stamp` says what its note was written for. `.ruleloom/notes-1/FILE.json`, beside the file, adds what
a reader need not see: the rule's stamp when a heading was last seen empty, or was first seen without a stamp, and the
English and logic behind it, to show what has changed. The 1 is the format of that file.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from ruleloom.errors import RuleloomError
from ruleloom.files import Source, write_file
from ruleloom.notes.model import NotesFile
from ruleloom.notes.subjects import subject_source, subject_stamp


def mark_stale(notes: NotesFile, remember: bool) -> None:
    path = notes.path.parent / ".ruleloom" / "notes-1" / f"{notes.path.name}.json"
    before = _remembered(path)
    now: dict[str, dict[str, Any]] = {}
    for remark in notes.remarks:
        if remark.subject is None:
            remark.stale = bool(remark.stamp)
        elif remark.subject.rules:
            stamp, source = subject_stamp(notes.game, remark.subject), subject_source(notes.game, remark.subject)
            known = before.get(remark.key, {})
            written_for = known["stamp"] if known.get("heading") == remark.stamp else remark.stamp or stamp
            remark.stale = bool(remark.parts) and written_for != stamp
            if not remark.stale:
                now.setdefault(remark.key, {"heading": remark.stamp, "stamp": stamp, "rules": source})
            elif known.get("stamp") == written_for:
                now[remark.key] = known
                pairs = {id: (known["rules"].get(id, ""), source.get(id, "")) for id in {**known["rules"], **source}}
                remark.changes = {id: (old, new) for id, (old, new) in pairs.items() if old != new}
    if remember and {**before, **now} != before:
        with suppress(RuleloomError):  # notes in a folder that cannot be written still print
            write_file(path, json.dumps({**before, **now}, ensure_ascii=False), force=True)


def _remembered(path: Path) -> dict[str, dict[str, Any]]:
    try:
        entries = json.loads(Source(str(path)).read_bytes()).items()
        return {key: {**entry, "stamp": entry["stamp"], "rules": dict(entry["rules"])} for key, entry in entries}
    except (RuleloomError, ValueError, LookupError, TypeError, AttributeError):
        return {}
