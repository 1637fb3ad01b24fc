"""Reading users' files as text or as rows, and writing them safely."""

from ruleloom.files.lock import locked
from ruleloom.files.rows import DateOrTime, Sheet
from ruleloom.files.sheets import read_sheets
from ruleloom.files.source import Source, is_workbook
from ruleloom.files.suffixes import check_suffix, promises_content
from ruleloom.files.text import checked_encoding, encoding_of, guessed_encoding, legacy_source, read_lines, read_text
from ruleloom.files.versions import (
    PreviousVersion,
    find_version,
    keep_version,
    previous_versions,
    restore_version,
    rewrite_file,
)
from ruleloom.files.writer import csv_bytes, set_text, write_file, write_files

__all__ = [
    "DateOrTime",
    "PreviousVersion",
    "Sheet",
    "Source",
    "check_suffix",
    "checked_encoding",
    "csv_bytes",
    "encoding_of",
    "find_version",
    "guessed_encoding",
    "is_workbook",
    "keep_version",
    "legacy_source",
    "locked",
    "previous_versions",
    "promises_content",
    "read_lines",
    "read_sheets",
    "read_text",
    "restore_version",
    "rewrite_file",
    "set_text",
    "write_file",
    "write_files",
]
