"""The FAQ entries in a game's notes, in plain words."""

import warnings
from pathlib import Path
from typing import NamedTuple

from ruleloom.errors import RuleloomError, RuleloomWarning
from ruleloom.game.game import Settings
from ruleloom.notes import NotesFile, open_notes
from ruleloom.notes.editing import notes_voice
from ruleloom.notes.finding import notes_files


class FaqEntry(NamedTuple):
    about: str  # the id of a rule or a section, if it stands under one
    question: str
    lines: list[str]
    stale: bool


def faq_entries(settings: Settings, language: str, file: str | Path | None) -> list[FaqEntry]:
    """Those of `file`, or else of the game's notes in every language. Any about a rule not in force is left out."""
    game, entries = settings.game, []
    if file:
        return _entries(open_notes(game, language, file), settings)
    for tag in notes_files(game):
        try:
            entries += _entries(open_notes(game, tag), settings)
        except RuleloomError as error:  # the rules can still be searched
            warnings.warn(RuleloomWarning(error.message, error.file, error.line), stacklevel=1)
    return entries


def _entries(notes: NotesFile, settings: Settings) -> list[FaqEntry]:
    from ruleloom.notes.markdown import plain_lines  # slow to import

    voice, entries = notes_voice(notes.game, notes.language, settings), []
    in_force = {None, *(rule["id"] for rule in settings.rules_in_force())}
    for remark in notes.remarks:
        subject = remark.subject
        about = (subject.rule or subject.key) if subject else ""
        for question, blocks in remark.parts if not subject or subject.rule in in_force else ():
            if question:
                asked = " ".join(plain_lines([question], voice))
                entries.append(FaqEntry(about, asked, plain_lines(blocks, voice), remark.stale))
    return entries
