"""A translator's work on one language of one game.

german = Translation(load_game("my-game"), "de")
for item in german.items("stale"):
    print(item.id, item.old_source, item.source, item.changes)
german.set("game.title", "Mein Spiel")  # or confirm, review, comment
german.save()
"""

from ruleloom.translation.export import export_bytes, export_file
from ruleloom.translation.items import STATES, Item, LogicChange, State, count, why_stale
from ruleloom.translation.languages import remove_language
from ruleloom.translation.linting.linter import Linter, Problem, lint, lint_entry, lint_file, lint_printing
from ruleloom.translation.merge import Change, Merged, import_file
from ruleloom.translation.notes import Note, Notes
from ruleloom.translation.replace import apply_replacements, find_replacements
from ruleloom.translation.session import Translation, start_language
from ruleloom.translation.side_by_side import Pair, paired_lines
from ruleloom.translation.terms import Term, glossary
from ruleloom.translation.text_output import answering_voice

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
    "apply_replacements",
    "count",
    "export_bytes",
    "export_file",
    "find_replacements",
    "glossary",
    "import_file",
    "lint",
    "lint_entry",
    "lint_file",
    "lint_printing",
    "paired_lines",
    "remove_language",
    "start_language",
    "why_stale",
]
