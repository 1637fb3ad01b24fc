"""Playing random legal games from a seed, with the hidden pieces really dealt, and writing them as logs."""

import random
import warnings
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from itertools import islice
from typing import NamedTuple

from ruleloom import limits
from ruleloom.errors import RuleloomError, RuleloomWarning
from ruleloom.game.setup import Setup
from ruleloom.i18n.message import Message
from ruleloom.play.errors import playing
from ruleloom.referee import log_writer
from ruleloom.referee.findings import by_team
from ruleloom.referee.search.walker import Move, Walker, key, unwritten
from ruleloom.runtime.list_details import ListOffer
from ruleloom.runtime.state import OVER, STEP, Details, FormSearch, Offer, SearchLimit, State

_STEERED = 0.8  # how often a player takes the best of a few events, not just any
_WEIGHED = 8  # how many forms of each verb are compared then
_INTERRUPTS = 0.02  # how often someone uses what is open at any time
_DECLINES = 0.5  # how often an optional step is passed by
_RETREATS = 50  # attempts to get past a dead end


class Played(NamedTuple):
    move: Move
    forced: bool  # it could be left unwritten, and would be filled in just so
    open: frozenset[tuple[int | None, int | None]]  # verbs and players on offer since the last event
    counters: tuple[int, ...]


