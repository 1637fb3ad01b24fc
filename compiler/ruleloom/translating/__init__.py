"""A translator's work on one language of one game.

german = Translation(load_game("my-game"), "de")
for item in german.items("stale"):
    print(item.id, item.old_source, item.source, item.changes)
german.set("game.title", "Mein Spiel")  # or confirm, review, comment
german.save()
"""

from ruleloom.translating.exporting import export_bytes, export_file, why_stale
from ruleloom.translating.glossary import Term, glossary
from ruleloom.translating.lint import Linter, Problem, lint, lint_entry, lint_file, lint_printing
from ruleloom.translating.merging import Change, Merged, import_file
from ruleloom.translating.notes import Note, Notes
from ruleloom.translating.sides import Pair, paired_lines
from ruleloom.translating.translation import (
    STATES,
    Item,
    LogicChange,
    State,
    Translation,
    answering_voice,
    count,
    start_language,
)

__all__ = [
    "STATES",
    "Change",
    "Item",
    "Linter",
    "LogicChange",
    "Merged",
    "Note",
    "Notes",
    "Pair",
    "Problem",
    "State",
    "Term",
    "Translation",
    "answering_voice",
    "count",
    "export_bytes",
    "export_file",
    "glossary",
    "import_file",
    "lint",
    "lint_entry",
    "lint_file",
    "lint_printing",
    "paired_lines",
    "start_language",
    "why_stale",
]
