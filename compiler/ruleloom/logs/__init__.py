"""Reads logs in two steps: `read_records` splits a file into games, and `Reader` parses the lines of each."""

from ruleloom.logs.formats.detect import read_records
from ruleloom.logs.model import (
    Body,
    Check,
    DetailWords,
    Entry,
    Event,
    HeaderField,
    Keywords,
    ListShape,
    ReadProblem,
    Ruling,
    Start,
    VerbWords,
    Vocabulary,
)
from ruleloom.logs.reader import Reader
from ruleloom.logs.record import Record

__all__ = [
    "Body",
    "Check",
    "DetailWords",
    "Entry",
    "Event",
    "HeaderField",
    "Keywords",
    "ListShape",
    "ReadProblem",
    "Reader",
    "Record",
    "Ruling",
    "Start",
    "VerbWords",
    "Vocabulary",
    "read_records",
]