class Simulation:
    """One game. `played` holds its events, and `last` the position at its end."""

    def __init__(self, setup: Setup, seed: int, number: int = 1) -> None:
        self.setup = setup
        self.played: list[Played] = []
        self._machine = setup.machine
        self._walker = Walker(setup)
        self._random = random.Random(f"{seed} {number}")
        self._open: frozenset[tuple[int | None, int | None]] = frozenset()
        self._declined: list[State] = []  # the steps passed by since the last event
        self._verbs = setup.rules["verbs"]
        self._progress = next((function for _, function in setup.machine.hooks["progress"]), None)
        with playing(self._walker):
            self.last = self._play(number)

    def _play(self, number: int) -> State:
        """Play to the end. At a step where nothing is legal, go back and try again, further back each time."""
        s = self._walker.start(chance=self._random.getrandbits(64))
        history: list[tuple[State, int]] = []
        furthest = retreats = 0
        for _ in range(limits.EVENTS // 2):
            self._walker.renew()
            s = self._resolve(s)
            if s[STEP] is OVER:
                return s
            history.append((s, len(self.played)))
            if (after := self._step(s)) is not None:
                s = after
                continue
            retreats = 1 if len(history) > furthest else retreats + 1
            furthest = max(furthest, len(history))
            if retreats > _RETREATS:
                raise RuleloomError(Message("play.stuck", number=number, rule=s[STEP].rule))
            del history[max(len(history) - retreats, 1) :]
            s, count = history.pop()
            self._open = self._open.union(*(played.open for played in self.played[count:]))
            del self.played[count:]
            self._declined = [state for state, before in history if before == count]
        raise RuleloomError(Message("play.endless", number=number, limit=limits.EVENTS // 2))

    def _resolve(self, s: State) -> State:
        """Go past each `otherwise` that holds, and warn of one that holds although a move is legal."""
        while after := self._walker.skipped(s):
            if self._walker.has_own_move(s):
                message = Message("play.misused-otherwise", rule=s[STEP].rule)
                warnings.warn(RuleloomWarning(message, str(self.setup.game.folder)), stacklevel=1)
            s = after
        return s

    def _step(self, s: State) -> State | None:
        """Play one random event or decline the step. None at a dead end."""
        chance = self._random
        passed = self._walker.declined(s)
        offers = list(self._walker.offers(s))
        self._open |= {(start.verb, start.who) for _, start in offers}
        self._declined.append(s)
        if passed and chance.random() < _DECLINES:
            return chance.choice(passed)
        usual = [pair for pair in offers if pair[0] not in self._machine.any_time]
        move = self._pick(s, offers if chance.random() < _INTERRUPTS else usual)
        if move is None and passed:
            return chance.choice(passed)
        move = move or self._pick(s, offers)
        if move is None:
            return None
        # A log takes an event at the earliest step where it fits, so the game must too.
        for step in self._declined:
            if after := self._walker.take(step, move, len(self.played)):
                break
        else:
            return None
        self._declined = []
        # A spec can ask whether a step was written, so leaving it out must also lead to the same position.
        filled = [(fill[0].verb, *fill[1:], key(end)) for fill in unwritten(s) if (end := self._walker.fill(s, fill))]
        forced = step is s and filled == [(*move, key(after))]
        self.played.append(Played(move, forced, self._open, tuple(step[slot] for slot in self._machine.counters)))
        self._open = frozenset()
        return after

    def _pick(self, s: State, offers: list[tuple[Offer, Move]]) -> Move | None:
        """A random legal move, usually steered by the spec's measure of progress so that the game ends."""
        self._random.shuffle(offers)
        streams = (self._moves(s, offer, start) for offer, start in offers)
        first = next(((move, stream) for stream in streams for move in islice(stream, 1)), None)
        if first is None:
            return None
        move, rest = first
        who, progress = move.who, self._progress
        if progress is None or who is None or self._verbs[move.verb]["at_random"] or self._random.random() > _STEERED:
            return move
        others = (other for stream in streams for other in islice(stream, _WEIGHED) if other.who == who)
        moves = [move, *islice(rest, _WEIGHED), *others]

        def worth(move: Move) -> int:
            after = self._walker.take(s, move, 0)
            return int(progress(after, who)) if after else 0

        return max(moves, key=worth) if len(moves) > 1 else move

    def _moves(self, s: State, offer: Offer, start: Move) -> Iterator[Move]:
        """The offer's legal moves, in a random order."""
        how = FormSearch(self._shuffled, chance=self._random)
        with suppress(SearchLimit) if isinstance(offer, ListOffer) else nullcontext():  # too rare to be found
            for details in offer.forms(s, start.who, self._machine.domains[start.verb], (), how):
                yield start._replace(details=details)

    def _shuffled(self, domain: Sequence[int], _chosen: Details) -> Iterator[int]:
        values = list(domain)
        self._random.shuffle(values)
        for value in values:
            self._walker.spend()
            yield value


def simulated_logs(
    setup: Setup, seed: int, games: int, language: str = "en", terse: bool = False, players: Sequence[str] = ()
) -> Iterator[str]:
    """With `terse`, forced steps are left unwritten wherever the log then reads the same."""
    voice, machine = setup.game.voice(language, setup.settings), setup.machine
    players = players or log_writer.default_names(setup)
    header = log_writer.header_lines(setup, players, voice, *log_writer.reference(setup))
    for number in range(1, games + 1):
        game = Simulation(setup, seed, number)
        lines = [
            *header,
            log_writer.header_line("note", [voice.text("play.simulated", seed=seed, number=number)], voice),
            "",
        ]
        counts = [0] * len(machine.counters)
        for played in _needed(game.played) if terse else game.played:
            for at, (counter, count) in enumerate(zip(setup.rules["counters"], played.counters, strict=True)):
                if count != counts[at]:
                    lines.append(voice.text(f"counter.{counter}", n=count))
                    counts[at] = count
            lines.append(log_writer.event_line(setup, played.move, players, voice))
        _, totals, winners = machine.outcome(game.last)
        result = [voice.say(item) for item in by_team(dict(enumerate(totals)), machine.teams, players)]
        lines.append(log_writer.header_line("result", result, voice))
        names = [players[seat] for seat in winners] or [voice.text("log.none")]
        lines.append(log_writer.header_line("winner", names, voice))
        yield "\n".join([*lines, ""])


def _needed(played: Sequence[Played]) -> list[Played]:
    """Drop the forced events, except where a reader would take the next written event in their place."""
    kept: list[Played] = []
    for event in reversed(played):
        if not event.forced or (kept and kept[-1].move[:2] in event.open):
            kept.append(event)
    return kept[::-1]
