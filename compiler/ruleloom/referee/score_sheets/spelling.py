"""Spells out what a cell of a score sheet holds, as lines of a log."""

from collections.abc import Sequence

from ruleloom.game.setup import Setup
from ruleloom.i18n import Joined
from ruleloom.i18n.message import Message
from ruleloom.logs import Event, Reader, punctuation
from ruleloom.logs.short_forms import ShortForms
from ruleloom.referee.score_sheets.cells import SheetCell


class Speller:
    def __init__(self, setup: Setup, reader: Reader, names: Sequence[str]) -> None:
        self._reader, self._names = reader, names
        self._short_forms = ShortForms(reader.vocabulary, names)
        self._ids = [verb["id"] for verb in setup.rules["verbs"]]

    def verbs(self, cell: SheetCell) -> list[int]:
        """The verbs that the cell is for. With none of its own, it is for all, and first for the plain one."""
        if cell.field and cell.field.verb:
            return [self._ids.index(id) for id in (cell.field.verb, *cell.field.also)]
        verbs = self._reader.vocabulary.verbs
        return sorted(range(len(verbs)), key=lambda verb: not verbs[verb].plain)

    def lines(self, cell: SheetCell) -> list[str] | Message:
        """A line for each event in the cell, or else why it cannot be read."""
        text = punctuation.content(cell.text)
        if cell.field is None or punctuation.split_head(text):
            return [cell.text]
        lines: list[str] = []
        seat = cell.seat
        verbs = self._reader.vocabulary.verbs
        has_lists = any(detail.several for verb in self.verbs(cell) for detail in verbs[verb].details)
        # Commas also join the members of a list, and a log's own rule tells the two apart.
        if text and has_lists and not isinstance(whole := self._item(text, cell, seat), Message):
            return whole
        for item in filter(None, map(str.strip, punctuation.split_items(text))):
            spelt = (lines and self._sequel(item, cell, seat)) or self._item(item, cell, seat)
            if isinstance(spelt, Message):
                return spelt
            lines += spelt
            for entry in self._reader.read_line(spelt[-1], self._names).entries:
                if isinstance(entry, Event) and entry.who is not None and not self._reader.vocabulary.nameless:
                    seat = entry.who
        return lines

    def _sequel(self, item: str, cell: SheetCell, seat: int | None) -> list[str]:
        """A player's cell holds one turn, so what follows its first event is best read with the field's other verbs."""
        readings = self._short_forms.readings(item, seat, self.verbs(cell)[1:]) if cell.seat is not None else []
        return readings[0] if len(readings) == 1 else []

    def _item(self, item: str, cell: SheetCell, seat: int | None) -> list[str] | Message:
        verbs = self.verbs(cell)
        verb = self._reader.vocabulary.verbs[verbs[0]]
        word = verb.words[0] if cell.field and cell.field.verb else ""
        name = "" if seat is None else self._names[seat]
        whole = [[name * verb.by_player, word, cell.given, item], [name, word, item], [name, item], [item]]
        lines = [" ".join(filter(None, parts)) for parts in whole]
        if word and not any(detail.written for detail in verb.details) and item.lower() in ("x", "✓", "✔"):
            lines.insert(0, f"{name} {word}".strip())
        problems = []
        for line in lines:
            problems.append(self._reader.read_line(line, self._names).problems)
            # A line may start with its own number, but in a cell that is a seat.
            if not problems[-1] and not (line[0].isdecimal() and line.split()[1:]):
                return [line]
        readings = self._short_forms.readings(item, seat, verbs if word or verb.plain else [], cell.given)
        if len(readings) == 1:
            return readings[0]
        if readings:
            return Message("sheet.unclear", text=item, readings=Joined(sorted(readings), " / "))
        causes = [problem.message for faults in problems for problem in faults]
        typos = [cause for cause in causes if cause.id == "notation.did-you-mean"]
        return (typos or causes or [Message("sheet.not-understood", text=item)])[0]
