"""A game that a program plays one event at a time."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Unpack

from ruleloom import logs
from ruleloom.errors import RuleloomError
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.play.errors import playing, require_count
from ruleloom.play.options import MatchOptions, prepare_match
from ruleloom.referee import log_writer
from ruleloom.referee.explain import Explainer
from ruleloom.referee.findings import Points
from ruleloom.referee.judge import ledger_of
from ruleloom.referee.search.cursor import Cursor, known, meanings
from ruleloom.referee.search.follower import after_ruling
from ruleloom.referee.search.legal_moves import LegalMoves
from ruleloom.referee.search.walker import Move, Walker
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.state import ASSUMED_CELL, State, given_up


class UnreadableEvent(RuleloomError):
    """The text is not one event of this game."""


class IllegalEvent(RuleloomError):
    """The event breaks the rule whose id is `rule`."""

    @property
    def rule(self) -> str:
        return str(self.message.values["rule"])


class Outcome(NamedTuple):
    scores: dict[str, int]
    winners: list[str]


class Match:
    """A game in progress. As in a log, hands stay hidden and unwritten steps may be left out."""

    def __init__(
        self, game: Game | str | Path, players: Sequence[str] | int | None = None, **table: Unpack[MatchOptions]
    ) -> None:
        self._setup, self.players = prepare_match(game, players, table)
        self.game = self._setup.game
        self._voice = self.game.voice("en", self._setup.settings)
        self._reader = self._setup.reader(self.players)
        self.events: list[str] = []
        with playing(Walker(self._setup)) as self._walker:
            self._cursors = [Cursor.at(self._walker, self._walker.start())]  # one more for each event

    def _write(self, move: Move) -> str:
        return log_writer.event_line(self._setup, move, self.players, self._voice)

    def legal_events(self, most: int | None = 200) -> list[str]:
        """What may be pushed next, with at most `most` forms of each player's verb."""
        require_count("most", most or 0)
        with playing(self._walker):
            options = LegalMoves(self._setup, self._cursors[-1].positions)
            listed = (options.forms(at) if most is None else options.some_forms(at, most)[0] for at in options.verbs())
            return [self._write(move) for moves in listed for move in moves]

    def push(self, event: str) -> None:
        """Play one event or a resignation, written as in a log. If it is refused, nothing changes."""
        event = event.strip()
        if len(event.splitlines()) > 1:
            raise UnreadableEvent(Message("play.one-line"))
        body = self._reader.read_line(event, self.players)
        if body.problems:
            raise UnreadableEvent(self._spoken(body.problems[0].message))
        if len(body.entries) == 1 and isinstance(ending := body.entries[0], logs.Ruling) and ending.gives_up:
            with playing(self._walker):
                ended = after_ruling(self._position(), ending, len(self.events), self._setup.machine)
            self._cursors.append(Cursor.at(self._walker, ended))
            self.events.append(event)
            return
        if len(body.entries) != 1 or not isinstance(entry := body.entries[0], logs.Event) or entry.missed:
            raise UnreadableEvent(Message("play.one-event"))
        cursor, at = self._cursors[-1], len(self.events)
        with playing(self._walker):
            after = cursor.feed(at, entry)
            if not after.worlds:
                reached = known(cursor.reached()[0])
                explainer = Explainer(self._walker, self.players, range(1, at + 2))
                refusal = explainer.nearest(reached, meanings(entry), at)[0]
                cause = self._spoken(explainer.reason(refusal, reached))
                raise IllegalEvent(Message("play.illegal", event=event, rule=refusal.rule, cause=cause))
            after.require_values()
            if assumed := after.positions[0][ASSUMED_CELL]:
                raise MissingBoxValue(assumed)
        self._cursors.append(after)
        self.events.append(event)

    def _spoken(self, message: Message) -> Message:
        """Put the message into words now, since the game's catalogue is not at hand when an error is shown."""
        return Message("words.as-is", text=self._voice.say(message))

    def pop(self) -> str:
        """Take back the last event, and return it."""
        if not self.events:
            raise RuleloomError(Message("play.nothing-to-pop"))
        self._cursors.pop()
        return self.events.pop()

    def copy(self) -> Match:
        twin = copy.copy(self)
        twin.events, twin._cursors = self.events[:], self._cursors[:]
        return twin

    def _position(self) -> State:
        return self._cursors[-1].settled()[0]

    def scores(self) -> dict[str, int]:
        """The running scores, without final scoring."""
        with playing(self._walker):
            return dict(zip(self.players, self._setup.machine.scores(self._position()), strict=True))

    def outcome(self) -> Outcome | None:
        """The totals and the winners, or None while the game goes on."""
        with playing(self._walker):
            ended, totals, winners = self._setup.machine.outcome(self._position())
        if not ended:
            return None
        return Outcome(dict(zip(self.players, totals, strict=True)), [self.players[seat] for seat in winners])

    @property
    def resigned(self) -> list[str]:
        """Those who resigned or forfeited."""
        return [self.players[seat] for seat in given_up(self._cursors[-1].positions[0])]

    @property
    def teams(self) -> list[list[str]]:
        """Who plays with whom, or nothing if the game has no teams."""
        return [[self.players[seat] for seat in team] for team in self._setup.machine.teams]

    def ledger(self) -> list[Points]:
        """Every point with its rule. A `line` here counts the events from 1."""
        with playing(self._walker):
            return ledger_of(self._setup.machine, self._position(), range(1, len(self.events) + 1))

    def log(self) -> str:
        """The game so far, as a file that `check` reads."""
        header = log_writer.header_lines(self._setup, self.players, self._voice, *log_writer.reference(self._setup))
        return "\n".join([*header, "", *self.events, ""])
