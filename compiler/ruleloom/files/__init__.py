"""Bytes to text and rows, and back: the one reader and the one writer of users' files."""

from ruleloom.files.folding import fold, nearest, printable, tidy
from ruleloom.files.sheets import Sheet, read_sheets
from ruleloom.files.source import Source
from ruleloom.files.text import read_lines, read_text
from ruleloom.files.writing import csv_bytes, set_text, write_file, xlsx_bytes

__all__ = [
    "Sheet",
    "Source",
    "csv_bytes",
    "fold",
    "nearest",
    "printable",
    "read_lines",
    "read_sheets",
    "read_text",
    "set_text",
    "tidy",
    "write_file",
    "xlsx_bytes",
]
