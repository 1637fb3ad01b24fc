"""A translator's own notes: one Markdown file for each language, with a byline, remarks, FAQ entries and photos."""

from ruleloom.notes.editing import confirm_notes, start_notes
from ruleloom.notes.finding import notes_of, open_notes
from ruleloom.notes.model import NotesFile, Remark

__all__ = ["NotesFile", "Remark", "confirm_notes", "notes_of", "open_notes", "start_notes"]
