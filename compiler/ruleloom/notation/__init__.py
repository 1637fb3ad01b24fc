"""The log notation: a file to its games, and a game's lines to entries."""

from ruleloom.notation.logfile import read_records
from ruleloom.notation.model import (
    Body,
    Check,
    Detail,
    Entry,
    Event,
    Field,
    Keywords,
    Problem,
    Ruling,
    Verb,
    Vocabulary,
)
from ruleloom.notation.reader import Reader
from ruleloom.notation.record import Record

__all__ = [
    "Body",
    "Check",
    "Detail",
    "Entry",
    "Event",
    "Field",
    "Keywords",
    "Problem",
    "Reader",
    "Record",
    "Ruling",
    "Verb",
    "Vocabulary",
    "read_records",
]
