"""Saying why no deal allows an event, and which earlier lines of the log rule it out.

The trail has every operation on the zones. To find the claims that matter, the operations are done again with some
claims left out, until none is left that the refusal could do without.
"""

from bisect import bisect_left
from collections.abc import Container, Iterator, Sequence
from itertools import groupby
from typing import Any

from ruleloom.game.setup import Setup
from ruleloom.i18n import Joined
from ruleloom.i18n.message import Message
from ruleloom.runtime import hidden
from ruleloom.runtime.hidden import Attempt
from ruleloom.runtime.state import ENTRY, SearchLimit, State, notes
from ruleloom.runtime.zones import Place, Zone, ZonePart, size_of, zone_of

_CLAIMS = (hidden.reveal_count, hidden.reveal_match)
_COMPLETE = ("referee.shown", "referee.named-twice")  # these need no further line
_MOST_LINES = 4
_MOST_NAMES = 6  # of pieces or zones in one sentence


class HiddenRefusal:
    def __init__(self, setup: Setup, players: Sequence[object], lines: Sequence[int], attempt: Attempt) -> None:
        self.setup = setup
        self.players = players
        self.lines = lines
        self.attempt = attempt
        self.places = [value for value in attempt.arguments if isinstance(value, Zone | ZonePart)]
        self.zone = zone_of(self.places[0])
        self._history: list[tuple[Any, ...]] = []
        for _, entry, operation, *arguments in notes(attempt.position, hidden.NOTE):
            if operation is None:
                self._history.clear()
            elif (
                zone_of(next(value for value in arguments if isinstance(value, Zone | ZonePart))).kind == self.zone.kind
            ):
                self._history.append((entry, operation, arguments))

    def reason(self, authors: Message | None) -> Message:
        """The spec's own reason if it has one, or else a general one, with the lines that it rests on."""
        claims = self._lines(self._claims_needed())
        lines = claims or self._lines([self._refused_since()]) or self._lines(self._sightings())
        cause = authors or (None if claims else self._whereabouts(bool(lines))) or self._what_fails()
        if not lines or cause.id in _COMPLETE or lines == [cause.values.get("line")]:
            return cause
        named = [Message("hidden.line", line=line) for line in lines[-_MOST_LINES:]]
        return Message("hidden.because", cause=cause, lines=["…", *named] if len(lines) > _MOST_LINES else named)

    def _what_fails(self) -> Message:
        s, operation, arguments = self.attempt
        zone = self._place_name(self.places[-1])
        for place in self.places:
            if isinstance(place, ZonePart) and len(place.positions or "1") > size_of(s, place):
                return Message("hidden.no-position", zone=self._place_name(place.zone), count=s[place.zone.size])
        if operation is hidden.reveal:
            return Message("referee.none-left", piece=self._piece_name(arguments[0]), zone=zone)
        if operation is hidden.reveal_match:
            return Message("hidden.no-match", one=self._place_name(self.places[0]), other=zone)
        pieces, place, least, most = arguments
        names = self._some([self.setup.name(self.zone.kind, piece, self.players) for piece in dict.fromkeys(pieces)])
        if least == most == 0:
            return Message("referee.must-hold", zone=zone, pieces=names)
        bound, count = (
            ("exactly", least) if least == most else ("most", most) if most < size_of(s, place) else ("least", least)
        )
        return Message(f"hidden.not-{bound}", zone=zone, count=count, pieces=names)

    def _whereabouts(self, has_line: bool) -> Message | None:
        """Where a named piece was last seen. Where else it may be is said only for want of a line to point at."""
        s, operation, (value, place, *_) = self.attempt
        if operation is not hidden.reveal or (isinstance(place, ZonePart) and not size_of(s, place)):
            return None
        piece, zone = self._piece_name(value), self._place_name(place)
        if (s[ENTRY], hidden.reveal, [value]) in [(entry, done, given[:1]) for entry, done, given in self._history]:
            return Message("referee.named-twice", piece=piece, zone=zone)
        zones = [other for other in self.setup.machine.zones if other.kind == self.zone.kind]
        places = self._some([self._place_name(other) for other in zones if hidden.could_hold(s, value, other)])
        for line in self._lines([hidden.last_moved(s, value, self.zone.kind)]):
            id = "referee.elsewhere-since" if places else "referee.shown"
            return Message(id, piece=piece, zone=zone, places=places, line=line)
        return Message("referee.elsewhere", piece=piece, zone=zone, places=places) if places and not has_line else None

    def _claims_needed(self) -> list[int]:
        """Entries whose claims together refuse the attempt, with none to spare. Early ones are preferred."""
        candidates = list(dict.fromkeys(entry for entry, operation, _ in self._history if operation in _CLAIMS))
        needed: list[int] = []
        while candidates and len(needed) <= _MOST_LINES and not self._is_refused(needed):
            enough = bisect_left(
                range(len(candidates) - 1), True, key=lambda last: self._is_refused({*needed, *candidates[: last + 1]})
            )
            needed.append(candidates[enough])
            del candidates[enough:]
        return needed

    def _is_refused(self, claims: Container[int]) -> bool:
        try:
            *_, (_, s) = self._replay(claims)
            return not self._passes(s)
        except SearchLimit:
            return False

    def _refused_since(self) -> int | None:
        """The last entry before which the attempt would have passed, with no claims at all."""
        since, passed = None, False
        try:
            for entry, s in self._replay(()):
                before, passed = passed, self._passes(s)
                since = entry if before and not passed else since
        except SearchLimit:
            return None
        return since

    def _sightings(self) -> list[int | None]:
        """For a claim of too many pieces: the entries that showed some of them to be elsewhere."""
        s, operation, arguments = self.attempt
        if operation is not hidden.reveal_count:
            return []
        pieces, place, least, _ = arguments
        kinds = set(pieces)
        elsewhere = [piece for piece in kinds if not hidden.could_hold(s, piece, self.zone)]
        if not len(kinds) - len(elsewhere) < least <= min(len(kinds), size_of(s, place)):
            return []
        return [hidden.last_moved(s, piece, self.zone.kind) for piece in elsewhere]

    def _passes(self, s: State) -> bool:
        return bool(self.attempt.operation(s[:], *self.attempt.arguments))

    def _replay(self, claims: Container[int]) -> Iterator[tuple[int, State]]:
        """The position after each entry, with only the claims of these entries. It is one list, changed as it goes."""
        s = self.setup.machine.blank[:]
        yield -1, s
        for entry, done in groupby(self._history, key=lambda note: note[0]):
            for _, operation, arguments in done:
                if operation not in _CLAIMS or entry in claims:
                    operation(s, *arguments)
            yield entry, s

    def _lines(self, entries: Sequence[int | None]) -> list[int]:
        """The lines of those entries that come before the refused one."""
        end = min(self.attempt.position[ENTRY], len(self.lines))
        return sorted({self.lines[entry] for entry in entries if entry is not None and 0 <= entry < end})

    def _piece_name(self, piece: int) -> object:
        kind = self.zone.kind
        name = self.setup.name(kind, piece, self.players)
        return Joined([Message(f"type.{kind}"), name]) if f"type.{kind}" in self.setup.rules["texts"] else name

    def _place_name(self, place: Place) -> object:
        return self.setup.name("Zone", place, self.players)

    @staticmethod
    def _some(names: list[object]) -> list[object]:
        return [*names[:_MOST_NAMES], "…"] if len(names) > _MOST_NAMES + 1 else names
