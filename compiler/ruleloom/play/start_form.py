"""A form that asks for the position at a starting point, and adds its `From:` block to a recording."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from ruleloom.batch.checker import Checker, CheckOptions
from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.files import Source
from ruleloom.i18n import Joined, Voice
from ruleloom.i18n.message import Message
from ruleloom.logs import Check, Event
from ruleloom.play.recorder import Recording
from ruleloom.referee.start_writer import facts_at, from_line, has_line
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.strings import tidy

_MOST_ROWS = 12  # for the values of one detail; with more, one row offers them as a list


class StartInput(NamedTuple):
    name: str
    kind: str  # "tick", "number", "cell", "cells", "words" or "choice"
    label: str
    value: str  # in the last known position
    options: list[str]


class StartRow(NamedTuple):
    """One item that a `has` line may hold, such as "gold" with a field for its number."""

    label: str
    about: str
    words: list[str | StartInput]  # in the order in which a log has them
    inputs: list[StartInput]


class StartForm:
    def __init__(self, recording: Recording, voice: Voice, point: str | None = None) -> None:
        self.recording = recording
        self._voice = voice
        self._setup = recording.judgement.setup
        self._players = recording.report.players
        self._points = self._setup.start_points
        ids = {self._setup.rules["starts"][index]["id"]: index for index in self._points.in_play}
        if not ids:
            raise RuleloomError(Message("partial.no-points"))
        self.points = {id: voice.say(self._points.label(index)) for id, index in ids.items()}
        self.id = point if point in ids else next(iter(ids))
        self._point = ids[self.id]
        self.about = self._about(f"start.{self.id}")
        self.counter = self._setup.rules["starts"][self._point]["counter"]
        self.counts = self._points.counts(self._point)
        self.rows = [list(self._rows(seat)) for seat in range(len(self._players))]

    @property
    def likely_count(self) -> int:
        """The count after the one that the log has reached."""
        reached = self.recording.counters().get(self.counter or "", 0)
        return min(max(reached + 1, self.counts.start), self.counts.stop - 1)

    def _about(self, id: str) -> str:
        return self._voice.text(f"{id}.about") if self._voice.has(f"{id}.about") else ""

    def _word(self, type: str, value: int | None) -> str:
        return "" if value is None else self._voice.say(self._setup.name(type, value, self._players))

    def _known(self, seat: int, fact: int) -> list[tuple[int | None, ...]]:
        """The fact's details in the last known position. That is not at the point, so they may have no value."""
        if position := self.recording.judgement.position:
            with suppress(RuleloomError, MissingBoxValue):
                return facts_at(self._setup, fact, position, seat)
        return []

    def _rows(self, seat: int) -> Iterator[StartRow]:
        """A detail with few values, such as a kind of treasure, gives a row for each. Other details are asked for."""
        for fact in self._points.facts(self._point):
            described = self._setup.rules["facts"][fact]
            choices: list[list[int | None]] = []
            for index, detail in enumerate(described["details"]):
                values = self._points.values(fact, index)
                if not self._points.written(fact)[index]:
                    choices.append([values[0]])
                elif detail["type"] in ("Number", "Cell", "Direction") or len(values) > _MOST_ROWS:
                    choices.append([None])
                else:
                    choices.append([*values])
            known = self._known(seat, fact)
            for number, fixed in enumerate(product(*choices)):
                matching = [details for details in known if _agrees(details, fixed)]
                yield self._row(f"has-{seat}-{described['id']}-{number}", fact, fixed, matching)

    def _row(
        self, name: str, fact: int, fixed: tuple[int | None, ...], known: list[tuple[int | None, ...]]
    ) -> StartRow:
        described = self._setup.rules["facts"][fact]
        words: list[str | StartInput] = [self._voice.say(word) for word in self._points.word(fact)]
        for index, (detail, value) in enumerate(zip(described["details"], fixed, strict=True)):
            if value is None:
                words.append(self._input(f"{name}-{index}", fact, index, [details[index] for details in known]))
            elif self._points.written(fact)[index]:
                words.append(self._word(detail["type"], value))
        label = " ".join(word for word in words if isinstance(word, str))
        inputs = [word for word in words if isinstance(word, StartInput)]
        tick = StartInput(name, "tick", label, "on" if known else "", [])
        return StartRow(label, self._about(f"fact.{described['id']}"), words, inputs or [tick])

    def _input(self, name: str, fact: int, detail: int, known: list[int | None]) -> StartInput:
        described = self._setup.rules["facts"][fact]
        type = described["details"][detail]["type"]
        if described["several"]:
            kind = "cells" if type == "Cell" else "words"
        else:
            kind = {"Number": "number", "Cell": "cell"}.get(type, "choice")
        options = [self._word(type, value) for value in self._points.values(fact, detail)] if kind == "choice" else []
        value = " ".join(self._word(type, value) for value in known)
        return StartInput(name, kind, self._voice.say(self._points.detail_label(type)), value, options)

    def lines(self, answers: Mapping[str, str]) -> list[str]:
        """The block that the answers state. An empty row is left out, and a half-filled one gets a `?`."""
        lines = [from_line(self._setup, self._point, _count(answers), self._voice)]
        for player, rows in zip(self._players, self.rows, strict=True):
            items = []
            for row in rows:
                typed = {field.name: " ".join(answers.get(field.name, "").split()) for field in row.inputs}
                if any(typed.values()):
                    items.append(
                        Joined([word if isinstance(word, str) else typed[word.name] or "?" for word in row.words])
                    )
            lines.append(has_line(player, items, self._voice))
        return lines

    def _lines_before(self, count: int) -> int:
        """How many lines stay above the block: all, unless the log has gone on past this point's heading."""
        body = self.recording.judgement.body
        if not self._setup.rules["starts"][self._point]["worded"]:
            for index, entry in enumerate(body.entries):
                if (
                    isinstance(entry, Check)
                    and entry.kind == "counter"
                    and [*entry.values.items()] == [(self._points.counter(self._point), count)]
                    and any(isinstance(later, Event) for later in body.entries[index:])
                ):
                    return body.lines[index] - 1
        return len(self.recording.lines)

    def save(self, answers: Mapping[str, str], seen: str) -> None:
        """Add the block to the log. One that is incomplete or cannot be is refused, with the referee's reasons."""
        recording = self.recording
        block, at = self.lines(answers), self._lines_before(_count(answers))
        text = "\n".join([*recording.lines[:at], *block, *recording.lines[at:]])
        checker = Checker(CheckOptions(within=recording.folder.root))
        *_, report = checker.check(Source(recording.name, recording.path, text.encode(errors="replace")))
        added = [finding for finding in report.findings if at < finding.line <= at + len(block)]
        if faults := [finding for finding in added if finding.rule in ("unreadable", "not-stated")]:
            raise ManyErrors([RuleloomError(fault.message) for fault in faults])
        recording.rewrite("\n".join([text, *recording.later_games]), seen)


def _count(answers: Mapping[str, str]) -> int:
    count = tidy(answers.get("count", ""))
    return int(count) if count.isdecimal() else 0


def _agrees(details: tuple[int | None, ...], fixed: tuple[int | None, ...]) -> bool:
    return all(wanted in (None, value) for value, wanted in zip(details, fixed, strict=True))
