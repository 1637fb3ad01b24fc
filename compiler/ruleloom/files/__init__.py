"""Bytes to text and rows, and back: the one reader and the one writer of users' files."""

from ruleloom.files.csv_reader import Sheet, read_sheets
from ruleloom.files.source import Source
from ruleloom.files.text import checked_encoding, encoding_of, guessed_encoding, legacy_source, read_lines, read_text
from ruleloom.files.writer import csv_bytes, rewrite_file, set_text, write_file, xlsx_bytes

__all__ = [
    "Sheet",
    "Source",
    "checked_encoding",
    "csv_bytes",
    "encoding_of",
    "guessed_encoding",
    "legacy_source",
    "read_lines",
    "read_sheets",
    "read_text",
    "rewrite_file",
    "set_text",
    "write_file",
    "xlsx_bytes",
]
