"""Cutting a line that holds several entries, such as `Cards: Pip 31, Dot 54  # slow`."""

import re
from collections.abc import Sequence

from ruleloom.errors import RuleloomError
from ruleloom.i18n.message import Message
from ruleloom.logs import Entry, Event, Reader, punctuation

_SEPARATORS = re.compile(rf"[\s{punctuation.COMMAS}{punctuation.COLONS}]")


class LineCutter:
    def __init__(self, line: str, reader: Reader, players: Sequence[str]) -> None:
        self._reader, self._players = reader, players
        self._written = punctuation.without_comment(line)
        self._comment = line[len(self._written) :]
        self.entries = reader.read_line(self._written, players).entries

    def head(self, count: int) -> list[str]:
        """The line with only its first entries and its comment, or no line if that leaves nothing."""
        written, wanted = self._written, list(map(_meaning, self.entries[:count]))
        cuts = [0, *(cut.start() for cut in _SEPARATORS.finditer(written)), *range(len(written))]
        if self.entries and count >= len(self.entries):
            cuts = [len(written)]
        for cut in cuts:
            if self._meanings(written[:cut]) == wanted:
                kept = " ".join(part for part in (written[:cut].rstrip(), self._comment) if part)
                return [kept] if kept else []
        raise RuleloomError(Message("web.cannot-undo"))

    def tail(self, first: int) -> list[str]:
        """A line for each entry from this one on."""
        entries = self.entries[first:]
        if any(self._meanings(entry.text) != [_meaning(entry)] for entry in entries):
            raise RuleloomError(Message("web.cannot-undo"))
        return [entry.text for entry in entries]

    def _meanings(self, text: str) -> list[object]:
        return list(map(_meaning, self._reader.read_line(text, self._players).entries))


def _meaning(entry: Entry) -> object:
    return (entry.verb, entry.who, entry.details) if isinstance(entry, Event) else entry._replace(text="")
