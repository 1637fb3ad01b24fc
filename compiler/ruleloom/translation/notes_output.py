"""The state of a translator's own notes, as lines for a terminal or as JSON."""

from collections.abc import Iterator
from typing import Any

from ruleloom.errors import describe_error
from ruleloom.i18n import Voice
from ruleloom.notes import NotesFile
from ruleloom.translation.side_by_side import paired_lines
from ruleloom.translation.text_output import old_and_new


def _counts(notes: NotesFile) -> dict[str, int]:
    questions = len(list(notes.questions()))
    return {"notes": sum(len(remark.parts) for remark in notes.remarks) - questions, "questions": questions}


def notes_lines(notes: NotesFile, voice: Voice, columns: int) -> Iterator[str]:
    counts = {**_counts(notes), "stale": len(notes.stale)}
    yield voice.text("remarks.status", file=str(notes.path), language=notes.language, **counts)
    yield from (describe_error(error, voice) for error in [*notes.problems, *notes.doubts])
    for remark in notes.stale:
        yield describe_error(notes.error(remark.why_stale, remark.line), voice)
        for old, new in remark.changes.values():
            yield from old_and_new(paired_lines(old, new), voice, columns)


def notes_json(notes: NotesFile, voice: Voice) -> dict[str, Any]:
    return {
        "file": str(notes.path),
        "language": notes.language,
        "counts": _counts(notes),
        "stale": [{"id": remark.key, "line": remark.line, "changes": dict(remark.changes)} for remark in notes.stale],
        "problems": [{"line": error.line, "message": voice.say(error.message)} for error in notes.problems],
    }
