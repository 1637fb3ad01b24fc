"""Reading users' files as text or as rows, and writing them safely."""

from ruleloom.files.rows import Sheet
from ruleloom.files.sheets import read_sheets
from ruleloom.files.source import Source, is_workbook
from ruleloom.files.text import checked_encoding, encoding_of, guessed_encoding, legacy_source, read_lines, read_text
from ruleloom.files.writer import csv_bytes, rewrite_file, set_text, write_file

__all__ = [
    "Sheet",
    "Source",
    "checked_encoding",
    "csv_bytes",
    "encoding_of",
    "guessed_encoding",
    "is_workbook",
    "legacy_source",
    "read_lines",
    "read_sheets",
    "read_text",
    "rewrite_file",
    "set_text",
    "write_file",
]
